/* usage: entropy FILE...
 *
 * Prints the Shannon entropy of each file's bytes, which the first OpenCL device counts. The bundle is linked in. */
#define CL_TARGET_OPENCL_VERSION 120
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <kiln/opencl.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "bins.h"
#include "histogram_kfb.h"

enum { CHUNK_SIZE = 1 << 22, GROUP_COUNT = 64 };

typedef struct Counter {
    cl_command_queue queue;
    cl_kernel kernel;
    cl_mem totals, bytes;
} Counter;

static void check(cl_int code, const char *what)
{
    if (code != CL_SUCCESS) {
        fprintf(stderr, "entropy: %s failed with OpenCL error %d\n", what, code);
        exit(EXIT_FAILURE);
    }
}

static cl_program load_program(cl_context context, cl_device_id device)
{
    KilnBundle *bundle = NULL;
    cl_program program = NULL;
    KilnError error;
    if (kiln_bundle_open_memory(histogram_kfb, histogram_kfb_size, &bundle, &error) ||
        kiln_opencl_load(bundle, context, device, &program, NULL, &error)) {
        fprintf(stderr, "entropy: %s\n", error.message);
        exit(EXIT_FAILURE);
    }
    kiln_bundle_close(bundle);
    return program;
}

/* What it creates lasts until the program ends. */
static Counter open_counter(void)
{
    cl_platform_id platform;
    cl_device_id device;
    cl_int code;
    check(clGetPlatformIDs(1, &platform, NULL), "finding a platform");
    check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_DEFAULT, 1, &device, NULL), "finding a device");
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &code);
    check(code, "creating a context");
    Counter counter = { .queue = clCreateCommandQueue(context, device, 0, &code) };
    check(code, "creating a queue");
    counter.kernel = clCreateKernel(load_program(context, device), "histogram", &code);
    check(code, "creating the kernel");
    counter.totals = clCreateBuffer(context, CL_MEM_READ_WRITE, BIN_COUNT * sizeof(cl_uint), NULL, &code);
    check(code, "creating a buffer");
    counter.bytes = clCreateBuffer(context, CL_MEM_READ_ONLY, CHUNK_SIZE, NULL, &code);
    check(code, "creating a buffer");
    check(clSetKernelArg(counter.kernel, 0, sizeof(cl_mem), &counter.totals), "setting an argument");
    check(clSetKernelArg(counter.kernel, 1, sizeof(cl_mem), &counter.bytes), "setting an argument");
    return counter;
}

static void count_chunk(const Counter *counter, const void *chunk, cl_uint size, double *totals)
{
    cl_uint counts[BIN_COUNT] = { 0 };
    size_t local = GROUP_SIZE, global = GROUP_COUNT * local;
    cl_command_queue queue = counter->queue;
    check(clEnqueueWriteBuffer(queue, counter->totals, CL_TRUE, 0, sizeof counts, counts, 0, NULL, NULL), "writing");
    check(clEnqueueWriteBuffer(queue, counter->bytes, CL_FALSE, 0, size, chunk, 0, NULL, NULL), "writing");
    check(clSetKernelArg(counter->kernel, 2, sizeof size, &size), "setting an argument");
    check(clEnqueueNDRangeKernel(queue, counter->kernel, 1, NULL, &global, &local, 0, NULL, NULL), "the launch");
    check(clEnqueueReadBuffer(queue, counter->totals, CL_TRUE, 0, sizeof counts, counts, 0, NULL, NULL), "reading");
    for (int bin = 0; bin < BIN_COUNT; bin++)
        totals[bin] += counts[bin];
}

static bool print_entropy(const Counter *counter, const char *path)
{
    static unsigned char chunk[CHUNK_SIZE];
    double totals[BIN_COUNT] = { 0 }, size = 0, bits = 0;
    FILE *file = fopen(path, "rb");
    for (size_t count; file && (count = fread(chunk, 1, sizeof chunk, file)); size += (double)count)
        count_chunk(counter, chunk, (cl_uint)count, totals);
    bool ok = file && !ferror(file);
    for (int bin = 0; bin < BIN_COUNT; bin++)
        bits += totals[bin] > 0 ? totals[bin] / size * log2(size / totals[bin]) : 0;
    if (ok)
        printf("%.4f bits a byte  %s\n", bits, path);
    else
        perror(path);
    if (file)
        fclose(file);
    return ok;
}

int main(int argc, char **argv)
{
    if (argc < 2) {
        fputs("usage: entropy FILE...\n", stderr);
        return EXIT_FAILURE;
    }
    Counter counter = open_counter();
    bool ok = true;
    for (int i = 1; i < argc; i++)
        ok &= print_entropy(&counter, argv[i]);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
