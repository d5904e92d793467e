// The PNG encoder.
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
    uint32_t length = __builtin_bswap32((uint32_t)size);
    builder_add_size(file, &length, 4);
    builder_add(file, type);
    builder_add_size(file, data, size);
    uint32_t checksum = __builtin_bswap32(libdeflate_crc32(0, file->items + file->count - size - 4, size + 4));
    builder_add_size(file, &checksum, 4);
}

Slice image_encode_png(Arena *arena, const Image *image, int workers) {
    Arena scratch = {0};
    size_t size = image_size(image) + (size_t)image->height;
    Filtering filtering = {image, arena_allocate_raw(&scratch, size, 1)};
    jobs_run(((size_t)image->height + ROWS_A_JOB - 1) / ROWS_A_JOB, workers, filter_rows, &filtering);

    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(size > QUICK_ABOVE_BYTES ? 1 : 4);
    size_t room = libdeflate_zlib_compress_bound(compressor, size);
    void *packed = arena_allocate_raw(&scratch, room, 1);
    size_t packed_size = libdeflate_zlib_compress(compressor, filtering.lines, size, packed, room);
    libdeflate_free_compressor(compressor);

    uint32_t sides[2] = {__builtin_bswap32((uint32_t)image->width), __builtin_bswap32((uint32_t)image->height)};
    uint8_t header[13] = {[8] = 8, [9] = 6}; // Eight bits each of R, G, B and A.
    memcpy(header, sides, sizeof(sides));
    TextBuilder file = {.arena = arena};
    builder_add(&file, "\x89PNG\r\n\x1a\n");
    add_chunk(&file, "IHDR", header, sizeof(header));
    add_chunk(&file, "IDAT", packed, packed_size);
    add_chunk(&file, "IEND", "", 0);
    arena_free(&scratch);
    return (Slice){file.items, file.count};
}

bool image_write_png(const char *path, const Image *image, Diagnostics *diagnostics) {
    Arena arena = {0};
    Slice png = image_encode_png(&arena, image, 0);
    bool written = file_write(path, png.data, png.size, diagnostics);
    arena_free(&arena);
    return written;
}
