/* From the command line to targets: defaults, profiles, options that change every spec, and +auto. */
#ifndef KILN_COMPILE_SPECS_H
#define KILN_COMPILE_SPECS_H

#include "driver/compile/request.h"
#include "driver/compile/vocabulary.h"

enum { SPECS_MOST_VARIANTS = 256, SPECS_MOST_COMBINATIONS = 16 };

typedef Vec(Target) Targets;

/* The targets as asked for, without repeats. Failures are reported, here and below. */
Status specs_collect(Arena *arena, const Request *request, Targets *targets);

/* Appends a target for each combination of the features that the sources test, those with more features first; and to
 * *reasons a phrase for each such feature. */
Status specs_expand(Arena *arena, const Request *request, const Vocabulary *vocabulary, const Target *automatic,
                    Targets *combinations, Words *reasons);

#endif
