/* Inlines the functions that are passed events, even if they are noinline. PoCL's reader crashes on a function type
 * that mentions an event, even through a pointer. */
#include "backend/passes.h"

static bool holds_events(const IrType *type)
{
    while (type && type->kind == IR_TYPE_ARRAY)
        type = type->element;
    return type && type->kind == IR_TYPE_OPAQUE && type->opcode == SpvOpTypeEvent;
}

static bool handles_events(const IrModule *module, const IrValue *inst)
{
    return holds_events(inst->type) || inst->op == SpvOpGroupWaitEvents ||
           (inst->op == SpvOpFunctionCall && ir_note(module, ir_operand(inst, 0))) ||
           (inst->op == IR_OFFSET && holds_events(inst->element)) ||
           (inst->op == SpvOpStore && holds_events(ir_operand(inst, 1)->type));
}

static bool may_pass_events(const IrValue *value, bool through_pointers)
{
    return holds_events(value->type) || (through_pointers && ir_may_point_to_private(value));
}

/* A callee that does has a note. */
static bool passes_events(const IrFunction *function)
{
    bool has_events = false;
    IR_EACH_FUNCTION_INST(inst, function)
        has_events |= handles_events(function->module, inst);
    VEC_EACH(i, &function->parameters)
        if (may_pass_events(function->parameters.items[i], has_events))
            return true;
    return may_pass_events(&function->value, has_events);
}

void workaround_inline_events(IrModule *module)
{
    if (!target_works_around(module->target, WORKAROUND_EVENTS))
        return;
    IrFunctions callees_first = ir_call_order(module, module->functions.items, module->functions.count);
    bool found = false;
    ir_clear_notes(module);
    VEC_EACH(i, &callees_first) {
        IrFunction *function = callees_first.items[i];
        if (function->kernel || !passes_events(function))
            continue;
        ir_set_note(module, &function->value, function);
        function->control &= ~(uint32_t)SpvFunctionControlDontInlineMask;
        function->control |= SpvFunctionControlInlineMask;
        found = true;
    }
    if (!found)
        return;
    opt_inline(module);
    opt_promote(module);
    opt_simplify(module);
}
