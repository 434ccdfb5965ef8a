/* Inlining. Drivers inline again, so this takes only what cannot make the module much larger: functions that ask for
 * it, tiny ones, and those with one call. Leaves no unused function. */
#include "backend/ir/debug.h"
#include "backend/passes.h"
#include "spirv/numbers.h"

enum {
    TINY_FUNCTION = 8,        /* instructions, with the return */
    LARGEST_REPEATED = 20000, /* stops functions that each call the next one twice from doubling without end */
};

/* The note of a function with a body. */
typedef struct Callee {
    uint64_t size; /* with what is inlined into it */
    uint32_t calls;
    bool address_taken, inlined, moved;
} Callee;

/* ---- One call ---- */

/* The arguments as the callee's body must see them. */
static IrValue **pass_arguments(IrValue *call, InlinedCall *inlined)
{
    IrBuilder b = ir_builder_before(call);
    const IrValues *parameters = &ir_callee(call)->parameters;
    IrValue **arguments = ARENA_ARRAY(b.module->arena, IrValue *, parameters->count);
    VEC_EACH(i, parameters) {
        const IrValue *parameter = parameters->items[i];
        arguments[i] = ir_operand(call, i + 1);
        if (!(parameter->flags & IR_BY_VALUE))
            continue;
        IrValue *copy = ir_build_variable(&b, parameter->element);
        ir_inherit_declaration(copy, parameter);
        copy->location = ir_inlined_location(inlined, parameter->location);
        uint32_t align = parameter->align ? parameter->align : copy->align;
        if (align > copy->align)
            copy->align = align;
        IrValue *size = ir_int(b.module, ir_type_size(b.module), (int64_t)parameter->element->size);
        IR_BUILD(&b, SpvOpCopyMemorySized, ir_type_void(b.module), copy, arguments[i], size)->align = align;
        arguments[i] =
            copy->type == parameter->type ? copy : IR_BUILD(&b, SpvOpPtrCastToGeneric, parameter->type, copy);
    }
    return arguments;
}

/* Like ir_blocks_clone(), but leaves the callee without a body. */
static IrBlock *move_body(IrFunction *callee, IrBlock *after, IrValue *const *arguments, IrBlock **last)
{
    IrBlock *first = callee->first;
    VEC_EACH(i, &callee->parameters)
        ir_replace(callee->parameters.items[i], arguments[i]);
    IR_EACH_BLOCK(block, callee) {
        ir_block_move(block, after);
        after = block;
    }
    *last = after;
    return first;
}

static bool is_return(const IrValue *inst)
{
    return inst->op == SpvOpReturn || inst->op == SpvOpReturnValue;
}

static void adopt_instructions(IrBlock *block, InlinedCall *inlined)
{
    IrBlock *entry = block->function->first;
    IR_EACH_INST(inst, block) {
        inst->location = ir_inlined_location(inlined, inst->location);
        ir_drop_alias_scopes(inst);
        if (inst->op == SpvOpVariable) {
            ir_remove(inst);
            ir_insert(entry, entry->first, inst);
        }
    }
}

static void splice_block(IrValue *call, IrBlock *body)
{
    IR_EACH_INST(inst, body)
        if (!is_return(inst)) {
            ir_remove(inst);
            ir_insert(call->block, call, inst);
        }
    ir_block_remove(body);
    if (body->last->op == SpvOpReturnValue)
        ir_replace(call, ir_operand(body->last, 0));
    else
        ir_remove(call);
}

/* The call starts its block, which follows the body. */
static void join_returns(IrValue *call, IrBlock *first)
{
    IrBuilder at_call = ir_builder_before(call);
    IrValue *result = call->type->kind == IR_TYPE_VOID ? NULL : ir_build_phi(&at_call, call->type);
    for (IrBlock *block = first; block != call->block; block = block->next) {
        IrValue *exit = block->last;
        if (!is_return(exit))
            continue;
        if (result)
            ir_phi_add(at_call.module, result, ir_operand(exit, 0), block);
        IrBuilder b = ir_builder_before(exit);
        ir_build_branch(&b, call->block);
        ir_remove(exit);
    }
    if (!result) {
        ir_remove(call);
        return;
    }
    ir_replace(call, result);
    if (result->operand_count < 2)
        ir_replace(result, result->operand_count ? ir_operand(result, 0) : ir_undef(at_call.module, call->type));
}

static void inline_body(IrValue *call, bool move)
{
    IrFunction *callee = ir_callee(call);
    InlinedCall inlined = ir_inlined_call(call);
    IrValue **arguments = pass_arguments(call, &inlined);
    bool straight = callee->first == callee->last && is_return(callee->first->last);
    IrBlock *head = straight ? call->block : ir_split_before(call);
    IrBlock *last = NULL;
    IrBlock *first = move ? move_body(callee, head, arguments, &last)
                          : ir_blocks_clone(callee, head->function, head, arguments, &last);
    for (IrBlock *block = first; block != last->next; block = block->next)
        adopt_instructions(block, &inlined);
    if (straight) {
        splice_block(call, first);
        return;
    }
    IrBuilder b = ir_builder_at_end(head);
    b.location = call->location;
    ir_build_branch(&b, first);
    join_returns(call, first);
}

/* Splitting a block costs the length of what follows the call, so inline the calls of one block last to first. */
void opt_inline_call(IrValue *call)
{
    inline_body(call, false);
}

/* ---- The module ---- */

static Callee *callee_of(const IrModule *module, const IrValue *inst)
{
    return inst->op == SpvOpFunctionCall ? ir_note(module, ir_operand(inst, 0)) : NULL;
}

/* Constant expressions, such as a block literal, can hold a function too. */
static void find_taken_addresses(IrModule *module, const IrValue *user, uint32_t first, IrValues *pending)
{
    for (uint32_t i = first; i < user->operand_count; i++) {
        IrValue *operand = ir_operand(user, i);
        if (operand->block || (!operand->operand_count && operand->op != SpvOpFunction))
            continue;
        Callee *callee = ir_note(module, operand);
        if (operand->op == SpvOpFunction && callee) {
            callee->address_taken = true;
        } else if (operand->op != SpvOpFunction && !callee) {
            ir_set_note(module, operand, operand);
            VEC_PUSH(module->arena, pending, operand);
        }
    }
}

static void count_calls(IrModule *module)
{
    IR_EACH_FUNCTION(function, module)
        ir_set_note(module, &function->value, ARENA_NEW(module->arena, Callee));
    IrValues pending = { 0 };
    IR_EACH_FUNCTION(function, module)
        IR_EACH_BLOCK(block, function)
            IR_EACH_INST(inst, block) {
                Callee *callee = callee_of(module, inst);
                if (callee)
                    callee->calls++;
                find_taken_addresses(module, inst, inst->op == SpvOpFunctionCall, &pending);
            }
    VEC_EACH(i, &module->globals)
        find_taken_addresses(module, module->globals.items[i], 0, &pending);
    while (pending.count)
        find_taken_addresses(module, VEC_POP(&pending), 0, &pending);
}

static void decide(IrModule *module, IrFunction *function)
{
    Callee *self = ir_note(module, &function->value);
    IR_EACH_BLOCK(block, function)
        IR_EACH_INST(inst, block) {
            const Callee *callee = callee_of(module, inst);
            self->size += callee && callee->inlined ? callee->size : 1;
        }
    /* SPIR-V cannot call such a function at all. */
    if (function->parameters.count > SPV_MAX_PARAMETERS && !function->kernel) {
        self->inlined = self->size <= LARGEST_REPEATED;
        return;
    }
    bool always = function->control & SpvFunctionControlInlineMask;
    if (function->kernel ||
        (!always && (!module->options->optimise || (function->control & SpvFunctionControlDontInlineMask))))
        return;
    self->moved = self->calls == 1 && !self->address_taken && function->value.linkage == IR_INTERNAL;
    self->inlined = self->moved || self->size <= (always ? LARGEST_REPEATED : TINY_FUNCTION);
}

static void find_inlined_calls(IrModule *module, const IrFunction *function, IrValues *calls)
{
    IR_EACH_BLOCK(block, function)
        IR_EACH_INST(inst, block) {
            const Callee *callee = callee_of(module, inst);
            if (callee && callee->inlined)
                VEC_PUSH(module->arena, calls, inst);
        }
}

void opt_inline(IrModule *module)
{
    ir_remove_unused(module);
    IrFunctions order = ir_call_order(module, module->functions.items, module->functions.count);
    ir_clear_notes(module);
    count_calls(module);
    IrValues calls = { 0 };
    VEC_EACH(i, &order) {
        decide(module, order.items[i]);
        /* The calls of a function that moves wait until it has, so that a chain of them moves each body once. */
        const Callee *self = ir_note(module, &order.items[i]->value);
        if (!self->moved)
            find_inlined_calls(module, order.items[i], &calls);
        while (calls.count) {
            IrValue *call = VEC_POP(&calls);
            bool move = callee_of(module, call)->moved;
            if (move)
                find_inlined_calls(module, ir_callee(call), &calls);
            inline_body(call, move);
        }
    }
    ir_clear_notes(module);
    ir_remove_unused(module);
}
