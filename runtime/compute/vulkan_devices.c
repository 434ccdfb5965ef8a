/* Vulkan's library, instance and devices. */
#include <stdio.h>
#include <stdlib.h>

#include "runtime/compute/system.h"
#include "runtime/compute/vulkan.h"

#ifdef _WIN32
#define LIBRARY "vulkan-1.dll"
#else
#define LIBRARY "libvulkan.so.1"
#endif

#define API_VERSION VK_MAKE_API_VERSION(0, 1, 4, 0)

enum { MOST_LISTED = 64 };

typedef struct Instance {
    PFN_vkGetInstanceProcAddr find;
    VkInstance handle;
    VkDebugUtilsMessengerEXT messenger;
    KilnError complaints; /* of the validation layers, not yet reported. Under system_lock */
} Instance;

#define CALL(instance, name) ((PFN_##name)(instance)->find((instance)->handle, #name))

/* ---- The validation layers ---- */

static VKAPI_ATTR VkBool32 VKAPI_CALL note_complaint(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                                     VkDebugUtilsMessageTypeFlagsEXT type,
                                                     const VkDebugUtilsMessengerCallbackDataEXT *data, void *user)
{
    (void)severity;
    (void)type;
    KilnError *complaints = user;
    system_lock();
    if (!complaints->status)
        error_write(complaints, KILN_ERROR_DEVICE, "the validation layers say:");
    error_append(complaints, "\n%s", data->pMessage);
    system_unlock();
    return VK_FALSE;
}

KilnStatus vulkan_report_complaints(KilnQueue *queue, KilnStatus status)
{
    Instance *instance = queue->device->driver;
    if (!instance->messenger)
        return status;
    system_lock();
    if (instance->complaints.status) {
        queue->error = instance->complaints;
        status = queue->error.status;
        instance->complaints.status = KILN_OK;
    }
    system_unlock();
    return status;
}

static KilnStatus listen_to_layers(Instance *instance, KilnError *error)
{
    VkDebugUtilsMessengerCreateInfoEXT info = { .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
                                                .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                                                                   VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
                                                .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
                                                .pfnUserCallback = note_complaint,
                                                .pUserData = &instance->complaints };
    VkResult result =
        CALL(instance, vkCreateDebugUtilsMessengerEXT)(instance->handle, &info, NULL, &instance->messenger);
    return vulkan_check(result, "vkCreateDebugUtilsMessengerEXT", error);
}

/* ---- Listing ---- */

/* Leaves no handle if Vulkan does not start, which must not keep a program from OpenCL. */
static KilnStatus create_instance(Instance *instance, bool validate, KilnError *error)
{
    const char *layer = "VK_LAYER_KHRONOS_validation";
    const char *extensions[] = { VK_EXT_DEBUG_UTILS_EXTENSION_NAME, VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME };
    VkApplicationInfo application = { .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                      .pEngineName = "kiln",
                                      .apiVersion = API_VERSION };
    VkInstanceCreateInfo info = { .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                  .pApplicationInfo = &application,
                                  .enabledLayerCount = validate,
                                  .ppEnabledLayerNames = &layer,
                                  .enabledExtensionCount = 1 + validate,
                                  .ppEnabledExtensionNames = extensions + !validate,
                                  .flags = VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR };
    PFN_vkCreateInstance create = CALL(instance, vkCreateInstance);
    VkResult result = create(&info, NULL, &instance->handle);
    /* A loader that lacks the extension hides no driver. */
    if (result == VK_ERROR_EXTENSION_NOT_PRESENT) {
        info.enabledExtensionCount--;
        info.flags = 0;
        result = create(&info, NULL, &instance->handle);
    }
    if (result == VK_SUCCESS)
        return validate ? listen_to_layers(instance, error) : KILN_OK;
    instance->handle = VK_NULL_HANDLE;
    if (result == VK_ERROR_LAYER_NOT_PRESENT)
        return ERROR_SET(error, KILN_ERROR_DEVICE, "Vulkan's validation layers are not installed");
    return KILN_OK;
}

static VulkanDevice describe_device(const Instance *instance, VkPhysicalDevice handle)
{
    VulkanDevice device = { .physical_device = handle, .api_version = API_VERSION };
    calls_find_for_instance(&device, instance->find, instance->handle);
    return device;
}

static KilnDeviceType device_type(VkPhysicalDeviceType type)
{
    switch (type) {
    case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU:
        return KILN_DEVICE_DISCRETE_GPU;
    case VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU:
        return KILN_DEVICE_INTEGRATED_GPU;
    case VK_PHYSICAL_DEVICE_TYPE_CPU:
        return KILN_DEVICE_CPU;
    default:
        return KILN_DEVICE_OTHER;
    }
}

/* One that cannot be described is left out, so that a broken driver does not hide the others. */
static KilnStatus add_device(KilnDevices *devices, Instance *instance, VkPhysicalDevice handle, KilnError *error)
{
    VulkanDevice described = describe_device(instance, handle);
    KilnProfile *profile;
    if (vulkan_profile(&described, NULL, &profile, NULL))
        return KILN_OK;
    VkPhysicalDeviceProperties properties;
    VkPhysicalDeviceMemoryProperties memory;
    described.vkGetPhysicalDeviceProperties(handle, &properties);
    described.vkGetPhysicalDeviceMemoryProperties(handle, &memory);
    KilnDevice facts = { .type = device_type(properties.deviceType),
                         .profile = profile,
                         .max_buffer_size = properties.limits.maxStorageBufferRange,
                         .local_memory_size = properties.limits.maxComputeSharedMemorySize,
                         .max_group_size = properties.limits.maxComputeWorkGroupInvocations };
    /* An integrated GPU may call only a small part of its memory local. */
    for (const VkMemoryHeap *heap = memory.memoryHeaps; heap < memory.memoryHeaps + memory.memoryHeapCount; heap++)
        if (heap->size > facts.memory_size &&
            (heap->flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT || facts.type != KILN_DEVICE_DISCRETE_GPU))
            facts.memory_size = heap->size;
    Device device = { facts, &vulkan_api, instance, handle };
    VkPhysicalDeviceDriverProperties driver = { .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES };
    if (properties.apiVersion >= VK_API_VERSION_1_2)
        described.vkGetPhysicalDeviceProperties2(
            handle, &(VkPhysicalDeviceProperties2){ VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &driver });
    if (*driver.driverInfo)
        (void)snprintf(device.driver_version, sizeof device.driver_version, "%.100s", driver.driverInfo);
    else
        (void)snprintf(device.driver_version, sizeof device.driver_version, "%#x", (unsigned)properties.driverVersion);
    return devices_add(devices, &device, error);
}

KilnStatus vulkan_list(KilnDevices *devices, uint32_t flags, void **driver, KilnError *error)
{
    void *library = system_load_library(LIBRARY);
    SystemFunction find = library ? system_find_function(library, "vkGetInstanceProcAddr") : NULL;
    if (!find)
        return KILN_OK;
    Instance *instance = *driver = calloc(1, sizeof *instance);
    if (!instance)
        return ERROR_NO_MEMORY(error);
    instance->find = (PFN_vkGetInstanceProcAddr)find;
    KilnStatus status = create_instance(instance, flags & KILN_VALIDATE, error);
    VkPhysicalDevice handles[MOST_LISTED];
    uint32_t count = MOST_LISTED;
    if (status || !instance->handle ||
        CALL(instance, vkEnumeratePhysicalDevices)(instance->handle, &count, handles) < 0)
        return status;
    for (uint32_t i = 0; i < count && !status; i++)
        status = add_device(devices, instance, handles[i], error);
    return status;
}

void vulkan_unlist(void *driver)
{
    Instance *instance = driver;
    if (instance->messenger)
        CALL(instance, vkDestroyDebugUtilsMessengerEXT)(instance->handle, instance->messenger, NULL);
    if (instance->handle)
        CALL(instance, vkDestroyInstance)(instance->handle, NULL);
    free(instance);
}

/* ---- Logical devices ---- */

static KilnStatus find_compute_family(VulkanQueue *queue, const Instance *instance)
{
    VkQueueFamilyProperties families[MOST_LISTED];
    uint32_t count = MOST_LISTED;
    CALL(instance, vkGetPhysicalDeviceQueueFamilyProperties)(queue->device.physical_device, &count, families);
    for (uint32_t i = 0; i < count; i++) {
        if (families[i].queueFlags & VK_QUEUE_COMPUTE_BIT) {
            queue->base.native.vk_queue_family = i;
            queue->timestamp_bits = families[i].timestampValidBits;
            return KILN_OK;
        }
    }
    return ERROR_SET(&queue->base.error, KILN_ERROR_NO_MATCH, "the device has no compute queue");
}

static KilnStatus choose_features(VulkanQueue *queue)
{
    KilnQueue *base = &queue->base;
    queue->enabled.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO;
    if (!(queue->features = (KilnVulkanFeatures **)calloc(base->bundle_count + 1, sizeof *queue->features)))
        return ERROR_NO_MEMORY(&base->error);
    for (size_t i = 0; i < base->bundle_count; i++) {
        if (vulkan_features_create(base->bundles[i], &queue->device, &queue->features[i], &base->error))
            return base->error.status;
        kiln_vulkan_features_enable(queue->features[i], &queue->enabled);
    }
    return KILN_OK;
}

KilnStatus vulkan_create_device(VulkanQueue *queue)
{
    const Instance *instance = queue->base.device->driver;
    VulkanDevice *device = &queue->device;
    KilnNative *native = &queue->base.native;
    *device = describe_device(instance, queue->base.device->handle);
    device->vkGetPhysicalDeviceProperties(device->physical_device, &queue->properties);
    if (find_compute_family(queue, instance) || choose_features(queue))
        return queue->base.error.status;

    VkDeviceQueueCreateInfo one = { .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                    .queueFamilyIndex = native->vk_queue_family,
                                    .queueCount = 1,
                                    .pQueuePriorities = &(const float){ 1 } };
    VkDeviceCreateInfo info = queue->enabled;
    info.queueCreateInfoCount = 1;
    info.pQueueCreateInfos = &one;
    VkDevice handle;
    if (vulkan_check(CALL(instance, vkCreateDevice)(device->physical_device, &info, NULL, &handle), "vkCreateDevice",
                     &queue->base.error))
        return queue->base.error.status;
    native->vk_device = device->device = handle;
    calls_find_for_device(device);
    VULKAN_DO(device, vkGetDeviceQueue, native->vk_queue_family, 0, &queue->handle);
    native->vk_instance = instance->handle;
    native->vk_physical_device = device->physical_device;
    native->vk_queue = queue->handle;
    native->vk_api_version = API_VERSION;
    native->vk_get_instance_proc_addr = (SystemFunction)instance->find;
    return KILN_OK;
}
