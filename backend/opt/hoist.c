/* Moves computations that are the same in every iteration out of their loops. Mesa's compilers leave them there.
 *
 * Only blocks that dominate the last back edge are searched, so what is moved would have run in each whole iteration.
 * Inner loops go first, and their instructions may then move on. */
#include "backend/passes.h"

/* The loop may run no iteration at all, so it must be harmless on any operands. */
static bool can_hoist(const IrValue *inst)
{
    if (!ir_is_pure(inst) || inst->type->kind == IR_TYPE_POINTER || inst->type->kind == IR_TYPE_OPAQUE)
        return false;
    OpcodeKind kind = ir_op_kind(inst->op);
    return ir_op_row(inst->op)->cheap || ir_op_set(inst->op) == IR_SET_GLSL || inst->op == SpvOpBitcast ||
           kind == OPCODE_FLOAT_ARITHMETIC || kind == OPCODE_NUMBER_CONVERSION || inst->op == SpvOpCompositeConstruct ||
           inst->op == SpvOpCompositeInsert || inst->op == SpvOpVectorShuffle;
}

static bool is_invariant(const IrValue *inst, const IrBlock *header)
{
    for (uint32_t i = 0; i < inst->operand_count; i++)
        if (ir_operand(inst, i)->block && ir_dominates(header, ir_operand(inst, i)->block))
            return false;
    return true;
}

static void move_invariants(IrBlock *block, const IrBlock *header)
{
    IR_EACH_INST(inst, block)
        if (can_hoist(inst) && is_invariant(inst, header)) {
            ir_remove(inst);
            ir_insert(header->dominator, header->dominator->last, inst);
        }
}

static void hoist_from(IrBlock *header, IrBlocks *path)
{
    IrBlock *entry = header->dominator, *latch = VEC_LAST(&header->predecessors);
    if (!ir_dominates(header, latch) || entry->last->op != SpvOpBranch)
        return;
    for (IrBlock *block = latch; block != entry; block = block->dominator)
        VEC_PUSH(header->function->module->arena, path, block);
    while (path->count) {
        IrBlock *block = VEC_POP(path);
        move_invariants(block, header);
        /* What has left an inner loop may stand behind the guard of that loop. */
        VEC_EACH(i, &block->dominated) {
            IrBlock *guarded = block->dominated.items[i];
            if (guarded->index < latch->index && guarded->last->op == SpvOpBranch &&
                ir_is_loop_header(guarded->last->blocks[0]) && guarded->last->blocks[0]->dominator == guarded)
                move_invariants(guarded, header);
        }
    }
}

void opt_hoist(IrModule *module)
{
    IrBlocks path = { 0 };
    if (!module->options->optimise)
        return;
    IR_EACH_FUNCTION(function, module) {
        ir_analyse_flow(function);
        for (IrBlock *block = function->last; block->previous; block = block->previous)
            hoist_from(block, &path);
    }
}
