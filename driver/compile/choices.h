/* The features and extensions that +auto has switched on or off for one variant. */
#ifndef KILN_COMPILE_CHOICES_H
#define KILN_COMPILE_CHOICES_H

#include "target/target.h"

typedef struct Choice {
    const char *name; /* of a feature, or of an extension that the table lacks */
    bool is_on;
} Choice;

/* A target and the choices that led to it from +all. Copies share nothing that changes. */
typedef struct Combination {
    Target target;
    const Choice *choices;
    uint32_t count;
} Combination;

/* Returns false, and changes nothing, if the target cannot have the choice or an earlier one would be undone. */
bool choices_add(Arena *arena, Combination *combination, Choice choice);
/* NULL if it is still open. */
const Choice *choices_find(const Combination *combination, const char *name);

/* Takes out each choice that makes no difference: the combinations that have it on lose it, and the pointers to their
 * twins that have it off become NULL. `are_alike` gets two indices. */
void choices_merge(Arena *arena, Combination **combinations, uint32_t count,
                   bool (*are_alike)(const void *context, uint32_t first, uint32_t second), const void *context);

#endif
