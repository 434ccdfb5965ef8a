/* Reads an image as an OpenCL sampler would. */
#ifndef KILN_VULKAN_SAMPLING_H
#define KILN_VULKAN_SAMPLING_H

#include "backend/ir/image.h"
#include "backend/vulkan/interface.h"

/* An image as one function has loaded it. */
typedef struct VulkanImage {
    IrValue *handle;
    const IrType *texel; /* what a fetch gives */
    const IrType *value; /* the same as the rest of the IR knows it: four floats or four words */
    uint32_t axis_count; /* without the layer */
    bool arrayed, is_storage;
    IrValue *size[3], *last[3]; /* along each axis and then in layers, and one less; NULL until a read or query asks */
} VulkanImage;

typedef struct VulkanRead {
    const VulkanImage *image;
    IrValue *sampler; /* a word of SAMPLER_ bits */
    IrValue *coordinates;
    IrValue *channel_order; /* needed only where vulkan_may_reach_border() */
    IrValue *sample;        /* of a multisampled image, or NULL */
} VulkanRead;

/* sampling.c: in the shader. */
bool vulkan_may_reach_border(const IrValue *sampler);
/* The result has the type image->value. */
IrValue *vulkan_build_read(IrBuilder *b, const VulkanRead *read);

/* samplers.c: by the device. The first gives the condition under which the shader must read after all, or NULL. */
IrValue *vulkan_sampler_declines(IrBuilder *b, const VulkanSampler *sampler, const IrValue *coordinates);
IrValue *vulkan_build_sample(IrBuilder *b, const VulkanSampler *sampler, const VulkanImage *image,
                             IrValue *coordinates);

#endif
