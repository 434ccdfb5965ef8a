/* Preprocessing tokens of OpenCL C, as far as kiln needs them to see what a source mentions and includes. */
#ifndef KILN_COMPILE_LEXER_H
#define KILN_COMPILE_LEXER_H

#include <stdint.h>

#include "driver/file.h"

typedef enum TokenKind {
    TOKEN_END,
    TOKEN_NEWLINE,
    TOKEN_DIRECTIVE, /* the # that starts one */
    TOKEN_PASTE,
    TOKEN_WORD,
    TOKEN_NUMBER,
    TOKEN_LITERAL, /* with its quotation marks */
    TOKEN_OTHER,
} TokenKind;

typedef struct Token {
    TokenKind kind;
    const char *start;
    size_t length;
} Token;

typedef struct Lexer {
    const char *at, *end;
    bool at_line_start;
    bool doubtful; /* it met something that clang may read otherwise: a trigraph, a raw string, a digit separator */
} Lexer;

/* The lexer reads a copy of the text in which lines end in \n and continued lines are joined. The newlines that this
 * removes follow the joined line, so that later lines keep their numbers. */
Lexer lexer_open(Arena *arena, Bytes text);
/* Skips comments and white space. */
Token lexer_next(Lexer *lexer);
bool token_is(Token token, const char *text);
/* Of the name of a directive: 1 if it opens a conditional and -1 if it closes one; whether it is #else or an #elif. */
int token_depth_change(Token directive);
bool token_starts_branch(Token directive);

#endif
