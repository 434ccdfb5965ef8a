/* Gathers commands into submissions, with a barrier before each command. */
#include "runtime/compute/vulkan.h"

/* Enough to hide the cost of submitting, and few enough that the device starts soon. */
enum { MOST_COMMANDS = 256, STAGING_ALIGNMENT = 256 };

static Submission *numbered(VulkanQueue *queue, uint64_t number)
{
    return &queue->submissions[number % SUBMISSION_COUNT];
}

KilnStatus submissions_create(VulkanQueue *queue)
{
    for (Submission *each = queue->submissions; each < queue->submissions + SUBMISSION_COUNT; each++) {
        VkCommandPoolCreateInfo pool = { .sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                         .flags = VK_COMMAND_POOL_CREATE_TRANSIENT_BIT,
                                         .queueFamilyIndex = queue->base.native.vk_queue_family };
        if (QUEUE_CALL(queue, vkCreateCommandPool, &pool, NULL, &each->pool))
            return queue->base.error.status;
        VkCommandBufferAllocateInfo commands = { .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                                 .commandPool = each->pool,
                                                 .commandBufferCount = 1 };
        if (QUEUE_CALL(queue, vkAllocateCommandBuffers, &commands, &each->commands))
            return queue->base.error.status;
    }
    return KILN_OK;
}

void submissions_destroy(VulkanQueue *queue)
{
    for (Submission *each = queue->submissions; each < queue->submissions + SUBMISSION_COUNT; each++) {
        VULKAN_DO(&queue->device, vkDestroyCommandPool, each->pool, NULL);
        VULKAN_DO(&queue->device, vkDestroyFence, each->fence, NULL);
        resource_retire(queue, each->staging);
    }
}

/* After a failure here, work is missing that later work would build on, and a fence may never be signalled. */
static KilnStatus check_or_lose(VulkanQueue *queue, VkResult result, const char *call)
{
    if (result >= VK_SUCCESS)
        return KILN_OK;
    queue->device.vkDeviceWaitIdle(queue->device.device);
    queue->lost = result;
    queue->recorded = 0;
    queue->completed = queue->submitted;
    resources_collect(queue);
    return vulkan_check(result, call, &queue->base.error);
}

static KilnStatus check_not_lost(VulkanQueue *queue)
{
    return vulkan_check(queue->lost, "an earlier submission", &queue->base.error);
}

static void record_barrier(const VulkanQueue *queue, VkCommandBuffer commands, VkPipelineStageFlags stages,
                           VkAccessFlags access)
{
    VkMemoryBarrier barrier = { .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                .srcAccessMask = VK_ACCESS_SHADER_WRITE_BIT | VK_ACCESS_TRANSFER_WRITE_BIT,
                                .dstAccessMask = access };
    queue->device.vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT | VK_PIPELINE_STAGE_TRANSFER_BIT,
                                       stages, 0, 1, &barrier, 0, NULL, 0, NULL);
}

KilnStatus submissions_submit(VulkanQueue *queue)
{
    if (!queue->recorded)
        return check_not_lost(queue);
    Submission *open = numbered(queue, queue->submitted + 1);
    record_barrier(queue, open->commands, VK_PIPELINE_STAGE_HOST_BIT | VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                   VK_ACCESS_HOST_READ_BIT | VK_ACCESS_HOST_WRITE_BIT | VK_ACCESS_MEMORY_READ_BIT |
                       VK_ACCESS_MEMORY_WRITE_BIT);
    VkSubmitInfo info = { .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                          .commandBufferCount = 1,
                          .pCommandBuffers = &open->commands };
    queue->recorded = 0;
    queue->submitted++;
    KilnStatus status = check_or_lose(queue, queue->device.vkEndCommandBuffer(open->commands), "vkEndCommandBuffer");
    /* Not before it is needed: RADV's null device, on which tests only create pipelines, has no fences. */
    VkFenceCreateInfo fence = { .sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO };
    if (!status && !open->fence)
        status =
            check_or_lose(queue, VULKAN_DO(&queue->device, vkCreateFence, &fence, NULL, &open->fence), "vkCreateFence");
    return status ? status
                  : check_or_lose(queue, queue->device.vkQueueSubmit(queue->handle, 1, &info, open->fence),
                                  "vkQueueSubmit");
}

KilnStatus submissions_complete(VulkanQueue *queue, uint64_t number)
{
    for (; queue->completed < number; queue->completed++) {
        const Submission *oldest = numbered(queue, queue->completed + 1);
        /* Vulkan promises that this returns when the device is lost. */
        VkResult result = VULKAN_DO(&queue->device, vkWaitForFences, 1, &oldest->fence, VK_TRUE, UINT64_MAX);
        if (result >= VK_SUCCESS)
            result = VULKAN_DO(&queue->device, vkResetFences, 1, &oldest->fence);
        if (result >= VK_SUCCESS)
            result = VULKAN_DO(&queue->device, vkResetCommandPool, oldest->pool, 0);
        if (check_or_lose(queue, result, "waiting for the device"))
            return queue->base.error.status;
    }
    resources_collect(queue);
    return check_not_lost(queue);
}

KilnStatus submissions_drain(VulkanQueue *queue)
{
    KilnStatus status = submissions_submit(queue);
    return status ? status : submissions_complete(queue, queue->submitted);
}

static KilnStatus open_submission(VulkanQueue *queue)
{
    uint64_t number = queue->submitted + 1;
    if (submissions_complete(queue, number > SUBMISSION_COUNT ? number - SUBMISSION_COUNT : 0))
        return queue->base.error.status;
    VkCommandBufferBeginInfo info = { .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                      .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT };
    numbered(queue, number)->staged = 0;
    queue->bound_program = NULL;
    return check_or_lose(queue, queue->device.vkBeginCommandBuffer(numbered(queue, number)->commands, &info),
                         "vkBeginCommandBuffer");
}

VkCommandBuffer submissions_record(VulkanQueue *queue)
{
    if ((queue->recorded >= MOST_COMMANDS && submissions_submit(queue)) || (!queue->recorded && open_submission(queue)))
        return NULL;
    VkCommandBuffer commands = numbered(queue, queue->submitted + 1)->commands;
    /* The previous submission ended with one. */
    if (queue->recorded++)
        record_barrier(queue, commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT | VK_PIPELINE_STAGE_TRANSFER_BIT,
                       VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_SHADER_WRITE_BIT | VK_ACCESS_UNIFORM_READ_BIT |
                           VK_ACCESS_TRANSFER_READ_BIT | VK_ACCESS_TRANSFER_WRITE_BIT);
    return commands;
}

VkCommandBuffer submissions_record_staged(VulkanQueue *queue, size_t size, const Resource **staging, size_t *offset)
{
    bool is_full =
        queue->recorded >= MOST_COMMANDS || numbered(queue, queue->submitted + 1)->staged + size > STAGING_SIZE;
    if (is_full && submissions_submit(queue))
        return NULL;
    /* Allocating may submit, after which another has its turn. */
    Submission *open;
    while (!(open = numbered(queue, queue->submitted + 1))->staging)
        if (!(open->staging = resource_create_buffer(queue, MEMORY_HOST, 0, STAGING_SIZE)))
            return NULL;
    VkCommandBuffer commands = submissions_record(queue);
    *staging = open->staging;
    *offset = open->staged;
    open->staged += (size_t)memory_round_up(size, STAGING_ALIGNMENT);
    return commands;
}
