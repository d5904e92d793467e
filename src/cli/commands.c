#include "cli/commands.h"

const CliCommand *const CLI_COMMANDS[] = {
    // Pictures
    &COMMAND_RENDER,
    &COMMAND_INFO,

    // Sprites

    // Shaders

    // Checks

    // Graphs and projects

    // Models and templates
    &COMMAND_NEW,
    &COMMAND_ALPHA_BAKE,

    NULL,
};
