/* Arithmetic, logic and comparisons. */
#include "spirv/opcodes.h"
#include "translate/translator.h"

typedef struct Operation {
    const char *pattern;
    const char *if_no_wrap; /* the signed form, from which a compiler learns how a loop's counter behaves */
} Operation;

static const Operation operations[] = {
    [SpvOpSNegate] = { "-$w0" },
    [SpvOpFNegate] = { "-$0" },
    [SpvOpIAdd] = { "$0 + $1", "$s0 + $s1" },
    [SpvOpFAdd] = { "$0 + $1" },
    [SpvOpISub] = { "$0 - $1", "$s0 - $s1" },
    [SpvOpFSub] = { "$0 - $1" },
    [SpvOpIMul] = { "$w0 * $w1", "$s0 * $s1" },
    [SpvOpFMul] = { "$0 * $1" },
    [SpvOpUDiv] = { "$0 / $1" },
    [SpvOpSDiv] = { "$s0 / $s1" },
    [SpvOpFDiv] = { "$0 / $1" },
    [SpvOpUMod] = { "$0 % $1" },
    [SpvOpSRem] = { "$s0 % $s1" },
    [SpvOpSMod] = { "$s0 % $s1 + ((($s0 % $s1 != ($n0)0) & (($s0 ^ $s1) < ($n0)0)) ? $s1 : ($n0)0)" },
    [SpvOpFRem] = { "fmod($0, $1)" },
    [SpvOpFMod] = { "copysign(((fmod($0, $1) != ($T)0) & (signbit($0) != signbit($1))) ? fmod($0, $1) + $1 : "
                    "fmod($0, $1), $1)" },
    [SpvOpVectorTimesScalar] = { "$0 * $1" },
    [SpvOpIAddCarry] = { "($T){ $0 + $1, hadd($0, $1) >> $h0 }" },
    [SpvOpISubBorrow] = { "($T){ $0 - $1, min(sub_sat($1, $0), ($t0)1) }" },
    [SpvOpUMulExtended] = { "($T){ $w0 * $w1, mul_hi($0, $1) }" },
    [SpvOpSMulExtended] = { "($T){ $w0 * $w1, as_$t0(mul_hi($s0, $s1)) }" },

    [SpvOpAny] = { "any($0)" },
    [SpvOpAll] = { "all($0)" },
    [SpvOpIsNan] = { "isnan($0)" },
    [SpvOpIsInf] = { "isinf($0)" },
    [SpvOpIsFinite] = { "isfinite($0)" },
    [SpvOpIsNormal] = { "isnormal($0)" },
    [SpvOpSignBitSet] = { "signbit($0)" },
    [SpvOpLessOrGreater] = { "($0 < $1) | ($0 > $1)" },
    [SpvOpOrdered] = { "($0 == $0) & ($1 == $1)" },
    [SpvOpUnordered] = { "($0 != $0) | ($1 != $1)" },
    [SpvOpLogicalEqual] = { "$0 == $1" },
    [SpvOpLogicalNotEqual] = { "$0 != $1" },
    [SpvOpLogicalOr] = { "$0 | $1" },
    [SpvOpLogicalAnd] = { "$0 & $1" },
    [SpvOpLogicalNot] = { "!$0" },
    [SpvOpIEqual] = { "$0 == $1" },
    [SpvOpINotEqual] = { "$0 != $1" },
    [SpvOpUGreaterThan] = { "$0 > $1" },
    [SpvOpSGreaterThan] = { "$s0 > $s1" },
    [SpvOpUGreaterThanEqual] = { "$0 >= $1" },
    [SpvOpSGreaterThanEqual] = { "$s0 >= $s1" },
    [SpvOpULessThan] = { "$0 < $1" },
    [SpvOpSLessThan] = { "$s0 < $s1" },
    [SpvOpULessThanEqual] = { "$0 <= $1" },
    [SpvOpSLessThanEqual] = { "$s0 <= $s1" },
    [SpvOpFOrdEqual] = { "$0 == $1" },
    [SpvOpFUnordEqual] = { "!(($0 < $1) | ($0 > $1))" },
    [SpvOpFOrdNotEqual] = { "($0 < $1) | ($0 > $1)" },
    [SpvOpFUnordNotEqual] = { "$0 != $1" },
    [SpvOpFOrdLessThan] = { "$0 < $1" },
    [SpvOpFUnordLessThan] = { "!($0 >= $1)" },
    [SpvOpFOrdGreaterThan] = { "$0 > $1" },
    [SpvOpFUnordGreaterThan] = { "!($0 <= $1)" },
    [SpvOpFOrdLessThanEqual] = { "$0 <= $1" },
    [SpvOpFUnordLessThanEqual] = { "!($0 > $1)" },
    [SpvOpFOrdGreaterThanEqual] = { "$0 >= $1" },
    [SpvOpFUnordGreaterThanEqual] = { "!($0 < $1)" },

    [SpvOpShiftRightLogical] = { "$0 >> $c1" },
    [SpvOpShiftRightArithmetic] = { "$s0 >> $c1" },
    [SpvOpShiftLeftLogical] = { "$w0 << $c1" },
    [SpvOpBitwiseOr] = { "$0 | $1" },
    [SpvOpBitwiseXor] = { "$0 ^ $1" },
    [SpvOpBitwiseAnd] = { "$0 & $1" },
    [SpvOpNot] = { "~$0" },
    [SpvOpBitFieldInsert] = { "bitfield_insert($0, $1, (uint)$2, (uint)$3)" },
    [SpvOpBitFieldSExtract] = { "bitfield_extract_signed($0, (uint)$1, (uint)$2)" },
    [SpvOpBitFieldUExtract] = { "bitfield_extract_unsigned($0, (uint)$1, (uint)$2)" },
    [SpvOpBitReverse] = { "bit_reverse($0)" },
    [SpvOpBitCount] = { "convert_$T(popcount($0))" },
};

/* A vector condition must be as wide as what it chooses between. */
static void write_select(Translator *t, Instruction inst)
{
    const Type *type = clc_result_type(t, inst);
    Operand condition = clc_operand(t, inst, 3);
    const char *mask = condition.text;
    if (condition.type->lanes > 1 && type->bits != 32)
        mask = clc_format(t, "convert_%s(%s)", clc_integer_name(t, type->bits, type->lanes, true), mask);
    Operand yes = clc_operand(t, inst, 4), no = clc_operand(t, inst, 5), whole = yes;
    bool keeps_alternatives = clc_keeps_alternatives(type);
    if (!keeps_alternatives || !type->is_handle)
        whole = *clc_result(t, inst, clc_format(t, "%s ? %s : %s", mask, yes.text, no.text));
    if (keeps_alternatives)
        clc_alias(t, inst, clc_either(t, whole, mask, yes, no));
}

static void write_dot(Translator *t, Instruction inst)
{
    Operand x = clc_operand(t, inst, 3), y = clc_operand(t, inst, 4);
    Lines sum = { 0 };
    if (x.type->lanes <= 4)
        clc_print(t, &sum, "dot(%s, %s)", x.text, y.text);
    for (uint32_t i = 0; x.type->lanes > 4 && i < x.type->lanes; i++)
        clc_print(t, &sum, "%s%s * %s", i ? " + " : "", clc_lane(t, x, i).text, clc_lane(t, y, i).text);
    clc_result(t, inst, clc_text(&sum));
}

/* A scalar holds four bytes. */
static const char *dot_factor(Translator *t, Operand operand, uint32_t lane, bool is_signed)
{
    if (operand.type->lanes == 1)
        return clc_format(t, "(%s)(%s >> %u)", is_signed ? "char" : "uchar", operand.text, lane * 8);
    return is_signed ? clc_signed(t, clc_lane(t, operand, lane)) : clc_lane(t, operand, lane).text;
}

static void write_integer_dot(Translator *t, Instruction inst)
{
    const Type *type = clc_result_type(t, inst);
    bool accumulates = inst.op == SpvOpSDotAccSat || inst.op == SpvOpUDotAccSat || inst.op == SpvOpSUDotAccSat;
    bool x_is_signed = inst.op != SpvOpUDot && inst.op != SpvOpUDotAccSat;
    bool y_is_signed = inst.op == SpvOpSDot || inst.op == SpvOpSDotAccSat;
    Operand x = clc_operand(t, inst, 3), y = clc_operand(t, inst, 4);
    const char *wide = type->bits == 64 ? "ulong" : "uint";
    Lines sum = { 0 };
    for (uint32_t i = 0; i < (x.type->lanes == 1 ? 4 : x.type->lanes); i++)
        clc_print(t, &sum, "%s(%s)%s * (%s)%s", i ? " + " : "", wide, dot_factor(t, x, i, x_is_signed), wide,
                  dot_factor(t, y, i, y_is_signed));
    const char *text = clc_text(&sum);
    if (accumulates) {
        const char *name = clc_integer_name(t, type->bits, 1, x_is_signed);
        text = clc_format(t, "add_sat((%s)(%s), (%s)%s)", name, text, name, clc_operand(t, inst, 5).text);
    }
    clc_result(t, inst, text);
}

static const char *pattern_of(Translator *t, Instruction inst)
{
    switch (inst.op) {
    case SpvOpPtrEqual:
        return "$0 == $1";
    case SpvOpPtrNotEqual:
        return "$0 != $1";
    case SpvOpPtrDiff:
        return "$0 - $1";
    case SpvOpExpectKHR:
        return "$0";
    }
    if (inst.op >= CLC_COUNT(operations) || !operations[inst.op].pattern)
        return NULL;
    const Decorations *decorations = &clc_value(t, clc_word(t, inst, 2))->decorations;
    if (decorations->has_rounding && decorations->rounding != SpvFPRoundingModeRTE)
        clc_refuse(t, "sets the rounding mode of arithmetic");
    const Operation *operation = &operations[inst.op];
    return decorations->no_signed_wrap && operation->if_no_wrap ? operation->if_no_wrap : operation->pattern;
}

bool clc_arithmetic(Translator *t, Instruction inst)
{
    const char *pattern = pattern_of(t, inst);
    if (pattern)
        clc_result(t, inst, clc_expand(t, inst, 3, pattern));
    else if (inst.op == SpvOpSelect)
        write_select(t, inst);
    else if (inst.op == SpvOpDot)
        write_dot(t, inst);
    else if (opcode_kind(inst.op) == OPCODE_INTEGER_DOT)
        write_integer_dot(t, inst);
    else
        return false;
    return true;
}
