// What compiling one stage gave, and its form in the cache on disk.
#pragma once

#include "shader/variant.h"

typedef struct StageResult {
    ShaderVariant relevant; // The keywords that shaped its source.
    Digest digest;          // Of that source.
    const Program *program; // NULL after an error.
    const Diagnostic *const *findings;
    size_t finding_count;
} StageResult;

// The bytes are for this build of Celadon alone.
Slice stage_result_serialize(Arena *arena, const StageResult *result);
// The result holds no pointer into `bytes`. NULL if they are malformed.
StageResult *stage_result_deserialize(Arena *arena, Slice bytes);
