/* What work-groups and subgroups do together. */
#include "translate/translator.h"

typedef enum Form {
    FORM_SCOPED,      /* the name follows "work_group_" or "sub_group_"; a pattern for the operands after the scope */
    FORM_UNIFORM,     /* a reduction or a scan: its operation's name, and a pattern for its value */
    FORM_NON_UNIFORM, /* the same among the active work-items */
    FORM_PLAIN,       /* a pattern for the whole call */
} Form;

typedef struct GroupRow {
    SpvOp op;
    Form form;
    const char *name, *pattern;
} GroupRow;

static const GroupRow rows[] = {
    { SpvOpGroupAll, FORM_SCOPED, "all", "(int)$0" },
    { SpvOpGroupAny, FORM_SCOPED, "any", "(int)$0" },
    { SpvOpGroupIAdd, FORM_UNIFORM, "add", "$0" },
    { SpvOpGroupFAdd, FORM_UNIFORM, "add", "$0" },
    { SpvOpGroupFMin, FORM_UNIFORM, "min", "$0" },
    { SpvOpGroupUMin, FORM_UNIFORM, "min", "$0" },
    { SpvOpGroupSMin, FORM_UNIFORM, "min", "$s0" },
    { SpvOpGroupFMax, FORM_UNIFORM, "max", "$0" },
    { SpvOpGroupUMax, FORM_UNIFORM, "max", "$0" },
    { SpvOpGroupSMax, FORM_UNIFORM, "max", "$s0" },
    { SpvOpGroupIMulKHR, FORM_UNIFORM, "mul", "$0" },
    { SpvOpGroupFMulKHR, FORM_UNIFORM, "mul", "$0" },
    { SpvOpGroupBitwiseAndKHR, FORM_UNIFORM, "and", "$0" },
    { SpvOpGroupBitwiseOrKHR, FORM_UNIFORM, "or", "$0" },
    { SpvOpGroupBitwiseXorKHR, FORM_UNIFORM, "xor", "$0" },
    { SpvOpGroupLogicalAndKHR, FORM_UNIFORM, "logical_and", "(int)$0" },
    { SpvOpGroupLogicalOrKHR, FORM_UNIFORM, "logical_or", "(int)$0" },
    { SpvOpGroupLogicalXorKHR, FORM_UNIFORM, "logical_xor", "(int)$0" },

    { SpvOpGroupNonUniformElect, FORM_SCOPED, "elect", "" },
    { SpvOpGroupNonUniformAll, FORM_SCOPED, "non_uniform_all", "(int)$0" },
    { SpvOpGroupNonUniformAny, FORM_SCOPED, "non_uniform_any", "(int)$0" },
    { SpvOpGroupNonUniformAllEqual, FORM_SCOPED, "non_uniform_all_equal", "$0" },
    { SpvOpGroupNonUniformBroadcast, FORM_SCOPED, "non_uniform_broadcast", "$0, (uint)$1" },
    { SpvOpGroupNonUniformBroadcastFirst, FORM_SCOPED, "broadcast_first", "$0" },
    { SpvOpGroupNonUniformBallot, FORM_SCOPED, "ballot", "(int)$0" },
    { SpvOpGroupNonUniformInverseBallot, FORM_SCOPED, "inverse_ballot", "$0" },
    { SpvOpGroupNonUniformBallotBitExtract, FORM_SCOPED, "ballot_bit_extract", "$0, (uint)$1" },
    { SpvOpGroupNonUniformBallotFindLSB, FORM_SCOPED, "ballot_find_lsb", "$0" },
    { SpvOpGroupNonUniformBallotFindMSB, FORM_SCOPED, "ballot_find_msb", "$0" },
    { SpvOpGroupNonUniformShuffle, FORM_SCOPED, "shuffle", "$0, (uint)$1" },
    { SpvOpGroupNonUniformShuffleXor, FORM_SCOPED, "shuffle_xor", "$0, (uint)$1" },
    { SpvOpGroupNonUniformShuffleUp, FORM_SCOPED, "shuffle_up", "$0, (uint)$1" },
    { SpvOpGroupNonUniformShuffleDown, FORM_SCOPED, "shuffle_down", "$0, (uint)$1" },
    { SpvOpGroupNonUniformIAdd, FORM_NON_UNIFORM, "add", "$0" },
    { SpvOpGroupNonUniformFAdd, FORM_NON_UNIFORM, "add", "$0" },
    { SpvOpGroupNonUniformIMul, FORM_NON_UNIFORM, "mul", "$0" },
    { SpvOpGroupNonUniformFMul, FORM_NON_UNIFORM, "mul", "$0" },
    { SpvOpGroupNonUniformSMin, FORM_NON_UNIFORM, "min", "$s0" },
    { SpvOpGroupNonUniformUMin, FORM_NON_UNIFORM, "min", "$0" },
    { SpvOpGroupNonUniformFMin, FORM_NON_UNIFORM, "min", "$0" },
    { SpvOpGroupNonUniformSMax, FORM_NON_UNIFORM, "max", "$s0" },
    { SpvOpGroupNonUniformUMax, FORM_NON_UNIFORM, "max", "$0" },
    { SpvOpGroupNonUniformFMax, FORM_NON_UNIFORM, "max", "$0" },
    { SpvOpGroupNonUniformBitwiseAnd, FORM_NON_UNIFORM, "and", "$0" },
    { SpvOpGroupNonUniformBitwiseOr, FORM_NON_UNIFORM, "or", "$0" },
    { SpvOpGroupNonUniformBitwiseXor, FORM_NON_UNIFORM, "xor", "$0" },
    { SpvOpGroupNonUniformLogicalAnd, FORM_NON_UNIFORM, "logical_and", "(int)$0" },
    { SpvOpGroupNonUniformLogicalOr, FORM_NON_UNIFORM, "logical_or", "(int)$0" },
    { SpvOpGroupNonUniformLogicalXor, FORM_NON_UNIFORM, "logical_xor", "(int)$0" },

    { SpvOpSubgroupShuffleINTEL, FORM_PLAIN, .pattern = "intel_sub_group_shuffle($0, $1)" },
    { SpvOpSubgroupShuffleDownINTEL, FORM_PLAIN, .pattern = "intel_sub_group_shuffle_down($0, $1, $2)" },
    { SpvOpSubgroupShuffleUpINTEL, FORM_PLAIN, .pattern = "intel_sub_group_shuffle_up($0, $1, $2)" },
    { SpvOpSubgroupShuffleXorINTEL, FORM_PLAIN, .pattern = "intel_sub_group_shuffle_xor($0, $1)" },
};

const char *clc_group_prefix(Translator *t, Instruction inst, uint32_t scope_word)
{
    uint64_t scope = clc_known(t, inst, scope_word);
    if (scope != SpvScopeWorkgroup && scope != SpvScopeSubgroup)
        clc_invalid(t, "a group is neither a work-group nor a subgroup");
    return scope == SpvScopeWorkgroup ? "work_group" : "sub_group";
}

static uint32_t operation_of(Translator *t, Instruction inst, uint32_t last)
{
    if (clc_word(t, inst, 4) > last)
        clc_refuse(t, "uses group operation %u", inst.words[4]);
    return inst.words[4];
}

static const char *row_call(Translator *t, Instruction inst, const GroupRow *row)
{
    static const char *const operations[] = { "reduce", "scan_inclusive", "scan_exclusive" };
    if (row->form == FORM_PLAIN)
        return clc_expand(t, inst, 3, row->pattern);
    const char *prefix = clc_group_prefix(t, inst, 3);
    if (row->form == FORM_SCOPED)
        return clc_format(t, "%s_%s(%s)", prefix, row->name, clc_expand(t, inst, 4, row->pattern));
    uint32_t operation = operation_of(t, inst, SpvGroupOperationClusteredReduce);
    const char *value = clc_expand(t, inst, 5, row->pattern);
    if (operation == SpvGroupOperationClusteredReduce)
        return clc_format(t, "sub_group_clustered_reduce_%s(%s, %s)", row->name, value, clc_operand(t, inst, 6).text);
    return clc_format(t, "%s_%s%s_%s(%s)", prefix, row->form == FORM_UNIFORM ? "" : "non_uniform_",
                      operations[operation], row->name, value);
}

static const char *broadcast(Translator *t, Instruction inst)
{
    const char *prefix = clc_group_prefix(t, inst, 3);
    Operand id = clc_operand(t, inst, 5);
    Lines lanes = { 0 };
    for (uint32_t i = 0; i < id.type->lanes; i++)
        clc_print(t, &lanes, ", (%s)%s", *prefix == 'w' ? "size_t" : "uint", clc_lane(t, id, i).text);
    return clc_format(t, "%s_broadcast(%s%s)", prefix, clc_operand(t, inst, 4).text, clc_text(&lanes));
}

/* Intel's block functions are named for what they move. */
static const char *block_name(Translator *t, const char *verb, const Type *type, bool names_uint)
{
    static const char *const suffixes[] = { [1] = "_uc", [2] = "_us", [4] = "_ui", [8] = "_ul" };
    clc_numeric(t, type);
    return clc_format(t, "intel_sub_group_%s%s%.0u", verb,
                      type->bits != 32 || names_uint ? suffixes[type->bits / 8] : "",
                      type->lanes > 1 ? type->lanes : 0);
}

static const char *block_read(Translator *t, Instruction inst, const char *verb, const char *pattern)
{
    return clc_format(t, "%s(%s)", block_name(t, verb, clc_result_type(t, inst), *verb == 'm'),
                      clc_expand(t, inst, 3, pattern));
}

/* The value is the last operand. */
static bool block_write(Translator *t, Instruction inst, const char *verb, const char *pattern)
{
    const char *arguments = clc_expand(t, inst, 1, pattern);
    clc_line(t, "%s(%s);", block_name(t, verb, clc_operand(t, inst, inst.count - 1).type, *verb == 'm'), arguments);
    return true;
}

static const char *call_of(Translator *t, Instruction inst)
{
    static const char *const counts[] = { "bit_count", "inclusive_scan", "exclusive_scan" };
    switch (inst.op) {
    case SpvOpGroupBroadcast:
        return broadcast(t, inst);
    case SpvOpGroupNonUniformBallotBitCount:
        return clc_format(t, "sub_group_ballot_%s(%s)", counts[operation_of(t, inst, SpvGroupOperationExclusiveScan)],
                          clc_operand(t, inst, 5).text);
    case SpvOpGroupNonUniformRotateKHR:
        return clc_expand(t, inst, 4,
                          inst.count > 6 ? "sub_group_clustered_rotate($0, $s1, $2)" : "sub_group_rotate($0, $s1)");
    case SpvOpReadClockKHR:
        return clc_format(t, "clock_read_%s%s()", clc_result_type(t, inst)->lanes > 1 ? "hilo_" : "",
                          clc_known(t, inst, 3) == SpvScopeDevice ? "device" : clc_group_prefix(t, inst, 3));
    case SpvOpSubgroupBlockReadINTEL:
        return block_read(t, inst, "block_read", "$0");
    case SpvOpSubgroupImageBlockReadINTEL:
        return block_read(t, inst, "block_read", "$0, $s1");
    case SpvOpSubgroupImageMediaBlockReadINTEL:
        return block_read(t, inst, "media_block_read", "$s1, $s2, $s3, $0");
    }
    for (size_t i = 0; i < CLC_COUNT(rows); i++)
        if (rows[i].op == inst.op)
            return row_call(t, inst, &rows[i]);
    return NULL;
}

static void write_async_copy(Translator *t, Instruction inst)
{
    Operand stride = clc_operand(t, inst, 7);
    if (clc_known(t, inst, 3) != SpvScopeWorkgroup || !clc_pointer(t, inst, 4).type->element->lanes)
        clc_refuse(t, "has an asynchronous copy of aggregates, or by a subgroup");
    clc_result(t, inst,
               clc_expand(t, inst, 4,
                          stride.is_known && stride.number == 1
                              ? "async_work_group_copy($0, $1, (size_t)$2, $4)"
                              : "async_work_group_strided_copy($0, $1, (size_t)$2, (size_t)$3, $4)"));
}

bool clc_group(Translator *t, Instruction inst)
{
    switch (inst.op) {
    case SpvOpGroupAsyncCopy:
        write_async_copy(t, inst);
        return true;
    case SpvOpGroupWaitEvents: {
        Operand events = clc_pointer(t, inst, 3);
        clc_line(t, "wait_group_events(%s, (%s event_t *)%s);", clc_signed(t, clc_operand(t, inst, 2)),
                 clc_space_name(t, events.type->space), events.text);
        return true;
    }
    case SpvOpSubgroupBlockWriteINTEL:
        return block_write(t, inst, "block_write", "$0, $1");
    case SpvOpSubgroupImageBlockWriteINTEL:
        return block_write(t, inst, "block_write", "$0, $s1, $2");
    case SpvOpSubgroupImageMediaBlockWriteINTEL:
        return block_write(t, inst, "media_block_write", "$s1, $s2, $s3, $4, $0");
    }
    const char *call = call_of(t, inst);
    if (call) {
        t->wants_opencl_c_2 = true;
        clc_result(t, inst, call);
    }
    return call;
}
