/* OpenCL's functions that are newer than 1.2. Linking to one would keep a program from starting with an older library.
 */
#ifndef KILN_RUNTIME_OPENCL_ENTRY_POINT_H
#define KILN_RUNTIME_OPENCL_ENTRY_POINT_H

#include <dlfcn.h>

/* NULL if the OpenCL library lacks it. */
#define ENTRY_POINT(function) ((__typeof__(function) *)dlsym(RTLD_DEFAULT, #function))

#endif
