/* Which variants a compilation has, and the front end's work for them. */
#ifndef KILN_COMPILE_PLAN_H
#define KILN_COMPILE_PLAN_H

#include "driver/compile/frontend.h"
#include "driver/compile/jobs.h"
#include "driver/compile/specs.h"

/* What the front end made of every input for one target, and so for all the variants that it serves. */
typedef struct Translation {
    Target target;
    FrontendResult *results; /* one for each input; IR is passed through */
    Arena *arenas;           /* likewise */
    bool ok;
} Translation;

typedef struct Variant {
    Target target;
    const Target *asked; /* the target of the command line that it stands for */
    const Translation *translation;
} Variant;

typedef struct Plan {
    Arena *arena;
    const Request *request;
    const Jobs *jobs;
    Targets asked;
    Vec(Variant) variants;
    Words reasons; /* why +auto varies what it does */
    Vec(Translation *) translations;
    Vocabulary vocabulary;
} Plan;

/* Fills in the rest of a plan that has its arena, request and jobs, and shows clang's diagnostics. On success, the
 * translation of every variant is ok. */
Status plan_make(Plan *plan);
void plan_release(Plan *plan);

/* Says which variants were built and why, where the command line does not. */
void plan_explain(const Plan *plan);
/* The includes of every variant. */
Words plan_includes(const Plan *plan);

#endif
