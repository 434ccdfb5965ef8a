/* Gives each pointer a pointee, as SPIR-V demands, and casts where its uses disagree.
 *
 * A variable points to its own type, an offset to its element, and any other pointer to what its first use suggests,
 * or else to bytes. Kernel metadata plays no part. Pointers in memory, in structs and as results point to bytes, so no
 * type is recursive. Requires legal value types; leaves no IR_OFFSET. */
#include "backend/builtins/mangling.h"
#include "backend/opencl/storage.h"
#include "backend/passes.h"

/* Of the pointer that a value's note belongs to. */
typedef struct Cast {
    struct Cast *next;
    IrValue *value;
} Cast;

static bool is_pointer(const IrValue *value)
{
    return value->type && value->type->kind == IR_TYPE_POINTER && value->op != SpvOpFunction;
}

static bool is_untyped(const IrValue *value)
{
    return is_pointer(value) && !value->type->element;
}

static const IrType *bytes(IrModule *module)
{
    return ir_type_int(module, 8);
}

static void point_to(IrModule *module, IrValue *pointer, const IrType *pointee)
{
    pointer->type = ir_type_pointer(module, pointer->type->space, pointee);
}

/* The type of a value whose pointers nothing has given a pointee. */
static const IrType *with_byte_pointers(IrModule *module, const IrType *type)
{
    if (type->kind == IR_TYPE_POINTER)
        return type->element ? type : storage_type(module, type);
    if (type->kind == IR_TYPE_ARRAY)
        return ir_type_array(module, with_byte_pointers(module, type->element), type->count);
    if (type->kind != IR_TYPE_STRUCT)
        return type;
    const IrType **members = ARENA_ARRAY(module->arena, const IrType *, type->count);
    for (uint32_t i = 0; i < type->count; i++)
        members[i] = with_byte_pointers(module, type->members[i]);
    return ir_type_struct(module, members, type->count, type->packed);
}

/* The type of a function that is called through a pointer: its result and parameters, as the members of a struct. */
static const IrType *function_type(IrModule *module, const IrType *result, IrValue *const *parameters, uint32_t count)
{
    const IrType **types = ARENA_ARRAY(module->arena, const IrType *, count + 1);
    types[0] = with_byte_pointers(module, result);
    for (uint32_t i = 0; i < count; i++) {
        const IrType *type = ir_resolve(parameters[i])->type;
        types[i + 1] = type->kind == IR_TYPE_POINTER ? storage_type(module, type) : with_byte_pointers(module, type);
    }
    return ir_type_opaque(module, SpvOpTypeFunction, ir_type_struct(module, types, count + 1, false), NULL, 0);
}

const IrType *storage_function_type(IrModule *module, const IrFunction *function)
{
    return function_type(module, function->value.type, function->parameters.items, function->parameters.count);
}

static const IrType *extended_pointee(IrModule *module, const IrValue *inst)
{
    switch (inst->op) {
    case IR_CL(Fract):
    case IR_CL(Modf):
    case IR_CL(Sincos):
        return inst->type;
    case IR_CL(Frexp):
    case IR_CL(Lgamma_r):
    case IR_CL(Remquo):
        return ir_type_like(module, inst->type, ir_type_int(module, 32));
    case IR_CL(Vloadn):
        return ir_type_scalar(inst->type);
    case IR_CL(Vstoren):
        return ir_type_scalar(ir_operand(inst, 0)->type);
    case IR_CL(Prefetch):
        return inst->element ? inst->element : bytes(module);
    case IR_CL(Printf):
        return bytes(module);
    default:
        return ir_op_kind(inst->op) == OPCODE_HALF_ACCESS ? ir_type_float(module, 16) : NULL;
    }
}

/* Of the lists of events, and of a block's literal, which follows its function. */
static const IrType *enqueue_pointee(IrModule *module, const IrValue *inst, uint32_t index)
{
    if (inst->op == SpvOpEnqueueMarker || (inst->op == SpvOpEnqueueKernel && (index == 4 || index == 5)))
        return ir_type_opaque(module, SpvOpTypeDeviceEvent, NULL, NULL, 0);
    return index && ir_operand(inst, index - 1)->op == SpvOpFunction ? bytes(module) : NULL;
}

/* What operand `index` of inst, a pointer, must point to; NULL if anything will do. */
static const IrType *demanded_pointee(IrModule *module, const IrValue *inst, uint32_t index)
{
    switch (inst->op) {
    case SpvOpLoad:
    case SpvOpAtomicLoad:
        return storage_type(module, inst->type);
    case SpvOpStore:
        return index ? bytes(module) : storage_type(module, ir_operand(inst, 1)->type);
    case SpvOpAtomicStore:
        return ir_operand(inst, 3)->type;
    case SpvOpAtomicFlagTestAndSet:
    case SpvOpAtomicFlagClear:
        return ir_type_int(module, 32);
    case IR_OFFSET:
        return storage_type(module, inst->element);
    case SpvOpPhi:
    case SpvOpSelect:
    case SpvOpCopyObject:
    case SpvOpPtrCastToGeneric:
    case SpvOpGenericCastToPtr:
    case SpvOpGenericCastToPtrExplicit:
    case SpvOpPtrCastToCrossWorkgroupINTEL:
    case SpvOpCrossWorkgroupCastToPtrINTEL:
        return inst->type->element;
    case SpvOpFunctionCall:
        return index <= ir_callee(inst)->parameters.count ? ir_callee(inst)->parameters.items[index - 1]->type->element
                                                          : NULL;
    case SpvOpFunctionPointerCallINTEL:
        return index ? bytes(module) : function_type(module, inst->type, inst->operands + 1, inst->operand_count - 1);
    case SpvOpCopyMemorySized:
    case SpvOpReturnValue:
    case SpvOpCompositeConstruct:
    case SpvOpCompositeInsert:
    case SpvOpPtrEqual:
    case SpvOpPtrNotEqual:
    case SpvOpRestoreMemoryINTEL:
    case SpvOpGenericPtrMemSemantics:
    case SpvOpReadPipe:
    case SpvOpWritePipe:
    case SpvOpReservedReadPipe:
    case SpvOpReservedWritePipe:
    case SpvOpCaptureEventProfilingInfo:
    case SpvOpGetKernelWorkGroupSize:
    case SpvOpGetKernelPreferredWorkGroupSizeMultiple:
        return bytes(module);
    case SpvOpEnqueueMarker:
    case SpvOpEnqueueKernel:
    case SpvOpGetKernelNDrangeSubGroupCount:
    case SpvOpGetKernelNDrangeMaxSubGroupSize:
        return enqueue_pointee(module, inst, index);
    case SpvOpGroupAsyncCopy:
        return inst->element ? storage_type(module, inst->element) : bytes(module);
    case SpvOpGroupWaitEvents:
        return ir_type_opaque(module, SpvOpTypeEvent, NULL, NULL, 0);
    case SpvOpSubgroupBlockReadINTEL:
        return ir_type_scalar(inst->type);
    case SpvOpSubgroupBlockWriteINTEL:
        return ir_type_scalar(ir_operand(inst, 1)->type);
    default:
        if (ir_op_is_atomic(inst->op))
            return inst->type;
        if (ir_op_is_extended(inst->op))
            return extended_pointee(module, inst);
        /* What the mangled name of a __spirv_ call declared. */
        return inst->element && !index ? storage_type(module, inst->element) : NULL;
    }
}

/* NULL if the instruction leaves it open. */
static const IrType *own_pointee(IrModule *module, const IrValue *inst)
{
    if (inst->op == SpvOpConstantFunctionPointerINTEL)
        return storage_function_type(module, ir_as_function(ir_operand(inst, 0)));
    if (inst->op == SpvOpGenericCastToPtrExplicit && target_works_around(module->target, WORKAROUND_EXPLICIT_CASTS))
        return bytes(module);
    bool has_element = inst->op == SpvOpVariable || inst->op == SpvOpVariableLengthArrayINTEL || inst->op == IR_OFFSET;
    return has_element ? storage_type(module, inst->element) : NULL;
}

/* A pointer that comes from memory, a call or a struct points to bytes. */
static bool takes_any_pointee(IrModule *module, const IrValue *value)
{
    switch (value->op) {
    case SpvOpLoad:
    case SpvOpFunctionCall:
    case SpvOpFunctionPointerCallINTEL:
    case SpvOpCompositeExtract:
        return false;
    default:
        return value->op == SpvOpFunctionParameter || (value->block && !own_pointee(module, value));
    }
}

/* Stepping by a constant number of bytes says nothing of the pointee: the step is in whatever it leads to. */
static bool is_byte_step(const IrValue *inst)
{
    return inst->op == IR_OFFSET && inst->element->size == 1 && ir_operand(inst, 1)->op == SpvOpConstant;
}

static void restate_step(IrModule *module, IrValue *offset, const IrType *pointee)
{
    IrValue *index = ir_operand(offset, 1);
    int64_t step = ir_signed_value(index);
    if (pointee->size > 1 && !ir_type_is_aggregate(pointee) && pointee->kind != IR_TYPE_OPAQUE &&
        step % (int64_t)pointee->size == 0) {
        offset->element = pointee;
        offset->operands[1] = ir_int(module, index->type, step / (int64_t)pointee->size);
    }
}

static void suggest(IrModule *module, IrValue *pointer, const IrType *pointee)
{
    if (is_byte_step(pointer))
        restate_step(module, pointer, pointee);
    else if (takes_any_pointee(module, pointer) && pointee != bytes(module))
        point_to(module, pointer, pointee);
}

/* Where a function is seen from outside, its uses cannot decide: both sides go by its mangled name, if it has one. */
static void choose_declared_pointees(IrModule *module, IrFunction *function)
{
    bool is_linked = function->value.linkage != IR_INTERNAL;
    const MangledName *name = is_linked ? mangling_parse(module, function->value.name) : NULL;
    uint32_t named = 0;
    VEC_EACH(i, &function->parameters) {
        IrValue *parameter = function->parameters.items[i];
        const MangledType *mangled = name && named < MANGLING_MAX_PARAMETERS ? &name->parameters[named] : NULL;
        named += !(parameter->flags & IR_STRUCT_RETURN);
        if (!is_untyped(parameter))
            continue;
        if (parameter->element)
            point_to(module, parameter, storage_type(module, parameter->element));
        else if (mangled && mangled->indirections == 1 && mangled->number && !function->address_taken)
            point_to(module, parameter, storage_type(module, mangled->number));
        else if (is_linked || function->address_taken)
            point_to(module, parameter, bytes(module));
    }
}

/* Backwards, so that a pointer's users are settled before it is. */
static void choose_pointees(IrModule *module, IrFunction *function)
{
    choose_declared_pointees(module, function);
    for (IrBlock *block = function->last; block; block = block->previous)
        for (IrValue *inst = block->last; inst; inst = inst->previous) {
            if (is_untyped(inst))
                point_to(module, inst, own_pointee(module, inst) ? own_pointee(module, inst) : bytes(module));
            else if (ir_type_is_aggregate(inst->type))
                inst->type = with_byte_pointers(module, inst->type);
            for (uint32_t i = 0; i < inst->operand_count; i++) {
                const IrType *pointee = is_untyped(ir_operand(inst, i)) ? demanded_pointee(module, inst, i) : NULL;
                /* What vloadn and vstoren touch is an array of lanes. */
                if (pointee && (inst->op == SpvOpLoad || inst->op == SpvOpStore) && inst->align < pointee->align)
                    pointee = ir_type_scalar(pointee);
                if (pointee)
                    suggest(module, ir_operand(inst, i), pointee);
            }
        }
    VEC_EACH(i, &function->parameters)
        function->parameters.items[i]->type = with_byte_pointers(module, function->parameters.items[i]->type);
    function->value.type = with_byte_pointers(module, function->value.type);
}

/* One cast serves all of a function's uses: it follows the definition, or opens the function. */
static IrValue *cast_to(const IrBuilder *start, IrValue *pointer, const IrType *type)
{
    IrModule *module = start->module;
    if (pointer->op == SpvOpConstantNull || pointer->op == SpvOpUndef)
        return storage_constant(module, pointer, type);
    for (const Cast *cast = ir_note(module, pointer); cast; cast = cast->next)
        if (cast->value->type == type)
            return cast->value;
    bool is_inside = pointer->block && pointer->op != SpvOpVariable;
    IrBuilder b = is_inside ? ir_builder_after(pointer) : *start;
    Cast cast = { ir_note(module, pointer), IR_BUILD(&b, SpvOpBitcast, type, pointer) };
    ir_set_note(module, pointer, arena_copy(module->arena, &cast, sizeof cast));
    return cast.value;
}

static void cast_operands(const IrBuilder *start, IrValue *inst)
{
    IrModule *module = start->module;
    for (uint32_t i = 0; i < inst->operand_count; i++) {
        IrValue *operand = ir_operand(inst, i);
        bool is_expression = !operand->block && operand->op != IR_GLOBAL && operand->op != SpvOpFunction &&
                             operand->op != SpvOpFunctionParameter;
        if (is_expression && operand->type && with_byte_pointers(module, operand->type) != operand->type)
            operand = inst->operands[i] = storage_constant(module, operand, with_byte_pointers(module, operand->type));
        const IrType *pointee = is_pointer(operand) ? demanded_pointee(module, inst, i) : NULL;
        if (pointee && pointee != operand->type->element)
            inst->operands[i] = cast_to(start, operand, ir_type_pointer(module, operand->type->space, pointee));
    }
    if (inst->op == IR_OFFSET)
        inst->op = inst->flags & IR_IN_BOUNDS ? SpvOpInBoundsPtrAccessChain : SpvOpPtrAccessChain;
}

void opencl_pointees(IrModule *module)
{
    VEC_EACH(i, &module->globals)
        if (is_untyped(module->globals.items[i]))
            point_to(module, module->globals.items[i], storage_type(module, module->globals.items[i]->element));
    VEC_EACH(i, &module->globals) {
        IrValue *global = module->globals.items[i];
        if (global->operand_count)
            global->operands[0] = storage_constant(module, ir_operand(global, 0), global->type->element);
    }

    VEC_EACH(i, &module->functions)
        if (!module->functions.items[i]->first)
            choose_pointees(module, module->functions.items[i]);
    IrFunctions callees_first = ir_call_order(module, module->functions.items, module->functions.count);
    VEC_EACH(i, &callees_first) {
        IrFunction *function = callees_first.items[i];
        ir_analyse_flow(function);
        choose_pointees(module, function);
        ir_clear_notes(module);
        IrBuilder start = ir_builder_at_start(function->first);
        IR_EACH_FUNCTION_INST(inst, function)
            cast_operands(&start, inst);
    }
}
