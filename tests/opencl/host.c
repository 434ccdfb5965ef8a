/* What needs more of an OpenCL host than a kernel test has: pipes, clLinkProgram and the module that the driver was
 * given. It prints the kernels' results, for test_host.py to compare.
 *
 * usage: host pipes BUNDLE, host debug BUNDLE, or host link BUNDLE... */
#define CL_TARGET_OPENCL_VERSION 300
#include <kiln/opencl.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { RESULTS = 4, MAX_PROGRAMS = 2, PACKET_SIZE = 16, PIPE_PACKETS = 8, PRODUCERS = 4 };

typedef struct Host {
    cl_device_id device;
    cl_context context;
    cl_command_queue queue;
    cl_mem results;
} Host;

static void require(bool holds, const char *what)
{
    if (holds)
        return;
    (void)fprintf(stderr, "failed: %s\n", what);
    exit(EXIT_FAILURE);
}

#define CALL(function, ...) require(function(__VA_ARGS__) == CL_SUCCESS, #function)

static Host open_host(void)
{
    Host host;
    cl_platform_id platform;
    float zeros[RESULTS] = { 0 };
    CALL(clGetPlatformIDs, 1, &platform, NULL);
    CALL(clGetDeviceIDs, platform, CL_DEVICE_TYPE_ALL, 1, &host.device, NULL);
    host.context = clCreateContext(NULL, 1, &host.device, NULL, NULL, NULL);
    host.queue = clCreateCommandQueueWithProperties(host.context, host.device, NULL, NULL);
    host.results = clCreateBuffer(host.context, CL_MEM_COPY_HOST_PTR, sizeof zeros, zeros, NULL);
    require(host.queue && host.results, "creating a queue and a buffer");
    return host;
}

static cl_program load(const Host *host, const char *path)
{
    KilnBundle *bundle = NULL;
    cl_program program = NULL;
    KilnError error;
    require(!kiln_bundle_open_file(path, &bundle, &error) &&
                !kiln_opencl_load(bundle, host->context, host->device, &program, NULL, &error),
            error.message);
    kiln_bundle_close(bundle);
    return program;
}

/* Launches one work-group. pipe may be NULL. */
static void launch(const Host *host, cl_program program, const char *name, size_t size, cl_mem pipe)
{
    cl_kernel kernel = clCreateKernel(program, name, NULL);
    CALL(clSetKernelArg, kernel, 0, sizeof(cl_mem), (const void *)&host->results);
    if (pipe)
        CALL(clSetKernelArg, kernel, 1, sizeof(cl_mem), (const void *)&pipe);
    CALL(clEnqueueNDRangeKernel, host->queue, kernel, 1, NULL, &size, &size, 0, NULL, NULL);
}

static void print_results(const Host *host)
{
    float results[RESULTS];
    CALL(clEnqueueReadBuffer, host->queue, host->results, CL_TRUE, 0, sizeof results, results, 0, NULL, NULL);
    printf("%g %g %g %g\n", results[0], results[1], results[2], results[3]);
}

static void run_pipes(const Host *host, cl_program program)
{
    cl_mem pipe = clCreatePipe(host->context, 0, PACKET_SIZE, PIPE_PACKETS, NULL, NULL);
    require(pipe, "clCreatePipe");
    launch(host, program, "produce", PRODUCERS, pipe);
    launch(host, program, "consume", 1, pipe);
    print_results(host);
}

static void run_linked(const Host *host, const cl_program *programs, cl_uint count)
{
    cl_int code = CL_SUCCESS;
    cl_program program = clLinkProgram(host->context, 1, &host->device, NULL, count, programs, NULL, NULL, &code);
    require(code == CL_SUCCESS, "clLinkProgram");
    launch(host, program, "linked", 1, NULL);
    print_results(host);
}

static void print_whether_debugged(const Host *host, cl_program program)
{
    static const char set[] = "OpenCL.DebugInfo.100";
    size_t size = 0;
    CALL(clGetProgramInfo, program, CL_PROGRAM_IL, 0, NULL, &size);
    char *module = malloc(size);
    require(size && module, "reading the module");
    CALL(clGetProgramInfo, program, CL_PROGRAM_IL, size, module, NULL);
    char options[256];
    CALL(clGetProgramBuildInfo, program, host->device, CL_PROGRAM_BUILD_OPTIONS, sizeof options, options, NULL);
    printf("%s, %s\n", memmem(module, size, set, sizeof set) ? "kept" : "stripped",
           strstr(options, "-cl-opt-disable") ? "unoptimised" : "optimised");
    free(module);
}

int main(int argc, char **argv)
{
    require(argc > 2 && argc <= 2 + MAX_PROGRAMS, "the usage");
    Host host = open_host();
    cl_program programs[MAX_PROGRAMS] = { 0 };
    for (int i = 2; i < argc; i++)
        programs[i - 2] = load(&host, argv[i]);
    if (strcmp(argv[1], "pipes") == 0)
        run_pipes(&host, programs[0]);
    else if (strcmp(argv[1], "debug") == 0)
        print_whether_debugged(&host, programs[0]);
    else
        run_linked(&host, programs, (cl_uint)argc - 2);
    return EXIT_SUCCESS;
}
