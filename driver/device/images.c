/* Reads image and sampler arguments. */
#include "driver/device/images.h"

#include <string.h>

#include "util/error.h"

typedef struct Keyword {
    const char *name;
    uint32_t value;
    uint32_t count;     /* the dimensions of a shape, the channels of an order, or 1 for a packed type */
    const char *scalar; /* what a channel type is stored as */
} Keyword;

static const Keyword shapes[] = {
    { "image1d", KILN_IMAGE_1D, 1 },
    { "image1d_buffer", KILN_IMAGE_1D_BUFFER, 1 },
    { "image1d_array", KILN_IMAGE_1D_ARRAY, 2 },
    { "image2d", KILN_IMAGE_2D, 2 },
    { "image2d_array", KILN_IMAGE_2D_ARRAY, 3 },
    { "image3d", KILN_IMAGE_3D, 3 },
    { NULL },
};

static const Keyword channel_orders[] = {
    { "r", KILN_ORDER_R, 1 },
    { "a", KILN_ORDER_A, 1 },
    { "rg", KILN_ORDER_RG, 2 },
    { "ra", KILN_ORDER_RA, 2 },
    { "rgb", KILN_ORDER_RGB, 3 },
    { "rgba", KILN_ORDER_RGBA, 4 },
    { "bgra", KILN_ORDER_BGRA, 4 },
    { "argb", KILN_ORDER_ARGB, 4 },
    { "intensity", KILN_ORDER_INTENSITY, 1 },
    { "luminance", KILN_ORDER_LUMINANCE, 1 },
    { "depth", KILN_ORDER_DEPTH, 1 },
    { "srgba", KILN_ORDER_SRGBA, 4 },
    { "sbgra", KILN_ORDER_SBGRA, 4 },
    { NULL },
};

static const Keyword channel_types[] = {
    { "snorm_int8", KILN_CHANNEL_SNORM_INT8, .scalar = "char" },
    { "snorm_int16", KILN_CHANNEL_SNORM_INT16, .scalar = "short" },
    { "unorm_int8", KILN_CHANNEL_UNORM_INT8, .scalar = "uchar" },
    { "unorm_int16", KILN_CHANNEL_UNORM_INT16, .scalar = "ushort" },
    { "unorm_short_565", KILN_CHANNEL_UNORM_SHORT_565, 1, "ushort" },
    { "unorm_short_555", KILN_CHANNEL_UNORM_SHORT_555, 1, "ushort" },
    { "unorm_int_101010", KILN_CHANNEL_UNORM_INT_101010, 1, "uint" },
    { "signed_int8", KILN_CHANNEL_SIGNED_INT8, .scalar = "char" },
    { "signed_int16", KILN_CHANNEL_SIGNED_INT16, .scalar = "short" },
    { "signed_int32", KILN_CHANNEL_SIGNED_INT32, .scalar = "int" },
    { "unsigned_int8", KILN_CHANNEL_UNSIGNED_INT8, .scalar = "uchar" },
    { "unsigned_int16", KILN_CHANNEL_UNSIGNED_INT16, .scalar = "ushort" },
    { "unsigned_int32", KILN_CHANNEL_UNSIGNED_INT32, .scalar = "uint" },
    { "half_float", KILN_CHANNEL_HALF_FLOAT, .scalar = "half" },
    { "float", KILN_CHANNEL_FLOAT, .scalar = "float" },
    { NULL },
};

/* The values are those of KilnSamplerFlag. */
static const Keyword sampler_coordinates[] = { { "normalized", 0x1 }, { NULL } };
static const Keyword sampler_addressing[] = {
    { "none", 0x0 },   { "clamp_to_edge", 0x2 },   { "clamp", 0x4 },
    { "repeat", 0x6 }, { "mirrored_repeat", 0x8 }, { NULL },
};
static const Keyword sampler_filters[] = { { "nearest", 0x10 }, { "linear", 0x20 }, { NULL } };

/* Moves *text past a keyword and one of the characters of `ends`. */
static const Keyword *take_keyword(const char **text, const Keyword *keywords, const char *ends)
{
    size_t length = strcspn(*text, ends);
    for (const Keyword *keyword = keywords; keyword->name && (*text)[length]; keyword++) {
        if (strlen(keyword->name) == length && strncmp(*text, keyword->name, length) == 0) {
            *text += length + 1;
            return keyword;
        }
    }
    return NULL;
}

static KilnStatus refuse_keyword(const char *what, const Keyword *keywords, KilnError *error)
{
    error_write(error, KILN_ERROR_ARGUMENT, "an image is like image2d(4x2,rgba,float), and its %s is one of:", what);
    for (const Keyword *keyword = keywords; keyword->name; keyword++)
        error_append(error, " %s", keyword->name);
    return KILN_ERROR_ARGUMENT;
}

KilnStatus images_parse(Arena *arena, const char *text, Argument *argument, KilnError *error)
{
    KilnImageInfo *image = &argument->image;
    const Keyword *shape = take_keyword(&text, shapes, "(");
    if (!shape)
        return refuse_keyword("shape", shapes, error);
    *image = (KilnImageInfo){ .shape = (KilnImageShape)shape->value,
                              .size = { 1, 1, 1 },
                              .read_only = strcmp(argument->parameter->access, "read_only") == 0 };
    if (values_parse_sizes(&text, 'x', shape->count, image->size) != shape->count || *text++ != ',')
        return ERROR_SET(error, KILN_ERROR_ARGUMENT, "an %s needs %u sizes, with x between", shape->name, shape->count);
    const Keyword *order = take_keyword(&text, channel_orders, ",");
    if (!order)
        return refuse_keyword("channel order", channel_orders, error);
    const Keyword *type = take_keyword(&text, channel_types, ")");
    if (!type || (*text && *text != ':'))
        return refuse_keyword("channel type", channel_types, error);
    image->order = (KilnChannelOrder)order->value;
    image->type = (KilnChannelType)type->value;

    const Scalar *scalar = values_type(type->scalar, NULL);
    uint64_t size = (uint64_t)scalar->size * (type->count ? type->count : order->count);
    for (int i = 0; i < 3; i++)
        if (!(size *= image->size[i]) || size > VALUES_SIZE_LIMIT)
            return ERROR_SET(error, KILN_ERROR_ARGUMENT, "an image must have from 1 to %zu bytes", VALUES_SIZE_LIMIT);
    return values_parse(arena, *text ? text + 1 : "0", scalar, size, &argument->values, error);
}

KilnStatus images_parse_sampler(const char *text, Argument *argument, KilnError *error)
{
    const Keyword *const groups[] = { sampler_coordinates, sampler_addressing, sampler_filters };
    const Keyword *chosen[] = { NULL, NULL, NULL };
    bool fine = take_keyword(&text, (const Keyword[]){ { "sampler" }, { NULL } }, "(") && *text;
    while (fine && *text && strcmp(text, ")") != 0) {
        const char *before = text;
        for (size_t i = 0; i < COUNT_OF(groups) && text == before; i++)
            chosen[i] = chosen[i] ? chosen[i] : take_keyword(&text, groups[i], ",)");
        fine = text != before;
    }
    if (!fine)
        return ERROR_SET(error, KILN_ERROR_ARGUMENT, "a sampler is like sampler(normalized,clamp_to_edge,linear)");
    argument->sampler_flags = chosen[2] ? chosen[2]->value : sampler_filters[0].value;
    for (int i = 0; i < 2; i++)
        argument->sampler_flags |= chosen[i] ? chosen[i]->value : 0;
    return KILN_OK;
}
