#include "cli/commands.h"

const CliCommand *const CLI_COMMANDS[] = {
    // Pictures

    // Sprites

    // Shaders

    // Checks

    // Graphs and projects

    // Models and templates

    NULL,
};
