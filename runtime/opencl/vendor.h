/* Tells drivers apart, and fits the module and the build options to each. */
#ifndef KILN_RUNTIME_OPENCL_VENDOR_H
#define KILN_RUNTIME_OPENCL_VENDOR_H

#include <kiln/opencl.h>
#include <stdbool.h>

#include "util/names.h"

#define VENDOR_INTEL "Intel"
#define VENDOR_POCL "The pocl project"

/* Whether the name of the vendor of the device's driver starts so. */
bool vendor_is(cl_device_id device, const char *vendor);
/* Blanks the other vendors' options among the first `length` characters, which are words with single spaces between. */
void vendor_filter_options(char *options, size_t length, cl_device_id device);
/* The -cl-std= that some driver needs for a module, with a space after it; or "". */
const char *vendor_language_option(const KilnVariant *variant);
/* Blanks -cl-opt-disable for a driver that is wrong with it. False without memory. */
bool vendor_keep_optimiser(char *options, const KilnVariant *variant, cl_device_id device);
/* Adds PoCL's workarounds to a module for PoCL, or takes them out of one for another driver. All devices of a context
 * have one driver. It may free *code for a longer module. */
KilnStatus vendor_fit_module(cl_device_id device, void **code, size_t *size, KilnError *error);
/* Renames the kernels whose names the driver cannot take, in a module that it gets as SPIR-V. */
void vendor_fit_names(cl_device_id device, void *code, size_t size);

#endif
