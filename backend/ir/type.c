/* Interning types, and OpenCL C's layout of them. */
#include "backend/ir/ir.h"

enum { COMMON_VOID, COMMON_BOOL, COMMON_I8, COMMON_I16, COMMON_I32, COMMON_I64, COMMON_F32, COMMON_F64 };
enum { KEY_HEAD = 4, SHORT_KEY = 16, LARGEST_SCALAR_ALIGN = 8 };

static uint32_t power_of_two_at_least(uint64_t size)
{
    uint32_t power = 1;
    while (power < size)
        power *= 2;
    return power;
}

static void lay_out_struct(IrModule *module, IrType *type)
{
    uint64_t *offsets = ARENA_ARRAY(module->arena, uint64_t, type->count);
    for (uint32_t i = 0; i < type->count; i++) {
        const IrType *member = type->members[i];
        uint32_t align = type->packed ? 1 : member->align;
        offsets[i] = ir_round_up(type->size, align);
        type->size = offsets[i] + member->size;
        if (align > type->align)
            type->align = align;
    }
    type->offsets = offsets;
    type->size = ir_round_up(type->size, type->align);
}

static void lay_out(IrModule *module, IrType *type)
{
    type->size = 0;
    type->align = 1;
    switch (type->kind) {
    case IR_TYPE_VOID:
        break;
    case IR_TYPE_ARRAY:
        type->size = type->element->size * type->count;
        type->align = type->element->align;
        break;
    case IR_TYPE_STRUCT:
        lay_out_struct(module, type);
        break;
    default:
        type->align = power_of_two_at_least(ir_type_stored_size(type));
        if (type->kind == IR_TYPE_OPAQUE)
            type->align = module->pointer_bits / 8;
        else if (type->kind != IR_TYPE_VECTOR && type->align > LARGEST_SCALAR_ALIGN)
            type->align = LARGEST_SCALAR_ALIGN;
        type->size = type->kind == IR_TYPE_OPAQUE ? type->align : ir_round_up(ir_type_stored_size(type), type->align);
    }
}

const IrType *ir_type_intern(IrModule *module, const IrType *model)
{
    uint32_t tail = model->kind == IR_TYPE_STRUCT || model->kind == IR_TYPE_OPAQUE ? model->count : 0;
    uint64_t short_key[SHORT_KEY];
    uint64_t *key = KEY_HEAD + tail <= SHORT_KEY ? short_key : ARENA_ARRAY(module->arena, uint64_t, KEY_HEAD + tail);
    key[0] = (uint64_t)model->bits << 32 | (uint64_t)model->space << 8 | (uint64_t)model->kind << 3 |
             (uint64_t)model->packed << 2 | (uint64_t)model->brain << 1 | model->laid_out;
    key[1] = (uint64_t)model->count << 32 | model->opcode;
    key[2] = MAP_KEY(model->element);
    key[3] = MAP_KEY(model->length);
    for (uint32_t i = 0; i < tail; i++)
        key[KEY_HEAD + i] = model->kind == IR_TYPE_STRUCT ? MAP_KEY(model->members[i]) : model->literals[i];

    void **slot = map_slot_bytes(module->arena, &module->type_table, key, (KEY_HEAD + tail) * sizeof *key);
    if (*slot)
        return *slot;
    IrType *type = *slot = arena_copy(module->arena, model, sizeof *model);
    if (type->kind == IR_TYPE_STRUCT)
        type->members = arena_copy(module->arena, (const void *)model->members, tail * sizeof(IrType *));
    if (type->kind == IR_TYPE_OPAQUE)
        type->literals = arena_copy(module->arena, model->literals, tail * sizeof(uint32_t));
    lay_out(module, type);
    type->index = module->types.count;
    VEC_PUSH(module->arena, &module->types, type);
    return type;
}

static const IrType *scalar_type(IrModule *module, IrTypeKind kind, uint32_t bits)
{
    return ir_type_intern(module, &(IrType){ .kind = kind, .bits = bits });
}

static inline const IrType *common_type(IrModule *module, int index, IrTypeKind kind, uint32_t bits)
{
    if (!module->common_types[index])
        module->common_types[index] = scalar_type(module, kind, bits);
    return module->common_types[index];
}

const IrType *ir_type_void(IrModule *module)
{
    return common_type(module, COMMON_VOID, IR_TYPE_VOID, 0);
}

const IrType *ir_type_bool(IrModule *module)
{
    return common_type(module, COMMON_BOOL, IR_TYPE_BOOL, 1);
}

const IrType *ir_type_int(IrModule *module, uint32_t bits)
{
    switch (bits) {
    case 1:
        return ir_type_bool(module);
    case 8:
        return common_type(module, COMMON_I8, IR_TYPE_INT, bits);
    case 16:
        return common_type(module, COMMON_I16, IR_TYPE_INT, bits);
    case 32:
        return common_type(module, COMMON_I32, IR_TYPE_INT, bits);
    case 64:
        return common_type(module, COMMON_I64, IR_TYPE_INT, bits);
    default:
        return scalar_type(module, IR_TYPE_INT, bits);
    }
}

const IrType *ir_type_float(IrModule *module, uint32_t bits)
{
    if (bits == 16)
        return scalar_type(module, IR_TYPE_FLOAT, bits);
    return common_type(module, bits == 32 ? COMMON_F32 : COMMON_F64, IR_TYPE_FLOAT, bits);
}

const IrType *ir_type_size(IrModule *module)
{
    return ir_type_int(module, module->pointer_bits);
}

const IrType *ir_type_vector(IrModule *module, const IrType *element, uint32_t lanes)
{
    if (lanes == 1)
        return element;
    return ir_type_intern(module, &(IrType){ .kind = IR_TYPE_VECTOR, .element = element, .count = lanes });
}

const IrType *ir_type_array(IrModule *module, const IrType *element, uint32_t length)
{
    return ir_type_intern(module, &(IrType){ .kind = IR_TYPE_ARRAY, .element = element, .count = length });
}

const IrType *ir_type_struct(IrModule *module, const IrType *const *members, uint32_t count, bool packed)
{
    IrType model = { .kind = IR_TYPE_STRUCT, .members = members, .count = count, .packed = packed };
    return ir_type_intern(module, &model);
}

const IrType *ir_type_pointer(IrModule *module, SpvStorageClass space, const IrType *pointee)
{
    IrType model = { .kind = IR_TYPE_POINTER, .bits = module->pointer_bits, .space = space, .element = pointee };
    return ir_type_intern(module, &model);
}

const IrType *ir_type_opaque(IrModule *module, SpvOp opcode, const IrType *element, const uint32_t *literals,
                             uint32_t count)
{
    IrType model = {
        .kind = IR_TYPE_OPAQUE, .opcode = opcode, .element = element, .literals = literals, .count = count
    };
    return ir_type_intern(module, &model);
}

const IrType *ir_type_like(IrModule *module, const IrType *shape, const IrType *scalar)
{
    return ir_type_vector(module, scalar, ir_type_lanes(shape));
}

const IrType *ir_type_member(const IrType *type, uint32_t index)
{
    return type->kind == IR_TYPE_STRUCT ? type->members[index] : type->element;
}

uint64_t ir_type_member_offset(const IrType *type, uint32_t index)
{
    return type->kind == IR_TYPE_STRUCT ? type->offsets[index] : type->element->size * index;
}

uint64_t ir_type_stored_size(const IrType *type)
{
    uint64_t bits = (uint64_t)ir_type_scalar(type)->bits * ir_type_lanes(type);
    return bits ? (bits + 7) / 8 : type->size;
}
