/* Vulkan's images. All stay in the layout GENERAL, which serves kernels and transfers alike. */
#include <stdlib.h>

#include "runtime/compute/vulkan.h"

static const struct {
    VkImageType type;
    VkImageViewType view_type;
    int layers; /* the dimension that counts them, or 0 */
} shapes[] = {
    [KILN_IMAGE_1D] = { VK_IMAGE_TYPE_1D, VK_IMAGE_VIEW_TYPE_1D },
    [KILN_IMAGE_1D_ARRAY] = { VK_IMAGE_TYPE_1D, VK_IMAGE_VIEW_TYPE_1D_ARRAY, .layers = 1 },
    [KILN_IMAGE_2D] = { VK_IMAGE_TYPE_2D, VK_IMAGE_VIEW_TYPE_2D },
    [KILN_IMAGE_2D_ARRAY] = { VK_IMAGE_TYPE_2D, VK_IMAGE_VIEW_TYPE_2D_ARRAY, .layers = 2 },
    [KILN_IMAGE_3D] = { VK_IMAGE_TYPE_3D, VK_IMAGE_VIEW_TYPE_3D },
};

static VkBufferImageCopy describe_region(const KilnImageInfo *info, KilnRegion region)
{
    VkImageSubresourceLayers layers = { info->order == KILN_ORDER_DEPTH ? VK_IMAGE_ASPECT_DEPTH_BIT
                                                                        : VK_IMAGE_ASPECT_COLOR_BIT,
                                        .layerCount = 1 };
    int last = shapes[info->shape].layers;
    if (last) {
        layers.baseArrayLayer = region.origin[last];
        layers.layerCount = region.size[last];
        region.origin[last] = 0;
        region.size[last] = 1;
    }
    return (VkBufferImageCopy){ .imageSubresource = layers,
                                .imageOffset = { (int32_t)region.origin[0], (int32_t)region.origin[1],
                                                 (int32_t)region.origin[2] },
                                .imageExtent = { region.size[0], region.size[1], region.size[2] } };
}

static KilnStatus refuse_image(KilnQueue *queue)
{
    return ERROR_SET(&queue->error, KILN_ERROR_NO_MATCH, "the device has no images of that format, size and access");
}

static KilnStatus create_texel_view(VulkanQueue *queue, VulkanImage *image, VkFormat format)
{
    const KilnImageInfo *given = &image->base.info;
    VkFormatFeatureFlags needed = VK_FORMAT_FEATURE_UNIFORM_TEXEL_BUFFER_BIT |
                                  (given->read_only ? 0 : VK_FORMAT_FEATURE_STORAGE_TEXEL_BUFFER_BIT);
    VkFormatProperties properties;
    queue->device.vkGetPhysicalDeviceFormatProperties(queue->device.physical_device, format, &properties);
    if ((properties.bufferFeatures & needed) != needed ||
        given->size[0] > queue->properties.limits.maxTexelBufferElements)
        return refuse_image(&queue->base);

    /* A view's format must suit every usage of its buffer, so the storage is made again with just these. */
    VulkanBuffer *storage = (VulkanBuffer *)image->base.storage;
    VkBufferUsageFlags usage =
        VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT | (given->read_only ? 0 : VK_BUFFER_USAGE_STORAGE_TEXEL_BUFFER_BIT);
    resource_retire(queue, storage->resource);
    if (!(storage->resource = resource_create_buffer(queue, MEMORY_DEVICE, usage, storage->base.size)) ||
        !(image->resource = resource_create_empty(queue)))
        return queue->base.error.status;
    image->base.native = storage->base.native = (const void *)&storage->resource->buffer;
    image->resource->view.format = format;
    VkBufferViewCreateInfo info = { .sType = VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO,
                                    .buffer = storage->resource->buffer,
                                    .format = format,
                                    .range = storage->base.size };
    return QUEUE_CALL(queue, vkCreateBufferView, &info, NULL, &image->resource->view.buffer_view);
}

static bool is_supported(const VulkanDevice *device, const VkImageCreateInfo *info)
{
    VkImageFormatProperties most;
    return device->vkGetPhysicalDeviceImageFormatProperties(device->physical_device, info->format, info->imageType,
                                                            info->tiling, info->usage, 0, &most) == VK_SUCCESS &&
           info->extent.width <= most.maxExtent.width && info->extent.height <= most.maxExtent.height &&
           info->extent.depth <= most.maxExtent.depth && info->arrayLayers <= most.maxArrayLayers;
}

static KilnStatus set_layout(VulkanQueue *queue, const VkImageViewCreateInfo *view)
{
    VkImageMemoryBarrier layout = { .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                    .dstAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                                    .newLayout = VK_IMAGE_LAYOUT_GENERAL,
                                    .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                    .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                    .image = view->image,
                                    .subresourceRange = view->subresourceRange };
    VkCommandBuffer commands = submissions_record(queue);
    if (commands)
        queue->device.vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_TRANSFER_BIT, 0,
                                           0, NULL, 0, NULL, 1, &layout);
    return queue->base.error.status;
}

KilnStatus vulkan_create_image(KilnQueue *base, KilnImage *image)
{
    VulkanQueue *queue = (VulkanQueue *)base;
    const KilnImageInfo *given = &image->info;
    VkFormat format = kiln_vulkan_image_format(given->order, given->type);
    if (format == VK_FORMAT_UNDEFINED)
        return refuse_image(base);
    if (image->storage)
        return create_texel_view(queue, (VulkanImage *)image, format);

    VkBufferImageCopy whole =
        describe_region(given, (KilnRegion){ .size = { given->size[0], given->size[1], given->size[2] } });
    VkImageCreateInfo info = { .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                               .imageType = shapes[given->shape].type,
                               .format = format,
                               .extent = whole.imageExtent,
                               .mipLevels = 1,
                               .arrayLayers = whole.imageSubresource.layerCount,
                               .samples = VK_SAMPLE_COUNT_1_BIT,
                               .usage = VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT |
                                        VK_IMAGE_USAGE_SAMPLED_BIT |
                                        (given->read_only ? 0 : VK_IMAGE_USAGE_STORAGE_BIT) };
    if (!is_supported(&queue->device, &info))
        return refuse_image(base);
    Resource *resource = ((VulkanImage *)image)->resource = resource_create_image(queue, &info);
    if (!resource)
        return base->error.status;
    image->native = (const void *)&resource->image;
    resource->view = (KilnVulkanImage){ .layout = VK_IMAGE_LAYOUT_GENERAL, .format = format };
    VkImageViewCreateInfo view = { .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                   .image = resource->image,
                                   .viewType = shapes[given->shape].view_type,
                                   .format = format,
                                   .subresourceRange = { whole.imageSubresource.aspectMask, .levelCount = 1,
                                                         .layerCount = info.arrayLayers } };
    KilnStatus status = QUEUE_CALL(queue, vkCreateImageView, &view, NULL, &resource->view.view);
    return status ? status : set_layout(queue, &view);
}

void vulkan_destroy_image(KilnQueue *base, KilnImage *image)
{
    resource_retire((VulkanQueue *)base, ((VulkanImage *)image)->resource);
    free(image);
}

KilnStatus vulkan_copy_pixels(KilnQueue *base, KilnImage *image, const KilnRegion *region, KilnBuffer *buffer,
                              bool to_image)
{
    VulkanQueue *queue = (VulkanQueue *)base;
    VkImage handle = ((VulkanImage *)image)->resource->image;
    VkBufferImageCopy copy = describe_region(&image->info, *region);
    VkCommandBuffer commands = submissions_record(queue);
    if (commands && to_image)
        queue->device.vkCmdCopyBufferToImage(commands, resource_of(buffer)->buffer, handle, VK_IMAGE_LAYOUT_GENERAL, 1,
                                             &copy);
    else if (commands)
        queue->device.vkCmdCopyImageToBuffer(commands, handle, VK_IMAGE_LAYOUT_GENERAL, resource_of(buffer)->buffer, 1,
                                             &copy);
    return base->error.status;
}
