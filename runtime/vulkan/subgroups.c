/* Left alone, a driver may run fewer lanes than SubgroupSize says, and may leave any subgroup partly empty. */
#include "runtime/vulkan/subgroups.h"

static bool can_require(const SubgroupLimits *limits, uint32_t size, uint64_t work_items)
{
    return size >= limits->least && size <= limits->greatest && !(size & (size - 1)) &&
           work_items <= (uint64_t)size * limits->most_in_group;
}

SubgroupChoice subgroups_choose(const SubgroupLimits *limits, uint32_t required, const uint32_t local_size[3])
{
    uint64_t work_items = (uint64_t)local_size[0] * local_size[1] * local_size[2];
    uint32_t size = required ? required : limits->usual;
    while (!required && size && size < limits->greatest && !can_require(limits, size, work_items))
        size *= 2;
    SubgroupChoice choice = { .size = size, .is_required = can_require(limits, size, work_items) };
    if (!choice.is_required)
        choice.size = !required || (required == limits->least && required == limits->greatest) ? limits->usual : 0;
    /* From SPIR-V 1.6 on, a size that is not required may be any that the device has. */
    uint32_t widest = choice.is_required ? size : limits->greatest;
    choice.is_full = limits->can_fill && widest && local_size[0] % widest == 0;
    return choice;
}
