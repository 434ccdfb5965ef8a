/* Vulkan's instance and devices. A session's device has only the features that its bundle asks for, so the validation
 * layers also check that a variant's requirements are complete. */
#include "runtime/compute/vulkan_session.h"

#include "util/error.h"

typedef struct Instance {
    VkInstance handle;
    uint32_t api_version;
    KilnError complaints;
} Instance;

typedef struct PhysicalDevice {
    Instance *instance;
    VkPhysicalDevice handle;
} PhysicalDevice;

static VKAPI_ATTR VkBool32 VKAPI_CALL note_complaint(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                                     VkDebugUtilsMessageTypeFlagsEXT type,
                                                     const VkDebugUtilsMessengerCallbackDataEXT *data, void *user)
{
    (void)severity;
    (void)type;
    KilnError *complaints = user;
    if (!complaints->status)
        error_write(complaints, KILN_ERROR_DEVICE, "the validation layers say:");
    error_append(complaints, "\n%s", data->pMessage);
    return VK_FALSE;
}

KilnStatus vulkan_report_complaints(const VulkanSession *session, KilnStatus status, KilnError *error)
{
    if (!session->complaints->status)
        return status;
    *error = *session->complaints;
    session->complaints->status = KILN_OK;
    return error->status;
}

static KilnStatus listen_to_layers(Instance *instance, KilnError *error)
{
    VkDebugUtilsMessengerCreateInfoEXT info = { .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
                                                .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                                                                   VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
                                                .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
                                                .pfnUserCallback = note_complaint,
                                                .pUserData = &instance->complaints };
    PFN_vkCreateDebugUtilsMessengerEXT create_messenger =
        (PFN_vkCreateDebugUtilsMessengerEXT)vkGetInstanceProcAddr(instance->handle, "vkCreateDebugUtilsMessengerEXT");
    VkDebugUtilsMessengerEXT messenger;
    return VULKAN_CALL(error, create_messenger, instance->handle, &info, NULL, &messenger);
}

/* Leaves no handle if there is no driver. */
static KilnStatus create_instance(Instance *instance, bool validate, KilnError *error)
{
    const char *layer = "VK_LAYER_KHRONOS_validation";
    const char *extensions[] = { VK_EXT_DEBUG_UTILS_EXTENSION_NAME, VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME };
    instance->api_version = VK_MAKE_API_VERSION(0, 1, 4, 0);
    VkApplicationInfo application = { .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                      .pApplicationName = "kiln",
                                      .apiVersion = instance->api_version };
    VkInstanceCreateInfo info = { .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                  .pApplicationInfo = &application,
                                  .enabledLayerCount = validate,
                                  .ppEnabledLayerNames = &layer,
                                  .enabledExtensionCount = 1 + validate,
                                  .ppEnabledExtensionNames = extensions + !validate,
                                  .flags = VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR };
    VkResult result = vkCreateInstance(&info, NULL, &instance->handle);
    /* A loader that lacks the extension hides no driver. */
    if (result == VK_ERROR_EXTENSION_NOT_PRESENT) {
        info.enabledExtensionCount--;
        info.flags = 0;
        result = vkCreateInstance(&info, NULL, &instance->handle);
    }
    if (result == VK_SUCCESS)
        return validate ? listen_to_layers(instance, error) : KILN_OK;
    instance->handle = VK_NULL_HANDLE;
    if (result == VK_ERROR_LAYER_NOT_PRESENT)
        return ERROR_SET(error, KILN_ERROR_DEVICE, "Vulkan's validation layers are not installed");
    return result == VK_ERROR_INCOMPATIBLE_DRIVER ? KILN_OK : vulkan_check(result, "vkCreateInstance", error);
}

static KilnStatus list_devices(Arena *arena, bool validate, Devices *devices, KilnError *error)
{
    Instance *instance = ARENA_NEW(arena, Instance);
    KilnStatus status = create_instance(instance, validate, error);
    uint32_t count = 0;
    if (status || !instance->handle || vkEnumeratePhysicalDevices(instance->handle, &count, NULL) != VK_SUCCESS)
        return status;
    VkPhysicalDevice *handles = ARENA_ARRAY(arena, VkPhysicalDevice, count);
    status = VULKAN_CALL(error, vkEnumeratePhysicalDevices, instance->handle, &count, handles);
    for (uint32_t i = 0; i < count && !status; i++) {
        PhysicalDevice *physical = ARENA_NEW(arena, PhysicalDevice);
        *physical = (PhysicalDevice){ instance, handles[i] };
        KilnProfile *profile;
        if (!(status = kiln_vulkan_profile(handles[i], instance->api_version, NULL, &profile, error)))
            VEC_PUSH(arena, devices, (Device){ .profile = profile, .handle = physical });
    }
    return status;
}

/* ---- Sessions ---- */

static KilnStatus find_compute_family(Arena *arena, VkPhysicalDevice device, uint32_t *family, KilnError *error)
{
    uint32_t count = 0;
    vkGetPhysicalDeviceQueueFamilyProperties(device, &count, NULL);
    VkQueueFamilyProperties *families = ARENA_ARRAY(arena, VkQueueFamilyProperties, count);
    vkGetPhysicalDeviceQueueFamilyProperties(device, &count, families);
    for (*family = 0; *family < count; ++*family)
        if (families[*family].queueFlags & VK_QUEUE_COMPUTE_BIT)
            return KILN_OK;
    return ERROR_SET(error, KILN_ERROR_NO_MATCH, "the device has no compute queue");
}

static KilnStatus load_program(VulkanSession *session, const KilnBundle *bundle, uint32_t family, KilnError *error)
{
    KilnVulkanDevice *device = &session->device;
    VkDeviceQueueCreateInfo queue = { .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                      .queueFamilyIndex = family,
                                      .queueCount = 1,
                                      .pQueuePriorities = &(const float){ 1 } };
    VkDeviceCreateInfo info = { .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                .queueCreateInfoCount = 1,
                                .pQueueCreateInfos = &queue };
    KilnVulkanFeatures *features;
    KilnStatus status =
        kiln_vulkan_features_create(bundle, device->physical_device, device->api_version, &features, error);
    if (status)
        return status;
    kiln_vulkan_features_enable(features, &info);
    status = VULKAN_CALL(error, vkCreateDevice, device->physical_device, &info, NULL, &device->device);
    device->enabled = &info;
    if (!status)
        status = kiln_vulkan_load(bundle, device, &session->program, &session->base.variant, error);
    device->enabled = NULL;
    kiln_vulkan_features_destroy(features);
    return status;
}

static KilnStatus create_commands(VulkanSession *session, uint32_t family, KilnError *error)
{
    VkDevice device = session->device.device;
    vkGetDeviceQueue(device, family, 0, &session->queue);
    VkCommandPoolCreateInfo pool = { .sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, .queueFamilyIndex = family };
    KilnStatus status = VULKAN_CALL(error, vkCreateCommandPool, device, &pool, NULL, &session->pool);
    VkCommandBufferAllocateInfo commands = { .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                             .commandPool = session->pool,
                                             .commandBufferCount = 1 };
    return status ? status : VULKAN_CALL(error, vkAllocateCommandBuffers, device, &commands, &session->commands);
}

static KilnStatus open_session(Arena *arena, const Device *device, const KilnBundle *bundle, const char *kernel,
                               Session **result, KilnError *error)
{
    (void)kernel; /* the loader takes each when it is first launched */
    const PhysicalDevice *physical = device->handle;
    VulkanSession *session = ARENA_NEW(arena, VulkanSession);
    *result = &session->base;
    session->base.api = &vulkan_api;
    session->complaints = &physical->instance->complaints;
    session->device.physical_device = physical->handle;
    session->device.api_version = physical->instance->api_version;

    uint32_t family;
    KilnStatus status = find_compute_family(arena, physical->handle, &family, error);
    if (!status)
        status = load_program(session, bundle, family, error);
    if (!status)
        status = create_commands(session, family, error);
    return vulkan_report_complaints(session, status, error);
}

static void close_session(Session *base)
{
    const VulkanSession *session = (VulkanSession *)base;
    if (!session->device.device)
        return;
    kiln_vulkan_program_destroy(session->program);
    vkDestroyCommandPool(session->device.device, session->pool, NULL);
    vkDestroyDevice(session->device.device, NULL);
}

const DeviceApi vulkan_api = { .name = "vulkan",
                               .list = list_devices,
                               .open = open_session,
                               .launch = vulkan_launch,
                               .release_buffer = vulkan_release_buffer,
                               .close = close_session };
