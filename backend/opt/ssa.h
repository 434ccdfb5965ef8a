/* Turns loads and stores of whole variables into SSA values. */
#ifndef KILN_OPT_SSA_H
#define KILN_OPT_SSA_H

#include "backend/ir/ir.h"

/* The definition that holds from this time on, in the walk of the dominator tree. */
typedef struct SsaChange {
    uint32_t time;
    const struct SsaDefinition *definition;
} SsaChange;

/* Start from { .type = ... }. */
typedef struct SsaVariable {
    const IrType *type;
    bool starts_zero; /* rather than undefined */
    /* Private to ssa.c */
    bool seen, crosses_blocks, has_phis;
    IrBlock *scope; /* a block that writes it before any other access, and dominates them all, or NULL */
    IrBlocks writers;
    struct SsaDefinition *definition;
    Vec(SsaChange) history;
} SsaVariable;

/* Removes each Load and Store whose note is an SsaVariable; the others must have no note. Requires current flow. */
void ssa_build(IrFunction *function, Arena *scratch);

#endif
