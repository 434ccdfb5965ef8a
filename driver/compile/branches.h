/* Finds the different programs that devices could make of the sources: what +auto builds before its fallbacks. */
#ifndef KILN_COMPILE_BRANCHES_H
#define KILN_COMPILE_BRANCHES_H

#include "driver/compile/choices.h"
#include "driver/compile/jobs.h"
#include "driver/compile/probe.h"
#include "driver/compile/vocabulary.h"

typedef struct Branch {
    Combination combination;
    const Probe *probe; /* NULL if the sources mention no macro that could part branches */
    const Probe *older; /* that of its fallback to OpenCL 1.2, if the sources could tell the two apart; or NULL */
} Branch;

typedef Vec(Branch) Branches;

/* Start with the first four members. It keeps its runs of the preprocessor for all targets. */
typedef struct Explorer {
    Arena *arena;
    const Request *request;
    const Jobs *jobs;
    Vocabulary *vocabulary; /* gains the files that any branch includes */
    Words names;            /* the features and extensions whose macros the sources may test */
    Words macros;           /* those macros */
    Vec(Probe *) probes;
    uint32_t first_probe; /* those before it watched fewer macros */
    bool took_families;   /* some target has too many combinations to build each */
} Explorer;

/* Those with more features come first. Failures are reported. */
Status branches_find(Explorer *explorer, const Target *automatic, Branches *branches);
/* Whether their fallbacks to OpenCL 1.2 hold the same code, given that they do themselves. */
bool branches_fall_back_alike(const Branch *first, const Branch *second);
/* The file that tests the macro of a feature or extension, as a phrase. */
const char *branches_reason(const Explorer *explorer, const char *name);
void branches_release(Explorer *explorer);

#endif
