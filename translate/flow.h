/* A function's blocks, and where each goes in structured text.
 *
 * A block is written in the first of these places that applies. Each lies after the block's immediate dominator.
 *   - After the outermost loop that holds that dominator and not the block.
 *   - In the branch that leads to it, if there is only one.
 *   - After the dominator's own branch. */
#ifndef KILN_TRANSLATE_FLOW_H
#define KILN_TRANSLATE_FLOW_H

#include "translate/translator.h"

typedef struct Block Block;

/* What a phi is given on an edge. */
typedef struct Copy {
    uint32_t phi, value;
    const Type *alternative; /* the type, if the phi remembers what it chooses between */
    struct Copy *next;
} Copy;

typedef struct Edge {
    Block *from, *to;
    struct Edge *next_in; /* the edges to a block are in descending order of their sources */
    Copy *copies;
    Lines cases; /* of a switch */
} Edge;

struct Block {
    uint32_t id;
    const Function *function;
    const uint32_t *first;
    Instruction branch, loop_hint;
    Edge *edges, *in; /* no two of them have the same ends */
    uint32_t edge_count, visited_edges;
    uint32_t case_words; /* of each literal of its switch */
    Edge *edge;          /* scratch: the one between this block and the one that is being looked at */

    uint32_t order; /* reverse postorder, from 1; 0 if it cannot be reached */
    Block *dominator;
    uint32_t rank, dominated, next_rank; /* the blocks that it dominates have the ranks from its own on */
    Block *loop;                         /* the header of the innermost loop that holds it, other than its own */
    Block *outer;                        /* scratch: leads to the outermost such loop that is known so far */
    bool is_seen, is_header, is_revisited, has_children, is_inline;
    Block *merges, *exits; /* those that go after its branch and after its loop, last first */
    Block *sibling;

    bool needs_label;
    bool is_open, is_continued; /* its loop is being written; an inner loop goes on with its next turn */
};

typedef struct Flow {
    Block **blocks; /* in order */
    uint32_t count;
    bool is_irreducible;
} Flow;

Flow clc_flow(Translator *t, const uint32_t *first);
Block *clc_block(Translator *t, uint32_t id);

#endif
