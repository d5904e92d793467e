// Reading a finished program's SPIR-V, and writing a changed copy.
#pragma once

#include <spirv/unified1/spirv.h>

#include "hlsl/program.h"

enum { WORDS_BOUND = 3, WORDS_HEADER = 5 };

typedef ARRAY(uint32_t) Words;

static inline SpvOp words_opcode(const uint32_t *instruction) { return instruction[0] & SpvOpCodeMask; }
static inline uint32_t words_length(const uint32_t *instruction) { return instruction[0] >> SpvWordCountShift; }

#define WORDS_EACH(instruction, words, count)                                                   \
    for (const uint32_t *instruction = (words) + WORDS_HEADER; instruction < (words) + (count); \
         instruction += words_length(instruction))

// A module with the program's header and no instructions yet.
Words words_begin(Arena *arena, const Program *program);
// Returns the instruction, which is valid until the next is added.
uint32_t *words_add(Arena *arena, Words *words, SpvOp op, const uint32_t *operands, uint32_t count);
uint32_t *words_copy(Arena *arena, Words *words, const uint32_t *instruction);
