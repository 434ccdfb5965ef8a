/* Finds the objects that each pointer may lead to, in near-linear time.
 *
 * First each pointer learns whether it has one object or many. Those with many then fall into classes along the flow of
 * values, and a class may lead to whatever flows into it. Memory and integers count as one more pointer in each kernel:
 * what is stored, or turned into an integer for more than a comparison, flows into it, and what is loaded or made from
 * one flows out. Last, the objects of a class are merged kind by kind, so that an access chooses among few regions
 * however many objects there are. */
#include "backend/vulkan/memory.h"

typedef struct Analysis {
    Memory *memory;
    IrModule *module;
    Vec(Pointer *) pointers;
    Vec(Pointer *) kernel_memories;
    Vec(Pointer *) converted; /* to integers, or stored */
    /* Of the kernel being walked: */
    Pointer *kernel_memory;
    Regions *arguments;
    /* The constants and the program's variables whose addresses are in memory, where any kernel may find them. */
    Pointer *lasting;
} Analysis;

bool memory_is_pointer(const IrValue *value)
{
    return value->type && value->type->kind == IR_TYPE_POINTER && !value->type->element;
}

Region *region_root(Region *region)
{
    while (region->parent) {
        if (region->parent->parent)
            region->parent = region->parent->parent;
        region = region->parent;
    }
    return region;
}

static Pointer *class_of(Pointer *pointer)
{
    while (pointer->parent) {
        if (pointer->parent->parent)
            pointer->parent = pointer->parent->parent;
        pointer = pointer->parent;
    }
    return pointer;
}

static RegionKind kind_of(IrModule *module, const IrValue *object)
{
    if (ir_find_annotation(object->decorations, SpvDecorationBinding))
        return REGION_BUFFER;
    switch (object->type->space) {
    case SpvStorageClassFunction:
        return REGION_PRIVATE;
    case SpvStorageClassWorkgroup:
        return object->element->length ? REGION_LOCAL_ARGUMENT : REGION_LOCAL;
    case SpvStorageClassUniformConstant:
        return REGION_CONSTANT;
    case SpvStorageClassCrossWorkgroup:
        return REGION_PROGRAM;
    case SpvStorageClassPushConstant:
        return REGION_PUSH_CONSTANTS;
    default:
        ir_error(module, NULL, "Vulkan has no place for '%s', of type %s", object->name,
                 ir_type_name(module, object->type));
    }
}

static Region *new_region(Memory *memory, RegionKind kind, IrValue *object)
{
    Region *region = ARENA_NEW(memory->module->arena, Region);
    region->kind = kind;
    region->object = object;
    VEC_PUSH(memory->module->arena, &memory->objects, region);
    return region;
}

static Pointer *new_pointer(Analysis *analysis)
{
    Pointer *pointer = ARENA_NEW(analysis->module->arena, Pointer);
    VEC_PUSH(analysis->module->arena, &analysis->pointers, pointer);
    return pointer;
}

/* A function stands for its result. */
static Pointer *pointer_of(Analysis *analysis, IrValue *value)
{
    Pointer *pointer = ir_note(analysis->module, value);
    if (pointer)
        return pointer;
    pointer = new_pointer(analysis);
    pointer->space = value->type->space;
    if (value->op == SpvOpVariable || value->op == IR_GLOBAL)
        pointer->only = new_region(analysis->memory, kind_of(analysis->module, value), value);
    ir_set_note(analysis->module, value, pointer);
    return pointer;
}

static void flow(Analysis *analysis, Pointer *from, Pointer *to)
{
    VEC_PUSH(analysis->module->arena, &from->flows_to, to);
}

static void flow_in(Analysis *analysis, IrValue *from, Pointer *to)
{
    if (!ir_is_constant(from))
        flow(analysis, pointer_of(analysis, from), to);
}

static void visit_initialiser(Analysis *analysis, IrValue *value)
{
    if (value->op == IR_GLOBAL) {
        flow_in(analysis, value, analysis->lasting);
        return;
    }
    for (uint32_t i = 0; i < value->operand_count; i++)
        visit_initialiser(analysis, ir_operand(value, i));
}

static void list_argument(Analysis *analysis, Region *object)
{
    if ((int)object->kind < MERGEABLE_KINDS || object->arguments)
        return;
    object->arguments = analysis->arguments;
    VEC_PUSH(analysis->module->arena, analysis->arguments, object);
}

static void visit_operand(Analysis *analysis, IrValue *inst, uint32_t index)
{
    IrValue *operand = ir_operand(inst, index);
    Pointer *pointer = pointer_of(analysis, operand);
    if (operand->op == IR_GLOBAL)
        list_argument(analysis, pointer->only);
    if (inst->op == IR_BOUND_RANGE)
        pointer->only->may_alias = inst->operand_count > 2;
    if (!index && ir_is_access(inst)) {
        VEC_PUSH(analysis->module->arena, &analysis->memory->accesses, (Access){ .inst = inst, .pointer = pointer });
    } else if (inst->op == SpvOpFunctionCall) {
        flow_in(analysis, operand, pointer_of(analysis, ir_callee(inst)->parameters.items[index - 1]));
    } else if (inst->op == SpvOpReturnValue) {
        flow_in(analysis, operand, pointer_of(analysis, &inst->block->function->value));
    } else if (memory_is_pointer(inst)) {
        flow_in(analysis, operand, pointer_of(analysis, inst));
    } else if (inst->op != SpvOpGenericPtrMemSemantics) {
        if (inst->op != SpvOpStore && inst->op != SpvOpConvertPtrToU && inst->op != SpvOpCompositeConstruct)
            ir_error(analysis->module, inst, "Vulkan cannot pass a pointer to %s", ir_op_name(inst->op));
        VEC_PUSH(analysis->module->arena, &analysis->converted, pointer);
        if (inst->op != SpvOpConvertPtrToU)
            flow_in(analysis, operand, analysis->kernel_memory);
    }
}

static void visit(Analysis *analysis, IrValue *inst)
{
    bool compares = ir_op_compares_integers(inst->op);
    for (uint32_t i = inst->op == SpvOpFunctionCall; i < inst->operand_count; i++) {
        const IrValue *operand = ir_operand(inst, i);
        if (memory_is_pointer(operand))
            visit_operand(analysis, inst, i);
        else if (operand->op == SpvOpConvertPtrToU && !compares)
            flow_in(analysis, ir_operand(operand, 0), analysis->kernel_memory);
    }
    if (!memory_is_pointer(inst))
        return;
    Pointer *pointer = pointer_of(analysis, inst);
    if (inst->op == SpvOpFunctionCall)
        flow_in(analysis, ir_operand(inst, 0), pointer);
    else if (inst->op == SpvOpLoad || inst->op == SpvOpConvertUToPtr || inst->op == SpvOpCompositeExtract)
        flow(analysis, analysis->kernel_memory, pointer);
}

/* The optimiser may have moved an address out of an initialiser into the code. */
static void expand_expressions(IrFunction *function)
{
    IrBuilder b = ir_builder_at_start(function->first);
    IR_EACH_FUNCTION_INST(inst, function)
        for (uint32_t i = 0; i < inst->operand_count; i++) {
            IrValue *operand = ir_operand(inst, i);
            if (!operand->block && operand->operand_count && operand->op != SpvOpSpecConstantComposite &&
                operand->type->kind != IR_TYPE_VECTOR)
                inst->operands[i] = ir_build_expression(&b, operand);
        }
}

static void visit_kernel(Analysis *analysis, IrFunction *kernel, Map *visited)
{
    IrModule *module = analysis->module;
    Pointer *kernel_memory = analysis->kernel_memory = new_pointer(analysis);
    analysis->arguments = ARENA_NEW(module->arena, Regions);
    kernel_memory->many = kernel_memory->from_memory = true;
    VEC_PUSH(module->arena, &analysis->kernel_memories, kernel_memory);
    IrFunctions functions = ir_call_order(module, &kernel, 1);
    VEC_EACH(i, &functions) {
        IrFunction *function = functions.items[i];
        if (map_get(visited, function->value.id))
            continue;
        map_set(module->arena, visited, function->value.id, function);
        ir_analyse_flow(function);
        expand_expressions(function);
        IR_EACH_FUNCTION_INST(inst, function)
            visit(analysis, inst);
    }
}

/* A pointer changes at most twice: from no object to one, and from one to many. */
static void propagate(Analysis *analysis)
{
    Vec(Pointer *) changed = { 0 };
    VEC_EACH(i, &analysis->pointers)
        if (analysis->pointers.items[i]->only || analysis->pointers.items[i]->many)
            VEC_PUSH(analysis->module->arena, &changed, analysis->pointers.items[i]);
    while (changed.count) {
        const Pointer *from = VEC_POP(&changed);
        VEC_EACH(i, &from->flows_to) {
            Pointer *to = from->flows_to.items[i];
            if (to->many || (to->only && to->only == from->only))
                continue;
            to->many = from->many || to->only;
            to->only = to->many ? NULL : from->only;
            VEC_PUSH(analysis->module->arena, &changed, to);
        }
    }
}

static void form_classes(Analysis *analysis)
{
    VEC_EACH(i, &analysis->pointers) {
        Pointer *from = analysis->pointers.items[i];
        for (uint32_t j = 0; from->many && j < from->flows_to.count; j++) {
            Pointer *kept = class_of(from);
            Pointer *joined = class_of(from->flows_to.items[j]);
            if (kept != joined) {
                joined->parent = kept;
                kept->from_memory |= joined->from_memory;
            }
        }
    }
    VEC_EACH(i, &analysis->pointers) {
        const Pointer *from = analysis->pointers.items[i];
        for (uint32_t j = 0; from->only && j < from->flows_to.count; j++)
            if (from->flows_to.items[j]->many)
                VEC_PUSH(analysis->module->arena, &class_of(from->flows_to.items[j])->objects, from->only);
    }
}

static void merge(Region *kept, Region *joined)
{
    kept = region_root(kept);
    joined = region_root(joined);
    if (kept != joined)
        joined->parent = kept;
}

/* Adds the buffers whose tags those in the list may have. */
static void add_aliases(Arena *arena, Regions *regions)
{
    const Regions *arguments = NULL;
    VEC_EACH(i, regions)
        arguments = regions->items[i]->may_alias ? regions->items[i]->arguments : arguments;
    for (uint32_t i = 0; arguments && i < arguments->count; i++)
        if (arguments->items[i]->may_alias)
            VEC_PUSH(arena, regions, arguments->items[i]);
}

/* Leaves one entry for each region. */
static void merge_class(Arena *arena, Pointer *class)
{
    Region *first[MERGEABLE_KINDS] = { 0 };
    uint32_t kept = 0;
    if (class->merged)
        return;
    add_aliases(arena, &class->objects);
    VEC_EACH(i, &class->objects) {
        Region *object = class->objects.items[i];
        bool mergeable = (int)object->kind < MERGEABLE_KINDS;
        if (mergeable && first[object->kind])
            merge(first[object->kind], object);
        else if (object->listed_in != class)
            class->objects.items[kept++] = object;
        if (mergeable && !first[object->kind])
            first[object->kind] = object;
        object->listed_in = class;
    }
    class->objects.count = kept;
    class->merged = true;
}

static bool outlasts_launch(const Region *object)
{
    return object->kind == REGION_CONSTANT || object->kind == REGION_PROGRAM ||
           (object->kind == REGION_PRIVATE && object->object->op == IR_GLOBAL);
}

static void share_between_kernels(Analysis *analysis)
{
    Arena *arena = analysis->module->arena;
    Pointer *lasting = analysis->lasting;
    bool loads_addresses = false;
    VEC_EACH(i, &lasting->objects)
        lasting->objects.items[i]->seen = true;
    VEC_EACH(i, &analysis->kernel_memories) {
        const Regions *objects = &class_of(analysis->kernel_memories.items[i])->objects;
        loads_addresses |= analysis->kernel_memories.items[i]->flows_to.count > 0;
        VEC_EACH(j, objects) {
            objects->items[j]->seen = true;
            if (outlasts_launch(objects->items[j]))
                VEC_PUSH(arena, &lasting->objects, objects->items[j]);
        }
    }
    if (!loads_addresses)
        return;
    merge_class(arena, lasting);
    VEC_EACH(i, &analysis->kernel_memories)
        VEC_EACH(j, &lasting->objects)
            VEC_PUSH(arena, &class_of(analysis->kernel_memories.items[i])->objects, lasting->objects.items[j]);
}

static bool may_be_global(SpvStorageClass space)
{
    return space == SpvStorageClassGeneric || space == SpvStorageClassCrossWorkgroup ||
           space == SpvStorageClassUniformConstant;
}

static bool may_lie_in(const Region *region, SpvStorageClass space)
{
    if (region->kind == REGION_PHYSICAL || region->may_alias)
        return may_be_global(space);
    if (space == SpvStorageClassGeneric)
        return region->object->type->space != SpvStorageClassUniformConstant;
    return region->object->type->space == space;
}

bool memory_may_be_foreign(Pointer *pointer)
{
    return pointer->many && class_of(pointer)->from_memory && may_be_global(pointer->space);
}

bool memory_may_be_physical(const Memory *memory, Pointer *pointer)
{
    return memory->physical && memory_may_be_foreign(pointer);
}

Regions memory_regions_of(Memory *memory, Pointer *pointer)
{
    Arena *arena = memory->module->arena;
    Regions regions = { 0 };
    if (pointer->only)
        VEC_PUSH(arena, &regions, region_root(pointer->only));
    if (!pointer->many)
        return regions;
    Pointer *class = class_of(pointer);
    VEC_EACH(i, &class->objects) {
        Region *region = region_root(class->objects.items[i]);
        if (may_lie_in(region, pointer->space))
            VEC_PUSH(arena, &regions, region);
    }
    if (memory_may_be_physical(memory, pointer))
        VEC_PUSH(arena, &regions, memory->physical);
    return regions;
}

Regions memory_tags_of(Memory *memory, Pointer *pointer)
{
    Regions regions = memory_regions_of(memory, pointer);
    if (pointer->only)
        add_aliases(memory->module->arena, &regions);
    return regions;
}

static void mark_seen(Arena *arena, Pointer *pointer)
{
    if (pointer->only)
        pointer->only->seen = true;
    if (!pointer->many)
        return;
    Pointer *class = class_of(pointer);
    merge_class(arena, class);
    VEC_EACH(i, &class->objects)
        class->objects.items[i]->seen = true;
}

static void find_regions(Analysis *analysis)
{
    Memory *memory = analysis->memory;
    Region *program = NULL;
    VEC_EACH(i, &memory->objects)
        if (memory->objects.items[i]->kind == REGION_PROGRAM)
            merge(program = program ? program : memory->objects.items[i], memory->objects.items[i]);
    /* All merging is done before any root is recorded. */
    VEC_EACH(i, &analysis->converted)
        mark_seen(memory->module->arena, analysis->converted.items[i]);
    VEC_EACH(i, &memory->accesses)
        if (memory->accesses.items[i].pointer->many)
            merge_class(memory->module->arena, class_of(memory->accesses.items[i].pointer));
    VEC_EACH(i, &memory->accesses) {
        Access *access = &memory->accesses.items[i];
        access->regions = memory_regions_of(memory, access->pointer);
    }
}

void memory_analyse(Memory *memory)
{
    IrModule *module = memory->module;
    Analysis analysis = { .memory = memory, .module = module };
    ir_clear_notes(module);
    analysis.lasting = new_pointer(&analysis);
    analysis.lasting->many = true;
    if (module->target->physical_addressing)
        memory->physical = new_region(memory, REGION_PHYSICAL, NULL);
    VEC_EACH(i, &module->globals) {
        IrValue *global = module->globals.items[i];
        if (!memory_is_pointer(global))
            continue;
        pointer_of(&analysis, global);
        if (global->operand_count)
            visit_initialiser(&analysis, ir_operand(global, 0));
    }
    Map visited = { 0 };
    IR_EACH_FUNCTION(function, module)
        if (function->kernel)
            visit_kernel(&analysis, function, &visited);
    propagate(&analysis);
    form_classes(&analysis);
    share_between_kernels(&analysis);
    find_regions(&analysis);
}
