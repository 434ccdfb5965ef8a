/* Parts of values. Memory is little-endian: lane 0 and the low bits come first. */
#include "backend/opt/subvalues.h"

uint32_t subvalue_member_at(const IrType *type, uint64_t offset)
{
    uint32_t low = 0;
    for (uint32_t high = type->count; high - low > 1;) {
        uint32_t middle = low + (high - low) / 2;
        *(ir_type_member_offset(type, middle) <= offset ? &low : &high) = middle;
    }
    return low;
}

bool subvalue_is_plain(const IrType *type)
{
    const IrType *scalar = ir_type_scalar(type);
    if (scalar->kind != IR_TYPE_INT && scalar->kind != IR_TYPE_FLOAT && scalar->kind != IR_TYPE_POINTER)
        return false;
    return scalar == type ? scalar->bits % 8 == 0 : scalar->bits == 8 * scalar->size;
}

static uint64_t lane_size(const IrType *type)
{
    return ir_type_scalar(type)->bits / 8;
}

bool subvalue_can_reach(const IrType *whole, const IrType *part, uint64_t offset)
{
    if (!subvalue_is_plain(whole) || !subvalue_is_plain(part))
        return false;
    uint64_t lane = lane_size(whole);
    uint64_t size = ir_type_stored_size(part);
    return offset % lane + size <= lane || (offset % lane == 0 && size % lane == 0);
}

IrValue *subvalue_shuffle(IrBuilder *b, IrValue *x, IrValue *y, const uint32_t *lanes, uint32_t count)
{
    const IrType *type = ir_type_vector(b->module, x->type->element, count);
    IrValue *shuffle = ir_build(b, SpvOpVectorShuffle, type, NULL, count + 2);
    shuffle->operands[0] = x;
    shuffle->operands[1] = y;
    for (uint32_t i = 0; i < count; i++)
        shuffle->operands[i + 2] = ir_literal(b->module, lanes[i]);
    return shuffle;
}

static IrValue *as_integer(IrBuilder *b, IrValue *x)
{
    return ir_build_bitcast(b, x, ir_type_int(b->module, 8 * ir_type_stored_size(x->type)));
}

IrValue *subvalue_read(IrBuilder *b, IrValue *whole, const IrType *part, uint64_t offset)
{
    uint64_t size = ir_type_stored_size(part);
    uint64_t lane = lane_size(whole->type);
    if (size == ir_type_stored_size(whole->type))
        return ir_build_bitcast(b, whole, part);
    if (size < lane) {
        IrValue *bits = as_integer(b, ir_build_extract(b, whole, offset / lane));
        bits = ir_build_binary_int(b, SpvOpShiftRightLogical, bits, 8 * (offset % lane));
        return ir_build_bitcast(b, ir_build_resize(b, bits, ir_type_int(b->module, 8 * size), false), part);
    }
    uint32_t count = size / lane;
    IrValue **lanes = ARENA_ARRAY(b->module->arena, IrValue *, count);
    for (uint32_t i = 0; i < count; i++)
        lanes[i] = ir_build_extract(b, whole, offset / lane + i);
    const IrType *type = ir_type_vector(b->module, whole->type->element, count);
    return ir_build_bitcast(b, ir_build_construct(b, type, lanes), part);
}

static IrValue *write_bits(IrBuilder *b, IrValue *scalar, IrValue *part, uint64_t shift)
{
    IrValue *old = as_integer(b, scalar);
    IrValue *bits = as_integer(b, part);
    IrValue *mask = ir_build_resize(b, ir_int(b->module, bits->type, -1), old->type, false);
    mask = ir_build_unary(b, SpvOpNot, ir_build_binary_int(b, SpvOpShiftLeftLogical, mask, shift));
    IrValue *kept = ir_build_binary(b, SpvOpBitwiseAnd, old, mask);
    bits = ir_build_binary_int(b, SpvOpShiftLeftLogical, ir_build_resize(b, bits, old->type, false), shift);
    return ir_build_bitcast(b, ir_build_binary(b, SpvOpBitwiseOr, kept, bits), scalar->type);
}

IrValue *subvalue_write(IrBuilder *b, IrValue *whole, IrValue *part, uint64_t offset)
{
    uint64_t size = ir_type_stored_size(part->type);
    uint64_t lane = lane_size(whole->type);
    uint32_t first = offset / lane;
    if (size == ir_type_stored_size(whole->type))
        return ir_build_bitcast(b, part, whole->type);
    if (size < lane) {
        IrValue *old = ir_build_extract(b, whole, first);
        return ir_build_insert(b, whole, first, write_bits(b, old, part, 8 * (offset % lane)));
    }
    uint32_t count = size / lane;
    part = ir_build_bitcast(b, part, ir_type_vector(b->module, whole->type->element, count));
    for (uint32_t i = 0; i < count; i++)
        whole = ir_build_insert(b, whole, first + i, ir_build_extract(b, part, i));
    return whole;
}
