/* Imports what touches memory or addresses: allocas, loads, stores, GEPs, address-space casts, atomics and fences. */
#include <string.h>

#include "backend/llvm/importer.h"

static IrValue *import_alloca(Importer *importer, LLVMValueRef source, const IrType *type)
{
    IrBuilder *b = &importer->b;
    const IrType *element = import_type(importer, LLVMGetAllocatedType(source));
    IrValue *length = import_operand(importer, source, 0);
    uint64_t count = 0;
    IrValue *variable = NULL;
    if (type->space != SpvStorageClassFunction)
        import_error(importer, "an alloca must be in address space 0");
    if (ir_match_int(length, &count)) {
        if (count > UINT32_MAX / (element->size ? element->size : 1))
            import_error(importer, "a variable is past the limit of 4 GiB");
        variable = ir_build_variable(b, count == 1 ? element : ir_type_array(b->module, element, (uint32_t)count));
    } else {
        variable = IR_BUILD(b, SpvOpVariableLengthArrayINTEL, type,
                            ir_build_resize(b, length, ir_type_size(b->module), false));
        variable->element = element;
    }
    variable->align = LLVMGetAlignment(source);
    return variable;
}

static IrValue *add_offset(IrBuilder *b, IrValue *pointer, const IrType *element, IrValue *index, bool in_bounds)
{
    if (!element->size || ir_is_zero(index))
        return pointer;
    if (index->type->kind != IR_TYPE_VECTOR)
        index = ir_build_splat(b, index, ir_type_lanes(pointer->type));
    pointer = ir_build_offset(b, pointer, element, index);
    pointer->flags = in_bounds ? IR_IN_BOUNDS : 0;
    return pointer;
}

/* One offset for each variable index, and one in bytes for all the constant ones. That one comes last, which keeps
 * each step inside the object if the whole is, so long as the constant is not negative. */
static IrValue *import_gep(Importer *importer, LLVMValueRef source, const IrType *type)
{
    IrBuilder *b = &importer->b;
    IrValue *pointer = import_operand(importer, source, 0);
    const IrType *element = import_type(importer, LLVMGetGEPSourceElementType(source));
    bool in_bounds = LLVMIsInBounds(source);
    uint64_t bytes = 0;
    if (pointer->type != type)
        pointer = ir_build_splat(b, pointer, type->count);
    for (int i = 1, count = LLVMGetNumOperands(source); i < count; i++) {
        IrValue *index = import_operand(importer, source, (unsigned)i);
        uint64_t constant = 0;
        bool known = ir_match_int(index, &constant);
        if (i > 1 && element->kind == IR_TYPE_STRUCT) {
            bytes += element->offsets[constant];
            element = element->members[constant];
            continue;
        }
        if (i > 1)
            element = element->element;
        if (known)
            bytes += (uint64_t)ir_signed_value(index) * element->size;
        else
            pointer = add_offset(b, pointer, element, index, in_bounds && !bytes);
    }
    IrValue *rest = ir_int(b->module, ir_type_size(b->module), (int64_t)bytes);
    return add_offset(b, pointer, ir_type_int(b->module, 8), rest, in_bounds);
}

static bool is_shared_memory(SpvStorageClass space)
{
    return space == SpvStorageClassDeviceOnlyINTEL || space == SpvStorageClassHostOnlyINTEL;
}

static bool fits_generic(SpvStorageClass space)
{
    return space == SpvStorageClassFunction || space == SpvStorageClassWorkgroup ||
           space == SpvStorageClassCrossWorkgroup || space == SpvStorageClassCodeSectionINTEL;
}

static IrValue *cast_space(Importer *importer, IrValue *pointer, const IrType *type)
{
    IrBuilder *b = &importer->b;
    SpvStorageClass from = ir_type_scalar(pointer->type)->space;
    SpvStorageClass to = ir_type_scalar(type)->space;
    if (from == to)
        return pointer;
    /* clang writes every null pointer as a cast of the generic one. */
    if (ir_is_constant(pointer))
        return ir_zero(b->module, type);
    const IrType *global =
        ir_type_like(b->module, type, ir_type_pointer(b->module, SpvStorageClassCrossWorkgroup, NULL));
    if (is_shared_memory(from))
        return cast_space(importer, IR_BUILD(b, SpvOpPtrCastToCrossWorkgroupINTEL, global, pointer), type);
    if (is_shared_memory(to))
        return IR_BUILD(b, SpvOpCrossWorkgroupCastToPtrINTEL, type, cast_space(importer, pointer, global));
    if (to == SpvStorageClassGeneric && fits_generic(from))
        return IR_BUILD(b, SpvOpPtrCastToGeneric, type, pointer);
    if (from == SpvStorageClassGeneric && fits_generic(to))
        return IR_BUILD(b, SpvOpGenericCastToPtr, type, pointer);
    if (from == SpvStorageClassInput)
        return pointer; /* built-in variables are only loaded, and in any space */
    import_error(importer, "a pointer of type %s cannot be cast to %s", ir_type_name(b->module, pointer->type),
                 ir_type_name(b->module, type));
}

static IrValue *scope_of(Importer *importer, LLVMValueRef source)
{
    static const struct {
        char name[16];
        SpvScope scope;
    } rows[] = {
        { "singlethread", SpvScopeInvocation },     { "work_item", SpvScopeInvocation },
        { "subgroup", SpvScopeSubgroup },           { "sub_group", SpvScopeSubgroup },
        { "workgroup", SpvScopeWorkgroup },         { "work_group", SpvScopeWorkgroup },
        { "all_svm_devices", SpvScopeCrossDevice },
    };
    unsigned id = LLVMGetAtomicSyncScopeID(source);
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (id == LLVMGetSyncScopeID(importer->context, rows[i].name, strlen(rows[i].name)))
            return ir_u32(importer->module, rows[i].scope);
    return ir_u32(importer->module, SpvScopeDevice);
}

static IrValue *semantics_of(IrModule *module, LLVMAtomicOrdering ordering)
{
    static const uint32_t masks[] = {
        [LLVMAtomicOrderingAcquire] = SpvMemorySemanticsAcquireMask,
        [LLVMAtomicOrderingRelease] = SpvMemorySemanticsReleaseMask,
        [LLVMAtomicOrderingAcquireRelease] = SpvMemorySemanticsAcquireReleaseMask,
        [LLVMAtomicOrderingSequentiallyConsistent] = SpvMemorySemanticsSequentiallyConsistentMask,
    };
    uint32_t storage = SpvMemorySemanticsWorkgroupMemoryMask | SpvMemorySemanticsCrossWorkgroupMemoryMask;
    return ir_u32(module, masks[ordering] ? masks[ordering] | storage : 0);
}

/* The integer that stands for a value of this type in an atomic instruction. */
static const IrType *atomic_type(Importer *importer, const IrType *type)
{
    uint64_t size = ir_type_stored_size(type);
    if (size != 2 && size != 4 && size != 8)
        import_error(importer, "there are no atomic operations on %s", ir_type_name(importer->module, type));
    return ir_type_int(importer->module, 8 * (uint32_t)size);
}

/* Bools lie in memory as the low bits of bytes. */
static const IrType *memory_type(IrModule *module, const IrType *type)
{
    return ir_type_scalar(type)->kind == IR_TYPE_BOOL ? ir_type_int(module, 8 * (uint32_t)ir_type_stored_size(type))
                                                      : type;
}

/* Handles have no bits to reinterpret, so a place holds one kind only. */
static void check_opaque_access(Importer *importer, const IrValue *pointer, const IrType *type)
{
    const IrType *held = map_get(&importer->locals, MAP_KEY(pointer));
    if (held && held != type)
        import_error(importer, "a value of type %s cannot be used as %s", ir_type_name(importer->module, held),
                     ir_type_name(importer->module, type));
    map_set(importer->module->arena, &importer->locals, MAP_KEY(pointer), (void *)type);
}

static IrValue *import_load(Importer *importer, LLVMValueRef source, const IrType *type)
{
    IrBuilder *b = &importer->b;
    IrValue *pointer = import_operand(importer, source, 0);
    if (LLVMGetOrdering(source) != LLVMAtomicOrderingNotAtomic) {
        IrValue *semantics = semantics_of(b->module, LLVMGetOrdering(source));
        IrValue *load =
            IR_BUILD(b, SpvOpAtomicLoad, atomic_type(importer, type), pointer, scope_of(importer, source), semantics);
        return ir_build_bitcast(b, load, type);
    }
    if (type->kind == IR_TYPE_OPAQUE)
        check_opaque_access(importer, pointer, type);
    IrValue *load = ir_build_load(b, memory_type(b->module, type), pointer, LLVMGetAlignment(source));
    load->flags = LLVMGetVolatile(source) ? IR_VOLATILE : 0;
    if (load->type == type)
        return load;
    return ir_build_bitcast(b, ir_build_resize(b, load, ir_type_int(b->module, ir_type_lanes(type)), false), type);
}

static IrValue *import_store(Importer *importer, LLVMValueRef source, const IrType *none)
{
    IrBuilder *b = &importer->b;
    IrValue *value = import_operand(importer, source, 0);
    IrValue *pointer = import_operand(importer, source, 1);
    if (LLVMGetOrdering(source) != LLVMAtomicOrderingNotAtomic) {
        value = ir_build_bitcast(b, value, atomic_type(importer, value->type));
        IrValue *semantics = semantics_of(b->module, LLVMGetOrdering(source));
        return IR_BUILD(b, SpvOpAtomicStore, none, pointer, scope_of(importer, source), semantics, value);
    }
    if (value->type->kind == IR_TYPE_OPAQUE)
        check_opaque_access(importer, pointer, value->type);
    const IrType *stored = memory_type(b->module, value->type);
    if (stored != value->type)
        value = ir_build_resize(b, ir_build_bitcast(b, value, ir_type_int(b->module, ir_type_lanes(value->type))),
                                stored, false);
    IrValue *store = ir_build_store(b, pointer, value, LLVMGetAlignment(source));
    store->flags = LLVMGetVolatile(source) ? IR_VOLATILE : 0;
    return store;
}

static IrValue *import_compare_exchange(Importer *importer, LLVMValueRef source, const IrType *type)
{
    IrBuilder *b = &importer->b;
    const IrType *bits = atomic_type(importer, type->members[0]);
    IrValue *pointer = import_operand(importer, source, 0);
    IrValue *expected = ir_build_bitcast(b, import_operand(importer, source, 1), bits);
    IrValue *desired = ir_build_bitcast(b, import_operand(importer, source, 2), bits);
    IrValue *success = semantics_of(b->module, LLVMGetCmpXchgSuccessOrdering(source));
    IrValue *failure = semantics_of(b->module, LLVMGetCmpXchgFailureOrdering(source));
    IrValue *old = IR_BUILD(b, SpvOpAtomicCompareExchange, bits, pointer, scope_of(importer, source), success, failure,
                            desired, expected);
    IrValue *swapped = ir_build_compare(b, SpvOpIEqual, old, expected);
    return IR_BUILD(b, SpvOpCompositeConstruct, type, ir_build_bitcast(b, old, type->members[0]), swapped);
}

/* The new value, for the operations that SPIR-V has no instruction for. */
static IrValue *updated_value(Importer *importer, LLVMAtomicRMWBinOp op, IrValue *old, IrValue *value)
{
    IrBuilder *b = &importer->b;
    IrValue *zero = ir_zero(b->module, old->type);
    switch (op) {
    case LLVMAtomicRMWBinOpNand:
        return ir_build_unary(b, SpvOpNot, ir_build_binary(b, SpvOpBitwiseAnd, old, value));
    case LLVMAtomicRMWBinOpUIncWrap: {
        IrValue *wraps = ir_build_compare(b, SpvOpUGreaterThanEqual, old, value);
        return ir_build_select(b, wraps, zero, ir_build_binary_int(b, SpvOpIAdd, old, 1));
    }
    case LLVMAtomicRMWBinOpUDecWrap:
        return ir_build_binary(b, IR_CL(UMin), ir_build_binary_int(b, SpvOpISub, old, 1), value);
    case LLVMAtomicRMWBinOpUSubCond:
        return ir_build_binary(b, IR_CL(UMin), ir_build_binary(b, SpvOpISub, old, value), old);
    case LLVMAtomicRMWBinOpUSubSat:
        return ir_build_binary(b, IR_CL(USub_sat), old, value);
    default:
        import_error(importer, "this atomicrmw operation has no form in SPIR-V");
    }
}

static IrValue *import_read_modify_write(Importer *importer, LLVMValueRef source, const IrType *type)
{
    static const IrOp ops[] = {
        [LLVMAtomicRMWBinOpXchg] = SpvOpAtomicExchange, [LLVMAtomicRMWBinOpAdd] = SpvOpAtomicIAdd,
        [LLVMAtomicRMWBinOpSub] = SpvOpAtomicISub,      [LLVMAtomicRMWBinOpAnd] = SpvOpAtomicAnd,
        [LLVMAtomicRMWBinOpOr] = SpvOpAtomicOr,         [LLVMAtomicRMWBinOpXor] = SpvOpAtomicXor,
        [LLVMAtomicRMWBinOpMax] = SpvOpAtomicSMax,      [LLVMAtomicRMWBinOpMin] = SpvOpAtomicSMin,
        [LLVMAtomicRMWBinOpUMax] = SpvOpAtomicUMax,     [LLVMAtomicRMWBinOpUMin] = SpvOpAtomicUMin,
        [LLVMAtomicRMWBinOpFAdd] = SpvOpAtomicFAddEXT,  [LLVMAtomicRMWBinOpFSub] = SpvOpAtomicFAddEXT,
        [LLVMAtomicRMWBinOpFMax] = SpvOpAtomicFMaxEXT,  [LLVMAtomicRMWBinOpFMin] = SpvOpAtomicFMinEXT,
    };
    IrBuilder *b = &importer->b;
    LLVMAtomicRMWBinOp operation = LLVMGetAtomicRMWBinOp(source);
    const IrType *bits = atomic_type(importer, type);
    IrValue *pointer = import_operand(importer, source, 0);
    IrValue *value = import_operand(importer, source, 1);
    IrValue *scope = scope_of(importer, source);
    IrValue *semantics = semantics_of(b->module, LLVMGetOrdering(source));
    if (operation == LLVMAtomicRMWBinOpFSub)
        value = ir_build_unary(b, SpvOpFNegate, value);
    if (operation == LLVMAtomicRMWBinOpXchg)
        value = ir_build_bitcast(b, value, bits);
    if ((size_t)operation < COUNT_OF(ops) && ops[operation])
        return ir_build_bitcast(b, IR_BUILD(b, ops[operation], value->type, pointer, scope, semantics, value), type);

    IrRetry retry = ir_begin_retry(b, pointer, bits, scope);
    return ir_end_retry(b, &retry, updated_value(importer, operation, retry.old, value), semantics);
}

IrValue *import_memory_operation(Importer *importer, LLVMValueRef source, LLVMOpcode opcode, const IrType *type)
{
    switch (opcode) {
    case LLVMAlloca:
        return import_alloca(importer, source, type);
    case LLVMLoad:
        return import_load(importer, source, type);
    case LLVMStore:
        return import_store(importer, source, type);
    case LLVMGetElementPtr:
        return import_gep(importer, source, type);
    case LLVMAddrSpaceCast:
        return cast_space(importer, import_operand(importer, source, 0), type);
    case LLVMAtomicCmpXchg:
        return import_compare_exchange(importer, source, type);
    case LLVMAtomicRMW:
        return import_read_modify_write(importer, source, type);
    case LLVMFence:
        return IR_BUILD(&importer->b, SpvOpMemoryBarrier, type, scope_of(importer, source),
                        semantics_of(importer->module, LLVMGetOrdering(source)));
    default:
        import_error(importer, "exceptions, indirect branches and va_arg have no form in SPIR-V");
    }
}
