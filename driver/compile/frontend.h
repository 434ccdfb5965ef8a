/* Runs clang on one source for one target. */
#ifndef KILN_COMPILE_FRONTEND_H
#define KILN_COMPILE_FRONTEND_H

#include "driver/compile/request.h"
#include "target/features.h"

typedef enum FrontendGoal {
    FRONTEND_BITCODE,
    FRONTEND_BITCODE_WITH_LINES,
    FRONTEND_PREPROCESSED,
    FRONTEND_INCLUDE_DIRECTIVES, /* preprocessed, with each #include that was obeyed left in */
    FRONTEND_CHECK,
    FRONTEND_ERROR_CATEGORIES, /* only the preprocessor's errors, each with its category */
} FrontendGoal;

typedef struct FrontendResult {
    bool ok;
    const char *failure; /* unless ok: why clang gave no verdict on the source, or NULL if it rejected it */
    Bytes output;
    const char *diagnostics;
    Words includes;    /* every file that it read but the source and clang's own */
    Words own_headers; /* clang's declarations of the language */
} FrontendResult;

/* Any number of threads may call it. It prints nothing but the command, under -v. */
FrontendResult frontend_run(Arena *arena, const Request *request, const Target *target, const Input *input,
                            FrontendGoal goal);

/* Why clang rejects a source for the target. The second takes the target's branches, but with the types and builtins
 * of a richer target. */
bool frontend_reaches_error_directive(Arena *arena, const Request *request, const Target *target, const Input *input);
bool frontend_accepts_with_features(Arena *arena, const Request *request, const Target *target, const Target *richer,
                                    const Input *input);

/* As -cl-std spells it. */
const char *frontend_standard(const Request *request, const Input *input);
/* Whether this OpenCL feature makes a difference to some source of the request, given their languages. */
bool frontend_heeds(const Request *request, const Feature *feature);
/* The value of __OPENCL_VERSION__. */
unsigned frontend_opencl_version(const Target *target);

#endif
