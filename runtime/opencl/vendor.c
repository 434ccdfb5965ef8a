#include "runtime/opencl/calls.h"

#include "runtime/opencl/vendor.h"

#include <string.h>

/* A driver fails a build for an option that it does not know, so each gets only its own vendor's. */
static const struct {
    char prefix[12], vendor[24];
} vendors[] = {
    { "-cl-amd-", "Advanced Micro Devices" },
    { "-cl-arm-", "ARM" },
    { "-cl-intel-", VENDOR_INTEL },
    { "-cl-nv-", "NVIDIA" },
    { "-cl-qcom-", "QUALCOMM" },
    { "-qcom-", "QUALCOMM" },
};

/* The platform names the driver's vendor. The device names the hardware's, also under PoCL and Rusticl. */
bool vendor_is(cl_device_id device, const char *vendor)
{
    cl_platform_id platform;
    char name[256];
    return CL(clGetDeviceInfo)(device, CL_DEVICE_PLATFORM, sizeof platform, (void *)&platform, NULL) == CL_SUCCESS &&
           CL(clGetPlatformInfo)(platform, CL_PLATFORM_VENDOR, sizeof name, name, NULL) == CL_SUCCESS &&
           strncmp(name, vendor, strlen(vendor)) == 0;
}

void vendor_filter_options(char *options, size_t length, cl_device_id device)
{
    for (char *word = options; word < options + length; word += strcspn(word, " ") + 1)
        for (size_t i = 0; i < sizeof vendors / sizeof *vendors; i++)
            if (strncmp(word, vendors[i].prefix, strlen(vendors[i].prefix)) == 0 &&
                !vendor_is(device, vendors[i].vendor))
                memset(word, ' ', strcspn(word, " "));
}
