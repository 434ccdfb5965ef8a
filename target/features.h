/* The one table of device features. Profiles read it to learn what a device grants, and targets what a module may use.
 */
#ifndef KILN_TARGET_FEATURES_H
#define KILN_TARGET_FEATURES_H

#include <kiln/kiln.h>

#include "spirv/capabilities.h"
#include "util/names.h"

typedef enum FeatureKind {
    FEATURE_CORE,      /* what a version of the API grants by itself; no target names it and no device lists it */
    FEATURE_EXTENSION, /* cl_... or VK_...; a Vulkan application must enable it, unless its version includes it */
    FEATURE_LANGUAGE,  /* __opencl_c_... */
    FEATURE_SWITCH,    /* a Vulkan feature: the application must enable it, even where it is mandatory */
    FEATURE_PROPERTY,  /* something that a device reports, and that needs no enabling */
} FeatureKind;

/* The longest lists in the table. Each list ends with a NULL or a 0. */
enum { FEATURE_MAX_NAMES = 4, FEATURE_MAX_CAPABILITIES = 12 };

typedef struct Feature {
    const char *name;
    KilnApi api;
    FeatureKind kind;
    /* Every device has it from this version on (10 * major + minor; 0 for never), unless it is optional again since. */
    uint8_t mandatory, optional_again;
    bool full_profile_only; /* mandatory but for OpenCL's embedded profile, so a device must still report it */
    /* OpenCL features only: kiln provides it on every Vulkan device. */
    bool emulated;
    /* Emulated only for a target that names it: sources that test for it assume more of the device than it says. */
    bool only_if_named;
    /* What a module may then declare. Matrix, which is 0, is never listed: Shader implies it. */
    uint16_t capabilities[FEATURE_MAX_CAPABILITIES + 1];
    const char *extensions[FEATURE_MAX_NAMES + 1];
    const char *instruction_set;
    /* Features of the same API that every device with this one has too. Synonyms imply each other. */
    const char *implies[FEATURE_MAX_NAMES + 1];
    /* The other API's features that together amount to this one. With none, and not emulated, it has no such thing. */
    const char *counterparts[FEATURE_MAX_NAMES + 1];
} Feature;

/* Bits of CL_DEVICE_ATOMIC_FENCE_CAPABILITIES. Profiles and requirements name them, but no target does. */
#define FEATURE_FENCE_SEQ_CST "fence_order_seq_cst"
#define FEATURE_FENCE_DEVICE "fence_scope_device"
#define FEATURE_FENCE_ALL_DEVICES "fence_scope_all_devices"
/* Likewise, a size of subgroups that a kernel can demand: a format for printf. */
#define FEATURE_SUBGROUP_SIZE "subgroupSize%u"

extern const Feature feature_table[];
extern const size_t feature_count;

/* NULL if the table lacks it. */
const Feature *feature_find(const char *name);
/* api_version is 10 * major + minor. */
bool feature_is_mandatory(const Feature *feature, uint32_t api_version);
/* Whether a list that ends with NULL, such as `implies`, holds the name. */
bool feature_list_has(const char *const *names, const char *name);
bool feature_grants_capability(const Feature *feature, uint32_t capability);
bool feature_grants_extension(const Feature *feature, const char *extension);
/* For a capability, an extension or an instruction set. */
bool feature_grants(const Feature *feature, const KilnTrait *trait);
/* The first feature of the API that grants it, or NULL. */
const Feature *feature_granting(KilnApi api, const KilnTrait *trait);
/* NULL or false for a capability that the table does not mention. */
const char *feature_capability_name(uint32_t capability);
bool feature_capability_number(const char *name, uint32_t *capability);

#endif
