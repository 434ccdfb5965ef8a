/* Messages on standard error, and exit statuses. */
#ifndef KILN_DRIVER_REPORT_H
#define KILN_DRIVER_REPORT_H

#include <stdbool.h>

#include "util/arena.h"

typedef enum Status {
    STATUS_DONE = 0,
    STATUS_BAD_INPUT = 1,
    STATUS_BAD_USAGE = 2,
    STATUS_FAULT = 70, /* kiln's own */
} Status;

static inline Status status_worse(Status first, Status second)
{
    return first > second ? first : second;
}

/* Each prints "kiln: KIND: MESSAGE" and a newline, with control characters spelled out. report_error returns the status
 * that it is given. */
Status report_error(Status status, const char *format, ...) PRINTF_LIKE(2, 3);
void report_warning(const char *format, ...) PRINTF_LIKE(1, 2);
void report_note(const char *format, ...) PRINTF_LIKE(1, 2);
/* An error that starts with a place in the user's input instead of "kiln". */
Status report_error_at(Status status, const char *place, const char *format, ...) PRINTF_LIKE(3, 4);

/* Whether standard error is a terminal that takes escape sequences, and whether its user also wants colour. */
bool report_on_terminal(void);
bool report_in_colour(void);

#endif
