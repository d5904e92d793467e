// The PNG encoder.
#include <endian.h>
#include <libdeflate.h>
#include <stdlib.h>
#include <string.h>

#include "asset/image.h"
#include "base/file.h"
#include "base/jobs.h"

enum { FILTER_UP = 2, ROWS_A_JOB = 64, QUICK_ABOVE_BYTES = 1 << 20 };

typedef uint8_t Bytes __attribute__((vector_size(16), aligned(1), may_alias));

typedef struct Filtering {
    const Image *image;
    uint8_t *lines;
} Filtering;

static void filter_rows(void *context, size_t job, int worker) {
    const Filtering *filtering = context;
    const Image *image = filtering->image;
    size_t size = (size_t)image->width * 4;
    for (int y = (int)job * ROWS_A_JOB; y < MINIMUM(image->height, ((int)job + 1) * ROWS_A_JOB); y++) {
        const uint8_t *row = image_pixel(image, 0, y);
        uint8_t *line = filtering->lines + (size_t)y * (size + 1);
        *line++ = FILTER_UP;
        if (y == 0) {
            memcpy(line, row, size);
            continue;
        }
        const uint8_t *above = row - size;
        size_t i = 0;
        for (; i + sizeof(Bytes) <= size; i += sizeof(Bytes))
            *(Bytes *)(line + i) = *(const Bytes *)(row + i) - *(const Bytes *)(above + i);
        for (; i < size; i++) line[i] = row[i] - above[i];
    }
}

static void add_chunk(TextBuilder *file, const char *type, const void *data, size_t size) {
    uint32_t length = htobe32((uint32_t)size);
    builder_add_size(file, &length, 4);
    builder_add(file, type);
    builder_add_size(file, data, size);
    uint32_t checksum = htobe32(libdeflate_crc32(0, file->items + file->count - size - 4, size + 4));
    builder_add_size(file, &checksum, 4);
}

// A zlib stream of the image's filtered rows.
static Slice compress_image(Arena *arena, const Image *image, int workers) {
    size_t size = image_size(image) + (size_t)image->height;
    Filtering filtering = {image, arena_allocate_raw(arena, size, 1)};
    jobs_run(((size_t)image->height + ROWS_A_JOB - 1) / ROWS_A_JOB, workers, filter_rows, &filtering);
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(size > QUICK_ABOVE_BYTES ? 1 : 4);
    size_t room = libdeflate_zlib_compress_bound(compressor, size);
    char *packed = arena_allocate_raw(arena, room, 1);
    size_t packed_size = libdeflate_zlib_compress(compressor, filtering.lines, size, packed, room);
    libdeflate_free_compressor(compressor);
    return (Slice){packed, packed_size};
}

static void add_header(TextBuilder *file, const Image *image) {
    uint32_t sides[2] = {htobe32((uint32_t)image->width), htobe32((uint32_t)image->height)};
    uint8_t header[13] = {[8] = 8, [9] = 6}; // Eight bits each of R, G, B and A.
    memcpy(header, sides, sizeof(sides));
    builder_add(file, "\x89PNG\r\n\x1a\n");
    add_chunk(file, "IHDR", header, sizeof(header));
}

Slice image_encode_png(Arena *arena, const Image *image, int workers) {
    Arena scratch = {0};
    Slice packed = compress_image(&scratch, image, workers);
    TextBuilder file = {.arena = arena};
    add_header(&file, image);
    add_chunk(&file, "IDAT", packed.data, packed.size);
    add_chunk(&file, "IEND", "", 0);
    arena_free(&scratch);
    return (Slice){file.items, file.count};
}

void png_animation_add(PngAnimation *animation, const Image *frame, int milliseconds) {
    enum { CONTROL_BYTES = 26 };
    TextBuilder *file = &animation->file;
    uint32_t index = animation->added++;
    if (index == 0) {
        add_header(file, frame);
        add_chunk(file, "acTL", (uint32_t[]){htobe32(animation->frame_count), 0}, 8);
    }
    // Control and data chunks share one numbering, in which the first frame's data takes no place.
    uint32_t delay = (uint32_t)MINIMUM(milliseconds, UINT16_MAX) << 16 | 1000;
    uint32_t control[7] = {htobe32(index ? 2 * index - 1 : 0), htobe32((uint32_t)frame->width),
                           htobe32((uint32_t)frame->height), [5] = htobe32(delay)};
    add_chunk(file, "fcTL", control, CONTROL_BYTES);
    Arena scratch = {0};
    Slice packed = compress_image(&scratch, frame, 1);
    TextBuilder data = {.arena = &scratch};
    if (index) builder_add_size(&data, &(uint32_t){htobe32(2 * index)}, 4);
    builder_add_size(&data, packed.data, packed.size);
    add_chunk(file, index ? "fdAT" : "IDAT", data.items, data.count);
    if (animation->added == animation->frame_count) add_chunk(file, "IEND", "", 0);
    arena_free(&scratch);
}

bool image_write_png(const char *path, const Image *image, Diagnostics *diagnostics) {
    Arena arena = {0};
    Slice png = image_encode_png(&arena, image, 0);
    bool written = file_write(path, png.data, png.size, diagnostics);
    arena_free(&arena);
    return written;
}
