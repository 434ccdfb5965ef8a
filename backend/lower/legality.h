/* The integer widths and vector lengths that a target has. */
#ifndef KILN_LOWER_LEGALITY_H
#define KILN_LOWER_LEGALITY_H

#include "backend/ir/builder.h"

typedef struct Legality {
    bool int8, int16, int64;
    bool long_vectors; /* of 8 and 16 lanes */
    bool any_length;
    bool any_width;         /* of scalars, in core instructions */
    bool no_run_time_lanes; /* not even a legal vector may be indexed by a value */
} Legality;

Legality legality_of(const IrModule *module);
/* Whether the type is an integer, or a vector of integers, of a width that the target lacks. */
bool legality_lacks_integer(const Legality *legality, const IrType *type);
/* Whether it is a vector of a length that the target lacks. */
bool legality_lacks_length(const Legality *legality, const IrType *type);
/* The most lanes, up to `lanes`, that a vector has without an extension; 1 stands for a scalar. */
uint32_t legality_standard_lanes(const Legality *legality, uint32_t lanes);

static inline bool legality_is_vulkan(const IrModule *module)
{
    return module->target->api == TARGET_VULKAN;
}

#endif
