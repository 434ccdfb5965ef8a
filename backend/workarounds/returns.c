/* Gives each kernel one return. Under -cl-opt-disable, which a host may add to any module, Intel's CPU runtime goes on
 * to the next work-item after only one of them, and ends the whole work-group at the others. */
#include "backend/workarounds/workarounds.h"

void workaround_merge_returns_of(IrFunction *function)
{
    IrBlocks exits = { 0 };
    IR_EACH_BLOCK(block, function)
        if (block->last->op == SpvOpReturn || block->last->op == SpvOpReturnValue)
            VEC_PUSH(function->module->arena, &exits, block);
    if (exits.count < 2)
        return;
    IrBuilder at_exit = ir_builder_at_end(ir_block_new(function, NULL));
    IrValue *result = exits.items[0]->last->operand_count ? ir_build_phi(&at_exit, function->value.type) : NULL;
    ir_build_return(&at_exit, result);
    VEC_EACH(i, &exits) {
        IrValue *old = exits.items[i]->last;
        if (result)
            ir_phi_add(function->module, result, ir_operand(old, 0), exits.items[i]);
        ir_remove(old);
        IrBuilder b = ir_builder_at_end(exits.items[i]);
        b.location = old->location;
        ir_build_branch(&b, at_exit.block);
    }
}

void workaround_merge_returns(IrModule *module)
{
    if (!target_works_around(module->target, WORKAROUND_RETURNS))
        return;
    IR_EACH_FUNCTION(function, module)
        if (function->kernel)
            workaround_merge_returns_of(function);
}
