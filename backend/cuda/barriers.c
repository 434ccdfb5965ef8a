/* __syncthreads() orders global memory as well as shared memory, which costs a fence. A barrier can do without if no
 * global access is open on any path from the barrier before it.
 *
 * The one access that counts as closed is a load whose value goes only into shared memory, before the next barrier:
 * that barrier waits for the store or the atomic, and that for the load. This is how a tile or a histogram is filled.
 */
#include "backend/cuda/cuda.h"

/* An instruction's note. A stretch is a run of instructions, in block order, without a barrier or the header
 * of a loop that may have one. */
typedef struct Facts {
    uint32_t stretch;
    uint32_t other_uses; /* than those that end in shared memory within the stretch */
} Facts;

static bool is_block_barrier(const IrValue *inst)
{
    uint64_t scope = 0;
    return inst->op == SpvOpControlBarrier && ir_match_int(ir_operand(inst, 0), &scope) && scope == SpvScopeWorkgroup;
}

static bool may_be_global(const IrValue *pointer)
{
    return pointer->type->space == SpvStorageClassCrossWorkgroup || pointer->type->space == SpvStorageClassGeneric;
}

static bool is_plain_load(const IrValue *inst)
{
    return inst->op == SpvOpLoad && !(inst->flags & IR_VOLATILE);
}

static bool ends_in_shared(const IrModule *module, const IrValue *inst)
{
    if (inst->op == SpvOpStore || inst->op == SpvOpCopyMemorySized || ir_op_is_atomic(inst->op))
        return ir_operand(inst, 0)->type->space == SpvStorageClassWorkgroup && !(inst->flags & IR_VOLATILE);
    const Facts *facts = ir_note(module, inst);
    return (ir_is_pure(inst) || inst->op == SpvOpPhi || is_plain_load(inst)) && !facts->other_uses;
}

/* A loop may have a barrier if another stretch starts between its header and its last latch. */
static void number_stretches(IrFunction *function)
{
    IrModule *module = function->module;
    uint32_t stretch = 0, next_start = UINT32_MAX;
    for (IrBlock *block = function->last; block; block = block->previous)
        for (IrValue *inst = block->last; inst; inst = inst->previous) {
            Facts *facts = ARENA_NEW(module->arena, Facts);
            facts->stretch = stretch;
            ir_set_note(module, inst, facts);
            if (is_block_barrier(inst) || (inst == block->first && ir_is_loop_header(block) &&
                                           next_start <= VEC_LAST(&block->predecessors)->index)) {
                stretch++;
                next_start = block->index;
            }
        }
}

static void follow_values(IrFunction *function)
{
    IrModule *module = function->module;
    number_stretches(function);
    IR_EACH_FUNCTION_INST(inst, function)
        for (uint32_t i = 0; i < inst->operand_count; i++) {
            Facts *operand = ir_note(module, ir_operand(inst, i));
            if (operand)
                operand->other_uses++;
        }
    for (IrBlock *block = function->last; block; block = block->previous)
        for (IrValue *inst = block->last; inst; inst = inst->previous) {
            const Facts *own = ir_note(module, inst);
            bool counts = ends_in_shared(module, inst) && !(inst->op == SpvOpPhi && ir_is_loop_header(block));
            for (uint32_t i = 0; counts && i < inst->operand_count; i++) {
                Facts *operand = ir_note(module, ir_operand(inst, i));
                if (operand && operand->stretch == own->stretch)
                    operand->other_uses--;
            }
        }
}

static bool opens_access(const IrModule *module, const IrValue *inst)
{
    if (inst->op == SpvOpCopyMemorySized)
        return may_be_global(ir_operand(inst, 0)) ||
               (may_be_global(ir_operand(inst, 1)) && !ends_in_shared(module, inst));
    if (ir_is_access(inst))
        return may_be_global(ir_operand(inst, 0)) && !(is_plain_load(inst) && ends_in_shared(module, inst));
    return !ir_is_pure(inst) && !ir_op_is_terminator(inst->op) && inst->op != SpvOpPhi && inst->op != SpvOpVariable;
}

/* A block's note says whether an access may be open at its end. */
static bool walk_block(IrBlock *block, bool drops_fences)
{
    IrModule *module = block->function->module;
    bool is_open = block == block->function->first && !block->function->kernel;
    VEC_EACH(i, &block->predecessors)
        is_open |= block->predecessors.items[i]->note != NULL;
    IR_EACH_INST(inst, block) {
        uint64_t semantics = 0;
        if (!is_block_barrier(inst) || !ir_match_int(ir_operand(inst, 2), &semantics)) {
            is_open |= opens_access(module, inst);
        } else if (semantics & SpvMemorySemanticsCrossWorkgroupMemoryMask) {
            if (drops_fences && !is_open && semantics & SpvMemorySemanticsWorkgroupMemoryMask)
                inst->operands[2] = ir_u32(module, (uint32_t)semantics & ~SpvMemorySemanticsCrossWorkgroupMemoryMask);
            is_open = false;
        }
    }
    return is_open;
}

static void narrow_barriers(IrFunction *function)
{
    IrModule *module = function->module;
    ir_analyse_flow(function);
    ir_clear_notes(module);
    follow_values(function);
    IrBlocks pending = { 0 };
    IR_EACH_BLOCK(block, function) {
        block->note = NULL;
        VEC_PUSH(module->arena, &pending, block);
    }
    VEC_EACH(next, &pending) {
        IrBlock *block = pending.items[next];
        if (block->note || !walk_block(block, false))
            continue;
        block->note = block;
        for (uint32_t i = 0; i < ir_successor_count(block); i++)
            VEC_PUSH(module->arena, &pending, block->last->blocks[i]);
    }
    IR_EACH_BLOCK(block, function)
        walk_block(block, true);
    ir_clear_notes(module);
}

void cuda_barriers(IrModule *module)
{
    IR_EACH_FUNCTION(function, module)
        if (function->is_cuda && module->options->optimise)
            narrow_barriers(function);
}
