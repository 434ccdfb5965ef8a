/* CUDA bounds the errors of __expf and its kin to a few ULP. kiln's headers make them native_ functions, which on
 * Vulkan have much the same bounds. OpenCL gives those none, and Intel's CPU runtime is off by 2,000 ULP, so there they
 * become the full functions. */
#include "backend/cuda/cuda.h"

static IrOp bounded_form(IrOp op)
{
    static const struct {
        IrOp native, full;
    } rows[] = {
        { IR_CL(Native_divide), SpvOpFDiv },   { IR_CL(Native_exp), IR_CL(Exp) },
        { IR_CL(Native_exp10), IR_CL(Exp10) }, { IR_CL(Native_log), IR_CL(Log) },
        { IR_CL(Native_log10), IR_CL(Log10) }, { IR_CL(Native_log2), IR_CL(Log2) },
        { IR_CL(Native_powr), IR_CL(Powr) },
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (rows[i].native == op)
            return rows[i].full;
    return op;
}

void cuda_bound_intrinsics(IrModule *module)
{
    IR_EACH_FUNCTION(function, module)
        if (function->is_cuda && !module->options->relaxed_math)
            IR_EACH_FUNCTION_INST(inst, function)
                inst->op = bounded_form(inst->op);
}
