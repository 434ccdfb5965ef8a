/* tests/harness/launcher.c on one device. It starts at the first request, and again after a crash or a hang. */
#ifndef KILN_TESTS_KIT_CHILD_H
#define KILN_TESTS_KIT_CHILD_H

#include <sys/types.h>

#include "util/arena.h"

typedef struct Child {
    const char *device;
    int wait_seconds;
    pid_t process; /* 0 while none runs */
    int socket;    /* its standard input and output */
} Child;

typedef enum Outcome { OUTCOME_PASSED, OUTCOME_FAILED, OUTCOME_SKIPPED, OUTCOME_COUNT } Outcome;

typedef struct Reply {
    Outcome outcome;
    const char *text;
    char *printed;
} Reply;

Reply child_ask(Arena *arena, Child *child, const char *request);
/* Kills it, since a driver may hang even on its way out. Returns its wait status. */
int child_stop(Child *child);

#endif
