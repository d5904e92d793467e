// Lint: finds what breaks a project's shaders. check/rule.h describes the rules.
#pragma once

#include "check/config.h"
#include "shader/variant.h"

typedef struct CheckDesc {
    ShaderCompiler *compiler;
    // Files and folders: shaders, graphs, effects, Custom Function files, C# and Unity's assets.
    StringArray paths;
    ShaderVariantChoice variants;
    const CheckConfig *config; // May be NULL.
    const char *cache_folder;  // NULL for no cache.
    int jobs;                  // 0 for one a core.
} CheckDesc;

typedef struct CheckReport {
    Findings findings; // Sorted by place, without those that are silenced.
    size_t silenced_count;
    size_t shader_count;
} CheckReport;

// What cannot be read, or passes a limit, goes to `diagnostics`, and the rest is still checked.
CheckReport check_run(Arena *arena, const CheckDesc *desc, Diagnostics *diagnostics);

// Checks one shader, graph or effect with every keyword once, under the nearest config file. Each finding becomes a
// diagnostic whose code is its rule's.
void check_shader_file(ShaderCompiler *compiler, const char *path, const char *cache_folder, Diagnostics *diagnostics);
