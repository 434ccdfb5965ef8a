/* Makes any control flow structured, as Vulkan demands. No pass may change an edge after this one.
 *
 * 1. Phis become variables, so that edges can be moved freely (values.c).
 * 2. A cycle with several entries gets one header that dispatches on a variable (cycles.c).
 * 3. Each loop gets one entry, one latch, and exits that leave one loop at a time (loops.c).
 * 4. The blocks are placed in a tree that follows dominance, with a guard on each that some path must skip
 *    (plan.c), and the tree is written out as constructs (build.c).
 * 5. Values that no longer dominate their uses become variables too, and all are promoted again.
 *
 * Only a bare return is ever copied, so the code stays linear, and a barrier stays one barrier.
 *
 * OpenCL gets all but step 4 where the graph is irreducible, which it leaves to the implementation. PoCL crashes on
 * such a graph, and without step 3 Intel's CPU runtime can vectorise the new loop wrongly. */
#include "backend/passes.h"
#include "backend/structure/structure.h"

/* SPIR-V allows 16,383 cases in one OpSwitch. */
enum { MOST_CASES = 16000 };

/* Each value that passes between blocks may become a phi with an operand for each block. An OpenCL function past this
 * product stays as it is. */
enum { MOST_VALUES_BY_BLOCKS = 1 << 18 };

IrBlock *structure_block_to(const Structure *structure, IrBlock *to)
{
    IrBuilder b = ir_builder_at_end(ir_block_new(structure->function, NULL));
    return ir_build_branch(&b, to)->block;
}

/* Whether the block only ends the function, perhaps with the value of what was a phi. */
static bool is_bare_exit(const IrBlock *block)
{
    const IrValue *first = block->first;
    return !ir_successor_count(block) &&
           (first == block->last || (first->op == SpvOpLoad && first->next == block->last &&
                                     block->last->op == SpvOpReturnValue && ir_operand(block->last, 0) == first));
}

static IrBlock *copy_exit(IrBlock *exit)
{
    IrBuilder b = ir_builder_at_end(ir_block_new(exit->function, NULL));
    b.location = exit->last->location;
    IrValue *value = exit->last->operand_count ? ir_operand(exit->last, 0) : NULL;
    if (value == exit->first)
        value = ir_build_like(&b, value, value->type, value->operands, value->operand_count);
    return ir_build_like(&b, exit->last, exit->last->type, &value, exit->last->operand_count)->block;
}

/* A return is allowed in any construct, whereas a jump to a shared one would need guards. */
static void copy_exits(IrFunction *function)
{
    IR_EACH_BLOCK(exit, function) {
        if (exit->predecessors.count < 2 || !is_bare_exit(exit))
            continue;
        for (uint32_t i = 1; i < exit->predecessors.count; i++)
            ir_redirect(exit->predecessors.items[i], exit, copy_exit(exit));
    }
}

static void split_long_switch(IrValue *jump)
{
    while (jump->op == SpvOpSwitch && jump->operand_count > MOST_CASES) {
        IrBuilder b = ir_builder_at_end(ir_block_new(jump->block->function, NULL));
        b.location = jump->location;
        uint32_t first = jump->operand_count -= MOST_CASES - 1;
        ir_build_switch(&b, ir_operand(jump, 0), jump->blocks[0], jump->operands + first, jump->blocks + first,
                        MOST_CASES - 1);
        jump->blocks[0] = b.block;
    }
}

static void structurise_function(Structure *structure)
{
    if (structure->function->block_count == 1)
        return;
    structure->is_final = true;
    structure_demote_phis(structure);
    copy_exits(structure->function);
    IR_EACH_BLOCK(block, structure->function)
        split_long_switch(block->last);
    structure_reduce_cycles(structure);
    structure_find_loops(structure);
    structure_plan(structure);
    structure_build(structure);
    structure->has_guards |= workaround_add_loop_exits(structure->function);
    structure_restore_values(structure);
}

static void reduce_function(Structure *structure)
{
    if (ir_is_reducible(structure->function))
        return;
    uint64_t crossing = 0;
    ir_clear_notes(structure->module);
    IR_EACH_FUNCTION_INST(inst, structure->function)
        for (uint32_t i = 0; i < inst->operand_count; i++) {
            IrValue *value = ir_operand(inst, i);
            if (value->block && (value->block != inst->block || value->op == SpvOpPhi) &&
                !ir_note(structure->module, value)) {
                ir_set_note(structure->module, value, value);
                crossing++;
            }
        }
    if (crossing * structure->function->block_count > MOST_VALUES_BY_BLOCKS)
        return;
    structure_demote_phis(structure);
    structure_reduce_cycles(structure);
    structure_find_loops(structure);
    structure_restore_values(structure);
    workaround_cut_pointer_cycles(structure->function);
}

static void rebuild_functions(IrModule *module, void (*rebuild)(Structure *))
{
    IrFunctions order = ir_analyse_barriers(module);
    VEC_EACH(i, &order) {
        IrFunction *function = order.items[i];
        Arena scratch = { 0 };
        Structure structure = {
            .module = module,
            .function = function,
            .scratch = &scratch,
            .first_new_id = module->value_count,
        };
        ir_analyse_flow(function);
        rebuild(&structure);
        arena_release(&scratch);
    }
}

void structure_all_flow(IrModule *module)
{
    rebuild_functions(module, structurise_function);
}

void structure_irreducible_flow(IrModule *module)
{
    if (!target_works_around(module->target, WORKAROUND_IRREDUCIBLE_LOOPS))
        return;
    rebuild_functions(module, reduce_function);
}
