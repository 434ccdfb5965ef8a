/* Images. Pixels come and go through a buffer on the device, so an API need only copy between the two. */
#include <stdlib.h>
#include <string.h>

#include "runtime/compute/queue.h"

static const struct {
    const char *name;
    int dimensions;
} shapes[] = {
    [KILN_IMAGE_1D] = { "image1d", 1 },
    [KILN_IMAGE_1D_BUFFER] = { "image1d_buffer", 1 },
    [KILN_IMAGE_1D_ARRAY] = { "image1d_array", 2 },
    [KILN_IMAGE_2D] = { "image2d", 2 },
    [KILN_IMAGE_2D_ARRAY] = { "image2d_array", 3 },
    [KILN_IMAGE_3D] = { "image3d", 3 },
};

const char *image_shape_name(KilnImageShape shape)
{
    return shapes[shape].name;
}

static size_t channel_count(KilnChannelOrder order)
{
    switch (order) {
    case KILN_ORDER_R:
    case KILN_ORDER_A:
    case KILN_ORDER_INTENSITY:
    case KILN_ORDER_LUMINANCE:
    case KILN_ORDER_DEPTH:
        return 1;
    case KILN_ORDER_RG:
    case KILN_ORDER_RA:
        return 2;
    case KILN_ORDER_RGBA:
    case KILN_ORDER_BGRA:
    case KILN_ORDER_ARGB:
    case KILN_ORDER_SRGBA:
    case KILN_ORDER_SBGRA:
        return 4;
    default:
        return 0; /* RGB exists only with the packed types */
    }
}

/* 0 if there is no such format. */
static size_t pixel_size(const KilnImageInfo *info)
{
    switch (info->type) {
    case KILN_CHANNEL_UNORM_SHORT_565:
    case KILN_CHANNEL_UNORM_SHORT_555:
        return 2;
    case KILN_CHANNEL_UNORM_INT_101010:
        return 4;
    case KILN_CHANNEL_SNORM_INT8:
    case KILN_CHANNEL_UNORM_INT8:
    case KILN_CHANNEL_SIGNED_INT8:
    case KILN_CHANNEL_UNSIGNED_INT8:
        return channel_count(info->order);
    case KILN_CHANNEL_SNORM_INT16:
    case KILN_CHANNEL_UNORM_INT16:
    case KILN_CHANNEL_SIGNED_INT16:
    case KILN_CHANNEL_UNSIGNED_INT16:
    case KILN_CHANNEL_HALF_FLOAT:
        return 2 * channel_count(info->order);
    case KILN_CHANNEL_SIGNED_INT32:
    case KILN_CHANNEL_UNSIGNED_INT32:
    case KILN_CHANNEL_FLOAT:
        return 4 * channel_count(info->order);
    default:
        return 0;
    }
}

const char *image_obstacle(const KilnQueue *queue, const KilnImage *image)
{
    if (!image)
        return "is NULL";
    if (image->owned.queue != queue)
        return "belongs to another queue";
    return image->mapped ? "is mapped" : NULL;
}

static KilnStatus complete_region(KilnQueue *queue, const char *call, const KilnImage *image, const KilnRegion *given,
                                  KilnRegion *region)
{
    if (queue->error.status)
        return queue->error.status;
    const char *obstacle = image_obstacle(queue, image);
    if (obstacle)
        return QUEUE_REFUSE(queue, "%s: the image %s", call, obstacle);
    for (int i = 0; i < 3; i++) {
        bool is_given = given && i < shapes[image->info.shape].dimensions;
        region->origin[i] = is_given ? given->origin[i] : 0;
        region->size[i] = is_given ? given->size[i] : image->info.size[i];
        if (!region->size[i] || (uint64_t)region->origin[i] + region->size[i] > image->info.size[i])
            return QUEUE_REFUSE(queue, "%s: in dimension %d, %u pixels from %u on are no part of the image's %u", call,
                                i, region->size[i], region->origin[i], image->info.size[i]);
    }
    return KILN_OK;
}

static size_t region_bytes(const KilnImage *image, const KilnRegion *region)
{
    return image->pixel_size * region->size[0] * region->size[1] * region->size[2];
}

/* These two do nothing if the queue has an error. The first makes a buffer, and the second frees it. */
static KilnBuffer *copy_out(KilnQueue *queue, KilnImage *image, const KilnRegion *region)
{
    KilnBuffer *buffer = buffer_create_scratch(queue, region_bytes(image, region));
    if (buffer && image->storage)
        kiln_copy(queue, buffer, 0, image->storage, region->origin[0] * image->pixel_size, buffer->size);
    else if (buffer)
        queue->api->copy_pixels(queue, image, region, buffer, false);
    return buffer;
}

static KilnStatus copy_in(KilnQueue *queue, KilnImage *image, const KilnRegion *region, KilnBuffer *buffer)
{
    if (!queue->error.status && image->storage)
        kiln_copy(queue, image->storage, region->origin[0] * image->pixel_size, buffer, 0, buffer->size);
    else if (!queue->error.status)
        queue->api->copy_pixels(queue, image, region, buffer, true);
    kiln_buffer_free(buffer);
    return queue->error.status;
}

static KilnStatus describe(KilnQueue *queue, const KilnImageInfo *info, KilnImage *image)
{
    if (!info || info->shape < KILN_IMAGE_1D || info->shape > KILN_IMAGE_3D)
        return QUEUE_REFUSE(queue, "kiln_image_create needs a KilnImageShape");
    image->info = *info;
    uint64_t bytes = image->pixel_size = pixel_size(info);
    if (!bytes)
        return ERROR_SET(&queue->error, KILN_ERROR_NO_MATCH, "the device has no images of that format");
    for (int i = 0; i < 3; i++) {
        uint32_t size = image->info.size[i] = i < shapes[info->shape].dimensions ? info->size[i] : 1;
        if (!size)
            return QUEUE_REFUSE(queue, "an %s needs %d sizes above 0", shapes[info->shape].name,
                                shapes[info->shape].dimensions);
        if (bytes > queue->device->facts.memory_size / size || bytes > SIZE_MAX / size)
            return ERROR_SET(&queue->error, KILN_ERROR_MEMORY, "the image is larger than the device's memory");
        bytes *= size;
    }
    if (info->shape == KILN_IMAGE_1D_BUFFER)
        image->storage = buffer_create_scratch(queue, (size_t)bytes);
    return queue->error.status;
}

KilnImage *kiln_image_create(KilnQueue *queue, const KilnImageInfo *info, const void *pixels)
{
    if (queue->error.status)
        return NULL;
    KilnImage *image = calloc(1, queue->api->image_size);
    if (!image) {
        (void)ERROR_NO_MEMORY(&queue->error);
        return NULL;
    }
    owned_link(&image->owned, &queue->images, queue);
    KilnRegion whole;
    if (!describe(queue, info, image) && !queue->api->create_image(queue, image) &&
        !complete_region(queue, __func__, image, NULL, &whole) &&
        !copy_in(queue, image, &whole, kiln_buffer_create(queue, region_bytes(image, &whole), pixels)))
        return image;
    kiln_image_free(image);
    return NULL;
}

void kiln_image_free(KilnImage *image)
{
    if (!image)
        return;
    KilnQueue *queue = image->owned.queue;
    KilnBuffer *storage = image->storage;
    kiln_buffer_free(image->mapped);
    owned_unlink(&image->owned);
    queue->api->destroy_image(queue, image);
    kiln_buffer_free(storage);
}

const void *kiln_image_native(const KilnImage *image)
{
    return image ? image->native : NULL;
}

KilnStatus kiln_image_write(KilnQueue *queue, KilnImage *image, const KilnRegion *region, const void *pixels)
{
    KilnRegion complete;
    if (complete_region(queue, __func__, image, region, &complete))
        return queue->error.status;
    if (!pixels)
        return ERROR_NULL_ARGUMENT(&queue->error);
    return copy_in(queue, image, &complete, kiln_buffer_create(queue, region_bytes(image, &complete), pixels));
}

KilnStatus kiln_image_read(KilnQueue *queue, KilnImage *image, const KilnRegion *region, void *pixels)
{
    KilnRegion complete;
    if (complete_region(queue, __func__, image, region, &complete))
        return queue->error.status;
    KilnBuffer *buffer = copy_out(queue, image, &complete);
    kiln_read(queue, buffer, 0, region_bytes(image, &complete), pixels);
    kiln_buffer_free(buffer);
    return queue->error.status;
}

KilnStatus kiln_image_fill(KilnQueue *queue, KilnImage *image, const KilnRegion *region, const void *pixel)
{
    KilnRegion complete;
    if (complete_region(queue, __func__, image, region, &complete))
        return queue->error.status;
    KilnBuffer *buffer = buffer_create_scratch(queue, region_bytes(image, &complete));
    kiln_fill(queue, buffer, 0, region_bytes(image, &complete), pixel, image->pixel_size);
    return copy_in(queue, image, &complete, buffer);
}

KilnStatus kiln_image_copy(KilnQueue *queue, KilnImage *to, const KilnRegion *to_region, KilnImage *from,
                           const KilnRegion *from_region)
{
    KilnRegion target, source;
    if (complete_region(queue, __func__, to, to_region, &target) ||
        complete_region(queue, __func__, from, from_region, &source))
        return queue->error.status;
    if (to->info.order != from->info.order || to->info.type != from->info.type ||
        memcmp(target.size, source.size, sizeof target.size) != 0)
        return QUEUE_REFUSE(queue, "kiln_image_copy: the formats or the sizes differ");
    return copy_in(queue, to, &target, copy_out(queue, from, &source));
}

void *kiln_image_map(KilnQueue *queue, KilnImage *image, const KilnRegion *region, KilnMapAccess access)
{
    KilnRegion complete;
    if (complete_region(queue, __func__, image, region, &complete))
        return NULL;
    size_t size = region_bytes(image, &complete);
    KilnBuffer *buffer =
        access & KILN_MAP_READ ? copy_out(queue, image, &complete) : buffer_create_scratch(queue, size);
    void *bytes = kiln_map(queue, buffer, 0, size, access);
    if (bytes) {
        image->mapped = buffer;
        image->mapped_region = complete;
    } else {
        kiln_buffer_free(buffer);
    }
    return bytes;
}

KilnStatus kiln_image_unmap(KilnQueue *queue, KilnImage *image)
{
    if (queue->error.status)
        return queue->error.status;
    if (!image || image->owned.queue != queue || !image->mapped)
        return QUEUE_REFUSE(queue, "kiln_image_unmap: the queue has not mapped this image");
    KilnBuffer *buffer = image->mapped;
    image->mapped = NULL;
    kiln_unmap(queue, buffer);
    if (buffer->mapping.access & KILN_MAP_WRITE)
        return copy_in(queue, image, &image->mapped_region, buffer);
    kiln_buffer_free(buffer);
    return queue->error.status;
}
