/* The builtin functions that clang does not declare on demand. */
#ifndef KILN_COMPILE_DECLARATIONS_H
#define KILN_COMPILE_DECLARATIONS_H

#include <stdbool.h>

/* OpenCL C that declares those which clang's opencl-c.h lacks too. */
extern const char declarations_text[];

/* Whether clang's diagnostics miss a function that opencl-c.h or that text might declare. */
bool declarations_might_help(const char *diagnostics);

#endif
