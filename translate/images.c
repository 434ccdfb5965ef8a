/* Reads, writes and queries of images. */
#include "translate/translator.h"

enum { DIM_WORD = 3, DEPTH_WORD, ARRAYED_WORD };

typedef struct ImageOperands {
    uint32_t mask;
    const char *arguments; /* those that follow the coordinate, each after a comma */
} ImageOperands;

static Operand image_at(Translator *t, Instruction inst, uint32_t index)
{
    Operand image = clc_operand(t, inst, index);
    if (image.type->op != SpvOpTypeImage)
        clc_invalid(t, "an operand is not an image");
    return image;
}

/* OpenCL C has four lanes where three are used. */
static const char *padded(Translator *t, Operand operand)
{
    const Type *type = operand.type;
    if (type->lanes != 3)
        return clc_signed(t, operand);
    const char *lane = type->scalar_op == SpvOpTypeInt ? "int" : "float";
    return clc_format(t, "(%s4)(%s, (%s)0)", lane, clc_signed(t, operand), lane);
}

/* A float constant is not `known`, so its word is looked at. */
static bool is_zero(Translator *t, uint32_t id)
{
    Instruction inst = clc_value(t, id)->definition;
    return inst.op == SpvOpConstantNull || (inst.op == SpvOpConstant && inst.count == 4 && !inst.words[3]);
}

static ImageOperands read_operands(Translator *t, Instruction inst, uint32_t next)
{
    const uint32_t known = SpvImageOperandsLodMask | SpvImageOperandsGradMask | SpvImageOperandsSampleMask |
                           SpvImageOperandsSignExtendMask | SpvImageOperandsZeroExtendMask |
                           SpvImageOperandsNontemporalMask;
    uint32_t mask = next < inst.count ? inst.words[next++] : 0;
    if (mask & ~known)
        clc_refuse(t, "uses the image operands 0x%x", mask & ~known);
    if (mask & SpvImageOperandsLodMask && is_zero(t, clc_word(t, inst, next)))
        next++;
    Lines arguments = { 0 };
    for (; next < inst.count; next++) {
        clc_print(t, &arguments, ", %s", padded(t, clc_operand(t, inst, next)));
        t->wants_opencl_c_2 |= !(mask & SpvImageOperandsSampleMask);
    }
    return (ImageOperands){ mask, clc_text(&arguments) };
}

/* Unless an operand says so, only the image knows the sign of its integers, and the other function is undefined. */
static const char *signedness(Translator *t, Operand image, uint32_t mask)
{
    if (mask & (SpvImageOperandsSignExtendMask | SpvImageOperandsZeroExtendMask))
        return mask & SpvImageOperandsSignExtendMask ? "true" : "false";
    if (clc_is_new(t, "_is_signed"))
        clc_print(t, &t->types,
                  "static inline bool _is_signed(int _type)\n{\n\treturn _type == CLK_SIGNED_INT8 || "
                  "_type == CLK_SIGNED_INT16 || _type == CLK_SIGNED_INT32;\n}\n");
    return clc_format(t, "_is_signed(get_image_channel_data_type(%s))", image.text);
}

static void write_read(Translator *t, Instruction inst)
{
    const Type *type = clc_numeric(t, clc_result_type(t, inst));
    Operand image = image_at(t, inst, 3);
    ImageOperands operands = read_operands(t, inst, 5);
    bool is_sampled = inst.op == SpvOpImageSampleExplicitLod;
    if (is_sampled && !image.sampler)
        clc_invalid(t, "an image has no sampler");
    const char *arguments = clc_format(t, "%s, %s%s%s%s", image.text, is_sampled ? image.sampler : "",
                                       is_sampled ? ", " : "", padded(t, clc_operand(t, inst, 4)), operands.arguments);
    const char *texel = type->scalar_op == SpvOpTypeFloat
                            ? clc_format(t, "read_image%c(%s)", type->bits == 16 ? 'h' : 'f', arguments)
                            : clc_format(t, "(%s ? as_uint4(read_imagei(%s)) : read_imageui(%s))",
                                         signedness(t, image, operands.mask), arguments, arguments);
    if (image.type->definition.words[DEPTH_WORD] == 1)
        texel = clc_format(t, "(%s)(%s)", type->name, texel);
    else if (type->lanes < 4)
        texel = clc_format(t, "%s.s%.*s", texel, (int)type->lanes, "012");
    clc_result(t, inst, texel);
}

static void write_write(Translator *t, Instruction inst)
{
    Operand image = image_at(t, inst, 1), texel = clc_operand(t, inst, 3);
    ImageOperands operands = read_operands(t, inst, 4);
    const char *place = clc_format(t, "%s, %s%s", image.text, padded(t, clc_operand(t, inst, 2)), operands.arguments);
    if (texel.type->scalar_op == SpvOpTypeFloat) {
        bool is_depth = image.type->definition.words[DEPTH_WORD] == 1;
        clc_line(t, "write_image%c(%s, %s);", texel.type->bits == 16 ? 'h' : 'f', place,
                 is_depth ? clc_lane(t, texel, 0).text : texel.text);
        return;
    }
    clc_line(t, "if (%s)", signedness(t, image, operands.mask));
    clc_line(t, "\twrite_imagei(%s, %s);", place, clc_signed(t, texel));
    clc_line(t, "else");
    clc_line(t, "\twrite_imageui(%s, %s);", place, texel.text);
}

static void write_size(Translator *t, Instruction inst)
{
    static const char *const extents[] = { "width", "height", "depth" };
    const Type *type = clc_numeric(t, clc_result_type(t, inst));
    Operand image = image_at(t, inst, 3);
    const uint32_t *words = image.type->definition.words;
    uint32_t dimensions = words[DIM_WORD] == SpvDimBuffer ? 1 : words[DIM_WORD] + 1;
    if (inst.op == SpvOpImageQuerySizeLod && !is_zero(t, clc_word(t, inst, 4)))
        clc_refuse(t, "asks for the size of a mipmap level");
    Lines lanes = { 0 };
    for (uint32_t i = 0; i < type->lanes; i++) {
        clc_print(t, &lanes, "%s(%s)", i ? ", " : "", clc_scalar(type)->name);
        if (i < dimensions || (i == dimensions && words[ARRAYED_WORD]))
            clc_print(t, &lanes, "get_image_%s(%s)", i < dimensions ? extents[i] : "array_size", image.text);
        else
            clc_print(t, &lanes, "0");
    }
    clc_result(t, inst, clc_format(t, "(%s)(%s)", type->name, clc_text(&lanes)));
}

/* SPIR-V counts formats and orders from 0. */
static const char *query_pattern(uint32_t op)
{
    switch (op) {
    case SpvOpImageQueryFormat:
        return "get_image_channel_data_type($0) - CLK_SNORM_INT8";
    case SpvOpImageQueryOrder:
        return "get_image_channel_order($0) - CLK_R";
    case SpvOpImageQueryLevels:
        return "get_image_num_mip_levels($0)";
    case SpvOpImageQuerySamples:
        return "get_image_num_samples($0)";
    default:
        return NULL;
    }
}

bool clc_image(Translator *t, Instruction inst)
{
    switch (inst.op) {
    case SpvOpSampledImage:
    case SpvOpImage: {
        Operand image = image_at(t, inst, 3);
        clc_alias(t, inst, inst.op == SpvOpImage ? image : clc_with_sampler(t, image, clc_operand(t, inst, 4)));
        return true;
    }
    case SpvOpImageRead:
    case SpvOpImageSampleExplicitLod:
        write_read(t, inst);
        return true;
    case SpvOpImageWrite:
        write_write(t, inst);
        return true;
    case SpvOpImageQuerySize:
    case SpvOpImageQuerySizeLod:
        write_size(t, inst);
        return true;
    }
    const char *pattern = query_pattern(inst.op);
    t->wants_opencl_c_2 |= inst.op == SpvOpImageQueryLevels;
    if (pattern)
        clc_result(t, inst, clc_expand(t, inst, 3, pattern));
    return pattern;
}
