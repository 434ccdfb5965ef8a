#include "backend/promises.h"

#include "backend/lower/legality.h"

typedef struct Checker {
    const IrModule *module;
    Legality legality; /* once there is a target */
} Checker;

/* Of an instruction's result or of an operand. */
static bool has_type(const Checker *checker, const IrValue *inst, bool (*matches)(const Legality *, const IrType *))
{
    for (uint32_t i = 0; i < inst->operand_count; i++)
        if (ir_operand(inst, i)->type && matches(&checker->legality, ir_operand(inst, i)->type))
            return true;
    return matches(&checker->legality, inst->type);
}

static bool is_unstructured(const IrValue *inst)
{
    const IrBlock *block = inst->block;
    return (inst->op == SpvOpSwitch && !block->merge) ||
           (inst == block->last && ir_is_loop_header(block) && !block->continue_target);
}

static bool is_instance(const Checker *checker, const IrValue *inst, Construct construct)
{
    IrOp op = inst->op;
    const IrFunction *function = inst->block->function;
    switch (construct) {
    case UNDEFINED_FUNCTIONS:
        return op == SpvOpFunctionCall && !ir_callee(inst)->first && !checker->module->options->create_library;
    case BUILTIN_VALUES:
        return op == IR_BUILTIN;
    case KERNEL_PARAMETERS:
        return function->kernel && function->parameters.count;
    case PRINTF_CALLS:
        return op == IR_CL(Printf);
    case UNIFORM_GROUP_OPERATIONS:
        return ir_op_kind(op) == OPCODE_GROUP || ir_op_kind(op) == OPCODE_UNIFORM_ARITHMETIC ||
               op == SpvOpGroupAsyncCopy || op == SpvOpGroupWaitEvents;
    case OPENCL_FLOAT_MATHS:
        return (ir_op_set(op) == IR_SET_OPENCL && ir_type_scalar(inst->type)->kind == IR_TYPE_FLOAT) ||
               op == SpvOpFRem || op == SpvOpFMod || inst->flags & IR_SATURATE;
    case OPENCL_INSTRUCTIONS:
        return ir_op_set(op) == IR_SET_OPENCL;
    case MEMMOVES_AND_MEMSETS:
        return op == IR_MEMMOVE || op == IR_MEMSET;
    case MEMCPYS:
        return op == SpvOpCopyMemorySized;
    case AGGREGATE_CHOICES:
        return (op == SpvOpPhi || op == SpvOpSelect) && ir_type_is_aggregate(inst->type);
    case AGGREGATE_ACCESSES:
        return (op == SpvOpLoad && ir_type_is_aggregate(inst->type)) ||
               (op == SpvOpStore && ir_type_is_aggregate(ir_operand(inst, 1)->type));
    case OFFSETS:
        return op == IR_OFFSET;
    case ILLEGAL_INTEGER_BUILTINS:
        return ir_op_is_extended(op) && ir_op_is_lanewise(op) && legality_lacks_integer(&checker->legality, inst->type);
    case ILLEGAL_VECTORS:
        return has_type(checker, inst, legality_lacks_length);
    case ILLEGAL_INTEGERS:
        return has_type(checker, inst, legality_lacks_integer);
    case SIGNED_REMAINDERS:
        return op == SpvOpSRem || op == SpvOpSMod;
    case UNSTRUCTURED_FLOW:
        return is_unstructured(inst);
    }
    return false;
}

/* Of the lowest in the set. */
static const char *name_of(uint32_t constructs)
{
    switch ((Construct)(constructs & -constructs)) {
    case UNDEFINED_FUNCTIONS:
        return "undefined functions";
    case BUILTIN_VALUES:
        return "builtin values";
    case KERNEL_PARAMETERS:
        return "kernel parameters";
    case PRINTF_CALLS:
        return "printf calls";
    case UNIFORM_GROUP_OPERATIONS:
        return "uniform group operations";
    case OPENCL_FLOAT_MATHS:
        return "OpenCL float maths";
    case OPENCL_INSTRUCTIONS:
        return "OpenCL instructions";
    case MEMMOVES_AND_MEMSETS:
        return "memmoves and memsets";
    case MEMCPYS:
        return "memcpys";
    case AGGREGATE_CHOICES:
        return "aggregate choices";
    case AGGREGATE_ACCESSES:
        return "aggregate accesses";
    case OFFSETS:
        return "offsets";
    case ILLEGAL_INTEGER_BUILTINS:
        return "illegal integer builtins";
    case ILLEGAL_VECTORS:
        return "illegal vectors";
    case ILLEGAL_INTEGERS:
        return "illegal integers";
    case SIGNED_REMAINDERS:
        return "signed remainders";
    case UNSTRUCTURED_FLOW:
        return "unstructured flow";
    }
    return "an unknown construct";
}

void promises_check_before(IrModule *module, const Pass *pass)
{
    uint32_t early = pass->needs_removed & ~module->removed;
    uint32_t late = pass->needs_kept & module->removed;
    if (early)
        ir_fault(module, NULL, "broken promise: '%s' must follow a pass that removes %s", pass->name, name_of(early));
    if (late)
        ir_fault(module, NULL, "broken promise: '%s' must precede the pass that removes %s", pass->name, name_of(late));
}

void promises_check_after(IrModule *module, const Pass *pass)
{
    module->removed |= pass->removes;
    IrModule *copy = ir_verify(module);
    Checker checker = { .module = copy };
    if (module->target)
        checker.legality = legality_of(module);
    IR_EACH_FUNCTION(function, copy)
        IR_EACH_FUNCTION_INST(inst, function)
            for (uint32_t left = module->removed; left; left &= left - 1)
                if (is_instance(&checker, inst, left & -left))
                    ir_fault(copy, inst, "broken promise: '%s' %s %s", pass->name,
                             pass->removes & left & -left ? "did not remove" : "brought back", name_of(left));
}
