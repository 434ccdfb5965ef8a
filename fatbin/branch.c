/* Compares variants as branches of one source: the features that they were built with, and their kernels' arguments. */
#include <string.h>

#include "fatbin/bundle.h"
#include "target/features.h"

/* ---- Features ---- */

/* Whether the variant's target has this word, after this sign. */
static bool target_says(const KilnVariant *variant, char sign, const char *word)
{
    size_t length = strlen(word);
    for (const char *at = variant->target; *at && *at != ','; at++)
        if (*at == sign && strncmp(at + 1, word, length) == 0 && strchr("+-,", at[1 + length]))
            return true;
    return false;
}

static bool device_has(const KilnProfile *profile, const Feature *feature)
{
    if (feature->api == kiln_profile_api(profile))
        return kiln_profile_has(profile, KILN_TRAIT_FEATURE, feature->name, 0);
    for (const Feature *const *other = feature->counterparts; *other && !feature->emulated; other++)
        if (!kiln_profile_has(profile, KILN_TRAIT_FEATURE, (*other)->name, 0))
            return false;
    return true;
}

/* Whether first names a feature that second was built without. +all defines macros that it does not name, so beside it
 * only an outright -FEATURE, which +auto writes, shows where the branches part. */
static bool adds_feature(const KilnVariant *first, const KilnVariant *second)
{
    bool names_all_it_has = !target_says(first, '+', "all") && !target_says(second, '+', "all");
    for (size_t row = 0; row < FEATURE_COUNT; row++) {
        const char *name = feature_table[row].name;
        if (target_says(first, '+', name) &&
            (names_all_it_has ? !target_says(second, '+', name) : target_says(second, '-', name)))
            return true;
    }
    return false;
}

bool branch_is_nearer(const KilnVariant *rival, const KilnVariant *variant, const KilnProfile *profile)
{
    if (!strchr(rival->target, '+') || !adds_feature(rival, variant) || adds_feature(variant, rival))
        return false;
    for (size_t row = 0; row < FEATURE_COUNT; row++)
        if (target_says(rival, '+', feature_table[row].name) && !device_has(profile, &feature_table[row]))
            return false;
    return true;
}

/* ---- Arguments ---- */

/* What either does not record is taken to agree. */
bool branch_has_same_arguments(const KilnKernel *first, const KilnKernel *second)
{
    if (first->argument_count != second->argument_count ||
        (first->layout_digest && second->layout_digest && first->layout_digest != second->layout_digest))
        return false;
    for (size_t i = 0; i < first->argument_count; i++) {
        const KilnArgument *a = first->arguments[i], *b = second->arguments[i];
        if (a->kind != b->kind || a->size != b->size ||
            (a->kind == KILN_ARGUMENT_IMAGE && strcmp(a->access, b->access) != 0) ||
            (*a->base_type_name && *b->base_type_name && strcmp(a->base_type_name, b->base_type_name) != 0))
            return false;
    }
    return true;
}
