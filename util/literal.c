/* Reads C's literals, and converts them to the types of OpenCL C. */
#include "util/literal.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DECIMAL_DIGITS "0123456789"

enum { BOOL, CHAR, SHORT, INT, UINT, LONG, ULONG, FLOAT, DOUBLE, TYPE_COUNT };
enum { GREATEST_EXPONENT = 99999 };

static const LiteralType types[TYPE_COUNT] = {
    [BOOL] = { "bool", 1 },
    [CHAR] = { "char", 8, .is_signed = true },
    [SHORT] = { "short", 16, .is_signed = true },
    [INT] = { "int", 32, .is_signed = true },
    [UINT] = { "uint", 32 },
    [LONG] = { "long", 64, .is_signed = true },
    [ULONG] = { "ulong", 64 },
    [FLOAT] = { "float", 32, .is_float = true },
    [DOUBLE] = { "double", 64, .is_float = true },
};

const LiteralType *literal_type(const char *name)
{
    for (const LiteralType *type = types; type < types + TYPE_COUNT; type++)
        if (strcmp(type->name, name) == 0)
            return type;
    return NULL;
}

static uint64_t greatest(LiteralType type)
{
    return UINT64_MAX >> (64 - type.bits + type.is_signed);
}

static bool take(const char **at, const char *letters)
{
    bool is_there = **at && strchr(letters, **at);
    *at += is_there;
    return is_there;
}

/* Each of these returns the end of the number, or NULL. */
static const char *read_integer(const char *text, Literal *literal)
{
    char *end;
    errno = 0;
    literal->magnitude = strtoull(text, &end, 0);
    const char *at = end;
    bool is_unsigned = take(&at, "uU"), is_long = take(&at, "lL");
    if (is_long)
        take(&at, "lL");
    is_unsigned = is_unsigned || take(&at, "uU");
    /* The first type that holds it. A decimal number is unsigned only if it says so. */
    for (const LiteralType *type = &types[ULONG]; type >= &types[is_long ? LONG : INT]; type--)
        if (literal->magnitude <= greatest(*type) &&
            (type->is_signed ? !is_unsigned : is_unsigned || *text == '0' || type == &types[ULONG]))
            literal->type = type;
    return errno ? NULL : at;
}

/* strtod wants the locale's decimal point, so the exponent takes the point's place. */
static const char *read_real(const char *text, bool is_hex, Literal *literal)
{
    const char *digits = is_hex ? DECIMAL_DIGITS "abcdefABCDEF" : DECIMAL_DIGITS;
    const char *whole = text + (is_hex ? 2 : 0), *at = whole + strspn(whole, digits);
    int whole_length = (int)(at - whole);
    take(&at, ".");
    const char *fraction = at;
    int fraction_length = (int)strspn(fraction, digits);
    at += fraction_length;
    long exponent = 0;
    if (take(&at, is_hex ? "pP" : "eE")) {
        const char *number = at;
        take(&at, "+-");
        if (!strspn(at, DECIMAL_DIGITS))
            return NULL;
        at += strspn(at, DECIMAL_DIGITS);
        exponent = strtol(number, NULL, 10);
    } else if (is_hex) {
        return NULL;
    }
    if (!(whole_length + fraction_length) || exponent > GREATEST_EXPONENT || exponent < -GREATEST_EXPONENT)
        return NULL;
    snprintf(literal->real, sizeof literal->real, "%s%s%.*s%.*s%c%ld", literal->is_negative ? "-" : "",
             is_hex ? "0x" : "", whole_length, whole, fraction_length, fraction, is_hex ? 'p' : 'e',
             exponent - (is_hex ? 4L : 1L) * fraction_length);
    literal->type = &types[take(&at, "fF") ? FLOAT : DOUBLE];
    return at;
}

static const char *read_number(const char *at, Literal *literal)
{
    bool is_true = strncmp(at, "true", strlen("true")) == 0;
    if (is_true || strncmp(at, "false", strlen("false")) == 0) {
        *literal = (Literal){ &types[BOOL], .magnitude = is_true };
        return at + strlen(is_true ? "true" : "false");
    }
    literal->is_negative = *at == '-';
    take(&at, "+-");
    bool is_hex = at[0] == '0' && (at[1] == 'x' || at[1] == 'X');
    if (strpbrk(at, is_hex ? ".pP" : ".eE"))
        return read_real(at, is_hex, literal);
    return strspn(at, DECIMAL_DIGITS) ? read_integer(at, literal) : NULL;
}

bool literal_parse(const char *text, Literal *literal)
{
    *literal = (Literal){ 0 };
    size_t depth = strspn(text, "(");
    const char *end = strlen(text) <= LITERAL_LONGEST ? read_number(text + depth, literal) : NULL;
    if (!end || strspn(end, ")") != depth || end[depth])
        return false;
    if (!literal->type->is_float) {
        literal->is_negative &= literal->magnitude != 0;
        snprintf(literal->real, sizeof literal->real, "%s%" PRIu64 "e0", literal->is_negative ? "-" : "",
                 literal->magnitude);
    }
    return true;
}

bool literal_bits(const Literal *literal, LiteralType type, uint64_t *bits)
{
    if (type.is_float && type.bits == 32) {
        float value = strtof(literal->real, NULL);
        uint32_t word;
        memcpy(&word, &value, sizeof word);
        *bits = word;
        return !isinf(value);
    }
    if (type.is_float) {
        double value = strtod(literal->real, NULL);
        memcpy(bits, &value, sizeof *bits);
        return !isinf(value);
    }
    *bits = (literal->is_negative ? 0 - literal->magnitude : literal->magnitude) & UINT64_MAX >> (64 - type.bits);
    return !literal->type->is_float && (type.is_signed || !literal->is_negative) &&
           literal->magnitude - literal->is_negative <= greatest(type);
}
