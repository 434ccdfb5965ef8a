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
    { "image1d", IMAGE_1D, 1 },
    { "image1d_buffer", IMAGE_1D_BUFFER, 1 },
    { "image1d_array", IMAGE_1D_ARRAY, 2 },
    { "image2d", IMAGE_2D, 2 },
    { "image2d_array", IMAGE_2D_ARRAY, 3 },
    { "image3d", IMAGE_3D, 3 },
    { NULL },
};

/* The values are those of OpenCL's CL_ and CLK_ constants. */
static const Keyword channel_orders[] = {
    { "r", 0x10B0, 1 },         { "a", 0x10B1, 1 },
    { "rg", 0x10B2, 2 },        { "ra", 0x10B3, 2 },
    { "rgb", 0x10B4, 3 },       { "rgba", 0x10B5, 4 },
    { "bgra", 0x10B6, 4 },      { "argb", 0x10B7, 4 },
    { "intensity", 0x10B8, 1 }, { "luminance", 0x10B9, 1 },
    { "depth", 0x10BD, 1 },     { "srgba", 0x10C1, 4 },
    { "sbgra", 0x10C2, 4 },     { NULL },
};

static const Keyword channel_types[] = {
    { "snorm_int8", 0x10D0, .scalar = "char" },     { "snorm_int16", 0x10D1, .scalar = "short" },
    { "unorm_int8", 0x10D2, .scalar = "uchar" },    { "unorm_int16", 0x10D3, .scalar = "ushort" },
    { "unorm_short_565", 0x10D4, 1, "ushort" },     { "unorm_short_555", 0x10D5, 1, "ushort" },
    { "unorm_int_101010", 0x10D6, 1, "uint" },      { "signed_int8", 0x10D7, .scalar = "char" },
    { "signed_int16", 0x10D8, .scalar = "short" },  { "signed_int32", 0x10D9, .scalar = "int" },
    { "unsigned_int8", 0x10DA, .scalar = "uchar" }, { "unsigned_int16", 0x10DB, .scalar = "ushort" },
    { "unsigned_int32", 0x10DC, .scalar = "uint" }, { "half_float", 0x10DD, .scalar = "half" },
    { "float", 0x10DE, .scalar = "float" },         { NULL },
};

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

static bool shape_fits(const Keyword *shape, const KilnArgument *parameter)
{
    size_t length = strlen(shape->name);
    const char *type = parameter->base_type_name;
    if (strncmp(type, "image", strlen("image")) != 0)
        return true;
    return strncmp(type, shape->name, length) == 0 &&
           (strcmp(type + length, "_t") == 0 || strcmp(type + length, "_depth_t") == 0);
}

KilnStatus images_parse(Arena *arena, const char *text, Argument *argument, KilnError *error)
{
    Image *image = &argument->image;
    const Keyword *shape = take_keyword(&text, shapes, "(");
    if (!shape)
        return refuse_keyword("shape", shapes, error);
    if (!shape_fits(shape, argument->parameter))
        return ERROR_SET(error, KILN_ERROR_ARGUMENT, "it cannot be an %s", shape->name);
    *image = (Image){ .shape = (ImageShape)shape->value, .extent = { 1, 1, 1 } };
    if (values_parse_sizes(&text, 'x', shape->count, image->extent) != shape->count || *text++ != ',')
        return ERROR_SET(error, KILN_ERROR_ARGUMENT, "an %s needs %u sizes, with x between", shape->name, shape->count);
    const Keyword *order = take_keyword(&text, channel_orders, ",");
    if (!order)
        return refuse_keyword("channel order", channel_orders, error);
    const Keyword *type = take_keyword(&text, channel_types, ")");
    if (!type || (*text && *text != ':'))
        return refuse_keyword("channel type", channel_types, error);
    image->channel_order = order->value;
    image->channel_type = type->value;

    const Scalar *scalar = values_type(type->scalar, NULL);
    uint64_t size = (uint64_t)scalar->size * (type->count ? type->count : order->count);
    for (int i = 0; i < 3; i++)
        if (!(size *= image->extent[i]) || size > VALUES_SIZE_LIMIT)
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
