/* Imports what touches memory or addresses: allocas, loads, stores, GEPs and address-space casts. */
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
    if (ir_type_lanes(pointer->type) != ir_type_lanes(type))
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
        /* A vector of one lane is already that lane. */
        if (i > 1)
            element = element->kind == IR_TYPE_ARRAY ? element->element : ir_type_scalar(element);
        if (known) {
            bytes += (uint64_t)ir_signed_value(index) * element->size;
        } else {
            in_bounds &= (int64_t)bytes >= 0;
            pointer = add_offset(b, pointer, element, index, in_bounds && !bytes);
        }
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
    if (type->kind == IR_TYPE_OPAQUE)
        check_opaque_access(importer, pointer, type);
    IrValue *load = ir_build_load(b, memory_type(b->module, type), pointer, LLVMGetAlignment(source));
    load->flags = LLVMGetVolatile(source) ? IR_VOLATILE : 0;
    if (load->type == type)
        return load;
    return ir_build_bitcast(b, ir_build_resize(b, load, ir_type_int(b->module, ir_type_lanes(type)), false), type);
}

static IrValue *import_store(Importer *importer, LLVMValueRef source)
{
    IrBuilder *b = &importer->b;
    IrValue *value = import_operand(importer, source, 0);
    IrValue *pointer = import_operand(importer, source, 1);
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

IrValue *import_memory_operation(Importer *importer, LLVMValueRef source, LLVMOpcode opcode, const IrType *type)
{
    switch (opcode) {
    case LLVMAlloca:
        return import_alloca(importer, source, type);
    case LLVMLoad:
    case LLVMStore:
        if (LLVMGetOrdering(source) != LLVMAtomicOrderingNotAtomic)
            return import_atomic(importer, source, opcode, type);
        return opcode == LLVMLoad ? import_load(importer, source, type) : import_store(importer, source);
    case LLVMGetElementPtr:
        return import_gep(importer, source, type);
    case LLVMAddrSpaceCast:
        return cast_space(importer, import_operand(importer, source, 0), type);
    case LLVMAtomicCmpXchg:
    case LLVMAtomicRMW:
    case LLVMFence:
        return import_atomic(importer, source, opcode, type);
    default:
        import_error(importer, "exceptions, indirect branches and va_arg have no form in SPIR-V");
    }
}
