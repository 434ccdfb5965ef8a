/* A small number for each id of a module, which starts as 0. An id past the module's bound keeps that. */
#ifndef KILN_RUNTIME_OPENCL_ROLES_H
#define KILN_RUNTIME_OPENCL_ROLES_H

#include <stdlib.h>

#include "spirv/instruction.h"

typedef struct Roles {
    unsigned char *of_ids; /* the caller frees it; NULL if memory ran out */
    uint32_t bound;
} Roles;

static inline Roles roles_create(const uint32_t *module)
{
    return (Roles){ calloc((size_t)module[HEADER_BOUND] + 1, 1), module[HEADER_BOUND] };
}

/* That of the id which is this word of the instruction. */
static inline unsigned roles_get(Roles roles, const uint32_t *at, uint32_t index)
{
    return word_at(at, index) < roles.bound ? roles.of_ids[word_at(at, index)] : 0;
}

static inline void roles_set(Roles roles, const uint32_t *at, uint32_t index, unsigned char role)
{
    if (word_at(at, index) < roles.bound)
        roles.of_ids[word_at(at, index)] = role;
}

#endif
