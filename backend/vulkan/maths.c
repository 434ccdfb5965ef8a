/* Lowers the float builtins for Vulkan. GLSL.std.450 is far less exact than OpenCL demands, and promises nothing about
 * NaN, infinity or the sign of zero, so most builtins become calls to the library in lib/.
 *
 * Requires resolved builtins. Leaves no float instruction of OpenCL.std, no float test that needs the Kernel
 * capability, no FRem or FMod, no division of halves, and no conversion that rounds by a mode or saturates. What it
 * writes may use the integer instructions of OpenCL.std, and types that the legalisers have yet to remove. */
#include "backend/vulkan/maths.h"

#include <math.h>

#include "spirv/grammar.h"
#include "spirv/numbers.h"

/* One use of a builtin. */
typedef struct Call {
    Maths *maths;
    IrBuilder *b;
    uint32_t number; /* in OpenCL.std */
    IrValue *arguments[MATHS_MAX_ARGUMENTS];
    uint32_t count;
    IrValue *pointer;   /* where a second result goes, or NULL */
    const IrType *type; /* of the first argument, before any promotion from half */
    uint32_t flags;     /* IR_FAST_MATH */
} Call;

/* When the device's own instruction will do. */
typedef enum Leeway {
    NEVER,
    ALWAYS,
    IF_ORDINARY,    /* it is exact, but for special values */
    IF_APPROXIMATE, /* it has the accuracy of -cl-fast-relaxed-math, in single precision */
} Leeway;

/* A builtin without a row is the library's function of its name. */
typedef struct Builtin {
    IrValue *(*expand)(const Call *call); /* in place of the library */
    IrOp device;
    Leeway leeway;
    IrOp alias;       /* a native_ or half_ function is this one, */
    bool approximate; /* perhaps with less accuracy */
    bool keeps_half;  /* the others compute a half as a float */
    bool has_pointer; /* to a second result, */
    bool stores_int;  /* of this type rather than the first's */
} Builtin;

static const Builtin *builtin_of(uint32_t number);

static IrValue *constant(const Call *call, double value)
{
    return ir_float(call->b->module, call->arguments[0]->type, value);
}

static IrValue *arithmetic(const Call *call, IrOp op, IrValue *x, IrValue *y)
{
    IrValue *result = ir_build_binary(call->b, op, x, y);
    result->flags = call->flags;
    return result;
}

static bool is_approximate(const Call *call)
{
    return call->flags & IR_APPROXIMATE && float_format(call->type).bits <= 32;
}

static bool is_ordinary(const Call *call)
{
    return (call->flags & MATHS_ORDINARY) == MATHS_ORDINARY;
}

static IrValue *call_library(const Call *call, const char *name)
{
    return maths_call(call->maths, maths_function(call->maths, name, call->type), call->arguments);
}

static const char *builtin_name(const Call *call)
{
    return grammar_name(grammar_find(GRAMMAR_OPENCL_STD, call->number));
}

/* ---- Bits ---- */

static IrValue *expand_fabs(const Call *call)
{
    if (is_ordinary(call))
        return ir_build_unary(call->b, IR_GLSL(FAbs), call->arguments[0]);
    return ir_build_bitcast(call->b, float_build_magnitude_bits(call->b, call->arguments[0]), call->type);
}

static IrValue *expand_copysign(const Call *call)
{
    IrBuilder *b = call->b;
    uint64_t sign_bit = UINT64_C(1) << (float_format(call->type).bits - 1);
    IrValue *sign = ir_build_binary_int(b, SpvOpBitwiseAnd, float_build_bits(b, call->arguments[1]), (int64_t)sign_bit);
    IrValue *bits = ir_build_binary(b, SpvOpBitwiseOr, float_build_magnitude_bits(b, call->arguments[0]), sign);
    return ir_build_bitcast(b, bits, call->type);
}

static IrValue *expand_nan(const Call *call)
{
    const IrType *type = call->b->before->type;
    int64_t quiet = float_format(type).infinity | float_format(type).infinity >> 1;
    IrValue *code = ir_build_resize(call->b, call->arguments[0], float_bits_type(call->b->module, type), false);
    return ir_build_bitcast(call->b, ir_build_binary_int(call->b, SpvOpBitwiseOr, code, quiet), type);
}

/* ---- Arithmetic ---- */

/* One instruction, which a device may fuse or not. A sum and a product that it may fuse it may also reassociate. */
static IrValue *expand_mad(const Call *call)
{
    IrValue *result = ir_build(call->b, IR_GLSL(Fma), call->arguments[0]->type, call->arguments, 3);
    result->flags = call->flags;
    return result;
}

static IrValue *expand_fma(const Call *call)
{
    if (call->flags & IR_APPROXIMATE)
        return expand_mad(call);

    IrModule *module = call->b->module;
    const Feature *feature =
        float_format(call->type).bits == 64 ? FEATURE(shaderFmaFloat64) : FEATURE(shaderFmaFloat32);
    if (!float_is_half(call->type) && target_has_feature(module->target, feature) && ir_op_grammar(SPV_OP_FMA))
        return ir_build(call->b, SPV_OP_FMA, call->type, call->arguments, call->count);
    return call_library(call, "fma");
}

static bool must_round_correctly(const Maths *maths, const IrType *type)
{
    return maths->module->options->rounded_divide && !maths->in_library && float_format(type).bits == 32;
}

static IrValue *expand_sqrt(const Call *call)
{
    return call_library(call, must_round_correctly(call->maths, call->type) ? "exact_sqrt" : "sqrt");
}

static IrValue *expand_divide(const Call *call)
{
    return arithmetic(call, SpvOpFDiv, call->arguments[0], call->arguments[1]);
}

static IrValue *expand_recip(const Call *call)
{
    return arithmetic(call, SpvOpFDiv, constant(call, 1), call->arguments[0]);
}

static IrValue *expand_degrees(const Call *call)
{
    return arithmetic(call, SpvOpFMul, call->arguments[0], constant(call, 180 / M_PI));
}

static IrValue *expand_radians(const Call *call)
{
    return arithmetic(call, SpvOpFMul, call->arguments[0], constant(call, M_PI / 180));
}

static IrValue *expand_mix(const Call *call)
{
    Call mad = *call;
    mad.arguments[0] = arithmetic(call, SpvOpFSub, call->arguments[1], call->arguments[0]);
    mad.arguments[1] = call->arguments[2];
    mad.arguments[2] = call->arguments[0];
    return expand_mad(&mad);
}

static IrValue *expand_step(const Call *call)
{
    IrValue *below = ir_build_compare(call->b, SpvOpFOrdLessThan, call->arguments[1], call->arguments[0]);
    return ir_build_select(call->b, below, constant(call, 0), constant(call, 1));
}

static IrValue *expand_smoothstep(const Call *call)
{
    IrValue *width = arithmetic(call, SpvOpFSub, call->arguments[1], call->arguments[0]);
    IrValue *t =
        arithmetic(call, SpvOpFDiv, arithmetic(call, SpvOpFSub, call->arguments[2], call->arguments[0]), width);
    t = IR_BUILD(call->b, IR_GLSL(NClamp), t->type, t, constant(call, 0), constant(call, 1));
    IrValue *slope = arithmetic(call, SpvOpFSub, constant(call, 3), arithmetic(call, SpvOpFAdd, t, t));
    return arithmetic(call, SpvOpFMul, arithmetic(call, SpvOpFMul, t, t), slope);
}

/* ---- Functions with a shorter way in some cases ---- */

static IrValue *expand_exp10(const Call *call)
{
    if (!is_approximate(call))
        return call_library(call, "exp10");
    IrValue *power = arithmetic(call, SpvOpFMul, call->arguments[0], constant(call, M_LN10 / M_LN2));
    return ir_build_unary(call->b, IR_GLSL(Exp2), power);
}

static IrValue *expand_log10(const Call *call)
{
    if (!is_approximate(call))
        return call_library(call, "log10");
    IrValue *logarithm = ir_build_unary(call->b, IR_GLSL(Log2), call->arguments[0]);
    return arithmetic(call, SpvOpFMul, logarithm, constant(call, M_LN2 / M_LN10));
}

/* The base to a power from 2 to 4. That is at most 3 ulp off, and has the special values of pow. */
static IrValue *small_power(const Call *call, uint64_t power)
{
    IrValue *base = call->arguments[0], *square = arithmetic(call, SpvOpFMul, base, base);
    return power == 2 ? square : arithmetic(call, SpvOpFMul, square, power == 3 ? base : square);
}

/* Whether a few operations make it of specialization constants, so that the driver will know it. */
static bool is_specialized(const IrValue *value, int steps)
{
    if (value->op == SpvOpSpecConstant)
        return true;
    bool has_one = false;
    for (uint32_t i = 0;
         steps && value->block && value->op != SpvOpPhi && ir_is_pure(value) && i < value->operand_count; i++) {
        if (ir_is_constant(ir_operand(value, i)))
            continue;
        if (!is_specialized(ir_operand(value, i), steps - 1))
            return false;
        has_one = true;
    }
    return has_one;
}

/* For such an exponent, the driver keeps either a small power or the general result. */
static IrValue *offer_small_powers(const Call *call, IrValue *general)
{
    enum { MOST_STEPS = 3 };
    IrValue *exponent = call->arguments[1];
    bool is_float = exponent->type == general->type;
    if (!is_specialized(exponent, MOST_STEPS) || ir_type_lanes(exponent->type) != ir_type_lanes(general->type))
        return general;
    for (int power = 2; power <= 4; power++) {
        IrValue *is_it = is_float ? ir_build_compare(call->b, SpvOpFOrdEqual, exponent, constant(call, power))
                                  : ir_build_compare_int(call->b, SpvOpIEqual, exponent, power);
        general = ir_build_select(call->b, is_it, small_power(call, (uint64_t)power), general);
    }
    return general;
}

static IrValue *expand_pow(const Call *call)
{
    for (uint64_t power = 2; power <= 4; power++)
        if (call->arguments[1] == constant(call, (double)power))
            return small_power(call, power);
    if (call->arguments[0] != constant(call, 2))
        return offer_small_powers(call, call_library(call, is_approximate(call) ? "relaxed_pow" : "pow"));
    if (is_approximate(call))
        return ir_build_unary(call->b, IR_GLSL(Exp2), call->arguments[1]);
    return maths_call(call->maths, maths_function(call->maths, "exp2", call->type), call->arguments + 1);
}

static IrValue *expand_pown(const Call *call)
{
    uint64_t power;
    if (ir_match_int(call->arguments[1], &power) && power >= 2 && power <= 4)
        return small_power(call, power);
    return offer_small_powers(call, call_library(call, "pown"));
}

/* ---- Geometry ---- */

static IrValue *expand_cross(const Call *call)
{
    IrBuilder *b = call->b;
    IrValue *x[3], *y[3];
    for (uint32_t i = 0; i < 3; i++) {
        x[i] = ir_build_extract(b, call->arguments[0], i);
        y[i] = ir_build_extract(b, call->arguments[1], i);
    }
    IrValue *lanes[4] = { [3] = ir_zero(b->module, x[0]->type) };
    for (uint32_t i = 0; i < 3; i++) {
        IrValue *forward = arithmetic(call, SpvOpFMul, x[(i + 1) % 3], y[(i + 2) % 3]);
        lanes[i] = arithmetic(call, SpvOpFSub, forward, arithmetic(call, SpvOpFMul, x[(i + 2) % 3], y[(i + 1) % 3]));
    }
    return ir_build_construct(b, call->arguments[0]->type, lanes);
}

/* The library takes a point as four scalars. */
static IrValue *call_on_point(const Call *call, const char *name, IrValue *point)
{
    uint32_t count = ir_type_lanes(point->type);
    if (count > 4)
        ir_error(call->b->module, call->b->before, "%s takes at most four components", builtin_name(call));
    IrValue *lanes[4];
    for (uint32_t i = 0; i < 4; i++)
        lanes[i] = i < count ? ir_build_extract(call->b, point, i) : ir_zero(call->b->module, lanes[0]->type);
    return ir_build_call(call->b, maths_function(call->maths, name, call->type), lanes);
}

static IrValue *expand_length(const Call *call)
{
    IrValue *point = call->arguments[0];
    if (call->number == OpenCLstd_Distance)
        point = arithmetic(call, SpvOpFSub, point, call->arguments[1]);
    return call_on_point(call, "length", point);
}

static IrValue *expand_normalize(const Call *call)
{
    IrBuilder *b = call->b;
    IrValue *point = call->arguments[0];
    const IrType *scalar = ir_type_scalar(point->type);
    if (is_approximate(call)) {
        IrValue *square = IR_BUILD(b, point->type == scalar ? SpvOpFMul : SpvOpDot, scalar, point, point);
        IrValue *zero = ir_build_compare(b, SpvOpFOrdEqual, square, ir_zero(b->module, scalar));
        IrValue *factor =
            ir_build_select(b, zero, ir_float(b->module, scalar, 1), ir_build_unary(b, IR_GLSL(InverseSqrt), square));
        return arithmetic(call, SpvOpFMul, point, ir_build_splat(b, factor, ir_type_lanes(point->type)));
    }

    IrValue *padded = call_on_point(call, "normalize", point);
    IrValue *lanes[4];
    for (uint32_t i = 0; i < ir_type_lanes(point->type); i++)
        lanes[i] = ir_build_extract(b, padded, i);
    return ir_build_construct(b, point->type, lanes);
}

/* ---- Functions with a second result ---- */

static void call_library_for_pair(const Call *call, IrValue *results[2])
{
    IrBuilder *b = call->b;
    const IrType *type = call->arguments[0]->type;
    uint32_t count = ir_type_lanes(type);
    IrFunction *function = maths_function(call->maths, builtin_name(call), call->type);
    IrValue **lanes = ARENA_ARRAY(b->module->arena, IrValue *, 2 * count);
    for (uint32_t lane = 0; lane < count; lane++) {
        IrValue *pair = maths_call_lane(b, function, call->arguments, lane);
        lanes[lane] = ir_build_extract(b, pair, 0);
        lanes[count + lane] = ir_build_extract(b, pair, 1);
    }
    results[0] = ir_build_construct(b, type, lanes);
    results[1] = ir_build_construct(b, type, lanes + count);
}

static IrValue *expand_pair(const Call *call)
{
    IrBuilder *b = call->b;
    IrValue *results[2];
    if (call->number == OpenCLstd_Sincos && is_approximate(call)) {
        results[0] = ir_build_unary(b, IR_GLSL(Sin), call->arguments[0]);
        results[1] = ir_build_unary(b, IR_GLSL(Cos), call->arguments[0]);
    } else {
        call_library_for_pair(call, results);
    }

    IrValue *second = results[1];
    if (builtin_of(call->number)->stores_int)
        second = IR_BUILD(b, SpvOpConvertFToS, ir_type_like(b->module, call->type, ir_type_int(b->module, 32)), second);
    else if (float_is_half(call->type))
        second = maths_round_to_half(call->maths, second, IR_ROUND_DEFAULT);
    ir_build_store(b, call->pointer, second, second->type->align);
    return results[0];
}

/* ---- The table ---- */

#define APPROXIMATED_BY(name) .device = IR_GLSL(name), .leeway = IF_APPROXIMATE
#define APPROXIMATES(name) .alias = IR_CL(name), .approximate = true

/* OpenCL.std numbers its float instructions first. */
static const Builtin builtins[OpenCLstd_Fast_normalize + 1] = {
    /* Vulkan's conformance tests hold these three to their rules for NaN. As in C, either of two zeros may come out. */
    [OpenCLstd_Fmax] = { .device = IR_GLSL(NMax), .leeway = ALWAYS, .keeps_half = true },
    [OpenCLstd_Fmin] = { .device = IR_GLSL(NMin), .leeway = ALWAYS, .keeps_half = true },
    [OpenCLstd_FClamp] = { .device = IR_GLSL(NClamp), .leeway = ALWAYS, .keeps_half = true },
    /* OpenCL leaves these two undefined for NaN and infinity. */
    [OpenCLstd_FMax_common] = { .device = IR_GLSL(FMax), .leeway = ALWAYS, .keeps_half = true },
    [OpenCLstd_FMin_common] = { .device = IR_GLSL(FMin), .leeway = ALWAYS, .keeps_half = true },

    [OpenCLstd_Ceil] = { .device = IR_GLSL(Ceil), .leeway = IF_ORDINARY },
    [OpenCLstd_Floor] = { .device = IR_GLSL(Floor), .leeway = IF_ORDINARY },
    [OpenCLstd_Rint] = { .device = IR_GLSL(RoundEven), .leeway = IF_ORDINARY },
    [OpenCLstd_Trunc] = { .device = IR_GLSL(Trunc), .leeway = IF_ORDINARY },

    [OpenCLstd_Acos] = { APPROXIMATED_BY(Acos) },
    [OpenCLstd_Asin] = { APPROXIMATED_BY(Asin) },
    [OpenCLstd_Atan] = { APPROXIMATED_BY(Atan) },
    [OpenCLstd_Cos] = { APPROXIMATED_BY(Cos) },
    [OpenCLstd_Exp] = { APPROXIMATED_BY(Exp) },
    [OpenCLstd_Exp2] = { APPROXIMATED_BY(Exp2) },
    [OpenCLstd_Log] = { APPROXIMATED_BY(Log) },
    [OpenCLstd_Log2] = { APPROXIMATED_BY(Log2) },
    [OpenCLstd_Powr] = { APPROXIMATED_BY(Pow) },
    [OpenCLstd_Rsqrt] = { APPROXIMATED_BY(InverseSqrt) },
    [OpenCLstd_Sin] = { APPROXIMATED_BY(Sin) },
    [OpenCLstd_Sqrt] = { .expand = expand_sqrt, APPROXIMATED_BY(Sqrt) },
    [OpenCLstd_Tan] = { APPROXIMATED_BY(Tan) },
    [OpenCLstd_Length] = { .expand = expand_length, APPROXIMATED_BY(Length) },
    [OpenCLstd_Distance] = { .expand = expand_length, APPROXIMATED_BY(Distance) },

    [OpenCLstd_Copysign] = { .expand = expand_copysign, .keeps_half = true },
    [OpenCLstd_Fabs] = { .expand = expand_fabs, .keeps_half = true },
    [OpenCLstd_Mad] = { .expand = expand_mad, .keeps_half = true },
    [OpenCLstd_Mix] = { .expand = expand_mix, .keeps_half = true },
    [OpenCLstd_Step] = { .expand = expand_step, .keeps_half = true },
    [OpenCLstd_Cross] = { .expand = expand_cross },
    [OpenCLstd_Degrees] = { .expand = expand_degrees },
    [OpenCLstd_Exp10] = { .expand = expand_exp10 },
    [OpenCLstd_Fma] = { .expand = expand_fma },
    [OpenCLstd_Log10] = { .expand = expand_log10 },
    [OpenCLstd_Nan] = { .expand = expand_nan },
    [OpenCLstd_Normalize] = { .expand = expand_normalize },
    [OpenCLstd_Pow] = { .expand = expand_pow },
    [OpenCLstd_Pown] = { .expand = expand_pown },
    [OpenCLstd_Radians] = { .expand = expand_radians },
    [OpenCLstd_Smoothstep] = { .expand = expand_smoothstep },

    [OpenCLstd_Fract] = { .expand = expand_pair, .has_pointer = true },
    [OpenCLstd_Modf] = { .expand = expand_pair, .has_pointer = true },
    [OpenCLstd_Sincos] = { .expand = expand_pair, .has_pointer = true },
    [OpenCLstd_Frexp] = { .expand = expand_pair, .has_pointer = true, .stores_int = true },
    [OpenCLstd_Lgamma_r] = { .expand = expand_pair, .has_pointer = true, .stores_int = true },
    [OpenCLstd_Remquo] = { .expand = expand_pair, .has_pointer = true, .stores_int = true },

    [OpenCLstd_Native_cos] = { APPROXIMATES(Cos) },
    [OpenCLstd_Native_divide] = { .expand = expand_divide, .approximate = true },
    [OpenCLstd_Native_exp] = { APPROXIMATES(Exp) },
    [OpenCLstd_Native_exp2] = { APPROXIMATES(Exp2) },
    [OpenCLstd_Native_exp10] = { APPROXIMATES(Exp10) },
    [OpenCLstd_Native_log] = { APPROXIMATES(Log) },
    [OpenCLstd_Native_log2] = { APPROXIMATES(Log2) },
    [OpenCLstd_Native_log10] = { APPROXIMATES(Log10) },
    [OpenCLstd_Native_powr] = { APPROXIMATES(Powr) },
    [OpenCLstd_Native_recip] = { .expand = expand_recip, .approximate = true },
    [OpenCLstd_Native_rsqrt] = { APPROXIMATES(Rsqrt) },
    [OpenCLstd_Native_sin] = { APPROXIMATES(Sin) },
    [OpenCLstd_Native_sqrt] = { APPROXIMATES(Sqrt) },
    [OpenCLstd_Native_tan] = { APPROXIMATES(Tan) },
    [OpenCLstd_Fast_distance] = { APPROXIMATES(Distance) },
    [OpenCLstd_Fast_length] = { APPROXIMATES(Length) },
    [OpenCLstd_Fast_normalize] = { APPROXIMATES(Normalize) },

    /* These owe 8192 ulp and their special values, which no transcendental instruction of GLSL promises. */
    [OpenCLstd_Half_cos] = { .alias = IR_CL(Cos) },
    [OpenCLstd_Half_divide] = { .expand = expand_divide },
    [OpenCLstd_Half_exp] = { .alias = IR_CL(Exp) },
    [OpenCLstd_Half_exp2] = { .alias = IR_CL(Exp2) },
    [OpenCLstd_Half_exp10] = { .alias = IR_CL(Exp10) },
    [OpenCLstd_Half_log] = { .alias = IR_CL(Log) },
    [OpenCLstd_Half_log2] = { .alias = IR_CL(Log2) },
    [OpenCLstd_Half_log10] = { .alias = IR_CL(Log10) },
    [OpenCLstd_Half_powr] = { .alias = IR_CL(Powr) },
    [OpenCLstd_Half_recip] = { .expand = expand_recip },
    [OpenCLstd_Half_rsqrt] = { .alias = IR_CL(Rsqrt) },
    [OpenCLstd_Half_sin] = { .alias = IR_CL(Sin) },
    [OpenCLstd_Half_sqrt] = { .alias = IR_CL(Sqrt) },
    [OpenCLstd_Half_tan] = { .alias = IR_CL(Tan) },
};

static const Builtin *builtin_of(uint32_t number)
{
    return &builtins[number];
}

static bool device_will_do(const Call *call, Leeway leeway)
{
    switch (leeway) {
    case ALWAYS:
        return true;
    case IF_ORDINARY:
        return is_ordinary(call) || call->maths->in_library;
    case IF_APPROXIMATE:
        return is_approximate(call) || call->maths->in_library;
    default:
        return false;
    }
}

static IrValue *evaluate(const Call *call, const IrType *result)
{
    const Builtin *builtin = builtin_of(call->number);
    if (device_will_do(call, builtin->leeway))
        return ir_build(call->b, builtin->device, result, call->arguments, call->count);
    return builtin->expand ? builtin->expand(call) : call_library(call, builtin_name(call));
}

/* Gives inst the meaning of the builtin `op`. */
static IrValue *lower_builtin(Maths *maths, IrValue *inst, IrOp op)
{
    const Builtin *builtin = builtin_of(op - IR_CL_BASE);
    Call call = {
        .maths = maths,
        .b = &maths->builder,
        .number = (builtin->alias ? builtin->alias : op) - IR_CL_BASE,
        .count = inst->operand_count - builtin->has_pointer,
        .pointer = builtin->has_pointer ? ir_operand(inst, inst->operand_count - 1) : NULL,
        .type = ir_operand(inst, 0)->type,
        .flags = inst->flags & IR_FAST_MATH,
    };
    if (builtin->approximate || (maths->module->options->relaxed_math && !maths->in_library))
        call.flags |= IR_APPROXIMATE;

    bool promoted = float_is_half(call.type) && !builtin->keeps_half;
    for (uint32_t i = 0; i < call.count; i++)
        call.arguments[i] = promoted ? float_build_promote(call.b, ir_operand(inst, i)) : ir_operand(inst, i);
    if (!promoted || !float_is_half(inst->type))
        return evaluate(&call, inst->type);
    return maths_round_to_half(maths, evaluate(&call, float_type_like(maths->module, inst->type, 32)),
                               IR_ROUND_DEFAULT);
}

/* ---- Core instructions ---- */

/* By the bits, since a device may assume that no float is NaN or infinite. */
static IrValue *lower_class_test(IrBuilder *b, const IrValue *inst)
{
    IrValue *x = ir_operand(inst, 0);
    if (inst->op == SpvOpSignBitSet)
        return ir_build_compare_int(b, SpvOpSLessThan, float_build_bits(b, x), 0);
    if (inst->op == SpvOpIsNan)
        return float_build_is_nan(b, x);

    IrValue *magnitude = float_build_magnitude_bits(b, x);
    int64_t infinity = float_format(x->type).infinity;
    if (inst->op != SpvOpIsNormal)
        return ir_build_compare_int(b, inst->op == SpvOpIsInf ? SpvOpIEqual : SpvOpULessThan, magnitude, infinity);
    int64_t least = INT64_C(1) << float_format(x->type).fraction_bits;
    return ir_build_compare_int(b, SpvOpULessThan, ir_build_binary_int(b, SpvOpISub, magnitude, least),
                                infinity - least);
}

static IrValue *lower_order_test(IrBuilder *b, const IrValue *inst)
{
    IrValue *first = float_build_is_nan(b, ir_operand(inst, 0));
    IrValue *unordered = ir_build_binary(b, SpvOpLogicalOr, first, float_build_is_nan(b, ir_operand(inst, 1)));
    return inst->op == SpvOpUnordered ? unordered : ir_build_unary(b, SpvOpLogicalNot, unordered);
}

static IrValue *lower_bitselect(IrBuilder *b, const IrValue *inst)
{
    IrValue *bits[3];
    for (uint32_t i = 0; i < 3; i++)
        bits[i] = float_build_bits(b, ir_operand(inst, i));
    IrValue *kept = ir_build_binary(b, SpvOpBitwiseAnd, bits[0], ir_build_unary(b, SpvOpNot, bits[2]));
    IrValue *taken = ir_build_binary(b, SpvOpBitwiseAnd, bits[1], bits[2]);
    return ir_build_bitcast(b, ir_build_binary(b, SpvOpBitwiseOr, kept, taken), inst->type);
}

/* The remainder with the sign of the divisor. */
static IrValue *lower_modulo(Maths *maths, IrValue *inst)
{
    IrBuilder *b = &maths->builder;
    IrValue *divisor = ir_operand(inst, 1);
    IrValue *remainder = lower_builtin(maths, inst, IR_CL(Fmod));
    IrValue *signs = float_build_bits(b, remainder);
    signs = ir_build_binary(b, SpvOpBitwiseXor, signs, float_build_bits(b, divisor));
    IrValue *opposite = ir_build_compare_int(b, SpvOpSLessThan, signs, 0);
    IrValue *inexact = ir_build_compare(b, SpvOpFOrdNotEqual, remainder, ir_zero(b->module, inst->type));
    IrValue *wraps = ir_build_binary(b, SpvOpLogicalAnd, opposite, inexact);
    return ir_build_select(b, wraps, ir_build_binary(b, SpvOpFAdd, remainder, divisor), remainder);
}

static IrValue *lower_division(Maths *maths, IrValue *inst)
{
    if (must_round_correctly(maths, inst->type) && !(inst->flags & IR_APPROXIMATE))
        return maths_call(maths, maths_function(maths, "exact_divide", inst->type),
                          (IrValue *[]){ ir_operand(inst, 0), ir_operand(inst, 1) });
    /* The library keeps its divisors in range itself. */
    if (maths->in_library)
        inst->flags |= IR_APPROXIMATE;
    return float_is_half(inst->type) ? lower_builtin(maths, inst, IR_CL(Native_divide)) : NULL;
}

/* Returns the value that replaces inst, or NULL if it stays. */
static IrValue *lower(Maths *maths, IrValue *inst)
{
    IrBuilder *b = &maths->builder;
    switch (inst->op) {
    case SpvOpFConvert:
    case SpvOpConvertFToS:
    case SpvOpConvertFToU:
    case SpvOpConvertSToF:
    case SpvOpConvertUToF:
        return maths_lower_conversion(maths, inst);
    case IR_CL(Vload_half):
    case IR_CL(Vload_halfn):
    case IR_CL(Vloada_halfn):
    case IR_CL(Vstore_half):
    case IR_CL(Vstore_half_r):
    case IR_CL(Vstore_halfn):
    case IR_CL(Vstore_halfn_r):
    case IR_CL(Vstorea_halfn):
    case IR_CL(Vstorea_halfn_r):
        return maths_lower_half_access(maths, inst);
    case SpvOpIsNan:
    case SpvOpIsInf:
    case SpvOpIsFinite:
    case SpvOpIsNormal:
    case SpvOpSignBitSet:
        return lower_class_test(b, inst);
    case SpvOpOrdered:
    case SpvOpUnordered:
        return lower_order_test(b, inst);
    case SpvOpLessOrGreater:
        return ir_build_compare(b, SpvOpFOrdNotEqual, ir_operand(inst, 0), ir_operand(inst, 1));
    case SpvOpFDiv:
        return lower_division(maths, inst);
    case SpvOpFRem:
        return lower_builtin(maths, inst, IR_CL(Fmod));
    case SpvOpFMod:
        return lower_modulo(maths, inst);
    case IR_CL(Bitselect):
        return lower_bitselect(b, inst);
    default:
        return inst->op - IR_CL_BASE < COUNT_OF(builtins) ? lower_builtin(maths, inst, inst->op) : NULL;
    }
}

void vulkan_maths(IrModule *module)
{
    Maths maths = { .module = module };
    uint32_t first_imported = module->functions.count;
    IR_EACH_FUNCTION(function, module) {
        maths.in_library = function_index >= first_imported;
        if (maths.in_library) {
            function->control = SpvFunctionControlMaskNone; /* the driver knows best what to inline */
            builtins_resolve_function(function);
        }
        IR_EACH_FUNCTION_INST(inst, function) {
            maths.builder = ir_builder_before(inst);
            IrValue *replacement = lower(&maths, inst);
            if (replacement)
                ir_replace(inst, replacement);
        }
    }
}
