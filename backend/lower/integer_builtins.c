/* Integer builtins that the target lacks become plain arithmetic: on Vulkan all of OpenCL.std's, and anywhere those of
 * an illegal width or from an extension that is not permitted.
 *
 * Requires nothing. Works on vectors of any length and integers of any width, and may add more of both. Uses bit
 * instructions and GLSL.std.450 on 32 bits only, as every Vulkan device has those. */
#include "backend/lower/integers.h"
#include "backend/passes.h"

static uint32_t width_of(const IrValue *x)
{
    return ir_type_scalar(x->type)->bits;
}

/* Integers of `bits`, in as many lanes as x has. */
static const IrType *with_width(IrBuilder *b, const IrValue *x, uint32_t bits)
{
    return ir_type_like(b->module, x->type, ir_type_int(b->module, bits));
}

static IrValue *to_width(IrBuilder *b, IrValue *x, uint32_t bits, bool is_signed)
{
    return ir_build_resize(b, x, with_width(b, x, bits), is_signed);
}

static bool has_glsl_form(const IrBuilder *b, const IrValue *x)
{
    return legality_is_vulkan(b->module) && width_of(x) == LIMB_BITS;
}

/* ---- Building blocks ---- */

static IrValue *bit_range(IrModule *module, const IrType *type, uint32_t first, uint32_t end)
{
    uint64_t *words = ARENA_ARRAY(module->arena, uint64_t, (ir_type_scalar(type)->bits + 63) / 64);
    for (uint32_t bit = first; bit < end; bit++)
        words[bit / 64] |= UINT64_C(1) << bit % 64;
    IrValue *scalar = ir_constant(module, ir_type_scalar(type), words);
    if (scalar->type == type)
        return scalar;
    IrValue **lanes = ARENA_ARRAY(module->arena, IrValue *, type->count);
    for (uint32_t i = 0; i < type->count; i++)
        lanes[i] = scalar;
    return ir_constant_composite(module, type, lanes);
}

IrValue *integer_low_mask(IrModule *module, const IrType *type, uint32_t count)
{
    return bit_range(module, type, 0, count);
}

IrValue *integer_minimum(IrModule *module, const IrType *type, bool is_signed)
{
    uint32_t bits = ir_type_scalar(type)->bits;
    return bit_range(module, type, bits - is_signed, bits);
}

IrValue *integer_maximum(IrModule *module, const IrType *type, bool is_signed)
{
    return integer_low_mask(module, type, ir_type_scalar(type)->bits - is_signed);
}

IrValue *integer_is_negative(IrBuilder *b, IrValue *x)
{
    return ir_build_compare_int(b, SpvOpSLessThan, x, 0);
}

IrValue *integer_negate_if(IrBuilder *b, IrValue *condition, IrValue *x)
{
    return ir_build_select(b, condition, ir_build_unary(b, SpvOpSNegate, x), x);
}

static IrValue *is_less(IrBuilder *b, IrValue *x, IrValue *y, bool is_signed)
{
    return ir_build_compare(b, is_signed ? SpvOpSLessThan : SpvOpULessThan, x, y);
}

IrValue *integer_min(IrBuilder *b, IrValue *x, IrValue *y, bool is_signed)
{
    if (has_glsl_form(b, x))
        return ir_build_binary(b, is_signed ? IR_GLSL(SMin) : IR_GLSL(UMin), x, y);
    return ir_build_select(b, is_less(b, x, y, is_signed), x, y);
}

IrValue *integer_max(IrBuilder *b, IrValue *x, IrValue *y, bool is_signed)
{
    if (has_glsl_form(b, x))
        return ir_build_binary(b, is_signed ? IR_GLSL(SMax) : IR_GLSL(UMax), x, y);
    return ir_build_select(b, is_less(b, x, y, is_signed), y, x);
}

IrValue *integer_shift(IrBuilder *b, IrOp op, IrValue *x, IrValue *amount)
{
    amount = to_width(b, amount, width_of(x), false);
    if (amount->type != x->type)
        amount = ir_build_splat(b, amount, x->type->count);
    return ir_build_binary(b, op, x, amount);
}

static IrOp right_shift(bool is_signed)
{
    return is_signed ? SpvOpShiftRightArithmetic : SpvOpShiftRightLogical;
}

/* The 32 bits of x from bit `first`, with zeros past its end. */
static IrValue *word_of(IrBuilder *b, IrValue *x, uint32_t first)
{
    return to_width(b, first ? ir_build_binary_int(b, SpvOpShiftRightLogical, x, first) : x, LIMB_BITS, false);
}

IrValue *integer_bit_length(IrBuilder *b, IrValue *x)
{
    IrValue *length = NULL;
    for (uint32_t first = 0; first < width_of(x); first += LIMB_BITS) {
        IrValue *word = word_of(b, x, first);
        IrValue *here = NULL;
        if (legality_is_vulkan(b->module))
            here = ir_build_binary_int(b, SpvOpIAdd, ir_build_unary(b, IR_GLSL(FindUMsb), word), first + 1);
        else
            here = ir_build_binary(b, SpvOpISub, ir_int(b->module, word->type, first + LIMB_BITS),
                                   ir_build_unary(b, IR_CL(Clz), word));
        length = length ? ir_build_select(b, ir_build_compare_int(b, SpvOpIEqual, word, 0), length, here) : here;
    }
    return length;
}

/* The whole product, in at least a word. */
static IrValue *multiply_wide(IrBuilder *b, IrValue *x, IrValue *y, bool is_signed)
{
    uint32_t bits = 2 * width_of(x) < LIMB_BITS ? LIMB_BITS : 2 * width_of(x);
    IrValue *wide = to_width(b, x, bits, is_signed);
    return ir_build_binary(b, SpvOpIMul, wide, to_width(b, y, bits, is_signed));
}

IrValue *integer_multiply_high(IrBuilder *b, IrValue *x, IrValue *y, bool is_signed)
{
    if (has_glsl_form(b, x)) {
        const IrType *halves[] = { x->type, x->type };
        const IrType *pair = ir_type_struct(b->module, halves, COUNT_OF(halves), false);
        return ir_build_extract(b, IR_BUILD(b, is_signed ? SpvOpSMulExtended : SpvOpUMulExtended, pair, x, y), 1);
    }
    if (width_of(x) == LIMB_BITS)
        return ir_build_binary(b, is_signed ? IR_CL(SMul_hi) : IR_CL(UMul_hi), x, y);
    IrValue *high = ir_build_binary_int(b, SpvOpShiftRightLogical, multiply_wide(b, x, y, is_signed), width_of(x));
    return ir_build_resize(b, high, x->type, false);
}

static IrValue *add_saturated(IrBuilder *b, IrOp op, IrValue *x, IrValue *y, bool is_signed)
{
    IrModule *module = b->module;
    bool adds = op == SpvOpIAdd;
    IrValue *result = ir_build_binary(b, op, x, y);
    if (!is_signed)
        return ir_build_select(b, is_less(b, adds ? result : x, y, false), ir_int(module, x->type, adds ? -1 : 0),
                               result);
    /* Without overflow, the result is below x exactly when something negative was added. */
    IrValue *goes_down = ir_build_compare_int(b, adds ? SpvOpSLessThan : SpvOpSGreaterThan, y, 0);
    IrValue *overflow = ir_build_binary(b, SpvOpLogicalNotEqual, goes_down, is_less(b, result, x, true));
    IrValue *limit =
        ir_build_select(b, goes_down, integer_minimum(module, x->type, true), integer_maximum(module, x->type, true));
    return ir_build_select(b, overflow, limit, result);
}

static IrValue *count_ones(IrBuilder *b, IrValue *x, const IrType *type)
{
    IrOp op = legality_is_vulkan(b->module) ? SpvOpBitCount : IR_CL(Popcount);
    IrValue *count = NULL;
    for (uint32_t first = 0; first < width_of(x); first += LIMB_BITS) {
        IrValue *here = ir_build_unary(b, op, word_of(b, x, first));
        count = count ? ir_build_binary(b, SpvOpIAdd, count, here) : here;
    }
    return ir_build_resize(b, count, type, false);
}

static bool has_bit_instructions(const IrModule *module)
{
    return legality_is_vulkan(module) || target_prefers_capability(module->target, SpvCapabilityBitInstructions);
}

static IrValue *reverse_word(IrBuilder *b, IrValue *x)
{
    if (has_bit_instructions(b->module))
        return ir_build_unary(b, SpvOpBitReverse, x);
    uint32_t mask = UINT32_MAX;
    for (uint32_t distance = LIMB_BITS / 2; distance > 0; distance /= 2) {
        mask ^= mask << distance;
        IrValue *down = ir_build_binary_int(b, SpvOpShiftRightLogical, x, distance);
        down = ir_build_binary_int(b, SpvOpBitwiseAnd, down, mask);
        IrValue *up = ir_build_binary_int(b, SpvOpBitwiseAnd, x, mask);
        x = ir_build_binary(b, SpvOpBitwiseOr, down, ir_build_binary_int(b, SpvOpShiftLeftLogical, up, distance));
    }
    return x;
}

/* ---- The builtins ---- */

typedef struct Call {
    const IrValue *inst;
    IrValue *x, *y, *z; /* its first operands */
    bool is_signed;
} Call;

static IrValue *expand_abs(IrBuilder *b, const Call *call)
{
    if (!call->is_signed)
        return call->x;
    if (has_glsl_form(b, call->x))
        return ir_build_unary(b, IR_GLSL(SAbs), call->x);
    return integer_negate_if(b, integer_is_negative(b, call->x), call->x);
}

static IrValue *expand_abs_diff(IrBuilder *b, const Call *call)
{
    IrValue *difference = ir_build_binary(b, SpvOpISub, call->x, call->y);
    return integer_negate_if(b, is_less(b, call->x, call->y, call->is_signed), difference);
}

static IrValue *expand_add_sat(IrBuilder *b, const Call *call)
{
    return add_saturated(b, SpvOpIAdd, call->x, call->y, call->is_signed);
}

static IrValue *expand_sub_sat(IrBuilder *b, const Call *call)
{
    return add_saturated(b, SpvOpISub, call->x, call->y, call->is_signed);
}

/* x + y is 2 (x & y) + (x ^ y), and also 2 (x | y) - (x ^ y). */
static IrValue *halve_sum(IrBuilder *b, const Call *call, IrOp common, IrOp adjust)
{
    IrValue *differing = ir_build_binary(b, SpvOpBitwiseXor, call->x, call->y);
    IrValue *half = ir_build_binary_int(b, right_shift(call->is_signed), differing, 1);
    return ir_build_binary(b, adjust, ir_build_binary(b, common, call->x, call->y), half);
}

static IrValue *expand_hadd(IrBuilder *b, const Call *call)
{
    return halve_sum(b, call, SpvOpBitwiseAnd, SpvOpIAdd);
}

static IrValue *expand_rhadd(IrBuilder *b, const Call *call)
{
    return halve_sum(b, call, SpvOpBitwiseOr, SpvOpISub);
}

static IrValue *expand_min(IrBuilder *b, const Call *call)
{
    return integer_min(b, call->x, call->y, call->is_signed);
}

static IrValue *expand_max(IrBuilder *b, const Call *call)
{
    return integer_max(b, call->x, call->y, call->is_signed);
}

static IrValue *expand_clamp(IrBuilder *b, const Call *call)
{
    return integer_min(b, expand_max(b, call), call->z, call->is_signed);
}

static IrValue *expand_mul_hi(IrBuilder *b, const Call *call)
{
    return integer_multiply_high(b, call->x, call->y, call->is_signed);
}

static IrValue *expand_mad_hi(IrBuilder *b, const Call *call)
{
    return ir_build_binary(b, SpvOpIAdd, expand_mul_hi(b, call), call->z);
}

static IrValue *expand_mad_sat(IrBuilder *b, const Call *call)
{
    IrValue *product = multiply_wide(b, call->x, call->y, call->is_signed);
    IrValue *sum = ir_build_binary(b, SpvOpIAdd, product, ir_build_resize(b, call->z, product->type, call->is_signed));
    uint32_t value_bits = width_of(call->x) - call->is_signed;
    if (call->is_signed)
        sum = integer_max(b, sum, bit_range(b->module, sum->type, value_bits, width_of(sum)), true);
    sum = integer_min(b, sum, integer_low_mask(b->module, sum->type, value_bits), call->is_signed);
    return ir_build_resize(b, sum, call->x->type, false);
}

/* The result for operands past 24 bits is the implementation's choice. */
static IrValue *expand_mul24(IrBuilder *b, const Call *call)
{
    return ir_build_binary(b, SpvOpIMul, call->x, call->y);
}

static IrValue *expand_mad24(IrBuilder *b, const Call *call)
{
    return ir_build_binary(b, SpvOpIAdd, expand_mul24(b, call), call->z);
}

static IrValue *modulo_width(IrBuilder *b, IrValue *amount)
{
    uint32_t bits = width_of(amount);
    uint64_t constant = 0;
    if (ir_match_int(amount, &constant))
        return ir_int(b->module, amount->type, (int64_t)(constant % bits));
    if (bits & (bits - 1))
        return ir_build_binary_int(b, SpvOpUMod, amount, bits);
    return ir_build_binary_int(b, SpvOpBitwiseAnd, amount, bits - 1);
}

static IrValue *expand_rotate(IrBuilder *b, const Call *call)
{
    IrValue *x = call->x;
    IrValue *left = modulo_width(b, call->y);
    uint64_t constant = 0;
    IrValue *rest = ir_match_int(left, &constant)
                        ? ir_int(b->module, x->type, (int64_t)(width_of(x) - constant))
                        : ir_build_binary(b, SpvOpISub, ir_int(b->module, x->type, width_of(x)), left);
    IrValue *right = modulo_width(b, rest);
    IrValue *high = ir_build_binary(b, SpvOpShiftLeftLogical, x, left);
    return ir_build_binary(b, SpvOpBitwiseOr, high, ir_build_binary(b, SpvOpShiftRightLogical, x, right));
}

static IrValue *expand_upsample(IrBuilder *b, const Call *call)
{
    IrValue *high = ir_build_resize(b, call->x, call->inst->type, false);
    high = ir_build_binary_int(b, SpvOpShiftLeftLogical, high, width_of(call->x));
    return ir_build_binary(b, SpvOpBitwiseOr, high, ir_build_resize(b, call->y, call->inst->type, false));
}

static IrValue *expand_popcount(IrBuilder *b, const Call *call)
{
    return count_ones(b, call->x, call->inst->type);
}

static IrValue *expand_clz(IrBuilder *b, const Call *call)
{
    IrValue *length = integer_bit_length(b, call->x);
    IrValue *zeros = ir_build_binary(b, SpvOpISub, ir_int(b->module, length->type, width_of(call->x)), length);
    return ir_build_resize(b, zeros, call->inst->type, false);
}

static IrValue *expand_ctz(IrBuilder *b, const Call *call)
{
    IrValue *below = ir_build_binary_int(b, SpvOpISub, call->x, 1);
    below = ir_build_binary(b, SpvOpBitwiseAnd, below, ir_build_unary(b, SpvOpNot, call->x));
    return count_ones(b, below, call->inst->type);
}

static IrValue *expand_bit_reverse(IrBuilder *b, const Call *call)
{
    uint32_t bits = width_of(call->x);
    IrValue *result = NULL;
    for (uint32_t first = 0; first < bits; first += LIMB_BITS) {
        IrValue *word = reverse_word(b, word_of(b, call->x, first));
        uint32_t end = first + LIMB_BITS;
        if (end > bits)
            word = ir_build_binary_int(b, SpvOpShiftRightLogical, word, end - bits);
        word = ir_build_resize(b, word, call->x->type, false);
        if (end < bits)
            word = ir_build_binary_int(b, SpvOpShiftLeftLogical, word, bits - end);
        result = result ? ir_build_binary(b, SpvOpBitwiseOr, result, word) : word;
    }
    return result;
}

/* A bit field's offset and count are scalars. With a count of zero the shifts are undefined, and are not used. */
static IrValue *bits_beside(IrBuilder *b, const IrValue *x, IrValue *count)
{
    return ir_build_binary(b, SpvOpISub, ir_u32(b->module, width_of(x)), to_width(b, count, LIMB_BITS, false));
}

static IrValue *expand_field_extract(IrBuilder *b, const Call *call)
{
    IrValue *beside = bits_beside(b, call->x, call->z);
    IrValue *above = ir_build_binary(b, SpvOpISub, beside, to_width(b, call->y, LIMB_BITS, false));
    IrValue *field = integer_shift(b, SpvOpShiftLeftLogical, call->x, above);
    field = integer_shift(b, right_shift(call->is_signed), field, beside);
    return ir_build_select(b, ir_build_compare_int(b, SpvOpIEqual, call->z, 0), ir_zero(b->module, field->type), field);
}

static IrValue *expand_field_insert(IrBuilder *b, const Call *call)
{
    IrValue *count = ir_operand(call->inst, 3);
    IrValue *ones = ir_int(b->module, call->x->type, -1);
    IrValue *mask = integer_shift(b, SpvOpShiftRightLogical, ones, bits_beside(b, ones, count));
    mask = integer_shift(b, SpvOpShiftLeftLogical, mask, call->z);
    IrValue *changes =
        ir_build_binary(b, SpvOpBitwiseXor, call->x, integer_shift(b, SpvOpShiftLeftLogical, call->y, call->z));
    IrValue *result = ir_build_binary(b, SpvOpBitwiseXor, call->x, ir_build_binary(b, SpvOpBitwiseAnd, changes, mask));
    return ir_build_select(b, ir_build_compare_int(b, SpvOpIEqual, count, 0), call->x, result);
}

/* A scalar operand packs four bytes. */
static IrValue *dot_factors(IrBuilder *b, IrValue *x, const IrType *result, bool is_signed)
{
    if (x->type->kind != IR_TYPE_VECTOR)
        x = ir_build_bitcast(b, x, ir_type_vector(b->module, ir_type_int(b->module, 8), 4));
    return to_width(b, x, result->bits, is_signed);
}

static IrValue *expand_dot(IrBuilder *b, const Call *call)
{
    IrOp op = call->inst->op;
    IrValue *x = dot_factors(b, call->x, call->inst->type, call->is_signed);
    IrValue *y = dot_factors(b, call->y, call->inst->type, op == SpvOpSDot || op == SpvOpSDotAccSat);
    IrValue *products = ir_build_binary(b, SpvOpIMul, x, y);
    IrValue *sum = ir_build_extract(b, products, 0);
    for (uint32_t i = 1; i < products->type->count; i++)
        sum = ir_build_binary(b, SpvOpIAdd, sum, ir_build_extract(b, products, i));
    bool accumulates = op == SpvOpSDotAccSat || op == SpvOpUDotAccSat || op == SpvOpSUDotAccSat;
    return accumulates ? add_saturated(b, SpvOpIAdd, sum, call->z, call->is_signed) : sum;
}

/* The instructions that give a struct of a low result and what did not fit in it. */
static IrValue *expand_extended(IrBuilder *b, const Call *call)
{
    IrValue *pair[2];
    if (call->inst->op == SpvOpIAddCarry || call->inst->op == SpvOpISubBorrow) {
        bool adds = call->inst->op == SpvOpIAddCarry;
        pair[0] = ir_build_binary(b, adds ? SpvOpIAdd : SpvOpISub, call->x, call->y);
        pair[1] = ir_build_resize(b, is_less(b, adds ? pair[0] : call->x, call->y, false), call->x->type, false);
    } else {
        pair[0] = ir_build_binary(b, SpvOpIMul, call->x, call->y);
        pair[1] = expand_mul_hi(b, call);
    }
    return ir_build_construct(b, call->inst->type, pair);
}

/* ---- Choosing ---- */

/* Where an instruction may stay, if its widths are legal. */
typedef enum Home {
    HOME_OPENCL,
    HOME_VULKAN,           /* on 32 bits */
    HOME_PAIR,             /* the same, and OpenCL but for a workaround */
    HOME_CORE,             /* OpenCL, and Vulkan on 32 bits */
    HOME_BIT_INSTRUCTIONS, /* the same, but OpenCL needs the extension */
    HOME_DOT_PRODUCT,      /* OpenCL with the extension */
} Home;

typedef struct Builtin {
    IrOp signed_op, unsigned_op;
    Home home;
    IrValue *(*expand)(IrBuilder *b, const Call *call);
} Builtin;

static const Builtin builtins[] = {
    { .signed_op = IR_CL(SAbs), .unsigned_op = IR_CL(UAbs), .expand = expand_abs },
    { .signed_op = IR_CL(SAbs_diff), .unsigned_op = IR_CL(UAbs_diff), .expand = expand_abs_diff },
    { .signed_op = IR_CL(SAdd_sat), .unsigned_op = IR_CL(UAdd_sat), .expand = expand_add_sat },
    { .signed_op = IR_CL(SSub_sat), .unsigned_op = IR_CL(USub_sat), .expand = expand_sub_sat },
    { .signed_op = IR_CL(SHadd), .unsigned_op = IR_CL(UHadd), .expand = expand_hadd },
    { .signed_op = IR_CL(SRhadd), .unsigned_op = IR_CL(URhadd), .expand = expand_rhadd },
    { .signed_op = IR_CL(SMin), .unsigned_op = IR_CL(UMin), .expand = expand_min },
    { .signed_op = IR_CL(SMax), .unsigned_op = IR_CL(UMax), .expand = expand_max },
    { .signed_op = IR_CL(SClamp), .unsigned_op = IR_CL(UClamp), .expand = expand_clamp },
    { .signed_op = IR_CL(SMul_hi), .unsigned_op = IR_CL(UMul_hi), .expand = expand_mul_hi },
    { .signed_op = IR_CL(SMad_hi), .unsigned_op = IR_CL(UMad_hi), .expand = expand_mad_hi },
    { .signed_op = IR_CL(SMad_sat), .unsigned_op = IR_CL(UMad_sat), .expand = expand_mad_sat },
    { .signed_op = IR_CL(SMul24), .unsigned_op = IR_CL(UMul24), .expand = expand_mul24 },
    { .signed_op = IR_CL(SMad24), .unsigned_op = IR_CL(UMad24), .expand = expand_mad24 },
    { .signed_op = IR_CL(S_Upsample), .unsigned_op = IR_CL(U_Upsample), .expand = expand_upsample },
    { .unsigned_op = IR_CL(Rotate), .expand = expand_rotate },
    { .unsigned_op = IR_CL(Popcount), .expand = expand_popcount },
    { .unsigned_op = IR_CL(Clz), .expand = expand_clz },
    { .unsigned_op = IR_CL(Ctz), .expand = expand_ctz },
    { .signed_op = IR_GLSL(SAbs), .home = HOME_VULKAN, .expand = expand_abs },
    { .signed_op = IR_GLSL(SMin), .unsigned_op = IR_GLSL(UMin), .home = HOME_VULKAN, .expand = expand_min },
    { .signed_op = IR_GLSL(SMax), .unsigned_op = IR_GLSL(UMax), .home = HOME_VULKAN, .expand = expand_max },
    { .signed_op = IR_GLSL(SClamp), .unsigned_op = IR_GLSL(UClamp), .home = HOME_VULKAN, .expand = expand_clamp },
    { .signed_op = SpvOpSMulExtended, .unsigned_op = SpvOpUMulExtended, .home = HOME_PAIR, .expand = expand_extended },
    { .unsigned_op = SpvOpIAddCarry, .home = HOME_PAIR, .expand = expand_extended },
    { .unsigned_op = SpvOpISubBorrow, .home = HOME_PAIR, .expand = expand_extended },
    { .unsigned_op = SpvOpBitCount, .home = HOME_CORE, .expand = expand_popcount },
    { .unsigned_op = SpvOpBitReverse, .home = HOME_BIT_INSTRUCTIONS, .expand = expand_bit_reverse },
    { .unsigned_op = SpvOpBitFieldInsert, .home = HOME_BIT_INSTRUCTIONS, .expand = expand_field_insert },
    { .signed_op = SpvOpBitFieldSExtract, .home = HOME_BIT_INSTRUCTIONS, .expand = expand_field_extract },
    { .unsigned_op = SpvOpBitFieldUExtract, .home = HOME_BIT_INSTRUCTIONS, .expand = expand_field_extract },
    { .signed_op = SpvOpSDot, .unsigned_op = SpvOpUDot, .home = HOME_DOT_PRODUCT, .expand = expand_dot },
    { .signed_op = SpvOpSDotAccSat, .unsigned_op = SpvOpUDotAccSat, .home = HOME_DOT_PRODUCT, .expand = expand_dot },
    { .signed_op = SpvOpSUDot, .home = HOME_DOT_PRODUCT, .expand = expand_dot },
    { .signed_op = SpvOpSUDotAccSat, .home = HOME_DOT_PRODUCT, .expand = expand_dot },
};

static const Builtin *find_builtin(const IrValue *inst)
{
    /* Most instructions leave here. */
    IrOp op = inst->op;
    OpcodeKind kind = ir_op_kind(op);
    if (!ir_op_is_extended(op) && kind != OPCODE_WIDE_ARITHMETIC && kind != OPCODE_BIT_FIELD &&
        kind != OPCODE_INTEGER_DOT)
        return NULL;
    for (size_t i = 0; i < COUNT_OF(builtins); i++)
        if (builtins[i].signed_op == op || builtins[i].unsigned_op == op)
            return &builtins[i];
    return NULL;
}

static bool has_dot_product(const Target *target, const IrType *input)
{
    SpvCapability capability = SpvCapabilityDotProductInput4x8BitPacked;
    if (input->kind == IR_TYPE_VECTOR)
        capability = input->count == 4 && input->element->bits == 8 ? SpvCapabilityDotProductInput4x8Bit
                                                                    : SpvCapabilityDotProductInputAll;
    return target_prefers_capability(target, SpvCapabilityDotProduct) && target_prefers_capability(target, capability);
}

static bool may_stay(const IrModule *module, const Legality *legality, const IrValue *inst, Home home)
{
    if (legality_lacks_integer(legality, inst->type))
        return false;
    for (uint32_t i = 0; i < inst->operand_count; i++)
        if (ir_operand(inst, i)->type && legality_lacks_integer(legality, ir_operand(inst, i)->type))
            return false;
    const IrValue *x = ir_operand(inst, 0);
    if (legality_is_vulkan(module))
        return home != HOME_OPENCL && home != HOME_DOT_PRODUCT && width_of(x) == LIMB_BITS;
    if ((inst->op == IR_CL(SMad_sat) || inst->op == IR_CL(UMad_sat)) && width_of(x) >= LIMB_BITS)
        return !target_works_around(module->target, WORKAROUND_MAD_SAT);
    if (home == HOME_PAIR)
        return !target_works_around(module->target, WORKAROUND_EXTENDED_ARITHMETIC);
    if (home == HOME_DOT_PRODUCT)
        return has_dot_product(module->target, x->type);
    return home == HOME_BIT_INSTRUCTIONS ? has_bit_instructions(module) : home != HOME_VULKAN;
}

static void expand_builtin(IrValue *inst, const Builtin *builtin)
{
    Call call = {
        .inst = inst,
        .x = ir_operand(inst, 0),
        .y = inst->operand_count > 1 ? ir_operand(inst, 1) : NULL,
        .z = inst->operand_count > 2 ? ir_operand(inst, 2) : NULL,
        .is_signed = inst->op == builtin->signed_op,
    };
    IrBuilder b = ir_builder_before(inst);
    ir_replace(inst, builtin->expand(&b, &call));
}

void lower_integer_builtins(IrModule *module)
{
    Legality legality = legality_of(module);
    legality.any_width = false;
    IR_EACH_FUNCTION(function, module)
        IR_EACH_BLOCK(block, function)
            IR_EACH_INST(inst, block) {
                const Builtin *builtin = find_builtin(inst);
                if (builtin && !may_stay(module, &legality, inst, builtin->home))
                    expand_builtin(inst, builtin);
            }
}
