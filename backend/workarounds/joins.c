/* Keeps PoCL from splitting a group whose work-items have diverged after a barrier that some paths skip.
 *
 * For each edge that leaves what such a barrier dominates, PoCL up to 7.1 makes a copy of the rest of the kernel. It
 * then sends all work-items to the copy that the first one reached. It also adds barriers of its own, to uniform loops
 * and to the branch that skips a barrier.
 *
 * So the paths from a varying branch must meet before they meet one that had fewer barriers. They get a join: a block
 * that LLVM cannot remove, since it branches on an opaque condition around a store that is never reached. Where they go
 * on to different places, they first meet the other paths in a second join, and part only after that. One more join
 * keeps LLVM from threading a path that skipped a barrier past the varying branch, or any path past a uniform branch
 * that repeats an earlier test.
 *
 * Requires that IR_BUILTIN is not yet lowered. Leaves a function whose flow is irreducible as it is. */
#include "backend/structure/structure.h"
#include "backend/workarounds/divergent_loops.h"
#include "backend/workarounds/workarounds.h"

/* Each round deals with one more level of nesting. */
enum { MOST_ROUNDS = 12 };
/* How far back LLVM is taken to look when it threads a jump, in blocks and in operands. */
enum { THREADING_REACH = 4 };
/* Of one dispatch. The phis of every target get an operand for each path to any of them. */
enum { MOST_TARGETS = 64 };

typedef struct Edge {
    IrBlock *from, *to;
} Edge;

/* A block where work-items may diverge, and the blocks that it dominates until their paths have met. */
typedef struct Region {
    IrBlock *top;
    const Loop *loop;    /* the innermost around the region */
    uint32_t open_edges; /* from its blocks to blocks that have not been visited */
    Vec(Edge) exits;
    IrBlock *nearest; /* the first target of the exits, if the region needs a join; or NULL */
} Region;

/* The second join and the switch after it, which all regions with the same nearest target share. */
typedef struct Dispatch {
    IrBlocks others; /* the targets besides that one. With none, there is no dispatch. */
    IrBlock *join;
    IrValue *selector; /* a variable with the index of the target */
} Dispatch;

typedef struct Node {
    Region *region;
    Dispatch dispatch;
    const IrBlock *above_latches; /* of a loop's header: the last block that dominates them all */
    uint32_t barriers;            /* in reverse postorder up to the block's end, with those that PoCL may add */
    uint32_t arrivals;            /* edges from regions */
} Node;

typedef struct Joiner {
    Structure structure;
    Node *nodes; /* by the index of the block */
    Vec(Region *) regions;
    IrValue *sink; /* the variable that the joins pretend to write */
    uint32_t joins;
    Map join_of; /* from both blocks of a region's join to the first */
} Joiner;

/* ---- Finding the regions ---- */

/* Whether the instruction may stand for branches and loops by the time that PoCL looks. */
static bool hides_flow(const IrValue *inst)
{
    return inst->op == SpvOpFunctionCall || workaround_becomes_loop(inst);
}

static const IrValue *last_effect(const IrBlock *block)
{
    const IrValue *inst = block->last->previous;
    while (inst && ir_is_removable(inst))
        inst = inst->previous;
    return inst;
}

static bool leaves(const IrBlock *block, const Loop *loop)
{
    for (uint32_t i = 0, count = ir_successor_count(block); loop && i < count; i++)
        if (!divergent_loops_contains(loop, block->last->blocks[i]))
            return true;
    return false;
}

static bool starts_divergent_loop(const IrBlock *block)
{
    const Loop *loop = block->note;
    return loop && loop->header == block && loop->diverges && !loop->has_barrier;
}

/* Any loop around a block outside the regions is one that all work-items leave together. */
static Region *start_region(Joiner *joiner, IrBlock *block)
{
    const Loop *loop = block->note;
    const IrValue *effect = last_effect(block);
    if (starts_divergent_loop(block))
        loop = loop->parent;
    else if (ir_successor_count(block) > 1 ? !ir_note(joiner->structure.module, block->last) || leaves(block, loop)
                                           : !effect || !hides_flow(effect))
        return NULL;
    Region *region = ARENA_NEW(joiner->structure.scratch, Region);
    *region = (Region){ .top = block, .loop = loop };
    VEC_PUSH(joiner->structure.scratch, &joiner->regions, region);
    return region;
}

/* The region that the block is still in, or NULL. LLVM may remove a block that neither branches nor has an effect. */
static Region *continue_region(const Joiner *joiner, const IrBlock *block)
{
    Region *region = block->dominator ? joiner->nodes[block->dominator->index].region : NULL;
    if (!region)
        return NULL;
    region->open_edges -= joiner->nodes[block->index].arrivals;
    return region->open_edges || (ir_successor_count(block) == 1 && !last_effect(block)) ? region : NULL;
}

/* The header of a divergent loop may also leave the loop around it. All work-items do that together, and a dispatch
 * with targets on both sides would be a second entry to that loop. */
static void follow_edges(const Joiner *joiner, IrBlock *block, Region *region)
{
    for (uint32_t i = 0, count = ir_successor_count(block); i < count; i++) {
        IrBlock *to = block->last->blocks[i];
        if (region->loop && !divergent_loops_contains(region->loop, to))
            continue;
        bool is_exit = !ir_dominates(region->top, to);
        region->open_edges += is_exit || to->index > block->index;
        joiner->nodes[to->index].arrivals++;
        if (is_exit)
            VEC_PUSH(joiner->structure.scratch, &region->exits, ((Edge){ block, to }));
    }
}

static uint32_t count_barriers(const IrBlock *block, bool is_divergent)
{
    uint32_t count = !is_divergent && ir_is_loop_header(block) && !starts_divergent_loop(block);
    IR_EACH_INST(inst, block)
        count += ir_convergence(inst) != IR_CONVERGENCE_NONE || (!is_divergent && hides_flow(inst));
    return count;
}

/* A branch that decides whether work-items reach a barrier, or stay in a loop that they leave together, does not really
 * vary. Returns whether it found one; its note is then gone, and the regions are wrong. */
static bool find_regions(Joiner *joiner)
{
    IrFunction *function = joiner->structure.function;
    joiner->nodes = ARENA_ARRAY(joiner->structure.scratch, Node, function->block_count);
    joiner->regions.count = 0;
    uint32_t barriers = 0;
    bool any_uniform = false;
    IR_EACH_BLOCK(block, function) {
        Region *region = continue_region(joiner, block);
        if (region && (ir_block_convergence(block) != IR_CONVERGENCE_NONE || leaves(block, region->loop))) {
            any_uniform |= ir_note(function->module, region->top->last) != NULL;
            ir_set_note(function->module, region->top->last, NULL);
            region = NULL;
        }
        barriers += count_barriers(block, region);
        region = region ? region : start_region(joiner, block);
        joiner->nodes[block->index].region = region;
        joiner->nodes[block->index].barriers = barriers;
        if (region)
            follow_edges(joiner, block, region);
    }
    return any_uniform;
}

static const IrBlock *above_latches(const Joiner *joiner, const IrBlock *header)
{
    Node *node = &joiner->nodes[header->index];
    if (node->above_latches)
        return node->above_latches;
    const IrBlock *above = VEC_LAST(&header->predecessors);
    VEC_EACH(i, &header->predecessors) {
        const IrBlock *latch = header->predecessors.items[i];
        while (latch->index >= header->index && !ir_dominates(above, latch))
            above = above->dominator;
    }
    return node->above_latches = above;
}

/* Whether the edge leaves what a barrier dominates. For a back edge, LLVM will make one latch of all. */
static bool leaves_barrier(const Joiner *joiner, const Region *region, Edge edge)
{
    const IrBlock *fork = edge.to->index > edge.from->index ? edge.to->dominator : above_latches(joiner, edge.to);
    return joiner->nodes[region->top->index].barriers > joiner->nodes[fork->index].barriers;
}

static void analyse(Joiner *joiner)
{
    IrFunction *function = joiner->structure.function;
    ir_analyse_flow(function);
    divergent_loops_find(function);
    divergent_loops_mark(function);
    for (int round = 0; find_regions(joiner) && round < MOST_ROUNDS; round++)
        continue;
}

static bool depends_on_phi(const IrValue *value, const IrBlock *block, int reach)
{
    if (!value->block || value->op == SpvOpPhi)
        return value->block == block;
    for (uint32_t i = 0; reach && ir_is_pure(value) && i < value->operand_count; i++)
        if (depends_on_phi(ir_operand(value, i), block, reach - 1))
            return true;
    return false;
}

/* The block whose predecessors LLVM might thread past the branch that ends `block`; or NULL. */
static const IrBlock *merge_before(const IrBlock *block)
{
    const IrBlock *merge = block;
    for (int step = 0; step < THREADING_REACH && merge->predecessors.count == 1; step++)
        merge = merge->predecessors.items[0];
    if (ir_successor_count(block) < 2 || merge->predecessors.count < 2 ||
        (ir_is_loop_header(merge) && divergent_loops_contains(merge->note, block)))
        return NULL;
    return merge;
}

/* Whether LLVM may know the region's condition on a path that has skipped a barrier, or a loop that is to get one. */
static bool may_be_threaded(const Joiner *joiner, const Region *region)
{
    const IrBlock *top = region->top, *merge = merge_before(top);
    if (!merge)
        return false;
    uint32_t barriers = joiner->nodes[merge->index - !ir_is_loop_header(merge)].barriers;
    return barriers > joiner->nodes[merge->dominator->index].barriers &&
           depends_on_phi(ir_operand(top->last, 0), merge, THREADING_REACH);
}

/* Enters what the condition is computed from, with its branch. Returns whether another branch had entered any of it. */
static bool repeats_test(const Joiner *joiner, Map *tested, const IrValue *value, IrValue *branch, int reach)
{
    if (!value->block && value->op != SpvOpFunctionParameter)
        return false;
    const IrValue *first = map_get(tested, MAP_KEY(value));
    if (first)
        return first != branch;
    map_set(joiner->structure.scratch, tested, MAP_KEY(value), branch);
    bool repeats = false;
    for (uint32_t i = 0; reach && value->block && ir_is_pure(value) && i < value->operand_count; i++)
        repeats |= repeats_test(joiner, tested, ir_operand(value, i), branch, reach - 1);
    return repeats;
}

/* Threading one of these could take diverged paths to a barrier apart, or put a later region under a barrier. */
static void find_repeated_tests(const Joiner *joiner, IrValues *branches)
{
    Map tested = { 0 };
    IR_EACH_BLOCK(block, joiner->structure.function)
        if (ir_successor_count(block) > 1 &&
            repeats_test(joiner, &tested, ir_operand(block->last, 0), block->last, THREADING_REACH) &&
            !joiner->nodes[block->index].region && merge_before(block) && !leaves(block, block->note))
            VEC_PUSH(joiner->structure.scratch, branches, block->last);
}

/* A region stays open past its join if some of its paths end at a barrier instead. */
static bool is_joined(const Joiner *joiner, const Region *region)
{
    const IrBlock *join = NULL;
    VEC_EACH(i, &region->exits) {
        const IrBlock *other = map_get(&joiner->join_of, MAP_KEY(region->exits.items[i].from));
        if (!other || (join && other != join))
            return false;
        join = other;
    }
    return true;
}

static bool needs_join(const Joiner *joiner, const Region *region)
{
    VEC_EACH(i, &region->exits)
        if (leaves_barrier(joiner, region, region->exits.items[i]))
            return !is_joined(joiner, region);
    return false;
}

/* A target behind the region counts as the furthest. */
static IrBlock *nearest_target(const Region *region)
{
    IrBlock *nearest = region->exits.items[0].to;
    VEC_EACH(i, &region->exits) {
        IrBlock *to = region->exits.items[i].to;
        if (to->index - region->top->index < nearest->index - region->top->index)
            nearest = to;
    }
    return nearest;
}

/* Adds the region's targets to its dispatch. Returns false, and adds none, if they are too many. */
static bool plan_dispatch(const Joiner *joiner, const Region *region, const IrBlock *nearest)
{
    IrBlocks *others = &joiner->nodes[nearest->index].dispatch.others;
    uint32_t before = others->count;
    VEC_EACH(i, &region->exits) {
        IrBlock *to = region->exits.items[i].to;
        bool is_known = to == nearest;
        VEC_EACH(j, others)
            is_known |= to == others->items[j];
        if (!is_known)
            VEC_PUSH(joiner->structure.scratch, others, to);
        if (others->count >= MOST_TARGETS) {
            others->count = before;
            return false;
        }
    }
    return true;
}

/* Returns whether any region gets a join. */
static bool plan_joins(const Joiner *joiner)
{
    bool any = false;
    VEC_EACH(i, &joiner->regions) {
        Region *region = joiner->regions.items[i];
        IrBlock *nearest = needs_join(joiner, region) ? nearest_target(region) : NULL;
        if (nearest && plan_dispatch(joiner, region, nearest)) {
            region->nearest = nearest;
            any = true;
        }
    }
    return any;
}

/* ---- Joining. The blocks that get new predecessors have no phis meanwhile. ---- */

static IrBlock *new_join(Joiner *joiner, IrBlock *next)
{
    IrModule *module = joiner->structure.module;
    IrBlock *never = structure_block_to(&joiner->structure, next);
    IrBuilder b = ir_builder_before(never->last);
    if (!joiner->sink)
        joiner->sink = ir_build_variable(&b, ir_type_int(module, 8));
    ir_build_store(&b, joiner->sink, ir_zero(module, joiner->sink->element), 1)->flags |= IR_VOLATILE;
    b = ir_builder_at_end(ir_block_new(joiner->structure.function, NULL));
    /* Variant 0 is that of the loop guards. LLVM would skip a test that it has just made. */
    ir_build_branch_if(&b, workaround_pocl_true(&b, 1 + joiner->joins++ % 16), next, never);
    return b.block;
}

/* Leads the edge to `join`, and leaves the index of its old target in the selector. */
static void lead_to(const Joiner *joiner, Edge edge, IrBlock *join, IrValue *selector)
{
    IrBlock *between = structure_block_to(&joiner->structure, join);
    IrBuilder b = ir_builder_before(between->last);
    ir_build_store(&b, selector, ir_u32(b.module, edge.to->index), 0);
    ir_redirect(edge.from, edge.to, between);
}

static void build_dispatch(Joiner *joiner, Dispatch *dispatch, IrBlock *nearest)
{
    IrBuilder b = ir_builder_at_end(ir_block_new(joiner->structure.function, NULL));
    IrValue *labels[MOST_TARGETS];
    VEC_EACH(i, &dispatch->others)
        labels[i] = ir_u32(b.module, dispatch->others.items[i]->index);
    dispatch->selector = ir_build_variable(&b, ir_type_int(b.module, 32));
    IrValue *index = ir_build_load(&b, dispatch->selector->element, dispatch->selector, 0);
    ir_build_switch(&b, index, nearest, labels, dispatch->others.items, dispatch->others.count);
    dispatch->join = new_join(joiner, b.block);
}

static void join_region(Joiner *joiner, const Region *region)
{
    Dispatch *dispatch = &joiner->nodes[region->nearest->index].dispatch;
    if (dispatch->others.count && !dispatch->join)
        build_dispatch(joiner, dispatch, region->nearest);
    IrBlock *join = new_join(joiner, dispatch->join ? dispatch->join : region->nearest);
    map_set(joiner->structure.scratch, &joiner->join_of, MAP_KEY(join), join);
    map_set(joiner->structure.scratch, &joiner->join_of, MAP_KEY(join->last->blocks[1]), join);
    VEC_EACH(i, &region->exits) {
        Edge exit = region->exits.items[i];
        if (dispatch->join)
            lead_to(joiner, exit, join, dispatch->selector);
        else
            ir_redirect(exit.from, exit.to, join);
    }
}

/* Leads the other forward edges to the block through its dispatch, if it has one. The predecessors are still those from
 * before the round; for an edge that a region has taken, lead_to() leaves only an unreachable block. */
static void join_other_paths(const Joiner *joiner, IrBlock *block)
{
    const Dispatch *dispatch = &joiner->nodes[block->index].dispatch;
    for (uint32_t i = 0; dispatch->join && i < block->predecessors.count; i++)
        if (block->predecessors.items[i]->index < block->index)
            lead_to(joiner, (Edge){ block->predecessors.items[i], block }, dispatch->join, dispatch->selector);
}

static void join_regions(Joiner *joiner)
{
    const IrBlock *last = joiner->structure.function->last;
    structure_demote_phis(&joiner->structure);
    VEC_EACH(i, &joiner->regions)
        if (joiner->regions.items[i]->nearest)
            join_region(joiner, joiner->regions.items[i]);
    for (IrBlock *block = joiner->structure.function->first; block != last->next; block = block->next)
        join_other_paths(joiner, block);
    structure_restore_values(&joiner->structure);
}

/* Returns whether it added a join. */
static bool stop_threading(Joiner *joiner)
{
    IrValues branches = { 0 };
    VEC_EACH(i, &joiner->regions)
        if (may_be_threaded(joiner, joiner->regions.items[i]))
            VEC_PUSH(joiner->structure.scratch, &branches, joiner->regions.items[i]->top->last);
    if (joiner->regions.count && joiner->structure.function->convergence == IR_CONVERGENCE_WORK_GROUP)
        find_repeated_tests(joiner, &branches);
    VEC_EACH(i, &branches) {
        IrBuilder b = ir_builder_at_end(ir_split_before(branches.items[i]));
        ir_build_branch(&b, new_join(joiner, branches.items[i]->block));
    }
    return branches.count;
}

static void add_joins(Joiner *joiner)
{
    analyse(joiner);
    if (stop_threading(joiner))
        analyse(joiner);
    for (int round = 0; round < MOST_ROUNDS && plan_joins(joiner); round++) {
        join_regions(joiner);
        analyse(joiner);
    }
}

void workaround_add_joins(IrModule *module)
{
    if (!target_works_around(module->target, WORKAROUND_JOINS))
        return;
    IrFunctions callees_first = ir_analyse_barriers(module);
    VEC_EACH(i, &callees_first) {
        IrFunction *function = callees_first.items[i];
        workaround_merge_returns_of(function); /* as LLVM will */
        ir_analyse_flow(function);
        if (!ir_is_reducible(function))
            continue;
        Arena scratch = { 0 };
        add_joins(&(Joiner){ .structure = { .module = module, .function = function, .scratch = &scratch } });
        arena_release(&scratch);
    }
}
