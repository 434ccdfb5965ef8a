/* Reads through the device's samplers, where they give what OpenCL specifies. sampling.c does the other reads:
 * - those of integer images, since a sampler has a float border or an integer one and LiteralSampler cannot say which;
 * - those with unnormalised coordinates on 3D and array images, which Vulkan forbids;
 * - those through a sampler that is chosen at run time.
 * Transparent black is OpenCL's border for every format, since Vulkan gives a missing alpha as 1 after replacing the
 * texel. Only the host knows whether a format can be filtered, so a linear read has both forms, and a specialization
 * constant chooses. */
#include "backend/vulkan/interface.h"
#include "backend/vulkan/sampling.h"

enum {
    ADDRESS_EDGE = SAMPLER_ADDRESSING_UNIT * SpvSamplerAddressingModeClampToEdge,
    ADDRESS_BORDER = SAMPLER_ADDRESSING_UNIT * SpvSamplerAddressingModeClamp,
};

uint32_t vulkan_sampler_bits(const IrValue *literal)
{
    uint32_t bits = SAMPLER_ADDRESSING_UNIT * (uint32_t)ir_operand(literal, 0)->words[0];
    bits |= ir_operand(literal, 1)->words[0] ? SAMPLER_NORMALISED : 0;
    return bits | (ir_operand(literal, 2)->words[0] == SpvSamplerFilterModeLinear ? SAMPLER_LINEAR : SAMPLER_NEAREST);
}

static bool is_float(const IrValue *value)
{
    return ir_type_scalar(value->type)->kind == IR_TYPE_FLOAT;
}

/* ---- Choosing ---- */

/* The sampler of an instruction on an image, or NULL. */
static IrValue *sampler_of(const IrValue *inst)
{
    const IrValue *sampled = ir_operand(inst, 0);
    return sampled->op == SpvOpSampledImage ? ir_operand(sampled, 1) : NULL;
}

static bool can_sample(const IrValue *read, bool normalised)
{
    const IrType *image = ir_operand(ir_operand(read, 0), 0)->type;
    const uint32_t *literals = image->literals;
    return read->op == SpvOpImageSampleExplicitLod && is_float(read) && !literals[IMAGE_MULTISAMPLED] &&
           vulkan_image_argument_kind(image) == IR_REFLECTION(ArgumentSampledImage) &&
           (normalised || (!literals[IMAGE_ARRAYED] && literals[IMAGE_DIM] != SpvDim3D));
}

/* The modes of the sampler that the host makes for a literal one, or 0 if the shader does better. Integer coordinates
 * are unnormalised and unfiltered, whatever the sampler says, and without addressing they are a plain fetch. */
static uint32_t literal_modes(const IrValue *read)
{
    uint32_t bits = vulkan_sampler_bits(sampler_of(read)), addressing = bits & SAMPLER_ADDRESSING;
    if (!is_float(ir_operand(read, 1))) {
        if (!addressing)
            return 0;
        bits = SAMPLER_NEAREST | addressing;
    }
    bool normalised = bits & SAMPLER_NORMALISED;
    if (!can_sample(read, normalised) || (!normalised && addressing > ADDRESS_BORDER))
        return 0;
    return addressing ? bits : bits | ADDRESS_EDGE;
}

static IrValue *new_variable(IrModule *module, uint32_t set, uint32_t binding, const char *name)
{
    const IrType *type = ir_type_opaque(module, SpvOpTypeSampler, NULL, NULL, 0);
    IrValue *variable = ir_global_new(module, SpvStorageClassUniformConstant, type, NULL, name);
    variable->type = ir_type_pointer(module, SpvStorageClassUniformConstant, type);
    variable->decorations = vulkan_descriptor(module, set, binding);
    return variable;
}

static void choose_literal(IrModule *module, const IrValue *read)
{
    VulkanInterface *interface = module->vulkan;
    uint32_t modes = literal_modes(read), binding = 0;
    if (!modes)
        return;
    while (binding < interface->literal_samplers.count &&
           interface->literal_samplers.items[binding]->modes->words[0] != modes)
        binding++;
    if (binding == interface->literal_samplers.count) {
        VulkanSampler *sampler = ARENA_NEW(module->arena, VulkanSampler);
        *sampler =
            (VulkanSampler){ new_variable(module, VULKAN_LITERAL_SAMPLER_SET, binding, NULL), ir_u32(module, modes) };
        VEC_PUSH(module->arena, &interface->literal_samplers, sampler);
    }
    map_set(module->arena, &interface->device_reads, read->id, interface->literal_samplers.items[binding]);
}

static void choose_literals(IrModule *module, const VulkanKernel *kernel)
{
    VEC_EACH(i, &kernel->image_uses) {
        const IrValue *sampler = sampler_of(kernel->image_uses.items[i]);
        if (sampler && sampler->op == SpvOpConstantSampler)
            choose_literal(module, kernel->image_uses.items[i]);
    }
}

/* A host binds an argument's sampler in one way, so it serves all reads or none. Leaves the argument as the note of
 * each parameter that serves. */
static bool find_serving_arguments(IrModule *module, VulkanKernel *kernel)
{
    ir_clear_notes(module);
    for (uint32_t i = 0; i < kernel->argument_count; i++)
        ir_set_note(module, kernel->arguments[i].parameter, &kernel->arguments[i]);
    IrValues unfit = { 0 };
    VEC_EACH(i, &kernel->image_uses) {
        IrValue *sampler = sampler_of(kernel->image_uses.items[i]);
        if (!sampler || sampler->op == SpvOpConstantSampler)
            continue;
        if (!ir_note(module, sampler))
            return false; /* it may be any of them */
        if (!can_sample(kernel->image_uses.items[i], false))
            VEC_PUSH(module->arena, &unfit, sampler);
    }
    VEC_EACH(i, &unfit)
        ir_set_note(module, unfit.items[i], NULL);
    return true;
}

static void choose_arguments(IrModule *module, VulkanKernel *kernel)
{
    VulkanInterface *interface = module->vulkan;
    if (!find_serving_arguments(module, kernel))
        return;
    uint32_t count = 0;
    VEC_EACH(i, &kernel->image_uses) {
        const IrValue *read = kernel->image_uses.items[i];
        VulkanArgument *argument = sampler_of(read) ? ir_note(module, sampler_of(read)) : NULL;
        if (!argument)
            continue;
        if (!argument->sampler.variable) {
            if (count == interface->sampler_masks.count)
                VEC_PUSH(module->arena, &interface->sampler_masks,
                         ir_spare_spec_constant(module, VULKAN_FIRST_LOCAL_SPEC_ID + count, 0));
            argument->sampler.modes = interface->sampler_masks.items[count++];
            argument->sampler.variable =
                new_variable(module, interface->argument_set, argument->binding, argument->parameter->name);
        }
        map_set(module->arena, &interface->device_reads, read->id, &argument->sampler);
    }
}

void vulkan_choose_samplers(IrModule *module)
{
    VulkanInterface *interface = module->vulkan;
    /* Without reflection no host could know what to bind. */
    if (module->target->shader_samplers ||
        !target_allows_extension(module->target, EXTENSION_NAME(SPV_KHR_non_semantic_info)))
        return;
    VEC_EACH(i, &interface->kernels)
        choose_literals(module, &interface->kernels.items[i]);
    /* clvk numbers the sets as clspv does, with literal samplers first. */
    if (interface->literal_samplers.count > 0)
        interface->argument_set = VULKAN_LITERAL_SAMPLER_SET + 1;
    VEC_EACH(i, &interface->kernels)
        choose_arguments(module, &interface->kernels.items[i]);
}

/* ---- Reading ---- */

static IrValue *has_any(IrBuilder *b, IrValue *modes, uint32_t bits)
{
    return ir_build_compare_int(b, SpvOpINotEqual, ir_build_binary_int(b, SpvOpBitwiseAnd, modes, bits), 0);
}

/* Whether the host has set a specialization constant, which is made when first needed. */
static IrValue *is_set(IrBuilder *b, IrValue **constant)
{
    if (!*constant)
        *constant = ir_spare_spec_constant(b->module, VULKAN_FIRST_LOCAL_SPEC_ID, 0);
    return ir_build_compare_int(b, SpvOpINotEqual, *constant, 0);
}

IrValue *vulkan_sampler_declines(IrBuilder *b, const VulkanSampler *sampler, const IrValue *coordinates)
{
    uint64_t bits = 0;
    if (ir_match_int(sampler->modes, &bits) && !(bits & SAMPLER_LINEAR))
        return NULL;
    if (!is_float(coordinates))
        return has_any(b, sampler->modes, SAMPLER_LINEAR | SAMPLER_NORMALISED);
    IrValue *asked = is_set(b, &b->module->vulkan->shader_filter);
    return bits ? asked : ir_build_binary(b, SpvOpLogicalAnd, asked, has_any(b, sampler->modes, SAMPLER_LINEAR));
}

/* OpenCL finds the nearest texel to an unnormalised coordinate exactly, whereas a device may first round it to
 * subTexelPrecisionBits. */
static IrValue *snap_to_texel(IrBuilder *b, IrValue *modes, IrValue *position)
{
    const uint32_t fields = SAMPLER_NEAREST | SAMPLER_NORMALISED;
    uint64_t bits = 0;
    if (ir_match_int(modes, &bits))
        return (bits & fields) == SAMPLER_NEAREST ? ir_build_unary(b, IR_GLSL(Floor), position) : position;
    IrValue *exact =
        ir_build_compare_int(b, SpvOpIEqual, ir_build_binary_int(b, SpvOpBitwiseAnd, modes, fields), SAMPLER_NEAREST);
    return ir_build_select(b, exact, ir_build_unary(b, IR_GLSL(Floor), position), position);
}

/* Brings far coordinates nearer, where they are still outside any image. Wrapping ones must stay as they are. */
static IrValue *limit(IrBuilder *b, IrValue *modes, IrValue *position)
{
    IrModule *module = b->module;
    if (!target_works_around(module->target, WORKAROUND_FAR_COORDINATES))
        return position;
    const IrType *scalar = ir_type_scalar(position->type);
    IrValue *normalised = has_any(b, modes, SAMPLER_NORMALISED);
    IrValue *far = ir_build_select(b, normalised, ir_float(module, scalar, 2), ir_float(module, scalar, 1 << 20));
    far = ir_build_splat(b, far, ir_type_lanes(position->type));
    IrValue *least = ir_build_unary(b, SpvOpFNegate, far);
    IrValue *near = IR_BUILD(b, IR_GLSL(NClamp), position->type, position, least, far);
    IrValue *addressing = ir_build_binary_int(b, SpvOpBitwiseAnd, modes, SAMPLER_ADDRESSING);
    IrValue *clamps = ir_build_compare_int(b, SpvOpULessThanEqual, addressing, ADDRESS_BORDER);
    IrValue *wanted = ir_build_binary(b, SpvOpLogicalAnd, is_set(b, &module->vulkan->limited_coordinates), clamps);
    return ir_build_select(b, wanted, near, position);
}

static IrValue *build_position(IrBuilder *b, IrValue *modes, const VulkanImage *image, IrValue *coordinates)
{
    const IrType *scalar = ir_type_float(b->module, 32);
    const IrType *type = ir_type_vector(b->module, scalar, image->axis_count);
    IrValue *lanes[3];
    for (uint32_t i = 0; i < image->axis_count; i++)
        lanes[i] = ir_build_extract(b, coordinates, i);
    IrValue *position = ir_build_construct(b, ir_type_like(b->module, type, lanes[0]->type), lanes);
    position = is_float(position) ? snap_to_texel(b, modes, position) : IR_BUILD(b, SpvOpConvertSToF, type, position);
    position = limit(b, modes, position);
    if (!image->arrayed)
        return position;
    for (uint32_t i = 0; i < image->axis_count; i++)
        lanes[i] = ir_build_extract(b, position, i);
    /* A device may round a half up. */
    IrValue *layer = ir_build_unary(b, IR_GLSL(RoundEven), ir_build_extract(b, coordinates, image->axis_count));
    lanes[image->axis_count] = limit(b, ir_u32(b->module, ADDRESS_EDGE), layer);
    return ir_build_construct(b, ir_type_vector(b->module, scalar, image->axis_count + 1), lanes);
}

IrValue *vulkan_build_sample(IrBuilder *b, const VulkanSampler *sampler, const VulkanImage *image, IrValue *coordinates)
{
    IrModule *module = b->module;
    IrValue *position = build_position(b, sampler->modes, image, coordinates);
    IrValue *handle = ir_build_load(b, sampler->variable->element, sampler->variable, 0);
    const IrType *type = ir_type_opaque(module, SpvOpTypeSampledImage, image->handle->type, NULL, 0);
    IrValue *sampled = IR_BUILD(b, SpvOpSampledImage, type, image->handle, handle);
    return IR_BUILD(b, SpvOpImageSampleExplicitLod, image->value, sampled, position,
                    ir_literal(module, SpvImageOperandsLodMask), ir_zero(module, image->value->element));
}
