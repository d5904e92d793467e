// Checking one shader, graph, effect or compute file, through the cache.
#pragma once

#include "check/shader_lint.h"

typedef struct FileCheck {
    ShaderCompiler *compiler;
    const LintSettings *settings;
    const char *cache_folder;
    const char *working_folder; // Findings may name included files from here.
    int jobs;
    bool keywords_only; // The file was not asked for, and only other files' rules need to know of it.
} FileCheck;

// Fills the result for its `path`, in its findings' arena. True if it came from the cache.
bool check_file(const FileCheck *check, FileResult *result);
