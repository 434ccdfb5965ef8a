/* Numbers from the SPIR-V registry that the oldest supported SPIRV-Headers lack. Emitting one that the installed
 * grammar does not know is an error that names it. */
#ifndef KILN_SPIRV_NUMBERS_H
#define KILN_SPIRV_NUMBERS_H

enum {
    SPV_OP_COOPERATIVE_MATRIX_LENGTH = 4460,
    SPV_OP_ARITHMETIC_FENCE = 6145,

    SPV_CAPABILITY_BFLOAT16_TYPE = 5116,
    SPV_CAPABILITY_FLOAT_CONTROLS2 = 6029,
    SPV_CAPABILITY_LONG_COMPOSITES = 6089,
    SPV_CAPABILITY_ARITHMETIC_FENCE = 6144,

    SPV_DECORATION_FP_MAX_ERROR = 6170,
    SPV_DECORATION_CACHE_CONTROL_LOAD = 6442,
    SPV_DECORATION_CACHE_CONTROL_STORE = 6443,

    SPV_MODE_MAXIMALLY_RECONVERGES = 6023,
    SPV_MODE_FP_FAST_MATH_DEFAULT = 6028,

    SPV_FAST_MATH_ALLOW_CONTRACT = 0x10000,
    SPV_FAST_MATH_ALLOW_REASSOC = 0x20000,
};

/* One of the specification's universal limits. */
enum { SPV_MAX_PARAMETERS = 255 };

/* Of NonSemantic.ClspvReflection, from its version 6. */
enum { SPV_REFLECTION_NORMALIZED_SAMPLER_MASK = 41 };

#endif
