/* OpenCL's image formats and Vulkan's. */
#ifndef KILN_RUNTIME_VULKAN_FORMATS_H
#define KILN_RUNTIME_VULKAN_FORMATS_H

#include <stdbool.h>

#include "runtime/vulkan/calls.h"
#include "util/names.h"

typedef struct ImageFormat {
    VkFormat format;
    uint32_t channel_order, channel_type; /* CL_RGBA, CL_FLOAT and so on */
} ImageFormat;

/* NULL if OpenCL has no such format. */
const ImageFormat *formats_find(VkFormat format);
/* Whether OpenCL lets a kernel filter the format, and the device cannot. */
bool formats_lacks_filter(const ImageFormat *format, const VulkanDevice *device);

#endif
