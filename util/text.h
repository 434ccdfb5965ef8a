/* A growing string in an arena. */
#ifndef KILN_UTIL_TEXT_H
#define KILN_UTIL_TEXT_H

#include "util/arena.h"

/* Start from { .arena = ... }. */
typedef struct Text {
    Arena *arena;
    char *data;
    size_t length, capacity;
} Text;

void text_append(Text *text, const char *bytes, size_t length);
void text_printf(Text *text, const char *format, ...) PRINTF_LIKE(2, 3);
/* NUL-terminated, never NULL. */
const char *text_string(const Text *text);

#endif
