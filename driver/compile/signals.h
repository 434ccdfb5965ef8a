/* How kiln ends when a signal ends it: with a message for a crash, and without keeping make's job tokens. */
#ifndef KILN_COMPILE_SIGNALS_H
#define KILN_COMPILE_SIGNALS_H

#include "driver/report.h"

enum { SIGNALS_STACK_SIZE = 1 << 16 };

void signals_install(void);
/* Gives this thread a stack, which must outlive it, on which to report that its own overflowed. */
void signals_set_stack(void *stack);

/* If this thread crashes from now on, kiln prints the message and exits with the status. The message must last until
 * the next call; NULL stands for a fault in kiln about which nothing more is known. */
void signals_on_crash(Status status, const char *message);
/* Where to keep the name of the pass that this thread is running, for the message of a fault. */
const char **signals_current_pass(void);

/* Counts the tokens that are owed to the jobserver behind the descriptor. */
void signals_owe_tokens(int descriptor, int change);

#endif
