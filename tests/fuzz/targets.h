// One entry for each parser that Celadon has, for libFuzzer and for the seeded tests.
#pragma once

#include "base/diagnostic.h"

// One input, both in memory and as a file.
typedef struct Trial {
    Arena *arena;
    const char *folder, *path;
    Slice input; // With a NUL after it.
    Diagnostics *diagnostics;
} Trial;

typedef struct FuzzTarget {
    const char *name; // Also that of its folder in seeds/.
    const char *file; // What the input is saved as.
    // Reads the input and uses the result. False if it was refused.
    bool (*run)(const Trial *trial);
    // Writes the files that lie beside every input. May be NULL.
    bool (*prepare)(const Trial *trial);
} FuzzTarget;

// Ends with a zeroed row.
extern const FuzzTarget FUZZ_TARGETS[];

// NULL if there is none of that name.
const FuzzTarget *fuzz_find(const char *name);
// Readies an empty folder for any number of trials.
bool fuzz_prepare(const FuzzTarget *target, const char *folder, Diagnostics *diagnostics);
// False if the input was refused.
bool fuzz_try(const FuzzTarget *target, const char *folder, Slice input, Diagnostics *diagnostics);
