/* What a variant is compiled for: an environment, the features that are switched on, and settings. */
#ifndef KILN_TARGET_H
#define KILN_TARGET_H

#include <stdbool.h>
#include <stdint.h>

#include "backend/util/arena.h"

#define SPIRV_VERSION(major, minor) ((uint32_t)(major) << 16 | (uint32_t)(minor) << 8)

typedef enum TargetApi { TARGET_OPENCL, TARGET_VULKAN } TargetApi;

typedef struct Target {
    const char *spec; /* as shown to the user */
    TargetApi api;
    uint32_t api_version;     /* 10 * major + minor */
    uint32_t spirv_version;   /* the highest allowed, as in a module's header */
    uint32_t pointer_bits;    /* 32 or 64 */
    bool physical_addressing; /* Vulkan: global pointers are buffer device addresses */
} Target;

/* Returns NULL, or a sentence that says what is wrong with spec. */
const char *target_parse(Arena *arena, const char *spec, Target *target);

/* Whether a device feature is on, by either API's name: "cl_khr_fp64", "__opencl_c_subgroups", "shaderInt8". */
bool target_has_feature(const Target *target, const char *name);
/* Whether a module may declare the SpvCapability, or the "SPV_..." extension. */
bool target_allows_capability(const Target *target, uint32_t capability);
bool target_allows_extension(const Target *target, const char *name);
/* The feature whose addition would allow the capability, or NULL if this environment has none. */
const char *target_feature_for_capability(const Target *target, uint32_t capability);

#endif
