/* The atomic add, minimum and maximum of floats. */
#ifndef KILN_LOWER_FLOAT_ATOMICS_H
#define KILN_LOWER_FLOAT_ATOMICS_H

#include "backend/ir/builder.h"

/* What the instruction leaves in memory. */
IrValue *float_atomic_result(IrBuilder *b, IrOp op, IrValue *old, IrValue *value);
/* The instruction as a compare-and-exchange loop, built before it. Returns its result. */
IrValue *float_atomic_expand(IrValue *inst);

#endif
