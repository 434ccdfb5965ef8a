/* Finds the addresses that enter or leave a launch through memory.
 *
 * A buffer's tag names one of the kernel's bindings, so it means nothing to the host or to another launch. Only
 * addressing=physical can carry such an address. With descriptors, following one or comparing it with an argument is an
 * error, and leaving one in a buffer is reported to the driver, whose default targets then change to physical
 * addresses.
 *
 * An address may travel as an integer, in pieces, or inside a copy. So this builds a graph of where bits may flow,
 * through arithmetic, calls and variables, and spreads marks along it. What is added to an address is taken to be an
 * offset, wherever it came from. */
#include <string.h>

#include "backend/vulkan/memory.h"

enum { MOST_SHAPES = 16 };

typedef enum Mark {
    MARK_OWN = 1,     /* an address that the program took */
    MARK_BINDING = 2, /* that of a buffer argument */
    MARK_FOREIGN = 4, /* what the host or another launch wrote */
} Mark;

/* The bytes that an access may touch: `size` of them, at `offset` plus any multiple of `stride`. */
typedef struct Shape {
    const IrValue *object; /* NULL if it is not known */
    uint64_t offset, stride, size;
} Shape;

typedef struct Node {
    Vec(struct Node *) users;
    const IrValue *pointer; /* the value, if it is one */
    Shape shape;            /* of one byte there; its size is 0 until it is found */
    uint32_t marks;
    bool computes; /* from its sources, rather than choosing or holding them */
    bool has_source;
} Node;

/* A variable often holds a pointer beside numbers from the host, so the two are kept apart. */
typedef struct Contents {
    Node *pointers, *numbers;
    Vec(Shape) shapes; /* of the accesses that have a pointer's type */
} Contents;

typedef struct Graph {
    Memory *memory;
    Arena *arena;
    Map values, copied_pointers; /* by id */
    Map contents;                /* by region */
    Node *host, *buffers;        /* all that is read from outside the launch, and all that is left in buffers */
    Vec(Node *) nodes;
} Graph;

static Node *new_node(Graph *graph)
{
    Node *node = ARENA_NEW(graph->arena, Node);
    VEC_PUSH(graph->arena, &graph->nodes, node);
    return node;
}

static Node *node_in(Graph *graph, Map *map, const IrValue *value)
{
    Node *node = map_get(map, value->id);
    if (!node)
        map_set(graph->arena, map, value->id, node = new_node(graph));
    return node;
}

static Node *node_of(Graph *graph, const IrValue *value)
{
    Node *node = node_in(graph, &graph->values, value);
    node->pointer = memory_is_pointer(value) ? value : NULL;
    return node;
}

static void connect(Graph *graph, Node *from, Node *to)
{
    VEC_PUSH(graph->arena, &from->users, to);
    to->has_source = true;
}

static Contents *contents_of(Graph *graph, const Region *region)
{
    Contents *contents = map_get(&graph->contents, MAP_KEY(region));
    if (!contents) {
        map_set(graph->arena, &graph->contents, MAP_KEY(region), contents = ARENA_NEW(graph->arena, Contents));
        contents->pointers = new_node(graph);
        contents->numbers = new_node(graph);
    }
    return contents;
}

/* ---- Where in a variable an access lies ---- */

static uint64_t common_divisor(uint64_t a, uint64_t b)
{
    return b ? common_divisor(b, a % b) : a;
}

static const IrType *accessed_type(const IrValue *inst)
{
    return inst->op == SpvOpStore ? ir_operand(inst, 1)->type : inst->type;
}

static const Shape anywhere = { .stride = 1, .size = 1 };

/* Lets a pointer also lead to where one of its sources does, and tells whether that is news. */
static bool widen(Node *node, Shape source)
{
    const IrValue *pointer = node->pointer;
    if (pointer->op == IR_OFFSET && ir_operand(pointer, 1)->op == SpvOpConstant)
        source.offset += (uint64_t)ir_signed_value(ir_operand(pointer, 1)) * pointer->element->size;
    else if (pointer->op == IR_OFFSET)
        source.stride = common_divisor(source.stride, pointer->element->size);
    Shape old = node->shape;
    if (old.size) {
        uint64_t distance = source.offset - old.offset;
        distance = (int64_t)distance < 0 ? -distance : distance;
        source.stride = common_divisor(common_divisor(source.stride, old.stride), distance);
        source.object = source.object == old.object ? old.object : NULL;
        source.offset = old.offset;
    }
    node->shape = source;
    return memcmp(&old, &source, sizeof old) != 0;
}

static bool passes_pointer_on(const IrValue *pointer)
{
    return pointer->op == IR_OFFSET || pointer->op == SpvOpFunctionParameter || pointer->op == SpvOpFunctionCall ||
           pointer->op == SpvOpFunction || pointer->op == SpvOpPhi || pointer->op == SpvOpSelect ||
           pointer->op == SpvOpPtrCastToGeneric || pointer->op == SpvOpGenericCastToPtr;
}

/* A stride only shrinks to a divisor of itself, so each pointer changes a few times at most. */
static void find_shapes(Graph *graph)
{
    Vec(Node *) changed = { 0 };
    VEC_EACH(i, &graph->nodes) {
        Node *node = graph->nodes.items[i];
        if (!node->pointer || passes_pointer_on(node->pointer))
            continue;
        bool is_variable = node->pointer->op == SpvOpVariable || node->pointer->op == IR_GLOBAL;
        node->shape = is_variable ? (Shape){ .object = node->pointer, .size = 1 } : anywhere;
        VEC_PUSH(graph->arena, &changed, node);
    }
    while (changed.count) {
        const Node *from = VEC_POP(&changed);
        VEC_EACH(i, &from->users) {
            Node *to = from->users.items[i];
            if (to->pointer && passes_pointer_on(to->pointer) && widen(to, from->shape))
                VEC_PUSH(graph->arena, &changed, to);
        }
    }
}

static Shape shape_of(const Graph *graph, const IrValue *inst)
{
    const Node *node = map_get(&graph->values, ir_operand(inst, 0)->id);
    Shape shape = node->shape.size ? node->shape : anywhere;
    shape.size = accessed_type(inst)->size;
    return shape;
}

static bool may_overlap(Shape a, Shape b)
{
    int64_t stride = (int64_t)common_divisor(a.stride, b.stride), distance = (int64_t)(b.offset - a.offset);
    if (a.object && b.object && a.object != b.object)
        return false;
    if (!stride)
        return distance < (int64_t)a.size && -distance < (int64_t)b.size;
    distance = (distance % stride + stride) % stride;
    return distance < (int64_t)a.size || stride - distance < (int64_t)b.size;
}

static bool may_touch_pointer(const Contents *contents, Shape shape)
{
    VEC_EACH(i, &contents->shapes)
        if (may_overlap(contents->shapes.items[i], shape))
            return true;
    return contents->shapes.count == MOST_SHAPES;
}

static void record_shape(Graph *graph, Contents *contents, Shape shape)
{
    VEC_EACH(i, &contents->shapes)
        if (memcmp(&contents->shapes.items[i], &shape, sizeof shape) == 0)
            return;
    if (contents->shapes.count < MOST_SHAPES)
        VEC_PUSH(graph->arena, &contents->shapes, shape);
}

static bool is_address_sized(const Graph *graph, const IrType *type)
{
    const IrType *scalar = ir_type_scalar(type);
    return scalar->kind == IR_TYPE_INT && scalar->bits == graph->memory->module->pointer_bits;
}

/* Whether an integer may be a pointer in a union. One element of a dense array, at an unknown index, is taken for none.
 */
static bool may_pun(const Graph *graph, const Contents *contents, const IrValue *inst)
{
    Shape shape = shape_of(graph, inst);
    return is_address_sized(graph, accessed_type(inst)) && (!shape.stride || shape.stride > shape.size) &&
           may_touch_pointer(contents, shape);
}

/* ---- The graph ---- */

static bool is_outside(const Region *region)
{
    return region->kind == REGION_BUFFER || region->kind == REGION_PUSH_CONSTANTS;
}

static void connect_read(Graph *graph, const Region *region, const IrValue *inst)
{
    const Contents outside = { graph->host, graph->host };
    const Contents *contents = is_outside(region) ? &outside : contents_of(graph, region);
    bool is_pointer = inst->type->kind == IR_TYPE_POINTER;
    if (!is_pointer)
        connect(graph, contents->numbers, node_of(graph, inst));
    if (inst->flags & IR_COPIED && (!contents->shapes.count || may_touch_pointer(contents, shape_of(graph, inst))))
        connect(graph, contents->pointers, node_in(graph, &graph->copied_pointers, inst));
    else if (is_pointer || may_pun(graph, contents, inst))
        connect(graph, contents->pointers, node_of(graph, inst));
}

static void connect_write(Graph *graph, const Region *region, const IrValue *inst, const IrValue *value)
{
    bool is_pointer = value->type->kind == IR_TYPE_POINTER, is_copy = inst->flags & IR_COPIED;
    Node *pointers = value->flags & IR_COPIED ? node_in(graph, &graph->copied_pointers, value) : node_of(graph, value);
    if (is_outside(region)) {
        if (is_pointer || is_copy || is_address_sized(graph, value->type))
            connect(graph, pointers, graph->buffers);
        return;
    }
    Contents *contents = contents_of(graph, region);
    if (!is_pointer)
        connect(graph, node_of(graph, value), contents->numbers);
    if (is_copy ? !contents->shapes.count || may_touch_pointer(contents, shape_of(graph, inst))
                : is_pointer || may_pun(graph, contents, inst))
        connect(graph, pointers, contents->pointers);
}

static void connect_accesses(Graph *graph)
{
    const Memory *memory = graph->memory;
    VEC_EACH(i, &memory->accesses) {
        const Access *access = &memory->accesses.items[i];
        for (uint32_t j = 0; accessed_type(access->inst)->kind == IR_TYPE_POINTER && j < access->regions.count; j++)
            record_shape(graph, contents_of(graph, access->regions.items[j]), shape_of(graph, access->inst));
    }
    VEC_EACH(i, &memory->accesses) {
        const Access *access = &memory->accesses.items[i];
        VEC_EACH(j, &access->regions) {
            if (access->inst->type->kind != IR_TYPE_VOID)
                connect_read(graph, access->regions.items[j], access->inst);
            for (uint32_t k = 1; k < access->inst->operand_count; k++)
                if (!ir_is_constant(ir_operand(access->inst, k)))
                    connect_write(graph, access->regions.items[j], access->inst, ir_operand(access->inst, k));
        }
    }
    /* Pointers that nothing stores as such were put together from numbers. */
    VEC_EACH(i, &memory->objects) {
        const Contents *contents = map_get(&graph->contents, MAP_KEY(memory->objects.items[i]));
        const IrValue *object = memory->objects.items[i]->object;
        if (contents && !contents->pointers->has_source && !(object->op == IR_GLOBAL && object->operand_count))
            connect(graph, contents->numbers, contents->pointers);
    }
}

/* Whether an address may outlive the operation, as it does not a comparison, a difference or a test of alignment. */
static bool keeps_address(const IrValue *inst)
{
    enum { LARGEST_ALIGNMENT = 1 << 16 };
    uint64_t mask = 0;
    if (inst->op == SpvOpBitwiseAnd && ir_match_int(ir_operand(inst, 1), &mask))
        return mask > LARGEST_ALIGNMENT;
    if (inst->op == SpvOpISub)
        return ir_operand(inst, 1)->op != SpvOpConvertPtrToU;
    return inst->op != SpvOpUMod && inst->op != SpvOpSRem && ir_type_scalar(inst->type)->kind != IR_TYPE_BOOL;
}

static void connect_operation(Graph *graph, const IrValue *inst)
{
    if (inst->op == SpvOpFunctionCall) {
        VEC_EACH(i, &ir_callee(inst)->parameters)
            connect(graph, node_of(graph, ir_operand(inst, i + 1)),
                    node_of(graph, ir_callee(inst)->parameters.items[i]));
        connect(graph, node_of(graph, ir_operand(inst, 0)), node_of(graph, inst));
    } else if (inst->op == SpvOpReturnValue) {
        connect(graph, node_of(graph, ir_operand(inst, 0)), node_of(graph, &inst->block->function->value));
    } else if (inst->op == SpvOpLoad && ir_operand(inst, 0)->type->space == SpvStorageClassUniform) {
        connect(graph, graph->host, node_of(graph, inst));
    } else if (inst->type->kind != IR_TYPE_VOID && !ir_is_access(inst) && keeps_address(inst)) {
        uint32_t count = inst->op == IR_OFFSET || inst->op == IR_BOUND_RANGE ? 1 : inst->operand_count;
        for (uint32_t i = 0; i < count; i++)
            if (!ir_is_constant(ir_operand(inst, i)))
                connect(graph, node_of(graph, ir_operand(inst, i)), node_of(graph, inst));
        node_of(graph, inst)->computes = ir_op_is_lanewise(inst->op) && inst->op != SpvOpSelect && count > 1;
    }
}

static void spread(Graph *graph, uint32_t mark)
{
    Vec(Node *) marked = { 0 };
    VEC_EACH(i, &graph->nodes)
        if (graph->nodes.items[i]->marks & mark)
            VEC_PUSH(graph->arena, &marked, graph->nodes.items[i]);
    while (marked.count) {
        const Node *from = VEC_POP(&marked);
        VEC_EACH(i, &from->users) {
            Node *to = from->users.items[i];
            bool is_offset = mark == MARK_FOREIGN && to->computes && to->marks & ~from->marks & MARK_OWN;
            if (to->marks & mark || is_offset)
                continue;
            to->marks |= mark;
            VEC_PUSH(graph->arena, &marked, to);
        }
    }
}

static void spread_marks(Graph *graph)
{
    const Regions *objects = &graph->memory->objects;
    VEC_EACH(i, objects)
        node_of(graph, objects->items[i]->object)->marks =
            objects->items[i]->kind == REGION_BUFFER ? MARK_OWN | MARK_BINDING : MARK_OWN;
    spread(graph, MARK_OWN);
    spread(graph, MARK_BINDING);
    /* The program's variables keep a buffer's address until the next launch. */
    VEC_EACH(i, objects) {
        const Contents *contents = map_get(&graph->contents, MAP_KEY(objects->items[i]));
        if (!contents || objects->items[i]->kind != REGION_PROGRAM)
            continue;
        contents->pointers->marks |= contents->pointers->marks & MARK_BINDING ? MARK_FOREIGN : 0;
        contents->numbers->marks |= contents->numbers->marks & MARK_BINDING ? MARK_FOREIGN : 0;
    }
    graph->host->marks = MARK_FOREIGN;
    spread(graph, MARK_FOREIGN);
}

static bool has_addresses_in_memory(const Memory *memory)
{
    VEC_EACH(i, &memory->objects)
        if (memory->objects.items[i]->kind == REGION_BUFFER && memory->objects.items[i]->seen)
            return true;
    VEC_EACH(i, &memory->accesses)
        if (memory_may_be_foreign(memory->accesses.items[i].pointer))
            return true;
    return false;
}

/* Whether it compares or subtracts a buffer argument's address and this operand, a pointer from outside the launch. */
static bool relates_foreign_to_binding(Graph *graph, const IrValue *inst, uint32_t operand)
{
    if (inst->op != SpvOpISub && !ir_op_compares_integers(inst->op))
        return false;
    const IrValue *address = ir_operand(inst, operand);
    return address->op == SpvOpConvertPtrToU && node_of(graph, address)->marks & MARK_FOREIGN &&
           memory_may_be_foreign(ir_note(graph->memory->module, ir_operand(address, 0))) &&
           node_of(graph, ir_operand(inst, 1 - operand))->marks & MARK_BINDING;
}

static void refuse(IrModule *module, const IrValue *inst)
{
    module->sink->diagnostic.wants_physical_addressing = true;
    ir_error(module, inst,
             "this address may come from the host or from another launch, which needs addressing=physical");
}

void memory_check_foreign(Memory *memory)
{
    IrModule *module = memory->module;
    if (memory->physical || !has_addresses_in_memory(memory))
        return;
    Graph graph = { .memory = memory, .arena = module->arena };
    graph.host = new_node(&graph);
    graph.buffers = new_node(&graph);
    IR_EACH_FUNCTION(function, module)
        IR_EACH_FUNCTION_INST(inst, function)
            connect_operation(&graph, inst);
    VEC_EACH(i, &memory->accesses)
        node_of(&graph, ir_operand(memory->accesses.items[i].inst, 0));
    find_shapes(&graph);
    connect_accesses(&graph);
    spread_marks(&graph);

    module->sink->diagnostic.wants_physical_addressing = graph.buffers->marks & MARK_BINDING;
    VEC_EACH(i, &memory->accesses) {
        const Access *access = &memory->accesses.items[i];
        if (memory_may_be_foreign(access->pointer) &&
            node_of(&graph, ir_operand(access->inst, 0))->marks & MARK_FOREIGN)
            refuse(module, access->inst);
    }
    IR_EACH_FUNCTION(function, module)
        IR_EACH_FUNCTION_INST(inst, function)
            if (relates_foreign_to_binding(&graph, inst, 0) || relates_foreign_to_binding(&graph, inst, 1))
                refuse(module, inst);
}
