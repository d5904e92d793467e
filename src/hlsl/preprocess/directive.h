// A file's directives, parsed and matched once, so that a run skips a block or defines a macro in one step.
#pragma once

#include "hlsl/lexer.h"

typedef enum MacroKind { MACRO_OBJECT, MACRO_FUNCTION, MACRO_LINE, MACRO_FILE } MacroKind;

enum { MACRO_NO_PARAMETER = UINT8_MAX };

typedef struct Macro {
    MacroKind kind;
    const Name *name;
    const SourceFile *file;
    const Token *body;
    uint32_t body_count;
    uint32_t parameter_count;
    const uint8_t *parameter_of; // For each token of a function's body: its parameter, or MACRO_NO_PARAMETER.
    bool variadic;
    bool pastes;
} Macro;

typedef enum DirectiveKind {
    DIRECTIVE_IF,
    DIRECTIVE_IFDEF,
    DIRECTIVE_IFNDEF,
    DIRECTIVE_ELIF,
    DIRECTIVE_ELSE,
    DIRECTIVE_ENDIF,
    DIRECTIVE_DEFINE,
    DIRECTIVE_UNDEF,
    DIRECTIVE_INCLUDE,
    DIRECTIVE_INCLUDE_WITH_PRAGMAS,
    DIRECTIVE_PRAGMA,
    DIRECTIVE_ERROR,
    DIRECTIVE_WARNING,
    DIRECTIVE_LINE,
    DIRECTIVE_EMPTY,
    DIRECTIVE_UNKNOWN,
} DirectiveKind;

struct Directive {
    DirectiveKind kind;
    uint32_t operand_count;
    const Token *hash;
    const Token *operands; // What follows the directive's name, up to the end of the line.
    union {
        const Directive *next_branch; // Of a conditional: the #elif, #else or #endif that ends its block.
        const Macro *macro;           // Of a #define. NULL if it is malformed.
        const char *include;          // Of an #include. NULL if its name is not written in quotes or angles.
    };
};

// Fills the file's directives from its tokens, and its fault if the conditionals do not match.
void directives_index(Arena *arena, SourceFile *file);
// The operands as they are written.
Slice directive_text(const SourceFile *file, const Directive *directive);
