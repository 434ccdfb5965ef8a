/* The words of the target language, apart from the device features of target/features.h. */
#ifndef KILN_TARGET_TABLES_H
#define KILN_TARGET_TABLES_H

#include "target/features.h"
#include "target/target.h"

typedef struct TargetEnvironment {
    const char *name;
    TargetApi api;
    uint32_t version;       /* 10 * major + minor */
    uint32_t default_spirv; /* the highest version when the spec gives none */
    uint32_t highest_spirv; /* the highest that spirv= may give */
} TargetEnvironment;

/* What becomes of code that asks for an extension which the target does not permit. */
typedef enum TargetFallback { TARGET_DROPPED, TARGET_LOWERED, TARGET_REFUSED } TargetFallback;

typedef struct TargetExtension {
    const char *name;
    TargetFallback fallback;
    bool by_name_only; /* --spirv-ext=+all leaves it out, since validators reject what it allows */
    /* Part of the message of a validator that knows the extension by name, but not what it allows; or NULL. */
    const char *old_validator_error;
} TargetExtension;

/* Both end with an empty row. The extensions are those that kiln knows more about than the grammar tells. */
extern const TargetEnvironment target_environments[];
extern const TargetExtension target_extensions[];

/* Whether +all switches the feature on for this API. */
bool target_all_includes(TargetApi api, const Feature *feature);
/* Whether a target of this API may name the feature. */
bool target_can_name(TargetApi api, const Feature *feature);

/* Every SPV_ name that a target may give, some more than once; NULL past the last. */
const char *target_known_extension(size_t index);

static inline KilnApi target_kiln_api(TargetApi api)
{
    return api == TARGET_VULKAN ? KILN_VULKAN : KILN_OPENCL;
}

#endif
