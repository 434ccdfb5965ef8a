/* libkiln-compute beside tuned code on the bare API, on the same device. bench/host.py runs it.
 *
 * usage: compute BUNDLE plain|staged TURNS     prints a line for each turn: the job's name, kiln's CPU seconds and the
 * API's compute BUNDLE start FOLDER           starts as an application would, and loads each kernel through a cache */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "runtime/compute/opencl.h"
#include "runtime/compute/vulkan.h"

enum { LAUNCHES = 10000, ITEMS = 64, SIZE = 256 << 20 };

typedef struct Bench {
    KilnQueue *queue;
    KilnBuffer *small, *large;
    uint8_t *bytes;
    /* The bare API's */
    VulkanQueue *vulkan;
    Resource *staging;
} Bench;

static void wait_or_exit(KilnQueue *queue)
{
    KilnError error;
    if (kiln_wait(queue, &error)) {
        fprintf(stderr, "%s\n", error.message);
        exit(EXIT_FAILURE);
    }
}

static void require(bool holds)
{
    if (!holds) {
        fputs("a call failed, or a result is wrong\n", stderr);
        exit(EXIT_FAILURE);
    }
}

/* ---- Through kiln ---- */

static void launch(const Bench *bench)
{
    KilnArg arg = kiln_arg_buffer(bench->small);
    for (int i = 0; i < LAUNCHES; i++)
        kiln_launch(bench->queue, "count", kiln_grouped(kiln_range(ITEMS), ITEMS, 1, 1), &arg, 1);
    wait_or_exit(bench->queue);
}

static void upload(const Bench *bench)
{
    kiln_write(bench->queue, bench->large, 0, SIZE, bench->bytes);
    wait_or_exit(bench->queue);
}

static void download(const Bench *bench)
{
    kiln_read(bench->queue, bench->large, 0, SIZE, bench->bytes);
    wait_or_exit(bench->queue);
}

/* ---- OpenCL: the arguments are set once, and transfers block ---- */

static void opencl_launch(const Bench *bench)
{
    cl_command_queue queue = bench->queue->native.cl_queue;
    cl_kernel kernel = ((OpenclKernel *)bench->queue->configuration->programs->kernels)->handle;
    const OpenclCalls calls = *opencl_calls();
    const size_t size = ITEMS;
    for (int i = 0; i < LAUNCHES; i++)
        calls.clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &size, &size, 0, NULL, NULL);
    require(!calls.clFinish(queue));
}

static void opencl_upload(const Bench *bench)
{
    cl_mem buffer = *(const cl_mem *)kiln_buffer_native(bench->large);
    require(!CL(clEnqueueWriteBuffer)(bench->queue->native.cl_queue, buffer, CL_TRUE, 0, SIZE, bench->bytes, 0, NULL,
                                      NULL));
}

static void opencl_download(const Bench *bench)
{
    cl_mem buffer = *(const cl_mem *)kiln_buffer_native(bench->large);
    require(
        !CL(clEnqueueReadBuffer)(bench->queue->native.cl_queue, buffer, CL_TRUE, 0, SIZE, bench->bytes, 0, NULL, NULL));
}

/* ---- Vulkan: one command buffer, in which all is bound once; one mapping, or one staging buffer for all the bytes
 * ---- */

static void vulkan_launch(const Bench *bench)
{
    const VulkanDevice *device = &bench->vulkan->device;
    VkCommandBuffer commands = submissions_record(bench->vulkan);
    KilnVulkanKernel *kernel;
    KilnVulkanProgram *program = ((VulkanProgram *)bench->queue->configuration->programs)->handle;
    /* The first dispatch binds. */
    require(commands && !kiln_vulkan_kernel(program, "count", &kernel, NULL) &&
            !kiln_vulkan_dispatch(kernel, commands, &(KilnVulkanRange){ 1, { ITEMS }, { ITEMS } }, NULL));
    VkMemoryBarrier barrier = { VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL, VK_ACCESS_SHADER_WRITE_BIT,
                                VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_SHADER_WRITE_BIT };
    for (int i = 1; i < LAUNCHES; i++) {
        device->vkCmdDispatch(commands, 1, 1, 1);
        device->vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                                     VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, 0, 1, &barrier, 0, NULL, 0, NULL);
    }
    require(!submissions_drain(bench->vulkan));
}

static void copy_all(const Bench *bench, const Resource *to, const Resource *from)
{
    bench->vulkan->device.vkCmdCopyBuffer(submissions_record(bench->vulkan), from->buffer, to->buffer, 1,
                                          &(VkBufferCopy){ .size = SIZE });
    require(!submissions_drain(bench->vulkan));
}

static void vulkan_upload(const Bench *bench)
{
    memcpy((bench->staging ? bench->staging : resource_of(bench->large))->allocation.bytes, bench->bytes, SIZE);
    if (bench->staging)
        copy_all(bench, resource_of(bench->large), bench->staging);
}

static void vulkan_download(const Bench *bench)
{
    if (bench->staging)
        copy_all(bench, bench->staging, resource_of(bench->large));
    memcpy(bench->bytes, (bench->staging ? bench->staging : resource_of(bench->large))->allocation.bytes, SIZE);
}

/* ---- Measuring ---- */

typedef void Job(const Bench *bench);

static double cpu_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

/* The two take turns, after a round that warms them up. */
static void compare(const Bench *bench, const char *name, Job *ours, Job *bare, long turns)
{
    for (long round = 0; round <= turns; round++) {
        double start = cpu_seconds();
        ours(bench);
        double middle = cpu_seconds();
        bare(bench);
        if (round)
            printf("%s %f %f\n", name, middle - start, cpu_seconds() - middle);
    }
}

static void compare_all(KilnQueue *queue, long turns)
{
    Bench bench = { queue, kiln_buffer_create(queue, ITEMS * sizeof(uint32_t), NULL),
                    kiln_buffer_create(queue, SIZE, NULL), malloc(SIZE) };
    wait_or_exit(queue);
    require(bench.bytes);
    memset(bench.bytes, 1, SIZE);
    bool is_vulkan = kiln_queue_device(queue)->api == KILN_VULKAN;
    bench.vulkan = is_vulkan ? (VulkanQueue *)queue : NULL;
    if (is_vulkan && !resource_of(bench.large)->allocation.bytes)
        require((bench.staging = resource_create_buffer(bench.vulkan, MEMORY_HOST, 0, SIZE)));
    compare(&bench, "launches", launch, is_vulkan ? vulkan_launch : opencl_launch, turns);
    compare(&bench, "write", upload, is_vulkan ? vulkan_upload : opencl_upload, turns);
    compare(&bench, "read", download, is_vulkan ? vulkan_download : opencl_download, turns);
    uint32_t count;
    require(!kiln_read(queue, bench.small, 0, sizeof count, &count) && count == 2 * LAUNCHES * (turns + 1) &&
            bench.bytes[SIZE - 1] == 1);
    if (bench.staging)
        resource_retire(bench.vulkan, bench.staging);
    free(bench.bytes);
}

int main(int argc, char **argv)
{
    KilnBundle *bundle;
    KilnQueue *queue;
    require(argc == 4 && !kiln_bundle_open_file(argv[1], &bundle, NULL));
    bool starts = strcmp(argv[2], "start") == 0;
    KilnQueueOptions options = { .cache_folder = starts ? argv[3] : NULL,
                                 .flags = strcmp(argv[2], "staged") == 0 ? KILN_ALWAYS_STAGE : 0 };
    require(!kiln_queue_open(&bundle, 1, &options, &queue, NULL));
    const KilnVariant *variant = kiln_queue_variant(queue, 0);
    for (size_t i = 0; starts && i < variant->kernel_count; i++)
        kiln_prepare(queue, variant->kernels[i]->name);
    if (!starts)
        compare_all(queue, strtol(argv[3], NULL, 10));
    wait_or_exit(queue);
    kiln_queue_close(queue);
    kiln_bundle_close(bundle);
    return EXIT_SUCCESS;
}
