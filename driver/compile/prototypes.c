/* Finds kernels and types among the top-level declarations of preprocessed OpenCL C, by their brackets alone. */
#include "driver/compile/prototypes.h"

#include <string.h>

#include "driver/compile/lexer.h"
#include "util/map.h"
#include "util/text.h"
#include "util/vec.h"

typedef Vec(Token) Tokens;

/* A type's definition, or a kernel's parameters. */
typedef struct Declaration {
    Tokens tokens;
    Token name;                   /* of a function */
    const struct Declaration *by; /* the last kernel that was found to need it */
} Declaration;

typedef Vec(Declaration *) Declarations;

typedef struct Outline {
    Arena *arena;
    Map types; /* a name to the Declarations that declare it */
    Map kernels_by_name;
    Declarations kernels;
    Tokens packing; /* the words of the last #pragma pack */
} Outline;

static bool is_any(Token token, const char *const *words)
{
    while (*words && !token_is(token, *words))
        words++;
    return *words;
}

#define IS_ANY(token, ...) is_any(token, (const char *const[]){ __VA_ARGS__, NULL })

static int depth_change(Token token)
{
    return IS_ANY(token, "(", "[", "{") - IS_ANY(token, ")", "]", "}");
}

static Token next_token(Outline *outline, Lexer *lexer)
{
    for (;;) {
        Token token = lexer_next(lexer);
        if (token.kind != TOKEN_DIRECTIVE && token.kind != TOKEN_NEWLINE)
            return token;
        Tokens line = { 0 };
        for (; token.kind != TOKEN_NEWLINE && token.kind != TOKEN_END; token = lexer_next(lexer))
            VEC_PUSH(outline->arena, &line, token);
        if (line.count > 2 && token_is(line.items[2], "pack"))
            outline->packing = line;
    }
}

static void declare(Outline *outline, Token name, Declaration *declaration)
{
    void **slot = map_slot_bytes(outline->arena, &outline->types, name.start, name.length);
    *slot = *slot ? *slot : ARENA_NEW(outline->arena, Declarations);
    VEC_PUSH(outline->arena, (Declarations *)*slot, declaration);
}

/* A name stands before the end of its declarator or before a body, and every word of an enum may be one. */
static void add_type(Outline *outline, Declaration *type)
{
    const Tokens *tokens = &type->tokens;
    bool is_enum = false;
    int depth = 0;
    for (uint32_t i = 0; i + 1 < tokens->count; depth += depth_change(tokens->items[i++])) {
        Token token = tokens->items[i], next = tokens->items[i + 1];
        is_enum |= !depth && token_is(token, "enum");
        if (token.kind == TOKEN_WORD && !IS_ANY(token, "struct", "union", "enum") &&
            (depth ? is_enum : IS_ANY(next, ";", ",", "[", "{", "=", ":", "__attribute__")))
            declare(outline, token, type);
    }
    VEC_EACH(i, &outline->packing)
        VEC_PUSH(outline->arena, &type->tokens, outline->packing.items[i]);
}

/* Reads up to a semicolon or the end of a function's body. Returns false at the end of the text. */
static bool read_declaration(Outline *outline, Lexer *lexer)
{
    Declaration *whole = ARENA_NEW(outline->arena, Declaration), *function = ARENA_NEW(outline->arena, Declaration);
    bool is_kernel = false, in_parameters = false;
    Token token, previous = { 0 };
    for (int depth = 0; (token = next_token(outline, lexer)).kind != TOKEN_END; previous = token) {
        if (!depth && !function->name.length && token_is(token, "(") && previous.kind == TOKEN_WORD &&
            !IS_ANY(previous, "__attribute__", "__attribute", "alignas")) {
            function->name = previous;
            in_parameters = true;
        }
        is_kernel |= !depth && IS_ANY(token, "kernel", "__kernel");
        depth += depth_change(token);
        in_parameters &= depth > 0;
        if (in_parameters && !IS_ANY(token, "const", "restrict", "__restrict", "__restrict__"))
            VEC_PUSH(outline->arena, &function->tokens, token);
        if (!function->name.length)
            VEC_PUSH(outline->arena, &whole->tokens, token);
        if (depth <= 0 && (token_is(token, ";") || (function->name.length && token_is(token, "}"))))
            break;
    }
    if (is_kernel && function->name.length) {
        VEC_PUSH(outline->arena, &outline->kernels, function);
        *map_slot_bytes(outline->arena, &outline->kernels_by_name, function->name.start, function->name.length) =
            function;
    } else if (whole->tokens.count && IS_ANY(whole->tokens.items[0], "typedef", "struct", "union", "enum", "class",
                                             "using", "template", "namespace", "__attribute__")) {
        add_type(outline, whole);
    }
    return token.kind != TOKEN_END;
}

static Outline read_outline(Arena *arena, const char *code)
{
    Outline outline = { .arena = arena };
    Lexer lexer = lexer_open(arena, (Bytes){ code, strlen(code) });
    while (read_declaration(&outline, &lexer))
        continue;
    return outline;
}

/* The parameters, and every declaration that they lead to. */
static const char *spell_out(const Outline *outline, Declaration *kernel)
{
    Text text = { .arena = outline->arena };
    Declarations pending = { 0 };
    VEC_PUSH(outline->arena, &pending, kernel);
    VEC_EACH(i, &pending) {
        VEC_EACH(j, &pending.items[i]->tokens) {
            Token token = pending.items[i]->tokens.items[j];
            text_printf(&text, "%.*s ", (int)token.length, token.start);
            const Declarations *types = map_get_bytes(&outline->types, token.start, token.length);
            for (uint32_t k = 0; types && k < types->count; k++) {
                if (types->items[k]->by != kernel)
                    VEC_PUSH(outline->arena, &pending, types->items[k]);
                types->items[k]->by = kernel;
            }
        }
    }
    return text_string(&text);
}

bool prototypes_differ(const char *first, const char *second)
{
    Arena arena = { 0 };
    Outline a = read_outline(&arena, first), b = read_outline(&arena, second);
    bool differ = false;
    for (uint32_t i = 0; !differ && i < a.kernels.count; i++) {
        Declaration *kernel = a.kernels.items[i];
        Declaration *other = map_get_bytes(&b.kernels_by_name, kernel->name.start, kernel->name.length);
        bool is_last = map_get_bytes(&a.kernels_by_name, kernel->name.start, kernel->name.length) == kernel;
        differ = other && is_last && strcmp(spell_out(&a, kernel), spell_out(&b, other)) != 0;
    }
    arena_release(&arena);
    return differ;
}
