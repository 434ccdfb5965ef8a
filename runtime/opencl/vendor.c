#include "runtime/opencl/calls.h"

#include "runtime/opencl/vendor.h"

#include <spirv/unified1/spirv.h>
#include <string.h>

#include "runtime/opencl/global_ids.h"
#include "runtime/opencl/kernel_names.h"
#include "runtime/opencl/opaque_zeros.h"
#include "util/error.h"
#include "util/macros.h"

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

static bool has_capability(const KilnVariant *variant, SpvCapability capability)
{
    for (size_t i = 0; i < variant->requirement_count; i++)
        if (variant->requirements[i].kind == KILN_TRAIT_CAPABILITY && variant->requirements[i].value == capability)
            return true;
    return false;
}

/* A language version means nothing for SPIR-V, but without one Intel's CPU runtime cannot link atomics on half. */
const char *vendor_language_option(const KilnVariant *variant)
{
    bool has_half_atomics = has_capability(variant, SpvCapabilityAtomicFloat16AddEXT) ||
                            has_capability(variant, SpvCapabilityAtomicFloat16MinMaxEXT);
    return variant->format != KILN_FORMAT_SOURCE && has_half_atomics ? "-cl-std=CL2.0 " : "";
}

static bool is_same_word(const void *context, const char *word)
{
    return strcmp(context, word) == 0;
}

/* Whether a kernel is wrong, or cannot be built, if each subgroup is one work-item. */
static bool needs_wide_subgroups(const KilnVariant *variant)
{
    for (size_t i = 0; i < variant->kernel_count; i++)
        if (variant->kernels[i]->required_subgroup_size)
            return true;
    return has_capability(variant, SpvCapabilityGroupNonUniform) ||
           has_capability(variant, SpvCapabilityGroupNonUniformBallot);
}

static bool is_cpu(cl_device_id device)
{
    cl_device_type type = 0;
    CL(clGetDeviceInfo)(device, CL_DEVICE_TYPE, sizeof type, &type, NULL);
    return type & CL_DEVICE_TYPE_CPU;
}

/* Without its optimiser, PoCL 7.1 gets barriers and asynchronous copies wrong in ways that no workaround reaches.
 * Intel's CPU runtime then does not vectorise: it ignores a required subgroup size, and aborts at a ballot. */
bool vendor_keep_optimiser(char *options, const KilnVariant *variant, cl_device_id device)
{
    bool needs_it = vendor_is(device, VENDOR_POCL) ||
                    (needs_wide_subgroups(variant) && vendor_is(device, VENDOR_INTEL) && is_cpu(device));
    return !needs_it || macros_blank_words(options, is_same_word, "-cl-opt-disable");
}

KilnStatus vendor_fit_module(cl_device_id device, void **code, size_t *size, KilnError *error)
{
    uint32_t *words = *code;
    size_t count = *size / sizeof *words;
    if (!instructions_are_whole(words, count))
        return KILN_OK;
    if (!(vendor_is(device, VENDOR_POCL) ? global_ids_compute(&words, &count) : opaque_zeros_reveal(words, &count)))
        return ERROR_NO_MEMORY(error);
    *code = words;
    *size = count * sizeof *words;
    return KILN_OK;
}

/* Intel's CPU runtime parses the names of a kernel's vectorised forms, and aborts at the comma of fill<float,3> or the
 * parentheses of fill<(char)1>. PoCL makes a path of the name, and silently runs nothing if it has a slash. */
void vendor_fit_names(cl_device_id device, void *code, size_t size)
{
    if (vendor_is(device, VENDOR_POCL) || (vendor_is(device, VENDOR_INTEL) && is_cpu(device)))
        kernel_names_respell(code, size / sizeof(uint32_t));
}
