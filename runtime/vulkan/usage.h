/* What one kernel's code asks of a pipeline, beyond what reflection says. */
#ifndef KILN_RUNTIME_VULKAN_USAGE_H
#define KILN_RUNTIME_VULKAN_USAGE_H

#include <kiln/vulkan.h>

#include "util/names.h"

typedef struct KernelUsage {
    uint64_t local_bytes; /* of its variables and arguments together */
    bool subgroups;       /* it has a subgroup function or built-in */
    bool device_scope;    /* it has an atomic or a fence of that scope */
} KernelUsage;

/* For a module that reflection_read() accepted. Returns false if memory runs out. */
bool usage_measure(const uint32_t *words, size_t count, const VkSpecializationInfo *specialization, KernelUsage *usage);

#endif
