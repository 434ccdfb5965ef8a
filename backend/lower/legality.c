/* The integer widths and vector lengths that a target has. */
#include "backend/lower/legality.h"

Legality legality_of(const IrModule *module)
{
    const Target *target = module->target;
    bool opencl = !legality_is_vulkan(module);
    return (Legality){
        .int8 = target_allows_capability(target, SpvCapabilityInt8),
        .int16 = target_allows_capability(target, SpvCapabilityInt16),
        .int64 = target_allows_capability(target, SpvCapabilityInt64),
        .long_vectors = opencl,
        .any_width = opencl && target_prefers_capability(target, SpvCapabilityArbitraryPrecisionIntegersINTEL),
        .any_length = opencl && target_prefers_capability(target, SpvCapabilityVectorAnyINTEL),
    };
}

bool legality_lacks_integer(const Legality *legality, const IrType *type)
{
    const IrType *scalar = ir_type_scalar(type);
    if (scalar->kind != IR_TYPE_INT)
        return false;
    switch (scalar->bits) {
    case 8:
        return !legality->int8;
    case 16:
        return !legality->int16;
    case 32:
        return false;
    case 64:
        return !legality->int64;
    default:
        return !legality->any_width || type != scalar;
    }
}

bool legality_lacks_length(const Legality *legality, const IrType *type)
{
    return !legality->any_length && legality_standard_lanes(legality, ir_type_lanes(type)) != ir_type_lanes(type);
}

uint32_t legality_standard_lanes(const Legality *legality, uint32_t lanes)
{
    if (legality->long_vectors && lanes >= 8)
        return lanes >= 16 ? 16 : 8;
    return lanes < 4 ? lanes : 4;
}
