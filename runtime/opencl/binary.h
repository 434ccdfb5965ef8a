/* The driver's own code for a program. */
#ifndef KILN_RUNTIME_OPENCL_BINARY_H
#define KILN_RUNTIME_OPENCL_BINARY_H

#include "runtime/opencl/calls.h"
#include "util/names.h"

/* Of a program that has one device. Free *binary, which must start as NULL, whether or not this succeeds. */
bool binary_read(cl_program program, unsigned char **binary, size_t *size);
/* Builds a program that was made of the variant's binary. It needs the options of the first build: PoCL, for one, takes
 * -cl-denorms-are-zero from them and not from the binary. */
bool binary_build(cl_program program, cl_device_id device, const KilnVariant *variant, const char *options);

#endif
