/* What selection and its messages share. */
#ifndef KILN_FATBIN_SELECT_H
#define KILN_FATBIN_SELECT_H

#include "fatbin/bundle.h"

typedef struct Candidates {
    const KilnVariant *variants[FORMAT_MAX_VARIANTS];
    size_t count;
} Candidates;

/* What a caller asks of a bundle. */
typedef struct Wish {
    const Candidates *pool; /* the variants for the parameters' values */
    const KilnProfile *profile;
    bool is_whole; /* every kernel; otherwise the named ones, or any */
    const char *const *names;
    size_t count;
    const KilnVariant *own; /* the module with the device's own branches of the source, or NULL */
} Wish;

/* select.c */
bool select_meets(const KilnProfile *profile, const KilnTrait *trait);
/* Whether the device has what the wish needs of the variant, whatever its kernels' arguments are. */
bool select_fits(const Wish *wish, const KilnVariant *variant);
/* A kernel that the device can run, but that takes other arguments than in the device's own branch; or NULL. */
const KilnKernel *select_differing_kernel(const Wish *wish, const KilnVariant *variant);
/* Whether every device that could get `later` is sure to get `earlier`, or a third, instead. */
bool select_hides(const KilnVariant *earlier, const KilnVariant *later);

/* explain.c. Both write the error, and return its status. */
KilnStatus explain_variant(const Wish *wish, const KilnVariant *variant, KilnError *error);
KilnStatus explain_bundle(const Wish *wish, KilnError *error);

#endif
