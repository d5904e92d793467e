#include "check/variants/space.h"

#include "base/map.h"

// All that the later choices need to know of the earlier ones. Two wide members leave no padding to hash.
typedef struct Prefix {
    Keepers keepers;
    uint64_t traits;
} Prefix;

typedef struct PrefixCount {
    Prefix prefix;
    double count;
} PrefixCount;

static Prefix extend(Prefix prefix, const SpaceOption *option) {
    return (Prefix){prefix.keepers & option->keepers, prefix.traits | option->traits};
}

static bool has_keepers(Prefix prefix) {
    return (prefix.keepers & KEEPERS_FILTER) && (prefix.keepers & KEEPERS_STRIPPER);
}

static bool is_shipped(const Space *space, Prefix prefix) {
    return has_keepers(prefix) && stripping_allows_traits(space->stripping, (unsigned)prefix.traits);
}

static void add_count(Arena *arena, Map *counts, Prefix prefix, double count) {
    MapEntry *entry = map_entry(arena, counts, &prefix, sizeof prefix);
    if (!entry->value) entry->value = arena_copy(arena, &(PrefixCount){.prefix = prefix}, sizeof(PrefixCount));
    ((PrefixCount *)entry->value)->count += count;
}

SpaceCounts space_count(Arena *arena, const Space *space) {
    Map counts = {0};
    add_count(arena, &counts, (Prefix){space->keepers, space->traits}, 1);
    ARRAY_EACH(choice, &space->choices) {
        Map next = {0};
        MAP_EACH(entry, &counts) {
            const PrefixCount *earlier = entry->value;
            ARRAY_EACH(option, choice) add_count(arena, &next, extend(earlier->prefix, option), earlier->count);
        }
        counts = next;
    }
    SpaceCounts result = {0};
    MAP_EACH(entry, &counts) {
        const PrefixCount *whole = entry->value;
        result.full += whole->count;
        if (whole->prefix.keepers & KEEPERS_FILTER) result.after_settings += whole->count;
        if (is_shipped(space, whole->prefix)) result.shipped += whole->count;
    }
    return result;
}

typedef struct Lister {
    Arena *arena;
    const Space *space;
    ShaderVariants variants;
    Map dead_ends; // By depth and prefix. Without them a late rule could make the search exponential.
} Lister;

static void list_from(Lister *lister, size_t depth, Prefix prefix, ShaderVariant keywords) {
    if (depth == lister->space->choices.count) {
        if (is_shipped(lister->space, prefix)) ARRAY_PUSH(lister->arena, &lister->variants, keywords);
        return;
    }
    uint64_t key[] = {depth, prefix.keepers, prefix.traits};
    if (!has_keepers(prefix) || map_get(&lister->dead_ends, key, sizeof key)) return;
    size_t before = lister->variants.count;
    ARRAY_EACH(option, &lister->space->choices.items[depth]) {
        ShaderVariant joined = keywords;
        for (size_t i = 0; i < COUNT_OF(joined.bits); i++) joined.bits[i] |= option->keywords.bits[i];
        list_from(lister, depth + 1, extend(prefix, option), joined);
    }
    if (lister->variants.count == before) map_entry(lister->arena, &lister->dead_ends, key, sizeof key)->value = lister;
}

ShaderVariants space_list(Arena *arena, const Space *space) {
    Lister lister = {.arena = arena, .space = space};
    list_from(&lister, 0, (Prefix){space->keepers, space->traits}, (ShaderVariant){0});
    return lister.variants;
}
