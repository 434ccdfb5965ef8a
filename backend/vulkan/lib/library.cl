/* The builtin library for Vulkan. It is compiled twice, with BITS at 32 and at 64; real.h gives the conventions. */
#include "real.h"

#include "exact.cl"
