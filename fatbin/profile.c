/* Profiles: the traits that a device reported, and all that follows from them. */
#include <spirv/unified1/spirv.h>
#include <stdlib.h>
#include <string.h>

#include "fatbin/format.h"
#include "spirv/enumerants.h"
#include "target/features.h"
#include "target/trait.h"
#include "util/error.h"

/* Both lists are normalised. The profile, its lists and its strings are one allocation. */
struct KilnProfile {
    KilnApi api;
    const char *name;
    KilnTrait *given, *all;
    size_t given_count, all_count;
};

/* The newest SPIR-V that each version of Vulkan takes. */
static const struct {
    uint8_t vulkan, spirv_minor;
    const Feature *feature; /* if it takes one */
} vulkan_spirv[] = { { 10, 0 }, { 11, 3 }, { 11, 4, FEATURE(VK_KHR_spirv_1_4) }, { 12, 5 }, { 13, 6 } };

enum { MAX_SPIRV_VERSIONS = 7, MAX_TRAITS = 1 << 16 };

static bool was_given(const KilnProfile *profile, KilnTraitKind kind, const char *name)
{
    return trait_find_at_least(profile->given, profile->given_count, &(KilnTrait){ kind, name, 0 });
}

static void add(KilnProfile *profile, KilnTraitKind kind, const char *name, uint64_t value)
{
    profile->all[profile->all_count++] = (KilnTrait){ kind, name, value };
}

/* An upper bound on what derive adds. */
static size_t most_derived(void)
{
    size_t count = 2 * MAX_SPIRV_VERSIONS + LIMIT_COUNT + 2;
    for (size_t i = 0; i < FEATURE_COUNT; i++) {
        const Feature *feature = &feature_table[i];
        count += 2 + feature->capability_count;
        for (const char *const *extension = feature->extensions; *extension; extension++)
            count++;
    }
    return count;
}

/* A synonym will do, but mere implication proves nothing: a driver may list an image extension and have no images. */
static bool has_feature(const KilnProfile *profile, const Feature *feature, uint32_t version)
{
    if (was_given(profile, KILN_TRAIT_FEATURE, feature->name))
        return true;
    if (feature_is_mandatory(feature, version) && feature->kind != FEATURE_SWITCH && !feature->full_profile_only)
        return true;
    for (const Feature *const *implied = feature->implies; *implied; implied++)
        if (was_given(profile, KILN_TRAIT_FEATURE, (*implied)->name) && feature_list_has((*implied)->implies, feature))
            return true;
    return false;
}

/* translate/ refuses the instructions of these, whatever the device has. */
static bool is_lost_in_translation(const KilnProfile *profile, uint32_t capability)
{
    return (capability == SpvCapabilityDeviceEnqueue || capability == SpvCapabilityNamedBarrier ||
            capability == SpvCapabilityPipeStorage) &&
           was_given(profile, KILN_TRAIT_FEATURE, KILN_FEATURE_TRANSLATION);
}

static void add_grants(KilnProfile *profile, const Feature *feature)
{
    for (size_t i = 0; i < feature->capability_count; i++)
        if (!is_lost_in_translation(profile, feature->capabilities[i].number))
            add(profile, KILN_TRAIT_CAPABILITY, "", feature->capabilities[i].number);
    for (const char *const *extension = feature->extensions; *extension; extension++)
        add(profile, KILN_TRAIT_EXTENSION, *extension, 0);
    if (feature->instruction_set)
        add(profile, KILN_TRAIT_INSTRUCTION_SET, feature->instruction_set, 0);
}

static void add_vulkan_basics(KilnProfile *profile, uint32_t version)
{
    add(profile, KILN_TRAIT_CAPABILITY, "", SpvCapabilityMatrix);
    unsigned minor = 0;
    for (size_t i = 0; i < sizeof vulkan_spirv / sizeof vulkan_spirv[0]; i++) {
        const Feature *feature = vulkan_spirv[i].feature;
        if (version >= vulkan_spirv[i].vulkan && (!feature || was_given(profile, KILN_TRAIT_FEATURE, feature->name)))
            for (; minor <= vulkan_spirv[i].spirv_minor; minor++)
                add(profile, KILN_TRAIT_SPIRV_VERSION, "", KILN_MAKE_VERSION(1, minor));
    }
}

/* PoCL lists GroupNonUniformBallot but not the GroupNonUniform that it declares implicitly. Other implications cannot
 * be followed: it lists SubgroupDispatch, which declares DeviceEnqueue, and has no device queues. */
static void add_omitted_capabilities(KilnProfile *profile)
{
    bool is_implied = false;
    for (size_t i = 0; i < profile->given_count; i++)
        is_implied |=
            profile->given[i].kind == KILN_TRAIT_CAPABILITY && capability_is_non_uniform(profile->given[i].value);
    if (is_implied)
        add(profile, KILN_TRAIT_CAPABILITY, "", SpvCapabilityGroupNonUniform);
}

/* Each version of SPIR-V includes the earlier ones. Intel's drivers before 2024 list only the last that they take. */
static void add_earlier_versions(KilnProfile *profile)
{
    for (unsigned minor = 0; minor < MAX_SPIRV_VERSIONS; minor++) {
        const KilnTrait version = { KILN_TRAIT_SPIRV_VERSION, "", KILN_MAKE_VERSION(1, minor) };
        if (trait_find_at_least(profile->given, profile->given_count, &version))
            add(profile, version.kind, version.name, version.value);
    }
}

static void derive(KilnProfile *profile)
{
    const KilnTrait *api_version =
        trait_find_at_least(profile->given, profile->given_count, &(KilnTrait){ KILN_TRAIT_API_VERSION, "", 0 });
    uint32_t version = api_version ? trait_short_version(api_version->value) : 10;
    bool lists_its_own = was_given(profile, KILN_TRAIT_CAPABILITY, "");

    for (size_t i = 0; i < FEATURE_COUNT; i++) {
        const Feature *feature = &feature_table[i];
        if (feature->api != profile->api || !has_feature(profile, feature, version))
            continue;
        add(profile, KILN_TRAIT_FEATURE, feature->name, 0);
        if (!lists_its_own)
            add_grants(profile, feature);
    }
    add_omitted_capabilities(profile);
    add_earlier_versions(profile);
    if (profile->api == KILN_VULKAN)
        add_vulkan_basics(profile, version);
    for (unsigned i = 0; i < LIMIT_COUNT; i++)
        if (trait_limits[i].api == profile->api && !was_given(profile, KILN_TRAIT_LIMIT, trait_limits[i].name))
            add(profile, KILN_TRAIT_LIMIT, trait_limits[i].name, trait_limits[i].guaranteed);
}

static const char *copy_string(char **space, const char *text)
{
    size_t size = strlen(or_empty(text)) + 1;
    char *copy = memcpy(*space, or_empty(text), size);
    *space += size;
    return copy;
}

KilnStatus kiln_profile_create(KilnApi api, const char *device_name, const KilnTrait *traits, size_t count,
                               KilnProfile **profile, KilnError *error)
{
    if (profile)
        *profile = NULL;
    if (!profile || (!traits && count))
        return ERROR_NULL_ARGUMENT(error);
    if (api != KILN_OPENCL && api != KILN_VULKAN)
        return ERROR_SET(error, KILN_ERROR_ARGUMENT, "%d is neither KILN_OPENCL nor KILN_VULKAN", (int)api);
    if (count > MAX_TRAITS)
        return ERROR_SET(error, KILN_ERROR_UNSUPPORTED, "a profile may have at most %d traits", MAX_TRAITS);

    size_t text_size = strlen(or_empty(device_name)) + 1, trait_count = 2 * count + most_derived();
    for (size_t i = 0; i < count; i++)
        text_size += strlen(or_empty(traits[i].name)) + 1;
    struct {
        KilnProfile profile;
        KilnTrait traits[];
    } *block = malloc(sizeof *block + trait_count * sizeof(KilnTrait) + text_size);
    if (!block)
        return ERROR_NO_MEMORY(error);

    KilnProfile *made = &block->profile;
    char *text = (char *)&block->traits[trait_count];
    *made = (KilnProfile){ api, copy_string(&text, device_name), .given = block->traits, .all = block->traits + count };
    for (size_t i = 0; i < count; i++)
        made->given[i] = (KilnTrait){ traits[i].kind, copy_string(&text, traits[i].name), traits[i].value };
    made->all_count = made->given_count = trait_normalise(made->given, count);
    memcpy(made->all, made->given, made->given_count * sizeof(KilnTrait));
    derive(made);
    made->all_count = trait_normalise(made->all, made->all_count);
    *profile = made;
    return KILN_OK;
}

void kiln_profile_destroy(KilnProfile *profile)
{
    free(profile);
}

KilnApi kiln_profile_api(const KilnProfile *profile)
{
    return profile->api;
}

const char *kiln_profile_name(const KilnProfile *profile)
{
    return profile->name;
}

const KilnTrait *kiln_profile_traits(const KilnProfile *profile, size_t *count)
{
    *count = profile->given_count;
    return profile->given;
}

bool kiln_profile_has(const KilnProfile *profile, KilnTraitKind kind, const char *name, uint64_t value)
{
    const KilnTrait *found =
        trait_find_at_least(profile->all, profile->all_count, &(KilnTrait){ kind, or_empty(name), value });
    return found && (found->value == value || trait_is_minimum(kind));
}
