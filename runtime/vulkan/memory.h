/* Buffers that the host can read and write. */
#ifndef KILN_RUNTIME_VULKAN_MEMORY_H
#define KILN_RUNTIME_VULKAN_MEMORY_H

#include "runtime/vulkan/calls.h"
#include "util/names.h"

typedef struct MappedBuffer {
    VkBuffer buffer;
    VkDeviceMemory memory;
    uint8_t *bytes; /* coherent */
} MappedBuffer;

KilnStatus memory_allocate(const VulkanDevice *device, const VkMemoryRequirements *requirements,
                           VkMemoryPropertyFlags properties, bool addressable, VkDeviceMemory *memory,
                           KilnError *error);

/* Zeroed, and rounded up to whole 16-byte words. Destroy it whether or not this succeeds. */
KilnStatus memory_create_buffer(const VulkanDevice *device, VkDeviceSize size, VkBufferUsageFlags usage,
                                MappedBuffer *buffer, KilnError *error);
void memory_destroy_buffer(const VulkanDevice *device, const MappedBuffer *buffer);

static inline uint64_t memory_round_up(uint64_t size, uint64_t multiple)
{
    return (size + multiple - 1) / multiple * multiple;
}

#endif
