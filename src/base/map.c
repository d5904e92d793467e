#include "base/map.h"

#include <string.h>

#include "base/hash.h"
#include "base/text.h"

static MapEntry *probe(const Map *map, const void *key, size_t key_size, uint64_t hash) {
    for (size_t index = hash;; index++) {
        MapEntry *entry = &map->entries[index & (map->capacity - 1)];
        if (!entry->key) return entry;
        if (entry->hash == hash && entry->key_size == key_size && memcmp(entry->key, key, key_size) == 0) return entry;
    }
}

static void grow(Arena *arena, Map *map) {
    Map old = *map;
    map->capacity = old.capacity ? old.capacity * 2 : 16;
    map->entries = ARENA_ARRAY(arena, MapEntry, map->capacity);
    for (size_t i = 0; i < old.capacity; i++) {
        const MapEntry *entry = &old.entries[i];
        if (entry->key) *probe(map, entry->key, entry->key_size, entry->hash) = *entry;
    }
}

void *map_get(const Map *map, const void *key, size_t key_size) {
    return map->count ? probe(map, key, key_size, hash_bytes(key, key_size))->value : NULL;
}

MapEntry *map_entry(Arena *arena, Map *map, const void *key, size_t key_size) {
    if (map->count * 2 >= map->capacity) grow(arena, map);
    uint64_t hash = hash_bytes(key, key_size);
    MapEntry *entry = probe(map, key, key_size, hash);
    if (!entry->key) {
        *entry = (MapEntry){text_copy_size(arena, key, key_size), key_size, hash, NULL};
        map->count++;
    }
    return entry;
}

void *map_get_text(const Map *map, const char *key) { return map_get(map, key, strlen(key)); }

void map_put_text(Arena *arena, Map *map, const char *key, const void *value) {
    map_entry(arena, map, key, strlen(key))->value = (void *)value;
}
