/* Users' text, quoted so that it stays text in what kiln writes. */
#ifndef KILN_DRIVER_QUOTE_H
#define KILN_DRIVER_QUOTE_H

#include "util/arena.h"

/* Text with its control characters spelled out, as \x1b, so that it cannot drive a terminal. quote_lines keeps newlines
 * and tabs. */
const char *quote_line(Arena *arena, const char *text);
const char *quote_lines(Arena *arena, const char *text);
/* A JSON string with its quotation marks. Bytes that are not UTF-8 are read as Latin-1. */
const char *quote_json(Arena *arena, const char *text);
/* One word for a POSIX shell, unchanged if it needs no quoting. */
const char *quote_shell(Arena *arena, const char *text);
/* A target or prerequisite for make, which has no way to quote a newline. */
const char *quote_make(Arena *arena, const char *text);

#endif
