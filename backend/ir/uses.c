/* What is used: within a function, along calls, and in the module. */
#include <string.h>

#include "backend/ir/ir.h"

enum { UNNEEDED, NEEDED, FOLLOWED };

/* Walking backwards meets most users before their operands; only what is needed after its turn goes on the list. */
static void need_operands(IrModule *module, IrValue *user, IrValues *late)
{
    for (uint32_t i = 0; i < user->operand_count; i++) {
        IrValue *operand = ir_operand(user, i);
        if (!operand->block || operand->liveness == NEEDED)
            continue;
        if (operand->liveness == FOLLOWED)
            VEC_PUSH(module->arena, late, operand);
        operand->liveness = NEEDED;
    }
}

void ir_remove_dead_code(IrFunction *function)
{
    IR_EACH_FUNCTION_INST(inst, function)
        inst->liveness = UNNEEDED;
    IrValues late = { 0 };
    for (IrBlock *block = function->last; block; block = block->previous)
        for (IrValue *inst = block->last; inst; inst = inst->previous) {
            if (inst->liveness == UNNEEDED && ir_is_removable(inst)) {
                inst->liveness = FOLLOWED;
                continue;
            }
            inst->liveness = NEEDED;
            need_operands(function->module, inst, &late);
        }
    while (late.count)
        need_operands(function->module, VEC_POP(&late), &late);
    IR_EACH_FUNCTION_INST(inst, function)
        if (inst->liveness != NEEDED)
            ir_remove(inst);
}

typedef struct Frame {
    IrFunction *function;
    IrValue *next;
} Frame;

typedef Vec(Frame) Frames;

static _Noreturn void report_recursion(IrModule *module, const Frames *stack, const IrValue *call,
                                       const IrFunction *callee)
{
    Text cycle = { .arena = module->arena };
    bool inside = false;
    VEC_EACH(i, stack) {
        inside |= stack->items[i].function == callee;
        if (inside)
            text_printf(&cycle, "%s -> ", ir_source_name(module, stack->items[i].function->value.name));
    }
    ir_error(module, call, "recursion is not allowed in kernels: %s%s", text_string(&cycle),
             ir_source_name(module, callee->value.name));
}

IrFunctions ir_call_order(IrModule *module, IrFunction *const *roots, uint32_t count)
{
    uint32_t open = ++module->visit_epoch;
    uint32_t done = ++module->visit_epoch;
    IrFunctions order = { 0 };
    Frames stack = { 0 };
    for (uint32_t root = 0; root < count; root++) {
        IrFunction *entering = roots[root];
        do {
            if (entering && entering->first && entering->visit != done) {
                entering->visit = open;
                VEC_PUSH(module->arena, &stack, (Frame){ entering, ir_first_inst(entering) });
            }
            if (!stack.count)
                break;
            Frame *frame = &VEC_LAST(&stack);
            IrValue *call = frame->next;
            while (call && call->op != SpvOpFunctionCall)
                call = ir_next_inst(call);
            entering = call ? ir_callee(call) : NULL;
            if (!call) {
                frame->function->visit = done;
                VEC_PUSH(module->arena, &order, VEC_POP(&stack).function);
                continue;
            }
            frame->next = ir_next_inst(call);
            if (entering->visit == open)
                report_recursion(module, &stack, call, entering);
        } while (stack.count);
    }
    return order;
}

typedef struct Reach {
    IrModule *module;
    bool *reached; /* by id */
    IrValues pending;
} Reach;

static void reach_value(Reach *reach, IrValue *value)
{
    if (value->block || reach->reached[value->id])
        return;
    reach->reached[value->id] = true;
    if (value->operand_count || value->op == SpvOpFunction)
        VEC_PUSH(reach->module->arena, &reach->pending, value);
}

static void reach_operands(Reach *reach, const IrValue *user)
{
    for (uint32_t i = 0; i < user->operand_count; i++)
        reach_value(reach, ir_operand(user, i));
}

static bool is_exported(const IrValue *value)
{
    return !value->replacement && (value->linkage == IR_EXPORT || value->linkage == IR_LINK_ONCE);
}

void ir_remove_unused(IrModule *module)
{
    Reach reach = { .module = module, .reached = ARENA_ARRAY(module->arena, bool, module->value_count) };
    IR_EACH_FUNCTION(function, module)
        if (function->kernel || is_exported(&function->value))
            reach_value(&reach, &function->value);
    VEC_EACH(i, &module->globals)
        if (is_exported(module->globals.items[i]))
            reach_value(&reach, module->globals.items[i]);
    VEC_EACH(i, &module->trailers)
        reach_value(&reach, module->trailers.items[i]);
    while (reach.pending.count) {
        IrValue *value = VEC_POP(&reach.pending);
        reach_operands(&reach, value);
        if (value->op == SpvOpFunction)
            IR_EACH_FUNCTION_INST(inst, ir_as_function(value))
                reach_operands(&reach, inst);
    }

    uint32_t kept = 0;
    VEC_EACH(i, &module->functions) {
        IrFunction *function = module->functions.items[i];
        const char *name = function->value.name;
        if (reach.reached[function->value.id])
            module->functions.items[kept++] = function;
        else if (name && ir_find_function(module, name) == function)
            *map_slot_bytes(module->arena, &module->function_table, name, strlen(name)) = NULL;
    }
    module->functions.count = kept;
    kept = 0;
    VEC_EACH(i, &module->globals)
        if (reach.reached[module->globals.items[i]->id])
            module->globals.items[kept++] = module->globals.items[i];
    module->globals.count = kept;
}
