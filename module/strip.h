/* Removes extended instructions that a driver need not see. This is part of the loaders: it trusts no id. */
#ifndef KILN_MODULE_STRIP_H
#define KILN_MODULE_STRIP_H

#include "spirv/instruction.h"

/* Removes, in place, the instruction sets whose names start with one of the prefixes, which end with NULL. The
 * instructions must be whole. Returns false if memory runs out. */
bool strip_instruction_sets(uint32_t *words, size_t *count, const char *const *prefixes);

#endif
