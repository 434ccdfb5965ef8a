/* Makes the graph reducible, and its loops shallow enough for SPIR-V's limit on nesting.
 *
 * It takes strongly connected components apart from the outside in. One with a single entry is a loop already. In any
 * other, the edges that enter it and some that close its cycles are cut: each instead sets a variable and goes to a new
 * header, which switches on that. */
#include "backend/structure/structure.h"

/* Below this many loops, or added headers, all cycles share one loop: each level multiplies the ways out. */
enum { DEEPEST_LOOP = 20, DEEPEST_DISPATCH = 2 };

typedef struct Edge {
    IrBlock *from;
    uint32_t successor;
} Edge;

typedef struct Component Component;

/* The note of a block, except of those made here. */
typedef struct Vertex {
    IrBlock *block;
    Vec(Edge) incoming;
    const Component *component;
    IrConvergence convergence;
    uint32_t number, lowest, next_successor; /* of Tarjan's algorithm */
    struct Vertex *caller;
} Vertex;

typedef Vec(Vertex *) Vertices;

struct Component {
    Vertices members;
    uint32_t depth, dispatches; /* the components around it, itself too, and those of them that got a header */
};

typedef struct Reducer {
    Structure *structure;
    Vec(Component *) pending;
    Vertices stack;
    uint32_t visited;
} Reducer;

static Vertex *vertex_in(const IrBlock *block, const Component *component)
{
    Vertex *vertex = block->note;
    return vertex && vertex->component == component ? vertex : NULL;
}

static void pop_component(Reducer *reducer, Vertex *root, const Component *outer)
{
    Arena *scratch = reducer->structure->scratch;
    if (VEC_LAST(&reducer->stack) == root) {
        VEC_POP(&reducer->stack)->component = NULL;
        return;
    }
    Component *component = ARENA_NEW(scratch, Component);
    component->depth = outer->depth + 1;
    component->dispatches = outer->dispatches;
    for (Vertex *member = NULL; member != root;) {
        member = VEC_POP(&reducer->stack);
        member->component = component;
        VEC_PUSH(scratch, &component->members, member);
    }
    VEC_PUSH(scratch, &reducer->pending, component);
}

static void enter_vertex(Reducer *reducer, Vertex *vertex, Vertex *caller)
{
    vertex->number = vertex->lowest = ++reducer->visited;
    vertex->next_successor = 0;
    vertex->caller = caller;
    VEC_PUSH(reducer->structure->scratch, &reducer->stack, vertex);
}

/* A vertex leaves `outer` when its own component is found, so those that are numbered and still in it are stacked. */
static void search_from(Reducer *reducer, const Component *outer, Vertex *vertex)
{
    enter_vertex(reducer, vertex, NULL);
    while (vertex) {
        if (vertex->next_successor < ir_successor_count(vertex->block)) {
            Vertex *next = vertex_in(vertex->block->last->blocks[vertex->next_successor++], outer);
            if (next && !next->number) {
                enter_vertex(reducer, next, vertex);
                vertex = next;
            } else if (next && next->number < vertex->lowest) {
                vertex->lowest = next->number;
            }
            continue;
        }
        if (vertex->lowest == vertex->number)
            pop_component(reducer, vertex, outer);
        else if (vertex->lowest < vertex->caller->lowest)
            vertex->caller->lowest = vertex->lowest;
        vertex = vertex->caller;
    }
}

static void find_inner_components(Reducer *reducer, const Component *outer)
{
    VEC_EACH(i, &outer->members)
        outer->members.items[i]->number = 0;
    VEC_EACH(i, &outer->members)
        if (outer->members.items[i]->component == outer)
            search_from(reducer, outer, outer->members.items[i]);
}

static bool is_entry(const Vertex *vertex)
{
    VEC_EACH(i, &vertex->incoming)
        if (!vertex_in(vertex->incoming.items[i].from, vertex->component))
            return true;
    return false;
}

/* Where work-items must meet, the edges out of the meeting places are cut. A turn of the new loop then takes each
 * work-item as far as the next one, by whatever path and through whatever inner loops, so they arrive together. */
static bool should_cut(Edge edge, const Vertex *to, bool to_entry, IrConvergence convergence)
{
    const Vertex *from = vertex_in(edge.from, to->component);
    if (!from || convergence != IR_CONVERGENCE_NONE)
        return !from || from->convergence == convergence;
    if (to->component->depth > DEEPEST_LOOP || to->component->dispatches > DEEPEST_DISPATCH)
        return from->block->index >= to->block->index;
    return to_entry;
}

typedef struct Dispatch {
    IrBlock *header;
    IrValue *variable;
    IrBlocks targets;
    IrValues labels;
} Dispatch;

static void cut_edges_to(Structure *structure, Dispatch *dispatch, Vertex *vertex, IrConvergence convergence)
{
    IrValue *label = ir_u32(structure->module, dispatch->targets.count);
    bool entry = is_entry(vertex);
    uint32_t kept = 0;
    VEC_EACH(i, &vertex->incoming) {
        Edge edge = vertex->incoming.items[i];
        if (!should_cut(edge, vertex, entry, convergence)) {
            vertex->incoming.items[kept++] = edge;
            continue;
        }
        IrBuilder b = ir_builder_before(structure_block_to(structure, dispatch->header)->last);
        edge.from->last->blocks[edge.successor] = ir_build_store(&b, dispatch->variable, label, 0)->block;
    }
    if (kept == vertex->incoming.count)
        return;
    vertex->incoming.items[kept] = (Edge){ dispatch->header, dispatch->targets.count };
    vertex->incoming.count = kept + 1;
    VEC_PUSH(structure->scratch, &dispatch->targets, vertex->block);
    VEC_PUSH(structure->scratch, &dispatch->labels, label);
}

static void add_dispatch(Structure *structure, Component *component)
{
    component->dispatches++;
    IrConvergence convergence = IR_CONVERGENCE_NONE;
    VEC_EACH(i, &component->members)
        if (component->members.items[i]->convergence > convergence)
            convergence = component->members.items[i]->convergence;
    const IrType *type = ir_type_int(structure->module, 32);
    IrBuilder b = ir_builder_at_end(ir_block_new(structure->function, NULL));
    Dispatch dispatch = { .header = b.block, .variable = ir_build_variable(&b, type) };
    VEC_EACH(i, &component->members)
        cut_edges_to(structure, &dispatch, component->members.items[i], convergence);
    ir_build_switch(&b, ir_build_load(&b, type, dispatch.variable, 0), dispatch.targets.items[0],
                    dispatch.labels.items + 1, dispatch.targets.items + 1, dispatch.targets.count - 1);
}

static void open_component(Structure *structure, Component *component)
{
    Vertex *entry = NULL;
    uint32_t entries = 0;
    VEC_EACH(i, &component->members)
        if (is_entry(component->members.items[i])) {
            entry = component->members.items[i];
            entries++;
        }
    if (entries == 1 && component->depth <= DEEPEST_LOOP)
        entry->component = NULL;
    else
        add_dispatch(structure, component);
}

/* Whether the graph is irreducible, or has enough loops to nest too deeply. */
static bool needs_search(const IrFunction *function)
{
    uint32_t back_edges = 0;
    IR_EACH_BLOCK(block, function)
        VEC_EACH(i, &block->predecessors)
            back_edges += block->predecessors.items[i]->index >= block->index;
    return back_edges > DEEPEST_LOOP || !ir_is_reducible(function);
}

void structure_reduce_cycles(Structure *structure)
{
    ir_analyse_flow(structure->function);
    if (!needs_search(structure->function))
        return;
    Component whole = { 0 };
    IR_EACH_BLOCK(block, structure->function) {
        Vertex *vertex = block->note = ARENA_NEW(structure->scratch, Vertex);
        *vertex = (Vertex){ block, .component = &whole, .convergence = ir_block_convergence(block) };
        VEC_PUSH(structure->scratch, &whole.members, vertex);
    }
    IR_EACH_BLOCK(block, structure->function)
        for (uint32_t i = 0, count = ir_successor_count(block); i < count; i++) {
            Vertex *to = block->last->blocks[i]->note;
            VEC_PUSH(structure->scratch, &to->incoming, (Edge){ block, i });
        }
    Reducer reducer = { .structure = structure };
    find_inner_components(&reducer, &whole);
    while (reducer.pending.count) {
        Component *component = VEC_POP(&reducer.pending);
        open_component(structure, component);
        find_inner_components(&reducer, component);
    }
}
