/* The work-item functions, from Vulkan's built-in inputs and the launch's push constants.
 *
 * A host splits a launch into regions when its work-groups are not uniform or too many for one dispatch. Vulkan's
 * built-ins then describe a region, and the push constants place it in the launch. When they are zero, the region is
 * the whole launch. */
#include "backend/vulkan/interface.h"
#include "backend/vulkan/operations.h"
#include "spirv/grammar.h"
#include "spirv/interface.h"

IrValue *vulkan_build_builtin(IrBuilder *b, SpvBuiltIn builtin, uint32_t lanes)
{
    const IrType *type = ir_type_vector(b->module, ir_type_int(b->module, 32), lanes);
    return IR_BUILD(b, IR_BUILTIN, type, ir_literal(b->module, builtin));
}

IrValue *vulkan_build_group_volume(IrBuilder *b)
{
    IrValue *size = vulkan_build_builtin(b, SpvBuiltInWorkgroupSize, 3);
    IrValue *volume = ir_build_extract(b, size, 0);
    for (uint32_t i = 1; i < 3; i++)
        volume = ir_build_binary(b, SpvOpIMul, volume, ir_build_extract(b, size, i));
    return volume;
}

static SpvBuiltIn builtin_of(const IrValue *inst)
{
    return (SpvBuiltIn)ir_operand(inst, 0)->words[0];
}

static void mark_fields(VulkanField *launch, SpvBuiltIn builtin)
{
    bool linear = builtin == SpvBuiltInGlobalLinearId;
    launch[VULKAN_REGION_OFFSET].used |= linear || builtin == SpvBuiltInGlobalInvocationId;
    launch[VULKAN_GLOBAL_OFFSET].used |= linear || builtin == SpvBuiltInGlobalOffset;
    launch[VULKAN_GLOBAL_SIZE].used |= linear || builtin == SpvBuiltInGlobalSize;
    launch[VULKAN_REGION_GROUP_OFFSET].used |= builtin == SpvBuiltInWorkgroupId;
    launch[VULKAN_GROUP_COUNT].used |= builtin == SpvBuiltInNumWorkgroups;
    launch[VULKAN_ENQUEUED_LOCAL_SIZE].used |=
        builtin == SpvBuiltInEnqueuedWorkgroupSize || builtin == SpvBuiltInNumEnqueuedSubgroups;
}

/* Even a required size leaves smaller work-groups at the edge of a launch that need not be uniform. */
static bool has_fixed_size(const BackendKernel *kernel)
{
    return kernel->required_size[0] != 0 && kernel->uniform_work_groups;
}

static bool is_opencl_mode(uint32_t mode)
{
    const GrammarEntry *entry = grammar_find(GRAMMAR_KIND_ExecutionMode, mode);
    for (unsigned i = 0; entry && i < entry->capability_count; i++)
        if (grammar_capability(entry, i) == SpvCapabilityKernel ||
            grammar_capability(entry, i) == SpvCapabilitySubgroupDispatch)
            return true;
    return false;
}

static void settle_execution_modes(IrModule *module, IrFunction *function)
{
    const IrAnnotation *kept = NULL;
    for (const IrAnnotation *mode = function->execution_modes; mode; mode = mode->next)
        if (mode->kind != SpvExecutionModeLocalSize && !is_opencl_mode(mode->kind))
            kept = ir_annotate(module, kept, mode->kind, mode->words, mode->count);
    if (function->kernel->required_size[0] != 0)
        kept = ir_annotate(module, kept, SpvExecutionModeLocalSize, function->kernel->required_size, 3);
    function->execution_modes = kept;
}

/* The WorkgroupSize constant overrides the LocalSize of every kernel, so a module has it only if one needs it. Its
 * default is the first size that any kernel requires. */
void vulkan_plan_work_items(IrModule *module)
{
    VulkanInterface *interface = module->vulkan;
    const uint32_t *default_size = NULL;
    bool all_fixed = true;
    VEC_EACH(i, &interface->kernels) {
        const VulkanKernel *kernel = &interface->kernels.items[i];
        const BackendKernel *source = kernel->function->kernel;
        VEC_EACH(j, &kernel->builtins)
            mark_fields(interface->launch, builtin_of(kernel->builtins.items[j]));
        settle_execution_modes(module, kernel->function);
        all_fixed &= has_fixed_size(source);
        if (!default_size && source->required_size[0] != 0)
            default_size = source->required_size;
    }
    for (uint32_t i = 0; i < 3 && !all_fixed; i++)
        interface->group_size[i] = ir_spare_spec_constant(module, i, default_size ? default_size[i] : 1);
}

typedef struct WorkItems {
    IrBuilder b;
    VulkanKernel *kernel;
} WorkItems;

IrValue *vulkan_load_input(IrBuilder *b, SpvBuiltIn builtin, uint32_t lanes)
{
    IrModule *module = b->module;
    const IrType *type = ir_type_vector(module, ir_type_int(module, 32), lanes);
    IrValue *input = map_get(&module->vulkan->inputs, builtin);
    if (!input) {
        input = ir_global_new(module, SpvStorageClassInput, type, NULL, NULL);
        input->type = ir_type_pointer(module, SpvStorageClassInput, type);
        input->flags |= IR_NO_WRITE;
        ir_decorate(module, input, SpvDecorationBuiltIn, &(uint32_t){ builtin }, 1);
        map_set(module->arena, &module->vulkan->inputs, builtin, input);
    }
    return ir_build_load(b, type, input, 0);
}

IrValue *vulkan_driver(IrModule *module)
{
    VulkanInterface *interface = module->vulkan;
    if (!interface->driver)
        interface->driver = ir_spare_spec_constant(module, VULKAN_FIRST_LOCAL_SPEC_ID, INTERFACE_DRIVER_OTHER);
    return interface->driver;
}

static IrValue *load_input(WorkItems *items, SpvBuiltIn builtin, uint32_t lanes)
{
    return vulkan_load_input(&items->b, builtin, lanes);
}

static IrValue *input_axis(WorkItems *items, SpvBuiltIn builtin, uint32_t axis)
{
    return ir_build_extract(&items->b, load_input(items, builtin, 3), axis);
}

static IrValue *field_axis(WorkItems *items, VulkanLaunchField field, uint32_t axis)
{
    return vulkan_push_word(&items->b, items->kernel, items->b.module->vulkan->launch[field].offset + 4 * axis);
}

static IrValue *plus_field(WorkItems *items, IrValue *value, VulkanLaunchField field, uint32_t axis)
{
    return ir_build_binary(&items->b, SpvOpIAdd, value, field_axis(items, field, axis));
}

static IrValue *field_or(WorkItems *items, VulkanLaunchField field, uint32_t axis, IrValue *plain)
{
    IrValue *given = field_axis(items, field, axis);
    return ir_build_select(&items->b, ir_build_compare_int(&items->b, SpvOpIEqual, given, 0), plain, given);
}

static IrValue *local_size(WorkItems *items, uint32_t axis)
{
    const BackendKernel *kernel = items->kernel->function->kernel;
    IrModule *module = items->b.module;
    return has_fixed_size(kernel) ? ir_u32(module, kernel->required_size[axis]) : module->vulkan->group_size[axis];
}

/* One axis of a built-in that has three, or NULL for any other. */
static IrValue *build_axis(WorkItems *items, SpvBuiltIn builtin, uint32_t axis)
{
    switch (builtin) {
    case SpvBuiltInGlobalInvocationId:
        return plus_field(items, input_axis(items, builtin, axis), VULKAN_REGION_OFFSET, axis);
    case SpvBuiltInWorkgroupId:
        return plus_field(items, input_axis(items, builtin, axis), VULKAN_REGION_GROUP_OFFSET, axis);
    case SpvBuiltInLocalInvocationId:
        return input_axis(items, builtin, axis);
    case SpvBuiltInGlobalOffset:
        return field_axis(items, VULKAN_GLOBAL_OFFSET, axis);
    case SpvBuiltInWorkgroupSize:
        return local_size(items, axis);
    case SpvBuiltInEnqueuedWorkgroupSize:
        return field_or(items, VULKAN_ENQUEUED_LOCAL_SIZE, axis, local_size(items, axis));
    case SpvBuiltInNumWorkgroups:
        return field_or(items, VULKAN_GROUP_COUNT, axis, input_axis(items, builtin, axis));
    case SpvBuiltInGlobalSize: {
        IrValue *groups = input_axis(items, SpvBuiltInNumWorkgroups, axis);
        return field_or(items, VULKAN_GLOBAL_SIZE, axis,
                        ir_build_binary(&items->b, SpvOpIMul, groups, local_size(items, axis)));
    }
    default:
        return NULL;
    }
}

static IrValue *volume(WorkItems *items, SpvBuiltIn size)
{
    IrValue *product = build_axis(items, size, 0);
    for (uint32_t axis = 1; axis < 3; axis++)
        product = ir_build_binary(&items->b, SpvOpIMul, product, build_axis(items, size, axis));
    return product;
}

/* The only built-in that can exceed 32 bits. */
static IrValue *global_linear_id(WorkItems *items, const IrType *type)
{
    IrBuilder *b = &items->b;
    IrValue *linear = ir_zero(b->module, type);
    for (uint32_t axis = 3; axis-- > 0;) {
        IrValue *size = ir_build_resize(b, build_axis(items, SpvBuiltInGlobalSize, axis), type, false);
        IrValue *id = build_axis(items, SpvBuiltInGlobalInvocationId, axis);
        id = ir_build_binary(b, SpvOpISub, id, build_axis(items, SpvBuiltInGlobalOffset, axis));
        linear = ir_build_binary(b, SpvOpIMul, linear, size);
        linear = ir_build_binary(b, SpvOpIAdd, linear, ir_build_resize(b, id, type, false));
    }
    return linear;
}

/* OpenCL counts the work-items that a subgroup has; Vulkan, those that it has room for, and any subgroup may be left
 * partly empty. So they are counted where all are active: at the start of the kernel. */
static IrValue *subgroup_size(WorkItems *items)
{
    IrModule *module = items->b.module;
    VulkanKernel *kernel = items->kernel;
    const IrType *word = ir_type_int(module, 32);
    if (!kernel->subgroup_size)
        kernel->subgroup_size = ir_global_new(module, SpvStorageClassFunction, word, NULL, "subgroup_size");
    return ir_build_load(&items->b, word, kernel->subgroup_size, word->align);
}

static void count_subgroup(IrModule *module, const VulkanKernel *kernel)
{
    IrBuilder b = ir_builder_at_start(kernel->function->first);
    const IrType *word = ir_type_int(module, 32);
    IrValue *scope = ir_u32(module, SpvScopeSubgroup);
    IrValue *active =
        IR_BUILD(&b, SpvOpGroupNonUniformBallot, ir_type_vector(module, word, 4), scope, ir_bool(module, true));
    IrValue *count = IR_BUILD(&b, SpvOpGroupNonUniformBallotBitCount, word, scope,
                              ir_literal(module, SpvGroupOperationReduce), active);
    ir_build_store(&b, kernel->subgroup_size, count, word->align);
}

/* The last work-item's index divided by `divisor`, which is one less than the quotient of the size rounded up. */
static IrValue *last_index_over(WorkItems *items, SpvBuiltIn size, IrValue *divisor)
{
    return ir_build_binary(&items->b, SpvOpUDiv, ir_build_binary_int(&items->b, SpvOpISub, volume(items, size), 1),
                           divisor);
}

/* Old lavapipe starts a subgroup with each row of the work-group, but counts and numbers them as if it did not. This is
 * the number of the subgroup at (x, y, z) there, and `plain` elsewhere. */
static IrValue *subgroup_in_rows(WorkItems *items, IrValue *const place[3], IrValue *plain)
{
    IrBuilder *b = &items->b;
    IrValue *lanes = load_input(items, SpvBuiltInSubgroupSize, 1);
    IrValue *last = ir_build_binary_int(b, SpvOpISub, local_size(items, 0), 1);
    IrValue *in_row = ir_build_binary_int(b, SpvOpIAdd, ir_build_binary(b, SpvOpUDiv, last, lanes), 1);
    IrValue *row = ir_build_binary(b, SpvOpIMul, place[2], local_size(items, 1));
    IrValue *first = ir_build_binary(b, SpvOpIMul, ir_build_binary(b, SpvOpIAdd, row, place[1]), in_row);
    IrValue *number = ir_build_binary(b, SpvOpIAdd, first, ir_build_binary(b, SpvOpUDiv, place[0], lanes));
    IrValue *is_old = ir_build_compare_int(b, SpvOpIEqual, vulkan_driver(b->module), INTERFACE_DRIVER_OLD_LAVAPIPE);
    return ir_build_select(b, is_old, number, plain);
}

static IrValue *subgroup_id(WorkItems *items)
{
    IrValue *plain = load_input(items, SpvBuiltInSubgroupId, 1);
    if (!target_works_around(items->b.module->target, WORKAROUND_SUBGROUP_COUNT))
        return plain;
    IrValue *place[3];
    for (uint32_t axis = 0; axis < 3; axis++)
        place[axis] = input_axis(items, SpvBuiltInLocalInvocationId, axis);
    return subgroup_in_rows(items, place, plain);
}

static IrValue *subgroup_count(WorkItems *items)
{
    if (!target_works_around(items->b.module->target, WORKAROUND_SUBGROUP_COUNT))
        return load_input(items, SpvBuiltInNumSubgroups, 1);
    IrValue *least = last_index_over(items, SpvBuiltInWorkgroupSize, load_input(items, SpvBuiltInSubgroupSize, 1));
    least = ir_build_binary_int(&items->b, SpvOpIAdd, least, 1);
    IrValue *count = ir_build_binary(&items->b, IR_CL(UMax), least, load_input(items, SpvBuiltInNumSubgroups, 1));
    IrValue *zero = ir_u32(items->b.module, 0);
    return subgroup_in_rows(items, (IrValue *[]){ zero, zero, local_size(items, 2) }, count);
}

/* Unless the host requires a size, a driver may run fewer lanes than SubgroupSize says: Intel's say 32 and run 8 or 16.
 * The number of subgroups gives that away, if there are several and all but the last are full at a smaller size. */
static IrValue *subgroup_lanes(WorkItems *items)
{
    IrBuilder *b = &items->b;
    IrValue *stated = load_input(items, SpvBuiltInSubgroupSize, 1);
    if (items->kernel->function->kernel->required_subgroup_size)
        return stated;
    IrValue *count = subgroup_count(items);
    IrValue *zeros = ir_build_unary(b, IR_CL(Clz), last_index_over(items, SpvBuiltInWorkgroupSize, count));
    IrValue *lanes = ir_build_binary(b, SpvOpShiftLeftLogical, ir_u32(b->module, 1),
                                     ir_build_binary(b, SpvOpISub, ir_u32(b->module, 32), zeros));
    IrValue *others = ir_build_binary_int(b, SpvOpISub, count, 1);
    IrValue *full = ir_build_compare(b, SpvOpIEqual, last_index_over(items, SpvBuiltInWorkgroupSize, lanes), others);
    IrValue *narrower = ir_build_binary(b, SpvOpLogicalAnd, full, ir_build_compare_int(b, SpvOpINotEqual, others, 0));
    return ir_build_select(b, narrower, lanes, stated);
}

/* A smaller work-group at the edge cannot see how a whole one is divided, and takes its subgroups to be full. */
static IrValue *enqueued_subgroup_count(WorkItems *items)
{
    IrBuilder *b = &items->b;
    IrValue *enqueued = volume(items, SpvBuiltInEnqueuedWorkgroupSize);
    IrValue *whole = ir_build_compare(b, SpvOpIEqual, enqueued, volume(items, SpvBuiltInWorkgroupSize));
    IrValue *last = last_index_over(items, SpvBuiltInEnqueuedWorkgroupSize, subgroup_lanes(items));
    IrValue *count = ir_build_binary_int(b, SpvOpIAdd, last, 1);
    return ir_build_select(b, whole, subgroup_count(items), count);
}

static IrValue *work_dim(IrModule *module)
{
    VulkanInterface *interface = module->vulkan;
    uint32_t spec_id = VULKAN_FIRST_LOCAL_SPEC_ID + interface->local_lengths.count;
    if (!interface->work_dim)
        interface->work_dim = ir_spare_spec_constant(module, spec_id, 1);
    return interface->work_dim;
}

static IrValue *build_whole(WorkItems *items, const IrValue *inst)
{
    IrModule *module = items->b.module;
    SpvBuiltIn builtin = builtin_of(inst);
    switch (builtin) {
    case SpvBuiltInWorkDim:
        return work_dim(module);
    case SpvBuiltInGlobalLinearId:
        return global_linear_id(items, inst->type);
    case SpvBuiltInSubgroupSize:
        return subgroup_size(items);
    case SpvBuiltInSubgroupMaxSize:
        return subgroup_lanes(items);
    case SpvBuiltInNumSubgroups:
        return subgroup_count(items);
    case SpvBuiltInNumEnqueuedSubgroups:
        return enqueued_subgroup_count(items);
    case SpvBuiltInSubgroupId:
        return subgroup_id(items);
    case SpvBuiltInLocalInvocationIndex:
    case SpvBuiltInSubgroupLocalInvocationId:
        return load_input(items, builtin, 1);
    case SpvBuiltInSubgroupEqMask:
    case SpvBuiltInSubgroupGeMask:
    case SpvBuiltInSubgroupGtMask:
    case SpvBuiltInSubgroupLeMask:
    case SpvBuiltInSubgroupLtMask:
        return load_input(items, builtin, 4);
    default:
        ir_error(module, inst, "a Vulkan kernel has no built-in %u", (unsigned)builtin);
    }
}

static IrValue *build_builtin(WorkItems *items, const IrValue *inst)
{
    IrValue *axes[3];
    for (uint32_t axis = 0; axis < 3; axis++) {
        axes[axis] = build_axis(items, builtin_of(inst), axis);
        if (!axes[axis])
            return ir_build_resize(&items->b, build_whole(items, inst), inst->type, false);
        axes[axis] = ir_build_resize(&items->b, axes[axis], ir_type_scalar(inst->type), false);
    }
    return ir_build_construct(&items->b, inst->type, axes);
}

/* Each function computes a built-in once, at its start. */
void vulkan_lower_work_items(IrModule *module, VulkanKernel *kernel)
{
    const IrFunction *function = NULL;
    Map built = { 0 };
    VEC_EACH(i, &kernel->builtins) {
        IrValue *inst = kernel->builtins.items[i];
        if (inst->block->function != function)
            built = (Map){ 0 };
        function = inst->block->function;
        uint64_t key = (uint64_t)inst->type->index << 32 | builtin_of(inst);
        IrValue *value = map_get(&built, key);
        if (!value) {
            WorkItems items = { .b = ir_builder_at_start(function->first), .kernel = kernel };
            items.b.location = inst->location;
            value = build_builtin(&items, inst);
            map_set(module->arena, &built, key, value);
        }
        ir_replace(inst, value);
    }
    if (kernel->subgroup_size)
        count_subgroup(module, kernel);
}
