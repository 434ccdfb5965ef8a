/* Keeps Intel's CPU runtime from vectorising the loops of a kernel in which all work-items do the same.
 *
 * It runs such a kernel once for a work-group, and vectorises its inner loops in place of its work-items. If one of
 * them calls a builtin, it may crash on the iterations that are left over. An id that is only compared does not count
 * as used, since it becomes a bound of the loop over the work-items, and one that is known to equal something is
 * replaced by that. So such a kernel stores its local id, in a branch that is never taken. */
#include "backend/workarounds/workarounds.h"

/* The note of a function, whose callees count too. */
typedef struct Summary {
    bool has_loop, calls_builtin, uses_id;
} Summary;

/* At a block's index. */
typedef struct Equality {
    bool is_tested; /* the block compares an id for equality */
    bool may_hold;  /* only one side of such a block's branch leads here */
} Equality;

/* Instructions that give an id have a note. */
static bool takes_id(const IrModule *module, const IrValue *inst)
{
    for (uint32_t i = 0; i < inst->operand_count; i++)
        if (ir_operand(inst, i)->block && ir_note(module, ir_operand(inst, i)))
            return true;
    return false;
}

static bool gives_id(const IrModule *module, const IrValue *inst)
{
    if (inst->op == IR_BUILTIN) {
        uint64_t which = ir_operand(inst, 0)->words[0];
        return which == SpvBuiltInGlobalInvocationId || which == SpvBuiltInLocalInvocationId ||
               which == SpvBuiltInGlobalLinearId || which == SpvBuiltInLocalInvocationIndex;
    }
    return (inst->op == SpvOpCompositeExtract || inst->op == SpvOpUConvert || inst->op == SpvOpSConvert) &&
           takes_id(module, inst);
}

static void add_callee(Summary *summary, const Summary *callee, bool id_may_be_known)
{
    summary->has_loop |= callee->has_loop;
    summary->calls_builtin |= callee->calls_builtin;
    summary->uses_id |= callee->uses_id && !id_may_be_known;
}

static void add_block(Summary *summary, IrBlock *block, Equality *equality)
{
    IrModule *module = block->function->module;
    summary->has_loop |= ir_is_loop_header(block);
    IR_EACH_INST(inst, block) {
        summary->calls_builtin |= ir_op_is_extended(inst->op) || inst->flags & IR_SATURATE || inst->rounding;
        if (inst->op == SpvOpFunctionCall && ir_note(module, ir_operand(inst, 0)))
            add_callee(summary, ir_note(module, ir_operand(inst, 0)), equality->may_hold);
        if (gives_id(module, inst))
            ir_set_note(module, inst, inst);
        else if (inst->op == SpvOpIEqual || inst->op == SpvOpINotEqual)
            equality->is_tested |= takes_id(module, inst);
        else if (!ir_op_compares_integers(inst->op) && !(inst->flags & IR_SHADOW) && !equality->may_hold)
            summary->uses_id |= takes_id(module, inst);
    }
}

static Summary *summarise(IrFunction *function)
{
    Arena *arena = function->module->arena;
    ir_analyse_flow(function);
    Summary *summary = ARENA_NEW(arena, Summary);
    Equality *equalities = ARENA_ARRAY(arena, Equality, function->block_count);
    IR_EACH_BLOCK(block, function) {
        if (block != function->first) {
            const Equality *above = &equalities[block->dominator->index];
            equalities[block->index].may_hold = above->may_hold || (above->is_tested && block->predecessors.count == 1);
        }
        add_block(summary, block, &equalities[block->index]);
    }
    return summary;
}

static void use_local_id(IrFunction *kernel)
{
    IrValue *first = ir_builder_at_start(kernel->first).before;
    IrBuilder b = ir_builder_at_end(ir_split_before(first));
    IrBlock *never = ir_block_new(kernel, b.block);
    ir_build_branch_if(&b, ir_build_compare_int(&b, SpvOpINotEqual, workaround_opaque_zero(&b), 0), never,
                       first->block);
    b.block = never;
    IrValue *id = ir_build_extract(&b, workaround_local_id(&b), 0);
    ir_build_store(&b, ir_build_variable(&b, id->type), id, id->type->bits / 8)->flags |= IR_VOLATILE;
    ir_build_branch(&b, first->block);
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
        if (function->kernel && summary->has_loop && summary->calls_builtin && !summary->uses_id)
            use_local_id(function);
    }
    ir_clear_notes(module);
}
