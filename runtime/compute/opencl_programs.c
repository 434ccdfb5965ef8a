/* Has the OpenCL loader build each kernel on its first use, or takes it from the cache. */
#include <spirv/unified1/spirv.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/compute/cache.h"
#include "runtime/compute/opencl.h"
#include "runtime/opencl/binary.h"
#include "runtime/opencl/kernel_list.h"
#include "runtime/opencl/kernel_names.h"

KilnStatus opencl_create_program(KilnQueue *queue, Program *program)
{
    return kiln_bundle_select_with_options(program->bundle, queue->device->reach, program->options, NULL, 0,
                                           &program->variant, &queue->error);
}

void opencl_destroy_program(KilnQueue *queue, Program *program)
{
    (void)queue;
    for (Built *built = ((OpenclProgram *)program)->built, *next; built; built = next) {
        next = built->next;
        CL(clReleaseProgram)(built->handle);
        free(built);
    }
}

/* get_default_queue() returns the queue that the host has made for it. */
static KilnStatus create_device_queue(OpenclQueue *queue, const KilnVariant *variant)
{
    static const cl_queue_properties properties[] = {
        CL_QUEUE_PROPERTIES, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_ON_DEVICE | CL_QUEUE_ON_DEVICE_DEFAULT, 0
    };
    cl_int code = CL_SUCCESS;
    for (size_t i = 0; i < variant->requirement_count && !queue->device_queue; i++) {
        const KilnTrait *trait = &variant->requirements[i];
        if (trait->kind == KILN_TRAIT_CAPABILITY && trait->value == SpvCapabilityDeviceEnqueue &&
            kiln_profile_has(queue->base.device->reach, KILN_TRAIT_CAPABILITY, NULL, trait->value) &&
            ENTRY_POINT(clCreateCommandQueueWithProperties))
            queue->device_queue =
                ENTRY_POINT(clCreateCommandQueueWithProperties)(queue->context, queue->device, properties, &code);
    }
    return opencl_check(&queue->base, code, "clCreateCommandQueueWithProperties");
}

static KilnStatus keep(KilnQueue *queue, Program *program, cl_program handle, const KilnVariant *variant)
{
    Built **link = &((OpenclProgram *)program)->built;
    while (*link)
        link = &(*link)->next;
    if (!(*link = malloc(sizeof **link))) {
        CL(clReleaseProgram)(handle);
        return ERROR_NO_MEMORY(&queue->error);
    }
    **link = (Built){ NULL, handle, variant };
    return create_device_queue((OpenclQueue *)queue, variant);
}

KilnStatus opencl_adopt_program(KilnQueue *queue, cl_program handle, const KilnVariant *signatures)
{
    Program *program = queue->configuration->programs = calloc(1, sizeof(OpenclProgram));
    if (!program)
        return ERROR_NO_MEMORY(&queue->error);
    *program = (Program){ .variant = signatures, .options = "" };
    return keep(queue, program, handle, signatures);
}

/* ---- The cache ---- */

static bool make_key(const OpenclQueue *queue, const Program *program, const KilnVariant *variant, const char *name,
                     Digest *key)
{
    static const cl_device_info queries[] = { CL_DEVICE_NAME, CL_DEVICE_VENDOR, CL_DEVICE_VERSION, CL_DRIVER_VERSION };
    *key = cache_key();
    for (size_t i = 0; i < sizeof queries / sizeof *queries; i++) {
        char text[1024] = "";
        if (CL(clGetDeviceInfo)(queue->device, queries[i], sizeof text - 1, text, NULL) != CL_SUCCESS)
            return false;
        cache_key_add_text(key, text);
    }
    bool translates = kiln_profile_has(queue->base.device->reach, KILN_TRAIT_FEATURE, KILN_FEATURE_TRANSLATION, 0);
    cache_key_add(key, &translates, sizeof translates);
    cache_key_add_text(key, program->options);
    cache_key_add_text(key, name && variant->format == KILN_FORMAT_SPIRV ? name : "");
    return cache_key_add_variant(key, variant, program->options);
}

static cl_program build_binary(const OpenclQueue *queue, const KilnVariant *variant, const char *options,
                               const unsigned char *binary, size_t size)
{
    cl_program handle = CL(clCreateProgramWithBinary)(queue->context, 1, &queue->device, &size, &binary, NULL, NULL);
    if (!handle || binary_build(handle, queue->device, variant, options))
        return handle;
    CL(clReleaseProgram)(handle);
    return NULL;
}

static cl_program read_cached(const OpenclQueue *queue, const KilnVariant *variant, const char *options,
                              const Digest *key)
{
    size_t size;
    unsigned char *binary = cache_read(queue->base.cache_folder, key, &size);
    cl_program handle = binary ? build_binary(queue, variant, options, binary, size) : NULL;
    free(binary);
    return handle;
}

/* Replaces the program with one that is made of its binary, or with NULL if the driver cannot do that. Once PoCL has
 * given out a program's binary, it no longer initialises that program's variables. */
static cl_program write_cached(const OpenclQueue *queue, const KilnVariant *variant, const char *options,
                               cl_program handle, const Digest *key)
{
    unsigned char *binary = NULL;
    size_t size;
    bool has_binary = binary_read(handle, &binary, &size);
    CL(clReleaseProgram)(handle);
    handle = has_binary ? build_binary(queue, variant, options, binary, size) : NULL;
    if (handle)
        cache_write(queue->base.cache_folder, key, binary, size);
    free(binary);
    return handle;
}

/* ---- Building ---- */

/* Of one kernel and those that share its variables, or of all if name is NULL. */
static KilnStatus build(KilnQueue *base, Program *program, const char *name)
{
    const OpenclQueue *queue = (OpenclQueue *)base;
    const KilnVariant *variant;
    size_t count = name != NULL;
    if (kiln_bundle_select_with_options(program->bundle, base->device->reach, program->options, &name, count, &variant,
                                        &base->error))
        return base->error.status;
    Digest key;
    bool has_key = base->cache_folder && make_key(queue, program, variant, name, &key);
    cl_program handle = has_key ? read_cached(queue, variant, program->options, &key) : NULL;
    for (; !handle; has_key = false) {
        if (kiln_opencl_load_kernels(program->bundle, queue->context, queue->device, &name, count, program->options,
                                     &handle, &variant, &base->error))
            return base->error.status;
        if (has_key)
            handle = write_cached(queue, variant, program->options, handle, &key);
    }
    return keep(base, program, handle, variant);
}

KilnStatus opencl_build_all(KilnQueue *queue, Program *program)
{
    return ((OpenclProgram *)program)->built ? KILN_OK : build(queue, program, NULL);
}

/* The earliest program that has the kernel gives it, so kernels that share variables all come from one. */
static cl_int take_kernel(const Program *program, const char *name, OpenclKernel *kernel)
{
    cl_int code = CL_INVALID_KERNEL_NAME;
    for (const Built *built = ((const OpenclProgram *)program)->built; built && !kernel->handle; built = built->next) {
        kernel->built = built;
        if ((kernel->base.signature = kiln_variant_kernel(built->variant, name)))
            kernel->handle = kernel_names_create_kernel(built->handle, name, &code);
    }
    return code;
}

/* Source does not tell, so the bundle's modules speak for it. */
static bool uses_variables(const KilnBundle *bundle, const OpenclKernel *kernel)
{
    const KilnVariant *own = kernel->built->variant;
    for (size_t i = 0; i < kiln_bundle_variant_count(bundle); i++) {
        const KilnVariant *variant = kiln_bundle_variant(bundle, i);
        for (size_t k = 0; (variant == own || own->format == KILN_FORMAT_SOURCE) && k < variant->kernel_count; k++)
            if (strcmp(variant->kernels[k]->name, kernel->base.signature->name) == 0 &&
                kernel_list_uses_variables(variant, k))
                return true;
    }
    return false;
}

/* Each built program has its own copy of the variables. */
static KilnStatus check_sharing(KilnQueue *queue, const Program *program, const OpenclKernel *kernel)
{
    for (const Kernel *loaded = program->kernels; loaded; loaded = loaded->next) {
        const OpenclKernel *other = (const OpenclKernel *)loaded;
        if (other->built->variant != kernel->built->variant && uses_variables(program->bundle, kernel) &&
            uses_variables(program->bundle, other))
            return ERROR_SET(&queue->error, KILN_ERROR_NO_MATCH,
                             "%s and %s come from different variants on this device, so they would not share their "
                             "program-scope variables",
                             loaded->signature->name, kernel->base.signature->name);
    }
    return KILN_OK;
}

KilnStatus opencl_create_kernel(KilnQueue *queue, Program *program, const char *name, Kernel *kernel)
{
    cl_int code = take_kernel(program, name, (OpenclKernel *)kernel);
    if (code == CL_INVALID_KERNEL_NAME && program->bundle) {
        if (build(queue, program, name))
            return queue->error.status;
        code = take_kernel(program, name, (OpenclKernel *)kernel);
    }
    if (opencl_check(queue, code, "clCreateKernel") || check_sharing(queue, program, (OpenclKernel *)kernel))
        return queue->error.status;
    HeldArgument *held = ((OpenclKernel *)kernel)->held = calloc(kernel->signature->argument_count + 1, sizeof *held);
    return held ? KILN_OK : ERROR_NO_MEMORY(&queue->error);
}
