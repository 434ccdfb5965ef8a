/* Mends the arithmetic that Vulkan defines for fewer operands than OpenCL does.
 *
 * Requires legal types. Leaves no SRem or SMod, and no float division whose divisor may be too large for the device. */
#include <string.h>

#include "backend/passes.h"

/* Vulkan's division is accurate for divisors up to this. */
#define GREATEST_DIVISOR 0x1p126F

/* Vulkan's remainders are undefined for a negative operand, but its division is not. */
static IrValue *signed_remainder(IrBuilder *b, const IrValue *inst)
{
    IrValue *dividend = ir_operand(inst, 0), *divisor = ir_operand(inst, 1);
    IrValue *multiple = ir_build_binary(b, SpvOpIMul, ir_build_binary(b, SpvOpSDiv, dividend, divisor), divisor);
    IrValue *remainder = ir_build_binary(b, SpvOpISub, dividend, multiple);
    if (inst->op == SpvOpSRem)
        return remainder;

    /* SMod takes the sign of the divisor. */
    IrValue *opposite =
        ir_build_compare_int(b, SpvOpSLessThan, ir_build_binary(b, SpvOpBitwiseXor, remainder, divisor), 0);
    IrValue *wraps =
        ir_build_binary(b, SpvOpLogicalAnd, opposite, ir_build_compare_int(b, SpvOpINotEqual, remainder, 0));
    return ir_build_select(b, wraps, ir_build_binary(b, SpvOpIAdd, remainder, divisor), remainder);
}

static bool is_constant_within(IrModule *module, IrValue *value, float limit)
{
    if (!ir_is_constant(value))
        return false;
    for (uint32_t lane = 0; lane < ir_type_lanes(value->type); lane++) {
        IrValue *scalar = value->type->kind == IR_TYPE_VECTOR ? ir_constant_member(module, value, lane) : value;
        uint32_t bits = scalar->op == SpvOpConstant ? (uint32_t)scalar->words[0] : 0;
        float number;
        memcpy(&number, &bits, sizeof number);
        if (number > limit || number < -limit)
            return false;
    }
    return true;
}

static bool is_safe_divisor(IrModule *module, IrValue *divisor)
{
    switch (divisor->op) {
    case SpvOpConvertSToF:
    case SpvOpConvertUToF:
        return true;
    default:
        return is_constant_within(module, divisor, GREATEST_DIVISOR);
    }
}

/* A device may multiply by the reciprocal, which vanishes for a huge divisor. Scaling both operands is exact, unless
 * the quotient underflows anyway, as it always does for a dividend of at most 1. */
static void guard_division(IrModule *module, IrValue *inst)
{
    IrValue *divisor = ir_operand(inst, 1);
    if (ir_type_scalar(inst->type)->bits != 32 || inst->flags & (IR_APPROXIMATE | IR_RECIPROCAL) ||
        module->options->relaxed_math || is_safe_divisor(module, divisor) ||
        is_constant_within(module, ir_operand(inst, 0), 1))
        return;

    IrBuilder b = ir_builder_before(inst);
    IrValue *huge = ir_build_compare(&b, SpvOpFOrdGreaterThan, ir_build_unary(&b, IR_GLSL(FAbs), divisor),
                                     ir_float(module, inst->type, GREATEST_DIVISOR));
    IrValue *factor = ir_build_select(&b, huge, ir_float(module, inst->type, 0.25), ir_float(module, inst->type, 1));
    for (uint32_t i = 0; i < 2; i++)
        inst->operands[i] = ir_build_binary(&b, SpvOpFMul, ir_operand(inst, i), factor);
}

void vulkan_arithmetic(IrModule *module)
{
    IR_EACH_FUNCTION(function, module) {
        IR_EACH_FUNCTION_INST(inst, function) {
            IrBuilder b = ir_builder_before(inst);
            if (inst->op == SpvOpFDiv)
                guard_division(module, inst);
            else if (inst->op == SpvOpSRem || inst->op == SpvOpSMod)
                ir_replace(inst, signed_remainder(&b, inst));
        }
    }
}
