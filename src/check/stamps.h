// Whether the files behind a cached result are still as they were.
#pragma once

#include "base/hash.h"
#include "base/jobs.h"
#include "base/map.h"
#include "base/text.h"

// Remembers each file's digest, as many shaders include the same ones. The zero value is empty. Threads may share it.
typedef struct Stamps {
    Mutex mutex;
    Arena arena;
    Map by_path;
} Stamps;

// Covers each file's bytes and GUID, and the names of the include files beside it, since a new one may hide another.
// It does not cover times, which a fresh checkout changes.
Digest stamps_digest(Stamps *stamps, StringArray paths);
void stamps_free(Stamps *stamps);
