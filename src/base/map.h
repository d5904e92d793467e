// A hash table from byte strings to pointers, whose storage belongs to an arena.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/arena.h"

typedef struct MapEntry {
    const char *key; // The map's own copy, with a NUL after it. NULL in an unused entry.
    size_t key_size;
    uint64_t hash;
    void *value;
} MapEntry;

// The zero value is an empty map. Any number of threads may read one that nobody is changing.
typedef struct Map {
    MapEntry *entries;
    size_t count;
    size_t capacity;
} Map;

// The value under the key, or NULL.
void *map_get(const Map *map, const void *key, size_t key_size);
// The entry for the key, added with a NULL value if it is new. Valid until the next addition.
MapEntry *map_entry(Arena *arena, Map *map, const void *key, size_t key_size);

void *map_get_text(const Map *map, const char *key);
void map_put_text(Arena *arena, Map *map, const char *key, const void *value);

// Visits the entries that hold a value, in no useful order.
#define MAP_EACH(entry, map)                                                                           \
    for (MapEntry *entry = (map)->entries; entry && entry < (map)->entries + (map)->capacity; entry++) \
        if (entry->value)
