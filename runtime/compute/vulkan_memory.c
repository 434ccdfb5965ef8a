/* Gives buffers and images their memory, and destroys them when the device has done with them.
 *
 * A device may allow only 4,096 allocations, and each is slow. So a block of memory is cut into equal slots, whose size
 * is a power of two, and only what is larger than any slot has a block of its own. */
#include <stdlib.h>

#include "runtime/compute/vulkan.h"

enum {
    LEAST_SLOT = 256,
    GREATEST_SLOT = 4 << 20,
    USUAL_SLOT_COUNT = 16,
    LEAST_BLOCK = 1 << 20,
    /* Past this, making a resource first waits for the retired ones. */
    MOST_RETIRED = 256 << 20,
};

typedef struct Block {
    struct Block *next;
    MemoryKind kind;
    uint32_t type_bits;
    VkDeviceMemory memory;
    uint8_t *bytes;
    VkDeviceSize slot_size;
    uint32_t slot_count, free_count;
    uint32_t free_slots[];
} Block;

/* ---- Blocks ---- */

static void destroy_block(const VulkanQueue *queue, Block *block)
{
    VULKAN_DO(&queue->device, vkFreeMemory, block->memory, NULL);
    free(block);
}

static void free_empty_blocks(VulkanQueue *queue, uint32_t most_slots)
{
    for (Block **link = &queue->blocks, *block; (block = *link);) {
        if (block->free_count == block->slot_count && block->slot_count <= most_slots) {
            *link = block->next;
            destroy_block(queue, block);
        } else {
            link = &block->next;
        }
    }
}

void resources_trim(VulkanQueue *queue)
{
    free_empty_blocks(queue, UINT32_MAX);
}

static KilnStatus allocate_block(VulkanQueue *queue, Block *block, KilnError *error)
{
    const VkMemoryPropertyFlags visible = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    VkMemoryRequirements requirements = { .size = block->slot_count * block->slot_size,
                                          .memoryTypeBits = block->type_bits };
    bool is_addressable =
        block->kind == MEMORY_DEVICE && queue->buffer_usage & VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT;
    bool is_mapped = block->kind == MEMORY_HOST || (block->kind == MEMORY_DEVICE && queue->is_unified);
    /* The host reads uncached memory many times more slowly. */
    if (!is_mapped || memory_allocate(&queue->device, &requirements, visible | VK_MEMORY_PROPERTY_HOST_CACHED_BIT,
                                      is_addressable, &block->memory, NULL)) {
        is_mapped = block->kind == MEMORY_HOST;
        KilnStatus status = memory_allocate(&queue->device, &requirements, is_mapped ? visible : 0, is_addressable,
                                            &block->memory, error);
        if (status)
            return status;
    }
    if (!is_mapped)
        return KILN_OK;
    return VULKAN_CALL(error, &queue->device, vkMapMemory, block->memory, 0, VK_WHOLE_SIZE, 0, (void **)&block->bytes);
}

static Block *find_block(VulkanQueue *queue, MemoryKind kind, const VkMemoryRequirements *requirements,
                         KilnError *error)
{
    VkDeviceSize slot_size = LEAST_SLOT;
    while (slot_size <= GREATEST_SLOT && (slot_size < requirements->size || slot_size < requirements->alignment))
        slot_size *= 2;
    uint32_t count =
        slot_size * USUAL_SLOT_COUNT < LEAST_BLOCK ? (uint32_t)(LEAST_BLOCK / slot_size) : USUAL_SLOT_COUNT;
    if (slot_size > GREATEST_SLOT) {
        slot_size = requirements->size;
        count = 1;
    }
    for (Block *block = queue->blocks; block && count > 1; block = block->next)
        if (block->free_count && block->slot_size == slot_size && block->kind == kind &&
            block->type_bits == requirements->memoryTypeBits)
            return block;

    Block *block = malloc(sizeof *block + count * sizeof *block->free_slots);
    if (!block) {
        (void)ERROR_NO_MEMORY(error);
        return NULL;
    }
    *block = (Block){ queue->blocks, kind, requirements->memoryTypeBits, .slot_size = slot_size, .slot_count = count };
    block->free_count = count;
    for (uint32_t i = 0; i < count; i++)
        block->free_slots[i] = count - 1 - i;
    if (!allocate_block(queue, block, error))
        return queue->blocks = block;
    destroy_block(queue, block);
    return NULL;
}

static KilnStatus allocate(VulkanQueue *queue, MemoryKind kind, const VkMemoryRequirements *requirements,
                           Resource *resource)
{
    if (queue->retired_size > MOST_RETIRED && submissions_drain(queue))
        return queue->base.error.status;
    Block *block = find_block(queue, kind, requirements, NULL);
    if (!block) {
        if (submissions_drain(queue))
            return queue->base.error.status;
        resources_trim(queue);
        if (!(block = find_block(queue, kind, requirements, &queue->base.error)))
            return queue->base.error.status;
    }
    uint32_t slot = block->free_slots[--block->free_count];
    VkDeviceSize offset = slot * block->slot_size;
    resource->allocation =
        (Allocation){ block, slot, block->memory, offset, block->bytes ? block->bytes + offset : NULL };
    resource->size = block->slot_size;
    return KILN_OK;
}

/* ---- Resources ---- */

static void destroy_resource(VulkanQueue *queue, Resource *resource)
{
    const VulkanDevice *device = &queue->device;
    VULKAN_DO(device, vkDestroyBufferView, resource->view.buffer_view, NULL);
    VULKAN_DO(device, vkDestroyImageView, resource->view.view, NULL);
    VULKAN_DO(device, vkDestroyImage, resource->image, NULL);
    VULKAN_DO(device, vkDestroyBuffer, resource->buffer, NULL);
    Block *block = resource->allocation.block;
    if (block) {
        block->free_slots[block->free_count++] = resource->allocation.slot;
        if (block->slot_count == 1)
            free_empty_blocks(queue, 1);
    }
    free(resource);
}

Resource *resource_create_empty(VulkanQueue *queue)
{
    Resource *resource = calloc(1, sizeof *resource);
    if (!resource)
        (void)ERROR_NO_MEMORY(&queue->base.error);
    return resource;
}

Resource *resource_create_buffer(VulkanQueue *queue, MemoryKind kind, VkBufferUsageFlags usage, VkDeviceSize size)
{
    /* A variant may reach its last bytes only through whole words or vectors. */
    VkBufferCreateInfo info = { .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                .size = memory_round_up(size ? size : 1, 16),
                                .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT | usage };
    Resource *resource = resource_create_empty(queue);
    if (!resource)
        return NULL;
    if (!QUEUE_CALL(queue, vkCreateBuffer, &info, NULL, &resource->buffer)) {
        VkMemoryRequirements requirements;
        VULKAN_DO(&queue->device, vkGetBufferMemoryRequirements, resource->buffer, &requirements);
        if (!allocate(queue, kind, &requirements, resource) &&
            !QUEUE_CALL(queue, vkBindBufferMemory, resource->buffer, resource->allocation.memory,
                        resource->allocation.offset))
            return resource;
    }
    destroy_resource(queue, resource);
    return NULL;
}

Resource *resource_create_image(VulkanQueue *queue, const VkImageCreateInfo *info)
{
    Resource *resource = resource_create_empty(queue);
    if (!resource)
        return NULL;
    if (!QUEUE_CALL(queue, vkCreateImage, info, NULL, &resource->image)) {
        VkMemoryRequirements requirements;
        VULKAN_DO(&queue->device, vkGetImageMemoryRequirements, resource->image, &requirements);
        if (!allocate(queue, MEMORY_IMAGE, &requirements, resource) &&
            !QUEUE_CALL(queue, vkBindImageMemory, resource->image, resource->allocation.memory,
                        resource->allocation.offset))
            return resource;
    }
    destroy_resource(queue, resource);
    return NULL;
}

void resource_retire(VulkanQueue *queue, Resource *resource)
{
    if (!resource)
        return;
    resource->last_submission = queue->submitted + (queue->recorded != 0);
    if (resource->last_submission <= queue->completed) {
        destroy_resource(queue, resource);
        return;
    }
    resource->next = queue->retired;
    queue->retired = resource;
    queue->retired_size += resource->size;
}

void resources_collect(VulkanQueue *queue)
{
    /* The list has the latest first. A buffer is retired after its view, and must be destroyed after it too. */
    Resource **link = &queue->retired, *done = NULL;
    while (*link && (*link)->last_submission > queue->completed && !queue->lost)
        link = &(*link)->next;
    for (Resource *resource; (resource = *link); done = resource) {
        *link = resource->next;
        resource->next = done;
    }
    for (Resource *next; done; done = next) {
        next = done->next;
        queue->retired_size -= done->size;
        destroy_resource(queue, done);
    }
}
