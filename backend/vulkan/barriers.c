/* Barriers and fences. Vulkan wants constant scopes and semantics, knows no scope wider than the device and no
 * sequential consistency, calls global memory "uniform", and allows an order only together with a storage class. */
#include "backend/vulkan/operations.h"

enum {
    ALL_MEMORY =
        SpvMemorySemanticsUniformMemoryMask | SpvMemorySemanticsWorkgroupMemoryMask | SpvMemorySemanticsImageMemoryMask,
};

/* What is known only at run time gets the strongest choice, here and below. */
static uint32_t ordered_memory(const IrValue *semantics)
{
    uint64_t bits = 0;
    if (!ir_match_int(semantics, &bits))
        return ALL_MEMORY;
    if (bits & SpvMemorySemanticsCrossWorkgroupMemoryMask)
        bits |= SpvMemorySemanticsUniformMemoryMask;
    return (uint32_t)bits & ALL_MEMORY;
}

static SpvScope memory_scope(const IrValue *scope)
{
    uint64_t value = 0;
    if (!ir_match_int(scope, &value))
        return SpvScopeDevice;
    switch (value) {
    case SpvScopeSubgroup:
        return SpvScopeSubgroup;
    case SpvScopeInvocation: /* which orders nothing on Vulkan, whereas OpenCL orders image accesses with it */
    case SpvScopeWorkgroup:
        return SpvScopeWorkgroup;
    default:
        return SpvScopeDevice;
    }
}

static IrValue *semantics_for(IrModule *module, uint32_t memory)
{
    return ir_u32(module, memory ? memory | SpvMemorySemanticsAcquireReleaseMask : 0);
}

static void build_control_barrier(IrBuilder *b, IrValue *execution, SpvScope scope, uint32_t memory)
{
    IrValue *scope_value = ir_u32(b->module, scope);
    IrValue *semantics = semantics_for(b->module, memory);
    IR_BUILD(b, SpvOpControlBarrier, ir_type_void(b->module), execution, scope_value, semantics);
}

void vulkan_build_barrier(IrBuilder *b, uint32_t memory)
{
    build_control_barrier(b, ir_u32(b->module, SpvScopeWorkgroup), SpvScopeWorkgroup, memory);
}

/* Of a split barrier, the arrival only releases memory and the wait does all the waiting. */
void vulkan_lower_barrier(IrValue *inst)
{
    IrBuilder b = ir_builder_before(inst);
    SpvScope scope = memory_scope(ir_operand(inst, inst->operand_count - 2));
    uint32_t memory = ordered_memory(ir_operand(inst, inst->operand_count - 1));
    if (inst->op == SpvOpControlBarrier || inst->op == SpvOpControlBarrierWaitINTEL) {
        build_control_barrier(&b, ir_operand(inst, 0), scope, memory);
    } else if (memory) {
        IrValue *scope_value = ir_u32(b.module, scope);
        IR_BUILD(&b, SpvOpMemoryBarrier, ir_type_void(b.module), scope_value, semantics_for(b.module, memory));
    }
    ir_remove(inst);
}
