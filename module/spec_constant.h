/* The specialization constants of a finished module. Its instructions must be whole, and need not be valid. */
#ifndef KILN_MODULE_SPEC_CONSTANT_H
#define KILN_MODULE_SPEC_CONSTANT_H

#include <stddef.h>

#include "util/literal.h"

/* With its id after it, the name of a parameter that is a module's own constant. */
#define SPEC_CONSTANT_PREFIX "KILN_SPEC_CONSTANT_"

typedef struct SpecConstant {
    size_t position;         /* of its definition in the words */
    const LiteralType *type; /* a signed one, if it is an integer */
    uint64_t bits;           /* of its default */
} SpecConstant;

/* Whether the instruction gives some constant its id. */
bool spec_constant_is_decoration(const uint32_t *instruction, uint32_t *spec_id);
/* The constant that such an instruction is for. False unless it has a LiteralType. */
bool spec_constant_read(const uint32_t *words, size_t count, const uint32_t *decoration, SpecConstant *constant);
void spec_constant_set_default(uint32_t *words, const SpecConstant *constant, uint64_t bits);

#endif
