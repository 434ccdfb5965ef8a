/* From the command line to targets: defaults, profiles, options that change every spec, and changes to one. */
#ifndef KILN_COMPILE_SPECS_H
#define KILN_COMPILE_SPECS_H

#include "driver/compile/request.h"

enum { SPECS_MOST_VARIANTS = 256 };

typedef Vec(Target) Targets;

/* The targets as asked for, without repeats. Failures are reported. */
Status specs_collect(Arena *arena, const Request *request, Targets *targets);

/* Adds "+FEATURE-FEATURE" or ",SETTING=VALUE". Returns NULL, or why the target cannot have that, and so is unchanged.
 */
const char *specs_extend(Arena *arena, Target *target, const char *words);
/* Takes one such word away, if it is there. */
void specs_retract(Arena *arena, Target *target, const char *word);
/* Returns as specs_extend does. */
const char *specs_change_environment(Arena *arena, Target *target, const char *name);
/* With +all for +auto. */
Target specs_without_auto(Arena *arena, const Target *automatic);

#endif
