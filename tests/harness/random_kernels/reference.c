/* Runs random kernels that were compiled for the host and linked with it, and prints what they leave in memory.
 *
 * Usage: reference [KERNEL FIRST STEP WIDE]...
 * Input word i is FIRST + i * STEP, and FIRST and WIDE are the kernel's last two arguments. For each kernel it prints
 * two lines: the words of `out`, and those of `data`. Work-items are coroutines, which give way at each barrier. */
#include <dlfcn.h>
#include <inttypes.h>
#include <stdalign.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <ucontext.h>

/* As in generator.py. */
enum { ITEMS = 8, GROUP_SIZE = 4, OUT_WORDS = 16, POOL_WORDS = 16 };
enum { STACK_SIZE = 1 << 20, WORDS_PER_KERNEL = 4 };

typedef void Kernel(void *out, void *data, void *inputs, void *scratch, uint32_t uniform, uint64_t wide);

typedef struct Launch {
    alignas(64) uint32_t data[ITEMS * POOL_WORDS];
    uint32_t inputs[POOL_WORDS], scratch[GROUP_SIZE * POOL_WORDS], out[OUT_WORDS];
    Kernel *kernel;
    uint32_t uniform;
    uint64_t wide;
    size_t item;
    bool finished;
    ucontext_t scheduler, items[GROUP_SIZE];
} Launch;

/* The builtins have no argument that could lead to it. */
static Launch launch; /* NOLINT(cppcoreguidelines-avoid-non-const-global-variables) */

size_t reference_item(void);
size_t reference_group_size(void);
void reference_barrier(void);

size_t reference_item(void)
{
    return launch.item;
}

size_t reference_group_size(void)
{
    return GROUP_SIZE;
}

void reference_barrier(void)
{
    swapcontext(&launch.items[launch.item % GROUP_SIZE], &launch.scheduler);
}

static void run_item(void)
{
    launch.kernel(launch.out, launch.data, launch.inputs, launch.scratch, launch.uniform, launch.wide);
    launch.finished = true;
}

static void run_group(size_t first_item)
{
    static char stacks[GROUP_SIZE][STACK_SIZE];
    for (size_t i = 0; i < GROUP_SIZE; i++) {
        getcontext(&launch.items[i]);
        launch.items[i].uc_stack = (stack_t){ .ss_sp = stacks[i], .ss_size = STACK_SIZE };
        launch.items[i].uc_link = &launch.scheduler;
        makecontext(&launch.items[i], run_item, 0);
    }
    /* All work-items meet the same barriers, so they finish in the same round. */
    for (launch.finished = false; !launch.finished;)
        for (launch.item = first_item; launch.item < first_item + GROUP_SIZE; launch.item++)
            swapcontext(&launch.scheduler, &launch.items[launch.item % GROUP_SIZE]);
}

static void print_words(const uint32_t *words, size_t count)
{
    for (size_t i = 0; i < count; i++)
        printf("%" PRIu32 "%c", words[i], i + 1 < count ? ' ' : '\n');
}

int main(int argc, char **argv)
{
    void *program = dlopen(NULL, RTLD_NOW);
    for (int at = 1; at + WORDS_PER_KERNEL <= argc; at += WORDS_PER_KERNEL) {
        memset(&launch, 0, sizeof launch);
        launch.kernel = (Kernel *)dlsym(program, argv[at]);
        launch.uniform = (uint32_t)strtoul(argv[at + 1], NULL, 0);
        launch.wide = strtoull(argv[at + 3], NULL, 0);
        uint32_t step = (uint32_t)strtoul(argv[at + 2], NULL, 0);
        for (uint32_t i = 0; i < ITEMS * POOL_WORDS; i++)
            launch.data[i] = launch.uniform + i * step;
        memcpy(launch.inputs, launch.data, sizeof launch.inputs);
        for (size_t first = 0; first < ITEMS; first += GROUP_SIZE)
            run_group(first);
        print_words(launch.out, OUT_WORDS);
        print_words(launch.data, (size_t)ITEMS * POOL_WORDS);
    }
    return 0;
}
