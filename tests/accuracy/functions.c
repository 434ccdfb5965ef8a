/* Each function with its bound from the OpenCL C specification (full profile), and its true value. */
#include <limits.h>
#include <math.h>

#include "tests/accuracy/oracle.h"

#define NEAREST MPFR_RNDN

/* ---- Where MPFR has no function that is OpenCL's ---- */

static int true_rsqrt(mpfr_ptr r, mpfr_srcptr x, mpfr_rnd_t rounding)
{
    mpfr_sqrt(r, x, rounding);
    return mpfr_ui_div(r, 1, r, rounding);
}

static int true_recip(mpfr_ptr r, mpfr_srcptr x, mpfr_rnd_t rounding)
{
    return mpfr_ui_div(r, 1, x, rounding);
}

static int true_degrees(mpfr_ptr r, mpfr_srcptr x, mpfr_rnd_t rounding)
{
    mpfr_const_pi(r, rounding);
    mpfr_div(r, x, r, rounding);
    return mpfr_mul_ui(r, r, 180, rounding);
}

static int true_radians(mpfr_ptr r, mpfr_srcptr x, mpfr_rnd_t rounding)
{
    mpfr_const_pi(r, rounding);
    mpfr_mul(r, x, r, rounding);
    return mpfr_div_ui(r, r, 180, rounding);
}

static int true_sign(mpfr_ptr r, mpfr_srcptr x, mpfr_rnd_t rounding)
{
    if (mpfr_nan_p(x))
        return mpfr_set_ui(r, 0, rounding);
    return mpfr_set_d(r, copysign(!mpfr_zero_p(x), mpfr_get_d(x, rounding)), rounding);
}

static int true_logb(mpfr_ptr r, mpfr_srcptr x, mpfr_rnd_t rounding)
{
    return mpfr_set_d(r, logb(mpfr_get_d(x, rounding)), rounding);
}

static int true_maxmag(mpfr_ptr r, mpfr_srcptr x, mpfr_srcptr y, mpfr_rnd_t rounding)
{
    int order = mpfr_cmpabs(x, y);
    return order ? mpfr_set(r, order > 0 ? x : y, rounding) : mpfr_max(r, x, y, rounding);
}

static int true_minmag(mpfr_ptr r, mpfr_srcptr x, mpfr_srcptr y, mpfr_rnd_t rounding)
{
    int order = mpfr_cmpabs(x, y);
    return order ? mpfr_set(r, order < 0 ? x : y, rounding) : mpfr_min(r, x, y, rounding);
}

static int true_powr(mpfr_ptr r, mpfr_srcptr x, mpfr_srcptr y, mpfr_rnd_t rounding)
{
    return mpfr_nan_p(y) ? mpfr_set(r, y, rounding) : mpfr_powr(r, x, y, rounding);
}

static void answer_fma(const Question *q, Truth *t)
{
    mpfr_fma(t->r, q->x, q->y, q->z, NEAREST);
}

static void answer_ldexp(const Question *q, Truth *t)
{
    mpfr_mul_2si(t->r, q->x, (long)fmin(fmax((int32_t)q->n, -10000), 10000), NEAREST);
}

static void answer_pown(const Question *q, Truth *t)
{
    mpfr_pow_si(t->r, q->x, (int32_t)q->n, NEAREST);
}

static void answer_rootn(const Question *q, Truth *t)
{
    mpfr_rootn_si(t->r, q->x, (int32_t)q->n, NEAREST);
}

static void answer_nextafter(const Question *q, Truth *t)
{
    if (!mpfr_lessgreater_p(q->x, q->y)) {
        mpfr_set(t->r, mpfr_nan_p(q->x) ? q->x : q->y, NEAREST);
        return;
    }
    mpfr_set(t->r, q->x, NEAREST);
    mpfr_nexttoward(t->r, q->y);
    mpfr_set_d(t->r, format_round(q->format, t->r, mpfr_less_p(q->x, q->y) ? MPFR_RNDU : MPFR_RNDD), NEAREST);
}

static void answer_ilogb(const Question *q, Truth *t)
{
    t->k = mpfr_zero_p(q->x) ? INT_MIN : INT_MAX;
    if (mpfr_regular_p(q->x))
        t->k = mpfr_get_exp(q->x) - 1;
}

static void answer_frexp(const Question *q, Truth *t)
{
    mpfr_exp_t exponent = 0;
    mpfr_frexp(&exponent, t->r, q->x, NEAREST);
    t->k = mpfr_regular_p(q->x) ? exponent : 0;
}

static void answer_modf(const Question *q, Truth *t)
{
    mpfr_modf(t->s, t->r, q->x, NEAREST);
}

static void answer_fract(const Question *q, Truth *t)
{
    mpfr_floor(t->s, q->x);
    if (!mpfr_regular_p(q->x)) {
        mpfr_frac(t->r, q->x, NEAREST);
        return;
    }
    mpfr_sub(t->r, q->x, t->s, NEAREST);
    double below_one = 1 - ldexp(1, -q->format->precision);
    if (mpfr_cmp_d(t->r, below_one) > 0)
        mpfr_set_d(t->r, below_one, NEAREST);
}

static void answer_sincos(const Question *q, Truth *t)
{
    mpfr_sin_cos(t->r, t->s, q->x, NEAREST);
}

static void answer_remquo(const Question *q, Truth *t)
{
    long quotient = 0;
    mpfr_remquo(t->r, &quotient, q->x, q->y, NEAREST);
    t->k = mpfr_nan_p(t->r) ? 0 : quotient % 128;
}

/* The zeros between the negative poles are not resolved. */
static void answer_lgamma_r(const Question *q, Truth *t)
{
    int sign;
    mpfr_lgamma(t->r, &sign, q->x, NEAREST);
    t->absolute = mpfr_sgn(q->x) < 0;
    t->k = mpfr_sgn(q->x) <= 0 && mpfr_integer_p(q->x) ? 0 : sign;
    t->k_is_free = !mpfr_number_p(q->x);
}

static void answer_lgamma(const Question *q, Truth *t)
{
    answer_lgamma_r(q, t);
    t->k = 0;
}

static void answer_nan(const Question *q, Truth *t)
{
    (void)q;
    mpfr_set_nan(t->r);
}

static void answer_clamp(const Question *q, Truth *t)
{
    mpfr_min(t->r, q->x, q->z, NEAREST);
    mpfr_min(t->s, q->y, q->z, NEAREST);
    mpfr_max(t->r, t->r, t->s, NEAREST);
}

static void answer_step(const Question *q, Truth *t)
{
    mpfr_set_ui(t->r, !mpfr_less_p(q->y, q->x), NEAREST);
}

static void answer_mad(const Question *q, Truth *t)
{
    answer_fma(q, t);
    t->absolute = true;
}

static void answer_mix(const Question *q, Truth *t)
{
    mpfr_sub(t->r, q->y, q->x, NEAREST);
    mpfr_setsign(t->r, t->r, mpfr_signbit(t->r) != mpfr_signbit(q->z), NEAREST);
    mpfr_fma(t->r, t->r, q->z, q->x, NEAREST);
    t->absolute = true;
}

/* From the edge -1 to the edge |y|. */
static void answer_smoothstep(const Question *q, Truth *t)
{
    mpfr_abs(t->s, q->y, NEAREST);
    mpfr_min(t->r, q->x, t->s, NEAREST);
    mpfr_add_ui(t->r, t->r, 1, NEAREST);
    mpfr_add_ui(t->s, t->s, 1, NEAREST);
    mpfr_div(t->r, t->r, t->s, NEAREST);
    mpfr_mul_si(t->s, t->r, -2, NEAREST);
    mpfr_add_ui(t->s, t->s, 3, NEAREST);
    mpfr_sqr(t->r, t->r, NEAREST);
    mpfr_mul(t->r, t->r, t->s, NEAREST);
    mpfr_set_zero(t->s, 1);
    t->absolute = true;
}

/* These three are of the points (x, y, z) and (y, z, x). */
static void answer_dot(const Question *q, Truth *t)
{
    mpfr_fmma(t->r, q->x, q->y, q->y, q->z, NEAREST);
    mpfr_fma(t->r, q->z, q->x, t->r, NEAREST);
    t->absolute = true;
}

static void answer_cross(const Question *q, Truth *t)
{
    mpfr_fmms(t->r, q->y, q->x, q->z, q->z, NEAREST);
    t->absolute = true;
}

static void answer_distance(const Question *q, Truth *t)
{
    mpfr_srcptr lanes[] = { q->x, q->y, q->z, q->x };
    for (int i = 0; i < 3; i++) {
        mpfr_sub(t->s, lanes[i], lanes[i + 1], NEAREST);
        mpfr_hypot(t->r, t->r, t->s, NEAREST);
    }
    mpfr_set_zero(t->s, 1);
}

static void answer_length(const Question *q, Truth *t)
{
    mpfr_fmma(t->r, q->x, q->x, q->y, q->y, NEAREST);
    mpfr_fma(t->r, q->z, q->z, t->r, NEAREST);
    mpfr_sqrt(t->r, t->r, NEAREST);
}

static void answer_normalize(const Question *q, Truth *t)
{
    answer_length(q, t);
    if (mpfr_inf_p(t->r)) {
        double infinities = mpfr_inf_p(q->x) + mpfr_inf_p(q->y) + mpfr_inf_p(q->z);
        mpfr_set_d(t->r, copysign(mpfr_inf_p(q->x) / sqrt(infinities), mpfr_get_d(q->x, NEAREST)), NEAREST);
    } else if (mpfr_zero_p(t->r)) {
        mpfr_set(t->r, q->x, NEAREST);
    } else {
        mpfr_div(t->r, q->x, t->r, NEAREST);
    }
}

static void answer_classes(const Question *q, Truth *t)
{
    double x = mpfr_get_d(q->x, NEAREST);
    bool normal = mpfr_regular_p(q->x) && !format_is_denormal(q->format, x);
    t->k = mpfr_nan_p(q->x) | mpfr_inf_p(q->x) << 1 | (mpfr_number_p(q->x) != 0) << 2 | normal << 3 |
           (mpfr_signbit(q->x) != 0) << 4 | (mpfr_unordered_p(q->x, q->y) ? 1 << 5 : 1 << 6);
}

/* ---- Conversions ---- */

static void answer_same(const Question *q, Truth *t)
{
    mpfr_set(t->r, q->x, NEAREST);
}

static void answer_from_integer(const Question *q, Truth *t)
{
    int unused = 64 - q->function->integer_bits;
    uint64_t shifted = (uint64_t)q->n << unused;
    if (q->function->is_unsigned)
        mpfr_set_uj(t->r, shifted >> unused, NEAREST);
    else
        mpfr_set_sj(t->r, (int64_t)shifted >> unused, NEAREST);
}

static void answer_to_integer(const Question *q, Truth *t)
{
    const Function *function = q->function;
    uint64_t greatest = UINT64_MAX >> (64 - function->integer_bits + !function->is_unsigned);
    if (function->is_unsigned) {
        uint64_t value = mpfr_get_uj(q->x, function->rounding);
        t->k = (int64_t)(value < greatest ? value : greatest);
        return;
    }
    t->k = mpfr_get_sj(q->x, function->rounding);
    if (t->k > (int64_t)greatest || t->k < (int64_t)~greatest)
        t->k = (int64_t)(t->k > 0 ? greatest : ~greatest);
}

#define KEEPS .keeps_denormals = true
#define TAME(how) .answer = (how), .reals = 3, .range = 1, .tame = true
#define HALF(name) "half_" #name, 8192, .only_float = true
#define FAST(name, arguments) "fast_" #name, 8192, "r = fast_" #name arguments, .only_float = true
#define TWO_POINTS "((real3)(x, y, z), (real3)(y, z, x))"

static const Function builtins[] = {
    { "acos", 4, .unary = mpfr_acos, .range = 1 },
    { "acosh", 4, .unary = mpfr_acosh },
    { "acospi", 5, .unary = mpfr_acospi, .range = 1 },
    { "asin", 4, .unary = mpfr_asin, .range = 1 },
    { "asinh", 4, .unary = mpfr_asinh },
    { "asinpi", 5, .unary = mpfr_asinpi, .range = 1 },
    { "atan", 5, .unary = mpfr_atan },
    { "atan2", 6, .binary = mpfr_atan2 },
    { "atan2pi", 6, .binary = mpfr_atan2pi },
    { "atanh", 5, .unary = mpfr_atanh, .range = 1 },
    { "atanpi", 5, .unary = mpfr_atanpi },
    { "cbrt", 2, .unary = mpfr_cbrt },
    { "ceil", EXACT, .unary = mpfr_rint_ceil, .stress = STRESS_HALVES },
    { "copysign", EXACT, .binary = mpfr_copysign, KEEPS },
    { "cos", 4, .unary = mpfr_cos, .range = 2000, .stress = STRESS_QUARTER_TURNS },
    { "cosh", 4, .unary = mpfr_cosh, .range = -0.7 },
    { "cospi", 4, .unary = mpfr_cospi, .stress = STRESS_HALVES },
    { "degrees", 2, .unary = true_degrees },
    { "divide", 2.5, "r = x / y", .binary = mpfr_div },
    { "erf", 16, .unary = mpfr_erf },
    { "erfc", 16, .unary = mpfr_erfc, .range = 28 },
    { "exp", 3, .unary = mpfr_exp, .range = -0.7 },
    { "exp10", 3, .unary = mpfr_exp10, .range = -0.31 },
    { "exp2", 3, .unary = mpfr_exp2, .range = -1 },
    { "expm1", 3, .unary = mpfr_expm1, .range = -0.7 },
    { "fabs", EXACT, .unary = mpfr_abs, KEEPS },
    { "fdim", EXACT, .binary = mpfr_dim },
    { "floor", EXACT, .unary = mpfr_rint_floor, .stress = STRESS_HALVES },
    { "fma", EXACT, "r = fma(x, y, z)", .answer = answer_fma, .reals = 3, .stress = STRESS_CANCELLATION, KEEPS },
    { "fmax", EXACT, .binary = mpfr_max, .selects = true },
    { "fmin", EXACT, .binary = mpfr_min, .selects = true },
    { "fmod", EXACT, .binary = mpfr_fmod, .stress = STRESS_MULTIPLE, KEEPS },
    { "fract", EXACT, "r = fract(x, &s)", .answer = answer_fract, .reals = 1, .stress = STRESS_HALVES },
    { "frexp", EXACT, "r = frexp(x, &i), k = i", .answer = answer_frexp, .reals = 1, KEEPS },
    { "hypot", 4, .binary = mpfr_hypot },
    { "ilogb", EXACT, "k = ilogb(x)", .answer = answer_ilogb, .reals = 1, KEEPS },
    { "is_class", EXACT,
      "k = isnan(x) | isinf(x) << 1 | isfinite(x) << 2 | isnormal(x) << 3 | signbit(x) << 4 | isunordered(x, y) << 5"
      " | isordered(x, y) << 6",
      .answer = answer_classes, .reals = 2, KEEPS },
    { "ldexp", EXACT, "r = ldexp(x, (int)n)", .answer = answer_ldexp, .reals = 1, .takes_n = true, KEEPS },
    { "length", 4.25, "r = length((real3)(x, y, z))", .answer = answer_length, .reals = 3 },
    /* OpenCL sets no bound for lgamma. */
    { "lgamma", 16, .answer = answer_lgamma, .reals = 1, .range = 40 },
    { "lgamma_r", 16, "r = lgamma_r(x, &i), k = i", .answer = answer_lgamma_r, .reals = 1, .range = 40 },
    { "log", 3, .unary = mpfr_log },
    { "log10", 3, .unary = mpfr_log10 },
    { "log1p", 2, .unary = mpfr_log1p },
    { "log2", 3, .unary = mpfr_log2 },
    { "logb", EXACT, .unary = true_logb, KEEPS },
    { "maxmag", EXACT, .binary = true_maxmag, KEEPS },
    { "minmag", EXACT, .binary = true_minmag, KEEPS },
    { "modf", EXACT, "r = modf(x, &s)", .answer = answer_modf, .reals = 1, .stress = STRESS_HALVES },
    { "nextafter", EXACT, "r = nextafter(x, y)", .answer = answer_nextafter, .reals = 2, KEEPS },
    { "normalize", 5, "r = normalize((real3)(x, y, z)).x", .answer = answer_normalize, .reals = 3 },
    { "pow", 16, .binary = mpfr_pow, .stress = STRESS_POWER },
    { "pown", 16, "r = pown(x, (int)n)", .answer = answer_pown, .reals = 1, .takes_n = true, .stress = STRESS_POWER },
    { "powr", 16, .binary = true_powr, .stress = STRESS_POWER },
    { "radians", 2, .unary = true_radians },
    { "remainder", EXACT, .binary = mpfr_remainder, .stress = STRESS_MULTIPLE, KEEPS },
    { "remquo", EXACT, "r = remquo(x, y, &i), k = i", .answer = answer_remquo, .reals = 2, .stress = STRESS_MULTIPLE,
      KEEPS },
    { "rint", EXACT, .unary = mpfr_rint, .stress = STRESS_HALVES },
    { "rootn", 16, "r = rootn(x, (int)n)", .answer = answer_rootn, .reals = 1, .takes_n = true },
    { "round", EXACT, .unary = mpfr_rint_round, .stress = STRESS_HALVES },
    { "rsqrt", 2, .unary = true_rsqrt },
    { "sign", EXACT, .unary = true_sign, KEEPS },
    { "sin", 4, .unary = mpfr_sin, .range = 2000, .stress = STRESS_QUARTER_TURNS },
    { "sincos", 4, "r = sincos(x, &s)", .answer = answer_sincos, .reals = 1, .stress = STRESS_QUARTER_TURNS },
    { "sinh", 4, .unary = mpfr_sinh, .range = -0.7 },
    { "sinpi", 4, .unary = mpfr_sinpi, .stress = STRESS_HALVES },
    { "sqrt", 3, .unary = mpfr_sqrt },
    { "tan", 5, .unary = mpfr_tan, .range = 2000, .stress = STRESS_QUARTER_TURNS },
    { "tanh", 5, .unary = mpfr_tanh },
    { "tanpi", 6, .unary = mpfr_tanpi, .stress = STRESS_HALVES },
    { "tgamma", 16, .unary = mpfr_gamma, .range = -0.3 },
    { "trunc", EXACT, .unary = mpfr_rint_trunc, .stress = STRESS_HALVES },

    { "clamp", EXACT, "r = clamp(x, s = min(y, z), z)", TAME(answer_clamp) },
    { "cross", 3, "r = cross" TWO_POINTS ".x", TAME(answer_cross) },
    { "distance", 8.5, "r = distance" TWO_POINTS, TAME(answer_distance) },
    { "dot", 5, "r = dot" TWO_POINTS, TAME(answer_dot) },
    { "max", EXACT, .binary = mpfr_max, .tame = true, .selects = true },
    { "min", EXACT, .binary = mpfr_min, .tame = true, .selects = true },
    { "nan", EXACT, "r = nan((uint)n)", .answer = answer_nan, .takes_n = true, .only_float = true },
    { "step", EXACT, "r = step(x, y)", .answer = answer_step, .reals = 2 },
    /* These three bounds are ours, and tighter than OpenCL's. */
    { "mad", 1, "r = mad(x, y, z)", TAME(answer_mad) },
    { "mix", 2, "r = mix(x, y, fabs(z))", TAME(answer_mix) },
    { "smoothstep", 8, "r = smoothstep((real)-1, fabs(y), x)", TAME(answer_smoothstep) },

    { FAST(distance, TWO_POINTS), TAME(answer_distance) },
    { FAST(length, "((real3)(x, y, z))"), TAME(answer_length) },
    { FAST(normalize, "((real3)(x, y, z)).x"), TAME(answer_normalize) },
    { HALF(cos), .unary = mpfr_cos, .range = 0x1p16 },
    { HALF(divide), .binary = mpfr_div },
    { HALF(exp), .unary = mpfr_exp, .range = -0.7 },
    { HALF(exp10), .unary = mpfr_exp10, .range = -0.31 },
    { HALF(exp2), .unary = mpfr_exp2, .range = -1 },
    { HALF(log), .unary = mpfr_log },
    { HALF(log10), .unary = mpfr_log10 },
    { HALF(log2), .unary = mpfr_log2 },
    { HALF(powr), .binary = true_powr, .stress = STRESS_POWER },
    { HALF(recip), .unary = true_recip },
    { HALF(rsqrt), .unary = true_rsqrt },
    { HALF(sin), .unary = mpfr_sin, .range = 0x1p16 },
    { HALF(sqrt), .unary = mpfr_sqrt },
    { HALF(tan), .unary = mpfr_tan, .range = 0x1p16 },
};

static const struct {
    const char *suffix;
    mpfr_rnd_t rounding;
} modes[] = { { "rte", MPFR_RNDN }, { "rtz", MPFR_RNDZ }, { "rtp", MPFR_RNDU }, { "rtn", MPFR_RNDD } };

static const struct {
    const char *name;
    int bits;
} integers[] = { { "char", 8 }, { "uchar", 8 }, { "short", 16 }, { "ushort", 16 },
                 { "int", 32 }, { "uint", 32 }, { "long", 64 },  { "ulong", 64 } };

/* For each mode: to and from each integer, and at most two to narrower floats. */
enum { MOST_CONVERSIONS = COUNT_OF(modes) * (2 * COUNT_OF(integers) + 2) };

static void add_integer_conversions(Arena *arena, Functions *list, const Format *format, size_t mode)
{
    for (size_t i = 0; i < COUNT_OF(integers); i++) {
        const char *integer = integers[i].name;
        Function model = { .rounding = modes[mode].rounding, .integer_bits = integers[i].bits };
        model.is_unsigned = integer[0] == 'u';

        Function *to = &list->items[list->count++];
        *to = model;
        to->name = arena_printf(arena, "convert_%s_sat_%s", integer, modes[mode].suffix);
        to->statement = arena_printf(arena, "k = %s(x)", to->name);
        to->answer = answer_to_integer;
        to->reals = 1;
        to->range = ldexp(1, model.integer_bits);
        to->stress = STRESS_HALVES;
        if (model.integer_bits <= format->precision)
            continue;

        Function *from = &list->items[list->count++];
        *from = model;
        from->name = arena_printf(arena, "convert_from_%s_%s", integer, modes[mode].suffix);
        from->statement = arena_printf(arena, "r = convert_%s_%s((%s)n)", format->name, modes[mode].suffix, integer);
        from->answer = answer_from_integer;
        from->takes_n = true;
    }
}

static void add_narrowing(Functions *list, const char *name, const char *statement, const Format *result, size_t mode)
{
    list->items[list->count++] = (Function){
        .name = name,
        .statement = statement,
        .answer = answer_same,
        .reals = 1,
        .range = 70000,
        .result = result,
        .rounding = modes[mode].rounding,
        .keeps_denormals = result == &format_half,
    };
}

static void add_float_conversions(Arena *arena, Functions *list, const Format *format, size_t mode)
{
    const char *name = arena_printf(arena, "vstore_half_%s", modes[mode].suffix);
    if (format != &format_half)
        add_narrowing(list, name, arena_printf(arena, "%s(x, 0, (half *)&i), r = vload_half(0, (half *)&i)", name),
                      &format_half, mode);
    name = arena_printf(arena, "convert_float_%s", modes[mode].suffix);
    if (format == &format_double)
        add_narrowing(list, name, arena_printf(arena, "r = %s(x)", name), &format_float, mode);
}

int function_reals(const Function *function)
{
    if (function->answer)
        return function->reals;
    return function->binary ? 2 : 1;
}

Functions functions_for(Arena *arena, const Format *format)
{
    Functions list = { ARENA_ARRAY(arena, Function, COUNT_OF(builtins) + MOST_CONVERSIONS), 0 };
    for (size_t i = 0; i < COUNT_OF(builtins); i++) {
        Function function = builtins[i];
        if (function.only_float && format != &format_float)
            continue;
        if (!function.statement)
            function.statement = arena_printf(arena, "r = %s(%s)", function.name, function.binary ? "x, y" : "x");
        /* A device's own fused instruction flushes floats as its other arithmetic does. */
        if (format == &format_float && function.answer == answer_fma)
            function.keeps_denormals = false;
        if (format == &format_half && function.bound != EXACT && !function.tame)
            function.bound = 1;
        list.items[list.count++] = function;
    }
    for (size_t mode = 0; mode < COUNT_OF(modes); mode++) {
        add_integer_conversions(arena, &list, format, mode);
        add_float_conversions(arena, &list, format, mode);
    }
    return list;
}
