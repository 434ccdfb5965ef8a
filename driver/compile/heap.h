/* The heap: fewer page faults, which are a large part of a short compilation, and a bound on its growth. */
#ifndef KILN_COMPILE_HEAP_H
#define KILN_COMPILE_HEAP_H

#include <stddef.h>
#include <sys/resource.h>

/* Call the first before any thread or child is started, and the second at the start of each thread. */
void heap_tune(void);
void heap_tune_thread(void);

/* Makes allocation fail once the process has grown by that many bytes. Returns what heap_restore_limit takes. */
struct rlimit heap_limit_growth(size_t bytes);
void heap_restore_limit(struct rlimit limit);

#endif
