/* Compares variants as branches of one source: the features that they were built with, and their kernels' arguments. */
#include <string.h>

#include "fatbin/bundle.h"
#include "target/target.h"
#include "target/trait.h"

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

enum { LONGEST_NAME = 255 };

/* Copies the value of the next such setting, and moves *at past it. */
static bool next_setting(const char **at, const char *setting, char value[LONGEST_NAME + 1])
{
    const char *found = strstr(*at, setting);
    if (!found)
        return false;
    found += strlen(setting);
    size_t length = strcspn(found, ",");
    *at = found + length;
    length = length < LONGEST_NAME ? length : LONGEST_NAME;
    memcpy(value, found, length);
    value[length] = '\0';
    return true;
}

/* By either API's name. An extension that the table lacks is matched by its name alone. */
static bool device_has(const KilnProfile *profile, const char *name)
{
    const Feature *feature = feature_find(name);
    if (!feature || feature->api == kiln_profile_api(profile))
        return kiln_profile_has(profile, KILN_TRAIT_FEATURE, name, 0);
    for (const Feature *const *other = feature->counterparts; *other && !feature->emulated; other++)
        if (!kiln_profile_has(profile, KILN_TRAIT_FEATURE, (*other)->name, 0))
            return false;
    return !feature->only_if_named;
}

bool branch_bars(const KilnVariant *variant, const KilnProfile *profile)
{
    char name[LONGEST_NAME + 1];
    for (const char *at = variant->target; next_setting(&at, ",unless=", name);)
        if (strcmp(name, TARGET_OPENCL_2) == 0
                ? kiln_profile_has(profile, KILN_TRAIT_API_VERSION, "", KILN_MAKE_VERSION(2, 0))
                : device_has(profile, name))
            return true;
    return false;
}

/* Whether first's target has an extension= that second does not demand. */
static bool adds_extension(const KilnVariant *first, const KilnVariant *second)
{
    char name[LONGEST_NAME + 1];
    for (const char *at = first->target; next_setting(&at, ",extension=", name);)
        if (!trait_find_at_least(second->requirements, second->requirement_count,
                                 &(KilnTrait){ KILN_TRAIT_FEATURE, name, 0 }))
            return true;
    return false;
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

/* A spec does not say which extensions it is built without, so there the order of +auto's branches decides. */
static bool goes_beyond(const KilnVariant *rival, const KilnVariant *variant)
{
    return (adds_feature(rival, variant) || adds_extension(rival, variant)) && !adds_feature(variant, rival) &&
           !(variant->index < rival->index && adds_extension(variant, rival));
}

bool branch_is_nearer(const KilnVariant *rival, const KilnVariant *variant, const KilnProfile *profile)
{
    if (!strpbrk(rival->target, "+,") || !goes_beyond(rival, variant) || branch_bars(rival, profile))
        return false;
    for (size_t row = 0; row < FEATURE_COUNT; row++)
        if (target_says(rival, '+', feature_table[row].name) && !device_has(profile, feature_table[row].name))
            return false;
    char name[LONGEST_NAME + 1];
    for (const char *at = rival->target; next_setting(&at, ",extension=", name);)
        if (!device_has(profile, name))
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
