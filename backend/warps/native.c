/* Warp functions as those of subgroups of 32.
 *
 * Neither API says which work-items share a subgroup, so the kernel's ids are made from the subgroup's id and the lane.
 * That needs subgroups without gaps, which depends on the size of the work-group, and that is known only at the launch.
 * So the kernel keeps its emulated form and chooses between the two. On Vulkan the size is a specialization constant,
 * and the driver drops the other form. */
#include "backend/warps/warps.h"

static IrValue *build_word(IrBuilder *b, SpvBuiltIn builtin)
{
    return IR_BUILD(b, IR_BUILTIN, ir_type_int(b->module, 32), ir_literal(b->module, builtin));
}

bool warps_is_work_item_id(const IrValue *inst)
{
    uint64_t which = inst->op == IR_BUILTIN ? ir_operand(inst, 0)->words[0] : SpvBuiltInMax;
    return which == SpvBuiltInLocalInvocationId || which == SpvBuiltInLocalInvocationIndex ||
           which == SpvBuiltInGlobalInvocationId || which == SpvBuiltInGlobalLinearId;
}

static IrValue *build_like_builtin(IrBuilder *b, const IrValue *model, SpvBuiltIn builtin)
{
    return IR_BUILD(b, IR_BUILTIN, model->type, ir_literal(b->module, builtin));
}

/* The new local id, or a global one that is moved by as much. */
static IrValue *build_id(IrBuilder *b, const IrValue *inst)
{
    IrModule *module = b->module;
    SpvBuiltIn builtin = (SpvBuiltIn)ir_operand(inst, 0)->words[0];
    IrValue *rest = ir_build_binary_int(b, SpvOpIMul, build_word(b, SpvBuiltInSubgroupId), WARP_SIZE);
    rest = ir_build_binary(b, SpvOpIAdd, rest, build_word(b, SpvBuiltInSubgroupLocalInvocationId));
    if (builtin == SpvBuiltInLocalInvocationIndex)
        return ir_build_resize(b, rest, inst->type, false);
    IrValue *size[3], *axes[3];
    warps_build_axes(b, SpvBuiltInWorkgroupSize, size);
    for (uint32_t axis = 0; axis < 3; axis++) {
        axes[axis] = ir_build_resize(b, ir_build_binary(b, SpvOpUMod, rest, size[axis]), ir_type_size(module), false);
        rest = ir_build_binary(b, SpvOpUDiv, rest, size[axis]);
    }
    IrValue *local = ir_build_construct(b, ir_type_vector(module, ir_type_size(module), 3), axes);
    if (builtin == SpvBuiltInLocalInvocationId)
        return local;
    IrValue *shift = ir_build_binary(b, SpvOpISub, local, build_like_builtin(b, local, SpvBuiltInLocalInvocationId));
    if (builtin == SpvBuiltInGlobalLinearId) {
        IrValue *global_size = build_like_builtin(b, local, SpvBuiltInGlobalSize);
        IrValue *linear = ir_build_extract(b, shift, 2);
        for (uint32_t axis = 2; axis-- > 0;) {
            linear = ir_build_binary(b, SpvOpIMul, linear, ir_build_extract(b, global_size, axis));
            linear = ir_build_binary(b, SpvOpIAdd, linear, ir_build_extract(b, shift, axis));
        }
        shift = linear;
    }
    return ir_build_binary(b, SpvOpIAdd, shift, build_like_builtin(b, inst, builtin));
}

static IrValue *build_ballot(IrBuilder *b, IrValue *predicate)
{
    const IrType *words = ir_type_vector(b->module, ir_type_int(b->module, 32), 4);
    IrValue *scope = ir_u32(b->module, SpvScopeSubgroup);
    return ir_build_extract(b, IR_BUILD(b, SpvOpGroupNonUniformBallot, words, scope, predicate), 0);
}

/* OpenCL's barrier needs every lane of the subgroup. A ballot gathers those that are there. */
static IrValue *build_sync(IrBuilder *b)
{
    IrModule *module = b->module;
    if (module->target->api == TARGET_VULKAN)
        return warps_build_barrier(b, SpvScopeSubgroup, WARPS_ALL_MEMORY);
    build_ballot(b, ir_bool(module, true));
    return IR_BUILD(b, SpvOpMemoryBarrier, ir_type_void(module), ir_u32(module, SpvScopeWorkgroup),
                    ir_u32(module, WARPS_ALL_MEMORY | SpvMemorySemanticsAcquireReleaseMask));
}

/* Returns NULL for an instruction that stays. */
static IrValue *lower(IrBuilder *b, const IrValue *inst)
{
    IrValue *scope = ir_u32(b->module, SpvScopeSubgroup);
    switch (inst->op) {
    case IR_WARP_SHUFFLE:
        return IR_BUILD(b, SpvOpGroupNonUniformShuffle, inst->type, scope, ir_operand(inst, 0), ir_operand(inst, 1));
    case IR_WARP_BALLOT:
    case IR_WARP_ACTIVE:
        return build_ballot(b, ir_operand(inst, 0));
    case IR_WARP_SYNC:
        return build_sync(b);
    default:
        return warps_is_work_item_id(inst) ? build_id(b, inst) : NULL;
    }
}

void warps_use_subgroups(IrFunction *function)
{
    IR_EACH_FUNCTION_INST(inst, function) {
        IrBuilder b = ir_builder_before(inst);
        IrValue *result = lower(&b, inst);
        if (result)
            ir_replace(inst, result);
    }
}

/* Subgroups have no gaps if their lanes are as many as the work-items. Vulkan's host asks for that where a row is whole
 * subgroups. In OpenCL only the last subgroup may be smaller, but Intel's CPU runtime takes each row on its own. */
static IrValue *subgroups_are_warps(IrBuilder *b)
{
    IrValue *size[3];
    warps_build_axes(b, SpvBuiltInWorkgroupSize, size);
    IrValue *volume = warps_build_volume(b, size);
    IrValue *promised =
        b->module->target->api == TARGET_VULKAN
            ? ir_build_compare_int(b, SpvOpIEqual, ir_build_binary_int(b, SpvOpUMod, size[0], WARP_SIZE), 0)
            : ir_build_compare(b, SpvOpIEqual, size[0], volume);
    IrValue *lanes = ir_build_binary_int(b, SpvOpIMul, build_word(b, SpvBuiltInNumSubgroups), WARP_SIZE);
    IrValue *are_full = ir_build_binary(b, SpvOpLogicalOr, promised, ir_build_compare(b, SpvOpIEqual, lanes, volume));
    return ir_build_binary(b, SpvOpLogicalAnd, are_full,
                           ir_build_compare_int(b, SpvOpIEqual, build_word(b, SpvBuiltInSubgroupMaxSize), WARP_SIZE));
}

IrValue *warps_choose_form(IrFunction *kernel, IrFunction *native)
{
    IrModule *module = kernel->module;
    if (!kernel->kernel->required_subgroup_size)
        kernel->execution_modes =
            ir_annotate(module, kernel->execution_modes, SpvExecutionModeSubgroupSize, &(uint32_t){ WARP_SIZE }, 1);
    kernel->kernel->required_subgroup_size = WARP_SIZE;
    kernel->kernel->has_native_warps = true;

    IrBlock *head = ir_split_before(ir_builder_at_start(kernel->first).before);
    IrBlock *emulated = head->next, *fast = ir_block_new(kernel, head);
    IrBuilder b = ir_builder_at_end(head);
    ir_build_branch_if(&b, subgroups_are_warps(&b), fast, emulated);
    b = ir_builder_at_end(fast);
    IrValue *call = ir_build_call(&b, native, kernel->parameters.items);
    ir_build_return(&b, NULL);
    return call;
}
