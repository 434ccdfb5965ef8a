/* Fewer page faults, in kiln and in clang. They are a large part of a short compilation. */
#ifndef KILN_COMPILE_HEAP_H
#define KILN_COMPILE_HEAP_H

/* Call the first before any thread or child is started, and the second at the start of each thread. */
void heap_tune(void);
void heap_tune_thread(void);

#endif
