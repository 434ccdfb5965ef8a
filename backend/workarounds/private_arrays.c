#include "backend/workarounds/private_arrays.h"

#include "backend/workarounds/workarounds.h"

enum { MOST_OFFSETS = 32, CONSTANT_DEPTH = 4 };

static IrValue *object_of(IrValue *address)
{
    for (int step = 0; step < MOST_OFFSETS && address->op == IR_OFFSET; step++)
        address = ir_operand(address, 0);
    return address;
}

static bool may_become_constant(const IrValue *value, int depth, bool trusts_phis);

/* Whether the loop's count may be a constant. Any phi that its conditions use is taken to become one. */
static bool may_be_unrolled(const IrBlock *header)
{
    const IrValue *first = workaround_condition_of(header);
    const IrValue *last = workaround_condition_of(VEC_LAST(&header->predecessors));
    return (!first && !last) || (first && may_become_constant(first, CONSTANT_DEPTH, true)) ||
           (last && may_become_constant(last, CONSTANT_DEPTH, true));
}

/* Whether the value is the same in each run, or would be if its loops were unrolled. */
static bool may_become_constant(const IrValue *value, int depth, bool trusts_phis)
{
    if (!value->block)
        return value->op != SpvOpFunctionParameter;
    if (value->op == SpvOpPhi)
        return trusts_phis || !ir_is_loop_header(value->block) || may_be_unrolled(value->block);
    if (!depth || !ir_is_pure(value) || value->op == IR_BUILTIN)
        return false;
    for (uint32_t i = 0; i < value->operand_count; i++)
        if (!may_become_constant(ir_operand(value, i), depth - 1, trusts_phis))
            return false;
    return true;
}

static void note_indexed_array(IrModule *module, IrValue *offset)
{
    IrValue *object = object_of(offset);
    if (object->op == SpvOpVariable && !may_become_constant(ir_operand(offset, 1), CONSTANT_DEPTH, false))
        ir_set_note(module, object, object);
}

static void note_arrays(IrFunction *function)
{
    IrModule *module = function->module;
    ir_analyse_flow(function);
    IR_EACH_FUNCTION_INST(inst, function)
        if (inst->op == IR_OFFSET)
            note_indexed_array(module, inst);
    IR_EACH_FUNCTION_INST(inst, function)
        for (uint32_t i = 1; inst->op == SpvOpFunctionCall && i < inst->operand_count; i++)
            if (ir_note(module, object_of(ir_operand(inst, i))) && ir_callee(inst)->first)
                ir_set_note(module, ir_callee(inst)->parameters.items[i - 1], inst);
}

void private_arrays_find(const IrFunctions *callees_first)
{
    for (uint32_t i = callees_first->count; i-- > 0;)
        note_arrays(callees_first->items[i]);
}

bool private_arrays_in_memory(const IrModule *module, IrValue *address)
{
    const IrValue *object = object_of(address);
    return (object->op == SpvOpVariable || object->op == SpvOpFunctionParameter) && ir_note(module, object);
}
