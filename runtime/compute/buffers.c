/* Buffers and their views: what both APIs check, and how long they live. */
#include <stdlib.h>

#include "runtime/compute/queue.h"

enum { LONGEST_PATTERN = 128 };

const char *buffer_obstacle(const KilnQueue *queue, const KilnBuffer *buffer)
{
    if (!buffer)
        return "is NULL";
    if (buffer->owned.queue != queue)
        return "belongs to another queue";
    return buffer->whole->mapping.bytes ? "is mapped" : NULL;
}

static KilnStatus check_range(KilnQueue *queue, const char *call, const KilnBuffer *buffer, size_t offset, size_t size)
{
    if (queue->error.status)
        return queue->error.status;
    const char *obstacle = buffer_obstacle(queue, buffer);
    if (obstacle)
        return QUEUE_REFUSE(queue, "%s: the buffer %s", call, obstacle);
    if (offset > buffer->size || size > buffer->size - offset)
        return QUEUE_REFUSE(queue, "%s: %zu bytes at offset %zu pass the end of a buffer of %zu", call, size, offset,
                            buffer->size);
    return KILN_OK;
}

/* whole is NULL unless this is a view. */
static KilnBuffer *create(KilnQueue *queue, KilnBuffer *whole, size_t offset, size_t size, bool is_filled,
                          const void *data)
{
    uint64_t most = queue->device->facts.memory_size;
    if (!queue->error.status && size > most)
        error_write(&queue->error, KILN_ERROR_MEMORY, "a buffer of %zu bytes passes the device's %llu", size,
                    (unsigned long long)most);
    if (queue->error.status)
        return NULL;
    KilnBuffer *buffer = calloc(1, queue->api->buffer_size);
    if (!buffer) {
        (void)ERROR_NO_MEMORY(&queue->error);
        return NULL;
    }
    *buffer = (KilnBuffer){ .whole = whole ? whole : buffer, .offset = offset, .size = size };
    buffer->whole->holders++;
    owned_link(&buffer->owned, &queue->buffers, queue);
    if (!queue->api->create_buffer(queue, buffer, is_filled && size, data))
        return buffer;
    kiln_buffer_free(buffer);
    return NULL;
}

KilnBuffer *kiln_buffer_create(KilnQueue *queue, size_t size, const void *data)
{
    return create(queue, NULL, 0, size, true, data);
}

KilnBuffer *buffer_create_scratch(KilnQueue *queue, size_t size)
{
    return create(queue, NULL, 0, size, false, NULL);
}

KilnBuffer *kiln_buffer_view(KilnQueue *queue, KilnBuffer *buffer, size_t offset, size_t size)
{
    if (check_range(queue, __func__, buffer, offset, size))
        return NULL;
    /* An empty view has no place of its own. */
    return create(queue, buffer->whole, size ? buffer->offset + offset : 0, size, false, NULL);
}

void kiln_buffer_free(KilnBuffer *buffer)
{
    if (!buffer)
        return;
    KilnQueue *queue = buffer->owned.queue;
    KilnBuffer *whole = buffer->whole;
    owned_unlink(&buffer->owned);
    if (buffer != whole)
        queue->api->destroy_buffer(queue, buffer);
    if (!--whole->holders)
        queue->api->destroy_buffer(queue, whole);
}

const void *kiln_buffer_native(const KilnBuffer *buffer)
{
    return buffer ? buffer->native : NULL;
}

KilnStatus kiln_write(KilnQueue *queue, KilnBuffer *buffer, size_t offset, size_t size, const void *data)
{
    if (check_range(queue, __func__, buffer, offset, size) || !size)
        return queue->error.status;
    if (!data)
        return ERROR_NULL_ARGUMENT(&queue->error);
    return queue->api->write(queue, buffer->whole, buffer->offset + offset, size, data);
}

KilnStatus kiln_read(KilnQueue *queue, KilnBuffer *buffer, size_t offset, size_t size, void *data)
{
    if (check_range(queue, __func__, buffer, offset, size) || !size)
        return queue->error.status;
    if (!data)
        return ERROR_NULL_ARGUMENT(&queue->error);
    return queue->api->read(queue, buffer->whole, buffer->offset + offset, size, data);
}

KilnStatus kiln_fill(KilnQueue *queue, KilnBuffer *buffer, size_t offset, size_t size, const void *pattern,
                     size_t pattern_size)
{
    if (check_range(queue, __func__, buffer, offset, size) || !size)
        return queue->error.status;
    offset += buffer->offset;
    if (!pattern || !pattern_size || pattern_size > LONGEST_PATTERN ||
        (pattern_size | offset | size) & (pattern_size - 1))
        return QUEUE_REFUSE(queue,
                            "kiln_fill: the pattern's size must be a power of two up to %d that divides the "
                            "offset and the size",
                            LONGEST_PATTERN);
    return queue->api->fill(queue, buffer->whole, offset, size, pattern, pattern_size);
}

KilnStatus kiln_copy(KilnQueue *queue, KilnBuffer *to, size_t to_offset, KilnBuffer *from, size_t from_offset,
                     size_t size)
{
    if (check_range(queue, __func__, to, to_offset, size) || check_range(queue, __func__, from, from_offset, size) ||
        !size)
        return queue->error.status;
    to_offset += to->offset;
    from_offset += from->offset;
    if (to->whole == from->whole && to_offset < from_offset + size && from_offset < to_offset + size)
        return QUEUE_REFUSE(queue, "kiln_copy: the ranges overlap");
    return queue->api->copy(queue, to->whole, to_offset, from->whole, from_offset, size);
}

void *kiln_map(KilnQueue *queue, KilnBuffer *buffer, size_t offset, size_t size, KilnMapAccess access)
{
    if (check_range(queue, __func__, buffer, offset, size))
        return NULL;
    if (access < KILN_MAP_READ || access > KILN_MAP_READ_WRITE) {
        (void)QUEUE_REFUSE(queue, "kiln_map: %d is no KilnMapAccess", (int)access);
        return NULL;
    }
    Mapping *mapping = &buffer->whole->mapping;
    *mapping = (Mapping){ size ? NULL : mapping, buffer->offset + offset, size, access };
    if (size && queue->api->map(queue, buffer->whole))
        mapping->bytes = NULL;
    return mapping->bytes;
}

KilnStatus kiln_unmap(KilnQueue *queue, KilnBuffer *buffer)
{
    if (queue->error.status)
        return queue->error.status;
    if (!buffer || buffer->owned.queue != queue || !buffer->whole->mapping.bytes)
        return QUEUE_REFUSE(queue, "kiln_unmap: the queue has not mapped this buffer");
    KilnStatus status = buffer->whole->mapping.size ? queue->api->unmap(queue, buffer->whole) : KILN_OK;
    buffer->whole->mapping.bytes = NULL;
    return status;
}
