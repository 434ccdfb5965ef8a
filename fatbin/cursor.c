/* Reading untrusted bytes. */
#include "fatbin/cursor.h"

Span cursor_span(Cursor *cursor, size_t size)
{
    Span span = { cursor->next, size <= cursor_left(cursor) ? size : cursor_fail(cursor) };
    cursor->next += span.size;
    return span;
}

uint64_t cursor_fixed(Cursor *cursor, unsigned size)
{
    uint64_t value = 0;
    for (unsigned i = 0; i < size; i++)
        value |= (uint64_t)cursor_byte(cursor) << 8 * i;
    return value;
}

uint64_t cursor_varint64(Cursor *cursor)
{
    uint64_t value = 0;
    for (unsigned shift = 0; shift < 64; shift += 7) {
        uint64_t byte = cursor_byte(cursor);
        if (shift == 63 && byte > 1)
            break;
        value |= (byte & 0x7F) << shift;
        if (byte < 0x80)
            return value;
    }
    return cursor_fail(cursor);
}

uint32_t cursor_bounded(Cursor *cursor, size_t limit)
{
    uint64_t value = cursor_varint64(cursor);
    return value <= limit && value <= UINT32_MAX ? (uint32_t)value : cursor_fail(cursor);
}
