/* Identities of integers and bools. A constant operand of a commutative operation is already on the right. */
#include "backend/opt/fold.h"

enum { BITS_DEPTH = 4, WRAP_FLAGS = IR_NO_SIGNED_WRAP | IR_NO_UNSIGNED_WRAP };

static uint32_t width(const IrValue *x)
{
    return ir_type_scalar(x->type)->bits;
}

/* Whether x is `op` with a constant on the right. */
static bool match_binary(const IrValue *x, IrOp op, uint64_t *constant)
{
    return x->op == op && ir_match_int(ir_operand(x, 1), constant);
}

/* The bits from the lowest of `bits` upwards. */
static uint64_t from_lowest(uint64_t bits)
{
    return bits | -bits;
}

/* The bits that may be set in some lane of x, which has at most 64. */
static uint64_t possible_bits(const IrValue *x, int depth)
{
    uint64_t all = fold_mask(width(x));
    uint64_t k = 0;
    if (!x->block)
        return ir_match_int(x, &k) ? k : all;
    if (!depth--)
        return all;
    switch (x->op) {
    case SpvOpBitwiseAnd:
        return possible_bits(ir_operand(x, 0), depth) & possible_bits(ir_operand(x, 1), depth);
    case SpvOpBitwiseOr:
    case SpvOpBitwiseXor:
        return possible_bits(ir_operand(x, 0), depth) | possible_bits(ir_operand(x, 1), depth);
    case SpvOpSelect:
        return possible_bits(ir_operand(x, 1), depth) | possible_bits(ir_operand(x, 2), depth);
    case SpvOpIAdd:
        return all & from_lowest(possible_bits(ir_operand(x, 0), depth) | possible_bits(ir_operand(x, 1), depth));
    case SpvOpIMul:
        return all & from_lowest(possible_bits(ir_operand(x, 1), depth));
    case SpvOpShiftLeftLogical:
    case SpvOpShiftRightLogical:
        if (!ir_match_int(ir_operand(x, 1), &k) || k >= width(x))
            return all;
        return x->op == SpvOpShiftLeftLogical ? all & possible_bits(ir_operand(x, 0), depth) << k
                                              : possible_bits(ir_operand(x, 0), depth) >> k;
    case SpvOpUConvert:
        if (width(ir_operand(x, 0)) > 64 || (x->flags & IR_SATURATE))
            return all;
        return all & possible_bits(ir_operand(x, 0), depth);
    default:
        return all;
    }
}

/* inst looks only at the `wanted` bits of its first operand: step over a mask or an Or that leaves those alone. */
static IrValue *skip_unwanted(IrValue *inst, uint64_t wanted)
{
    IrValue *x = ir_operand(inst, 0);
    uint64_t mask = 0;
    IrValue *inner = NULL;
    if (match_binary(x, SpvOpBitwiseAnd, &mask) && !(wanted & ~mask))
        inner = ir_operand(x, 0);
    for (uint32_t i = 0; i < 2 && x->op == SpvOpBitwiseOr; i++)
        if (!(possible_bits(ir_operand(x, i), BITS_DEPTH) & wanted))
            inner = ir_operand(x, 1 - i);
    if (!inner)
        return NULL;
    inst->operands[0] = inner;
    inst->flags &= ~WRAP_FLAGS;
    return inst;
}

static IrValue *rewrite(IrBuilder *b, IrValue *inst, IrOp op, IrValue *x, uint64_t constant)
{
    inst->op = op;
    inst->operands[0] = x;
    inst->operands[1] = ir_int(b->module, inst->type, (int64_t)constant);
    inst->flags &= ~WRAP_FLAGS;
    return inst;
}

static IrValue *fold_add(IrBuilder *b, IrValue *inst, IrValue *x, uint64_t k)
{
    uint64_t sign = (uint64_t)1 << (width(x) - 1);
    uint64_t inner = 0;
    uint32_t flags = inst->flags & WRAP_FLAGS;
    if (inst->op == SpvOpISub) {
        rewrite(b, inst, SpvOpIAdd, x, -k)->flags |= k == sign ? 0 : flags & IR_NO_SIGNED_WRAP;
        return inst;
    }
    if (!match_binary(x, SpvOpIAdd, &inner))
        return NULL;
    if (~(inner ^ k) & (k ^ (inner + k)) & sign)
        flags &= ~IR_NO_SIGNED_WRAP;
    rewrite(b, inst, SpvOpIAdd, ir_operand(x, 0), inner + k)->flags |= flags & x->flags;
    return inst;
}

static IrValue *fold_and(IrBuilder *b, IrValue *inst, IrValue *x, uint64_t mask)
{
    uint64_t possible = possible_bits(x, BITS_DEPTH);
    uint64_t inner = 0;
    if (!(possible & mask))
        return ir_zero(b->module, inst->type);
    if (!(possible & ~mask))
        return x;
    if (match_binary(x, SpvOpBitwiseAnd, &inner))
        return rewrite(b, inst, SpvOpBitwiseAnd, ir_operand(x, 0), inner & mask);
    return skip_unwanted(inst, mask);
}

static IrValue *fold_shift_right(IrBuilder *b, IrValue *inst, IrValue *x, uint64_t count)
{
    uint64_t all = fold_mask(width(x));
    uint64_t inner = 0;
    if (!(possible_bits(x, BITS_DEPTH) >> count))
        return ir_zero(b->module, inst->type);
    if (match_binary(x, SpvOpShiftLeftLogical, &inner) && inner == count)
        return x->flags & IR_NO_UNSIGNED_WRAP ? ir_operand(x, 0)
                                              : rewrite(b, inst, SpvOpBitwiseAnd, ir_operand(x, 0), all >> count);
    return skip_unwanted(inst, all << count & all);
}

static IrValue *fold_shift(IrBuilder *b, IrValue *inst, IrValue *x, uint64_t count)
{
    uint64_t inner = 0;
    if (count >= width(x))
        return NULL;
    if (match_binary(x, inst->op, &inner) && inner < width(x) - count)
        return rewrite(b, inst, inst->op, ir_operand(x, 0), inner + count);
    if (inst->op == SpvOpShiftRightArithmetic && !(possible_bits(x, BITS_DEPTH) >> (width(x) - 1)))
        return rewrite(b, inst, SpvOpShiftRightLogical, x, count);
    return inst->op == SpvOpShiftRightLogical ? fold_shift_right(b, inst, x, count) : NULL;
}

/* x / 2^count. Mesa would multiply by the sign; OpenCL's drivers do better with the division itself. */
static IrValue *shift_signed(IrBuilder *b, IrValue *x, uint32_t count)
{
    if (!b->module->target || b->module->target->api != TARGET_VULKAN || count == width(x) - 1)
        return NULL;
    IrValue *sign = count == 1 ? x : ir_build_binary_int(b, SpvOpShiftRightArithmetic, x, width(x) - 1);
    IrValue *bias = ir_build_binary_int(b, SpvOpShiftRightLogical, sign, width(x) - count);
    return ir_build_binary_int(b, SpvOpShiftRightArithmetic, ir_build_binary(b, SpvOpIAdd, x, bias), count);
}

static IrValue *fold_division(IrBuilder *b, IrValue *inst, IrValue *x, uint64_t divisor)
{
    bool quotient = inst->op == SpvOpUDiv || inst->op == SpvOpSDiv;
    if (divisor == 1)
        return quotient ? x : ir_zero(b->module, inst->type);
    if (!divisor || (divisor & (divisor - 1)) || inst->op == SpvOpSRem)
        return NULL;
    if (inst->op == SpvOpSDiv)
        return shift_signed(b, x, __builtin_ctzll(divisor));
    return quotient ? rewrite(b, inst, SpvOpShiftRightLogical, x, __builtin_ctzll(divisor))
                    : rewrite(b, inst, SpvOpBitwiseAnd, x, divisor - 1);
}

static IrValue *fold_with_constant(IrBuilder *b, IrValue *inst, IrValue *x, uint64_t k)
{
    uint64_t inner = 0;
    switch (inst->op) {
    case SpvOpIAdd:
    case SpvOpISub:
        return k ? fold_add(b, inst, x, k) : x;
    case SpvOpIMul:
        if (k <= 1)
            return k ? x : ir_operand(inst, 1);
        return match_binary(x, SpvOpIMul, &inner) ? rewrite(b, inst, SpvOpIMul, ir_operand(x, 0), inner * k) : NULL;
    case SpvOpBitwiseAnd:
        return fold_and(b, inst, x, k);
    case SpvOpBitwiseOr:
        if (k == fold_mask(width(x)))
            return ir_operand(inst, 1);
        return k ? NULL : x;
    case SpvOpBitwiseXor:
        if (k && match_binary(x, SpvOpBitwiseXor, &inner))
            return rewrite(b, inst, SpvOpBitwiseXor, ir_operand(x, 0), inner ^ k);
        return k ? NULL : x;
    case SpvOpShiftLeftLogical:
    case SpvOpShiftRightLogical:
    case SpvOpShiftRightArithmetic:
        return k ? fold_shift(b, inst, x, k) : x;
    default:
        return fold_division(b, inst, x, k);
    }
}

/* Whether x is a Select whose arm `arm`, 1 or 2, is zero. */
static bool selects_zero(const IrValue *x, uint32_t arm)
{
    return x->op == SpvOpSelect && ir_is_zero(ir_operand(x, arm));
}

/* clang writes ?: on vectors as (x & mask) | (y & ~mask), where the mask is a Select of all ones and zero. */
static IrValue *fold_masking(IrBuilder *b, const IrValue *inst, IrValue *x, IrValue *y)
{
    if (inst->op == SpvOpBitwiseOr && selects_zero(x, 2) && selects_zero(y, 1) && ir_operand(x, 0) == ir_operand(y, 0))
        return ir_build_select(b, ir_operand(x, 0), ir_operand(x, 1), ir_operand(y, 2));
    for (uint32_t arm = 1; arm <= 2 && inst->op == SpvOpBitwiseAnd; arm++) {
        uint64_t k = 0;
        if (selects_zero(y, 3 - arm) && ir_match_int(ir_operand(y, arm), &k) && k == fold_mask(width(y))) {
            IrValue *zero = ir_operand(y, 3 - arm);
            return ir_build_select(b, ir_operand(y, 0), arm == 1 ? x : zero, arm == 1 ? zero : x);
        }
    }
    return NULL;
}

IrValue *fold_arithmetic(IrBuilder *b, IrValue *inst)
{
    IrValue *x = ir_operand(inst, 0);
    IrValue *y = ir_operand(inst, 1);
    uint64_t k = 0;
    if (!y->block && ir_match_int(y, &k))
        return fold_with_constant(b, inst, x, k);
    if (x == y && (inst->op == SpvOpBitwiseAnd || inst->op == SpvOpBitwiseOr))
        return x;
    if (x == y && (inst->op == SpvOpISub || inst->op == SpvOpBitwiseXor))
        return ir_zero(b->module, inst->type);
    if (inst->op == SpvOpISub && x->op == SpvOpIAdd && (ir_operand(x, 0) == y || ir_operand(x, 1) == y))
        return ir_operand(x, ir_operand(x, 0) == y);
    if (inst->op == SpvOpBitwiseAnd || inst->op == SpvOpBitwiseOr) {
        IrValue *choice = fold_masking(b, inst, x, y);
        return choice ? choice : fold_masking(b, inst, y, x);
    }
    return ir_op_kind(inst->op) == OPCODE_SHIFT && ir_is_zero(x) ? x : NULL;
}

/* Against a constant, a comparison that agrees at the least and the greatest value agrees between them. */
static IrValue *compare_range(IrBuilder *b, IrValue *inst, IrValue *x, uint64_t k)
{
    uint64_t greatest = possible_bits(x, BITS_DEPTH), sign = (uint64_t)1 << (width(x) - 1);
    switch (inst->op) {
    case SpvOpIEqual:
    case SpvOpINotEqual:
        return k & ~greatest ? ir_int(b->module, inst->type, inst->op == SpvOpINotEqual) : NULL;
    case SpvOpULessThan:
    case SpvOpUGreaterThanEqual:
        return !k || greatest < k ? ir_int(b->module, inst->type, (inst->op == SpvOpULessThan) == (k != 0)) : NULL;
    case SpvOpUGreaterThan:
    case SpvOpULessThanEqual:
        return greatest <= k ? ir_int(b->module, inst->type, inst->op == SpvOpULessThanEqual) : NULL;
    case SpvOpSLessThan:
    case SpvOpSGreaterThanEqual:
        return k == sign ? ir_int(b->module, inst->type, inst->op == SpvOpSGreaterThanEqual) : NULL;
    case SpvOpSGreaterThan:
    case SpvOpSLessThanEqual:
        return k == sign - 1 ? ir_int(b->module, inst->type, inst->op == SpvOpSLessThanEqual) : NULL;
    default:
        return NULL;
    }
}

IrValue *fold_comparison(IrBuilder *b, IrValue *inst)
{
    IrValue *x = ir_operand(inst, 0);
    IrValue *y = ir_operand(inst, 1);
    uint64_t k = 0;
    if (x == y) {
        IrValue *zero = ir_zero(b->module, x->type);
        return fold_evaluate(b->module, inst, zero, zero);
    }
    /* Whether a power of two divides a number does not depend on its sign. */
    if ((inst->op == SpvOpIEqual || inst->op == SpvOpINotEqual) && ir_is_zero(y) && match_binary(x, SpvOpSRem, &k) &&
        k && !(k & (k - 1))) {
        inst->operands[0] = ir_build_binary_int(b, SpvOpBitwiseAnd, ir_operand(x, 0), (int64_t)(k - 1));
        return inst;
    }
    return ir_match_int(y, &k) ? compare_range(b, inst, x, k) : NULL;
}

IrValue *fold_resize(IrBuilder *b, IrValue *inst)
{
    IrValue *x = ir_operand(inst, 0);
    if ((inst->flags | x->flags) & IR_SATURATE)
        return NULL;
    bool narrows = width(inst) < width(x);
    if (x->op != SpvOpUConvert && x->op != SpvOpSConvert)
        return narrows && width(x) <= 64 ? skip_unwanted(inst, fold_mask(width(inst))) : NULL;
    IrValue *source = ir_operand(x, 0);
    bool extended = width(source) < width(x);
    if (narrows || (extended && (x->op == SpvOpUConvert || inst->op == SpvOpSConvert)))
        return ir_build_resize(b, source, inst->type, x->op == SpvOpSConvert);
    if (!extended && inst->op == SpvOpUConvert && source->type == inst->type && width(inst) <= 64)
        return ir_build_binary_int(b, SpvOpBitwiseAnd, source, (int64_t)fold_mask(width(x)));
    return NULL;
}

static IrOp opposite_comparison(IrOp op)
{
    static const struct {
        IrOp one, other;
    } opposites[] = {
        { SpvOpIEqual, SpvOpINotEqual },
        { SpvOpUGreaterThan, SpvOpULessThanEqual },
        { SpvOpSGreaterThan, SpvOpSLessThanEqual },
        { SpvOpUGreaterThanEqual, SpvOpULessThan },
        { SpvOpSGreaterThanEqual, SpvOpSLessThan },
    };
    for (size_t i = 0; i < COUNT_OF(opposites); i++)
        if (op == opposites[i].one || op == opposites[i].other)
            return op == opposites[i].one ? opposites[i].other : opposites[i].one;
    return SpvOpNop;
}

IrValue *fold_logic(IrBuilder *b, IrValue *inst)
{
    IrValue *x = ir_operand(inst, 0);
    if (inst->op == SpvOpLogicalNot) {
        IrOp opposite = opposite_comparison(x->op);
        if (opposite != SpvOpNop)
            return ir_build_compare(b, opposite, ir_operand(x, 0), ir_operand(x, 1));
        return x->op == SpvOpLogicalNot ? ir_operand(x, 0) : NULL;
    }
    IrValue *y = ir_operand(inst, 1);
    uint64_t k = 0;
    bool equality = inst->op == SpvOpLogicalEqual || inst->op == SpvOpLogicalNotEqual;
    if (!ir_match_int(y, &k))
        return x == y && !equality ? x : NULL;
    if (k == (inst->op == SpvOpLogicalAnd || inst->op == SpvOpLogicalEqual))
        return x;
    return equality ? ir_build_unary(b, SpvOpLogicalNot, x) : y;
}

/* Select(c, x, false) stays: as LogicalAnd, an undefined x would spoil the result even where c is false. */
IrValue *fold_select(IrBuilder *b, IrValue *inst)
{
    IrValue *condition = ir_operand(inst, 0);
    IrValue *x = ir_operand(inst, 1);
    IrValue *y = ir_operand(inst, 2);
    uint64_t k = 0;
    if (ir_match_int(condition, &k))
        return k ? x : y;
    if (x == y || y->op == SpvOpUndef)
        return x;
    if (x->op == SpvOpUndef)
        return y;
    if (condition->op == SpvOpLogicalNot)
        return ir_build_like(b, inst, inst->type, (IrValue *[]){ ir_operand(condition, 0), y, x }, 3);
    if (inst->type == condition->type && ir_match_int(x, &k) && ir_match_int(y, &k))
        return k ? ir_build_unary(b, SpvOpLogicalNot, condition) : condition;
    return fold_generic_choice(b, inst);
}
