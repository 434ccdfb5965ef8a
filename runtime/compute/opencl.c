/* Launches kernels through OpenCL 1.2's calls, which every driver has, unless a kernel needs a later one. */
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <kiln/opencl.h>
#include <spirv/unified1/spirv.h>

#include <string.h>

#include "runtime/compute/session.h"
#include "runtime/opencl/build_log.h"
#include "runtime/opencl/entry_point.h"
#include "util/error.h"

typedef struct OpenclSession {
    Session base;
    cl_device_id device;
    cl_context context;
    cl_command_queue queue, device_queue;
    cl_program program;
} OpenclSession;

/* What one argument needed for the launch alone. The buffer is an image's, or an alias's sub-buffer. */
typedef struct Resources {
    cl_mem buffer, image;
    cl_sampler sampler;
} Resources;

/* The errors that a user's sizes can cause. */
static const char *explain(cl_int result)
{
    switch (result) {
    case CL_INVALID_WORK_GROUP_SIZE:
    case CL_INVALID_WORK_ITEM_SIZE:
        return ": the work-group size does not suit the global size, the kernel or the device";
    case CL_INVALID_BUFFER_SIZE:
    case CL_INVALID_IMAGE_SIZE:
        return ": it is too large for the device";
    case CL_MISALIGNED_SUB_BUFFER_OFFSET:
        return ": the offset does not suit the device's alignment";
    case CL_OUT_OF_RESOURCES:
    case CL_MEM_OBJECT_ALLOCATION_FAILURE:
        return ": the device ran out of memory or of another resource";
    default:
        return "";
    }
}

static KilnStatus check(cl_int result, const char *call, KilnError *error)
{
    if (result == CL_SUCCESS)
        return KILN_OK;
    return ERROR_SET(error, KILN_ERROR_DEVICE, "%s failed with OpenCL error %d%s", call, result, explain(result));
}
#define OPENCL_CALL(error, function, ...) check(function(__VA_ARGS__), #function, error)

static KilnStatus list_platform(Arena *arena, cl_platform_id platform, Devices *devices, KilnError *error)
{
    cl_uint count = 0;
    if (clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, NULL, &count) != CL_SUCCESS || !count)
        return KILN_OK;
    cl_device_id *ids = ARENA_ARRAY(arena, cl_device_id, count);
    KilnStatus status = OPENCL_CALL(error, clGetDeviceIDs, platform, CL_DEVICE_TYPE_ALL, count, ids, NULL);
    for (cl_uint i = 0; i < count && !status; i++) {
        KilnProfile *profile;
        if (!(status = kiln_opencl_profile(ids[i], &profile, error)))
            VEC_PUSH(arena, devices, (Device){ .profile = profile, .handle = ids[i] });
    }
    return status;
}

static KilnStatus list_devices(Arena *arena, bool validate, Devices *devices, KilnError *error)
{
    (void)validate;
    cl_uint count = 0;
    if (clGetPlatformIDs(0, NULL, &count) != CL_SUCCESS || !count)
        return KILN_OK;
    cl_platform_id *platforms = ARENA_ARRAY(arena, cl_platform_id, count);
    KilnStatus status = OPENCL_CALL(error, clGetPlatformIDs, count, platforms, NULL);
    for (cl_uint i = 0; i < count && !status; i++)
        status = list_platform(arena, platforms[i], devices, error);
    return status;
}

/* ---- Sessions ---- */

static KilnStatus start_session(Arena *arena, const Device *device, Session **result, KilnError *error)
{
    OpenclSession *session = ARENA_NEW(arena, OpenclSession);
    *result = &session->base;
    session->base.api = &opencl_api;
    session->device = device->handle;
    cl_int code;
    session->context = clCreateContext(NULL, 1, &session->device, NULL, NULL, &code);
    if (!session->context)
        return check(code, "clCreateContext", error);
    session->queue = clCreateCommandQueue(session->context, session->device, 0, &code);
    return check(code, "clCreateCommandQueue", error);
}

/* get_default_queue() returns the queue that the host has made for it. */
static KilnStatus create_device_queue(OpenclSession *session, KilnError *error)
{
    static const cl_queue_properties properties[] = {
        CL_QUEUE_PROPERTIES, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_ON_DEVICE | CL_QUEUE_ON_DEVICE_DEFAULT, 0
    };
    const KilnVariant *variant = session->base.variant;
    cl_int code = CL_SUCCESS;
    for (size_t i = 0; i < variant->requirement_count; i++)
        if (variant->requirements[i].kind == KILN_TRAIT_CAPABILITY &&
            variant->requirements[i].value == SpvCapabilityDeviceEnqueue)
            session->device_queue =
                ENTRY_POINT(clCreateCommandQueueWithProperties)(session->context, session->device, properties, &code);
    return check(code, "clCreateCommandQueueWithProperties", error);
}

static KilnStatus open_session(Arena *arena, const Device *device, const KilnBundle *bundle, const char *kernel,
                               Session **result, KilnError *error)
{
    KilnStatus status = start_session(arena, device, result, error);
    OpenclSession *session = (OpenclSession *)*result;
    if (status)
        return status;
    status = kiln_opencl_load_kernels(bundle, session->context, session->device, &kernel, kernel != NULL, NULL,
                                      &session->program, &session->base.variant, error);
    return status ? status : create_device_queue(session, error);
}

KilnStatus opencl_open_source(Arena *arena, const Device *device, const char **texts, uint32_t count,
                              const char *options, const KilnVariant *signatures, Session **session, KilnError *error)
{
    KilnStatus status = start_session(arena, device, session, error);
    if (status)
        return status;
    OpenclSession *opened = (OpenclSession *)*session;
    opened->base.variant = signatures;
    cl_int code;
    opened->program = clCreateProgramWithSource(opened->context, count, texts, NULL, &code);
    if (!opened->program)
        return check(code, "clCreateProgramWithSource", error);
    status = OPENCL_CALL(error, clBuildProgram, opened->program, 1, &opened->device, options, NULL, NULL);
    if (status)
        build_log_append(opened->program, opened->device, error);
    return status;
}

static void close_session(Session *base)
{
    const OpenclSession *session = (OpenclSession *)base;
    if (session->program)
        clReleaseProgram(session->program);
    if (session->device_queue)
        clReleaseCommandQueue(session->device_queue);
    if (session->queue)
        clReleaseCommandQueue(session->queue);
    if (session->context)
        clReleaseContext(session->context);
}

/* ---- Arguments ---- */

static KilnStatus create_buffer(const OpenclSession *session, const Values *values, cl_mem *buffer, KilnError *error)
{
    cl_int code;
    *buffer = clCreateBuffer(session->context, CL_MEM_COPY_HOST_PTR, values->size, values->bytes, &code);
    return check(code, "clCreateBuffer", error);
}

/* Finds or makes what a pointer argument is set to, which stays NULL for a null pointer. */
static KilnStatus provide_buffer(const OpenclSession *session, const Launch *launch, uint32_t index,
                                 Resources *resources, cl_mem *buffer, KilnError *error)
{
    Argument *argument = &launch->arguments[index];
    *buffer = launch->arguments[argument->same_as].buffer;
    if (!*buffer && launch_owns_memory(launch, index)) {
        KilnStatus status = create_buffer(session, &argument->values, buffer, error);
        argument->buffer = *buffer;
        return status;
    }
    if (!argument->offset)
        return KILN_OK;
    cl_buffer_region region = { argument->offset, launch_buffer_size(launch, index) };
    cl_int code;
    *buffer = resources->buffer = clCreateSubBuffer(*buffer, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, &code);
    return check(code, "clCreateSubBuffer", error);
}

static void release_buffer(Session *session, void *buffer)
{
    (void)session;
    clReleaseMemObject(buffer);
}

static KilnStatus create_image(const OpenclSession *session, const Argument *argument, Resources *resources,
                               KilnError *error)
{
    static const cl_mem_object_type types[] = {
        [IMAGE_1D] = CL_MEM_OBJECT_IMAGE1D,
        [IMAGE_1D_BUFFER] = CL_MEM_OBJECT_IMAGE1D_BUFFER,
        [IMAGE_1D_ARRAY] = CL_MEM_OBJECT_IMAGE1D_ARRAY,
        [IMAGE_2D] = CL_MEM_OBJECT_IMAGE2D,
        [IMAGE_2D_ARRAY] = CL_MEM_OBJECT_IMAGE2D_ARRAY,
        [IMAGE_3D] = CL_MEM_OBJECT_IMAGE3D,
    };
    const Image *image = &argument->image;
    bool in_buffer = image->shape == IMAGE_1D_BUFFER;
    KilnStatus status = in_buffer ? create_buffer(session, &argument->values, &resources->buffer, error) : KILN_OK;
    if (status)
        return status;

    cl_image_format format = { image->channel_order, image->channel_type };
    cl_image_desc description = { .image_type = types[image->shape],
                                  .image_width = image->extent[0],
                                  .image_height = image->shape >= IMAGE_2D ? image->extent[1] : 0,
                                  .image_depth = image->shape == IMAGE_3D ? image->extent[2] : 0,
                                  .buffer = resources->buffer };
    if (image->shape == IMAGE_1D_ARRAY || image->shape == IMAGE_2D_ARRAY)
        description.image_array_size = image->extent[image->shape == IMAGE_1D_ARRAY ? 1 : 2];
    cl_mem_flags flags = strcmp(argument->parameter->access, "read_only") == 0 ? CL_MEM_READ_ONLY : CL_MEM_READ_WRITE;
    cl_int code;
    resources->image = clCreateImage(session->context, in_buffer ? flags : flags | CL_MEM_COPY_HOST_PTR, &format,
                                     &description, in_buffer ? NULL : argument->values.bytes, &code);
    if (code == CL_IMAGE_FORMAT_NOT_SUPPORTED)
        return ERROR_SET(error, KILN_ERROR_NO_MATCH, "the device has no images of that format");
    return check(code, "clCreateImage", error);
}

static KilnStatus create_sampler(const OpenclSession *session, uint32_t flags, cl_sampler *sampler, KilnError *error)
{
    /* The CL_ADDRESS_ constants are in the order of the CLK_ADDRESS_ ones, which are bits 1 to 3. */
    enum { NORMALIZED = 0x1, ADDRESS_MASK = 0xe, LINEAR = 0x20 };
    cl_int code;
    *sampler = clCreateSampler(session->context, flags & NORMALIZED, CL_ADDRESS_NONE + (flags & ADDRESS_MASK) / 2,
                               flags & LINEAR ? CL_FILTER_LINEAR : CL_FILTER_NEAREST, &code);
    return check(code, "clCreateSampler", error);
}

static KilnStatus set_argument(const OpenclSession *session, cl_kernel kernel, const Launch *launch, uint32_t index,
                               Resources *resources, KilnError *error)
{
    const Argument *argument = &launch->arguments[index];
    const void *value = argument->values.bytes;
    cl_mem buffer;
    size_t size = sizeof(cl_mem);
    KilnStatus status = KILN_OK;
    switch (argument->parameter->kind) {
    case KILN_ARGUMENT_GLOBAL:
    case KILN_ARGUMENT_CONSTANT:
        status = provide_buffer(session, launch, index, &resources[index], &buffer, error);
        value = (const void *)&buffer;
        break;
    case KILN_ARGUMENT_IMAGE:
        status = create_image(session, argument, &resources[index], error);
        value = (const void *)&resources[index].image;
        break;
    case KILN_ARGUMENT_SAMPLER:
        status = create_sampler(session, argument->sampler_flags, &resources[index].sampler, error);
        value = (const void *)&resources[index].sampler;
        break;
    default:
        size = argument->values.size;
    }
    if (!status)
        status = OPENCL_CALL(error, clSetKernelArg, kernel, index, size, value);
    if (status)
        error_append(error, " (argument %u)", index);
    return status;
}

static KilnStatus read_result(const OpenclSession *session, const Argument *argument, const Resources *resources,
                              KilnError *error)
{
    const uint32_t *extent = argument->image.extent;
    const size_t origin[3] = { 0 }, region[3] = { extent[0], extent[1], extent[2] };
    if (resources->image)
        return OPENCL_CALL(error, clEnqueueReadImage, session->queue, resources->image, CL_TRUE, origin, region, 0, 0,
                           argument->result, 0, NULL, NULL);
    if (argument->buffer)
        return OPENCL_CALL(error, clEnqueueReadBuffer, session->queue, argument->buffer, CL_TRUE, 0,
                           argument->values.size, argument->result, 0, NULL, NULL);
    return KILN_OK;
}

static void release_resources(const Resources *resources)
{
    if (resources->image)
        clReleaseMemObject(resources->image);
    if (resources->buffer)
        clReleaseMemObject(resources->buffer);
    if (resources->sampler)
        clReleaseSampler(resources->sampler);
}

/* ---- Launching ---- */

static KilnStatus execute(const OpenclSession *session, cl_kernel kernel, Launch *launch, KilnError *error)
{
    size_t offset[3], global_size[3], local_size[3];
    for (int i = 0; i < 3; i++) {
        offset[i] = launch->offset[i];
        global_size[i] = launch->global_size[i];
        local_size[i] = launch->local_size[i];
    }
    double start = launch_clock(launch);
    KilnStatus status = OPENCL_CALL(error, clEnqueueNDRangeKernel, session->queue, kernel, launch->dimensions, offset,
                                    global_size, local_size[0] ? local_size : NULL, 0, NULL, NULL);
    if (!status)
        status = OPENCL_CALL(error, clFinish, session->queue);
    launch->seconds = launch_clock(launch) - start;
    return status;
}

static KilnStatus launch_kernel(Arena *arena, Session *base, Launch *launch, KilnError *error)
{
    const OpenclSession *session = (OpenclSession *)base;
    size_t count = launch->kernel->argument_count;
    Resources *resources = ARENA_ARRAY(arena, Resources, count);
    cl_int code;
    cl_kernel kernel = clCreateKernel(session->program, launch->kernel->name, &code);
    if (!kernel)
        return check(code, "clCreateKernel", error);

    KilnStatus status = KILN_OK;
    for (uint32_t i = 0; i < count && !status; i++)
        status = set_argument(session, kernel, launch, i, resources, error);
    if (!status)
        status = execute(session, kernel, launch, error);
    for (uint32_t i = 0; i < count && !status; i++)
        status = read_result(session, &launch->arguments[i], &resources[i], error);
    clReleaseKernel(kernel);
    for (uint32_t i = 0; i < count; i++)
        release_resources(&resources[i]);
    return status;
}

const DeviceApi opencl_api = { .name = "opencl",
                               .list = list_devices,
                               .open = open_session,
                               .launch = launch_kernel,
                               .release_buffer = release_buffer,
                               .close = close_session };
