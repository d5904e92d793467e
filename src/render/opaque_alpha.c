// An opaque shader may write any alpha, since Unity's camera ignores it. Over a transparent background alpha is
// coverage, and no blend state turns an unknown alpha into 1, so the program itself is changed.
#include <spirv/unified1/spirv.h>
#include <string.h>

#include "render/layout.h"

enum { HEADER_WORDS = 5, BOUND_WORD = 3, ONE_BITS = 0x3f800000 };

typedef ARRAY(uint32_t) Words;

static uint32_t length_of(const uint32_t *instruction) { return *instruction >> SpvWordCountShift; }
static SpvOp opcode_of(const uint32_t *instruction) { return *instruction & SpvOpCodeMask; }

// The first instruction with the opcode whose word `operand` is `id`.
static const uint32_t *find(const Program *program, SpvOp opcode, int operand, uint32_t id) {
    for (const uint32_t *at = program->words + HEADER_WORDS; at < program->words + program->word_count;
         at += length_of(at))
        if (opcode_of(at) == opcode && at[operand] == id) return at;
    return NULL;
}

static void append(Arena *arena, Words *words, const uint32_t *more, size_t count) {
    ARRAY_RESERVE(arena, words, count);
    memcpy(words->items + words->count, more, count * sizeof *more);
    words->count += count;
}

const Program *program_with_opaque_alpha(Arena *arena, const Program *program) {
    const ProgramVarying *output = program_find_varying(program->outputs, program->output_count, "SV_TARGET", 0);
    if (!output || output->scalar != PROGRAM_FLOAT) return program;
    // The location is the last word of `OpDecorate variable Location n`.
    const uint32_t *variable = find(program, SpvOpVariable, 2, program->words[output->location_word - 2]);
    const uint32_t *pointer = find(program, SpvOpTypePointer, 1, variable[1]);
    const uint32_t *vector = find(program, SpvOpTypeVector, 1, pointer[3]);
    if (!vector || vector[3] != 4) return program;

    Words words = {0};
    uint32_t bound = program->words[BOUND_WORD], one = bound++;
    append(arena, &words, program->words, HEADER_WORDS);
    for (const uint32_t *at = program->words + HEADER_WORDS; at < program->words + program->word_count;
         at += length_of(at)) {
        if (opcode_of(at) == SpvOpStore && at[1] == variable[2]) {
            uint32_t opaque = bound++;
            const uint32_t changed[] = {
                6 << SpvWordCountShift | SpvOpCompositeInsert, vector[1],   opaque, one, at[2], 3,
                3 << SpvWordCountShift | SpvOpStore,           variable[2], opaque};
            append(arena, &words, changed, COUNT_OF(changed));
            continue;
        }
        append(arena, &words, at, length_of(at));
        const uint32_t constant[] = {4 << SpvWordCountShift | SpvOpConstant, vector[2], one, ONE_BITS};
        if (at == vector) append(arena, &words, constant, COUNT_OF(constant));
    }
    words.items[BOUND_WORD] = bound;
    Program *result = arena_copy(arena, program, sizeof *program);
    result->words = words.items;
    result->word_count = (uint32_t)words.count;
    return result;
}
