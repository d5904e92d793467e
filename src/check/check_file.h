// Checking one shader, graph, effect or compute file, through the cache.
#pragma once

#include "check/shader_lint.h"
#include "check/stamps.h"

typedef struct FileCheck {
    ShaderCompiler *compiler;
    const LintSettings *settings;
    const char *cache_folder;
    Stamps *stamps;
    Digest context; // Covers all that bears on a result but the files that it reads.
    int jobs;
    bool keywords_only; // The file was not asked for, and only other files' rules need to know of it.
} FileCheck;

// Fills the result for its `path`, in its findings' arena.
void check_file(const FileCheck *check, FileResult *result);
