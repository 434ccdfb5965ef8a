/* Filling in a KilnError. Each of the libraries has its own hidden copy of this code. */
#ifndef KILN_UTIL_ERROR_H
#define KILN_UTIL_ERROR_H

#include <kiln/kiln.h>

#include "util/names.h"

/* To MinGW, plain printf is the one of Microsoft's old library, which lacks %zu. */
#ifdef __MINGW32__
#define PRINTF_STYLE gnu_printf
#else
#define PRINTF_STYLE printf
#endif

/* Both accept a NULL error. A message that outgrows its buffer ends in "...". */
void error_write(KilnError *error, KilnStatus status, const char *format, ...)
    __attribute__((format(PRINTF_STYLE, 3, 4)));
void error_append(KilnError *error, const char *format, ...) __attribute__((format(PRINTF_STYLE, 2, 3)));

/* Yields status, as in `return ERROR_SET(...)`. A macro, so that static analysis sees which status is returned. */
#define ERROR_SET(error, status, ...) (error_write(error, status, __VA_ARGS__), (status))
#define ERROR_NO_MEMORY(error) ERROR_SET(error, KILN_ERROR_MEMORY, "out of memory")
#define ERROR_NULL_ARGUMENT(error) ERROR_SET(error, KILN_ERROR_ARGUMENT, "%s was given a null pointer", __func__)

#endif
