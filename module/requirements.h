/* What a finished SPIR-V module, from any producer, requires of a device. */
#ifndef KILN_MODULE_REQUIREMENTS_H
#define KILN_MODULE_REQUIREMENTS_H

#include <kiln/kiln.h>

#include "util/map.h"
#include "util/vec.h"

typedef Vec(KilnTrait) Traits; /* without repeats, in no particular order */

typedef struct Requirements {
    KilnApi api;
    Traits traits; /* of the whole module */
    Traits common; /* those of them that every kernel has */
    Map kernels;   /* a kernel's name to its other Traits */
} Requirements;

/* Reads the version, address bits, capabilities, extensions and instruction sets, the features that no capability
 * expresses, and Vulkan's limits. Safe on any words. Returns NULL, or a sentence on why this is no usable module. */
const char *requirements_read(Arena *arena, const uint32_t *words, size_t word_count, Requirements *requirements);

/* Demands a device feature that the target names, by either API's name: on Vulkan, "cl_khr_fp64" demands shaderFloat64,
 * and a feature that kiln emulates there demands nothing. For embedded source, start from { .api = KILN_OPENCL } and
 * demand the language as -cl-std spells it: "CL1.2", "CL3.0", "CLC++2021". */
void requirements_add_feature(Arena *arena, Requirements *requirements, const char *name);
/* Demands a trait for one kernel, or for all if that is NULL. */
void requirements_add(Arena *arena, Requirements *requirements, const char *kernel, KilnTrait trait);

/* Fills in the requirements of a variant that has its kernels, and theirs. */
void requirements_describe(Arena *arena, const Requirements *requirements, KilnVariant *variant);

#endif
