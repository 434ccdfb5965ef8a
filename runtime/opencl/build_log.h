/* What a driver says about a build that failed. */
#ifndef KILN_RUNTIME_OPENCL_BUILD_LOG_H
#define KILN_RUNTIME_OPENCL_BUILD_LOG_H

#include "runtime/opencl/calls.h"
#include "util/names.h"

/* Adds the log to the message, on lines of its own. */
void build_log_append(cl_program program, cl_device_id device, KilnError *error);

#endif
