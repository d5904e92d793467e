// A way round a fault of Mesa 22's lavapipe. If a program branches on a uniform, that driver specialises it anew for
// each draw whose uniforms have changed, and never frees the result: some milliseconds and a megabyte a draw. It leaves
// a uniform buffer alone if the buffer is picked from an array by an index that is not a constant.
#pragma once

#include "gpu/gpu.h"

bool lavapipe_specialises_each_draw(const GpuInfo *info);
// The same program, with each uniform buffer an array of one. Its words belong to the arena.
GpuProgram lavapipe_hide_uniforms(Arena *arena, GpuProgram program);
