/* Division of integers that have several limbs, by a function that each width gets once.
 *
 * It is long division with digits estimated by the device's 32-bit division: the top 32 bits of what remains, over the
 * top 16 bits of the divisor rounded up. An estimate is never too large, and each takes about 15 bits off the rest. */
#include "backend/lower/integers.h"

enum { DIVISOR_BITS = 16 };

typedef struct Divisor {
    IrValue *whole;
    IrValue *top;     /* 32 bits; whole <= top << dropped */
    IrValue *dropped; /* 32 bits */
} Divisor;

/* The 32 bits of x from bit `first`. */
static IrValue *word_at(IrBuilder *b, IrValue *x, IrValue *first)
{
    return ir_build_resize(b, integer_shift(b, SpvOpShiftRightLogical, x, first), first->type, false);
}

/* How many bits x has beyond `kept`, but at least `floor`. */
static IrValue *excess_bits(IrBuilder *b, IrValue *x, uint32_t kept, IrValue *floor)
{
    return integer_max(b, ir_build_binary_int(b, SpvOpISub, integer_bit_length(b, x), kept), floor, true);
}

static Divisor prepare_divisor(IrBuilder *b, IrValue *dividend, IrValue *whole)
{
    /* When the dividend fits in a word, so does any divisor that matters, and the first digit is exact. */
    IrValue *zero = ir_u32(b->module, 0);
    IrValue *one_word = integer_low_mask(b->module, dividend->type, LIMB_BITS);
    IrValue *small = ir_build_compare(b, SpvOpULessThanEqual, dividend, one_word);
    IrValue *dropped = ir_build_select(b, small, zero, excess_bits(b, whole, DIVISOR_BITS, zero));
    IrValue *top = word_at(b, whole, dropped);
    IrValue *round_up = ir_build_resize(b, ir_build_compare(b, SpvOpINotEqual, dropped, zero), zero->type, false);
    return (Divisor){ .whole = whole, .top = ir_build_binary(b, SpvOpIAdd, top, round_up), .dropped = dropped };
}

/* Takes one digit off *remainder, which is at least the divisor, and adds it to *quotient. */
static void take_digit(IrBuilder *b, const Divisor *divisor, IrValue **quotient, IrValue **remainder)
{
    IrValue *first = excess_bits(b, *remainder, LIMB_BITS, divisor->dropped);
    IrValue *digit = ir_build_binary(b, SpvOpUDiv, word_at(b, *remainder, first), divisor->top);
    digit = ir_build_resize(b, integer_max(b, digit, ir_u32(b->module, 1), false), divisor->whole->type, false);
    IrValue *place = ir_build_binary(b, SpvOpISub, first, divisor->dropped);
    IrValue *product = ir_build_binary(b, SpvOpIMul, digit, divisor->whole);
    *remainder = ir_build_binary(b, SpvOpISub, *remainder, integer_shift(b, SpvOpShiftLeftLogical, product, place));
    *quotient = ir_build_binary(b, SpvOpIAdd, *quotient, integer_shift(b, SpvOpShiftLeftLogical, digit, place));
}

static void build_divider(IrFunction *function, const IrType *type)
{
    IrModule *module = function->module;
    IrValue *dividend = ir_parameter_new(function, type);
    IrValue *whole = ir_parameter_new(function, type);
    IrBlock *entry = ir_block_new(function, NULL);
    IrBlock *header = ir_block_new(function, NULL);
    IrBlock *body = ir_block_new(function, NULL);
    IrBlock *done = ir_block_new(function, NULL);

    IrBuilder b = ir_builder_at_end(entry);
    Divisor divisor = prepare_divisor(&b, dividend, whole);
    /* Dividing by zero gives an unspecified value in OpenCL C, so it must not hang. */
    IrValue *defined = ir_build_compare_int(&b, SpvOpINotEqual, whole, 0);
    ir_build_branch(&b, header);

    b = ir_builder_at_end(header);
    IrValue *results[2];
    for (size_t i = 0; i < COUNT_OF(results); i++)
        results[i] = ir_build_phi(&b, type);
    IrValue *quotient = results[0];
    IrValue *remainder = results[1];
    ir_phi_add(module, quotient, ir_zero(module, type), entry);
    ir_phi_add(module, remainder, dividend, entry);
    IrValue *more = ir_build_compare(&b, SpvOpUGreaterThanEqual, remainder, whole);
    ir_build_branch_if(&b, ir_build_binary(&b, SpvOpLogicalAnd, more, defined), body, done);

    b = ir_builder_at_end(body);
    take_digit(&b, &divisor, &quotient, &remainder);
    ir_phi_add(module, results[0], quotient, body);
    ir_phi_add(module, results[1], remainder, body);
    ir_build_branch(&b, header);

    b = ir_builder_at_end(done);
    ir_build_return(&b, ir_build_construct(&b, function->value.type, results));
}

/* The function that returns the unsigned quotient and remainder. */
static IrFunction *divider(IrModule *module, const IrType *type)
{
    const char *name = arena_printf(module->arena, "kiln.divide.i%u", type->bits);
    IrFunction *function = ir_find_function(module, name);
    if (!function) {
        const IrType *members[] = { type, type };
        function = ir_function_new(module, name, ir_type_struct(module, members, COUNT_OF(members), false));
        build_divider(function, type);
    }
    return function;
}

static IrValue *divide_limbs(IrBuilder *b, const IrValue *inst, IrValue *x, IrValue *y)
{
    bool wants_remainder = integer_wants_remainder(inst);
    uint64_t constant = 0;
    if (ir_match_int(y, &constant) && constant && !(constant & (constant - 1)))
        return wants_remainder ? ir_build_binary_int(b, SpvOpBitwiseAnd, x, (int64_t)(constant - 1))
                               : ir_build_binary_int(b, SpvOpShiftRightLogical, x, __builtin_ctzll(constant));
    IrValue *arguments[] = { x, y };
    return ir_build_extract(b, ir_build_call(b, divider(b->module, x->type), arguments), wants_remainder);
}

IrValue *integer_divide_by(IrBuilder *b, const IrValue *inst, UnsignedDivision *divide)
{
    IrValue *x = ir_operand(inst, 0);
    IrValue *y = ir_operand(inst, 1);
    if (inst->op == SpvOpUDiv || inst->op == SpvOpUMod)
        return divide(b, inst, x, y);

    bool y_is_positive = y->op == SpvOpConstant && !ir_constant_bits(y, y->type->bits - 1, 1);
    IrValue *x_negative = integer_is_negative(b, x);
    IrValue *y_negative = integer_is_negative(b, y);
    IrValue *signs_differ = ir_build_binary(b, SpvOpLogicalNotEqual, x_negative, y_negative);
    IrValue *divisor = y_is_positive ? y : integer_negate_if(b, y_negative, y);
    IrValue *result = divide(b, inst, integer_negate_if(b, x_negative, x), divisor);
    result = integer_negate_if(b, inst->op == SpvOpSDiv ? signs_differ : x_negative, result);
    if (inst->op != SpvOpSMod)
        return result;
    /* SMod has the divisor's sign. */
    IrValue *wrong =
        ir_build_binary(b, SpvOpLogicalAnd, signs_differ, ir_build_compare_int(b, SpvOpINotEqual, result, 0));
    return ir_build_select(b, wrong, ir_build_binary(b, SpvOpIAdd, result, y), result);
}

IrValue *integer_expand_division(IrBuilder *b, const IrValue *inst)
{
    return integer_divide_by(b, inst, divide_limbs);
}
