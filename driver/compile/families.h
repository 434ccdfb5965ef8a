/* The sets of features that families of real devices have, for a source that tests too many to try every combination.
 */
#ifndef KILN_COMPILE_FAMILIES_H
#define KILN_COMPILE_FAMILIES_H

#include "target/target.h"

typedef struct Family {
    TargetApi api;
    const char *features; /* by OpenCL's names, between spaces; a final "*" stands for any ending */
} Family;

/* The most wanted come first, and a row without features ends them. */
extern const Family families[];

#endif
