/* The names under which drivers know kernels, where they cannot have the source's. */
#ifndef KILN_RUNTIME_OPENCL_KERNEL_NAMES_H
#define KILN_RUNTIME_OPENCL_KERNEL_NAMES_H

#include <kiln/opencl.h>

#include "util/names.h"

/* Gives a module's entry points, and the functions behind them, names without commas, in place. */
void kernel_names_remove_commas(uint32_t *words, size_t count);
/* clCreateKernel, which also tries the name without commas and the name that the kernel has in translated text. */
cl_kernel kernel_names_create_kernel(cl_program program, const char *name, cl_int *result);

#endif
