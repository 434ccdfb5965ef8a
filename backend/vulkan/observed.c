/* Finds the pointers whose addresses a kernel observes, by comparing, converting or storing them.
 *
 * Most pointers are only followed, for which an offset of 32 bits in a known buffer is enough. An observed one must be
 * the number that it is on OpenCL. So the offsets that lead to it are marked IR_OBSERVED, to be added in 64 bits, and
 * the host is asked about each buffer that it may come from: whether it is null, and, where the addresses of two
 * buffers meet, whether they are ranges of one.
 *
 * The search runs backwards from each observation. Pointers that flow into each other or are compared form a class. */
#include "backend/vulkan/interface.h"

typedef struct Class {
    struct Class *parent;
    uint32_t buffers;
    bool absolute; /* its addresses matter by themselves, and not only beside each other */
} Class;

typedef struct Search {
    IrModule *module;
    Class *escaped;  /* addresses in memory, and in integers that are used for more than a comparison or a difference */
    Map sources;     /* a parameter or a function, by id, to the IrValues that are passed to it or that it returns */
    IrValues unread; /* pointers that have a class, and whose sources have none yet */
} Search;

static Class *root_of(Class *class)
{
    while (class->parent) {
        if (class->parent->parent)
            class->parent = class->parent->parent;
        class = class->parent;
    }
    return class;
}

static void join(Class *kept, Class *joined)
{
    kept = root_of(kept);
    joined = root_of(joined);
    if (kept == joined)
        return;
    joined->parent = kept;
    kept->absolute |= joined->absolute;
}

static bool is_pointer(const IrValue *value)
{
    return value->type && ir_type_scalar(value->type)->kind == IR_TYPE_POINTER;
}

static void observe(Search *search, IrValue *pointer, Class *class)
{
    Class *own = ir_note(search->module, pointer);
    if (ir_is_constant(pointer)) {
        root_of(class)->absolute = true;
    } else if (own) {
        join(own, class);
    } else {
        ir_set_note(search->module, pointer, class);
        VEC_PUSH(search->module->arena, &search->unread, pointer);
    }
}

static void add_source(Search *search, const IrValue *of, IrValue *source)
{
    Arena *arena = search->module->arena;
    IrValues *sources = map_get(&search->sources, of->id);
    if (!sources)
        map_set(arena, &search->sources, of->id, sources = ARENA_NEW(arena, IrValues));
    VEC_PUSH(arena, sources, source);
}

static bool only_follows(const IrValue *inst, uint32_t operand)
{
    if (inst->op == SpvOpCopyMemorySized || inst->op == IR_MEMSET || inst->op == SpvOpGenericPtrMemSemantics)
        return true;
    return operand == 0 && ir_is_access(inst);
}

static bool is_address_or_constant(const IrValue *value)
{
    return value->op == SpvOpConvertPtrToU || ir_is_constant(value);
}

/* The class that an instruction's integer operands fall into. */
static Class *class_for_integers(Search *search, const IrValue *inst)
{
    if ((inst->op != SpvOpISub && !ir_op_compares_integers(inst->op)) || !is_address_or_constant(ir_operand(inst, 0)) ||
        !is_address_or_constant(ir_operand(inst, 1)))
        return search->escaped;
    bool has_constant = ir_is_constant(ir_operand(inst, 0)) || ir_is_constant(ir_operand(inst, 1));
    if (has_constant && inst->op == SpvOpISub)
        return search->escaped;
    return arena_copy(search->module->arena, &(Class){ .absolute = has_constant }, sizeof(Class));
}

static void visit(Search *search, IrValue *inst)
{
    /* A move compares its two addresses. */
    Class *class = inst->op == IR_MEMMOVE ? ARENA_NEW(search->module->arena, Class) : NULL;
    for (uint32_t i = inst->op == SpvOpFunctionCall; i < inst->operand_count; i++) {
        IrValue *operand = ir_operand(inst, i);
        if (operand->op == SpvOpConvertPtrToU && inst->op != IR_MEMMOVE)
            observe(search, ir_operand(operand, 0), class = class ? class : class_for_integers(search, inst));
        else if (operand->op == SpvOpConvertPtrToU)
            observe(search, ir_operand(operand, 0), search->escaped);
        else if (!is_pointer(operand) || inst->op == SpvOpConvertPtrToU || only_follows(inst, i))
            continue;
        else if (inst->op == SpvOpFunctionCall)
            add_source(search, ir_callee(inst)->parameters.items[i - 1], operand);
        else if (inst->op == SpvOpReturnValue)
            add_source(search, &inst->block->function->value, operand);
        else if (!is_pointer(inst))
            observe(search, operand, inst->op == IR_MEMMOVE ? class : search->escaped);
    }
}

static void observe_sources(Search *search, IrValue *pointer)
{
    Class *class = ir_note(search->module, pointer);
    const IrValues *sources =
        map_get(&search->sources, pointer->op == SpvOpFunctionCall ? ir_operand(pointer, 0)->id : pointer->id);
    for (uint32_t i = 0; sources && i < sources->count; i++)
        observe(search, sources->items[i], class);
    if (!pointer->block || pointer->op == SpvOpFunctionCall || pointer->op == SpvOpVariable)
        return;
    if (pointer->op == IR_OFFSET)
        pointer->flags |= IR_OBSERVED;
    bool is_computed = false;
    for (uint32_t i = 0; i < pointer->operand_count && !ir_is_access(pointer); i++)
        if (is_pointer(ir_operand(pointer, i))) {
            observe(search, ir_operand(pointer, i), class);
            is_computed = true;
        }
    if (!is_computed)
        join(search->escaped, class);
}

static Class *class_of_buffer(const Search *search, const VulkanArgument *argument)
{
    Class *class = ir_note(search->module, argument->parameter);
    return class && argument->kind == IR_REFLECTION(ArgumentStorageBuffer) ? root_of(class) : NULL;
}

static void ask_host(const Search *search, VulkanKernel *kernel)
{
    for (uint32_t i = 0; i < kernel->argument_count; i++) {
        Class *class = class_of_buffer(search, &kernel->arguments[i]);
        if (class)
            class->buffers++;
    }
    for (uint32_t i = 0; i < kernel->argument_count; i++) {
        const Class *class = class_of_buffer(search, &kernel->arguments[i]);
        if (class && (class->buffers > 1 || class->absolute))
            kernel->arguments[i].size = class->buffers > 1 ? INTERFACE_ALIAS_AND_OFFSET_SIZE : INTERFACE_ALIAS_SIZE;
    }
}

void vulkan_find_observed(IrModule *module, VulkanKernel *kernel, const IrFunctions *functions)
{
    Search search = { .module = module, .escaped = &(Class){ .absolute = true } };
    ir_clear_notes(module);
    VEC_EACH(i, functions)
        IR_EACH_FUNCTION_INST(inst, functions->items[i])
            visit(&search, inst);
    while (search.unread.count)
        observe_sources(&search, VEC_POP(&search.unread));
    ask_host(&search, kernel);
    ir_clear_notes(module);
}
