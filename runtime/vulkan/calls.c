/* Finds Vulkan's functions, and reports their failures. */
#include "runtime/vulkan/calls.h"

#include "util/error.h"

void calls_find_for_instance(VulkanDevice *device, PFN_vkGetInstanceProcAddr find, VkInstance instance)
{
#define FIND(name) device->name = (PFN_##name)find(instance, #name);
    VULKAN_INSTANCE_CALLS(FIND)
#undef FIND
}

void calls_find_for_device(VulkanDevice *device)
{
#define FIND(name) device->name = (PFN_##name)device->vkGetDeviceProcAddr(device->device, #name);
    VULKAN_DEVICE_CALLS(FIND)
#undef FIND
}

KilnStatus vulkan_check(VkResult result, const char *call, KilnError *error)
{
    if (result >= VK_SUCCESS)
        return KILN_OK;
    if (result == VK_ERROR_OUT_OF_HOST_MEMORY || result == VK_ERROR_OUT_OF_DEVICE_MEMORY)
        return ERROR_SET(error, KILN_ERROR_MEMORY, "%s failed: out of memory (Vulkan error %d)", call, result);
    return ERROR_SET(error, KILN_ERROR_DEVICE, "%s failed: Vulkan error %d%s", call, result,
                     result == VK_ERROR_DEVICE_LOST ? ": the device is lost" : "");
}
