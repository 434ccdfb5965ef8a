/* --parameter: macros whose values are chosen when loading. */
#ifndef KILN_COMPILE_PARAMETERS_H
#define KILN_COMPILE_PARAMETERS_H

#include "driver/compile/plan.h"

/* Each failure is reported. */

/* NAME=DEFAULT or NAME=VALUE,VALUE... */
Status parameter_option_add(Arena *arena, Request *request, const char *text);
/* Once the request has all its options and inputs. */
Status parameter_options_settle(Arena *arena, Request *request);

/* Repeats the plan's targets for each combination of listed values, with a define= for each. The defaults are first. */
Status parameter_targets_multiply(Plan *plan);
/* The request's parameter of the name that NAME=VALUE starts with, or NULL. */
const KilnParameter *parameter_named(const Request *request, const char *definition);
/* All the request's parameters, as they are in a variant for this target. */
void parameter_list_describe(Arena *arena, const Request *request, const Target *target, ParameterList *list);

/* If clang rejects the translation only because a parameter is no true constant, says which and what to do. */
void parameter_explain_rejection(const Plan *plan, const Translation *translation);
/* Refuses a source that makes a string of a specialization constant, which would not hold its value. */
Status parameter_check_strings(const Plan *plan);

#endif
