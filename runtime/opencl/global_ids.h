/* A workaround for PoCL that the other drivers should not pay for. It trusts no id. */
#ifndef KILN_RUNTIME_OPENCL_GLOBAL_IDS_H
#define KILN_RUNTIME_OPENCL_GLOBAL_IDS_H

#include "spirv/instruction.h"

/* Computes the global id from the group's and the local one, where PoCL may get it wrong. The instructions must be
 * whole. It may free *words for a longer module. Returns false if memory runs out. */
bool global_ids_compute(uint32_t **words, size_t *count);

#endif
