/* Debug information is no requirement of a variant: a driver gets it only if it is known to take it. */
#ifndef KILN_RUNTIME_OPENCL_DEBUG_H
#define KILN_RUNTIME_OPENCL_DEBUG_H

#include <kiln/opencl.h>

#include "util/names.h"

/* Strips a module's debug information unless all the devices take it. If it keeps some, sets *options to
 * those that the build then needs, each after a space. */
KilnStatus debug_fit_to_devices(const cl_device_id *devices, size_t count, void *code, size_t *size,
                                const char **options, KilnError *error);

#endif
