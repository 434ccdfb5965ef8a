/* Gives each kernel one return. Under -cl-opt-disable, which a host may add to any module, Intel's CPU runtime goes on
 * to the next work-item after only one of them, and ends the whole work-group at the others. */
#include "backend/passes.h"

static void merge_returns(IrFunction *kernel)
{
    IrBlocks exits = { 0 };
    IR_EACH_BLOCK(block, kernel)
        if (block->last->op == SpvOpReturn)
            VEC_PUSH(kernel->module->arena, &exits, block);
    if (exits.count < 2)
        return;
    IrBuilder at_exit = ir_builder_at_end(ir_block_new(kernel, NULL));
    ir_build_return(&at_exit, NULL);
    VEC_EACH(i, &exits) {
        IrValue *old = exits.items[i]->last;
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
            merge_returns(function);
}
