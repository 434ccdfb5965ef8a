/* Copies, moves and fills of memory become loads and stores.
 *
 * Requires nothing. Leaves no IR_MEMMOVE or IR_MEMSET, and CopyMemorySized only on OpenCL, never with a constant size
 * of zero. May add integers and vectors that the target lacks. */
#include "backend/ir/debug.h"
#include "backend/lower/legality.h"
#include "backend/passes.h"

enum {
    WIDEST_UNIT = 16,  /* bytes */
    MAX_UNROLLED = 16, /* units */
};

typedef struct Copy {
    IrBuilder b;
    const IrValue *inst;
    IrValue *to, *size;
    IrValue *from; /* for a fill, a word that repeats the byte */
    uint32_t align;
} Copy;

/* Words rather than longs, which a device may lack. */
static const IrType *unit_type(IrModule *module, uint32_t bytes)
{
    return bytes < 4 ? ir_type_int(module, bytes * 8) : ir_type_vector(module, ir_type_int(module, 32), bytes / 4);
}

static IrValue *with_flags(const Copy *copy, IrValue *access)
{
    access->flags |= IR_COPIED | (copy->inst->flags & (IR_VOLATILE | IR_NONTEMPORAL));
    return access;
}

/* The unit that belongs at `index` steps of `step` into the destination. */
static IrValue *read_unit(Copy *copy, uint32_t bytes, const IrType *step, IrValue *index)
{
    IrBuilder *b = &copy->b;
    const IrType *type = unit_type(b->module, bytes);
    if (copy->inst->op != IR_MEMSET)
        return with_flags(copy, ir_build_load(b, type, ir_build_offset(b, copy->from, step, index), bytes));
    if (ir_is_constant(copy->from))
        return ir_is_zero(copy->from) ? ir_zero(b->module, type) : ir_int(b->module, type, ir_signed_value(copy->from));
    return ir_build_splat(b, ir_build_resize(b, copy->from, ir_type_scalar(type), false), ir_type_lanes(type));
}

static void write_unit(Copy *copy, IrValue *unit, const IrType *step, IrValue *index)
{
    IrValue *address = ir_build_offset(&copy->b, copy->to, step, index);
    with_flags(copy, ir_build_store(&copy->b, address, unit, (uint32_t)unit->type->size));
}

/* Reads everything before it writes, so the two ranges may overlap. */
static void copy_unrolled(Copy *copy, uint32_t size)
{
    IrModule *module = copy->b.module;
    IrValues units = { 0 };
    IrValues indexes = { 0 };
    uint32_t bytes = copy->align;
    for (uint32_t offset = 0; offset < size; offset += bytes) {
        while (bytes > size - offset)
            bytes /= 2;
        IrValue *index = ir_int(module, ir_type_size(module), offset / bytes);
        IrValue *unit = read_unit(copy, bytes, unit_type(module, bytes), index);
        VEC_PUSH(module->arena, &units, unit);
        VEC_PUSH(module->arena, &indexes, index);
    }
    VEC_EACH(i, &units)
        write_unit(copy, units.items[i], units.items[i]->type, indexes.items[i]);
}

/* The widest unit that the alignment allows and that is known to divide the size. */
static uint32_t dividing_unit(const Copy *copy)
{
    const IrValue *size = copy->size;
    uint64_t factor = 1;
    uint64_t constant = 0;
    if (ir_match_int(size, &constant) || (size->op == SpvOpIMul && ir_match_int(ir_operand(size, 1), &constant)))
        factor = constant;
    else if (size->op == SpvOpShiftLeftLogical && ir_match_int(ir_operand(size, 1), &constant) && constant < 64)
        factor = UINT64_C(1) << constant;
    return ir_align_at(copy->align, factor);
}

static bool may_overlap(const IrValue *inst)
{
    if (inst->op != IR_MEMMOVE)
        return false;
    SpvStorageClass to = ir_operand(inst, 0)->type->space;
    SpvStorageClass from = ir_operand(inst, 1)->type->space;
    return to == from || to == SpvStorageClassGeneric || from == SpvStorageClassGeneric;
}

static IrValue *comparable_address(Copy *copy, IrValue *pointer, const IrType *type)
{
    IrBuilder *b = &copy->b;
    const IrType *generic = ir_type_pointer(b->module, SpvStorageClassGeneric, NULL);
    if (copy->to->type != copy->from->type && pointer->type != generic)
        pointer = IR_BUILD(b, SpvOpPtrCastToGeneric, generic, pointer);
    return ir_build_resize(b, IR_BUILD(b, SpvOpConvertPtrToU, ir_type_size(b->module), pointer), type, false);
}

/* Whether the destination starts inside the source. On Vulkan `size` has 32 bits, so only the offsets are compared,
 * which for two objects at worst picks the other direction. */
static IrValue *must_go_backwards(Copy *copy, IrValue *size)
{
    IrValue *to = comparable_address(copy, copy->to, size->type);
    IrValue *from = comparable_address(copy, copy->from, size->type);
    return ir_build_compare(&copy->b, SpvOpULessThan, ir_build_binary(&copy->b, SpvOpISub, to, from), size);
}

static void copy_in_loop(Copy *copy)
{
    IrBuilder *b = &copy->b;
    IrModule *module = b->module;
    const IrType *counter = legality_is_vulkan(module) ? ir_type_int(module, 32) : ir_type_size(module);
    uint32_t bytes = dividing_unit(copy);
    IrValue *size = ir_build_resize(b, copy->size, counter, false);
    IrValue *count = ir_build_binary_int(b, SpvOpShiftRightLogical, size, __builtin_ctz(bytes));
    IrValue *backwards = may_overlap(copy->inst) ? must_go_backwards(copy, size) : NULL;

    IrLoop loop = ir_begin_loop(b, ir_zero(module, counter), count, ir_int(module, counter, 1));
    IrValue *index = loop.index;
    if (backwards) {
        IrValue *from_end = ir_build_binary(b, SpvOpIAdd, count, ir_build_unary(b, SpvOpNot, index));
        index = ir_build_select(b, backwards, from_end, index);
    }
    const IrType *step = unit_type(module, bytes);
    write_unit(copy, read_unit(copy, bytes, step, index), step, index);
    ir_end_loop(b, &loop);
}

static IrValue *repeat_byte(IrBuilder *b, IrValue *byte)
{
    enum { EVERY_BYTE = 0x01010101 };
    uint64_t constant = 0;
    if (ir_match_int(byte, &constant))
        return ir_u32(b->module, (uint32_t)constant * EVERY_BYTE);
    return ir_build_binary_int(b, SpvOpIMul, ir_build_resize(b, byte, ir_type_int(b->module, 32), false), EVERY_BYTE);
}

static void lower_copy(IrModule *module, IrValue *inst)
{
    uint64_t size = 0;
    bool constant = ir_match_int(ir_operand(inst, 2), &size);
    if (!legality_is_vulkan(module) && inst->op != IR_MEMSET && !may_overlap(inst) && !(constant && size == 0)) {
        inst->op = SpvOpCopyMemorySized;
        return;
    }
    Copy copy = {
        .b = ir_builder_before(inst),
        .inst = inst,
        .to = ir_operand(inst, 0),
        .from = ir_operand(inst, 1),
        .size = ir_operand(inst, 2),
        .align = ir_align_at(WIDEST_UNIT, inst->align ? inst->align : 1),
    };
    if (inst->op == IR_MEMSET)
        copy.from = repeat_byte(&copy.b, copy.from);
    if (constant && size <= (uint64_t)MAX_UNROLLED * copy.align)
        copy_unrolled(&copy, (uint32_t)size);
    else
        copy_in_loop(&copy);
    ir_remove(inst);
}

void lower_copies(IrModule *module)
{
    IrValues copies = { 0 };
    IR_EACH_FUNCTION(function, module)
        IR_EACH_BLOCK(block, function)
            IR_EACH_INST(inst, block)
                if (inst->op == SpvOpCopyMemorySized || inst->op == IR_MEMMOVE || inst->op == IR_MEMSET)
                    VEC_PUSH(module->arena, &copies, inst);
    /* Last to first, since a loop splits its block at the cost of what follows. */
    while (copies.count)
        lower_copy(module, VEC_POP(&copies));
}

void lower_parameter_pointees(IrFunction *function)
{
    IrModule *module = function->module;
    VEC_EACH(i, &function->parameters) {
        IrValue *old = function->parameters.items[i];
        if (!(old->flags & IR_BY_VALUE)) {
            old->flags &= ~(uint32_t)IR_STRUCT_RETURN;
            old->element = NULL;
            continue;
        }
        IrBuilder b = ir_builder_at_start(function->first);
        IrValue *source = function->parameters.items[i] =
            ir_value_new(module, SpvOpFunctionParameter, old->type, NULL, 0);
        IrValue *copy = ir_build_variable(&b, old->element);
        ir_inherit_declaration(copy, old);
        if (old->align > copy->align)
            copy->align = old->align;
        IrValue *size = ir_int(module, ir_type_size(module), (int64_t)old->element->size);
        IR_BUILD(&b, SpvOpCopyMemorySized, ir_type_void(module), copy, source, size)->align =
            old->align ? old->align : old->element->align;
        ir_replace(old, copy->type == old->type ? copy : IR_BUILD(&b, SpvOpPtrCastToGeneric, old->type, copy));
    }
}
