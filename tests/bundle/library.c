/* libkiln as an application uses it: files, mistakes, and threads that share a bundle and a profile.
 *
 * usage: library BUNDLE, in a scratch folder */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tests/bundle/support.h"

enum { THREADS = 8, ROUNDS = 50 };

typedef struct Shared {
    const KilnBundle *bundle;
    const KilnProfile *profile;
    const KilnVariant *variant;
    uint64_t descriptions, code;
} Shared;

static void *use_bundle(void *argument)
{
    const Shared *shared = argument;
    for (unsigned i = 0; i < ROUNDS; i++) {
        const KilnVariant *variant;
        uint64_t code;
        REQUIRE(kiln_bundle_select(shared->bundle, shared->profile, &variant, NULL) == KILN_OK);
        REQUIRE(variant == shared->variant);
        REQUIRE(support_hash_code(variant, &code, NULL) == KILN_OK && code == shared->code);
        REQUIRE(support_hash_descriptions(shared->bundle) == shared->descriptions);
        REQUIRE(kiln_bundle_verify(shared->bundle, NULL) == KILN_OK);
    }
    return NULL;
}

static void test_threads(const KilnBundle *bundle)
{
    KilnProfile *profile = support_profile(KILN_OPENCL, "cl_khr_fp16");
    Shared shared = { bundle, profile, .descriptions = support_hash_descriptions(bundle) };
    REQUIRE(kiln_bundle_select(bundle, profile, &shared.variant, NULL) == KILN_OK);
    REQUIRE(strcmp(shared.variant->target, "opencl3.0+cl_khr_fp16") == 0);
    REQUIRE(support_hash_code(shared.variant, &shared.code, NULL) == KILN_OK);
    pthread_t threads[THREADS];
    for (unsigned i = 0; i < THREADS; i++)
        REQUIRE(pthread_create(&threads[i], NULL, use_bundle, &shared) == 0);
    for (unsigned i = 0; i < THREADS; i++)
        REQUIRE(pthread_join(threads[i], NULL) == 0);
    kiln_profile_destroy(profile);
}

static void test_questions(const KilnBundle *bundle)
{
    REQUIRE(strcmp(kiln_bundle_metadata(bundle, "purpose"), "fixture") == 0 && !kiln_bundle_metadata(bundle, "other"));
    REQUIRE(!kiln_bundle_variant(bundle, kiln_bundle_variant_count(bundle)));
    const KilnVariant *variant = kiln_bundle_variant(bundle, 0);
    const KilnKernel *kernel = kiln_variant_kernel(variant, "smooth");
    REQUIRE(kernel && kernel->argument_count == 4 && kernel->required_size[0] == 4);
    REQUIRE(kernel->arguments[2]->kind == KILN_ARGUMENT_LOCAL && kernel->arguments[3]->size == 8);
    REQUIRE(!kiln_variant_kernel(variant, "smoot"));

    KilnError error;
    KilnProfile *profile = support_profile(KILN_VULKAN, NULL);
    REQUIRE(kiln_variant_check(variant, profile, &error) == KILN_ERROR_NO_MATCH);
    REQUIRE(strcmp(error.message, "variant 0 (opencl3.0) is for OpenCL") == 0);
    KilnProfile *empty;
    REQUIRE(kiln_profile_create(KILN_VULKAN, NULL, NULL, 0, &empty, NULL) == KILN_OK);
    REQUIRE(kiln_bundle_select(bundle, empty, &variant, &error) == KILN_ERROR_NO_MATCH && !variant);
    REQUIRE(strstr(error.message, "bundle\n  variant 4 (vulkan1.1) needs") &&
            strstr(error.message, "variant 6 (source)"));
    kiln_profile_destroy(empty);
    REQUIRE(kiln_profile_has(profile, KILN_TRAIT_SPIRV_VERSION, NULL, KILN_MAKE_VERSION(1, 6)));
    /* Vulkan 1.3 guarantees it, but this device was not created with it. */
    REQUIRE(!kiln_profile_has(profile, KILN_TRAIT_FEATURE, "bufferDeviceAddress", 0));
    kiln_profile_destroy(profile);
}

static void test_mistakes(void)
{
    KilnError error;
    KilnBundle *bundle;
    KilnProfile *profile;
    const KilnVariant *variant;
    void *code;
    REQUIRE(kiln_bundle_open_file("absent.kfb", &bundle, &error) == KILN_ERROR_IO && !bundle);
    REQUIRE(strstr(error.message, "absent.kfb: No such file"));
    REQUIRE(mkfifo("fifo", S_IRWXU) == 0 && kiln_bundle_open_file("fifo", &bundle, NULL) == KILN_ERROR_IO);
    REQUIRE(kiln_bundle_open_file(NULL, &bundle, &error) == KILN_ERROR_ARGUMENT);
    REQUIRE(kiln_bundle_open_memory(NULL, 1, &bundle, NULL) == KILN_ERROR_ARGUMENT);
    REQUIRE(kiln_bundle_select(NULL, NULL, &variant, NULL) == KILN_ERROR_ARGUMENT && !variant);
    REQUIRE(kiln_variant_inflate(NULL, &code, NULL) == KILN_ERROR_ARGUMENT && !code);
    REQUIRE(kiln_profile_create((KilnApi)0, "none", NULL, 0, &profile, NULL) == KILN_ERROR_ARGUMENT && !profile);
    REQUIRE(strcmp(kiln_status_name(KILN_ERROR_BUILD), "KILN_ERROR_BUILD") == 0 && *kiln_version());

    char long_path[2 * sizeof error.message] = { 0 };
    memset(long_path, 'x', sizeof long_path - 1);
    REQUIRE(kiln_bundle_open_file(long_path, &bundle, &error) == KILN_ERROR_IO);
    REQUIRE(strcmp(error.message + sizeof error.message - sizeof "x...", "x...") == 0);
}

static void test_file_cut_short_while_open(const uint8_t *data, size_t size)
{
    FILE *copy = fopen("copy.kfb", "wb");
    REQUIRE(copy && fwrite(data, 1, size, copy) == size && fclose(copy) == 0);
    KilnBundle *bundle;
    REQUIRE(kiln_bundle_open_file("copy.kfb", &bundle, NULL) == KILN_OK && truncate("copy.kfb", 0) == 0);
    void *code;
    REQUIRE(kiln_variant_inflate(kiln_bundle_variant(bundle, 0), &code, NULL) == KILN_ERROR_DAMAGED);
    kiln_bundle_close(bundle);
}

int main(int argc, char **argv)
{
    REQUIRE(argc == 2);
    size_t size;
    uint8_t *data = support_read(argv[1], &size);
    KilnBundle *bundles[2];
    REQUIRE(kiln_bundle_open_file(argv[1], &bundles[0], NULL) == KILN_OK);
    REQUIRE(kiln_bundle_open_memory(data, size, &bundles[1], NULL) == KILN_OK);
    for (unsigned i = 0; i < 2; i++) {
        test_questions(bundles[i]);
        test_threads(bundles[i]);
        kiln_bundle_close(bundles[i]);
    }
    test_mistakes();
    test_file_cut_short_while_open(data, size);
    free(data);
    return 0;
}
