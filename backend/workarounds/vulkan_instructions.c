/* Rewrites single instructions that a Vulkan driver gets wrong.
 *
 * Requires legal types. Leaves divisions for vulkan_arithmetic(). */
#include <math.h>

#include "backend/vulkan/maths.h"

#define SIGN_BIT 0x80000000U
#define QUIET_NAN_BITS 0x7fc00000U
#define MINUS_ONE_BITS 0xbf800000U

static bool is_either_zero(const IrValue *scalar)
{
    return scalar->op == SpvOpConstant && !ir_constant_bits(scalar, 0, scalar->type->bits - 1);
}

/* The scalar in a lane, or NULL if only an extraction would give it. */
static IrValue *known_lane(IrModule *module, IrValue *value, uint32_t lane)
{
    enum { MOST_INSERTS = 4 };
    if (value->type->kind != IR_TYPE_VECTOR)
        return value;
    for (int i = 0; i < MOST_INSERTS && value->op == SpvOpCompositeInsert; i++, value = ir_operand(value, 1))
        if (ir_operand(value, 2) == ir_literal(module, lane))
            return ir_operand(value, 0);
    if (value->op == SpvOpCompositeConstruct && value->operand_count == value->type->count)
        return ir_operand(value, lane);
    return ir_is_constant(value) ? ir_constant_member(module, value, lane) : NULL;
}

static IrValue *lane_of(IrBuilder *b, IrValue *value, uint32_t lane)
{
    IrValue *scalar = known_lane(b->module, value, lane);
    return scalar ? scalar : ir_build_extract(b, value, lane);
}

static bool has_zero_lane(IrModule *module, IrValue *value)
{
    for (uint32_t lane = 0; lane < ir_type_lanes(value->type); lane++) {
        const IrValue *scalar = known_lane(module, value, lane);
        if (scalar && is_either_zero(scalar))
            return true;
    }
    return false;
}

static IrValue *divide_lane(IrBuilder *b, const IrValue *inst, IrValue *x, IrValue *y)
{
    IrModule *module = b->module;
    IrValue *constant = is_either_zero(y) ? y : x, *other = is_either_zero(y) ? x : y;
    if (!is_either_zero(constant))
        return ir_build_like(b, inst, x->type, (IrValue *[]){ x, y }, 2);
    double result = (constant == y ? INFINITY : 0.0) * (ir_is_zero(constant) ? 1 : -1);
    IrValue *zero = ir_zero(module, x->type);
    IrValue *negative = ir_build_compare(b, SpvOpFOrdLessThan, other, zero);
    IrValue *otherwise =
        ir_build_select(b, negative, ir_float(module, x->type, -result), ir_float(module, x->type, NAN));
    return ir_build_select(b, ir_build_compare(b, SpvOpFOrdGreaterThan, other, zero), ir_float(module, x->type, result),
                           otherwise);
}

static IrValue *convert(IrBuilder *b, IrValue *x, const IrType *type)
{
    return x->type == type ? x : IR_BUILD(b, SpvOpFConvert, type, x);
}

static IrValue *multiply_lane(IrBuilder *b, IrValue *x, IrValue *y)
{
    IrModule *module = b->module;
    IrValue *constant = is_either_zero(y) ? y : x, *other = is_either_zero(y) ? x : y;
    if (!is_either_zero(constant))
        return ir_build_binary(b, SpvOpFMul, x, y);
    /* The target may have no integer as wide as a double, whose sign survives narrowing. */
    const IrType *single = ir_type_float(module, 32);
    IrValue *sign = ir_build_bitcast(b, convert(b, other, single), ir_type_int(module, 32));
    sign = ir_build_binary_int(b, SpvOpBitwiseAnd, ir_is_zero(constant) ? sign : ir_build_unary(b, SpvOpNot, sign),
                               SIGN_BIT);
    IrValue *finite = ir_build_compare(b, SpvOpFOrdLessThan, other, ir_float(module, x->type, INFINITY));
    finite = ir_build_binary(b, SpvOpLogicalAnd, finite,
                             ir_build_compare(b, SpvOpFOrdGreaterThan, other, ir_float(module, x->type, -INFINITY)));
    IrValue *bits = ir_build_select(b, finite, sign, ir_u32(module, QUIET_NAN_BITS));
    return convert(b, ir_build_bitcast(b, bits, single), x->type);
}

/* Lavapipe folds a product or quotient with a constant zero without regard to the other operand's sign or class. */
static bool has_zero_operand(IrModule *module, const IrValue *inst)
{
    return ir_type_scalar(inst->type)->bits >= 32 &&
           (has_zero_lane(module, ir_operand(inst, 0)) || has_zero_lane(module, ir_operand(inst, 1)));
}

static IrValue *compute_with_zeros(IrBuilder *b, const IrValue *inst)
{
    IrValue *lanes[4] = { 0 };
    uint32_t count = ir_type_lanes(ir_operand(inst, 0)->type);
    for (uint32_t lane = 0; lane < count; lane++) {
        IrValue *x = lane_of(b, ir_operand(inst, 0), lane), *y = lane_of(b, ir_operand(inst, 1), lane);
        lanes[lane] = inst->op == SpvOpFDiv ? divide_lane(b, inst, x, y) : multiply_lane(b, x, y);
    }
    for (uint32_t lane = 1; inst->op == SpvOpDot && lane < count; lane++)
        lanes[0] = ir_build_binary(b, SpvOpFAdd, lanes[0], lanes[lane]);
    IrValue *result = ir_build_construct(b, inst->type, lanes);
    return inst->op == IR_GLSL(Fma) ? ir_build_binary(b, SpvOpFAdd, result, ir_operand(inst, 2)) : result;
}

/* Lavapipe 22.3 drops a constant +0 from a sum, which must turn -0 into +0. */
static IrValue *add_to_zero(IrBuilder *b, const IrValue *inst)
{
    bool adds_zero = inst->op == IR_GLSL(Fma) ? ir_is_zero(ir_operand(inst, 2))
                                              : ir_is_zero(ir_operand(inst, 0)) ||
                                                    (inst->op == SpvOpFAdd && ir_is_zero(ir_operand(inst, 1)));
    if (!adds_zero)
        return NULL;
    IrValue *operands[3];
    for (uint32_t i = 0; i < inst->operand_count; i++)
        operands[i] = ir_operand(inst, i);
    IrValue *sum = ir_build_like(b, inst, inst->type, operands, inst->operand_count);
    IrValue *zero = ir_zero(b->module, inst->type);
    return ir_build_select(b, ir_build_compare(b, SpvOpFOrdEqual, sum, zero), zero, sum);
}

static IrValue *rewrite_zero_operands(IrBuilder *b, const IrValue *inst)
{
    if (inst->op != SpvOpFDiv && !float_keeps_special_values(b->module, inst->type, inst->flags))
        return NULL;
    if (inst->op != SpvOpFAdd && inst->op != SpvOpFSub && has_zero_operand(b->module, inst))
        return compute_with_zeros(b, inst);
    return inst->op == SpvOpFAdd || inst->op == SpvOpFSub || inst->op == IR_GLSL(Fma) ? add_to_zero(b, inst) : NULL;
}

/* Without AVX-512, lavapipe computes Trunc and RoundEven of doubles as if they were floats. Its Floor and Ceil are
 * right. As with those instructions, the sign of a zero result is left open. */
static IrValue *round_double(IrBuilder *b, const IrValue *inst)
{
    IrValue *x = ir_operand(inst, 0);
    IrValue *negative = ir_build_compare(b, SpvOpFOrdLessThan, x, ir_zero(b->module, x->type));
    if (inst->op == IR_GLSL(Trunc)) {
        IrValue *above = ir_build_unary(b, IR_GLSL(Ceil), x);
        return ir_build_select(b, negative, above, ir_build_unary(b, IR_GLSL(Floor), x));
    }
    /* From 2^52 on every double is an integer, so the sum does the rounding. */
    IrValue *limit = ir_float(b->module, x->type, 0x1p52);
    IrValue *shift = ir_build_select(b, negative, ir_float(b->module, x->type, -0x1p52), limit);
    IrValue *rounded = ir_build_binary(b, SpvOpFSub, ir_build_binary(b, SpvOpFAdd, x, shift), shift);
    IrValue *small = ir_build_compare(b, SpvOpFOrdLessThan, ir_build_unary(b, IR_GLSL(FAbs), x), limit);
    return ir_build_select(b, small, rounded, x);
}

static bool has_minus_one_bits(IrModule *module, IrValue *value)
{
    const IrType *scalar = ir_type_scalar(value->type);
    return value == (scalar->kind == IR_TYPE_FLOAT ? ir_float(module, value->type, -1)
                                                   : ir_int(module, value->type, MINUS_ONE_BITS));
}

/* Lavapipe 22.3 makes a choice between the bits of -1.0f and 0 by negating 1.0f or 0.0f, which gives -0.0f. It
 * is right if the sign and the exponent are chosen apart. */
static IrValue *select_minus_one(IrBuilder *b, const IrValue *inst)
{
    IrModule *module = b->module;
    const IrType *scalar = ir_type_scalar(inst->type);
    if ((scalar->kind != IR_TYPE_FLOAT && scalar->kind != IR_TYPE_INT) || scalar->bits != 32)
        return NULL;
    bool first_is_zero = ir_is_zero(ir_operand(inst, 1));
    if (!ir_is_zero(ir_operand(inst, first_is_zero ? 1 : 2)) ||
        !has_minus_one_bits(module, ir_operand(inst, first_is_zero ? 2 : 1)))
        return NULL;
    const IrType *type = float_bits_type(module, inst->type);
    const uint32_t fields[] = { SIGN_BIT, MINUS_ONE_BITS - SIGN_BIT };
    IrValue *chosen[2];
    for (uint32_t i = 0; i < 2; i++)
        chosen[i] = ir_build_select(b, ir_operand(inst, 0), ir_int(module, type, first_is_zero ? 0 : fields[i]),
                                    ir_int(module, type, first_is_zero ? fields[i] : 0));
    return ir_build_bitcast(b, ir_build_binary(b, SpvOpBitwiseOr, chosen[0], chosen[1]), inst->type);
}

/* Returns the value that replaces inst, or NULL if it stays. */
static IrValue *rewrite(IrModule *module, IrValue *inst)
{
    const Target *target = module->target;
    IrBuilder b = ir_builder_before(inst);
    switch (inst->op) {
    case SpvOpFAdd:
    case SpvOpFSub:
    case SpvOpFDiv:
    case SpvOpFMul:
    case SpvOpDot:
    case IR_GLSL(Fma):
        return target_works_around(target, WORKAROUND_ZERO_OPERANDS) ? rewrite_zero_operands(&b, inst) : NULL;
    case IR_GLSL(Trunc):
    case IR_GLSL(RoundEven):
        return target_works_around(target, WORKAROUND_DOUBLE_ROUNDING) && ir_type_scalar(inst->type)->bits == 64
                   ? round_double(&b, inst)
                   : NULL;
    case SpvOpSelect:
        return target_works_around(target, WORKAROUND_SELECT_MINUS_ONE) ? select_minus_one(&b, inst) : NULL;
    default:
        return NULL;
    }
}

void workaround_vulkan_instructions(IrModule *module)
{
    IR_EACH_FUNCTION(function, module) {
        IR_EACH_FUNCTION_INST(inst, function) {
            IrValue *replacement = rewrite(module, inst);
            if (replacement)
                ir_replace(inst, replacement);
        }
    }
}
