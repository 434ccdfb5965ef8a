/* Cuts a module down to some of its kernels. This is part of libkiln: it trusts nothing in the module.
 *
 * An id is reached from a kernel through the instructions that define ids and those that are attached to them: names,
 * decorations, entry points, execution modes and reflection. What is attached to nothing, such as the memory model or
 * reflection about the whole module, is common to all kernels. Debug information is never common: it goes with
 * the code that refers to it, and that of a variable with the variable or its scope. Ids keep their numbers. */
#ifndef KILN_MODULE_CUT_H
#define KILN_MODULE_CUT_H

#include <kiln/kiln.h>

#include "spirv/instruction.h"

/* An instruction outside functions, or a whole function. */
typedef struct CutItem {
    const uint32_t *first, *end;
    uint32_t next; /* of those that belong to the same id */
    bool is_reached;
} CutItem;

typedef struct Cutter {
    const uint32_t *words;
    size_t word_count;
    CutItem *items; /* in the module's order, from 1 */
    uint32_t item_count;
    uint32_t *reached; /* indexes of items: the common ones, then those of the chosen kernels */
    uint32_t common_count, reached_count;
    /* Private */
    struct CutId *ids;
    LiteralSets sets;
    uint32_t vulkan_debug; /* the id of that instruction set, or 0 */
} Cutter;

/* KILN_ERROR_DAMAGED if the words are no module. Close it in any case. */
KilnStatus cutter_open(Cutter *cutter, const uint32_t *words, size_t word_count);
void cutter_close(Cutter *cutter);

/* Chooses one more kernel, by its OpEntryPoint. That costs as much as it reaches, and so does forgetting all. */
void cutter_choose(Cutter *cutter, const uint32_t *entry_point);
void cutter_forget(Cutter *cutter);

/* The module with the chosen kernels, from malloc; NULL if memory runs out. Of its capabilities and extensions it keeps
 * those among the traits, which are in order, and it takes its version from them. */
uint32_t *cutter_write(const Cutter *cutter, const KilnTrait *traits, size_t trait_count, size_t *word_count);

#endif
