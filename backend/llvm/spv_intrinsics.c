/* The intrinsics of LLVM's own SPIR-V target, which clang's gpuintrin.h uses. Each becomes a call of the OpenCL C
 * builtin that does the same. */
#include <string.h>

#include "backend/llvm/importer.h"

enum { LOCAL_AND_GLOBAL_FENCE = 3, MAX_ARGUMENTS = 3 };

typedef struct Twin {
    const char *intrinsic, *builtin;
    bool is_unsigned;
    uint32_t argument; /* unless 0, a constant for a builtin whose intrinsic takes nothing */
} Twin;

/* A name comes after those that it starts with. The result's type tells __to_global where to cast to. */
static const Twin twins[] = {
    { "spv.cross", "cross" },
    { "spv.degrees", "degrees" },
    { "spv.distance", "distance" },
    { "spv.fdot", "dot" },
    { "spv.flattened.thread.id.in.group", "get_local_linear_id" },
    { "spv.generic.cast.to.ptr.explicit", "__to_global" },
    { "spv.global.offset", "get_global_offset" },
    { "spv.global.size", "get_global_size" },
    { "spv.group.id", "get_group_id" },
    { "spv.group.memory.barrier.with.group.sync", "barrier", .argument = LOCAL_AND_GLOBAL_FENCE },
    { "spv.length", "length" },
    { "spv.lerp", "mix" },
    { "spv.nclamp", "clamp" },
    { "spv.normalize", "normalize" },
    { "spv.num.subgroups", "get_num_sub_groups" },
    { "spv.num.workgroups", "get_num_groups" },
    { "spv.radians", "radians" },
    { "spv.sclamp", "clamp" },
    { "spv.smoothstep", "smoothstep" },
    { "spv.step", "step" },
    { "spv.subgroup.id", "get_sub_group_id" },
    { "spv.subgroup.local.invocation.id", "get_sub_group_local_id" },
    { "spv.subgroup.max.size", "get_max_sub_group_size" },
    { "spv.subgroup.size", "get_sub_group_size" },
    { "spv.thread.id", "get_global_id" },
    { "spv.thread.id.in.group", "get_local_id" },
    { "spv.uclamp", "clamp", .is_unsigned = true },
    { "spv.wave.active.countbits", "sub_group_non_uniform_reduce_add" },
    { "spv.wave.all", "sub_group_non_uniform_all" },
    { "spv.wave.any", "sub_group_non_uniform_any" },
    { "spv.wave.ballot", "sub_group_ballot" },
    { "spv.wave.get.lane.count", "get_sub_group_size" },
    { "spv.wave.is.first.lane", "sub_group_elect" },
    { "spv.wave.readlane", "sub_group_shuffle" },
    { "spv.wave.reduce.max", "sub_group_non_uniform_reduce_max" },
    { "spv.wave.reduce.min", "sub_group_non_uniform_reduce_min" },
    { "spv.wave.reduce.sum", "sub_group_non_uniform_reduce_add" },
    { "spv.wave.reduce.umax", "sub_group_non_uniform_reduce_max", .is_unsigned = true },
    { "spv.wave.reduce.umin", "sub_group_non_uniform_reduce_min", .is_unsigned = true },
    { "spv.workgroup.size", "get_local_size" },
};

/* OpenCL C passes truth values as ints. */
static const IrType *without_bools(IrModule *module, const IrType *type)
{
    return ir_type_scalar(type)->kind == IR_TYPE_BOOL ? ir_type_like(module, type, ir_type_int(module, 32)) : type;
}

static IrValue *as_type(IrBuilder *b, IrValue *x, const IrType *type)
{
    return x->type == type ? x : ir_build_resize(b, x, type, false);
}

IrValue *import_spv_intrinsic(Importer *importer, LLVMValueRef call, LLVMValueRef callee)
{
    IrBuilder *b = &importer->b;
    const Twin *twin = NULL;
    for (size_t i = 0; i < COUNT_OF(twins); i++)
        if (import_intrinsic_is(callee, twins[i].intrinsic))
            twin = &twins[i];
    if (!twin)
        return NULL;
    IrValue *arguments[MAX_ARGUMENTS];
    uint32_t count = 0;
    for (; count < LLVMGetNumArgOperands(call) && count < MAX_ARGUMENTS; count++) {
        IrValue *argument = import_operand(importer, call, count);
        arguments[count] = as_type(b, argument, without_bools(b->module, argument->type));
    }
    if (twin->argument)
        arguments[count++] = ir_u32(b->module, twin->argument);
    /* Of the mangled parameters only the sign of the first is read. */
    const char *name = arena_printf(b->module->arena, "_Z%zu%s%c", strlen(twin->builtin), twin->builtin,
                                    twin->is_unsigned ? 'j' : 'i');
    const IrType *type = import_type(importer, LLVMTypeOf(call));
    return as_type(b, import_build_builtin_call(b, name, without_bools(b->module, type), arguments, count), type);
}
