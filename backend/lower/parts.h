/* The machinery of the three legalisers: each value of an illegal type becomes a list of legal values, its parts.
 *
 * A legaliser says how a type and a constant divide, and lowers the instructions that compute. What only moves values
 * is done here: phis, selects, parameters, calls, returns, and building or taking apart aggregates. An aggregate with
 * an illegal member is illegal itself, and its parts are those of its members in order. */
#ifndef KILN_LOWER_PARTS_H
#define KILN_LOWER_PARTS_H

#include "backend/lower/legality.h"

typedef struct Splitter Splitter;

typedef struct Shape {
    bool legal;                /* if so, the type is its own only part */
    Vec(const IrType *) parts; /* their types */
    uint32_t *first_parts;     /* of an illegal struct: where each member's parts start */
} Shape;

typedef struct SplitRules {
    bool splits_aggregates; /* all of them, not only those with an illegal member */
    /* Adds the parts of a type that is no aggregate, or none if it is legal. May be NULL, and the next one with it. */
    void (*divide_type)(Splitter *s, const IrType *type, Shape *shape);
    /* Fills in the parts of such a constant, which is neither zero nor undefined. */
    void (*divide_constant)(Splitter *s, IrValue *constant, const Shape *shape, IrValue **parts);
    /* Whether an instruction whose types are all legal must be lowered too. May be NULL. */
    bool (*also_lowers)(Splitter *s, const IrValue *inst);
    /* Builds the replacement at s->b, without control flow, and ends with parts_define() or mends inst in place. */
    void (*lower)(Splitter *s, IrValue *inst);
} SplitRules;

struct Splitter {
    IrModule *module;
    const SplitRules *rules;
    Legality legality;
    IrBuilder b; /* before the instruction being lowered */
    /* Private to parts.c */
    Vec(const Shape *) shapes; /* by type index */
    IrValues phis;             /* split, but still without operands */
    uint32_t first_new_value;
};

void parts_split_module(IrModule *module, const SplitRules *rules, Legality legality);

const Shape *parts_shape(Splitter *s, const IrType *type);
/* The list is shared, so do not edit it. A legal value is its own only part. */
IrValues parts_of(Splitter *s, IrValue *value);
/* A list of `count` parts, to be filled in. */
IrValues parts_new(Splitter *s, uint32_t count);
/* Removes inst, whose result now has these parts: none if it is void, one if it is legal. */
void parts_define(Splitter *s, IrValue *inst, IrValues parts);
void parts_define_one(Splitter *s, IrValue *inst, IrValue *part);
/* For an instruction that must keep its aggregates whole: rebuilds its operands and takes its result apart. */
void parts_keep_whole(Splitter *s, IrValue *inst);

/* A load or store like `access`, of the part that lies `offset` bytes past its address. */
IrValue *parts_load(Splitter *s, const IrValue *access, const IrType *type, uint64_t offset);
void parts_store(Splitter *s, const IrValue *access, IrValue *part, uint64_t offset);

#endif
