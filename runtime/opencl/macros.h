/* The -D and -U among a host's build options. */
#ifndef KILN_RUNTIME_OPENCL_MACROS_H
#define KILN_RUNTIME_OPENCL_MACROS_H

#include <kiln/kiln.h>

#include "util/names.h"

/* code is the variant's. Embedded source loses its own definitions of the macros that options name. A module is left
 * as it is, and it is an error unless it was compiled with those very definitions. */
KilnStatus macros_apply(const KilnVariant *variant, char *code, const char *options, KilnError *error);
/* Blanks the options that have had their effect on a module, and would change its translation. False without memory. */
bool macros_remove_source_options(char *options);

#endif
