/* Variables that exist only for a debugger to read.
 *
 * Lowerings count on promotion even at -O0: a sampler, a block or a scope must be seen through the variable that holds
 * it. So a variable of the source is promoted as usual, and each store to it is repeated in a shadow that nothing
 * reads. The shadow takes over the declaration. */
#ifndef KILN_OPT_SHADOWS_H
#define KILN_OPT_SHADOWS_H

#include "backend/ir/ir.h"

bool shadow_is_wanted(const IrModule *module, const IrValue *variable);
IrValue *shadow_new(IrValue *variable);
/* Repeats a store that goes `offset` bytes into the variable. */
void shadow_store(IrValue *shadow, IrValue *store, uint64_t offset);

#endif
