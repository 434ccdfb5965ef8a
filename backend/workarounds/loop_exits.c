/* Keeps the values of work-items that leave a loop before their neighbours, on SwiftShader and on lavapipe before 23.3.
 *
 * Both go on computing in lanes that have left, where loads give zero and the inputs may be those of the next
 * iteration, and they mask only what is written to a phi. Their optimisers remove a phi with one operand, and reuse
 * after a loop what it has computed. So the header gets a second exit that is never taken: nothing in the body then
 * dominates what follows, and every value leaves through a phi. The exit's condition is a constant unless the host sets
 * SpecConstantDriver. SwiftShader optimises before it knows that.
 *
 * Requires: structure_build(). The caller mends the values that no longer dominate their uses. */
#include "backend/passes.h"
#include "backend/vulkan/interface.h"

/* Whether the instruction may only pass on or compare what the header's phis hold. Those are in variables for now. */
static bool is_test_of_phis(const IrValue *inst)
{
    if (inst->op == SpvOpLoad || inst->op == SpvOpStore) {
        const IrValue *pointer = ir_operand(inst, 0);
        return (pointer->op == SpvOpVariable && !pointer->type->element) || inst->flags & IR_SHADOW;
    }
    return ir_op_compares_integers(inst->op) || ir_op_kind(inst->op) == OPCODE_FLOAT_COMPARISON ||
           ir_op_is_terminator(inst->op);
}

/* A loop's blocks lie between its header and its merge block. */
static bool has_one_exit(const IrBlock *header)
{
    for (const IrBlock *block = header; block != header->merge; block = block->next)
        if (block->last->op == SpvOpReturn || block->last->op == SpvOpReturnValue)
            return false;
    return header->merge->predecessors.count == 1;
}

/* Whether it is a phi of the header to which each iteration adds a constant. */
static bool is_counter(const IrBlock *header, const IrValue *load)
{
    bool is_stored = false;
    for (const IrBlock *block = header; load->op == SpvOpLoad && block != header->merge; block = block->next)
        IR_EACH_INST(inst, block) {
            if (inst->op != SpvOpStore || ir_operand(inst, 0) != ir_operand(load, 0))
                continue;
            const IrValue *next = ir_operand(inst, 1);
            uint64_t step = 0;
            if ((next->op != SpvOpIAdd && next->op != SpvOpISub) || ir_operand(next, 0) != load ||
                !ir_match_int(ir_operand(next, 1), &step) || !step)
                return false;
            is_stored = true;
        }
    return is_stored;
}

/* The limit is one that a driver might unroll to, and never the greatest of its type. */
static bool has_constant_count(const IrBlock *header, const IrValue *jump)
{
    enum { GREATEST_LIMIT = 64 };
    uint64_t limit = 0;
    const IrValue *test = jump->op == SpvOpBranchConditional ? ir_operand(jump, 0) : jump;
    return ir_op_compares_integers(test->op) && ir_match_int(ir_operand(test, 1), &limit) && limit <= GREATEST_LIMIT &&
           is_counter(header, ir_operand(test, 0));
}

/* A loop that starts with its test, as most `for` loops do, already has such an exit, and a second would keep these
 * drivers from unrolling it. But they may find that the test always holds, and leave only a `break` or a `return`. */
static bool needs_exit(const IrBlock *header)
{
    const IrBlock *body = header->last->blocks[0];
    if (!header->merge->predecessors.count)
        return false;
    IR_EACH_INST(inst, body)
        if (!is_test_of_phis(inst))
            return true;
    return header->merge->dominator != body || !(has_one_exit(header) || has_constant_count(header, body->last));
}

/* It is 0, or a small multiple of the id of a work-group, which both drivers keep below 65,536. */
static IrValue *build_small_number(IrFunction *function)
{
    IrBuilder b = ir_builder_at_start(function->first);
    IrValue *group = ir_build_extract(&b, vulkan_load_input(&b, SpvBuiltInWorkgroupId, 3), 0);
    return ir_build_binary(&b, SpvOpIMul, group, vulkan_driver(b.module));
}

bool workaround_add_loop_exits(IrFunction *function)
{
    IrModule *module = function->module;
    if (!target_works_around(module->target, WORKAROUND_LOOP_EXITS))
        return false;
    IrValue *small = NULL;
    ir_analyse_flow(function);
    IR_EACH_BLOCK(header, function) {
        if (!header->continue_target || !needs_exit(header))
            continue;
        small = small ? small : build_small_number(function);
        IrValue *jump = header->last;
        IrBuilder b = ir_builder_before(jump);
        /* Each loop has a condition of its own, or a driver would know it from the loop around. */
        IrValue *stays = ir_build_compare_int(&b, SpvOpINotEqual, small, UINT32_MAX - module->vulkan->loop_exits++);
        ir_build_branch_if(&b, stays, jump->blocks[0], header->merge);
        ir_remove(jump);
    }
    return small != NULL;
}
