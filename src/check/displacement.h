// Whether a vertex function moves its vertices.
#pragma once

#include "hlsl/ast.h"

// Follows the POSITION input to the SV_POSITION output. Changes of space, shadow bias and whatever is done in clip
// space leave a vertex where it is; any other arithmetic on the way moves it.
bool vertex_displaces(Arena *arena, const Function *entry);
