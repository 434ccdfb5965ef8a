/* Unrolls small loops whose count is constant, completely.
 *
 * A driver for a CPU wraps the code between barriers in a loop over the work-items and vectorises that, but may fail to
 * if a loop is left inside. Only innermost loops with one exit and no call or group function are taken. The copies come
 * first, and the original blocks serve as the last iteration, so the code after the loop keeps its operands.
 *
 * If the count depends on a specialization constant, whose default would have it unrolled, the driver is asked to. */
#include <stdlib.h>

#include "backend/opt/fold.h"
#include "backend/passes.h"

enum {
    MOST_TURNS = 32,
    MOST_BLOCKS = 16,
    MOST_STEPS = 4,       /* from the counter to the condition or to its next value */
    LARGEST_RESULT = 256, /* instructions */
    MOST_ROUNDS = 3,      /* each can take the loops around those of the last */
};

/* The note of each of its blocks is the block's copy in the current turn. */
typedef struct Loop {
    IrBlock *header, *entry, *latch;
    IrBlock *blocks[MOST_BLOCKS]; /* in reverse postorder */
    uint32_t block_count, size;
    IrValue *test;   /* the one branch that can leave */
    uint32_t exit;   /* which of its successors does */
    bool is_assumed; /* its count is that for the defaults of specialization constants */
} Loop;

static bool loop_has(const Loop *loop, const IrBlock *block)
{
    for (uint32_t i = 0; i < loop->block_count; i++)
        if (loop->blocks[i] == block)
            return true;
    return false;
}

static int compare_blocks(const void *left, const void *right)
{
    return (*(IrBlock *const *)left)->index < (*(IrBlock *const *)right)->index ? -1 : 1;
}

static bool find_blocks(Loop *loop)
{
    loop->blocks[loop->block_count++] = loop->header;
    if (loop->latch != loop->header)
        loop->blocks[loop->block_count++] = loop->latch;
    for (uint32_t at = 1; at < loop->block_count; at++)
        VEC_EACH(i, &loop->blocks[at]->predecessors) {
            IrBlock *from = loop->blocks[at]->predecessors.items[i];
            if (from->index >= loop->blocks[at]->index)
                return false;
            if (loop_has(loop, from))
                continue;
            if (loop->block_count == MOST_BLOCKS)
                return false;
            loop->blocks[loop->block_count++] = from;
        }
    qsort((void *)loop->blocks, loop->block_count, sizeof(IrBlock *), compare_blocks);
    return true;
}

static bool measure_block(Loop *loop, const IrBlock *block)
{
    for (const IrValue *inst = block->first; inst != block->last; inst = inst->next) {
        if (!ir_is_removable(inst) && inst->op != SpvOpStore && !ir_op_is_atomic(inst->op) &&
            inst->op != SpvOpControlBarrier && !ir_op_is_warp_function(inst->op))
            return false;
        loop->size += inst->op != SpvOpPhi;
    }
    for (uint32_t i = 0, count = ir_successor_count(block); i < count; i++)
        if (!loop_has(loop, block->last->blocks[i])) {
            if (loop->test || block->last->op != SpvOpBranchConditional || !ir_dominates(block, loop->latch))
                return false;
            loop->test = block->last;
            loop->exit = i;
        }
    return true;
}

static bool find_loop(IrBlock *header, Loop *loop)
{
    if (header->predecessors.count != 2 || (header->loop_control & SpvLoopControlDontUnrollMask))
        return false;
    *loop = (Loop){ header, header->predecessors.items[0], header->predecessors.items[1] };
    if (!ir_dominates(header, loop->latch) || !find_blocks(loop))
        return false;
    for (uint32_t i = 0; i < loop->block_count; i++)
        if (!measure_block(loop, loop->blocks[i]))
            return false;
    return loop->test != NULL;
}

/* x itself if it is a constant, or what a few operations make of specialization constants' defaults; or else NULL. */
static IrValue *default_of(IrModule *module, IrValue *x, int steps)
{
    if (x->op == SpvOpConstant)
        return x;
    if (x->op == SpvOpSpecConstant && x->type->kind == IR_TYPE_INT)
        return ir_int(module, x->type, (int64_t)x->words[0]);
    if (!steps || !x->block || x->op == SpvOpPhi || !ir_is_pure(x) || !x->operand_count || x->operand_count > 2)
        return NULL;
    IrValue *values[2] = { 0 };
    for (uint32_t i = 0; i < x->operand_count; i++)
        if (!(values[i] = default_of(module, ir_operand(x, i), steps - 1)))
            return NULL;
    return fold_evaluate(module, x, values[0], values[1]);
}

static IrValue *assume(IrModule *module, Loop *loop, IrValue *x)
{
    loop->is_assumed |= x->op != SpvOpConstant;
    return default_of(module, x, MOST_STEPS);
}

/* What x is computed from by a few operations with constants. */
static IrValue *root_of(IrModule *module, IrValue *x)
{
    for (int step = 0; step < MOST_STEPS && x->block && ir_is_pure(x) && x->operand_count; step++) {
        if (x->operand_count > 2 || (x->operand_count == 2 && !default_of(module, ir_operand(x, 1), MOST_STEPS)))
            break;
        x = ir_operand(x, 0);
    }
    return x;
}

/* The value of x when its root has this value, or NULL. */
static IrValue *evaluate(IrModule *module, Loop *loop, const IrValue *x, const IrValue *root, IrValue *value)
{
    if (x == root)
        return value;
    value = evaluate(module, loop, ir_operand(x, 0), root, value);
    return value
               ? fold_evaluate(module, x, value, x->operand_count == 2 ? assume(module, loop, ir_operand(x, 1)) : NULL)
               : NULL;
}

/* How often the back edge is taken, found by running the counter. Returns false if that is unknown or too often. */
static bool count_turns(IrModule *module, Loop *loop, uint32_t *turns)
{
    const IrValue *counter = root_of(module, ir_operand(loop->test, 0));
    if (counter->op != SpvOpPhi || counter->block != loop->header)
        return false;
    IrValue *step = ir_phi_incoming(counter, loop->latch);
    IrValue *value = assume(module, loop, ir_phi_incoming(counter, loop->entry));
    if (root_of(module, step) != counter)
        return false;
    for (*turns = 0; value && *turns <= MOST_TURNS && *turns * loop->size <= LARGEST_RESULT; ++*turns) {
        const IrValue *condition = evaluate(module, loop, ir_operand(loop->test, 0), counter, value);
        if (!condition || ir_is_zero(condition) == loop->exit)
            return condition != NULL;
        value = evaluate(module, loop, step, counter, value);
    }
    return false;
}

static IrValue *in_this_turn(const IrModule *module, IrValue *value)
{
    IrValue *copy = ir_note(module, value);
    return copy ? copy : value;
}

static void copy_instruction(IrBuilder *b, const Loop *loop, IrValue *inst)
{
    b->location = inst->location;
    if (inst == loop->test) {
        ir_build_branch(b, inst->blocks[1 - loop->exit]->note);
        return;
    }
    IrValue *copy = ir_build_like(b, inst, inst->type, NULL, inst->operand_count);
    for (uint32_t i = 0; i < inst->operand_count; i++)
        copy->operands[i] = in_this_turn(b->module, ir_operand(inst, i));
    for (uint32_t i = 0, count = ir_block_operand_count(inst); i < count; i++)
        copy->blocks[i] = inst->blocks[i]->note;
    ir_set_note(b->module, inst, copy);
}

/* Puts a copy of the first iteration before the loop. */
static void peel(IrModule *module, Loop *loop)
{
    IrBlock *header = loop->header;
    ir_clear_notes(module);
    for (uint32_t i = 0; i < loop->block_count; i++)
        loop->blocks[i]->note = ir_block_new(header->function, header->previous);
    IR_EACH_PHI(phi, header)
        ir_set_note(module, phi, ir_phi_incoming(phi, loop->entry));
    for (uint32_t i = 0; i < loop->block_count; i++) {
        IrBuilder b = ir_builder_at_end(loop->blocks[i]->note);
        IR_EACH_INST(inst, loop->blocks[i])
            if (i || inst->op != SpvOpPhi)
                copy_instruction(&b, loop, inst);
    }
    IR_EACH_PHI(phi, header) {
        uint32_t first = phi->blocks[0] == loop->latch;
        phi->operands[first] = in_this_turn(module, ir_operand(phi, 1 - first));
        phi->blocks[first] = loop->latch->note;
    }
    ir_redirect(loop->entry, header, header->note);
    loop->entry = loop->latch->note;
    ir_redirect(loop->entry, header->note, header);
}

static bool unroll_innermost_loops(IrFunction *function)
{
    bool changed = false;
    ir_analyse_flow(function);
    IR_EACH_BLOCK(header, function) {
        Loop loop;
        uint32_t turns = 0;
        if (!find_loop(header, &loop) || !count_turns(function->module, &loop, &turns))
            continue;
        if (loop.is_assumed) {
            header->loop_control = header->loop_control ? header->loop_control : SpvLoopControlUnrollMask;
            continue;
        }
        while (turns--)
            peel(function->module, &loop);
        loop.test->operands[0] = ir_bool(function->module, !loop.exit);
        changed = true;
    }
    return changed;
}

void opt_unroll_function(IrFunction *function)
{
    if (!function->module->options->optimise)
        return;
    int round = 0;
    for (; round < MOST_ROUNDS && unroll_innermost_loops(function); round++)
        opt_simplify_function(function);
    /* An array that the counters indexed may have constant indexes now. */
    if (round && opt_promote_function(function))
        opt_simplify_function(function);
    ir_clear_notes(function->module);
}

void opt_unroll(IrModule *module)
{
    IR_EACH_FUNCTION(function, module)
        opt_unroll_function(function);
}
