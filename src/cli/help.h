// The text of --help.
#pragma once

#include "cli/cli.h"

// Lists the commands whose names start with `prefix`.
void help_print_commands(FILE *stream, const char *prefix);
void help_print_command(Arena *arena, const CliCommand *command);
// "-o, --output FILE"
const char *help_option_label(Arena *arena, const CliOption *option);
