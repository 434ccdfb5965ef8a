/* Imports types, constants and operands. */
#include <string.h>

#include "backend/cuda/cuda.h"
#include "backend/llvm/importer.h"
#include "backend/out_of_scope.h"
#include "spirv/grammar.h"

/* The widest integer, the longest vector and the largest object that kiln takes. */
enum { MAX_INTEGER_BITS = 4096, MAX_LANES = 4096 };
static const uint64_t max_object_size = UINT32_MAX;

static void enter(Importer *importer)
{
    if (++importer->nesting > IMPORT_MAX_NESTING)
        import_error(importer, "a type or constant is nested more than %d deep", IMPORT_MAX_NESTING);
}

static _Noreturn void refuse_type(Importer *importer, LLVMTypeRef type, const char *why)
{
    char *text = LLVMPrintTypeToString(type);
    const char *name = arena_strndup(importer->module->arena, text, strnlen(text, 200));
    LLVMDisposeMessage(text);
    import_error(importer, "the type '%s' %s%s", name, why, out_of_scope_phrase(name));
}

static SpvStorageClass storage_class(Importer *importer, LLVMTypeRef pointer)
{
    /* Space 10, Private, holds each work-item's own globals. Pointers to them are as pointers to its variables. */
    static const SpvStorageClass classes[] = {
        SpvStorageClassFunction,         SpvStorageClassCrossWorkgroup, SpvStorageClassUniformConstant,
        SpvStorageClassWorkgroup,        SpvStorageClassGeneric,        SpvStorageClassDeviceOnlyINTEL,
        SpvStorageClassHostOnlyINTEL,    SpvStorageClassInput,          SpvStorageClassOutput,
        SpvStorageClassCodeSectionINTEL, SpvStorageClassFunction,
    };
    unsigned space = LLVMGetPointerAddressSpace(pointer);
    if (space >= COUNT_OF(classes))
        import_error(importer, "address space %u has no storage class; kiln knows 0 to 10", space);
    return classes[space];
}

static const IrType *import_struct(Importer *importer, LLVMTypeRef type)
{
    unsigned count = LLVMCountStructElementTypes(type);
    const IrType **members = ARENA_ARRAY(importer->module->arena, const IrType *, count);
    for (unsigned i = 0; i < count; i++)
        members[i] = import_type(importer, LLVMStructGetTypeAtIndex(type, i));
    return ir_type_struct(importer->module, members, count, LLVMIsPackedStruct(type));
}

/* target("spirv.Name", type, integers...) stands for OpTypeName. A sampled image has its image's parameters. */
static const IrType *import_target_type(Importer *importer, LLVMTypeRef type)
{
    IrModule *module = importer->module;
    const char *name = LLVMGetTargetExtTypeName(type);
    const GrammarEntry *entry = NULL;
    if (!strncmp(name, "spirv.", strlen("spirv.")))
        entry = grammar_find_name(GRAMMAR_CORE, arena_printf(module->arena, "Type%s", name + strlen("spirv.")));
    if (!entry || opcode_kind(entry->value) == OPCODE_TYPE)
        refuse_type(importer, type, "is not an opaque type of the SPIR-V grammar that kiln was built with");

    bool sampled = entry->value == SpvOpTypeSampledImage;
    if (sampled)
        entry = grammar_find(GRAMMAR_CORE, SpvOpTypeImage);
    unsigned types = LLVMGetTargetExtTypeNumTypeParams(type);
    unsigned count = LLVMGetTargetExtTypeNumIntParams(type);
    bool takes_type = entry->operand_count && grammar_operands(entry)->kind == GRAMMAR_KIND_IdRef;
    if (types != takes_type || types + count != entry->operand_count)
        refuse_type(importer, type, "has the wrong number of parameters");
    uint32_t *literals = ARENA_ARRAY(module->arena, uint32_t, count);
    for (unsigned i = 0; i < count; i++)
        literals[i] = LLVMGetTargetExtTypeIntParam(type, i);
    const IrType *element = types ? import_type(importer, LLVMGetTargetExtTypeTypeParam(type, 0)) : NULL;
    const IrType *result = ir_type_opaque(module, entry->value, element, literals, count);
    return sampled ? ir_type_opaque(module, SpvOpTypeSampledImage, result, NULL, 0) : result;
}

static const IrType *translate_type(Importer *importer, LLVMTypeRef type)
{
    IrModule *module = importer->module;
    switch (LLVMGetTypeKind(type)) {
    case LLVMVoidTypeKind:
        return ir_type_void(module);
    case LLVMHalfTypeKind:
        return ir_type_float(module, 16);
    case LLVMBFloatTypeKind:
        return ir_type_intern(module, &(IrType){ .kind = IR_TYPE_FLOAT, .bits = 16, .brain = true });
    case LLVMFloatTypeKind:
        return ir_type_float(module, 32);
    case LLVMDoubleTypeKind:
        return ir_type_float(module, 64);
    case LLVMIntegerTypeKind:
        if (LLVMGetIntTypeWidth(type) > MAX_INTEGER_BITS)
            refuse_type(importer, type, "is past the limit of 4096 bits");
        return ir_type_int(module, LLVMGetIntTypeWidth(type));
    case LLVMVectorTypeKind:
        if (LLVMGetVectorSize(type) > MAX_LANES)
            refuse_type(importer, type, "is past the limit of 4096 lanes");
        return ir_type_vector(module, import_type(importer, LLVMGetElementType(type)), LLVMGetVectorSize(type));
    case LLVMArrayTypeKind:
        if (LLVMGetArrayLength2(type) > max_object_size)
            refuse_type(importer, type, "is past the limit of 4 GiB");
        return ir_type_array(module, import_type(importer, LLVMGetElementType(type)),
                             (uint32_t)LLVMGetArrayLength2(type));
    case LLVMStructTypeKind:
        return import_struct(importer, type);
    case LLVMPointerTypeKind:
        return ir_type_pointer(module, storage_class(importer, type), NULL);
    case LLVMTargetExtTypeKind:
        return import_target_type(importer, type);
    default:
        refuse_type(importer, type, "has no form in SPIR-V");
    }
}

const IrType *import_type(Importer *importer, LLVMTypeRef type)
{
    const IrType *result = map_get(&importer->types, MAP_KEY(type));
    if (!result) {
        enter(importer);
        result = translate_type(importer, type);
        importer->nesting--;
        if (result->size > max_object_size)
            refuse_type(importer, type, "is past the limit of 4 GiB");
        map_set(importer->module->arena, &importer->types, MAP_KEY(type), (void *)result);
    }
    return result;
}

const char *import_name(Importer *importer, LLVMValueRef value)
{
    size_t length = 0;
    const char *name = LLVMGetValueName2(value, &length);
    return arena_strndup(importer->module->arena, name, length);
}

/* The C API reads 64 bits at most, but prints any integer, as "i128 -123". */
static IrValue *import_wide_integer(Importer *importer, LLVMValueRef constant, const IrType *type)
{
    uint64_t words[MAX_INTEGER_BITS / 64] = { 0 };
    char *text = LLVMPrintValueToString(constant);
    const char *digit = strchr(text, ' ') + 1;
    bool negative = *digit == '-';
    uint32_t count = (type->bits + 63) / 64;
    for (digit += negative; *digit; digit++) {
        uint64_t carry = (uint64_t)(*digit - '0');
        for (uint32_t i = 0; i < count; i++) {
            uint64_t low = (words[i] & UINT32_MAX) * 10 + carry;
            uint64_t high = (words[i] >> 32) * 10 + (low >> 32);
            words[i] = high << 32 | (low & UINT32_MAX);
            carry = high >> 32;
        }
    }
    LLVMDisposeMessage(text);
    for (uint32_t i = 0, carry = 1; negative && i < count; i++) {
        words[i] = ~words[i] + carry;
        carry &= !words[i];
    }
    return ir_constant(importer->module, type, words);
}

static IrValue *import_scalar(Importer *importer, LLVMValueRef constant, const IrType *type)
{
    if (type->bits > 64)
        return import_wide_integer(importer, constant, type);
    /* Through its bits rather than a double, which would change a NaN. */
    if (type->kind == IR_TYPE_FLOAT)
        constant = LLVMConstBitCast(constant, LLVMIntTypeInContext(importer->context, type->bits));
    return ir_constant(importer->module, type, &(uint64_t){ LLVMConstIntGetZExtValue(constant) });
}

/* LLVM keeps raw data in the host's byte order. */
static uint64_t read_unsigned(const char *bytes, size_t size)
{
    union {
        uint8_t u8;
        uint16_t u16;
        uint32_t u32;
        uint64_t u64;
    } item = { .u64 = 0 };
    memcpy(&item, bytes, size);
    if (size <= sizeof item.u16)
        return size == sizeof item.u8 ? item.u8 : item.u16;
    return size == sizeof item.u32 ? item.u32 : item.u64;
}

static IrValue *import_data(Importer *importer, LLVMValueRef constant, const IrType *type)
{
    size_t size = 0;
    const char *bytes = LLVMGetRawDataValues(constant, &size);
    IrValue **members = ARENA_ARRAY(importer->module->arena, IrValue *, type->count);
    for (uint32_t i = 0; i < type->count; i++) {
        uint64_t bits = read_unsigned(bytes + i * type->element->size, type->element->size);
        members[i] = ir_constant(importer->module, type->element, &bits);
    }
    return ir_constant_composite(importer->module, type, members);
}

static IrValue *import_composite(Importer *importer, LLVMValueRef constant, const IrType *type)
{
    IrValue **members = ARENA_ARRAY(importer->module->arena, IrValue *, type->count);
    bool plain = true;
    for (uint32_t i = 0; i < type->count; i++) {
        members[i] = import_value(importer, LLVMGetAggregateElement(constant, i));
        plain &= ir_is_constant(members[i]);
    }
    /* One that holds addresses is an instruction in a function. */
    if (plain || importer->current->op == IR_GLOBAL)
        return ir_constant_composite(importer->module, type, members);
    return ir_build_construct(&importer->b, type, members);
}

static IrValue *translate_constant(Importer *importer, LLVMValueRef constant)
{
    IrModule *module = importer->module;
    const IrType *type = import_type(importer, LLVMTypeOf(constant));
    LLVMValueKind kind = LLVMGetValueKind(constant);
    switch (kind) {
    case LLVMGlobalVariableValueKind: {
        IrValue *global = import_global(importer, constant);
        return global->type == type ? global : IR_BUILD(&importer->b, SpvOpPtrCastToGeneric, type, global);
    }
    case LLVMGlobalAliasValueKind:
        return import_value(importer, LLVMAliasGetAliasee(constant));
    case LLVMFunctionValueKind:
        /* clang calls blocks directly, so the address that it leaves in their literals is never used. */
        if (LLVMGetFunctionCallConv(constant) != LLVMSPIRKERNELCallConv &&
            strstr(import_name(importer, constant), "_block_invoke"))
            return ir_zero(module, type);
        /* CUDA's virtual calls are refused, so its tables of virtual functions need no entries. */
        if (importer->current->op == IR_GLOBAL && strncmp(importer->current->name, "_ZT", strlen("_ZT")) == 0 &&
            cuda_is_used(module))
            return ir_zero(module, type);
        import_function(importer, constant)->address_taken = true;
        return IR_BUILD(&importer->b, SpvOpConstantFunctionPointerINTEL, type,
                        &import_function(importer, constant)->value);
    case LLVMConstantExprValueKind:
        return import_operation(importer, constant, LLVMGetConstOpcode(constant));
    case LLVMUndefValueValueKind:
    case LLVMPoisonValueValueKind:
        return ir_undef(module, type);
    default:
        break;
    }
    if (!LLVMIsAConstant(constant) || kind == LLVMBlockAddressValueKind || kind == LLVMGlobalIFuncValueKind)
        import_error(importer, "inline assembly and addresses of labels have no form in SPIR-V");
    if (LLVMIsNull(constant))
        return ir_zero(module, type);
    if (type->kind == IR_TYPE_VECTOR || ir_type_is_aggregate(type))
        return LLVMIsAConstantDataSequential(constant) ? import_data(importer, constant, type)
                                                       : import_composite(importer, constant, type);
    if (LLVMGetTypeKind(LLVMTypeOf(constant)) == LLVMVectorTypeKind)
        return import_value(importer, LLVMGetAggregateElement(constant, 0));
    return import_scalar(importer, constant, type);
}

static IrValue *import_constant(Importer *importer, LLVMValueRef constant)
{
    IrValue *value = map_get(&importer->constants, MAP_KEY(constant));
    if (value && value->op != SpvOpFunction && value->op != IR_GLOBAL)
        return value;
    IrBuilder saved = importer->b;
    importer->b = ir_builder_at_end(importer->prologue);
    importer->b.location = saved.location;
    enter(importer);
    value = translate_constant(importer, constant);
    importer->nesting--;
    importer->b = saved;
    /* The key of a function stands for the function, and not for its address. */
    bool everywhere = !LLVMIsAFunction(constant) && !value->block &&
                      (value->op != SpvOpConstantComposite || importer->current->op != IR_GLOBAL);
    map_set(importer->module->arena, everywhere ? &importer->constants : &importer->locals, MAP_KEY(constant), value);
    return value;
}

IrValue *import_value(Importer *importer, LLVMValueRef source)
{
    IrValue *value = map_get(&importer->locals, MAP_KEY(source));
    if (value)
        return ir_resolve(value);
    if (!LLVMIsAInstruction(source))
        return import_constant(importer, source);
    /* Defined further on, which replaces this. */
    value = ir_value_new(importer->module, SpvOpNop, import_type(importer, LLVMTypeOf(source)), NULL, 0);
    map_set(importer->module->arena, &importer->locals, MAP_KEY(source), value);
    return value;
}

IrValue *import_operand(Importer *importer, LLVMValueRef user, unsigned index)
{
    return import_value(importer, LLVMGetOperand(user, index));
}
