/* What a CUDA launch passes and OpenCL and Vulkan cannot: bools, pointers inside structs, and the size of the extern
 * __shared__ array. The last two become further arguments. */
#include <string.h>

#include "backend/cuda/cuda.h"
#include "backend/ir/debug.h"

/* Past this many in one struct, they stay device addresses. Devices limit the buffers of a kernel. */
enum { MOST_MEMBER_POINTERS = 16, SHARED_ALIGNMENT = 16 };

IrValue *cuda_add_argument(IrFunction *kernel, const IrType *type, const char *name, const char *pointee)
{
    Arena *arena = kernel->module->arena;
    BackendKernel *signature = kernel->kernel;
    BackendArgument *arguments = ARENA_ARRAY(arena, BackendArgument, signature->argument_count + 1);
    for (uint32_t i = 0; i < signature->argument_count; i++)
        arguments[i] = signature->arguments[i];
    const char *type_name = pointee ? arena_printf(arena, "%s*", pointee) : "uint";
    BackendArgumentKind kind =
        type->space == SpvStorageClassWorkgroup ? BACKEND_ARGUMENT_LOCAL : BACKEND_ARGUMENT_GLOBAL;
    arguments[signature->argument_count++] = (BackendArgument){
        .kind = pointee ? kind : BACKEND_ARGUMENT_VALUE,
        .name = name,
        .type_name = type_name,
        .base_type_name = type_name,
        .access = "none",
        .qualifiers = "",
        .size = pointee ? 0 : (uint32_t)type->size,
    };
    signature->arguments = arguments;
    IrValue *parameter = ir_parameter_new(kernel, type);
    parameter->name = name;
    return parameter;
}

/* Puts a new parameter in the place of one, whose uses the caller then replaces. */
static IrValue *renew_parameter(IrFunction *kernel, uint32_t index, const IrType *type)
{
    IrValue *parameter = ir_parameter_new(kernel, type);
    parameter->name = kernel->parameters.items[index]->name;
    kernel->parameters.items[index] = VEC_POP(&kernel->parameters);
    return parameter;
}

static void widen_bool(IrFunction *kernel, uint32_t index)
{
    IrValue *old = kernel->parameters.items[index];
    IrValue *byte = renew_parameter(kernel, index, ir_type_int(kernel->module, 8));
    IrBuilder b = ir_builder_at_start(kernel->first);
    ir_replace(old, ir_build_compare_int(&b, SpvOpINotEqual, byte, 0));
    kernel->kernel->arguments[index].size = 1;
}

/* ---- Pointers in structs ---- */

typedef struct Members {
    uint64_t offsets[MOST_MEMBER_POINTERS + 1];
    bool in_union[MOST_MEMBER_POINTERS + 1]; /* the importer makes those global */
    uint32_t count;
    Map plain; /* the types that hold no pointer */
} Members;

static void find_pointers(Arena *arena, Members *members, const IrType *type, uint64_t offset)
{
    uint32_t before = members->count;
    if (type->kind == IR_TYPE_POINTER) {
        members->in_union[members->count] = type->space == SpvStorageClassCrossWorkgroup;
        members->offsets[members->count++] = offset;
    }
    if (!ir_type_is_aggregate(type) || map_get(&members->plain, MAP_KEY(type)))
        return;
    for (uint32_t i = 0; i < type->count && members->count <= MOST_MEMBER_POINTERS; i++) {
        find_pointers(arena, members, ir_type_member(type, i), offset + ir_type_member_offset(type, i));
        if (type->kind == IR_TYPE_ARRAY && members->count == before)
            break;
    }
    if (members->count == before)
        map_set(arena, &members->plain, MAP_KEY(type), members);
}

/* The same layout with integers, so that the module needs no generic pointer type. */
static const IrType *without_pointers(IrModule *module, const Members *members, const IrType *type)
{
    if (type->kind == IR_TYPE_POINTER)
        return ir_type_size(module);
    if (!ir_type_is_aggregate(type) || map_get(&members->plain, MAP_KEY(type)))
        return type;
    if (type->kind == IR_TYPE_ARRAY)
        return ir_type_array(module, without_pointers(module, members, type->element), type->count);
    const IrType **types = ARENA_ARRAY(module->arena, const IrType *, type->count);
    for (uint32_t i = 0; i < type->count; i++)
        types[i] = without_pointers(module, members, type->members[i]);
    return ir_type_struct(module, types, type->count, type->packed);
}

/* The kernel works on a copy of the struct, in which buffer arguments have taken the pointers' places. */
static void split_off_pointers(IrFunction *kernel, uint32_t index)
{
    IrModule *module = kernel->module;
    IrValue *old = kernel->parameters.items[index];
    Members members = { 0 };
    find_pointers(module->arena, &members, old->element, 0);
    if (!members.count || members.count > MOST_MEMBER_POINTERS)
        return;
    IrValue *given = renew_parameter(kernel, index, old->type);
    given->flags = old->flags & ~(uint32_t)IR_DECLARED;
    given->element = without_pointers(module, &members, old->element);
    given->align = old->align;

    IrBuilder b = ir_builder_at_start(kernel->first);
    IrValue *copy = ir_build_variable(&b, old->element);
    copy->align = old->align;
    ir_inherit_declaration(copy, old);
    IrValue *size = ir_int(module, ir_type_size(module), (int64_t)old->element->size);
    IR_BUILD(&b, SpvOpCopyMemorySized, ir_type_void(module), copy, given, size)->align = old->align;
    for (uint32_t i = 0; i < members.count; i++) {
        IrValue *buffer = cuda_add_argument(kernel, ir_type_pointer(module, SpvStorageClassCrossWorkgroup, NULL),
                                            arena_printf(module->arena, "%s.%u", old->name, i), "void");
        IrValue *place = ir_build_offset_bytes(&b, copy, (int64_t)members.offsets[i]);
        uint32_t align = ir_align_at(old->align, members.offsets[i]);
        IrValue *value =
            IR_BUILD(&b, SpvOpPtrCastToGeneric, ir_type_pointer(module, SpvStorageClassGeneric, NULL), buffer);
        /* Without a buffer, the union holds another member. */
        if (members.in_union[i]) {
            IrValue *address = IR_BUILD(&b, SpvOpConvertPtrToU, ir_type_size(module), value);
            IrValue *is_null = ir_build_compare_int(&b, SpvOpIEqual, address, 0);
            value = ir_build_select(&b, is_null, ir_build_load(&b, address->type, place, align), address);
        }
        ir_build_store(&b, place, value, align);
    }
    ir_replace(old, copy);
}

void cuda_shape_arguments(IrFunction *kernel)
{
    for (uint32_t i = 0, count = kernel->parameters.count; i < count; i++) {
        const IrValue *parameter = kernel->parameters.items[i];
        if (parameter->type->kind == IR_TYPE_BOOL)
            widen_bool(kernel, i);
        else if (parameter->flags & IR_BY_VALUE)
            split_off_pointers(kernel, i);
        else if (parameter->type->kind == IR_TYPE_POINTER && parameter->type->space == SpvStorageClassGeneric)
            ir_error(kernel->module, &kernel->value, "the argument '%s' is a reference; pass a pointer or a value",
                     parameter->name);
    }
}

/* ---- extern __shared__: all such arrays start at one address, a last parameter of each function on the way ---- */

static bool is_dynamic_shared(const IrValue *value)
{
    return value->op == IR_GLOBAL && value->type->space == SpvStorageClassWorkgroup && value->linkage == IR_IMPORT;
}

/* A function's note is the first such array that it reaches. */
static IrValue *shared_parameter(IrFunction *function, IrValue *array)
{
    IrModule *module = function->module;
    if (ir_note(module, &function->value))
        return VEC_LAST(&function->parameters);
    if (function->address_taken || function->value.linkage != IR_INTERNAL)
        ir_error(module, &function->value,
                 "a function that is exported or called through a pointer cannot use "
                 "extern __shared__ memory");
    ir_set_note(module, &function->value, array);
    if (!function->kernel)
        return ir_parameter_new(function, array->type);
    IrValue *parameter = cuda_add_argument(function, array->type, ir_source_name(module, array->name), "void");
    parameter->align = SHARED_ALIGNMENT;
    return parameter;
}

static void pass_shared(IrFunction *function, IrValue *inst)
{
    IrModule *module = function->module;
    for (uint32_t i = 0; i < inst->operand_count; i++)
        if (is_dynamic_shared(ir_operand(inst, i)))
            inst->operands[i] = shared_parameter(function, ir_operand(inst, i));
    IrValue *array = inst->op == SpvOpFunctionCall ? ir_note(module, ir_operand(inst, 0)) : NULL;
    if (!array)
        return;
    IrValue **operands = ARENA_ARRAY(module->arena, IrValue *, inst->operand_count + 1);
    memcpy((void *)operands, (const void *)inst->operands, inst->operand_count * sizeof *operands);
    operands[inst->operand_count++] = shared_parameter(function, array);
    inst->operands = operands;
}

void cuda_pass_dynamic_shared(IrModule *module)
{
    IrFunctions callees_first = ir_call_order(module, module->functions.items, module->functions.count);
    ir_clear_notes(module);
    VEC_EACH(i, &callees_first)
        IR_EACH_FUNCTION_INST(inst, callees_first.items[i])
            pass_shared(callees_first.items[i], inst);
    ir_clear_notes(module);
}
