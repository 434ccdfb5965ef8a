/* The builtins that move data: vector and half loads and stores, async copies, address space queries and printf. */
#include "backend/builtins/builtin.h"

/* The memory semantics of the address spaces are CLK_LOCAL_MEM_FENCE and CLK_GLOBAL_MEM_FENCE, this far up. */
enum { FENCE_FLAGS_SHIFT = 8 };

/* Vectors lie packed, three lanes too, and are only as aligned as their lanes. */
static IrValue *vector_address(BuiltinCall *call, IrValue *index, IrValue *base)
{
    IrValue *lanes = ir_build_binary_int(call->b, SpvOpIMul, index, ir_type_lanes(call->generic));
    return ir_build_offset(call->b, builtin_named_pointer(base), ir_type_scalar(call->generic), lanes);
}

static IrValue *expand_vload(BuiltinCall *call)
{
    IrValue *address = vector_address(call, call->arguments[0], call->arguments[1]);
    return ir_build_load(call->b, call->generic, address, ir_type_scalar(call->generic)->align);
}

static IrValue *expand_vstore(BuiltinCall *call)
{
    IrValue *address = vector_address(call, call->arguments[1], call->arguments[2]);
    return ir_build_store(call->b, address, call->arguments[0], ir_type_scalar(call->generic)->align);
}

static IrValue *expand_vload_half(BuiltinCall *call)
{
    IrValue *index = call->arguments[0];
    IrValue *base = builtin_named_pointer(call->arguments[1]);
    if (call->result->kind != IR_TYPE_VECTOR)
        return BUILTIN_BUILD(call, IR_CL(Vload_half), call->result, index, base);
    return BUILTIN_BUILD(call, call->op, call->result, index, base, ir_literal(call->module, call->result->count));
}

static IrValue *expand_vstore_half(BuiltinCall *call)
{
    static const SpvFPRoundingMode modes[] = {
        [IR_ROUND_EVEN] = SpvFPRoundingModeRTE,
        [IR_ROUND_ZERO] = SpvFPRoundingModeRTZ,
        [IR_ROUND_UP] = SpvFPRoundingModeRTP,
        [IR_ROUND_DOWN] = SpvFPRoundingModeRTN,
    };
    IrRounding rounding = builtin_rounding(call);
    IrOp op = call->op;
    if (call->generic->kind != IR_TYPE_VECTOR)
        op = rounding ? IR_CL(Vstore_half_r) : IR_CL(Vstore_half);
    IrValue *operands[] = { call->arguments[0], call->arguments[1], builtin_named_pointer(call->arguments[2]),
                            ir_literal(call->module, modes[rounding]) };
    return builtin_build(call, op, call->result, operands, rounding ? 4 : 3);
}

/* Only the mangled name says what a count of elements counts. */
static IrValue *with_element(BuiltinCall *call, IrValue *inst)
{
    inst->element = call->name->parameters[0].number;
    if (!inst->element)
        ir_error(call->module, call->inst, "the name of %s does not say what its pointer points to",
                 call->name->identifier);
    return inst;
}

static IrValue *expand_async_copy(BuiltinCall *call)
{
    IrValue *const *arguments = call->arguments;
    bool to_local = arguments[0]->type->space == SpvStorageClassWorkgroup;
    SpvStorageClass other = arguments[to_local]->type->space;
    if (arguments[!to_local]->type->space != SpvStorageClassWorkgroup ||
        (other != SpvStorageClassCrossWorkgroup && other != SpvStorageClassDeviceOnlyINTEL &&
         other != SpvStorageClassHostOnlyINTEL))
        ir_error(call->module, call->inst, "%s needs a local pointer and a global one", call->name->identifier);
    IrValue *stride = call->count == 5 ? arguments[3] : ir_int(call->module, arguments[2]->type, 1);
    return with_element(call,
                        BUILTIN_BUILD(call, SpvOpGroupAsyncCopy, call->result, ir_u32(call->module, SpvScopeWorkgroup),
                                      arguments[0], arguments[1], arguments[2], stride, arguments[call->count - 1]));
}

static IrValue *expand_wait_events(BuiltinCall *call)
{
    return BUILTIN_BUILD(call, SpvOpGroupWaitEvents, call->result, ir_u32(call->module, SpvScopeWorkgroup),
                         call->arguments[0], builtin_named_pointer(call->arguments[1]));
}

static IrValue *expand_prefetch(BuiltinCall *call)
{
    return with_element(call, builtin_build(call, IR_CL(Prefetch), call->result, call->arguments, 2));
}

static IrValue *expand_to_space(BuiltinCall *call)
{
    return BUILTIN_BUILD(call, SpvOpGenericCastToPtrExplicit, call->result, call->arguments[0],
                         ir_literal(call->module, call->result->space));
}

static IrValue *expand_get_fence(BuiltinCall *call)
{
    IrValue *semantics = BUILTIN_BUILD(call, SpvOpGenericPtrMemSemantics, call->result, call->arguments[0]);
    return ir_build_binary_int(call->b, SpvOpShiftRightLogical, semantics, FENCE_FLAGS_SHIFT);
}

const Builtin builtins_memory[] = {
    { "vload#", "T:np", .expand = expand_vload },
    { "__spirv_ocl_vloadn*", "T:npu", .expand = expand_vload },
    { "vstore#", "v:Tnp", .expand = expand_vstore },
    { "__spirv_ocl_vstoren", "v:Tnp", .expand = expand_vstore },
    { "vload_half#", "F:np", .expand = expand_vload_half, .op = IR_CL(Vload_halfn) },
    { "vloada_half#", "F:np", .expand = expand_vload_half, .op = IR_CL(Vloada_halfn) },
    { "vstore_half#", "v:Fnp", .expand = expand_vstore_half, .op = IR_CL(Vstore_halfn) },
    { "vstore_half#_rt{e,z,p,n}", "v:Fnp", .expand = expand_vstore_half, .op = IR_CL(Vstore_halfn_r) },
    { "vstorea_half#", "v:Fnp", .expand = expand_vstore_half, .op = IR_CL(Vstorea_halfn) },
    { "vstorea_half#_rt{e,z,p,n}", "v:Fnp", .expand = expand_vstore_half, .op = IR_CL(Vstorea_halfn_r) },

    { "async_work_group_copy", "o:ppno", .expand = expand_async_copy },
    { "async_work_group_strided_copy", "o:ppnno", .expand = expand_async_copy },
    { "wait_group_events", "v:up", .expand = expand_wait_events },
    { "prefetch", "v:pn", .expand = expand_prefetch },

    { "__to_{global,local,private}", "p:p", .expand = expand_to_space },
    { "get_fence", "u:p", .expand = expand_get_fence },
    { "printf", "u:p*", .op = IR_CL(Printf) },
    { 0 },
};
