/* The table of Vulkan's feature structures. */
#include "runtime/vulkan/switches.h"

#include <string.h>

/* The oldest supported headers lack it. */
enum { TYPE_VULKAN_1_4 = 55 };

#define TYPE(name) VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_##name

const SwitchStructure switch_structures[SWITCH_STRUCTURE_COUNT] = {
    [SWITCH_IN_Features2] = { TYPE(FEATURES_2), .core_version = 10 },
#define VULKAN_STRUCTURE(name, type, ...) [SWITCH_IN_##name] = { (VkStructureType)(type), __VA_ARGS__ },
#include "target/features.def"
};

/* Each form of a row's place becomes a macro and its arguments, to which the name of the member is added. */
#define BASIC PLACE_BASIC, Features2
#define IN(Structure) PLACE_IN, Structure
#define CORE(Structure, version) PLACE_CORE, Structure, version
#define AT(Structure, index, core_index) PLACE_AT, Structure, index, core_index
#define PLACE(member, macro, ...) macro(member, __VA_ARGS__)

#define OFFSET_AT(index) (offsetof(VkPhysicalDeviceFeatures2, features) + (index) * sizeof(VkBool32))
#define PLACE_BASIC(member, Structure) SWITCH_IN_##Structure, offsetof(VkPhysicalDevice##Structure, features.member)
#define PLACE_IN(member, Structure) SWITCH_IN_##Structure, offsetof(VkPhysicalDevice##Structure, member)
#define PLACE_CORE(member, Structure, version) \
    PLACE_IN(member, Structure), offsetof(VkPhysicalDeviceVulkan##version##Features, member)
#define PLACE_AT(member, Structure, index, core_index) SWITCH_IN_##Structure, OFFSET_AT(index), OFFSET_AT(core_index)

const SwitchPlace switch_places[FEATURE_COUNT] = {
#define VULKAN_FEATURE(name, place, ...) [FEATURE_ROW_##name] = { PLACE(name, place) },
#include "target/features.def"
};

/* The structure that gathers all the features of a core version. */
static bool gathers(VkStructureType type, uint32_t core_version)
{
    return (core_version == 11 && type == TYPE(VULKAN_1_1_FEATURES)) ||
           (core_version == 12 && type == TYPE(VULKAN_1_2_FEATURES)) ||
           (core_version == 13 && type == TYPE(VULKAN_1_3_FEATURES)) ||
           (core_version == 14 && type == (VkStructureType)TYPE_VULKAN_1_4);
}

VkBool32 *switch_find(const VkDeviceCreateInfo *info, const Feature *feature)
{
    const SwitchPlace *place = &switch_places[feature_row(feature)];
    const SwitchStructure *structure = &switch_structures[place->structure];
    if (place->structure == SWITCH_IN_Features2 && info->pEnabledFeatures)
        return switch_at(info->pEnabledFeatures, place->offset - OFFSET_AT(0));
    for (const VkBaseInStructure *link = info->pNext; link; link = link->pNext) {
        if (link->sType == structure->type)
            return switch_at(link, place->offset);
        if (gathers(link->sType, structure->core_version))
            return switch_at(link, place->core_offset);
    }
    return NULL;
}

bool switch_has_extension(const VkDeviceCreateInfo *info, const char *extension)
{
    for (uint32_t i = 0; i < info->enabledExtensionCount; i++)
        if (strcmp(info->ppEnabledExtensionNames[i], extension) == 0)
            return true;
    return false;
}
