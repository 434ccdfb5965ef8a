/* The loop of the general form. Each thread runs to its next warp function or barrier and notes what it waits for.
 * A lane goes on when all the lanes of its mask that still wait for warp functions wait for the same one, with the same
 * mask. Barriers open when no thread waits for anything else, those of the smallest tiles first.
 *
 *     do {
 *         for (ready = true;; ready = exchange()) {
 *             if (ready) resume at `site`, and run to the next call;
 *             if (kind is a barrier or the end) break;
 *         }
 *         barrier();
 *     } while (any thread is at a barrier);
 *
 * The exchange is made of warp functions itself, and all lanes reach those together, so it has both fast forms. If no
 * lane of a warp can go on, the program would hang in CUDA; here they all go on. */
#include "backend/warps/warps.h"
#include "target/group_limit.h"

static IrValue *read(IrBuilder *b, IrValue *variable)
{
    return ir_build_load(b, variable->element, variable, 0);
}

/* For the variables that steer the loop. A driver that knows their values on some edge may thread jumps, and so give
 * the lanes that wait a loop of their own, in which they no longer see the others. Intel's CPU runtime goes wrong. */
static IrValue *read_opaque(IrBuilder *b, IrValue *variable)
{
    IrValue *value = read(b, variable);
    value->flags |= IR_VOLATILE;
    return value;
}

static void write_flag(IrBuilder *b, IrValue *variable, IrValue *flag)
{
    ir_build_store(b, variable, ir_build_resize(b, flag, variable->element, false), 0);
}

static IrValue *is_zero(IrBuilder *b, IrValue *word)
{
    return ir_build_compare_int(b, SpvOpIEqual, word, 0);
}

static IrValue *shuffle(IrBuilder *b, IrValue *value, IrValue *lane)
{
    return IR_BUILD(b, IR_WARP_SHUFFLE, value->type, value, lane, ir_u32(b->module, UINT32_MAX));
}

/* Each lane compares itself with the one before it in its mask, the first with the last. If all the lanes of a mask
 * pass, they are all alike. */
IrValue *warps_build_agreement(IrBuilder *b, IrValue *mask, IrValue *kind)
{
    IrModule *module = b->module;
    IrValue *lane = ir_build_binary_int(b, SpvOpBitwiseAnd, warps_build_linear_id(b), WARP_SIZE - 1);
    IrValue *own = ir_build_binary(b, SpvOpShiftLeftLogical, ir_u32(module, 1), lane);
    IrValue *members = ir_build_binary(b, SpvOpBitwiseAnd, mask, warps_build_ballot(b, ir_bool(module, true)));
    members = ir_build_binary(b, SpvOpBitwiseOr, members, own);
    IrValue *below = ir_build_binary(b, SpvOpBitwiseAnd, members, ir_build_binary_int(b, SpvOpISub, own, 1));
    IrValue *zeros = ir_build_unary(b, IR_CL(Clz), ir_build_select(b, is_zero(b, below), members, below));
    IrValue *before = ir_build_binary(b, SpvOpISub, ir_u32(module, WARP_SIZE - 1), zeros);
    IrValue *differs = ir_build_compare(b, SpvOpINotEqual, mask, shuffle(b, mask, before));
    if (kind) {
        IrValue *other = ir_build_compare(b, SpvOpINotEqual, kind, shuffle(b, kind, before));
        differs = ir_build_binary(b, SpvOpLogicalOr, differs, other);
    }
    return is_zero(b, ir_build_binary(b, SpvOpBitwiseAnd, members, warps_build_ballot(b, differs)));
}

static bool has_kind(const Rendezvous *rendezvous, WaitKind kind)
{
    return rendezvous->kinds >> kind & 1;
}

/* Narrows `chosen` to the lanes at the earliest site. Those at later ones wait, so that lanes which have parted come
 * together again, as __activemask() finds them on a GPU. */
static IrValue *choose_earliest(const Rendezvous *rendezvous, IrBuilder *b, IrValue *chosen)
{
    IrValue *site = read(b, rendezvous->site);
    uint32_t bit = 1;
    while (bit <= rendezvous->sites.count / 2)
        bit *= 2;
    for (; bit; bit /= 2) {
        IrValue *is_low = is_zero(b, ir_build_binary_int(b, SpvOpBitwiseAnd, site, bit));
        is_low = ir_build_binary(b, SpvOpLogicalAnd, is_low, chosen);
        chosen = ir_build_select(b, is_zero(b, warps_build_ballot(b, is_low)), chosen, is_low);
    }
    return chosen;
}

/* `first` if that holds in any lane. */
static IrValue *prefer(IrBuilder *b, IrValue *first, IrValue *second)
{
    return ir_build_select(b, is_zero(b, warps_build_ballot(b, first)), second, first);
}

/* Returns whether the lane goes on. */
static IrValue *build_exchange(const Rendezvous *rendezvous, IrBuilder *b, IrValue *kind)
{
    IrModule *module = b->module;
    IrValue *result = ir_u32(module, 0);
    uint32_t kinds = rendezvous->kinds >> WAIT_ACTIVE;
    IrValue *ready = warps_build_agreement(b, read(b, rendezvous->mask), kinds & (kinds - 1) ? kind : NULL);
    IrValue *otherwise = ir_bool(module, true);
    if (has_kind(rendezvous, WAIT_ACTIVE)) {
        IrValue *asks = ir_build_compare_int(b, SpvOpIEqual, kind, WAIT_ACTIVE);
        IrValue *chosen = choose_earliest(rendezvous, b, asks);
        result = warps_build_ballot(b, chosen);
        ready = ir_build_select(b, asks, ir_bool(module, false), ready);
        otherwise = ir_build_select(b, is_zero(b, result), otherwise, chosen);
    }
    if (has_kind(rendezvous, WAIT_BALLOT)) {
        IrValue *ballot = warps_build_ballot(b, ir_build_compare_int(b, SpvOpIEqual, read(b, rendezvous->value), 1));
        result = ir_build_select(b, ir_build_compare_int(b, SpvOpIEqual, kind, WAIT_BALLOT), ballot, result);
    }
    if (has_kind(rendezvous, WAIT_SHUFFLE)) {
        IrValue *value = read(b, rendezvous->value);
        value = shuffle(b, value, read(b, rendezvous->lane));
        result = ir_build_select(b, ir_build_compare_int(b, SpvOpIEqual, kind, WAIT_SHUFFLE), value, result);
    }
    if (has_kind(rendezvous, WAIT_SYNC))
        IR_BUILD(b, IR_WARP_SYNC, ir_type_void(module), ir_u32(module, UINT32_MAX));
    ir_build_store(b, rendezvous->result, result, 0);
    return prefer(b, ready, otherwise);
}

void rendezvous_open(Rendezvous *rendezvous, Divergence *divergence)
{
    *rendezvous = (Rendezvous){ divergence };
    IrBuilder b = ir_builder_at_start(divergence->places->block);
    IrValue **variables[] = { &rendezvous->site,  &rendezvous->kind, &rendezvous->mask,
                              &rendezvous->value, &rendezvous->lane, &rendezvous->result };
    for (size_t i = 0; i < COUNT_OF(variables); i++)
        *variables[i] = ir_build_variable(&b, ir_type_int(b.module, 32));
}

static void add_site(Rendezvous *rendezvous, IrBuilder *b, bool enters, bool ends)
{
    Site site = { b->block, ends ? NULL : ir_block_new(b->block->function, NULL), enters };
    ir_build_store(b, rendezvous->site, ir_u32(b->module, rendezvous->sites.count), 0);
    VEC_PUSH(&rendezvous->divergence->scratch, &rendezvous->sites, site);
    if (ends)
        ir_build_return(b, NULL);
    else
        ir_build_branch(b, site.resume);
    b->block = site.resume;
}

void rendezvous_enter(Rendezvous *rendezvous, IrBuilder *b)
{
    add_site(rendezvous, b, true, false);
}

IrValue *rendezvous_wait(Rendezvous *rendezvous, IrBuilder *b, WaitKind kind, IrValue *const *operands)
{
    IrValue *zero = ir_u32(b->module, 0);
    IrValue *value = kind == WAIT_SHUFFLE || kind == WAIT_BARRIER ? operands[0] : zero;
    if (kind == WAIT_BALLOT)
        value = ir_build_resize(b, operands[0], zero->type, false);
    IrValue *mask = kind < WAIT_SYNC ? zero : operands[kind - WAIT_SYNC];
    rendezvous->kinds |= 1U << kind;
    ir_build_store(b, rendezvous->kind, ir_u32(b->module, kind), 0);
    ir_build_store(b, rendezvous->mask, mask, 0);
    ir_build_store(b, rendezvous->value, value, 0);
    ir_build_store(b, rendezvous->lane, kind == WAIT_SHUFFLE ? operands[1] : zero, 0);
    add_site(rendezvous, b, false, kind == WAIT_END);
    return kind == WAIT_END ? NULL : read(b, rendezvous->result);
}

IrValue *rendezvous_wait_at_barrier(Rendezvous *rendezvous, IrBuilder *b, uint32_t tile_size)
{
    rendezvous->tile_sizes |= tile_size;
    return rendezvous_wait(rendezvous, b, WAIT_BARRIER, (IrValue *[]){ ir_u32(b->module, tile_size) });
}

/* Only the barriers of the smallest tiles open. Each of those has all its threads: one that waited for a larger tile
 * would wait for them, and they for it. */
static IrValue *choose_smallest_tiles(const Rendezvous *rendezvous, IrBuilder *b, IrValue *waits)
{
    IrValue *chosen = waits;
    for (uint32_t size = GROUP_LIMIT; size > WARP_SIZE; size /= 2) {
        if (!(rendezvous->tile_sizes & size))
            continue;
        IrValue *has_size = ir_build_compare_int(b, SpvOpIEqual, read(b, rendezvous->value), size);
        has_size = ir_build_binary(b, SpvOpLogicalAnd, has_size, waits);
        chosen = ir_build_select(b, warps_build_vote(b, has_size), has_size, chosen);
    }
    return chosen;
}

static void build_dispatch(const Rendezvous *rendezvous, IrBuilder *b, IrBlock *entry, IrBlock *arrival)
{
    Arena *scratch = &rendezvous->divergence->scratch;
    IrValues labels = { 0 };
    IrBlocks targets = { 0 };
    VEC_EACH(i, &rendezvous->sites) {
        const Site *site = &rendezvous->sites.items[i];
        ir_remove(site->from->last);
        IrBuilder from = ir_builder_at_end(site->from);
        ir_build_branch(&from, site->enters ? entry : arrival);
        if (site->resume) {
            VEC_PUSH(scratch, &labels, ir_u32(b->module, i));
            VEC_PUSH(scratch, &targets, site->resume);
        }
    }
    ir_build_switch(b, read(b, rendezvous->site), VEC_LAST(&targets), labels.items, targets.items, targets.count - 1);
}

void rendezvous_close(Rendezvous *rendezvous)
{
    warps_make_frame(rendezvous);
    IrFunction *kernel = rendezvous->divergence->structure.function;
    IrModule *module = kernel->module;
    IrBlock *entry = ir_block_new(kernel, NULL), *arrival = ir_block_new(kernel, NULL);
    IrBlock *round = ir_block_new(kernel, NULL), *turn = ir_block_new(kernel, NULL), *run = ir_block_new(kernel, NULL);
    IrBlock *exchange = ir_block_new(kernel, NULL), *barrier = ir_block_new(kernel, NULL);
    round->loop_control = turn->loop_control = WARPS_RARE_LOOP;
    IrBuilder b = ir_builder_at_end(entry);
    IrValue *ready = ir_build_variable(&b, ir_type_int(module, 32));
    write_flag(&b, ready, ir_bool(module, true));
    ir_build_branch(&b, round);
    b.block = round;
    ir_build_branch(&b, turn);
    b.block = turn;
    ir_build_branch_if(&b, is_zero(&b, read_opaque(&b, ready)), arrival, run);
    b.block = run;
    build_dispatch(rendezvous, &b, entry, arrival);

    b.block = arrival;
    IrValue *kind = read_opaque(&b, rendezvous->kind);
    if (rendezvous->kinds >> WAIT_ACTIVE) {
        ir_build_branch_if(&b, ir_build_compare_int(&b, SpvOpULessThan, kind, WAIT_ACTIVE), barrier, exchange);
        b.block = exchange;
        write_flag(&b, ready, build_exchange(rendezvous, &b, kind));
        ir_build_branch(&b, turn);
    } else {
        ir_build_branch(&b, barrier);
        ir_block_remove(exchange);
    }

    b.block = barrier;
    if (has_kind(rendezvous, WAIT_BARRIER)) {
        IrValue *waits = ir_build_compare_int(&b, SpvOpIEqual, kind, WAIT_BARRIER);
        IrBlock *end = ir_block_new(kernel, NULL);
        write_flag(&b, ready, choose_smallest_tiles(rendezvous, &b, waits));
        warps_build_barrier(&b, SpvScopeWorkgroup, WARPS_ALL_MEMORY);
        ir_build_branch_if(&b, warps_build_vote(&b, waits), round, end);
        b.block = end;
    }
    ir_build_return(&b, NULL);
}
