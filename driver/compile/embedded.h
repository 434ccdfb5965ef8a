/* Checks that embedded source stands alone. */
#ifndef KILN_COMPILE_EMBEDDED_H
#define KILN_COMPILE_EMBEDDED_H

#include "driver/compile/plan.h"

/* Has clang compile the text with only the options that a driver will get. Failures are reported. */
Status embedded_check(const Plan *plan, Bytes source);

#endif
