/* libkiln-compute on OpenCL: devices, memory and launches. */
#include "runtime/compute/opencl.h"

#include <stdlib.h>
#include <string.h>

#include "runtime/compute/system.h"
#include "target/group_limit.h"

typedef struct OpenclBuffer {
    KilnBuffer base;
    cl_mem handle;
} OpenclBuffer;

typedef struct OpenclImage {
    KilnImage base;
    cl_mem handle;
} OpenclImage;

static const struct {
    cl_int code;
    KilnStatus status;
    const char *meaning;
} failures[] = {
    { CL_INVALID_WORK_GROUP_SIZE, KILN_ERROR_DEVICE,
      "the work-group size does not suit the global size, the kernel or the device" },
    { CL_INVALID_WORK_ITEM_SIZE, KILN_ERROR_DEVICE, "the work-group size does not suit the device" },
    { CL_MISALIGNED_SUB_BUFFER_OFFSET, KILN_ERROR_DEVICE, "the offset does not suit the device's alignment" },
    { CL_INVALID_BUFFER_SIZE, KILN_ERROR_MEMORY, "it is too large for the device" },
    { CL_INVALID_IMAGE_SIZE, KILN_ERROR_NO_MATCH, "the device has no images of that size" },
    { CL_IMAGE_FORMAT_NOT_SUPPORTED, KILN_ERROR_NO_MATCH, "the device has no images of that format" },
    { CL_OUT_OF_RESOURCES, KILN_ERROR_DEVICE, "the device ran out of memory or of another resource, or is lost" },
    { CL_MEM_OBJECT_ALLOCATION_FAILURE, KILN_ERROR_MEMORY, "out of memory" },
    { CL_OUT_OF_HOST_MEMORY, KILN_ERROR_MEMORY, "out of memory" },
};

KilnStatus opencl_check(KilnQueue *queue, cl_int result, const char *call)
{
    if (result == CL_SUCCESS)
        return KILN_OK;
    error_write(&queue->error, KILN_ERROR_DEVICE, "%s failed with OpenCL error %d", call, result);
    for (size_t i = 0; i < sizeof failures / sizeof *failures; i++) {
        if (failures[i].code == result) {
            queue->error.status = failures[i].status;
            error_append(&queue->error, ": %s", failures[i].meaning);
        }
    }
    return queue->error.status;
}

static cl_command_queue commands_of(const KilnQueue *queue)
{
    return ((const OpenclQueue *)queue)->commands;
}

static cl_mem handle_of(const KilnBuffer *buffer)
{
    return buffer ? ((const OpenclBuffer *)buffer)->handle : NULL;
}

/* ---- Devices ---- */

enum { MOST_LISTED = 64 };

/* One that cannot be described is left out, so that a broken driver does not hide the others. */
static KilnStatus add_device(KilnDevices *devices, cl_device_id id, KilnError *error)
{
    KilnProfile *profile;
    if (kiln_opencl_profile(id, &profile, NULL))
        return KILN_OK;
    Device device = { .facts = { .profile = profile, .type = KILN_DEVICE_OTHER }, .api = &opencl_api, .handle = id };
    cl_device_type type = 0;
    cl_bool is_unified = CL_FALSE;
    size_t group_size = 0;
#define QUERY(name, result) CL(clGetDeviceInfo)(id, name, sizeof(result), &(result), NULL)
    QUERY(CL_DEVICE_TYPE, type);
    QUERY(CL_DRIVER_VERSION, device.driver_version);
    QUERY(CL_DEVICE_HOST_UNIFIED_MEMORY, is_unified);
    QUERY(CL_DEVICE_MAX_WORK_GROUP_SIZE, group_size);
    QUERY(CL_DEVICE_GLOBAL_MEM_SIZE, device.facts.memory_size);
    QUERY(CL_DEVICE_MAX_MEM_ALLOC_SIZE, device.facts.max_buffer_size);
    QUERY(CL_DEVICE_LOCAL_MEM_SIZE, device.facts.local_memory_size);
    QUERY(CL_DEVICE_MAX_COMPUTE_UNITS, device.facts.compute_units);
    device.facts.max_group_size = (uint32_t)group_size;
    if (type & CL_DEVICE_TYPE_CPU)
        device.facts.type = KILN_DEVICE_CPU;
    else if (type & CL_DEVICE_TYPE_GPU)
        device.facts.type = is_unified ? KILN_DEVICE_INTEGRATED_GPU : KILN_DEVICE_DISCRETE_GPU;
    return devices_add(devices, &device, error);
}

static KilnStatus list_devices(KilnDevices *devices, uint32_t flags, void **driver, KilnError *error)
{
    (void)flags;
    (void)driver;
    if (!opencl_calls())
        return KILN_OK;
    /* Drivers start on these calls, and not all can do so in two threads at once. */
    system_lock();
    cl_platform_id platforms[MOST_LISTED];
    cl_uint platform_count = 0;
    KilnStatus status = KILN_OK;
    CL(clGetPlatformIDs)(MOST_LISTED, platforms, &platform_count);
    for (cl_uint i = 0; i < platform_count && i < MOST_LISTED; i++) {
        cl_device_id ids[MOST_LISTED];
        cl_uint count = 0;
        if (CL(clGetDeviceIDs)(platforms[i], CL_DEVICE_TYPE_ALL, MOST_LISTED, ids, &count) != CL_SUCCESS)
            continue;
        for (cl_uint j = 0; j < count && j < MOST_LISTED && !status; j++)
            status = add_device(devices, ids[j], error);
    }
    system_unlock();
    return status;
}

/* ---- Queues ---- */

static KilnStatus open_queue(KilnQueue *base)
{
    OpenclQueue *queue = (OpenclQueue *)base;
    cl_int code;
    base->native.cl_device = queue->device = base->device->handle;
    base->native.cl_context = queue->context = CL(clCreateContext)(NULL, 1, &queue->device, NULL, NULL, &code);
    if (!queue->context)
        return opencl_check(base, code, "clCreateContext");
    base->native.cl_queue = queue->commands = CL(clCreateCommandQueue)(
        queue->context, queue->device, base->flags & KILN_TIME_LAUNCHES ? CL_QUEUE_PROFILING_ENABLE : 0, &code);
    return opencl_check(base, code, "clCreateCommandQueue");
}

static void close_queue(KilnQueue *base)
{
    const OpenclQueue *queue = (OpenclQueue *)base;
    for (size_t i = 0; i < OPENCL_SAMPLER_LIMIT; i++)
        if (queue->samplers[i])
            CL(clReleaseSampler)(queue->samplers[i]);
    if (queue->last_launch)
        CL(clReleaseEvent)(queue->last_launch);
    if (queue->device_queue)
        CL(clReleaseCommandQueue)(queue->device_queue);
    if (queue->commands)
        CL(clReleaseCommandQueue)(queue->commands);
    if (queue->context)
        CL(clReleaseContext)(queue->context);
}

static KilnStatus flush_queue(KilnQueue *queue)
{
    return OPENCL_CALL(queue, clFlush, commands_of(queue));
}

static KilnStatus wait_for_queue(KilnQueue *queue)
{
    return OPENCL_CALL(queue, clFinish, commands_of(queue));
}

/* ---- Buffers ---- */

static KilnStatus write_buffer(KilnQueue *queue, KilnBuffer *buffer, size_t offset, size_t size, const void *data)
{
    return OPENCL_CALL(queue, clEnqueueWriteBuffer, commands_of(queue), handle_of(buffer), CL_TRUE, offset, size, data,
                       0, NULL, NULL);
}

static KilnStatus read_buffer(KilnQueue *queue, KilnBuffer *buffer, size_t offset, size_t size, void *data)
{
    return OPENCL_CALL(queue, clEnqueueReadBuffer, commands_of(queue), handle_of(buffer), CL_TRUE, offset, size, data,
                       0, NULL, NULL);
}

static KilnStatus fill_buffer(KilnQueue *queue, KilnBuffer *buffer, size_t offset, size_t size, const void *pattern,
                              size_t pattern_size)
{
    return OPENCL_CALL(queue, clEnqueueFillBuffer, commands_of(queue), handle_of(buffer), pattern, pattern_size, offset,
                       size, 0, NULL, NULL);
}

static KilnStatus copy_buffer(KilnQueue *queue, KilnBuffer *to, size_t to_offset, KilnBuffer *from, size_t from_offset,
                              size_t size)
{
    return OPENCL_CALL(queue, clEnqueueCopyBuffer, commands_of(queue), handle_of(from), handle_of(to), from_offset,
                       to_offset, size, 0, NULL, NULL);
}

static KilnStatus map_buffer(KilnQueue *queue, KilnBuffer *buffer)
{
    static const cl_map_flags flags[] = { [KILN_MAP_READ] = CL_MAP_READ,
                                          [KILN_MAP_WRITE] = CL_MAP_WRITE_INVALIDATE_REGION,
                                          [KILN_MAP_READ_WRITE] = CL_MAP_READ | CL_MAP_WRITE };
    Mapping *mapping = &buffer->mapping;
    cl_int code;
    mapping->bytes = CL(clEnqueueMapBuffer)(commands_of(queue), handle_of(buffer), CL_TRUE, flags[mapping->access],
                                            mapping->offset, mapping->size, 0, NULL, NULL, &code);
    return opencl_check(queue, code, "clEnqueueMapBuffer");
}

static KilnStatus unmap_buffer(KilnQueue *queue, KilnBuffer *buffer)
{
    return OPENCL_CALL(queue, clEnqueueUnmapMemObject, commands_of(queue), handle_of(buffer), buffer->mapping.bytes, 0,
                       NULL, NULL);
}

static KilnStatus create_buffer(KilnQueue *queue, KilnBuffer *buffer, bool is_filled, const void *data)
{
    cl_mem *handle = &((OpenclBuffer *)buffer)->handle;
    cl_buffer_region region = { buffer->offset, buffer->size ? buffer->size : 1 };
    cl_int code;
    buffer->native = (const void *)handle;
    if (buffer->whole != buffer) {
        *handle = CL(clCreateSubBuffer)(handle_of(buffer->whole), 0, CL_BUFFER_CREATE_TYPE_REGION, &region, &code);
        return opencl_check(queue, code, "clCreateSubBuffer");
    }
    bool copies = is_filled && data;
    *handle = CL(clCreateBuffer)(((OpenclQueue *)queue)->context, copies ? CL_MEM_COPY_HOST_PTR : 0, region.size,
                                 copies ? (void *)data : NULL, &code);
    if (opencl_check(queue, code, "clCreateBuffer") || !is_filled || data)
        return queue->error.status;
    /* Drivers fill faster with a longer pattern. */
    static const uint64_t zeros[2];
    size_t pattern_size = sizeof zeros;
    while (buffer->size % pattern_size)
        pattern_size /= 2;
    return fill_buffer(queue, buffer, 0, buffer->size, zeros, pattern_size);
}

static void destroy_buffer(KilnQueue *queue, KilnBuffer *buffer)
{
    if (buffer->mapping.bytes && buffer->mapping.size)
        CL(clEnqueueUnmapMemObject)(commands_of(queue), handle_of(buffer), buffer->mapping.bytes, 0, NULL, NULL);
    if (handle_of(buffer))
        CL(clReleaseMemObject)(handle_of(buffer));
    free(buffer);
}

/* ---- Images ---- */

static KilnStatus create_image(KilnQueue *queue, KilnImage *image)
{
    static const cl_mem_object_type types[] = {
        [KILN_IMAGE_1D] = CL_MEM_OBJECT_IMAGE1D,
        [KILN_IMAGE_1D_BUFFER] = CL_MEM_OBJECT_IMAGE1D_BUFFER,
        [KILN_IMAGE_1D_ARRAY] = CL_MEM_OBJECT_IMAGE1D_ARRAY,
        [KILN_IMAGE_2D] = CL_MEM_OBJECT_IMAGE2D,
        [KILN_IMAGE_2D_ARRAY] = CL_MEM_OBJECT_IMAGE2D_ARRAY,
        [KILN_IMAGE_3D] = CL_MEM_OBJECT_IMAGE3D,
    };
    const KilnImageInfo *info = &image->info;
    cl_image_format format = { info->order, info->type };
    cl_image_desc description = { .image_type = types[info->shape],
                                  .image_width = info->size[0],
                                  .image_height = info->shape >= KILN_IMAGE_2D ? info->size[1] : 0,
                                  .image_depth = info->shape == KILN_IMAGE_3D ? info->size[2] : 0,
                                  .buffer = handle_of(image->storage) };
    if (info->shape == KILN_IMAGE_1D_ARRAY || info->shape == KILN_IMAGE_2D_ARRAY)
        description.image_array_size = info->size[info->shape == KILN_IMAGE_1D_ARRAY ? 1 : 2];
    cl_mem *handle = &((OpenclImage *)image)->handle;
    cl_int code;
    image->native = (const void *)handle;
    *handle = CL(clCreateImage)(((OpenclQueue *)queue)->context, info->read_only ? CL_MEM_READ_ONLY : CL_MEM_READ_WRITE,
                                &format, &description, NULL, &code);
    return opencl_check(queue, code, "clCreateImage");
}

static void destroy_image(KilnQueue *queue, KilnImage *image)
{
    (void)queue;
    if (((OpenclImage *)image)->handle)
        CL(clReleaseMemObject)(((OpenclImage *)image)->handle);
    free(image);
}

static KilnStatus copy_pixels(KilnQueue *queue, KilnImage *image, const KilnRegion *region, KilnBuffer *buffer,
                              bool to_image)
{
    cl_mem handle = ((OpenclImage *)image)->handle;
    const size_t origin[] = { region->origin[0], region->origin[1], region->origin[2] };
    const size_t size[] = { region->size[0], region->size[1], region->size[2] };
    if (to_image)
        return OPENCL_CALL(queue, clEnqueueCopyBufferToImage, commands_of(queue), handle_of(buffer), handle, 0, origin,
                           size, 0, NULL, NULL);
    return OPENCL_CALL(queue, clEnqueueCopyImageToBuffer, commands_of(queue), handle, handle_of(buffer), origin, size,
                       0, 0, NULL, NULL);
}

/* ---- Launches ---- */

static KilnStatus provide_sampler(OpenclQueue *queue, size_t flags)
{
    cl_int code = CL_SUCCESS;
    /* The CL_ADDRESS_ constants are in the order of the CLK_ADDRESS_ ones, which are bits 1 to 3. */
    if (!queue->samplers[flags])
        queue->samplers[flags] =
            CL(clCreateSampler)(queue->context, flags & KILN_SAMPLER_NORMALIZED_COORDS,
                                CL_ADDRESS_NONE + (flags & KILN_SAMPLER_ADDRESS_MASK) / 2,
                                flags & KILN_SAMPLER_FILTER_LINEAR ? CL_FILTER_LINEAR : CL_FILTER_NEAREST, &code);
    return opencl_check(&queue->base, code, "clCreateSampler");
}

/* A long value is never known. */
static HeldArgument identify(const KilnArg *arg)
{
    HeldArgument held = { .is_known = true };
    if (arg->kind == KILN_ARGUMENT_LOCAL || arg->kind == KILN_ARGUMENT_SAMPLER)
        held.words[0] = arg->size;
    else if (arg->kind != KILN_ARGUMENT_VALUE)
        held.words[0] = arg->data ? ((const Owned *)arg->data)->serial : 0;
    else if ((held.is_known = arg->size <= sizeof held.words))
        memcpy(held.words, arg->data, arg->size);
    return held;
}

static KilnStatus set_argument(KilnQueue *queue, Kernel *kernel, uint32_t index, const KilnArg *arg)
{
    HeldArgument wanted = identify(arg), *held = &((OpenclKernel *)kernel)->held[index];
    if (held->is_known && memcmp(held->words, wanted.words, sizeof held->words) == 0)
        return KILN_OK;
    const void *value = arg->data;
    size_t size = sizeof(cl_mem);
    if (arg->kind == KILN_ARGUMENT_GLOBAL) {
        value = kiln_buffer_native(arg->data);
    } else if (arg->kind == KILN_ARGUMENT_IMAGE) {
        value = kiln_image_native(arg->data);
    } else if (arg->kind == KILN_ARGUMENT_SAMPLER) {
        if (provide_sampler((OpenclQueue *)queue, arg->size))
            return queue->error.status;
        value = (const void *)&((OpenclQueue *)queue)->samplers[arg->size];
    } else {
        size = arg->size;
    }
    KilnStatus status = OPENCL_CALL(queue, clSetKernelArg, ((OpenclKernel *)kernel)->handle, index, size, value);
    *held = status ? (HeldArgument){ 0 } : wanted;
    return status;
}

/* Left to itself, a driver may choose a work-group past the limit. */
static KilnStatus limit_group(KilnQueue *queue, const KilnKernel *signature, KilnRange *range)
{
    enum { PREFERRED_GROUP_SIZE = 64 };
    bool chooses = !range->local_size[0] && group_limit_applies(signature->attributes);
    uint64_t threads = 1;
    for (uint32_t i = 0; i < range->dimensions; i++) {
        if (chooses)
            range->local_size[i] = PREFERRED_GROUP_SIZE / threads;
        while (chooses && range->global_size[i] % range->local_size[i])
            range->local_size[i]--;
        threads *= range->local_size[i];
    }
    return group_limit_check(signature, threads, &queue->error);
}

static KilnStatus launch(KilnQueue *base, Kernel *kernel, const KilnRange *given)
{
    KilnRange limited = *given, *range = &limited;
    if (limit_group(base, kernel->signature, range))
        return base->error.status;
    OpenclQueue *queue = (OpenclQueue *)base;
    cl_event event = NULL;
    if (OPENCL_CALL(base, clEnqueueNDRangeKernel, queue->commands, ((OpenclKernel *)kernel)->handle, range->dimensions,
                    range->offset, range->global_size, range->local_size[0] ? range->local_size : NULL, 0, NULL,
                    base->flags & KILN_TIME_LAUNCHES ? &event : NULL)) {
        error_append(&base->error, " (launching %s)", kernel->signature->name);
        return base->error.status;
    }
    if (queue->last_launch)
        CL(clReleaseEvent)(queue->last_launch);
    queue->last_launch = event;
    return KILN_OK;
}

static KilnStatus time_launch(KilnQueue *queue, double *seconds)
{
    cl_event event = ((OpenclQueue *)queue)->last_launch;
    cl_ulong start = 0, end = 0;
    if (!OPENCL_CALL(queue, clGetEventProfilingInfo, event, CL_PROFILING_COMMAND_START, sizeof start, &start, NULL))
        OPENCL_CALL(queue, clGetEventProfilingInfo, event, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL);
    *seconds = (double)(end - start) * 1e-9;
    return queue->error.status;
}

static void destroy_kernel(Kernel *kernel)
{
    if (((OpenclKernel *)kernel)->handle)
        CL(clReleaseKernel)(((OpenclKernel *)kernel)->handle);
    free(((OpenclKernel *)kernel)->held);
}

const ComputeApi opencl_api = {
    .name = "opencl",
    .queue_size = sizeof(OpenclQueue),
    .program_size = sizeof(OpenclProgram),
    .kernel_size = sizeof(OpenclKernel),
    .buffer_size = sizeof(OpenclBuffer),
    .image_size = sizeof(OpenclImage),
    .list = list_devices,
    .open = open_queue,
    .close = close_queue,
    .flush = flush_queue,
    .wait = wait_for_queue,
    .create_program = opencl_create_program,
    .destroy_program = opencl_destroy_program,
    .build_all = opencl_build_all,
    .create_kernel = opencl_create_kernel,
    .destroy_kernel = destroy_kernel,
    .set_argument = set_argument,
    .launch = launch,
    .time_launch = time_launch,
    .create_buffer = create_buffer,
    .destroy_buffer = destroy_buffer,
    .write = write_buffer,
    .read = read_buffer,
    .fill = fill_buffer,
    .copy = copy_buffer,
    .map = map_buffer,
    .unmap = unmap_buffer,
    .create_image = create_image,
    .destroy_image = destroy_image,
    .copy_pixels = copy_pixels,
};
