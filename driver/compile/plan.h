/* Which variants a compilation has, and the front end's work for them. */
#ifndef KILN_COMPILE_PLAN_H
#define KILN_COMPILE_PLAN_H

#include "driver/compile/branches.h"
#include "driver/compile/frontend.h"
#include "driver/compile/specs.h"

/* What the front end made of every input for one target, and so for all the variants that it serves. */
typedef struct Translation {
    Target target;
    Leniency leniency;
    FrontendResult *results; /* one for each input; IR is passed through */
    Arena *arenas;           /* likewise */
    bool ok;
} Translation;

typedef struct Variant {
    Target target;
    const Target *asked;  /* the target of the command line that it stands for */
    const Branch *branch; /* under +auto; else NULL */
    const Translation *translation;
} Variant;

typedef struct Plan {
    Arena *arena;
    const Request *request;
    const Jobs *jobs;
    Targets asked; /* those of the command line, for each setting of the parameters that have listed values */
    uint32_t targets_per_setting;
    Vec(Variant) variants;
    Vec(Translation *) translations;
    Vocabulary vocabulary;
    Explorer explorer;
} Plan;

/* Fills in the rest of a plan that has its arena, request and jobs, and shows clang's diagnostics. On success, the
 * translation of every variant is ok. */
Status plan_make(Plan *plan);
void plan_release(Plan *plan);

/* Adds a translation, which plan_translate() fills in together with all the others from `first` on. A rejection by
 * clang is not reported, but any other failure is. */
Translation *plan_add_translation(Plan *plan, const Target *target, Leniency leniency);
Status plan_translate(Plan *plan, uint32_t first);

/* The variants of one setting of the parameters follow each other, and stand in for no others. */
static inline uint32_t plan_setting_of(const Plan *plan, const Variant *variant)
{
    return (uint32_t)(variant->asked - plan->asked.items) / plan->targets_per_setting;
}

/* Appends the includes of every variant. */
void plan_add_includes(const Plan *plan, Words *includes);
/* What clang is to make of the sources. */
FrontendGoal plan_goal(const Request *request);

#endif
