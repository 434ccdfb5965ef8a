/* What the files share that give CUDA's kernels and variables the shape of OpenCL's. */
#ifndef KILN_CUDA_CUDA_H
#define KILN_CUDA_CUDA_H

#include "backend/passes.h"

/* source_names.c */
/* Gives the kernels their names in the source, and their arguments their types. */
void cuda_name_kernels(IrModule *module);

/* arguments.c */
/* Appends a parameter to the kernel, and its description. `pointee` is NULL for a value of 32 bits. */
IrValue *cuda_add_argument(IrFunction *kernel, const IrType *type, const char *name, const char *pointee);
void cuda_shape_arguments(IrFunction *kernel);
void cuda_pass_dynamic_shared(IrModule *module);

/* variables.c */
void cuda_add_variable_kernels(IrModule *module);

static inline bool cuda_is_used(const IrModule *module)
{
    IR_EACH_FUNCTION(function, module)
        if (function->is_cuda)
            return true;
    return false;
}

#endif
