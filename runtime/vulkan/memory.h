/* Buffers that the host can read and write, for the loader and for kiln run. */
#ifndef KILN_RUNTIME_VULKAN_MEMORY_H
#define KILN_RUNTIME_VULKAN_MEMORY_H

#include <kiln/vulkan.h>

#include "util/names.h"

/* Names the call in the message. */
KilnStatus vulkan_check(VkResult result, const char *call, KilnError *error);
#define VULKAN_CALL(error, function, ...) vulkan_check(function(__VA_ARGS__), #function, error)

typedef struct MappedBuffer {
    VkBuffer buffer;
    VkDeviceMemory memory;
    uint8_t *bytes; /* coherent */
} MappedBuffer;

KilnStatus memory_allocate(const KilnVulkanDevice *device, const VkMemoryRequirements *requirements,
                           VkMemoryPropertyFlags properties, bool addressable, VkDeviceMemory *memory,
                           KilnError *error);

/* Zeroed, and rounded up to whole 16-byte words. Destroy it whether or not this succeeds. */
KilnStatus memory_create_buffer(const KilnVulkanDevice *device, VkDeviceSize size, VkBufferUsageFlags usage,
                                MappedBuffer *buffer, KilnError *error);
void memory_destroy_buffer(VkDevice device, const MappedBuffer *buffer);

static inline uint64_t memory_round_up(uint64_t size, uint64_t multiple)
{
    return (size + multiple - 1) / multiple * multiple;
}

#endif
