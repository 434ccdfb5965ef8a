/* What the files that lower integers share. The builders take any width, and leave it to lower_integers(). */
#ifndef KILN_LOWER_INTEGERS_H
#define KILN_LOWER_INTEGERS_H

#include "backend/lower/legality.h"

enum { LIMB_BITS = 32 };

/* ---- integer_builtins.c. These take vectors too. ---- */

/* The constant whose low `count` bits are set. */
IrValue *integer_low_mask(IrModule *module, const IrType *type, uint32_t count);
IrValue *integer_minimum(IrModule *module, const IrType *type, bool is_signed);
IrValue *integer_maximum(IrModule *module, const IrType *type, bool is_signed);
IrValue *integer_is_negative(IrBuilder *b, IrValue *x);
IrValue *integer_negate_if(IrBuilder *b, IrValue *condition, IrValue *x);
IrValue *integer_min(IrBuilder *b, IrValue *x, IrValue *y, bool is_signed);
IrValue *integer_max(IrBuilder *b, IrValue *x, IrValue *y, bool is_signed);
/* The amount may have any width. */
IrValue *integer_shift(IrBuilder *b, IrOp op, IrValue *x, IrValue *amount);
/* How many bits x needs, as a 32-bit integer: 0 for 0. */
IrValue *integer_bit_length(IrBuilder *b, IrValue *x);
/* The upper half of the whole product. */
IrValue *integer_multiply_high(IrBuilder *b, IrValue *x, IrValue *y, bool is_signed);

/* ---- Operations too involved to do limb by limb. Each returns inst's result, built from simpler ones. ---- */

static inline bool integer_wants_remainder(const IrValue *division)
{
    return division->op != SpvOpUDiv && division->op != SpvOpSDiv;
}

/* Gives the quotient or the remainder, as inst asks, of the magnitudes of its operands. */
typedef IrValue *UnsignedDivision(IrBuilder *b, const IrValue *inst, IrValue *x, IrValue *y);

/* UDiv, UMod, SDiv, SRem or SMod. */
IrValue *integer_divide_by(IrBuilder *b, const IrValue *inst, UnsignedDivision *divide);
IrValue *integer_expand_division(IrBuilder *b, const IrValue *inst);
IrValue *integer_expand_to_float(IrBuilder *b, const IrValue *inst);
IrValue *integer_expand_from_float(IrBuilder *b, const IrValue *inst);

/* long_division.c. Rewrites a 64-bit division, given the most that the magnitude of each operand can be. */
void integer_shorten_division(IrValue *inst, uint64_t dividend, uint64_t divisor);

/* ---- limbs.c ---- */

/* Whether a type is an integer that no single legal one can hold. */
bool limbs_are_several(const Legality *legality, const IrType *type);
void limbs_split_module(IrModule *module, Legality legality);

#endif
