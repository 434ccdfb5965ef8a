/* Gives a kernel its general form, in which threads may meet at different calls, where guards.c finds it may need one.
 *
 * That form is a copy of the blocks that can follow a guard, in which each warp function and barrier leads to the
 * rendezvous. Threads that fail a guard go on in the copy, from the same point and with the same values, and stay
 * there. A warp does so alone if it has no barrier ahead, and otherwise with its whole block. */
#include "backend/warps/warps.h"

enum { MOST_RECOMPUTED = 12, MOST_OPERANDS = 2 }; /* instructions for one value, and operands of each */

/* Of an instruction. */
typedef struct Copy {
    IrValue *value;    /* NULL if it comes before the guards */
    IrValue *variable; /* through which other blocks of the copy get it, from whichever form ran it last */
} Copy;

typedef struct General {
    Divergence *divergence;
    Rendezvous rendezvous;
    IrBlock **blocks; /* the copies, by position; NULL where there is none */
    Map copies;
} General;

/* ---- The copy ---- */

static void reach(General *general, IrBlocks *pending, IrBlock *block)
{
    IrBlock **copy = &general->blocks[place_of(block)->position];
    if (*copy)
        return;
    *copy = ir_block_new(block->function, NULL);
    VEC_PUSH(&general->divergence->scratch, pending, block);
}

static void reach_successors(General *general, IrBlocks *pending, const IrBlock *block)
{
    for (uint32_t i = 0, count = ir_successor_count(block); i < count; i++)
        reach(general, pending, block->last->blocks[i]);
}

static void make_blocks(General *general)
{
    const Divergence *divergence = general->divergence;
    IrBlocks pending = { 0 };
    for (const Place *place = divergence->places; place < divergence->places + divergence->count; place++) {
        if (place->checks_mask)
            reach(general, &pending, place->block);
        if (place->guard)
            reach_successors(general, &pending, place->block);
    }
    VEC_EACH(i, &pending)
        reach_successors(general, &pending, pending.items[i]);
}

static Copy *new_copy(General *general, const IrValue *original)
{
    Copy *copy = ARENA_NEW(&general->divergence->scratch, Copy);
    map_set(&general->divergence->scratch, &general->copies, MAP_KEY(original), copy);
    return copy;
}

/* Whether a few instructions make it from parameters, constants and ids. */
static bool is_fixed(const IrValue *value, int *budget)
{
    if (!value->block || value->op == SpvOpVariable)
        return true;
    bool is_cheap = ir_is_pure(value) && value->operand_count <= MOST_OPERANDS && --*budget >= 0;
    for (uint32_t i = 0; is_cheap && i < value->operand_count; i++)
        is_cheap = is_fixed(ir_operand(value, i), budget);
    return is_cheap;
}

/* What is computed again need not be kept while the thread waits. A pointer would be kept in registers. */
static bool is_recomputed(const IrValue *value, int depth)
{
    int budget = MOST_RECOMPUTED;
    if (!value->block || !ir_is_pure(value) || value->operand_count > MOST_OPERANDS || depth == MOST_RECOMPUTED)
        return false;
    return value->type->kind == IR_TYPE_POINTER || is_fixed(value, &budget);
}

static IrValue *copy_operand(General *general, IrBuilder *b, IrValue *original, int depth)
{
    Copy *copy = map_get(&general->copies, MAP_KEY(original));
    if (copy && copy->value && copy->value->block == b->block)
        return copy->value;
    if (is_recomputed(original, depth)) {
        IrValue *operands[MOST_OPERANDS];
        for (uint32_t i = 0; i < original->operand_count; i++)
            operands[i] = copy_operand(general, b, ir_operand(original, i), depth + 1);
        return ir_build_like(b, original, original->type, operands, original->operand_count);
    }
    if (!original->block || original->op == SpvOpVariable)
        return original;
    copy = copy ? copy : new_copy(general, original);
    if (!copy->variable) {
        copy->variable = ir_build_variable(b, original->type);
        IrBuilder after = ir_builder_after(original);
        ir_build_store(&after, copy->variable, original, 0);
        if (copy->value) {
            after = ir_builder_after(copy->value);
            ir_build_store(&after, copy->variable, copy->value, 0);
        }
    }
    return ir_build_load(b, original->type, copy->variable, 0);
}

static WaitKind wait_kind(const IrValue *inst)
{
    IrModule *module = inst->block->function->module;
    switch (inst->op) {
    case IR_WARP_SHUFFLE:
        return WAIT_SHUFFLE;
    case IR_WARP_BALLOT:
        return WAIT_BALLOT;
    case IR_WARP_ACTIVE:
        return WAIT_ACTIVE;
    case IR_WARP_SYNC:
        return WAIT_SYNC;
    default:
        warps_refuse_collective(module, inst);
    }
}

static IrValue *copy_instruction(General *general, IrBuilder *b, const IrValue *inst)
{
    b->location = inst->location;
    if (ir_op_is_terminator(inst->op) && !ir_successor_count(inst->block))
        return rendezvous_wait(&general->rendezvous, b, WAIT_END, NULL);
    IrValue **operands = ARENA_ARRAY(&general->divergence->scratch, IrValue *, inst->operand_count + 1);
    for (uint32_t i = 0; i < inst->operand_count; i++)
        operands[i] = copy_operand(general, b, ir_operand(inst, i), 0);
    if (warps_is_block_barrier(inst))
        return rendezvous_wait_at_barrier(&general->rendezvous, b, inst->tile_size);
    if (warps_needs_whole_group(inst))
        return rendezvous_wait(&general->rendezvous, b, wait_kind(inst), operands);
    IrValue *copy = ir_build_like(b, inst, inst->type, operands, inst->operand_count);
    ir_drop_alias_scopes(copy);
    for (uint32_t i = 0, count = ir_block_operand_count(inst); i < count; i++)
        copy->blocks[i] = general->blocks[place_of(inst->blocks[i])->position];
    return copy;
}

/* In a loop that asks which lanes are active, they also come together at the end of each turn. */
static void copy_blocks(General *general)
{
    Divergence *divergence = general->divergence;
    const Place *last_active = NULL;
    for (const Place *place = divergence->places; place < divergence->places + divergence->count; place++) {
        if (!general->blocks[place->position])
            continue;
        IrBuilder b = ir_builder_at_end(general->blocks[place->position]);
        last_active = place->block->first->op == IR_WARP_ACTIVE ? place : last_active;
        IR_EACH_INST(inst, place->block) {
            if (inst == place->block->last && place->block == place->loop->latch && last_active &&
                last_active >= place_of(place->loop->header))
                rendezvous_wait(&general->rendezvous, &b, WAIT_ACTIVE, NULL);
            new_copy(general, inst)->value = copy_instruction(general, &b, inst);
        }
    }
}

/* ---- The guards ---- */

static IrValue *in_any_lane(IrBuilder *b, IrValue *predicate)
{
    return ir_build_compare_int(b, SpvOpINotEqual, warps_build_ballot(b, predicate), 0);
}

/* Takes the way that the vote gives, so that the branch is seen to be uniform. */
static IrValue *block_parts(IrBuilder *b, IrValue *branch)
{
    IrValue *ways[] = { ir_operand(branch, 0), ir_build_unary(b, SpvOpLogicalNot, ir_operand(branch, 0)) };
    IrValue *taken = warps_build_vote(b, ir_build_construct(b, ir_type_vector(b->module, ways[0]->type, 2), ways));
    branch->operands[0] = ir_build_extract(b, taken, 0);
    return ir_build_binary(b, SpvOpLogicalAnd, branch->operands[0], ir_build_extract(b, taken, 1));
}

static IrValue *branch_fails(IrBuilder *b, const Place *place, IrValue *branch)
{
    if (place->guard == GUARD_FAILS)
        return ir_bool(b->module, true);
    if (place->guard == GUARD_BLOCK)
        return block_parts(b, branch);
    if (place->guard == GUARD_ROWS) {
        IrValue *size[3];
        warps_build_axes(b, SpvBuiltInWorkgroupSize, size);
        return ir_build_compare_int(b, SpvOpINotEqual, ir_build_binary_int(b, SpvOpUMod, size[0], WARP_SIZE), 0);
    }
    IrValue *holds = ir_operand(branch, 0), *elsewhere = in_any_lane(b, holds);
    IrValue *is_outvoted = ir_build_compare(b, SpvOpLogicalNotEqual, holds, elsewhere);
    return place->has_barrier_ahead ? warps_build_vote(b, is_outvoted) : in_any_lane(b, is_outvoted);
}

static IrValue *mask_fails(IrBuilder *b, const Place *place, const IrValue *call)
{
    IrValue *agrees = warps_build_agreement(b, ir_operand(call, call->operand_count - 1), NULL);
    IrValue *overlaps = ir_build_unary(b, SpvOpLogicalNot, agrees);
    return place->has_barrier_ahead ? warps_build_vote(b, overlaps) : in_any_lane(b, overlaps);
}

static void leave_before(General *general, IrValue *inst, IrValue *fails, IrBlock *resume)
{
    IrBuilder b = ir_builder_at_end(ir_split_before(inst));
    IrBlock *leave = ir_block_new(resume->function, NULL);
    b.location = inst->location;
    ir_build_branch_if(&b, fails, leave, inst->block);
    b.block = leave;
    rendezvous_enter(&general->rendezvous, &b);
    ir_build_branch(&b, resume);
}

/* A split leaves the note with the first half, where edges arrive. */
static void add_guards(General *general, const Place *place)
{
    IrValue *call = place->block->first, *branch = place->block->last;
    if (place->guard) {
        IrBuilder copy = ir_builder_at_end(ir_block_new(branch->block->function, NULL));
        copy_instruction(general, &copy, branch);
        IrBuilder b = ir_builder_before(branch);
        leave_before(general, branch, branch_fails(&b, place, branch), copy.block);
    }
    if (place->checks_mask) {
        IrBuilder b = ir_builder_before(call);
        leave_before(general, call, mask_fails(&b, place, call), general->blocks[place->position]);
    }
}

bool warps_add_general_form(IrFunction *kernel)
{
    IrValue *start = ir_builder_at_start(kernel->first).before;
    IrBuilder b = ir_builder_at_end(ir_split_before(start));
    ir_build_branch(&b, start->block);
    Divergence divergence;
    divergence_open(&divergence, kernel);
    bool is_needed = warps_find_guards(&divergence);
    if (is_needed) {
        General general = { &divergence, .blocks = ARENA_ARRAY(&divergence.scratch, IrBlock *, divergence.count) };
        rendezvous_open(&general.rendezvous, &divergence);
        make_blocks(&general);
        copy_blocks(&general);
        for (uint32_t at = 0; at < divergence.count; at++)
            add_guards(&general, &divergence.places[at]);
        rendezvous_close(&general.rendezvous);
    }
    divergence_close(&divergence);
    return is_needed;
}
