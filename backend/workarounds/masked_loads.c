/* Keeps lavapipe from loading through a device address that no work-item follows.
 *
 * It runs short branches, and the rest of a loop after a break, even when no lane is active. A load whose address is
 * the same in all lanes ignores the mask there, and crashes on a null pointer or past the end of a buffer. So each such
 * address gets a zero that seems to differ between lanes. Unless the host sets a specialization constant, as the loader
 * does for lavapipe alone, that zero is a constant and costs nothing.
 *
 * Requires: vulkan_memory(). */
#include "backend/passes.h"
#include "backend/vulkan/interface.h"

/* The product of two neighbouring numbers is even. */
static IrValue *build_divergent_zero(IrFunction *function)
{
    VulkanInterface *interface = function->module->vulkan;
    IrBuilder b = ir_builder_at_start(function->first);
    if (!interface->masked_loads)
        interface->masked_loads = ir_spare_spec_constant(b.module, VULKAN_FIRST_LOCAL_SPEC_ID, 0);
    IrValue *lane = vulkan_load_input(&b, SpvBuiltInSubgroupLocalInvocationId, 1);
    IrValue *even = ir_build_binary(&b, SpvOpIMul, lane, ir_build_binary_int(&b, SpvOpIAdd, lane, 1));
    return ir_build_binary(&b, SpvOpBitwiseAnd, even, interface->masked_loads);
}

void workaround_mask_loads(IrModule *module)
{
    if (!module->target->physical_addressing || !target_works_around(module->target, WORKAROUND_MASKED_LOADS))
        return;
    IR_EACH_FUNCTION(function, module) {
        IrValue *zero = NULL;
        IR_EACH_FUNCTION_INST(inst, function) {
            bool reads = inst->op == SpvOpLoad || inst->op == SpvOpAtomicLoad;
            if (!reads || ir_operand(inst, 0)->type->space != SpvStorageClassPhysicalStorageBuffer)
                continue;
            zero = zero ? zero : build_divergent_zero(function);
            IrBuilder b = ir_builder_before(inst);
            IrValue *cast = ir_operand(inst, 0), *words = ir_operand(cast, 0);
            IrValue *low = ir_build_binary(&b, SpvOpBitwiseOr, ir_build_extract(&b, words, 0), zero);
            inst->operands[0] = IR_BUILD(&b, SpvOpBitcast, cast->type, ir_build_insert(&b, words, 0, low));
        }
    }
}
