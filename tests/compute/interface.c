/* libkiln-compute through its public interface.
 *
 * usage: interface BUNDLE none|plain|validated|staged|threads, with a bundle made of kernels.cl
 *        interface BUNDLE cache FOLDER
 *        interface BUNDLE options FOLDER OPTIONS
 *        interface BUNDLE variables OTHER, which is made of variables.cl */
#include <kiln/compute.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifndef _WIN32
#include <pthread.h>
#endif

#define REQUIRE(condition) require(condition, #condition, __LINE__)
/* That the queue has no error, or has this one. */
#define SUCCEEDS(queue) require_outcome(queue, KILN_OK, "", __LINE__)
#define FAILS(queue, status, text) require_outcome(queue, status, text, __LINE__)

static void require(bool holds, const char *what, int line)
{
    if (holds)
        return;
    fprintf(stderr, "line %d: %s\n", line, what);
    exit(EXIT_FAILURE);
}

static void require_outcome(KilnQueue *queue, KilnStatus status, const char *text, int line)
{
    KilnError error = { KILN_OK, "no error" };
    require(kiln_wait(queue, &error) == status && strstr(error.message, text), error.message, line);
}

static KilnQueue *open_queue(KilnBundle *bundle, KilnQueueOptions options)
{
    KilnQueue *queue;
    KilnError error;
    require(!kiln_queue_open(&bundle, 1, &options, &queue, &error), error.message, __LINE__);
    return queue;
}

static KilnStatus add(KilnQueue *queue, KilnBuffer *buffer, size_t count, int32_t amount)
{
    const KilnArg args[] = { kiln_arg_buffer(buffer), kiln_arg_value(&amount, sizeof amount) };
    return kiln_launch(queue, "add", kiln_range(count), args, 2);
}

static int32_t word_at(KilnQueue *queue, KilnBuffer *buffer, size_t index)
{
    int32_t word = -1;
    kiln_read(queue, buffer, index * sizeof word, sizeof word, &word);
    SUCCEEDS(queue);
    return word;
}

/* Across several submissions, with buffers that are freed while their work is queued. */
static void test_order(KilnQueue *queue)
{
    enum { ROUNDS = 300, COUNT = 8 };
    KilnBuffer *totals[] = { kiln_buffer_create(queue, 4 * COUNT, NULL), kiln_buffer_create(queue, 4 * COUNT, NULL) };
    KilnBuffer *history = kiln_buffer_create(queue, 4 * ROUNDS, NULL);
    for (int32_t i = 0; i < ROUNDS; i++) {
        add(queue, totals[i / 2 % 2], COUNT, i);
        KilnBuffer *passing = kiln_buffer_create(queue, 8, NULL);
        kiln_write(queue, passing, 4, 4, &i);
        add(queue, passing, 2, 1000);
        kiln_copy(queue, history, 4 * (size_t)i, passing, 4, 4);
        kiln_buffer_free(passing);
    }
    int32_t seen[ROUNDS];
    kiln_read(queue, history, 0, sizeof seen, seen);
    SUCCEEDS(queue);
    for (int32_t i = 0; i < ROUNDS; i++)
        REQUIRE(seen[i] == 1000 + i);
    REQUIRE(word_at(queue, totals[0], 7) == 22275 && word_at(queue, totals[1], 0) == 22575);

    const KilnArg args[] = { kiln_arg_buffer(totals[0]), kiln_arg_buffer(history), kiln_arg_local(16) };
    kiln_launch(queue, "sum_groups", kiln_grouped(kiln_range(8), 4, 1, 1), args, 3);
    REQUIRE(word_at(queue, totals[0], 1) == 4022 && word_at(queue, totals[0], 2) == 22275);
}

/* More than all the staging holds. */
static void test_large_transfer(KilnQueue *queue)
{
    enum { COUNT = (7 << 20) + 3 };
    uint32_t *words = malloc(COUNT * sizeof *words);
    REQUIRE(words);
    for (uint32_t i = 0; i < COUNT; i++)
        words[i] = i;
    KilnBuffer *buffer = kiln_buffer_create(queue, 4 * COUNT + 5, NULL);
    kiln_write(queue, buffer, 5, 4 * COUNT, words);
    memset(words, 0, 4 * COUNT);
    kiln_read(queue, buffer, 5, 4 * COUNT, words);
    SUCCEEDS(queue);
    uint32_t right = 0;
    while (right < COUNT && words[right] == right)
        right++;
    REQUIRE(right == COUNT && word_at(queue, buffer, 0) == 0);
    kiln_buffer_free(buffer);
    free(words);
}

static void test_fill(KilnQueue *queue)
{
    enum { SIZE = 20480 };
    static const char pattern[] = "0123456789abcdef";
    KilnBuffer *buffer = kiln_buffer_create(queue, SIZE, NULL);
    for (size_t size = 1; size <= 16; size *= 2) {
        char bytes[SIZE];
        kiln_fill(queue, buffer, 0, SIZE, "-", 1);
        kiln_fill(queue, buffer, size, SIZE - 2 * size, pattern, size);
        kiln_read(queue, buffer, 0, SIZE, bytes);
        SUCCEEDS(queue);
        for (size_t i = 0; i < SIZE; i++)
            REQUIRE(bytes[i] == (i < size || i >= SIZE - size ? '-' : pattern[i % size]));
    }
}

static void test_views_and_maps(KilnQueue *queue)
{
    KilnBuffer *whole = kiln_buffer_create(queue, 1024, NULL), *view = kiln_buffer_view(queue, whole, 512, 16);
    add(queue, view, 4, 5);
    int32_t *words = kiln_map(queue, whole, 508, 24, KILN_MAP_READ_WRITE);
    REQUIRE(words && words[0] == 0 && words[1] == 5 && words[4] == 5 && words[5] == 0);
    words[2] = 40;
    add(queue, view, 4, 1);
    FAILS(queue, KILN_ERROR_ARGUMENT, "argument 0 of add (int* data): the buffer is mapped");
    kiln_unmap(queue, whole);
    kiln_buffer_free(whole);
    add(queue, view, 4, 2);
    REQUIRE(word_at(queue, view, 1) == 42);
    REQUIRE(kiln_map(queue, view, 0, 4, KILN_MAP_READ)); /* and left so when the queue is closed */

    KilnBuffer *empty = kiln_buffer_create(queue, 0, NULL);
    add(queue, empty, 0, 1);
    kiln_read(queue, empty, 0, 0, NULL);
    SUCCEEDS(queue);
}

static void test_images(KilnQueue *queue)
{
    KilnImageInfo info = { KILN_IMAGE_2D, { 3, 2 }, KILN_ORDER_RGBA, KILN_CHANNEL_UNSIGNED_INT8 };
    KilnImage *to = kiln_image_create(queue, &info, NULL);
    info.read_only = true;
    KilnImage *from = kiln_image_create(queue, &info, (const uint32_t[]){ 1, 2, 3, 4, 5, 6 });
    kiln_image_write(queue, from, &(KilnRegion){ { 1, 1 }, { 2, 1 } }, (const uint32_t[]){ 50, 60 });
    KilnArg args[] = { kiln_arg_image(to), kiln_arg_image(from), kiln_arg_sampler(KILN_SAMPLER_FILTER_NEAREST) };
    kiln_launch(queue, "mirror", kiln_range_2d(3, 2), args, 3);
    uint32_t pixels[6];
    kiln_image_read(queue, to, NULL, pixels);
    SUCCEEDS(queue);
    REQUIRE(memcmp(pixels, (const uint32_t[]){ 3, 2, 1, 60, 50, 4 }, sizeof pixels) == 0);

    kiln_image_fill(queue, to, &(KilnRegion){ { 0, 0 }, { 1, 2 } }, &(uint32_t){ 9 });
    kiln_image_copy(queue, to, &(KilnRegion){ { 2, 0 }, { 1, 2 } }, from, &(KilnRegion){ { 1, 0 }, { 1, 2 } });
    uint32_t *mapped = kiln_image_map(queue, to, &(KilnRegion){ { 1, 0 }, { 1, 2 } }, KILN_MAP_READ_WRITE);
    REQUIRE(mapped && mapped[0] == 2 && mapped[1] == 50);
    mapped[1] = 7;
    kiln_image_unmap(queue, to);
    kiln_image_read(queue, to, NULL, pixels);
    SUCCEEDS(queue);
    REQUIRE(memcmp(pixels, (const uint32_t[]){ 9, 2, 2, 9, 7, 50 }, sizeof pixels) == 0);

    kiln_image_read(queue, to, &(KilnRegion){ { 2, 0 }, { 2, 1 } }, pixels);
    FAILS(queue, KILN_ERROR_ARGUMENT, "no part of the image's 3");
    args[0] = args[1];
    kiln_launch(queue, "mirror", kiln_range_2d(3, 2), args, 3);
    FAILS(queue, KILN_ERROR_ARGUMENT, "(image2d_t to): the kernel writes it");
}

static void test_mistakes(KilnQueue *queue)
{
    KilnBuffer *buffer = kiln_buffer_create(queue, 16, NULL);
    const KilnArg args[] = { kiln_arg_buffer(buffer), kiln_arg_value(&(double){ 1 }, 8), kiln_arg_buffer(buffer) };
    REQUIRE(kiln_launch(queue, "add", kiln_range(1), args, 2) == KILN_ERROR_ARGUMENT);
    REQUIRE(add(queue, buffer, 4, 1) == KILN_ERROR_ARGUMENT && !kiln_buffer_create(queue, 4, NULL));
    FAILS(queue, KILN_ERROR_ARGUMENT, "argument 1 of add (int amount): it has 4 bytes, and the value 8");
    REQUIRE(word_at(queue, buffer, 0) == 0);
    kiln_launch(queue, "add", kiln_range(1), args + 1, 2);
    FAILS(queue, KILN_ERROR_ARGUMENT, "(int* data): it takes a buffer, not a value");
    kiln_launch(queue, "add", kiln_range(1), args, 3);
    FAILS(queue, KILN_ERROR_ARGUMENT, "add(int* data, int amount) takes 2 arguments, not 3");
    kiln_launch(queue, "subtract", kiln_range(1), args, 2);
    FAILS(queue, KILN_ERROR_NOT_FOUND, "subtract");
    kiln_write(queue, buffer, 8, SIZE_MAX - 3, args);
    FAILS(queue, KILN_ERROR_ARGUMENT, "pass the end of a buffer of 16");
    kiln_copy(queue, buffer, 0, buffer, 4, 8);
    FAILS(queue, KILN_ERROR_ARGUMENT, "overlap");
    REQUIRE(!kiln_buffer_create(queue, SIZE_MAX / 2, NULL));
    FAILS(queue, KILN_ERROR_MEMORY, "passes the device's");

    kiln_set_build_options(queue, "-DOTHER=1");
    add(queue, buffer, 4, 1);
    FAILS(queue, KILN_ERROR_ARGUMENT, "OTHER");
    kiln_set_build_options(queue, NULL);
    add(queue, buffer, 4, 1);
    REQUIRE(word_at(queue, buffer, 3) == 1);
}

static void test_all(KilnBundle *bundle, uint32_t flags)
{
    KilnQueue *queue = open_queue(bundle, (KilnQueueOptions){ .flags = flags });
    const KilnNative *native = kiln_queue_native(queue);
    REQUIRE(kiln_queue_device(queue)->api == KILN_OPENCL ? native->cl_queue : native->vk_queue);
    kiln_prepare(queue, NULL);
    test_order(queue);
    test_large_transfer(queue);
    test_fill(queue);
    test_views_and_maps(queue);
    test_images(queue);
    test_mistakes(queue);
    kiln_queue_close(queue);

    queue = open_queue(bundle, (KilnQueueOptions){ .flags = flags | KILN_TIME_LAUNCHES });
    add(queue, kiln_buffer_create(queue, 1 << 20, NULL), 1 << 18, 1);
    double seconds = kiln_launch_seconds(queue);
    REQUIRE(seconds > 1e-6 && seconds < 60);
    kiln_launch(queue, "greet", kiln_range(0), (const KilnArg[]){ kiln_arg_value(&(int32_t){ 7 }, 4) }, 1);
    REQUIRE(kiln_launch_seconds(queue) == 0);
    kiln_launch(queue, "greet", kiln_range(1), (const KilnArg[]){ kiln_arg_value(&(int32_t){ 7 }, 4) }, 1);
    SUCCEEDS(queue);
    kiln_queue_close(queue);
}

#ifndef _WIN32
static void *work_alone(void *bundle)
{
    KilnQueue *queue = open_queue(bundle, (KilnQueueOptions){ .flags = KILN_ALWAYS_STAGE, .cache_folder = "shared" });
    test_order(queue);
    kiln_queue_close(queue);
    return NULL;
}

static void test_threads(KilnBundle *bundle)
{
    pthread_t threads[3];
    for (int i = 0; i < 3; i++)
        REQUIRE(pthread_create(&threads[i], NULL, work_alone, bundle) == 0);
    for (int i = 0; i < 3; i++)
        pthread_join(threads[i], NULL);
}
#endif

static void test_cache(KilnBundle *bundle, const char *folder)
{
    KilnQueue *queue = open_queue(bundle, (KilnQueueOptions){ .cache_folder = folder });
    KilnBuffer *buffer = kiln_buffer_create(queue, 4, NULL);
    add(queue, buffer, 1, 3);
    REQUIRE(word_at(queue, buffer, 0) == 3);
    kiln_queue_close(queue);
}

/* Prints the bits of a result that is denormal, unless the options have it flushed. */
static void test_options(KilnBundle *bundle, const char *folder, const char *options)
{
    KilnQueue *queue = open_queue(bundle, (KilnQueueOptions){ .cache_folder = folder, .build_options = options });
    KilnBuffer *buffer = kiln_buffer_create(queue, 4, &(float){ 0x1p-126F });
    kiln_launch(queue, "halve", kiln_range(1), (const KilnArg[]){ kiln_arg_buffer(buffer) }, 1);
    printf("%x\n", (unsigned)word_at(queue, buffer, 0));
    kiln_queue_close(queue);
}

static void test_variables(KilnBundle *bundle, const char *path)
{
    KilnBundle *bundles[] = { bundle, NULL };
    KilnQueue *queue;
    REQUIRE(!kiln_bundle_open_file(path, &bundles[1], NULL));
    REQUIRE(!kiln_queue_open(bundles, 2, &(KilnQueueOptions){ .cache_folder = "cache" }, &queue, NULL));
    KilnBuffer *buffer = kiln_buffer_create(queue, 4, NULL);
    kiln_launch(queue, "step_counter", kiln_range(1), NULL, 0);
    kiln_launch(queue, "read_counter", kiln_range(1), (const KilnArg[]){ kiln_arg_buffer(buffer) }, 1);
    add(queue, buffer, 1, 100);
    REQUIRE(word_at(queue, buffer, 0) == 111);
    kiln_launch(queue, "greet", kiln_range(1), (const KilnArg[]){ kiln_arg_value(&(int32_t){ 7 }, 4) }, 1);
    FAILS(queue, KILN_ERROR_ARGUMENT, "bundles 0 and 1 both have a kernel 'greet'");
    if (kiln_variant_kernel(kiln_bundle_variant(bundles[1], 0), "read_apart")) {
        kiln_launch(queue, "read_apart", kiln_range(1), (const KilnArg[]){ kiln_arg_buffer(buffer) }, 1);
        FAILS(queue, KILN_ERROR_NO_MATCH, "would not share");
    }
    kiln_queue_close(queue);
    kiln_bundle_close(bundles[1]);
}

static void test_without_devices(KilnBundle *bundle)
{
    KilnQueue *queue;
    KilnError error;
    REQUIRE(kiln_queue_open(&bundle, 1, NULL, &queue, &error) == KILN_ERROR_NO_MATCH && !queue);
    REQUIRE(strstr(error.message, "has no OpenCL or Vulkan device"));
}

int main(int argc, char **argv)
{
    KilnBundle *bundle;
    REQUIRE(argc >= 3 && !kiln_bundle_open_file(argv[1], &bundle, NULL));
    const char *mode = argv[2];
    if (strcmp(mode, "none") == 0)
        test_without_devices(bundle);
    else if (strcmp(mode, "cache") == 0)
        test_cache(bundle, argv[3]);
    else if (strcmp(mode, "options") == 0)
        test_options(bundle, argv[3], argv[4]);
    else if (strcmp(mode, "variables") == 0)
        test_variables(bundle, argv[3]);
#ifndef _WIN32
    else if (strcmp(mode, "threads") == 0)
        test_threads(bundle);
#endif
    else if (strcmp(mode, "plain") == 0)
        test_all(bundle, 0);
    else
        test_all(bundle, KILN_VALIDATE | (strcmp(mode, "staged") == 0 ? KILN_ALWAYS_STAGE : 0));
    kiln_bundle_close(bundle);
    return EXIT_SUCCESS;
}
