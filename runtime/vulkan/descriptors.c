/* Descriptor sets. A recorded one must not change, so new arguments get new ones; kiln_vulkan_finish frees them. */
#include <stdlib.h>
#include <string.h>

#include "runtime/vulkan/program.h"
#include "util/error.h"

/* No device asks more of a buffer's offset. */
enum { BLOCK_ALIGNMENT = 256 };

static VkDeviceSize block_stride(const KilnVulkanKernel *kernel)
{
    return memory_round_up(kernel->staging[PLACE_BLOCK].size, BLOCK_ALIGNMENT);
}

static void destroy_batches(const VulkanDevice *device, Batch *batch)
{
    for (Batch *next; batch; batch = next) {
        next = batch->next;
        VULKAN_DO(device, vkDestroyDescriptorPool, batch->pool, NULL);
        memory_destroy_buffer(device, &batch->blocks);
        free(batch);
    }
}

static KilnStatus fill_batch(const KilnVulkanKernel *kernel, Batch *batch, KilnError *error)
{
    const VulkanDevice *device = &kernel->program->device;
    VkDescriptorPoolSize sizes[VK_DESCRIPTOR_TYPE_STORAGE_BUFFER + 1];
    VkDescriptorPoolCreateInfo info = { .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                        .maxSets = BATCH_DISPATCHES * kernel->set_count,
                                        .pPoolSizes = sizes };
    for (VkDescriptorType type = 0; type <= VK_DESCRIPTOR_TYPE_STORAGE_BUFFER; type++) {
        uint32_t count = 0;
        for (uint32_t i = 0; i < kernel->descriptor_count; i++)
            count += kernel->descriptors[i]->descriptor_type == type;
        if (count)
            sizes[info.poolSizeCount++] = (VkDescriptorPoolSize){ type, BATCH_DISPATCHES * count };
    }
    KilnStatus status = VULKAN_CALL(error, device, vkCreateDescriptorPool, &info, NULL, &batch->pool);
    if (status || !block_stride(kernel))
        return status;
    return memory_create_buffer(device, BATCH_DISPATCHES * block_stride(kernel),
                                VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT, &batch->blocks,
                                error);
}

/* Leaves a batch with room at the head of kernel->batches. */
static KilnStatus make_room(KilnVulkanKernel *kernel, KilnError *error)
{
    if (kernel->batches && kernel->batches->used < BATCH_DISPATCHES)
        return KILN_OK;
    Batch *batch = kernel->free_batches;
    if (batch) {
        kernel->free_batches = batch->next;
    } else {
        batch = calloc(1, sizeof *batch);
        KilnStatus status = batch ? fill_batch(kernel, batch, error) : ERROR_NO_MEMORY(error);
        if (status) {
            destroy_batches(&kernel->program->device, batch);
            return status;
        }
    }
    batch->next = kernel->batches;
    kernel->batches = batch;
    return KILN_OK;
}

/* A descriptor must name a buffer, even for a null pointer. Modules of kiln 0.1.0 know it by its length of 1. */
static KilnStatus describe_null(KilnVulkanProgram *program, VkDescriptorBufferInfo *buffer, KilnError *error)
{
    KilnStatus status = KILN_OK;
    if (!program->placeholder.bytes) {
        memory_destroy_buffer(&program->device, &program->placeholder);
        status =
            memory_create_buffer(&program->device, 1, kiln_vulkan_buffer_usage(program), &program->placeholder, error);
    }
    *buffer = (VkDescriptorBufferInfo){ program->placeholder.buffer, 0, 1 };
    return status;
}

/* A module that has a sampler's flags in a push constant scales the coordinates itself, and expects a normalised
 * sampler. One that filters in the shader leaves linear samplers unused, but validation layers cannot tell. */
static uint32_t bound_sampler_flags(const KilnVulkanKernel *kernel, const Field *sampler)
{
    bool is_argument = sampler->source == SOURCE_SAMPLER;
    uint32_t flags = is_argument ? kernel->arguments[sampler->ordinal].sampler_flags : sampler->sampler_flags;
    for (const Field *field = kernel->fields; is_argument && field < kernel->fields + kernel->field_count; field++)
        if (field->source == SOURCE_SAMPLER_FLAGS && field->place == PLACE_PUSH_CONSTANT &&
            field->ordinal == sampler->ordinal)
            flags |= KILN_SAMPLER_NORMALIZED_COORDS;
    if (flags & KILN_SAMPLER_FILTER_LINEAR && kernel_filters_in_shader(kernel))
        flags ^= KILN_SAMPLER_FILTER_LINEAR | KILN_SAMPLER_FILTER_NEAREST;
    return flags;
}

static KilnStatus write_descriptor(KilnVulkanKernel *kernel, const Field *field, VkDescriptorSet set,
                                   const VkDescriptorBufferInfo *block, KilnError *error)
{
    KilnVulkanProgram *program = kernel->program;
    const KernelArgument *argument = &kernel->arguments[field->ordinal];
    VkDescriptorBufferInfo buffer = argument->bound;
    VkDescriptorImageInfo image = { .imageView = argument->image.view, .imageLayout = argument->image.layout };
    KilnStatus status = KILN_OK;
    if (field->place == PLACE_BLOCK)
        buffer = *block;
    else if (field->source == SOURCE_BUFFER && !buffer.buffer)
        status = describe_null(program, &buffer, error);
    else if (field->source == SOURCE_SAMPLER || field->source == SOURCE_LITERAL_SAMPLER)
        status = program_sampler(program, bound_sampler_flags(kernel, field), &image.sampler, error);
    else if (!source_is_argument(field->source))
        buffer = (VkDescriptorBufferInfo){ program_buffer(program, field->source)->buffer, 0, VK_WHOLE_SIZE };

    /* Vulkan reads whichever of the three pointers suits the type. */
    VkWriteDescriptorSet write = { .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                   .dstSet = set,
                                   .dstBinding = field->binding,
                                   .descriptorCount = 1,
                                   .descriptorType = field->descriptor_type,
                                   .pImageInfo = &image,
                                   .pBufferInfo = &buffer,
                                   .pTexelBufferView = &argument->image.buffer_view };
    if (!status)
        VULKAN_DO(&program->device, vkUpdateDescriptorSets, 1, &write, 0, NULL);
    return status;
}

static KilnStatus write_sets(KilnVulkanKernel *kernel, KilnError *error)
{
    KilnStatus status = make_room(kernel, error);
    if (status)
        return status;

    Batch *batch = kernel->batches;
    const Staging *staged = &kernel->staging[PLACE_BLOCK];
    VkDescriptorBufferInfo block = { batch->blocks.buffer, batch->used++ * block_stride(kernel), block_stride(kernel) };
    if (staged->size)
        memcpy(batch->blocks.bytes + block.offset, staged->bytes, staged->size);

    VkDescriptorSet *sets = kernel->sets;
    VkDescriptorSetAllocateInfo info = { .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                         .descriptorPool = batch->pool,
                                         .descriptorSetCount = kernel->set_count,
                                         .pSetLayouts = kernel->set_layouts };
    status = VULKAN_CALL(error, &kernel->program->device, vkAllocateDescriptorSets, &info, sets);
    for (uint32_t i = 0; i < kernel->descriptor_count && !status; i++)
        status = write_descriptor(kernel, kernel->descriptors[i], sets[kernel->descriptors[i]->set], &block, error);
    return status;
}

KilnStatus descriptors_bind(KilnVulkanKernel *kernel, VkCommandBuffer commands, KilnError *error)
{
    if (!kernel->set_count)
        return KILN_OK;
    KilnVulkanProgram *program = kernel->program;
    const Staging *block = &kernel->staging[PLACE_BLOCK];
    size_t size = kernel->reflected->argument_count * sizeof *kernel->arguments;
    /* Only within a run is it certain that equal handles are the same objects. */
    bool are_current = kernel->in_sets && kernel->sets_run == program->run &&
                       memcmp(kernel->in_sets, (const void *)kernel->arguments, size) == 0 &&
                       memcmp(kernel->in_sets + size, block->bytes, block->size) == 0;
    if (!are_current) {
        if (!kernel->in_sets && !(kernel->in_sets = malloc(size + block->size + 1)))
            return ERROR_NO_MEMORY(error);
        KilnStatus status = write_sets(kernel, error);
        kernel->sets_run = status ? program->run - 1 : program->run;
        if (status)
            return status;
        memcpy(kernel->in_sets, kernel->arguments, size);
        memcpy(kernel->in_sets + size, block->bytes, block->size);
    }
    if (!are_current || program->bound_sets != kernel)
        program->device.vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, kernel->layout, 0,
                                                kernel->set_count, kernel->sets, 0, NULL);
    program->bound_sets = kernel;
    return KILN_OK;
}

void descriptors_recycle(KilnVulkanKernel *kernel)
{
    while (kernel->batches) {
        Batch *batch = kernel->batches;
        kernel->batches = batch->next;
        VULKAN_DO(&kernel->program->device, vkResetDescriptorPool, batch->pool, 0);
        batch->used = 0;
        batch->next = kernel->free_batches;
        kernel->free_batches = batch;
    }
}

void descriptors_destroy(KilnVulkanKernel *kernel)
{
    destroy_batches(&kernel->program->device, kernel->batches);
    destroy_batches(&kernel->program->device, kernel->free_batches);
    free(kernel->in_sets);
}
