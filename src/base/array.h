// Growable arrays whose storage belongs to an arena.
#pragma once

#include <stddef.h>

#include "base/arena.h"

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MINIMUM(a, b) ((a) < (b) ? (a) : (b))
#define MAXIMUM(a, b) ((a) > (b) ? (a) : (b))
#define ALIGN_UP(value, step) (((value) + (step)-1) / (step) * (step))

// The zero value is an empty array. Growing moves the items, so pointers to them do not survive it.
#define ARRAY(Type)      \
    struct {             \
        Type *items;     \
        size_t count;    \
        size_t capacity; \
    }

typedef ARRAY(const char *) StringArray;

// Makes room for `extra` more items. These macros evaluate `array` more than once.
#define ARRAY_RESERVE(arena, array, extra)                                                                          \
    ((array)->count + (extra) > (array)->capacity                                                                   \
         ? (void)((array)->items = array_grow((arena), (array)->items, (array)->count, (extra), &(array)->capacity, \
                                              sizeof(*(array)->items)))                                             \
         : (void)0)

// Appends a value. It is evaluated first, so it may itself read or grow the array.
#define ARRAY_PUSH(arena, array, ...)                        \
    do {                                                     \
        __typeof__(*(array)->items) pushed_ = (__VA_ARGS__); \
        ARRAY_RESERVE(arena, array, 1);                      \
        (array)->items[(array)->count++] = pushed_;          \
    } while (0)

// `for` over pointers to the items: ARRAY_EACH(light, &lights) light->range = 1;
#define ARRAY_EACH(item, array) \
    for (__typeof__(*(array)->items) *item = (array)->items; item && item < (array)->items + (array)->count; item++)

void *array_grow(Arena *arena, const void *items, size_t count, size_t extra, size_t *capacity, size_t size);
