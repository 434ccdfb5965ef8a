/* The rules of the simplifier, by subject.
 *
 * A rule returns NULL if it does not apply, the instruction itself if it changed that in place, or else an equal value.
 * It builds new instructions at the cursor, just before the old one, and all of them are simplified next: so each rule
 * must make progress. No rule may bring in a type or form that a legalised input could lack. */
#ifndef KILN_OPT_FOLD_H
#define KILN_OPT_FOLD_H

#include "backend/ir/builder.h"

/* The longest vector that is folded lane by lane. */
enum { FOLD_MOST_LANES = 16 };

static inline uint64_t fold_mask(uint32_t bits)
{
    return bits < 64 ? ((uint64_t)1 << bits) - 1 : UINT64_MAX;
}

/* fold_constants.c. The result of inst's operation on constants (y is NULL for one operand), or NULL if not known. */
IrValue *fold_evaluate(IrModule *module, const IrValue *inst, IrValue *x, IrValue *y);

/* fold_integers.c */
IrValue *fold_arithmetic(IrBuilder *b, IrValue *inst);
IrValue *fold_comparison(IrBuilder *b, IrValue *inst);
IrValue *fold_resize(IrBuilder *b, IrValue *inst);
IrValue *fold_logic(IrBuilder *b, IrValue *inst);
IrValue *fold_select(IrBuilder *b, IrValue *inst);

/* fold_composites.c */
IrValue *fold_extract(IrBuilder *b, IrValue *inst);
IrValue *fold_dynamic_lane(IrBuilder *b, IrValue *inst);
IrValue *fold_assembly(IrBuilder *b, IrValue *inst);
IrValue *fold_bitcast(IrBuilder *b, IrValue *inst);

/* fold_pointers.c */
IrValue *fold_offset(IrBuilder *b, IrValue *inst);
IrValue *fold_pointer_cast(IrBuilder *b, IrValue *inst);
IrValue *fold_access(IrBuilder *b, IrValue *inst);
/* The one pointer that enters a web of phis, or NULL. */
IrValue *fold_pointer_cycle(const IrValue *phi);
/* Of a phi or Select. The cursor stands after the phis. */
IrValue *fold_generic_choice(IrBuilder *b, IrValue *inst);

/* fold_blocks.c. Skips and merges blocks. Returns whether a branch lost its condition. */
bool fold_blocks(IrFunction *function, Arena *scratch);

#endif
