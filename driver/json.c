/* Reads JSON by recursive descent, to a bounded depth. */
#include "driver/json.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>

enum { MAX_DEPTH = 32, END = -1 };

typedef struct Parser {
    Arena *arena;
    const char *next, *end;
    uint32_t line;
    const char *problem;
} Parser;

static void fail(Parser *parser, const char *problem)
{
    if (!parser->problem)
        parser->problem = arena_printf(parser->arena, "line %u: %s", parser->line, problem);
    parser->next = parser->end;
}

static int peek(const Parser *parser)
{
    return parser->next < parser->end ? (unsigned char)*parser->next : END;
}

static int take(Parser *parser)
{
    return parser->next < parser->end ? (unsigned char)*parser->next++ : END;
}

static bool accept(Parser *parser, const char *token)
{
    size_t length = strlen(token);
    if ((size_t)(parser->end - parser->next) < length || memcmp(parser->next, token, length) != 0)
        return false;
    parser->next += length;
    return true;
}

static void skip_space(Parser *parser)
{
    for (int c = peek(parser); c == ' ' || c == '\t' || c == '\r' || c == '\n'; c = peek(parser))
        parser->line += take(parser) == '\n';
}

static uint32_t parse_hex4(Parser *parser)
{
    uint32_t code = 0;
    for (unsigned i = 0; i < 4; i++) {
        int c = take(parser);
        if (!isxdigit(c))
            fail(parser, "\\u needs four hexadecimal digits");
        code = code << 4 | ((isdigit(c) ? c - '0' : tolower(c) - 'a' + 10) & 0xF);
    }
    return code;
}

/* What follows \u, as UTF-8. */
static char *parse_code_point(Parser *parser, char *output)
{
    enum { HIGH_SURROGATE = 0xD800, LOW_SURROGATE = 0xDC00, SURROGATES = 0x400 };
    static const uint32_t limits[] = { 0x80, 0x800, 0x10000, UINT32_MAX };
    static const uint8_t marks[] = { 0, 0xC0, 0xE0, 0xF0 };
    uint32_t code = parse_hex4(parser);
    if (code - HIGH_SURROGATE < SURROGATES && accept(parser, "\\u")) {
        uint32_t low = parse_hex4(parser) - LOW_SURROGATE;
        code = low < SURROGATES ? 0x10000 + (code - HIGH_SURROGATE) * SURROGATES + low : 0;
    }
    if (code == 0 || code - HIGH_SURROGATE < 2 * SURROGATES)
        fail(parser, "\\u names no usable character");
    unsigned more = 0;
    while (code >= limits[more])
        more++;
    *output++ = (char)(marks[more] | code >> 6 * more);
    while (more--)
        *output++ = (char)(0x80 | (code >> 6 * more & 0x3F));
    return output;
}

static const char *parse_string(Parser *parser)
{
    static const char escapes[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
    enum { LONGEST_CHARACTER = 4 };
    if (!accept(parser, "\""))
        fail(parser, "expected a string");
    size_t length = 0;
    while (length < (size_t)(parser->end - parser->next) && parser->next[length] != '"')
        length += parser->next[length] == '\\' ? 2 : 1;

    char *string = arena_alloc(parser->arena, length + LONGEST_CHARACTER + 1), *output = string;
    for (int c = take(parser); c != '"' && !parser->problem; c = take(parser)) {
        if (c < ' ') {
            fail(parser, "a string is not closed");
        } else if (c != '\\') {
            *output++ = (char)c;
        } else if (accept(parser, "u")) {
            output = parse_code_point(parser, output);
        } else {
            const char *escape = memchr(escapes, take(parser), strlen(escapes));
            if (escape)
                *output++ = meanings[escape - escapes];
            else
                fail(parser, "a string has an unknown escape");
        }
    }
    return string;
}

static uint64_t parse_number(Parser *parser)
{
    uint64_t number = 0;
    while (isdigit(peek(parser)))
        if (__builtin_mul_overflow(number, 10, &number) || __builtin_add_overflow(number, take(parser) - '0', &number))
            fail(parser, "a number is too large");
    if (peek(parser) == '.' || peek(parser) == 'e' || peek(parser) == 'E')
        fail(parser, "a number must be whole; a version is a string, as in \"1.2\"");
    return number;
}

static Json *parse_value(Parser *parser, unsigned depth);

static void parse_members(Parser *parser, Json *parent, unsigned depth)
{
    bool is_object = parent->kind == JSON_OBJECT;
    skip_space(parser);
    if (accept(parser, is_object ? "}" : "]"))
        return;
    Json **link = &parent->first;
    do {
        skip_space(parser);
        const char *key = is_object ? parse_string(parser) : NULL;
        skip_space(parser);
        if (is_object && !accept(parser, ":"))
            fail(parser, "expected ':'");
        *link = parse_value(parser, depth + 1);
        (*link)->key = key;
        link = &(*link)->next;
    } while (accept(parser, ","));
    if (!accept(parser, is_object ? "}" : "]"))
        fail(parser, is_object ? "expected ',' or '}'" : "expected ',' or ']'");
}

static Json *parse_value(Parser *parser, unsigned depth)
{
    skip_space(parser);
    Json *value = ARENA_NEW(parser->arena, Json);
    value->line = parser->line;
    int c = peek(parser);
    if (depth > MAX_DEPTH) {
        fail(parser, "values are nested too deeply");
    } else if (c == '{' || c == '[') {
        value->kind = take(parser) == '{' ? JSON_OBJECT : JSON_ARRAY;
        parse_members(parser, value, depth);
    } else if (c == '"') {
        value->kind = JSON_STRING;
        value->string = parse_string(parser);
    } else if (isdigit(c)) {
        value->kind = JSON_NUMBER;
        value->number = parse_number(parser);
    } else if (accept(parser, "true") || accept(parser, "false")) {
        value->kind = JSON_BOOLEAN;
        value->number = c == 't';
    } else if (!accept(parser, "null")) {
        fail(parser, c == '-' ? "a number may not be negative" : "expected a JSON value");
    }
    skip_space(parser);
    return value;
}

const Json *json_parse(Arena *arena, const char *text, size_t size, const char **problem)
{
    Parser parser = { arena, text, text + size, .line = 1 };
    const Json *value = parse_value(&parser, 0);
    if (peek(&parser) != END)
        fail(&parser, "more follows the end of the JSON value");
    *problem = parser.problem;
    return parser.problem ? NULL : value;
}

const Json *json_member(const Json *object, const char *key)
{
    for (const Json *member = object->kind == JSON_OBJECT ? object->first : NULL; member; member = member->next)
        if (strcmp(member->key, key) == 0)
            return member;
    return NULL;
}
