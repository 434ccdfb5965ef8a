/* Integers of widths that the target lacks become ones that it has.
 *
 * Requires lower_integer_builtins() and lower_vectors(). Leaves only legal integers. First the operations that cannot
 * be done limb by limb are rewritten as simpler ones of the same width; then limbs.c splits what remains. */
#include "backend/lower/integers.h"
#include "backend/passes.h"

static bool is_int64(const IrValue *value)
{
    if (!value->type)
        return false;
    const IrType *scalar = ir_type_scalar(value->type);
    return scalar->kind == IR_TYPE_INT && scalar->bits == 64;
}

static bool touches_int64(const IrValue *inst)
{
    for (uint32_t i = 0; i < inst->operand_count; i++)
        if (is_int64(ir_operand(inst, i)))
            return true;
    return is_int64(inst);
}

/* What a GPU does on pairs of words in any case. */
static bool is_as_fast_in_limbs(const IrValue *inst)
{
    /* The host sets such a constant whole. */
    for (uint32_t i = 0; i < inst->operand_count; i++)
        if (ir_operand(inst, i)->op == SpvOpSpecConstant && is_int64(ir_operand(inst, i)))
            return false;
    if (inst->type->kind == IR_TYPE_VECTOR)
        return false;
    switch (inst->op) {
    case SpvOpPhi:
    case SpvOpSelect:
    case SpvOpFunctionCall:
    case SpvOpReturnValue:
    case SpvOpUConvert:
    case SpvOpSConvert:
    case SpvOpSNegate:
    case SpvOpIAdd:
    case SpvOpISub:
    case SpvOpIMul:
    case SpvOpNot:
    case SpvOpBitwiseAnd:
    case SpvOpBitwiseOr:
    case SpvOpBitwiseXor:
        return true;
    case SpvOpShiftLeftLogical:
    case SpvOpShiftRightLogical:
    case SpvOpShiftRightArithmetic:
        return ir_is_constant(ir_operand(inst, 1));
    default:
        return ir_op_compares_integers(inst->op);
    }
}

/* size_t and pointers leave some 64-bit arithmetic in many kernels. That alone is not worth demanding shaderInt64. */
static bool gains_from_int64(const IrModule *module)
{
    IR_EACH_FUNCTION(function, module)
        IR_EACH_BLOCK(block, function)
            IR_EACH_INST(inst, block)
                if (touches_int64(inst) && !is_as_fast_in_limbs(inst))
                    return true;
    return false;
}

/* Switches on the number of the matching label instead, which leaves the edges as they are. */
static void number_labels(IrValue *inst)
{
    IrBuilder b = ir_builder_before(inst);
    IrValue *selector = ir_operand(inst, 0);
    IrValue *number = ir_u32(b.module, 0);
    for (uint32_t i = 1; i < inst->operand_count; i++) {
        IrValue *matches = ir_build_compare(&b, SpvOpIEqual, selector, ir_operand(inst, i));
        inst->operands[i] = ir_u32(b.module, i);
        number = ir_build_select(&b, matches, inst->operands[i], number);
    }
    inst->operands[0] = number;
}

typedef IrValue *Expansion(IrBuilder *b, const IrValue *inst);

static Expansion *find_expansion(const Legality *legality, const IrValue *inst)
{
    switch (inst->op) {
    case SpvOpUDiv:
    case SpvOpUMod:
    case SpvOpSDiv:
    case SpvOpSRem:
    case SpvOpSMod:
        return limbs_are_several(legality, inst->type) ? integer_expand_division : NULL;
    case SpvOpConvertUToF:
    case SpvOpConvertSToF:
        return limbs_are_several(legality, ir_operand(inst, 0)->type) ? integer_expand_to_float : NULL;
    case SpvOpConvertFToU:
    case SpvOpConvertFToS:
        if ((inst->flags & IR_SATURATE) && legality_lacks_integer(legality, inst->type))
            return integer_expand_from_float;
        return limbs_are_several(legality, inst->type) ? integer_expand_from_float : NULL;
    default:
        return NULL;
    }
}

static void expand_operations(const Legality *legality, IrFunction *function)
{
    IR_EACH_FUNCTION_INST(inst, function) {
        Expansion *expand = find_expansion(legality, inst);
        if (expand) {
            IrBuilder b = ir_builder_before(inst);
            ir_replace(inst, expand(&b, inst));
        } else if (inst->op == SpvOpSwitch && limbs_are_several(legality, ir_operand(inst, 0)->type)) {
            number_labels(inst);
        }
    }
}

void lower_integers(IrModule *module)
{
    Legality legality = legality_of(module);
    if (legality_is_vulkan(module) && legality.int64)
        legality.int64 = gains_from_int64(module);
    IR_EACH_FUNCTION(function, module)
        expand_operations(&legality, function);
    limbs_split_module(module, legality);
}
