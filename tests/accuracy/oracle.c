/* Writes kernels and their inputs, and judges what a device made of them. run_accuracy.py drives it.
 *
 *   oracle list TYPE                   the names of the functions
 *   oracle source TYPE NAME...         a kernel test_NAME for each
 *   oracle inputs TYPE NAME COUNT      the contents of its first buffer
 *   oracle judge TYPE NAME COUNT       reads its second buffer; prints the bound and the largest error */
#include "tests/accuracy/oracle.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SPARE_PRECISION = 24, REPORTED_FAILURES = 4 };

/* Each field of the kernels' records takes eight bytes. */
static const char prelude[] = "#define FIELD __attribute__((aligned(8)))\n"
                              "typedef struct { long n; real x FIELD, y FIELD, z FIELD; } Arguments;\n"
                              "typedef struct { long k; real r FIELD, s FIELD; } Results;\n"
                              "#define TEST(name, ...) \\\n"
                              "kernel void name(global const Arguments *in, global Results *out) { \\\n"
                              "    size_t id = get_global_id(0); \\\n"
                              "    real x = in[id].x, y = in[id].y, z = in[id].z, r = 0, s = 0; \\\n"
                              "    long n = in[id].n, k = 0; \\\n"
                              "    int i = 0; \\\n"
                              "    __VA_ARGS__; \\\n"
                              "    out[id].k = k, out[id].r = r, out[id].s = s; \\\n"
                              "}\n";

typedef struct Results {
    int64_t k;
    double r, s;
} Results;

typedef struct Judge {
    Question question;
    Truth truth;
    mpfr_t difference;
} Judge;

static void ask(Judge *judge, const Arguments *arguments)
{
    Question *q = &judge->question;
    Truth *truth = &judge->truth;
    mpfr_ptr reals[] = { q->x, q->y, q->z };
    for (size_t i = 0; i < COUNT_OF(reals); i++) {
        mpfr_set_d(reals[i], arguments->reals[i], MPFR_RNDN);
        mpfr_setsign(reals[i], reals[i], signbit(arguments->reals[i]), MPFR_RNDN); /* of a NaN too */
    }
    q->n = arguments->n;

    mpfr_set_zero(truth->r, 1);
    mpfr_set_zero(truth->s, 1);
    truth->k = 0;
    truth->absolute = false;
    if (q->function->unary)
        q->function->unary(truth->r, q->x, MPFR_RNDN);
    else if (q->function->binary)
        q->function->binary(truth->r, q->x, q->y, MPFR_RNDN);
    else
        q->function->answer(q, truth);
}

/* In ulp. The correctly rounded result of an exact function has none, and any other an infinite error. */
static double error_of(Judge *judge, mpfr_srcptr truth, double result, bool may_flush)
{
    const Function *function = judge->question.function;
    const Format *format = function->result ? function->result : judge->question.format;
    if (mpfr_nan_p(truth) || isnan(result))
        return mpfr_nan_p(truth) && isnan(result) ? 0 : INFINITY;

    double rounded = format_round(format, truth, function->rounding);
    double least_normal = ldexp(2, -format->max_exponent);
    bool is_zero = result == 0 || (function->selects && format_is_denormal(format, result));
    if (may_flush && is_zero && fabs(rounded) <= least_normal)
        return 0;
    bool sign_matters = !function->selects && !judge->truth.absolute;
    if (rounded == 0 && result == 0 && signbit(rounded) != signbit(result) && sign_matters)
        return INFINITY;
    if (function->bound == EXACT || mpfr_inf_p(truth) || (mpfr_zero_p(truth) && !judge->truth.absolute) ||
        (isinf(rounded) && isinf(result)))
        return result == rounded ? 0 : INFINITY;

    /* An infinite result counts as the power of two after the greatest number. */
    long exponent = mpfr_zero_p(truth) ? 0 : mpfr_get_exp(truth) - 1;
    exponent = (long)fmax((double)exponent, judge->truth.absolute ? 0 : 1 - format->max_exponent);
    if (isinf(result))
        mpfr_set_si_2exp(judge->difference, result < 0 ? -1 : 1, format->max_exponent + 1, MPFR_RNDN);
    else
        mpfr_set_d(judge->difference, result, MPFR_RNDN);
    mpfr_sub(judge->difference, judge->difference, truth, MPFR_RNDN);
    mpfr_mul_2si(judge->difference, judge->difference, format->precision - 1 - exponent, MPFR_RNDN);
    return fabs(mpfr_get_d(judge->difference, MPFR_RNDN));
}

static double error_of_all(Judge *judge, const Results *results, bool may_flush)
{
    if (results->k != judge->truth.k && !judge->truth.k_is_free)
        return INFINITY;
    return fmax(error_of(judge, judge->truth.r, results->r, may_flush),
                error_of(judge, judge->truth.s, results->s, may_flush));
}

/* The least error if the device may take a denormal result, and any of the denormal arguments, as zero of either sign.
 */
static double error_if_flushed(Judge *judge, const Arguments *arguments, const Results *results)
{
    double least = error_of_all(judge, results, true);
    for (int choices = 1; choices < 3 * 3 * 3; choices++) {
        Arguments flushed = *arguments;
        bool applies = true;
        for (int i = 0, rest = choices; i < 3; i++, rest /= 3) {
            if (rest % 3) {
                applies &= format_is_denormal(judge->question.format, arguments->reals[i]);
                flushed.reals[i] = rest % 3 == 1 ? 0.0 : -0.0;
            }
        }
        if (applies) {
            ask(judge, &flushed);
            least = fmin(least, error_of_all(judge, results, true));
        }
    }
    return least;
}

static void report(Judge *judge, const Arguments *arguments, const Results *results, double error)
{
    ask(judge, arguments);
    mpfr_fprintf(stderr, "x=%a y=%a z=%a n=%jd gave r=%a s=%a k=%jd, not r=%.15Ra s=%.15Ra k=%jd: %.3g ulp\n",
                 arguments->reals[0], arguments->reals[1], arguments->reals[2], (intmax_t)arguments->n, results->r,
                 results->s, (intmax_t)results->k, judge->truth.r, judge->truth.s, (intmax_t)judge->truth.k, error);
}

static int judge_results(const Function *function, const Format *format, size_t count)
{
    Judge judge = { .question = { .function = function, .format = format } };
    mpfr_inits2(format->precision, judge.question.x, judge.question.y, judge.question.z, (mpfr_ptr)NULL);
    /* An exact function gets enough bits for the sum of any product and a third number. */
    int span = format->max_exponent + format->precision;
    mpfr_inits2(function->bound == EXACT ? 64 + 3 * span : format->precision + SPARE_PRECISION, judge.truth.r,
                judge.truth.s, judge.difference, (mpfr_ptr)NULL);

    double worst = 0;
    size_t index = 0, failures = 0, flushes = 0;
    for (uint64_t record[3]; index < count && fread(record, sizeof record, 1, stdin) == 1; index++) {
        Arguments arguments = inputs_get(function, format, index);
        Results results = { (int64_t)record[0], format_decode(format, record[1]), format_decode(format, record[2]) };
        ask(&judge, &arguments);
        double error = error_of_all(&judge, &results, false);
        if (error > fmin(worst, function->bound) && (!function->keeps_denormals || format == &format_half)) {
            double excused = error_if_flushed(&judge, &arguments, &results);
            flushes += error > function->bound && excused <= function->bound;
            error = fmin(error, excused);
        }
        worst = fmax(worst, error);
        if (error > function->bound && failures++ < REPORTED_FAILURES)
            report(&judge, &arguments, &results, error);
    }
    mpfr_clears(judge.question.x, judge.question.y, judge.question.z, judge.truth.r, judge.truth.s, judge.difference,
                (mpfr_ptr)NULL);
    printf("bound %g, error %.2f, %zu inputs, %zu flushed, %zu wrong\n", function->bound, worst, count, flushes,
           failures + count - index);
    return failures || index < count;
}

static void write_inputs(const Function *function, const Format *format, size_t count)
{
    for (size_t index = 0; index < count; index++) {
        Arguments arguments = inputs_get(function, format, index);
        uint64_t record[4] = { (uint64_t)arguments.n };
        for (size_t i = 0; i < COUNT_OF(arguments.reals); i++)
            record[1 + i] = format_encode(format, arguments.reals[i]);
        fwrite(record, sizeof record, 1, stdout);
    }
}

static const Function *find_function(Functions functions, const char *name)
{
    for (size_t i = 0; i < functions.count; i++)
        if (strcmp(functions.items[i].name, name) == 0)
            return &functions.items[i];
    fprintf(stderr, "oracle: no function is named %s\n", name);
    exit(2);
}

static void write_source(Functions functions, const Format *format, char **names)
{
    if (format != &format_float)
        printf("#pragma OPENCL EXTENSION cl_khr_fp%d : enable\n", format->bits);
    printf("typedef %s real;\ntypedef %s3 real3;\n%s", format->name, format->name, prelude);
    for (; *names; names++)
        printf("TEST(test_%s, %s)\n", *names, find_function(functions, *names)->statement);
}

static int run(Arena *arena, const char *command, const Format *format, int count, char **words)
{
    Functions functions = functions_for(arena, format);
    if (strcmp(command, "list") == 0) {
        for (size_t i = 0; i < functions.count; i++)
            puts(functions.items[i].name);
        return 0;
    }
    if (strcmp(command, "source") == 0) {
        write_source(functions, format, words);
        return 0;
    }
    if (count != 2)
        return 2;
    const Function *function = find_function(functions, words[0]);
    size_t input_count = inputs_count(function, strtoul(words[1], NULL, 10));
    if (strcmp(command, "judge") == 0)
        return judge_results(function, format, input_count);
    write_inputs(function, format, input_count);
    return 0;
}

int main(int argc, char **argv)
{
    const Format *formats[] = { &format_half, &format_float, &format_double };
    Arena arena = { 0 };
    int status = 2;
    for (size_t i = 0; argc >= 3 && i < COUNT_OF(formats); i++)
        if (strcmp(argv[2], formats[i]->name) == 0)
            status = run(&arena, argv[1], formats[i], argc - 3, argv + 3);
    arena_release(&arena);
    return status;
}
