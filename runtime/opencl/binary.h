/* The driver's own code for a program. */
#ifndef KILN_RUNTIME_OPENCL_BINARY_H
#define KILN_RUNTIME_OPENCL_BINARY_H

#include "runtime/opencl/calls.h"
#include "util/names.h"

/* Of a program that has one device. Free *binary, which must start as NULL, whether or not this succeeds. */
bool binary_read(cl_program program, unsigned char **binary, size_t *size);

#endif
