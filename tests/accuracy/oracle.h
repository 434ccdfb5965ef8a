/* The functions whose accuracy is measured, their inputs, and their true values by MPFR. */
#ifndef KILN_TESTS_ACCURACY_ORACLE_H
#define KILN_TESTS_ACCURACY_ORACLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#include <mpfr.h>

#include "util/arena.h"

/* ---- format.c. A double holds every value of each format. ---- */

typedef struct Format {
    const char *name;
    int bits, precision, max_exponent;
} Format;

extern const Format format_half, format_float, format_double;

double format_decode(const Format *format, uint64_t bits);
uint64_t format_encode(const Format *format, double value);
double format_round(const Format *format, mpfr_srcptr value, mpfr_rnd_t rounding);
double format_nearest(const Format *format, double value);
bool format_is_denormal(const Format *format, double value);

/* ---- functions.c ---- */

typedef struct Arguments {
    int64_t n;
    double reals[3]; /* x, y and z */
} Arguments;

/* A kernel's results are r, s and k; what it does not assign is zero. */
typedef struct Truth {
    mpfr_t r, s;
    int64_t k;
    bool absolute;  /* an error counts in ulp of 1, if the result is smaller */
    bool k_is_free; /* OpenCL leaves it open */
} Truth;

typedef struct Function Function;

typedef struct Question {
    const Function *function;
    const Format *format;
    mpfr_t x, y, z;
    int64_t n;
} Question;

/* Inputs that are hard for a function, beyond those that all get. */
typedef enum Stress {
    STRESS_NONE,
    STRESS_QUARTER_TURNS, /* x near a multiple of pi / 2 */
    STRESS_HALVES,        /* x near a multiple of 1/2 */
    STRESS_POWER,         /* x to the power y or n anywhere in range */
    STRESS_CANCELLATION,  /* z near -x y */
    STRESS_MULTIPLE,      /* x near a multiple of y / 2 */
} Stress;

/* The bound of a function that is exact, or correctly rounded. */
#define EXACT 0.0

struct Function {
    const char *name;
    double bound;          /* in ulp, for float and double; half must be within 1 unless it is EXACT or tame */
    const char *statement; /* without one, the name applied to x, or to x and y */
    /* One of these gives the truth. */
    int (*unary)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t);
    int (*binary)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t);
    void (*answer)(const Question *question, Truth *truth);
    int reals;    /* how many of x, y and z `answer` reads */
    bool takes_n; /* and whether it reads n */
    double range; /* many inputs are uniform within this of zero; a negative one counts in powers of two */
    bool tame;    /* all of them are, and there are no edge values */
    bool only_float;
    Stress stress;
    const Format *result; /* the format that r is rounded to, if not its own */
    mpfr_rnd_t rounding;
    int integer_bits; /* of a conversion's integer */
    bool is_unsigned;
    bool selects;         /* either of two arguments that compare equal will do */
    bool keeps_denormals; /* whatever the device does */
};

typedef struct Functions {
    Function *items;
    size_t count;
} Functions;

Functions functions_for(Arena *arena, const Format *format);
int function_reals(const Function *function);

/* ---- inputs.c ---- */

/* The combinations of edge values, and then `random_count` inputs that are the same on every machine. */
size_t inputs_count(const Function *function, size_t random_count);
Arguments inputs_get(const Function *function, const Format *format, size_t index);

#endif
