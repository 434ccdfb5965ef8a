/* What exists only because some driver is wrong. target/workarounds.c has the table of these, and each does nothing
 * when the target turns it off. */
#ifndef KILN_WORKAROUNDS_WORKAROUNDS_H
#define KILN_WORKAROUNDS_WORKAROUNDS_H

#include "backend/passes.h"

/* An opaque zero: a 32-bit 0 that a driver can fold only once it knows the launch. */
IrValue *workaround_opaque_zero(IrBuilder *b);
/* One for a fault of PoCL's alone, in the form that libkiln-opencl makes a plain zero for every other driver. Nearby
 * variants are different instructions. */
IrValue *workaround_pocl_zero(IrBuilder *b, uint32_t variant);
/* A condition that always holds, made from such a zero. PoCL does not take it to be uniform. */
IrValue *workaround_pocl_true(IrBuilder *b, uint32_t variant);

/* Leaves the function one block that returns, if it has any. */
void workaround_merge_returns_of(IrFunction *function);

/* Whether lower_copies(), which runs later, may make a loop of the instruction. */
static inline bool workaround_becomes_loop(const IrValue *inst)
{
    return inst->op == IR_MEMMOVE || inst->op == IR_MEMSET;
}

/* What the block branches on, or NULL. There may be no block. */
static inline IrValue *workaround_condition_of(const IrBlock *block)
{
    return block && ir_successor_count(block) > 1 ? ir_operand(block->last, 0) : NULL;
}

#endif
