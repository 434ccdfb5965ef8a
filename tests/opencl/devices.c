/* Loads a bundle into a context of two devices, and prints what the kernel `k` stores on each. The second device hides
 * an extension, so that the two can select different variants.
 *
 * usage: devices all|first|alone BUNDLE [VARIANT OPTIONS]
 * `all` names no device to the loader, and the others name the first. `alone` launches only there. */
#define CL_TARGET_OPENCL_VERSION 300
#include <kiln/opencl.h>

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define HIDDEN "cl_khr_int64_base_atomics"

/* clGetDeviceInfo below is given no context. NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables) */
static cl_device_id devices[2];

static void require(bool holds, const char *what)
{
    if (holds)
        return;
    (void)fprintf(stderr, "failed: %s\n", what);
    exit(EXIT_FAILURE);
}

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info param_name, size_t param_value_size, void *param_value,
                       size_t *param_value_size_ret)
{
    __typeof__(clGetDeviceInfo) *real = (__typeof__(clGetDeviceInfo) *)dlsym(RTLD_NEXT, "clGetDeviceInfo");
    cl_int result = real(device, param_name, param_value_size, param_value, param_value_size_ret);
    bool hides = result == CL_SUCCESS && device == devices[1] && param_name == CL_DEVICE_EXTENSIONS && param_value;
    char *name = hides ? strstr(param_value, HIDDEN) : NULL;
    if (name)
        memset(name, ' ', strlen(HIDDEN));
    return result;
}

/* The platform's first two, or else two parts of its one. */
static void find_devices(void)
{
    static const cl_device_partition_property halves[] = { CL_DEVICE_PARTITION_BY_COUNTS, 1, 1, 0, 0 };
    cl_platform_id platform;
    cl_uint count = 0;
    require(!clGetPlatformIDs(1, &platform, NULL) && !clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 2, devices, &count),
            "finding devices");
    require(count > 1 || !clCreateSubDevices(devices[0], halves, 2, devices, NULL), "clCreateSubDevices");
}

static int run(cl_context context, cl_program program, cl_device_id device)
{
    int result = 0;
    size_t size = 1;
    cl_command_queue queue = clCreateCommandQueueWithProperties(context, device, NULL, NULL);
    cl_mem buffer = clCreateBuffer(context, 0, sizeof result, NULL, NULL);
    cl_kernel kernel = clCreateKernel(program, "k", NULL);
    require(kernel && !clSetKernelArg(kernel, 0, sizeof(cl_mem), (const void *)&buffer) &&
                !clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &size, &size, 0, NULL, NULL) &&
                !clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof result, &result, 0, NULL, NULL),
            "launching");
    return result;
}

int main(int argc, char **argv)
{
    require(argc == 3 || argc == 5, "the usage");
    find_devices();
    cl_context context = clCreateContext(NULL, 2, devices, NULL, NULL, NULL);
    cl_device_id device = strcmp(argv[1], "all") == 0 ? NULL : devices[0];
    KilnBundle *bundle = NULL;
    KilnError error;
    cl_program program = NULL;
    require(!kiln_bundle_open_file(argv[2], &bundle, &error), error.message);
    KilnStatus status = argc == 3 ? kiln_opencl_load(bundle, context, device, &program, NULL, &error)
                                  : kiln_opencl_build(kiln_bundle_variant(bundle, strtoul(argv[3], NULL, 10)), context,
                                                      device, argv[4], &program, &error);
    kiln_bundle_close(bundle);
    require(!status, error.message);
    for (int i = 0; i < (strcmp(argv[1], "alone") == 0 ? 1 : 2); i++)
        printf("%d ", run(context, program, devices[i]));
    return EXIT_SUCCESS;
}
