/* The image formats that both APIs have. Orders such as CL_LUMINANCE, which need a view's swizzle, are left out. */
#include "runtime/vulkan/formats.h"

/* The values of OpenCL's constants, whose headers a Vulkan application need not have. */
enum { R = 0x10B0, RG = 0x10B2, RGB = 0x10B4, RGBA = 0x10B5, BGRA = 0x10B6, DEPTH = 0x10BD, SRGBA = 0x10C1, SBGRA };
enum {
    SNORM_INT8 = 0x10D0,
    SNORM_INT16,
    UNORM_INT8,
    UNORM_INT16,
    UNORM_SHORT_565,
    UNORM_SHORT_555,
    UNORM_INT_101010,
    SIGNED_INT8,
    SIGNED_INT16,
    SIGNED_INT32,
    UNSIGNED_INT8,
    UNSIGNED_INT16,
    UNSIGNED_INT32,
    HALF_FLOAT,
    FLOAT,
};

#define ONE_TWO_OR_FOUR_CHANNELS(bits, kind, type)                                              \
    { VK_FORMAT_R##bits##_##kind, R, type }, { VK_FORMAT_R##bits##G##bits##_##kind, RG, type }, \
    {                                                                                           \
        VK_FORMAT_R##bits##G##bits##B##bits##A##bits##_##kind, RGBA, type                       \
    }

static const ImageFormat formats[] = {
    ONE_TWO_OR_FOUR_CHANNELS(8, SNORM, SNORM_INT8),
    ONE_TWO_OR_FOUR_CHANNELS(16, SNORM, SNORM_INT16),
    ONE_TWO_OR_FOUR_CHANNELS(8, UNORM, UNORM_INT8),
    ONE_TWO_OR_FOUR_CHANNELS(16, UNORM, UNORM_INT16),
    ONE_TWO_OR_FOUR_CHANNELS(8, SINT, SIGNED_INT8),
    ONE_TWO_OR_FOUR_CHANNELS(16, SINT, SIGNED_INT16),
    ONE_TWO_OR_FOUR_CHANNELS(32, SINT, SIGNED_INT32),
    ONE_TWO_OR_FOUR_CHANNELS(8, UINT, UNSIGNED_INT8),
    ONE_TWO_OR_FOUR_CHANNELS(16, UINT, UNSIGNED_INT16),
    ONE_TWO_OR_FOUR_CHANNELS(32, UINT, UNSIGNED_INT32),
    ONE_TWO_OR_FOUR_CHANNELS(16, SFLOAT, HALF_FLOAT),
    ONE_TWO_OR_FOUR_CHANNELS(32, SFLOAT, FLOAT),
    { VK_FORMAT_B8G8R8A8_SNORM, BGRA, SNORM_INT8 },
    { VK_FORMAT_B8G8R8A8_UNORM, BGRA, UNORM_INT8 },
    { VK_FORMAT_B8G8R8A8_SINT, BGRA, SIGNED_INT8 },
    { VK_FORMAT_B8G8R8A8_UINT, BGRA, UNSIGNED_INT8 },
    { VK_FORMAT_R8G8B8A8_SRGB, SRGBA, UNORM_INT8 },
    { VK_FORMAT_B8G8R8A8_SRGB, SBGRA, UNORM_INT8 },
    { VK_FORMAT_R5G6B5_UNORM_PACK16, RGB, UNORM_SHORT_565 },
    { VK_FORMAT_D16_UNORM, DEPTH, UNORM_INT16 },
    { VK_FORMAT_D32_SFLOAT, DEPTH, FLOAT },
};

const ImageFormat *formats_find(VkFormat format)
{
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++)
        if (formats[i].format == format)
            return &formats[i];
    return NULL;
}

/* A view does not tell its image's tiling, so each that can be sampled counts. */
bool formats_lacks_filter(const ImageFormat *format, const VulkanDevice *device)
{
    const VkFormatFeatureFlags sampled = VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT;
    const VkFormatFeatureFlags both = sampled | VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT;
    if (format->channel_type >= SIGNED_INT8 && format->channel_type <= UNSIGNED_INT32)
        return false;
    VkFormatProperties properties;
    device->vkGetPhysicalDeviceFormatProperties(device->physical_device, format->format, &properties);
    return (properties.optimalTilingFeatures & both) == sampled || (properties.linearTilingFeatures & both) == sampled;
}

VkFormat kiln_vulkan_image_format(uint32_t channel_order, uint32_t channel_type)
{
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++)
        if (formats[i].channel_order == channel_order && formats[i].channel_type == channel_type)
            return formats[i].format;
    return VK_FORMAT_UNDEFINED;
}
