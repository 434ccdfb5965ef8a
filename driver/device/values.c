/* Reads and writes scalars as text. */
#include "driver/device/values.h"

#include <ctype.h>
#include <errno.h>
#include <float.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "driver/file.h"
#include "util/error.h"
#include "util/reals.h"
#include "util/text.h"

static const Scalar scalars[] = {
    { "uchar", SCALAR_UNSIGNED, 1 }, { "char", SCALAR_SIGNED, 1 },   { "ushort", SCALAR_UNSIGNED, 2 },
    { "short", SCALAR_SIGNED, 2 },   { "uint", SCALAR_UNSIGNED, 4 }, { "int", SCALAR_SIGNED, 4 },
    { "ulong", SCALAR_UNSIGNED, 8 }, { "long", SCALAR_SIGNED, 8 },   { "half", SCALAR_REAL, 2 },
    { "float", SCALAR_REAL, 4 },     { "double", SCALAR_REAL, 8 },
};
static const Scalar *const byte_scalar = &scalars[0];

/* The lanes that a vector takes up, given the text after its scalar's name; 0 if that is no vector's. */
static uint32_t stored_lanes(const char *suffix)
{
    static const char clang_spelling[] = " __attribute__((ext_vector_type(";
    uint32_t count = 1;
    if (strncmp(suffix, clang_spelling, strlen(clang_spelling)) == 0)
        suffix += strlen(clang_spelling);
    values_parse_sizes(&suffix, 0, 1, &count);
    if (*suffix && !strchr("*:[)", *suffix))
        return 0;
    if (count == 3)
        return 4;
    return count <= 16 && !(count & (count - 1)) ? count : 0;
}

const Scalar *values_type(const char *text, uint32_t *lanes)
{
    for (const Scalar *scalar = scalars; scalar < scalars + COUNT_OF(scalars); scalar++) {
        size_t length = strlen(scalar->name);
        uint32_t count = strncmp(text, scalar->name, length) == 0 ? stored_lanes(text + length) : 0;
        if (count && lanes)
            *lanes = count;
        if (count)
            return scalar;
    }
    return NULL;
}

uint32_t values_parse_sizes(const char **text, char separator, uint32_t most, uint32_t *sizes)
{
    uint32_t count = 0;
    for (const char *next = *text; count < most && isdigit((unsigned char)*next); next = *text + 1) {
        char *end;
        unsigned long long size = strtoull(next, &end, 10);
        if (size > UINT32_MAX)
            break;
        sizes[count++] = (uint32_t)size;
        *text = end;
        if (*end != separator)
            break;
    }
    return count;
}

/* ---- One scalar ---- */

typedef union RealBits {
    uint64_t bits;
    float narrow;
    double wide;
} RealBits;

uint64_t values_bits(const Scalar *scalar, const uint8_t *bytes)
{
    uint64_t bits = 0;
    memcpy(&bits, bytes, scalar->size);
    return bits;
}

static uint64_t half_from_double(double value)
{
    uint64_t sign = signbit(value) ? HALF_SIGN : 0;
    if (isnan(value))
        return sign | HALF_NAN;
    if (fabs(value) >= 0x1p16)
        return sign | HALF_INFINITY;
    /* A significand that rounds up to the next power of two carries into the exponent, as it should. */
    int exponent = fabs(value) < 0x1p-14 ? -14 : ilogb(value);
    uint64_t significand = (uint64_t)rint(ldexp(fabs(value), HALF_FRACTION_BITS - exponent));
    return sign | (((uint64_t)(exponent + 14) << HALF_FRACTION_BITS) + significand);
}

static uint64_t real_to_bits(const Scalar *scalar, double value)
{
    RealBits real = { 0 };
    if (scalar->size == sizeof(double))
        real.wide = value;
    else if (scalar->size == sizeof(float))
        real.narrow = (float)value;
    else
        real.bits = half_from_double(value);
    return real.bits;
}

/* An integer of either sign is taken if its bits fit, and comes back extended to 64. */
static bool parse_scalar(const char **text, const Scalar *scalar, uint64_t *bits)
{
    const char *digits = *text + (**text == '-' || **text == '+');
    char *end;
    if (scalar->kind == SCALAR_REAL) {
        *bits = real_to_bits(scalar, scalar->size == sizeof(float) ? strtof(*text, &end) : strtod(*text, &end));
        bool is_number = end > *text;
        *text = end;
        return is_number;
    }
    errno = 0;
    uint64_t magnitude = strtoull(digits, &end, strncasecmp(digits, "0x", 2) == 0 ? 16 : 10);
    uint64_t largest = UINT64_MAX >> (64 - 8 * scalar->size);
    bool negative = **text == '-';
    *bits = negative ? -magnitude : magnitude;
    *text = end;
    return isdigit((unsigned char)*digits) && !errno && magnitude <= (negative ? largest / 2 + 1 : largest);
}

ValueText values_format(const Scalar *scalar, uint64_t bits)
{
    ValueText value;
    unsigned unused = 64 - 8 * scalar->size;
    if (scalar->kind == SCALAR_SIGNED) {
        snprintf(value.text, sizeof value.text, "%" PRId64, (int64_t)(bits << unused) >> unused);
    } else if (scalar->kind == SCALAR_UNSIGNED) {
        snprintf(value.text, sizeof value.text, "%" PRIu64, bits);
    } else {
        /* %g drops trailing zeros, so starting at its default keeps 100 from becoming 1e+02. */
        for (int digits = scalar->size == sizeof(uint16_t) ? 4 : 6; digits <= DBL_DECIMAL_DIG; digits++) {
            snprintf(value.text, sizeof value.text, "%.*g", digits, real_from_bits(bits, scalar->size));
            const char *text = value.text;
            uint64_t read;
            if (parse_scalar(&text, scalar, &read) && read == bits)
                break;
        }
    }
    return value;
}

/* ---- Generated values ---- */

/* SplitMix64 (Steele, Lea and Flood, 2014). */
static uint64_t random_word(uint64_t seed, uint64_t index)
{
    uint64_t word = seed + (index + 1) * 0x9e3779b97f4a7c15U;
    word = (word ^ word >> 30) * 0xbf58476d1ce4e5b9U;
    word = (word ^ word >> 27) * 0x94d049bb133111ebU;
    return word ^ word >> 31;
}

static bool is_descending(const Scalar *scalar, uint64_t low, uint64_t high)
{
    if (scalar->kind == SCALAR_REAL)
        return real_from_bits(low, scalar->size) > real_from_bits(high, scalar->size);
    return scalar->kind == SCALAR_SIGNED ? (int64_t)low > (int64_t)high : low > high;
}

static uint64_t random_between(const Scalar *scalar, uint64_t word, uint64_t low, uint64_t high)
{
    if (scalar->kind != SCALAR_REAL)
        return high - low == UINT64_MAX ? word : low + word % (high - low + 1);
    double share = (double)(word >> 11) * 0x1p-53;
    return real_to_bits(
        scalar, fma(real_from_bits(high, scalar->size), share, real_from_bits(low, scalar->size) * (1 - share)));
}

static uint64_t step_value(const Scalar *scalar, uint64_t first, uint64_t step, uint64_t index)
{
    if (scalar->kind != SCALAR_REAL)
        return first + index * step;
    return real_to_bits(scalar,
                        fma((double)index, real_from_bits(step, scalar->size), real_from_bits(first, scalar->size)));
}

static KilnStatus generate(Arena *arena, const char *text, Values *values, KilnError *error)
{
    const Scalar *scalar = values->scalar;
    bool is_step = *text == 's', fine = true;
    uint64_t operands[3] = { 0 };
    uint32_t count = 0;
    const char *at = strchr(text, '(');
    for (; fine && count < COUNT_OF(operands) && *at == (count ? ',' : '('); count++) {
        at++;
        fine = parse_scalar(&at, is_step || count ? scalar : values_type("ulong", NULL), &operands[count]);
    }
    if (!fine || strcmp(at, ")") != 0 || (count == 2) != is_step)
        return ERROR_SET(error, KILN_ERROR_ARGUMENT,
                         "'%s' is not step(FIRST,STEP), random(SEED) or random(SEED,LOW,HIGH) of %s", text,
                         scalar->name);
    if (count == 3 && is_descending(scalar, operands[1], operands[2]))
        return ERROR_SET(error, KILN_ERROR_ARGUMENT, "'%s' has its LOW above its HIGH", text);
    if (!values->size)
        return ERROR_SET(error, KILN_ERROR_ARGUMENT, "'%s' has no end, so the buffer needs a length", text);

    values->bytes = arena_alloc(arena, values->size);
    for (size_t i = 0; i < values->size / scalar->size; i++) {
        uint64_t bits = is_step ? step_value(scalar, operands[0], operands[1], i) : random_word(operands[0], i);
        if (count == 3)
            bits = random_between(scalar, bits, operands[1], operands[2]);
        memcpy(values->bytes + i * scalar->size, &bits, scalar->size);
    }
    return KILN_OK;
}

/* ---- Lists and files ---- */

static bool skip_prefix(const char **text, const char *prefix)
{
    bool found = strncmp(*text, prefix, strlen(prefix)) == 0;
    *text += found ? strlen(prefix) : 0;
    return found;
}

static void skip_type(const char **text, const Scalar **scalar)
{
    const char *end = *text + strcspn(*text, ":,");
    if (*end == ':' && values_type(*text, NULL)) {
        *scalar = values_type(*text, NULL);
        *text = end + 1;
    }
}

static bool parse_hex(const char **text, Text *bytes)
{
    for (; isxdigit((unsigned char)(*text)[0]) && isxdigit((unsigned char)(*text)[1]); *text += 2) {
        char byte = (char)strtoul((char[]){ (*text)[0], (*text)[1], 0 }, NULL, 16);
        text_append(bytes, &byte, 1);
    }
    return bytes->length > 0;
}

static bool parse_item(const char **text, const Scalar *scalar, Text *bytes, Text *ignored)
{
    uint64_t bits = 0;
    char is_ignored = (char)(scalar && skip_prefix(text, "_"));
    bool fine;
    if (skip_prefix(text, "bytes:")) {
        fine = parse_hex(text, bytes);
    } else {
        fine = scalar && (is_ignored || parse_scalar(text, scalar, &bits));
        text_append(bytes, (const char *)&bits, fine ? scalar->size : 0);
    }
    while (ignored->length < bytes->length)
        text_append(ignored, &is_ignored, 1);
    return fine && (!**text || **text == ',');
}

static char *repeat(Arena *arena, const Text *pattern, size_t size)
{
    char *bytes = arena_alloc(arena, size);
    for (size_t at = 0; at < size; at += pattern->length)
        memcpy(bytes + at, pattern->data, size - at < pattern->length ? size - at : pattern->length);
    return bytes;
}

static KilnStatus parse_list(Arena *arena, const char *text, Values *values, KilnError *error)
{
    Text bytes = { .arena = arena }, ignored = { .arena = arena };
    const Scalar *scalar = values->scalar;
    bool ignores = strchr(text, '_');
    do {
        skip_type(&text, &scalar);
        const char *item = text;
        if (parse_item(&text, scalar, &bytes, &ignored))
            continue;
        int length = (int)strcspn(item, ",");
        if (!scalar)
            return ERROR_SET(error, KILN_ERROR_ARGUMENT, "'%.*s' needs a type, as in int:1", length, item);
        return ERROR_SET(error, KILN_ERROR_ARGUMENT, "'%.*s' is not a value of type %s", length, item, scalar->name);
    } while (skip_prefix(&text, ","));

    if (values->size && bytes.length > values->size)
        return ERROR_SET(error, KILN_ERROR_ARGUMENT, "the values take %zu bytes, and there is room for %zu",
                         bytes.length, values->size);
    values->size = values->size ? values->size : bytes.length;
    values->bytes = (uint8_t *)repeat(arena, &bytes, values->size);
    values->ignored = ignores ? repeat(arena, &ignored, values->size) : NULL;
    return KILN_OK;
}

static KilnStatus read_file(Arena *arena, const char *path, Values *values, KilnError *error)
{
    Bytes content;
    int cause = file_try_read(arena, path, &content);
    if (cause)
        return ERROR_SET(error, KILN_ERROR_IO, "cannot read '%s': %s", path, strerror(cause));
    if (!content.size)
        return ERROR_SET(error, KILN_ERROR_IO, "'%s' is empty", path);
    if (values->size && content.size != values->size)
        return ERROR_SET(error, KILN_ERROR_IO, "'%s' has %zu bytes, not %zu", path, content.size, values->size);
    values->bytes = (uint8_t *)content.data;
    values->size = content.size;
    return KILN_OK;
}

KilnStatus values_parse(Arena *arena, const char *text, const Scalar *scalar, size_t size, Values *values,
                        KilnError *error)
{
    skip_type(&text, &scalar);
    *values = (Values){ .scalar = scalar, .size = size };
    const char *rest = text;
    KilnStatus status;
    if (skip_prefix(&rest, "@"))
        status = read_file(arena, rest, values, error);
    else if (scalar && (skip_prefix(&rest, "step(") || skip_prefix(&rest, "random(")))
        status = generate(arena, text, values, error);
    else
        status = parse_list(arena, text, values, error);
    if (!scalar)
        values->scalar = byte_scalar;
    return status;
}
