/* Replaces pointers. One that is computed from another gets an Address and no instruction. One that comes from a phi, a
 * call, memory or an integer becomes a pair of words, and an Address is packed into a pair only for such a user. */
#include "backend/vulkan/memory.h"
#include "spirv/interface.h"

static IrValue *shifted_left(IrBuilder *b, IrValue *x, uint32_t shift)
{
    return shift ? ir_build_binary_int(b, SpvOpShiftLeftLogical, x, shift) : x;
}

static IrValue *sum(IrBuilder *b, IrValue *x, IrValue *y)
{
    if (!x || !y)
        return x ? x : y;
    return ir_build_binary(b, SpvOpIAdd, x, y);
}

IrValue *address_offset(IrBuilder *b, const Address *address)
{
    IrValue *offset = address->packed ? ir_build_extract(b, address->packed, 0) : NULL;
    if (address->scaled)
        offset = sum(b, offset, shifted_left(b, address->scaled, address->shift));
    return address->constant || !offset ? sum(b, offset, ir_u32(b->module, (uint32_t)address->constant)) : offset;
}

IrValue *address_tag(IrBuilder *b, const Address *address)
{
    if (address->packed)
        return ir_build_extract(b, address->packed, 1);
    return address->chosen_tag ? address->chosen_tag : ir_u32(b->module, address->tag);
}

IrValue *address_has_tag(IrBuilder *b, const Address *address, const Region *region)
{
    IrValue *name = ir_build_binary_int(b, SpvOpShiftRightLogical, address_tag(b, address), TAG_NUMBER_SHIFT);
    return ir_build_compare_int(b, SpvOpIEqual, name, region->tag >> TAG_NUMBER_SHIFT);
}

IrValue *address_pack(const Memory *memory, IrBuilder *b, const Address *address)
{
    if (address->whole)
        return address->whole;
    if (address->packed && !address->scaled && !address->constant)
        return address->packed;
    if (!address->packed && !address->scaled && !address->chosen_tag) {
        uint64_t bits = ((uint64_t)address->tag << 32) + address->constant;
        IrValue *words[] = { ir_u32(b->module, (uint32_t)bits), ir_u32(b->module, (uint32_t)(bits >> 32)) };
        return ir_constant_composite(b->module, memory->pair, words);
    }
    IrValue *offset = address_offset(b, address);
    return ir_build_construct(b, memory->pair, (IrValue *[]){ offset, address_tag(b, address) });
}

static Pointer *pointer_of(const Memory *memory, const IrValue *value)
{
    return ir_note(memory->module, value);
}

/* The note tells a pointer even after its type has changed. Null has none, or one whose Address is zero. */
static bool was_pointer(const Memory *memory, const IrValue *value)
{
    return value->op != SpvOpFunction && (pointer_of(memory, value) || memory_is_pointer(value));
}

static Address address_of(const Memory *memory, const IrValue *value)
{
    const Pointer *pointer = pointer_of(memory, value);
    return pointer ? pointer->address : (Address){ 0 };
}

static IrValue *pack(const Memory *memory, IrBuilder *b, const IrValue *value)
{
    Address address = address_of(memory, value);
    return address_pack(memory, b, &address);
}

static IrValue *to_integer(Memory *memory, IrBuilder *b, const IrValue *value)
{
    if (b->module->pointer_bits == 64)
        return ir_build_bitcast(b, pack(memory, b, value), ir_type_size(b->module));
    return pointer_of(memory, value) ? short_address_of(memory, b, pointer_of(memory, value)) : ir_u32(b->module, 0);
}

static IrValue *from_integer(Memory *memory, IrBuilder *b, IrValue *bits, Pointer *pointer)
{
    return b->module->pointer_bits == 64 ? ir_build_bitcast(b, bits, memory->pair)
                                         : short_address_expand(memory, b, pointer, bits);
}

static Address add_index(const Memory *memory, IrBuilder *b, Address address, IrValue *index, uint64_t stride)
{
    address.whole = NULL;
    if (index->op == SpvOpConstant || !stride) {
        address.constant += stride ? (uint64_t)ir_signed_value(index) * stride : 0;
        return address;
    }
    uint32_t shift = trailing_zeros(stride);
    if (address.scaled && address.shift < shift)
        shift = address.shift;
    IrValue *term = ir_build_resize(b, index, memory->word, true);
    if (stride >> shift != 1)
        term = ir_build_binary_int(b, SpvOpIMul, term, (int64_t)(stride >> shift));
    address.scaled = sum(b, address.scaled ? shifted_left(b, address.scaled, address.shift - shift) : NULL, term);
    address.shift = shift;
    return address;
}

/* Takes a constant term out of an index. Neighbouring accesses then share an address, and a driver can join them. */
static IrValue *without_constant(IrBuilder *b, IrValue *index, uint64_t *constant)
{
    const IrValue *terms = index->op == SpvOpSConvert ? ir_operand(index, 0) : index;
    if (terms->op != SpvOpIAdd || ir_operand(terms, 1)->op != SpvOpConstant || terms->type->bits > index->type->bits ||
        (terms != index && !(terms->flags & IR_NO_SIGNED_WRAP)))
        return index;
    *constant = (uint64_t)ir_signed_value(ir_operand(terms, 1));
    return ir_build_resize(b, ir_operand(terms, 0), index->type, true);
}

static IrValue *add_with_carry(Memory *memory, IrBuilder *b, const IrValue *inst)
{
    IrValue *base = to_integer(memory, b, ir_operand(inst, 0));
    IrValue *index = ir_build_resize(b, ir_operand(inst, 1), base->type, true);
    uint64_t constant = 0, stride = inst->element->size;
    index = without_constant(b, index, &constant);
    IrValue *address = sum(b, base, ir_build_binary_int(b, SpvOpIMul, index, (int64_t)stride));
    address = ir_build_binary_int(b, SpvOpIAdd, address, (int64_t)(constant * stride));
    return ir_build_bitcast(b, address, memory->pair);
}

static Address offset_address(Memory *memory, IrBuilder *b, const IrValue *inst)
{
    if (memory_may_be_physical(memory, pointer_of(memory, inst)))
        return (Address){ .packed = add_with_carry(memory, b, inst) };
    Address address =
        add_index(memory, b, address_of(memory, ir_operand(inst, 0)), ir_operand(inst, 1), inst->element->size);
    if (inst->flags & IR_OBSERVED && b->module->pointer_bits == 64)
        address.whole = add_with_carry(memory, b, inst);
    return address;
}

static Address bound_range_address(const Memory *memory, IrBuilder *b, const IrValue *inst)
{
    Address address = address_of(memory, ir_operand(inst, 0));
    IrValue *alias = ir_operand(inst, 1), *tag = ir_u32(b->module, address.tag);
    IrValue *is_null = ir_build_compare_int(b, SpvOpIEqual, alias, INTERFACE_ALIAS_OF_NULL);
    if (inst->operand_count > 2) {
        tag = ir_build_binary(b, SpvOpISub, tag, shifted_left(b, alias, TAG_NUMBER_SHIFT));
        address.scaled = ir_operand(inst, 2);
    }
    address.chosen_tag = ir_build_select(b, is_null, ir_u32(b->module, 0), tag);
    return address;
}

static IrValue *has_kind(IrBuilder *b, IrValue *tag, RegionKind kind)
{
    IrValue *high = ir_build_binary_int(b, SpvOpShiftRightLogical, tag, TAG_KIND_SHIFT);
    return ir_build_compare_int(b, SpvOpIEqual, high, (TAG_BASE >> TAG_KIND_SHIFT) + kind);
}

static IrValue *lies_in(const Memory *memory, IrBuilder *b, const IrValue *generic, SpvStorageClass space)
{
    Address address = address_of(memory, generic);
    IrValue *tag = address_tag(b, &address);
    IrValue *is_private = has_kind(b, tag, REGION_PRIVATE);
    IrValue *is_local = has_kind(b, tag, REGION_LOCAL);
    is_local = ir_build_binary(b, SpvOpLogicalOr, is_local, has_kind(b, tag, REGION_LOCAL_ARGUMENT));
    if (space == SpvStorageClassCrossWorkgroup)
        return ir_build_unary(b, SpvOpLogicalNot, ir_build_binary(b, SpvOpLogicalOr, is_private, is_local));
    return space == SpvStorageClassFunction ? is_private : is_local;
}

/* The Address of an instruction that only computes a pointer from its operands; false for any other. */
static bool compute_address(Memory *memory, IrValue *inst, Address *address)
{
    IrBuilder b = ir_builder_before(inst);
    Pointer *pointer = pointer_of(memory, inst);
    switch (inst->op) {
    case SpvOpVariable:
        *address = region_address(pointer->only);
        return true;
    case IR_OFFSET:
        *address = offset_address(memory, &b, inst);
        return true;
    case IR_BOUND_RANGE:
        *address = bound_range_address(memory, &b, inst);
        return true;
    case SpvOpPtrCastToGeneric:
    case SpvOpGenericCastToPtr:
    case SpvOpCopyObject:
    case SpvOpBitcast:
        *address = address_of(memory, ir_operand(inst, 0));
        return true;
    case SpvOpGenericCastToPtrExplicit: {
        IrValue *fits = lies_in(memory, &b, ir_operand(inst, 0), pointer->space);
        address->packed =
            ir_build_select(&b, fits, pack(memory, &b, ir_operand(inst, 0)), ir_zero(b.module, memory->pair));
        return true;
    }
    case SpvOpSelect: {
        IrValue *if_true = pack(memory, &b, ir_operand(inst, 1));
        address->packed = ir_build_select(&b, ir_operand(inst, 0), if_true, pack(memory, &b, ir_operand(inst, 2)));
        return true;
    }
    case SpvOpConvertUToPtr:
        address->packed =
            from_integer(memory, &b, ir_build_resize(&b, ir_operand(inst, 0), ir_type_size(b.module), false), pointer);
        return true;
    default:
        return false;
    }
}

static const IrType *without_pointers(const Memory *memory, const IrType *type)
{
    if (type->kind == IR_TYPE_POINTER)
        return type->element ? type : memory->pair;
    if (type->kind != IR_TYPE_STRUCT)
        return type;
    const IrType **members = ARENA_ARRAY(memory->module->arena, const IrType *, type->count);
    for (uint32_t i = 0; i < type->count; i++)
        members[i] = without_pointers(memory, type->members[i]);
    return ir_type_struct(memory->module, members, type->count, type->packed);
}

static const IrType *stored_type(const Memory *memory)
{
    return memory->module->pointer_bits == 64 ? memory->pair : memory->word;
}

/* The value itself becomes the pair. */
static void retype(Memory *memory, IrValue *value)
{
    Pointer *pointer = pointer_of(memory, value);
    if (value->op == SpvOpLoad && pointer) {
        IrBuilder b = ir_builder_after(value);
        value->type = stored_type(memory);
        pointer->address.packed = from_integer(memory, &b, value, pointer);
        return;
    }
    value->type = without_pointers(memory, value->type);
    if (pointer)
        pointer->address.packed = value;
}

static void lower_operands(Memory *memory, IrValue *inst)
{
    IrBuilder b = ir_builder_before(inst);
    bool is_access = ir_is_access(inst);
    if (inst->op == SpvOpConvertPtrToU) {
        ir_replace(inst, ir_build_resize(&b, to_integer(memory, &b, ir_operand(inst, 0)), inst->type, false));
    } else if (inst->op == SpvOpGenericPtrMemSemantics) {
        IrValue *is_local = lies_in(memory, &b, ir_operand(inst, 0), SpvStorageClassWorkgroup);
        ir_replace(inst, ir_build_select(&b, is_local, ir_u32(b.module, SpvMemorySemanticsWorkgroupMemoryMask),
                                         ir_u32(b.module, SpvMemorySemanticsCrossWorkgroupMemoryMask)));
    } else {
        for (uint32_t i = is_access; i < inst->operand_count; i++) {
            IrValue *operand = ir_operand(inst, i);
            if (inst->op == SpvOpPhi)
                b = ir_builder_before(inst->blocks[i]->last);
            if (was_pointer(memory, operand))
                inst->operands[i] = is_access
                                        ? ir_build_bitcast(&b, to_integer(memory, &b, operand), stored_type(memory))
                                        : pack(memory, &b, operand);
        }
    }
}

static void lower_function(Memory *memory, IrFunction *function)
{
    Arena *arena = memory->module->arena;
    IrValues users = { 0 };
    IrValues computed = { 0 };
    function->value.type = without_pointers(memory, function->value.type);
    VEC_EACH(i, &function->parameters)
        retype(memory, function->parameters.items[i]);
    IR_EACH_FUNCTION_INST(inst, function) {
        Pointer *pointer = pointer_of(memory, inst);
        if (pointer && compute_address(memory, inst, &pointer->address)) {
            VEC_PUSH(arena, &computed, inst);
            continue;
        }
        bool uses_pointer = false;
        for (uint32_t i = 0; i < inst->operand_count && !uses_pointer; i++)
            uses_pointer = was_pointer(memory, ir_operand(inst, i));
        if (uses_pointer)
            VEC_PUSH(arena, &users, inst);
        if (pointer || inst->type->kind == IR_TYPE_STRUCT)
            retype(memory, inst);
    }
    VEC_EACH(i, &users)
        lower_operands(memory, users.items[i]);
    VEC_EACH(i, &computed)
        ir_remove(computed.items[i]);
}

void memory_lower_pointers(Memory *memory)
{
    VEC_EACH(i, &memory->objects) {
        Region *object = memory->objects.items[i];
        if (object->object && object->object->op == IR_GLOBAL)
            pointer_of(memory, object->object)->address = region_address(object);
    }
    IR_EACH_FUNCTION(function, memory->module)
        lower_function(memory, function);
}
