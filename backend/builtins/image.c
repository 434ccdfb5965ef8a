/* Images and samplers. Integer texels always say their sign in an image operand, which SPIR-V before 1.4 lacks:
 * each environment's lowering makes of it what it needs. */
#include "backend/ir/image.h"
#include "backend/builtins/builtin.h"
#include "spirv/grammar.h"

static IrValue *expand_sampler(BuiltinCall *call)
{
    IrModule *module = call->module;
    uint32_t bits = builtin_constant(call, 0);
    uint32_t addressing = (bits & SAMPLER_ADDRESSING) / SAMPLER_ADDRESSING_UNIT;
    if (!grammar_find(GRAMMAR_KIND_SamplerAddressingMode, addressing))
        ir_error(module, call->inst, "the sampler 0x%x has no valid addressing mode", bits);
    uint32_t filter = bits & SAMPLER_LINEAR ? SpvSamplerFilterModeLinear : SpvSamplerFilterModeNearest;
    return IR_BUILD(call->b, SpvOpConstantSampler, call->result, ir_literal(module, addressing),
                    ir_literal(module, bits & SAMPLER_NORMALISED), ir_literal(module, filter));
}

static uint32_t sign_operand(const BuiltinCall *call)
{
    if (builtin_is_named(call, "imageui"))
        return SpvImageOperandsZeroExtendMask;
    return builtin_is_named(call, "imagei") ? SpvImageOperandsSignExtendMask : SpvImageOperandsMaskNone;
}

/* OpenCL C pads a volume's gradients to four lanes. */
static IrValue *gradient(BuiltinCall *call, IrValue *given)
{
    IrModule *module = call->module;
    if (ir_type_lanes(given->type) != 4)
        return given;
    return IR_BUILD(call->b, SpvOpVectorShuffle, ir_type_vector(module, given->type->element, 3), given, given,
                    ir_literal(module, 0), ir_literal(module, 1), ir_literal(module, 2));
}

/* (image, sampler, coordinate), then a level or two gradients. Even a depth image yields four lanes. */
static IrValue *expand_sample(BuiltinCall *call)
{
    IrModule *module = call->module;
    IrValue *const *arguments = call->arguments;
    if (arguments[1]->type->opcode != SpvOpTypeSampler)
        return NULL;
    const IrType *type = ir_type_opaque(module, SpvOpTypeSampledImage, arguments[0]->type, NULL, 0);
    bool has_gradients = call->count == 5;
    uint32_t mask = sign_operand(call) | (has_gradients ? SpvImageOperandsGradMask : SpvImageOperandsLodMask);
    IrValue *operands[5] = { NULL, arguments[2], ir_literal(module, mask), ir_zero(module, ir_type_float(module, 32)) };
    for (uint32_t i = 3; i < call->count; i++)
        operands[i] = gradient(call, arguments[i]);
    operands[0] = IR_BUILD(call->b, SpvOpSampledImage, type, arguments[0], arguments[1]);
    const IrType *texel_type = ir_type_vector(module, ir_type_scalar(call->result), 4);
    IrValue *texel = builtin_build(call, SpvOpImageSampleExplicitLod, texel_type, operands, has_gradients ? 5 : 4);
    return call->result->kind == IR_TYPE_VECTOR ? texel : ir_build_extract(call->b, texel, 0);
}

/* `extra` is the value of the image operand `kind`, or NULL. */
static IrValue *build_access(BuiltinCall *call, IrValue *texel, uint32_t kind, IrValue *extra)
{
    IrValue *operands[5] = { call->arguments[0], call->arguments[1] };
    uint32_t count = 2;
    uint32_t mask = sign_operand(call) | (extra ? kind : 0);
    if (texel)
        operands[count++] = texel;
    if (mask)
        operands[count++] = ir_literal(call->module, mask);
    if (extra)
        operands[count++] = extra;
    return builtin_build(call, call->op, call->result, operands, count);
}

static IrValue *expand_read(BuiltinCall *call)
{
    return build_access(call, NULL, SpvImageOperandsSampleMask, call->count == 3 ? call->arguments[2] : NULL);
}

static IrValue *expand_write(BuiltinCall *call)
{
    IrValue *level = call->count == 4 ? call->arguments[2] : NULL;
    return build_access(call, call->arguments[call->count - 1], SpvImageOperandsLodMask, level);
}

/* A lane for each dimension, then one for an array's layers. */
static IrValue *query_size(BuiltinCall *call)
{
    IrValue *image = call->arguments[0];
    const uint32_t *literals = image->type->literals;
    uint32_t lanes = image_dimensions(image->type) + (literals[IMAGE_ARRAYED] != 0);
    const IrType *type = ir_type_vector(call->module, ir_type_int(call->module, 32), lanes);
    if (literals[IMAGE_DIM] == SpvDimBuffer || literals[IMAGE_MULTISAMPLED])
        return IR_BUILD(call->b, SpvOpImageQuerySize, type, image);
    return IR_BUILD(call->b, SpvOpImageQuerySizeLod, type, image, ir_u32(call->module, 0));
}

static IrValue *expand_extent(BuiltinCall *call)
{
    if (call->row->value >= image_dimensions(call->arguments[0]->type))
        return NULL;
    return ir_build_extract(call->b, query_size(call), call->row->value);
}

static IrValue *expand_array_size(BuiltinCall *call)
{
    const IrType *image = call->arguments[0]->type;
    if (!image->literals[IMAGE_ARRAYED])
        return NULL;
    IrValue *layers = ir_build_extract(call->b, query_size(call), image_dimensions(image));
    return ir_build_resize(call->b, layers, call->result, false);
}

static IrValue *expand_dimensions(BuiltinCall *call)
{
    IrValue *zero = ir_u32(call->module, 0);
    IrValue *lanes[] = { zero, zero, zero, zero };
    uint32_t dimensions = image_dimensions(call->arguments[0]->type);
    if (call->result != ir_type_vector(call->module, zero->type, dimensions == 3 ? 4 : 2))
        return NULL;
    IrValue *size = query_size(call);
    for (uint32_t i = 0; i < dimensions; i++)
        lanes[i] = ir_build_extract(call->b, size, i);
    return ir_build_construct(call->b, call->result, lanes);
}

static IrValue *expand_channel_query(BuiltinCall *call)
{
    IrValue *enumerant = IR_BUILD(call->b, call->op, call->result, call->arguments[0]);
    return ir_build_binary_int(call->b, SpvOpIAdd, enumerant, call->row->value);
}

const Builtin builtins_image[] = {
    { "__translate_sampler_initializer", "o:u", .expand = expand_sampler },
    { "read_image{f,i,ui,h}", "T:mox[xx", .expand = expand_sample },
    { "read_image{f,i,ui,h}", "T:mx[u", expand_read, .op = SpvOpImageRead },
    { "write_image{f,i,ui,h}", "v:mxT", expand_write, .op = SpvOpImageWrite },
    { "write_image{f,i,ui,h}", "v:mxuT", expand_write, .op = SpvOpImageWrite },
    { "get_image_width", "u:m", expand_extent, .value = 0 },
    { "get_image_height", "u:m", expand_extent, .value = 1 },
    { "get_image_depth", "u:m", expand_extent, .value = 2 },
    { "get_image_array_size", "n:m", .expand = expand_array_size },
    { "get_image_dim", "I:m", .expand = expand_dimensions },
    { "get_image_channel_data_type", "u:m", expand_channel_query, .op = SpvOpImageQueryFormat,
      .value = IMAGE_FIRST_CHANNEL_TYPE },
    { "get_image_channel_order", "u:m", expand_channel_query, .op = SpvOpImageQueryOrder,
      .value = IMAGE_FIRST_CHANNEL_ORDER },
    { "get_image_num_mip_levels", "u:m", .op = SpvOpImageQueryLevels },
    { "get_image_num_samples", "u:m", .op = SpvOpImageQuerySamples },
    { 0 },
};
