/* Filling in a KilnError. */
#include "util/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

__attribute__((format(PRINTF_STYLE, 2, 0))) static void append(KilnError *error, const char *format, va_list arguments)
{
    static const char ellipsis[] = "...";
    size_t used = strlen(error->message);
    size_t room = sizeof error->message - used;
    int length = vsnprintf(error->message + used, room, format, arguments);
    if (length < 0 || (size_t)length >= room)
        memcpy(error->message + sizeof error->message - sizeof ellipsis, ellipsis, sizeof ellipsis);
}

void error_write(KilnError *error, KilnStatus status, const char *format, ...)
{
    if (!error)
        return;
    error->status = status;
    error->message[0] = '\0';
    va_list arguments;
    va_start(arguments, format);
    append(error, format, arguments);
    va_end(arguments);
}

void error_append(KilnError *error, const char *format, ...)
{
    if (!error)
        return;
    va_list arguments;
    va_start(arguments, format);
    append(error, format, arguments);
    va_end(arguments);
}
