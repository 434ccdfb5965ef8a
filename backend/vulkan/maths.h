/* What the files of the maths pass share. Every function takes scalars and vectors alike. */
#ifndef KILN_VULKAN_MATHS_H
#define KILN_VULKAN_MATHS_H

#include "backend/lower/float_format.h"
#include "backend/passes.h"

enum { MATHS_MAX_ARGUMENTS = 4, MATHS_ORDINARY = IR_NOT_NAN | IR_NOT_INF | IR_NO_SIGNED_ZERO };

typedef struct Maths {
    IrModule *module;
    IrBuilder builder; /* before the instruction being lowered */
    bool in_library;   /* where a builtin means the device's own instruction */
    Map vector_forms;  /* of library functions, by function and argument types */
} Maths;

/* ---- floats.c: the bits of a float, and calls to the library ---- */

bool float_is_half(const IrType *type);
const IrType *float_type_like(IrModule *module, const IrType *shape, uint32_t bits);
const IrType *float_bits_type(IrModule *module, const IrType *type);
IrValue *float_build_bits(IrBuilder *b, IrValue *x);
/* Without the sign. These order as the magnitudes do, with NaN above infinity. */
IrValue *float_build_magnitude_bits(IrBuilder *b, IrValue *x);
IrValue *float_build_is_nan(IrBuilder *b, IrValue *x);
/* Half becomes float; any other value is returned as it is. */
IrValue *float_build_promote(IrBuilder *b, IrValue *x);
/* Whether an operation with these flags must preserve NaN, infinity and signed zero, and the module can ask for it. */
bool float_keeps_special_values(const IrModule *module, const IrType *type, uint32_t flags);

/* The library's `name` for the float type that `type` holds. Half shares the functions of float, unless it has its own.
 */
IrFunction *maths_function(Maths *maths, const char *name, const IrType *type);
/* Calls a scalar function on one lane of the arguments. A scalar argument serves every lane. */
IrValue *maths_call_lane(IrBuilder *b, IrFunction *function, IrValue *const *arguments, uint32_t lane);
/* Likewise on all the lanes that the first argument has. */
IrValue *maths_call(Maths *maths, IrFunction *function, IrValue *const *arguments);

/* ---- conversions.c ---- */

/* A float or double as a half. */
IrValue *maths_round_to_half(Maths *maths, IrValue *x, IrRounding rounding);
/* These return the value that replaces the instruction, or NULL if it can stay. */
IrValue *maths_lower_conversion(Maths *maths, IrValue *inst);
IrValue *maths_lower_half_access(Maths *maths, IrValue *inst);

#endif
