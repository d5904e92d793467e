#include "base/array.h"

#include <string.h>

void *array_grow(Arena *arena, const void *items, size_t count, size_t extra, size_t *capacity, size_t size) {
    *capacity = MAXIMUM(count + extra, MAXIMUM(*capacity * 2, 4));
    void *grown = arena_allocate_raw(arena, *capacity, size);
    return count ? memcpy(grown, items, count * size) : grown;
}
