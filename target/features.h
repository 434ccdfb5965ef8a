/* The one table of device features, whose rows are in features.def. Profiles read it to learn what a device grants, and
 * targets what a module may use. Code names a row as FEATURE(cl_khr_fp64); bundles and profiles hold strings, which may
 * name what the table lacks. */
#ifndef KILN_TARGET_FEATURES_H
#define KILN_TARGET_FEATURES_H

#include <kiln/kiln.h>

#include "util/names.h"

typedef enum FeatureKind {
    FEATURE_CORE,      /* what a version of the API grants by itself; no target names it and no device lists it */
    FEATURE_EXTENSION, /* cl_... or VK_...; a Vulkan application must enable it, unless its version includes it */
    FEATURE_LANGUAGE,  /* __opencl_c_... */
    FEATURE_SWITCH,    /* a Vulkan feature: the application must enable it, even where it is mandatory */
    FEATURE_PROPERTY,  /* something that a device reports, and that needs no enabling */
} FeatureKind;

typedef struct FeatureCapability {
    const char *name;
    uint32_t number;
} FeatureCapability;

/* An instruction that needs a feature, where its capability does not tell which. What does not apply is 0. */
typedef struct FeatureUse {
    uint32_t opcode;
    uint32_t operand; /* its scope, storage class or execution mode */
    uint32_t bits;    /* of its scalar type */
} FeatureUse;

/* The longest list in a row. Each list ends with a NULL. */
enum { FEATURE_MAX_NAMES = 4 };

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
    /* OpenCL features only: +all leaves it out, since no source needs it. */
    bool is_hint;
    /* Vulkan features only: +all has it although it is no counterpart, for OpenCL C's types and floating-point rules.
     */
    bool serves_opencl_c;
    /* With that feature, a module may demand this one although the target does not name it. */
    const struct Feature *comes_with;

    /* What a module may then declare and do. */
    const FeatureCapability *capabilities;
    size_t capability_count;
    const char *extensions[FEATURE_MAX_NAMES + 1];
    const char *instruction_set;
    FeatureUse use;

    /* Features of the same API that every device with this one has too. Synonyms imply each other. */
    const struct Feature *implies[FEATURE_MAX_NAMES + 1];
    /* The other API's features that together amount to this one. With none, and not emulated, it has no such thing. */
    const struct Feature *counterparts[FEATURE_MAX_NAMES + 1];

    /* A macro besides its name by which a source tests for it, or NULL. */
    const char *other_macro;
    /* The types, constants and functions that clang declares for it: names between spaces, where a final "*" stands for
     * any ending. NULL if it may change any source. */
    const char *declares;
    /* It also adds what is spelled like other code, such as a longer read_imagef, or ^ for blocks. */
    bool declares_more;
    /* The width of the floating-point type that it adds, or 0. */
    uint8_t float_bits;
} Feature;

enum {
#define ANY_FEATURE(row, ...) row,
#include "target/features.def"
    FEATURE_COUNT
};

extern const Feature feature_table[FEATURE_COUNT];

#define FEATURE(name) (&feature_table[FEATURE_ROW_##name])

enum {
#define SPIRV_EXTENSION(name, ...) EXTENSION_ROW_##name,
#include "target/features.def"
};

/* The name of a SPIR-V extension as a string. It compiles only if the extension has a row. */
#define EXTENSION_NAME(name) ((void)EXTENSION_ROW_##name, #name)

static inline size_t feature_row(const Feature *feature)
{
    return (size_t)(feature - feature_table);
}

/* Bits of CL_DEVICE_ATOMIC_FENCE_CAPABILITIES. Profiles and requirements name them, but no target does. */
#define FEATURE_FENCE_SEQ_CST "fence_order_seq_cst"
#define FEATURE_FENCE_DEVICE "fence_scope_device"
#define FEATURE_FENCE_ALL_DEVICES "fence_scope_all_devices"
/* Likewise, a size of subgroups that a kernel can demand: a format for printf. */
#define FEATURE_SUBGROUP_SIZE "subgroupSize%u"

/* For a name from outside: NULL if the table lacks it. */
const Feature *feature_find(const char *name);
/* NULL if the instruction needs none on this API. */
const Feature *feature_for_use(KilnApi api, FeatureUse use);
/* Atomics that need the same feature are one use. */
FeatureUse feature_atomic_use(uint32_t opcode, bool is_float, uint32_t bits, bool is_local);
/* api_version is 10 * major + minor. */
bool feature_is_mandatory(const Feature *feature, uint32_t api_version);
/* For `implies` and `counterparts`. */
bool feature_list_has(const Feature *const *list, const Feature *feature);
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
