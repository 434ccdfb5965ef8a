/* Block order, predecessors and dominators. */
#include "backend/ir/ir.h"

enum { UNSEEN = -1, SEEN = -2 };

/* The merge block and the continue target are visited first, which places them after the construct. */
static IrBlock *edge(const IrBlock *block, uint32_t index)
{
    if (index < 2)
        return index ? block->continue_target : block->merge;
    return block->last->blocks[ir_successor_count(block) + 1 - index];
}

/* A depth-first walk that leaves its tree in `dominator`, as the first guess of find_dominators(). Relinks
 * the reachable blocks in reverse postorder; the others keep the index UNSEEN. */
static void order_blocks(IrFunction *function)
{
    IR_EACH_BLOCK(block, function) {
        block->index = (uint32_t)UNSEEN;
        block->next_edge = block->predecessors.count = block->dominated.count = 0;
        block->dominator = NULL;
    }
    IrBlock *later = NULL;
    function->first->index = (uint32_t)SEEN;
    for (IrBlock *block = function->first; block;) {
        if (block->next_edge < ir_successor_count(block) + 2) {
            IrBlock *next = edge(block, block->next_edge++);
            if (next && next->index == (uint32_t)UNSEEN) {
                next->index = (uint32_t)SEEN;
                next->dominator = block;
                block = next;
            }
            continue;
        }
        block->next = later;
        *(later ? &later->previous : &function->last) = block;
        later = block;
        block = block->dominator;
    }
    function->block_count = 0;
    IR_EACH_BLOCK(block, function)
        block->index = function->block_count++;
}

static void find_predecessors(IrFunction *function)
{
    IR_EACH_BLOCK(block, function)
        for (uint32_t i = 0, count = ir_successor_count(block); i < count; i++) {
            IrBlocks *list = &block->last->blocks[i]->predecessors;
            if (!list->count || VEC_LAST(list) != block)
                VEC_PUSH(function->module->arena, list, block);
        }
}

static void drop_unreachable_operands(IrBlock *block)
{
    IR_EACH_PHI(phi, block) {
        uint32_t kept = 0;
        for (uint32_t i = 0; i < phi->operand_count; i++)
            if (phi->blocks[i]->index != (uint32_t)UNSEEN) {
                phi->operands[kept] = phi->operands[i];
                phi->blocks[kept++] = phi->blocks[i];
            }
        phi->operand_count = kept;
    }
}

static IrBlock *common_dominator(IrBlock *a, IrBlock *b)
{
    while (a != b) {
        if (a->index > b->index)
            a = a->dominator;
        else
            b = b->dominator;
    }
    return a;
}

/* Cooper, Harvey and Kennedy's iteration, starting from the depth-first tree. Taking the latest predecessor first keeps
 * a long chain of exits to one block linear. */
static void find_dominators(IrFunction *function)
{
    for (bool changed = true; changed;) {
        changed = false;
        IR_EACH_BLOCK(block, function) {
            IrBlock *dominator = NULL;
            for (uint32_t i = block->predecessors.count; i--;) {
                IrBlock *predecessor = block->predecessors.items[i];
                dominator = dominator ? common_dominator(dominator, predecessor) : predecessor;
            }
            if (dominator && dominator->index < block->index && dominator != block->dominator) {
                block->dominator = dominator;
                changed = true;
            }
        }
    }
}

static void number_dominator_tree(IrFunction *function)
{
    IR_EACH_BLOCK(block, function) {
        block->subtree_size = 1;
        if (block->dominator)
            VEC_PUSH(function->module->arena, &block->dominator->dominated, block);
    }
    for (IrBlock *block = function->last; block->dominator; block = block->previous)
        block->dominator->subtree_size += block->subtree_size;
    function->first->enter = 0;
    IR_EACH_BLOCK(block, function) {
        uint32_t time = block->enter + 1;
        VEC_EACH(i, &block->dominated) {
            block->dominated.items[i]->enter = time;
            time += 2 * block->dominated.items[i]->subtree_size;
        }
        block->leave = time;
    }
}

void ir_analyse_flow(IrFunction *function)
{
    if (function->flow_current)
        return;
    order_blocks(function);
    find_predecessors(function);
    IR_EACH_BLOCK(block, function)
        drop_unreachable_operands(block);
    find_dominators(function);
    number_dominator_tree(function);
    function->flow_current = true;
}

bool ir_dominates(const IrBlock *a, const IrBlock *b)
{
    return a->enter <= b->enter && b->leave <= a->leave;
}

bool ir_is_loop_header(const IrBlock *block)
{
    return block->predecessors.count && VEC_LAST(&block->predecessors)->index >= block->index;
}

bool ir_is_reducible(const IrFunction *function)
{
    IR_EACH_BLOCK(block, function)
        VEC_EACH(i, &block->predecessors) {
            const IrBlock *from = block->predecessors.items[i];
            if (from->index >= block->index && !ir_dominates(block, from))
                return false;
        }
    return true;
}
