/* From the command line to targets: defaults, profiles, options that change every spec, and changes to one. */
#ifndef KILN_COMPILE_SPECS_H
#define KILN_COMPILE_SPECS_H

#include "driver/compile/request.h"

enum { SPECS_MOST_VARIANTS = 256, FIRST_OPENCL_2 = 20 };

typedef Vec(Target) Targets;

/* The targets as asked for, without repeats. Failures are reported. */
Status specs_collect(Arena *arena, const Request *request, Targets *targets);

/* Adds "+FEATURE-FEATURE" or ",SETTING=VALUE". Returns NULL, or why the target cannot have that, and so is unchanged.
 */
const char *specs_extend(Arena *arena, Target *target, const char *words);
/* Takes one such word away, if it is there. */
void specs_retract(Arena *arena, Target *target, const char *word);
/* Makes a target of OpenCL 2.0 or later into that of its fallback to 1.2. Returns false if it has none. */
bool specs_fall_to_opencl_1(Arena *arena, Target *target);
/* With +all for +auto. */
Target specs_without_auto(Arena *arena, const Target *automatic);

#endif
