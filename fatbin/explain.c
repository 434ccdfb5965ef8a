/* Says why a device cannot have a variant, or any. */
#include <inttypes.h>
#include <string.h>

#include "fatbin/select.h"
#include "target/features.h"
#include "target/trait.h"

static bool takes_spirv(const KilnProfile *profile)
{
    size_t count;
    const KilnTrait *traits = kiln_profile_traits(profile, &count);
    return kiln_profile_api(profile) == KILN_VULKAN ||
           trait_find_at_least(traits, count, &(KilnTrait){ KILN_TRAIT_SPIRV_VERSION, "", 0 });
}

static void explain_trait(const KilnProfile *profile, const KilnTrait *trait, KilnError *error)
{
    char text[TRAIT_TEXT_SIZE];
    KilnApi api = kiln_profile_api(profile);
    error_append(error, "%s", trait_describe(api, trait, text));

    size_t count;
    const KilnTrait *traits = kiln_profile_traits(profile, &count);
    const KilnTrait *own = trait_find_at_least(traits, count, &(KilnTrait){ trait->kind, trait->name, 0 });
    const Feature *feature = feature_granting(api, trait);
    if (trait->kind == KILN_TRAIT_LIMIT && own)
        error_append(error, " (it has %" PRIu64 ")", own->value);
    else if (feature && feature->kind != FEATURE_CORE)
        error_append(error, " (from %s)", feature->name);
}

static const char *reason_for_omitting(const KilnVariant *variant, const char *name)
{
    for (size_t i = 0; i < variant->omitted_count; i++)
        if (strcmp(variant->omitted[i].name, name) == 0)
            return variant->omitted[i].reason;
    return NULL;
}

static bool knows(const KilnVariant *variant, const char *name)
{
    return kiln_variant_kernel(variant, name) || reason_for_omitting(variant, name);
}

static bool meets_all(const KilnProfile *profile, KilnRequirements requirements)
{
    for (size_t i = 0; i < requirements.count; i++)
        if (!select_meets(profile, &requirements.traits[i]))
            return false;
    return true;
}

static void append_lacks(const KilnProfile *profile, KilnRequirements requirements, KilnError *error)
{
    const char *separator = "needs what the device lacks: ";
    if (kiln_profile_api(profile) == KILN_VULKAN)
        separator = "needs what the device lacks or was not created with: ";
    for (size_t i = 0; i < requirements.count; i++) {
        if (select_meets(profile, &requirements.traits[i]))
            continue;
        error_append(error, "%s", separator);
        explain_trait(profile, &requirements.traits[i], error);
        separator = ", ";
    }
}

/* Of a variant that the device cannot run whole, if it can run some of it. */
static void append_kernels_at_fault(const KilnProfile *profile, const KilnVariant *variant, KilnError *error)
{
    const char *first = NULL;
    size_t count = 0;
    for (size_t i = 0; i < variant->kernel_count; i++)
        if (!meets_all(profile, kiln_variant_requirements(variant, i)) && !count++)
            first = variant->kernels[i]->name;
    if (count == 1 && variant->kernel_count > 1)
        error_append(error, ", for the kernel %s alone", first);
    else if (count && count < variant->kernel_count)
        error_append(error, ", for %zu of its %zu kernels, such as %s", count, variant->kernel_count, first);
}

/* Returns false if the device can run it. */
static bool append_kernel_reason(const KilnProfile *profile, const KilnVariant *variant, const char *name,
                                 KilnError *error)
{
    size_t index = kernels_find(variant, name, 0);
    const char *reason = reason_for_omitting(variant, name);
    if (reason) {
        error_append(error, "leaves out the kernel %s: %s", name, reason);
    } else if (index == variant->kernel_count) {
        error_append(error, "has no kernel named %s", name);
    } else if (!meets_all(profile, kiln_variant_requirements(variant, index))) {
        append_lacks(profile, kiln_variant_requirements(variant, index), error);
        error_append(error, ", for the kernel %s", name);
    } else {
        return false;
    }
    return true;
}

static void append_reason(const Wish *wish, const KilnVariant *variant, KilnError *error)
{
    const KilnProfile *profile = wish->profile;
    KilnRequirements all = { variant->requirements, variant->requirement_count };
    error_append(error, "variant %zu (%s) ", variant->index, variant->target);
    if (variant->api != kiln_profile_api(profile)) {
        error_append(error, "is for %s", trait_api_name(variant->api));
    } else if (!code_is_understood(variant)) {
        error_append(error, "needs a newer libkiln");
    } else if (variant->format == KILN_FORMAT_SPIRV && !takes_spirv(profile)) {
        error_append(error, "is SPIR-V, which the device does not take");
    } else if (branch_bars(variant, profile)) {
        error_append(error, "is not for devices that have what its unless= names");
    } else if (wish->own && select_fits(wish, variant)) {
        error_append(error, "fits, but has other arguments than variant %zu", wish->own->index);
    } else if (wish->count) {
        for (size_t i = 0; i < wish->count && !append_kernel_reason(profile, variant, wish->names[i], error);)
            i++;
    } else if (meets_all(profile, all) && variant->omitted_count) {
        append_kernel_reason(profile, variant, variant->omitted[0].name, error);
    } else {
        append_lacks(profile, all, error);
        append_kernels_at_fault(profile, variant, error);
    }
}

KilnStatus explain_variant(const Wish *wish, const KilnVariant *variant, KilnError *error)
{
    KilnStatus status = wish->count && !knows(variant, wish->names[0]) ? KILN_ERROR_NOT_FOUND : KILN_ERROR_NO_MATCH;
    if (!error)
        return status;
    error_write(error, status, "%s", "");
    append_reason(wish, variant, error);
    return status;
}

static void append_reasons(const Wish *wish, bool of_own_api, KilnError *error)
{
    for (uint32_t i = 0; i < wish->pool->count; i++) {
        const KilnVariant *variant = wish->pool->variants[i];
        if ((variant->api == kiln_profile_api(wish->profile)) == of_own_api) {
            error_append(error, "\n  ");
            append_reason(wish, variant, error);
        }
    }
}

static const char *find_unknown_name(const Wish *wish)
{
    for (size_t i = 0; i < wish->count; i++) {
        bool is_known = false;
        for (uint32_t j = 0; j < wish->pool->count && !is_known; j++)
            is_known = knows(wish->pool->variants[j], wish->names[i]);
        if (!is_known)
            return wish->names[i];
    }
    return NULL;
}

KilnStatus explain_bundle(const Wish *wish, KilnError *error)
{
    const KilnProfile *profile = wish->profile;
    const char *unknown = find_unknown_name(wish);
    if (unknown)
        return ERROR_SET(error, KILN_ERROR_NOT_FOUND, "the bundle has no kernel named %s", unknown);
    if (!error)
        return KILN_ERROR_NO_MATCH;
    bool could_embed = kiln_profile_api(profile) == KILN_OPENCL && !wish->own, runs_some = false;
    const KilnVariant *fallback = NULL;
    for (uint32_t i = 0; i < wish->pool->count; i++) {
        const KilnVariant *variant = wish->pool->variants[i];
        could_embed &= variant->format != KILN_FORMAT_SOURCE;
        runs_some |= select_fits(&(Wish){ .profile = profile }, variant) && !select_differing_kernel(wish, variant);
        fallback = !fallback && select_fits(wish, variant) ? variant : fallback;
    }
    /* The advice and the device's own API come first, since a long list may be cut short. */
    error_write(error, KILN_ERROR_NO_MATCH, "the %s device \"%s\" ", trait_api_name(kiln_profile_api(profile)),
                kiln_profile_name(profile));
    if (wish->count)
        error_append(error, "cannot run %s%s", wish->names[0], wish->count > 1 ? " with the other kernels named" : "");
    else
        error_append(error, runs_some ? "can run only some kernels of the bundle" : "can run no variant of the bundle");
    if (could_embed)
        error_append(error, " (with kiln compile --embed-source, its driver could build the source)");
    if (fallback)
        error_append(
            error,
            ": variant %zu has the branches for this device, and in variant %zu the kernel '%s' takes other arguments",
            wish->own->index, fallback->index, select_differing_kernel(wish, fallback)->name);
    append_reasons(wish, true, error);
    append_reasons(wish, false, error);
    return KILN_ERROR_NO_MATCH;
}
