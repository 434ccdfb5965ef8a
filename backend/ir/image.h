/* Facts about OpenCL's images and samplers that both environments use. */
#ifndef KILN_IR_IMAGE_H
#define KILN_IR_IMAGE_H

#include "backend/ir/type.h"

/* The literals of an image type. Vulkan's have no access qualifier. */
enum { IMAGE_DIM, IMAGE_DEPTH, IMAGE_ARRAYED, IMAGE_MULTISAMPLED, IMAGE_SAMPLED, IMAGE_FORMAT, IMAGE_ACCESS };

/* What turns SPIR-V's enumerants into OpenCL C's: CLK_SNORM_INT8 and CLK_R. */
enum { IMAGE_FIRST_CHANNEL_TYPE = 0x10D0, IMAGE_FIRST_CHANNEL_ORDER = 0x10B0 };

/* The fields of a sampler_t constant. Addressing modes are in SPIR-V's order. */
enum {
    SAMPLER_NORMALISED = 0x1,
    SAMPLER_ADDRESSING = 0xE,
    SAMPLER_ADDRESSING_UNIT = 0x2,
    SAMPLER_NEAREST = 0x10,
    SAMPLER_LINEAR = 0x20,
};

/* An array's layers do not count. */
static inline uint32_t image_dimensions(const IrType *image)
{
    if (image->literals[IMAGE_DIM] == SpvDim3D)
        return 3;
    return image->literals[IMAGE_DIM] == SpvDim2D ? 2 : 1;
}

#endif
