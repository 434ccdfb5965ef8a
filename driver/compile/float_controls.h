/* Takes float controls out of a finished Vulkan module. */
#ifndef KILN_COMPILE_FLOAT_CONTROLS_H
#define KILN_COMPILE_FLOAT_CONTROLS_H

#include "backend/backend.h"

/* The module without the RoundingModeRTE and SignedZeroInfNanPreserve modes that the target lacks. It is as valid as it
 * was, since no instruction depends on them. */
BackendModule float_controls_strip(Arena *arena, BackendModule module, const Target *target);

#endif
