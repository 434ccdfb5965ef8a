/* Keeps PoCL from splitting a group whose work-items have diverged after a barrier that some paths skip.
 *
 * For each edge that leaves what such a barrier dominates, PoCL up to 7.1 makes a copy of the rest of the kernel. It
 * then sends all work-items to the copy that the first one reached. It also adds barriers of its own, to uniform loops
 * and to the branch that skips a barrier.
 *
 * So the paths from a varying branch must meet before they meet one that had fewer barriers. They get a join: a block
 * that LLVM cannot remove, since it branches on an opaque condition around a store that is never reached. Where they go
 * on to different places, they first meet the other paths in a second join, and part only after that. One more join
 * keeps LLVM from threading a path that skipped a barrier past the varying branch.
 *
 * Requires that IR_BUILTIN is not yet lowered. Leaves a function whose flow is irreducible as it is. */
#include "backend/structure/structure.h"
#include "backend/workarounds/divergent_loops.h"
#include "backend/workarounds/workarounds.h"

/* Each round deals with one more level of nesting. */
enum { MOST_ROUNDS = 12 };
/* How far back LLVM is taken to look when it threads a jump, in blocks and in operands. */
enum { THREADING_REACH = 4 };

typedef struct Edge {
    IrBlock *from, *to;
} Edge;

/* A block where work-items may diverge, and the blocks that it dominates until their paths have met. */
typedef struct Region {
    IrBlock *top;
    const Loop *loop;    /* the innermost around the region */
    uint32_t open_edges; /* from its blocks to blocks that have not been visited */
    Vec(Edge) exits;
    bool needs_join;
} Region;

typedef struct Node {
    Region *region;
    uint32_t barriers; /* in reverse postorder up to the block's end, with those that PoCL may add */
    uint32_t arrivals; /* edges from regions */
} Node;

typedef struct Joiner {
    Structure structure;
    Node *nodes; /* by the index of the block */
    Vec(Region *) regions;
    IrValue *sink; /* the variable that the joins pretend to write */
    uint32_t joins;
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

static void follow_edges(const Joiner *joiner, IrBlock *block, Region *region)
{
    for (uint32_t i = 0, count = ir_successor_count(block); i < count; i++) {
        IrBlock *to = block->last->blocks[i];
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

/* Whether the edge leaves what a barrier dominates. For a back edge, LLVM will make one latch of all. */
static bool leaves_barrier(const Joiner *joiner, const Region *region, Edge edge)
{
    const IrBlock *fork = edge.to->dominator;
    if (edge.to->index <= edge.from->index) {
        fork = region->top;
        VEC_EACH(i, &edge.to->predecessors) {
            const IrBlock *latch = edge.to->predecessors.items[i];
            while (latch->index >= edge.to->index && !ir_dominates(fork, latch))
                fork = fork->dominator;
        }
    }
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

/* Whether LLVM may know the region's condition on a path that has skipped a barrier, or a loop that is to get one. */
static bool may_be_threaded(const Joiner *joiner, const Region *region)
{
    const IrBlock *top = region->top, *merge = top;
    for (int step = 0; step < THREADING_REACH && merge->predecessors.count == 1; step++)
        merge = merge->predecessors.items[0];
    if (ir_successor_count(top) < 2 || merge->predecessors.count < 2 ||
        (ir_is_loop_header(merge) && divergent_loops_contains(merge->note, top)))
        return false;
    uint32_t barriers = joiner->nodes[merge->index - !ir_is_loop_header(merge)].barriers;
    return barriers > joiner->nodes[merge->dominator->index].barriers &&
           depends_on_phi(ir_operand(top->last, 0), merge, THREADING_REACH);
}

/* Returns whether any region needs a join. */
static bool plan_joins(const Joiner *joiner)
{
    bool any = false;
    VEC_EACH(i, &joiner->regions) {
        Region *region = joiner->regions.items[i];
        VEC_EACH(j, &region->exits)
            region->needs_join = region->needs_join || leaves_barrier(joiner, region, region->exits.items[j]);
        any |= region->needs_join;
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

/* A block that goes to `first`, or to that of the region's other targets which the selector names. */
static IrBlock *new_dispatch(const Joiner *joiner, const Region *region, IrBlock *first, IrValue *selector)
{
    Arena *scratch = joiner->structure.scratch;
    IrBuilder b = ir_builder_at_end(ir_block_new(joiner->structure.function, NULL));
    IrValues labels = { 0 };
    IrBlocks targets = { 0 };
    Map seen = { 0 };
    VEC_EACH(i, &region->exits) {
        IrBlock *to = region->exits.items[i].to;
        if (to != first && !map_get(&seen, MAP_KEY(to))) {
            map_set(scratch, &seen, MAP_KEY(to), to);
            VEC_PUSH(scratch, &labels, ir_u32(b.module, to->index));
            VEC_PUSH(scratch, &targets, to);
        }
    }
    IrValue *index = ir_build_load(&b, selector->element, selector, 0);
    ir_build_switch(&b, index, first, labels.items, targets.items, targets.count);
    return b.block;
}

/* An edge that another region has just taken over stays with that one, until the next round. */
static void join_region(Joiner *joiner, const Region *region)
{
    IrBlock *first = region->exits.items[0].to; /* the nearest target; one behind the region counts as furthest */
    bool has_several = false;
    VEC_EACH(i, &region->exits) {
        IrBlock *to = region->exits.items[i].to;
        has_several |= to != first;
        if (to->index - region->top->index < first->index - region->top->index)
            first = to;
    }
    if (!has_several) {
        IrBlock *join = new_join(joiner, first);
        VEC_EACH(i, &region->exits)
            ir_redirect(region->exits.items[i].from, first, join);
        return;
    }
    IrBuilder b = ir_builder_before(region->top->last);
    IrValue *selector = ir_build_variable(&b, ir_type_int(b.module, 32));
    IrBlock *second = new_join(joiner, new_dispatch(joiner, region, first, selector));
    IrBlock *join = new_join(joiner, second);
    VEC_EACH(i, &region->exits)
        lead_to(joiner, region->exits.items[i], join, selector);
    VEC_EACH(i, &first->predecessors)
        if (first->predecessors.items[i]->index < first->index)
            lead_to(joiner, (Edge){ first->predecessors.items[i], first }, second, selector);
}

/* Returns whether it added a join. */
static bool stop_threading(Joiner *joiner)
{
    IrValues branches = { 0 };
    VEC_EACH(i, &joiner->regions)
        if (may_be_threaded(joiner, joiner->regions.items[i]))
            VEC_PUSH(joiner->structure.scratch, &branches, joiner->regions.items[i]->top->last);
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
        structure_demote_phis(&joiner->structure);
        VEC_EACH(i, &joiner->regions)
            if (joiner->regions.items[i]->needs_join)
                join_region(joiner, joiner->regions.items[i]);
        structure_restore_values(&joiner->structure);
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
