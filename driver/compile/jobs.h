/* Work on several threads, within -j and GNU make's jobserver, with progress on a terminal. */
#ifndef KILN_COMPILE_JOBS_H
#define KILN_COMPILE_JOBS_H

#include <stdbool.h>
#include <stddef.h>
#include <time.h>

typedef struct Jobs {
    unsigned limit;
    int token_source, token_sink; /* the jobserver's, or -1 */
    bool shows_progress;
    bool works_itself; /* the calling thread does what needs only one, which saves starting another */
    struct timespec start;
} Jobs;

typedef void JobFunction(void *context, size_t index);

/* A limit of 0 leaves it to make, or else to the machine. Call it before any file is opened and left open. */
void jobs_open(Jobs *jobs, unsigned limit, bool quiet);
void jobs_close(Jobs *jobs);

/* Calls the function once for each index below count, on threads with large stacks, and waits for all. */
void jobs_run(const Jobs *jobs, const char *activity, size_t count, JobFunction *function, void *context);

#endif
