/* What the steps that lower warp functions share. warps.c gives the plan. */
#ifndef KILN_WARPS_WARPS_H
#define KILN_WARPS_WARPS_H

#include "backend/structure/structure.h"

/* A block in an order in which edges lead forwards, but for those to a loop's header, and each loop is in one piece. It
 * is the block's note. */
typedef struct Place {
    IrBlock *block;
    const StructureLoop *loop; /* the innermost around it */
    uint32_t position;
    uint32_t loop_end; /* of a header: the position after its loop; otherwise 0 */
    bool is_partial;   /* some work-items of a group may run it while others do not */
    bool diverges;     /* its branch may send work-items different ways */
} Place;

typedef struct Divergence {
    Arena scratch;
    Structure structure;
    Place *places;
    uint32_t count;
    bool has_warp_functions;
} Divergence;

static inline Place *place_of(const IrBlock *block)
{
    return block->note;
}

/* divergence.c. Between these two calls the kernel has no phis, each collective starts a block with one predecessor,
 * and edges may be moved freely. */
void divergence_open(Divergence *divergence, IrFunction *kernel);
void divergence_close(Divergence *divergence);

/* lanes.c. For each position, the lanes that may reach it. */
uint32_t *warps_find_lanes(Divergence *divergence);

/* warps.c */
/* The three lanes of a built-in variable, as 32-bit integers. */
void warps_build_axes(IrBuilder *b, SpvBuiltIn builtin, IrValue *axes[3]);
IrValue *warps_build_volume(IrBuilder *b, IrValue *const size[3]);
IrValue *warps_build_barrier(IrBuilder *b, SpvScope scope, uint32_t memory);

enum { WARPS_ALL_MEMORY = SpvMemorySemanticsWorkgroupMemoryMask | SpvMemorySemanticsCrossWorkgroupMemoryMask };

void warps_meet(IrFunction *kernel);
bool warps_meet_barriers(IrFunction *kernel); /* returns whether it joined any */
bool warps_lockstep(IrFunction *kernel);      /* returns whether some collective needed it */
void warps_emulate(IrFunction *kernel, BackendKernel *signature);

/* native.c */
void warps_use_subgroups(IrFunction *function);
/* Makes the kernel call `native`, which has its parameters, in the launches that suit it. Returns the call. */
IrValue *warps_choose_form(IrFunction *kernel, IrFunction *native);
bool warps_is_work_item_id(const IrValue *inst);

#endif
