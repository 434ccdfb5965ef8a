/* Compares the kernels' parameters in two preprocessed sources, which clang need not accept. */
#ifndef KILN_COMPILE_PROTOTYPES_H
#define KILN_COMPILE_PROTOTYPES_H

#include <stdbool.h>

/* Whether a kernel that both have differs in the words of its parameters, or of the types that those name. */
bool prototypes_differ(const char *first, const char *second);

#endif
