// What the parser's and checker's tests share.
#pragma once

#include <string.h>

#include "hlsl/checker.h"
#include "support/test.h"

static inline Preprocessed *tokens_of(Test *test, NameTable *names, const char *text) {
    return preprocess_text(test->arena, names, "test.hlsl", (Slice){text, strlen(text)}, test->diagnostics);
}

// Checks the text with `main` as its entry point, after clearing the diagnostics. The cache may be NULL.
static inline HlslUnit *check_text(Test *test, NameTable *names, CheckCache *cache, const char *text) {
    diagnostics_clear(test->diagnostics);
    const Preprocessed *source = tokens_of(test, names, text);
    CheckOptions options = {.cache = cache, .roots = (const char *[]){"main"}, .root_count = 1};
    return source ? hlsl_check(test->arena, source, &options, test->diagnostics) : NULL;
}

// The same, for a text that must be sound.
static inline HlslUnit *check_sound(Test *test, NameTable *names, const char *text) {
    HlslUnit *unit = check_text(test, names, NULL, text);
    if (!unit) print_error("%s\n", text);
    assert_no_errors(test);
    return unit;
}
