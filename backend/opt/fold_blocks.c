/* Tidies the control-flow graph. A block's note is the block that takes its place, and all references are mended in
 * one sweep: mending each as it arises would be quadratic in the cases of a switch. */
#include "backend/opt/fold.h"

enum {
    MOST_SPECULATED = 3, /* instructions, for the right side of && or || */
    MOST_PHI_OPERANDS = 16,
};

/* Empty blocks at and before a loop's header stay: they tell nested loops apart, and so where work-items reconverge. */
static bool can_skip(const IrBlock *block)
{
    if (block->first->op != SpvOpBranch || !block->previous || ir_is_loop_header(block))
        return false;
    const IrBlock *target = block->first->blocks[0];
    return target->first->op != SpvOpPhi && !ir_is_loop_header(target);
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

/* Whether the block only computes the condition of its branch, in a few steps that can do no harm. */
static bool is_cheap_test(const IrBlock *block)
{
    uint32_t size = 0;
    for (const IrValue *inst = block->first; inst != block->last; inst = inst->next) {
        if (!ir_op_row(inst->op)->cheap || ++size > MOST_SPECULATED)
            return false;
    }
    return block->last->op == SpvOpBranchConditional;
}

static const IrValue *incoming(const IrValue *phi, const IrBlock *from)
{
    uint32_t i = 0;
    while (phi->blocks[i] != from && phi->blocks[i]->note != from)
        i++;
    return ir_operand(phi, i);
}

static bool phis_agree(const IrBlock *block, const IrBlock *from, const IrBlock *other)
{
    IR_EACH_PHI(phi, block)
        if (phi->operand_count > MOST_PHI_OPERANDS || incoming(phi, from) != incoming(phi, other))
            return false;
    return true;
}

/* Joins the two branches of && or ||, if the second test is on this side of the block's branch. */
static bool join_tests(IrBlock *block, uint32_t side, uint32_t *edges_into)
{
    IrBlock *second = block->last->blocks[side];
    IrBlock *shared = block->last->blocks[1 - side];
    if (edges_into[second->index] != 1 || !is_cheap_test(second))
        return false;
    IrValue *jump = second->last;
    if ((jump->blocks[0] != shared && jump->blocks[1] != shared) || !phis_agree(shared, block, second))
        return false;
    IrBuilder b = ir_builder_before(jump);
    IrValue *arms[2];
    arms[side] = ir_operand(jump, 0);
    arms[1 - side] = ir_bool(b.module, jump->blocks[0] == shared);
    jump->operands[0] = ir_build_select(&b, ir_operand(block->last, 0), arms[0], arms[1]);
    ir_phis_remove_predecessor(shared, second);
    edges_into[shared->index]--;
    absorb(block, second);
    return true;
}

static bool absorb_successor(IrBlock *block, uint32_t *edges_into)
{
    const IrValue *jump = block->last;
    if (jump->op == SpvOpBranchConditional)
        return join_tests(block, 0, edges_into) || join_tests(block, 1, edges_into);
    if (jump->op != SpvOpBranch || edges_into[jump->blocks[0]->index] != 1)
        return false;
    absorb(block, jump->blocks[0]);
    return true;
}

static void merge_blocks(IrFunction *function, uint32_t *edges_into)
{
    bool merged = false;
    for (IrBlock *block = function->first; block; block = block->next)
        while (absorb_successor(block, edges_into))
            merged = true;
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
        if (!ir_is_loop_header(block))
            block->loop_control = block->unroll_count = 0;
        if (can_skip(block)) {
            block->note = block->last->blocks[0];
            ir_block_remove(block);
            continue;
        }
        for (uint32_t i = 0, count = ir_successor_count(block); i < count; i++)
            edges_into[block->last->blocks[i]->index]++;
    }
    merge_blocks(function, edges_into);
    return lost_condition;
}
