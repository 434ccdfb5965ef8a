/* What libkiln-compute's files for Vulkan share.
 *
 * Commands are recorded into submissions, a few of which take turns, so that the host records one while the device
 * runs the others. Submissions are numbered from 1, and the number of the one that is open is `submitted` + 1. */
#ifndef KILN_RUNTIME_COMPUTE_VULKAN_H
#define KILN_RUNTIME_COMPUTE_VULKAN_H

#include "runtime/compute/queue.h"
#include "runtime/vulkan/memory.h"
#include "util/digest.h"

enum { SUBMISSION_COUNT = 3, STAGING_SIZE = 8 << 20 };

typedef enum MemoryKind {
    MEMORY_DEVICE, /* for buffers; the host sees it only if the queue is_unified */
    MEMORY_IMAGE,  /* apart from buffers, so that bufferImageGranularity does not matter */
    MEMORY_HOST,
} MemoryKind;

typedef struct Allocation {
    struct Block *block;
    uint32_t slot;
    VkDeviceMemory memory;
    VkDeviceSize offset;
    uint8_t *bytes; /* coherent; NULL if the host cannot see it */
} Allocation;

/* The objects behind a buffer or an image. They outlive it until the device has done with them. */
typedef struct Resource {
    struct Resource *next; /* among the retired */
    uint64_t last_submission;
    VkDeviceSize size;
    Allocation allocation;
    VkBuffer buffer;
    VkImage image;
    KilnVulkanImage view;
} Resource;

typedef struct Submission {
    VkCommandPool pool;
    VkCommandBuffer commands;
    VkFence fence;
    Resource *staging; /* STAGING_SIZE bytes of MEMORY_HOST, made when first needed */
    size_t staged;
} Submission;

typedef struct VulkanQueue {
    KilnQueue base;
    VulkanDevice device;
    VkQueue handle;
    VkDeviceCreateInfo enabled;
    KilnVulkanFeatures **features; /* of each bundle; `enabled` points into them */
    VkPhysicalDeviceProperties properties;
    VkBufferUsageFlags buffer_usage;
    bool is_unified; /* the host reads and writes buffers in place */
    uint32_t timestamp_bits;
    VkQueryPool timestamps;

    Submission submissions[SUBMISSION_COUNT];
    uint64_t submitted, completed;
    uint32_t recorded; /* commands in the open submission */
    uint32_t launches; /* since the programs' descriptor sets were last recycled */
    const Program *bound_program;
    VkResult lost; /* why a submission failed; no later one is made */

    struct Block *blocks;
    Resource *retired;
    VkDeviceSize retired_size;

    Digest cache_key;
    size_t cached_size;
    bool has_new_kernels; /* since the cache was last written */
} VulkanQueue;

typedef struct VulkanProgram {
    Program base;
    KilnVulkanProgram *handle;
} VulkanProgram;

typedef struct VulkanBuffer {
    KilnBuffer base;
    Resource *resource; /* NULL for a view */
    Resource *copy;     /* while it is mapped, if not in place */
} VulkanBuffer;

typedef struct VulkanImage {
    KilnImage base;
    Resource *resource;
} VulkanImage;

#define QUEUE_CALL(queue, ...) VULKAN_CALL(&(queue)->base.error, &(queue)->device, __VA_ARGS__)

static inline Resource *resource_of(const KilnBuffer *buffer)
{
    return ((const VulkanBuffer *)buffer->whole)->resource;
}

/* vulkan_devices.c */
KilnStatus vulkan_list(KilnDevices *devices, uint32_t flags, void **driver, KilnError *error);
void vulkan_unlist(void *driver);
/* Creates the logical device, with only the features that the bundles need, and takes its queue. */
KilnStatus vulkan_create_device(VulkanQueue *queue);
/* Gives status, unless the validation layers have complained. */
KilnStatus vulkan_report_complaints(KilnQueue *queue, KilnStatus status);

/* vulkan_submissions.c */
KilnStatus submissions_create(VulkanQueue *queue);
void submissions_destroy(VulkanQueue *queue);
/* The command buffer for one more command, which will see all that earlier ones wrote. NULL on failure. */
VkCommandBuffer submissions_record(VulkanQueue *queue);
/* The same, with size bytes at *offset of *staging. They stay until SUBMISSION_COUNT more submissions are opened. */
VkCommandBuffer submissions_record_staged(VulkanQueue *queue, size_t size, const Resource **staging, size_t *offset);
KilnStatus submissions_submit(VulkanQueue *queue);
/* Waits for that submission and the earlier ones. */
KilnStatus submissions_complete(VulkanQueue *queue, uint64_t number);
/* Submits, and waits for all. */
KilnStatus submissions_drain(VulkanQueue *queue);

/* vulkan_memory.c. These set queue->base.error and give NULL on failure. */
Resource *resource_create_buffer(VulkanQueue *queue, MemoryKind kind, VkBufferUsageFlags usage, VkDeviceSize size);
Resource *resource_create_image(VulkanQueue *queue, const VkImageCreateInfo *info);
Resource *resource_create_empty(VulkanQueue *queue);
/* Destroys it once all that is recorded has run. Accepts NULL. */
void resource_retire(VulkanQueue *queue, Resource *resource);
void resources_collect(VulkanQueue *queue);
/* Frees the blocks that hold nothing. */
void resources_trim(VulkanQueue *queue);

/* vulkan_buffers.c and vulkan_images.c, for the ComputeApi */
KilnStatus vulkan_create_buffer(KilnQueue *base, KilnBuffer *buffer, bool is_filled, const void *data);
void vulkan_destroy_buffer(KilnQueue *base, KilnBuffer *buffer);
KilnStatus vulkan_write(KilnQueue *base, KilnBuffer *buffer, size_t offset, size_t size, const void *data);
KilnStatus vulkan_read(KilnQueue *base, KilnBuffer *buffer, size_t offset, size_t size, void *data);
KilnStatus vulkan_fill(KilnQueue *base, KilnBuffer *buffer, size_t offset, size_t size, const void *pattern,
                       size_t pattern_size);
KilnStatus vulkan_copy(KilnQueue *base, KilnBuffer *to, size_t to_offset, KilnBuffer *from, size_t from_offset,
                       size_t size);
KilnStatus vulkan_map(KilnQueue *base, KilnBuffer *buffer);
KilnStatus vulkan_unmap(KilnQueue *base, KilnBuffer *buffer);
KilnStatus vulkan_create_image(KilnQueue *base, KilnImage *image);
void vulkan_destroy_image(KilnQueue *base, KilnImage *image);
KilnStatus vulkan_copy_pixels(KilnQueue *base, KilnImage *image, const KilnRegion *region, KilnBuffer *buffer,
                              bool to_image);

#endif
