// An opaque shader may write any alpha, since Unity's camera ignores it. Over a transparent background alpha is
// coverage, and no blend state turns an unknown alpha into 1, so the program itself is changed.

#include "hlsl/words.h"
#include "render/layout.h"

enum { ONE_BITS = 0x3f800000 };

// The first instruction with the opcode whose word `operand` is `id`.
static const uint32_t *find(const Program *program, SpvOp opcode, int operand, uint32_t id) {
    WORDS_EACH(at, program->words, program->word_count)
        if (words_opcode(at) == opcode && at[operand] == id) return at;
    return NULL;
}

const Program *program_with_opaque_alpha(Arena *arena, const Program *program) {
    const ProgramVarying *output = program_find_varying(program->outputs, program->output_count, "SV_TARGET", 0);
    if (!output || output->scalar != PROGRAM_FLOAT) return program;
    // The location is the last word of `OpDecorate variable Location n`.
    const uint32_t *variable = find(program, SpvOpVariable, 2, program->words[output->location_word - 2]);
    const uint32_t *pointer = find(program, SpvOpTypePointer, 1, variable[1]);
    const uint32_t *vector = find(program, SpvOpTypeVector, 1, pointer[3]);
    if (!vector || vector[3] != 4) return program;

    Words words = words_begin(arena, program);
    uint32_t bound = program->words[WORDS_BOUND], one = bound++;
    WORDS_EACH(at, program->words, program->word_count) {
        if (words_opcode(at) == SpvOpStore && at[1] == variable[2]) {
            uint32_t opaque = bound++;
            words_add(arena, &words, SpvOpCompositeInsert, (uint32_t[]){vector[1], opaque, one, at[2], 3}, 5);
            words_add(arena, &words, SpvOpStore, (uint32_t[]){variable[2], opaque}, 2);
            continue;
        }
        words_copy(arena, &words, at);
        if (at == vector) words_add(arena, &words, SpvOpConstant, (uint32_t[]){vector[2], one, ONE_BITS}, 3);
    }
    words.items[WORDS_BOUND] = bound;
    Program *result = arena_copy(arena, program, sizeof *program);
    result->words = words.items;
    result->word_count = (uint32_t)words.count;
    return result;
}
