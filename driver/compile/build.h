/* From the front end's IR to validated modules. */
#ifndef KILN_COMPILE_BUILD_H
#define KILN_COMPILE_BUILD_H

#include "driver/compile/plan.h"
#include "module/validate.h"

/* The backend's reading of one translation, which serves every translation with the same IR. */
typedef struct Load {
    Arena arena;
    const Translation *translation;
    const BackendProgram *program; /* NULL on failure */
    Diagnostic diagnostic;
    Text log;
} Load;

typedef struct Product {
    Arena arena;
    Target target; /* the variant's, with the pointer width of an IR input */
    Load *load;
    bool ok;
    BackendModule module;
    Diagnostic diagnostic;
    Text log;
    Validation validation;
} Product;

typedef struct Build {
    const Plan *plan;
    Vec(Load *) loads;
    Product *products; /* one for each variant of the plan */
    clock_t validation_time;
} Build;

/* Fills in the rest of a build that has its plan. Failures are reported. */
Status build_modules(Build *build);
void build_release(Build *build);

/* The linked inputs of the plan's one variant as text, or NULL after reporting. */
const char *build_llvm_text(const Plan *plan);

#endif
