/* What the steps that rebuild control flow share. structurise.c gives the plan. */
#ifndef KILN_STRUCTURE_STRUCTURE_H
#define KILN_STRUCTURE_STRUCTURE_H

#include "backend/ir/builder.h"

/* A loop, or the whole function, which has no parent and no blocks of its own here. */
typedef struct StructureLoop {
    struct StructureLoop *parent;
    uint32_t depth;
    IrBlock *header;
    IrBlock *entry; /* an empty block in the parent, through which all come to the header */
    IrBlock *latch; /* the one block that goes back to the header, and nowhere else */
    IrBlock *built; /* the header in the result; its merge block and continue target are the loop's */
    uint64_t furthest_exit;
} StructureLoop;

/* The note of a block, from structure_find_loops() until the result is built. */
typedef struct StructureNode {
    IrBlock *block;
    StructureLoop *loop;  /* the innermost around it */
    StructureLoop *opens; /* the loop whose entry it is, or NULL */
    /* The tree that structure_plan() makes */
    struct StructureNode *parent;
    Vec(struct StructureNode *) followers;
    bool is_arm, is_guarded;
    /* Private to the plan */
    bool continues;
    uint32_t level, weight;
    uint32_t nesting, height; /* the constructs around it, and the most below it */
    uint64_t furthest;
    struct StructureNode *anchor;
    /* Private to the builder */
    IrValue *flag;
    IrBlock *case_block;
    const struct StructureNode *case_of;
} StructureNode;

typedef struct Structure {
    IrModule *module;
    IrFunction *function;
    Arena *scratch;
    uint32_t first_new_id; /* blocks from this one on are ours */
    StructureLoop root;
    bool is_final;   /* for Vulkan, whose pointers are lowered by then */
    bool has_guards; /* or other paths that are never taken */
} Structure;

static inline StructureNode *structure_node(const IrBlock *block)
{
    return block->note;
}

/* structurise.c */
/* An empty block that branches to `to`. */
IrBlock *structure_block_to(const Structure *structure, IrBlock *to);

/* values.c */
void structure_demote_phis(Structure *structure);
/* If there are guards, requires that each block's note is its StructureLoop. */
void structure_restore_values(Structure *structure);

/* cycles.c */
void structure_reduce_cycles(Structure *structure);

/* loops.c */
void structure_find_loops(Structure *structure);

/* plan.c */
void structure_plan(Structure *structure);

/* build.c */
void structure_build(Structure *structure);

#endif
