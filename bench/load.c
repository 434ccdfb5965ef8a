/* usage: load BUNDLE [FEATURE]...
 *
 * Prints the median CPU microseconds of opening the bundle, and with features, of describing an OpenCL device that has
 * them and selecting, and of inflating; then the size of that code. */
#include <kiln/kiln.h>

#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { ROUNDS = 301, MAX_TRAITS = 64 };
enum { OPEN, SELECT, INFLATE, STAGES };

/* The time since the last call. */
static double lap(struct timespec *last)
{
    struct timespec before = *last;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, last);
    return (double)(last->tv_sec - before.tv_sec) * 1e6 + (double)(last->tv_nsec - before.tv_nsec) / 1e3;
}

static int compare_times(const void *first, const void *second)
{
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

int main(int argc, char **argv)
{
    KilnTrait traits[MAX_TRAITS] = { { KILN_TRAIT_API_VERSION, "", KILN_MAKE_VERSION(3, 0) },
                                     { KILN_TRAIT_SPIRV_VERSION, "", KILN_MAKE_VERSION(1, 0) },
                                     { KILN_TRAIT_ADDRESS_BITS, "", 64 } };
    size_t trait_count = 3, code_size = 0;
    if (argc < 2 || argc > MAX_TRAITS - 3)
        errx(2, "usage: load BUNDLE [FEATURE]...");
    for (int i = 2; i < argc; i++)
        traits[trait_count++] = (KilnTrait){ KILN_TRAIT_FEATURE, argv[i] };

    double times[STAGES][ROUNDS];
    for (unsigned round = 0; round < ROUNDS; round++) {
        KilnError error;
        KilnBundle *bundle;
        KilnProfile *profile = NULL;
        const KilnVariant *variant = NULL;
        void *code = NULL;
        struct timespec clock = { 0 };
        lap(&clock);
        if (kiln_bundle_open_file(argv[1], &bundle, &error))
            errx(1, "%s", error.message);
        times[OPEN][round] = lap(&clock);
        if (argc > 2 && (kiln_profile_create(KILN_OPENCL, "device", traits, trait_count, &profile, &error) ||
                         kiln_bundle_select(bundle, profile, &variant, &error)))
            errx(1, "%s", error.message);
        times[SELECT][round] = lap(&clock);
        if (variant && kiln_variant_inflate(variant, &code, &error))
            errx(1, "%s", error.message);
        times[INFLATE][round] = lap(&clock);
        code_size = variant ? variant->code_size : 0;
        kiln_code_free(code);
        kiln_profile_destroy(profile);
        kiln_bundle_close(bundle);
    }
    for (unsigned stage = 0; stage < STAGES; stage++) {
        qsort(times[stage], ROUNDS, sizeof(double), compare_times);
        printf("%.0f ", times[stage][ROUNDS / 2]);
    }
    printf("%zu\n", code_size);
    return 0;
}
