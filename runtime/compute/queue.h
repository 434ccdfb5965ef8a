/* The inside of libkiln-compute. The files that know no API check every call, and then ask a ComputeApi to do it. Each
 * API's own queue, program, kernel, buffer and image starts with the structure that is declared here. */
#ifndef KILN_RUNTIME_COMPUTE_QUEUE_H
#define KILN_RUNTIME_COMPUTE_QUEUE_H

#include <kiln/compute.h>

#include "util/error.h"
#include "util/names.h"

typedef struct ComputeApi ComputeApi;

typedef struct Device {
    KilnDevice facts;
    const ComputeApi *api;
    void *driver; /* what the API's list() made */
    void *handle;
    KilnProfile *reach; /* what it can run, also by translation */
    char id[24], driver_version[128];
} Device;

typedef struct Kernel {
    struct Kernel *next;
    const KilnKernel *signature;
} Kernel;

/* A bundle under one set of build options. */
typedef struct Program {
    struct Program *next;
    const KilnBundle *bundle;
    const KilnVariant *variant;
    const char *options;
    Kernel *kernels; /* those that are loaded */
} Program;

/* The programs of one set of build options, one for each bundle. */
typedef struct Configuration {
    struct Configuration *next;
    Program *programs;
    char options[];
} Configuration;

/* Links a queue's buffers, or its images. */
typedef struct Owned {
    struct Owned *next, **link;
    KilnQueue *queue;
    uint64_t serial; /* from 1; unlike its address, no later one has it */
} Owned;

typedef struct Mapping {
    void *bytes; /* NULL unless it is mapped */
    size_t offset, size;
    KilnMapAccess access;
} Mapping;

struct KilnBuffer {
    Owned owned;
    KilnBuffer *whole; /* itself, unless it is a view */
    size_t offset, size;
    size_t holders;  /* of a whole buffer: the application, and each view */
    Mapping mapping; /* of a whole buffer */
    const void *native;
};

struct KilnImage {
    Owned owned;
    KilnImageInfo info; /* unused sizes are 1 */
    size_t pixel_size;
    KilnBuffer *storage; /* of KILN_IMAGE_1D_BUFFER */
    KilnBuffer *mapped;  /* the copy of mapped_region, while it is mapped */
    KilnRegion mapped_region;
    const void *native;
};

struct KilnQueue {
    const ComputeApi *api;
    const Device *device;
    KilnDevices *devices; /* if the queue listed them itself */
    const KilnBundle **bundles;
    size_t bundle_count;
    uint32_t flags;
    char *cache_folder;
    Configuration *configurations, *configuration;
    Owned *buffers, *images;
    uint64_t last_serial;
    bool has_launched;
    KilnNative native;
    KilnError error;
};

/* Those that take a queue write their errors to queue->error. A transfer is given a whole buffer, and a size above 0.
 * Whatever is opened or created is closed or destroyed, also when making it failed. */
struct ComputeApi {
    const char *name;
    size_t queue_size, program_size, kernel_size, buffer_size, image_size;

    /* Calls devices_add for each. Having no library or no driver is no error. */
    KilnStatus (*list)(KilnDevices *devices, uint32_t flags, void **driver, KilnError *error);
    void (*unlist)(void *driver);

    KilnStatus (*open)(KilnQueue *queue);
    void (*close)(KilnQueue *queue);
    KilnStatus (*flush)(KilnQueue *queue);
    KilnStatus (*wait)(KilnQueue *queue);

    /* Sets program->variant. */
    KilnStatus (*create_program)(KilnQueue *queue, Program *program);
    void (*destroy_program)(KilnQueue *queue, Program *program);
    /* Builds all kernels at once, if that is faster. May be NULL. */
    KilnStatus (*build_all)(KilnQueue *queue, Program *program);
    /* Sets kernel->signature. */
    KilnStatus (*create_kernel)(KilnQueue *queue, Program *program, const char *name, Kernel *kernel);
    void (*destroy_kernel)(Kernel *kernel); /* may be NULL */
    KilnStatus (*set_argument)(KilnQueue *queue, Kernel *kernel, uint32_t index, const KilnArg *arg);
    KilnStatus (*launch)(KilnQueue *queue, Kernel *kernel, const KilnRange *range);
    /* After a wait. */
    KilnStatus (*time_launch)(KilnQueue *queue, double *seconds);

    /* Also for a view. A whole buffer starts with data, or with zeros, if is_filled. */
    KilnStatus (*create_buffer)(KilnQueue *queue, KilnBuffer *buffer, bool is_filled, const void *data);
    void (*destroy_buffer)(KilnQueue *queue, KilnBuffer *buffer); /* and frees it */
    KilnStatus (*write)(KilnQueue *queue, KilnBuffer *buffer, size_t offset, size_t size, const void *data);
    KilnStatus (*read)(KilnQueue *queue, KilnBuffer *buffer, size_t offset, size_t size, void *data);
    KilnStatus (*fill)(KilnQueue *queue, KilnBuffer *buffer, size_t offset, size_t size, const void *pattern,
                       size_t pattern_size);
    KilnStatus (*copy)(KilnQueue *queue, KilnBuffer *to, size_t to_offset, KilnBuffer *from, size_t from_offset,
                       size_t size);
    /* As buffer->mapping says; map sets its bytes. */
    KilnStatus (*map)(KilnQueue *queue, KilnBuffer *buffer);
    KilnStatus (*unmap)(KilnQueue *queue, KilnBuffer *buffer);

    KilnStatus (*create_image)(KilnQueue *queue, KilnImage *image);
    void (*destroy_image)(KilnQueue *queue, KilnImage *image); /* and frees it */
    /* Between a region of an image without storage, and the start of a buffer. */
    KilnStatus (*copy_pixels)(KilnQueue *queue, KilnImage *image, const KilnRegion *region, KilnBuffer *buffer,
                              bool to_image);
};

extern const ComputeApi opencl_api, vulkan_api;

#define QUEUE_REFUSE(queue, ...) ERROR_SET(&(queue)->error, KILN_ERROR_ARGUMENT, __VA_ARGS__)

/* devices.c. Takes over device->facts.profile, and fills in the id, the name and the API. */
KilnStatus devices_add(KilnDevices *devices, const Device *device, KilnError *error);

/* queue.c */
void owned_link(Owned *owned, Owned **list, KilnQueue *queue);
void owned_unlink(Owned *owned);

/* kernels.c */
void kernels_close(KilnQueue *queue);

/* buffers.c. A buffer whose bytes are undefined. */
KilnBuffer *buffer_create_scratch(KilnQueue *queue, size_t size);
/* Why the queue cannot use it now, as in "is mapped"; NULL if it can. */
const char *buffer_obstacle(const KilnQueue *queue, const KilnBuffer *buffer);

/* images.c */
const char *image_obstacle(const KilnQueue *queue, const KilnImage *image);
/* "image2d", for example. */
const char *image_shape_name(KilnImageShape shape);

#endif
