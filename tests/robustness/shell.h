// Writes inputs from patterns, and runs the command under what only a shell sets up.
#pragma once

#include "robustness/repeat.h"
#include "support/test.h"

// AddressSanitizer reserves terabytes of address space, so its build runs without the cap.
#ifdef __SANITIZE_ADDRESS__
#define SHELL_CAP_MEMORY ""
#else
#define SHELL_CAP_MEMORY "ulimit -v 2097152 -t 60; CELADON_VALIDATE=0"
#endif

static inline void write_pattern(Test *test, const char *name, const char *pattern, size_t count) {
    Arena arena = {0};
    Slice text = repeat_pattern(&arena, pattern, count);
    test_write_bytes(test, name, text.data, text.size);
    arena_free(&arena);
}

// In the script, `celadon` is the built command.
static inline Run shell_run(Test *test, const char *script) {
    return RUN(test, "bash", "-c", text_format(test->arena, "celadon() { \"$0\" \"$@\"; }; %s", script),
               CELADON_COMMAND);
}
