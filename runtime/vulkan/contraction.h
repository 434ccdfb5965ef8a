/* SPIRV-Cross turns each sum and product with NoContraction into a call that Metal may not optimise.
 *
 * From 1.4 on, MoltenVK compiles a shader that has SignedZeroInfNanPreserve in Metal's safe mode, whose only liberty is
 * to fuse a product with a sum in the same expression. There a sum needs no decoration, and a product stays apart if it
 * is written fma(a, b, -0.0), which has the same value. */
#ifndef KILN_RUNTIME_VULKAN_CONTRACTION_H
#define KILN_RUNTIME_VULKAN_CONTRACTION_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "util/names.h"

/* Whether the module asks for SignedZeroInfNanPreserve. */
bool contraction_can_go(const uint32_t *words, size_t count);

/* A copy in that form, to be freed, or NULL if memory runs out. Updates the count. */
uint32_t *contraction_rewrite(const uint32_t *words, size_t *count);

#endif
