/* Chooses the variant that a device gets. */
#include "fatbin/select.h"

#include <string.h>

#include "fatbin/parameters.h"
#include "target/trait.h"

typedef enum Limits { LIMITS_COUNT, LIMITS_IGNORED } Limits;

bool select_meets(const KilnProfile *profile, const KilnTrait *trait)
{
    return trait->kind <= KILN_TRAIT_LIMIT && kiln_profile_has(profile, trait->kind, trait->name, trait->value);
}

static bool runs(const KilnVariant *variant, size_t kernel, const KilnProfile *profile, Limits limits)
{
    if (variant->api != kiln_profile_api(profile) || !code_is_understood(variant) || branch_bars(variant, profile))
        return false;
    KilnRequirements requirements = kiln_variant_requirements(variant, kernel);
    for (size_t i = 0; i < requirements.count; i++)
        if ((limits == LIMITS_COUNT || requirements.traits[i].kind != KILN_TRAIT_LIMIT) &&
            !select_meets(profile, &requirements.traits[i]))
            return false;
    return true;
}

static bool runs_some(const KilnVariant *variant, const KilnProfile *profile, Limits limits)
{
    for (size_t i = 0; variant->kernel_requirements && i < variant->kernel_count; i++)
        if (runs(variant, i, profile, limits))
            return true;
    return runs(variant, KILN_ALL_KERNELS, profile, limits);
}

/* Moves *index to the kernel, and is quick if the next one that is asked for follows it. */
static bool runs_named(const KilnVariant *variant, const char *name, const KilnProfile *profile, size_t *index)
{
    *index = kernels_find(variant, name, *index);
    return *index < variant->kernel_count && runs(variant, *index, profile, LIMITS_COUNT);
}

bool select_fits(const Wish *wish, const KilnVariant *variant)
{
    if (wish->is_whole)
        return !variant->omitted_count && runs(variant, KILN_ALL_KERNELS, wish->profile, LIMITS_COUNT);
    for (size_t i = 0, index = 0; i < wish->count; i++)
        if (!runs_named(variant, wish->names[i], wish->profile, &index))
            return false;
    return runs_some(variant, wish->profile, LIMITS_COUNT);
}

const KilnKernel *select_differing_kernel(const Wish *wish, const KilnVariant *variant)
{
    const KilnVariant *own = variant->format == KILN_FORMAT_SPIRV && variant != wish->own ? wish->own : NULL;
    for (size_t i = 0, index = 0; own && i < variant->kernel_count; i++) {
        index = kernels_find(own, variant->kernels[i]->name, index);
        if (index < own->kernel_count && !branch_has_same_arguments(own->kernels[index], variant->kernels[i]) &&
            runs(variant, i, wish->profile, LIMITS_COUNT))
            return variant->kernels[i];
    }
    return NULL;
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
        if (!trait_is_included(first->requirements, first->requirement_count, wanted) &&
            !trait_is_universal(second->api, wanted))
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
static bool is_outranked(const KilnVariant *variant, const Candidates *rivals)
{
    for (size_t i = rivals->count; i-- > 0;)
        if (rivals->variants[i] != variant && outranks(rivals->variants[i], variant))
            return true;
    return false;
}

/* The earliest that no other outranks, or NULL. */
static const KilnVariant *best_of(const Candidates *candidates)
{
    for (size_t i = 0; i < candidates->count; i++)
        if (!is_outranked(candidates->variants[i], candidates))
            return candidates->variants[i];
    return NULL;
}

static bool requires_no_more(const KilnVariant *first, size_t first_kernel, const KilnVariant *second,
                             size_t second_kernel)
{
    KilnRequirements own = kiln_variant_requirements(first, first_kernel);
    KilnRequirements other = kiln_variant_requirements(second, second_kernel);
    for (size_t i = 0; i < own.count; i++)
        if (!trait_is_included(other.traits, other.count, &own.traits[i]) &&
            !trait_is_universal(first->api, &own.traits[i]))
            return false;
    return true;
}

bool select_hides(const KilnVariant *earlier, const KilnVariant *later)
{
    if (earlier->api != later->api || earlier->format != later->format || earlier->omitted_count ||
        strstr(earlier->target, ",unless=") || !requires_no_more(earlier, KILN_ALL_KERNELS, later, KILN_ALL_KERNELS) ||
        !requires_no_more(later, KILN_ALL_KERNELS, earlier, KILN_ALL_KERNELS))
        return false;
    for (size_t i = 0; i < earlier->parameter_count; i++) {
        const KilnParameter *own = earlier->parameters[i];
        const KilnParameter *other = own->value_count ? parameters_find(later, own->name) : own;
        if (!other || strcmp(own->value, other->value) != 0)
            return false;
    }
    for (size_t i = 0, index = 0; i < later->kernel_count; i++) {
        index = kernels_find(earlier, later->kernels[i]->name, index);
        if (index == earlier->kernel_count || !requires_no_more(earlier, index, later, i))
            return false;
    }
    return true;
}

/* ---- Choosing ---- */

static const KilnVariant *best_but_for_limits(const Wish *wish, bool is_whole)
{
    Candidates fitting;
    fitting.count = 0;
    for (uint32_t i = 0; i < wish->pool->count; i++) {
        const KilnVariant *variant = wish->pool->variants[i];
        if (variant->format == KILN_FORMAT_SPIRV &&
            (is_whole ? runs(variant, KILN_ALL_KERNELS, wish->profile, LIMITS_IGNORED)
                      : runs_some(variant, wish->profile, LIMITS_IGNORED)))
            fitting.variants[fitting.count++] = variant;
    }
    return best_of(&fitting);
}

/* The module with the branches that building the source on this device would take, whether or not the device can run
 * it. NULL if no module comes near to fitting. */
static const KilnVariant *find_own_branch(const Wish *wish)
{
    const KilnVariant *own = best_but_for_limits(wish, true);
    own = own ? own : best_but_for_limits(wish, false);
    for (uint32_t i = 0; own && i < wish->pool->count; i++) {
        const KilnVariant *rival = wish->pool->variants[i];
        if (rival->api == own->api && !runs(rival, KILN_ALL_KERNELS, wish->profile, LIMITS_IGNORED) &&
            branch_is_nearer(rival, own, wish->profile))
            own = rival;
    }
    return own;
}

/* Twice the kernels of the device's own branch that it could not run from this variant, and 1 if the variant has others
 * that it cannot run. */
static size_t shortfall(const Wish *wish, const KilnVariant *variant)
{
    const KilnVariant *own = wish->own;
    bool is_whole = runs(variant, KILN_ALL_KERNELS, wish->profile, LIMITS_COUNT);
    size_t missing = 0;
    if (wish->is_whole || variant->format != KILN_FORMAT_SPIRV || (variant == own && is_whole && !own->omitted_count))
        return 0;
    for (size_t i = 0, index = 0; i < own->kernel_count + own->omitted_count; i++) {
        const char *name = i < own->kernel_count ? own->kernels[i]->name : own->omitted[i - own->kernel_count].name;
        missing += !runs_named(variant, name, wish->profile, &index);
    }
    return 2 * missing + !is_whole;
}

static const KilnVariant *choose(const Wish *wish, KilnFormat format)
{
    if (format == KILN_FORMAT_SPIRV && (!wish->own || (select_fits(wish, wish->own) && !shortfall(wish, wish->own))))
        return wish->own;
    Candidates fitting;
    fitting.count = 0;
    size_t least = SIZE_MAX;
    for (uint32_t i = 0; i < wish->pool->count; i++) {
        const KilnVariant *variant = wish->pool->variants[i];
        if (variant->format != format || !select_fits(wish, variant) || select_differing_kernel(wish, variant))
            continue;
        size_t lack = shortfall(wish, variant);
        fitting.count = lack < least ? 0 : fitting.count;
        least = lack < least ? lack : least;
        if (lack == least)
            fitting.variants[fitting.count++] = variant;
    }
    return best_of(&fitting);
}

static KilnStatus grant(Wish wish, const KilnVariant **variant, KilnError *error)
{
    wish.own = find_own_branch(&wish);
    const KilnVariant *module = choose(&wish, KILN_FORMAT_SPIRV);
    /* Source may give the kernels that no module does, and comes before a translation since the user chose to ship it.
     */
    bool is_enough = module && (wish.count || shortfall(&wish, module) < 2) &&
                     !kiln_profile_has(wish.profile, KILN_TRAIT_FEATURE, KILN_FEATURE_TRANSLATION, 0);
    const KilnVariant *source = is_enough ? NULL : choose(&wish, KILN_FORMAT_SOURCE);
    *variant = source ? source : module;
    return *variant ? KILN_OK : explain_bundle(&wish, error);
}

/* If it stays empty because of a bad value, the error is about that. */
static KilnStatus fill_pool(const KilnBundle *bundle, const Macros *wanted, Candidates *pool, KilnError *error)
{
    pool->count = 0;
    for (uint32_t i = 0; i < bundle->variant_count; i++)
        if (!parameters_check(&bundle->variants[i].public, wanted, UNSET_IS_DEFAULT, NULL))
            pool->variants[pool->count++] = &bundle->variants[i].public;
    if (pool->count || !bundle->variant_count)
        return KILN_OK;
    KilnStatus status = parameters_check(&bundle->variants[0].public, wanted, UNSET_IS_DEFAULT, error);
    if (status == KILN_ERROR_NO_MATCH)
        error_write(error, status, "the bundle has no variant for these values of its parameters");
    return status;
}

KilnStatus kiln_bundle_select_with_options(const KilnBundle *bundle, const KilnProfile *profile, const char *options,
                                           const char *const *names, size_t count, const KilnVariant **variant,
                                           KilnError *error)
{
    Candidates pool;
    Wish wish = { &pool, profile, count == KILN_ALL_KERNELS, names, count == KILN_ALL_KERNELS ? 0 : count };
    if (variant)
        *variant = NULL;
    if (!bundle || !profile || !variant || (!names && wish.count))
        return ERROR_NULL_ARGUMENT(error);
    Macros wanted = { 0 };
    KilnStatus status = !options || macros_read(options, NULL, &wanted) ? fill_pool(bundle, &wanted, &pool, error)
                                                                        : ERROR_NO_MEMORY(error);
    macros_close(&wanted);
    return status ? status : grant(wish, variant, error);
}

KilnStatus kiln_bundle_select(const KilnBundle *bundle, const KilnProfile *profile, const KilnVariant **variant,
                              KilnError *error)
{
    return kiln_bundle_select_with_options(bundle, profile, NULL, NULL, KILN_ALL_KERNELS, variant, error);
}

KilnStatus kiln_bundle_select_kernels(const KilnBundle *bundle, const KilnProfile *profile, const char *const *names,
                                      size_t count, const KilnVariant **variant, KilnError *error)
{
    return kiln_bundle_select_with_options(bundle, profile, NULL, names, count, variant, error);
}

KilnStatus kiln_variant_check(const KilnVariant *variant, const KilnProfile *profile, KilnError *error)
{
    if (!variant || !profile)
        return ERROR_NULL_ARGUMENT(error);
    if (runs(variant, KILN_ALL_KERNELS, profile, LIMITS_COUNT))
        return KILN_OK;
    return explain_variant(&(Wish){ .profile = profile, .is_whole = true }, variant, error);
}

KilnStatus kiln_variant_check_kernel(const KilnVariant *variant, const char *name, const KilnProfile *profile,
                                     KilnError *error)
{
    if (!variant || !name || !profile)
        return ERROR_NULL_ARGUMENT(error);
    Wish wish = { .profile = profile, .names = &name, .count = 1 };
    return select_fits(&wish, variant) ? KILN_OK : explain_variant(&wish, variant, error);
}
