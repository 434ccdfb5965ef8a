/* Pipes and device-side enqueue. clang has already turned most of these into calls of its own, which end with a
 * packet's size and alignment, or take a block as its kernel and its literal. */
#include "backend/builtins/builtin.h"

static IrValue *expand_group_pipe(BuiltinCall *call)
{
    IrValue *scope = ir_u32(call->module, builtin_is_named(call, "sub_group") ? SpvScopeSubgroup : SpvScopeWorkgroup);
    return builtin_build_after(call, call->result, &scope, 1);
}

static IrValue *expand_validity(BuiltinCall *call)
{
    return builtin_from_bool(call, BUILTIN_BUILD(call, call->op, ir_type_bool(call->module), call->arguments[0]));
}

/* The arguments are ([offset,] global size [, local size]): numbers in one dimension, else pointers to arrays.
 * SPIR-V has the offset last. */
static IrValue *expand_ndrange(BuiltinCall *call)
{
    const IrType *size = ir_type_size(call->module);
    const IrType *type = call->row->value == 1 ? size : ir_type_array(call->module, size, call->row->value);
    IrValue *none = ir_zero(call->module, type);
    IrValue *given[] = { none, none, none };
    for (uint32_t i = 0; i < call->count; i++)
        given[i] = type == size ? call->arguments[i]
                                : ir_build_load(call->b, type, builtin_named_pointer(call->arguments[i]), size->align);
    if (call->count == 3 && !builtin_is_named(call, "__spirv_"))
        return BUILTIN_BUILD(call, SpvOpBuildNDRange, call->result, given[1], given[2], given[0]);
    return BUILTIN_BUILD(call, SpvOpBuildNDRange, call->result, given[0], given[1], given[2]);
}

/* Turns the kernel and the literal at arguments `first` into SPIR-V's Invoke, Param, Param Size and Param Align. */
static void push_block(BuiltinCall *call, IrValues *operands, uint32_t first)
{
    IrModule *module = call->module;
    IrValue *kernel = builtin_function(call->arguments[first]);
    if (kernel->op != SpvOpFunction)
        ir_error(module, call->inst, "the block of %s must be known at compile time", call->name->identifier);
    IrValue *literal = call->arguments[first + 1];
    VEC_PUSH(module->arena, operands, kernel);
    VEC_PUSH(module->arena, operands, literal);

    const IrValue *object = builtin_named_pointer(literal);
    if (object->op == SpvOpVariable || object->op == IR_GLOBAL) {
        VEC_PUSH(module->arena, operands, ir_u32(module, (uint32_t)object->element->size));
        VEC_PUSH(module->arena, operands, ir_u32(module, object->align ? object->align : object->element->align));
        return;
    }
    /* Every literal starts with its own size and alignment. */
    const IrType *word = ir_type_int(module, 32);
    for (int64_t i = 0; i < 2; i++) {
        IrValue *field = ir_build_offset_bytes(call->b, literal, i * (int64_t)word->size);
        VEC_PUSH(module->arena, operands, ir_build_load(call->b, word, field, word->align));
    }
}

static IrValues leading_arguments(BuiltinCall *call, uint32_t count)
{
    IrValues operands = { 0 };
    for (uint32_t i = 0; i < count; i++)
        VEC_PUSH(call->module->arena, &operands, call->arguments[i]);
    return operands;
}

static IrValue *expand_kernel_query(BuiltinCall *call)
{
    IrValues operands = leading_arguments(call, call->count - 2);
    push_block(call, &operands, call->count - 2);
    return builtin_build(call, call->op, call->result, operands.items, operands.count);
}

/* (queue, flags, range [, event count, events, event], kernel, literal [, local count, local sizes]).
 *
 * The range and the local sizes stay pointers. The specification has values there, but Khronos's reader, on which the
 * drivers with device enqueue are built, hands these operands to its run time as the pointers that clang passes. */
static IrValue *expand_enqueue(BuiltinCall *call)
{
    IrModule *module = call->module;
    bool has_events = builtin_is_named(call, "events");
    uint32_t block = has_events ? 6 : 3;
    IrValues operands = leading_arguments(call, block);
    if (!has_events) {
        IrValue *null = ir_zero(module, ir_type_pointer(module, SpvStorageClassGeneric, NULL));
        VEC_PUSH(module->arena, &operands, ir_u32(module, 0));
        VEC_PUSH(module->arena, &operands, null);
        VEC_PUSH(module->arena, &operands, null);
    }
    push_block(call, &operands, block);

    uint32_t local_count = builtin_is_named(call, "varargs") ? builtin_constant(call, block + 2) : 0;
    if (local_count + 1 != ir_as_function(operands.items[6])->parameters.count)
        ir_error(module, call->inst, "the block does not take the %u local pointers that it is given", local_count);
    for (uint32_t i = 0; i < local_count; i++)
        VEC_PUSH(module->arena, &operands,
                 ir_build_offset(call->b, call->arguments[block + 3], ir_type_size(module), ir_u32(module, i)));
    return builtin_build(call, SpvOpEnqueueKernel, call->result, operands.items, operands.count);
}

#define GROUP "__{work,sub}_group_"

const Builtin builtins_enqueue[] = {
    { "__read_pipe_2", "u:opuu", .op = SpvOpReadPipe },
    { "__write_pipe_2", "u:opuu", .op = SpvOpWritePipe },
    { "__read_pipe_4", "u:ooupuu", .op = SpvOpReservedReadPipe },
    { "__write_pipe_4", "u:ooupuu", .op = SpvOpReservedWritePipe },
    { "__reserve_read_pipe", "o:ouuu", .op = SpvOpReserveReadPipePackets },
    { "__reserve_write_pipe", "o:ouuu", .op = SpvOpReserveWritePipePackets },
    { "__commit_read_pipe", "v:oouu", .op = SpvOpCommitReadPipe },
    { "__commit_write_pipe", "v:oouu", .op = SpvOpCommitWritePipe },
    { GROUP "reserve_read_pipe", "o:ouuu", expand_group_pipe, .op = SpvOpGroupReserveReadPipePackets },
    { GROUP "reserve_write_pipe", "o:ouuu", expand_group_pipe, .op = SpvOpGroupReserveWritePipePackets },
    { GROUP "commit_read_pipe", "v:oouu", expand_group_pipe, .op = SpvOpGroupCommitReadPipe },
    { GROUP "commit_write_pipe", "v:oouu", expand_group_pipe, .op = SpvOpGroupCommitWritePipe },
    { "__get_pipe_num_packets_{ro,wo}", "u:ouu", .op = SpvOpGetNumPipePackets },
    { "__get_pipe_max_packets_{ro,wo}", "u:ouu", .op = SpvOpGetMaxPipePackets },
    { "is_valid_reserve_id", "n:o", expand_validity, .op = SpvOpIsValidReserveId },

    { "__enqueue_kernel_basic", "u:ouppp", .expand = expand_enqueue },
    { "__enqueue_kernel_basic_events", "u:oupupppp", .expand = expand_enqueue },
    { "__enqueue_kernel_varargs", "u:oupppup", .expand = expand_enqueue },
    { "__enqueue_kernel_events_varargs", "u:oupuppppup", .expand = expand_enqueue },
    { "__get_kernel_work_group_size_impl", "u:pp", expand_kernel_query, .op = SpvOpGetKernelWorkGroupSize },
    { "__get_kernel_preferred_work_group_size_multiple_impl", "u:pp", expand_kernel_query,
      .op = SpvOpGetKernelPreferredWorkGroupSizeMultiple },
    { "__get_kernel_sub_group_count_for_ndrange_impl", "u:ppp", expand_kernel_query,
      .op = SpvOpGetKernelNDrangeSubGroupCount },
    { "__get_kernel_max_sub_group_size_for_ndrange_impl", "u:ppp", expand_kernel_query,
      .op = SpvOpGetKernelNDrangeMaxSubGroupSize },
    { "{ndrange,__spirv_BuildNDRange}_1D", "?:n[nn", expand_ndrange, .value = 1 },
    { "{ndrange,__spirv_BuildNDRange}_2D", "?:p[pp", expand_ndrange, .value = 2 },
    { "{ndrange,__spirv_BuildNDRange}_3D", "?:p[pp", expand_ndrange, .value = 3 },
    { "get_default_queue", "o:", .op = SpvOpGetDefaultQueue },
    { "enqueue_marker", "u:oupp", .op = SpvOpEnqueueMarker },
    { "create_user_event", "o:", .op = SpvOpCreateUserEvent },
    { "retain_event", "v:o", .op = SpvOpRetainEvent },
    { "release_event", "v:o", .op = SpvOpReleaseEvent },
    { "is_valid_event", "n:o", expand_validity, .op = SpvOpIsValidEvent },
    { "set_user_event_status", "v:ou", .op = SpvOpSetUserEventStatus },
    { "capture_event_profiling_info", "v:oup", .op = SpvOpCaptureEventProfilingInfo },
    { 0 },
};
