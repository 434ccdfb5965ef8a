/* Makes the lanes of a warp take their volatile accesses to shared memory in step.
 *
 * Much CUDA code relies on that in place of __syncwarp(), above all for the last steps of a reduction:
 *
 *     if (id < 32) { sums[id] += sums[id + 32]; sums[id] += sums[id + 16]; ... }
 *
 * So the lanes that come to such an access together first wait for each other. */
#include "backend/warps/warps.h"

bool warps_is_volatile_in(const IrValue *inst, SpvStorageClass space)
{
    return (inst->op == SpvOpLoad || inst->op == SpvOpStore) && inst->flags & IR_VOLATILE &&
           inst->block->function->is_cuda && ir_operand(inst, 0)->type->space == space;
}

/* A load need not wait if the lanes have written nothing since they last did. */
static void order_block(IrBlock *block)
{
    bool is_settled = false;
    IR_EACH_INST(inst, block) {
        if (warps_is_volatile_in(inst, SpvStorageClassWorkgroup)) {
            IrBuilder b = ir_builder_before(inst);
            if (!is_settled || inst->op == SpvOpStore)
                IR_BUILD(&b, IR_WARP_SYNC, ir_type_void(b.module), warps_build_ballot(&b, ir_bool(b.module, true)));
            is_settled = inst->op == SpvOpLoad;
        } else if (!ir_is_removable(inst)) {
            is_settled = inst->op == IR_WARP_SYNC || warps_is_block_barrier(inst);
        }
    }
}

void warps_order_volatile(IrFunction *kernel)
{
    IR_EACH_BLOCK(block, kernel)
        order_block(block);
}
