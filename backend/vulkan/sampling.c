/* Addressing and filtering, by the formulas of OpenCL C's "Image Addressing and Filtering", over plain texel fetches.
 *
 * This serves where the device's samplers cannot: see samplers.c. A literal sampler is a constant here, and gets only
 * the code of its own modes. */
#include "backend/vulkan/sampling.h"

enum { MOST_AXES = 3 };

typedef struct Sampler {
    IrBuilder *b;
    const VulkanRead *read;
    /* Each is a bool, or NULL where it is known to be false. */
    IrValue *normalised, *repeats, *mirrors, *has_border, *linear;
    bool stays_inside; /* by the program's promise */
    IrValue *layer, *border_colour;
} Sampler;

/* A texel's place along one axis: inside the image, and whether it was moved there. */
typedef struct Place {
    IrValue *index, *outside;
} Place;

static IrValue *has_mode(IrBuilder *b, IrValue *sampler, uint32_t field, uint32_t mode)
{
    uint64_t bits = 0;
    if (ir_match_int(sampler, &bits))
        return (bits & field) == mode ? ir_bool(b->module, true) : NULL;
    return ir_build_compare_int(b, SpvOpIEqual, ir_build_binary_int(b, SpvOpBitwiseAnd, sampler, field), mode);
}

static IrValue *has_addressing(IrBuilder *b, IrValue *sampler, SpvSamplerAddressingMode mode)
{
    return has_mode(b, sampler, SAMPLER_ADDRESSING, SAMPLER_ADDRESSING_UNIT * mode);
}

bool vulkan_may_reach_border(const IrValue *sampler)
{
    uint64_t bits = 0;
    return !ir_match_int(sampler, &bits) ||
           (bits & SAMPLER_ADDRESSING) == SAMPLER_ADDRESSING_UNIT * SpvSamplerAddressingModeClamp;
}

static IrValue *with_float(IrBuilder *b, IrOp op, IrValue *x, double y)
{
    return ir_build_binary(b, op, x, ir_float(b->module, x->type, y));
}

static IrValue *float_size(Sampler *sampler, uint32_t axis)
{
    IrBuilder *b = sampler->b;
    return IR_BUILD(b, SpvOpConvertUToF, ir_type_float(b->module, 32), sampler->read->image->size[axis]);
}

/* A coordinate in texels, after repeating or mirroring. */
static IrValue *unnormalise(Sampler *sampler, uint32_t axis)
{
    IrBuilder *b = sampler->b;
    IrValue *given = ir_build_extract(b, sampler->read->coordinates, axis);
    if (!sampler->normalised)
        return given;
    IrValue *s = given;
    if (sampler->repeats) {
        IrValue *fraction = ir_build_binary(b, SpvOpFSub, given, ir_build_unary(b, IR_GLSL(Floor), given));
        s = ir_build_select(b, sampler->repeats, fraction, s);
    }
    if (sampler->mirrors) {
        IrValue *even = ir_build_unary(b, IR_GLSL(RoundEven), with_float(b, SpvOpFMul, given, 0.5));
        IrValue *distance = ir_build_binary(b, SpvOpFSub, given, with_float(b, SpvOpFMul, even, 2));
        s = ir_build_select(b, sampler->mirrors, ir_build_unary(b, IR_GLSL(FAbs), distance), s);
    }
    IrValue *scaled = ir_build_binary(b, SpvOpFMul, s, float_size(sampler, axis));
    return ir_build_select(b, sampler->normalised, scaled, given);
}

/* A whole float as an index. Far outside the image it stops where it and the next index are both still outside. */
static IrValue *to_index(Sampler *sampler, IrValue *whole, uint32_t axis)
{
    IrBuilder *b = sampler->b;
    IrValue *size = float_size(sampler, axis);
    whole = IR_BUILD(b, IR_GLSL(NClamp), whole->type, whole, ir_float(b->module, whole->type, -2), size);
    return IR_BUILD(b, SpvOpConvertFToS, ir_type_int(b->module, 32), whole);
}

static IrValue *clamp_index(Sampler *sampler, IrValue *index, uint32_t axis)
{
    IrValue *zero = ir_u32(sampler->b->module, 0);
    return IR_BUILD(sampler->b, IR_GLSL(SClamp), index->type, index, zero, sampler->read->image->last[axis]);
}

static Place address(Sampler *sampler, IrValue *index, uint32_t axis)
{
    IrBuilder *b = sampler->b;
    const VulkanImage *image = sampler->read->image;
    if (sampler->stays_inside)
        return (Place){ .index = index };
    if (sampler->repeats) {
        IrValue *past_end = ir_build_compare(b, SpvOpIEqual, index, image->size[axis]);
        IrValue *wrapped = ir_build_select(b, past_end, ir_u32(b->module, 0), index);
        wrapped = ir_build_select(b, ir_build_compare_int(b, SpvOpSLessThan, index, 0), image->last[axis], wrapped);
        index = ir_build_select(b, sampler->repeats, wrapped, index);
    }
    Place place = { .index = clamp_index(sampler, index, axis) };
    if (sampler->has_border)
        place.outside = ir_build_compare(b, SpvOpINotEqual, place.index, index);
    return place;
}

static IrValue *select_layer(Sampler *sampler)
{
    uint32_t axis = sampler->read->image->axis_count;
    IrValue *layer = ir_build_extract(sampler->b, sampler->read->coordinates, axis);
    if (layer->type->kind == IR_TYPE_FLOAT)
        layer = to_index(sampler, ir_build_unary(sampler->b, IR_GLSL(RoundEven), layer), axis);
    return clamp_index(sampler, layer, axis);
}

/* Black, and opaque for the channel orders that have neither alpha nor an x for it. */
static IrValue *border_colour(IrBuilder *b, const VulkanRead *read)
{
    enum { CL_R = 0x10B0, CL_RG = 0x10B2, CL_RGB = 0x10B4, CL_LUMINANCE = 0x10B9, CL_SRGB = 0x10BF };
    const uint32_t opaque_orders =
        1U << CL_R % 32 | 1U << CL_RG % 32 | 1U << CL_RGB % 32 | 1U << CL_LUMINANCE % 32 | 1U << CL_SRGB % 32;
    const IrType *type = read->image->value;
    IrValue *bit = ir_build_binary_int(b, SpvOpBitwiseAnd, read->channel_order, 31);
    IrValue *alpha = ir_build_binary(b, SpvOpShiftRightLogical, ir_u32(b->module, opaque_orders), bit);
    alpha = ir_build_binary_int(b, SpvOpBitwiseAnd, alpha, 1);
    if (type->element->kind == IR_TYPE_FLOAT)
        alpha = IR_BUILD(b, SpvOpConvertUToF, type->element, alpha);
    return ir_build_insert(b, ir_zero(b->module, type), 3, alpha);
}

static IrValue *fetch(Sampler *sampler, const Place *places)
{
    IrBuilder *b = sampler->b;
    const VulkanRead *read = sampler->read;
    const VulkanImage *image = read->image;
    IrValue *lanes[MOST_AXES + 1];
    for (uint32_t axis = 0; axis < image->axis_count; axis++)
        lanes[axis] = places[axis].index;
    lanes[image->axis_count] = sampler->layer;
    const IrType *type = ir_type_vector(b->module, ir_type_int(b->module, 32), image->axis_count + image->arrayed);
    IrValue *position = ir_build_construct(b, type, lanes);
    IrValue *operands[] = { image->handle, position, ir_literal(b->module, SpvImageOperandsSampleMask), read->sample };
    IrValue *texel =
        ir_build(b, image->is_storage ? SpvOpImageRead : SpvOpImageFetch, image->texel, operands, read->sample ? 4 : 2);
    if (image->texel != image->value)
        texel = IR_BUILD(b, SpvOpBitcast, image->value, texel);
    if (!sampler->has_border)
        return texel;
    IrValue *outside = places[0].outside;
    for (uint32_t axis = 1; axis < image->axis_count; axis++)
        outside = ir_build_binary(b, SpvOpLogicalOr, outside, places[axis].outside);
    outside = ir_build_binary(b, SpvOpLogicalAnd, outside, sampler->has_border);
    return ir_build_select(b, outside, sampler->border_colour, texel);
}

static IrValue *read_nearest(Sampler *sampler, IrValue *const *position)
{
    Place places[MOST_AXES] = { 0 };
    for (uint32_t axis = 0; axis < sampler->read->image->axis_count; axis++) {
        IrValue *index = position[axis];
        if (index->type->kind == IR_TYPE_FLOAT)
            index = to_index(sampler, ir_build_unary(sampler->b, IR_GLSL(Floor), index), axis);
        places[axis] = address(sampler, index, axis);
    }
    return fetch(sampler, places);
}

/* The two texels along one axis that a linear filter mixes. */
typedef struct Neighbours {
    Place place[2];
    IrValue *weight[2];
} Neighbours;

static Neighbours find_neighbours(Sampler *sampler, IrValue *position, uint32_t axis)
{
    IrBuilder *b = sampler->b;
    Neighbours neighbours;
    IrValue *centre = with_float(b, SpvOpFSub, position, 0.5);
    IrValue *whole = ir_build_unary(b, IR_GLSL(Floor), centre);
    neighbours.weight[1] = ir_build_binary(b, SpvOpFSub, centre, whole);
    neighbours.weight[0] = ir_build_binary(b, SpvOpFSub, ir_float(b->module, centre->type, 1), neighbours.weight[1]);
    IrValue *index = to_index(sampler, whole, axis);
    neighbours.place[0] = address(sampler, index, axis);
    neighbours.place[1] = address(sampler, ir_build_binary_int(b, SpvOpIAdd, index, 1), axis);
    return neighbours;
}

static IrValue *read_linear(Sampler *sampler, IrValue *const *position)
{
    IrBuilder *b = sampler->b;
    uint32_t axis_count = sampler->read->image->axis_count;
    Neighbours neighbours[MOST_AXES] = { 0 };
    for (uint32_t axis = 0; axis < axis_count; axis++)
        neighbours[axis] = find_neighbours(sampler, position[axis], axis);
    IrValue *sum = NULL;
    for (uint32_t corner = 0; corner < 1U << axis_count; corner++) {
        Place places[MOST_AXES] = { 0 };
        IrValue *weight = NULL;
        for (uint32_t axis = 0; axis < axis_count; axis++) {
            uint32_t side = corner >> axis & 1;
            places[axis] = neighbours[axis].place[side];
            IrValue *factor = neighbours[axis].weight[side];
            weight = weight ? ir_build_binary(b, SpvOpFMul, weight, factor) : factor;
        }
        IrValue *texel = fetch(sampler, places);
        IrValue *term = ir_build_binary(b, SpvOpFMul, ir_build_splat(b, weight, 4), texel);
        sum = sum ? ir_build_binary(b, SpvOpFAdd, sum, term) : term;
    }
    return sum;
}

/* OpenCL defines integer coordinates only as unnormalised and unrepeated, and filters only float texels. */
static Sampler decode(IrBuilder *b, const VulkanRead *read)
{
    Sampler sampler = { .b = b, .read = read };
    sampler.has_border = has_addressing(b, read->sampler, SpvSamplerAddressingModeClamp);
    if (ir_type_scalar(read->coordinates->type)->kind != IR_TYPE_FLOAT) {
        IrValue *unaddressed = has_addressing(b, read->sampler, SpvSamplerAddressingModeNone);
        sampler.stays_inside = unaddressed && ir_is_constant(unaddressed);
        return sampler;
    }
    sampler.normalised = has_mode(b, read->sampler, SAMPLER_NORMALISED, SAMPLER_NORMALISED);
    sampler.repeats = has_addressing(b, read->sampler, SpvSamplerAddressingModeRepeat);
    sampler.mirrors = has_addressing(b, read->sampler, SpvSamplerAddressingModeRepeatMirrored);
    if (read->image->value->element->kind == IR_TYPE_FLOAT)
        sampler.linear = has_mode(b, read->sampler, SAMPLER_LINEAR, SAMPLER_LINEAR);
    return sampler;
}

IrValue *vulkan_build_read(IrBuilder *b, const VulkanRead *read)
{
    Sampler sampler = decode(b, read);
    if (sampler.has_border)
        sampler.border_colour = border_colour(b, read);
    if (read->image->arrayed)
        sampler.layer = select_layer(&sampler);
    IrValue *position[MOST_AXES] = { 0 };
    for (uint32_t axis = 0; axis < read->image->axis_count; axis++)
        position[axis] = unnormalise(&sampler, axis);

    if (!sampler.linear)
        return read_nearest(&sampler, position);
    if (ir_is_constant(sampler.linear))
        return read_linear(&sampler, position);
    IrIf filter = ir_begin_if(b, sampler.linear);
    IrValue *linear = read_linear(&sampler, position);
    ir_begin_else(b, &filter);
    IrValue *nearest = read_nearest(&sampler, position);
    ir_end_if(b, &filter);
    return ir_if_result(b, &filter, linear, nearest);
}
