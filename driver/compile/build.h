/* From the front end's IR to validated modules. */
#ifndef KILN_COMPILE_BUILD_H
#define KILN_COMPILE_BUILD_H

#include "driver/compile/product.h"

/* Fills in the rest of a build that has its plan. Failures are reported. */
Status build_modules(Build *build);
void build_release(Build *build);

/* The linked inputs of the plan's one variant as text, or NULL after reporting. */
const char *build_llvm_text(const Plan *plan);

#endif
