/* The subgroups of a pipeline. */
#ifndef KILN_RUNTIME_VULKAN_SUBGROUPS_H
#define KILN_RUNTIME_VULKAN_SUBGROUPS_H

#include <kiln/vulkan.h>

#include "util/names.h"

typedef struct SubgroupLimits {
    uint32_t usual, least, greatest; /* sizes; the last two are `usual` unless the device says more */
    uint32_t most_in_group;          /* maxComputeWorkgroupSubgroups, or 0 if no size can be required */
    bool can_fill;                   /* computeFullSubgroups is enabled */
} SubgroupLimits;

typedef struct SubgroupChoice {
    uint32_t size; /* 0 if the device cannot give what the kernel requires */
    bool is_required, is_full;
} SubgroupChoice;

/* `required` is the kernel's own size, or 0. */
SubgroupChoice subgroups_choose(const SubgroupLimits *limits, uint32_t required, const uint32_t local_size[3]);

#endif
