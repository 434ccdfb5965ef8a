/* kiln's own non-semantic instructions, for what a Vulkan host must provide and clspv's reflection cannot say. See
 * docs/vulkan-interface.md. The version in the name rises with each addition. */
#ifndef KILN_SPIRV_INTERFACE_H
#define KILN_SPIRV_INTERFACE_H

#define INTERFACE_PREFIX "NonSemantic.KilnInterface."
#define INTERFACE_INSTRUCTION_SET INTERFACE_PREFIX "1"

/* The entry point that stands in where a program has no kernel. */
#define INTERFACE_EMPTY_ENTRY_POINT "kiln_empty"

typedef enum InterfaceInstruction {
    INTERFACE_BUFFER_ALIAS_PUSH_CONSTANT = 1,        /* kernel, ordinal, offset, size */
    INTERFACE_BUFFER_ALIAS_UNIFORM = 2,              /* kernel, ordinal, set, binding, offset, size */
    INTERFACE_SPEC_CONSTANT_MASKED_LOADS = 3,        /* the constant's id */
    INTERFACE_SPEC_CONSTANT_SHADER_FILTER = 4,       /* the constant's id */
    INTERFACE_SPEC_CONSTANT_SAMPLER_MASK = 5,        /* kernel, ordinal, the constant's id */
    INTERFACE_SPEC_CONSTANT_LIMITED_COORDINATES = 6, /* the constant's id */
    INTERFACE_SPEC_CONSTANT_RUN_PROBES = 7,          /* the constant's id */
    INTERFACE_SPEC_CONSTANT_DRIVER = 8,              /* the constant's id */
} InterfaceInstruction;

/* The values of SpecConstantDriver. */
typedef enum InterfaceDriver {
    INTERFACE_DRIVER_OTHER,
    INTERFACE_DRIVER_OLD_LAVAPIPE, /* before Mesa 24 */
    INTERFACE_DRIVER_SWIFTSHADER,
} InterfaceDriver;

/* The first word that a buffer's alias asks for is 0, or how many bindings earlier the same range is bound, or this. */
#define INTERFACE_ALIAS_OF_NULL 0xffffffffU

/* Its sizes: that word alone, or with the argument's offset in the range. */
enum { INTERFACE_ALIAS_SIZE = 4, INTERFACE_ALIAS_AND_OFFSET_SIZE = 8 };

#endif
