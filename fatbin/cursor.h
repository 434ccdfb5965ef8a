/* Reading untrusted bytes. A read that cannot be done gives zeros and marks the cursor, so callers check only once. */
#ifndef KILN_FATBIN_CURSOR_H
#define KILN_FATBIN_CURSOR_H

#include <stdbool.h>

#include "fatbin/format.h"
#include "util/names.h"

typedef struct Cursor {
    const uint8_t *next, *end;
    bool failed;
} Cursor;

static inline Cursor cursor_over(Span span)
{
    return (Cursor){ .next = span.data, .end = span.data + span.size };
}

static inline size_t cursor_left(const Cursor *cursor)
{
    return (size_t)(cursor->end - cursor->next);
}

/* Whether everything was read, and nothing more. */
static inline bool cursor_finished(const Cursor *cursor)
{
    return !cursor->failed && cursor->next == cursor->end;
}

static inline uint32_t cursor_fail(Cursor *cursor)
{
    cursor->failed = true;
    cursor->next = cursor->end;
    return 0;
}

static inline uint32_t cursor_byte(Cursor *cursor)
{
    return cursor->next < cursor->end ? *cursor->next++ : cursor_fail(cursor);
}

Span cursor_span(Cursor *cursor, size_t size);
/* A little-endian integer of up to 8 bytes. */
uint64_t cursor_fixed(Cursor *cursor, unsigned size);
uint64_t cursor_varint64(Cursor *cursor);
/* A varint that may be at most limit. */
uint32_t cursor_bounded(Cursor *cursor, size_t limit);

static inline uint32_t cursor_varint(Cursor *cursor)
{
    return cursor_bounded(cursor, UINT32_MAX);
}

/* The number of items to come, each of which takes at least item_size bytes. */
static inline uint32_t cursor_count(Cursor *cursor, size_t item_size)
{
    return cursor_bounded(cursor, cursor_left(cursor) / item_size);
}

#endif
