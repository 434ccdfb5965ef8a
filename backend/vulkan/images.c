/* Images and samplers. Vulkan can neither select nor store one, so both become words: a sampler its CLK_ bits, and an
 * image the ordinal of its argument. An instruction on an image that is not known branches to one for each that it
 * may be.
 *
 * Vulkan's image types also say whether texels are floats, signed or unsigned. An argument has a variable for each
 * kind that the kernel uses, all at one binding. */
#include "backend/vulkan/interface.h"
#include "backend/vulkan/sampling.h"

typedef Vec(uint32_t) Ordinals;

typedef struct Images {
    IrModule *module;
    VulkanKernel *kernel;
    Map loaded; /* function, argument and kind of texel to a VulkanImage */
} Images;

bool vulkan_is_handle(const IrType *type)
{
    return type->kind == IR_TYPE_OPAQUE && (type->opcode == SpvOpTypeImage || type->opcode == SpvOpTypeSampler ||
                                            type->opcode == SpvOpTypeSampledImage);
}

static SpvAccessQualifier access_of(const IrType *image)
{
    return image->count > IMAGE_ACCESS ? (SpvAccessQualifier)image->literals[IMAGE_ACCESS] : SpvAccessQualifierReadOnly;
}

static bool is_storage(const IrType *image)
{
    return access_of(image) != SpvAccessQualifierReadOnly;
}

IrOp vulkan_image_argument_kind(const IrType *image)
{
    if (image->literals[IMAGE_DIM] == SpvDimBuffer)
        return is_storage(image) ? IR_REFLECTION(ArgumentStorageTexelBuffer)
                                 : IR_REFLECTION(ArgumentUniformTexelBuffer);
    return is_storage(image) ? IR_REFLECTION(ArgumentStorageImage) : IR_REFLECTION(ArgumentSampledImage);
}

static IrValue *read_field(IrBuilder *b, VulkanKernel *kernel, uint32_t ordinal, VulkanHandleField which)
{
    VulkanField *field = &kernel->arguments[ordinal].fields[which];
    if (!field->used) {
        *field = (VulkanField){ .used = true, .offset = kernel->push_size };
        kernel->push_size += sizeof(uint32_t);
    }
    return vulkan_push_word(b, kernel, field->offset);
}

/* ---- Variables ---- */

/* Before SPIR-V 1.4 only a signed type makes an access signed. The IR's integers have no sign, so it is opaque. */
static const IrType *sampled_type(IrModule *module, VulkanTexel texel)
{
    if (texel == VULKAN_TEXEL_SIGNED)
        return ir_type_opaque(module, SpvOpTypeInt, NULL, (uint32_t[]){ 32, 1 }, 2);
    return texel == VULKAN_TEXEL_FLOAT ? ir_type_float(module, 32) : ir_type_int(module, 32);
}

static IrValue *new_variable(IrModule *module, const VulkanArgument *argument, VulkanTexel texel)
{
    const IrType *source = argument->parameter->type;
    uint32_t literals[IMAGE_ACCESS] = {
        [IMAGE_DIM] = source->literals[IMAGE_DIM],
        [IMAGE_ARRAYED] = source->literals[IMAGE_ARRAYED],
        [IMAGE_MULTISAMPLED] = source->literals[IMAGE_MULTISAMPLED],
        [IMAGE_SAMPLED] = is_storage(source) ? 2 : 1,
        [IMAGE_FORMAT] = SpvImageFormatUnknown,
    };
    const IrType *type = ir_type_opaque(module, SpvOpTypeImage, sampled_type(module, texel), literals, IMAGE_ACCESS);
    IrValue *variable = ir_global_new(module, SpvStorageClassUniformConstant, type, NULL, argument->parameter->name);
    variable->type = ir_type_pointer(module, SpvStorageClassUniformConstant, type);
    variable->decorations = vulkan_descriptor(module, module->vulkan->argument_set, argument->binding);
    if (access_of(source) == SpvAccessQualifierWriteOnly) {
        ir_decorate(module, variable, SpvDecorationNonReadable, NULL, 0);
    } else if (access_of(source) == SpvAccessQualifierReadWrite) {
        ir_decorate(module, variable, SpvDecorationCoherent, NULL, 0);
        ir_decorate(module, variable, SpvDecorationAliased, NULL, 0);
    }
    return variable;
}

/* Each function loads an image once, at its start. */
static VulkanImage *load_image(Images *images, const IrFunction *function, uint32_t ordinal, VulkanTexel texel)
{
    IrModule *module = images->module;
    uint64_t key = (uint64_t)function->value.id << 32 | (ordinal * VULKAN_TEXEL_COUNT + texel);
    VulkanImage *image = map_get(&images->loaded, key);
    if (image)
        return image;
    VulkanArgument *argument = &images->kernel->arguments[ordinal];
    if (!argument->images[texel])
        argument->images[texel] = new_variable(module, argument, texel);
    const IrType *source = argument->parameter->type;
    const IrType *sampled = sampled_type(module, texel);
    bool is_signed = texel == VULKAN_TEXEL_SIGNED;
    IrBuilder b = ir_builder_at_start(function->first);
    image = ARENA_NEW(module->arena, VulkanImage);
    image->handle = ir_build_load(&b, argument->images[texel]->element, argument->images[texel], 0);
    image->value = ir_type_vector(module, is_signed ? ir_type_int(module, 32) : sampled, 4);
    image->texel = is_signed ? ir_type_opaque(module, SpvOpTypeVector, sampled, (uint32_t[]){ 4 }, 1) : image->value;
    image->axis_count = image_dimensions(source);
    image->arrayed = source->literals[IMAGE_ARRAYED] != 0;
    image->is_storage = is_storage(source);
    map_set(module->arena, &images->loaded, key, image);
    return image;
}

static void measure(VulkanImage *image)
{
    if (image->size[0])
        return;
    IrBuilder b = ir_builder_after(image->handle);
    const uint32_t *literals = image->handle->type->literals;
    const IrType *type = ir_type_vector(b.module, ir_type_int(b.module, 32), image->axis_count + image->arrayed);
    bool has_levels = !image->is_storage && !literals[IMAGE_MULTISAMPLED] && literals[IMAGE_DIM] != SpvDimBuffer;
    IrValue *size = has_levels ? IR_BUILD(&b, SpvOpImageQuerySizeLod, type, image->handle, ir_u32(b.module, 0))
                               : IR_BUILD(&b, SpvOpImageQuerySize, type, image->handle);
    for (uint32_t i = 0; i < ir_type_lanes(type); i++) {
        image->size[i] = ir_build_extract(&b, size, i);
        image->last[i] = ir_build_binary_int(&b, SpvOpISub, image->size[i], 1);
    }
}

/* ---- Instructions on a known image ---- */

typedef struct Access {
    IrValue *image, *sampler; /* the sampler may be NULL */
    IrValue *sample;          /* or NULL */
    Ordinals candidates;
    VulkanTexel texel;
} Access;

static bool is_query(const IrValue *inst)
{
    return ir_op_kind(inst->op) == OPCODE_IMAGE_QUERY;
}

/* Only floats change their width: OpenCL's integer texels have 32 bits. */
static IrValue *convert_texel(IrBuilder *b, IrValue *value, const IrType *scalar)
{
    const IrType *type = ir_type_like(b->module, value->type, scalar);
    return value->type == type ? value : IR_BUILD(b, SpvOpFConvert, type, value);
}

static IrValue *read_in_shader(Images *images, IrBuilder *b, const IrValue *inst, const Access *access,
                               uint32_t ordinal)
{
    VulkanImage *image = load_image(images, b->block->function, ordinal, access->texel);
    measure(image);
    VulkanRead read = { .image = image, .coordinates = ir_operand(inst, 1), .sample = access->sample };
    read.sampler = access->sampler ? ir_resolve(access->sampler) : ir_u32(b->module, SAMPLER_NEAREST);
    if (vulkan_may_reach_border(read.sampler))
        read.channel_order = read_field(b, images->kernel, ordinal, VULKAN_CHANNEL_ORDER);
    if (image->is_storage)
        ir_declare_capability(b->module, SpvCapabilityStorageImageReadWithoutFormat);
    return vulkan_build_read(b, &read);
}

static IrValue *read_texel(Images *images, IrBuilder *b, const IrValue *inst, const Access *access, uint32_t ordinal)
{
    const VulkanSampler *sampler = map_get(&b->module->vulkan->device_reads, inst->id);
    if (!sampler)
        return read_in_shader(images, b, inst, access, ordinal);
    const VulkanImage *image = load_image(images, b->block->function, ordinal, access->texel);
    IrValue *coordinates = ir_operand(inst, 1), *declines = vulkan_sampler_declines(b, sampler, coordinates);
    if (!declines)
        return vulkan_build_sample(b, sampler, image, coordinates);
    IrIf branch = ir_begin_if(b, declines);
    IrValue *computed = read_in_shader(images, b, inst, access, ordinal);
    ir_begin_else(b, &branch);
    IrValue *sampled = vulkan_build_sample(b, sampler, image, coordinates);
    ir_end_if(b, &branch);
    return ir_if_result(b, &branch, computed, sampled);
}

static IrValue *lower_read(Images *images, IrBuilder *b, const IrValue *inst, const Access *access, uint32_t ordinal)
{
    IrValue *value = read_texel(images, b, inst, access, ordinal);
    if (ir_type_lanes(inst->type) == 1) /* a depth */
        value = ir_build_extract(b, value, 0);
    return convert_texel(b, value, ir_type_scalar(inst->type));
}

static IrValue *lower_write(Images *images, IrBuilder *b, const IrValue *inst, const Access *access, uint32_t ordinal)
{
    const VulkanImage *image = load_image(images, b->block->function, ordinal, access->texel);
    uint32_t count = image->axis_count + image->arrayed;
    IrValue *lanes[3];
    for (uint32_t i = 0; i < count; i++)
        lanes[i] = ir_build_extract(b, ir_operand(inst, 1), i);
    IrValue *position = ir_build_construct(b, ir_type_vector(b->module, ir_type_int(b->module, 32), count), lanes);
    IrValue *value = convert_texel(b, ir_operand(inst, 2), image->value->element);
    if (ir_type_lanes(value->type) == 1)
        value = ir_build_splat(b, value, 4);
    if (image->texel != image->value)
        value = IR_BUILD(b, SpvOpBitcast, image->texel, value);
    ir_declare_capability(b->module, SpvCapabilityStorageImageWriteWithoutFormat);
    return IR_BUILD(b, SpvOpImageWrite, inst->type, image->handle, position, value);
}

/* A query works on any kind of texel, so it takes a variable that the reads and writes have made. */
static VulkanImage *load_for_query(Images *images, const IrFunction *function, uint32_t ordinal)
{
    for (VulkanTexel texel = 0; texel < VULKAN_TEXEL_COUNT; texel++)
        if (images->kernel->arguments[ordinal].images[texel])
            return load_image(images, function, ordinal, texel);
    return load_image(images, function, ordinal, VULKAN_TEXEL_FLOAT);
}

static IrValue *query_size(IrBuilder *b, VulkanImage *image, const IrType *type)
{
    measure(image);
    IrValue **lanes = ARENA_ARRAY(b->module->arena, IrValue *, ir_type_lanes(type));
    for (uint32_t i = 0; i < ir_type_lanes(type); i++) {
        IrValue *size = i < image->axis_count + image->arrayed ? image->size[i] : ir_u32(b->module, 0);
        lanes[i] = ir_build_resize(b, size, ir_type_scalar(type), false);
    }
    return ir_build_construct(b, type, lanes);
}

static IrValue *lower_query(Images *images, IrBuilder *b, const IrValue *inst, uint32_t ordinal)
{
    if (inst->op == SpvOpImageQueryOrder || inst->op == SpvOpImageQueryFormat) {
        bool order = inst->op == SpvOpImageQueryOrder;
        IrValue *value =
            read_field(b, images->kernel, ordinal, order ? VULKAN_CHANNEL_ORDER : VULKAN_CHANNEL_DATA_TYPE);
        return ir_build_binary_int(b, SpvOpISub, value, order ? IMAGE_FIRST_CHANNEL_ORDER : IMAGE_FIRST_CHANNEL_TYPE);
    }
    VulkanImage *image = load_for_query(images, b->block->function, ordinal);
    if (inst->op == SpvOpImageQuerySamples)
        return IR_BUILD(b, inst->op, inst->type, image->handle);
    return query_size(b, image, inst->type);
}

static IrValue *lower_on(Images *images, IrBuilder *b, const IrValue *inst, const Access *access, uint32_t ordinal)
{
    if (is_query(inst))
        return lower_query(images, b, inst, ordinal);
    if (inst->op == SpvOpImageWrite)
        return lower_write(images, b, inst, access, ordinal);
    return lower_read(images, b, inst, access, ordinal);
}

static void lower_access(Images *images, IrValue *inst, const Access *access)
{
    IrBuilder b = ir_builder_before(inst);
    const Ordinals *candidates = &access->candidates;
    uint32_t last = candidates->count - 1;
    IrIf *branches = ARENA_ARRAY(b.module->arena, IrIf, last);
    IrValue **results = ARENA_ARRAY(b.module->arena, IrValue *, last);
    for (uint32_t i = 0; i < last; i++) {
        IrValue *chosen = ir_build_compare_int(&b, SpvOpIEqual, ir_resolve(access->image), candidates->items[i]);
        branches[i] = ir_begin_if(&b, chosen);
        results[i] = lower_on(images, &b, inst, access, candidates->items[i]);
        ir_begin_else(&b, &branches[i]);
    }
    IrValue *result = lower_on(images, &b, inst, access, candidates->items[last]);
    for (uint32_t i = last; i-- > 0;) {
        ir_end_if(&b, &branches[i]);
        if (inst->op != SpvOpImageWrite)
            result = ir_if_result(&b, &branches[i], results[i], result);
    }
    ir_replace(inst, result);
}

/* ---- What an instruction asks for, read while handles still have their types ---- */

/* An image that comes from memory or through a call may be any argument of its type. */
static Ordinals find_candidates(const Images *images, const IrValue *inst, IrValue *image)
{
    IrModule *module = images->module;
    IrValues origins = vulkan_origins(module, image);
    uint32_t arguments = 0;
    for (uint32_t i = 0; i < images->kernel->argument_count; i++)
        arguments += ir_note(module, images->kernel->arguments[i].parameter) != NULL;
    bool known = origins.count > 0 && arguments == origins.count;
    Ordinals candidates = { 0 };
    for (uint32_t i = 0; i < images->kernel->argument_count; i++) {
        const IrValue *parameter = images->kernel->arguments[i].parameter;
        if (parameter->type == image->type && (!known || ir_note(module, parameter)))
            VEC_PUSH(module->arena, &candidates, i);
    }
    if (candidates.count == 0)
        ir_error(module, inst, "on Vulkan an image must be an argument of the kernel");
    return candidates;
}

static _Noreturn void refuse_mipmaps(IrModule *module, const IrValue *inst)
{
    ir_error(module, inst, "images with mipmaps are not supported on Vulkan");
}

/* Returns the mask. The values follow it in the order of its bits. */
static uint32_t read_image_operands(IrModule *module, const IrValue *inst, Access *access)
{
    uint32_t next = inst->op == SpvOpImageWrite ? 3 : 2;
    if (inst->operand_count <= next)
        return 0;
    uint32_t mask = (uint32_t)ir_operand(inst, next++)->words[0];
    if ((mask & SpvImageOperandsGradMask) ||
        ((mask & SpvImageOperandsLodMask) && !ir_is_zero(ir_operand(inst, next++))))
        refuse_mipmaps(module, inst);
    if (mask & SpvImageOperandsSampleMask)
        access->sample = ir_operand(inst, next);
    return mask;
}

static void check_opcode(IrModule *module, const IrValue *inst)
{
    switch (inst->op) {
    case SpvOpImageQuerySizeLod:
        if (!ir_is_zero(ir_operand(inst, 1)))
            refuse_mipmaps(module, inst);
        break;
    case SpvOpImageQueryLevels:
        refuse_mipmaps(module, inst);
    case SpvOpImageSampleExplicitLod:
    case SpvOpImageRead:
    case SpvOpImageWrite:
    case SpvOpImageQueryFormat:
    case SpvOpImageQueryOrder:
    case SpvOpImageQuerySize:
    case SpvOpImageQuerySamples:
        break;
    default:
        ir_error(module, inst, "%s is not an instruction for OpenCL's images", ir_op_name(inst->op));
    }
}

static Access describe(const Images *images, const IrValue *inst)
{
    IrModule *module = images->module;
    check_opcode(module, inst);
    Access access = { .image = ir_operand(inst, 0) };
    if (access.image->op == SpvOpSampledImage) {
        access.sampler = ir_operand(access.image, 1);
        access.image = ir_operand(access.image, 0);
    }
    access.candidates = find_candidates(images, inst, access.image);
    if (is_query(inst))
        return access;
    bool is_signed =
        (read_image_operands(module, inst, &access) & SpvImageOperandsSignExtendMask) || (inst->flags & IR_SIGN_EXTEND);
    const IrType *type = inst->op == SpvOpImageWrite ? ir_operand(inst, 2)->type : inst->type;
    if (ir_type_scalar(type)->kind != IR_TYPE_FLOAT)
        access.texel = is_signed ? VULKAN_TEXEL_SIGNED : VULKAN_TEXEL_UNSIGNED;
    return access;
}

/* ---- Handles become words ---- */

/* A handle that is neither an argument nor made by an instruction is a literal sampler, or undefined. */
static IrValue *handle_word(IrModule *module, IrValue *handle)
{
    if (!vulkan_is_handle(handle->type))
        return handle;
    return ir_u32(module, handle->op == SpvOpConstantSampler ? vulkan_sampler_bits(handle) : 0);
}

static void retype_handle(IrModule *module, IrValue *inst)
{
    switch (inst->op) {
    case SpvOpConstantSampler:
        ir_replace(inst, handle_word(module, inst));
        break;
    case SpvOpSampledImage:
        ir_remove(inst);
        break;
    case SpvOpStore:
        break;
    case SpvOpPhi:
    case SpvOpSelect:
    case SpvOpLoad:
    case SpvOpFunctionCall:
        inst->type = ir_type_int(module, 32);
        break;
    default:
        ir_error(module, inst, "on Vulkan an image or sampler cannot come from %s", ir_op_name(inst->op));
    }
}

static void retype_signature(IrFunction *function)
{
    const IrType *word = ir_type_int(function->module, 32);
    if (vulkan_is_handle(function->value.type))
        function->value.type = word;
    VEC_EACH(i, &function->parameters)
        if (vulkan_is_handle(function->parameters.items[i]->type))
            function->parameters.items[i]->type = word;
}

static void retype_operands(IrModule *module, IrValue *inst)
{
    for (uint32_t i = 0; i < inst->operand_count; i++)
        inst->operands[i] = handle_word(module, ir_operand(inst, i));
}

static void retype_handles(IrModule *module, VulkanKernel *kernel)
{
    IrBuilder b = ir_builder_at_start(kernel->function->first);
    for (uint32_t i = 0; i < kernel->argument_count; i++) {
        const VulkanArgument *argument = &kernel->arguments[i];
        if (argument->sampler.modes)
            ir_replace(argument->parameter, argument->sampler.modes);
        else if (argument->kind == IR_REFLECTION(ArgumentSampler))
            ir_replace(argument->parameter, read_field(&b, kernel, i, VULKAN_SAMPLER_MASK));
        else if (vulkan_is_handle(argument->parameter->type))
            ir_replace(argument->parameter, ir_u32(module, i));
    }
    VEC_EACH(i, &kernel->handles)
        retype_handle(module, kernel->handles.items[i]);
    IrFunctions callees_first = ir_call_order(module, &kernel->function, 1);
    VEC_EACH(i, &callees_first) {
        if (!callees_first.items[i]->kernel)
            retype_signature(callees_first.items[i]);
        IR_EACH_FUNCTION_INST(inst, callees_first.items[i])
            if (inst->op == SpvOpFunctionCall || inst->op == SpvOpReturnValue)
                retype_operands(module, inst);
    }
    VEC_EACH(i, &kernel->handles)
        if (kernel->handles.items[i]->op != SpvOpConstantSampler)
            retype_operands(module, kernel->handles.items[i]);
}

void vulkan_lower_images(IrModule *module, VulkanKernel *kernel)
{
    Images images = { .module = module, .kernel = kernel };
    const IrValues *uses = &kernel->image_uses;
    Access *accesses = ARENA_ARRAY(module->arena, Access, uses->count);
    VEC_EACH(i, uses)
        accesses[i] = describe(&images, uses->items[i]);
    retype_handles(module, kernel);
    for (uint32_t i = uses->count; i-- > 0;) { /* the cheap order to split blocks in */
        if (accesses[i].sampler)
            accesses[i].sampler = handle_word(module, ir_resolve(accesses[i].sampler));
        if (!is_query(uses->items[i]))
            lower_access(&images, uses->items[i], &accesses[i]);
    }
    for (uint32_t i = uses->count; i-- > 0;)
        if (is_query(uses->items[i]))
            lower_access(&images, uses->items[i], &accesses[i]);
}
