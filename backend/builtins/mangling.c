/* The part of the Itanium C++ ABI's mangling that OpenCL's builtins use: numbers, vectors, named types, pointers,
 * qualifiers and substitutions. */
#include "backend/builtins/mangling.h"

#include <string.h>

enum { MAX_SUBSTITUTIONS = 64, MAX_WRAPPERS = 8, MAX_LANES = 1 << 16 };

typedef struct Parser {
    IrModule *module;
    const char *at, *end;
    MangledType substitutions[MAX_SUBSTITUTIONS];
    uint32_t substitution_count;
} Parser;

static const struct Scalar {
    char code[6];
    uint8_t bits; /* 0 if it is no number */
    bool is_float, is_unsigned;
} scalars[] = {
    { "v", .bits = 0 },
    { "z", .bits = 0 },
    { "b", .bits = 8, .is_unsigned = true },
    { "a", .bits = 8 },
    { "c", .bits = 8 },
    { "h", .bits = 8, .is_unsigned = true },
    { "s", .bits = 16 },
    { "t", .bits = 16, .is_unsigned = true },
    { "i", .bits = 32 },
    { "j", .bits = 32, .is_unsigned = true },
    { "l", .bits = 64 },
    { "m", .bits = 64, .is_unsigned = true },
    { "x", .bits = 64 },
    { "y", .bits = 64, .is_unsigned = true },
    { "Dh", .bits = 16, .is_float = true },
    { "DF16_", .bits = 16, .is_float = true },
    { "f", .bits = 32, .is_float = true },
    { "d", .bits = 64, .is_float = true },
};

static bool accept(Parser *parser, const char *text)
{
    size_t length = strlen(text);
    if (strncmp(parser->at, text, length) != 0)
        return false;
    parser->at += length;
    return true;
}

/* Zero if there is no number here, or one above limit. */
static size_t parse_number(Parser *parser, size_t limit)
{
    size_t number = 0;
    for (; *parser->at >= '0' && *parser->at <= '9'; parser->at++) {
        number = (number * 10) + (size_t)(*parser->at - '0');
        if (number > limit)
            return 0;
    }
    return number;
}

/* Passes a length and that many characters. Returns the length, or zero. */
static size_t parse_source_name(Parser *parser)
{
    size_t length = parse_number(parser, (size_t)(parser->end - parser->at));
    if (length > (size_t)(parser->end - parser->at))
        return 0;
    parser->at += length;
    return length;
}

static bool remember(Parser *parser, MangledType type)
{
    if (parser->substitution_count == MAX_SUBSTITUTIONS)
        return false;
    parser->substitutions[parser->substitution_count++] = type;
    return true;
}

static bool parse_scalar(Parser *parser, MangledType *type)
{
    for (const struct Scalar *scalar = scalars; scalar < scalars + COUNT_OF(scalars); scalar++) {
        if (*parser->at != scalar->code[0] || !accept(parser, scalar->code))
            continue;
        type->is_unsigned = scalar->is_unsigned;
        if (scalar->bits)
            type->number = (scalar->is_float ? ir_type_float : ir_type_int)(parser->module, scalar->bits);
        return true;
    }
    return false;
}

static bool parse_vector(Parser *parser, MangledType *type)
{
    size_t lanes = parse_number(parser, MAX_LANES);
    if (!lanes || !accept(parser, "_") || !parse_scalar(parser, type) || !type->number)
        return false;
    type->number = ir_type_vector(parser->module, type->number, (uint32_t)lanes);
    return remember(parser, *type);
}

/* S_ is the first type remembered, then come S0_ to S9_ and SA_ to SZ_. No builtin needs a second digit. */
static bool parse_substitution(Parser *parser, MangledType *type)
{
    static const char digits[] = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
    const char *digit = *parser->at ? strchr(digits, *parser->at) : NULL;
    size_t index = digit ? (size_t)(digit - digits) + 1 : 0;
    if (digit)
        parser->at++;
    /* clang counts the private address space as a qualifier but writes nothing for it, so it can be ahead of us after
     * a pointer. By then no builtin has a sign left to tell. */
    if (index < parser->substitution_count)
        *type = parser->substitutions[index];
    return accept(parser, "_");
}

static bool parse_named(Parser *parser, MangledType *type)
{
    static const struct {
        char prefix[16];
        SpvOp opcode;
    } opaque[] = {
        { "ocl_image", SpvOpTypeImage }, { "ocl_sampler", SpvOpTypeSampler },
        { "ocl_event", SpvOpTypeEvent }, { "ocl_clkevent", SpvOpTypeDeviceEvent },
        { "ocl_queue", SpvOpTypeQueue }, { "ocl_reserveid", SpvOpTypeReserveId },
    };
    size_t length = parse_source_name(parser);
    for (size_t i = 0; length && i < COUNT_OF(opaque); i++)
        if (strncmp(parser->at - length, opaque[i].prefix, strlen(opaque[i].prefix)) == 0)
            *type = (MangledType){ .opaque = opaque[i].opcode, .spelling = parser->at - length };
    return length && remember(parser, *type);
}

static bool parse_innermost(Parser *parser, MangledType *type)
{
    if (accept(parser, "Dv"))
        return parse_vector(parser, type);
    if (accept(parser, "S"))
        return parse_substitution(parser, type);
    return parse_scalar(parser, type) || parse_named(parser, type);
}

/* An address space with restrict, volatile and const makes one substitution; _Atomic makes another. */
static bool accept_qualifiers(Parser *parser)
{
    const char *start = parser->at;
    if (accept(parser, "U") && !parse_source_name(parser))
        return false;
    parser->at += strspn(parser->at, "rVK");
    return parser->at != start;
}

static bool parse_type(Parser *parser, MangledType *type)
{
    bool is_pointer[MAX_WRAPPERS];
    uint32_t depth = 0;
    for (; depth < MAX_WRAPPERS; depth++) {
        is_pointer[depth] = accept(parser, "P") || accept(parser, "R");
        if (!is_pointer[depth] && !accept_qualifiers(parser))
            break;
    }
    if (!parse_innermost(parser, type))
        return false;
    while (depth--) {
        type->indirections += is_pointer[depth];
        if (!remember(parser, *type))
            return false;
    }
    return true;
}

MangledName *mangling_parse(IrModule *module, const char *symbol)
{
    MangledName *name = ARENA_NEW(module->arena, MangledName);
    /* LLVM tells apart two functions of one name by a suffix that starts with a dot. */
    size_t size = strcspn(symbol, ".");
    name->identifier = arena_strndup(module->arena, symbol, size);

    Parser parser = { .module = module, .at = name->identifier, .end = name->identifier + size };
    size_t length = accept(&parser, "_Z") ? parse_source_name(&parser) : 0;
    if (!length)
        return name;
    name->identifier = arena_strndup(module->arena, parser.at - length, length);
    name->is_mangled = true;
    for (uint32_t i = 0; i < MANGLING_MAX_PARAMETERS && !name->is_complete; i++) {
        MangledType type = { 0 };
        if (!parse_type(&parser, &type))
            break;
        name->parameters[i] = type;
        name->is_complete = parser.at == parser.end;
    }
    return name;
}
