/* Builds a variant into a cl_program. */
#define CL_TARGET_OPENCL_VERSION 300
#include <kiln/opencl.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/opencl/build_log.h"
#include "spirv/capabilities.h"
#include "util/error.h"

typedef cl_program(CL_API_CALL *CreateWithIl)(cl_context, const void *, size_t, cl_int *);

/* Before OpenCL 2.1 only cl_khr_il_program offers the call, and a driver's slot for the core one may be empty. */
static CreateWithIl find_create_with_il(cl_device_id device)
{
    cl_platform_id platform;
    if (clGetDeviceInfo(device, CL_DEVICE_PLATFORM, sizeof platform, (void *)&platform, NULL) != CL_SUCCESS)
        return clCreateProgramWithIL;
    void *extension = clGetExtensionFunctionAddressForPlatform(platform, "clCreateProgramWithILKHR");
    return extension ? (CreateWithIl)extension : clCreateProgramWithIL;
}

static KilnStatus create_program(const KilnVariant *variant, cl_context context, cl_device_id device,
                                 cl_program *program, KilnError *error)
{
    void *code;
    KilnStatus status = kiln_variant_inflate(variant, &code, error);
    if (status)
        return status;

    cl_int result;
    const char *text = code;
    if (variant->format == KILN_FORMAT_SOURCE)
        *program = clCreateProgramWithSource(context, 1, &text, NULL, &result);
    else
        *program = find_create_with_il(device)(context, code, variant->code_size, &result);
    kiln_code_free(code);
    if (!*program)
        return ERROR_SET(error, KILN_ERROR_BUILD, "the driver made no program of variant %zu (%s): OpenCL error %d",
                         variant->index, variant->target, result);
    return KILN_OK;
}

void build_log_append(cl_program program, cl_device_id device, KilnError *error)
{
    size_t size = 0;
    clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    char *log = calloc(size + 1, 1);
    if (log && clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, size, log, NULL) == CL_SUCCESS) {
        for (size = strlen(log); size && log[size - 1] == '\n'; size--)
            log[size - 1] = '\0';
        if (size)
            error_append(error, "\n%s", log);
    }
    free(log);
}

/* A language version means nothing for SPIR-V, but without one Intel's CPU runtime cannot link atomics on half. */
static const char *language_option(const KilnVariant *variant)
{
    for (size_t i = 0; variant->format != KILN_FORMAT_SOURCE && i < variant->requirement_count; i++) {
        const KilnTrait *trait = &variant->requirements[i];
        if (trait->kind == KILN_TRAIT_CAPABILITY &&
            (trait->value == CAPABILITY_AtomicFloat16AddEXT || trait->value == CAPABILITY_AtomicFloat16MinMaxEXT))
            return "-cl-std=CL2.0 ";
    }
    return "";
}

static KilnStatus build_program(const KilnVariant *variant, cl_program program, cl_device_id device, const char *extra,
                                KilnError *error)
{
    const char *language = language_option(variant);
    size_t size = strlen(language) + strlen(variant->driver_options) + strlen(extra) + sizeof " ";
    char *options = malloc(size);
    if (!options)
        return ERROR_NO_MEMORY(error);
    snprintf(options, size, "%s%s%s%s", language, variant->driver_options, *extra ? " " : "", extra);

    cl_int result = variant->library ? clCompileProgram(program, 1, &device, options, 0, NULL, NULL, NULL, NULL)
                                     : clBuildProgram(program, 1, &device, options, NULL, NULL);
    free(options);
    if (result == CL_SUCCESS)
        return KILN_OK;
    error_write(error, KILN_ERROR_BUILD, "the driver could not build variant %zu (%s): OpenCL error %d", variant->index,
                variant->target, result);
    build_log_append(program, device, error);
    return KILN_ERROR_BUILD;
}

KilnStatus kiln_opencl_build(const KilnVariant *variant, cl_context context, cl_device_id device, const char *options,
                             cl_program *program, KilnError *error)
{
    *program = NULL;
    if (variant->api != KILN_OPENCL)
        return ERROR_SET(error, KILN_ERROR_ARGUMENT, "variant %zu (%s) is not for OpenCL", variant->index,
                         variant->target);
    KilnStatus status = create_program(variant, context, device, program, error);
    if (status)
        return status;
    status = build_program(variant, *program, device, options ? options : "", error);
    if (status) {
        clReleaseProgram(*program);
        *program = NULL;
    }
    return status;
}

KilnStatus kiln_opencl_load(const KilnBundle *bundle, cl_context context, cl_device_id device, cl_program *program,
                            const KilnVariant **variant, KilnError *error)
{
    KilnProfile *profile = NULL;
    const KilnVariant *selected = NULL;
    *program = NULL;
    KilnStatus status = kiln_opencl_profile(device, &profile, error);
    if (!status)
        status = kiln_bundle_select(bundle, profile, &selected, error);
    kiln_profile_destroy(profile);
    if (!status)
        status = kiln_opencl_build(selected, context, device, NULL, program, error);
    if (variant)
        *variant = status ? NULL : selected;
    return status;
}
