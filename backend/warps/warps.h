/* What the steps that lower warp functions share. warps.c gives the plan. */
#ifndef KILN_WARPS_WARPS_H
#define KILN_WARPS_WARPS_H

#include "backend/structure/structure.h"

enum { WARP_BITS = 5 };
/* In a header's loop_control, during warps_lower(): a loop of the rendezvous, which usually no thread enters. */
enum { WARPS_RARE_LOOP = 1 << 30 };

/* What is checked before a branch. */
typedef enum Guard {
    GUARD_NONE,
    GUARD_WARP,  /* that the lanes of each warp go one way */
    GUARD_BLOCK, /* that all threads do */
    GUARD_ROWS,  /* at the kernel's start: that the block's width is a multiple of 32 */
    GUARD_FAILS, /* nothing; the general form always takes over */
} Guard;

/* A block in an order in which edges lead forwards, but for those to a loop's header, and each loop is in one piece. It
 * is the block's note. */
typedef struct Place {
    IrBlock *block;
    const StructureLoop *loop; /* the innermost around it */
    uint32_t position;
    uint32_t loop_end; /* of a header: the position after its loop; otherwise 0 */
    bool is_partial;   /* some work-items of a group may run it while others do not */
    bool diverges;     /* its branch may send work-items different ways */
    /* From warps_find_guards() */
    Guard guard;
    bool checks_mask; /* of the call that it starts with */
    bool has_barrier_ahead;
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
bool divergence_is_phi(const Divergence *divergence, const IrValue *address);

/* How finely a value may vary among the threads that compute it together. Each step from SPREAD_WARPS to SPREAD_LANES
 * halves the aligned runs of lanes in which it is the same. */
typedef enum Spread { SPREAD_NONE, SPREAD_WARPS, SPREAD_LANES = SPREAD_WARPS + WARP_BITS } Spread;

static inline Spread spread_of(const IrValue *value)
{
    return value->block ? (Spread)value->mark : SPREAD_NONE;
}

/* lanes.c. With `whole_rows`, the block's width is a multiple of 32. */
Spread lanes_bound_spread(const IrValue *inst, bool whole_rows);
/* If the mask names the thread's own run of lanes, the spread of those runs; otherwise SPREAD_NONE. */
Spread lanes_of_tile(const IrValue *mask, bool whole_rows);

/* guards.c. Returns whether there are any. */
bool warps_find_guards(Divergence *divergence);

/* From WAIT_SYNC on, each has one more operand before its mask. */
typedef enum WaitKind { WAIT_END, WAIT_BARRIER, WAIT_ACTIVE, WAIT_SYNC, WAIT_BALLOT, WAIT_SHUFFLE } WaitKind;

/* A way through the rendezvous. Until that is closed, `from` leads straight to `resume`. */
typedef struct Site {
    IrBlock *from, *resume; /* the latter is NULL where the thread ends */
    bool enters;            /* it comes from a guard */
} Site;

typedef struct Rendezvous {
    Divergence *divergence;
    Vec(Site) sites;
    uint32_t kinds;                                      /* a bit for each WaitKind that occurs */
    uint32_t tile_sizes;                                 /* those of its barriers, which are powers of two, as bits */
    IrValue *site, *kind, *mask, *value, *lane, *result; /* variables */
} Rendezvous;

/* rendezvous.c */
void rendezvous_open(Rendezvous *rendezvous, Divergence *divergence);
/* Takes the cursor from a fast form to a new block of the general one. */
void rendezvous_enter(Rendezvous *rendezvous, IrBuilder *b);
/* Returns the result, with the cursor in a new block unless the thread ends. Add calls in the order of places. */
IrValue *rendezvous_wait(Rendezvous *rendezvous, IrBuilder *b, WaitKind kind, IrValue *const *operands);
IrValue *rendezvous_wait_at_barrier(Rendezvous *rendezvous, IrBuilder *b, uint32_t tile_size);
void rendezvous_close(Rendezvous *rendezvous);
/* Whether the lanes of the mask that are there all have that mask, and that kind unless it is NULL. */
IrValue *warps_build_agreement(IrBuilder *b, IrValue *mask, IrValue *kind);

/* frame.c */
void warps_make_frame(const Rendezvous *rendezvous);

/* instructions.c */
/* The three lanes of a built-in variable, as 32-bit integers. */
void warps_build_axes(IrBuilder *b, SpvBuiltIn builtin, IrValue *axes[3]);
IrValue *warps_build_volume(IrBuilder *b, IrValue *const size[3]);
IrValue *warps_build_barrier(IrBuilder *b, SpvScope scope, uint32_t memory);
IrValue *warps_build_linear_id(IrBuilder *b);
IrValue *warps_build_ballot(IrBuilder *b, IrValue *predicate); /* of the lanes that are there */
/* Whether it holds in any thread of the block. Only emulate.c takes a vector, whose lanes share the barriers. */
IrValue *warps_build_vote(IrBuilder *b, IrValue *predicate);
bool warps_is_block_barrier(const IrValue *inst);
bool warps_call_waits(const IrValue *inst); /* a warp function with a mask */
bool warps_needs_whole_group(const IrValue *inst);
_Noreturn void warps_refuse_collective(IrModule *module, const IrValue *inst);

enum { WARPS_ALL_MEMORY = SpvMemorySemanticsWorkgroupMemoryMask | SpvMemorySemanticsCrossWorkgroupMemoryMask };

bool warps_add_general_form(IrFunction *kernel); /* returns whether it may need one */
bool warps_lockstep(IrFunction *kernel);         /* returns whether some collective needed it */
void warps_emulate(IrFunction *kernel, BackendKernel *signature);

/* arguments.c */
void warps_copy_written_arguments(IrFunction *kernel);

/* volatile.c */
bool warps_is_volatile_in(const IrValue *inst, SpvStorageClass space); /* a load or store in CUDA's code */
void warps_order_volatile(IrFunction *kernel);

/* native.c */
void warps_use_subgroups(IrFunction *function);
/* Makes the kernel call `native`, which has its parameters, in the launches that suit it. Returns the call. */
IrValue *warps_choose_form(IrFunction *kernel, IrFunction *native);
bool warps_is_work_item_id(const IrValue *inst);

#endif
