#include "backend/opencl/storage.h"

#include "backend/lower/legality.h"
#include "spirv/numbers.h"

/* An initialiser is one instruction, of at most 65,535 words, so a longer array becomes rows of this length. */
enum { ROW = 32768, LONGEST_ARRAY = 65532 };

typedef Vec(const IrType *) Types;

static const IrType *byte_array(IrModule *module, uint64_t size)
{
    return size == 1 ? ir_type_int(module, 8)
                     : storage_type(module, ir_type_array(module, ir_type_int(module, 8), (uint32_t)size));
}

static bool is_legal_number(const IrModule *module, const IrType *type)
{
    const IrType *scalar = ir_type_scalar(type);
    uint32_t lanes = ir_type_lanes(type);
    if (scalar->kind != IR_TYPE_INT && scalar->kind != IR_TYPE_FLOAT)
        return false;
    bool usual_width = scalar->bits == 8 || scalar->bits == 16 || scalar->bits == 32 || scalar->bits == 64;
    return (usual_width || (lanes == 1 && legality_of(module).any_width)) &&
           (lanes <= 4 || lanes == 8 || lanes == 16 || legality_of(module).any_length);
}

static bool is_cut_into_rows(const IrModule *module, const IrType *type)
{
    return type->count > LONGEST_ARRAY && !target_prefers_capability(module->target, SPV_CAPABILITY_LONG_COMPOSITES);
}

static const IrType *storage_array(IrModule *module, const IrType *type)
{
    const IrType *element = storage_type(module, type->element);
    if (!is_cut_into_rows(module, type))
        return ir_type_array(module, element, type->count);
    const IrType *parts[] = { storage_type(module, ir_type_array(module, ir_type_array(module, element, ROW),
                                                                 type->count / ROW)),
                              ir_type_array(module, element, type->count % ROW) };
    return ir_type_struct(module, parts, type->count % ROW ? 2 : 1, false);
}

/* Members of no size go. If that, or a member's storage type, would move anything, the padding is spelled out. */
static const IrType *storage_struct(IrModule *module, const IrType *type, bool pad)
{
    Types members = { 0 };
    uint64_t end = 0;
    bool moved = false;
    for (uint32_t i = 0; i < type->count; i++) {
        if (!type->members[i]->size) {
            moved = true;
            continue;
        }
        if (pad && type->offsets[i] > end)
            VEC_PUSH(module->arena, &members, byte_array(module, type->offsets[i] - end));
        VEC_PUSH(module->arena, &members, storage_type(module, type->members[i]));
        moved |= VEC_LAST(&members)->align != type->members[i]->align;
        end = type->offsets[i] + type->members[i]->size;
    }
    if (moved && !pad)
        return storage_struct(module, type, true);
    if (pad && type->size > end)
        VEC_PUSH(module->arena, &members, byte_array(module, type->size - end));
    return ir_type_struct(module, members.items, members.count, pad || type->packed);
}

const IrType *storage_type(IrModule *module, const IrType *type)
{
    if (type->kind == IR_TYPE_POINTER)
        return ir_type_pointer(module, type->space, ir_type_int(module, 8));
    if (type->kind == IR_TYPE_OPAQUE || is_legal_number(module, type))
        return type;
    if (!type->size || !ir_type_is_aggregate(type))
        return byte_array(module, type->size ? type->size : 1);
    const IrType *known = map_get(&module->storage_types, type->index);
    if (!known) {
        known = type->kind == IR_TYPE_ARRAY ? storage_array(module, type) : storage_struct(module, type, false);
        map_set(module->arena, &module->storage_types, type->index, (void *)known);
    }
    return known;
}

static IrValue *expression(IrModule *module, IrOp op, const IrType *type, IrValue *x, IrValue *y)
{
    return ir_value_new(module, op, type, (IrValue *[]){ x, y }, y ? 2 : 1);
}

/* A variable cannot itself be a member of a constant, so it is cast even to its own type. */
static IrValue *storage_address(IrModule *module, IrValue *constant, const IrType *type)
{
    if (constant->op == IR_GLOBAL && constant->type == type)
        return expression(module, SpvOpInBoundsPtrAccessChain, type, constant, ir_u32(module, 0));
    if (constant->op == IR_GLOBAL)
        return expression(module, SpvOpBitcast, type, constant, NULL);
    IrValue *result = ir_value_new(module, constant->op, type, constant->operands, constant->operand_count);
    if (constant->op == SpvOpConstantFunctionPointerINTEL)
        result->type = ir_type_pointer(module, type->space,
                                       storage_function_type(module, ir_as_function(ir_operand(constant, 0))));
    if (constant->op == IR_OFFSET) {
        result->op = constant->flags & IR_IN_BOUNDS ? SpvOpInBoundsPtrAccessChain : SpvOpPtrAccessChain;
        result->type = ir_type_pointer(module, type->space, storage_type(module, constant->element));
    }
    for (uint32_t i = 0; i < result->operand_count; i++) {
        IrValue *operand = ir_operand(result, i);
        if (operand->op == SpvOpFunction || !operand->type)
            continue;
        const IrType *wanted = storage_type(module, operand->type);
        if (operand->type->kind == IR_TYPE_POINTER && type->kind == IR_TYPE_POINTER)
            wanted = ir_type_pointer(module, operand->type->space, result->type->element);
        result->operands[i] = storage_constant(module, operand, wanted);
    }
    return result->type == type ? result : expression(module, SpvOpBitcast, type, result, NULL);
}

/* `type` is an array, or rows of one, and is filled from member *next of the constant on. */
static IrValue *storage_elements(IrModule *module, IrValue *constant, uint32_t *next, const IrType *type)
{
    if (type == storage_type(module, constant->type->element))
        return storage_constant(module, ir_constant_member(module, constant, (*next)++), type);
    IrValue **members = ARENA_ARRAY(module->arena, IrValue *, type->count);
    for (uint32_t i = 0; i < type->count; i++)
        members[i] = storage_elements(module, constant, next, ir_type_member(type, i));
    return ir_constant_composite(module, type, members);
}

static IrValue *storage_members(IrModule *module, IrValue *constant, const IrType *type)
{
    const IrType *original = constant->type;
    IrValue **members = ARENA_ARRAY(module->arena, IrValue *, type->count);
    for (uint32_t i = 0, from = 0; i < type->count; i++) {
        while (from < original->count && !original->members[from]->size)
            from++;
        bool is_padding = from == original->count || original->offsets[from] != type->offsets[i];
        members[i] = is_padding ? ir_zero(module, type->members[i])
                                : storage_constant(module, ir_operand(constant, from++), type->members[i]);
    }
    return ir_constant_composite(module, type, members);
}

static IrValue *storage_bytes(IrModule *module, IrValue *constant, const IrType *type)
{
    uint8_t *bytes = arena_alloc(module->arena, type->size);
    IrValue **members = ARENA_ARRAY(module->arena, IrValue *, type->size);
    ir_constant_store(module, constant, bytes);
    for (uint64_t i = 0; i < type->size; i++)
        members[i] = ir_int(module, ir_type_int(module, 8), bytes[i]);
    return type->size == 1 ? members[0] : ir_constant_composite(module, type, members);
}

IrValue *storage_constant(IrModule *module, IrValue *constant, const IrType *type)
{
    if (constant->op == SpvOpUndef || ir_is_zero(constant) || !constant->type->size)
        return ir_zero(module, type);
    if (constant->op == SpvOpSpecConstant || constant->op == SpvOpSpecConstantComposite)
        return constant;
    if (!ir_is_constant(constant) && ir_type_is_aggregate(type))
        ir_error(module, NULL, "an initialiser of type %s must be a plain number",
                 ir_type_name(module, constant->type));
    if (!ir_is_constant(constant))
        return storage_address(module, constant, type);
    if (constant->type->kind == IR_TYPE_ARRAY)
        return storage_elements(module, constant, &(uint32_t){ 0 }, type);
    if (constant->type->kind == IR_TYPE_STRUCT)
        return storage_members(module, constant, type);
    return constant->type == type ? constant : storage_bytes(module, constant, type);
}
