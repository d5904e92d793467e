// A program as bytes for the cache: its structs as they lie in memory, with each pointer replaced by an offset.
// One walk over the pointers serves both directions, so the two cannot disagree.
#include <string.h>

#include "hlsl/program.h"

enum { FORMAT_VERSION = 1, ALIGNMENT = 8 };

typedef struct Header {
    uint64_t version;
    uint64_t size;
    Program program;
} Header;

typedef struct Transfer {
    enum { MEASURE, WRITE, READ } mode;
    char *bytes;
    size_t size; // So far, or in all when reading.
    bool damaged;
} Transfer;

// `field` is the address of a pointer to `size` bytes. Returns those, where their own pointers can be visited.
static void *transfer_block(Transfer *transfer, void *field, size_t size) {
    char *block;
    memcpy(&block, field, sizeof block);
    if (transfer->mode == READ) {
        size_t offset = (uintptr_t)block;
        bool fits = offset >= sizeof(Header) && offset % ALIGNMENT == 0 && offset <= transfer->size &&
                    size <= transfer->size - offset;
        transfer->damaged |= !fits && size;
        block = fits ? transfer->bytes + offset : NULL;
        memcpy(field, &block, sizeof block);
        return block;
    }
    uintptr_t offset = size ? transfer->size : 0;
    transfer->size += ALIGN_UP(size, ALIGNMENT);
    if (transfer->mode == MEASURE) return block;
    memcpy(field, &offset, sizeof offset);
    return size ? memcpy(transfer->bytes + offset, block, size) : NULL;
}

// When reading, the NUL after the bytes ends any text that damage has left open.
static void transfer_text(Transfer *transfer, const char **text, bool optional) {
    if (*text || !optional) transfer_block(transfer, (void *)text, transfer->mode == READ ? 1 : strlen(*text) + 1);
}

static void transfer_resource(Transfer *transfer, ProgramResource *resource) {
    transfer_text(transfer, &resource->name, false);
    transfer_text(transfer, &resource->texture, true);
    transfer_block(transfer, (void *)&resource->defaults, resource->defaults ? resource->size : 0);
    ProgramConstant *constants =
        transfer_block(transfer, (void *)&resource->constants, resource->constant_count * sizeof *constants);
    for (uint32_t i = 0; constants && !transfer->damaged && i < resource->constant_count; i++)
        transfer_text(transfer, &constants[i].name, false);
}

static void transfer_varyings(Transfer *transfer, const ProgramVarying **field, uint32_t count) {
    ProgramVarying *varyings = transfer_block(transfer, (void *)field, count * sizeof *varyings);
    for (uint32_t i = 0; varyings && !transfer->damaged && i < count; i++)
        transfer_text(transfer, &varyings[i].semantic, false);
}

static void transfer_program(Transfer *transfer, Program *program) {
    transfer_text(transfer, &program->entry, false);
    transfer_block(transfer, (void *)&program->words, program->word_count * sizeof *program->words);
    ProgramResource *resources =
        transfer_block(transfer, (void *)&program->resources, program->resource_count * sizeof *resources);
    for (uint32_t i = 0; resources && !transfer->damaged && i < program->resource_count; i++)
        transfer_resource(transfer, &resources[i]);
    transfer_varyings(transfer, &program->inputs, program->input_count);
    transfer_varyings(transfer, &program->outputs, program->output_count);
}

Slice program_serialize(Arena *arena, const Program *program) {
    Program measured = *program;
    Transfer transfer = {.mode = MEASURE, .size = sizeof(Header)};
    transfer_program(&transfer, &measured);

    Header *header = arena_allocate(arena, transfer.size, 1);
    *header = (Header){FORMAT_VERSION, transfer.size, *program};
    transfer = (Transfer){.mode = WRITE, .bytes = (char *)header, .size = sizeof(Header)};
    transfer_program(&transfer, &header->program);
    return (Slice){transfer.bytes, transfer.size};
}

Program *program_deserialize(Arena *arena, Slice bytes) {
    if (bytes.size < sizeof(Header)) return NULL;
    Header *header = memcpy(arena_allocate(arena, bytes.size + 1, 1), bytes.data, bytes.size);
    if (header->version != FORMAT_VERSION || header->size != bytes.size) return NULL;
    Transfer transfer = {.mode = READ, .bytes = (char *)header, .size = bytes.size};
    transfer_program(&transfer, &header->program);
    return transfer.damaged ? NULL : &header->program;
}
