/* A device, with the functions through which kiln's libraries call Vulkan. */
#ifndef KILN_RUNTIME_VULKAN_CALLS_H
#define KILN_RUNTIME_VULKAN_CALLS_H

#include <kiln/vulkan.h>

#include "util/names.h"

/* clang-format off */
#define VULKAN_INSTANCE_CALLS(X) \
    X(vkEnumerateDeviceExtensionProperties) X(vkGetDeviceProcAddr) X(vkGetPhysicalDeviceFeatures) \
    X(vkGetPhysicalDeviceFeatures2) X(vkGetPhysicalDeviceFormatProperties) \
    X(vkGetPhysicalDeviceImageFormatProperties) X(vkGetPhysicalDeviceMemoryProperties) \
    X(vkGetPhysicalDeviceProperties) X(vkGetPhysicalDeviceProperties2)

#define VULKAN_DEVICE_CALLS(X) \
    X(vkAllocateCommandBuffers) X(vkAllocateDescriptorSets) X(vkAllocateMemory) X(vkBeginCommandBuffer) \
    X(vkBindBufferMemory) X(vkBindImageMemory) X(vkCmdBindDescriptorSets) X(vkCmdBindPipeline) X(vkCmdCopyBuffer) \
    X(vkCmdCopyBufferToImage) X(vkCmdCopyImageToBuffer) X(vkCmdDispatch) X(vkCmdFillBuffer) X(vkCmdPipelineBarrier) \
    X(vkCmdPushConstants) X(vkCmdResetQueryPool) X(vkCmdWriteTimestamp) X(vkCreateBuffer) X(vkCreateBufferView) \
    X(vkCreateCommandPool) X(vkCreateComputePipelines) X(vkCreateDescriptorPool) X(vkCreateDescriptorSetLayout) \
    X(vkCreateFence) X(vkCreateImage) X(vkCreateImageView) X(vkCreatePipelineCache) X(vkCreatePipelineLayout) \
    X(vkCreateQueryPool) X(vkCreateSampler) X(vkCreateShaderModule) X(vkDestroyBuffer) X(vkDestroyBufferView) \
    X(vkDestroyCommandPool) X(vkDestroyDescriptorPool) X(vkDestroyDescriptorSetLayout) X(vkDestroyDevice) \
    X(vkDestroyFence) X(vkDestroyImage) X(vkDestroyImageView) X(vkDestroyPipeline) X(vkDestroyPipelineCache) \
    X(vkDestroyPipelineLayout) X(vkDestroyQueryPool) X(vkDestroySampler) X(vkDestroyShaderModule) \
    X(vkDeviceWaitIdle) X(vkEndCommandBuffer) X(vkFreeMemory) X(vkGetBufferMemoryRequirements) X(vkGetDeviceQueue) \
    X(vkGetImageMemoryRequirements) X(vkGetPipelineCacheData) X(vkGetQueryPoolResults) X(vkMapMemory) \
    X(vkQueueSubmit) X(vkResetCommandPool) X(vkResetDescriptorPool) X(vkResetFences) X(vkUpdateDescriptorSets) \
    X(vkWaitForFences)
/* clang-format on */

typedef struct VulkanDevice {
    VkPhysicalDevice physical_device;
    uint32_t api_version;
    VkDevice device; /* VK_NULL_HANDLE before it exists */
    VkPipelineCache pipeline_cache;
#define MEMBER(name) PFN_##name name;
    VULKAN_INSTANCE_CALLS(MEMBER)
    VULKAN_DEVICE_CALLS(MEMBER)
#undef MEMBER
} VulkanDevice;

void calls_find_for_instance(VulkanDevice *device, PFN_vkGetInstanceProcAddr find, VkInstance instance);
/* After the instance's, and once device->device exists. */
void calls_find_for_device(VulkanDevice *device);

/* Names the call in the message. */
KilnStatus vulkan_check(VkResult result, const char *call, KilnError *error);
/* For the functions whose first parameter is the VkDevice. */
#define VULKAN_DO(owner, function, ...) (owner)->function((owner)->device, __VA_ARGS__)
#define VULKAN_CALL(error, owner, function, ...) vulkan_check(VULKAN_DO(owner, function, __VA_ARGS__), #function, error)

/* What the public functions of linked.c do once they have the table. libkiln-compute calls these, and so needs no
 * Vulkan library to start. A program is made either of a bundle to select from, or of a variant. */
KilnStatus vulkan_profile(const VulkanDevice *device, const VkDeviceCreateInfo *enabled, KilnProfile **profile,
                          KilnError *error);
KilnStatus vulkan_features_create(const KilnBundle *bundle, const VulkanDevice *device, KilnVulkanFeatures **features,
                                  KilnError *error);
KilnStatus vulkan_program_create(const KilnBundle *bundle, const KilnVariant *variant, const VulkanDevice *device,
                                 const VkDeviceCreateInfo *enabled, const char *options, KilnVulkanProgram **result,
                                 KilnError *error);

#endif
