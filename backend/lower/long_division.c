/* Divides longs as words where their values allow.
 *
 * GPUs have no 64-bit division, and what their compilers put in its place takes over 600 instructions. Most such
 * divisions come from size_t and have small operands. Where that cannot be seen, it is tested at run time. */
#include "backend/lower/integers.h"

static IrValue *word_from(IrBuilder *b, IrValue *x, uint32_t first)
{
    if (first)
        x = ir_build_binary_int(b, SpvOpShiftRightLogical, x, first);
    return ir_build_resize(b, x, ir_type_int(b->module, LIMB_BITS), false);
}

static IrValue *divide_words(IrBuilder *b, const IrValue *inst, IrValue *x, IrValue *y)
{
    IrValue *dividend = word_from(b, x, 0), *divisor = word_from(b, y, 0);
    IrValue *result = ir_build_binary(b, integer_wants_remainder(inst) ? SpvOpUMod : SpvOpUDiv, dividend, divisor);
    return ir_build_resize(b, result, inst->type, false);
}

/* The dividend fits a word. A divisor that does not is the larger of the two. */
static IrValue *divide_word(IrBuilder *b, const IrValue *inst, IrValue *x, IrValue *y)
{
    IrValue *fits = ir_build_compare_int(b, SpvOpIEqual, word_from(b, y, LIMB_BITS), 0);
    IrValue *result = divide_words(b, inst, x, ir_build_select(b, fits, y, ir_int(b->module, y->type, 1)));
    return ir_build_select(b, fits, result, integer_wants_remainder(inst) ? x : ir_zero(b->module, x->type));
}

/* The divisor fits a word, and the dividend has one bit more, as a sum of two ids has. Brings that bit down last. */
static IrValue *divide_sum(IrBuilder *b, const IrValue *inst, IrValue *x, IrValue *y)
{
    IrValue *half = word_from(b, x, 1), *divisor = word_from(b, y, 0);
    IrValue *left = ir_build_binary(b, SpvOpUMod, half, divisor);
    IrValue *odd = ir_build_binary_int(b, SpvOpBitwiseAnd, word_from(b, x, 0), 1);
    IrValue *added = ir_build_binary(b, SpvOpIAdd, left, odd);
    IrValue *room = ir_build_binary(b, SpvOpISub, divisor, left);
    IrValue *digit = ir_build_compare(b, SpvOpUGreaterThanEqual, added, room);
    if (integer_wants_remainder(inst)) {
        IrValue *reduced = ir_build_binary(b, SpvOpISub, added, room);
        IrValue *remainder = ir_build_select(b, digit, reduced, ir_build_binary(b, SpvOpIAdd, added, left));
        return ir_build_resize(b, remainder, x->type, false);
    }
    IrValue *quotient = ir_build_resize(b, ir_build_binary(b, SpvOpUDiv, half, divisor), x->type, false);
    quotient = ir_build_binary_int(b, SpvOpShiftLeftLogical, quotient, 1);
    return ir_build_binary(b, SpvOpBitwiseOr, quotient, ir_build_resize(b, digit, x->type, false));
}

static IrValue *divide_after_test(IrBuilder *b, const IrValue *inst)
{
    IrValue *x = ir_operand(inst, 0), *y = ir_operand(inst, 1);
    IrValue *high = word_from(b, ir_build_binary(b, SpvOpBitwiseOr, x, y), LIMB_BITS);
    IrIf small = ir_begin_if(b, ir_build_compare_int(b, SpvOpIEqual, high, 0));
    IrValue *quick = divide_words(b, inst, x, y);
    ir_begin_else(b, &small);
    IrValue *slow = ir_build_binary(b, inst->op, x, y);
    ir_end_if(b, &small);
    return ir_if_result(b, &small, quick, slow);
}

void integer_shorten_division(IrValue *inst, uint64_t dividend, uint64_t divisor)
{
    IrBuilder b = ir_builder_before(inst);
    if (dividend <= UINT32_MAX)
        ir_replace(inst, integer_divide_by(&b, inst, divisor <= UINT32_MAX ? divide_words : divide_word));
    else if (dividend / 2 <= UINT32_MAX && divisor <= UINT32_MAX)
        ir_replace(inst, integer_divide_by(&b, inst, divide_sum));
    else if (!ir_is_constant(ir_operand(inst, 1))) /* drivers multiply instead */
        ir_replace(inst, divide_after_test(&b, inst));
}
