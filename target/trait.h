/* What the reader, profiles, selection and the writer all need to know about traits. */
#ifndef KILN_TARGET_TRAIT_H
#define KILN_TARGET_TRAIT_H

#include <kiln/kiln.h>

#include "util/names.h"

enum { TRAIT_MAX_REQUIREMENTS = 1024 }; /* of a variant; the bundle format fixes it */

/* The limits that kiln records. Vulkan's are members of VkPhysicalDeviceLimits. */
typedef enum Limit {
    LIMIT_LOCAL_MEMORY,
    LIMIT_WORK_GROUP_SIZE,
    LIMIT_PUSH_CONSTANTS,
    LIMIT_SHARED_MEMORY,
    LIMIT_DESCRIPTOR_SETS,
    LIMIT_STORAGE_BUFFERS,
    LIMIT_UNIFORM_BUFFERS,
    LIMIT_STORAGE_IMAGES,
    LIMIT_SAMPLED_IMAGES,
    LIMIT_SAMPLERS,
    LIMIT_INVOCATIONS,
    LIMIT_SIZE_X,
    LIMIT_SIZE_Y,
    LIMIT_SIZE_Z,
    LIMIT_COUNT
} Limit;

typedef struct LimitFacts {
    const char *name;
    KilnApi api;
    uint32_t guaranteed; /* by every device */
} LimitFacts;

extern const LimitFacts trait_limits[LIMIT_COUNT];

/* By kind, then name, then value: the order of the format. It suits qsort and bsearch. */
int trait_compare(const void *first, const void *second);
/* Sorts in place, drops repeats and each minimum that a greater one includes, and returns the new count. */
size_t trait_normalise(KilnTrait *traits, size_t count);
/* Among sorted traits, the one of the same kind and name with the least value that is at least wanted's; or NULL. */
const KilnTrait *trait_find_at_least(const KilnTrait *traits, size_t count, const KilnTrait *wanted);
/* Whether to require the sorted traits is to require this one too. A higher version or limit includes a lower. */
bool trait_is_included(const KilnTrait *traits, size_t count, const KilnTrait *wanted);
/* Whether a greater value includes a lesser. */
bool trait_is_minimum(uint32_t kind);
/* Whether every device that takes SPIR-V through the API has it. */
bool trait_is_universal(KilnApi api, const KilnTrait *trait);

enum { TRAIT_TEXT_SIZE = 160 };
/* For people: "SPIR-V 1.4", "capability Float16", "maxPushConstantsSize >= 256". Returns text. */
const char *trait_describe(KilnApi api, const KilnTrait *trait, char text[TRAIT_TEXT_SIZE]);
/* "OpenCL" or "Vulkan". */
const char *trait_api_name(KilnApi api);

/* A KILN_MAKE_VERSION as 10 * major + minor, which is how features and targets count. */
static inline uint32_t trait_short_version(uint64_t version)
{
    uint32_t minor = version >> 8 & 0xFF;
    return 10 * (uint32_t)(version >> 16 & 0xFF) + (minor < 9 ? minor : 9);
}

#endif
