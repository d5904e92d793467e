// The variants of one stage of a pass, as a product of independent choices, counted without listing them.
#pragma once

#include "check/variants/stripping.h"
#include "shader/variant.h"

typedef struct SpaceOption {
    ShaderVariant keywords;
    Keepers keepers;
    unsigned traits;
} SpaceOption;

// A multi_compile set, or all shader_feature sets together with an option for each combination that materials use.
typedef ARRAY(SpaceOption) SpaceChoice;

typedef struct Space {
    const Stripping *stripping;
    Keepers keepers; // Of the pass.
    unsigned traits; // That every variant has.
    ARRAY(SpaceChoice) choices;
} Space;

typedef struct SpaceCounts {
    double full, after_settings, shipped;
} SpaceCounts;

// Takes time in step with the number of options, not of variants.
SpaceCounts space_count(Arena *arena, const Space *space);
// The shipped variants. Count them first.
ShaderVariants space_list(Arena *arena, const Space *space);
