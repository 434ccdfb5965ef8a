/* Keeps PoCL from giving all the work-items of a group one private variable.
 *
 * PoCL 7.1 has a second way to run a group, which it takes if a loop with a barrier has several exits. There a variable
 * in memory gets a copy for each work-item only if the variable itself is used between different pairs of barriers.
 * Addresses within it that were computed earlier do not count, nor do further iterations. So the function writes each
 * such variable before it returns, in a branch that is never taken. A read would do, but PoCL crashes on one of a byte
 * that nothing writes. */
#include "backend/workarounds/private_arrays.h"
#include "backend/workarounds/workarounds.h"

/* Its exits are not counted, since LLVM changes them. The loop may also be in a caller or a callee. */
static bool may_have_barrier_loop(const IrFunction *function)
{
    uint32_t end = 0; /* after the last block that an edge comes back from, to a header so far */
    IR_EACH_BLOCK(block, function) {
        if (ir_is_loop_header(block) && VEC_LAST(&block->predecessors)->index >= end)
            end = VEC_LAST(&block->predecessors)->index + 1;
        IR_EACH_INST(inst, block)
            if (ir_convergence(inst) == IR_CONVERGENCE_WORK_GROUP &&
                (block->index < end || !function->kernel || inst->op == SpvOpFunctionCall))
                return true;
    }
    return false;
}

static void write_before(IrValue *exit, const IrValues *variables)
{
    IrBuilder b = ir_builder_at_end(ir_split_before(exit));
    IrBlock *never = ir_block_new(b.block->function, b.block);
    ir_build_branch_if(&b, ir_build_compare_int(&b, SpvOpINotEqual, workaround_pocl_zero(&b, 0), 0), never,
                       exit->block);
    b.block = never;
    VEC_EACH(i, variables)
        ir_build_store(&b, variables->items[i], ir_zero(b.module, ir_type_int(b.module, 8)), 1)->flags |= IR_VOLATILE;
    ir_build_branch(&b, exit->block);
}

/* Those that stay in memory get a note: arrays from private_arrays_find(), and volatile ones here. */
static void write_variables(IrFunction *function)
{
    IrModule *module = function->module;
    IrValues variables = { 0 }, exits = { 0 };
    IR_EACH_FUNCTION_INST(inst, function)
        if (ir_is_access(inst) && inst->flags & IR_VOLATILE && ir_operand(inst, 0)->op == SpvOpVariable)
            ir_set_note(module, ir_operand(inst, 0), inst);
    IR_EACH_FUNCTION_INST(inst, function) {
        if (inst->op == SpvOpVariable && ir_note(module, inst))
            VEC_PUSH(module->arena, &variables, inst);
        if (inst->op == SpvOpReturn || inst->op == SpvOpReturnValue)
            VEC_PUSH(module->arena, &exits, inst);
    }
    for (uint32_t i = 0; variables.count && i < exits.count; i++)
        write_before(exits.items[i], &variables);
}

void workaround_shared_variables(IrModule *module)
{
    if (!target_works_around(module->target, WORKAROUND_SHARED_VARIABLES))
        return;
    IrFunctions callees_first = ir_analyse_barriers(module);
    ir_clear_notes(module);
    private_arrays_find(&callees_first);
    VEC_EACH(i, &callees_first)
        if (may_have_barrier_loop(callees_first.items[i]))
            write_variables(callees_first.items[i]);
    ir_clear_notes(module);
}
