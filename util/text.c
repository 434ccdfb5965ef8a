#include "util/text.h"

#include <stdio.h>
#include <string.h>

static void reserve(Text *text, size_t extra)
{
    if (text->length + extra < text->capacity)
        return;
    text->capacity = 2 * (text->length + extra) + 64;
    char *data = arena_alloc(text->arena, text->capacity);
    text->data = text->length ? memcpy(data, text->data, text->length) : data;
}

void text_append(Text *text, const char *bytes, size_t length)
{
    reserve(text, length);
    if (length)
        memcpy(text->data + text->length, bytes, length);
    text->length += length;
    text->data[text->length] = '\0';
}

void text_printf(Text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    reserve(text, length);
    va_start(arguments, format);
    (void)vsnprintf(text->data + text->length, length + 1, format, arguments);
    va_end(arguments);
    text->length += length;
}

const char *text_string(const Text *text)
{
    return text->data ? text->data : "";
}
