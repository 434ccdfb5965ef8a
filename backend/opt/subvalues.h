/* Reading and writing some of the bytes of a value, as a load or store of part of a variable does. */
#ifndef KILN_OPT_SUBVALUES_H
#define KILN_OPT_SUBVALUES_H

#include "backend/ir/builder.h"

/* The last member of a vector or aggregate that starts at or before `offset`. It must have members. */
uint32_t subvalue_member_at(const IrType *type, uint64_t offset);
/* Whether type is a number, pointer or vector that fills whole bytes, so that it can be bitcast. */
bool subvalue_is_plain(const IrType *type);
/* Whether the `part` at byte `offset` of a `whole` is some of its lanes, or lies within one. */
bool subvalue_can_reach(const IrType *whole, const IrType *part, uint64_t offset);
IrValue *subvalue_read(IrBuilder *b, IrValue *whole, const IrType *part, uint64_t offset);
IrValue *subvalue_write(IrBuilder *b, IrValue *whole, IrValue *part, uint64_t offset);

/* A lane of a VectorShuffle that is left undefined. */
#define UNDEFINED_LANE UINT32_MAX

/* A VectorShuffle of `count` lanes of x followed by y. */
IrValue *subvalue_shuffle(IrBuilder *b, IrValue *x, IrValue *y, const uint32_t *lanes, uint32_t count);

#endif
