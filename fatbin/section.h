/* Reading an inflated section that adds to what the directory says of each variant. */
#ifndef KILN_FATBIN_SECTION_H
#define KILN_FATBIN_SECTION_H

#include <string.h>

#include "fatbin/bundle.h"
#include "fatbin/cursor.h"

typedef struct SectionReader {
    KilnBundle *bundle;
    Cursor cursor;
    size_t trait_count;
    bool out_of_memory;
} SectionReader;

/* If memory runs out, *count becomes 0. */
static inline void *section_allocate(SectionReader *reader, size_t *count, size_t size)
{
    void *items = bundle_allocate(reader->bundle, *count, size);
    if (!items) {
        reader->out_of_memory = true;
        *count = cursor_fail(&reader->cursor);
    }
    return items;
}

static inline const char *section_text(SectionReader *reader)
{
    Span span = cursor_span(&reader->cursor, cursor_varint(&reader->cursor));
    size_t size = span.size + 1;
    char *text = span.size ? section_allocate(reader, &size, 1) : NULL;
    return text ? memcpy(text, span.data, span.size) : "";
}

static inline KilnStatus section_finish(SectionReader *reader, const char *subject, KilnError *error)
{
    if (reader->out_of_memory)
        return ERROR_NO_MEMORY(error);
    return cursor_finished(&reader->cursor) ? KILN_OK
                                            : ERROR_DAMAGED(error, "its %s contradict its directory", subject);
}

#endif
