/* Recognises arithmetic on a thread's index whose result is the same for a warp, or for an aligned part of one. */
#include "backend/warps/warps.h"

enum { DEEPEST_SUM = 8 };

/* Lengthening or shortening keeps the low bits, and keeps equal values equal. */
static const IrValue *unconverted(const IrValue *value)
{
    while ((value->op == SpvOpUConvert || value->op == SpvOpSConvert) && value->type->bits >= 32)
        value = ir_operand(value, 0);
    return value;
}

static bool is_axis(const IrValue *value, SpvBuiltIn builtin, uint32_t axis)
{
    value = unconverted(value);
    if (value->op != SpvOpCompositeExtract)
        return false;
    const IrValue *whole = ir_operand(value, 0);
    return whole->op == IR_BUILTIN && ir_operand(whole, 0)->words[0] == builtin &&
           ir_operand(value, 1)->words[0] == axis;
}

/* The other operand of `op`, if one is that axis; otherwise NULL. */
static const IrValue *beside_axis(const IrValue *value, IrOp op, SpvBuiltIn builtin, uint32_t axis)
{
    for (uint32_t i = 0; value && value->op == op && i < 2; i++)
        if (is_axis(ir_operand(value, i), builtin, axis))
            return unconverted(ir_operand(value, 1 - i));
    return NULL;
}

/* x + width * (y + height * z) */
static bool is_linear_id(const IrValue *value)
{
    for (uint32_t axis = 0; axis < 2; axis++)
        value = beside_axis(beside_axis(value, SpvOpIAdd, SpvBuiltInLocalInvocationId, axis), SpvOpIMul,
                            SpvBuiltInWorkgroupSize, axis);
    return value && is_axis(value, SpvBuiltInLocalInvocationId, 2);
}

/* The right operand, or 0 if it is not constant. */
static uint64_t right_constant(const IrValue *inst)
{
    uint64_t constant = 0;
    return ir_match_int(ir_operand(inst, 1), &constant) ? constant : 0;
}

static bool is_multiple_of_warp(const IrValue *value, bool whole_rows, int depth)
{
    value = unconverted(value);
    uint64_t constant = 0;
    if (ir_match_int(value, &constant))
        return constant % WARP_SIZE == 0;
    if (value->op == SpvOpShiftLeftLogical)
        return right_constant(value) >= WARP_BITS;
    if (depth == DEEPEST_SUM || (value->op != SpvOpIAdd && value->op != SpvOpIMul))
        return whole_rows && is_axis(value, SpvBuiltInWorkgroupSize, 0);
    bool left = is_multiple_of_warp(ir_operand(value, 0), whole_rows, depth + 1);
    bool right = is_multiple_of_warp(ir_operand(value, 1), whole_rows, depth + 1);
    return value->op == SpvOpIAdd ? left && right : left || right;
}

static bool is_warp_base(const IrValue *value, bool whole_rows)
{
    return spread_of(value) <= SPREAD_WARPS && is_multiple_of_warp(value, whole_rows, 0);
}

/* Whether it is a thread's index in its block or warp, and so is not negative. */
static bool is_thread_index(const IrValue *value, bool whole_rows)
{
    value = unconverted(value);
    for (int depth = 0; depth < DEEPEST_SUM; depth++) {
        bool is_lane = (value->op == SpvOpBitwiseAnd && right_constant(value) == WARP_SIZE - 1) ||
                       (value->op == SpvOpSRem && right_constant(value) == WARP_SIZE);
        value = is_lane ? unconverted(ir_operand(value, 0)) : value;
    }
    return is_linear_id(value) || (whole_rows && is_axis(value, SpvBuiltInLocalInvocationId, 0));
}

/* Whether it is the lane plus a multiple of 32 that the warp shares. */
static bool counts_lanes(const IrValue *value, bool whole_rows)
{
    for (int depth = 0; depth < DEEPEST_SUM && !is_thread_index(value, whole_rows); depth++) {
        value = unconverted(value);
        if (value->op != SpvOpIAdd)
            return false;
        bool base_first = is_warp_base(ir_operand(value, 0), whole_rows);
        if (!base_first && !is_warp_base(ir_operand(value, 1), whole_rows))
            return false;
        value = ir_operand(value, base_first);
    }
    return is_thread_index(value, whole_rows);
}

/* Of a value that is the same in aligned runs of any power of two that divides `lanes`. */
static Spread spread_of_runs(uint64_t lanes)
{
    Spread spread = SPREAD_LANES;
    for (; spread > SPREAD_WARPS && lanes && lanes % 2 == 0; lanes /= 2)
        spread--;
    return spread;
}

/* `index` < `bound`, or its negation. A constant bound may be one less, with `or_equal`. */
static Spread spread_of_comparison(const IrValue *index, const IrValue *bound, bool or_equal, bool whole_rows)
{
    uint64_t constant = 0;
    if (!counts_lanes(index, whole_rows))
        return SPREAD_LANES;
    if (ir_match_int(bound, &constant))
        return spread_of_runs(constant + or_equal);
    return !or_equal && is_warp_base(bound, whole_rows) ? SPREAD_WARPS : SPREAD_LANES;
}

Spread lanes_bound_spread(const IrValue *inst, bool whole_rows)
{
    if (is_axis(inst, SpvBuiltInLocalInvocationId, 1) || is_axis(inst, SpvBuiltInLocalInvocationId, 2))
        return whole_rows ? SPREAD_WARPS : SPREAD_LANES;
    if (inst->operand_count != 2)
        return SPREAD_LANES;
    const IrValue *left = ir_operand(inst, 0), *right = ir_operand(inst, 1);
    switch (ir_op_unsigned_comparison(inst->op)) {
    case SpvOpULessThan:
    case SpvOpUGreaterThanEqual:
        return spread_of_comparison(left, right, false, whole_rows);
    case SpvOpULessThanEqual:
    case SpvOpUGreaterThan:
        return spread_of_comparison(left, right, true, whole_rows);
    case SpvOpShiftRightLogical:
    case SpvOpShiftRightArithmetic:
        return counts_lanes(left, whole_rows) ? spread_of_runs(1ULL << right_constant(inst) % 64) : SPREAD_LANES;
    case SpvOpUDiv:
    case SpvOpBitwiseAnd:
        return counts_lanes(left, whole_rows) ? spread_of_runs(right_constant(inst)) : SPREAD_LANES;
    case SpvOpSDiv: /* it rounds towards zero, which splits the runs of negative numbers */
        return is_thread_index(left, whole_rows) ? spread_of_runs(right_constant(inst)) : SPREAD_LANES;
    default:
        return SPREAD_LANES;
    }
}

Spread lanes_of_tile(const IrValue *mask, bool whole_rows)
{
    uint64_t first_tile = 0;
    if (mask->op != SpvOpShiftLeftLogical || !ir_match_int(ir_operand(mask, 0), &first_tile))
        return SPREAD_NONE;
    const IrValue *start = ir_operand(mask, 1);
    if (start->op != SpvOpBitwiseAnd || !counts_lanes(ir_operand(start, 0), whole_rows))
        return SPREAD_NONE;
    for (uint64_t size = 2; size < WARP_SIZE; size *= 2)
        if (first_tile == (1ULL << size) - 1 && right_constant(start) == WARP_SIZE - size)
            return spread_of_runs(size);
    return SPREAD_NONE;
}
