/* What a bundle needs of a device, for people. */
#ifndef KILN_DRIVER_NEEDS_H
#define KILN_DRIVER_NEEDS_H

#include <kiln/kiln.h>

#include "driver/options.h"

/* The traits. Unless `known` is NULL, those that it includes and those that every device has are left out. */
const char *needs_list(Arena *arena, KilnApi api, KilnRequirements requirements, const KilnRequirements *known);
/* A line for each API that the bundle has a module for. */
Words needs_at_least(Arena *arena, const KilnBundle *bundle);

#endif
