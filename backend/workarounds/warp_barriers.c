/* Helps PoCL 7.1 with the barriers that stand for warp functions. */
#include "backend/warps/warps.h"
#include "backend/workarounds/workarounds.h"

static void branch_on_zero(IrBuilder *b, uint32_t variant, IrBlock *always, IrBlock *never)
{
    ir_build_branch_if(b, ir_build_compare_int(b, SpvOpIEqual, workaround_pocl_zero(b, variant), 0), always, never);
}

/* PoCL cuts a kernel into regions between barriers and copies those that paths share, which goes wrong in many ways on
 * the rendezvous. If any loop with a barrier has two exits, it uses another method, which copes. */
void workaround_avoid_regions(IrFunction *kernel)
{
    if (!target_works_around(kernel->module->target, WORKAROUND_BARRIER_REGIONS))
        return;
    IrValue *start = ir_builder_at_start(kernel->first).before;
    IrBuilder b = ir_builder_at_end(ir_split_before(start));
    IrBlock *loop[] = { ir_block_new(kernel, b.block), ir_block_new(kernel, b.block) };
    branch_on_zero(&b, 0, start->block, loop[0]);
    for (uint32_t i = 0; i < 2; i++) {
        b.block = loop[i];
        warps_build_barrier(&b, SpvScopeWorkgroup, SpvMemorySemanticsWorkgroupMemoryMask);
        branch_on_zero(&b, 1 + i, start->block, loop[1 - i]);
    }
}
