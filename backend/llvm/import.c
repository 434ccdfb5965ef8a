/* Imports functions and globals on demand: each is declared when first named, and filled in from a work list. */
#include <string.h>

#include "backend/llvm/importer.h"

void importer_open(Importer *importer, IrModule *module, LLVMModuleRef source)
{
    *importer = (Importer){ .module = module, .source = source, .context = LLVMGetModuleContext(source) };
    /* The C API cannot parse one function of a lazy module, but a pass manager does so before it runs its passes. */
    importer->materialiser = LLVMCreateFunctionPassManagerForModule(source);
}

void importer_close(Importer *importer)
{
    LLVMDisposePassManager(importer->materialiser);
}

void import_error(Importer *importer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vprintf(importer->module->arena, format, arguments);
    va_end(arguments);
    const IrValue *current = importer->current;
    const SourceLocation *location = importer->b.location || !current ? importer->b.location : current->location;
    diagnostic_raise(importer->module->sink, false, location, current ? current->name : NULL, message);
}

bool import_is_kernel(LLVMValueRef function)
{
    return LLVMGetFunctionCallConv(function) == LLVMSPIRKERNELCallConv ||
           LLVMGetStringAttributeAtIndex(function, LLVMAttributeFunctionIndex, "hlsl.shader", sizeof "hlsl.shader" - 1);
}

static IrLinkage linkage_of(const Importer *importer, LLVMValueRef value)
{
    if (LLVMIsDeclaration(value))
        return IR_IMPORT;
    switch (importer->keeps_exports ? LLVMGetLinkage(value) : LLVMInternalLinkage) {
    case LLVMInternalLinkage:
    case LLVMPrivateLinkage:
    case LLVMAvailableExternallyLinkage:
    case LLVMLinkOnceAnyLinkage:
        return IR_INTERNAL;
    case LLVMLinkOnceODRLinkage:
    case LLVMWeakODRLinkage:
        return IR_LINK_ONCE;
    default:
        return IR_EXPORT;
    }
}

/* The attributes that we read, with the kinds that LLVM gives their names. */
typedef struct AttributeRow {
    char name[16];
    uint32_t flag;
} AttributeRow;

static const AttributeRow parameter_attributes[] = {
    { "byval", IR_BY_VALUE },
    { "sret", IR_STRUCT_RETURN },
    { "byref", 0 },
    { "noalias", IR_NO_ALIAS },
    { "readonly", IR_NO_WRITE },
    { "zeroext", IR_ZERO_EXTEND },
    { "signext", IR_SIGN_EXTEND },
    { "align", 0 },
};

static const AttributeRow function_attributes[] = {
    { "alwaysinline", SpvFunctionControlInlineMask },
    { "noinline", SpvFunctionControlDontInlineMask },
    { "optnone", SpvFunctionControlOptNoneINTELMask },
};

static void import_parameter_attributes(Importer *importer, LLVMValueRef function, unsigned index, IrValue *parameter)
{
    if (!LLVMGetAttributeCountAtIndex(function, index))
        return;
    for (size_t i = 0; i < COUNT_OF(parameter_attributes); i++) {
        LLVMAttributeRef attribute = import_attribute(function, index, parameter_attributes[i].name);
        if (!attribute)
            continue;
        parameter->flags |= parameter_attributes[i].flag;
        if (LLVMIsTypeAttribute(attribute))
            parameter->element = import_type(importer, LLVMGetTypeAttributeValue(attribute));
        else if (!parameter_attributes[i].flag)
            parameter->align = (uint32_t)LLVMGetEnumAttributeValue(attribute);
    }
}

/* IR types do not tell a union from a struct. cuda_shape_arguments() knows a union's pointers by their being global,
 * where all of CUDA's others are generic. */
static const IrType *mark_unions(Importer *importer, Map *marked, LLVMTypeRef source, bool in_union)
{
    IrModule *module = importer->module;
    const IrType *type = import_type(importer, source);
    if (type->kind == IR_TYPE_POINTER && in_union)
        return ir_type_pointer(module, SpvStorageClassCrossWorkgroup, NULL);
    if (LLVMGetTypeKind(source) == LLVMArrayTypeKind && type->kind == IR_TYPE_ARRAY)
        return ir_type_array(module, mark_unions(importer, marked, LLVMGetElementType(source), in_union), type->count);
    if (LLVMGetTypeKind(source) != LLVMStructTypeKind || type->kind != IR_TYPE_STRUCT ||
        type->count != LLVMCountStructElementTypes(source))
        return type;
    const char *name = LLVMGetStructName(source);
    in_union |= name && strncmp(name, "union.", strlen("union.")) == 0;
    const IrType *result = map_get(&marked[in_union], MAP_KEY(source));
    if (result)
        return result;
    const IrType **members = ARENA_ARRAY(module->arena, const IrType *, type->count);
    for (uint32_t i = 0; i < type->count; i++)
        members[i] = mark_unions(importer, marked, LLVMStructGetTypeAtIndex(source, i), in_union);
    result = ir_type_struct(module, members, type->count, type->packed);
    map_set(module->arena, &marked[in_union], MAP_KEY(source), (void *)result);
    return result;
}

static IrFunction *declare_function(Importer *importer, LLVMValueRef source)
{
    LLVMTypeRef type = LLVMGlobalGetValueType(source);
    const IrType *result = import_type(importer, LLVMGetReturnType(type));
    IrFunction *function = ir_function_new(importer->module, import_name(importer, source), result);
    function->value.linkage = linkage_of(importer, source);
    for (unsigned i = 0, count = LLVMCountParams(source); i < count; i++) {
        IrValue *parameter = ir_parameter_new(function, import_type(importer, LLVMTypeOf(LLVMGetParam(source, i))));
        import_parameter_attributes(importer, source, i + 1, parameter);
    }
    if (LLVMIsDeclaration(source))
        return function;
    if (LLVMIsFunctionVarArg(type))
        import_error(importer, "'%s' takes a variable number of arguments, which SPIR-V cannot express",
                     ir_source_name(importer->module, function->value.name));
    function->is_cuda =
        LLVMGetStringAttributeAtIndex(source, LLVMAttributeFunctionIndex, "kiln-cuda", sizeof "kiln-cuda" - 1) != NULL;
    for (uint32_t i = 0; function->is_cuda && import_is_kernel(source) && i < function->parameters.count; i++) {
        LLVMAttributeRef by_value = import_attribute(source, i + 1, "byval");
        if (by_value)
            function->parameters.items[i]->element =
                mark_unions(importer, (Map[2]){ 0 }, LLVMGetTypeAttributeValue(by_value), false);
    }
    for (size_t i = 0; i < COUNT_OF(function_attributes); i++)
        if (import_attribute(source, LLVMAttributeFunctionIndex, function_attributes[i].name))
            function->control |= function_attributes[i].flag;
    VEC_PUSH(importer->module->arena, &importer->jobs, (ImportJob){ source, &function->value });
    return function;
}

IrFunction *import_function(Importer *importer, LLVMValueRef source)
{
    IrFunction *function = map_get(&importer->constants, MAP_KEY(source));
    if (function)
        return function;
    function = declare_function(importer, source);
    map_set(importer->module->arena, &importer->constants, MAP_KEY(source), function);
    if (!LLVMIsDeclaration(source) && import_is_kernel(source)) {
        function->kernel = ARENA_NEW(importer->module->arena, BackendKernel);
        function->value.linkage = IR_INTERNAL;
        function->control &= SpvFunctionControlOptNoneINTELMask;
    }
    return function;
}

IrFunction *import_callee(Importer *importer, LLVMValueRef source)
{
    IrFunction *function = import_function(importer, source);
    if (!function->kernel)
        return function;
    function = map_get(&importer->callees, MAP_KEY(source));
    if (!function) {
        function = declare_function(importer, source);
        function->value.linkage = IR_INTERNAL;
        map_set(importer->module->arena, &importer->callees, MAP_KEY(source), function);
    }
    return function;
}

IrValue *import_global(Importer *importer, LLVMValueRef source)
{
    IrValue *global = map_get(&importer->constants, MAP_KEY(source));
    if (global)
        return global;
    SpvStorageClass space = import_type(importer, LLVMTypeOf(source))->space;
    const IrType *element = import_type(importer, LLVMGlobalGetValueType(source));
    /* No variable is in generic memory, so it goes to global memory and each use casts its address. */
    if (space == SpvStorageClassGeneric)
        space = SpvStorageClassCrossWorkgroup;
    global = ir_global_new(importer->module, space, element, NULL, import_name(importer, source));
    global->linkage =
        space == SpvStorageClassFunction && !LLVMIsDeclaration(source) ? IR_INTERNAL : linkage_of(importer, source);
    global->align = LLVMGetAlignment(source) ? LLVMGetAlignment(source) : element->align;
    if (LLVMIsExternallyInitialized(source))
        global->flags = IR_EXTERNALLY_INITIALISED;
    else if (LLVMIsGlobalConstant(source))
        global->flags = IR_NO_WRITE;
    map_set(importer->module->arena, &importer->constants, MAP_KEY(source), global);
    VEC_PUSH(importer->module->arena, &importer->jobs, (ImportJob){ source, global });
    return global;
}

/* Constant expressions are built like instructions, in a block that is then thrown away. */
static void import_initialiser(Importer *importer, LLVMValueRef source, IrValue *global)
{
    LLVMValueRef initialiser = LLVMGetInitializer(source);
    if (!initialiser || LLVMIsUndef(initialiser))
        return;
    if (global->type->space == SpvStorageClassInput)
        import_error(importer, "a variable in address space 7 cannot have an initialiser");
    IrFunction scratch = { .module = importer->module };
    importer->prologue = ir_block_new(&scratch, NULL);
    global->operands[0] = import_value(importer, initialiser);
    global->operand_count = 1;
    IR_EACH_INST(expression, importer->prologue)
        expression->block = NULL;
}

void importer_finish_jobs(Importer *importer)
{
    while (importer->jobs_done < importer->jobs.count) {
        ImportJob job = importer->jobs.items[importer->jobs_done++];
        importer->current = job.value;
        importer->locals = (Map){ 0 };
        importer->b = (IrBuilder){ .module = importer->module };
        importer->last_location = NULL;
        bool describes = importer->module->options->debug_info;
        if (job.value->op == IR_GLOBAL) {
            import_initialiser(importer, job.source, job.value);
            if (describes)
                import_debug_global(importer, job.source, job.value);
        } else {
            import_materialise(importer, job.source);
            job.value->location = (describes ? import_debug_function : import_location)(importer, job.source);
            if (ir_as_function(job.value)->kernel)
                import_kernel(importer, job.source, ir_as_function(job.value));
            import_body(importer, job.source, ir_as_function(job.value));
        }
        import_attached_metadata(importer, job.source, job.value);
    }
    importer->current = NULL;
    importer->b.location = NULL;
}
