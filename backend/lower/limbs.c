/* An integer that the target lacks becomes limbs, lowest first: one of 32 or 64 bits if that holds it, else several of
 * 32. The bits of the top limb past the integer's width are arbitrary, and are set only where an operation reads them.
 *
 * Requires scalars, and that what integers.c expands is gone. */
#include "backend/lower/integers.h"
#include "backend/lower/parts.h"

/* A product takes time quadratic in this. It is twice the widest input, whose overflow checks double the width. */
enum { MAX_INTEGER_BITS = 8192 };

bool limbs_are_several(const Legality *legality, const IrType *type)
{
    return type->kind == IR_TYPE_INT && type->bits > (legality->int64 ? 64 : LIMB_BITS);
}

static const IrType *word_type(const Splitter *s)
{
    return ir_type_int(s->module, LIMB_BITS);
}

static void divide_type(Splitter *s, const IrType *type, Shape *shape)
{
    if (type->kind != IR_TYPE_INT || !legality_lacks_integer(&s->legality, type))
        return;
    if (type->bits > MAX_INTEGER_BITS)
        ir_error(s->module, NULL, "an integer has %u bits; the limit is %d", type->bits, MAX_INTEGER_BITS);
    uint32_t width = type->bits <= LIMB_BITS || limbs_are_several(&s->legality, type) ? LIMB_BITS : 64;
    for (uint32_t first = 0; first < type->bits; first += width)
        VEC_PUSH(s->module->arena, &shape->parts, ir_type_int(s->module, width));
}

static void divide_constant(Splitter *s, IrValue *constant, const Shape *shape, IrValue **parts)
{
    VEC_EACH(i, &shape->parts) {
        const IrType *type = shape->parts.items[i];
        parts[i] = ir_int(s->module, type, (int64_t)ir_constant_bits(constant, i * type->bits, type->bits));
    }
}

/* ---- Widths ---- */

static uint32_t spare_bits(IrValues limbs, const IrType *type)
{
    return limbs.count * limbs.items[0]->type->bits - type->bits;
}

static IrValues copy_limbs(Splitter *s, IrValues limbs)
{
    IrValues copy = parts_new(s, limbs.count);
    VEC_EACH(i, &copy)
        copy.items[i] = limbs.items[i];
    return copy;
}

/* The value's limbs, with zeros or the sign in the spare bits. */
static IrValues extended(Splitter *s, IrValue *value, bool is_signed)
{
    IrValues limbs = parts_of(s, value);
    uint32_t spare = spare_bits(limbs, value->type);
    if (spare == 0 || (value->op == SpvOpConstant && !is_signed))
        return limbs;
    IrValue *top = VEC_LAST(&limbs);
    if (is_signed) {
        top = ir_build_binary_int(&s->b, SpvOpShiftLeftLogical, top, spare);
        top = ir_build_binary_int(&s->b, SpvOpShiftRightArithmetic, top, spare);
    } else {
        IrValue *mask = integer_low_mask(s->module, top->type, top->type->bits - spare);
        top = ir_build_binary(&s->b, SpvOpBitwiseAnd, top, mask);
    }
    limbs = copy_limbs(s, limbs);
    VEC_LAST(&limbs) = top;
    return limbs;
}

/* What lies above the top limb of an extended value. */
static IrValue *filling(Splitter *s, IrValue *top, bool is_signed)
{
    if (!is_signed)
        return ir_zero(s->module, top->type);
    return ir_build_binary_int(&s->b, SpvOpShiftRightArithmetic, top, top->type->bits - 1);
}

/* The same number in limbs of 32 bits. */
static IrValues as_words(Splitter *s, IrValues limbs, bool is_signed)
{
    if (limbs.count > 1)
        return limbs;
    IrValue *whole = limbs.items[0];
    IrValues words = parts_new(s, whole->type->bits > LIMB_BITS ? 2 : 1);
    words.items[0] = ir_build_resize(&s->b, whole, word_type(s), is_signed);
    if (words.count == 2) {
        IrValue *high = ir_build_binary_int(&s->b, SpvOpShiftRightLogical, whole, LIMB_BITS);
        words.items[1] = ir_build_resize(&s->b, high, word_type(s), false);
    }
    return words;
}

/* `low` with `piece` put in at bit `first`, where it has zeros. low may be NULL. */
static IrValue *insert_piece(Splitter *s, IrValue *low, IrValue *piece, uint32_t first, const IrType *type)
{
    piece = ir_build_resize(&s->b, piece, type, false);
    if (!low)
        return piece;
    return ir_build_binary(&s->b, SpvOpBitwiseOr, low, ir_build_binary_int(&s->b, SpvOpShiftLeftLogical, piece, first));
}

/* The limbs of `type` from those of another integer, which must be extended if it is narrower. */
static IrValues regroup(Splitter *s, IrValues source, const IrType *type, bool is_signed)
{
    const Shape *shape = parts_shape(s, type);
    IrValues limbs = parts_new(s, shape->parts.count);
    if (limbs.count == 1) {
        const IrType *limb = shape->parts.items[0];
        limbs.items[0] = ir_build_resize(&s->b, source.items[0], limb, is_signed && source.count == 1);
        if (source.count > 1 && limb->bits > LIMB_BITS)
            limbs.items[0] = insert_piece(s, limbs.items[0], source.items[1], LIMB_BITS, limb);
        return limbs;
    }
    IrValues words = as_words(s, source, is_signed);
    IrValue *fill = words.count < limbs.count ? filling(s, VEC_LAST(&words), is_signed) : NULL;
    VEC_EACH(i, &limbs)
        limbs.items[i] = i < words.count ? words.items[i] : fill;
    return limbs;
}

static IrValues resized(Splitter *s, IrValue *value, const IrType *type, bool is_signed)
{
    IrValues source = type->bits > value->type->bits ? extended(s, value, is_signed) : parts_of(s, value);
    return regroup(s, source, type, is_signed);
}

/* ---- Arithmetic ---- */

/* inst on each limb alone, for operations in which limbs do not affect each other. */
static IrValues limbwise(Splitter *s, const IrValue *inst)
{
    const Shape *shape = parts_shape(s, inst->type);
    IrValues limbs = parts_new(s, shape->parts.count);
    IrValues operands = parts_new(s, inst->operand_count);
    VEC_EACH(limb, &limbs) {
        VEC_EACH(i, &operands) {
            IrValue *operand = ir_operand(inst, i);
            operands.items[i] = operand->type == inst->type ? parts_of(s, operand).items[limb] : operand;
        }
        limbs.items[limb] = ir_build(&s->b, inst->op, shape->parts.items[limb], operands.items, operands.count);
    }
    return limbs;
}

/* x + y or x - y. The carry or borrow is added to *carries, unless that is NULL. */
static IrValue *add_limb(Splitter *s, IrOp op, IrValue *x, IrValue *y, IrValue **carries)
{
    if (ir_is_zero(y))
        return x;
    if (ir_is_zero(x) && op == SpvOpIAdd)
        return y;
    IrValue *result = ir_build_binary(&s->b, op, x, y);
    if (carries) {
        IrValue *carry = ir_build_compare(&s->b, SpvOpULessThan, op == SpvOpIAdd ? result : x, y);
        carry = ir_build_resize(&s->b, carry, x->type, false);
        *carries = ir_is_zero(*carries) ? carry : ir_build_binary(&s->b, SpvOpIAdd, *carries, carry);
    }
    return result;
}

static IrValues add(Splitter *s, IrOp op, IrValues x, IrValues y)
{
    IrValues sum = parts_new(s, x.count);
    IrValue *zero = ir_zero(s->module, x.items[0]->type);
    IrValue *carry = zero;
    VEC_EACH(i, &sum) {
        IrValue *next = zero;
        IrValue **carries = i + 1 < sum.count ? &next : NULL;
        sum.items[i] = add_limb(s, op, add_limb(s, op, x.items[i], y.items[i], carries), carry, carries);
        carry = next;
    }
    return sum;
}

/* Long multiplication. A product of two limbs plus two more fits in two limbs, so the carries cannot overflow. */
static IrValues multiply(Splitter *s, IrValues x, IrValues y)
{
    IrValue *zero = ir_zero(s->module, x.items[0]->type);
    IrValues product = parts_new(s, x.count);
    VEC_EACH(i, &product)
        product.items[i] = zero;
    VEC_EACH(row, &x) {
        IrValue *carry = zero;
        for (uint32_t column = row; column < product.count; column++) {
            IrValue *left = x.items[row];
            IrValue *right = y.items[column - row];
            IrValue *low = zero;
            IrValue *high = zero;
            IrValue **carries = column + 1 < product.count ? &high : NULL;
            if (!ir_is_zero(left) && !ir_is_zero(right)) {
                low = ir_build_binary(&s->b, SpvOpIMul, left, right);
                if (carries)
                    high = integer_multiply_high(&s->b, left, right, false);
            }
            IrValue *sum = add_limb(s, SpvOpIAdd, product.items[column], low, carries);
            product.items[column] = add_limb(s, SpvOpIAdd, sum, carry, carries);
            carry = high;
        }
    }
    return product;
}

/* For what has one limb and reads all its bits: inst itself on extended operands. */
static void lower_promoted(Splitter *s, IrValue *inst, bool is_signed)
{
    IrValues operands = parts_new(s, inst->operand_count);
    VEC_EACH(i, &operands) {
        IrValue *operand = ir_operand(inst, i);
        operands.items[i] = operand->type->kind == IR_TYPE_INT ? extended(s, operand, is_signed).items[0] : operand;
    }
    const IrType *type = parts_shape(s, inst->type)->parts.items[0];
    parts_define_one(s, inst, ir_build_like(&s->b, inst, type, operands.items, operands.count));
}

/* ---- Shifts. Limbs are listed so that bits move towards the first: those of a left shift in reverse. ---- */

static void reverse(IrValues *limbs)
{
    for (uint32_t i = 0, j = limbs->count - 1; i < j; i++, j--) {
        IrValue *kept = limbs->items[i];
        limbs->items[i] = limbs->items[j];
        limbs->items[j] = kept;
    }
}

/* Moves whole limbs, if `condition` holds or is NULL. */
static void move_limbs(Splitter *s, IrValues *limbs, uint64_t distance, IrValue *fill, IrValue *condition)
{
    VEC_EACH(i, limbs) {
        IrValue *moved = i + distance < limbs->count ? limbs->items[i + distance] : fill;
        limbs->items[i] = condition ? ir_build_select(&s->b, condition, moved, limbs->items[i]) : moved;
    }
}

/* Moves bits by less than a limb. */
static void move_bits(Splitter *s, IrValues *limbs, IrOp op, IrValue *amount)
{
    IrBuilder *b = &s->b;
    IrOp out = op == SpvOpShiftLeftLogical ? op : SpvOpShiftRightLogical;
    IrOp in = op == SpvOpShiftLeftLogical ? SpvOpShiftRightLogical : SpvOpShiftLeftLogical;
    uint64_t constant = 0;
    bool known = ir_match_int(amount, &constant);
    /* A shift by a whole limb is undefined, so a variable one goes in two steps. */
    IrValue *rest = known ? ir_u32(s->module, LIMB_BITS - (uint32_t)constant)
                          : ir_build_binary_int(b, SpvOpBitwiseXor, amount, LIMB_BITS - 1);
    for (uint32_t i = 0; i + 1 < limbs->count; i++) {
        IrValue *kept = ir_build_binary(b, out, limbs->items[i], amount);
        IrValue *next = known ? limbs->items[i + 1] : ir_build_binary_int(b, in, limbs->items[i + 1], 1);
        limbs->items[i] = ir_build_binary(b, SpvOpBitwiseOr, kept, ir_build_binary(b, in, next, rest));
    }
    VEC_LAST(limbs) = ir_build_binary(b, op, VEC_LAST(limbs), amount);
}

static void shift_several(Splitter *s, IrValues *limbs, IrOp op, IrValue *amount)
{
    IrValue *fill = filling(s, VEC_LAST(limbs), op == SpvOpShiftRightArithmetic);
    uint64_t constant = 0;
    if (ir_match_int(amount, &constant)) {
        if (constant % LIMB_BITS)
            move_bits(s, limbs, op, ir_u32(s->module, (uint32_t)constant % LIMB_BITS));
        move_limbs(s, limbs, constant / LIMB_BITS, fill, NULL);
        return;
    }
    move_bits(s, limbs, op, ir_build_binary_int(&s->b, SpvOpBitwiseAnd, amount, LIMB_BITS - 1));
    for (uint32_t distance = 1; distance < limbs->count; distance *= 2) {
        IrValue *bit = ir_build_binary_int(&s->b, SpvOpBitwiseAnd, amount, (int64_t)distance * LIMB_BITS);
        move_limbs(s, limbs, distance, fill, ir_build_compare_int(&s->b, SpvOpINotEqual, bit, 0));
    }
}

static IrValues shift(Splitter *s, const IrValue *inst)
{
    bool left = inst->op == SpvOpShiftLeftLogical;
    IrValue *value = ir_operand(inst, 0);
    IrValues limbs = copy_limbs(s, left ? parts_of(s, value) : extended(s, value, inst->op != SpvOpShiftRightLogical));
    IrValue *amount = extended(s, ir_operand(inst, 1), false).items[0];
    if (limbs.count == 1) {
        limbs.items[0] = ir_build_binary(&s->b, inst->op, limbs.items[0], amount);
        return limbs;
    }
    if (left)
        reverse(&limbs);
    shift_several(s, &limbs, inst->op, amount);
    if (left)
        reverse(&limbs);
    return limbs;
}

/* ---- Comparisons ---- */

/* The highest limbs that differ decide. Only the top one has a sign. */
static void lower_comparison(Splitter *s, IrValue *inst, IrOp unsigned_op)
{
    IrValues x = extended(s, ir_operand(inst, 0), inst->op != unsigned_op);
    IrValues y = extended(s, ir_operand(inst, 1), inst->op != unsigned_op);
    IrValue *result = NULL;
    VEC_EACH(i, &x) {
        IrValue *here = ir_build_compare(&s->b, i + 1 == x.count ? inst->op : unsigned_op, x.items[i], y.items[i]);
        if (!result)
            result = here;
        else if (inst->op == SpvOpIEqual || inst->op == SpvOpINotEqual)
            result = ir_build_binary(&s->b, inst->op == SpvOpIEqual ? SpvOpLogicalAnd : SpvOpLogicalOr, result, here);
        else
            result = ir_build_select(&s->b, ir_build_compare(&s->b, SpvOpIEqual, x.items[i], y.items[i]), result, here);
    }
    parts_define_one(s, inst, result);
}

/* ---- Other types ---- */

/* Between an integer that the target lacks and a float or pointer that it has: half in a pair, the rest as two words.
 */
static void lower_bitcast(Splitter *s, IrValue *inst)
{
    IrBuilder *b = &s->b;
    IrValue *source = ir_operand(inst, 0);
    const IrType *two_words = ir_type_vector(s->module, word_type(s), 2);
    bool from_integer = source->type->kind == IR_TYPE_INT;
    if (from_integer && inst->type->bits == 16) {
        IrValue *pair = ir_build_bitcast(b, parts_of(s, source).items[0], ir_type_vector(s->module, inst->type, 2));
        parts_define_one(s, inst, ir_build_extract(b, pair, 0));
    } else if (from_integer) {
        IrValue *words = ir_build_construct(b, two_words, parts_of(s, source).items);
        parts_define_one(s, inst, IR_BUILD(b, SpvOpBitcast, inst->type, words));
    } else if (inst->type->bits == 16) {
        parts_define_one(s, inst, ir_build_bitcast(b, ir_build_splat(b, source, 2), word_type(s)));
    } else {
        IrValue *words = IR_BUILD(b, SpvOpBitcast, two_words, source);
        IrValues limbs = parts_new(s, 2);
        VEC_EACH(i, &limbs)
            limbs.items[i] = ir_build_extract(b, words, i);
        parts_define(s, inst, limbs);
    }
}

static void lower_pointer_conversion(Splitter *s, IrValue *inst)
{
    const IrType *size = ir_type_size(s->module);
    IrValue *source = ir_operand(inst, 0);
    if (legality_lacks_integer(&s->legality, size))
        lower_bitcast(s, inst);
    else if (inst->op == SpvOpConvertUToPtr)
        inst->operands[0] = resized(s, source, size, false).items[0];
    else
        parts_define(s, inst, resized(s, IR_BUILD(&s->b, inst->op, size, source), inst->type, false));
}

/* An index that is in range fits in the lowest limb, and so does a label that is left to a switch. */
static void lower_indexes(Splitter *s, IrValue *inst, bool is_signed)
{
    for (uint32_t i = 0; i < inst->operand_count; i++)
        if (ir_operand(inst, i)->type->kind == IR_TYPE_INT)
            inst->operands[i] = extended(s, ir_operand(inst, i), is_signed).items[0];
}

/* ---- Memory. Only the bytes that hold the integer are touched. ---- */

/* The widest access to `limb` at byte `offset`, when `size` bytes belong to the integer. */
static const IrType *piece_type(Splitter *s, const IrType *limb, uint32_t offset, uint32_t size)
{
    uint32_t bytes = limb->bits / 8;
    while (bytes > size - offset)
        bytes /= 2;
    return ir_type_int(s->module, bytes * 8);
}

static void lower_load(Splitter *s, IrValue *load)
{
    const Shape *shape = parts_shape(s, load->type);
    const IrType *limb = shape->parts.items[0];
    IrValues limbs = parts_new(s, shape->parts.count);
    uint32_t size = (uint32_t)ir_type_stored_size(load->type);
    for (uint32_t offset = 0; offset < size;) {
        IrValue *piece = parts_load(s, load, piece_type(s, limb, offset, size), offset);
        IrValue **into = &limbs.items[offset * 8 / limb->bits];
        *into = insert_piece(s, *into, piece, offset * 8 % limb->bits, limb);
        offset += piece->type->bits / 8;
    }
    parts_define(s, load, limbs);
}

static void lower_store(Splitter *s, IrValue *store)
{
    IrValue *value = ir_operand(store, 1);
    IrValues limbs = value->type->bits % 8 ? extended(s, value, false) : parts_of(s, value);
    const IrType *limb = limbs.items[0]->type;
    uint32_t size = (uint32_t)ir_type_stored_size(value->type);
    for (uint32_t offset = 0; offset < size;) {
        const IrType *type = piece_type(s, limb, offset, size);
        IrValue *piece = limbs.items[offset * 8 / limb->bits];
        if (offset * 8 % limb->bits)
            piece = ir_build_binary_int(&s->b, SpvOpShiftRightLogical, piece, offset * 8 % limb->bits);
        parts_store(s, store, ir_build_resize(&s->b, piece, type, false), offset);
        offset += type->bits / 8;
    }
    ir_remove(store);
}

/* ---- Dispatch ---- */

static _Noreturn void refuse(Splitter *s, const IrValue *inst)
{
    const IrType *type = inst->type;
    for (uint32_t i = 0; i < inst->operand_count && !legality_lacks_integer(&s->legality, type); i++)
        if (ir_operand(inst, i)->type)
            type = ir_operand(inst, i)->type;
    const char *feature = NULL;
    if (type->bits == 8 || type->bits == 16 || type->bits == 64) {
        SpvCapability narrow = type->bits == 8 ? SpvCapabilityInt8 : SpvCapabilityInt16;
        feature = target_feature_for_capability(s->module->target, type->bits == 64 ? SpvCapabilityInt64 : narrow);
    }
    const char *name = ir_type_name(s->module, type);
    if (feature)
        ir_error(s->module, inst, "%s on %s needs +%s", ir_op_name(inst->op), name, feature);
    ir_error(s->module, inst, "%s cannot take %s on this target", ir_op_name(inst->op), name);
}

static IrValues operand_limbs(Splitter *s, const IrValue *inst, uint32_t index)
{
    return parts_of(s, ir_operand(inst, index));
}

static void lower(Splitter *s, IrValue *inst)
{
    switch (inst->op) {
    case SpvOpNot:
    case SpvOpBitwiseAnd:
    case SpvOpBitwiseOr:
    case SpvOpBitwiseXor:
    case SpvOpExpectKHR:
        parts_define(s, inst, limbwise(s, inst));
        break;
    case SpvOpIAdd:
    case SpvOpISub:
        parts_define(s, inst, add(s, inst->op, operand_limbs(s, inst, 0), operand_limbs(s, inst, 1)));
        break;
    case SpvOpSNegate:
        parts_define(s, inst,
                     add(s, SpvOpISub, parts_of(s, ir_zero(s->module, inst->type)), operand_limbs(s, inst, 0)));
        break;
    case SpvOpIMul:
        parts_define(s, inst, multiply(s, operand_limbs(s, inst, 0), operand_limbs(s, inst, 1)));
        break;
    case SpvOpShiftLeftLogical:
    case SpvOpShiftRightLogical:
    case SpvOpShiftRightArithmetic:
        parts_define(s, inst, shift(s, inst));
        break;
    case SpvOpUConvert:
    case SpvOpSConvert:
        parts_define(s, inst, resized(s, ir_operand(inst, 0), inst->type, inst->op == SpvOpSConvert));
        break;
    case SpvOpUDiv:
    case SpvOpUMod:
    case SpvOpConvertUToF:
    case SpvOpConvertFToU:
    case SpvOpConvertFToS:
        lower_promoted(s, inst, false);
        break;
    case SpvOpSDiv:
    case SpvOpSRem:
    case SpvOpSMod:
    case SpvOpConvertSToF:
        lower_promoted(s, inst, true);
        break;
    case SpvOpIEqual:
    case SpvOpINotEqual:
    case SpvOpULessThan:
    case SpvOpULessThanEqual:
    case SpvOpUGreaterThan:
    case SpvOpUGreaterThanEqual:
    case SpvOpSLessThan:
    case SpvOpSLessThanEqual:
    case SpvOpSGreaterThan:
    case SpvOpSGreaterThanEqual:
        lower_comparison(s, inst, ir_op_unsigned_comparison(inst->op));
        break;
    case SpvOpBitcast:
        lower_bitcast(s, inst);
        break;
    case SpvOpConvertPtrToU:
    case SpvOpConvertUToPtr:
        lower_pointer_conversion(s, inst);
        break;
    case SpvOpSwitch:
    case SpvOpVectorExtractDynamic:
    case SpvOpVectorInsertDynamic:
        lower_indexes(s, inst, false);
        break;
    case SpvOpAccessChain:
    case SpvOpInBoundsAccessChain:
    case IR_OFFSET:
        lower_indexes(s, inst, true);
        break;
    case SpvOpLoad:
        lower_load(s, inst);
        break;
    case SpvOpStore:
        lower_store(s, inst);
        break;
    default:
        refuse(s, inst);
    }
}

void limbs_split_module(IrModule *module, Legality legality)
{
    static const SplitRules rules = { .divide_type = divide_type, .divide_constant = divide_constant, .lower = lower };
    parts_split_module(module, &rules, legality);
}
