/* From a variant's requirements back to the features and extensions that an application must enable. */
#include <spirv/unified1/spirv.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/vulkan/calls.h"
#include "runtime/vulkan/program.h"
#include "runtime/vulkan/switches.h"
#include "spirv/enumerants.h"
#include "target/features.h"
#include "target/trait_list.h"
#include "util/error.h"

struct KilnVulkanFeatures {
    TraitList wanted; /* the names of features and extensions */
    SwitchStorage structures[SWITCH_STRUCTURE_COUNT];
    VkPhysicalDeviceFeatures basic;
    bool has_device_scope;   /* the device supports vulkanMemoryModelDeviceScope */
    const char **extensions; /* the application's and these, once merged */
    size_t extension_capacity;
};

typedef struct Chooser {
    const KilnProfile *supported;
    uint32_t version; /* 10 * major + minor */
    TraitList *wanted;
} Chooser;

static bool is_extension(const char *name)
{
    return strncmp(name, "VK_", strlen("VK_")) == 0;
}

static void want(const Chooser *chooser, const char *name);

static void want_provider(const Chooser *chooser, const Feature *feature)
{
    const SwitchStructure *structure = &switch_structures[switch_places[feature_row(feature)].structure];
    if (switch_is_core(structure, chooser->version))
        return;
    want(chooser, structure->extension);
    if (structure->prerequisite)
        want(chooser, structure->prerequisite);
}

/* With all that it depends on. What the device lacks, or has without being asked, is left out. */
static void want(const Chooser *chooser, const char *name)
{
    const Feature *feature = feature_find(name);
    if (chooser->wanted->out_of_memory || trait_list_has_feature(chooser->wanted, name) ||
        !kiln_profile_has(chooser->supported, KILN_TRAIT_FEATURE, name, 0) ||
        (feature && feature->kind != FEATURE_SWITCH && feature_is_mandatory(feature, chooser->version)))
        return;
    trait_list_add_feature(chooser->wanted, name);
    if (feature && feature->kind == FEATURE_SWITCH)
        want_provider(chooser, feature);
    for (size_t i = 0; feature && feature->implies[i]; i++)
        want(chooser, feature->implies[i]->name);
}

static void want_grant(const Chooser *chooser, const KilnTrait *trait)
{
    const Feature *first = NULL;
    for (size_t i = 0; i < FEATURE_COUNT; i++) {
        const Feature *feature = &feature_table[i];
        if (feature->api != KILN_VULKAN || !feature_grants(feature, trait))
            continue;
        if (trait_list_has_feature(chooser->wanted, feature->name))
            return;
        if (!first && kiln_profile_has(chooser->supported, KILN_TRAIT_FEATURE, feature->name, 0))
            first = feature;
    }
    if (first)
        want(chooser, first->name);
}

static bool uses_subgroups(const KilnVariant *variant)
{
    for (size_t i = 0; i < variant->requirement_count; i++) {
        const KilnTrait *trait = &variant->requirements[i];
        if (trait->kind == KILN_TRAIT_CAPABILITY && capability_is_non_uniform(trait->value))
            return true;
    }
    for (size_t i = 0; i < variant->kernel_count; i++)
        if (variant->kernels[i]->required_subgroup_size)
            return true;
    return false;
}

static void want_requirements(const Chooser *chooser, const KilnVariant *variant)
{
    /* The most precise first, so that what they grant anyway asks for nothing more. */
    static const KilnTraitKind order[] = { KILN_TRAIT_FEATURE, KILN_TRAIT_CAPABILITY, KILN_TRAIT_EXTENSION,
                                           KILN_TRAIT_SPIRV_VERSION };
    for (size_t i = 0; i < sizeof order / sizeof order[0]; i++) {
        for (size_t j = 0; j < variant->requirement_count; j++) {
            const KilnTrait *trait = &variant->requirements[j];
            if (trait->kind != order[i])
                continue;
            if (trait->kind == KILN_TRAIT_FEATURE)
                want(chooser, trait->name);
            else if (trait->kind != KILN_TRAIT_SPIRV_VERSION)
                want_grant(chooser, trait);
            else if (trait->value == KILN_MAKE_VERSION(1, 4))
                want(chooser, FEATURE(VK_KHR_spirv_1_4)->name);
        }
    }
    if (uses_subgroups(variant)) {
        want(chooser, FEATURE(subgroupSizeControl)->name);
        want(chooser, FEATURE(computeFullSubgroups)->name);
    }
    if (trait_list_has_feature(chooser->wanted, FEATURE(shaderFloat64)->name))
        want(chooser, FEATURE(shaderDenormPreserveFloat64)->name);
    /* A device that has it demands it. */
    want(chooser, "VK_KHR_portability_subset");
}

static bool has_listed_values(const KilnVariant *variant)
{
    for (size_t i = 0; i < variant->parameter_count; i++)
        if (variant->parameters[i]->value_count)
            return true;
    return false;
}

/* Any of the values may be loaded later. The defaults need not be among those that the device can run. */
static KilnStatus want_variants(const Chooser *chooser, const KilnBundle *bundle, KilnError *error)
{
    const KilnVariant *variant;
    KilnStatus status = kiln_bundle_select_kernels(bundle, chooser->supported, NULL, 0, &variant, error);
    if (status == KILN_OK)
        want_requirements(chooser, variant);
    for (size_t i = 0; (variant = kiln_bundle_variant(bundle, i)); i++) {
        if (!has_listed_values(variant) || program_check_some_kernel(variant, chooser->supported, NULL))
            continue;
        want_requirements(chooser, variant);
        status = KILN_OK;
    }
    return status;
}

static KilnStatus choose(const KilnBundle *bundle, const KilnProfile *supported, KilnVulkanFeatures *features,
                         KilnError *error)
{
    Chooser chooser = { supported, 10, &features->wanted };
    while (chooser.version < 19 &&
           kiln_profile_has(supported, KILN_TRAIT_API_VERSION, NULL, KILN_MAKE_VERSION(1, chooser.version - 9)))
        chooser.version++;
    KilnStatus status = want_variants(&chooser, bundle, error);
    if (status != KILN_OK)
        return status;
    features->has_device_scope =
        kiln_profile_has(supported, KILN_TRAIT_FEATURE, FEATURE(vulkanMemoryModelDeviceScope)->name, 0);

    kiln_profile_traits(supported, &features->extension_capacity);
    features->extensions = (const char **)calloc(features->extension_capacity, sizeof *features->extensions);
    return features->wanted.out_of_memory || !features->extensions ? ERROR_NO_MEMORY(error) : KILN_OK;
}

KilnStatus vulkan_features_create(const KilnBundle *bundle, const VulkanDevice *device, KilnVulkanFeatures **features,
                                  KilnError *error)
{
    *features = calloc(1, sizeof **features);
    if (!*features)
        return ERROR_NO_MEMORY(error);
    KilnProfile *supported;
    KilnStatus status = vulkan_profile(device, NULL, &supported, error);
    if (status == KILN_OK)
        status = choose(bundle, supported, *features, error);
    kiln_profile_destroy(supported);
    if (status != KILN_OK) {
        kiln_vulkan_features_destroy(*features);
        *features = NULL;
    }
    return status;
}

/* Vulkan forbids naming a feature in two structures, so one is added only if the application has none that holds it. */
static void switch_on(KilnVulkanFeatures *features, VkDeviceCreateInfo *info, const Feature *feature)
{
    size_t index = switch_places[feature_row(feature)].structure;
    const SwitchStructure *structure = &switch_structures[index];
    if (index == SWITCH_IN_Features2 && info->pEnabledFeatures) {
        features->basic = *info->pEnabledFeatures;
        info->pEnabledFeatures = &features->basic;
    }
    if (!switch_find(info, feature)) {
        VkBaseOutStructure *link = &features->structures[index].header;
        *link = (VkBaseOutStructure){ structure->type, (VkBaseOutStructure *)info->pNext };
        info->pNext = link;
    }
    *switch_find(info, feature) = VK_TRUE;
}

/* There is room for all that the device supports. A list that overflows names something else, and fails regardless. */
static void add_extension(KilnVulkanFeatures *features, VkDeviceCreateInfo *merged, const char *name)
{
    if (merged->enabledExtensionCount < features->extension_capacity && !switch_has_extension(merged, name))
        features->extensions[merged->enabledExtensionCount++] = name;
}

/* With vulkanMemoryModel on, even a module of the older model needs this for its atomics on global memory. */
static void allow_device_scope(KilnVulkanFeatures *features, VkDeviceCreateInfo *info)
{
    const VkBool32 *model = switch_find(info, FEATURE(vulkanMemoryModel));
    if (model && *model)
        switch_on(features, info, FEATURE(vulkanMemoryModelDeviceScope));
}

void kiln_vulkan_features_enable(KilnVulkanFeatures *features, VkDeviceCreateInfo *info)
{
    const TraitList *wanted = &features->wanted;
    VkDeviceCreateInfo merged = { .ppEnabledExtensionNames = features->extensions };
    for (uint32_t i = 0; i < info->enabledExtensionCount; i++)
        add_extension(features, &merged, info->ppEnabledExtensionNames[i]);
    for (size_t i = 0; i < wanted->count; i++)
        if (is_extension(wanted->traits[i].name))
            add_extension(features, &merged, wanted->traits[i].name);
    info->ppEnabledExtensionNames = merged.ppEnabledExtensionNames;
    info->enabledExtensionCount = merged.enabledExtensionCount;

    for (size_t row = 0; row < FEATURE_COUNT; row++)
        if (feature_table[row].kind == FEATURE_SWITCH && trait_list_has_feature(wanted, feature_table[row].name))
            switch_on(features, info, &feature_table[row]);
    if (features->has_device_scope)
        allow_device_scope(features, info);
}

void kiln_vulkan_features_destroy(KilnVulkanFeatures *features)
{
    if (!features)
        return;
    trait_list_release(&features->wanted);
    free((void *)features->extensions);
    free(features);
}
