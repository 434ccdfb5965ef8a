/* One launch of a kernel, read from a command line and checked against the kernel's signature. */
#ifndef KILN_DRIVER_DEVICE_LAUNCH_LINE_H
#define KILN_DRIVER_DEVICE_LAUNCH_LINE_H

#include "driver/device/values.h"
#include "driver/words.h"

enum { LAUNCH_GLOBAL, LAUNCH_LOCAL, LAUNCH_OFFSET, LAUNCH_PARAMETER, LAUNCH_OPTION_COUNT };

/* Rows for a table of options. */
#define LAUNCH_OPTIONS                                                                                            \
    { LAUNCH_GLOBAL, "--global", "X[,Y[,Z]]", "Work-items in each dimension (default: 1)" },                      \
        { LAUNCH_LOCAL, "--local", "X[,Y[,Z]]", "Size of a work-group (default: the kernel's or the device's)" }, \
        { LAUNCH_OFFSET, "--offset", "X[,Y[,Z]]", "The first global id (default: 0)" },                           \
        WORDS_PARAMETER_OPTION(LAUNCH_PARAMETER)

/* Operand `first` of the line names the kernel, and the rest are its arguments. An argument kept(N) takes its buffer
 * from `previous`, which is NULL if there was no such launch. */
KilnStatus launch_parse(Arena *arena, const KilnVariant *variant, const CommandLine *line, uint32_t first,
                        Launch *previous, Launch *launch, KilnError *error);

/* Says that there is no such kernel, and suggests one of the variant's, which may be NULL. */
KilnStatus launch_refuse_kernel(Arena *arena, const KilnVariant *variant, const char *name, KilnError *error);

/* The buffer or image that a parameter's name or index stands for. For an alias, it is the whole buffer. */
KilnStatus launch_find_result(const Launch *launch, const char *name, const Argument **argument, KilnError *error);

#endif
