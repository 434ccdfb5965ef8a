/* Makes a kernel's parameters the same in all threads, as the analyses here and those of drivers take them to be.
 * A struct that is passed by value is not, once threads write to it. So they write to a variable instead. */
#include "backend/ir/debug.h"
#include "backend/warps/warps.h"

enum { DEEPEST_CALL = 4 }; /* through which a pointer is followed */

static bool moves_pointer(const IrValue *value)
{
    return value->op == IR_OFFSET || value->op == SpvOpPtrCastToGeneric;
}

static bool may_write_through(const IrFunction *function, const IrValue *parameter, int depth)
{
    IR_EACH_FUNCTION_INST(inst, function)
        for (uint32_t i = 0; inst->op != SpvOpLoad && !moves_pointer(inst) && i < inst->operand_count; i++) {
            const IrValue *root = ir_operand(inst, i);
            while (moves_pointer(root))
                root = ir_operand(root, 0);
            if (root != parameter || (inst->op == SpvOpCopyMemorySized && i == 1))
                continue;
            const IrFunction *callee = inst->op == SpvOpFunctionCall ? ir_callee(inst) : NULL;
            if (!callee || !callee->first || depth == DEEPEST_CALL ||
                may_write_through(callee, callee->parameters.items[i - 1], depth + 1))
                return true;
        }
    return false;
}

static void work_on_copy(IrFunction *kernel, IrValue *parameter)
{
    IrModule *module = kernel->module;
    IrBuilder b = ir_builder_at_start(kernel->first);
    IrValue *copy = ir_build_variable(&b, parameter->element);
    ir_inherit_declaration(copy, parameter);
    uint32_t align = parameter->align ? parameter->align : copy->align;
    copy->align = align > copy->align ? align : copy->align;
    IR_EACH_FUNCTION_INST(inst, kernel)
        for (uint32_t i = 0; i < inst->operand_count; i++)
            if (ir_operand(inst, i) == parameter)
                inst->operands[i] = copy;
    IrValue *size = ir_int(module, ir_type_size(module), (int64_t)parameter->element->size);
    IR_BUILD(&b, SpvOpCopyMemorySized, ir_type_void(module), copy, parameter, size)->align = align;
}

void warps_copy_written_arguments(IrFunction *kernel)
{
    VEC_EACH(i, &kernel->parameters) {
        IrValue *parameter = kernel->parameters.items[i];
        if (parameter->flags & IR_BY_VALUE && may_write_through(kernel, parameter, 0))
            work_on_copy(kernel, parameter);
    }
}
