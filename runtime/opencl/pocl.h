/* Workarounds for PoCL that the other drivers should not pay for. */
#ifndef KILN_RUNTIME_OPENCL_POCL_H
#define KILN_RUNTIME_OPENCL_POCL_H

#include <kiln/opencl.h>

#include "util/names.h"

/* Adds them to a module for PoCL, or takes them out of one for another driver. It may free *code for a longer one. */
KilnStatus pocl_fit_module(cl_device_id device, void **code, size_t *size, KilnError *error);

#endif
