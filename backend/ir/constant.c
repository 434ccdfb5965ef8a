/* Interned constants. */
#include <string.h>

#include "backend/ir/ir.h"

enum { KEY_HEAD = 2, SHORT_KEY = 18 };

/* The slot of the constant whose identity is op, type and `size` bytes of payload. */
static void **constant_slot(IrModule *module, IrOp op, const IrType *type, const void *payload, size_t size)
{
    uint64_t short_key[SHORT_KEY];
    size_t key_size = KEY_HEAD * sizeof(uint64_t) + size;
    uint64_t *key = key_size <= sizeof short_key ? short_key : arena_alloc(module->arena, key_size);
    key[0] = op;
    key[1] = MAP_KEY(type);
    if (size)
        memcpy(key + KEY_HEAD, payload, size);
    return map_slot_bytes(module->arena, &module->constant_table, key, key_size);
}

static IrValue *with_words(IrModule *module, IrOp op, const IrType *type, const uint64_t *words, uint32_t count)
{
    void **slot = constant_slot(module, op, type, words, count * sizeof *words);
    if (!*slot) {
        IrValue *value = *slot = ir_value_new(module, op, type, NULL, 0);
        value->words = arena_copy(module->arena, words, count * sizeof *words);
    }
    return *slot;
}

static uint32_t word_count(const IrType *type)
{
    return (type->bits + 63) / 64;
}

static uint64_t low_bits(uint64_t word, uint32_t count)
{
    return count < 64 ? word & (((uint64_t)1 << count) - 1) : word;
}

IrValue *ir_constant(IrModule *module, const IrType *type, const uint64_t *words)
{
    uint32_t last = word_count(type) - 1;
    uint64_t only = words[0];
    uint64_t *masked = last ? arena_copy(module->arena, words, (last + 1) * sizeof *words) : &only;
    masked[last] = low_bits(masked[last], type->bits - 64 * last);
    return with_words(module, SpvOpConstant, type, masked, last + 1);
}

static IrValue *splat(IrModule *module, const IrType *type, IrValue *scalar)
{
    if (type->kind != IR_TYPE_VECTOR)
        return scalar;
    IrValue *few[SHORT_KEY];
    IrValue **lanes = type->count <= SHORT_KEY ? few : ARENA_ARRAY(module->arena, IrValue *, type->count);
    for (uint32_t i = 0; i < type->count; i++)
        lanes[i] = scalar;
    return ir_constant_composite(module, type, lanes);
}

IrValue *ir_int(IrModule *module, const IrType *type, int64_t value)
{
    const IrType *scalar = ir_type_scalar(type);
    uint64_t only = 0;
    uint64_t *words = scalar->bits <= 64 ? &only : ARENA_ARRAY(module->arena, uint64_t, word_count(scalar));
    words[0] = (uint64_t)value;
    for (uint32_t i = 1; i < word_count(scalar); i++)
        words[i] = value < 0 ? UINT64_MAX : 0;
    return splat(module, type, ir_constant(module, scalar, words));
}

IrValue *ir_u32(IrModule *module, uint32_t value)
{
    return with_words(module, SpvOpConstant, ir_type_int(module, 32), &(uint64_t){ value }, 1);
}

IrValue *ir_bool(IrModule *module, bool value)
{
    return with_words(module, SpvOpConstant, ir_type_bool(module), &(uint64_t){ value }, 1);
}

static uint32_t half_bits(uint32_t single)
{
    uint32_t sign = single >> 16 & 0x8000;
    uint32_t magnitude = single & 0x7fffffff;
    if (!magnitude)
        return sign;
    if (magnitude >= 0x7f800000)
        return sign | (magnitude >> 13 & 0x7fff);
    return sign | ((magnitude >> 13) - ((127 - 15) << 10));
}

IrValue *ir_float(IrModule *module, const IrType *type, double value)
{
    const IrType *scalar = ir_type_scalar(type);
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    if (scalar->bits < 64) {
        uint32_t single = 0;
        memcpy(&single, &(float){ (float)value }, sizeof single);
        bits = single;
        if (scalar->bits == 16)
            bits = scalar->brain ? single >> 16 : half_bits(single);
    }
    return splat(module, type, ir_constant(module, scalar, &bits));
}

IrValue *ir_zero(IrModule *module, const IrType *type)
{
    if (type->kind == IR_TYPE_BOOL || type->kind == IR_TYPE_INT || type->kind == IR_TYPE_FLOAT)
        return ir_int(module, type, 0);
    return with_words(module, SpvOpConstantNull, type, NULL, 0);
}

IrValue *ir_undef(IrModule *module, const IrType *type)
{
    return with_words(module, SpvOpUndef, type, NULL, 0);
}

IrValue *ir_constant_composite(IrModule *module, const IrType *type, IrValue *const *members)
{
    uint32_t zeros = 0;
    while (zeros < type->count && ir_is_zero(members[zeros]))
        zeros++;
    if (zeros == type->count)
        return ir_zero(module, type);
    void **slot =
        constant_slot(module, SpvOpConstantComposite, type, (const void *)members, type->count * sizeof(IrValue *));
    if (!*slot)
        *slot = ir_value_new(module, SpvOpConstantComposite, type, members, type->count);
    return *slot;
}

IrValue *ir_literal(IrModule *module, uint32_t word)
{
    return with_words(module, IR_LITERAL, NULL, &(uint64_t){ word }, 1);
}

IrValue *ir_string(IrModule *module, const char *text)
{
    void **slot = constant_slot(module, IR_STRING, NULL, text, strlen(text));
    if (!*slot) {
        IrValue *value = *slot = ir_value_new(module, IR_STRING, NULL, NULL, 0);
        value->name = arena_strdup(module->arena, text);
    }
    return *slot;
}

IrValue *ir_spec_constant(IrModule *module, const IrType *type, uint32_t spec_id, uint64_t default_bits)
{
    IrValue *value = ir_value_new(module, SpvOpSpecConstant, type, NULL, 0);
    value->words = ir_constant(module, type, &default_bits)->words;
    ir_decorate(module, value, SpvDecorationSpecId, &spec_id, 1);
    map_set(module->arena, &module->spec_ids, spec_id, value);
    return value;
}

IrValue *ir_spare_spec_constant(IrModule *module, uint32_t least_id, uint32_t initial)
{
    while (map_get(&module->spec_ids, least_id))
        least_id++;
    return ir_spec_constant(module, ir_type_int(module, 32), least_id, initial);
}

uint32_t ir_spec_id(const IrValue *spec_constant)
{
    return ir_find_annotation(spec_constant->decorations, SpvDecorationSpecId)->words[0];
}

bool ir_is_constant(const IrValue *value)
{
    return value->op == SpvOpConstant || value->op == SpvOpConstantComposite || value->op == SpvOpConstantNull ||
           value->op == SpvOpUndef;
}

bool ir_is_zero(const IrValue *value)
{
    if (value->op != SpvOpConstant)
        return value->op == SpvOpConstantNull;
    for (uint32_t i = 0; i < word_count(value->type); i++)
        if (value->words[i])
            return false;
    return true;
}

bool ir_match_int(const IrValue *value, uint64_t *result)
{
    if (!ir_is_constant(value))
        return false;
    const IrType *scalar = ir_type_scalar(value->type);
    if ((scalar->kind != IR_TYPE_INT && scalar->kind != IR_TYPE_BOOL) || scalar->bits > 64)
        return false;
    if (value->op == SpvOpConstantNull) {
        *result = 0;
        return true;
    }
    if (value->op == SpvOpConstantComposite) {
        for (uint32_t i = 1; i < value->operand_count; i++)
            if (value->operands[i] != value->operands[0])
                return false;
        value = value->operands[0];
    }
    if (value->op != SpvOpConstant)
        return false;
    *result = value->words[0];
    return true;
}

int64_t ir_signed_value(const IrValue *constant)
{
    uint32_t bits = ir_type_scalar(constant->type)->bits;
    uint64_t word = constant->op == SpvOpConstant ? constant->words[0] : 0;
    if (bits >= 64 && constant->op == SpvOpConstant)
        return (int64_t)word;
    (void)ir_match_int(constant, &word);
    uint64_t sign = (uint64_t)1 << (bits < 64 ? bits - 1 : 63);
    return (int64_t)((word ^ sign) - sign);
}

IrValue *ir_constant_member(IrModule *module, IrValue *constant, uint32_t index)
{
    if (constant->op == SpvOpConstantComposite)
        return ir_operand(constant, index);
    const IrType *type = ir_type_member(constant->type, index);
    return constant->op == SpvOpUndef ? ir_undef(module, type) : ir_zero(module, type);
}

uint64_t ir_constant_bits(const IrValue *constant, uint32_t first, uint32_t count)
{
    uint32_t words = word_count(constant->type);
    uint32_t index = first / 64;
    uint32_t shift = first % 64;
    uint64_t bits = index < words ? constant->words[index] >> shift : 0;
    if (shift && index + 1 < words)
        bits |= constant->words[index + 1] << (64 - shift);
    return low_bits(bits, count);
}

void ir_constant_store(IrModule *module, IrValue *constant, uint8_t *bytes)
{
    uint32_t bits = ir_type_scalar(constant->type)->bits;
    for (uint32_t lane = 0; lane < ir_type_lanes(constant->type); lane++) {
        bool is_vector = constant->type->kind == IR_TYPE_VECTOR && ir_is_constant(constant);
        const IrValue *scalar = is_vector ? ir_constant_member(module, constant, lane) : constant;
        if (!ir_is_constant(scalar))
            ir_error(module, NULL, "an initialiser of type %s must be a plain number",
                     ir_type_name(module, constant->type));
        /* Lanes are packed, so a byte of one may straddle two in memory. */
        for (uint32_t bit = 0; scalar->op == SpvOpConstant && bit < bits; bit += 8) {
            uint64_t at = (uint64_t)lane * bits + bit;
            uint64_t piece = ir_constant_bits(scalar, bit, 8) << at % 8;
            bytes[at / 8] |= (uint8_t)piece;
            if (piece >> 8)
                bytes[at / 8 + 1] |= (uint8_t)(piece >> 8);
        }
    }
}
