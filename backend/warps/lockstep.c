/* Leads all the work-items of a group through each warp function, so that barriers can stand for it, and through each
 * barrier, which in CUDA does not wait for threads that have returned.
 *
 * A run of partial blocks that has one becomes a chain, which every work-item follows. Its links are the collectives,
 * and the stretches of other code between them. A variable holds the position of the block that the work-item is to run
 * next, and it passes over each stretch until it comes to that. A work-item that passes over a collective takes part in
 * it with a value that changes nothing. A loop with a collective goes round until no work-item wants another turn.
 *
 *     if (x) { a(); y = shuffle(y); b(); }      if (x) a();  t = shuffle(x ? y : 0);  if (x) { y = t; b(); } */
#include "backend/warps/warps.h"

typedef struct OpenLoop {
    const Place *header;
    IrBlock *top, *after;
} OpenLoop;

typedef struct Chain {
    Divergence *divergence;
    IrFunction *kernel;
    IrBuilder b;        /* at the end of the chain so far */
    IrValue *next;      /* the variable */
    uint32_t *meetings; /* for each position, the first from it on that has a collective */
    Vec(OpenLoop) loops;
} Chain;

static IrValue *is_next(Chain *chain, const Place *place)
{
    IrValue *next = ir_build_load(&chain->b, chain->next->element, chain->next, 0);
    return ir_build_compare_int(&chain->b, SpvOpIEqual, next, place->position);
}

/* A block that notes the position and goes on to `join`. */
static IrBlock *build_detour(const Chain *chain, uint32_t position, IrBlock *join)
{
    IrBuilder b = ir_builder_at_end(ir_block_new(chain->kernel, NULL));
    ir_build_store(&b, chain->next, ir_u32(b.module, position), 0);
    return ir_build_branch(&b, join)->block;
}

/* Sends the block's edges to the positions from `first` to `last` through `join`. Our own blocks have no place. */
static void divert_edges(const Chain *chain, IrBlock *block, uint32_t first, uint32_t last, IrBlock *join)
{
    for (uint32_t i = 0, count = ir_successor_count(block); i < count; i++) {
        const Place *to = place_of(block->last->blocks[i]);
        if (to && to->position >= first && to->position <= last)
            block->last->blocks[i] = build_detour(chain, to->position, join);
    }
}

/* Which operand each work-item contributes, or -1. All that can be passed over are neutral at zero, but for GroupAll.
 */
static int contributed_operand(IrValue *inst)
{
    switch (inst->op) {
    case SpvOpControlBarrier:
    case IR_WARP_SYNC:
        return -1;
    case IR_WARP_SHUFFLE:
    case IR_WARP_BALLOT:
    case IR_WARP_ACTIVE:
        return 0;
    case SpvOpGroupAll:
    case SpvOpGroupAny:
        return 1;
    case SpvOpGroupIAdd:
        return 2;
    default:
        warps_refuse_collective(inst->block->function->module, inst);
    }
}

/* The result goes through a variable, so that the turns of a loop that a work-item has left do not change it. */
static void add_collective(Chain *chain, const Place *place, IrValue *inst)
{
    IrBuilder *b = &chain->b;
    b->location = inst->location;
    int index = contributed_operand(inst);
    if (inst->op == SpvOpControlBarrier && (ir_operand(inst, 1)->block || ir_operand(inst, 2)->block)) {
        warps_build_barrier(b, SpvScopeWorkgroup, WARPS_ALL_MEMORY);
        ir_remove(inst);
        return;
    }
    if (index >= 0) {
        IrValue *own = ir_operand(inst, (uint32_t)index);
        IrValue *neutral = inst->op == SpvOpGroupAll ? ir_bool(b->module, true) : ir_zero(b->module, own->type);
        inst->operands[index] = ir_build_select(b, is_next(chain, place), own, neutral);
    }
    IrValue *moved = ir_build_like(b, inst, inst->type, inst->operands, inst->operand_count);
    if (index < 0) {
        ir_remove(inst);
        return;
    }
    IrValue *result = ir_build_variable(b, inst->type);
    ir_build_store(b, result, moved, 0);
    IrBuilder in_place = ir_builder_before(inst);
    ir_replace(inst, ir_build_load(&in_place, inst->type, result, 0));
}

static bool is_entry(const Place *place, uint32_t first)
{
    VEC_EACH(i, &place->block->predecessors)
        if (place_of(place->block->predecessors.items[i])->position < first)
            return true;
    return false;
}

static void add_stretch(Chain *chain, uint32_t first, uint32_t end)
{
    const Divergence *divergence = chain->divergence;
    IrBlock *join = ir_block_new(chain->kernel, NULL);
    for (const Place *place = &divergence->places[first]; place < &divergence->places[end]; place++) {
        IrBlock *block = place->block;
        if (is_entry(place, first)) {
            IrBlock *others = ir_block_new(chain->kernel, NULL);
            ir_build_branch_if(&chain->b, is_next(chain, place), block, others);
            chain->b.block = others;
        }
        if (!ir_successor_count(block)) {
            ir_remove(block->last);
            IrBuilder b = ir_builder_at_end(block);
            ir_build_branch(&b, build_detour(chain, divergence->count, join));
        }
        divert_edges(chain, block, 0, first - 1, join);
        divert_edges(chain, block, end, divergence->count, join);
    }
    ir_build_branch(&chain->b, join);
    chain->b.block = join;
}

static bool starts_collective_loop(const Chain *chain, uint32_t position)
{
    return chain->meetings[position] < chain->divergence->places[position].loop_end;
}

static void vote_on_turn(Chain *chain, const Place *header, IrBlock *turn, IrBlock *after)
{
    ir_build_branch_if(&chain->b, warps_build_vote(&chain->b, is_next(chain, header)), turn, after);
}

/* A vote before the first turn costs less than passing over it. */
static void open_loop(Chain *chain, const Place *header)
{
    OpenLoop loop = { header, ir_block_new(chain->kernel, NULL), ir_block_new(chain->kernel, NULL) };
    ir_build_branch(&chain->b, loop.top);
    chain->b.block = loop.top;
    if (header->block->loop_control & WARPS_RARE_LOOP) {
        loop.top->loop_control = WARPS_RARE_LOOP;
        IrBlock *body = ir_block_new(chain->kernel, NULL);
        vote_on_turn(chain, header, body, loop.after);
        chain->b.block = body;
    }
    VEC_PUSH(&chain->divergence->scratch, &chain->loops, loop);
}

static void close_loop(Chain *chain)
{
    OpenLoop loop = VEC_POP(&chain->loops);
    if (loop.header->block->loop_control & WARPS_RARE_LOOP)
        ir_build_branch(&chain->b, loop.top);
    else
        vote_on_turn(chain, loop.header, loop.top, loop.after);
    chain->b.block = loop.after;
}

static void build_chain(Chain *chain, uint32_t first, uint32_t end)
{
    const Place *places = chain->divergence->places;
    IrBlock *start = ir_block_new(chain->kernel, NULL);
    divert_edges(chain, places[first - 1].block, first, end, start);
    for (uint32_t at = first; at < end; at++)
        VEC_EACH(i, &places[at].block->predecessors) {
            IrBlock *from = places[at].block->predecessors.items[i];
            if (place_of(from)->position < first - 1)
                divert_edges(chain, from, first, end - 1, start);
        }
    chain->b = ir_builder_at_end(start);
    for (uint32_t at = first, stop; at < end; at = stop) {
        if (starts_collective_loop(chain, at))
            open_loop(chain, &places[at]);
        if (chain->meetings[at] == at)
            add_collective(chain, &places[at], places[at].block->first);
        uint32_t limit = chain->loops.count ? VEC_LAST(&chain->loops).header->loop_end : end;
        for (stop = at + 1; stop < limit && chain->meetings[stop] != stop && !starts_collective_loop(chain, stop);)
            stop++;
        add_stretch(chain, at, stop);
        while (chain->loops.count && VEC_LAST(&chain->loops).header->loop_end == stop)
            close_loop(chain);
    }
    if (end < chain->divergence->count)
        ir_build_branch(&chain->b, places[end].block);
    else
        ir_build_return(&chain->b, NULL);
}

bool warps_lockstep(IrFunction *kernel)
{
    Divergence divergence;
    divergence_open(&divergence, kernel);
    const Place *places = divergence.places;
    Chain chain = { .divergence = &divergence, .kernel = kernel, .b = ir_builder_at_start(kernel->first) };
    chain.next = ir_build_variable(&chain.b, ir_type_int(kernel->module, 32));
    chain.meetings = ARENA_ARRAY(&divergence.scratch, uint32_t, divergence.count + 1);
    chain.meetings[divergence.count] = divergence.count;
    for (uint32_t i = divergence.count; i-- > 0;)
        chain.meetings[i] = warps_needs_whole_group(places[i].block->first) ? i : chain.meetings[i + 1];
    bool is_needed = false;
    for (uint32_t first = 0, end; first < divergence.count; first = end + 1) {
        for (end = first; end < divergence.count && places[end].is_partial;)
            end++;
        if (chain.meetings[first] < end) {
            build_chain(&chain, first, end);
            is_needed = true;
        }
    }
    divergence_close(&divergence);
    return is_needed;
}
