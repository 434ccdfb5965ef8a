/* Gives each kernel its own copy of every function whose code depends on the kernel.
 *
 * On Vulkan a pointer, an image or a built-in leads to the bindings of one entry point, so such functions cannot be
 * shared; the others are. First, functions that are passed images, samplers or pointers are inlined, within budgets
 * that keep growth linear. That traces an image to its argument, lets the callers' variables be promoted, and tells
 * vulkan_memory() which object each access is to. Functions that are passed other opaque values are always inlined. No
 * function is left with a by-value parameter, kernels aside. */
#include "backend/passes.h"

/* An image that is not traced costs a branch at each access, so handles get the larger budget. */
enum { LARGEST_INLINED = 400, FREE_GROWTH = 4000, HANDLE_BUDGET_FACTOR = 16 };

/* Kept for each function, by its id. Copies share that of their original. */
typedef struct Summary {
    uint32_t size;
    bool depends_on_kernel, has_opaque, takes_pointer, takes_handle, must_inline;
    IrFunction *original;
    bool claimed;
} Summary;

typedef struct Specialiser {
    IrModule *module;
    Map summaries;
    uint64_t budget, handle_budget; /* instructions that optional inlining may still add */
} Specialiser;

static Summary *summary_of(const Specialiser *specialiser, const IrFunction *function)
{
    return map_get(&specialiser->summaries, function->value.id);
}

static bool holds(const IrType *type, IrTypeKind kind)
{
    for (uint32_t i = 0; type->kind == IR_TYPE_STRUCT && i < type->count; i++)
        if (holds(type->members[i], kind))
            return true;
    return type->kind == kind ||
           ((type->kind == IR_TYPE_VECTOR || type->kind == IR_TYPE_ARRAY) && holds(type->element, kind));
}

/* A function may use its own variables and the program's constants, so long as no address leaves or enters it. */
static bool depends_on_kernel(const Specialiser *specialiser, const IrValue *inst)
{
    for (uint32_t i = 0; i < inst->operand_count; i++) {
        const IrValue *operand = ir_operand(inst, i);
        if (operand->op == IR_GLOBAL
                ? operand->type->space != SpvStorageClassUniformConstant
                : !operand->block && operand->operand_count && holds(operand->type, IR_TYPE_POINTER))
            return true;
    }
    switch (inst->op) {
    case IR_BUILTIN:
    case IR_CL(Printf):
    case SpvOpConvertPtrToU:
    case SpvOpConvertUToPtr:
        return true;
    case SpvOpLoad:
        return holds(inst->type, IR_TYPE_POINTER);
    case SpvOpStore:
        return holds(ir_operand(inst, 1)->type, IR_TYPE_POINTER);
    case SpvOpFunctionCall:
        return summary_of(specialiser, ir_callee(inst))->depends_on_kernel;
    default:
        return false;
    }
}

/* A value that enters or leaves the function. An image or a sampler can do so as a word. */
static void summarise_passed(Summary *summary, const IrType *type)
{
    bool is_word = type->kind == IR_TYPE_OPAQUE && (type->opcode == SpvOpTypeImage || type->opcode == SpvOpTypeSampler);
    summary->takes_handle |= is_word;
    summary->must_inline |= !is_word && holds(type, IR_TYPE_OPAQUE);
    summary->takes_pointer |= holds(type, IR_TYPE_POINTER);
}

static void summarise(Specialiser *specialiser, IrFunction *function)
{
    Summary *summary = ARENA_NEW(specialiser->module->arena, Summary);
    summary->original = function;
    summarise_passed(summary, function->value.type);
    VEC_EACH(i, &function->parameters)
        summarise_passed(summary, function->parameters.items[i]->type);
    IR_EACH_FUNCTION_INST(inst, function) {
        summary->size++;
        summary->has_opaque |= inst->type->kind == IR_TYPE_OPAQUE;
        /* An opaque value may come through a pointer. */
        if (inst->op == SpvOpLoad && inst->type->kind == IR_TYPE_OPAQUE)
            summarise_passed(summary, inst->type);
        summary->depends_on_kernel = summary->depends_on_kernel || depends_on_kernel(specialiser, inst);
    }
    summary->depends_on_kernel |= summary->takes_pointer || summary->takes_handle || summary->has_opaque;
    map_set(specialiser->module->arena, &specialiser->summaries, function->value.id, summary);
}

static bool should_inline(Specialiser *specialiser, const IrFunction *callee)
{
    const Summary *summary = summary_of(specialiser, callee);
    if (summary->must_inline)
        return true;
    if (summary->takes_handle && summary->size <= specialiser->handle_budget) {
        specialiser->handle_budget -= summary->size;
        return true;
    }
    if (!summary->takes_pointer || !specialiser->module->options->optimise ||
        callee->control & SpvFunctionControlDontInlineMask || summary->size > LARGEST_INLINED ||
        summary->size > specialiser->budget)
        return false;
    specialiser->budget -= summary->size;
    return true;
}

static void inline_calls(Specialiser *specialiser, IrFunction *function)
{
    IrValues calls = { 0 };
    IR_EACH_FUNCTION_INST(inst, function)
        if (inst->op == SpvOpFunctionCall && should_inline(specialiser, ir_callee(inst)))
            VEC_PUSH(specialiser->module->arena, &calls, inst);
    if (!calls.count)
        return;
    while (calls.count)
        opt_inline_call(VEC_POP(&calls));
    opt_promote_function(function);
    opt_simplify_function(function);
}

/* The first kernel to reach a function takes it over; later ones copy it. */
static void claim_callees(Specialiser *specialiser, IrFunction *kernel)
{
    Arena *arena = specialiser->module->arena;
    IrFunctions own = { 0 };
    Map own_by_original = { 0 };
    VEC_PUSH(arena, &own, kernel);
    VEC_EACH(i, &own)
        IR_EACH_FUNCTION_INST(inst, own.items[i]) {
            Summary *summary = inst->op == SpvOpFunctionCall ? summary_of(specialiser, ir_callee(inst)) : NULL;
            if (!summary || !summary->depends_on_kernel)
                continue;
            IrFunction *callee = map_get(&own_by_original, summary->original->value.id);
            if (!callee) {
                callee = summary->claimed ? ir_function_clone(summary->original) : summary->original;
                summary->claimed = true;
                map_set(arena, &specialiser->summaries, callee->value.id, summary);
                map_set(arena, &own_by_original, summary->original->value.id, callee);
                VEC_PUSH(arena, &own, callee);
            }
            inst->operands[0] = &callee->value;
        }
}

void vulkan_specialise(IrModule *module)
{
    Specialiser specialiser = { .module = module, .budget = FREE_GROWTH };
    IrFunctions callees_first = ir_call_order(module, module->functions.items, module->functions.count);
    VEC_EACH(i, &callees_first)
        IR_EACH_FUNCTION_INST(inst, callees_first.items[i])
            specialiser.budget++;
    specialiser.handle_budget = HANDLE_BUDGET_FACTOR * specialiser.budget;
    VEC_EACH(i, &callees_first) {
        inline_calls(&specialiser, callees_first.items[i]);
        summarise(&specialiser, callees_first.items[i]);
    }
    ir_remove_unused(module);
    IR_EACH_FUNCTION(function, module)
        if (!function->kernel)
            lower_parameter_pointees(function);
    IR_EACH_FUNCTION(function, module)
        if (function->kernel)
            claim_callees(&specialiser, function);
}
