/* Tidies the control-flow graph. A block's note is the block that takes its place, and all references are mended in
 * one sweep: mending each as it arises would be quadratic in the cases of a switch. */
#include "backend/opt/fold.h"

static bool is_loop_header(const IrBlock *block)
{
    return block->predecessors.count && VEC_LAST(&block->predecessors)->index >= block->index;
}

/* Empty blocks at and before a loop's header stay: they tell nested loops apart, and so where work-items reconverge. */
static bool can_skip(const IrBlock *block)
{
    if (block->first->op != SpvOpBranch || !block->previous || is_loop_header(block))
        return false;
    const IrBlock *target = block->first->blocks[0];
    return target->first->op != SpvOpPhi && !is_loop_header(target);
}

/* Returns whether the branch lost its condition. */
static bool forward_branch(IrBlock *block)
{
    IrValue *jump = block->last;
    bool one_target = jump->op == SpvOpBranchConditional || jump->op == SpvOpSwitch;
    for (uint32_t i = 0, count = ir_successor_count(block); i < count; i++) {
        if (jump->blocks[i]->note)
            jump->blocks[i] = jump->blocks[i]->note;
        one_target &= jump->blocks[i] == jump->blocks[0];
    }
    if (one_target) {
        jump->op = SpvOpBranch;
        jump->operand_count = 0;
    }
    return one_target;
}

static void absorb(IrBlock *block, IrBlock *next)
{
    ir_remove(block->last);
    IR_EACH_INST(inst, next) {
        if (inst->op == SpvOpPhi) {
            ir_replace(inst, ir_operand(inst, 0));
        } else {
            ir_remove(inst);
            ir_insert(block, NULL, inst);
        }
    }
    next->note = block;
    ir_block_remove(next);
}

static void merge_straight_lines(IrFunction *function, const uint32_t *edges_into)
{
    bool merged = false;
    for (IrBlock *block = function->first; block; block = block->next)
        while (block->last->op == SpvOpBranch && edges_into[block->last->blocks[0]->index] == 1) {
            absorb(block, block->last->blocks[0]);
            merged = true;
        }
    if (!merged)
        return;
    IR_EACH_BLOCK(block, function)
        IR_EACH_PHI(phi, block)
            for (uint32_t i = 0; i < phi->operand_count; i++)
                if (phi->blocks[i]->note)
                    phi->blocks[i] = phi->blocks[i]->note;
}

bool fold_blocks(IrFunction *function, Arena *scratch)
{
    ir_analyse_flow(function);
    uint32_t *edges_into = ARENA_ARRAY(scratch, uint32_t, function->block_count);
    IR_EACH_BLOCK(block, function)
        block->note = NULL;
    bool lost_condition = false;
    for (IrBlock *block = function->last; block; block = block->previous) {
        lost_condition |= forward_branch(block);
        if (!is_loop_header(block))
            block->loop_control = block->unroll_count = 0;
        if (can_skip(block)) {
            block->note = block->last->blocks[0];
            ir_block_remove(block);
            continue;
        }
        for (uint32_t i = 0, count = ir_successor_count(block); i < count; i++)
            edges_into[block->last->blocks[i]->index]++;
    }
    merge_straight_lines(function, edges_into);
    return lost_condition;
}
