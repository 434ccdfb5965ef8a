/* Gathers a real device's traits. */
#include "target/trait_list.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "target/features.h"
#include "util/error.h"

void trait_list_add(TraitList *list, KilnTraitKind kind, const char *name, uint64_t value)
{
    enum { GROWTH = 128 };
    if (list->count == list->capacity) {
        KilnTrait *traits = realloc(list->traits, (2 * list->capacity + GROWTH) * sizeof *traits);
        if (!traits) {
            list->out_of_memory = true;
            return;
        }
        list->traits = traits;
        list->capacity = 2 * list->capacity + GROWTH;
    }
    char *copy = strdup(name);
    if (copy)
        list->traits[list->count++] = (KilnTrait){ kind, copy, value };
    else
        list->out_of_memory = true;
}

void trait_list_add_feature(TraitList *list, const char *name)
{
    trait_list_add(list, KILN_TRAIT_FEATURE, name, 0);
}

void trait_list_add_subgroup_size(TraitList *list, uint32_t size)
{
    char name[sizeof FEATURE_SUBGROUP_SIZE + sizeof "4294967295"];
    snprintf(name, sizeof name, FEATURE_SUBGROUP_SIZE, size);
    trait_list_add_feature(list, name);
}

bool trait_list_has_feature(const TraitList *list, const char *name)
{
    for (size_t i = 0; i < list->count; i++)
        if (list->traits[i].kind == KILN_TRAIT_FEATURE && strcmp(list->traits[i].name, name) == 0)
            return true;
    return false;
}

void trait_list_release(TraitList *list)
{
    for (size_t i = 0; i < list->count; i++)
        free((void *)list->traits[i].name);
    free(list->traits);
}

KilnStatus trait_list_finish(TraitList *list, KilnApi api, const char *device_name, KilnProfile **profile,
                             KilnError *error)
{
    KilnStatus status = list->out_of_memory
                            ? ERROR_NO_MEMORY(error)
                            : kiln_profile_create(api, device_name, list->traits, list->count, profile, error);
    trait_list_release(list);
    return status;
}
