/* Takes the workarounds for PoCL out of a module for another driver. It trusts no id. */
#ifndef KILN_RUNTIME_OPENCL_OPAQUE_ZEROS_H
#define KILN_RUNTIME_OPENCL_OPAQUE_ZEROS_H

#include "spirv/instruction.h"

/* Makes PoCL's opaque zeros plain ones, in place; the module may become shorter. The instructions must be whole.
 * Returns false if memory runs out. */
bool opaque_zeros_reveal(uint32_t *words, size_t *count);

#endif
