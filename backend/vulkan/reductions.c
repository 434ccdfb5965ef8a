/* The operations that work-group and subgroup reductions and scans combine values with. */
#include <math.h>

#include "backend/vulkan/operations.h"

#define FORMS(name, suffix) .uniform = SpvOpGroup##name##suffix, .non_uniform = SpvOpGroupNonUniform##name

static const VulkanReduction reductions[] = {
    { FORMS(IAdd, ), .combine = SpvOpIAdd },
    { FORMS(FAdd, ), .combine = SpvOpFAdd },
    { FORMS(IMul, KHR), .combine = SpvOpIMul, .identity = VULKAN_IDENTITY_ONE },
    { FORMS(FMul, KHR), .combine = SpvOpFMul, .identity = VULKAN_IDENTITY_ONE },
    { FORMS(SMin, ), .combine = IR_CL(SMin), .identity = VULKAN_IDENTITY_HIGHEST, .is_signed = true },
    { FORMS(UMin, ), .combine = IR_CL(UMin), .identity = VULKAN_IDENTITY_ALL_ONES },
    { FORMS(FMin, ), .combine = IR_CL(Fmin), .identity = VULKAN_IDENTITY_HIGHEST },
    { FORMS(SMax, ), .combine = IR_CL(SMax), .identity = VULKAN_IDENTITY_LOWEST, .is_signed = true },
    { FORMS(UMax, ), .combine = IR_CL(UMax) },
    { FORMS(FMax, ), .combine = IR_CL(Fmax), .identity = VULKAN_IDENTITY_LOWEST },
    { FORMS(BitwiseAnd, KHR), .combine = SpvOpBitwiseAnd, .identity = VULKAN_IDENTITY_ALL_ONES },
    { FORMS(BitwiseOr, KHR), .combine = SpvOpBitwiseOr },
    { FORMS(BitwiseXor, KHR), .combine = SpvOpBitwiseXor },
    /* Memory holds no bools, so the logical ones combine words of 0 or 1. */
    { FORMS(LogicalAnd, KHR), .combine = SpvOpBitwiseAnd, .identity = VULKAN_IDENTITY_ONE, .is_logical = true },
    { FORMS(LogicalOr, KHR), .combine = SpvOpBitwiseOr, .is_logical = true },
    { FORMS(LogicalXor, KHR), .combine = SpvOpBitwiseXor, .is_logical = true },
};

const VulkanReduction *vulkan_find_reduction(IrOp op)
{
    for (size_t i = 0; i < COUNT_OF(reductions); i++)
        if (reductions[i].uniform == op || reductions[i].non_uniform == op)
            return &reductions[i];
    return NULL;
}

static IrValue *infinity(IrModule *module, const IrType *type, bool negative)
{
    enum { HALF_INFINITY = 0x7c00, HALF_SIGN = 0x8000 };
    if (type->bits == 16)
        return ir_constant(module, type, &(uint64_t){ HALF_INFINITY | (negative ? HALF_SIGN : 0) });
    return ir_float(module, type, negative ? -INFINITY : INFINITY);
}

IrValue *vulkan_reduction_identity(IrModule *module, const VulkanReduction *reduction, const IrType *type)
{
    bool is_float = type->kind == IR_TYPE_FLOAT;
    int64_t highest = INT64_MAX >> (64 - type->bits);
    switch (reduction->identity) {
    case VULKAN_IDENTITY_ONE:
        return is_float ? ir_float(module, type, 1) : ir_int(module, type, 1);
    case VULKAN_IDENTITY_ALL_ONES:
        return ir_int(module, type, -1);
    case VULKAN_IDENTITY_HIGHEST:
        return is_float ? infinity(module, type, false) : ir_int(module, type, highest);
    case VULKAN_IDENTITY_LOWEST:
        return is_float ? infinity(module, type, true) : ir_int(module, type, -highest - 1);
    default:
        return ir_zero(module, type);
    }
}

IrValue *vulkan_reduction_total(IrBuilder *b, const VulkanReduction *reduction, const IrType *type)
{
    IrValue *total = ir_build_variable(b, type);
    ir_build_store(b, total, vulkan_reduction_identity(b->module, reduction, type), type->align);
    return total;
}

void vulkan_reduction_combine(IrBuilder *b, const VulkanReduction *reduction, IrValue *total, IrValue *value)
{
    const IrType *type = value->type;
    IrValue *before = ir_build_load(b, type, total, type->align);
    ir_build_store(b, total, ir_build_binary(b, reduction->combine, before, value), type->align);
}
