/* Decides what becomes of each construct that belongs to an extension. If the target permits the extension it stays.
 * If not, a hint is dropped, what has an exact core form gets that form, and the rest is left for the emitter, which
 * reports it with the extension's name. */
#include "backend/lower/float_atomics.h"
#include "backend/passes.h"
#include "spirv/grammar.h"
#include "spirv/numbers.h"

typedef struct Extensions {
    IrModule *module;
    bool expect, fence, optnone, runtime_aligned, link_once, usm, function_pointers, variable_arrays;
    bool max_error, cache_controls, aliasing;
    bool float_controls2;
    bool has_bfloat, queries_format;
} Extensions;

static Extensions extensions_of(IrModule *module)
{
    const Target *target = module->target;
    return (Extensions){
        .module = module,
        .expect = target_prefers_capability(target, SpvCapabilityExpectAssumeKHR),
        .fence = target_prefers_capability(target, SPV_CAPABILITY_ARITHMETIC_FENCE),
        .optnone = target_prefers_capability(target, SpvCapabilityOptNoneINTEL),
        .runtime_aligned = target_prefers_capability(target, SpvCapabilityRuntimeAlignedAttributeINTEL),
        .link_once = target_allows_extension(target, EXTENSION_NAME(SPV_KHR_linkonce_odr)),
        .usm = target_prefers_capability(target, SpvCapabilityUSMStorageClassesINTEL),
        .function_pointers = target_prefers_capability(target, SpvCapabilityFunctionPointersINTEL),
        .variable_arrays = target_prefers_capability(target, SpvCapabilityVariableLengthArrayINTEL),
        .float_controls2 = target_prefers_capability(target, SPV_CAPABILITY_FLOAT_CONTROLS2),
        .max_error = target_allows_extension(target, EXTENSION_NAME(SPV_INTEL_fp_max_error)),
        .cache_controls = target_allows_extension(target, EXTENSION_NAME(SPV_INTEL_cache_controls)),
        .aliasing = target_allows_extension(target, EXTENSION_NAME(SPV_INTEL_memory_access_aliasing)),
    };
}

static bool keeps_decoration(const Extensions *extensions, const IrAnnotation *decoration)
{
    switch (decoration->kind) {
    case SPV_DECORATION_FP_MAX_ERROR:
        return extensions->max_error;
    case SPV_DECORATION_CACHE_CONTROL_LOAD:
    case SPV_DECORATION_CACHE_CONTROL_STORE:
        return extensions->cache_controls;
    case SpvDecorationAliasScopeINTEL:
    case SpvDecorationNoAliasINTEL:
        return extensions->aliasing;
    case SpvDecorationFPFastMathMode:
        return extensions->float_controls2 || (extensions->module->target->api == TARGET_OPENCL &&
                                               decoration->words[0] < SPV_FAST_MATH_ALLOW_CONTRACT);
    case SpvDecorationFuncParamAttr:
        return decoration->words[0] != SpvFunctionParameterAttributeRuntimeAlignedINTEL || extensions->runtime_aligned;
    default:
        return true;
    }
}

static const IrAnnotation *kept_decorations(const Extensions *extensions, const IrAnnotation *list)
{
    const IrAnnotation *kept = NULL;
    for (const IrAnnotation **end = &kept; list; list = list->next)
        if (keeps_decoration(extensions, list)) {
            IrAnnotation *copy = arena_copy(extensions->module->arena, list, sizeof *list);
            copy->next = NULL;
            *end = copy;
            end = &copy->next;
        }
    return kept;
}

/* Device-only and host-only memory are parts of global memory. */
static const IrType *without_usm(IrModule *module, const IrType *type)
{
    if (type->kind == IR_TYPE_POINTER) {
        bool is_usm = type->space == SpvStorageClassDeviceOnlyINTEL || type->space == SpvStorageClassHostOnlyINTEL;
        return is_usm ? ir_type_pointer(module, SpvStorageClassCrossWorkgroup, NULL) : type;
    }
    IrType model = *type;
    if (type->kind == IR_TYPE_STRUCT) {
        const IrType **members = ARENA_ARRAY(module->arena, const IrType *, type->count);
        for (uint32_t i = 0; i < type->count; i++)
            members[i] = without_usm(module, type->members[i]);
        model.members = members;
    } else if (type->element) {
        model.element = without_usm(module, type->element);
    }
    return ir_type_intern(module, &model);
}

static bool has_usm_types(const IrModule *module)
{
    VEC_EACH(i, &module->types)
        if (module->types.items[i]->space == SpvStorageClassDeviceOnlyINTEL ||
            module->types.items[i]->space == SpvStorageClassHostOnlyINTEL)
            return true;
    return false;
}

static bool is_usm_cast(IrOp op)
{
    return op == SpvOpPtrCastToCrossWorkgroupINTEL || op == SpvOpCrossWorkgroupCastToPtrINTEL;
}

static void check_function_pointer(const Extensions *extensions, const IrValue *at, const char *what)
{
    const char *name = EXTENSION_NAME(SPV_INTEL_function_pointers);
    if (extensions->module->target->api == TARGET_VULKAN)
        ir_error(extensions->module, at, "%s needs the extension %s, which Vulkan does not have", what, name);
    if (!extensions->function_pointers)
        ir_error(extensions->module, at, "%s needs the extension %s; add +%s to the target", what, name, name);
}

static void lower_value(const Extensions *extensions, IrValue *value);

/* Constants are interned and so are made anew; a constant expression is changed in place. */
static IrValue *lower_constant(const Extensions *extensions, IrValue *value)
{
    IrModule *module = extensions->module;
    if (value->block || !value->type || value->op == IR_GLOBAL || value->op == SpvOpFunction ||
        value->op == SpvOpFunctionParameter)
        return value;
    const IrType *type = extensions->usm ? value->type : without_usm(module, value->type);
    if (value->op == SpvOpConstantFunctionPointerINTEL)
        check_function_pointer(extensions, value, "the address of a function");
    if (value->op == SpvOpConstantNull)
        return ir_zero(module, type);
    if (value->op == SpvOpUndef)
        return ir_undef(module, type);
    if (!value->operand_count)
        return value;
    IrValue **operands = ARENA_ARRAY(module->arena, IrValue *, value->operand_count);
    for (uint32_t i = 0; i < value->operand_count; i++)
        operands[i] = lower_constant(extensions, ir_operand(value, i));
    if (value->op == SpvOpConstantComposite)
        return ir_constant_composite(module, type, operands);
    if (value->op == SpvOpPtrCastToGeneric && ir_is_zero(operands[0]))
        return ir_zero(module, type);
    value->operands = operands;
    lower_value(extensions, value);
    return is_usm_cast(value->op) && !extensions->usm ? operands[0] : value;
}

static void lower_value(const Extensions *extensions, IrValue *value)
{
    value->decorations = kept_decorations(extensions, value->decorations);
    if (!extensions->runtime_aligned)
        value->flags &= ~(uint32_t)IR_RUNTIME_ALIGNED;
    if (value->linkage == IR_LINK_ONCE && !extensions->link_once)
        value->linkage = IR_EXPORT;
    if (extensions->usm)
        return;
    value->type = without_usm(extensions->module, value->type);
    bool has_element = value->op == SpvOpVariable || value->op == IR_GLOBAL || value->op == IR_OFFSET ||
                       value->op == SpvOpFunctionParameter;
    if (has_element && value->element)
        value->element = without_usm(extensions->module, value->element);
}

/* With no fence to stop it, nothing in the function may be reassociated or fused. */
static void forbid_reordering(IrFunction *function)
{
    IR_EACH_FUNCTION_INST(inst, function)
        inst->flags &= ~(uint32_t)(IR_REASSOCIATE | IR_CONTRACT);
}

static bool is_plain_integer(const IrType *type)
{
    return type->kind == IR_TYPE_BOOL ||
           (type->kind == IR_TYPE_INT && type->bits >= 32 && type->bits == 8 * type->size && type->bits <= 64);
}

static const IrType *bfloat_as_float(IrModule *module, const IrType *type)
{
    return ir_type_scalar(type)->brain ? ir_type_like(module, type, ir_type_float(module, 32)) : type;
}

/* SPV_KHR_bfloat16 only moves and converts. A float has over twice the digits, so rounding twice does no harm. */
static IrValue *compute_in_float(IrValue *inst)
{
    IrBuilder b = ir_builder_before(inst);
    if (inst->op == SpvOpSelect || ir_op_kind(inst->op) == OPCODE_NUMBER_CONVERSION)
        return inst;
    if (inst->op == IR_CL(Fma) && ir_type_scalar(inst->type)->brain)
        ir_error(b.module, inst, "SPIR-V has no fma of bfloat, and one in float would round twice");
    for (uint32_t i = 0; i < inst->operand_count; i++) {
        IrValue *operand = ir_operand(inst, i);
        if (operand->type && ir_type_scalar(operand->type)->brain)
            inst->operands[i] = IR_BUILD(&b, SpvOpFConvert, bfloat_as_float(b.module, operand->type), operand);
    }
    if (!ir_type_scalar(inst->type)->brain)
        return inst;
    IrValue *result =
        ir_build_like(&b, inst, bfloat_as_float(b.module, inst->type), inst->operands, inst->operand_count);
    return IR_BUILD(&b, SpvOpFConvert, inst->type, result);
}

/* Without its default for fast maths a kernel is only the stricter. */
static void drop_fast_math_default(IrFunction *function)
{
    const IrAnnotation *kept = NULL;
    for (const IrAnnotation *mode = function->execution_modes; mode; mode = mode->next)
        if (mode->kind != SPV_MODE_FP_FAST_MATH_DEFAULT)
            kept = ir_annotate(function->module, kept, mode->kind, mode->words, mode->count);
    function->execution_modes = kept;
}

/* Local and global memory have a feature each, and share the capability. */
static bool has_float_atomic(const Target *target, const IrValue *inst, bool is_local)
{
    SpvStorageClass space = ir_operand(inst, 0)->type->space;
    return (space != SpvStorageClassGeneric && (space == SpvStorageClassWorkgroup) != is_local) ||
           target_allows_use_or_its_extension(target, feature_atomic_use(inst->op, true, inst->type->bits, is_local));
}

/* OpenCL has no 16-bit exchange to build one from. On Vulkan vulkan_memory() decides, region by region. */
static bool needs_exchange_loop(const Target *target, const IrValue *inst)
{
    return target->api == TARGET_OPENCL && inst->type->size >= 4 &&
           !(target_allows_capability(target, ir_float_atomic_capability(inst)) &&
             has_float_atomic(target, inst, false) && has_float_atomic(target, inst, true));
}

/* What replaces an instruction: itself, another value, or NULL for nothing. */
static IrValue *lower_instruction(Extensions *extensions, IrValue *inst)
{
    IrModule *module = extensions->module;
    switch (inst->op) {
    case SpvOpExpectKHR:
        return extensions->expect && is_plain_integer(inst->type) ? inst : ir_operand(inst, 0);
    case SpvOpAssumeTrueKHR:
        return extensions->expect ? inst : NULL;
    case SPV_OP_ARITHMETIC_FENCE:
        return extensions->fence ? inst : ir_operand(inst, 0);
    case SpvOpPtrCastToCrossWorkgroupINTEL:
    case SpvOpCrossWorkgroupCastToPtrINTEL:
        return extensions->usm ? inst : ir_operand(inst, 0);
    case SpvOpConstantFunctionPointerINTEL:
        check_function_pointer(extensions, inst, "the address of a function");
        return inst;
    case SpvOpFunctionPointerCallINTEL:
        check_function_pointer(extensions, inst, "an indirect call");
        return inst;
    case SpvOpVariableLengthArrayINTEL:
        if (!extensions->variable_arrays)
            ir_error(module, inst, "a variable-length array needs the extension SPV_INTEL_variable_length_array");
        return inst;
    case SpvOpSaveMemoryINTEL:
        return extensions->variable_arrays ? inst : ir_zero(module, inst->type);
    case SpvOpRestoreMemoryINTEL:
        return extensions->variable_arrays ? inst : NULL;
    case SpvOpAtomicFAddEXT:
    case SpvOpAtomicFMinEXT:
    case SpvOpAtomicFMaxEXT:
        return needs_exchange_loop(module->target, inst) ? float_atomic_expand(inst) : inst;
    case SpvOpCopyObject:
        return inst->decorations ? inst : ir_operand(inst, 0);
    case SpvOpImageQueryFormat:
        extensions->queries_format = true;
        return inst;
    default:
        return extensions->has_bfloat && ir_op_is_lanewise(inst->op) ? compute_in_float(inst) : inst;
    }
}

static void lower_function(Extensions *extensions, IrFunction *function)
{
    bool lost_fence = false;
    if (function->address_taken && function->first && !function->kernel)
        lower_parameter_pointees(function);
    lower_value(extensions, &function->value);
    /* SPIR-V forbids the default beside either of these. */
    if (!extensions->float_controls2 || ir_find_annotation(function->execution_modes, SpvExecutionModeContractionOff) ||
        ir_find_annotation(function->execution_modes, SpvExecutionModeSignedZeroInfNanPreserve))
        drop_fast_math_default(function);
    if (!extensions->optnone)
        function->control &= ~(uint32_t)SpvFunctionControlOptNoneINTELMask;
    VEC_EACH(i, &function->parameters) {
        lower_value(extensions, function->parameters.items[i]);
        /* They speak of pointers and of calling conventions, and Vulkan has neither. */
        if (extensions->module->target->api == TARGET_VULKAN)
            function->parameters.items[i]->decorations = NULL;
    }
    IR_EACH_FUNCTION_INST(inst, function) {
        if (inst->decorations || !extensions->usm)
            lower_value(extensions, inst);
        for (uint32_t i = 0; !extensions->usm && i < inst->operand_count; i++)
            inst->operands[i] = lower_constant(extensions, ir_operand(inst, i));
        IrValue *result = lower_instruction(extensions, inst);
        lost_fence |= result != inst && inst->op == SPV_OP_ARITHMETIC_FENCE;
        if (result)
            ir_replace(inst, result);
        else
            ir_remove(inst);
    }
    if (lost_fence)
        forbid_reordering(function);
}

static void require_raw_formats(IrModule *module)
{
    const char *name = EXTENSION_NAME(SPV_EXT_image_raw10_raw12);
    const IrValue *test = lower_find_raw_format_test(module);
    if (test && !target_allows_extension(module->target, name))
        ir_error(module, test,
                 "testing for the raw10 or raw12 channel type needs the extension %s; add +%s to the target", name,
                 name);
    if (test)
        ir_declare_extension(module, name);
}

void lower_extensions(IrModule *module)
{
    Extensions extensions = extensions_of(module);
    bool vulkan = module->target->api == TARGET_VULKAN;
    if (vulkan && module->options->create_library)
        ir_error(module, NULL, "Vulkan cannot link modules, so -create-library needs an OpenCL target");
    extensions.usm |= !has_usm_types(module);
    VEC_EACH(i, &module->types)
        extensions.has_bfloat |= module->types.items[i]->brain;
    VEC_EACH(i, &module->globals) {
        IrValue *global = module->globals.items[i];
        lower_value(&extensions, global);
        if (global->operand_count)
            global->operands[0] = lower_constant(&extensions, ir_operand(global, 0));
    }
    VEC_EACH(i, &module->functions)
        lower_function(&extensions, module->functions.items[i]);
    /* On Vulkan the host supplies the channel type. */
    if (extensions.queries_format && !vulkan)
        require_raw_formats(module);
}
