/* The kernels of a finished SPIR-V module from another producer, as far as the module describes them. */
#ifndef KILN_MODULE_SIGNATURES_H
#define KILN_MODULE_SIGNATURES_H

#include <kiln/kiln.h>

#include "util/arena.h"

/* Sets the variant's kernels, and calls it a library if it has none. Safe on any words. SPIR-V for OpenCL has no
 * unsigned types, so type names there are the signed ones. On Vulkan, arguments are known only from
 * NonSemantic.ClspvReflection. */
void signatures_read(Arena *arena, const uint32_t *words, size_t word_count, KilnVariant *variant);

#endif
