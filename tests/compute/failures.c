/* A Vulkan device that is lost or out of memory: a real one, some of whose functions this program replaces.
 *
 * usage: failures BUNDLE */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/compute/vulkan.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"

static VkResult lose_submission(VkQueue queue, uint32_t count, const VkSubmitInfo *info, VkFence fence)
{
    return VK_ERROR_DEVICE_LOST;
}

static VkResult lose_wait(VkDevice device, uint32_t count, const VkFence *fences, VkBool32 all, uint64_t timeout)
{
    return VK_ERROR_DEVICE_LOST;
}

static VkResult refuse_memory(VkDevice device, const VkMemoryAllocateInfo *info, const VkAllocationCallbacks *callbacks,
                              VkDeviceMemory *memory)
{
    return VK_ERROR_OUT_OF_DEVICE_MEMORY;
}

static void expect(KilnQueue *queue, KilnStatus status, const char *text)
{
    KilnError error = { KILN_OK, "no error" };
    int32_t word = 0;
    kiln_read(queue, kiln_buffer_create(queue, sizeof word, &(int32_t){ 5 }), 0, sizeof word, &word);
    if (kiln_wait(queue, &error) == status && strstr(error.message, text) && word == (status ? 0 : 5))
        return;
    fprintf(stderr, "expected '%s', not: %s\n", text, error.message);
    exit(EXIT_FAILURE);
}

int main(int argc, char **argv)
{
    KilnBundle *bundle;
    if (argc != 2 || kiln_bundle_open_file(argv[1], &bundle, NULL))
        return EXIT_FAILURE;
    for (int when_waiting = 0; when_waiting < 2; when_waiting++) {
        KilnQueue *queue;
        if (kiln_queue_open(&bundle, 1, &(KilnQueueOptions){ "vulkan", .flags = KILN_ALWAYS_STAGE }, &queue, NULL))
            return EXIT_FAILURE;
        VulkanDevice *device = &((VulkanQueue *)queue)->device, real = *device;
        device->vkAllocateMemory = refuse_memory;
        expect(queue, KILN_ERROR_MEMORY, "out of memory");
        *device = real;
        expect(queue, KILN_OK, "");
        if (when_waiting)
            device->vkWaitForFences = lose_wait;
        else
            device->vkQueueSubmit = lose_submission;
        expect(queue, KILN_ERROR_DEVICE, "the device is lost");
        *device = real;
        expect(queue, KILN_ERROR_DEVICE, "the device is lost");
        kiln_queue_close(queue);
    }
    kiln_bundle_close(bundle);
    return EXIT_SUCCESS;
}
