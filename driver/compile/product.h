/* One variant on its way through the backend. */
#ifndef KILN_COMPILE_PRODUCT_H
#define KILN_COMPILE_PRODUCT_H

#include "driver/compile/plan.h"
#include "module/requirements.h"
#include "module/validate.h"

/* The backend's reading of one translation, which serves every translation with the same IR. */
typedef struct Load {
    Arena arena;
    const Translation *translation;
    const BackendProgram *program; /* NULL on failure */
    Diagnostic diagnostic;
    bool has_gnu_inline; /* the program is of a second run of clang, with -fgnu89-inline */
    Text log;
} Load;

/* A kernel that the target cannot express. */
typedef struct Omission {
    const BackendKernel *kernel;
    Diagnostic diagnostic;
} Omission;

typedef struct Product {
    Arena arena;
    const Variant *variant;
    const struct Step *last_step; /* the last that gave it a fallback */
    struct Product *parent;       /* what it is a fallback for, or NULL */
    const char *purpose;          /* of a fallback: what its devices lack */
    bool is_lowering;             /* a fallback that computes what its parent does, by other means */
    bool is_stripped;             /* one that is its parent's module with fewer float controls */
    Target target;                /* with the pointer width of an IR input, and the addressing that +auto chose */
    const Translation *translation;
    const Load *load;
    bool ok;
    BackendModule module;      /* without words if every kernel is omitted */
    Requirements requirements; /* of the module alone, if it is for a bundle */
    Vec(Omission) omitted;     /* only under +auto */
    Diagnostic diagnostic;
    Text log;
    Validation validation;
} Product;

typedef Vec(Product *) Products;

typedef struct Build {
    Plan *plan;
    Vec(Load *) loads;
    Products products; /* the variants of the output, in order */
    Products attempts; /* those, and all that were given up */
    Words tested;      /* the features and extensions that part the products' branches */
    clock_t validation_time;
} Build;

Product *product_new(Build *build, const Variant *variant, const Target *target);
/* Loads and compiles products that have their translations, on several threads. It reports nothing. */
void product_compile_all(Build *build, const Products *products);
bool product_has_same_module(const Product *first, const Product *second);

/* The linked inputs as text, or NULL after filling *diagnostic. */
const char *product_print_llvm(Arena *arena, const Request *request, const Translation *translation,
                               Diagnostic *diagnostic);
/* A note for a fault of kiln's. */
const char *product_how_to_reproduce(Arena *arena, const char *spec);

#endif
