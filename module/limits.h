/* How much of each of a device's limits a kernel needs. */
#ifndef KILN_MODULE_LIMITS_H
#define KILN_MODULE_LIMITS_H

#include "module/parsed.h"
#include "target/trait.h"
#include "util/map.h"

/* A kernel is measured twice: by the variables that its code reaches, and by its reflection, since an argument that the
 * code never uses is still in the pipeline's layout. Only the limits of the module's own API mean anything. */
typedef struct LimitNeeds {
    uint64_t by_variables[LIMIT_COUNT], by_reflection[LIMIT_COUNT];
    uint32_t kernel; /* a number that tells it from the others that are measured */
} LimitNeeds;

typedef struct Measurer {
    Arena *arena;
    const ParsedModule *module;
    struct Decorations *decorations; /* by id */
    Map counted;                     /* descriptors, which several variables or arguments may share */
    bool has_reflection;
} Measurer;

Measurer limits_open(Arena *arena, const ParsedModule *module);
/* Counts one instruction outside functions. Memory that the host sizes at launch counts at its default. */
void limits_count(Measurer *measurer, ParsedInstruction instruction, LimitNeeds *needs);

static inline uint64_t limits_amount(const LimitNeeds *needs, Limit limit)
{
    return needs->by_variables[limit] > needs->by_reflection[limit] ? needs->by_variables[limit]
                                                                    : needs->by_reflection[limit];
}

#endif
