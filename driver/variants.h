/* What kiln compile and kiln bundle both do for the variants that they are about to write. */
#ifndef KILN_DRIVER_VARIANTS_H
#define KILN_DRIVER_VARIANTS_H

#include "fatbin/writer.h"
#include "util/vec.h"

typedef Vec(const KilnParameter *) ParameterList;

/* The module's specialization constants, as parameters that are named for their ids. */
ParameterList variants_list_constants(Arena *arena, const uint32_t *words, size_t count);

/* Warns of each variant of a written bundle that no device can get, since an earlier one with other code and from
 * another origin always comes first. A variant whose origin is NULL is not warned of. */
void variants_warn_of_hidden(const void *data, size_t size, const void *const *origins);

#endif
