/* How much of each of a device's limits a module needs: the most that any one of its kernels does. */
#ifndef KILN_MODULE_LIMITS_H
#define KILN_MODULE_LIMITS_H

#include "module/parsed.h"
#include "target/trait.h"

typedef struct LimitNeeds {
    uint64_t of[LIMIT_COUNT]; /* only those of the module's own API mean anything */
} LimitNeeds;

/* Memory and sizes that the host chooses at launch are counted at their defaults. */
LimitNeeds limits_measure(Arena *arena, const ParsedModule *module);

#endif
