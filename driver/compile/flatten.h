/* Self-contained source for --embed-source. */
#ifndef KILN_COMPILE_FLATTEN_H
#define KILN_COMPILE_FLATTEN_H

#include "driver/compile/plan.h"

/* The plan's one input, with the command line's macros before it and each include in its place. Conditionals stay
 * for the device's compiler to decide. Appends the files that it read to *includes. Failures are reported. */
Status flatten_source(const Plan *plan, Bytes *source, Words *includes);

#endif
