/* What kiln knows about each opcode. Khronos numbers new opcodes wherever there is room, so ask here and never compare
 * an opcode with a range. tests/backend/opcodes.c holds the table to the grammar. */
#ifndef KILN_SPIRV_OPCODES_H
#define KILN_SPIRV_OPCODES_H

#include <stdbool.h>
#include <stdint.h>

#include "util/names.h"

typedef enum OpcodeKind {
    OPCODE_UNLISTED, /* nothing is known: it may have any effect */
    OPCODE_OTHER,
    OPCODE_STRUCTURE, /* gives a module or a function its shape */
    OPCODE_TERMINATOR,
    OPCODE_TYPE,        /* numbers, composites, pointers and functions */
    OPCODE_HANDLE_TYPE, /* images and samplers */
    OPCODE_HALF_ACCESS, /* OpenCL.std's loads and stores of halves */
    OPCODE_COMPOSITE,
    OPCODE_NUMBER_CONVERSION,
    OPCODE_INTEGER_ARITHMETIC,
    OPCODE_FLOAT_ARITHMETIC,
    OPCODE_WIDE_ARITHMETIC, /* gives a low and a high half */
    OPCODE_INTEGER_DOT,
    OPCODE_SHIFT,
    OPCODE_BITWISE,
    OPCODE_BIT_FIELD, /* also reversing and counting bits */
    OPCODE_LOGICAL,
    OPCODE_ANY_OR_ALL,
    OPCODE_FLOAT_TEST,
    OPCODE_INTEGER_COMPARISON,
    OPCODE_FLOAT_COMPARISON,
    OPCODE_IMAGE, /* samples, reads or writes one, or takes it from a sampled image */
    OPCODE_IMAGE_QUERY,
    OPCODE_ATOMIC,
    OPCODE_FLOAT_ATOMIC,       /* add, minimum and maximum */
    OPCODE_GROUP,              /* votes, broadcasts and reductions that the whole group must reach */
    OPCODE_UNIFORM_ARITHMETIC, /* the reductions that SPV_KHR_uniform_group_instructions adds to those */
    OPCODE_NON_UNIFORM,        /* the GroupNonUniform instructions, but for the next */
    OPCODE_NON_UNIFORM_ARITHMETIC,
    OPCODE_TAKES_BLOCK, /* of device-side enqueue */
} OpcodeKind;

typedef struct Opcode {
    uint8_t kind;     /* OpcodeKind */
    bool pure;        /* the result depends on the operands alone */
    bool removable;   /* not pure, but it may go when its result is unused */
    bool cheap;       /* quick, and harmless on any operands, so it may run where it was not asked for */
    bool commutative; /* in its two operands */
    bool lanewise;    /* pure, and lane i of the result comes from lane i of each vector operand */
    bool splits;      /* not pure, but it too can be done on each lane of a vector alone */
    bool collective;  /* a barrier, or the work-items of a group or subgroup do it together */
} Opcode;

/* Opcodes below this are looked up by index. Those of extensions are far apart, and rare. */
enum { DENSE_OPCODES = 416 };
extern const Opcode opcode_dense_rows[DENSE_OPCODES];
const Opcode *opcode_sparse_row(uint32_t opcode);

/* Never NULL. */
static inline const Opcode *opcode_row(uint32_t opcode)
{
    return opcode < DENSE_OPCODES ? &opcode_dense_rows[opcode] : opcode_sparse_row(opcode);
}

static inline OpcodeKind opcode_kind(uint32_t opcode)
{
    return opcode_row(opcode)->kind;
}

static inline bool opcode_is_atomic(uint32_t opcode)
{
    return opcode_kind(opcode) == OPCODE_ATOMIC || opcode_kind(opcode) == OPCODE_FLOAT_ATOMIC;
}

/* Which word of an atomic is the pointer, with the scope and the semantics after it; 0 if this is no atomic. */
uint32_t opcode_atomic_pointer_word(uint32_t opcode);

static inline bool opcode_is_non_uniform(uint32_t opcode)
{
    return opcode_kind(opcode) == OPCODE_NON_UNIFORM || opcode_kind(opcode) == OPCODE_NON_UNIFORM_ARITHMETIC;
}

#endif
