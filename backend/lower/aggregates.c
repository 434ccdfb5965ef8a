/* Struct and array values become their leaves.
 *
 * Requires nothing. Leaves an aggregate value only where it crosses a boundary: the result of a function, the
 * signature of an export or import, or an instruction that SPIR-V defines on one. There it is built by
 * CompositeConstruct just before, or taken apart by CompositeExtract just after. */
#include "backend/lower/parts.h"
#include "backend/passes.h"

static bool holds_bools(const IrType *type)
{
    return ir_type_scalar(type)->kind == IR_TYPE_BOOL;
}

/* Bools lie in memory as the low bits of bytes. */
static const IrType *bytes_of(Splitter *s, const IrType *bools)
{
    return ir_type_int(s->module, 8 * (uint32_t)ir_type_stored_size(bools));
}

static IrValue *load_leaf(Splitter *s, const IrValue *load, const IrType *type, uint64_t offset)
{
    if (!holds_bools(type))
        return parts_load(s, load, type, offset);
    IrValue *bytes = parts_load(s, load, bytes_of(s, type), offset);
    IrValue *bits = ir_build_resize(&s->b, bytes, ir_type_int(s->module, ir_type_lanes(type)), false);
    return ir_build_bitcast(&s->b, bits, type);
}

static void store_leaf(Splitter *s, const IrValue *store, IrValue *leaf, uint64_t offset)
{
    if (holds_bools(leaf->type)) {
        IrValue *bits = ir_build_bitcast(&s->b, leaf, ir_type_int(s->module, ir_type_lanes(leaf->type)));
        leaf = ir_build_resize(&s->b, bits, bytes_of(s, leaf->type), false);
    }
    parts_store(s, store, leaf, offset);
}

static void load_leaves(Splitter *s, const IrValue *load, const IrType *type, uint64_t offset, IrValues *leaves)
{
    if (!ir_type_is_aggregate(type)) {
        IrValue *leaf = load_leaf(s, load, type, offset);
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
        store_leaf(s, store, *(*next)++, offset);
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
