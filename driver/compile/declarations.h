/* The builtin functions that clang does not declare on demand. */
#ifndef KILN_COMPILE_DECLARATIONS_H
#define KILN_COMPILE_DECLARATIONS_H

#include <stdbool.h>

/* OpenCL C that every source of OpenCL C 2.0 or later needs first. */
extern const char declarations_null_handles[];

/* That, and the functions which clang's opencl-c.h lacks too. */
extern const char declarations_text[];

/* Whether clang's diagnostics name a function that opencl-c.h or that text might declare. */
bool declarations_might_help(const char *diagnostics);

#endif
