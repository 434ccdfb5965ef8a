/* Runs kernels on one device for the test runner, which a crash of the driver then cannot take down.
 *
 * usage: launcher DEVICE [--no-layers | --timed]
 *
 * Each line of input is a request, with tabs between its words:
 *   bundle FOLDER FILE [KERNEL]          loads the variant that suits the device, and answers with its index
 *   source FOLDER BUNDLE OPTIONS FILE... has the OpenCL driver compile the files, whose kernels are those of the bundle
 *   pipelines [X [Y [Z]]]                creates the Vulkan pipeline of every kernel, for this work-group size
 *   run WORD...  /  expect WORD...       as in tests/README.md
 *   again                                repeats the last launch, and answers with the CPU seconds that it took
 *   time                                 the same, with the seconds on the device; this needs --timed
 *   spent                                answers with the CPU seconds of this process and its children so far
 *   save BUFFER FILE                     writes a result of the last launch
 * The answer follows what the kernel printed, between two record separators: "ok", "unfit" or "failed", and a text. */
#include "config.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "driver/file.h"
#include "tests/harness/expect.h"
#include "util/error.h"
#ifdef HAVE_OPENCL
#include "runtime/compute/opencl.h"
#include "runtime/opencl/build_log.h"
#endif
#ifdef HAVE_VULKAN
#include "runtime/compute/vulkan.h"
#endif

typedef struct Launcher {
    KilnQueueOptions options;
    Arena bundle_arena, launch_arena;
    KilnBundle *bundle;
    KilnQueue *queue;
    const KilnVariant *variant; /* NULL until there are kernels to launch */
    Launch launch;
    char answer[32];
} Launcher;

static void forget_launch(Launcher *launcher)
{
    launch_release(&launcher->launch);
    arena_release(&launcher->launch_arena);
    launcher->launch = (Launch){ 0 };
}

static void unload(Launcher *launcher)
{
    forget_launch(launcher);
    kiln_queue_close(launcher->queue);
    kiln_bundle_close(launcher->bundle);
    arena_release(&launcher->bundle_arena);
    *launcher = (Launcher){ .options = launcher->options };
}

static KilnStatus open_bundle(Launcher *launcher, const Words *words, KilnError *error)
{
    unload(launcher);
    if (chdir(words->items[0]) != 0)
        return ERROR_SET(error, KILN_ERROR_IO, "cannot enter '%s': %s", words->items[0], strerror(errno));
    return kiln_bundle_open_file(words->items[1], &launcher->bundle, error);
}

static KilnStatus load_bundle(Launcher *launcher, const Words *words, KilnError *error)
{
    KilnStatus status = open_bundle(launcher, words, error);
    if (!status)
        status = kiln_queue_open(&launcher->bundle, 1, &launcher->options, &launcher->queue, error);
    if (status)
        return status;
    /* One build of all the kernels costs OpenCL drivers less than a build of each. */
    if (launcher->options.device->api == KILN_OPENCL &&
        kiln_prepare(launcher->queue, words->count > 2 ? words->items[2] : NULL))
        return kiln_wait(launcher->queue, error);
    launcher->variant = kiln_queue_variant(launcher->queue, 0);
    snprintf(launcher->answer, sizeof launcher->answer, "%zu", launcher->variant->index);
    return KILN_OK;
}

#ifdef HAVE_OPENCL
static KilnStatus build_source(KilnQueue *queue, const Words *texts, const char *options, cl_program *program)
{
    const KilnNative *native = kiln_queue_native(queue);
    cl_int code;
    *program = CL(clCreateProgramWithSource)(native->cl_context, texts->count, texts->items, NULL, &code);
    if (opencl_check(queue, code, "clCreateProgramWithSource") ||
        !OPENCL_CALL(queue, clBuildProgram, *program, 0, NULL, options, NULL, NULL))
        return queue->error.status;
    build_log_append(*program, native->cl_device, &queue->error);
    CL(clReleaseProgram)(*program);
    return queue->error.status;
}

static KilnStatus load_source(Launcher *launcher, const Words *words, KilnError *error)
{
    KilnStatus status = open_bundle(launcher, words, error);
    if (!status)
        status = kiln_queue_open(NULL, 0, &launcher->options, &launcher->queue, error);
    if (status)
        return status;
    Words texts = { 0 };
    for (uint32_t i = 3; i < words->count; i++) {
        Bytes text;
        if (file_try_read(&launcher->bundle_arena, words->items[i], &text) != 0)
            return ERROR_SET(error, KILN_ERROR_IO, "cannot read '%s'", words->items[i]);
        VEC_PUSH(&launcher->bundle_arena, &texts, text.data);
    }
    cl_program program;
    const KilnVariant *signatures = kiln_bundle_variant(launcher->bundle, 0);
    if (!build_source(launcher->queue, &texts, words->items[2], &program) &&
        !opencl_adopt_program(launcher->queue, program, signatures))
        launcher->variant = signatures;
    return kiln_wait(launcher->queue, error);
}
#endif

#ifdef HAVE_VULKAN
static KilnStatus create_pipeline(KilnVulkanProgram *program, const KilnKernel *signature, const KilnVulkanRange *range,
                                  KilnError *error)
{
    enum { LOCAL_BYTES = 1024 };
    KilnVulkanKernel *kernel;
    KilnStatus status = kiln_vulkan_kernel(program, signature->name, &kernel, error);
    for (uint32_t i = 0; i < signature->argument_count && !status; i++)
        if (signature->arguments[i]->kind == KILN_ARGUMENT_LOCAL)
            status = kiln_vulkan_set_local(kernel, i, LOCAL_BYTES, error);
    return status ? status : kiln_vulkan_pipeline(kernel, range, NULL, NULL, error);
}

static KilnStatus create_pipelines(Launcher *launcher, const Words *words, KilnError *error)
{
    /* Every work-group size divides an empty range. */
    KilnVulkanRange range = { .dimensions = 3 };
    for (uint32_t i = 0; i < 3 && words->count; i++)
        range.local_size[i] = i < words->count ? (uint32_t)strtoul(words->items[i], NULL, 10) : 1;
    if (launcher->options.device->api != KILN_VULKAN)
        return ERROR_SET(error, KILN_ERROR_ARGUMENT, "only Vulkan has pipelines");
    const VulkanProgram *program = (VulkanProgram *)launcher->queue->configuration->programs;
    KilnStatus status = KILN_OK;
    for (size_t i = 0; i < launcher->variant->kernel_count && !status; i++)
        status = create_pipeline(program->handle, launcher->variant->kernels[i], &range, error);
    return status ? status : kiln_wait(launcher->queue, error);
}
#endif

static KilnStatus set_parameters(Launcher *launcher, const char *options, KilnError *error)
{
    if (kiln_set_build_options(launcher->queue, options))
        return kiln_wait(launcher->queue, error);
    launcher->variant = kiln_queue_variant(launcher->queue, 0);
    return KILN_OK;
}

static KilnStatus run(Launcher *launcher, const Words *words, KilnError *error)
{
    static const Option options[] = { LAUNCH_OPTIONS, { 0 } };
    Arena arena = { 0 };
    CommandLine line = { 0 };
    Launch launch = { 0 }, *previous = launcher->launch.arguments ? &launcher->launch : NULL;
    KilnStatus status =
        options_parse(&arena, options, words, &line)
            ? set_parameters(launcher, words_build_options(&arena, &line, LAUNCH_PARAMETER), error)
            : ERROR_SET(error, KILN_ERROR_ARGUMENT, "the options of a launch are --global, --local, --offset and -D");
    if (!status)
        status = launch_parse(&arena, launcher->variant, &line, 0, previous, &launch, error);
    forget_launch(launcher);
    launcher->launch_arena = arena;
    launcher->launch = launch;
    return status ? status : launch_run(&launcher->launch_arena, launcher->queue, &launcher->launch, error);
}

static KilnStatus run_again(Launcher *launcher, const Words *words, KilnError *error)
{
    (void)words;
    Launch *launch = &launcher->launch;
    KilnStatus status = launch_run(&launcher->launch_arena, launcher->queue, launch, error);
    snprintf(launcher->answer, sizeof launcher->answer, "%.9f", launch->cpu_seconds);
    return status;
}

static KilnStatus tell_time(Launcher *launcher, const Words *words, KilnError *error)
{
    KilnStatus status = run_again(launcher, words, error);
    snprintf(launcher->answer, sizeof launcher->answer, "%.9f", kiln_launch_seconds(launcher->queue));
    return status ? status : kiln_wait(launcher->queue, error);
}

static double cpu_seconds(int who)
{
    struct rusage usage;
    getrusage(who, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           1e-6 * (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
}

static KilnStatus tell_spent(Launcher *launcher, const Words *words, KilnError *error)
{
    (void)words;
    (void)error;
    snprintf(launcher->answer, sizeof launcher->answer, "%.6f",
             cpu_seconds(RUSAGE_SELF) + cpu_seconds(RUSAGE_CHILDREN));
    return KILN_OK;
}

static KilnStatus expect(Launcher *launcher, const Words *words, KilnError *error)
{
    return expect_check(&launcher->launch_arena, &launcher->launch, words, error);
}

static KilnStatus save(Launcher *launcher, const Words *words, KilnError *error)
{
    Values results;
    KilnStatus status = expect_select(&launcher->launch_arena, &launcher->launch, words->items[0], &results, error);
    if (!status && !file_write(words->items[1], results.bytes, results.size))
        return ERROR_SET(error, KILN_ERROR_IO, "cannot write '%s'", words->items[1]);
    return status;
}

typedef struct Request {
    const char *name;
    KilnStatus (*serve)(Launcher *launcher, const Words *words, KilnError *error);
    uint32_t least_words;
    bool needs_kernels, needs_launch;
} Request;

static const Request requests[] = {
    { "bundle", load_bundle, 2 },
#ifdef HAVE_OPENCL
    { "source", load_source, 4 },
#endif
#ifdef HAVE_VULKAN
    { "pipelines", create_pipelines, 0, .needs_kernels = true },
#endif
    { "run", run, 0, .needs_kernels = true },
    { "again", run_again, 0, .needs_launch = true },
    { "time", tell_time, 0, .needs_launch = true },
    { "spent", tell_spent, 0 },
    { "expect", expect, 0, .needs_launch = true },
    { "save", save, 2, .needs_launch = true },
};

static KilnStatus serve(Arena *arena, Launcher *launcher, char *line, KilnError *error)
{
    Words words = { 0 };
    line[strcspn(line, "\n")] = '\0';
    const char *name = strsep(&line, "\t");
    while (line)
        VEC_PUSH(arena, &words, strsep(&line, "\t"));
    for (const Request *request = requests; request < requests + COUNT_OF(requests); request++) {
        bool is_ready =
            (!request->needs_kernels || launcher->variant) && (!request->needs_launch || launcher->launch.arguments);
        if (strcmp(request->name, name) == 0 && words.count >= request->least_words && is_ready)
            return request->serve(launcher, &words, error);
    }
    return ERROR_SET(error, KILN_ERROR_ARGUMENT, "the launcher cannot '%s' now", name);
}

int main(int argc, char **argv)
{
    Arena arena = { 0 };
    KilnDevices *devices;
    KilnError error;
    if (kiln_devices_open(argc > 1 ? argv[1] : "vulkan", argc < 3 ? KILN_VALIDATE : 0, &devices, &error)) {
        fprintf(stderr, "%s\n", error.message);
        arena_release(&arena);
        return EXIT_FAILURE;
    }
    bool is_timed = argc > 2 && strcmp(argv[2], "--timed") == 0;
    Launcher launcher = { .options = { .device = kiln_device(devices, 0),
                                       .flags = is_timed ? KILN_TIME_LAUNCHES : 0 } };
    char *line = NULL;
    for (size_t capacity = 0; getline(&line, &capacity, stdin) > 0; launcher.answer[0] = '\0') {
        KilnStatus status = serve(&arena, &launcher, line, &error);
        if (status)
            printf("\x1e%s %s\x1e", status == KILN_ERROR_NO_MATCH ? "unfit" : "failed", error.message);
        else
            printf("\x1eok %s\x1e", launcher.answer);
        fflush(stdout);
    }
    free(line);
    unload(&launcher);
    kiln_devices_close(devices);
    arena_release(&arena);
    return EXIT_SUCCESS;
}
