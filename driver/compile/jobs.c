/* Work on several threads. The first runs on the job slot that kiln itself was started with; under GNU make, each
 * other holds a token while it works ("Sharing Job Slots with GNU make" in its manual). */
#include "driver/compile/jobs.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "driver/compile/heap.h"
#include "driver/compile/signals.h"
#include "driver/file.h"
#include "driver/words.h"

/* LLVM's parser recurses on nested types and constants. */
enum { STACK_SIZE = 64 << 20 };
enum { NANOSECONDS = 1000000000, PROGRESS_DELAY = NANOSECONDS, PROGRESS_INTERVAL = NANOSECONDS / 5 };

typedef struct Batch {
    const Jobs *jobs;
    const char *activity;
    size_t count;
    JobFunction *function;
    void *context;
    atomic_size_t started, finished;
    int all_started; /* an eventfd that ends the waits for tokens */
    bool progress_shown;
} Batch;

typedef struct Worker {
    Batch *batch;
    pthread_t thread;
    bool needs_token;
    void *signal_stack;
} Worker;

/* ---- The jobserver ---- */

static bool is_pipe(int descriptor)
{
    struct stat status;
    return fstat(descriptor, &status) == 0 && S_ISFIFO(status.st_mode);
}

/* Opened anew, so that our reads can be non-blocking while make's are not. */
static bool connect_jobserver(Arena *arena, Jobs *jobs, const char *address)
{
    const char *source = address + strlen("fifo:"), *sink = source;
    if (strncmp(address, "fifo:", strlen("fifo:")) != 0) {
        char *comma = NULL;
        int read_end = (int)strtol(address, &comma, 10);
        int write_end = *comma == ',' ? (int)strtol(comma + 1, NULL, 10) : -1;
        if (!is_pipe(read_end) || !is_pipe(write_end))
            return false;
        source = arena_printf(arena, "/proc/self/fd/%d", read_end);
        sink = arena_printf(arena, "/proc/self/fd/%d", write_end);
    }
    jobs->token_source = open(source, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (is_pipe(jobs->token_source))
        jobs->token_sink = open(sink, O_WRONLY | O_CLOEXEC);
    return jobs->token_sink >= 0;
}

/* Whether make allows more than one job. It withholds its jobserver from a recipe that is not marked with "+". */
static bool consult_make(Jobs *jobs, const char *flags)
{
    static const char option[] = "--jobserver-auth=";
    Arena arena = { 0 };
    Words words = { 0 };
    const char *address = NULL;
    bool unlimited = false;
    (void)words_split(&arena, flags, &words); /* the options come before the user's variables and their quotations */
    for (uint32_t i = 0; i < words.count && strcmp(words.items[i], "--") != 0; i++) {
        unlimited |= strcmp(words.items[i], "-j") == 0;
        if (strncmp(words.items[i], option, sizeof option - 1) == 0)
            address = words.items[i] + sizeof option - 1;
    }
    bool parallel = address ? connect_jobserver(&arena, jobs, address) : unlimited;
    arena_release(&arena);
    return parallel;
}

/* The first thread's stack grows on demand, up to the limit that is in force by then. */
static bool enlarge_own_stack(void)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_STACK, &limit) != 0)
        return false;
    return limit.rlim_cur >= STACK_SIZE || setrlimit(RLIMIT_STACK, &(struct rlimit){ STACK_SIZE, limit.rlim_max }) == 0;
}

void jobs_open(Jobs *jobs, unsigned limit, bool quiet)
{
    *jobs = (Jobs){ .limit = limit, .token_source = -1, .token_sink = -1 };
    const char *flags = getenv("MAKEFLAGS");
    jobs->shows_progress = !quiet && !flags && report_on_terminal();
    jobs->works_itself = !jobs->shows_progress && enlarge_own_stack();
    clock_gettime(CLOCK_REALTIME, &jobs->start);
    bool parallel = !flags || consult_make(jobs, flags);
    cpu_set_t processors;
    if (!limit)
        jobs->limit =
            parallel && sched_getaffinity(0, sizeof processors, &processors) == 0 ? CPU_COUNT(&processors) : 1;
}

void jobs_close(Jobs *jobs)
{
    if (jobs->token_source >= 0)
        (void)close(jobs->token_source);
    if (jobs->token_sink >= 0)
        (void)close(jobs->token_sink);
}

/* Waits for a token. Returns false once there is no work left to use it for. */
static bool take_token(const Batch *batch, char *token)
{
    const Jobs *jobs = batch->jobs;
    while (batch->started < batch->count) {
        ssize_t count = read(jobs->token_source, token, 1);
        if (count == 1) {
            signals_owe_tokens(jobs->token_sink, 1);
            return true;
        }
        if (count == 0 || (errno != EAGAIN && errno != EINTR))
            break;
        struct pollfd events[] = { { jobs->token_source, POLLIN }, { batch->all_started, POLLIN } };
        (void)poll(events, COUNT_OF(events), -1);
    }
    return false;
}

static void return_token(const Jobs *jobs, char token)
{
    signals_owe_tokens(jobs->token_sink, -1);
    (void)file_write_descriptor(jobs->token_sink, (Bytes){ &token, 1 });
}

/* ---- Threads ---- */

static bool run_next(Batch *batch)
{
    size_t index = batch->started++;
    if (index >= batch->count)
        return false;
    if (index + 1 == batch->count && batch->all_started >= 0)
        (void)eventfd_write(batch->all_started, 1);
    batch->function(batch->context, index);
    signals_on_crash(STATUS_FAULT, NULL);
    batch->finished++;
    return true;
}

static void *work(void *argument)
{
    Worker *worker = argument;
    signals_set_stack(worker->signal_stack);
    heap_tune_thread();
    for (bool more = true; more;) {
        char token = 0;
        if (worker->needs_token && !take_token(worker->batch, &token))
            break;
        more = run_next(worker->batch);
        if (worker->needs_token)
            return_token(worker->batch->jobs, token);
    }
    return NULL;
}

static struct timespec later(struct timespec time, long nanoseconds)
{
    long total = time.tv_nsec + nanoseconds;
    return (struct timespec){ time.tv_sec + total / NANOSECONDS, total % NANOSECONDS };
}

static void join(Batch *batch, const Worker *worker)
{
    if (!batch->jobs->shows_progress) {
        pthread_join(worker->thread, NULL);
        return;
    }
    struct timespec deadline = later(batch->jobs->start, PROGRESS_DELAY);
    while (pthread_timedjoin_np(worker->thread, NULL, &deadline) == ETIMEDOUT) {
        (void)fprintf(stderr, "\r\033[Kkiln: %s, %zu of %zu done\r", batch->activity, batch->finished + 0,
                      batch->count);
        batch->progress_shown = true;
        clock_gettime(CLOCK_REALTIME, &deadline);
        deadline = later(deadline, PROGRESS_INTERVAL);
    }
}

void jobs_run(const Jobs *jobs, const char *activity, size_t count, JobFunction *function, void *context)
{
    size_t wanted = count < jobs->limit ? count : jobs->limit;
    bool uses_tokens = wanted > 1 && jobs->token_sink >= 0;
    Batch batch = { jobs, activity, count, function, context };
    batch.all_started = uses_tokens ? eventfd(0, EFD_CLOEXEC) : -1;
    if (uses_tokens && batch.all_started < 0)
        wanted = 1;
    if (wanted == 1 && jobs->works_itself)
        wanted = 0;

    Arena arena = { 0 };
    Worker *workers = ARENA_ARRAY(&arena, Worker, wanted);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    size_t running = 0;
    for (; running < wanted; running++) {
        Worker *worker = &workers[running];
        *worker = (Worker){ .batch = &batch,
                            .needs_token = uses_tokens && running > 0,
                            .signal_stack = arena_alloc(&arena, SIGNALS_STACK_SIZE) };
        if (pthread_create(&worker->thread, &attributes, work, worker) != 0)
            break;
    }
    pthread_attr_destroy(&attributes);
    /* Also where the system grants no thread at all, the work is done here. */
    while (!running && run_next(&batch))
        continue;
    for (size_t i = 0; i < running; i++)
        join(&batch, &workers[i]);
    if (batch.progress_shown)
        (void)fputs("\033[K", stderr);
    if (batch.all_started >= 0)
        (void)close(batch.all_started);
    arena_release(&arena);
}
