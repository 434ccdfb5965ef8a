/* Describes a Vulkan device. A feature or an extension counts only if the device supports it and the application
 * enables it; a property need only be reported. */
#include <stdlib.h>

#include "runtime/vulkan/calls.h"
#include "runtime/vulkan/switches.h"
#include "target/trait.h"
#include "target/trait_list.h"
#include "util/error.h"

typedef struct Survey {
    const VulkanDevice *device;
    const VkDeviceCreateInfo *enabled; /* NULL for everything */
    uint32_t version;                  /* 10 * major + minor */
    TraitList list;
} Survey;

static const struct {
    const Feature *feature;
    VkSubgroupFeatureFlags bit;
} subgroup_operations[] = {
#define VULKAN_SUBGROUP_OPERATION(name, bit, ...) { FEATURE(name), VK_SUBGROUP_FEATURE_##bit##_BIT },
#include "target/features.def"
};

static const struct {
    const Feature *feature;
    size_t offset;
} float_controls[] = {
#define VULKAN_FLOAT_CONTROL(name, ...) { FEATURE(name), offsetof(VkPhysicalDeviceFloatControlsProperties, name) },
#include "target/features.def"
};

#define MEMBER(name) offsetof(VkPhysicalDeviceLimits, name)
static const size_t limit_offsets[LIMIT_COUNT] = {
    [LIMIT_PUSH_CONSTANTS] = MEMBER(maxPushConstantsSize),
    [LIMIT_SHARED_MEMORY] = MEMBER(maxComputeSharedMemorySize),
    [LIMIT_DESCRIPTOR_SETS] = MEMBER(maxBoundDescriptorSets),
    [LIMIT_STORAGE_BUFFERS] = MEMBER(maxPerStageDescriptorStorageBuffers),
    [LIMIT_UNIFORM_BUFFERS] = MEMBER(maxPerStageDescriptorUniformBuffers),
    [LIMIT_STORAGE_IMAGES] = MEMBER(maxPerStageDescriptorStorageImages),
    [LIMIT_SAMPLED_IMAGES] = MEMBER(maxPerStageDescriptorSampledImages),
    [LIMIT_SAMPLERS] = MEMBER(maxPerStageDescriptorSamplers),
    [LIMIT_INVOCATIONS] = MEMBER(maxComputeWorkGroupInvocations),
    [LIMIT_SIZE_X] = MEMBER(maxComputeWorkGroupSize[0]),
    [LIMIT_SIZE_Y] = MEMBER(maxComputeWorkGroupSize[1]),
    [LIMIT_SIZE_Z] = MEMBER(maxComputeWorkGroupSize[2]),
};

static VkResult add_extensions(Survey *survey)
{
    uint32_t count = 0;
    VkResult result =
        survey->device->vkEnumerateDeviceExtensionProperties(survey->device->physical_device, NULL, &count, NULL);
    if (result < 0)
        return result;
    VkExtensionProperties *extensions = calloc((size_t)count + 1, sizeof *extensions);
    if (!extensions)
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    result =
        survey->device->vkEnumerateDeviceExtensionProperties(survey->device->physical_device, NULL, &count, extensions);
    for (uint32_t i = 0; result >= 0 && i < count; i++)
        if (!survey->enabled || switch_has_extension(survey->enabled, extensions[i].extensionName))
            trait_list_add_feature(&survey->list, extensions[i].extensionName);
    free(extensions);
    return result;
}

static bool is_enabled(const Survey *survey, const Feature *feature)
{
    if (!survey->enabled)
        return true;
    const VkBool32 *member = switch_find(survey->enabled, feature);
    return member && *member;
}

static void add_switches(Survey *survey)
{
    SwitchStorage supported[SWITCH_STRUCTURE_COUNT] = { 0 };
    VkBaseOutStructure *last = &supported[0].header;
    last->sType = switch_structures[0].type;
    for (size_t i = 1; i < SWITCH_STRUCTURE_COUNT; i++) {
        const SwitchStructure *structure = &switch_structures[i];
        if (switch_is_core(structure, survey->version) || trait_list_has_feature(&survey->list, structure->extension)) {
            last = last->pNext = &supported[i].header;
            last->sType = structure->type;
        }
    }
    if (survey->version >= 11)
        survey->device->vkGetPhysicalDeviceFeatures2(survey->device->physical_device, &supported[0].longest);
    else
        survey->device->vkGetPhysicalDeviceFeatures(survey->device->physical_device, &supported[0].longest.features);

    for (size_t row = 0; row < FEATURE_COUNT; row++) {
        const Feature *feature = &feature_table[row];
        const SwitchPlace *place = &switch_places[row];
        if (feature->kind == FEATURE_SWITCH && *switch_at(&supported[place->structure], place->offset) &&
            is_enabled(survey, feature))
            trait_list_add_feature(&survey->list, feature->name);
    }
}

static void add_properties(Survey *survey)
{
    VkPhysicalDeviceFloatControlsProperties controls = { VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FLOAT_CONTROLS_PROPERTIES };
    VkPhysicalDeviceSubgroupProperties subgroups = { VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES };
    VkPhysicalDeviceProperties2 properties = { VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &subgroups };
    if (survey->version >= 12 || trait_list_has_feature(&survey->list, FEATURE(VK_KHR_shader_float_controls)->name))
        subgroups.pNext = &controls;
    VkPhysicalDeviceSubgroupSizeControlProperties sizes = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_SIZE_CONTROL_PROPERTIES, &subgroups
    };
    if (trait_list_has_feature(&survey->list, FEATURE(subgroupSizeControl)->name))
        properties.pNext = &sizes;
    survey->device->vkGetPhysicalDeviceProperties2(survey->device->physical_device, &properties);

    trait_list_add_subgroup_size(&survey->list, subgroups.subgroupSize);
    if (sizes.requiredSubgroupSizeStages & VK_SHADER_STAGE_COMPUTE_BIT)
        for (uint32_t size = sizes.minSubgroupSize; size && size <= sizes.maxSubgroupSize; size *= 2)
            trait_list_add_subgroup_size(&survey->list, size);
    for (size_t i = 0; i < sizeof subgroup_operations / sizeof subgroup_operations[0]; i++)
        if (subgroups.supportedStages & VK_SHADER_STAGE_COMPUTE_BIT &&
            subgroups.supportedOperations & subgroup_operations[i].bit)
            trait_list_add_feature(&survey->list, subgroup_operations[i].feature->name);
    for (size_t i = 0; i < sizeof float_controls / sizeof float_controls[0]; i++)
        if (*switch_at(&controls, float_controls[i].offset))
            trait_list_add_feature(&survey->list, float_controls[i].feature->name);
}

static void add_limits(Survey *survey, const VkPhysicalDeviceLimits *limits)
{
    for (Limit limit = 0; limit < LIMIT_COUNT; limit++)
        if (trait_limits[limit].api == KILN_VULKAN)
            trait_list_add(&survey->list, KILN_TRAIT_LIMIT, trait_limits[limit].name,
                           *(const uint32_t *)((const char *)limits + limit_offsets[limit]));
}

KilnStatus vulkan_profile(const VulkanDevice *device, const VkDeviceCreateInfo *enabled, KilnProfile **profile,
                          KilnError *error)
{
    *profile = NULL;
    VkPhysicalDeviceProperties properties;
    device->vkGetPhysicalDeviceProperties(device->physical_device, &properties);
    /* An application may use no more than its instance's version, where 0 stands for 1.0. */
    uint32_t usable = device->api_version ? device->api_version : VK_API_VERSION_1_0;
    if (properties.apiVersion < usable)
        usable = properties.apiVersion;
    uint32_t version = KILN_MAKE_VERSION(VK_API_VERSION_MAJOR(usable), VK_API_VERSION_MINOR(usable));

    Survey survey = { device, enabled, trait_short_version(version) };
    VkResult result = add_extensions(&survey);
    if (result < 0) {
        trait_list_release(&survey.list);
        return ERROR_SET(error, KILN_ERROR_DEVICE, "cannot list the device's extensions (VkResult %d)", (int)result);
    }
    trait_list_add(&survey.list, KILN_TRAIT_API_VERSION, "", version);
    add_switches(&survey);
    if (survey.version >= 11)
        add_properties(&survey);
    add_limits(&survey, &properties.limits);
    return trait_list_finish(&survey.list, KILN_VULKAN, properties.deviceName, profile, error);
}
