/* Offsets, casts and loads of constants. A cast to the generic space sinks past offsets and choices, until it meets an
 * access, which can do without it. */
#include "backend/opt/fold.h"
#include "backend/opt/subvalues.h"

enum { MOST_STEPS = 32 };

/* The pointer that a generic one was cast from, or NULL. */
static IrValue *named_pointer(const IrValue *pointer)
{
    return pointer->op == SpvOpPtrCastToGeneric && pointer->type->kind == IR_TYPE_POINTER ? ir_operand(pointer, 0)
                                                                                          : NULL;
}

IrValue *fold_offset(IrBuilder *b, IrValue *inst)
{
    IrValue *base = ir_operand(inst, 0);
    IrValue *index = ir_operand(inst, 1);
    if (inst->type != base->type)
        return NULL;
    if (ir_is_zero(index) || !inst->element->size)
        return base;
    IrValue *named = named_pointer(base);
    if (named) {
        IrValue *moved = ir_build_like(b, inst, named->type, (IrValue *[]){ named, index }, 2);
        return IR_BUILD(b, SpvOpPtrCastToGeneric, inst->type, moved);
    }
    if (index->op != SpvOpConstant || base->op != IR_OFFSET || base->element != inst->element ||
        ir_operand(base, 1)->op != SpvOpConstant)
        return NULL;
    inst->operands[0] = ir_operand(base, 0);
    inst->operands[1] = ir_int(b->module, index->type, (int64_t)(index->words[0] + ir_operand(base, 1)->words[0]));
    inst->flags &= base->flags;
    return inst;
}

static bool is_pointer_to(const IrType *type, SpvStorageClass space)
{
    return type->kind == IR_TYPE_POINTER && type->space == space;
}

IrValue *fold_pointer_cast(IrBuilder *b, IrValue *inst)
{
    IrValue *x = ir_operand(inst, 0);
    IrOp inverse = SpvOpPtrCastToGeneric;
    if (inst->op == SpvOpConvertPtrToU || inst->op == SpvOpConvertUToPtr) {
        if (ir_type_scalar(x->type)->bits != ir_type_scalar(inst->type)->bits)
            return NULL;
        inverse = inst->op == SpvOpConvertPtrToU ? SpvOpConvertUToPtr : SpvOpConvertPtrToU;
        /* clang stores a CUDA kernel's global pointer and loads it as a generic one. */
        if (x->op == inverse && is_pointer_to(inst->type, SpvStorageClassGeneric) &&
            is_pointer_to(ir_operand(x, 0)->type, SpvStorageClassCrossWorkgroup))
            return IR_BUILD(b, SpvOpPtrCastToGeneric, inst->type, ir_operand(x, 0));
    } else if (x->op == SpvOpConstantNull) {
        return ir_zero(b->module, inst->type);
    }
    return x->op == inverse && ir_operand(x, 0)->type == inst->type ? ir_operand(x, 0) : NULL;
}

static IrValue *constant_at(IrModule *module, IrValue *constant, uint64_t offset, const IrType *type)
{
    while (ir_is_constant(constant) && offset < constant->type->size) {
        const IrType *whole = constant->type;
        if (whole == type)
            return offset || ir_type_is_aggregate(type) ? NULL : constant;
        if (!ir_type_is_aggregate(whole) && !(whole->kind == IR_TYPE_VECTOR && subvalue_is_plain(whole)))
            break;
        uint32_t member = subvalue_member_at(whole, offset);
        offset -= ir_type_member_offset(whole, member);
        constant = ir_constant_member(module, constant, member);
    }
    return NULL;
}

static IrValue *load_constant(IrModule *module, const IrValue *load)
{
    const IrValue *pointer = ir_operand(load, 0);
    uint64_t offset = 0;
    for (int step = 0; pointer->op == IR_OFFSET; step++) {
        if (step == MOST_STEPS || ir_operand(pointer, 1)->op != SpvOpConstant)
            return NULL;
        offset += (uint64_t)ir_signed_value(ir_operand(pointer, 1)) * pointer->element->size;
        pointer = ir_operand(pointer, 0);
    }
    if (pointer->op != IR_GLOBAL || !pointer->operand_count || pointer->linkage == IR_LINK_ONCE ||
        (load->flags & IR_VOLATILE) || (pointer->flags & IR_EXTERNALLY_INITIALISED) ||
        (pointer->type->space != SpvStorageClassUniformConstant && !(pointer->flags & IR_NO_WRITE)))
        return NULL;
    IrValue *constant = constant_at(module, ir_operand(pointer, 0), offset, load->type);
    /* The lanes of a vector of pointers may be expressions, which only an initialiser can hold. */
    return constant && ir_type_scalar(constant->type)->kind != IR_TYPE_POINTER ? constant : NULL;
}

/* A load, store, copy or atomic. */
IrValue *fold_access(IrBuilder *b, IrValue *inst)
{
    uint32_t pointers = inst->op == SpvOpCopyMemorySized || inst->op == IR_MEMMOVE ? 2 : 1;
    for (uint32_t i = 0; i < pointers; i++) {
        IrValue *named = named_pointer(ir_operand(inst, i));
        if (named && !(ir_op_is_atomic(inst->op) && named->type->space == SpvStorageClassFunction)) {
            inst->operands[i] = named;
            return inst;
        }
    }
    return inst->op == SpvOpLoad ? load_constant(b->module, inst) : NULL;
}

typedef struct Search {
    const IrValue *met[MOST_STEPS];
    uint32_t count;
} Search;

static bool search_add(Search *search, const IrValue *value)
{
    for (uint32_t i = 0; i < search->count; i++)
        if (search->met[i] == value)
            return true;
    if (search->count == MOST_STEPS)
        return false;
    search->met[search->count++] = value;
    return true;
}

/* Left in place, such a web of one private array makes Intel's runtime share the array across a barrier. */
IrValue *fold_pointer_cycle(const IrValue *phi)
{
    Search search = { { phi }, 1 };
    IrValue *only = NULL;
    for (uint32_t at = 0; at < search.count; at++)
        for (uint32_t i = 0; i < search.met[at]->operand_count; i++) {
            IrValue *source = ir_operand(search.met[at], i);
            if (source->op == SpvOpPhi ? !search_add(&search, source) : only && source != only)
                return NULL;
            if (source->op != SpvOpPhi)
                only = source;
        }
    return only;
}

/* The one named type that all the sources of a generic pointer have, through offsets and choices, or NULL. */
static const IrType *common_named_type(const IrValue *pointer)
{
    Search search = { { pointer }, 1 };
    const IrType *type = NULL;
    for (uint32_t at = 0; at < search.count; at++) {
        const IrValue *value = search.met[at];
        const IrValue *named = named_pointer(value);
        if (named && (!type || type == named->type)) {
            type = named->type;
            continue;
        }
        if (value->op != IR_OFFSET && value->op != SpvOpPhi && value->op != SpvOpSelect && value->op != SpvOpUndef)
            return NULL;
        uint32_t end = value->op == IR_OFFSET ? 1 : value->operand_count;
        for (uint32_t i = value->op == SpvOpSelect; i < end; i++)
            if (!search_add(&search, ir_operand(value, i)))
                return NULL;
    }
    return type;
}

static IrValue *cast_to_named(IrBuilder *b, IrValue *pointer, const IrType *type)
{
    if (pointer->op == SpvOpUndef)
        return ir_undef(b->module, type);
    return named_pointer(pointer) ? named_pointer(pointer) : IR_BUILD(b, SpvOpGenericCastToPtr, type, pointer);
}

IrValue *fold_generic_choice(IrBuilder *b, IrValue *inst)
{
    if (inst->type->kind != IR_TYPE_POINTER || inst->type->space != SpvStorageClassGeneric)
        return NULL;
    const IrType *type = common_named_type(inst);
    if (!type)
        return NULL;
    IrValue *named = NULL;
    if (inst->op == SpvOpSelect) {
        IrValue *if_true = cast_to_named(b, ir_operand(inst, 1), type);
        named = ir_build_select(b, ir_operand(inst, 0), if_true, cast_to_named(b, ir_operand(inst, 2), type));
    } else {
        IrBuilder at_phi = ir_builder_before(inst);
        named = ir_build_phi(&at_phi, type);
        for (uint32_t i = 0; i < inst->operand_count; i++) {
            IrBuilder on_edge = ir_builder_before(inst->blocks[i]->last);
            ir_phi_add(b->module, named, cast_to_named(&on_edge, ir_operand(inst, i), type), inst->blocks[i]);
        }
        /* In a loop of one block, a cast on the back edge may now stand before the cursor. */
        *b = ir_builder_after(inst);
    }
    return IR_BUILD(b, SpvOpPtrCastToGeneric, inst->type, named);
}
