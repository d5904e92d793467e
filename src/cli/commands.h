// Every command, in the order that help lists them. Each is defined in a file of its own.
#pragma once

#include "cli/cli.h"

// Ends with NULL.
extern const CliCommand *const CLI_COMMANDS[];

// Pictures
extern const CliCommand COMMAND_RENDER;
extern const CliCommand COMMAND_INFO;

// Sprites

// Shaders

// Checks

// Graphs and projects

// Models and templates
extern const CliCommand COMMAND_NEW;
extern const CliCommand COMMAND_ALPHA_BAKE;
