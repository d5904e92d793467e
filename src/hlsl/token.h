// Tokens, and the table that gives every spelling one address.
#pragma once

#include <stdatomic.h>

#include "base/text.h"

// X(kind, spelling)
// clang-format off
#define TOKEN_PUNCTUATORS(X) \
    X(LEFT_PAREN, "(") X(RIGHT_PAREN, ")") X(LEFT_BRACKET, "[") X(RIGHT_BRACKET, "]") X(LEFT_BRACE, "{") \
    X(RIGHT_BRACE, "}") X(COMMA, ",") X(SEMICOLON, ";") X(COLON, ":") X(COLON_COLON, "::") X(DOT, ".") \
    X(ELLIPSIS, "...") X(QUESTION, "?") X(PLUS, "+") X(MINUS, "-") X(STAR, "*") X(SLASH, "/") X(PERCENT, "%") \
    X(PLUS_PLUS, "++") X(MINUS_MINUS, "--") X(AMPERSAND, "&") X(PIPE, "|") X(CARET, "^") X(TILDE, "~") X(BANG, "!") \
    X(AND_AND, "&&") X(OR_OR, "||") X(SHIFT_LEFT, "<<") X(SHIFT_RIGHT, ">>") X(LESS, "<") X(GREATER, ">") \
    X(LESS_EQUAL, "<=") X(GREATER_EQUAL, ">=") X(EQUAL_EQUAL, "==") X(BANG_EQUAL, "!=") X(ASSIGN, "=") \
    X(PLUS_ASSIGN, "+=") X(MINUS_ASSIGN, "-=") X(STAR_ASSIGN, "*=") X(SLASH_ASSIGN, "/=") X(PERCENT_ASSIGN, "%=") \
    X(AMPERSAND_ASSIGN, "&=") X(PIPE_ASSIGN, "|=") X(CARET_ASSIGN, "^=") X(SHIFT_LEFT_ASSIGN, "<<=") \
    X(SHIFT_RIGHT_ASSIGN, ">>=") X(HASH, "#") X(HASH_HASH, "##")
// clang-format on

// Words that are never names. Type names, and words that may also name a variable (`sample`, `point`), are identifiers.
// clang-format off
#define TOKEN_KEYWORDS(X) \
    X(BREAK, "break") X(CASE, "case") X(CBUFFER, "cbuffer") X(CLASS, "class") X(COLUMN_MAJOR, "column_major") \
    X(CONST, "const") X(CONTINUE, "continue") X(DEFAULT, "default") X(DISCARD, "discard") X(DO, "do") \
    X(ELSE, "else") X(EXTERN, "extern") X(FALSE, "false") X(FOR, "for") X(GROUPSHARED, "groupshared") X(IF, "if") \
    X(IN, "in") X(INLINE, "inline") X(INOUT, "inout") X(NAMESPACE, "namespace") \
    X(NOINTERPOLATION, "nointerpolation") X(OUT, "out") X(PACKOFFSET, "packoffset") X(REGISTER, "register") \
    X(RETURN, "return") X(ROW_MAJOR, "row_major") X(STATIC, "static") X(STRUCT, "struct") X(SWITCH, "switch") \
    X(TBUFFER, "tbuffer") X(TRUE, "true") X(TYPEDEF, "typedef") X(UNIFORM, "uniform") X(VOLATILE, "volatile") \
    X(WHILE, "while")
// clang-format on

#define TOKEN_KIND_ENUMERATOR(kind, spelling) TOKEN_##kind,

typedef enum TokenKind {
    TOKEN_END,
    TOKEN_NUMBER,    // As C's preprocessor reads one, suffix and all: "1.5e-3h", "0xFFu", "1.xxx", "1.#INF".
    TOKEN_STRING,    // With its quotes.
    TOKEN_CHARACTER, // 'a', with its quotes.
    TOKEN_STRAY,     // A character that HLSL has no use for, or a quote that is not closed.
    TOKEN_PUNCTUATORS(TOKEN_KIND_ENUMERATOR) //
    TOKEN_IDENTIFIER,                        // This and every later kind is a word.
    TOKEN_KEYWORDS(TOKEN_KIND_ENUMERATOR)    //
    TOKEN_KIND_COUNT,
} TokenKind;

// A spelling. Two names from one table are the same text only if they are the same pointer.
typedef struct Name {
    const char *text;
    uint64_t hash; // Of the text: the same in every process.
    uint32_t size;
    uint32_t id; // Dense, from 0, for indexing arrays. Depends on thread timing, so it must not shape any output.
    TokenKind kind;
    // Zero at first. The parser keeps here what the spelling always means: a built-in type, a modifier.
    _Atomic(uint32_t) meaning;
} Name;

// A point in one run of the preprocessor, which alone can turn it into a place. Zero is nowhere.
typedef uint32_t Location;

typedef enum TokenFlag {
    TOKEN_AFTER_SPACE = 1 << 0,
    TOKEN_STARTS_LINE = 1 << 1,
    TOKEN_NEVER_EXPANDS = 1 << 2, // A macro's name that was met inside that macro.
} TokenFlag;

typedef struct Token {
    Name *name; // The spelling of a token of any kind.
    Location location;
    uint8_t kind;  // TokenKind
    uint8_t flags; // TokenFlag bits.
} Token;

typedef ARRAY(Token) TokenArray;

static inline bool character_is_digit(char byte) { return byte >= '0' && byte <= '9'; }

static inline bool character_is_word(char byte) {
    return (unsigned char)((byte | 0x20) - 'a') < 26 || character_is_digit(byte) || byte == '_';
}

static inline bool token_is_word(const Token *token) { return token->kind >= TOKEN_IDENTIFIER; }

// Any number of threads may use one table. Its names live as long as it does.
typedef struct NameTable NameTable;

NameTable *names_create(void);
void names_destroy(NameTable *table);
Name *names_intern(NameTable *table, const char *text, size_t size);
Name *names_intern_text(NameTable *table, const char *text);
// Above the id of every name so far.
uint32_t names_count(NameTable *table);

// "(", "struct", or for the other kinds a description: "a name", "the end of the file".
const char *token_kind_text(TokenKind kind);
