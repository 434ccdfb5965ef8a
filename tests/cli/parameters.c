/* Sets parameters by name in a queue of two bundles, for test_parameters.py.
 *
 * usage: parameters DEVICE BUNDLE OTHER_BUNDLE */
#include <kiln/compute.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) \
    ((condition) ? (void)0 : (fprintf(stderr, "line %d: %s\n", __LINE__, error.message), exit(EXIT_FAILURE)))

static bool gives(KilnQueue *queue, KilnBuffer *buffer, const char *kernel, const void *expected)
{
    KilnError error;
    uint32_t result = 0;
    KilnArg arg = kiln_arg_buffer(buffer);
    kiln_launch(queue, kernel, kiln_range(1), &arg, 1);
    kiln_read(queue, buffer, 0, sizeof result, &result);
    CHECK(!kiln_wait(queue, &error));
    return memcmp(&result, expected, sizeof result) == 0;
}

int main(int argc, char **argv)
{
    KilnError error = { 0 };
    KilnBundle *bundles[2];
    KilnQueue *queue;
    CHECK(argc == 4 && !kiln_bundle_open_file(argv[2], &bundles[0], &error) &&
          !kiln_bundle_open_file(argv[3], &bundles[1], &error));
    CHECK(kiln_bundle_parameter(bundles[0], "TILE")->value_count == 2 && !kiln_bundle_parameter(bundles[0], "TIL"));
    KilnQueueOptions options = { argv[1], .cache_folder = "cache", .build_options = "-D N=1 -DGAIN=2" };
    CHECK(!kiln_queue_open(bundles, 2, &options, &queue, &error));
    KilnBuffer *buffer = kiln_buffer_create(queue, sizeof(uint32_t), NULL);
    CHECK(gives(queue, buffer, "k", &(int){ 33 }) && gives(queue, buffer, "other", &(float){ 2 }));

    kiln_set_parameter(queue, "N", "-2");
    CHECK(gives(queue, buffer, "k", &(int){ 30 }));
    kiln_set_parameter(queue, "TILE", "32");
    kiln_set_parameter(queue, "GAIN", "0.1");
    CHECK(gives(queue, buffer, "k", &(int){ 126 }) && gives(queue, buffer, "other", &(float){ 0.1F }));

    /* A value is one word, and one that is refused changes nothing. */
    kiln_set_parameter(queue, "N", "1 -DTILE=8");
    CHECK(kiln_wait(queue, &error) == KILN_ERROR_ARGUMENT && strstr(error.message, "not '1 -DTILE=8'"));
    kiln_set_parameter(queue, "M", "1");
    CHECK(kiln_wait(queue, &error) == KILN_ERROR_NOT_FOUND);
    kiln_set_build_options(queue, "-UN");
    CHECK(kiln_wait(queue, &error) == KILN_ERROR_ARGUMENT);
    CHECK(gives(queue, buffer, "k", &(int){ 126 }));

    kiln_queue_close(queue);
    kiln_bundle_close(bundles[0]);
    kiln_bundle_close(bundles[1]);
    return EXIT_SUCCESS;
}
