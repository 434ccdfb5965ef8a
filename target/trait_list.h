/* Gathers a real device's traits for the two loaders. After a failure it ignores the rest, so callers check only once.
 */
#ifndef KILN_TARGET_TRAIT_LIST_H
#define KILN_TARGET_TRAIT_LIST_H

#include <kiln/kiln.h>

#include "util/names.h"

/* A zeroed one is empty. */
typedef struct TraitList {
    KilnTrait *traits;
    size_t count, capacity;
    bool out_of_memory;
} TraitList;

/* The name is copied. */
void trait_list_add(TraitList *list, KilnTraitKind kind, const char *name, uint64_t value);
void trait_list_add_feature(TraitList *list, const char *name);
void trait_list_add_subgroup_size(TraitList *list, uint32_t size);
bool trait_list_has_feature(const TraitList *list, const char *name);
void trait_list_release(TraitList *list);

/* Makes the profile, and releases the list. */
KilnStatus trait_list_finish(TraitList *list, KilnApi api, const char *device_name, KilnProfile **profile,
                             KilnError *error);

#endif
