/* Finds where the fast forms may be wrong, so that a kernel can check there and go on in its general form.
 *
 * The fast forms run the blocks in order, and a call or barrier takes just the threads that reach it together. That is
 * wrong only if
 * - two threads part at a branch, one comes to a call or barrier before they are together again, and the other can
 *   reach one that would pair with it;
 * - one of them passes a barrier before the other has written shared memory on its way to return; or
 * - lanes reach a call together, and one names another that has a different mask.
 * A branch with a guard parts no threads in the fast forms. A value's `mark` is its Spread. */
#include "backend/warps/warps.h"
#include "spirv/enumerants.h"

/* Past either limit the kernel has only its general form. */
enum { MOST_WALKS = 32, MOST_STEPS_PER_BLOCK = 4096 };

/* A set of calls and barriers. Those that may pair have a bit in common: each of the three warp functions that wait has
 * MASK_BITS, which constant masks take in turn. */
typedef uint64_t Calls;
enum { MASK_BITS = 20 };
static const Calls BARRIERS = 1ULL << 63, OTHER_COLLECTIVES = 1ULL << 62, SHARED_WRITES = 1ULL << 61;

typedef struct Facts {
    Calls own;   /* what the block starts with, and SHARED_WRITES unless that is a barrier */
    Calls ahead; /* what can be reached from its start, up to the first barriers */
    uint32_t visit;
} Facts;

typedef struct Phi {
    const Place *place;
    uint32_t store_count;
    const IrValue *stores[2];
} Phi;

typedef struct Search {
    Divergence *divergence;
    Facts *facts; /* by position */
    Map phis;     /* by variable */
    bool whole_rows, changed;
    uint32_t visits;
    uint64_t steps;
} Search;

static IrValue *mask_of(const IrValue *call)
{
    return ir_operand(call, call->operand_count - 1);
}

static Facts *facts_of(const Search *search, const IrBlock *block)
{
    return &search->facts[place_of(block)->position];
}

/* ---- What lies ahead ---- */

static Calls calls_like(Search *search, Map *masks, const IrValue *inst)
{
    if (warps_is_block_barrier(inst))
        return BARRIERS;
    if (!warps_call_waits(inst))
        return ir_convergence(inst) == IR_CONVERGENCE_NONE ? 0 : OTHER_COLLECTIVES;
    uint32_t first = MASK_BITS * ((inst->op == IR_WARP_BALLOT) + 2 * (inst->op == IR_WARP_SYNC));
    const IrValue *mask = mask_of(inst);
    if (mask->op != SpvOpConstant)
        return ((1ULL << MASK_BITS) - 1) << first;
    uint32_t *number = map_get(masks, MAP_KEY(mask));
    if (!number) {
        number = ARENA_NEW(&search->divergence->scratch, uint32_t);
        *number = (uint32_t)masks->count % MASK_BITS;
        map_set(&search->divergence->scratch, masks, MAP_KEY(mask), number);
    }
    return 1ULL << (first + *number);
}

static bool may_be_shared(const IrValue *value)
{
    const IrType *type = value->type;
    return type && type->kind == IR_TYPE_POINTER &&
           (type->space == SpvStorageClassWorkgroup || type->space == SpvStorageClassGeneric);
}

static bool may_write_shared(const IrValue *inst)
{
    if (inst->op == SpvOpFunctionCall)
        return ir_callee(inst)->is_cuda;
    if (ir_is_removable(inst) || inst->op == SpvOpLoad)
        return false;
    if (ir_is_access(inst) || inst->op == SpvOpCopyMemorySized || inst->op == IR_MEMMOVE)
        return may_be_shared(ir_operand(inst, 0));
    for (uint32_t i = 0; i < inst->operand_count; i++)
        if (may_be_shared(ir_operand(inst, i)))
            return true;
    return false;
}

static Calls calls_in(Search *search, Map *masks, const IrBlock *block)
{
    Calls calls = calls_like(search, masks, block->first);
    IR_EACH_INST(inst, block)
        if (calls != BARRIERS && may_write_shared(inst))
            return calls | SHARED_WRITES;
    return calls;
}

static void look_ahead(Search *search)
{
    Divergence *divergence = search->divergence;
    Map masks = { 0 };
    search->facts = ARENA_ARRAY(&divergence->scratch, Facts, divergence->count);
    for (uint32_t at = 0; at < divergence->count; at++)
        search->facts[at].own = calls_in(search, &masks, divergence->places[at].block);
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t at = divergence->count; at-- > 0;) {
            const IrBlock *block = divergence->places[at].block;
            Facts *facts = &search->facts[at];
            Calls ahead = facts->own;
            for (uint32_t i = 0, count = ir_successor_count(block); i < count && facts->own != BARRIERS; i++)
                ahead |= facts_of(search, block->last->blocks[i])->ahead;
            changed |= ahead != facts->ahead;
            facts->ahead = ahead;
        }
    }
}

/* ---- How values vary ---- */

static void widen(Search *search, IrValue *value, Spread spread)
{
    search->changed |= spread > value->mark;
    value->mark = spread > value->mark ? spread : value->mark;
}

static IrValue *stored_phi(const Search *search, const IrValue *inst)
{
    bool is_phi = inst->op == SpvOpStore && divergence_is_phi(search->divergence, ir_operand(inst, 0));
    return is_phi ? ir_operand(inst, 0) : NULL;
}

static void find_phis(Search *search)
{
    Divergence *divergence = search->divergence;
    IR_EACH_FUNCTION_INST(inst, divergence->structure.function) {
        if (divergence_is_phi(divergence, inst))
            map_set(&divergence->scratch, &search->phis, MAP_KEY(inst), ARENA_NEW(&divergence->scratch, Phi));
        Phi *phi = ir_is_access(inst) ? map_get(&search->phis, MAP_KEY(ir_operand(inst, 0))) : NULL;
        if (phi && inst->op == SpvOpStore)
            phi->stores[phi->store_count++ > 0] = inst;
        else if (phi)
            phi->place = place_of(inst->block);
    }
}

/* It has one value from before its loop, and one from the last turn. */
static bool is_of_loop(const Phi *phi)
{
    return phi->store_count == 2 && phi->place && phi->place->loop_end &&
           place_of(phi->stores[0]->block) < phi->place && place_of(phi->stores[1]->block) >= phi->place;
}

/* Threads that read one address together get one value, or else have a data race. */
static Spread find_spread(const Search *search, const IrValue *inst)
{
    if (inst->op == IR_BUILTIN)
        return built_in_is_uniform((uint32_t)ir_operand(inst, 0)->words[0]) ? SPREAD_NONE : SPREAD_LANES;
    if (inst->op == IR_WARP_SHUFFLE && spread_of(ir_operand(inst, 1)) > SPREAD_WARPS)
        return spread_of(ir_operand(inst, 1));
    if (ir_op_is_warp_function(inst->op))
        return SPREAD_WARPS;
    if (!ir_is_pure(inst) && !ir_op_is_terminator(inst->op) && (inst->op != SpvOpLoad || inst->flags & IR_VOLATILE))
        return divergence_is_phi(search->divergence, inst) ? SPREAD_NONE : SPREAD_LANES;
    Spread spread = SPREAD_NONE;
    for (uint32_t i = 0; i < inst->operand_count; i++)
        spread = spread_of(ir_operand(inst, i)) > spread ? spread_of(ir_operand(inst, i)) : spread;
    Spread bound = spread > SPREAD_WARPS ? lanes_bound_spread(inst, search->whole_rows) : spread;
    return bound < spread ? bound : spread;
}

static void mark_values(Search *search, const Place *place)
{
    IR_EACH_INST(inst, place->block) {
        widen(search, inst, find_spread(search, inst));
        if (stored_phi(search, inst))
            widen(search, ir_operand(inst, 0), spread_of(ir_operand(inst, 1)));
    }
}

/* ---- Masks ---- */

/* The ballot whose lanes a mask is among, or NULL. */
static const IrValue *ballot_of(const IrValue *mask)
{
    if (mask->op == SpvOpBitwiseAnd)
        mask = ir_operand(mask, !ir_op_is_warp_function(ir_operand(mask, 0)->op));
    return mask->op == IR_WARP_BALLOT || mask->op == IR_WARP_ACTIVE ? mask : NULL;
}

/* Whether `set` is the ballot, or its bits within its own mask. */
static bool is_cut_to_mask(const IrValue *set, const IrValue *ballot)
{
    return ballot->op == IR_WARP_BALLOT &&
           (set == ballot || ir_operand(set, 0) == mask_of(ballot) || ir_operand(set, 1) == mask_of(ballot));
}

/* The ballot whose other lanes a mask names, or NULL. */
static const IrValue *complemented_ballot(const IrValue *mask)
{
    const IrValue *ballot = mask->op == SpvOpBitwiseXor ? ballot_of(ir_operand(mask, 0)) : NULL;
    return ballot && is_cut_to_mask(ir_operand(mask, 0), ballot) && mask_of(ballot) == ir_operand(mask, 1) ? ballot
                                                                                                           : NULL;
}

static bool is_in_loop(const Place *place, const StructureLoop *loop)
{
    return !loop->parent || (place >= place_of(loop->header) && place->position < place_of(loop->header)->loop_end);
}

/* If the mask is carried round a loop that `place` is in: its phi, whose second store is on the way back. */
static const Phi *carried_mask(const Search *search, const IrValue *mask, const Place *place)
{
    const Phi *phi = mask->op == SpvOpLoad ? map_get(&search->phis, MAP_KEY(ir_operand(mask, 0))) : NULL;
    return phi && is_of_loop(phi) && is_in_loop(place, phi->place->loop) ? phi : NULL;
}

/* Whether the lanes of a mask that is used at `use` cannot have parted at the branch since they were last together. */
static bool keeps_ballot(const IrValue *mask, const Place *use, const Place *branch)
{
    bool is_complement = !ballot_of(mask);
    const IrValue *ballot = is_complement ? complemented_ballot(mask) : ballot_of(mask), *jump = branch->block->last;
    if (!ballot)
        return false;
    if (!ir_dominates(ballot->block, branch->block))
        return !is_complement;
    if (use <= branch)
        return !is_complement && place_of(ballot->block)->loop == use->loop;
    if (jump->op != SpvOpBranchConditional || ir_operand(jump, 0) != ir_operand(ballot, 0))
        return false;
    const IrBlock *arm = jump->blocks[is_complement];
    return arm->predecessors.count == 1 && ir_dominates(arm, use->block);
}

static bool stays_together(const Search *search, const Place *call, const Place *branch, Spread spread)
{
    const IrValue *mask = mask_of(call->block->first);
    if (spread <= lanes_of_tile(mask, search->whole_rows))
        return true;
    const Phi *phi = carried_mask(search, mask, branch);
    if (!phi)
        return keeps_ballot(mask, call, branch);
    const Place *back = place_of(phi->stores[1]->block);
    return call <= branch && call->loop == phi->place->loop && branch < back &&
           keeps_ballot(ir_operand(phi->stores[1], 1), back, branch);
}

/* Whether the mask names those of one ballot, of the present turn, that voted one way. */
static bool divides_ballot(const IrValue *mask, const Place *use)
{
    const IrValue *ballot = ballot_of(mask) ? ballot_of(mask) : complemented_ballot(mask);
    return ballot && is_in_loop(use, place_of(ballot->block)->loop) &&
           (mask->op != SpvOpBitwiseAnd || is_cut_to_mask(mask, ballot));
}

/* Whether the lanes that a mask names have the same one, if they are at the call. */
static bool is_agreed(const Search *search, const IrValue *mask, const Place *call)
{
    if (spread_of(mask) <= SPREAD_WARPS || lanes_of_tile(mask, search->whole_rows) || divides_ballot(mask, call))
        return true;
    const Phi *phi = carried_mask(search, mask, call);
    return phi && spread_of(ir_operand(phi->stores[0], 1)) <= SPREAD_WARPS &&
           divides_ballot(ir_operand(phi->stores[1], 1), place_of(phi->stores[1]->block));
}

/* One check of a mask serves the calls that it dominates. */
static void guard_masks(Search *search)
{
    Divergence *divergence = search->divergence;
    Map checked = { 0 };
    for (Place *place = divergence->places; place < divergence->places + divergence->count; place++) {
        if (!warps_call_waits(place->block->first))
            continue;
        const IrValue *mask = mask_of(place->block->first);
        const IrBlock *earlier = map_get(&checked, MAP_KEY(mask));
        if (is_agreed(search, mask, place) || (earlier && ir_dominates(earlier, place->block)))
            continue;
        search->changed |= !place->checks_mask;
        place->checks_mask = true;
        map_set(&divergence->scratch, &checked, MAP_KEY(mask), place->block);
    }
}

/* ---- Branches ---- */

/* The visited blocks from `first` up to `end`: those that some threads may run without the others, after a branch.
 * Threads that have nothing ahead do not count. */
typedef struct Parting {
    Place *branch, *first, *end;
    Spread spread;
    Calls common; /* what more than one way can reach; a write to shared memory counts against a barrier */
} Parting;

static bool is_visited(const Search *search, const Place *place)
{
    return search->facts[place->position].visit == search->visits;
}

/* Returns the place to go on from. */
static Place *follow_edges(Search *search, Parting *parting, Place *place)
{
    Place *places = search->divergence->places, *next = place + 1;
    for (uint32_t i = 0, count = ir_successor_count(place->block); i < count; i++) {
        Place *to = place_of(place->block->last->blocks[i]);
        if (!search->facts[to->position].ahead || is_visited(search, to))
            continue;
        search->facts[to->position].visit = search->visits;
        Place *end = to <= place ? places + to->loop_end : to;
        parting->end = end > parting->end ? end : parting->end;
        parting->first = to < parting->first ? to : parting->first;
        next = to < next ? to : next;
    }
    return next;
}

/* Returns false if at most one way has anything ahead. */
static bool find_parting(Search *search, Parting *parting)
{
    const IrBlock *block = parting->branch->block;
    Calls any = 0;
    uint32_t ways = 0;
    search->visits++;
    for (uint32_t i = 0, count = ir_successor_count(block); i < count; i++) {
        Facts *facts = facts_of(search, block->last->blocks[i]);
        if (!facts->ahead || facts->visit == search->visits)
            continue;
        facts->visit = search->visits;
        parting->common |= any & facts->ahead;
        if ((any & BARRIERS && facts->ahead & SHARED_WRITES) || (any & SHARED_WRITES && facts->ahead & BARRIERS))
            parting->common |= BARRIERS;
        any |= facts->ahead;
        ways++;
    }
    if (ways < 2)
        return false;
    search->visits++;
    parting->first = parting->end = parting->branch + 1;
    for (Place *place = follow_edges(search, parting, parting->branch); place < parting->end; search->steps++)
        place = is_visited(search, place) ? follow_edges(search, parting, place) : place + 1;
    return true;
}

/* Threads change to the general form together with all that they may yet meet, so a guard needs those around it.
 * The guard of a loop's exit is around itself, since warps that left in earlier turns are not there when it fails. */
static Guard needed_guard(const Search *search, const Parting *parting, const Place *place)
{
    Calls own = search->facts[place->position].own;
    bool is_guarded = place->checks_mask || place->guard;
    if (parting->common & BARRIERS ? own & BARRIERS || is_guarded : is_guarded && place->has_barrier_ahead)
        return GUARD_BLOCK;
    if (parting->spread <= SPREAD_WARPS)
        return GUARD_NONE;
    bool may_pair = own & parting->common & ~(OTHER_COLLECTIVES | SHARED_WRITES);
    return is_guarded || (may_pair && !stays_together(search, place, parting->branch, parting->spread)) ? GUARD_WARP
                                                                                                        : GUARD_NONE;
}

/* A loop that threads enter together, by one edge, keeps them in step. Where they may leave one in different turns,
 * they take with them what they read or exchanged in those. */
static void widen_parted_values(Search *search, const Parting *parting, const Place *place)
{
    bool repeats = parting->first <= parting->branch;
    IR_EACH_INST(inst, place->block) {
        IrValue *variable = stored_phi(search, inst);
        const Phi *phi = variable ? map_get(&search->phis, MAP_KEY(variable)) : NULL;
        bool is_counter = phi && is_of_loop(phi) && phi->place > parting->branch;
        if (variable && !is_counter)
            widen(search, variable, parting->spread);
        else if (repeats && !ir_is_pure(inst) && !ir_op_is_terminator(inst->op))
            widen(search, inst, parting->spread);
        search->steps++;
    }
}

static void check_branch(Search *search, Place *branch)
{
    Parting parting = { .branch = branch, .spread = spread_of(branch->block->last) };
    if (!branch->diverges || !parting.spread || branch->guard == GUARD_BLOCK || !find_parting(search, &parting))
        return;
    for (const Place *place = parting.first; place < parting.end; place++) {
        Guard guard = is_visited(search, place) ? needed_guard(search, &parting, place) : GUARD_NONE;
        search->changed |= guard > branch->guard;
        branch->guard = guard > branch->guard ? guard : branch->guard;
    }
    parting.spread = branch->guard ? SPREAD_WARPS : parting.spread;
    for (const Place *place = parting.first; place < parting.end && branch->guard != GUARD_BLOCK; place++)
        if (is_visited(search, place))
            widen_parted_values(search, &parting, place);
}

/* Returns their number. */
static uint32_t search_guards(Search *search, bool whole_rows)
{
    Divergence *divergence = search->divergence;
    IrFunction *kernel = divergence->structure.function;
    Place *places = divergence->places, *end = places + divergence->count;
    IR_EACH_FUNCTION_INST(inst, kernel)
        inst->mark = SPREAD_NONE;
    for (Place *place = places; place < end; place++) {
        place->guard = GUARD_NONE;
        place->checks_mask = false;
    }
    uint64_t most_steps = search->steps + (uint64_t)MOST_STEPS_PER_BLOCK * divergence->count;
    search->whole_rows = whole_rows;
    search->changed = true;
    for (int walks = 0; search->changed && walks < MOST_WALKS; walks++) {
        search->changed = false;
        for (Place *place = places; place < end && search->steps < most_steps; place++)
            if (search->facts[place->position].ahead) {
                mark_values(search, place);
                check_branch(search, place);
            }
        guard_masks(search);
    }
    if (search->changed || search->steps >= most_steps) {
        places->guard = GUARD_FAILS;
        return UINT32_MAX;
    }
    uint32_t count = 0;
    for (Place *place = places; place < end; place++) {
        count += (place->guard != GUARD_NONE) + place->checks_mask;
        /* All that could disagree with it are together here. */
        if (place->guard && place->block->last->op == SpvOpSwitch)
            place->guard = GUARD_FAILS;
    }
    return count;
}

bool warps_find_guards(Divergence *divergence)
{
    Search search = { divergence };
    look_ahead(&search);
    find_phis(&search);
    for (uint32_t at = 0; at < divergence->count; at++) {
        const IrBlock *block = divergence->places[at].block;
        for (uint32_t i = 0, count = ir_successor_count(block); i < count; i++)
            divergence->places[at].has_barrier_ahead |=
                (facts_of(&search, block->last->blocks[i])->ahead & BARRIERS) != 0;
    }
    uint32_t count = search_guards(&search, false);
    if (!count)
        return false;
    if (search_guards(&search, true) < count)
        divergence->places->guard = GUARD_ROWS;
    else
        search_guards(&search, false);
    return true;
}
