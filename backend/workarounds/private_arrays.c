#include "backend/workarounds/private_arrays.h"

#include "backend/workarounds/workarounds.h"

enum { MOST_OFFSETS = 32, CONSTANT_DEPTH = 4, MOST_UNROLLED = 16, MOST_SOURCES = 24 };

static IrValue *object_of(IrValue *address)
{
    for (int step = 0; step < MOST_OFFSETS && address->op == IR_OFFSET; step++)
        address = ir_operand(address, 0);
    return address;
}

static bool may_become_constant(const IrValue *value, int depth, bool trusts_phis);

/* Any phi that the condition uses is taken to become a constant. */
static bool may_end_soon(const IrValue *condition)
{
    uint64_t limit = 0;
    if (ir_op_compares_integers(condition->op) && ir_match_int(ir_operand(condition, 1), &limit) &&
        limit > MOST_UNROLLED)
        return false;
    return may_become_constant(condition, CONSTANT_DEPTH, true);
}

static bool may_be_unrolled(const IrBlock *header)
{
    const IrValue *first = workaround_condition_of(header);
    const IrValue *last = workaround_condition_of(VEC_LAST(&header->predecessors));
    return (!first && !last) || (first && may_end_soon(first)) || (last && may_end_soon(last));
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

static bool is_named(const IrValue *object)
{
    return object->op == SpvOpVariable || object->op == SpvOpFunctionParameter;
}

static void note_variable(IrModule *module, IrValue *address)
{
    IrValue *object = object_of(address);
    if (object->op == SpvOpVariable)
        ir_set_note(module, object, object);
}

/* Notes the arrays that the value was loaded from. It looks at `budget` instructions at most. */
static void note_sources(IrModule *module, const IrValue *value, int *budget)
{
    if (!value->block || --*budget < 0)
        return;
    IrValue *object = value->op == SpvOpLoad ? object_of(ir_operand(value, 0)) : NULL;
    if (object && is_named(object) && object->type->space == SpvStorageClassFunction)
        ir_set_note(module, object, object);
    bool is_computed = value->op == SpvOpPhi ? !ir_is_loop_header(value->block) : ir_is_pure(value);
    for (uint32_t i = 0; is_computed && i < value->operand_count; i++)
        note_sources(module, ir_operand(value, i), budget);
}

/* PoCL may have cut the kernel at a barrier or a loop before it unrolls. An instruction's mark counts those before it.
 */
static void note_early_loads(IrFunction *function)
{
    uint32_t cuts = 0;
    IR_EACH_FUNCTION_INST(inst, function) {
        cuts += inst == inst->block->first && ir_is_loop_header(inst->block);
        inst->mark = cuts;
        cuts += inst->op == SpvOpFunctionCall || ir_convergence(inst) != IR_CONVERGENCE_NONE;
    }
    IR_EACH_FUNCTION_INST(inst, function)
        for (uint32_t i = 0; i < inst->operand_count; i++) {
            const IrValue *value = ir_operand(inst, i), *place = inst->op == SpvOpPhi ? inst->blocks[i]->last : inst;
            if (value->block && value->mark != place->mark)
                note_sources(function->module, value, &(int){ MOST_SOURCES });
        }
}

static void note_arrays(IrFunction *function)
{
    IrModule *module = function->module;
    ir_analyse_flow(function);
    note_early_loads(function);
    IR_EACH_FUNCTION_INST(inst, function) {
        if (inst->op == IR_OFFSET && !may_become_constant(ir_operand(inst, 1), CONSTANT_DEPTH, false))
            note_variable(module, inst);
        else if (inst->op == SpvOpStore)
            note_variable(module, ir_operand(inst, 1));
    }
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
    return !is_named(object) || ir_note(module, object);
}
