/* Messages on standard error, in the form and colours of clang's. */
#include "driver/report.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "driver/quote.h"

#define BOLD "\033[1m"
#define RED "\033[1;31m"
#define MAGENTA "\033[1;35m"
#define CYAN "\033[1;36m"
#define PLAIN "\033[0m"

bool report_on_terminal(void)
{
    const char *terminal = getenv("TERM");
    return terminal && strcmp(terminal, "dumb") != 0 && isatty(STDERR_FILENO);
}

bool report_in_colour(void)
{
    const char *refusal = getenv("NO_COLOR");
    return !(refusal && *refusal) && report_on_terminal();
}

/* One write for the whole line, so that the messages of parallel jobs do not interleave. */
PRINTF_LIKE(4, 0)
static void report(const char *place, const char *colour, const char *kind, const char *format, va_list arguments)
{
    Arena arena = { 0 };
    const char *message = quote_lines(&arena, arena_vprintf(&arena, format, arguments));
    place = quote_line(&arena, place);
    (void)fflush(stdout);
    (void)fputs(report_in_colour() ? arena_printf(&arena, BOLD "%s: %s%s: " PLAIN "%s\n", place, colour, kind, message)
                                   : arena_printf(&arena, "%s: %s: %s\n", place, kind, message),
                stderr);
    arena_release(&arena);
}

Status report_error(Status status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report("kiln", RED, "error", format, arguments);
    va_end(arguments);
    return status;
}

Status report_error_at(Status status, const char *place, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(place, RED, "error", format, arguments);
    va_end(arguments);
    return status;
}

void report_warning(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report("kiln", MAGENTA, "warning", format, arguments);
    va_end(arguments);
}

void report_note(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report("kiln", CYAN, "note", format, arguments);
    va_end(arguments);
}
