#include "hlsl/preprocess/directive.h"

#include <string.h>

static const char *const DIRECTIVE_NAMES[] = {
    [DIRECTIVE_IF] = "if",           [DIRECTIVE_IFDEF] = "ifdef",
    [DIRECTIVE_IFNDEF] = "ifndef",   [DIRECTIVE_ELIF] = "elif",
    [DIRECTIVE_ELSE] = "else",       [DIRECTIVE_ENDIF] = "endif",
    [DIRECTIVE_DEFINE] = "define",   [DIRECTIVE_UNDEF] = "undef",
    [DIRECTIVE_INCLUDE] = "include", [DIRECTIVE_INCLUDE_WITH_PRAGMAS] = "include_with_pragmas",
    [DIRECTIVE_PRAGMA] = "pragma",   [DIRECTIVE_ERROR] = "error",
    [DIRECTIVE_WARNING] = "warning", [DIRECTIVE_LINE] = "line",
};

static DirectiveKind kind_of(const Name *name) {
    for (DirectiveKind kind = 0; kind < COUNT_OF(DIRECTIVE_NAMES); kind++) {
        if (name->text[0] == DIRECTIVE_NAMES[kind][0] && strcmp(name->text, DIRECTIVE_NAMES[kind]) == 0) return kind;
    }
    // Unity writes `#define_for_platform_compiler` for macros that it leaves to the compiler after its own.
    return strcmp(name->text, "define_for_platform_compiler") == 0 ? DIRECTIVE_DEFINE : DIRECTIVE_UNKNOWN;
}

Slice directive_text(const SourceFile *file, const Directive *directive) {
    if (directive->operand_count == 0) return (Slice){"", 0};
    const Token *first = directive->operands, *last = first + directive->operand_count - 1;
    return (Slice){file->text.data + first->location, last->location + last->name->size - first->location};
}

// Reads what follows the '('. Returns the token after the ')', or NULL if the list is malformed.
static const Token *read_parameters(const Token *at, const Token *end, Macro *macro, const Name **parameters) {
    if (at < end && at->kind == TOKEN_RIGHT_PAREN) return at + 1;
    for (; at + 1 < end && macro->parameter_count < MACRO_NO_PARAMETER; at += 2) {
        macro->variadic = at->kind == TOKEN_ELLIPSIS;
        if (!token_is_word(at) && !macro->variadic) return NULL;
        parameters[macro->parameter_count++] = at->name;
        if (at[1].kind == TOKEN_RIGHT_PAREN) return at + 2;
        if (at[1].kind != TOKEN_COMMA || macro->variadic) return NULL;
    }
    return NULL;
}

static uint8_t find_parameter(const Macro *macro, const Name *const *parameters, const Token *token) {
    if (!token_is_word(token)) return MACRO_NO_PARAMETER;
    for (uint32_t i = 0; i < macro->parameter_count; i++) {
        if (parameters[i] == token->name) return (uint8_t)i;
    }
    bool rest = macro->variadic && strcmp(token->name->text, "__VA_ARGS__") == 0;
    return rest ? (uint8_t)(macro->parameter_count - 1) : MACRO_NO_PARAMETER;
}

static const Macro *read_macro(Arena *arena, const SourceFile *file, const Directive *directive) {
    const Token *at = directive->operands, *end = at + directive->operand_count;
    if (at == end || !token_is_word(at)) return NULL;
    Macro *macro = ARENA_NEW(arena, Macro);
    *macro = (Macro){.name = at++->name, .file = file};
    const Name *parameters[MACRO_NO_PARAMETER];
    if (at < end && at->kind == TOKEN_LEFT_PAREN && !(at->flags & TOKEN_AFTER_SPACE)) {
        macro->kind = MACRO_FUNCTION;
        at = read_parameters(at + 1, end, macro, parameters);
        if (!at) return NULL;
    }
    macro->body = at;
    macro->body_count = (uint32_t)(end - at);
    uint8_t *parameter_of = macro->kind == MACRO_FUNCTION ? ARENA_ARRAY(arena, uint8_t, macro->body_count) : NULL;
    for (uint32_t i = 0; i < macro->body_count; i++) {
        macro->pastes |= at[i].kind == TOKEN_HASH_HASH;
        if (parameter_of) parameter_of[i] = find_parameter(macro, parameters, &at[i]);
    }
    macro->parameter_of = parameter_of;
    return macro;
}

// Taken from the text, because a backslash in a file's name is no escape.
static const char *read_include(Arena *arena, const SourceFile *file, const Directive *directive) {
    Slice text = directive_text(file, directive);
    if (text.size < 2 || (text.data[0] != '"' && text.data[0] != '<')) return NULL;
    const char *close = memchr(text.data + 1, text.data[0] == '"' ? '"' : '>', text.size - 1);
    return close ? text_copy_size(arena, text.data + 1, close - text.data - 1) : NULL;
}

static bool starts_directive(const Token *token) {
    return token->kind == TOKEN_HASH && token->flags & TOKEN_STARTS_LINE;
}

static Directive read_directive(Arena *arena, const SourceFile *file, const Token *hash) {
    Directive directive = {.kind = DIRECTIVE_EMPTY, .hash = hash, .operands = hash + 1};
    if (hash[1].flags & TOKEN_STARTS_LINE) return directive;
    directive.kind = kind_of(directive.operands++->name);
    while (!(directive.operands[directive.operand_count].flags & TOKEN_STARTS_LINE)) directive.operand_count++;
    if (directive.kind == DIRECTIVE_DEFINE) directive.macro = read_macro(arena, file, &directive);
    if (directive.kind == DIRECTIVE_INCLUDE || directive.kind == DIRECTIVE_INCLUDE_WITH_PRAGMAS)
        directive.include = read_include(arena, file, &directive);
    return directive;
}

static SourceFault fault_at(const Directive *directive, const char *message) {
    return (SourceFault){message, directive->hash->location};
}

// While a branch is open, its `next_branch` holds the open branch around it.
static SourceFault match_conditionals(Directive *directives, size_t count) {
    Directive *open = NULL;
    for (Directive *directive = directives; directive < directives + count; directive++) {
        if (directive->kind > DIRECTIVE_ENDIF) continue;
        if (directive->kind >= DIRECTIVE_ELIF) {
            if (!open) return fault_at(directive, "this directive has no #if before it");
            if (open->kind == DIRECTIVE_ELSE && directive->kind != DIRECTIVE_ENDIF)
                return fault_at(directive, "this branch comes after the #else");
            Directive *closed = open;
            open = (Directive *)closed->next_branch;
            closed->next_branch = directive;
        }
        if (directive->kind == DIRECTIVE_ENDIF) continue;
        directive->next_branch = open;
        open = directive;
    }
    return open ? fault_at(open, "this conditional has no #endif") : (SourceFault){0};
}

void directives_index(Arena *arena, SourceFile *file) {
    const Token *end = file->tokens + file->token_count;
    size_t count = 0;
    for (const Token *token = file->tokens; token < end; token++) count += starts_directive(token);
    Directive *directives = arena_allocate_raw(arena, count, sizeof(Directive)), *next = directives;
    for (const Token *token = file->tokens; token < end; token++) {
        if (starts_directive(token)) *next++ = read_directive(arena, file, token);
    }
    file->directives = directives;
    file->directive_count = count;
    if (!file->fault.message) file->fault = match_conditionals(directives, count);
}

bool source_list_includes(Arena *arena, const SourceFile *file, StringArray *names) {
    bool complete = true;
    for (const Directive *directive = file->directives; directive < file->directives + file->directive_count;
         directive++) {
        if (directive->kind != DIRECTIVE_INCLUDE && directive->kind != DIRECTIVE_INCLUDE_WITH_PRAGMAS) continue;
        if (directive->include) ARRAY_PUSH(arena, names, directive->include);
        else complete = false;
    }
    return complete;
}
