/* Runs clang on one source for one target. */
#ifndef KILN_COMPILE_FRONTEND_H
#define KILN_COMPILE_FRONTEND_H

#include "driver/compile/request.h"
#include "target/features.h"

typedef enum FrontendGoal {
    FRONTEND_BITCODE,
    FRONTEND_BITCODE_WITH_LINES,
    FRONTEND_TEXT_WITH_LINES, /* IR as text, in which even an ill-typed instruction has a place */
    FRONTEND_PREPROCESSED,
    FRONTEND_INCLUDE_DIRECTIVES, /* preprocessed, with each #include that was obeyed left in */
    FRONTEND_CHECK,
    FRONTEND_TYPES, /* IR as text, with debug information */
    FRONTEND_PROBE, /* for frontend_probe() */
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

/* How a source may be accepted although the target alone would reject it. All zero changes nothing. */
typedef struct Leniency {
    /* Lends its types and builtins, so that only the kernels which use them are lost. Lent doubles leave an unsuffixed
     * literal a float, as it is on the target. */
    const Target *lender;
    bool hides_macros; /* the lent features' macros stay undefined, which is slow */
    bool ignores_warnings;
} Leniency;

FrontendResult frontend_run_leniently(Arena *arena, const Request *request, const Target *target, Leniency leniency,
                                      const Input *input, FrontendGoal goal);

/* Preprocesses the prelude and the source, and keeps the #define lines. The only warnings are #warning and those about
 * deprecated macros, and each diagnostic is one line that ends in its category. */
FrontendResult frontend_probe(Arena *arena, const Request *request, const Target *target, const Input *input,
                              const char *prelude);
/* Of a name in a line marker. */
bool frontend_is_users_file(const char *file);

/* As -cl-std spells it. */
const char *frontend_standard(const Request *request, const Input *input);
/* Whether this OpenCL feature makes a difference to some source of the request, given their languages. */
bool frontend_depends_on(const Request *request, const Feature *feature);
/* The value of __OPENCL_VERSION__. */
unsigned frontend_opencl_version(const Target *target);

#endif
