/* The workarounds for PoCL rest on zeros that a driver cannot see through. They cost other drivers time, and Intel's
 * CPU runtime miscompiles some code with them. */
#ifndef KILN_RUNTIME_OPENCL_OPAQUE_ZEROS_H
#define KILN_RUNTIME_OPENCL_OPAQUE_ZEROS_H

#include <kiln/opencl.h>

#include "util/names.h"

/* Unless one of the devices is PoCL's, makes those zeros plain in the module, so that the driver folds what uses them.
 */
KilnStatus opaque_zeros_fit_to_devices(const cl_device_id *devices, size_t count, void *code, size_t size,
                                       KilnError *error);

#endif
