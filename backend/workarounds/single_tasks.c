/* Keeps Intel's CPU runtime from vectorising some loops of a kernel that makes no use of a work-item's id.
 *
 * It runs such a kernel once for a work-group, and vectorises its inner loops in place of its work-items. If one of
 * them has a constant count and calls a builtin, it may crash on the iterations that are left over. A comparison is no
 * use of an id, since it becomes a bound of the loop over the work-items. Nor is anything on the side of a branch where
 * the id has one value. Such a kernel is made to store its local id, in a branch that is never taken. */
#include "backend/workarounds/divergent_loops.h"
#include "backend/workarounds/workarounds.h"

enum { CONDITION_DEPTH = 4 };

/* What a value is computed from, as its `mark`: a bit for any id, and one for each parameter. The later parameters
 * share the last. */
typedef uint32_t Sources;
enum { FROM_ID = 1, LAST_SOURCE = 31 };

/* The note of a function. It includes the callees. */
typedef struct Summary {
    Sources used, returned;
    bool calls_builtin, has_loop_at_risk;
} Summary;

static Sources parameter_source(uint32_t index)
{
    return (Sources)1 << (index < LAST_SOURCE ? index + 1 : LAST_SOURCE);
}

static Sources sources_of(const IrValue *value)
{
    return value->block || value->op == SpvOpFunctionParameter ? value->mark : 0;
}

static Sources sources_in_caller(const IrValue *call, Sources in_callee)
{
    Sources sources = in_callee & FROM_ID;
    for (uint32_t i = 1; i < call->operand_count; i++)
        if (in_callee & parameter_source(i - 1))
            sources |= sources_of(ir_operand(call, i));
    return sources;
}

static bool is_id(const IrValue *inst)
{
    if (inst->op != IR_BUILTIN)
        return false;
    uint64_t which = ir_operand(inst, 0)->words[0];
    return which == SpvBuiltInGlobalInvocationId || which == SpvBuiltInLocalInvocationId ||
           which == SpvBuiltInGlobalLinearId || which == SpvBuiltInLocalInvocationIndex ||
           which == SpvBuiltInSubgroupLocalInvocationId;
}

static bool is_bounded_id(const IrValue *value, const IrValue *bound)
{
    uint64_t constant = 0;
    return sources_of(value) & FROM_ID && ir_match_int(bound, &constant) && constant <= 1;
}

/* Whether an id may have only one value where the condition has this outcome. */
static bool may_fix_id(const IrValue *condition, bool outcome, int depth)
{
    if (!condition->block || !condition->operand_count || !depth)
        return false;
    const IrValue *left = ir_operand(condition, 0), *right = ir_operand(condition, condition->operand_count - 1);
    switch (condition->op) {
    case SpvOpIEqual:
    case SpvOpINotEqual:
        return outcome == (condition->op == SpvOpIEqual) && (sources_of(left) | sources_of(right)) & FROM_ID;
    case SpvOpULessThan:
    case SpvOpULessThanEqual:
        return outcome ? is_bounded_id(left, right) : is_bounded_id(right, left);
    case SpvOpUGreaterThan:
    case SpvOpUGreaterThanEqual:
        return outcome ? is_bounded_id(right, left) : is_bounded_id(left, right);
    case SpvOpLogicalNot:
        return may_fix_id(left, !outcome, depth - 1);
    case SpvOpLogicalAnd:
    case SpvOpLogicalOr:
        return outcome == (condition->op == SpvOpLogicalAnd) &&
               (may_fix_id(left, outcome, depth - 1) || may_fix_id(right, outcome, depth - 1));
    default:
        return false;
    }
}

static bool entry_may_fix_id(const IrBlock *block)
{
    const IrValue *condition = workaround_condition_of(block->dominator);
    if (!condition || block->predecessors.count != 1)
        return false;
    const IrValue *branch = block->dominator->last;
    return branch->op == SpvOpSwitch ? sources_of(condition) & FROM_ID
                                     : may_fix_id(condition, branch->blocks[0] == block, CONDITION_DEPTH);
}

static bool compares_with_run_time_value(const IrValue *condition)
{
    for (uint32_t i = 0; condition && ir_op_compares_integers(condition->op) && i < condition->operand_count; i++) {
        const IrValue *bound = ir_operand(condition, i);
        if (bound->block && (bound->op == SpvOpUConvert || bound->op == SpvOpSConvert))
            bound = ir_operand(bound, 0);
        if (bound->op == SpvOpFunctionParameter && condition->block && condition->block->function->kernel)
            return true;
    }
    return false;
}

static bool may_have_constant_count(const Loop *loop)
{
    return !compares_with_run_time_value(workaround_condition_of(loop->header)) &&
           !compares_with_run_time_value(workaround_condition_of(VEC_LAST(&loop->header->predecessors)));
}

/* Marks the instruction with its sources, and returns those that it uses. */
static Sources follow_sources(IrValue *inst, const Summary *callee)
{
    if (callee) {
        inst->mark = sources_in_caller(inst, callee->returned);
        return sources_in_caller(inst, callee->used);
    }
    Sources sources = is_id(inst) ? FROM_ID : 0;
    for (uint32_t i = 0; !ir_op_compares_integers(inst->op) && i < inst->operand_count; i++)
        sources |= sources_of(ir_operand(inst, i));
    inst->mark = sources;
    bool has_effect = !ir_is_pure(inst) && inst->op != SpvOpPhi && !ir_op_is_terminator(inst->op);
    return has_effect && !(inst->flags & IR_SHADOW) ? sources : 0;
}

static void add_block(Summary *summary, IrBlock *block, bool is_id_fixed, const Loop *loop)
{
    IrModule *module = block->function->module;
    bool calls_builtin = false;
    IR_EACH_INST(inst, block) {
        const Summary *callee = inst->op == SpvOpFunctionCall ? ir_note(module, ir_operand(inst, 0)) : NULL;
        Sources used = follow_sources(inst, callee);
        summary->used |= is_id_fixed ? used & ~(Sources)FROM_ID : used;
        summary->returned |= inst->op == SpvOpReturnValue ? inst->mark : 0;
        summary->has_loop_at_risk |= callee && callee->has_loop_at_risk;
        calls_builtin |=
            callee ? callee->calls_builtin : ir_op_is_extended(inst->op) || inst->flags & IR_SATURATE || inst->rounding;
    }
    summary->calls_builtin |= calls_builtin;
    summary->has_loop_at_risk |= calls_builtin && loop && may_have_constant_count(loop);
}

static Summary *summarise(IrFunction *function)
{
    Arena *arena = function->module->arena;
    ir_analyse_flow(function);
    bool has_loop_notes = ir_is_reducible(function);
    if (has_loop_notes)
        divergent_loops_find(function);
    VEC_EACH(i, &function->parameters)
        function->parameters.items[i]->mark = parameter_source(i);
    IR_EACH_FUNCTION_INST(inst, function)
        inst->mark = 0;
    Summary *summary = ARENA_NEW(arena, Summary);
    bool *is_id_fixed = ARENA_ARRAY(arena, bool, function->block_count);
    IR_EACH_BLOCK(block, function) {
        if (block != function->first)
            is_id_fixed[block->index] = is_id_fixed[block->dominator->index] || entry_may_fix_id(block);
        add_block(summary, block, is_id_fixed[block->index], has_loop_notes ? block->note : NULL);
    }
    return summary;
}

static void use_local_id(IrFunction *kernel)
{
    IrBuilder b = ir_builder_at_start(kernel->first);
    IrIf branch = ir_begin_if(&b, ir_build_compare_int(&b, SpvOpINotEqual, workaround_opaque_zero(&b), 0));
    IrValue *id = ir_build_extract(&b, ir_build_local_id(&b), 0);
    ir_build_store(&b, ir_build_variable(&b, id->type), id, id->type->bits / 8)->flags |= IR_VOLATILE;
    ir_end_if(&b, &branch);
}

void workaround_single_tasks(IrModule *module)
{
    if (!target_works_around(module->target, WORKAROUND_SINGLE_TASKS))
        return;
    IrFunctions callees_first = ir_analyse_barriers(module);
    ir_clear_notes(module);
    VEC_EACH(i, &callees_first) {
        IrFunction *function = callees_first.items[i];
        Summary *summary = summarise(function);
        ir_set_note(module, &function->value, summary);
        if (function->kernel && summary->has_loop_at_risk && !(summary->used & FROM_ID))
            use_local_id(function);
    }
    ir_clear_notes(module);
}
