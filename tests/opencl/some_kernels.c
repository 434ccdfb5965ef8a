/* Loads some kernels of a bundle, and says of others whether the program has them.
 *
 * usage: some_kernels BUNDLE LOADED,... ASKED... */
#define CL_TARGET_OPENCL_VERSION 120
#include <kiln/opencl.h>

#include <err.h>
#include <stdio.h>
#include <string.h>

int main(int argc, char **argv)
{
    enum { MOST_NAMES = 8 };
    cl_platform_id platform;
    cl_device_id device;
    if (argc < 3 || clGetPlatformIDs(1, &platform, NULL) ||
        clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL))
        errx(2, "there is no device, or the usage is wrong");
    const char *names[MOST_NAMES];
    size_t count = 0;
    for (char *rest = argv[2]; rest && *rest && count < MOST_NAMES;)
        names[count++] = strsep(&rest, ",");

    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    KilnBundle *bundle;
    KilnError error;
    cl_program program;
    const KilnVariant *variant;
    if (kiln_bundle_open_file(argv[1], &bundle, &error) ||
        kiln_opencl_load_kernels(bundle, context, device, names, count, NULL, &program, &variant, &error))
        errx(1, "%s", error.message);
    for (int i = 3; i < argc; i++) {
        cl_kernel kernel;
        puts(kiln_opencl_kernel(variant, program, argv[i], &kernel, &error) ? error.message : "ok");
    }
    kiln_bundle_close(bundle);
    return 0;
}
