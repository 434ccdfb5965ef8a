/* Builds and recognises the instructions that several steps of the lowering use. */
#include "backend/warps/warps.h"

void warps_build_axes(IrBuilder *b, SpvBuiltIn builtin, IrValue *axes[3])
{
    IrModule *module = b->module;
    IrValue *whole =
        IR_BUILD(b, IR_BUILTIN, ir_type_vector(module, ir_type_size(module), 3), ir_literal(module, builtin));
    for (uint32_t axis = 0; axis < 3; axis++)
        axes[axis] = ir_build_resize(b, ir_build_extract(b, whole, axis), ir_type_int(module, 32), false);
}

IrValue *warps_build_volume(IrBuilder *b, IrValue *const size[3])
{
    return ir_build_binary(b, SpvOpIMul, ir_build_binary(b, SpvOpIMul, size[0], size[1]), size[2]);
}

IrValue *warps_build_barrier(IrBuilder *b, SpvScope scope, uint32_t memory)
{
    IrValue *group = ir_u32(b->module, scope);
    return IR_BUILD(b, SpvOpControlBarrier, ir_type_void(b->module), group, group,
                    ir_u32(b->module, memory | SpvMemorySemanticsAcquireReleaseMask));
}

IrValue *warps_build_linear_id(IrBuilder *b)
{
    IrValue *id[3], *size[3];
    warps_build_axes(b, SpvBuiltInLocalInvocationId, id);
    warps_build_axes(b, SpvBuiltInWorkgroupSize, size);
    IrValue *linear = id[2];
    for (uint32_t axis = 2; axis-- > 0;)
        linear = ir_build_binary(b, SpvOpIAdd, ir_build_binary(b, SpvOpIMul, linear, size[axis]), id[axis]);
    return linear;
}

IrValue *warps_build_ballot(IrBuilder *b, IrValue *predicate)
{
    return IR_BUILD(b, IR_WARP_ACTIVE, ir_type_int(b->module, 32), predicate);
}

IrValue *warps_build_vote(IrBuilder *b, IrValue *predicate)
{
    return IR_BUILD(b, SpvOpGroupAny, predicate->type, ir_u32(b->module, SpvScopeWorkgroup), predicate);
}

/* Subgroup functions stay where they are. */
bool warps_needs_whole_group(const IrValue *inst)
{
    return ir_op_is_warp_function(inst->op) ||
           (ir_convergence(inst) != IR_CONVERGENCE_NONE && inst->operand_count &&
            ir_operand(inst, 0) == ir_u32(inst->block->function->module, SpvScopeWorkgroup));
}

bool warps_is_block_barrier(const IrValue *inst)
{
    return inst->op == SpvOpControlBarrier && warps_needs_whole_group(inst);
}

bool warps_call_waits(const IrValue *inst)
{
    return ir_op_is_warp_function(inst->op) && inst->op != IR_WARP_ACTIVE;
}

void warps_refuse_collective(IrModule *module, const IrValue *inst)
{
    ir_error(module, inst, "%s cannot be used in a kernel with warp functions where only some threads may reach it",
             ir_op_name(inst->op));
}
