/* OpenCL wants printf's format, and its strings for %s, in constant memory. Front ends for C and C++ put literals in
 * global memory, so printf gets a copy of those. The copy is the note of the original.
 *
 * Requires inlining, which brings a literal to the printf in a wrapper. */
#include "backend/passes.h"

enum { MOST_STEPS = 8 };

static bool is_literal(const IrValue *pointer, uint32_t steps)
{
    if (pointer->op == IR_GLOBAL)
        return pointer->flags & IR_NO_WRITE && pointer->operand_count && pointer->element->kind == IR_TYPE_ARRAY &&
               pointer->element->element->bits == 8;
    if (steps && pointer->op == SpvOpSelect)
        return is_literal(ir_operand(pointer, 1), steps - 1) && is_literal(ir_operand(pointer, 2), steps - 1);
    return steps && (pointer->op == IR_OFFSET || pointer->op == SpvOpPtrCastToGeneric) &&
           is_literal(ir_operand(pointer, 0), steps - 1);
}

static IrValue *in_constant_memory(IrBuilder *b, IrValue *pointer)
{
    IrModule *module = b->module;
    if (pointer->op == SpvOpSelect) {
        IrValue *if_true = in_constant_memory(b, ir_operand(pointer, 1));
        return ir_build_select(b, ir_operand(pointer, 0), if_true, in_constant_memory(b, ir_operand(pointer, 2)));
    }
    if (pointer->op != IR_GLOBAL) {
        IrValue *base = in_constant_memory(b, ir_operand(pointer, 0));
        return pointer->op == IR_OFFSET ? ir_build_offset(b, base, pointer->element, ir_operand(pointer, 1)) : base;
    }
    IrValue *copy = ir_note(module, pointer);
    if (!copy) {
        copy = ir_global_new(module, SpvStorageClassUniformConstant, pointer->element, ir_operand(pointer, 0), NULL);
        copy->align = pointer->align;
        copy->flags = IR_NO_WRITE;
        ir_set_note(module, pointer, copy);
    }
    return copy;
}

static bool move_strings(IrValue *call)
{
    bool moved = false;
    for (uint32_t i = 0; i < call->operand_count; i++) {
        IrValue *operand = ir_operand(call, i);
        if (operand->type->kind != IR_TYPE_POINTER || operand->type->space == SpvStorageClassUniformConstant ||
            !is_literal(operand, MOST_STEPS))
            continue;
        IrBuilder b = ir_builder_before(call);
        call->operands[i] = in_constant_memory(&b, operand);
        moved = true;
    }
    return moved;
}

void lower_printf_strings(IrModule *module)
{
    ir_clear_notes(module);
    IR_EACH_FUNCTION(function, module) {
        bool moved = false;
        IR_EACH_FUNCTION_INST(inst, function)
            if (inst->op == IR_CL(Printf))
                moved |= move_strings(inst);
        if (moved)
            ir_remove_dead_code(function);
    }
}
