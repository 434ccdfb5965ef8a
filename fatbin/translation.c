/* What a device without SPIR-V can run once the OpenCL loader translates modules to OpenCL C. */
#include <stdlib.h>
#include <string.h>

#include "target/features.h"
#include "target/trait.h"
#include "util/error.h"

enum { SPIRV_MINORS = 7, FIRST_NEWER_LANGUAGE = 20 };

/* The translation needs nothing of the device for these, or only the feature that the source would. */
static const struct {
    const Feature *provided, *with;
} provisions[] = {
    { FEATURE(cl_khr_expect_assume) },
    { FEATURE(cl_khr_spirv_no_integer_wrap_decoration) },
    { FEATURE(cl_khr_spirv_linkonce_odr) },
    { FEATURE(cl_khr_spirv_extended_debug_info) },
    { FEATURE(cl_intel_spirv_subgroups), FEATURE(cl_intel_subgroups) },
};
enum { PROVISION_COUNT = sizeof provisions / sizeof provisions[0] };

static bool has(const KilnProfile *profile, const char *feature)
{
    return kiln_profile_has(profile, KILN_TRAIT_FEATURE, feature, 0);
}

static bool is_wanted(const KilnProfile *device)
{
    size_t count;
    const KilnTrait *traits = kiln_profile_traits(device, &count);
    const char *always = getenv("KILN_OPENCL_TRANSLATE");
    return kiln_profile_api(device) == KILN_OPENCL && has(device, "CL1.2") &&
           ((always && strcmp(always, "1") == 0) ||
            !trait_find_at_least(traits, count, &(KilnTrait){ KILN_TRAIT_SPIRV_VERSION, "", 0 }));
}

/* A device may have OpenCL 2's features and yet compile only OpenCL C 1.2, which cannot reach them. */
static size_t copy_for_source(const KilnProfile *device, KilnTrait *copy)
{
    size_t count, kept = 0;
    const KilnTrait *traits = kiln_profile_traits(device, &count);
    bool is_old = !has(device, "CL2.0") && !has(device, "CL3.0");
    for (size_t i = 0; i < count; i++) {
        KilnTrait trait = traits[i];
        const Feature *feature = trait.kind == KILN_TRAIT_FEATURE ? feature_find(trait.name) : NULL;
        if (is_old && trait.kind == KILN_TRAIT_API_VERSION)
            trait.value = KILN_MAKE_VERSION(1, 2);
        if (trait.kind != KILN_TRAIT_CAPABILITY && trait.kind != KILN_TRAIT_EXTENSION &&
            trait.kind != KILN_TRAIT_INSTRUCTION_SET &&
            !(is_old && feature && feature->mandatory == FIRST_NEWER_LANGUAGE))
            copy[kept++] = trait;
    }
    return kept;
}

KilnStatus kiln_profile_with_translation(const KilnProfile *device, KilnProfile **profile, KilnError *error)
{
    if (profile)
        *profile = NULL;
    if (!device || !profile)
        return ERROR_NULL_ARGUMENT(error);
    size_t count;
    const KilnTrait *own = kiln_profile_traits(device, &count);
    if (!is_wanted(device))
        return kiln_profile_create(kiln_profile_api(device), kiln_profile_name(device), own, count, profile, error);

    KilnTrait *traits = calloc(count + 1 + SPIRV_MINORS + PROVISION_COUNT, sizeof *traits);
    if (!traits)
        return ERROR_NO_MEMORY(error);
    count = copy_for_source(device, traits);
    traits[count++] = (KilnTrait){ KILN_TRAIT_FEATURE, KILN_FEATURE_TRANSLATION, 0 };
    for (unsigned minor = 0; minor < SPIRV_MINORS; minor++)
        traits[count++] = (KilnTrait){ KILN_TRAIT_SPIRV_VERSION, "", KILN_MAKE_VERSION(1, minor) };
    for (size_t i = 0; i < PROVISION_COUNT; i++)
        if (!provisions[i].with || has(device, provisions[i].with->name))
            traits[count++] = (KilnTrait){ KILN_TRAIT_FEATURE, provisions[i].provided->name, 0 };
    KilnStatus status = kiln_profile_create(KILN_OPENCL, kiln_profile_name(device), traits, count, profile, error);
    free(traits);
    return status;
}
