/* Gives each kernel its own copy of every function whose code depends on the kernel.
 *
 * On Vulkan a pointer, an image or a built-in leads to the bindings of one entry point, so such functions cannot be
 * shared; the others are. First, functions that handle opaque values are inlined, since those values must be traced to
 * arguments. So are functions that take pointers, within a budget that keeps growth linear: that lets their callers'
 * variables be promoted, and tells vulkan_memory() which object each access is to. No function is left with a by-value
 * parameter, kernels aside. */
#include "backend/passes.h"

enum { LARGEST_INLINED = 400, FREE_GROWTH = 4000 };

/* Kept for each function, by its id. Copies share that of their original. */
typedef struct Summary {
    uint32_t size;
    bool depends_on_kernel, has_opaque, takes_pointer, must_inline;
    IrFunction *original;
    bool claimed;
} Summary;

typedef struct Specialiser {
    IrModule *module;
    Map summaries;
    uint64_t budget; /* instructions that optional inlining may still add */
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

static void summarise(Specialiser *specialiser, IrFunction *function)
{
    Summary *summary = ARENA_NEW(specialiser->module->arena, Summary);
    summary->original = function;
    summary->must_inline = holds(function->value.type, IR_TYPE_OPAQUE);
    summary->takes_pointer = holds(function->value.type, IR_TYPE_POINTER);
    VEC_EACH(i, &function->parameters) {
        summary->must_inline |= holds(function->parameters.items[i]->type, IR_TYPE_OPAQUE);
        summary->takes_pointer |= holds(function->parameters.items[i]->type, IR_TYPE_POINTER);
    }
    IR_EACH_FUNCTION_INST(inst, function) {
        summary->size++;
        summary->has_opaque |= inst->type->kind == IR_TYPE_OPAQUE;
        /* An opaque value may come through a pointer. */
        summary->must_inline |= inst->op == SpvOpLoad && inst->type->kind == IR_TYPE_OPAQUE;
        summary->depends_on_kernel = summary->depends_on_kernel || depends_on_kernel(specialiser, inst);
    }
    summary->depends_on_kernel |= summary->takes_pointer || summary->has_opaque;
    map_set(specialiser->module->arena, &specialiser->summaries, function->value.id, summary);
}

static bool should_inline(Specialiser *specialiser, const IrFunction *callee)
{
    const Summary *summary = summary_of(specialiser, callee);
    if (summary->must_inline)
        return true;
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
