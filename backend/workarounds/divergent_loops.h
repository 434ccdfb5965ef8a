/* The loops of a function, and which loops and values may differ between the work-items of a group. For the workarounds
 * that concern PoCL's barriers. Requires reducible flow, ir_analyse_barriers(), and that IR_BUILTIN is not yet lowered.
 */
#ifndef KILN_WORKAROUNDS_DIVERGENT_LOOPS_H
#define KILN_WORKAROUNDS_DIVERGENT_LOOPS_H

#include "backend/ir/ir.h"

/* The note of each block whose innermost loop it is. */
typedef struct Loop {
    struct Loop *parent;
    IrBlock *header;
    bool has_barrier;
    /* After divergent_loops_mark(): */
    bool diverges;
    IrBlock **exit; /* some successor that leaves it, in its terminator; or NULL */
    /* Private to loop_guards.c */
    struct Loop *guarded; /* the loop with a guard that it is or lies in, or NULL */
    IrBlocks guards;
    bool has_loop, has_side_entry;
} Loop;

typedef Vec(Loop *) Loops;

/* Inner loops come before those around them. */
Loops divergent_loops_find(IrFunction *function);
/* Gives a note to each value that may vary, terminators included. Returns false if it gave up before it had found all.
 */
bool divergent_loops_mark(IrFunction *function);
bool divergent_loops_contains(const Loop *loop, const IrBlock *block);

#endif
