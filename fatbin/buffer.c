/* The writer's growing byte arrays. */
#include "fatbin/buffer.h"

#include <string.h>

uint8_t *buffer_reserve(Buffer *buffer, size_t size)
{
    enum { FIRST_CAPACITY = 256 };
    if (!buffer->data || size > buffer->capacity - buffer->size) {
        buffer->capacity = 2 * buffer->size + (size > FIRST_CAPACITY ? size : FIRST_CAPACITY);
        uint8_t *data = arena_alloc(buffer->arena, buffer->capacity);
        if (buffer->data)
            memcpy(data, buffer->data, buffer->size);
        buffer->data = data;
    }
    return buffer->data + buffer->size;
}

void buffer_append(Buffer *buffer, const void *data, size_t size)
{
    if (size)
        memcpy(buffer_reserve(buffer, size), data, size);
    buffer->size += size;
}

void buffer_join(Buffer *buffer, const Buffer *other)
{
    VEC_EACH(i, &other->cuts)
        VEC_PUSH(buffer->arena, &buffer->cuts, buffer->size + other->cuts.items[i]);
    buffer_append(buffer, other->data, other->size);
}

void buffer_fixed(Buffer *buffer, uint64_t value, unsigned size)
{
    for (unsigned i = 0; i < size; i++)
        buffer_byte(buffer, value >> 8 * i & 0xFF);
}

void buffer_varint(Buffer *buffer, uint64_t value)
{
    for (; value >= 0x80; value >>= 7)
        buffer_byte(buffer, (value & 0x7F) | 0x80);
    buffer_byte(buffer, (uint32_t)value);
}

void buffer_cut(Buffer *buffer)
{
    VEC_PUSH(buffer->arena, &buffer->cuts, buffer->size);
}
