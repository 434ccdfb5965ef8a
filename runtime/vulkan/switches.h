/* Where in Vulkan's structures each feature that an application switches on is found. */
#ifndef KILN_RUNTIME_VULKAN_SWITCHES_H
#define KILN_RUNTIME_VULKAN_SWITCHES_H

#include <kiln/vulkan.h>

#include "target/features.h"
#include "util/names.h"

enum {
    SWITCH_IN_Features2,
#define VULKAN_STRUCTURE(name, ...) SWITCH_IN_##name,
#include "target/features.def"
    SWITCH_STRUCTURE_COUNT
};

/* Room for any structure of features: each is this header and then only VkBool32s, and none is longer than this one. */
typedef union SwitchStorage {
    VkBaseOutStructure header;
    VkPhysicalDeviceFeatures2 longest;
} SwitchStorage;

typedef struct SwitchPlace {
    uint8_t structure;
    uint16_t offset;
    uint16_t core_offset; /* in the VkPhysicalDeviceVulkan1NFeatures of the structure's core version */
} SwitchPlace;

typedef struct SwitchStructure {
    VkStructureType type;
    uint8_t core_version;     /* 10 * major + minor, or 0 */
    const char *extension;    /* what provides it before that, or NULL */
    const char *prerequisite; /* an extension that this one needs, or NULL */
} SwitchStructure;

extern const SwitchStructure switch_structures[SWITCH_STRUCTURE_COUNT];
/* For each row of the table of features that is a FEATURE_SWITCH. */
extern const SwitchPlace switch_places[FEATURE_COUNT];

static inline VkBool32 *switch_at(const void *structure, size_t offset)
{
    return (VkBool32 *)((const char *)structure + offset);
}

static inline bool switch_is_core(const SwitchStructure *structure, uint32_t version)
{
    return structure->core_version && version >= structure->core_version;
}

/* The member that stands for the switch in what a device is created with, or NULL if no structure there has it. */
VkBool32 *switch_find(const VkDeviceCreateInfo *info, const Feature *feature);

/* Whether the list of enabled extensions holds this one. */
bool switch_has_extension(const VkDeviceCreateInfo *info, const char *extension);

#endif
