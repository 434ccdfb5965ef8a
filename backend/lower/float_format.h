/* The fields of a float. */
#ifndef KILN_LOWER_FLOAT_FORMAT_H
#define KILN_LOWER_FLOAT_FORMAT_H

#include "backend/ir/type.h"

typedef struct FloatFormat {
    uint32_t bits, fraction_bits, bias;
    int64_t infinity; /* its encoding */
} FloatFormat;

/* Of a float type, or of a vector's lanes. */
static inline FloatFormat float_format(const IrType *type)
{
    const IrType *scalar = ir_type_scalar(type);
    uint32_t exponent_bits = 8;
    if (scalar->bits == 64)
        exponent_bits = 11;
    else if (scalar->bits == 16 && !scalar->brain)
        exponent_bits = 5;
    uint32_t fraction_bits = scalar->bits - 1 - exponent_bits;
    return (FloatFormat){
        .bits = scalar->bits,
        .fraction_bits = fraction_bits,
        .bias = (1U << (exponent_bits - 1)) - 1,
        .infinity = ((INT64_C(1) << exponent_bits) - 1) << fraction_bits,
    };
}

#endif
