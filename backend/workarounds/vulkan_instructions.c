/* Rewrites single instructions that a Vulkan driver gets wrong.
 *
 * Requires legal types. Leaves divisions for vulkan_arithmetic(). */
#include "backend/vulkan/interface.h"
#include "backend/vulkan/maths.h"

#define SIGN_BIT 0x80000000U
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

/* A float +0 that the driver does not know, made once in each function. The product of two neighbours is even. */
static IrValue *opaque_zero(IrFunction *function, IrValue **zero)
{
    if (!*zero) {
        IrBuilder b = ir_builder_at_start(function->first);
        IrValue *group = ir_build_extract(&b, vulkan_load_input(&b, SpvBuiltInWorkgroupId, 3), 0);
        IrValue *even = ir_build_binary(&b, SpvOpIMul, group, ir_build_binary_int(&b, SpvOpIAdd, group, 1));
        *zero = ir_build_bitcast(&b, ir_build_binary_int(&b, SpvOpBitwiseAnd, even, 1), ir_type_float(b.module, 32));
    }
    return *zero;
}

/* Lavapipe folds a product or quotient with a constant zero without regard to the other operand's sign or class. 22.3
 * also drops a constant +0 from a sum, which must turn -0 into +0. */
static bool is_misfolded(const IrValue *inst, uint32_t operand, const IrValue *scalar)
{
    if (inst->op == SpvOpFAdd || inst->op == SpvOpFSub || operand == 2)
        return ir_is_zero(scalar) && (inst->op != SpvOpFSub || operand == 0);
    return is_either_zero(scalar) && scalar->type->bits >= 32;
}

static void hide_zero_operands(IrBuilder *b, IrValue *inst, IrValue **zero)
{
    if (inst->op != SpvOpFDiv && !float_keeps_special_values(b->module, inst->type, inst->flags))
        return;
    for (uint32_t i = 0; i < inst->operand_count; i++) {
        IrValue *operand = ir_operand(inst, i);
        for (uint32_t lane = 0; lane < ir_type_lanes(operand->type); lane++) {
            const IrValue *scalar = known_lane(b->module, operand, lane);
            if (!scalar || !is_misfolded(inst, i, scalar))
                continue;
            IrValue *opaque = opaque_zero(inst->block->function, zero);
            if (opaque->type != scalar->type)
                opaque = IR_BUILD(b, SpvOpFConvert, scalar->type, opaque);
            if (!ir_is_zero(scalar))
                opaque = ir_build_unary(b, SpvOpFNegate, opaque);
            inst->operands[i] = ir_build_insert(b, ir_operand(inst, i), lane, opaque);
        }
    }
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
static IrValue *rewrite(IrModule *module, IrValue *inst, IrValue **zero)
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
        if (target_works_around(target, WORKAROUND_ZERO_OPERANDS))
            hide_zero_operands(&b, inst, zero);
        return NULL;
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
        IrValue *zero = NULL;
        IR_EACH_FUNCTION_INST(inst, function) {
            IrValue *replacement = rewrite(module, inst, &zero);
            if (replacement)
                ir_replace(inst, replacement);
        }
    }
}
