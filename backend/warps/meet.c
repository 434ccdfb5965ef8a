/* Lanes that call the same warp function in different arms of a branch exchange values with each other, as they do on
 * NVIDIA's GPUs since Volta. Subgroups and lockstep.c both run one arm at a time. So such calls become one, after which
 * each lane goes back to its own arm.
 *
 * Calls are joined if they are in the same loop and have as many warp functions before them, on the longest path. No
 * path then leads from one to another. Joining calls whose masks keep their lanes apart does no harm.
 *
 * Barriers in different arms are joined in the same way, in a round of their own.
 *
 * Calls that can be seen to wait for each other, and that this rule does not join, are an error. */
#include "backend/warps/warps.h"

typedef struct Meeting {
    struct Meeting *next; /* with as many warp functions before it */
    IrValues calls;
} Meeting;

static IrValue *waiting_call(const Place *place)
{
    IrValue *first = place->block->first;
    return ir_op_is_warp_function(first->op) && first->op != IR_WARP_ACTIVE ? first : NULL;
}

static IrValue *waiting_barrier(const Place *place)
{
    IrValue *first = place->block->first;
    IrValue *group = ir_u32(place->block->function->module, SpvScopeWorkgroup);
    return first->op == SpvOpControlBarrier && ir_operand(first, 0) == group ? first : NULL;
}

static bool can_meet(const IrValue *first, const IrValue *second)
{
    if (first->op != second->op || place_of(first->block)->loop != place_of(second->block)->loop)
        return false;
    const IrBlock *fork = second->block;
    while (!ir_dominates(fork, first->block))
        fork = fork->dominator;
    return place_of(fork)->diverges;
}

static void add_call(Arena *scratch, Meeting **link, IrValue *call)
{
    while (*link && !can_meet(VEC_LAST(&(*link)->calls), call))
        link = &(*link)->next;
    if (!*link)
        *link = ARENA_NEW(scratch, Meeting);
    VEC_PUSH(scratch, &(*link)->calls, call);
}

/* ---- Calls that are left waiting ---- */

/* A call that does not meet all the lanes of its mask. */
typedef struct Wait {
    const IrValue *call;
    uint32_t mask, lanes;
} Wait;

typedef Vec(Wait) Waits;

/* 0 if it is not known. */
static uint32_t mask_of(const IrValue *call)
{
    uint64_t mask = 0;
    return ir_match_int(ir_operand(call, call->operand_count - 1), &mask) ? (uint32_t)mask : 0;
}

/* The missing lanes may have returned, unless they have a call like it that misses these. */
static void check_meeting(Divergence *divergence, const uint32_t *lanes, const Meeting *meeting, Waits *waits)
{
    VEC_EACH(i, &meeting->calls) {
        Wait wait = { meeting->calls.items[i], mask_of(meeting->calls.items[i]) };
        VEC_EACH(j, &meeting->calls) {
            const IrValue *other = meeting->calls.items[j];
            if (!mask_of(other) || mask_of(other) == wait.mask)
                wait.lanes |= lanes[place_of(other->block)->position] & wait.mask;
        }
        bool is_new = wait.lanes && wait.lanes != wait.mask;
        for (uint32_t j = 0; is_new && j < waits->count; j++) {
            const Wait *other = &waits->items[j];
            if (other->call->op != wait.call->op || other->mask != wait.mask)
                continue;
            if (!(other->lanes & wait.lanes))
                ir_error(divergence->structure.module, wait.call,
                         "lanes of the mask %#x reach this warp function while others reach another, and kiln cannot "
                         "make them meet; call it once, outside the branch",
                         wait.mask);
            is_new = other->lanes != wait.lanes;
        }
        if (is_new)
            VEC_PUSH(&divergence->scratch, waits, wait);
    }
}

static void check_and_drop_masks(Divergence *divergence, Meeting *const *meetings)
{
    const uint32_t *lanes = warps_find_lanes(divergence);
    Waits waits = { 0 };
    for (uint32_t i = 0; i < divergence->count; i++)
        for (const Meeting *meeting = meetings[i]; meeting; meeting = meeting->next)
            check_meeting(divergence, lanes, meeting, &waits);
    for (uint32_t i = 0; i < divergence->count; i++) {
        IrValue *call = waiting_call(&divergence->places[i]);
        if (call)
            call->operand_count--;
    }
}

/* ---- Joining ---- */

static void join_calls(const IrValues *calls)
{
    const IrValue *model = calls->items[0];
    IrFunction *kernel = model->block->function;
    IrModule *module = kernel->module;
    const IrType *word = ir_type_int(module, 32);
    IrBlock *meeting = ir_block_new(kernel, NULL);
    IrBuilder b = ir_builder_at_end(meeting);
    b.location = model->location;
    IrValue *arm = ir_build_phi(&b, word);
    IrValue *operands[2] = { 0 };
    bool is_barrier = model->op == SpvOpControlBarrier;
    uint32_t count = is_barrier ? 0 : model->operand_count;
    for (uint32_t i = 0; i < count; i++)
        operands[i] = ir_build_phi(&b, ir_operand(model, i)->type);
    IrValue *joined = is_barrier ? warps_build_barrier(&b, SpvScopeWorkgroup, WARPS_ALL_MEMORY)
                                 : ir_build_like(&b, model, model->type, operands, count);
    VEC_EACH(at, calls) {
        IrValue *call = calls->items[at];
        IrBlock *from = call->block->predecessors.items[0];
        ir_redirect(from, call->block, meeting);
        ir_phi_add(module, arm, ir_u32(module, at), from);
        for (uint32_t i = 0; i < count; i++)
            ir_phi_add(module, operands[i], ir_operand(call, i), from);
        if (at + 1 < calls->count) {
            IrBlock *others = ir_block_new(kernel, NULL);
            ir_build_branch_if(&b, ir_build_compare_int(&b, SpvOpIEqual, arm, at), call->block, others);
            b.block = others;
        } else {
            ir_build_branch(&b, call->block);
        }
        ir_replace(call, joined);
    }
}

/* Returns whether it joined any. */
static bool meet(IrFunction *kernel, bool barriers)
{
    bool joined = false;
    Divergence divergence;
    divergence_open(&divergence, kernel);
    uint32_t *before = ARENA_ARRAY(&divergence.scratch, uint32_t, divergence.count);
    Meeting **meetings = ARENA_ARRAY(&divergence.scratch, Meeting *, divergence.count);
    for (const Place *place = divergence.places; place < divergence.places + divergence.count; place++) {
        IrValue *call = barriers ? waiting_barrier(place) : waiting_call(place);
        if (call && place->is_partial)
            add_call(&divergence.scratch, &meetings[before[place->position]], call);
        uint32_t after = before[place->position] + (call != NULL);
        for (uint32_t i = 0, count = ir_successor_count(place->block); i < count; i++) {
            uint32_t to = place_of(place->block->last->blocks[i])->position;
            before[to] = after > before[to] ? after : before[to];
        }
    }
    if (!barriers)
        check_and_drop_masks(&divergence, meetings);
    for (uint32_t i = 0; i < divergence.count; i++)
        for (const Meeting *meeting = meetings[i]; meeting; meeting = meeting->next)
            if (meeting->calls.count > 1) {
                join_calls(&meeting->calls);
                joined = true;
            }
    structure_demote_phis(&divergence.structure);
    divergence_close(&divergence);
    return joined;
}

void warps_meet(IrFunction *kernel)
{
    meet(kernel, false);
}

bool warps_meet_barriers(IrFunction *kernel)
{
    return meet(kernel, true);
}
