/* Buffer arguments: checking their ranges, and telling a kernel that observes addresses which are null and which are
 * ranges of one buffer. Those of one buffer are all bound as one range that covers them, so that an address in any of
 * them is good through each binding. */
#include "runtime/vulkan/program.h"
#include "util/error.h"

/* No device asks more of a buffer's offset, and no type of its address. */
enum { RANGE_ALIGNMENT = 256 };

static bool is_uniform(const KernelArgument *argument)
{
    return argument->field->descriptor_type == VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
}

static uint32_t longest_range(const KilnVulkanKernel *kernel, const KernelArgument *argument)
{
    const VkPhysicalDeviceLimits *limits = &kernel->program->limits;
    return is_uniform(argument) ? limits->maxUniformBufferRange : limits->maxStorageBufferRange;
}

/* Vulkan does not tell a buffer's size, but the memory that it needs is no less. */
static VkDeviceSize end_of_range(const KilnVulkanKernel *kernel, const VkDescriptorBufferInfo *range)
{
    VkMemoryRequirements requirements;
    if (range->range != VK_WHOLE_SIZE)
        return range->offset + range->range;
    VULKAN_DO(&kernel->program->device, vkGetBufferMemoryRequirements, range->buffer, &requirements);
    return requirements.size;
}

static KilnStatus check_range(const KilnVulkanKernel *kernel, uint32_t index, const VkDescriptorBufferInfo *range,
                              VkDeviceSize end, KilnError *error)
{
    const VkPhysicalDeviceLimits *limits = &kernel->program->limits;
    const KernelArgument *argument = &kernel->arguments[index];
    VkDeviceSize alignment =
        is_uniform(argument) ? limits->minUniformBufferOffsetAlignment : limits->minStorageBufferOffsetAlignment;
    if (range->offset % alignment)
        return REFUSE_ARGUMENT(error, kernel, index, "needs an offset that is a multiple of %u", (uint32_t)alignment);
    if (end <= range->offset || end - range->offset > longest_range(kernel, argument))
        return REFUSE_ARGUMENT(error, kernel, index, "must have from 4 to %u bytes on this device",
                               longest_range(kernel, argument));
    /* A variant may reach its last bytes only through whole words. */
    if (range->range != VK_WHOLE_SIZE && range->range % sizeof(uint32_t))
        return REFUSE_ARGUMENT(error, kernel, index, "needs a size that is a multiple of %zu", sizeof(uint32_t));
    return KILN_OK;
}

KilnStatus kiln_vulkan_set_buffer(KilnVulkanKernel *kernel, uint32_t index, VkBuffer buffer, VkDeviceSize offset,
                                  VkDeviceSize size, KilnError *error)
{
    KilnStatus status = kernel_check_argument(kernel, index, SOURCE_BUFFER, error);
    if (status)
        return status;
    KernelArgument *argument = &kernel->arguments[index];
    VkDescriptorBufferInfo range = { buffer, buffer ? offset : 0, size };
    if (buffer && argument->field && argument->field->place == PLACE_DESCRIPTOR) {
        VkDeviceSize end = end_of_range(kernel, &range);
        if ((status = check_range(kernel, index, &range, end, error)))
            return status;
        argument->end = end;
    }
    argument->buffer = argument->bound = range;
    argument->alias = buffer ? 0 : INTERFACE_ALIAS_OF_NULL;
    argument->is_set = true;
    return KILN_OK;
}

/* Some ranges of one buffer, and the one range that covers them. */
typedef struct Cover {
    VkDeviceSize start, end;
    const KernelArgument *first;
    bool to_end_of_buffer, has_two_offsets;
} Cover;

static Cover find_cover(const KilnVulkanKernel *kernel, const KernelArgument *argument, bool only_overlapping)
{
    Cover cover = { argument->buffer.offset, argument->end, argument };
    for (bool grew = true; grew;) {
        grew = false;
        for (uint32_t i = 0; i < kernel->reflected->argument_count; i++) {
            const KernelArgument *other = &kernel->arguments[i];
            if (!other->may_alias || other->buffer.buffer != argument->buffer.buffer ||
                (only_overlapping && (other->buffer.offset >= cover.end || other->end <= cover.start)))
                continue;
            grew |= other->buffer.offset < cover.start || other->end > cover.end;
            cover.start = other->buffer.offset < cover.start ? other->buffer.offset : cover.start;
            cover.end = other->end > cover.end ? other->end : cover.end;
            cover.first = other < cover.first ? other : cover.first;
            cover.has_two_offsets |= other->buffer.offset != argument->buffer.offset;
            cover.to_end_of_buffer |= other->buffer.range == VK_WHOLE_SIZE;
        }
    }
    /* A kernel's view of a range is an array, whose elements must not straddle an argument's. */
    if (cover.has_two_offsets)
        cover.start -= cover.start % RANGE_ALIGNMENT;
    return cover;
}

KilnStatus buffers_find_aliases(KilnVulkanKernel *kernel, KilnError *error)
{
    for (uint32_t i = 0; i < kernel->reflected->argument_count; i++) {
        KernelArgument *argument = &kernel->arguments[i];
        if (!argument->may_alias || !argument->buffer.buffer)
            continue;
        /* Ranges that lie too far apart count as different buffers. */
        Cover cover = find_cover(kernel, argument, false);
        if (cover.end - cover.start > longest_range(kernel, argument))
            cover = find_cover(kernel, argument, true);
        if (cover.end - cover.start > longest_range(kernel, argument))
            return REFUSE_ARGUMENT(error, kernel, i, "and the ranges that overlap it pass this device's %u bytes",
                                   longest_range(kernel, argument));
        argument->bound.offset = cover.start;
        argument->bound.range = cover.to_end_of_buffer ? VK_WHOLE_SIZE : cover.end - cover.start;
        argument->alias = argument->field->binding - cover.first->field->binding;
    }
    return KILN_OK;
}
