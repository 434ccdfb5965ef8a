/* Turns loads and stores of whole variables into SSA values. */
#ifndef KILN_OPT_SSA_H
#define KILN_OPT_SSA_H

#include "backend/ir/ir.h"

/* Start from { .type = ... }. */
typedef struct SsaVariable {
    const IrType *type;
    bool starts_zero; /* rather than undefined */
    /* Private to ssa.c */
    bool seen, crosses_blocks;
    IrBlock *scope; /* a block that writes it before any other access, and dominates them all, or NULL */
    IrBlocks writers;
    struct SsaDefinition *definition;
} SsaVariable;

/* Removes each Load and Store whose note is an SsaVariable; the others must have no note. Requires current flow. */
void ssa_build(IrFunction *function, Arena *scratch);

#endif
