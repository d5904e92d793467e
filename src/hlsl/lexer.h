// Text to tokens. A source file is lexed once, and is then shared by every variant and thread that includes it.
#pragma once

#include "base/diagnostic.h"
#include "hlsl/token.h"

typedef struct Directive Directive;

typedef struct SourceFile {
    const char *path;
    Slice text;      // The whole file, of which the tokens may cover only a part.
    bool is_library; // From a package or built in: not the user's own work.
    // Locations here are byte offsets in `text`. The last token is TOKEN_END.
    const Token *tokens;
    size_t token_count;
    const Directive *directives;
    size_t directive_count;
} SourceFile;

// Lexes all of `text`, which must outlive the result. Never fails: faults become tokens, which count only when active.
SourceFile *source_lex(Arena *arena, NameTable *names, const char *path, Slice text);
// The same for the bytes from `begin` up to `end`: a block of code within a ShaderLab file.
SourceFile *source_lex_part(Arena *arena, NameTable *names, const char *path, Slice text, size_t begin, size_t end);
