#include "cli/commands.h"

const CliCommand *const CLI_COMMANDS[] = {
    // Pictures
    &COMMAND_RENDER,
    &COMMAND_TEST,
    &COMMAND_INFO,

    // Sprites

    // Shaders
    &COMMAND_COMPILE,

    // Checks
    &COMMAND_CHECK,
    &COMMAND_EXPLAIN,
    &COMMAND_VARIANTS,

    // Graphs and projects
    &COMMAND_GRAPH_SHOW,
    &COMMAND_GRAPH_SET,
    &COMMAND_GRAPH_REPOINT,
    &COMMAND_GRAPH_COPY,
    &COMMAND_GRAPH_GENERATE,
    &COMMAND_PROJECT_SET,
    &COMMAND_PROJECT_FEATURE,
    &COMMAND_PROJECT_KEYWORDS,

    // Models and templates
    &COMMAND_NEW,
    &COMMAND_ALPHA_BAKE,

    &COMMAND_REFERENCE,
    NULL,
};
