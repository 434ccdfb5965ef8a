/* Conversions between floats and integers of any width. They work on the float's bits, so they are exact in every
 * rounding mode whatever the device's own conversions do. */
#include "backend/lower/float_format.h"
#include "backend/lower/integers.h"

static const IrType *wider(const IrType *x, const IrType *y)
{
    return x->bits > y->bits ? x : y;
}

/* Whether a directed rounding takes this value's magnitude up. */
static IrValue *rounds_away(IrBuilder *b, IrRounding rounding, IrValue *negative)
{
    if (rounding == IR_ROUND_UP)
        return ir_build_unary(b, SpvOpLogicalNot, negative);
    return rounding == IR_ROUND_DOWN ? negative : ir_bool(b->module, rounding != IR_ROUND_ZERO);
}

/* Whether to add one to `kept`, given the bits below it at the top of `rest`, whose lowest bit is clear. */
static IrValue *rounds_up(IrBuilder *b, IrRounding rounding, IrValue *away, IrValue *kept, IrValue *rest)
{
    if (rounding != IR_ROUND_DEFAULT && rounding != IR_ROUND_EVEN)
        return ir_build_binary(b, SpvOpLogicalAnd, away, ir_build_compare_int(b, SpvOpINotEqual, rest, 0));
    IrValue *odd = ir_build_binary_int(b, SpvOpBitwiseAnd, kept, 1);
    IrValue *half = integer_minimum(b->module, rest->type, true);
    return ir_build_compare(b, SpvOpUGreaterThan, ir_build_binary(b, SpvOpBitwiseOr, rest, odd), half);
}

IrValue *integer_expand_to_float(IrBuilder *b, const IrValue *inst)
{
    IrModule *module = b->module;
    FloatFormat format = float_format(inst->type);
    const IrType *encoding = ir_type_int(module, format.bits);
    IrValue *x = ir_operand(inst, 0);
    IrValue *negative = ir_bool(module, false);
    if (inst->op == SpvOpConvertSToF) {
        negative = integer_is_negative(b, x);
        x = integer_negate_if(b, negative, x);
    }
    x = ir_build_resize(b, x, wider(x->type, encoding), false);
    uint32_t width = x->type->bits;
    uint32_t precision = format.fraction_bits + 1;

    IrValue *length = integer_bit_length(b, x);
    IrValue *top =
        integer_shift(b, SpvOpShiftLeftLogical, x, ir_build_binary(b, SpvOpISub, ir_u32(module, width), length));
    IrValue *kept = ir_build_binary_int(b, SpvOpShiftRightLogical, top, width - precision);
    IrValue *rest = ir_build_binary_int(b, SpvOpShiftLeftLogical, top, precision);
    IrValue *away = rounds_away(b, inst->rounding, negative);
    IrValue *up = ir_build_resize(b, rounds_up(b, inst->rounding, away, kept, rest), encoding, false);

    /* The leading one of `kept` adds one to the exponent, and so does a carry out of the fraction. */
    IrValue *bits = ir_build_resize(b, ir_build_binary_int(b, SpvOpIAdd, length, format.bias - 2), encoding, false);
    bits = ir_build_binary_int(b, SpvOpShiftLeftLogical, bits, format.fraction_bits);
    bits = ir_build_binary(b, SpvOpIAdd, bits, ir_build_resize(b, kept, encoding, false));
    bits = ir_build_binary(b, SpvOpIAdd, bits, up);
    if (width > format.bias + 1) {
        IrValue *limit = ir_build_select(b, away, ir_int(module, encoding, format.infinity),
                                         ir_int(module, encoding, format.infinity - 1));
        bits = ir_build_select(b, ir_build_compare_int(b, SpvOpUGreaterThan, length, format.bias + 1), limit, bits);
    }
    IrValue *zero = ir_zero(module, encoding);
    bits = ir_build_select(b, ir_build_compare_int(b, SpvOpIEqual, length, 0), zero, bits);
    IrValue *sign = ir_build_select(b, negative, integer_minimum(module, encoding, true), zero);
    return ir_build_bitcast(b, ir_build_binary(b, SpvOpBitwiseOr, bits, sign), inst->type);
}

static IrValue *round_to_integral(IrBuilder *b, IrValue *x, IrRounding rounding)
{
    bool vulkan = legality_is_vulkan(b->module);
    switch (rounding) {
    case IR_ROUND_EVEN:
        return ir_build_unary(b, vulkan ? IR_GLSL(RoundEven) : IR_CL(Rint), x);
    case IR_ROUND_UP:
        return ir_build_unary(b, vulkan ? IR_GLSL(Ceil) : IR_CL(Ceil), x);
    case IR_ROUND_DOWN:
        return ir_build_unary(b, vulkan ? IR_GLSL(Floor) : IR_CL(Floor), x);
    default:
        return x;
    }
}

/* The integer part of a float without a sign, modulo the width of `type`. */
static IrValue *truncate_magnitude(IrBuilder *b, const FloatFormat *format, IrValue *bits, IrValue *exponent,
                                   const IrType *type)
{
    IrModule *module = b->module;
    int64_t leading_one = INT64_C(1) << format->fraction_bits;
    IrValue *significand = ir_build_binary_int(b, SpvOpBitwiseAnd, bits, leading_one - 1);
    significand = ir_build_binary_int(b, SpvOpBitwiseOr, significand, leading_one);

    IrValue *scale = ir_build_binary_int(b, SpvOpISub, exponent, format->fraction_bits);
    IrValue *small = integer_shift(b, SpvOpShiftRightLogical, significand, ir_build_unary(b, SpvOpSNegate, scale));
    small = ir_build_resize(b, small, type, false);
    IrValue *large = integer_shift(b, SpvOpShiftLeftLogical, ir_build_resize(b, significand, type, false), scale);
    IrValue *result = ir_build_select(b, integer_is_negative(b, scale), small, large);
    return ir_build_select(b, integer_is_negative(b, exponent), ir_zero(module, type), result);
}

IrValue *integer_expand_from_float(IrBuilder *b, const IrValue *inst)
{
    IrModule *module = b->module;
    const IrType *type = inst->type;
    bool is_signed = inst->op == SpvOpConvertFToS;
    FloatFormat format = float_format(ir_operand(inst, 0)->type);
    const IrType *encoding = ir_type_int(module, format.bits);
    IrValue *bits = ir_build_bitcast(b, round_to_integral(b, ir_operand(inst, 0), inst->rounding), encoding);
    IrValue *negative = integer_is_negative(b, bits);
    bits = ir_build_binary(b, SpvOpBitwiseAnd, bits, integer_maximum(module, encoding, true));
    IrValue *exponent = ir_build_binary_int(b, SpvOpShiftRightLogical, bits, format.fraction_bits);
    exponent = ir_build_resize(b, exponent, ir_type_int(module, LIMB_BITS), false);
    exponent = ir_build_binary_int(b, SpvOpISub, exponent, format.bias);

    IrValue *result = truncate_magnitude(b, &format, bits, exponent, type);
    IrValue *zero = ir_zero(module, type);
    result = is_signed ? integer_negate_if(b, negative, result) : ir_build_select(b, negative, zero, result);
    if (!(inst->flags & IR_SATURATE))
        return result;

    /* Infinity has the exponent bias + 1, which a wide integer would hold. */
    uint32_t first_too_large = type->bits - is_signed < format.bias + 1 ? type->bits - is_signed : format.bias + 1;
    IrValue *too_large = ir_build_compare_int(b, SpvOpSGreaterThanEqual, exponent, first_too_large);
    IrValue *limit = ir_build_select(b, negative, integer_minimum(module, type, is_signed),
                                     integer_maximum(module, type, is_signed));
    result = ir_build_select(b, too_large, limit, result);
    return ir_build_select(b, ir_build_compare_int(b, SpvOpUGreaterThan, bits, format.infinity), zero, result);
}
