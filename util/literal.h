/* A number as C spells it, which is how a parameter gets its value. The host's locale makes no difference. */
#ifndef KILN_UTIL_LITERAL_H
#define KILN_UTIL_LITERAL_H

#include <stdbool.h>
#include <stdint.h>

#include "util/names.h"

enum { LITERAL_LONGEST = 400 };

typedef struct LiteralType {
    const char *name; /* in OpenCL C */
    unsigned bits;    /* 1 for bool */
    bool is_signed, is_float;
} LiteralType;

typedef struct Literal {
    const LiteralType *type;
    bool is_negative;
    uint64_t magnitude;              /* of an integer */
    char real[LITERAL_LONGEST + 32]; /* any number as a floating-point literal, with neither a point nor a suffix */
} Literal;

/* NULL if there is none. */
const LiteralType *literal_type(const char *name);
/* Takes true, false, or an integer, float or double literal, which may have a sign and stand in parentheses. */
bool literal_parse(const char *text, Literal *literal);
/* False if the type cannot hold it. A float is only rounded. */
bool literal_bits(const Literal *literal, LiteralType type, uint64_t *bits);

#endif
