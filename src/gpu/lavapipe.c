#include "gpu/lavapipe.h"

#include <spirv/unified1/spirv.h>
#include <string.h>

enum { HEADER_WORDS = 5, VERSION_WORD = 1, BOUND_WORD = 3, VERSION_WITH_SUBGROUPS = 0x10300 };

typedef ARRAY(uint32_t) Words;

static uint32_t length_of(const uint32_t *instruction) { return *instruction >> SpvWordCountShift; }
static SpvOp opcode_of(const uint32_t *instruction) { return *instruction & SpvOpCodeMask; }

static void add(Arena *arena, Words *words, SpvOp opcode, const uint32_t *operands, size_t count) {
    ARRAY_PUSH(arena, words, (uint32_t)(count + 1) << SpvWordCountShift | opcode);
    for (size_t i = 0; i < count; i++) ARRAY_PUSH(arena, words, operands[i]);
}

#define ADD(words, opcode, ...) \
    add(arena, (words), (opcode), (uint32_t[]){__VA_ARGS__}, COUNT_OF(((uint32_t[]){__VA_ARGS__})))

static void move_words(Arena *arena, Words *to, Words *from) {
    ARRAY_EACH(word, from) ARRAY_PUSH(arena, to, *word);
    from->count = 0;
}

static Words begin_module(Arena *arena, GpuProgram program, uint32_t bound) {
    Words words = {0};
    for (int i = 0; i < HEADER_WORDS; i++) ARRAY_PUSH(arena, &words, i == BOUND_WORD ? bound : program.words[i]);
    return words;
}

static GpuProgram with_words(GpuProgram program, Words words) {
    program.words = words.items;
    program.word_count = words.count;
    return program;
}

// Hiding uniform buffers. If a program branches on a uniform, the driver specialises it anew for each draw whose
// uniforms have changed, and never frees the result: some milliseconds and a megabyte a draw. It leaves a buffer alone
// if that is picked from an array by an index that is not a constant, so each becomes an array of one.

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

static GpuProgram hide_uniforms(Arena *arena, GpuProgram program) {
    const uint32_t *first = program.words + HEADER_WORDS, *end = program.words + program.word_count;
    Additions more = plan_additions(arena, first, end, program.words[BOUND_WORD]);
    if (more.function_count != 1) return program;
    Words words = begin_module(arena, program, more.bound);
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
    return with_words(program, words);
}

// Sharing reads. In a fragment program the driver reads each scalar of a uniform once for each of its eight lanes, in
// some 25 instructions. So lane n reads only component n of a vector, and shuffles of one instruction hand them round.
// This leans on the driver running every lane through every read, whether or not it is active.

typedef struct Sharing {
    Arena *arena;
    const uint32_t **definitions; // Of the types, constants and access chains.
    uint32_t bound;
    uint32_t uint, lane, component, numbers; // `numbers` is the first of the constants from 0 to 3.
    Words declarations, body;
} Sharing;

// Whether a load reads a whole 32-bit vector of four from one place in a uniform buffer.
static bool can_share(const Sharing *sharing, const uint32_t *load) {
    const uint32_t *const *defined = sharing->definitions, *vector = defined[load[1]], *chain = defined[load[3]];
    if (!vector || opcode_of(vector) != SpvOpTypeVector || vector[3] != 4 || !defined[vector[2]] ||
        defined[vector[2]][2] != 32)
        return false;
    if (!chain || opcode_of(chain) != SpvOpAccessChain || defined[chain[1]][2] != SpvStorageClassUniform ||
        defined[chain[3]])
        return false;
    for (uint32_t i = 4; i < length_of(chain); i++)
        if (!defined[chain[i]] || opcode_of(defined[chain[i]]) != SpvOpConstant) return false;
    return true;
}

static void share_load(Sharing *sharing, const uint32_t *load) {
    Arena *arena = sharing->arena;
    uint32_t scalar = sharing->definitions[load[1]][2], pointer = sharing->bound++, place = sharing->bound++,
             own = sharing->bound++;
    uint32_t part = sharing->bound, subgroup = sharing->numbers + SpvScopeSubgroup;
    ADD(&sharing->declarations, SpvOpTypePointer, pointer, SpvStorageClassUniform, scalar);
    ADD(&sharing->body, SpvOpAccessChain, pointer, place, load[3], sharing->component);
    ADD(&sharing->body, SpvOpLoad, scalar, own, place);
    for (uint32_t i = 0; i < 4; i++)
        ADD(&sharing->body, SpvOpGroupNonUniformShuffle, scalar, sharing->bound++, subgroup, own, sharing->numbers + i);
    ADD(&sharing->body, SpvOpCompositeConstruct, load[1], load[2], part, part + 1, part + 2, part + 3);
}

static void share_in_function(Sharing *sharing, const uint32_t *at, const uint32_t *end) {
    Arena *arena = sharing->arena;
    bool in_code = false, begun = false;
    for (; at < end; at += length_of(at)) {
        SpvOp opcode = opcode_of(at);
        if (in_code && !begun && opcode != SpvOpVariable && opcode != SpvOpLine) {
            ADD(&sharing->body, SpvOpLoad, sharing->uint, sharing->bound, sharing->lane);
            ADD(&sharing->body, SpvOpBitwiseAnd, sharing->uint, sharing->component, sharing->bound++,
                sharing->numbers + 3);
            begun = true;
        }
        in_code |= opcode == SpvOpLabel;
        if (opcode == SpvOpLoad && can_share(sharing, at)) share_load(sharing, at);
        else add(arena, &sharing->body, opcode, at + 1, length_of(at) - 1);
    }
}

static GpuProgram share_reads(Arena *arena, GpuProgram program) {
    const uint32_t *first = program.words + HEADER_WORDS, *end = program.words + program.word_count, *function = NULL;
    Sharing sharing = {arena, ARENA_ARRAY(arena, const uint32_t *, program.words[BOUND_WORD]),
                       program.words[BOUND_WORD]};
    for (const uint32_t *at = first; at < end; at += length_of(at)) {
        SpvOp opcode = opcode_of(at);
        if ((opcode == SpvOpEntryPoint && at[1] != SpvExecutionModelFragment) ||
            (opcode == SpvOpFunction && function) ||
            (opcode == SpvOpDecorate && at[2] == SpvDecorationBuiltIn && at[3] == SpvBuiltInSubgroupLocalInvocationId))
            return program;
        if (opcode == SpvOpFunction) function = at;
        if (opcode == SpvOpTypeInt && at[2] == 32 && !at[3]) sharing.uint = at[1];
        if (opcode == SpvOpTypeInt || opcode == SpvOpTypeFloat || opcode == SpvOpTypeVector ||
            opcode == SpvOpTypePointer)
            sharing.definitions[at[1]] = at;
        if (opcode == SpvOpConstant || opcode == SpvOpAccessChain) sharing.definitions[at[2]] = at;
    }
    if (!sharing.uint || !function || program.words[VERSION_WORD] < VERSION_WITH_SUBGROUPS) return program;
    uint32_t pointer = sharing.bound++;
    sharing.lane = sharing.bound++;
    sharing.component = sharing.bound++;
    sharing.numbers = sharing.bound;
    for (uint32_t i = 0; i < 4; i++) ADD(&sharing.declarations, SpvOpConstant, sharing.uint, sharing.bound++, i);
    ADD(&sharing.declarations, SpvOpTypePointer, pointer, SpvStorageClassInput, sharing.uint);
    ADD(&sharing.declarations, SpvOpVariable, pointer, sharing.lane, SpvStorageClassInput);
    share_in_function(&sharing, function, end);

    Words words = begin_module(arena, program, sharing.bound), decorations = {0};
    ADD(&words, SpvOpCapability, SpvCapabilityGroupNonUniformShuffle);
    ADD(&decorations, SpvOpDecorate, sharing.lane, SpvDecorationBuiltIn, SpvBuiltInSubgroupLocalInvocationId);
    ADD(&decorations, SpvOpDecorate, sharing.lane, SpvDecorationFlat);
    for (const uint32_t *at = first; at < function; at += length_of(at)) {
        SpvOp opcode = opcode_of(at);
        if (opcode >= SpvOpTypeVoid && opcode <= SpvOpTypeFunction) move_words(arena, &words, &decorations);
        add(arena, &words, opcode, at + 1, length_of(at) - 1);
        if (opcode != SpvOpEntryPoint) continue;
        words.items[words.count - length_of(at)] += 1 << SpvWordCountShift;
        ARRAY_PUSH(arena, &words, sharing.lane);
    }
    move_words(arena, &words, &sharing.declarations);
    move_words(arena, &words, &sharing.body);
    return with_words(program, words);
}

GpuProgram lavapipe_adapt(Arena *arena, const GpuInfo *info, GpuProgram program) {
    if (!text_starts_with(info->driver, "llvmpipe Mesa 22.")) return program;
#if defined(__x86_64__)
    // Without AVX2 its shuffle is a loop.
    if (__builtin_cpu_supports("avx2") && strstr(info->name, "256 bits")) program = share_reads(arena, program);
#endif
    return hide_uniforms(arena, program);
}
