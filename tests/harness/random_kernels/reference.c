/* Runs random kernels that were compiled for the host and linked with it, and prints what they leave in memory.
 *
 * Usage: reference [KERNEL LINKER FIRST STEP WIDE PLACE PLACE]...
 * Word i of buffer b is FIRST + b + i * STEP, and FIRST and WIDE are also arguments. Buffer 0 is `data`. A PLACE says
 * where an extra argument points: "BUFFER+OFFSET" or "null". The kernel LINKER, if there is one, runs first. For each
 * kernel it prints the words of `out` and of each buffer, a line for each. Work-items are coroutines, which give way at
 * each barrier. */
#include <dlfcn.h>
#include <inttypes.h>
#include <stdalign.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <ucontext.h>

/* As in arguments.py and generator.py. */
enum { ITEMS = 8, GROUP_SIZE = 4, OUT_WORDS = 16, POOL_WORDS = 16, FRONT_WORDS = 64, LINK_SIZE = 16, EXTRAS = 2 };
enum { BUFFERS = 1 + EXTRAS, BUFFER_WORDS = FRONT_WORDS + ITEMS * POOL_WORDS };
enum { STACK_SIZE = 1 << 20, WORDS_PER_KERNEL = 5 + EXTRAS };

/* A kernel may lack the parameters after `wide`; the host's calling convention allows that. */
typedef void Kernel(void *out, void *data, void *inputs, void *scratch, uint32_t uniform, uint64_t wide, void *first,
                    void *second, void *links);
typedef void Linker(void *data, void *first, void *second, void *links, uint32_t uniform);

typedef struct Launch {
    alignas(64) uint32_t buffers[BUFFERS][BUFFER_WORDS];
    uint32_t inputs[POOL_WORDS], scratch[GROUP_SIZE * POOL_WORDS], out[OUT_WORDS];
    void *links[ITEMS * (LINK_SIZE / sizeof(void *))], *extras[EXTRAS];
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
    launch.kernel(launch.out, launch.buffers[0], launch.inputs, launch.scratch, launch.uniform, launch.wide,
                  launch.extras[0], launch.extras[1], launch.links);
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

static void *find_place(const char *text)
{
    char *rest;
    size_t buffer = strtoul(text, &rest, 10);
    return rest == text ? NULL : (char *)launch.buffers[buffer] + strtoul(rest, NULL, 10);
}

int main(int argc, char **argv)
{
    void *program = dlopen(NULL, RTLD_NOW);
    for (int at = 1; at + WORDS_PER_KERNEL <= argc; at += WORDS_PER_KERNEL) {
        memset(&launch, 0, sizeof launch);
        launch.kernel = (Kernel *)dlsym(program, argv[at]);
        launch.uniform = (uint32_t)strtoul(argv[at + 2], NULL, 0);
        launch.wide = strtoull(argv[at + 4], NULL, 0);
        uint32_t step = (uint32_t)strtoul(argv[at + 3], NULL, 0);
        for (uint32_t buffer = 0; buffer < BUFFERS; buffer++)
            for (uint32_t i = 0; i < BUFFER_WORDS; i++)
                launch.buffers[buffer][i] = launch.uniform + buffer + i * step;
        memcpy(launch.inputs, launch.buffers[0], sizeof launch.inputs);
        for (int i = 0; i < EXTRAS; i++)
            launch.extras[i] = find_place(argv[at + 5 + i]);
        Linker *linker = (Linker *)dlsym(program, argv[at + 1]);
        for (launch.item = 0; linker && launch.item < ITEMS; launch.item++)
            linker(launch.buffers[0], launch.extras[0], launch.extras[1], (void *)launch.links, launch.uniform);
        for (size_t first = 0; first < ITEMS; first += GROUP_SIZE)
            run_group(first);
        print_words(launch.out, OUT_WORDS);
        for (size_t buffer = 0; buffer < BUFFERS; buffer++)
            print_words(launch.buffers[buffer], BUFFER_WORDS);
    }
    return 0;
}
