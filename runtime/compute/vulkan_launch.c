/* One launch through Vulkan: makes the buffers and images, dispatches, and reads them back. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/compute/vulkan_session.h"
#include "util/error.h"

/* What an image needed. Its texels pass through the buffer. */
typedef struct Resources {
    MappedBuffer buffer;
    VkImage image;
    VkDeviceMemory image_memory;
    KilnVulkanImage view;
    VkBufferImageCopy whole;
} Resources;

typedef struct Job {
    const VulkanSession *session;
    Launch *launch;
    KilnVulkanKernel *kernel;
    Resources *resources;
    KilnError *error;
} Job;

/* ---- Images ---- */

typedef struct ShapeFacts {
    VkImageType type;
    VkImageViewType view_type;
    bool layered;
} ShapeFacts;

static const ShapeFacts shape_facts[] = {
    [IMAGE_1D] = { VK_IMAGE_TYPE_1D, VK_IMAGE_VIEW_TYPE_1D },
    [IMAGE_1D_ARRAY] = { VK_IMAGE_TYPE_1D, VK_IMAGE_VIEW_TYPE_1D_ARRAY, .layered = true },
    [IMAGE_2D] = { VK_IMAGE_TYPE_2D, VK_IMAGE_VIEW_TYPE_2D },
    [IMAGE_2D_ARRAY] = { VK_IMAGE_TYPE_2D, VK_IMAGE_VIEW_TYPE_2D_ARRAY, .layered = true },
    [IMAGE_3D] = { VK_IMAGE_TYPE_3D, VK_IMAGE_VIEW_TYPE_3D },
};

static VkBufferImageCopy whole_image(const Image *image, VkFormat format)
{
    const ShapeFacts *facts = &shape_facts[image->shape];
    uint32_t extent[3] = { image->extent[0], image->extent[1], image->extent[2] }, layers = 1;
    if (facts->layered) {
        uint32_t *last = &extent[facts->type == VK_IMAGE_TYPE_1D ? 1 : 2];
        layers = *last;
        *last = 1;
    }
    bool is_depth = format == VK_FORMAT_D16_UNORM || format == VK_FORMAT_D32_SFLOAT;
    return (VkBufferImageCopy){ .imageSubresource = { is_depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT,
                                                      .layerCount = layers },
                                .imageExtent = { extent[0], extent[1], extent[2] } };
}

static VkImageSubresourceRange all_layers(const Resources *resources)
{
    return (VkImageSubresourceRange){ resources->whole.imageSubresource.aspectMask, .levelCount = 1,
                                      .layerCount = VK_REMAINING_ARRAY_LAYERS };
}

static KilnStatus refuse_image(const Job *job)
{
    return ERROR_SET(job->error, KILN_ERROR_NO_MATCH, "the device has no images of that format, size and access");
}

static KilnStatus allocate_image(const Job *job, const Image *image, bool read_only, Resources *resources)
{
    const KilnVulkanDevice *device = &job->session->device;
    VkImageCreateInfo info = { .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                               .imageType = shape_facts[image->shape].type,
                               .format = resources->view.format,
                               .extent = resources->whole.imageExtent,
                               .mipLevels = 1,
                               .arrayLayers = resources->whole.imageSubresource.layerCount,
                               .samples = VK_SAMPLE_COUNT_1_BIT,
                               .usage = VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT |
                                        (read_only ? VK_IMAGE_USAGE_SAMPLED_BIT : VK_IMAGE_USAGE_STORAGE_BIT) };
    VkImageFormatProperties most;
    if (vkGetPhysicalDeviceImageFormatProperties(device->physical_device, info.format, info.imageType, info.tiling,
                                                 info.usage, 0, &most) != VK_SUCCESS ||
        info.extent.width > most.maxExtent.width || info.extent.height > most.maxExtent.height ||
        info.extent.depth > most.maxExtent.depth || info.arrayLayers > most.maxArrayLayers)
        return refuse_image(job);
    KilnStatus status = VULKAN_CALL(job->error, vkCreateImage, device->device, &info, NULL, &resources->image);
    if (status)
        return status;

    VkMemoryRequirements requirements;
    vkGetImageMemoryRequirements(device->device, resources->image, &requirements);
    status = memory_allocate(device, &requirements, 0, false, &resources->image_memory, job->error);
    if (status)
        return status;
    return VULKAN_CALL(job->error, vkBindImageMemory, device->device, resources->image, resources->image_memory, 0);
}

static KilnStatus create_buffer(const Job *job, const Values *values, VkBufferUsageFlags usage, MappedBuffer *buffer)
{
    KilnStatus status = memory_create_buffer(&job->session->device, values->size, usage, buffer, job->error);
    if (!status)
        memcpy(buffer->bytes, values->bytes, values->size);
    return status;
}

static KilnStatus create_texel_buffer(const Job *job, const Values *values, bool read_only, Resources *resources)
{
    const KilnVulkanDevice *device = &job->session->device;
    VkFormatProperties properties;
    vkGetPhysicalDeviceFormatProperties(device->physical_device, resources->view.format, &properties);
    if (!(properties.bufferFeatures &
          (read_only ? VK_FORMAT_FEATURE_UNIFORM_TEXEL_BUFFER_BIT : VK_FORMAT_FEATURE_STORAGE_TEXEL_BUFFER_BIT)))
        return refuse_image(job);
    KilnStatus status = create_buffer(
        job, values, read_only ? VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT : VK_BUFFER_USAGE_STORAGE_TEXEL_BUFFER_BIT,
        &resources->buffer);
    VkBufferViewCreateInfo info = { .sType = VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO,
                                    .buffer = resources->buffer.buffer,
                                    .format = resources->view.format,
                                    .range = values->size };
    return status
               ? status
               : VULKAN_CALL(job->error, vkCreateBufferView, device->device, &info, NULL, &resources->view.buffer_view);
}

static KilnStatus create_image(const Job *job, const Argument *argument, Resources *resources)
{
    const Image *image = &argument->image;
    bool read_only = strcmp(argument->parameter->access, "read_only") == 0;
    resources->view.layout = VK_IMAGE_LAYOUT_GENERAL;
    resources->view.format = kiln_vulkan_image_format(image->channel_order, image->channel_type);
    if (resources->view.format == VK_FORMAT_UNDEFINED)
        return refuse_image(job);
    if (image->shape == IMAGE_1D_BUFFER)
        return create_texel_buffer(job, &argument->values, read_only, resources);

    resources->whole = whole_image(image, resources->view.format);
    KilnStatus status = allocate_image(job, image, read_only, resources);
    if (!status)
        status = create_buffer(job, &argument->values,
                               VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT, &resources->buffer);
    VkImageViewCreateInfo info = { .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                   .image = resources->image,
                                   .viewType = shape_facts[image->shape].view_type,
                                   .format = resources->view.format,
                                   .subresourceRange = all_layers(resources) };
    if (status)
        return status;
    return VULKAN_CALL(job->error, vkCreateImageView, job->session->device.device, &info, NULL, &resources->view.view);
}

/* ---- Arguments ---- */

static KilnStatus set_buffer(const Job *job, uint32_t index)
{
    Argument *argument = &job->launch->arguments[index];
    if (!argument->buffer && launch_owns_memory(job->launch, index)) {
        /* Not in the arena, since a later launch may take it over. */
        if (!(argument->buffer = calloc(1, sizeof(MappedBuffer))))
            return ERROR_NO_MEMORY(job->error);
        KilnStatus status =
            create_buffer(job, &argument->values, kiln_vulkan_buffer_usage(job->session->program), argument->buffer);
        if (status)
            return status;
    }
    const MappedBuffer *mapped = job->launch->arguments[argument->same_as].buffer;
    VkDeviceSize end = memory_round_up(argument->offset + launch_buffer_size(job->launch, index), sizeof(uint32_t));
    return kiln_vulkan_set_buffer(job->kernel, index, mapped ? mapped->buffer : VK_NULL_HANDLE, argument->offset,
                                  end - argument->offset, job->error);
}

void vulkan_release_buffer(Session *base, void *buffer)
{
    memory_destroy_buffer(((VulkanSession *)base)->device.device, buffer);
    free(buffer);
}

static KilnStatus set_argument(const Job *job, uint32_t index)
{
    const Argument *argument = &job->launch->arguments[index];
    Resources *resources = &job->resources[index];
    KilnStatus status = KILN_OK;
    switch (argument->parameter->kind) {
    case KILN_ARGUMENT_VALUE:
        return kiln_vulkan_set_value(job->kernel, index, argument->values.bytes, argument->values.size, job->error);
    case KILN_ARGUMENT_LOCAL:
        return kiln_vulkan_set_local(job->kernel, index, argument->values.size, job->error);
    case KILN_ARGUMENT_SAMPLER:
        return kiln_vulkan_set_sampler(job->kernel, index, argument->sampler_flags, job->error);
    case KILN_ARGUMENT_IMAGE:
        status = create_image(job, argument, resources);
        return status ? status : kiln_vulkan_set_image(job->kernel, index, &resources->view, job->error);
    default:
        return set_buffer(job, index);
    }
}

static void destroy_resources(VkDevice device, const Resources *resources)
{
    vkDestroyBufferView(device, resources->view.buffer_view, NULL);
    vkDestroyImageView(device, resources->view.view, NULL);
    vkDestroyImage(device, resources->image, NULL);
    vkFreeMemory(device, resources->image_memory, NULL);
    memory_destroy_buffer(device, &resources->buffer);
}

/* ---- Commands ---- */

static void record_transfer_barrier(VkCommandBuffer commands)
{
    VkMemoryBarrier barrier = { .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                                .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT };
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &barrier, 0, NULL, 0,
                         NULL);
}

static KilnStatus record_uploads(const Job *job, VkCommandBuffer commands)
{
    for (size_t i = 0; i < job->launch->kernel->argument_count; i++) {
        const Resources *resources = &job->resources[i];
        if (!resources->image)
            continue;
        VkImageMemoryBarrier layout = { .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                        .dstAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                                        .newLayout = resources->view.layout,
                                        .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                        .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                        .image = resources->image,
                                        .subresourceRange = all_layers(resources) };
        vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 0, NULL, 0,
                             NULL, 1, &layout);
        vkCmdCopyBufferToImage(commands, resources->buffer.buffer, resources->image, resources->view.layout, 1,
                               &resources->whole);
    }
    record_transfer_barrier(commands);
    return KILN_OK;
}

static KilnStatus record_dispatch(const Job *job, VkCommandBuffer commands)
{
    KilnVulkanRange range = { .dimensions = job->launch->dimensions };
    memcpy(range.global_size, job->launch->global_size, sizeof range.global_size);
    memcpy(range.local_size, job->launch->local_size, sizeof range.local_size);
    memcpy(range.offset, job->launch->offset, sizeof range.offset);
    return kiln_vulkan_dispatch(job->kernel, commands, &range, job->error);
}

static KilnStatus record_downloads(const Job *job, VkCommandBuffer commands)
{
    for (size_t i = 0; i < job->launch->kernel->argument_count; i++) {
        const Resources *resources = &job->resources[i];
        if (resources->image)
            vkCmdCopyImageToBuffer(commands, resources->image, resources->view.layout, resources->buffer.buffer, 1,
                                   &resources->whole);
    }
    record_transfer_barrier(commands);
    return KILN_OK;
}

/* Records, submits and waits. seconds may be NULL. */
static KilnStatus execute(const Job *job, KilnStatus (*record)(const Job *, VkCommandBuffer), double *seconds)
{
    const VulkanSession *session = job->session;
    VkCommandBufferBeginInfo begin = { .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO };
    VkSubmitInfo submit = { .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                            .commandBufferCount = 1,
                            .pCommandBuffers = &session->commands };
    KilnStatus status = VULKAN_CALL(job->error, vkBeginCommandBuffer, session->commands, &begin);
    if (!status)
        status = record(job, session->commands);
    if (!status)
        status = VULKAN_CALL(job->error, vkEndCommandBuffer, session->commands);
    double start = launch_clock(job->launch);
    if (!status)
        status = VULKAN_CALL(job->error, vkQueueSubmit, session->queue, 1, &submit, VK_NULL_HANDLE);
    if (!status)
        status = VULKAN_CALL(job->error, vkQueueWaitIdle, session->queue);
    if (seconds)
        *seconds = launch_clock(job->launch) - start;
    vkResetCommandPool(session->device.device, session->pool, 0);
    return status;
}

static void print_text(void *stream, const char *text, size_t size)
{
    fwrite(text, 1, size, stream);
}

KilnStatus vulkan_launch(Arena *arena, Session *base, Launch *launch, KilnError *error)
{
    size_t count = launch->kernel->argument_count;
    Job job = { (VulkanSession *)base, launch, .resources = ARENA_ARRAY(arena, Resources, count), .error = error };
    KilnStatus status = kiln_vulkan_kernel(job.session->program, launch->kernel->name, &job.kernel, error);
    for (uint32_t i = 0; i < count && !status; i++)
        status = set_argument(&job, i);
    if (!status)
        status = execute(&job, record_uploads, NULL);
    if (!status)
        status = execute(&job, record_dispatch, &launch->seconds);
    if (!status)
        status = execute(&job, record_downloads, NULL);
    if (!status)
        status = kiln_vulkan_finish(job.session->program, print_text, stdout, error);
    for (uint32_t i = 0; i < count; i++) {
        const Argument *argument = &launch->arguments[i];
        const MappedBuffer *mapped = argument->buffer ? argument->buffer : &job.resources[i].buffer;
        if (!status && argument->result)
            memcpy(argument->result, mapped->bytes, argument->values.size);
        destroy_resources(job.session->device.device, &job.resources[i]);
    }
    return vulkan_report_complaints(job.session, status, error);
}
