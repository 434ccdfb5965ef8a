/* libkiln-compute on Vulkan: queues, programs and launches. */
#include "runtime/compute/vulkan.h"

#include <stdio.h>
#include <stdlib.h>

#include "runtime/compute/cache.h"
#include "runtime/vulkan/program.h"
#include "runtime/vulkan/switches.h"

/* A program can reuse its descriptor sets only when all its launches have run, so a long series pauses once in this
 * many. */
enum { MOST_LAUNCHES = 1 << 14 };

typedef struct VulkanKernel {
    Kernel base;
    const Program *program;
    KilnVulkanKernel *handle;
} VulkanKernel;

/* ---- The cache: one VkPipelineCache for the queue's bundles ---- */

static KilnStatus open_cache(VulkanQueue *queue)
{
    const KilnQueue *base = &queue->base;
    const VkPhysicalDeviceProperties *properties = &queue->properties;
    const uint32_t numbers[] = { properties->vendorID, properties->deviceID, properties->driverVersion };
    queue->cache_key = cache_key();
    cache_key_add(&queue->cache_key, numbers, sizeof numbers);
    cache_key_add(&queue->cache_key, properties->pipelineCacheUUID, VK_UUID_SIZE);
    /* The driver tells the pipelines of an entry apart itself. This only keeps an entry from growing for ever. */
    for (size_t i = 0; i < base->bundle_count; i++) {
        const KilnVariant *variant;
        if (!kiln_bundle_select_kernels(base->bundles[i], base->device->reach, NULL, 0, &variant, NULL))
            cache_key_add_variant(&queue->cache_key, variant, NULL);
    }
    void *data = cache_read(base->cache_folder, &queue->cache_key, &queue->cached_size);
    if (!data)
        queue->cached_size = 0;
    VkPipelineCacheCreateInfo info = { .sType = VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO,
                                       .initialDataSize = queue->cached_size,
                                       .pInitialData = data };
    KilnStatus status = QUEUE_CALL(queue, vkCreatePipelineCache, &info, NULL, &queue->device.pipeline_cache);
    free(data);
    return status;
}

static void save_cache(VulkanQueue *queue)
{
    const VulkanDevice *device = &queue->device;
    size_t size;
    queue->has_new_kernels = false;
    if (!device->pipeline_cache || queue->lost ||
        VULKAN_DO(device, vkGetPipelineCacheData, device->pipeline_cache, &size, NULL) != VK_SUCCESS ||
        size == queue->cached_size)
        return;
    void *data = malloc(size);
    if (data && VULKAN_DO(device, vkGetPipelineCacheData, device->pipeline_cache, &size, data) == VK_SUCCESS) {
        cache_write(queue->base.cache_folder, &queue->cache_key, data, size);
        queue->cached_size = size;
    }
    free(data);
}

/* ---- Queues ---- */

static KilnStatus create_timestamps(VulkanQueue *queue)
{
    VkQueryPoolCreateInfo info = { .sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                   .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                   .queryCount = 2 };
    return QUEUE_CALL(queue, vkCreateQueryPool, &info, NULL, &queue->timestamps);
}

/* Whether the device's own memory is the host's too, and cached there. */
static bool has_unified_memory(const VulkanQueue *queue)
{
    const VkMemoryPropertyFlags all = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT | VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT |
                                      VK_MEMORY_PROPERTY_HOST_COHERENT_BIT | VK_MEMORY_PROPERTY_HOST_CACHED_BIT;
    VkPhysicalDeviceMemoryProperties memory;
    queue->device.vkGetPhysicalDeviceMemoryProperties(queue->device.physical_device, &memory);
    for (uint32_t i = 0; i < memory.memoryTypeCount; i++)
        if ((memory.memoryTypes[i].propertyFlags & all) == all)
            return queue->base.device->facts.type != KILN_DEVICE_DISCRETE_GPU;
    return false;
}

static KilnStatus open_queue(KilnQueue *base)
{
    VulkanQueue *queue = (VulkanQueue *)base;
    if (vulkan_create_device(queue) || submissions_create(queue) || (base->cache_folder && open_cache(queue)) ||
        (base->flags & KILN_TIME_LAUNCHES && queue->timestamp_bits && create_timestamps(queue)))
        return vulkan_report_complaints(base, base->error.status);
    queue->is_unified = !(base->flags & KILN_ALWAYS_STAGE) && has_unified_memory(queue);
    queue->buffer_usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;
    /* The variant for a parameter's other value may need the addresses of buffers that exist by then. */
    const VkBool32 *has_addresses = switch_find(&queue->enabled, FEATURE(bufferDeviceAddress));
    if (has_addresses && *has_addresses)
        queue->buffer_usage |= VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT;
    return vulkan_report_complaints(base, KILN_OK);
}

static void close_queue(KilnQueue *base)
{
    VulkanQueue *queue = (VulkanQueue *)base;
    const VulkanDevice *device = &queue->device;
    if (device->device) {
        save_cache(queue);
        submissions_destroy(queue);
        resources_trim(queue);
        VULKAN_DO(device, vkDestroyQueryPool, queue->timestamps, NULL);
        VULKAN_DO(device, vkDestroyPipelineCache, device->pipeline_cache, NULL);
        VULKAN_DO(device, vkDestroyDevice, NULL);
    }
    for (size_t i = 0; queue->features && i < base->bundle_count; i++)
        kiln_vulkan_features_destroy(queue->features[i]);
    free((void *)queue->features);
}

static KilnStatus flush_queue(KilnQueue *base)
{
    return submissions_submit((VulkanQueue *)base);
}

static void print_text(void *stream, const char *text, size_t size)
{
    (void)fwrite(text, 1, size, stream);
}

static KilnStatus wait_for_queue(KilnQueue *base)
{
    VulkanQueue *queue = (VulkanQueue *)base;
    KilnStatus status = submissions_drain(queue);
    for (const Configuration *each = base->configurations; each && queue->launches && !queue->lost; each = each->next) {
        for (const Program *program = each->programs; program; program = program->next) {
            KilnStatus printed = kiln_vulkan_finish(((const VulkanProgram *)program)->handle, print_text, stdout,
                                                    status ? NULL : &base->error);
            status = status ? status : printed;
        }
    }
    if (queue->launches && queue->has_new_kernels)
        save_cache(queue);
    queue->launches = 0;
    return vulkan_report_complaints(base, status);
}

/* ---- Programs and kernels ---- */

static KilnStatus create_program(KilnQueue *base, Program *program)
{
    VulkanQueue *queue = (VulkanQueue *)base;
    KilnVulkanProgram **handle = &((VulkanProgram *)program)->handle;
    if (vulkan_program_create(program->bundle, NULL, &queue->device, &queue->enabled, program->options, handle,
                              &base->error))
        return base->error.status;
    program->variant = (*handle)->variant;
    queue->buffer_usage |= kiln_vulkan_buffer_usage(*handle);
    return KILN_OK;
}

static void destroy_program(KilnQueue *base, Program *program)
{
    (void)base;
    kiln_vulkan_program_destroy(((VulkanProgram *)program)->handle);
}

static KilnStatus create_kernel(KilnQueue *base, Program *program, const char *name, Kernel *kernel)
{
    VulkanKernel *own = (VulkanKernel *)kernel;
    own->program = program;
    ((VulkanQueue *)base)->has_new_kernels = true;
    if (kiln_vulkan_kernel(((VulkanProgram *)program)->handle, name, &own->handle, &base->error))
        return base->error.status;
    kernel->signature = kiln_variant_kernel(program->variant, name);
    return KILN_OK;
}

static KilnStatus set_argument(KilnQueue *base, Kernel *kernel, uint32_t index, const KilnArg *arg)
{
    KilnVulkanKernel *handle = ((VulkanKernel *)kernel)->handle;
    const KilnBuffer *buffer = arg->data;
    switch (arg->kind) {
    case KILN_ARGUMENT_VALUE:
        return kiln_vulkan_set_value(handle, index, arg->data, arg->size, &base->error);
    case KILN_ARGUMENT_LOCAL:
        return kiln_vulkan_set_local(handle, index, arg->size, &base->error);
    case KILN_ARGUMENT_SAMPLER:
        return kiln_vulkan_set_sampler(handle, index, (uint32_t)arg->size, &base->error);
    case KILN_ARGUMENT_IMAGE:
        return kiln_vulkan_set_image(handle, index, &((const VulkanImage *)arg->data)->resource->view, &base->error);
    default:
        if (!buffer)
            return kiln_vulkan_set_buffer(handle, index, VK_NULL_HANDLE, 0, 0, &base->error);
        return kiln_vulkan_set_buffer(handle, index, resource_of(buffer)->buffer, buffer->offset,
                                      memory_round_up(buffer->size ? buffer->size : 1, sizeof(uint32_t)), &base->error);
    }
}

/* ---- Launches ---- */

static KilnStatus launch(KilnQueue *base, Kernel *kernel, const KilnRange *range)
{
    VulkanQueue *queue = (VulkanQueue *)base;
    const VulkanKernel *own = (VulkanKernel *)kernel;
    KilnVulkanRecording recording = { { KILN_VULKAN_RECORDING }, KILN_VULKAN_NO_BARRIER };
    KilnVulkanRange narrow = { .dimensions = range->dimensions, .next = &recording.header };
    for (uint32_t i = 0; i < range->dimensions; i++) {
        if ((uint64_t)(range->global_size[i] | range->local_size[i] | range->offset[i]) >> 32)
            return QUEUE_REFUSE(base, "on Vulkan, global ids must fit in 32 bits");
        narrow.global_size[i] = (uint32_t)range->global_size[i];
        narrow.local_size[i] = (uint32_t)range->local_size[i];
        narrow.offset[i] = (uint32_t)range->offset[i];
    }
    if (queue->launches >= MOST_LAUNCHES && wait_for_queue(base))
        return base->error.status;
    VkCommandBuffer commands = submissions_record(queue);
    if (!commands)
        return base->error.status;
    if (queue->bound_program == own->program)
        recording.flags |= KILN_VULKAN_STILL_BOUND;
    queue->bound_program = own->program;
    queue->launches++;

    if (queue->timestamps) {
        queue->device.vkCmdResetQueryPool(commands, queue->timestamps, 0, 2);
        queue->device.vkCmdWriteTimestamp(commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, queue->timestamps, 0);
    }
    KilnStatus status = kiln_vulkan_dispatch(own->handle, commands, &narrow, &base->error);
    if (queue->timestamps)
        queue->device.vkCmdWriteTimestamp(commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, queue->timestamps, 1);
    return status;
}

static KilnStatus time_launch(KilnQueue *base, double *seconds)
{
    VulkanQueue *queue = (VulkanQueue *)base;
    uint64_t ticks[2];
    if (!queue->timestamps)
        return KILN_OK;
    if (QUEUE_CALL(queue, vkGetQueryPoolResults, queue->timestamps, 0, 2, sizeof ticks, ticks, sizeof *ticks,
                   VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT))
        return base->error.status;
    uint64_t passed = (ticks[1] - ticks[0]) & UINT64_MAX >> (64 - queue->timestamp_bits);
    *seconds = (double)passed * queue->properties.limits.timestampPeriod * 1e-9;
    return KILN_OK;
}

const ComputeApi vulkan_api = {
    .name = "vulkan",
    .queue_size = sizeof(VulkanQueue),
    .program_size = sizeof(VulkanProgram),
    .kernel_size = sizeof(VulkanKernel),
    .buffer_size = sizeof(VulkanBuffer),
    .image_size = sizeof(VulkanImage),
    .list = vulkan_list,
    .unlist = vulkan_unlist,
    .open = open_queue,
    .close = close_queue,
    .flush = flush_queue,
    .wait = wait_for_queue,
    .create_program = create_program,
    .destroy_program = destroy_program,
    .create_kernel = create_kernel,
    .set_argument = set_argument,
    .launch = launch,
    .time_launch = time_launch,
    .create_buffer = vulkan_create_buffer,
    .destroy_buffer = vulkan_destroy_buffer,
    .write = vulkan_write,
    .read = vulkan_read,
    .fill = vulkan_fill,
    .copy = vulkan_copy,
    .map = vulkan_map,
    .unmap = vulkan_unmap,
    .create_image = vulkan_create_image,
    .destroy_image = vulkan_destroy_image,
    .copy_pixels = vulkan_copy_pixels,
};
