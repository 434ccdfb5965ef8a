/* OpenCL C's scalars, and lists of them as text: "1,2,3", "step(0,2)", "@file". kiln(1) has the syntax. */
#ifndef KILN_DRIVER_DEVICE_VALUES_H
#define KILN_DRIVER_DEVICE_VALUES_H

#include <kiln/kiln.h>

#include "driver/device/launch.h"
#include "util/arena.h"

#define VALUES_SIZE_LIMIT ((size_t)1 << 31)

/* The scalar of "float" or "float4", which ends the text or is followed by one of "*:[". NULL for any other type.
 * lanes may be NULL, and is 4 for a vector of 3. */
const Scalar *values_type(const char *text, uint32_t *lanes);

/* Makes size bytes by repeating the values. If size is 0 there are just as many as the text has. scalar is the type
 * until the text names another, and may be NULL. */
KilnStatus values_parse(Arena *arena, const char *text, const Scalar *scalar, size_t size, Values *values,
                        KilnError *error);

/* Reads up to `most` numbers with `separator` between them, and moves *text past them. Returns how many. */
uint32_t values_parse_sizes(const char **text, char separator, uint32_t most, uint32_t *sizes);

uint64_t values_bits(const Scalar *scalar, const uint8_t *bytes);

typedef struct ValueText {
    char text[32];
} ValueText;

/* With the fewest digits that read back as the same value. */
ValueText values_format(const Scalar *scalar, uint64_t bits);

#endif
