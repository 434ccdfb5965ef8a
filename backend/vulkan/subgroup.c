/* Subgroup functions become GroupNonUniform instructions. Values move as 32-bit words and narrow ones are widened for
 * arithmetic, so that only 64-bit integer arithmetic has any use for shaderSubgroupExtendedTypes. */
#include "backend/vulkan/operations.h"

static IrValue *subgroup_scope(IrBuilder *b)
{
    return ir_u32(b->module, SpvScopeSubgroup);
}

static IrValue *own_lane(IrBuilder *b)
{
    return vulkan_build_builtin(b, SpvBuiltInSubgroupLocalInvocationId, 1);
}

static IrValue *lane_count(IrBuilder *b)
{
    return vulkan_build_builtin(b, SpvBuiltInSubgroupMaxSize, 1);
}

static IrValue *word_operand(IrBuilder *b, const IrValue *inst, uint32_t index)
{
    return ir_build_resize(b, ir_operand(inst, index), ir_type_int(b->module, 32), false);
}

static IrValue *to_words(IrBuilder *b, IrValue *scalar)
{
    IrModule *module = b->module;
    uint32_t count = (scalar->type->bits + 31) / 32;
    if (scalar->type->bits != 32 * count) {
        scalar = ir_build_bitcast(b, scalar, ir_type_int(module, scalar->type->bits));
        scalar = ir_build_resize(b, scalar, ir_type_int(module, 32 * count), false);
    }
    return ir_build_bitcast(b, scalar, ir_type_vector(module, ir_type_int(module, 32), count));
}

static IrValue *from_words(IrBuilder *b, IrValue *words, const IrType *type)
{
    if (type->bits % 32 != 0) {
        words = ir_build_bitcast(b, words, ir_type_int(b->module, 32 * ir_type_lanes(words->type)));
        words = ir_build_resize(b, words, ir_type_int(b->module, type->bits), false);
    }
    return ir_build_bitcast(b, words, type);
}

/* A broadcast or shuffle of any type. `which` is NULL for an instruction that names no work-item. */
static IrValue *move(IrBuilder *b, IrOp op, IrValue *value, IrValue *which)
{
    IrValue **lanes = ARENA_ARRAY(b->module->arena, IrValue *, ir_type_lanes(value->type));
    for (uint32_t i = 0; i < ir_type_lanes(value->type); i++) {
        IrValue *words = to_words(b, ir_build_extract(b, value, i));
        words = ir_build(b, op, words->type, (IrValue *[]){ subgroup_scope(b), words, which }, which ? 3 : 2);
        lanes[i] = from_words(b, words, ir_type_scalar(value->type));
    }
    return ir_build_construct(b, value->type, lanes);
}

static IrValue *shuffle(IrBuilder *b, IrValue *value, IrValue *source)
{
    return move(b, SpvOpGroupNonUniformShuffle, value, source);
}

static IrValue *broadcast(IrBuilder *b, IrValue *value, IrValue *source)
{
    /* Before SPIR-V 1.5 a broadcast's source has to be a constant. */
    if (!ir_is_constant(source))
        return shuffle(b, value, ir_build_resize(b, source, ir_type_int(b->module, 32), false));
    return move(b, SpvOpGroupNonUniformBroadcast, value, ir_u32(b->module, (uint32_t)ir_signed_value(source)));
}

static IrValue *all_equal(IrBuilder *b, IrValue *value)
{
    const IrType *boolean = ir_type_bool(b->module);
    IrValue *result = ir_bool(b->module, true);
    for (uint32_t i = 0; i < ir_type_lanes(value->type); i++) {
        IrValue *lane = ir_build_extract(b, value, i);
        if (lane->type->kind != IR_TYPE_FLOAT)
            lane = to_words(b, lane);
        else if (lane->type->bits < 32)
            lane = IR_BUILD(b, SpvOpFConvert, ir_type_float(b->module, 32), lane);
        IrValue *equal = IR_BUILD(b, SpvOpGroupNonUniformAllEqual, boolean, subgroup_scope(b), lane);
        result = ir_build_binary(b, SpvOpLogicalAnd, result, equal);
    }
    return result;
}

/* The sizes of clusters and subgroups are powers of two. */
static IrValue *rotate(IrBuilder *b, const IrValue *inst)
{
    IrValue *size = inst->operand_count > 3 ? word_operand(b, inst, 3) : lane_count(b);
    IrValue *lane = own_lane(b);
    IrValue *moved = ir_build_binary(b, SpvOpIAdd, lane, word_operand(b, inst, 2));
    IrValue *changed = ir_build_binary(b, SpvOpBitwiseXor, lane, moved);
    changed = ir_build_binary(b, SpvOpBitwiseAnd, changed, ir_build_binary_int(b, SpvOpISub, size, 1));
    return shuffle(b, ir_operand(inst, 1), ir_build_binary(b, SpvOpBitwiseXor, lane, changed));
}

/* Intel's shuffles up and down go on into a second value where they leave the subgroup. */
static IrValue *shuffle_two(IrBuilder *b, IrValue *current, IrValue *beyond, IrOp direction, IrValue *delta)
{
    IrValue *size = lane_count(b);
    IrValue *source = ir_build_binary(b, direction, own_lane(b), delta);
    IrValue *inside = ir_build_compare(b, SpvOpULessThan, source, size);
    source = ir_build_binary(b, SpvOpBitwiseAnd, source, ir_build_binary_int(b, SpvOpISub, size, 1));
    current = shuffle(b, current, source);
    return ir_build_select(b, inside, current, shuffle(b, beyond, source));
}

/* Intel's blocks hold component 0 of every work-item, then component 1, and so on. */
static IrValue *block_element(IrBuilder *b, IrValue *block, const IrType *scalar, uint32_t component)
{
    IrValue *index = ir_build_binary_int(b, SpvOpIMul, lane_count(b), component);
    index = ir_build_binary(b, SpvOpIAdd, index, own_lane(b));
    return ir_build_offset(b, block, scalar, index);
}

static IrValue *read_block(IrBuilder *b, IrValue *block, const IrType *type)
{
    const IrType *scalar = ir_type_scalar(type);
    IrValue **lanes = ARENA_ARRAY(b->module->arena, IrValue *, ir_type_lanes(type));
    for (uint32_t i = 0; i < ir_type_lanes(type); i++)
        lanes[i] = ir_build_load(b, scalar, block_element(b, block, scalar, i), scalar->align);
    return ir_build_construct(b, type, lanes);
}

static IrValue *write_block(IrBuilder *b, IrValue *block, IrValue *value)
{
    const IrType *scalar = ir_type_scalar(value->type);
    IrValue *store = NULL;
    for (uint32_t i = 0; i < ir_type_lanes(value->type); i++) {
        IrValue *pointer = block_element(b, block, scalar, i);
        store = ir_build_store(b, pointer, ir_build_extract(b, value, i), scalar->align);
    }
    return store;
}

typedef struct Reduction {
    const VulkanReduction *kind;
    SpvGroupOperation operation;
    IrValue *cluster_size; /* or NULL */
} Reduction;

/* Whether the value of work-item `other` counts towards the result of this one. */
static IrValue *contributes(IrBuilder *b, const Reduction *reduction, IrValue *other)
{
    IrValue *lane = own_lane(b);
    switch (reduction->operation) {
    case SpvGroupOperationInclusiveScan:
        return ir_build_compare(b, SpvOpULessThanEqual, other, lane);
    case SpvGroupOperationExclusiveScan:
        return ir_build_compare(b, SpvOpULessThan, other, lane);
    case SpvGroupOperationClusteredReduce:
        return ir_build_compare(b, SpvOpULessThan, ir_build_binary(b, SpvOpBitwiseXor, other, lane),
                                reduction->cluster_size);
    default:
        return ir_bool(b->module, true);
    }
}

/* For a type that the device's own reductions do not take: visits each active work-item in turn. */
static IrValue *reduce_by_shuffles(IrBuilder *b, const Reduction *reduction, IrValue *value)
{
    IrModule *module = b->module;
    const IrType *type = value->type;
    const IrType *ballot = ir_type_vector(module, ir_type_int(module, 32), 4);
    IrValue *scope = subgroup_scope(b);
    IrValue *active = IR_BUILD(b, SpvOpGroupNonUniformBallot, ballot, scope, ir_bool(module, true));
    IrValue *identity = vulkan_reduction_identity(module, reduction->kind, type);
    IrValue *total = vulkan_reduction_total(b, reduction->kind, type);

    IrValue *last = IR_BUILD(b, SpvOpGroupNonUniformBallotFindMSB, ballot->element, scope, active);
    IrValue *size = ir_build_binary_int(b, SpvOpIAdd, last, 1);
    IrValue *first = ir_u32(module, 0);
    IrLoop loop = ir_begin_loop(b, first, size, ir_u32(module, 1));
    IrValue *other = shuffle(b, value, loop.index);
    IrValue *counts =
        IR_BUILD(b, SpvOpGroupNonUniformBallotBitExtract, ir_type_bool(module), scope, active, loop.index);
    counts = ir_build_binary(b, SpvOpLogicalAnd, counts, contributes(b, reduction, loop.index));
    vulkan_reduction_combine(b, reduction->kind, total, ir_build_select(b, counts, other, identity));
    ir_end_loop(b, &loop);
    return ir_build_load(b, type, total, type->align);
}

static IrValue *reduce_natively(IrBuilder *b, const Reduction *reduction, IrValue *value)
{
    IrValue *scope = subgroup_scope(b);
    IrValue *operands[] = { scope, ir_literal(b->module, reduction->operation), value, reduction->cluster_size };
    return ir_build(b, reduction->kind->non_uniform, value->type, operands, reduction->cluster_size ? 4 : 3);
}

static IrValue *reduce_narrow_integer(IrBuilder *b, const Reduction *reduction, IrValue *value)
{
    const VulkanReduction *kind = reduction->kind;
    const IrType *word = ir_type_int(b->module, 32);
    IrValue *result = reduce_natively(b, reduction, ir_build_resize(b, value, word, kind->is_signed));
    /* An exclusive scan starts with a word's identity. Only the signed ones do not truncate to the narrow type's. */
    if (kind->is_signed && reduction->operation == SpvGroupOperationExclusiveScan) {
        int64_t identity = ir_signed_value(vulkan_reduction_identity(b->module, kind, value->type));
        result = ir_build_binary_int(b, kind->combine, result, identity);
    }
    return ir_build_resize(b, result, value->type, false);
}

static IrValue *reduce_scalar(IrBuilder *b, const Reduction *reduction, IrValue *value)
{
    const Target *target = b->module->target;
    const IrType *type = value->type;
    if (type->kind == IR_TYPE_FLOAT && type->bits < 32) {
        value = IR_BUILD(b, SpvOpFConvert, ir_type_float(b->module, 32), value);
        return IR_BUILD(b, SpvOpFConvert, type, reduce_natively(b, reduction, value));
    }
    if (type->kind != IR_TYPE_INT || type->bits == 32)
        return reduce_natively(b, reduction, value);
    if (type->bits < 32)
        return reduce_narrow_integer(b, reduction, value);
    if (target_allows_capability(target, SpvCapabilityInt64) &&
        target_has_feature(target, FEATURE(shaderSubgroupExtendedTypes)))
        return reduce_natively(b, reduction, value);
    return reduce_by_shuffles(b, reduction, value);
}

static IrValue *reduce(IrBuilder *b, const VulkanReduction *kind, const IrValue *inst)
{
    Reduction reduction = { .kind = kind, .operation = (SpvGroupOperation)ir_operand(inst, 1)->words[0] };
    if (inst->operand_count > 3) {
        reduction.cluster_size = ir_operand(inst, 3);
        if (!ir_is_constant(reduction.cluster_size))
            ir_error(b->module, inst, "the size of a cluster must be a constant");
    }
    IrValue **lanes = ARENA_ARRAY(b->module->arena, IrValue *, ir_type_lanes(inst->type));
    for (uint32_t i = 0; i < ir_type_lanes(inst->type); i++)
        lanes[i] = reduce_scalar(b, &reduction, ir_build_extract(b, ir_operand(inst, 2), i));
    return ir_build_construct(b, inst->type, lanes);
}

IrValue *vulkan_lower_subgroup(IrBuilder *b, IrValue *inst)
{
    switch (inst->op) {
    case SpvOpGroupAll:
        return IR_BUILD(b, SpvOpGroupNonUniformAll, inst->type, subgroup_scope(b), ir_operand(inst, 1));
    case SpvOpGroupAny:
        return IR_BUILD(b, SpvOpGroupNonUniformAny, inst->type, subgroup_scope(b), ir_operand(inst, 1));
    case SpvOpGroupNonUniformAllEqual:
        return all_equal(b, ir_operand(inst, 1));
    case SpvOpGroupBroadcast:
    case SpvOpGroupNonUniformBroadcast:
        return broadcast(b, ir_operand(inst, 1), ir_operand(inst, 2));
    case SpvOpGroupNonUniformBroadcastFirst:
        return move(b, inst->op, ir_operand(inst, 1), NULL);
    case SpvOpGroupNonUniformShuffle:
    case SpvOpGroupNonUniformShuffleXor:
    case SpvOpGroupNonUniformShuffleUp:
    case SpvOpGroupNonUniformShuffleDown:
        return move(b, inst->op, ir_operand(inst, 1), word_operand(b, inst, 2));
    case SpvOpGroupNonUniformRotateKHR:
        return rotate(b, inst);
    case SpvOpSubgroupShuffleINTEL:
        return shuffle(b, ir_operand(inst, 0), ir_operand(inst, 1));
    case SpvOpSubgroupShuffleXorINTEL:
        return move(b, SpvOpGroupNonUniformShuffleXor, ir_operand(inst, 0), ir_operand(inst, 1));
    case SpvOpSubgroupShuffleDownINTEL:
        return shuffle_two(b, ir_operand(inst, 0), ir_operand(inst, 1), SpvOpIAdd, ir_operand(inst, 2));
    case SpvOpSubgroupShuffleUpINTEL:
        return shuffle_two(b, ir_operand(inst, 1), ir_operand(inst, 0), SpvOpISub, ir_operand(inst, 2));
    case SpvOpSubgroupBlockReadINTEL:
        return read_block(b, ir_operand(inst, 0), inst->type);
    case SpvOpSubgroupBlockWriteINTEL:
        return write_block(b, ir_operand(inst, 0), ir_operand(inst, 1));
    default: {
        const VulkanReduction *kind = vulkan_find_reduction(inst->op);
        return kind ? reduce(b, kind, inst) : NULL;
    }
    }
}
