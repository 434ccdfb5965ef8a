/* Gives CUDA's kernels an interface that an OpenCL or Vulkan host can call. It requires the IR as imported. */
#include "backend/cuda/cuda.h"

/* Every pointer in CUDA is generic. Inlining shows where it leads, so that the module needs no generic address space
 * and no access chooses among memories. It also puts __shared__ variables in the kernel, where OpenCL has them. */
static bool needs_its_caller(const IrFunction *function)
{
    bool needs = function->value.type->kind == IR_TYPE_POINTER;
    VEC_EACH(i, &function->parameters)
        needs |= function->parameters.items[i]->type->kind == IR_TYPE_POINTER;
    IR_EACH_FUNCTION_INST(inst, function)
        for (uint32_t i = 0; i < inst->operand_count; i++) {
            const IrValue *operand = ir_operand(inst, i);
            needs |= operand->op == IR_GLOBAL && operand->type->space == SpvStorageClassWorkgroup;
        }
    return needs;
}

void cuda_kernels(IrModule *module)
{
    if (!cuda_is_used(module))
        return;
    cuda_name_kernels(module);
    IR_EACH_FUNCTION(function, module)
        if (function->is_cuda && function->kernel)
            cuda_shape_arguments(function);
    cuda_pass_dynamic_shared(module);
    IR_EACH_FUNCTION(function, module)
        if (function->is_cuda && !function->kernel && !(function->control & SpvFunctionControlDontInlineMask) &&
            needs_its_caller(function))
            function->control |= SpvFunctionControlInlineMask;
    cuda_add_variable_kernels(module);
}
