/* The writer's growing byte arrays: the counterpart of cursor.h. */
#ifndef KILN_FATBIN_BUFFER_H
#define KILN_FATBIN_BUFFER_H

#include "fatbin/format.h"
#include "util/vec.h"

/* Start from { .arena = ... }. */
typedef struct Buffer {
    Arena *arena;
    uint8_t *data;
    size_t size, capacity;
    Vec(size_t) cuts; /* ascending offsets at which the bytes change in character, so a new Huffman code may pay */
} Buffer;

/* Makes room for size more bytes, and returns where they go. */
uint8_t *buffer_reserve(Buffer *buffer, size_t size);
void buffer_append(Buffer *buffer, const void *data, size_t size);
/* Appends another buffer with its cuts. */
void buffer_join(Buffer *buffer, const Buffer *other);
void buffer_fixed(Buffer *buffer, uint64_t value, unsigned size);
void buffer_varint(Buffer *buffer, uint64_t value);
void buffer_cut(Buffer *buffer);

static inline void buffer_byte(Buffer *buffer, uint32_t byte)
{
    if (buffer->size == buffer->capacity)
        buffer_reserve(buffer, 1);
    buffer->data[buffer->size++] = (uint8_t)byte;
}

static inline Span buffer_span(const Buffer *buffer)
{
    return (Span){ buffer->data, buffer->size };
}

#endif
