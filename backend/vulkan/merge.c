/* Merges the copies of a function that vulkan_specialise() made for several kernels, where they came out alike.
 *
 * No two kernels run in one invocation, so they can share variables that are declared alike: buffers at one binding,
 * push constants, private and local arrays. A helper that each kernel calls for the same bindings then has the same
 * code in all of them.
 *
 * Requires: vulkan_memory(). */
#include "backend/passes.h"

typedef Vec(uint64_t) Key;

/* The variables that are declared alike. */
typedef struct Pool {
    IrValues variables;
    const IrFunction *kernel; /* the last to take from it */
    uint32_t taken;           /* by that kernel */
} Pool;

typedef struct Merger {
    IrModule *module;
    Key key;
    Map pools, functions; /* by key */
} Merger;

static void add(Merger *merger, uint64_t word)
{
    VEC_PUSH(merger->module->arena, &merger->key, word);
}

static void **slot_of_key(Merger *merger, Map *map)
{
    return map_slot_bytes(merger->module->arena, map, merger->key.items, merger->key.count * sizeof(uint64_t));
}

/* A parameter or an instruction goes by its mark. */
static void describe(Merger *merger, const IrValue *value)
{
    add(merger, (uint64_t)value->op << 32 | (value->flags & ~(uint32_t)IR_DECLARED));
    add(merger, (uint64_t)value->type->index << 32 | value->align);
    add(merger, (uint64_t)value->operand_count << 32 | value->rounding);
    for (uint32_t i = 0; i < value->operand_count; i++) {
        const IrValue *operand = ir_operand(value, i);
        bool is_own = operand->block || operand->op == SpvOpFunctionParameter;
        add(merger, is_own ? (uint64_t)1 << 32 | operand->mark : operand->id);
    }
    for (const IrAnnotation *decoration = value->decorations; decoration; decoration = decoration->next) {
        add(merger, (uint64_t)decoration->kind << 32 | decoration->count);
        for (uint32_t i = 0; i < decoration->count; i++)
            add(merger, decoration->words[i]);
    }
    add(merger, UINT64_MAX);
}

/* ---- Variables. The note of each is the one kernel that uses it, or else the module. ---- */

static void find_variables(IrFunction *kernel, IrValues *variables)
{
    IrModule *module = kernel->module;
    IrFunctions functions = ir_call_order(module, &kernel, 1);
    VEC_EACH(i, &functions)
        IR_EACH_FUNCTION_INST(inst, functions.items[i])
            for (uint32_t j = 0; j < inst->operand_count; j++) {
                IrValue *operand = ir_operand(inst, j);
                if (operand->op != IR_GLOBAL || ir_note(module, operand) == kernel)
                    continue;
                if (!ir_note(module, operand))
                    VEC_PUSH(module->arena, variables, operand);
                ir_set_note(module, operand, ir_note(module, operand) ? (void *)module : kernel);
            }
}

static void share_variable(Merger *merger, IrValue *variable, const IrFunction *kernel)
{
    merger->key.count = 0;
    describe(merger, variable);
    void **slot = slot_of_key(merger, &merger->pools);
    Pool *pool = *slot = *slot ? *slot : ARENA_NEW(merger->module->arena, Pool);
    if (pool->kernel != kernel)
        pool->taken = 0;
    pool->kernel = kernel;
    if (pool->taken == pool->variables.count)
        VEC_PUSH(merger->module->arena, &pool->variables, variable);
    else
        ir_replace(variable, pool->variables.items[pool->taken]);
    pool->taken++;
}

static void share_variables(Merger *merger)
{
    IrModule *module = merger->module;
    IrValues variables = { 0 };
    ir_clear_notes(module);
    IR_EACH_FUNCTION(function, module)
        if (function->kernel)
            find_variables(function, &variables);
    VEC_EACH(i, &variables)
        if (ir_note(module, variables.items[i]) != module)
            share_variable(merger, variables.items[i], ir_note(module, variables.items[i]));
}

/* ---- Functions ---- */

static void describe_function(Merger *merger, IrFunction *function)
{
    uint32_t count = 0;
    ir_analyse_flow(function);
    VEC_EACH(i, &function->parameters)
        function->parameters.items[i]->mark = count++;
    IR_EACH_FUNCTION_INST(inst, function)
        inst->mark = count++;
    merger->key.count = 0;
    add(merger, MAP_KEY(function->value.name));
    add(merger, function->control);
    describe(merger, &function->value);
    VEC_EACH(i, &function->parameters)
        describe(merger, function->parameters.items[i]);
    IR_EACH_FUNCTION_INST(inst, function) {
        describe(merger, inst);
        for (uint32_t i = 0, blocks = ir_block_operand_count(inst); i < blocks; i++)
            add(merger, inst->blocks[i]->index);
    }
}

/* Copies share their name. */
static bool has_copies(IrModule *module)
{
    IR_EACH_FUNCTION(function, module)
        if (function->value.name && ir_find_function(module, function->value.name) != function)
            return true;
    return false;
}

void vulkan_merge(IrModule *module)
{
    /* A shared variable would have one name in a debugger. */
    if (!has_copies(module) || (module->options->debug_info && !module->options->optimise))
        return;
    Merger merger = { .module = module };
    share_variables(&merger);
    IrFunctions callees_first = ir_call_order(module, module->functions.items, module->functions.count);
    VEC_EACH(i, &callees_first) {
        IrFunction *function = callees_first.items[i];
        if (function->kernel)
            continue;
        describe_function(&merger, function);
        void **slot = slot_of_key(&merger, &merger.functions);
        if (*slot)
            ir_replace(&function->value, *slot);
        else
            *slot = &function->value;
    }
    ir_remove_unused(module);
}
