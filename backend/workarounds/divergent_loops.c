#include "backend/workarounds/divergent_loops.h"

#include "spirv/enumerants.h"

enum { MOST_WALKS = 8 };

static Loop *outermost(Loop *loop)
{
    while (loop->parent)
        loop = loop->parent;
    return loop;
}

static void note_barriers(const IrFunction *function, const Loops *loops)
{
    IR_EACH_BLOCK(block, function)
        if (block->note && ir_block_convergence(block) != IR_CONVERGENCE_NONE)
            ((Loop *)block->note)->has_barrier = true;
    VEC_EACH(i, loops)
        if (loops->items[i]->parent)
            loops->items[i]->parent->has_barrier |= loops->items[i]->has_barrier;
}

Loops divergent_loops_find(IrFunction *function)
{
    Arena *arena = function->module->arena;
    Loops loops = { 0 };
    IrBlocks pending = { 0 };
    IR_EACH_BLOCK(block, function)
        block->note = NULL;
    for (IrBlock *header = function->last; header; header = header->previous) {
        if (!ir_is_loop_header(header))
            continue;
        Loop *loop = header->note = ARENA_NEW(arena, Loop);
        loop->header = header;
        VEC_PUSH(arena, &loops, loop);
        VEC_PUSH(arena, &pending, header);
        while (pending.count) {
            const IrBlock *block = VEC_POP(&pending);
            VEC_EACH(i, &block->predecessors) {
                IrBlock *from = block->predecessors.items[i];
                Loop *inner = from->note ? outermost(from->note) : NULL;
                if (from->index < header->index || inner == loop)
                    continue;
                if (inner)
                    inner->parent = loop;
                else
                    from->note = loop;
                VEC_PUSH(arena, &pending, inner ? inner->header : from);
            }
        }
    }
    note_barriers(function, &loops);
    return loops;
}

bool divergent_loops_contains(const Loop *loop, const IrBlock *block)
{
    const Loop *around = block->note;
    while (around && around != loop)
        around = around->parent;
    return around;
}

static bool varies(const IrModule *module, const IrValue *inst)
{
    if (inst->op == IR_BUILTIN)
        return !built_in_is_uniform((uint32_t)ir_operand(inst, 0)->words[0]);
    if (inst->op == SpvOpPhi) {
        const Loop *loop = inst->block->note;
        if (!loop || loop->header != inst->block || loop->diverges || inst->operand_count > 2)
            return true;
    } else if (inst->op == SpvOpVariable || (!ir_is_removable(inst) && !ir_op_is_terminator(inst->op))) {
        return true;
    }
    for (uint32_t i = 0; i < inst->operand_count; i++) {
        const IrValue *operand = ir_operand(inst, i);
        if (operand->op == SpvOpFunctionParameter ? !inst->block->function->kernel
                                                  : operand->block && ir_note(module, operand))
            return true;
    }
    return false;
}

/* An exit is uniform only if its condition is, and each iteration reaches it. Returns whether anything is new. */
static bool note_exits(const IrModule *module, const IrBlock *block)
{
    bool changed = false;
    for (uint32_t i = 0, count = ir_successor_count(block); i < count; i++) {
        IrBlock *to = block->last->blocks[i];
        for (Loop *loop = block->note; loop && !divergent_loops_contains(loop, to); loop = loop->parent) {
            bool diverges = ir_note(module, block->last) || loop != block->note;
            VEC_EACH(j, &loop->header->predecessors) {
                const IrBlock *latch = loop->header->predecessors.items[j];
                diverges |= latch->index >= loop->header->index && !ir_dominates(block, latch);
            }
            changed |= diverges && !loop->diverges;
            loop->diverges |= diverges;
            loop->exit = loop->exit ? loop->exit : &block->last->blocks[i];
        }
    }
    return changed;
}

bool divergent_loops_mark(IrFunction *function)
{
    IrModule *module = function->module;
    bool changed = true;
    ir_clear_notes(module);
    for (int walk = 0; changed && walk < MOST_WALKS; walk++) {
        changed = false;
        IR_EACH_BLOCK(block, function) {
            IR_EACH_INST(inst, block)
                if (!ir_note(module, inst) && varies(module, inst)) {
                    ir_set_note(module, inst, inst);
                    changed = true;
                }
            changed |= note_exits(module, block);
        }
    }
    return !changed;
}
