/* Translation phases 1 to 3 of C, as clang applies them. */
#include "driver/compile/lexer.h"

#include <string.h>

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static bool is_word_character(char c)
{
    return ((c | ' ') >= 'a' && (c | ' ') <= 'z') || is_digit(c) || c == '_';
}

static bool is_blank(char c)
{
    return c == ' ' || c == '\t' || c == '\f' || c == '\v';
}

static size_t newline_length(const char *at)
{
    if (at[0] == '\r')
        return at[1] == '\n' ? 2 : 1;
    return at[0] == '\n';
}

/* clang allows blanks between the backslash and the newline. */
static size_t splice_length(const char *at)
{
    size_t length = 1;
    while (is_blank(at[length]))
        length++;
    return newline_length(at + length) ? length + newline_length(at + length) : 0;
}

Lexer lexer_open(Arena *arena, Bytes text)
{
    text = file_skip_byte_order_mark(text);
    char *copy = arena_alloc(arena, text.size + 1), *out = copy;
    Lexer lexer = { .at = copy, .at_line_start = true };
    size_t joined = 0;
    for (const char *at = text.data, *end = at + text.size; at < end;) {
        size_t plain = strcspn(at, joined ? "\\\r?\n" : "\\\r?");
        out = mempcpy(out, at, plain);
        at += plain;
        if (at >= end)
            break;
        if (*at == '\\' && splice_length(at)) {
            at += splice_length(at);
            joined++;
        } else if (newline_length(at)) {
            at += newline_length(at);
            memset(out, '\n', joined + 1);
            out += joined + 1;
            joined = 0;
        } else {
            lexer.doubtful |= at[0] == '?' && at[1] == '?' && at[2] && strchr("=/'", at[2]);
            *out++ = *at++;
        }
    }
    lexer.end = out;
    return lexer;
}

static const char *skip_space(const Lexer *lexer)
{
    for (const char *at = lexer->at;;) {
        while (is_blank(*at))
            at++;
        if (at[0] != '/' || (at[1] != '/' && at[1] != '*'))
            return at;
        size_t rest = (size_t)(lexer->end - at) - 2;
        const char *close = at[1] == '/' ? memchr(at + 2, '\n', rest) : memmem(at + 2, rest, "*/", 2);
        if (!close)
            return lexer->end;
        at = at[1] == '/' ? close : close + 2;
    }
}

static const char *skip_word(const char *at)
{
    while (is_word_character(*at))
        at++;
    return at;
}

static const char *skip_number(const char *at)
{
    for (at++; is_word_character(*at) || *at == '.' || ((*at == '+' || *at == '-') && strchr("eEpP", at[-1]));)
        at++;
    return at;
}

/* One that is left open ends with its line. */
static const char *skip_literal(const char *at, const char *end)
{
    char quote = *at++;
    while (at < end && *at != quote && *at != '\n')
        at += *at == '\\' && at + 1 < end && at[1] != '\n' ? 2 : 1;
    return at + (*at == quote);
}

static size_t hash_length(const char *at)
{
    if (at[0] == '%' && at[1] == ':')
        return 2;
    return at[0] == '#';
}

static TokenKind scan_token(Lexer *lexer, const char *start)
{
    size_t hash = hash_length(start);
    if (hash) {
        size_t second = hash_length(start + hash);
        lexer->at = start + hash + second;
        if (second)
            return TOKEN_PASTE;
        return lexer->at_line_start ? TOKEN_DIRECTIVE : TOKEN_OTHER;
    }
    if (is_digit(*start) || (*start == '.' && is_digit(start[1]))) {
        lexer->at = skip_number(start);
        lexer->doubtful |= *lexer->at == '\'';
        return TOKEN_NUMBER;
    }
    if (is_word_character(*start)) {
        lexer->at = skip_word(start);
        lexer->doubtful |= *lexer->at == '"' && lexer->at[-1] == 'R';
        return TOKEN_WORD;
    }
    if (*start == '"' || *start == '\'') {
        lexer->at = skip_literal(start, lexer->end);
        return TOKEN_LITERAL;
    }
    lexer->at = start + 1;
    return *start == '\n' ? TOKEN_NEWLINE : TOKEN_OTHER;
}

Token lexer_next(Lexer *lexer)
{
    const char *start = lexer->at = skip_space(lexer);
    if (start >= lexer->end)
        return (Token){ TOKEN_END, lexer->end, 0 };
    TokenKind kind = scan_token(lexer, start);
    lexer->at_line_start = kind == TOKEN_NEWLINE;
    return (Token){ kind, start, (size_t)(lexer->at - start) };
}

bool token_is(Token token, const char *text)
{
    return token.length == strlen(text) && memcmp(token.start, text, token.length) == 0;
}

int token_depth_change(Token directive)
{
    if (token_is(directive, "if") || token_is(directive, "ifdef") || token_is(directive, "ifndef"))
        return 1;
    return token_is(directive, "endif") ? -1 : 0;
}

bool token_starts_branch(Token directive)
{
    return directive.kind == TOKEN_WORD && strncmp(directive.start, "el", 2) == 0;
}
