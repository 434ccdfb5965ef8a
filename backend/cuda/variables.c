/* Lets the host reach __constant__ and __device__ variables. Neither OpenCL nor Vulkan can name a program's variable,
 * so each gets two kernels, in which a work-item copies one byte between the variable and a buffer. */
#include "backend/cuda/cuda.h"

static void add_copying_kernel(IrModule *module, IrValue *variable, bool writes)
{
    const IrType *byte = ir_type_int(module, 8), *size = ir_type_size(module);
    const char *name =
        arena_printf(module->arena, "kiln_%s_%s", writes ? "write" : "read", ir_source_name(module, variable->name));
    IrFunction *kernel = ir_function_new(module, name, ir_type_void(module));
    kernel->kernel = ARENA_NEW(module->arena, BackendKernel);
    *kernel->kernel = (BackendKernel){ .name = name, .attributes = "", .uniform_work_groups = true };
    IrValue *buffer = cuda_add_argument(kernel, variable->type, "bytes", "void");
    IrValue *offset = cuda_add_argument(kernel, ir_type_int(module, 32), "offset", NULL);
    IrValue *count = cuda_add_argument(kernel, ir_type_int(module, 32), "count", NULL);

    IrBuilder b = ir_builder_at_end(ir_block_new(kernel, NULL));
    b = ir_builder_before(ir_build_return(&b, NULL));
    IrValue *ids =
        IR_BUILD(&b, IR_BUILTIN, ir_type_vector(module, size, 3), ir_literal(module, SpvBuiltInGlobalInvocationId));
    IrValue *index = ir_build_extract(&b, ids, 0);
    IrValue *place = ir_build_binary(&b, SpvOpIAdd, index, ir_build_resize(&b, offset, size, false));
    IrValue *is_asked = ir_build_compare(&b, SpvOpULessThan, index, ir_build_resize(&b, count, size, false));
    IrValue *is_inside = ir_build_compare_int(&b, SpvOpULessThan, place, (int64_t)variable->element->size);
    IrIf branch = ir_begin_if(&b, ir_build_binary(&b, SpvOpLogicalAnd, is_asked, is_inside));
    IrValue *in_buffer = ir_build_offset(&b, buffer, byte, index);
    IrValue *in_variable = ir_build_offset(&b, variable, byte, place);
    IrValue *value = ir_build_load(&b, byte, writes ? in_buffer : in_variable, 1);
    ir_build_store(&b, writes ? in_variable : in_buffer, value, 1);
    ir_end_if(&b, &branch);
}

void cuda_add_variable_kernels(IrModule *module)
{
    VEC_EACH(i, &module->globals) {
        IrValue *variable = module->globals.items[i];
        if (variable->flags & IR_EXTERNALLY_INITIALISED && variable->linkage != IR_IMPORT &&
            variable->type->space == SpvStorageClassCrossWorkgroup) {
            add_copying_kernel(module, variable, true);
            add_copying_kernel(module, variable, false);
        }
    }
}
