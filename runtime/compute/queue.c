/* Choosing a device, opening and closing its queue, and waiting. */
#include "runtime/compute/queue.h"

#include <stdlib.h>
#include <string.h>

void owned_link(Owned *owned, Owned **list, KilnQueue *queue)
{
    *owned = (Owned){ *list, list, queue, ++queue->last_serial };
    if (*list)
        (*list)->link = &owned->next;
    *list = owned;
}

void owned_unlink(Owned *owned)
{
    *owned->link = owned->next;
    if (owned->next)
        owned->next->link = owned->link;
}

typedef struct Order {
    KilnBundle *const *bundles;
    size_t count;
    KilnQueueOptions options;
} Order;

static KilnStatus open_device(const Order *order, const KilnDevice *facts, KilnQueue **result, KilnError *error)
{
    const Device *device = (const Device *)facts;
    KilnQueue *queue = calloc(1, device->api->queue_size);
    if (!queue)
        return ERROR_NO_MEMORY(error);
    queue->api = device->api;
    queue->device = device;
    queue->flags = order->options.flags;
    const char *folder = order->options.cache_folder;
    if (!(queue->bundles = (const KilnBundle **)calloc(order->count + 1, sizeof *queue->bundles)) ||
        (folder && *folder && !(queue->cache_folder = strdup(folder))))
        (void)ERROR_NO_MEMORY(&queue->error);
    for (size_t i = 0; i < order->count && !queue->error.status; i++)
        queue->bundles[queue->bundle_count++] = order->bundles[i];
    if (!queue->error.status && !queue->api->open(queue))
        kiln_set_build_options(queue, order->options.build_options);

    KilnStatus status = queue->error.status;
    if (!status) {
        *result = queue;
        return KILN_OK;
    }
    if (error)
        *error = queue->error;
    kiln_queue_close(queue);
    return status;
}

enum { RUNS_ALL_KERNELS = KILN_DEVICE_DISCRETE_GPU, BEST_RANK = 2 * KILN_DEVICE_DISCRETE_GPU };

static int rank(const Order *order, const KilnDevice *device)
{
    const KilnVariant *variant;
    for (size_t i = 0; i < order->count; i++)
        if (kiln_bundle_select_with_options(order->bundles[i], ((const Device *)device)->reach,
                                            order->options.build_options, NULL, KILN_ALL_KERNELS, &variant, NULL))
            return (int)device->type;
    return RUNS_ALL_KERNELS + (int)device->type;
}

/* A device that does not open makes way for the next best. */
static KilnStatus open_best(const Order *order, const KilnDevices *devices, KilnQueue **queue, KilnError *error)
{
    if (!kiln_device(devices, 0))
        return ERROR_SET(error, KILN_ERROR_NO_MATCH, "this machine has no OpenCL or Vulkan device");
    KilnError reasons, reason;
    error_write(&reasons, KILN_ERROR_NO_MATCH, "no device can run the kernels");
    const KilnDevice *device;
    for (int wanted = BEST_RANK; wanted > 0; wanted--) {
        for (size_t i = 0; (device = kiln_device(devices, i)); i++) {
            if (rank(order, device) != wanted)
                continue;
            if (!open_device(order, device, queue, &reason))
                return KILN_OK;
            error_append(&reasons, "\n%s: %s", device->id, reason.message);
            if (reasons.status == KILN_ERROR_NO_MATCH)
                reasons.status = reason.status;
        }
    }
    if (error)
        *error = reasons;
    return reasons.status;
}

KilnStatus kiln_queue_open(KilnBundle *const *bundles, size_t count, const KilnQueueOptions *options, KilnQueue **queue,
                           KilnError *error)
{
    if (!queue)
        return ERROR_NULL_ARGUMENT(error);
    *queue = NULL;
    for (size_t i = 0; i < count; i++)
        if (!bundles || !bundles[i])
            return ERROR_NULL_ARGUMENT(error);
    Order order = { bundles, count, options ? *options : (KilnQueueOptions){ 0 } };
    if (order.options.next || order.options.flags & ~(KILN_VALIDATE | KILN_TIME_LAUNCHES | KILN_ALWAYS_STAGE))
        return ERROR_SET(error, KILN_ERROR_UNSUPPORTED, "these options need a newer libkiln-compute");
    if (order.options.device)
        return open_device(&order, order.options.device, queue, error);

    const char *choice = order.options.choice ? order.options.choice : getenv("KILN_DEVICE");
    KilnDevices *devices;
    KilnStatus status = kiln_devices_open(choice && *choice ? choice : NULL, order.options.flags, &devices, error);
    if (!status)
        status = open_best(&order, devices, queue, error);
    if (*queue)
        (*queue)->devices = devices;
    else
        kiln_devices_close(devices);
    return status;
}

void kiln_queue_close(KilnQueue *queue)
{
    if (!queue)
        return;
    while (queue->images)
        kiln_image_free((KilnImage *)queue->images);
    while (queue->buffers)
        kiln_buffer_free((KilnBuffer *)queue->buffers);
    if (queue->configuration)
        kiln_wait(queue, NULL);
    kernels_close(queue);
    queue->api->close(queue);
    kiln_devices_close(queue->devices);
    free(queue->cache_folder);
    free((void *)queue->bundles);
    free(queue);
}

const KilnDevice *kiln_queue_device(const KilnQueue *queue)
{
    return &queue->device->facts;
}

const KilnNative *kiln_queue_native(const KilnQueue *queue)
{
    return &queue->native;
}

KilnStatus kiln_flush(KilnQueue *queue)
{
    return queue->error.status ? queue->error.status : queue->api->flush(queue);
}

KilnStatus kiln_wait(KilnQueue *queue, KilnError *error)
{
    KilnStatus status = queue->error.status;
    if (status && error)
        *error = queue->error;
    /* What was queued before the error still runs. */
    KilnStatus waited = queue->api->wait(queue);
    if (!status && waited && error)
        *error = queue->error;
    queue->error.status = KILN_OK;
    return status ? status : waited;
}
