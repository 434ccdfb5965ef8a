/* Follows members and lanes back through the instructions that only move them. */
#include "backend/opt/fold.h"
#include "backend/opt/subvalues.h"

enum { MOST_STEPS = 2 * FOLD_MOST_LANES };

/* Where a member comes from: it is `value` itself, or member `index` of it. An undefined one has no value. */
typedef struct Origin {
    IrValue *value;
    uint32_t index;
    bool itself;
} Origin;

static uint32_t literal(const IrValue *inst, uint32_t operand)
{
    return (uint32_t)ir_operand(inst, operand)->words[0];
}

static Origin whole_value(IrValue *value)
{
    return (Origin){ value->op == SpvOpUndef ? NULL : value, 0, true };
}

static Origin trace_member(IrModule *module, IrValue *composite, uint32_t index)
{
    for (int step = 0; step < MOST_STEPS && index < composite->type->count; step++) {
        if (ir_is_constant(composite))
            return whole_value(ir_constant_member(module, composite, index));
        if (composite->op == SpvOpCompositeConstruct && composite->operand_count == composite->type->count)
            return whole_value(ir_operand(composite, index));
        if (composite->op == SpvOpCompositeInsert && literal(composite, 2) != index) {
            composite = ir_operand(composite, 1);
        } else if (composite->op == SpvOpCompositeInsert && composite->operand_count == 3) {
            return whole_value(ir_operand(composite, 0));
        } else if (composite->op == SpvOpVectorShuffle) {
            uint32_t first_count = ir_operand(composite, 0)->type->count;
            index = literal(composite, index + 2);
            if (index == UNDEFINED_LANE)
                return (Origin){ .itself = true };
            composite = ir_operand(composite, index >= first_count);
            index -= index >= first_count ? first_count : 0;
        } else {
            break;
        }
    }
    return (Origin){ composite, index, false };
}

/* A lane of a choice between two constant vectors, or NULL. */
static IrValue *choose_member(IrBuilder *b, const IrValue *choice, uint32_t index)
{
    if (choice->op != SpvOpSelect || choice->type->kind != IR_TYPE_VECTOR || !ir_is_constant(ir_operand(choice, 1)) ||
        !ir_is_constant(ir_operand(choice, 2)))
        return NULL;
    IrValue *condition = ir_build_extract(b, ir_operand(choice, 0), index);
    return ir_build_select(b, condition, ir_constant_member(b->module, ir_operand(choice, 1), index),
                           ir_constant_member(b->module, ir_operand(choice, 2), index));
}

IrValue *fold_extract(IrBuilder *b, IrValue *inst)
{
    IrValue *composite = ir_operand(inst, 0);
    Origin origin = trace_member(b->module, composite, literal(inst, 1));
    if (!origin.value)
        return ir_undef(b->module, inst->type);
    if (origin.itself && inst->operand_count == 2)
        return origin.value;
    if (origin.value == composite)
        return inst->operand_count == 2 ? choose_member(b, composite, origin.index) : NULL;
    inst->operands[0] = origin.value;
    if (!origin.itself) {
        inst->operands[1] = ir_literal(b->module, origin.index);
        return inst;
    }
    inst->operand_count--;
    for (uint32_t i = 1; i < inst->operand_count; i++)
        inst->operands[i] = inst->operands[i + 1];
    return inst;
}

static bool is_lane(const IrValue *vector, const IrValue *index, uint64_t *lane)
{
    return ir_match_int(index, lane) && *lane < vector->type->count;
}

IrValue *fold_dynamic_lane(IrBuilder *b, IrValue *inst)
{
    IrValue *vector = ir_operand(inst, 0);
    const IrValue *index = ir_operand(inst, inst->operand_count - 1);
    uint64_t lane = 0, other = 0;
    if (inst->op == SpvOpVectorExtractDynamic && index->op == SpvOpSelect &&
        is_lane(vector, ir_operand(index, 1), &lane) && is_lane(vector, ir_operand(index, 2), &other)) {
        IrValue *if_true = ir_build_extract(b, vector, lane);
        return ir_build_select(b, ir_operand(index, 0), if_true, ir_build_extract(b, vector, other));
    }
    if (!is_lane(vector, index, &lane))
        return NULL;
    return inst->op == SpvOpVectorExtractDynamic ? ir_build_extract(b, vector, lane)
                                                 : ir_build_insert(b, vector, lane, ir_operand(inst, 1));
}

/* The members of one composite, in two views: as the values that were put in, and as members of other composites. */
typedef struct Members {
    uint32_t count, defined, given, constant;
    IrValue *values[FOLD_MOST_LANES];
    IrValue *sources[2];
    uint32_t lanes[FOLD_MOST_LANES]; /* as in a VectorShuffle of the sources */
    bool from_sources;
} Members;

static void add_source_lane(Members *members, uint32_t i, Origin origin)
{
    if (origin.itself && origin.value->op == SpvOpCompositeExtract && origin.value->operand_count == 2)
        origin = (Origin){ ir_operand(origin.value, 0), literal(origin.value, 1), false };
    uint32_t side = members->sources[0] && members->sources[0] != origin.value;
    if (origin.itself || (members->sources[side] && members->sources[side] != origin.value)) {
        members->from_sources = false;
        return;
    }
    members->sources[side] = origin.value;
    members->lanes[i] = origin.index + (side ? members->sources[0]->type->count : 0);
}

static void trace_members(IrModule *module, IrValue *inst, Members *members)
{
    *members = (Members){ .count = inst->type->count, .from_sources = true };
    for (uint32_t i = 0; i < members->count; i++) {
        Origin origin = trace_member(module, inst, i);
        members->lanes[i] = UNDEFINED_LANE;
        if (!origin.value) {
            members->values[i] = ir_undef(module, ir_type_member(inst->type, i));
            continue;
        }
        members->values[i] = origin.value;
        members->defined++;
        members->given += origin.itself;
        members->constant += origin.itself && ir_is_constant(origin.value);
        add_source_lane(members, i, origin);
    }
}

static IrValue *take_from_sources(IrBuilder *b, IrValue *inst, const Members *members)
{
    IrValue *x = members->sources[0];
    IrValue *y = members->sources[1] ? members->sources[1] : x;
    bool identity = x->type == inst->type;
    for (uint32_t i = 0; i < members->count; i++)
        identity &= members->lanes[i] == i || members->lanes[i] == UNDEFINED_LANE;
    if (x == inst || y == inst)
        return NULL;
    if (identity)
        return x;
    if (inst->type->kind != IR_TYPE_VECTOR || x->type->kind != IR_TYPE_VECTOR || x->type != y->type)
        return NULL;
    /* Only an older source is progress for a shuffle. */
    if (inst->op == SpvOpVectorShuffle && (x == ir_operand(inst, 0) || x == ir_operand(inst, 1)) &&
        (y == ir_operand(inst, 0) || y == ir_operand(inst, 1)))
        return NULL;
    return subvalue_shuffle(b, x, y, members->lanes, members->count);
}

/* CompositeConstruct, CompositeInsert or VectorShuffle. */
IrValue *fold_assembly(IrBuilder *b, IrValue *inst)
{
    if (inst->type->count > FOLD_MOST_LANES || !inst->type->count)
        return NULL;
    Members members;
    trace_members(b->module, inst, &members);
    if (!members.defined)
        return ir_undef(b->module, inst->type);
    if (members.constant == members.defined)
        return ir_constant_composite(b->module, inst->type, members.values);
    /* An insertion into a vector that is still being filled waits for the last one. */
    if (inst->op == SpvOpCompositeInsert && members.defined < members.count)
        return NULL;
    IrValue *taken = members.from_sources ? take_from_sources(b, inst, &members) : NULL;
    if (taken || members.given < members.defined || inst->op == SpvOpCompositeConstruct)
        return taken;
    return ir_build_construct(b, inst->type, members.values);
}

IrValue *fold_bitcast(IrBuilder *b, IrValue *inst)
{
    IrValue *x = ir_operand(inst, 0);
    if (x->type == inst->type)
        return x;
    if (x->op != SpvOpBitcast)
        return NULL;
    IrValue *source = ir_operand(x, 0);
    if (source->type == inst->type)
        return source;
    /* SPIR-V wants the larger number of lanes to be a multiple of the smaller. */
    uint32_t from = ir_type_lanes(source->type);
    uint32_t to = ir_type_lanes(inst->type);
    if (ir_type_scalar(source->type)->kind == IR_TYPE_POINTER || ir_type_scalar(inst->type)->kind == IR_TYPE_POINTER ||
        (from % to && to % from))
        return NULL;
    return IR_BUILD(b, SpvOpBitcast, inst->type, source);
}
