/* The names under which drivers know kernels, where they cannot have the source's. */
#ifndef KILN_RUNTIME_OPENCL_KERNEL_NAMES_H
#define KILN_RUNTIME_OPENCL_KERNEL_NAMES_H

#include <kiln/opencl.h>

#include "util/names.h"

/* Replaces commas, parentheses and slashes in the names of a module's entry points and functions, in place. */
void kernel_names_respell(uint32_t *words, size_t count);
/* clCreateKernel, which also tries that spelling, and the name that the kernel has in translated text. */
cl_kernel kernel_names_create_kernel(cl_program program, const char *name, cl_int *result);

#endif
