/* Allocates device memory and mapped buffers. */
#include "runtime/vulkan/memory.h"

#include <string.h>

KilnStatus memory_allocate(const VulkanDevice *device, const VkMemoryRequirements *requirements,
                           VkMemoryPropertyFlags properties, bool addressable, VkDeviceMemory *memory, KilnError *error)
{
    VkPhysicalDeviceMemoryProperties types;
    device->vkGetPhysicalDeviceMemoryProperties(device->physical_device, &types);
    VkMemoryAllocateFlagsInfo flags = { .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
                                        .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT };
    VkMemoryAllocateInfo info = { .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                  .pNext = addressable ? &flags : NULL,
                                  .allocationSize = requirements->size };

    /* The device's own memory first; the part of it that the host can see may be small. */
    const VkMemoryPropertyFlags choices[] = { properties | VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, properties };
    /* These need features, protectedMemory and deviceCoherentMemory, that the application may have left off. */
    const VkMemoryPropertyFlags avoided = VK_MEMORY_PROPERTY_PROTECTED_BIT |
                                          VK_MEMORY_PROPERTY_DEVICE_COHERENT_BIT_AMD |
                                          VK_MEMORY_PROPERTY_DEVICE_UNCACHED_BIT_AMD;
    VkResult result = VK_ERROR_OUT_OF_DEVICE_MEMORY;
    for (size_t choice = 0; choice < sizeof choices / sizeof *choices; choice++) {
        for (uint32_t type = 0; type < types.memoryTypeCount && result != VK_SUCCESS; type++) {
            info.memoryTypeIndex = type;
            if (requirements->memoryTypeBits >> type & 1 &&
                (types.memoryTypes[type].propertyFlags & (choices[choice] | avoided)) == choices[choice])
                result = VULKAN_DO(device, vkAllocateMemory, &info, NULL, memory);
        }
    }
    if (result != VK_SUCCESS)
        *memory = VK_NULL_HANDLE;
    return vulkan_check(result, "vkAllocateMemory", error);
}

KilnStatus memory_create_buffer(const VulkanDevice *device, VkDeviceSize size, VkBufferUsageFlags usage,
                                MappedBuffer *buffer, KilnError *error)
{
    VkBufferCreateInfo info = { .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                .size = memory_round_up(size ? size : 1, 16),
                                .usage = usage };
    *buffer = (MappedBuffer){ 0 };
    KilnStatus status = VULKAN_CALL(error, device, vkCreateBuffer, &info, NULL, &buffer->buffer);
    if (status)
        return status;

    VkMemoryRequirements requirements;
    VULKAN_DO(device, vkGetBufferMemoryRequirements, buffer->buffer, &requirements);
    status = memory_allocate(device, &requirements,
                             VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
                             usage & VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT, &buffer->memory, error);
    if (!status)
        status = VULKAN_CALL(error, device, vkBindBufferMemory, buffer->buffer, buffer->memory, 0);
    void *bytes = NULL;
    if (!status)
        status = VULKAN_CALL(error, device, vkMapMemory, buffer->memory, 0, VK_WHOLE_SIZE, 0, &bytes);
    if (!status)
        buffer->bytes = memset(bytes, 0, info.size);
    return status;
}

void memory_destroy_buffer(const VulkanDevice *device, const MappedBuffer *buffer)
{
    VULKAN_DO(device, vkDestroyBuffer, buffer->buffer, NULL);
    VULKAN_DO(device, vkFreeMemory, buffer->memory, NULL);
}
