/* Asks glibc to grow its heaps in large steps, and Linux to back them with huge pages. These are hints: where they are
 * refused, only speed differs. They save 8% of the CPU time of darktable's default bundles (the least of three runs of
 * each file, with and without them in turn). */
#include "driver/compile/heap.h"

#include <malloc.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "driver/file.h"

enum { HUGE_PAGE = 2 << 20, STEP = 16 * HUGE_PAGE };

void heap_tune(void)
{
    mallopt(M_TOP_PAD, STEP);
    mallopt(M_TRIM_THRESHOLD, 4 * STEP);
    mallopt(M_MMAP_THRESHOLD, STEP);
    (void)setenv("GLIBC_TUNABLES", "glibc.malloc.hugetlb=1:glibc.malloc.top_pad=8388608", 0);
    heap_tune_thread();
}

/* Each thread has a heap of its own. A block that is freed at once shows where that will grow. */
void heap_tune_thread(void)
{
    size_t size = STEP - HUGE_PAGE;
    char *block = malloc(size);
    if (block)
        (void)madvise(block + -(uintptr_t)block % HUGE_PAGE, size - HUGE_PAGE, MADV_HUGEPAGE);
    free(block);
}

struct rlimit heap_limit_growth(size_t bytes)
{
    static const char label[] = "VmData:";
    struct rlimit previous = { RLIM_INFINITY, RLIM_INFINITY };
    Arena arena = { 0 };
    Bytes status;
    (void)getrlimit(RLIMIT_DATA, &previous);
    const char *line = file_try_read(&arena, "/proc/self/status", &status) ? NULL : strstr(status.data, label);
    rlim_t wanted = line ? strtoull(line + sizeof label - 1, NULL, 10) * 1024 + bytes : RLIM_INFINITY;
    if (wanted < previous.rlim_cur)
        (void)setrlimit(RLIMIT_DATA, &(struct rlimit){ wanted, previous.rlim_max });
    arena_release(&arena);
    return previous;
}

void heap_restore_limit(struct rlimit limit)
{
    (void)setrlimit(RLIMIT_DATA, &limit);
}
