#include "hlsl/words.h"

#include <string.h>

enum { IMAGE_TYPE_WORDS = 9 };

Words words_begin(Arena *arena, const Program *program) {
    Words words = {0};
    ARRAY_RESERVE(arena, &words, program->word_count);
    for (int i = 0; i < WORDS_HEADER; i++) ARRAY_PUSH(arena, &words, program->words[i]);
    return words;
}

uint32_t *words_add(Arena *arena, Words *words, SpvOp op, const uint32_t *operands, uint32_t count) {
    ARRAY_PUSH(arena, words, (count + 1) << SpvWordCountShift | op);
    for (uint32_t i = 0; i < count; i++) ARRAY_PUSH(arena, words, operands[i]);
    return words->items + words->count - count - 1;
}

uint32_t *words_copy(Arena *arena, Words *words, const uint32_t *instruction) {
    return words_add(arena, words, words_opcode(instruction), instruction + 1, words_length(instruction) - 1);
}

// No two image types may be alike, so an earlier one is used if it is.
static uint32_t image_type_with(Arena *arena, Words *words, const uint32_t *original, uint32_t format) {
    uint32_t type[IMAGE_TYPE_WORDS];
    memcpy(type, original, sizeof type);
    type[IMAGE_TYPE_WORDS - 1] = format;
    WORDS_EACH(instruction, words->items, words->count)
        if (instruction[0] == type[0] && memcmp(instruction + 2, type + 2, sizeof type - 2 * sizeof *type) == 0)
            return instruction[1];
    type[1] = words->items[WORDS_BOUND]++;
    return words_copy(arena, words, type)[1];
}

Program *program_with_image_formats(Arena *arena, const Program *program, const uint32_t *formats) {
    // By id: a type's definition, a variable's format, and then its new type.
    const uint32_t **definitions = ARENA_ARRAY(arena, const uint32_t *, program->words[WORDS_BOUND]);
    uint32_t *wanted = ARENA_ARRAY(arena, uint32_t, program->words[WORDS_BOUND]);
    uint32_t *images = ARENA_ARRAY(arena, uint32_t, program->words[WORDS_BOUND]);
    Words words = words_begin(arena, program);
    WORDS_EACH(instruction, program->words, program->word_count) {
        SpvOp op = words_opcode(instruction);
        uint32_t type = op == SpvOpLoad ? images[instruction[3]] : 0;
        if (op == SpvOpTypeImage || op == SpvOpTypePointer) definitions[instruction[1]] = instruction;
        if (op == SpvOpDecorate && instruction[2] == SpvDecorationBinding && !program->resources[instruction[3]].atomic)
            wanted[instruction[1]] = formats[instruction[3]];
        if (op == SpvOpVariable && wanted[instruction[2]]) {
            uint32_t image =
                image_type_with(arena, &words, definitions[definitions[instruction[1]][3]], wanted[instruction[2]]);
            images[instruction[2]] = image;
            type = words.items[WORDS_BOUND]++;
            words_add(arena, &words, SpvOpTypePointer, (uint32_t[]){type, SpvStorageClassUniformConstant, image}, 3);
        }
        uint32_t *copy = words_copy(arena, &words, instruction);
        if (type) copy[1] = type;
    }
    Program *changed = arena_copy(arena, program, sizeof *program);
    changed->words = words.items;
    changed->word_count = (uint32_t)words.count;
    return changed;
}

uint32_t program_usual_image_format(const ProgramResource *resource) {
    static const SpvImageFormat formats[][2] = {
        [PROGRAM_FLOAT] = {SpvImageFormatR32f, SpvImageFormatRgba32f},
        [PROGRAM_INT] = {SpvImageFormatR32i, SpvImageFormatRgba32i},
        [PROGRAM_UINT] = {SpvImageFormatR32ui, SpvImageFormatRgba32ui},
    };
    bool storage = resource->kind == PROGRAM_STORAGE_TEXTURE || resource->kind == PROGRAM_STORAGE_TYPED_BUFFER;
    return storage ? formats[resource->scalar][resource->components > 1] : SpvImageFormatUnknown;
}
