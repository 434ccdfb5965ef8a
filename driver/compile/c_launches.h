/* --emit c: a typed function that launches each kernel through <kiln/compute.h>. */
#ifndef KILN_COMPILE_C_LAUNCHES_H
#define KILN_COMPILE_C_LAUNCHES_H

#include "driver/compile/product.h"

/* The functions, after the types that they take. If a kernel has a struct, clang is run once more for its layout. */
const char *c_launches_write(const Build *build);

#endif
