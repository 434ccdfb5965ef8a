/* Marks as NonWritable the buffers that a kernel only reads, where that is safe although they may alias.
 *
 * The decoration speaks of one variable, but Mesa takes it to mean that the memory never changes. It then uses scalar
 * loads, which are far cheaper, and moves a load past any store or barrier. That does no harm if a store to a buffer is
 * the last thing that a work-item does.
 *
 * Requires: vulkan_memory(), which marks the `restrict` buffers of any kernel. */
#include "backend/passes.h"

static bool is_of_buffer(const IrValue *access)
{
    SpvStorageClass space = ir_operand(access, 0)->type->space;
    return space == SpvStorageClassStorageBuffer || space == SpvStorageClassPhysicalStorageBuffer;
}

static bool is_idle(const IrValue *inst)
{
    return ir_is_pure(inst) || inst->op == SpvOpPhi || inst->op == SpvOpAccessChain || ir_op_is_terminator(inst->op);
}

/* A block's note says whether anything is done from its start on. Every loop counts as doing something. */
static bool stores_come_last(IrFunction *kernel)
{
    ir_analyse_flow(kernel);
    for (IrBlock *block = kernel->last; block; block = block->previous) {
        bool busy = false;
        for (uint32_t i = 0, count = ir_successor_count(block); i < count; i++)
            busy |= block->last->blocks[i]->index <= block->index || block->last->blocks[i]->note;
        for (const IrValue *inst = block->last; inst; inst = inst->previous) {
            if (busy && inst->op == SpvOpStore && is_of_buffer(inst))
                return false;
            busy |= !is_idle(inst);
        }
        block->note = busy ? block : NULL;
    }
    return true;
}

/* Lists the buffers that are loaded from, and puts a note on those that are stored to. */
static bool survey(const IrFunction *function, IrValues *loaded)
{
    IrModule *module = function->module;
    IR_EACH_FUNCTION_INST(inst, function) {
        if (ir_op_is_atomic(inst->op) || inst->op == SpvOpControlBarrier || inst->op == SpvOpMemoryBarrier)
            return false;
        if (!ir_is_access(inst) || !is_of_buffer(inst))
            continue;
        if (ir_operand(inst, 0)->op != SpvOpAccessChain || (inst->op == SpvOpStore && !function->kernel))
            return false;
        IrValue *buffer = ir_operand(ir_operand(inst, 0), 0);
        if (inst->op == SpvOpStore)
            ir_set_note(module, buffer, inst);
        else
            VEC_PUSH(module->arena, loaded, buffer);
    }
    return true;
}

static void mark_buffers(IrFunction *kernel)
{
    IrModule *module = kernel->module;
    IrFunctions functions = ir_call_order(module, &kernel, 1);
    IrValues loaded = { 0 };
    ir_clear_notes(module);
    VEC_EACH(i, &functions)
        if (!survey(functions.items[i], &loaded))
            return;
    if (!loaded.count || !stores_come_last(kernel))
        return;
    VEC_EACH(i, &loaded) {
        IrValue *buffer = loaded.items[i];
        /* The program's variables, which other kernels write, are Coherent. */
        if (!ir_note(module, buffer) && !ir_find_annotation(buffer->decorations, SpvDecorationCoherent) &&
            !ir_find_annotation(buffer->decorations, SpvDecorationNonWritable))
            ir_decorate(module, buffer, SpvDecorationNonWritable, NULL, 0);
    }
}

void vulkan_read_only(IrModule *module)
{
    IR_EACH_FUNCTION(function, module)
        if (function->kernel && module->options->optimise)
            mark_buffers(function);
}
