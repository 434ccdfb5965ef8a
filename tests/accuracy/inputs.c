/* Inputs: edge values in every combination, then seeded ones of several kinds. */
#include <limits.h>
#include <math.h>

#include "tests/accuracy/oracle.h"

enum { EDGE_MAGNITUDES = 20, EDGE_REALS = 2 * EDGE_MAGNITUDES, EDGE_REALS_OF_THREE = 16 };

static const int64_t edge_integers[] = {
    0,    1,     -1,        2,          -2,      3,       -3,        127,       -149,
    1024, -1075, 0x1000001, -0x1000003, INT_MAX, INT_MIN, INT64_MAX, INT64_MIN, 0x20000000000001,
};

static double edge_real(const Format *format, size_t index)
{
    double epsilon = ldexp(2, -format->precision), least_normal = ldexp(2, -format->max_exponent);
    double greatest = ldexp(2 - epsilon, format->max_exponent);
    const double magnitudes[EDGE_MAGNITUDES] = {
        0,   1,      INFINITY, NAN,    greatest, least_normal,    least_normal * epsilon, 1 + epsilon,
        0.5, 1.5,    2,        2.5,    3,        1 - epsilon / 2, 1 / epsilon + 1,        least_normal * (1 - epsilon),
        10,  0x1p31, M_PI,     M_PI_2,
    };
    return format_nearest(format, index & 1 ? -magnitudes[index / 2] : magnitudes[index / 2]);
}

static size_t edge_reals_of(const Function *function)
{
    return function_reals(function) == 3 ? EDGE_REALS_OF_THREE : EDGE_REALS;
}

size_t inputs_count(const Function *function, size_t random_count)
{
    if (function->tame)
        return random_count;
    size_t edges = function->takes_n ? COUNT_OF(edge_integers) : 1;
    for (int i = 0; i < function_reals(function); i++)
        edges *= edge_reals_of(function);
    return edges + random_count;
}

static Arguments edge_arguments(const Function *function, const Format *format, size_t index)
{
    Arguments arguments = { 0 };
    for (int i = 0; i < function_reals(function); i++) {
        arguments.reals[i] = edge_real(format, index % edge_reals_of(function));
        index /= edge_reals_of(function);
    }
    arguments.n = edge_integers[index];
    return arguments;
}

/* SplitMix64 */
static uint64_t random_bits(uint64_t *state)
{
    uint64_t z = *state += 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return z ^ z >> 31;
}

static int random_below(uint64_t *state, int limit)
{
    return (int)(random_bits(state) % (uint64_t)limit);
}

/* Between -1 and 1. */
static double random_signed(uint64_t *state)
{
    return (double)(int64_t)random_bits(state) * 0x1p-63;
}

/* Of any size between 2^-exponents and 1. */
static double random_small(uint64_t *state, int exponents)
{
    double fraction = random_signed(state);
    return ldexp(fraction, -random_below(state, exponents));
}

/* Of any length, and often with few bits set, so that it lies at or beside a tie when it is rounded. */
static int64_t random_integer(uint64_t *state)
{
    uint64_t bits = random_bits(state);
    if (random_below(state, 2)) {
        bits &= UINT64_MAX << random_below(state, 64);
        bits += random_below(state, 3) - 1;
    }
    return (int64_t)bits >> random_below(state, 64);
}

static double random_real(uint64_t *state, const Function *function, const Format *format, int kind)
{
    double range = function->range ? function->range : 4;
    if (range < 0)
        range *= -(format->max_exponent + format->precision);
    switch (function->tame ? 1 : kind) {
    case 0:
        return format_decode(format, random_bits(state));
    case 1:
        return random_signed(state) * range;
    case 2:
        return random_small(state, 12) * range;
    case 3:
        return 1 + random_small(state, format->precision);
    default: {
        double integer = (double)random_integer(state);
        return ldexp(integer, -random_below(state, 64));
    }
    }
}

static void stress(uint64_t *state, const Function *function, const Format *format, Arguments *arguments)
{
    double *x = &arguments->reals[0], *y = &arguments->reals[1];
    double nearly_one = 1 + random_small(state, 8) * ldexp(64, -format->precision);
    double multiple = rint(random_small(state, 24) * 0x1p24);
    switch (function->stress) {
    case STRESS_QUARTER_TURNS:
        *x = multiple * M_PI_2 * nearly_one;
        break;
    case STRESS_HALVES:
        *x = multiple / 2 * nearly_one;
        break;
    case STRESS_POWER:
        *y = random_signed(state) * format->max_exponent / log2(fabs(*x));
        arguments->n = fabs(*y) < INT_MAX ? (int64_t)*y : 1;
        break;
    case STRESS_CANCELLATION:
        arguments->reals[2] = -*x * *y * nearly_one;
        break;
    case STRESS_MULTIPLE:
        *x = multiple / 2 * *y;
        break;
    default:
        break;
    }
}

static void round_reals(const Function *function, const Format *format, Arguments *arguments)
{
    for (int i = 0; i < 3; i++)
        arguments->reals[i] = i < function_reals(function) ? format_nearest(format, arguments->reals[i]) : 0;
}

Arguments inputs_get(const Function *function, const Format *format, size_t index)
{
    if (index < inputs_count(function, 0))
        return edge_arguments(function, format, index);

    uint64_t state = index;
    state = random_bits(&state);
    Arguments arguments = { .n = random_integer(&state) };
    if (!function->integer_bits && random_below(&state, 2))
        arguments.n %= 2 * (int64_t)format->max_exponent;
    /* Mostly the arguments are of one kind, so that they are of like size. */
    int kind = random_below(&state, 5);
    for (int i = 0; i < function_reals(function); i++)
        arguments.reals[i] =
            random_real(&state, function, format, random_below(&state, 4) ? kind : random_below(&state, 5));
    round_reals(function, format, &arguments);
    if (random_below(&state, 3) == 0)
        stress(&state, function, format, &arguments);
    round_reals(function, format, &arguments);
    return arguments;
}
