/* Gives the library's probe of `fma` an operand that is no constant in the module.
 *
 * It is a bit of the work-group's id, for float masked by a specialization constant. At 0, the default, a driver folds
 * the probe and keeps one form of `fma`. Mesa sees the operand only after its algebraic pass, which has by then split
 * each Fma that the device cannot fuse; it would fold one with constant operands as fused. At 1 the device runs the
 * probe.
 *
 * Requires: vulkan_interface(). */
#include <string.h>

#include "backend/passes.h"
#include "backend/vulkan/interface.h"

void vulkan_probes(IrModule *module)
{
    IR_EACH_FUNCTION(function, module) {
        if (!function->value.name || strcmp(function->value.name, "kiln.probe_bit") != 0)
            continue;
        IrValue *result = function->first->last;
        IrBuilder b = ir_builder_before(result);
        module->vulkan->run_probes = ir_spare_spec_constant(module, VULKAN_FIRST_LOCAL_SPEC_ID, 0);
        IrValue *group = ir_build_extract(&b, vulkan_load_input(&b, SpvBuiltInWorkgroupId, 3), 0);
        IrValue *mask = ir_build_binary(&b, SpvOpBitwiseOr, function->parameters.items[0], module->vulkan->run_probes);
        result->operands[0] = ir_build_binary(&b, SpvOpBitwiseAnd, group, mask);
    }
}
