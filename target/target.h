/* What a variant is compiled for: an environment, the features that are switched on, and settings. */
#ifndef KILN_TARGET_TARGET_H
#define KILN_TARGET_TARGET_H

#include <stdbool.h>
#include <stdint.h>

#include "target/features.h"
#include "target/workarounds.h"
#include "util/vec.h"

#define SPIRV_VERSION(major, minor) ((uint32_t)(major) << 16 | (uint32_t)(minor) << 8)

/* The value of unless= that stands for every device of OpenCL 2.0 or later. */
#define TARGET_OPENCL_2 "opencl2.0"

/* The lanes of a warp in CUDA and HIP, on every device. */
enum { WARP_SIZE = 32 };

typedef enum TargetApi { TARGET_OPENCL, TARGET_VULKAN } TargetApi;

typedef enum TargetGrant {
    TARGET_OFF,
    TARGET_ON_DEMAND, /* through +all, say: a module that uses it runs on fewer devices */
    TARGET_CERTAIN,   /* mandatory, emulated or demanded: every device that is given this variant has it */
} TargetGrant;

typedef Vec(const char *) TargetNames;

typedef struct Target {
    const char *spec; /* as shown to the user */
    TargetApi api;
    uint32_t api_version;     /* 10 * major + minor */
    uint32_t spirv_version;   /* the highest allowed, as in a module's header. Never exceed 1.0 for a mere hint */
    uint32_t pointer_bits;    /* 32 or 64 */
    bool physical_addressing; /* Vulkan: global pointers are buffer device addresses */
    bool shader_samplers;     /* Vulkan: no read uses a sampler of the device */
    bool native_warps;        /* warps are subgroups of 32 */
    bool automatic;           /* +auto: it acts as +all, and the driver makes a variant for each combination */
    bool has_all;             /* the spec says +all or +auto */
    bool bits_given;          /* the spec says bits= */
    bool addressing_given;    /* the spec says addressing= */
    bool warps_given;         /* the spec says warps= */
    bool extension_given;     /* the spec says extension= */
    uint8_t *grants;          /* a TargetGrant for each row of the table of features */
    TargetNames demanded;     /* the device features that the spec names */
    TargetNames permitted;    /* +SPV_... */
    TargetNames forbidden;    /* -SPV_... */
    TargetNames defines;      /* NAME or NAME=VALUE */
    bool workarounds_off[WORKAROUND_COUNT];
} Target;

/* Returns NULL, or a sentence that says what is wrong with spec. */
const char *target_parse(Arena *arena, const char *spec, Target *target);

/* Whether a device feature is on, by either API's name: FEATURE(cl_khr_fp64), FEATURE(shaderInt8). */
static inline bool target_has_feature(const Target *target, const Feature *feature)
{
    return target->grants[feature_row(feature)] != TARGET_OFF;
}

/* Whether the spec names it. */
bool target_demands(const Target *target, const Feature *feature);

static inline bool target_works_around(const Target *target, WorkaroundId workaround)
{
    return !target->workarounds_off[workaround];
}

/* Each of these questions walks the table of features, so a pass asks once rather than for each instruction. */

/* Whether this API has a feature for the instruction, and it is on. */
bool target_allows_use(const Target *target, FeatureUse use);
/* The same, or the target names the SPIR-V extensions of that feature. */
bool target_allows_use_or_its_extension(const Target *target, FeatureUse use);
/* Whether a module may declare the SpvCapability, or the "SPV_..." extension. */
bool target_allows_capability(const Target *target, uint32_t capability);
bool target_allows_extension(const Target *target, const char *name);
/* The same, but not through +all alone. Where core instructions do as well, prefer the capability only if this holds.
 */
bool target_prefers_capability(const Target *target, uint32_t capability);
/* The feature or extension whose addition would allow the capability, or NULL if this environment has none. */
const char *target_feature_for_capability(const Target *target, uint32_t capability);

#endif
