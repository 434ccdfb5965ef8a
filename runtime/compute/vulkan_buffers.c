/* Moves the bytes of buffers: in place where the host sees the device's memory, and otherwise through staging. */
#include <stdlib.h>
#include <string.h>

#include "runtime/compute/vulkan.h"

enum {
    /* A smaller write is queued, so that it need not wait for the device. */
    LEAST_WRITE_IN_PLACE = 64 << 10,
    PATTERN_RUN = 4096,
};

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

static KilnStatus record_copy(VulkanQueue *queue, VkCommandBuffer commands, const Resource *to, size_t to_offset,
                              const Resource *from, size_t from_offset, size_t size)
{
    if (!commands)
        return queue->base.error.status;
    queue->device.vkCmdCopyBuffer(commands, from->buffer, to->buffer, 1,
                                  &(VkBufferCopy){ from_offset, to_offset, size });
    return KILN_OK;
}

KilnStatus vulkan_copy(KilnQueue *base, KilnBuffer *to, size_t to_offset, KilnBuffer *from, size_t from_offset,
                       size_t size)
{
    VulkanQueue *queue = (VulkanQueue *)base;
    return record_copy(queue, submissions_record(queue), resource_of(to), to_offset, resource_of(from), from_offset,
                       size);
}

KilnStatus vulkan_write(KilnQueue *base, KilnBuffer *buffer, size_t offset, size_t size, const void *data)
{
    VulkanQueue *queue = (VulkanQueue *)base;
    const Resource *resource = resource_of(buffer);
    bool is_idle = !queue->recorded && queue->completed == queue->submitted;
    if (resource->allocation.bytes && (is_idle || size >= LEAST_WRITE_IN_PLACE)) {
        if (!submissions_drain(queue))
            memcpy(resource->allocation.bytes + offset, data, size);
        return base->error.status;
    }
    for (size_t done = 0, part, at; done < size; done += part) {
        const Resource *staging;
        part = smaller(size - done, STAGING_SIZE);
        VkCommandBuffer commands = submissions_record_staged(queue, part, &staging, &at);
        if (!commands)
            return base->error.status;
        memcpy(staging->allocation.bytes + at, (const uint8_t *)data + done, part);
        record_copy(queue, commands, resource, offset + done, staging, at, part);
    }
    return KILN_OK;
}

/* The device fills one part of the staging while the host empties the one before. */
static KilnStatus read_staged(VulkanQueue *queue, const Resource *resource, size_t offset, size_t size, uint8_t *data)
{
    const uint8_t *earlier = NULL;
    size_t earlier_size = 0;
    for (size_t done = 0, part, at; done < size; done += part) {
        const Resource *staging;
        part = smaller(size - done, STAGING_SIZE);
        VkCommandBuffer commands = submissions_record_staged(queue, part, &staging, &at);
        if (!commands || record_copy(queue, commands, staging, at, resource, offset + done, part) ||
            submissions_submit(queue) || submissions_complete(queue, queue->submitted - 1))
            return queue->base.error.status;
        if (earlier)
            memcpy(data + done - earlier_size, earlier, earlier_size);
        earlier = staging->allocation.bytes + at;
        earlier_size = part;
    }
    if (!submissions_drain(queue) && earlier)
        memcpy(data + size - earlier_size, earlier, earlier_size);
    return queue->base.error.status;
}

KilnStatus vulkan_read(KilnQueue *base, KilnBuffer *buffer, size_t offset, size_t size, void *data)
{
    VulkanQueue *queue = (VulkanQueue *)base;
    const Resource *resource = resource_of(buffer);
    if (!resource->allocation.bytes)
        return read_staged(queue, resource, offset, size, data);
    if (!submissions_drain(queue))
        memcpy(data, resource->allocation.bytes + offset, size);
    return base->error.status;
}

KilnStatus vulkan_fill(KilnQueue *base, KilnBuffer *buffer, size_t offset, size_t size, const void *pattern,
                       size_t pattern_size)
{
    VulkanQueue *queue = (VulkanQueue *)base;
    uint32_t run[PATTERN_RUN / sizeof(uint32_t)];
    for (size_t at = 0; at < sizeof run; at += pattern_size)
        memcpy((uint8_t *)run + at, pattern, pattern_size);
    /* Vulkan itself fills only with one word. Any other pattern is written once, and then doubled. */
    if ((offset | size) % sizeof *run == 0 && memcmp(run, run + 1, sizeof run - sizeof *run) == 0) {
        VkCommandBuffer commands = submissions_record(queue);
        if (commands)
            queue->device.vkCmdFillBuffer(commands, resource_of(buffer)->buffer, offset, size, *run);
        return base->error.status;
    }
    size_t done = smaller(size, sizeof run);
    KilnStatus status = vulkan_write(base, buffer, offset, done, run);
    for (; !status && done < size; done *= 2)
        status = vulkan_copy(base, buffer, offset + done, buffer, offset, smaller(done, size - done));
    return status;
}

KilnStatus vulkan_map(KilnQueue *base, KilnBuffer *buffer)
{
    VulkanQueue *queue = (VulkanQueue *)base;
    const Resource *resource = resource_of(buffer);
    Mapping *mapping = &buffer->mapping;
    if (resource->allocation.bytes) {
        mapping->bytes = resource->allocation.bytes + mapping->offset;
        return submissions_drain(queue);
    }
    Resource *copy = resource_create_buffer(queue, MEMORY_HOST, 0, mapping->size);
    if (!copy ||
        (mapping->access & KILN_MAP_READ &&
         record_copy(queue, submissions_record(queue), copy, 0, resource, mapping->offset, mapping->size)) ||
        submissions_drain(queue)) {
        resource_retire(queue, copy);
        return base->error.status;
    }
    ((VulkanBuffer *)buffer)->copy = copy;
    mapping->bytes = copy->allocation.bytes;
    return KILN_OK;
}

KilnStatus vulkan_unmap(KilnQueue *base, KilnBuffer *buffer)
{
    VulkanQueue *queue = (VulkanQueue *)base;
    Resource *copy = ((VulkanBuffer *)buffer)->copy;
    const Mapping *mapping = &buffer->mapping;
    if (copy && mapping->access & KILN_MAP_WRITE)
        record_copy(queue, submissions_record(queue), resource_of(buffer), mapping->offset, copy, 0, mapping->size);
    resource_retire(queue, copy);
    ((VulkanBuffer *)buffer)->copy = NULL;
    return base->error.status;
}

KilnStatus vulkan_create_buffer(KilnQueue *base, KilnBuffer *buffer, bool is_filled, const void *data)
{
    VulkanQueue *queue = (VulkanQueue *)base;
    VkDeviceSize alignment = queue->properties.limits.minStorageBufferOffsetAlignment;
    if (buffer->offset % alignment)
        return QUEUE_REFUSE(base, "a view needs an offset that is a multiple of %u on this device",
                            (unsigned)alignment);
    if (buffer->whole == buffer && !(((VulkanBuffer *)buffer)->resource = resource_create_buffer(
                                         queue, MEMORY_DEVICE, queue->buffer_usage, buffer->size)))
        return base->error.status;
    buffer->native = (const void *)&resource_of(buffer)->buffer;
    uint8_t *bytes = resource_of(buffer)->allocation.bytes;
    if (!is_filled)
        return KILN_OK;
    if (!bytes && data)
        return vulkan_write(base, buffer, 0, buffer->size, data);
    if (!bytes)
        return vulkan_fill(base, buffer, 0, (size_t)memory_round_up(buffer->size, sizeof(uint32_t)), &(uint32_t){ 0 },
                           sizeof(uint32_t));
    /* No queued work can use new memory. */
    if (data)
        memcpy(bytes, data, buffer->size);
    else
        memset(bytes, 0, buffer->size);
    return KILN_OK;
}

void vulkan_destroy_buffer(KilnQueue *base, KilnBuffer *buffer)
{
    resource_retire((VulkanQueue *)base, ((VulkanBuffer *)buffer)->copy);
    resource_retire((VulkanQueue *)base, ((VulkanBuffer *)buffer)->resource);
    free(buffer);
}
