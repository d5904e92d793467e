// Seeded random kernels of typed expressions and control flow, each with an interpreter in C to say what it computes.
#pragma once

#include "support/test.h"

enum { RANDOM_THREADS = 16 };

typedef struct RandomProgram RandomProgram;

RandomProgram *random_program(Arena *arena, uint64_t seed);
// Thread n replaces element n of `RWStructuredBuffer<int4> data` with what it computes from it.
const char *random_program_source(const RandomProgram *program);
void random_program_evaluate(const RandomProgram *program, int32_t data[4]);
