/* The expect directive of tests/README.md. */
#include "tests/harness/expect.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "util/error.h"
#include "util/reals.h"

enum { REPORTED_DIFFERENCES = 6 };

typedef struct Tolerance {
    double ulp, absolute; /* negative when not given */
} Tolerance;

KilnStatus expect_select(Arena *arena, const Launch *launch, const char *selector, Values *results, KilnError *error)
{
    const char *rest = selector + strcspn(selector, "[");
    const Argument *argument;
    KilnStatus status = launch_find_result(launch, arena_strndup(arena, selector, rest - selector), &argument, error);
    if (status)
        return status;
    uint32_t first = 0;
    bool fine = !*rest++ || (values_parse_sizes(&rest, 0, 1, &first) && strcmp(rest, "]") == 0);
    size_t skipped = (size_t)first * argument->values.scalar->size;
    if (!fine || skipped >= argument->values.size)
        return ERROR_SET(error, KILN_ERROR_ARGUMENT, "there is no %s", selector);
    *results = (Values){ argument->values.scalar, argument->result + skipped, argument->values.size - skipped };
    return KILN_OK;
}

static KilnStatus check_hash(const Values *results, const char *expected, KilnError *error)
{
    uint32_t hash = 2166136261U;
    for (size_t at = 0; at < results->size; at += sizeof hash) {
        uint32_t word = 0;
        memcpy(&word, results->bytes + at, results->size - at < sizeof word ? results->size - at : sizeof word);
        hash = (hash ^ word) * 16777619U;
        hash ^= hash >> 15;
    }
    char text[sizeof "01234567"];
    snprintf(text, sizeof text, "%08" PRIx32, hash);
    return strcmp(text, expected) == 0 ? KILN_OK
                                       : ERROR_SET(error, KILN_ERROR_DEVICE, "the hash is %s, not %s", text, expected);
}

/* Numbers all values of a type in order, so that the difference of two counts the steps between them. */
static uint64_t rank(const Scalar *scalar, uint64_t bits)
{
    uint64_t sign = (uint64_t)1 << (8 * scalar->size - 1);
    if (scalar->kind == SCALAR_UNSIGNED)
        return bits;
    return scalar->kind == SCALAR_REAL && bits & sign ? sign - (bits ^ sign) : bits ^ sign;
}

static bool agrees(const Scalar *scalar, uint64_t actual, uint64_t expected, Tolerance tolerance)
{
    uint64_t a = rank(scalar, actual), b = rank(scalar, expected);
    double steps = (double)(a > b ? a - b : b - a), distance = steps;
    if (scalar->kind == SCALAR_REAL) {
        double x = real_from_bits(actual, scalar->size), y = real_from_bits(expected, scalar->size);
        if (isnan(x) || isnan(y))
            return isnan(x) && isnan(y);
        distance = fabs(x - y);
    }
    return actual == expected || steps <= tolerance.ulp || distance <= tolerance.absolute;
}

static KilnStatus compare(const char *name, const Values *results, const Values *expected, Tolerance tolerance,
                          KilnError *error)
{
    const Scalar *scalar = expected->scalar;
    size_t differences = 0;
    if (expected->size % scalar->size)
        return ERROR_SET(error, KILN_ERROR_ARGUMENT, "%zu bytes are no whole number of %s", expected->size,
                         scalar->name);
    error_write(error, KILN_ERROR_DEVICE, "%s differs", name);
    for (size_t at = 0; at < expected->size; at += scalar->size) {
        uint64_t actual = values_bits(scalar, results->bytes + at), wanted = values_bits(scalar, expected->bytes + at);
        bool is_ignored = expected->ignored && memchr(expected->ignored + at, 1, scalar->size);
        if (is_ignored || agrees(scalar, actual, wanted, tolerance))
            continue;
        if (++differences <= REPORTED_DIFFERENCES)
            error_append(error, "\n  [%zu] is %s (%#" PRIx64 "), not %s (%#" PRIx64 ")", at / scalar->size,
                         values_format(scalar, actual).text, actual, values_format(scalar, wanted).text, wanted);
    }
    if (differences > REPORTED_DIFFERENCES)
        error_append(error, "\n  and %zu more", differences - REPORTED_DIFFERENCES);
    return differences ? KILN_ERROR_DEVICE : KILN_OK;
}

static bool parse_tolerance(const char *word, const char *prefix, double *limit)
{
    char *end;
    if (strncmp(word, prefix, strlen(prefix)) != 0)
        return false;
    *limit = strtod(word + strlen(prefix), &end);
    return !*end;
}

KilnStatus expect_check(Arena *arena, const Launch *launch, const Words *words, KilnError *error)
{
    if (words->count < 2)
        return ERROR_SET(error, KILN_ERROR_ARGUMENT, "expect needs a buffer and its values");
    const char *selector = words->items[0], *text = words->items[1];
    Values results, expected;
    KilnStatus status = expect_select(arena, launch, selector, &results, error);
    if (status)
        return status;
    if (words->count == 3 && strcmp(text, "hash") == 0)
        return check_hash(&results, words->items[2], error);

    Tolerance tolerance = { -1, -1 };
    for (uint32_t i = 2; i < words->count; i++)
        if (!parse_tolerance(words->items[i], "ulp=", &tolerance.ulp) &&
            !parse_tolerance(words->items[i], "abs=", &tolerance.absolute))
            return ERROR_SET(error, KILN_ERROR_ARGUMENT, "'%s' is no tolerance; values need commas", words->items[i]);
    bool is_prefix = strchr(selector, '[') && !strchr(text, '(');
    status = values_parse(arena, text, results.scalar, is_prefix ? 0 : results.size, &expected, error);
    if (!status && expected.size > results.size)
        return ERROR_SET(error, KILN_ERROR_ARGUMENT, "there are more values than %s has", selector);
    return status ? status : compare(selector, &results, &expected, tolerance, error);
}
