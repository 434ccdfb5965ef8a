/* Work-group and subgroup functions, with Khronos's and Intel's extensions, and the clocks of those groups. */
#include "backend/builtins/builtin.h"

/* SPV_INTEL_subgroup_buffer_prefetch, which older headers lack. */
enum { OP_SUBGROUP_BLOCK_PREFETCH = 6221 };

static IrValue *scope_of(const BuiltinCall *call)
{
    if (builtin_is_named(call, "sub_group"))
        return ir_u32(call->module, SpvScopeSubgroup);
    return ir_u32(call->module, builtin_is_named(call, "work_group") ? SpvScopeWorkgroup : SpvScopeDevice);
}

static IrValue *build_scoped(BuiltinCall *call, const IrType *type)
{
    IrValue *scope = scope_of(call);
    return builtin_build_after(call, type, &scope, 1);
}

static IrValue *expand_scoped(BuiltinCall *call)
{
    return build_scoped(call, call->result);
}

static IrValue *expand_test(BuiltinCall *call)
{
    return builtin_from_bool(call, build_scoped(call, ir_type_bool(call->module)));
}

static IrValue *expand_vote(BuiltinCall *call)
{
    call->arguments[0] = builtin_to_bool(call, call->arguments[0]);
    return expand_test(call);
}

static IrValue *expand_ballot(BuiltinCall *call)
{
    call->arguments[0] = builtin_to_bool(call, call->arguments[0]);
    return expand_scoped(call);
}

/* A local id of two or three dimensions is one vector. */
static IrValue *expand_broadcast(BuiltinCall *call)
{
    const IrType *id = ir_type_vector(call->module, call->arguments[1]->type, call->count - 1);
    call->arguments[1] = ir_build_construct(call->b, id, call->arguments + 1);
    call->count = 2;
    return expand_scoped(call);
}

static SpvGroupOperation operation_of(const BuiltinCall *call)
{
    if (builtin_is_named(call, "inclusive"))
        return SpvGroupOperationInclusiveScan;
    if (builtin_is_named(call, "exclusive"))
        return SpvGroupOperationExclusiveScan;
    return builtin_is_named(call, "clustered") ? SpvGroupOperationClusteredReduce : SpvGroupOperationReduce;
}

static IrValue *build_collective(BuiltinCall *call, const IrType *type)
{
    IrValue *first[] = { scope_of(call), ir_literal(call->module, operation_of(call)) };
    return builtin_build_after(call, type, first, COUNT_OF(first));
}

static IrValue *expand_collective(BuiltinCall *call)
{
    return build_collective(call, call->result);
}

static IrValue *expand_logical(BuiltinCall *call)
{
    call->arguments[0] = builtin_to_bool(call, call->arguments[0]);
    return builtin_from_bool(call, build_collective(call, ir_type_bool(call->module)));
}

/* The name gives the elements that each work-item would read, and the instruction takes their size. */
static IrValue *expand_block_prefetch(BuiltinCall *call)
{
    static const struct {
        char suffix[3];
        uint32_t count;
    } lengths[] = { { "2", 2 }, { "4", 4 }, { "8", 8 }, { "16", 16 } };
    const IrType *element = call->name->parameters[0].number;
    if (!element)
        return NULL;
    uint32_t bytes = (uint32_t)element->size;
    for (size_t i = 0; i < COUNT_OF(lengths); i++)
        bytes *= builtin_is_named(call, lengths[i].suffix) ? lengths[i].count : 1;
    IrValue *inst = BUILTIN_BUILD(call, call->op, call->result, call->arguments[0], ir_u32(call->module, bytes));
    inst->element = element;
    return inst;
}

/* The image comes last in OpenCL C and first in SPIR-V. */
static IrValue *expand_media_block(BuiltinCall *call)
{
    IrValue *image = call->arguments[--call->count];
    return builtin_build_after(call, call->result, &image, 1);
}

static IrValue *expand_warp_shuffle(BuiltinCall *call)
{
    IrValue *lane = ir_build_binary_int(call->b, SpvOpBitwiseAnd, call->arguments[2], WARP_SIZE - 1);
    return BUILTIN_BUILD(call, call->op, call->result, call->arguments[1], lane, call->arguments[0]);
}

static IrValue *expand_warp_ballot(BuiltinCall *call)
{
    IrValue *lanes =
        BUILTIN_BUILD(call, call->op, call->result, builtin_to_bool(call, call->arguments[1]), call->arguments[0]);
    return ir_build_binary(call->b, SpvOpBitwiseAnd, lanes, call->arguments[0]);
}

static IrValue *expand_warp_active_mask(BuiltinCall *call)
{
    return BUILTIN_BUILD(call, call->op, call->result, ir_bool(call->module, true));
}

static IrValue *expand_warp_sync(BuiltinCall *call)
{
    return BUILTIN_BUILD(call, call->op, call->result, call->arguments[0]);
}

#define COLLECTIVE "_{reduce,scan_inclusive,scan_exclusive}_"
#define UNIFORM "{work,sub,intel_sub}_group" COLLECTIVE
#define WORK_GROUP "work_group" COLLECTIVE
#define NON_UNIFORM \
    "sub_group_{non_uniform_reduce,non_uniform_scan_inclusive,non_uniform_scan_exclusive,clustered_reduce}_"
#define BLOCK_TYPE "{,_uc,_us,_ui,_ul}#"

const Builtin builtins_group[] = {
    { "{work,sub}_group_all", "u:u", expand_vote, .op = SpvOpGroupAll },
    { "{work,sub}_group_any", "u:u", expand_vote, .op = SpvOpGroupAny },
    { "{work,sub,intel_sub}_group_broadcast", "T:Tn[nn", expand_broadcast, .op = SpvOpGroupBroadcast },
    { UNIFORM "add", "T:T", expand_collective, .op = SpvOpGroupIAdd, .float_op = SpvOpGroupFAdd },
    { UNIFORM "min", "T:T", expand_collective, .op = SpvOpGroupSMin, .unsigned_op = SpvOpGroupUMin,
      .float_op = SpvOpGroupFMin },
    { UNIFORM "max", "T:T", expand_collective, .op = SpvOpGroupSMax, .unsigned_op = SpvOpGroupUMax,
      .float_op = SpvOpGroupFMax },

    /* cl_khr_work_group_uniform_arithmetic */
    { WORK_GROUP "mul", "T:T", expand_collective, .op = SpvOpGroupIMulKHR, .float_op = SpvOpGroupFMulKHR },
    { WORK_GROUP "and", "I:I", expand_collective, .op = SpvOpGroupBitwiseAndKHR },
    { WORK_GROUP "or", "I:I", expand_collective, .op = SpvOpGroupBitwiseOrKHR },
    { WORK_GROUP "xor", "I:I", expand_collective, .op = SpvOpGroupBitwiseXorKHR },
    { WORK_GROUP "logical_and", "u:u", expand_logical, .op = SpvOpGroupLogicalAndKHR },
    { WORK_GROUP "logical_or", "u:u", expand_logical, .op = SpvOpGroupLogicalOrKHR },
    { WORK_GROUP "logical_xor", "u:u", expand_logical, .op = SpvOpGroupLogicalXorKHR },

    /* cl_khr_subgroup_non_uniform_vote */
    { "sub_group_elect", "u:", expand_test, .op = SpvOpGroupNonUniformElect },
    { "sub_group_non_uniform_all", "u:u", expand_vote, .op = SpvOpGroupNonUniformAll },
    { "sub_group_non_uniform_any", "u:u", expand_vote, .op = SpvOpGroupNonUniformAny },
    { "sub_group_non_uniform_all_equal", "u:T", expand_test, .op = SpvOpGroupNonUniformAllEqual },

    /* cl_khr_subgroup_ballot */
    { "sub_group_non_uniform_broadcast", "T:Tu", expand_scoped, .op = SpvOpGroupNonUniformBroadcast },
    { "sub_group_broadcast_first", "T:T", expand_scoped, .op = SpvOpGroupNonUniformBroadcastFirst },
    { "sub_group_ballot", "I:u", expand_ballot, .op = SpvOpGroupNonUniformBallot },
    { "sub_group_inverse_ballot", "u:I", expand_test, .op = SpvOpGroupNonUniformInverseBallot },
    { "sub_group_ballot_bit_extract", "u:Iu", expand_test, .op = SpvOpGroupNonUniformBallotBitExtract },
    { "sub_group_ballot_{bit_count,inclusive_scan,exclusive_scan}", "u:I", expand_collective,
      .op = SpvOpGroupNonUniformBallotBitCount },
    { "sub_group_ballot_find_lsb", "u:I", expand_scoped, .op = SpvOpGroupNonUniformBallotFindLSB },
    { "sub_group_ballot_find_msb", "u:I", expand_scoped, .op = SpvOpGroupNonUniformBallotFindMSB },

    /* cl_khr_subgroup_non_uniform_arithmetic and cl_khr_subgroup_clustered_reduce */
    { NON_UNIFORM "add", "T:T[u", expand_collective, .op = SpvOpGroupNonUniformIAdd,
      .float_op = SpvOpGroupNonUniformFAdd },
    { NON_UNIFORM "mul", "T:T[u", expand_collective, .op = SpvOpGroupNonUniformIMul,
      .float_op = SpvOpGroupNonUniformFMul },
    { NON_UNIFORM "min", "T:T[u", expand_collective, .op = SpvOpGroupNonUniformSMin,
      .unsigned_op = SpvOpGroupNonUniformUMin, .float_op = SpvOpGroupNonUniformFMin },
    { NON_UNIFORM "max", "T:T[u", expand_collective, .op = SpvOpGroupNonUniformSMax,
      .unsigned_op = SpvOpGroupNonUniformUMax, .float_op = SpvOpGroupNonUniformFMax },
    { NON_UNIFORM "and", "I:I[u", expand_collective, .op = SpvOpGroupNonUniformBitwiseAnd },
    { NON_UNIFORM "or", "I:I[u", expand_collective, .op = SpvOpGroupNonUniformBitwiseOr },
    { NON_UNIFORM "xor", "I:I[u", expand_collective, .op = SpvOpGroupNonUniformBitwiseXor },
    { NON_UNIFORM "logical_and", "u:u[u", expand_logical, .op = SpvOpGroupNonUniformLogicalAnd },
    { NON_UNIFORM "logical_or", "u:u[u", expand_logical, .op = SpvOpGroupNonUniformLogicalOr },
    { NON_UNIFORM "logical_xor", "u:u[u", expand_logical, .op = SpvOpGroupNonUniformLogicalXor },

    /* cl_khr_subgroup_shuffle, cl_khr_subgroup_shuffle_relative and cl_khr_subgroup_rotate */
    { "sub_group_shuffle", "T:Tu", expand_scoped, .op = SpvOpGroupNonUniformShuffle },
    { "sub_group_shuffle_xor", "T:Tu", expand_scoped, .op = SpvOpGroupNonUniformShuffleXor },
    { "sub_group_shuffle_up", "T:Tu", expand_scoped, .op = SpvOpGroupNonUniformShuffleUp },
    { "sub_group_shuffle_down", "T:Tu", expand_scoped, .op = SpvOpGroupNonUniformShuffleDown },
    { "sub_group_rotate", "T:Tu", expand_scoped, .op = SpvOpGroupNonUniformRotateKHR },
    { "sub_group_clustered_rotate", "T:Tuu", expand_scoped, .op = SpvOpGroupNonUniformRotateKHR },

    /* cl_khr_kernel_clock */
    { "clock_read{,_hilo}_{device,work_group,sub_group}", "I:", expand_scoped, .op = SpvOpReadClockKHR },

    /* cl_intel_subgroups and its relatives */
    { "intel_sub_group_shuffle", "T:Tu", .op = SpvOpSubgroupShuffleINTEL },
    { "intel_sub_group_shuffle_down", "T:TTu", .op = SpvOpSubgroupShuffleDownINTEL },
    { "intel_sub_group_shuffle_up", "T:TTu", .op = SpvOpSubgroupShuffleUpINTEL },
    { "intel_sub_group_shuffle_xor", "T:Tu", .op = SpvOpSubgroupShuffleXorINTEL },
    { "intel_sub_group_block_read" BLOCK_TYPE, "I:p", .op = SpvOpSubgroupBlockReadINTEL },
    { "intel_sub_group_block_read" BLOCK_TYPE, "I:mx", .op = SpvOpSubgroupImageBlockReadINTEL },
    { "intel_sub_group_block_write" BLOCK_TYPE, "v:pI", .op = SpvOpSubgroupBlockWriteINTEL },
    { "intel_sub_group_block_write" BLOCK_TYPE, "v:mxI", .op = SpvOpSubgroupImageBlockWriteINTEL },
    { "intel_sub_group_block_prefetch" BLOCK_TYPE, "v:p", expand_block_prefetch, .op = OP_SUBGROUP_BLOCK_PREFETCH },
    { "intel_sub_group_media_block_read" BLOCK_TYPE, "I:xuum", expand_media_block,
      .op = SpvOpSubgroupImageMediaBlockReadINTEL },
    { "intel_sub_group_media_block_write" BLOCK_TYPE, "v:xuuIm", expand_media_block,
      .op = SpvOpSubgroupImageMediaBlockWriteINTEL },

    /* What the headers of CUDA and HIP make warp functions of */
    { "__kiln_warp_shuffle", "u:uuu", expand_warp_shuffle, .op = IR_WARP_SHUFFLE },
    { "__kiln_warp_ballot", "u:uu", expand_warp_ballot, .op = IR_WARP_BALLOT },
    { "__kiln_warp_active_mask", "u:", expand_warp_active_mask, .op = IR_WARP_ACTIVE },
    { "__kiln_warp_sync", "v:u", expand_warp_sync, .op = IR_WARP_SYNC },
    { 0 },
};
