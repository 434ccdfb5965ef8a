/* What a pass needs of the IR and what it promises, which --verify-each checks. */
#ifndef KILN_PROMISES_H
#define KILN_PROMISES_H

#include "backend/ir/ir.h"

/* What the IR may hold until a pass removes it. promises.c says how each is recognised. */
typedef enum Construct {
    UNDEFINED_FUNCTIONS = 1 << 0, /* calls of them, unless a library is being made */
    BUILTIN_VALUES = 1 << 1,      /* IR_BUILTIN */
    KERNEL_PARAMETERS = 1 << 2,
    PRINTF_CALLS = 1 << 3,
    UNIFORM_GROUP_OPERATIONS = 1 << 4, /* asynchronous copies too */
    OPENCL_FLOAT_MATHS = 1 << 5,       /* also FRem, FMod, and conversions that saturate */
    OPENCL_INSTRUCTIONS = 1 << 6,      /* all of OpenCL.std */
    MEMMOVES_AND_MEMSETS = 1 << 7,
    MEMCPYS = 1 << 8,
    AGGREGATE_CHOICES = 1 << 9,         /* phis and selects of structs and arrays */
    AGGREGATE_ACCESSES = 1 << 10,       /* loads and stores of them */
    OFFSETS = 1 << 11,                  /* IR_OFFSET */
    ILLEGAL_INTEGER_BUILTINS = 1 << 12, /* extended instructions on widths that the target lacks */
    ILLEGAL_VECTORS = 1 << 13,          /* values of lengths that it lacks */
    ILLEGAL_INTEGERS = 1 << 14,         /* values of widths that it lacks */
    SIGNED_REMAINDERS = 1 << 15,
    UNSTRUCTURED_FLOW = 1 << 16, /* loops and switches without a merge block */
} Construct;

enum { ILLEGAL_TYPES = ILLEGAL_VECTORS | ILLEGAL_INTEGERS };

/* What a pass removes stays away: no later pass may bring it back. */
typedef struct Pass {
    const char *name;
    void (*run)(IrModule *module);
    uint32_t needs_removed; /* Construct: by an earlier pass */
    uint32_t needs_kept;    /* by every earlier pass */
    uint32_t removes;
} Pass;

/* Both end the compilation with ir_fault() if a promise is broken. The second also runs ir_verify(). */
void promises_check_before(IrModule *module, const Pass *pass);
void promises_check_after(IrModule *module, const Pass *pass);

#endif
