/* Conversions for Vulkan, which has no saturation and lets each device choose how to round. Our own code therefore does
 * directed rounding. It also rounds to half, which some devices truncate, unless the module can ask for the nearest. */
#include <math.h>

#include "backend/lower/integers.h"
#include "backend/vulkan/maths.h"

static IrValue *rounding_mode(IrModule *module, IrRounding rounding)
{
    static const SpvFPRoundingMode modes[] = {
        [IR_ROUND_DEFAULT] = SpvFPRoundingModeRTE, [IR_ROUND_EVEN] = SpvFPRoundingModeRTE,
        [IR_ROUND_ZERO] = SpvFPRoundingModeRTZ,    [IR_ROUND_UP] = SpvFPRoundingModeRTP,
        [IR_ROUND_DOWN] = SpvFPRoundingModeRTN,
    };
    return ir_u32(module, modes[rounding]);
}

/* The encoding of x as a half or a float, in an integer of that size. */
static IrValue *narrowed_bits(Maths *maths, IrValue *x, uint32_t bits, IrValue *mode)
{
    const char *name = bits == 16 ? "to_half" : "to_float";
    if (float_format(x->type).bits == 32 && mode == rounding_mode(maths->module, IR_ROUND_EVEN))
        name = "to_nearest_half";
    IrFunction *function = maths_function(maths, name, x->type);
    IrValue *encoded = maths_call(maths, function, (IrValue *[]){ x, mode });
    return ir_build_resize(&maths->builder, encoded,
                           ir_type_like(maths->module, x->type, ir_type_int(maths->module, bits)), false);
}

static IrValue *narrow(Maths *maths, IrValue *x, uint32_t bits, IrRounding rounding)
{
    IrValue *encoded = narrowed_bits(maths, x, bits, rounding_mode(maths->module, rounding));
    return ir_build_bitcast(&maths->builder, encoded, float_type_like(maths->module, x->type, bits));
}

IrValue *maths_round_to_half(Maths *maths, IrValue *x, IrRounding rounding)
{
    const IrModule *module = maths->module;
    bool device_rounds =
        target_has_feature(module->target, FEATURE(shaderRoundingModeRTEFloat16)) && !module->options->relaxed_math;
    if (device_rounds && rounding == IR_ROUND_DEFAULT && float_format(x->type).bits == 32)
        return IR_BUILD(&maths->builder, SpvOpFConvert, float_type_like(maths->module, x->type, 16), x);
    return narrow(maths, x, 16, rounding);
}

static IrValue *float_to_float(Maths *maths, IrValue *inst)
{
    IrValue *x = ir_operand(inst, 0);
    uint32_t bits = ir_type_scalar(inst->type)->bits;
    if (float_is_half(inst->type))
        return maths_round_to_half(maths, x, inst->rounding);
    if (bits < ir_type_scalar(x->type)->bits && inst->rounding)
        return narrow(maths, x, bits, inst->rounding);
    inst->rounding = IR_ROUND_DEFAULT;
    return NULL;
}

/* ---- To integers ---- */

static IrValue *round_to_integer(IrBuilder *b, IrValue *x, IrRounding rounding)
{
    static const IrOp instructions[] = {
        [IR_ROUND_EVEN] = IR_GLSL(RoundEven),
        [IR_ROUND_UP] = IR_GLSL(Ceil),
        [IR_ROUND_DOWN] = IR_GLSL(Floor),
    };
    return instructions[rounding] ? ir_build_unary(b, instructions[rounding], x) : x;
}

static IrValue *saturate(IrBuilder *b, IrOp op, IrValue *x, const IrType *type)
{
    IrModule *module = b->module;
    FloatFormat format = float_format(x->type);
    bool is_signed = op == SpvOpConvertFToS;
    int value_bits = (int)ir_type_scalar(type)->bits - is_signed;
    int precision = (int)format.fraction_bits + 1;

    /* The greatest float that converts, which for a short integer is also the greatest result. */
    bool is_short = value_bits <= precision;
    double limit = ldexp(1, value_bits);
    double greatest = is_short ? limit - 1 : ldexp(1 - ldexp(1, -precision), (int)fmin(value_bits, format.bias + 1));
    double least = is_short ? -limit : -greatest;

    IrValue *clamped = IR_BUILD(b, IR_GLSL(NClamp), x->type, x, ir_float(module, x->type, is_signed ? least : 0),
                                ir_float(module, x->type, greatest));
    IrValue *result = IR_BUILD(b, op, type, clamped);
    if (is_short)
        return result;

    IrValue *maximum = ir_build_binary_int(b, SpvOpShiftRightLogical, ir_int(module, type, -1), is_signed);
    IrValue *above = ir_build_compare(b, SpvOpFOrdGreaterThan, x, ir_float(module, x->type, greatest));
    result = ir_build_select(b, above, maximum, result);
    if (!is_signed)
        return result;
    IrValue *below = ir_build_compare(b, SpvOpFOrdLessThan, x, ir_float(module, x->type, least));
    return ir_build_select(b, below, ir_build_unary(b, SpvOpNot, maximum), result);
}

static IrValue *float_to_integer(IrBuilder *b, IrValue *inst)
{
    if (!inst->rounding && !(inst->flags & IR_SATURATE))
        return NULL;

    IrValue *x = float_build_promote(b, ir_operand(inst, 0));
    if (!(inst->flags & IR_SATURATE))
        return IR_BUILD(b, inst->op, inst->type, round_to_integer(b, x, inst->rounding));

    /* NClamp takes NaN to the least result, which is right if that is zero. */
    if (inst->op == SpvOpConvertFToS)
        x = ir_build_select(b, float_build_is_nan(b, x), ir_zero(b->module, x->type), x);
    return saturate(b, inst->op, round_to_integer(b, x, inst->rounding), inst->type);
}

/* ---- From integers ---- */

static IrValue *round_integers(IrBuilder *b, const IrValue *inst)
{
    IrValue **lanes = ARENA_ARRAY(b->module->arena, IrValue *, ir_type_lanes(inst->type));
    for (uint32_t lane = 0; lane < ir_type_lanes(inst->type); lane++) {
        IrValue *integer = ir_build_extract(b, ir_operand(inst, 0), lane);
        IrValue *conversion = ir_value_new(b->module, inst->op, ir_type_scalar(inst->type), &integer, 1);
        conversion->rounding = inst->rounding;
        lanes[lane] = integer_expand_to_float(b, conversion);
    }
    return ir_build_construct(b, inst->type, lanes);
}

static IrValue *integer_to_float(Maths *maths, IrValue *inst)
{
    IrBuilder *b = &maths->builder;
    IrValue *x = ir_operand(inst, 0);
    if (ir_type_scalar(x->type)->bits <= float_format(inst->type).fraction_bits + 1) {
        inst->rounding = IR_ROUND_DEFAULT;
        return NULL;
    }
    /* A float holds exactly every integer that does not overflow a half. */
    if (float_is_half(inst->type))
        return maths_round_to_half(maths, IR_BUILD(b, inst->op, float_type_like(b->module, x->type, 32), x),
                                   inst->rounding);
    return inst->rounding ? round_integers(b, inst) : NULL;
}

IrValue *maths_lower_conversion(Maths *maths, IrValue *inst)
{
    if (inst->op == SpvOpFConvert)
        return float_to_float(maths, inst);
    if (inst->op == SpvOpConvertFToS || inst->op == SpvOpConvertFToU)
        return float_to_integer(&maths->builder, inst);
    return integer_to_float(maths, inst);
}

/* ---- vload_half and vstore_half, which need no half type ---- */

typedef struct HalfAccess {
    IrValue *pointer;
    const IrType *stored; /* 16-bit integers */
    uint32_t align;
} HalfAccess;

/* The instruction's offset and pointer are its operands from `first` on. */
static HalfAccess locate_halves(IrBuilder *b, const IrValue *inst, uint32_t first, const IrType *shape)
{
    const IrType *element = ir_type_int(b->module, 16);
    const IrType *stored = ir_type_like(b->module, shape, element);
    bool aligned =
        inst->op == IR_CL(Vloada_halfn) || inst->op == IR_CL(Vstorea_halfn) || inst->op == IR_CL(Vstorea_halfn_r);

    IrValue *index = ir_operand(inst, first);
    if (!aligned)
        index = ir_build_binary_int(b, SpvOpIMul, index, ir_type_lanes(shape));
    return (HalfAccess){
        .pointer = ir_build_offset(b, ir_operand(inst, first + 1), aligned ? stored : element, index),
        .stored = stored,
        .align = aligned ? stored->align : element->align,
    };
}

/* The device's instruction, which may flush a denormal. */
static IrValue *unpack_halves(IrBuilder *b, IrValue *bits, const IrType *type)
{
    const IrType *pair = ir_type_vector(b->module, ir_type_scalar(type), 2);
    IrValue **lanes = ARENA_ARRAY(b->module->arena, IrValue *, ir_type_lanes(type));
    for (uint32_t lane = 0; lane < ir_type_lanes(type); lane++)
        lanes[lane] =
            ir_build_extract(b, IR_BUILD(b, IR_GLSL(UnpackHalf2x16), pair, ir_build_extract(b, bits, lane)), 0);
    return ir_build_construct(b, type, lanes);
}

IrValue *maths_lower_half_access(Maths *maths, IrValue *inst)
{
    IrBuilder *b = &maths->builder;
    IrModule *module = maths->module;
    if (inst->type->kind != IR_TYPE_VOID) {
        HalfAccess access = locate_halves(b, inst, 0, inst->type);
        IrValue *halves = ir_build_load(b, access.stored, access.pointer, access.align);
        IrValue *bits = ir_build_resize(b, halves, float_bits_type(module, inst->type), false);
        if (module->options->relaxed_math)
            return unpack_halves(b, bits, inst->type);
        return maths_call(maths, maths_function(maths, "from_half", inst->type), &bits);
    }

    IrValue *x = ir_operand(inst, 0);
    uint32_t mode = inst->operand_count > 3 ? (uint32_t)ir_operand(inst, 3)->words[0] : SpvFPRoundingModeRTE;
    IrValue *halves = narrowed_bits(maths, x, 16, ir_u32(module, mode));
    HalfAccess access = locate_halves(b, inst, 1, x->type);
    return ir_build_store(b, access.pointer, halves, access.align);
}
