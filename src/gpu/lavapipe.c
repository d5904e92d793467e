#include "gpu/lavapipe.h"

#include <spirv/unified1/spirv.h>
#include <string.h>

enum { HEADER_WORDS = 5, BOUND_WORD = 3 };

typedef ARRAY(uint32_t) Words;

static uint32_t length_of(const uint32_t *instruction) { return *instruction >> SpvWordCountShift; }
static SpvOp opcode_of(const uint32_t *instruction) { return *instruction & SpvOpCodeMask; }

static void add(Arena *arena, Words *words, SpvOp opcode, const uint32_t *operands, size_t count) {
    ARRAY_PUSH(arena, words, (uint32_t)(count + 1) << SpvWordCountShift | opcode);
    for (size_t i = 0; i < count; i++) ARRAY_PUSH(arena, words, operands[i]);
}

#define ADD(words, opcode, ...) \
    add(arena, (words), (opcode), (uint32_t[]){__VA_ARGS__}, COUNT_OF(((uint32_t[]){__VA_ARGS__})))

bool lavapipe_specialises_each_draw(const GpuInfo *info) { return text_starts_with(info->driver, "llvmpipe Mesa 22."); }

// What goes at the end of the declarations, and at the start of the code.
typedef struct Additions {
    Words declarations, code;
    uint32_t *arrays; // For each identifier of a uniform buffer, that of the array which holds it.
    uint32_t bound;
    int function_count;
} Additions;

// A buffer's identifier becomes that of a pointer into its array, so no instruction that uses it changes.
static Additions plan_additions(Arena *arena, const uint32_t *first, const uint32_t *end, uint32_t bound) {
    Additions more = {.arrays = ARENA_ARRAY(arena, uint32_t, bound)};
    uint32_t *pointees = ARENA_ARRAY(arena, uint32_t, bound), uint = 0;
    for (const uint32_t *at = first; at < end; at += length_of(at)) {
        if (opcode_of(at) == SpvOpTypeInt && at[2] == 32 && !at[3]) uint = at[1];
        if (opcode_of(at) == SpvOpTypePointer) pointees[at[1]] = at[3];
        more.function_count += opcode_of(at) == SpvOpFunction;
    }
    if (!uint) {
        uint = bound++;
        ADD(&more.declarations, SpvOpTypeInt, uint, 32, 0);
    }
    // No word has 64 bits set, so the index is 0. Mesa cannot tell, and LLVM then can.
    uint32_t one = bound++, six = bound++, anything = bound++, bits = bound++, zero = bound++;
    ADD(&more.declarations, SpvOpConstant, uint, one, 1);
    ADD(&more.declarations, SpvOpConstant, uint, six, 6);
    ADD(&more.code, SpvOpUndef, uint, anything);
    ADD(&more.code, SpvOpBitCount, uint, bits, anything);
    ADD(&more.code, SpvOpShiftRightLogical, uint, zero, bits, six);
    for (const uint32_t *at = first; at < end; at += length_of(at)) {
        if (opcode_of(at) != SpvOpVariable || at[3] != SpvStorageClassUniform) continue;
        uint32_t type = bound++, pointer = bound++, array = more.arrays[at[2]] = bound++;
        ADD(&more.declarations, SpvOpTypeArray, type, pointees[at[1]], one);
        ADD(&more.declarations, SpvOpTypePointer, pointer, SpvStorageClassUniform, type);
        ADD(&more.declarations, SpvOpVariable, pointer, array, SpvStorageClassUniform);
        ADD(&more.code, SpvOpAccessChain, at[1], at[2], array, zero);
    }
    more.bound = bound;
    return more;
}

static void move_words(Arena *arena, Words *to, Words *from) {
    ARRAY_EACH(word, from) ARRAY_PUSH(arena, to, *word);
    from->count = 0;
}

GpuProgram lavapipe_hide_uniforms(Arena *arena, GpuProgram program) {
    const uint32_t *first = program.words + HEADER_WORDS, *end = program.words + program.word_count;
    Additions more = plan_additions(arena, first, end, program.words[BOUND_WORD]);
    if (more.function_count != 1) return program;
    Words words = {0};
    for (int i = 0; i < HEADER_WORDS; i++) ARRAY_PUSH(arena, &words, i == BOUND_WORD ? more.bound : program.words[i]);
    bool in_code = false;
    for (const uint32_t *at = first; at < end; at += length_of(at)) {
        SpvOp opcode = opcode_of(at);
        if (opcode == SpvOpVariable && more.arrays[at[2]]) continue;
        if (opcode == SpvOpFunction) move_words(arena, &words, &more.declarations);
        if (in_code && opcode != SpvOpVariable && opcode != SpvOpLine) move_words(arena, &words, &more.code);
        in_code |= opcode == SpvOpLabel;
        add(arena, &words, opcode, at + 1, length_of(at) - 1);
        if (opcode == SpvOpDecorate && more.arrays[at[1]])
            words.items[words.count - length_of(at) + 1] = more.arrays[at[1]];
    }
    program.words = words.items;
    program.word_count = words.count;
    return program;
}
