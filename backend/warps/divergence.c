/* Puts a kernel's blocks in order, and finds those that not all the work-items of a group may run together.
 *
 * A block is partial if an edge that only some work-items take passes over it, or if it is in a loop that they may
 * leave in different turns. A return is an edge to the end. So work-items can part only just before a run of partial
 * blocks, and are all together again just after it. A value's `mark` says whether it may vary between them. */
#include "backend/warps/warps.h"
#include "spirv/enumerants.h"

/* If the marks are not settled after this many walks, every block but the first counts as partial. */
enum { MOST_WALKS = 16 };

static void split_at_collectives(IrFunction *kernel)
{
    IR_EACH_BLOCK(block, kernel)
        for (IrValue *inst = block->last, *earlier; inst; inst = earlier) {
            earlier = inst->previous;
            if (ir_convergence(inst) == IR_CONVERGENCE_NONE)
                continue;
            IrBuilder b = ir_builder_at_end(ir_split_before(inst));
            ir_build_branch(&b, inst->block);
        }
}

/* ---- The order ---- */

/* The blocks that are directly in a loop, and the headers of the loops that are, in reverse postorder. */
static IrBlocks *members_of(Divergence *divergence, Map *members, const StructureLoop *loop)
{
    IrBlocks *blocks = map_get(members, MAP_KEY(loop));
    if (!blocks) {
        blocks = ARENA_NEW(&divergence->scratch, IrBlocks);
        map_set(&divergence->scratch, members, MAP_KEY(loop), blocks);
    }
    return blocks;
}

static Place *add_place(Divergence *divergence, IrBlock *block)
{
    Place *place = &divergence->places[divergence->count];
    *place = (Place){ block, structure_node(block)->loop, divergence->count++ };
    block->note = place;
    return place;
}

/* The recursion is as deep as structure_reduce_cycles() lets loops nest. */
static void place_members(Divergence *divergence, Map *members, const StructureLoop *loop)
{
    const IrBlocks *blocks = members_of(divergence, members, loop);
    VEC_EACH(i, blocks) {
        Place *place = add_place(divergence, blocks->items[i]);
        if (place->loop != loop) {
            place_members(divergence, members, place->loop);
            place->loop_end = divergence->count;
        }
    }
}

static void place_blocks(Divergence *divergence, IrFunction *kernel)
{
    Map members = { 0 };
    IR_EACH_BLOCK(block, kernel) {
        const StructureLoop *loop = structure_node(block)->loop;
        IrBlocks *blocks = members_of(divergence, &members, block == loop->header ? loop->parent : loop);
        VEC_PUSH(&divergence->scratch, blocks, block);
    }
    divergence->places = ARENA_ARRAY(&divergence->scratch, Place, kernel->block_count);
    place_members(divergence, &members, &divergence->structure.root);
}

/* ---- What varies ---- */

bool divergence_is_phi(const Divergence *divergence, const IrValue *address)
{
    return address->op == SpvOpVariable && address->id >= divergence->structure.first_new_id;
}

/* Another work-item may be writing any memory that is not constant. Unless the load is volatile that is a data race,
 * which counts only where kiln adds barriers. */
static bool varies(const Divergence *divergence, const IrValue *inst)
{
    if (inst->op == IR_BUILTIN)
        return !built_in_is_uniform((uint32_t)ir_operand(inst, 0)->words[0]);
    if (inst->op == SpvOpGroupAny && warps_needs_whole_group(inst))
        return false;
    if (inst->op == SpvOpLoad) {
        const IrValue *address = ir_operand(inst, 0);
        bool may_race = divergence->has_warp_functions || inst->flags & IR_VOLATILE;
        if (may_race && !divergence_is_phi(divergence, address) &&
            address->type->space != SpvStorageClassUniformConstant)
            return true;
    } else if (!ir_is_pure(inst) && !ir_op_is_terminator(inst->op)) {
        return !divergence_is_phi(divergence, inst);
    }
    for (uint32_t i = 0; i < inst->operand_count; i++)
        if (spread_of(ir_operand(inst, i)))
            return true;
    return false;
}

/* Returns whether a phi has come to vary. */
static bool mark_values(const Divergence *divergence, Place *place)
{
    bool changed = false;
    IR_EACH_INST(inst, place->block) {
        inst->mark |= varies(divergence, inst);
        if (inst->op != SpvOpStore || !divergence_is_phi(divergence, ir_operand(inst, 0)))
            continue;
        IrValue *variable = ir_operand(inst, 0);
        if (!variable->mark && (place->is_partial || spread_of(ir_operand(inst, 1))))
            variable->mark = changed = true;
    }
    place->diverges = place->block->last->mark;
    return changed;
}

/* Returns whether another walk may find more. */
static bool walk(Divergence *divergence)
{
    bool changed = false;
    uint32_t furthest = 0;
    for (Place *place = divergence->places; place < divergence->places + divergence->count; place++) {
        if (place->is_partial && place->loop_end > furthest)
            furthest = place->loop_end;
        place->is_partial |= place->position < furthest;
        changed |= mark_values(divergence, place);
        if (!place->is_partial && !place->diverges)
            continue;
        uint32_t count = ir_successor_count(place->block);
        furthest = count ? furthest : divergence->count;
        for (uint32_t i = 0; i < count; i++) {
            Place *to = place_of(place->block->last->blocks[i]);
            if (to <= place && !to->is_partial)
                to->is_partial = changed = true;
            if (to->position > furthest)
                furthest = to->position;
        }
    }
    return changed;
}

void divergence_open(Divergence *divergence, IrFunction *kernel)
{
    split_at_collectives(kernel);
    *divergence = (Divergence){ .structure = { .module = kernel->module,
                                               .function = kernel,
                                               .scratch = &divergence->scratch,
                                               .first_new_id = kernel->module->value_count } };
    ir_analyse_flow(kernel);
    structure_demote_phis(&divergence->structure);
    structure_reduce_cycles(&divergence->structure);
    structure_find_loops(&divergence->structure);
    place_blocks(divergence, kernel);
    IR_EACH_FUNCTION_INST(inst, kernel) {
        inst->mark = false;
        divergence->has_warp_functions |= ir_op_is_warp_function(inst->op);
    }
    bool changed = true;
    for (int round = 0; changed && round < MOST_WALKS; round++)
        changed = walk(divergence);
    for (uint32_t i = 0; changed && i < divergence->count; i++) {
        divergence->places[i].is_partial = i > 0;
        divergence->places[i].diverges = true;
    }
}

void divergence_close(Divergence *divergence)
{
    structure_restore_values(&divergence->structure);
    arena_release(&divergence->scratch);
}
