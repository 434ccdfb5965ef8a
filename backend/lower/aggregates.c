/* Struct and array values become their leaves.
 *
 * Requires nothing. Leaves an aggregate value only where it crosses a boundary: the result of a function, the
 * signature of an export or import, or an instruction that SPIR-V defines on one. There it is built by
 * CompositeConstruct just before, or taken apart by CompositeExtract just after. */
#include "backend/lower/parts.h"
#include "backend/passes.h"

static void load_leaves(Splitter *s, const IrValue *load, const IrType *type, uint64_t offset, IrValues *leaves)
{
    if (!ir_type_is_aggregate(type)) {
        IrValue *leaf = parts_load(s, load, type, offset);
        VEC_PUSH(s->module->arena, leaves, leaf);
        return;
    }
    for (uint32_t i = 0; i < type->count; i++)
        load_leaves(s, load, ir_type_member(type, i), offset + ir_type_member_offset(type, i), leaves);
}

/* Consumes leaves from *next. */
static void store_leaves(Splitter *s, const IrValue *store, const IrType *type, uint64_t offset, IrValue ***next)
{
    if (!ir_type_is_aggregate(type)) {
        parts_store(s, store, *(*next)++, offset);
        return;
    }
    for (uint32_t i = 0; i < type->count; i++)
        store_leaves(s, store, ir_type_member(type, i), offset + ir_type_member_offset(type, i), next);
}

static void lower(Splitter *s, IrValue *inst)
{
    IrValues leaves = { 0 };
    if (inst->op == SpvOpLoad) {
        load_leaves(s, inst, inst->type, 0, &leaves);
        parts_define(s, inst, leaves);
    } else if (inst->op == SpvOpStore) {
        IrValue *value = ir_operand(inst, 1);
        IrValue **next = parts_of(s, value).items;
        store_leaves(s, inst, value->type, 0, &next);
        parts_define(s, inst, leaves);
    } else {
        parts_keep_whole(s, inst);
    }
}

void lower_aggregates(IrModule *module)
{
    static const SplitRules rules = { .splits_aggregates = true, .lower = lower };
    parts_split_module(module, &rules, legality_of(module));
}
