#ifndef KILN_OPENCL_VENDOR_OPTIONS_H
#define KILN_OPENCL_VENDOR_OPTIONS_H

#include "runtime/opencl/calls.h"

/* Blanks the options, among the first `length` characters, that are for another vendor's driver than the device's. */
void vendor_options_filter(char *options, size_t length, cl_device_id device);

#endif
