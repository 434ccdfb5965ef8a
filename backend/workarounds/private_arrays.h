/* Which private arrays count as being in memory for PoCL: those with an index that it cannot know, even by unrolling a
 * short loop, and those whose address is stored. Also those that give a value which is used after a later barrier or
 * loop. */
#ifndef KILN_WORKAROUNDS_PRIVATE_ARRAYS_H
#define KILN_WORKAROUNDS_PRIVATE_ARRAYS_H

#include "backend/passes.h"

/* Gives a note to each such variable, and to each parameter that may point into one. Analyses each function's flow. */
void private_arrays_find(const IrFunctions *callees_first);
/* Whether the address may lie in one, while those notes last. One of unknown origin may. */
bool private_arrays_in_memory(const IrModule *module, IrValue *address);

#endif
