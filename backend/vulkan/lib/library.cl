/* The builtin library for Vulkan. It is compiled twice, with BITS at 32 and at 64; real.h gives the conventions. Each
 * file may use those before it. */
#include "constants.h"
#include "real.h"
#include "wide.h"

/* clang-format off */
#include "exact.cl"
#include "rounding.cl"
#include "roots.cl"
#include "exponential.cl"
#include "trigonometric.cl"
#include "special.cl"
/* clang-format on */

#if BITS == 32
#include "half.cl"
#endif
