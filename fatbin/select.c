/* Chooses the variant that a device gets, and says why it can have no other. */
#include <inttypes.h>
#include <string.h>

#include "fatbin/bundle.h"
#include "target/features.h"
#include "target/trait.h"

static bool meets(const KilnProfile *profile, const KilnTrait *trait)
{
    return trait->kind <= KILN_TRAIT_LIMIT && kiln_profile_has(profile, trait->kind, trait->name, trait->value);
}

typedef enum Limits { LIMITS_COUNT, LIMITS_IGNORED } Limits;

static bool fits(const KilnVariant *variant, const KilnProfile *profile, Limits limits)
{
    if (variant->api != kiln_profile_api(profile) || !code_is_understood(variant))
        return false;
    for (size_t i = 0; i < variant->requirement_count; i++)
        if ((limits == LIMITS_COUNT || variant->requirements[i].kind != KILN_TRAIT_LIMIT) &&
            !meets(profile, &variant->requirements[i]))
            return false;
    return true;
}

/* ---- Ranking ---- */

/* Whether first requires all the limits that second does, or all its other traits. What every device has is left out,
 * or a fallback that happens to use one more basic capability would escape being outranked. */
static bool includes(const KilnVariant *first, const KilnVariant *second, bool limits)
{
    for (size_t i = second->requirement_count; i-- > 0;) {
        const KilnTrait *wanted = &second->requirements[i];
        if ((wanted->kind == KILN_TRAIT_LIMIT) != limits)
            continue;
        const KilnTrait *found = trait_find_at_least(first->requirements, first->requirement_count, wanted);
        bool greater_will_do = trait_is_minimum(wanted->kind) || wanted->kind == KILN_TRAIT_SPIRV_VERSION;
        if (!(found && (greater_will_do || found->value == wanted->value)) && !trait_is_universal(second->api, wanted))
            return false;
    }
    return true;
}

/* Limits decide only between equals: a variant that uses half may well need less memory than its fallback. */
static bool outranks(const KilnVariant *rival, const KilnVariant *variant)
{
    return includes(rival, variant, false) &&
           (!includes(variant, rival, false) || (includes(rival, variant, true) && !includes(variant, rival, true)));
}

/* The latest are tried first, since variants that are out of order tend to be in ascending order. */
static bool is_outranked(const KilnVariant *variant, const KilnVariant *const *rivals, size_t count)
{
    while (count-- > 0)
        if (rivals[count] != variant && outranks(rivals[count], variant))
            return true;
    return false;
}

/* The earliest that fits and that no other outranks, or NULL. If `like` is given, only those with its arguments count.
 */
static const KilnVariant *choose(const KilnBundle *bundle, const KilnProfile *profile, KilnFormat format, Limits limits,
                                 const KilnVariant *like)
{
    const KilnVariant *fitting[FORMAT_MAX_VARIANTS];
    size_t count = 0;
    for (uint32_t i = 0; i < bundle->variant_count; i++) {
        const KilnVariant *variant = &bundle->variants[i].public;
        if (variant->format == format && fits(variant, profile, limits) &&
            !(like && branch_differing_kernel(like, variant)))
            fitting[count++] = variant;
    }
    for (size_t i = 0; i < count; i++)
        if (!is_outranked(fitting[i], fitting, count))
            return fitting[i];
    return NULL;
}

/* The module with the branches that building the source on this device would take, whether or not the device can run
 * it. NULL if no module comes near to fitting. */
static const KilnVariant *find_own_branch(const KilnBundle *bundle, const KilnProfile *profile)
{
    const KilnVariant *own = choose(bundle, profile, KILN_FORMAT_SPIRV, LIMITS_IGNORED, NULL);
    for (uint32_t i = 0; own && i < bundle->variant_count; i++) {
        const KilnVariant *rival = &bundle->variants[i].public;
        if (rival->api == own->api && !fits(rival, profile, LIMITS_IGNORED) && branch_is_nearer(rival, own, profile))
            own = rival;
    }
    return own;
}

/* ---- Explaining ---- */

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

/* A variant that fits is explained by how it differs from `own`. */
static void explain_variant(const KilnVariant *variant, const KilnProfile *profile, const KilnVariant *own,
                            KilnError *error)
{
    error_append(error, "variant %zu (%s) ", variant->index, variant->target);
    if (variant->api != kiln_profile_api(profile)) {
        error_append(error, "is for %s", trait_api_name(variant->api));
    } else if (!code_is_understood(variant)) {
        error_append(error, "needs a newer libkiln");
    } else if (variant->format == KILN_FORMAT_SPIRV && !takes_spirv(profile)) {
        error_append(error, "is SPIR-V, which the device does not take");
    } else if (own && fits(variant, profile, LIMITS_COUNT)) {
        error_append(error, "fits, but has other arguments than variant %zu", own->index);
    } else {
        const char *separator = "needs what the device lacks: ";
        if (variant->api == KILN_VULKAN)
            separator = "needs what the device lacks or was not created with: ";
        for (size_t i = 0; i < variant->requirement_count; i++) {
            if (meets(profile, &variant->requirements[i]))
                continue;
            error_append(error, "%s", separator);
            explain_trait(profile, &variant->requirements[i], error);
            separator = ", ";
        }
    }
}

static void explain_variants(const KilnBundle *bundle, const KilnProfile *profile, const KilnVariant *own,
                             bool of_own_api, KilnError *error)
{
    for (uint32_t i = 0; i < bundle->variant_count; i++) {
        const KilnVariant *variant = &bundle->variants[i].public;
        if ((variant->api == kiln_profile_api(profile)) == of_own_api) {
            error_append(error, "\n  ");
            explain_variant(variant, profile, own, error);
        }
    }
}

static KilnStatus explain_bundle(const KilnBundle *bundle, const KilnProfile *profile, const KilnVariant *own,
                                 KilnError *error)
{
    if (!error)
        return KILN_ERROR_NO_MATCH;
    bool could_embed = kiln_profile_api(profile) == KILN_OPENCL;
    for (uint32_t i = 0; i < bundle->variant_count; i++)
        could_embed &= bundle->variants[i].public.format != KILN_FORMAT_SOURCE;
    /* The advice and the device's own API come first, since a long list may be cut short. */
    error_write(error, KILN_ERROR_NO_MATCH, "the %s device \"%s\" can run no variant of the bundle%s",
                trait_api_name(kiln_profile_api(profile)), kiln_profile_name(profile),
                could_embed ? " (with kiln compile --embed-source, its driver could build the source)" : "");
    const KilnVariant *fallback = choose(bundle, profile, KILN_FORMAT_SPIRV, LIMITS_COUNT, NULL);
    if (fallback)
        error_append(
            error,
            ": variant %zu has the branches for this device, and in variant %zu the kernel '%s' takes other arguments",
            own->index, fallback->index, branch_differing_kernel(own, fallback)->name);
    explain_variants(bundle, profile, own, true, error);
    explain_variants(bundle, profile, own, false, error);
    return KILN_ERROR_NO_MATCH;
}

KilnStatus kiln_variant_check(const KilnVariant *variant, const KilnProfile *profile, KilnError *error)
{
    if (!variant || !profile)
        return ERROR_NULL_ARGUMENT(error);
    if (fits(variant, profile, LIMITS_COUNT))
        return KILN_OK;
    error_write(error, KILN_ERROR_NO_MATCH, "%s", "");
    explain_variant(variant, profile, NULL, error);
    return KILN_ERROR_NO_MATCH;
}

KilnStatus kiln_bundle_select(const KilnBundle *bundle, const KilnProfile *profile, const KilnVariant **variant,
                              KilnError *error)
{
    if (variant)
        *variant = NULL;
    if (!bundle || !profile || !variant)
        return ERROR_NULL_ARGUMENT(error);
    const KilnVariant *own = find_own_branch(bundle, profile);
    *variant =
        own && fits(own, profile, LIMITS_COUNT) ? own : choose(bundle, profile, KILN_FORMAT_SPIRV, LIMITS_COUNT, own);
    if (!*variant)
        *variant = choose(bundle, profile, KILN_FORMAT_SOURCE, LIMITS_COUNT, NULL);
    return *variant ? KILN_OK : explain_bundle(bundle, profile, own, error);
}
