/* libkiln-compute: run a bundle's kernels on any OpenCL or Vulkan device. See libkiln-compute(3).
 *
 * It looks for both APIs when it runs, so a program starts with one, both or neither.
 *
 * Order. A queue does its work in the order of the calls, and each step sees what the earlier ones wrote.
 *
 * Errors. A call that fails returns its status, or NULL, and the queue keeps the error. Later calls then do nothing and
 * fail in the same way, until kiln_wait reports the error and clears it. So it is enough to check kiln_wait.
 *
 * Threads. A queue, with its buffers and images, is for one thread at a time. Different queues need no locking, and may
 * share bundles and a list of devices. */
#ifndef KILN_COMPUTE_H
#define KILN_COMPUTE_H

#include <kiln/kiln.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Devices ---- */

typedef enum KilnDeviceType {
    KILN_DEVICE_CPU = 1,
    KILN_DEVICE_OTHER = 2,
    KILN_DEVICE_INTEGRATED_GPU = 3,
    KILN_DEVICE_DISCRETE_GPU = 4
} KilnDeviceType;

/* The library owns it, and later releases may add members at the end. */
typedef struct KilnDevice {
    const char *id; /* "vulkan:0" */
    const char *name;
    const char *driver; /* its version, for people */
    KilnApi api;
    KilnDeviceType type;
    const KilnProfile *profile; /* with all that the device supports */
    uint64_t memory_size;       /* in bytes */
    uint64_t max_buffer_size;   /* the most that a kernel can be given as one argument */
    uint64_t local_memory_size;
    uint32_t max_group_size; /* work-items in a work-group */
    uint32_t compute_units;  /* 0 if the API does not tell, as Vulkan does not */
} KilnDevice;

typedef enum KilnComputeFlag {
    KILN_VALIDATE = 0x1,      /* a message from Vulkan's validation layers is an error */
    KILN_TIME_LAUNCHES = 0x2, /* for kiln_launch_seconds */
    KILN_ALWAYS_STAGE = 0x4   /* on Vulkan, treat the device's memory as a discrete GPU's, which the host cannot see */
} KilnComputeFlag;

typedef struct KilnDevices KilnDevices;

/* choice is "opencl", "vulkan", an id or part of a name, and it is KILN_ERROR_NOT_FOUND if no device matches. NULL
 * lists all, which may be none. Of the flags, only KILN_VALIDATE counts. */
KILN_API KilnStatus kiln_devices_open(const char *choice, uint32_t flags, KilnDevices **devices, KilnError *error);
/* NULL past the last. */
KILN_API const KilnDevice *kiln_device(const KilnDevices *devices, size_t index);
/* Accepts NULL. */
KILN_API void kiln_devices_close(KilnDevices *devices);

/* ---- Queues ---- */

/* An open device, with the kernels of some bundles. */
typedef struct KilnQueue KilnQueue;

/* Give it an initialiser, so that what it leaves out is zero. */
typedef struct KilnQueueOptions {
    const char *choice;        /* as for kiln_devices_open. NULL stands for $KILN_DEVICE, or else for all devices */
    const KilnDevice *device;  /* instead of a choice; its list must outlive the queue */
    const char *cache_folder;  /* keeps the driver's compiled code; it is made if it is missing */
    uint32_t flags;            /* of KilnComputeFlag */
    const char *build_options; /* the first, as for kiln_set_build_options; the device is chosen for them */
    const void *next;          /* NULL; for later releases */
} KilnQueueOptions;

/* Opens the best of the chosen devices: one that can run all the kernels comes before one that can run some, and then
 * the greater KilnDeviceType wins. options may be NULL. The bundles must outlive the queue. */
KILN_API KilnStatus kiln_queue_open(KilnBundle *const *bundles, size_t count, const KilnQueueOptions *options,
                                    KilnQueue **queue, KilnError *error);
/* Waits, and frees the queue's buffers and images too. Accepts NULL. */
KILN_API void kiln_queue_close(KilnQueue *queue);

KILN_API const KilnDevice *kiln_queue_device(const KilnQueue *queue);
/* The variant that the device gets of bundles[index]; NULL past the last. */
KILN_API const KilnVariant *kiln_queue_variant(const KilnQueue *queue, size_t index);

/* Has the device start on what is queued. Otherwise it may not start before a call that waits. */
KILN_API KilnStatus kiln_flush(KilnQueue *queue);
/* Waits for all that is queued, and reports the first error since the last kiln_wait. By then, what kernels print is on
 * standard output. */
KILN_API KilnStatus kiln_wait(KilnQueue *queue, KilnError *error);

/* ---- Buffers. Offsets and sizes count bytes ---- */

typedef struct KilnBuffer KilnBuffer;

/* A copy of data in the device's memory, or zeros if data is NULL. */
KILN_API KilnBuffer *kiln_buffer_create(KilnQueue *queue, size_t size, const void *data);
/* A part of another buffer, which keeps the memory of both alive. An offset that is a multiple of 512 suits the devices
 * that we know of; one that does not suit the device is an error. */
KILN_API KilnBuffer *kiln_buffer_view(KilnQueue *queue, KilnBuffer *buffer, size_t offset, size_t size);
/* Queued work may still use it. Accepts NULL. */
KILN_API void kiln_buffer_free(KilnBuffer *buffer);

/* data may be changed as soon as this returns. It may wait for earlier work. */
KILN_API KilnStatus kiln_write(KilnQueue *queue, KilnBuffer *buffer, size_t offset, size_t size, const void *data);
/* Waits for earlier work. */
KILN_API KilnStatus kiln_read(KilnQueue *queue, KilnBuffer *buffer, size_t offset, size_t size, void *data);
/* pattern_size is a power of two up to 128 that divides the offset and the size. */
KILN_API KilnStatus kiln_fill(KilnQueue *queue, KilnBuffer *buffer, size_t offset, size_t size, const void *pattern,
                              size_t pattern_size);
/* The two ranges must not overlap. */
KILN_API KilnStatus kiln_copy(KilnQueue *queue, KilnBuffer *to, size_t to_offset, KilnBuffer *from, size_t from_offset,
                              size_t size);

/* With KILN_MAP_WRITE alone the bytes start undefined, and all must be written. */
typedef enum KilnMapAccess { KILN_MAP_READ = 1, KILN_MAP_WRITE = 2, KILN_MAP_READ_WRITE = 3 } KilnMapAccess;

/* Waits for earlier work, and gives the host the bytes: in place if it can see the device's memory, or else as a copy.
 * Until kiln_unmap, any other use of the buffer or its views is an error. */
KILN_API void *kiln_map(KilnQueue *queue, KilnBuffer *buffer, size_t offset, size_t size, KilnMapAccess access);
KILN_API KilnStatus kiln_unmap(KilnQueue *queue, KilnBuffer *buffer);

/* ---- Images ---- */

typedef struct KilnImage KilnImage;

typedef enum KilnImageShape {
    KILN_IMAGE_1D = 1,
    KILN_IMAGE_1D_BUFFER = 2,
    KILN_IMAGE_1D_ARRAY = 3,
    KILN_IMAGE_2D = 4,
    KILN_IMAGE_2D_ARRAY = 5,
    KILN_IMAGE_3D = 6
} KilnImageShape;

/* These two have the values of OpenCL's CL_RGBA, CL_FLOAT and so on. */
typedef enum KilnChannelOrder {
    KILN_ORDER_R = 0x10B0,
    KILN_ORDER_A = 0x10B1,
    KILN_ORDER_RG = 0x10B2,
    KILN_ORDER_RA = 0x10B3,
    KILN_ORDER_RGB = 0x10B4,
    KILN_ORDER_RGBA = 0x10B5,
    KILN_ORDER_BGRA = 0x10B6,
    KILN_ORDER_ARGB = 0x10B7,
    KILN_ORDER_INTENSITY = 0x10B8,
    KILN_ORDER_LUMINANCE = 0x10B9,
    KILN_ORDER_DEPTH = 0x10BD,
    KILN_ORDER_SRGBA = 0x10C1,
    KILN_ORDER_SBGRA = 0x10C2
} KilnChannelOrder;

typedef enum KilnChannelType {
    KILN_CHANNEL_SNORM_INT8 = 0x10D0,
    KILN_CHANNEL_SNORM_INT16 = 0x10D1,
    KILN_CHANNEL_UNORM_INT8 = 0x10D2,
    KILN_CHANNEL_UNORM_INT16 = 0x10D3,
    KILN_CHANNEL_UNORM_SHORT_565 = 0x10D4,
    KILN_CHANNEL_UNORM_SHORT_555 = 0x10D5,
    KILN_CHANNEL_UNORM_INT_101010 = 0x10D6,
    KILN_CHANNEL_SIGNED_INT8 = 0x10D7,
    KILN_CHANNEL_SIGNED_INT16 = 0x10D8,
    KILN_CHANNEL_SIGNED_INT32 = 0x10D9,
    KILN_CHANNEL_UNSIGNED_INT8 = 0x10DA,
    KILN_CHANNEL_UNSIGNED_INT16 = 0x10DB,
    KILN_CHANNEL_UNSIGNED_INT32 = 0x10DC,
    KILN_CHANNEL_HALF_FLOAT = 0x10DD,
    KILN_CHANNEL_FLOAT = 0x10DE
} KilnChannelType;

typedef struct KilnImageInfo {
    KilnImageShape shape;
    uint32_t size[3]; /* in pixels; an array's layers follow its last dimension. Those past the shape's are ignored */
    KilnChannelOrder order;
    KilnChannelType type;
    bool read_only; /* for kernels. Devices can read more formats than they can write */
} KilnImageInfo;

/* Entries past the shape's dimensions are ignored. Wherever a region is taken, NULL is the whole image. */
typedef struct KilnRegion {
    uint32_t origin[3], size[3];
} KilnRegion;

/* These are like the functions for buffers. The host's pixels lie row by row, with no gaps, and as the image stores
 * them. A format or size that the device lacks is KILN_ERROR_NO_MATCH. */
KILN_API KilnImage *kiln_image_create(KilnQueue *queue, const KilnImageInfo *info, const void *pixels);
KILN_API void kiln_image_free(KilnImage *image);
KILN_API KilnStatus kiln_image_write(KilnQueue *queue, KilnImage *image, const KilnRegion *region, const void *pixels);
KILN_API KilnStatus kiln_image_read(KilnQueue *queue, KilnImage *image, const KilnRegion *region, void *pixels);
KILN_API KilnStatus kiln_image_fill(KilnQueue *queue, KilnImage *image, const KilnRegion *region, const void *pixel);
/* The images have one format, and the regions one size. */
KILN_API KilnStatus kiln_image_copy(KilnQueue *queue, KilnImage *to, const KilnRegion *to_region, KilnImage *from,
                                    const KilnRegion *from_region);
KILN_API void *kiln_image_map(KilnQueue *queue, KilnImage *image, const KilnRegion *region, KilnMapAccess access);
KILN_API KilnStatus kiln_image_unmap(KilnQueue *queue, KilnImage *image);

/* ---- Launching. kiln compile --emit c writes a typed function for each kernel, which calls kiln_launch ---- */

/* Sizes count work-items, as for clEnqueueNDRangeKernel. A global size of 0 launches nothing. */
typedef struct KilnRange {
    uint32_t dimensions;
    size_t global_size[3];
    size_t local_size[3]; /* zeros: the kernel's required size, or else the device's choice */
    size_t offset[3];
} KilnRange;

static inline KilnRange kiln_range(size_t x)
{
    KilnRange range = { 1, { x, 1, 1 }, { 0, 0, 0 }, { 0, 0, 0 } };
    return range;
}

static inline KilnRange kiln_range_2d(size_t x, size_t y)
{
    KilnRange range = { 2, { x, y, 1 }, { 0, 0, 0 }, { 0, 0, 0 } };
    return range;
}

static inline KilnRange kiln_range_3d(size_t x, size_t y, size_t z)
{
    KilnRange range = { 3, { x, y, z }, { 0, 0, 0 }, { 0, 0, 0 } };
    return range;
}

/* The same range, in work-groups of this size. */
static inline KilnRange kiln_grouped(KilnRange range, size_t x, size_t y, size_t z)
{
    range.local_size[0] = x;
    range.local_size[1] = y;
    range.local_size[2] = z;
    return range;
}

/* An argument, made by one of the five functions below. */
typedef struct KilnArg {
    KilnArgumentKind kind;
    const void *data;
    size_t size;
} KilnArg;

/* For a global or constant pointer. NULL is a null pointer. */
static inline KilnArg kiln_arg_buffer(KilnBuffer *buffer)
{
    KilnArg arg = { KILN_ARGUMENT_GLOBAL, buffer, 0 };
    return arg;
}

/* A scalar, vector or struct, laid out as in OpenCL C. The launch copies it. */
static inline KilnArg kiln_arg_value(const void *value, size_t size)
{
    KilnArg arg = { KILN_ARGUMENT_VALUE, value, size };
    return arg;
}

/* The size of a local pointer's memory, in bytes. */
static inline KilnArg kiln_arg_local(size_t size)
{
    KilnArg arg = { KILN_ARGUMENT_LOCAL, NULL, size };
    return arg;
}

static inline KilnArg kiln_arg_image(KilnImage *image)
{
    KilnArg arg = { KILN_ARGUMENT_IMAGE, image, 0 };
    return arg;
}

/* flags are of KilnSamplerFlag. */
static inline KilnArg kiln_arg_sampler(uint32_t flags)
{
    KilnArg arg = { KILN_ARGUMENT_SAMPLER, NULL, flags };
    return arg;
}

/* Checks the arguments against the kernel's signature, queues the launch and returns. A name that two of the queue's
 * bundles have is an error. The driver builds it on its first launch. */
KILN_API KilnStatus kiln_launch(KilnQueue *queue, const char *kernel, KilnRange range, const KilnArg *args,
                                size_t count);
/* Waits, and gives the time that the last launch took on the device, or 0. It needs KILN_TIME_LAUNCHES. */
KILN_API double kiln_launch_seconds(KilnQueue *queue);

/* Loads a kernel now, not on its first launch. NULL stands for all that the device can run. */
KILN_API KilnStatus kiln_prepare(KilnQueue *queue, const char *kernel);
/* Later launches use kernels that are built with these options, which are as for clBuildProgram. Each set of options
 * has its own kernels and program-scope variables, and they are kept. A -D sets a parameter in the bundles that have
 * it. Any other takes effect in embedded source; for a module it is an error unless the module was compiled with the
 * same. Vulkan has no other options. */
KILN_API KilnStatus kiln_set_build_options(KilnQueue *queue, const char *options);
/* Adds -DNAME=VALUE to the present build options. KILN_ERROR_NOT_FOUND if no bundle has that parameter. */
KILN_API KilnStatus kiln_set_parameter(KilnQueue *queue, const char *name, const char *value);

/* For the headers that kiln writes. */
typedef struct kiln_half {
    uint16_t bits; /* in a struct, so that no number converts to them */
} kiln_half;
#ifdef __cplusplus
#define KILN_ALIGNAS(bytes) alignas(bytes)
#define KILN_ASSERT_LAYOUT(condition) static_assert(condition, "the layout differs from the kernel's")
#else
#ifdef __GNUC__
#define KILN_C11 __extension__
/* C compilers otherwise only warn of a pointer to the wrong type, or of an integer in its place. */
#define KILN_CHECKED_CALL(call)                                                                         \
    __extension__({                                                                                     \
        _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic error \"-Wincompatible-pointer-types\"") \
            _Pragma("GCC diagnostic error \"-Wint-conversion\"") KilnStatus kiln_status = call;         \
        _Pragma("GCC diagnostic pop") kiln_status;                                                      \
    })
#define KILN_ALIGNAS(bytes) __attribute__((aligned(bytes)))
#else
#define KILN_C11
#define KILN_ALIGNAS(bytes) _Alignas(bytes)
#endif
#define KILN_ASSERT_LAYOUT(condition) KILN_C11 _Static_assert(condition, "the layout differs from the kernel's")
#endif

/* ---- Native handles ---- */

/* The queue owns them. Those of the other API are NULL. Call kiln_flush before you queue work of your own. */
typedef struct KilnNative {
    void *cl_device, *cl_context, *cl_queue;
    void *vk_instance, *vk_physical_device, *vk_device, *vk_queue;
    uint32_t vk_queue_family, vk_api_version;
    void (*vk_get_instance_proc_addr)(void);
} KilnNative;

KILN_API const KilnNative *kiln_queue_native(const KilnQueue *queue);
/* The address of a cl_mem or a VkBuffer. A view has a cl_mem of its own, but its whole buffer's VkBuffer. */
KILN_API const void *kiln_buffer_native(const KilnBuffer *buffer);
/* The address of a cl_mem, or of a VkImage in the layout GENERAL; on Vulkan, KILN_IMAGE_1D_BUFFER has a VkBuffer. */
KILN_API const void *kiln_image_native(const KilnImage *image);

#ifdef __cplusplus
}
#endif

#endif
