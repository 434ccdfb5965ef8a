/* Turns regions into variables: chooses each one's element type, places its objects, and encodes its initialiser. */
#include "backend/ir/debug.h"
#include "backend/vulkan/memory.h"
#include "backend/vulkan/objects.h"

enum {
    SMALLEST_OBJECT_ALIGN = 4,
    LONGEST_NARROW_ARRAY = 1024,
    MOST_REGIONS = 1 << (TAG_KIND_SHIFT - TAG_NUMBER_SHIFT),
};
static const uint64_t largest_region = (uint64_t)1 << 31;

static bool is_storable(const Memory *memory, const Region *region, const IrType *scalar)
{
    bool is_float = scalar->kind == IR_TYPE_FLOAT && !scalar->brain;
    if (!is_float && scalar->kind != IR_TYPE_INT)
        return false;
    switch (scalar->bits) {
    case 8:
        return memory->int8 && (memory->buffer8 || !region_has_views(region));
    case 16:
        return (memory->int16 || is_float) && (memory->buffer16 || !region_has_views(region));
    case 32:
        return true;
    default:
        /* A long is two words, so that moving one never demands shaderInt64. */
        return is_float;
    }
}

static const IrType *widest_vector(IrModule *module, const IrType *scalar, uint64_t size, uint32_t align)
{
    uint32_t lanes = 4;
    while (lanes > 1 && (size % (lanes * scalar->size) || align < lanes * scalar->size))
        lanes /= 2;
    return ir_type_vector(module, scalar, lanes);
}

const IrType *region_piece(const Memory *memory, const Region *region, const IrType *type, uint32_t align)
{
    IrModule *module = memory->module;
    const IrType *scalar = ir_type_scalar(type);
    uint64_t size = ir_type_stored_size(type);
    if (region->kind == REGION_PUSH_CONSTANTS)
        return memory->word;
    if (!is_storable(memory, region, scalar) || align < scalar->size) {
        uint32_t granule = ir_align_at(align, size | memory->word->size);
        scalar = ir_type_int(module, 8 * granule);
        if (!is_storable(memory, region, scalar))
            return memory->word;
    }
    /* Through an address, a vector need only be aligned as its lanes are. */
    return widest_vector(module, scalar, size,
                         region->kind == REGION_PHYSICAL && align >= scalar->size ? UINT32_MAX : align);
}

static void survey(Memory *memory, Region *region, const IrValue *inst)
{
    const IrType *type = inst->op == SpvOpStore ? ir_operand(inst, 1)->type : inst->type;
    bool is_atomic = ir_op_is_atomic(inst->op);
    if (!is_atomic && (type->kind == IR_TYPE_OPAQUE || ir_type_is_aggregate(type)))
        ir_error(memory->module, inst, "Vulkan cannot keep a value of type %s in memory",
                 ir_type_name(memory->module, type));
    const IrType *unit = is_atomic ? atomic_unit(memory, region, inst)
                                   : region_piece(memory, region, type, memory_alignment(inst, type));
    region->mixed |= region->unit && region->unit != unit;
    region->unit = unit;
    region->used = true;
    region->written |= inst->op != SpvOpLoad;
    region->has_volatile |= (inst->flags & IR_VOLATILE) != 0;
    region->has_long_atomic |= is_atomic && region_is_shared(region) && unit->bits == 64;
    if (region->function != inst->block->function)
        region->function = NULL;
}

static void place_object(Memory *memory, Region *object)
{
    Region *root = region_root(object);
    const IrValue *value = object->object;
    uint64_t align = value->align > SMALLEST_OBJECT_ALIGN ? value->align : SMALLEST_OBJECT_ALIGN;
    if (root->unit && root->unit->size > align && !region_has_views(root))
        align = root->unit->size;
    uint64_t base = ir_round_up(root->size, align);
    root->size = base + value->element->size;
    if (root->size > largest_region)
        ir_error(memory->module, NULL, "the variables around '%s' are past the limit of 2 GiB",
                 value->name ? value->name : "");
    object->base = (uint32_t)base;
    if (!value->block || root->function != value->block->function)
        root->function = NULL;
}

Address region_address(Region *object)
{
    const Region *root = region_root(object);
    return (Address){ .tag = root->tag, .constant = object->base };
}

/* An integer or pointer expression of an initialiser, as its bits. */
static uint64_t evaluate(Memory *memory, IrValue *value)
{
    uint64_t x = 0;
    if (ir_match_int(value, &x) || ir_is_zero(value) || value->op == SpvOpUndef)
        return x;
    if (value->op == IR_GLOBAL) {
        Region *object = ((Pointer *)ir_note(memory->module, value))->only;
        Address address = region_address(object);
        return memory->module->pointer_bits == 64 ? (uint64_t)address.tag << 32 | address.constant
                                                  : region_root(object)->short_start + object->base;
    }
    switch (value->op) {
    case IR_OFFSET:
        return evaluate(memory, ir_operand(value, 0)) + evaluate(memory, ir_operand(value, 1)) * value->element->size;
    case SpvOpIAdd:
        return evaluate(memory, ir_operand(value, 0)) + evaluate(memory, ir_operand(value, 1));
    case SpvOpISub:
        return evaluate(memory, ir_operand(value, 0)) - evaluate(memory, ir_operand(value, 1));
    case SpvOpUConvert:
    case SpvOpConvertPtrToU:
    case SpvOpConvertUToPtr:
    case SpvOpPtrCastToGeneric:
    case SpvOpGenericCastToPtr:
        return evaluate(memory, ir_operand(value, 0));
    default:
        ir_error(memory->module, NULL, "Vulkan cannot compute %s in an initialiser", ir_op_name(value->op));
    }
}

static void encode(Memory *memory, IrValue *constant, uint8_t *bytes)
{
    const IrType *type = constant->type;
    if (constant->op == SpvOpConstantComposite &&
        (ir_type_is_aggregate(type) || type->element->kind == IR_TYPE_POINTER)) {
        for (uint32_t i = 0; i < type->count; i++)
            encode(memory, ir_operand(constant, i), bytes + ir_type_member_offset(type, i));
    } else if (!ir_is_constant(constant)) {
        uint64_t bits = evaluate(memory, constant);
        for (uint64_t i = 0; i < type->size && i < sizeof bits; i++)
            bytes[i] = (uint8_t)(bits >> 8 * i);
    } else if (constant->op == SpvOpConstant || constant->op == SpvOpConstantComposite) {
        ir_constant_store(memory->module, constant, bytes);
    }
}

static uint32_t unit_count(const Region *region)
{
    uint64_t unit = region->unit ? region->unit->size : 1;
    return region->size ? (uint32_t)((region->size + unit - 1) / unit) : 1;
}

static void fill(Memory *memory, Region *object)
{
    enum { LARGEST_UNIT = 32 };
    Region *root = region_root(object);
    bool has_initialiser = object->object->op == IR_GLOBAL && object->object->operand_count;
    if (!root->used || (!has_initialiser && root->kind != REGION_PROGRAM))
        return;
    if (!root->bytes)
        root->bytes = arena_alloc(memory->module->arena, root->size + LARGEST_UNIT);
    if (has_initialiser)
        encode(memory, ir_operand(object->object, 0), root->bytes + object->base);
}

/* Drivers try to keep a private array in registers, one for each element, in a time that grows with its square. */
static bool is_long_and_narrow(const Region *region)
{
    return region->kind == REGION_PRIVATE && region->written && region->unit->size < sizeof(uint32_t) &&
           region->object->element->size > LONGEST_NARROW_ARRAY * region->unit->size;
}

static void name_region(Memory *memory, Region *region, uint32_t number)
{
    if (number >= MOST_REGIONS)
        ir_error(memory->module, NULL, "the program is past the limit of %d variables whose address is used",
                 MOST_REGIONS);
    /* The host says which buffers are one by their bindings. Only one kernel sees each. */
    if (region->kind == REGION_BUFFER) {
        region->decorations = region->object->decorations;
        number = ir_find_annotation(region->decorations, SpvDecorationBinding)->words[0];
    }
    /* An access chooses among at most one region of each mergeable kind. Without a number, more functions merge. */
    if ((int)region->kind < MERGEABLE_KINDS && !region->seen)
        number = 0;
    region->tag = TAG_BASE + ((uint32_t)region->kind << TAG_KIND_SHIFT) + (number << TAG_NUMBER_SHIFT) + TAG_MIDDLE;
    if (region->mixed || is_long_and_narrow(region))
        region->unit = ir_type_int(memory->module, region->has_long_atomic ? 64 : 32);
}

void memory_lay_out(Memory *memory)
{
    VEC_EACH(i, &memory->objects) {
        Region *region = memory->objects.items[i];
        region->function = region->object && region->object->block ? region->object->block->function : NULL;
        region_root(region)->seen |= region->seen || region->may_alias;
    }
    VEC_EACH(i, &memory->accesses) {
        const Access *access = &memory->accesses.items[i];
        VEC_EACH(j, &access->regions)
            survey(memory, access->regions.items[j], access->inst);
    }
    VEC_EACH(i, &memory->objects)
        if (!memory->objects.items[i]->parent)
            name_region(memory, memory->objects.items[i], i + 1);
    VEC_EACH(i, &memory->objects)
        if (memory->objects.items[i]->object)
            place_object(memory, memory->objects.items[i]);
    if (memory->module->pointer_bits == 32)
        short_addresses_place(memory);
    VEC_EACH(i, &memory->objects)
        if (memory->objects.items[i]->object)
            fill(memory, memory->objects.items[i]);
    VEC_EACH(i, &memory->objects) {
        Region *region = memory->objects.items[i];
        if (region->kind == REGION_PROGRAM && region->bytes) {
            region->decorations = vulkan_place_globals(memory->module, region->bytes, ir_round_up(region->size, 4));
            region->has_volatile = true;
        }
    }
}

/* The constant of `type` that starts at byte `at` of the region; zero past its end. */
static IrValue *decode(IrModule *module, const Region *region, const IrType *type, uint64_t at)
{
    if (at >= region->size)
        return ir_zero(module, type);
    if (type->kind == IR_TYPE_INT || type->kind == IR_TYPE_FLOAT) {
        uint64_t bits = 0;
        for (uint64_t i = type->size; i--;)
            bits = bits << 8 | region->bytes[at + i];
        return ir_constant(module, type, &bits);
    }
    IrValue **members = ARENA_ARRAY(module->arena, IrValue *, type->count);
    for (uint32_t i = 0; i < type->count; i++)
        members[i] = decode(module, region, type->element, at + i * type->element->size);
    return ir_constant_composite(module, type, members);
}

static bool is_cut_into_rows(const Region *region)
{
    return region->bytes && !region_has_views(region) && unit_count(region) > LONGEST_ARRAY;
}

/* The host counts a local argument in the elements that the source declared. */
static IrValue *length_in_units(Memory *memory, const IrType *declared, const IrType *unit)
{
    IrModule *module = memory->module;
    const struct {
        IrOp op;
        uint64_t operand;
    } steps[] = { { SpvOpIMul, declared->element->size }, { SpvOpIAdd, unit->size - 1 }, { SpvOpUDiv, unit->size } };
    IrValue *length = declared->length;
    for (size_t i = 0; declared->element->size != unit->size && i < COUNT_OF(steps); i++)
        length = ir_value_new(module, steps[i].op, memory->word,
                              (IrValue *[]){ length, ir_u32(module, (uint32_t)steps[i].operand) }, 2);
    return length;
}

/* A member for each word, since HLSL's constant buffers have no arrays with a stride of 4. */
static const IrType *push_constant_block(Memory *memory, uint32_t count)
{
    const IrType **words = ARENA_ARRAY(memory->module->arena, const IrType *, count);
    for (uint32_t i = 0; i < count; i++)
        words[i] = memory->word;
    return ir_type_intern(memory->module,
                          &(IrType){ .kind = IR_TYPE_STRUCT, .members = words, .count = count, .laid_out = true });
}

static const IrType *variable_type(Memory *memory, const Region *region, const IrType *unit)
{
    IrModule *module = memory->module;
    if (region->kind == REGION_PUSH_CONSTANTS)
        return push_constant_block(memory, (uint32_t)unit_count(region));
    IrType array = { .kind = IR_TYPE_ARRAY, .element = unit };
    if (region->kind == REGION_LOCAL_ARGUMENT)
        array.length = length_in_units(memory, region->object->element, unit);
    else if (!region_has_views(region))
        array.count = unit_count(region);
    if (is_cut_into_rows(region)) {
        array.element = ir_type_array(module, unit, 1 << ROW_SHIFT);
        array.count = (array.count >> ROW_SHIFT) + 1;
    }
    array.laid_out = region_has_views(region);
    const IrType *type = ir_type_intern(module, &array);
    return array.laid_out
               ? ir_type_intern(module,
                                &(IrType){ .kind = IR_TYPE_STRUCT, .members = &type, .count = 1, .laid_out = true })
               : type;
}

static SpvStorageClass storage_class(const Region *region)
{
    if (region_has_views(region))
        return SpvStorageClassStorageBuffer;
    if (region_is_local(region))
        return SpvStorageClassWorkgroup;
    if (region->kind == REGION_PUSH_CONSTANTS)
        return SpvStorageClassPushConstant;
    return region->function ? SpvStorageClassFunction : SpvStorageClassPrivate;
}

static IrValue *variable_for(Memory *memory, IrBuilder *b, Region *region, const IrType *unit)
{
    IrModule *module = memory->module;
    VEC_EACH(i, &region->variables)
        if (!region_has_views(region) || region->variables.items[i]->element->members[0]->element == unit)
            return region->variables.items[i];
    SpvStorageClass space = storage_class(region);
    const IrType *type = variable_type(memory, region, unit);
    IrValue *initialiser = region->bytes && !region_has_views(region) ? decode(module, region, type, 0) : NULL;
    IrValue *variable = region->function ? ir_build_variable(b, type)
                                         : ir_global_new(module, space, type, initialiser, region->object->name);
    variable->type = ir_type_pointer(module, space, type);
    variable->decorations = region->decorations;
    if (!region_has_views(region) && region->size == region->object->element->size)
        ir_inherit_declaration(variable, region->object);
    VEC_PUSH(module->arena, &region->variables, variable);
    return variable;
}

IrValue *region_element(Memory *memory, IrBuilder *b, Region *region, const IrType *unit, IrValue *index)
{
    IrValue *variable = variable_for(memory, b, region, unit);
    const IrType *type = ir_type_pointer(b->module, variable->type->space, unit);
    if (region_has_views(region))
        return IR_BUILD(b, SpvOpAccessChain, type, variable, ir_u32(b->module, 0), index);
    if (!is_cut_into_rows(region))
        return IR_BUILD(b, SpvOpAccessChain, type, variable, index);
    IrValue *row = ir_build_binary_int(b, SpvOpShiftRightLogical, index, ROW_SHIFT);
    return IR_BUILD(b, SpvOpAccessChain, type, variable, row,
                    ir_build_binary_int(b, SpvOpBitwiseAnd, index, (1 << ROW_SHIFT) - 1));
}

IrValue *region_word_count(Memory *memory, IrBuilder *b, Region *buffer)
{
    IrValue *words = variable_for(memory, b, buffer, memory->word);
    return IR_BUILD(b, SpvOpArrayLength, memory->word, words, ir_literal(b->module, 0));
}

/* The host may pass one buffer for several arguments, unless they are restrict; views of one buffer always overlap. */
void memory_decorate_buffers(Memory *memory)
{
    IrModule *module = memory->module;
    VEC_EACH(i, &memory->objects) {
        const Region *region = memory->objects.items[i];
        for (uint32_t j = 0; region_has_views(region) && j < region->variables.count; j++) {
            IrValue *variable = region->variables.items[j];
            bool is_constant = region->object->type->space == SpvStorageClassUniformConstant;
            bool exclusive = !region->may_alias &&
                             (region->object->flags & IR_NO_ALIAS || region->kind == REGION_PROGRAM || is_constant);
            bool overlaps = !exclusive || (region->written && region->variables.count > 1);
            ir_decorate(module, variable, overlaps ? SpvDecorationAliased : SpvDecorationRestrict, NULL, 0);
            if (exclusive && !region->written)
                ir_decorate(module, variable, SpvDecorationNonWritable, NULL, 0);
            /* Without the Vulkan memory model, barriers order only the accesses to coherent variables. */
            if (region->has_volatile || (region->object->flags & IR_ORDERED && (region->written || !exclusive)))
                ir_decorate(module, variable, SpvDecorationCoherent, NULL, 0);
        }
    }
}
