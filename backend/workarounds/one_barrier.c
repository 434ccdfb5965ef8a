/* Gives the general form of warps one barrier, in one loop with one exit.
 *
 * PoCL 3.1 loses work in the nested loops of the rendezvous, and has no other method for workaround_avoid_regions() to
 * choose. So each barrier there becomes a jump to the end of this loop. All threads reach each one together.
 *
 *     for (next = start;;) {
 *         resume at `next`, run to a barrier or an exit, and set `next`;
 *         barrier();
 *         if (next is an exit) break;
 *     } */
#include "backend/structure/structure.h"
#include "backend/warps/warps.h"
#include "backend/workarounds/workarounds.h"

/* Places that a switch on `next` leads to. */
typedef struct Places {
    IrValues labels;
    IrBlocks blocks;
} Places;

typedef struct Flattener {
    Structure structure;
    IrValue *next; /* a variable; it is odd for an exit */
    IrBlock *wait;
    Places resumes, exits;
} Flattener;

/* A block that goes to `to` by way of the barrier. */
static IrBlock *pass_barrier(Flattener *flattener, Places *places, IrBlock *to)
{
    IrBlock *block = structure_block_to(&flattener->structure, flattener->wait);
    IrBuilder b = ir_builder_before(block->last);
    IrValue *label = ir_u32(b.module, 2 * places->blocks.count + (places == &flattener->exits));
    ir_build_store(&b, flattener->next, label, 0);
    VEC_PUSH(flattener->structure.scratch, &places->labels, label);
    VEC_PUSH(flattener->structure.scratch, &places->blocks, to);
    return block;
}

static void cut_block(Flattener *flattener, IrBlock *block, const IrBlock *start)
{
    for (uint32_t i = 0, count = ir_successor_count(block); i < count; i++)
        if (block->last->blocks[i]->note != start)
            block->last->blocks[i] = pass_barrier(flattener, &flattener->exits, block->last->blocks[i]);
    for (IrValue *inst = block->last, *previous; inst; inst = previous) {
        previous = inst->previous;
        if (!warps_is_block_barrier(inst))
            continue;
        IrBuilder b = ir_builder_at_end(ir_split_before(inst));
        ir_build_branch(&b, pass_barrier(flattener, &flattener->resumes, inst->block));
        ir_remove(inst);
    }
}

/* A driver that knew the value would thread the jumps, and so undo it all. */
static IrValue *read_next(const Flattener *flattener, IrBuilder *b)
{
    IrValue *next = ir_build_load(b, flattener->next->element, flattener->next, 0);
    next->flags |= IR_VOLATILE;
    return next;
}

/* There is always a place: the rendezvous has a start, and is left when all threads have ended. */
static void build_switch(const Flattener *flattener, IrBlock *block, const Places *places)
{
    IrBuilder b = ir_builder_at_end(block);
    ir_build_switch(&b, read_next(flattener, &b), places->blocks.items[0], places->labels.items + 1,
                    places->blocks.items + 1, places->blocks.count - 1);
}

/* The note of each block of the loop is its header. */
static IrBlocks blocks_of_loop(IrBlock *header, Arena *arena)
{
    IrBlocks blocks = { 0 };
    IR_EACH_BLOCK(block, header->function)
        block->note = NULL;
    header->note = header;
    VEC_PUSH(arena, &blocks, header);
    for (uint32_t done = 0; done < blocks.count; done++)
        VEC_EACH(i, &blocks.items[done]->predecessors) {
            IrBlock *from = blocks.items[done]->predecessors.items[i];
            if (!from->note && ir_dominates(header, from)) {
                from->note = header;
                VEC_PUSH(arena, &blocks, from);
            }
        }
    return blocks;
}

static void flatten(Flattener *flattener, IrBlock *start)
{
    IrFunction *kernel = start->function;
    IrBlocks blocks = blocks_of_loop(start, flattener->structure.scratch);
    structure_demote_phis(&flattener->structure);
    IrBlock *header = ir_block_new(kernel, NULL), *end = ir_block_new(kernel, NULL);
    IrBuilder b = ir_builder_at_end(flattener->wait = ir_block_new(kernel, NULL));
    flattener->next = ir_build_variable(&b, ir_type_int(b.module, 32));
    warps_build_barrier(&b, SpvScopeWorkgroup, WARPS_ALL_MEMORY);
    IrValue *parity = ir_build_binary_int(&b, SpvOpBitwiseAnd, read_next(flattener, &b), 1);
    ir_build_branch_if(&b, ir_build_compare_int(&b, SpvOpIEqual, parity, 0), header, end);

    IrBlock *entry = pass_barrier(flattener, &flattener->resumes, start);
    ir_redirect(entry, flattener->wait, header);
    VEC_EACH(i, &start->predecessors)
        if (start->predecessors.items[i]->note != start)
            ir_redirect(start->predecessors.items[i], start, entry);
    VEC_EACH(i, &blocks)
        cut_block(flattener, blocks.items[i], start);
    build_switch(flattener, header, &flattener->resumes);
    build_switch(flattener, end, &flattener->exits);
    structure_restore_values(&flattener->structure);
}

void workaround_merge_barriers(IrFunction *kernel)
{
    const Target *target = kernel->module->target;
    if (target->api != TARGET_OPENCL || target->native_warps || !target_works_around(target, WORKAROUND_ONE_BARRIER))
        return;
    ir_analyse_flow(kernel);
    IrBlock *start = kernel->first;
    while (start && !(ir_is_loop_header(start) && start->loop_control & WARPS_RARE_LOOP))
        start = start->next;
    if (!start)
        return;
    Arena scratch = { 0 };
    flatten(&(Flattener){ .structure = { .module = kernel->module, .function = kernel, .scratch = &scratch } }, start);
    arena_release(&scratch);
}
