/* Builds variants into a cl_program for the devices of a context. */
#include "runtime/opencl/calls.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/opencl/binary.h"
#include "runtime/opencl/build_log.h"
#include "runtime/opencl/debug.h"
#include "runtime/opencl/kernel_list.h"
#include "runtime/opencl/translation.h"
#include "runtime/opencl/vendor.h"
#include "util/error.h"
#include "util/macros.h"

/* The devices that a program is built for, and the variant that each gets. */
typedef struct Devices {
    cl_uint count;
    cl_device_id *ids;
    const KilnVariant **variants;
    const KernelList *kernels;
    bool needs_every_kernel; /* they were asked for by name */
} Devices;

typedef cl_program(CL_API_CALL *CreateWithIl)(cl_context, const void *, size_t, cl_int *);

/* Before OpenCL 2.1 only cl_khr_il_program offers the call, and a driver's slot for the core one may be empty. */
static CreateWithIl find_create_with_il(cl_device_id device)
{
    cl_platform_id platform;
    if (CL(clGetDeviceInfo)(device, CL_DEVICE_PLATFORM, sizeof platform, (void *)&platform, NULL) != CL_SUCCESS)
        return ENTRY_POINT(clCreateProgramWithIL);
    void *extension = CL(clGetExtensionFunctionAddressForPlatform)(platform, "clCreateProgramWithILKHR");
    return extension ? (CreateWithIl)extension : ENTRY_POINT(clCreateProgramWithIL);
}

/* The option for the OpenCL C that a module is translated to for the device, or NULL. */
static const char *translated_language(const KilnVariant *variant, cl_device_id device)
{
    return variant->format == KILN_FORMAT_SPIRV ? translation_language(device) : NULL;
}

static KilnStatus create_program(const Devices *devices, cl_context context, const char *options,
                                 const char **translated, const char **debug, cl_program *program, KilnError *error)
{
    const KilnVariant *variant = devices->variants[0];
    void *code = NULL;
    size_t size;
    KilnStatus status = kiln_variant_specialize(variant, options, &code, &size, error);
    if (!status)
        status = kernel_list_cut(devices->kernels, variant, &code, &size, error);
    if (!status && variant->format == KILN_FORMAT_SPIRV)
        status = debug_fit_to_devices(devices->ids, devices->count, code, &size, debug, error);
    if (!status && variant->format == KILN_FORMAT_SPIRV)
        status = vendor_fit_module(devices->ids[0], &code, &size, error);
    if (!status && *translated)
        status = translation_create(variant, code, size, devices->needs_every_kernel, context, devices->ids[0],
                                    translated, program, error);
    if (status || *translated) {
        kiln_code_free(code);
        return status;
    }

    if (variant->format == KILN_FORMAT_SPIRV)
        vendor_fit_names(devices->ids[0], code, size);
    cl_int result = CL_INVALID_OPERATION;
    const char *text = code;
    CreateWithIl create_with_il = find_create_with_il(devices->ids[0]);
    if (variant->format == KILN_FORMAT_SOURCE)
        *program = CL(clCreateProgramWithSource)(context, 1, &text, NULL, &result);
    else if (create_with_il)
        *program = create_with_il(context, code, size, &result);
    kiln_code_free(code);
    if (!*program)
        return ERROR_SET(error, KILN_ERROR_BUILD, "the driver made no program of variant %zu (%s): OpenCL error %d",
                         variant->index, variant->target, result);
    return KILN_OK;
}

void build_log_append(cl_program program, cl_device_id device, KilnError *error)
{
    size_t size = 0;
    CL(clGetProgramBuildInfo)(program, device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    char *log = calloc(size + 1, 1);
    if (log && CL(clGetProgramBuildInfo)(program, device, CL_PROGRAM_BUILD_LOG, size, log, NULL) == CL_SUCCESS) {
        for (size = strlen(log); size && log[size - 1] == '\n'; size--)
            log[size - 1] = '\0';
        if (size)
            error_append(error, "\n%s", log);
    }
    free(log);
}

/* Its value is in the code by now, and drivers differ in how they read quotation marks. */
static bool is_parameter(const void *context, const char *name)
{
    const KilnVariant *variant = context;
    for (size_t i = 0; i < variant->parameter_count; i++)
        if (strcmp(variant->parameters[i]->name, name) == 0)
            return true;
    return false;
}

static KilnStatus build_program(const Devices *devices, cl_program program, const char *translated, const char *debug,
                                const char *extra, KilnError *error)
{
    const KilnVariant *variant = devices->variants[0];
    const char *language = translated ? translated : vendor_language_option(variant);
    size_t size = strlen(language) + strlen(variant->driver_options) + strlen(extra) + strlen(debug) + sizeof " ";
    char *options = malloc(size);
    if (!options)
        return ERROR_NO_MEMORY(error);
    snprintf(options, size, "%s%s%s%s%s", language, variant->driver_options, debug, *extra ? " " : "", extra);
    vendor_filter_options(options + strlen(language), strlen(variant->driver_options), devices->ids[0]);
    if (!macros_blank(options, is_parameter, variant) || !vendor_keep_optimiser(options, variant, devices->ids[0]) ||
        (translated && !translation_remove_source_options(options + strlen(language)))) {
        free(options);
        return ERROR_NO_MEMORY(error);
    }

    cl_int result = variant->library ? CL(clCompileProgram)(program, devices->count, devices->ids, options, 0, NULL,
                                                            NULL, NULL, NULL)
                                     : CL(clBuildProgram)(program, devices->count, devices->ids, options, NULL, NULL);
    free(options);
    if (result == CL_SUCCESS)
        return KILN_OK;
    error_write(error, KILN_ERROR_BUILD, "the driver could not build variant %zu (%s): OpenCL error %d", variant->index,
                variant->target, result);
    for (cl_uint i = 0; i < devices->count; i++)
        build_log_append(program, devices->ids[i], error);
    return KILN_ERROR_BUILD;
}

/* For devices that all get the same variant. Even a failure may leave a program to release. */
static KilnStatus build_alike(const Devices *devices, cl_context context, const char *options, cl_program *program,
                              KilnError *error)
{
    const char *translated = translated_language(devices->variants[0], devices->ids[0]);
    const char *debug = "";
    KilnStatus status = create_program(devices, context, options, &translated, &debug, program, error);
    return status ? status : build_program(devices, *program, translated, debug, options, error);
}

/* ---- Devices that get different variants ---- */

bool binary_read(cl_program program, unsigned char **binary, size_t *size)
{
    if (CL(clGetProgramInfo)(program, CL_PROGRAM_BINARY_SIZES, sizeof *size, size, NULL) != CL_SUCCESS || !*size)
        return false;
    *binary = malloc(*size);
    return *binary &&
           CL(clGetProgramInfo)(program, CL_PROGRAM_BINARIES, sizeof *binary, (void *)binary, NULL) == CL_SUCCESS;
}

bool binary_build(cl_program program, cl_device_id device, const KilnVariant *variant, const char *options)
{
    return !build_program(&(Devices){ 1, &device, &variant }, program, NULL, "", options, NULL);
}

/* Builds in a context of the device's own, so that the program has no other. */
static KilnStatus build_binary(const Devices *one, const char *options, unsigned char **binary, size_t *size,
                               KilnError *error)
{
    cl_int result;
    cl_context context = CL(clCreateContext)(NULL, 1, one->ids, NULL, NULL, &result);
    if (!context)
        return ERROR_SET(error, KILN_ERROR_DEVICE, "clCreateContext failed: OpenCL error %d", result);
    cl_program program = NULL;
    KilnStatus status = build_alike(one, context, options, &program, error);
    if (!status && !binary_read(program, binary, size))
        status = ERROR_SET(error, KILN_ERROR_BUILD, "the driver gave no binary of variant %zu (%s)",
                           one->variants[0]->index, one->variants[0]->target);
    if (program)
        CL(clReleaseProgram)(program);
    CL(clReleaseContext)(context);
    return status;
}

/* A program has one module or source, but a binary for each device. */
static KilnStatus build_apart(const Devices *devices, cl_context context, const char *options, cl_program *program,
                              KilnError *error)
{
    size_t *sizes = calloc(devices->count, sizeof *sizes);
    unsigned char **binaries = (unsigned char **)calloc(devices->count, sizeof *binaries);
    KilnStatus status = sizes && binaries ? KILN_OK : ERROR_NO_MEMORY(error);
    for (cl_uint i = 0; !status && i < devices->count; i++)
        status = build_binary(
            &(Devices){ 1, &devices->ids[i], &devices->variants[i], devices->kernels, devices->needs_every_kernel },
            options, &binaries[i], &sizes[i], error);
    if (!status) {
        cl_int result;
        *program = CL(clCreateProgramWithBinary)(context, devices->count, devices->ids, sizes,
                                                 (const unsigned char **)binaries, NULL, &result);
        if (!*program)
            status = ERROR_SET(error, KILN_ERROR_BUILD, "the driver refused its own binaries: OpenCL error %d", result);
        else if (!devices->variants[0]->library)
            status = build_program(devices, *program, NULL, "", options, error);
    }
    for (cl_uint i = 0; binaries && i < devices->count; i++)
        free(binaries[i]);
    free((void *)binaries);
    free(sizes);
    return status;
}

/* ---- Choosing ---- */

/* What the caller asks for. It has either a bundle to select from, or a variant. */
typedef struct Order {
    const KilnBundle *bundle;
    const KilnVariant *variant;
    cl_context context;
    cl_device_id device; /* NULL if every device of the context must be served */
    const char *options;
    const char *const *names; /* of the kernels; with a count of 0, all that can run */
    size_t count;
} Order;

/* The named device comes first. */
static KilnStatus list_devices(const Order *order, Devices *devices, KilnError *error)
{
    size_t size = 0;
    if (CL(clGetContextInfo)(order->context, CL_CONTEXT_DEVICES, 0, NULL, &size) != CL_SUCCESS || !size)
        return ERROR_SET(error, KILN_ERROR_DEVICE, "clGetContextInfo does not give the context's devices");
    size_t count = size / sizeof(cl_device_id);
    devices->ids = (cl_device_id *)calloc(count + 1, sizeof(cl_device_id));
    devices->variants = (const KilnVariant **)calloc(count + 1, sizeof(const KilnVariant *));
    if (!devices->ids || !devices->variants)
        return ERROR_NO_MEMORY(error);
    CL(clGetContextInfo)(order->context, CL_CONTEXT_DEVICES, size, (void *)(devices->ids + 1), NULL);
    if (order->device)
        devices->ids[devices->count++] = order->device;
    for (size_t i = 1; i <= count; i++)
        if (devices->ids[i] != order->device)
            devices->ids[devices->count++] = devices->ids[i];
    return KILN_OK;
}

/* The first device settles which kernels the program has. Each of the others must run those, or, if all devices must be
 * served and no kernel was named, leaves those that it can run. */
static KilnStatus choose_variant(const Order *order, cl_device_id device, KernelList *kernels,
                                 const KilnVariant **variant, KilnError *error)
{
    *variant = order->variant;
    if (order->variant && device == order->device)
        return KILN_OK;
    KilnProfile *profile = NULL;
    KilnStatus status = translation_profile(device, &profile, error);
    bool narrows = !kernels->names || (!order->device && !order->count);
    if (!status && order->variant)
        status = kiln_variant_check(order->variant, profile, error);
    else if (!status)
        status = kiln_bundle_select_with_options(order->bundle, profile, order->options,
                                                 narrows ? order->names : kernels->names,
                                                 narrows ? order->count : kernels->count, variant, error);
    if (!status && !order->variant && narrows)
        status = kernel_list_narrow(kernels, *variant, profile, order->names, order->count, error);
    kiln_profile_destroy(profile);
    return status;
}

/* Otherwise clCreateKernel would fail on a program that has both. Within a bundle, equal kernels are one object. */
static bool has_kernels_of(const KilnVariant *variant, const KilnVariant *first, const KernelList *kernels)
{
    for (size_t i = 0; variant != first && i < kernels->count; i++)
        if (kiln_variant_kernel(variant, kernels->names[i]) != kiln_variant_kernel(first, kernels->names[i]))
            return false;
    return variant->library == first->library;
}

/* Beside a named device, those that cannot share its program are left out. */
static KilnStatus choose_variants(const Order *order, Devices *devices, KernelList *kernels, KilnError *error)
{
    cl_uint kept = 0;
    for (cl_uint i = 0; i < devices->count; i++) {
        bool is_optional = order->device && i;
        const KilnVariant *variant;
        KilnStatus status = choose_variant(order, devices->ids[i], kernels, &variant, is_optional ? NULL : error);
        if (status == KILN_ERROR_MEMORY)
            return ERROR_NO_MEMORY(error);
        if (status && !is_optional)
            return status;
        if (status || (is_optional && !has_kernels_of(variant, devices->variants[0], kernels)))
            continue;
        devices->ids[kept] = devices->ids[i];
        devices->variants[kept++] = variant;
    }
    devices->count = kept;
    return KILN_OK;
}

static KilnStatus fulfil(const Order *order, cl_program *program, const KilnVariant **variant, KilnError *error)
{
    KernelList kernels = { 0 };
    Devices devices = { .kernels = &kernels, .needs_every_kernel = order->count };
    *program = NULL;
    KilnStatus status = list_devices(order, &devices, error);
    if (!status)
        status = choose_variants(order, &devices, &kernels, error);
    if (!status) {
        bool alike = true;
        for (cl_uint i = 1; i < devices.count; i++)
            alike &= devices.variants[i] == devices.variants[0] &&
                     translated_language(devices.variants[i], devices.ids[i]) ==
                         translated_language(devices.variants[0], devices.ids[0]);
        status = (alike ? build_alike : build_apart)(&devices, order->context, order->options, program, error);
    }
    if (status && *program) {
        CL(clReleaseProgram)(*program);
        *program = NULL;
    }
    if (variant)
        *variant = status ? NULL : devices.variants[0];
    free((void *)kernels.names);
    free((void *)devices.ids);
    free((void *)devices.variants);
    return status;
}

KilnStatus kiln_opencl_build(const KilnVariant *variant, cl_context context, cl_device_id device, const char *options,
                             cl_program *program, KilnError *error)
{
    *program = NULL;
    if (variant->api != KILN_OPENCL)
        return ERROR_SET(error, KILN_ERROR_ARGUMENT, "variant %zu (%s) is not for OpenCL", variant->index,
                         variant->target);
    return fulfil(&(Order){ NULL, variant, context, device, options ? options : "" }, program, NULL, error);
}

KilnStatus kiln_opencl_load(const KilnBundle *bundle, cl_context context, cl_device_id device, cl_program *program,
                            const KilnVariant **variant, KilnError *error)
{
    return fulfil(&(Order){ bundle, NULL, context, device, "" }, program, variant, error);
}

KilnStatus kiln_opencl_load_kernels(const KilnBundle *bundle, cl_context context, cl_device_id device,
                                    const char *const *names, size_t count, const char *options, cl_program *program,
                                    const KilnVariant **variant, KilnError *error)
{
    return fulfil(&(Order){ bundle, NULL, context, device, options ? options : "", names, count }, program, variant,
                  error);
}
