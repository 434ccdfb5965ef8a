/* Finds the loops of a reducible graph and gives them one form. Afterwards each block has a StructureNode, and an edge
 * either stays in its loop, goes from a loop's entry to its header, or leaves exactly one loop for a block that is not
 * a latch. */
#include "backend/structure/structure.h"

/* In instructions. */
enum { LARGEST_TAIL = 48, LARGEST_LATCH = 16 };

typedef struct Loop {
    StructureLoop loop;
    struct Loop *outermost; /* so far, in a union-find forest */
    IrBlocks exits;
} Loop;

typedef Vec(Loop *) Loops;

static bool is_back_edge(const IrBlock *from, const IrBlock *to)
{
    return from->index >= to->index;
}

static uint32_t back_edge_count(const IrBlock *block)
{
    uint32_t count = 0;
    VEC_EACH(i, &block->predecessors)
        count += is_back_edge(block->predecessors.items[i], block);
    return count;
}

/* Work-items that go round a loop without passing a barrier must be waited for by those that go on to it. So a header
 * with back edges of both kinds becomes two loops, and the barrier follows the inner one. */
static void separate_barrier_loops(Structure *structure)
{
    bool candidates = false;
    IR_EACH_BLOCK(block, structure->function)
        candidates |= back_edge_count(block) > 1;
    if (!candidates)
        return;
    /* The greatest index of a block with a barrier on a forward path to each block. */
    uint32_t *latest = ARENA_ARRAY(structure->scratch, uint32_t, structure->function->block_count);
    IR_EACH_BLOCK(block, structure->function) {
        if (ir_block_convergence(block) == IR_CONVERGENCE_WORK_GROUP)
            latest[block->index] = block->index;
        VEC_EACH(i, &block->predecessors)
            if (latest[block->predecessors.items[i]->index] > latest[block->index])
                latest[block->index] = latest[block->predecessors.items[i]->index];
    }
    IR_EACH_BLOCK(header, structure->function) {
        uint32_t past_barrier = 0;
        VEC_EACH(i, &header->predecessors)
            past_barrier += latest[header->predecessors.items[i]->index] >= header->index;
        if (!past_barrier || past_barrier == back_edge_count(header))
            continue;
        IrBlock *outer = structure_block_to(structure, header);
        VEC_EACH(i, &header->predecessors) {
            IrBlock *from = header->predecessors.items[i];
            if (!is_back_edge(from, header) || latest[from->index] >= header->index)
                ir_redirect(from, header, outer);
        }
    }
}

static IrBlock *add_node(Structure *structure, IrBlock *block, StructureLoop *loop)
{
    StructureNode *node = block->note = ARENA_NEW(structure->scratch, StructureNode);
    node->block = block;
    node->loop = loop;
    return block;
}

static Loop *outermost_loop(Loop *loop)
{
    while (loop->outermost) {
        if (loop->outermost->outermost)
            loop->outermost = loop->outermost->outermost;
        loop = loop->outermost;
    }
    return loop;
}

/* Walks back from the back edges, and steps over the inner loops, which are known already. */
static void collect_loop(Structure *structure, Loop *loop, IrBlocks *pending)
{
    IrBlock *header = loop->loop.header;
    structure_node(header)->loop = &loop->loop;
    VEC_EACH(i, &header->predecessors)
        if (is_back_edge(header->predecessors.items[i], header))
            VEC_PUSH(structure->scratch, pending, header->predecessors.items[i]);
    while (pending->count) {
        IrBlock *block = VEC_POP(pending);
        StructureNode *node = structure_node(block);
        if (node->loop == &structure->root) {
            node->loop = &loop->loop;
        } else {
            Loop *inner = outermost_loop((Loop *)node->loop);
            if (inner == loop)
                continue;
            inner->outermost = loop;
            inner->loop.parent = &loop->loop;
            block = inner->loop.header;
        }
        VEC_EACH(i, &block->predecessors)
            VEC_PUSH(structure->scratch, pending, block->predecessors.items[i]);
    }
}

static Loops collect_loops(Structure *structure)
{
    Loops loops = { 0 };
    IrBlocks pending = { 0 };
    IR_EACH_BLOCK(block, structure->function)
        add_node(structure, block, &structure->root);
    for (IrBlock *block = structure->function->last; block; block = block->previous)
        if (back_edge_count(block)) {
            Loop *loop = ARENA_NEW(structure->scratch, Loop);
            loop->loop = (StructureLoop){ .parent = &structure->root, .header = block };
            collect_loop(structure, loop, &pending);
            VEC_PUSH(structure->scratch, &loops, loop);
        }
    for (uint32_t i = loops.count; i--;)
        loops.items[i]->loop.depth = loops.items[i]->loop.parent->depth + 1;
    return loops;
}

static bool loop_contains(const StructureLoop *loop, const IrBlock *block)
{
    const StructureLoop *around = structure_node(block)->loop;
    while (around->depth > loop->depth)
        around = around->parent;
    return around == loop;
}

/* ---- Tails: the code before a break or return, which the source has inside the loop but no cycle passes ---- */

typedef struct Tail {
    IrBlock *blocks[LARGEST_TAIL];
    uint32_t count, size;
    bool returns; /* on every path */
} Tail;

static uint32_t block_size(const IrBlock *block, uint32_t limit)
{
    uint32_t size = 0;
    for (const IrValue *inst = block->first; inst && size <= limit; inst = inst->next)
        size++;
    return size;
}

/* Returns false if what `exit` dominates must stay after the loop: there it runs once, with all work-items together. */
static bool measure_tail(IrBlock *exit, Tail *tail)
{
    tail->blocks[0] = exit;
    tail->count = 1;
    tail->size = 0;
    tail->returns = true;
    for (uint32_t at = 0; at < tail->count; at++) {
        const IrBlock *block = tail->blocks[at];
        tail->size += block_size(block, LARGEST_TAIL);
        if (exit->predecessors.count > 1 || tail->size > LARGEST_TAIL || back_edge_count(block) ||
            tail->count + block->dominated.count > LARGEST_TAIL || ir_block_convergence(block) != IR_CONVERGENCE_NONE)
            return false;
        VEC_EACH(i, &block->dominated)
            tail->blocks[tail->count++] = block->dominated.items[i];
        for (uint32_t i = 0, count = ir_successor_count(block); i < count; i++)
            tail->returns &= ir_dominates(exit, block->last->blocks[i]);
    }
    return true;
}

/* Each further place that a loop leaves to costs a guard, so tails move inside until one place is left. */
static void take_in_tails(Loop *loop)
{
    Tail tail;
    uint32_t going_on = 0;
    uint32_t largest_size = 0;
    const IrBlock *largest = NULL;
    VEC_EACH(i, &loop->exits) {
        if (!measure_tail(loop->exits.items[i], &tail) || !tail.returns) {
            going_on++;
        } else if (tail.size > largest_size) {
            largest_size = tail.size;
            largest = loop->exits.items[i];
        }
    }
    VEC_EACH(i, &loop->exits) {
        /* It may be part of a tail that an inner loop has taken, which must stay whole. */
        if (loop_contains(&loop->loop, loop->exits.items[i]))
            continue;
        if (!measure_tail(loop->exits.items[i], &tail) ||
            (tail.returns ? !going_on && loop->exits.items[i] == largest : going_on == 1))
            continue;
        for (uint32_t j = 0; j < tail.count; j++)
            structure_node(tail.blocks[j])->loop = &loop->loop;
    }
}

static void find_exits(Structure *structure)
{
    IR_EACH_BLOCK(block, structure->function) {
        StructureLoop *loop = structure_node(block)->loop;
        for (uint32_t i = 0, count = loop->parent ? ir_successor_count(block) : 0; i < count; i++)
            if (!loop_contains(loop, block->last->blocks[i]))
                VEC_PUSH(structure->scratch, &((Loop *)loop)->exits, block->last->blocks[i]);
    }
}

/* ---- Entries, latches and exits ---- */

/* The step of a `for` that `continue` jumps to serves as the continue target, which any construct may branch to. */
static IrBlock *natural_latch(const StructureLoop *loop)
{
    IrBlock *latch = VEC_LAST(&loop->header->predecessors);
    bool fits = back_edge_count(loop->header) == 1 && latch != loop->header && structure_node(latch)->loop == loop &&
                latch->predecessors.count > 1 && latch->last->op == SpvOpBranch &&
                block_size(latch, LARGEST_LATCH) <= LARGEST_LATCH && ir_block_convergence(latch) == IR_CONVERGENCE_NONE;
    return fits ? latch : NULL;
}

/* The way from inside `loop` to a block outside it, through an empty block after each loop that is left. */
static IrBlock *route_exit(Structure *structure, const StructureLoop *loop, IrBlock *to, Map *landings)
{
    const StructureLoop *destination = structure_node(to)->loop;
    IrBlock *first = to;
    IrBlock **link = &first;
    for (; loop != destination && (loop->parent != destination || to == destination->latch); loop = loop->parent) {
        uint64_t key = (uint64_t)loop->header->id << 32 | to->id;
        *link = map_get(landings, key);
        if (*link)
            break;
        *link = add_node(structure, structure_block_to(structure, to), loop->parent);
        map_set(structure->scratch, landings, key, *link);
        link = &(*link)->last->blocks[0];
    }
    return first;
}

static void route_edges(Structure *structure, IrBlock *block, Map *landings)
{
    const StructureLoop *loop = structure_node(block)->loop;
    for (uint32_t i = 0, count = block == loop->latch ? 0 : ir_successor_count(block); i < count; i++) {
        IrBlock *to = block->last->blocks[i];
        const StructureLoop *entered = structure_node(to)->loop;
        if (to == entered->header)
            to = is_back_edge(block, to) ? entered->latch : entered->entry;
        block->last->blocks[i] = route_exit(structure, loop, to, landings);
    }
}

void structure_find_loops(Structure *structure)
{
    ir_analyse_flow(structure->function);
    separate_barrier_loops(structure);
    ir_analyse_flow(structure->function);
    Loops loops = collect_loops(structure);
    if (!loops.count)
        return;
    find_exits(structure);
    VEC_EACH(i, &loops)
        if (loops.items[i]->exits.count > 1)
            take_in_tails(loops.items[i]);

    const IrBlock *last = structure->function->last;
    VEC_EACH(i, &loops) {
        StructureLoop *loop = &loops.items[i]->loop;
        loop->entry = add_node(structure, structure_block_to(structure, loop->header), loop->parent);
        structure_node(loop->entry)->opens = loop;
        loop->latch = natural_latch(loop);
        if (!loop->latch)
            loop->latch = add_node(structure, structure_block_to(structure, loop->header), loop);
    }
    Map landings = { 0 };
    for (IrBlock *block = structure->function->first; block != last->next; block = block->next)
        route_edges(structure, block, &landings);
    ir_analyse_flow(structure->function);
}
