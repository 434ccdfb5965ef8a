/* The public functions that start from the application's handles. They call the Vulkan library that libkiln-vulkan is
 * linked with, unless the application gives its own vkGetInstanceProcAddr. */
#include "runtime/vulkan/program.h"
#include "util/error.h"

static KilnStatus describe_device(const KilnVulkanDevice *given, VulkanDevice *device, KilnError *error)
{
#define ADDRESS(name) name,
    *device = (VulkanDevice){ given->physical_device, given->api_version, given->device, given->pipeline_cache,
                              VULKAN_INSTANCE_CALLS(ADDRESS) VULKAN_DEVICE_CALLS(ADDRESS) };
    const KilnVulkanFunctions *own = (const void *)program_find_extension(given->next, KILN_VULKAN_FUNCTIONS);
    if (own) {
        if (!own->instance || !own->get_instance_proc_addr)
            return ERROR_SET(error, KILN_ERROR_ARGUMENT, "KilnVulkanFunctions needs an instance and a function");
        calls_find_for_instance(device, own->get_instance_proc_addr, own->instance);
        if (device->device)
            calls_find_for_device(device);
    }
    return program_check_extensions(given->next, 1U << KILN_VULKAN_FUNCTIONS | 1U << KILN_VULKAN_OPTIONS, error);
}

KilnStatus kiln_vulkan_device_profile(const KilnVulkanDevice *device, KilnProfile **profile, KilnError *error)
{
    if (profile)
        *profile = NULL;
    if (!device->physical_device || !profile)
        return ERROR_NULL_ARGUMENT(error);
    VulkanDevice described;
    KilnStatus status = describe_device(device, &described, error);
    return status ? status : vulkan_profile(&described, device->enabled, profile, error);
}

KilnStatus kiln_vulkan_profile(VkPhysicalDevice physical_device, uint32_t api_version,
                               const VkDeviceCreateInfo *enabled, KilnProfile **profile, KilnError *error)
{
    KilnVulkanDevice device = { .physical_device = physical_device, .api_version = api_version, .enabled = enabled };
    return kiln_vulkan_device_profile(&device, profile, error);
}

KilnStatus kiln_vulkan_device_features(const KilnBundle *bundle, const KilnVulkanDevice *device,
                                       KilnVulkanFeatures **features, KilnError *error)
{
    if (features)
        *features = NULL;
    if (!device->physical_device || !features)
        return ERROR_NULL_ARGUMENT(error);
    VulkanDevice described;
    KilnStatus status = describe_device(device, &described, error);
    return status ? status : vulkan_features_create(bundle, &described, features, error);
}

KilnStatus kiln_vulkan_features_create(const KilnBundle *bundle, VkPhysicalDevice physical_device, uint32_t api_version,
                                       KilnVulkanFeatures **features, KilnError *error)
{
    KilnVulkanDevice device = { .physical_device = physical_device, .api_version = api_version };
    return kiln_vulkan_device_features(bundle, &device, features, error);
}

static KilnStatus create_program(const KilnBundle *bundle, const KilnVariant *variant, const KilnVulkanDevice *device,
                                 KilnVulkanProgram **program, KilnError *error)
{
    *program = NULL;
    if (!device->physical_device)
        return ERROR_NULL_ARGUMENT(error);
    if (!device->enabled)
        return ERROR_SET(error, KILN_ERROR_ARGUMENT, "KilnVulkanDevice.enabled must say how the device was created");
    VulkanDevice described;
    KilnStatus status = describe_device(device, &described, error);
    const KilnVulkanOptions *given = (const void *)program_find_extension(device->next, KILN_VULKAN_OPTIONS);
    const char *options = given ? given->options : NULL;
    return status ? status
                  : vulkan_program_create(bundle, variant, &described, device->enabled, options, program, error);
}

KilnStatus kiln_vulkan_build(const KilnVariant *variant, const KilnVulkanDevice *device, KilnVulkanProgram **program,
                             KilnError *error)
{
    return create_program(NULL, variant, device, program, error);
}

KilnStatus kiln_vulkan_load(const KilnBundle *bundle, const KilnVulkanDevice *device, KilnVulkanProgram **program,
                            const KilnVariant **variant, KilnError *error)
{
    KilnStatus status = create_program(bundle, NULL, device, program, error);
    if (variant)
        *variant = status ? NULL : (*program)->variant;
    return status;
}
