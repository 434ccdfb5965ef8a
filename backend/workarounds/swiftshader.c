/* Rewrites single instructions that SwiftShader gets wrong. Each new form is a choice on SpecConstantDriver, of which
 * nothing is left once a driver has specialised the module.
 *
 * It follows the last simplification, which would undo it. */
#include "backend/passes.h"
#include "backend/vulkan/interface.h"
#include "spirv/interface.h"

/* What is built once at the start of a function, or NULL. */
typedef struct Conditions {
    IrFunction *function;
    IrValue *always, *is_swiftshader;
} Conditions;

static IrValue *compare_driver(IrFunction *function, IrValue **condition, IrOp op, uint32_t value)
{
    if (!*condition) {
        IrBuilder b = ir_builder_at_start(function->first);
        *condition = ir_build_compare_int(&b, op, vulkan_driver(b.module), value);
    }
    return *condition;
}

/* Whether it is the sum, a lane or the like of something read from outside, and so can never become a constant. */
static bool is_from_outside(const IrValue *value)
{
    enum { MOST_STEPS = 8 };
    for (int i = 0; i < MOST_STEPS; i++, value = ir_operand(value, 0)) {
        if (value->op == SpvOpLoad) {
            SpvStorageClass space = ir_operand(value, 0)->type->space;
            return space != SpvStorageClassFunction && space != SpvStorageClassPrivate;
        }
        if (ir_op_kind(value->op) == OPCODE_IMAGE)
            return true;
        if (value->op != SpvOpIAdd && value->op != SpvOpISub && value->op != SpvOpFAdd && value->op != SpvOpFSub &&
            value->op != SpvOpBitcast && value->op != SpvOpCompositeExtract &&
            ir_op_kind(value->op) != OPCODE_NUMBER_CONVERSION)
            return false;
    }
    return false;
}

/* SwiftShader runs spirv-opt, which inlines and unrolls, and then has two faults where the operands of these are
 * constant, if only in a loop's first iteration. It compares signed integers as unsigned, since their type is. And
 * under float controls it folds none of them, but takes the result for undefined, so that a phi drops it. */
static bool is_misfolded(IrOp op)
{
    static const IrOp folded[] = {
        IR_GLSL(SMin), IR_GLSL(UMin),  IR_GLSL(FMin),   IR_GLSL(NMin),   IR_GLSL(SMax),   IR_GLSL(UMax),
        IR_GLSL(FMax), IR_GLSL(NMax),  IR_GLSL(SClamp), IR_GLSL(UClamp), IR_GLSL(FClamp), IR_GLSL(NClamp),
        IR_GLSL(FMix), IR_GLSL(Sin),   IR_GLSL(Cos),    IR_GLSL(Tan),    IR_GLSL(Asin),   IR_GLSL(Acos),
        IR_GLSL(Atan), IR_GLSL(Atan2), IR_GLSL(Exp),    IR_GLSL(Exp2),   IR_GLSL(Log),    IR_GLSL(Log2),
        IR_GLSL(Pow),  IR_GLSL(Sqrt),
    };
    for (size_t i = 0; ir_op_set(op) == IR_SET_GLSL && i < COUNT_OF(folded); i++)
        if (op == folded[i])
            return true;
    return false;
}

/* Float arithmetic is folded only where these are too, and rightly. */
static bool is_safe_operand(const IrValue *value)
{
    return ir_op_kind(value->op) == OPCODE_FLOAT_ARITHMETIC || is_from_outside(value);
}

/* One safe operand is enough, but for a clamp it must be the first. */
static void hide_operand(Conditions *conditions, IrValue *inst)
{
    IrValue *x = ir_operand(inst, 0);
    if (is_safe_operand(x) || (inst->operand_count == 2 && is_safe_operand(ir_operand(inst, 1))))
        return;
    IrValue *always = compare_driver(conditions->function, &conditions->always, SpvOpINotEqual, UINT32_MAX);
    IrBuilder b = ir_builder_before(inst);
    inst->operands[0] = ir_build_select(&b, always, x, ir_undef(b.module, x->type));
}

/* SwiftShader converts the low 31 bits of a uint, and then adds 2^31. */
static bool may_round_twice(const IrValue *inst)
{
    if (inst->op != SpvOpConvertUToF || ir_type_scalar(inst->type)->bits != 32)
        return false;
    const IrValue *x = ir_operand(inst, 0);
    uint64_t constant = 0;
    bool is_small = (x->op == SpvOpBitwiseAnd || x->op == SpvOpShiftRightLogical) &&
                    ir_match_int(ir_operand(x, 1), &constant) && constant > 0 && constant <= INT32_MAX;
    return ir_type_scalar(x->type)->bits == 32 && !is_small;
}

/* Both parts convert exactly. */
static void convert_in_parts(Conditions *conditions, IrValue *inst)
{
    enum { LOW_BITS = 0xff };
    IrValue *chosen =
        compare_driver(conditions->function, &conditions->is_swiftshader, SpvOpIEqual, INTERFACE_DRIVER_SWIFTSHADER);
    IrBuilder b = ir_builder_before(inst);
    IrValue *x = ir_operand(inst, 0), *low = ir_build_binary_int(&b, SpvOpBitwiseAnd, x, LOW_BITS);
    IrValue *high = IR_BUILD(&b, SpvOpConvertUToF, inst->type, ir_build_binary(&b, SpvOpBitwiseXor, x, low));
    IrValue *sum = ir_build_binary(&b, SpvOpFAdd, high, IR_BUILD(&b, SpvOpConvertUToF, inst->type, low));
    ir_replace(inst, ir_build_select(&b, chosen, sum, ir_build_like(&b, inst, inst->type, &x, 1)));
}

void workaround_swiftshader(IrModule *module)
{
    const Target *target = module->target;
    bool hides = target_works_around(target, WORKAROUND_CONSTANT_OPERANDS);
    bool converts = target_works_around(target, WORKAROUND_UINT_TO_FLOAT);
    IR_EACH_FUNCTION(function, module) {
        Conditions conditions = { .function = function };
        IR_EACH_FUNCTION_INST(inst, function) {
            if (hides && is_misfolded(inst->op))
                hide_operand(&conditions, inst);
            else if (converts && may_round_twice(inst))
                convert_in_parts(&conditions, inst);
        }
    }
}
