/* Turns an OpenCL range into Vulkan dispatches.
 *
 * A Vulkan dispatch has a limited number of work-groups, all of one size. So a range is cut into regions that each
 * obey those rules, and push constants tell the work-items of a region where in the range they are. */
#include <stdlib.h>
#include <string.h>

#include "runtime/vulkan/program.h"
#include "runtime/vulkan/usage.h"
#include "target/group_limit.h"
#include "util/error.h"

enum { PREFERRED_GROUP_SIZE = 64 };

typedef struct Region {
    uint32_t first_group[3], group_count[3], local_size[3];
} Region;

static uint32_t minimum(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

static uint32_t divide_up(uint32_t dividend, uint32_t divisor)
{
    return (uint32_t)(memory_round_up(dividend, divisor) / divisor);
}

static uint32_t group_count(const KilnVulkanRange *range, int dimension)
{
    return divide_up(range->global_size[dimension], range->local_size[dimension]);
}

/* ---- Completing and checking a range ---- */

/* The largest divisors that keep the group small enough for every device, and about square. */
static void choose_local_size(KilnVulkanRange *range)
{
    uint32_t room = PREFERRED_GROUP_SIZE;
    for (int i = 0; i < 3; i++) {
        bool has_rows = i == 0 && range->global_size[1] >= 4;
        uint32_t size = has_rows ? room / 4 : room;
        while (range->global_size[i] % size)
            size--;
        range->local_size[i] = size;
        room /= size;
    }
}

static KilnStatus check_local_size(const KilnVulkanKernel *kernel, const KilnVulkanRange *range, KilnError *error)
{
    const VkPhysicalDeviceLimits *limits = &kernel->program->limits;
    const uint32_t *size = range->local_size, *required = kernel->reflected->required_size;
    const char *name = kernel->reflected->name;
    if (required[0] && memcmp(size, required, sizeof range->local_size) != 0)
        return ERROR_SET(error, KILN_ERROR_ARGUMENT, "%s requires work-groups of %u,%u,%u", name, required[0],
                         required[1], required[2]);
    uint64_t total = 1;
    for (int i = 0; i < 3; i++) {
        total *= size[i];
        if (size[i] == 0 || size[i] > limits->maxComputeWorkGroupSize[i] ||
            total > limits->maxComputeWorkGroupInvocations)
            return ERROR_SET(error, KILN_ERROR_ARGUMENT,
                             "the device has no work-groups of %u,%u,%u: its largest has %u", size[0], size[1], size[2],
                             limits->maxComputeWorkGroupInvocations);
    }
    return kernel->signature ? group_limit_check(kernel->signature, total, error) : KILN_OK;
}

static KilnStatus check_global_size(const KilnVulkanKernel *kernel, const KilnVulkanRange *range, KilnError *error)
{
    const KilnVulkanProgram *program = kernel->program;
    bool single = program->reflection.needs_single_dispatch;
    bool uniform = single || (kernel->signature && kernel->signature->uniform_work_groups);
    for (int i = 0; i < 3; i++) {
        uint32_t size = range->global_size[i], most_groups = program->limits.maxComputeWorkGroupCount[i];
        if (size > UINT32_MAX - range->offset[i])
            return ERROR_SET(error, KILN_ERROR_ARGUMENT, "global ids must fit in 32 bits");
        if (range->offset[i] && program->reflection.ignores_offset)
            return ERROR_SET(error, KILN_ERROR_ARGUMENT, "the module of %s takes no global offset",
                             kernel->reflected->name);
        if (uniform && size % range->local_size[i])
            return ERROR_SET(error, KILN_ERROR_ARGUMENT, "%s needs uniform work-groups, and %u does not divide %u",
                             kernel->reflected->name, range->local_size[i], size);
        if (single && group_count(range, i) > most_groups)
            return ERROR_SET(error, KILN_ERROR_ARGUMENT, "%s can have at most %u work-groups in a dimension",
                             kernel->reflected->name, most_groups);
    }
    return KILN_OK;
}

/* Fills in all three dimensions, and the local size. */
static KilnStatus complete_range(const KilnVulkanKernel *kernel, const KilnVulkanRange *given, KilnVulkanRange *range,
                                 KilnError *error)
{
    if (given->dimensions < 1 || given->dimensions > 3)
        return ERROR_SET(error, KILN_ERROR_ARGUMENT, "a range has 1 to 3 dimensions, not %u", given->dimensions);
    *range = *given;
    for (uint32_t i = given->dimensions; i < 3; i++) {
        range->global_size[i] = range->local_size[i] = 1;
        range->offset[i] = 0;
    }
    if (!range->local_size[0] && kernel->reflected->required_size[0])
        memcpy(range->local_size, kernel->reflected->required_size, sizeof range->local_size);
    else if (!range->local_size[0])
        choose_local_size(range);
    KilnStatus status = program_check_extensions(given->next, 1U << KILN_VULKAN_RECORDING, error);
    if (!status)
        status = check_local_size(kernel, range, error);
    return status ? status : check_global_size(kernel, range, error);
}

/* Creating a pipeline needs only the local arguments. */
static KilnStatus check_arguments(const KilnVulkanKernel *kernel, bool only_local, KilnError *error)
{
    uint64_t local_bytes = 0;
    for (uint32_t i = 0; i < kernel->reflected->argument_count; i++) {
        const KernelArgument *argument = &kernel->arguments[i];
        if (argument->field && !argument->is_set && (!only_local || argument->field->source == SOURCE_LOCAL))
            return ERROR_SET(error, KILN_ERROR_ARGUMENT, "argument %u of %s is not set", i, kernel->reflected->name);
        local_bytes += argument->local_size;
    }
    if (local_bytes > kernel->program->limits.maxComputeSharedMemorySize)
        return ERROR_SET(error, KILN_ERROR_ARGUMENT, "the local arguments of %s pass the device's %u bytes",
                         kernel->reflected->name, kernel->program->limits.maxComputeSharedMemorySize);
    return KILN_OK;
}

/* ---- Regions ---- */

/* Whole work-groups come first, as many as the device takes; a smaller last one is a region of its own. */
static void region_start_at(Region *region, int i, uint32_t group, const KilnVulkanRange *range,
                            const VkPhysicalDeviceLimits *limits)
{
    uint32_t whole = range->global_size[i] / range->local_size[i] - group;
    region->first_group[i] = group;
    region->group_count[i] = whole ? minimum(whole, limits->maxComputeWorkGroupCount[i]) : 1;
    region->local_size[i] =
        whole || !range->global_size[i] ? range->local_size[i] : range->global_size[i] % range->local_size[i];
}

static Region region_first(const KilnVulkanRange *range, const VkPhysicalDeviceLimits *limits)
{
    Region region;
    for (int i = 0; i < 3; i++)
        region_start_at(&region, i, 0, range, limits);
    return region;
}

static bool region_advance(Region *region, const KilnVulkanRange *range, const VkPhysicalDeviceLimits *limits)
{
    for (int i = 0; i < 3; i++) {
        uint32_t next = region->first_group[i] + region->group_count[i];
        bool more = next < group_count(range, i);
        region_start_at(region, i, more ? next : 0, range, limits);
        if (more)
            return true;
    }
    return false;
}

/* ---- The values of fields ---- */

static uint32_t required_subgroup_size(const KilnVulkanKernel *kernel)
{
    return kernel->signature ? kernel->signature->required_subgroup_size : 0;
}

static SubgroupChoice choose_subgroups(const KilnVulkanKernel *kernel, const Region *region)
{
    return subgroups_choose(&kernel->program->subgroups, required_subgroup_size(kernel), region->local_size);
}

/* Word i of a field that is neither a value nor an address. */
static uint32_t field_word(const KilnVulkanKernel *kernel, const Field *field, const KilnVulkanRange *range,
                           const Region *region, int i)
{
    const KernelArgument *argument = &kernel->arguments[field->ordinal];
    switch (field->source) {
    case SOURCE_LOCAL:
        return divide_up(argument->local_size, field->element_size);
    case SOURCE_BUFFER_ALIAS:
        return i ? (uint32_t)(argument->buffer.offset - argument->bound.offset) : argument->alias;
    case SOURCE_CHANNEL_ORDER:
        return argument->format ? argument->format->channel_order : 0;
    case SOURCE_CHANNEL_TYPE:
        return argument->format ? argument->format->channel_type : 0;
    case SOURCE_SAMPLER_FLAGS:
        return argument->sampler_flags;
    case SOURCE_SHADER_FILTER:
        return kernel_filters_in_shader(kernel);
    case SOURCE_IS_LAVAPIPE:
        return kernel->program->is_lavapipe;
    case SOURCE_DRIVER:
        return kernel->program->driver;
    case SOURCE_RUN_PROBES:
        return !kernel->program->folds_as_it_runs;
    case SOURCE_WORK_DIMENSIONS:
        return range->dimensions;
    case SOURCE_GLOBAL_SIZE:
        return range->global_size[i];
    case SOURCE_GLOBAL_OFFSET:
        return range->offset[i];
    case SOURCE_GROUP_COUNT:
        return group_count(range, i);
    case SOURCE_ENQUEUED_LOCAL_SIZE:
        return range->local_size[i];
    case SOURCE_REGION_LOCAL_SIZE:
        return region->local_size[i];
    case SOURCE_REGION_OFFSET:
        return range->offset[i] + region->first_group[i] * range->local_size[i];
    case SOURCE_REGION_GROUP_OFFSET:
        return region->first_group[i];
    case SOURCE_SUBGROUP_SIZE:
        return choose_subgroups(kernel, region).size;
    default:
        return 0;
    }
}

static VkDeviceAddress field_address(const KilnVulkanKernel *kernel, const Field *field)
{
    const VkDescriptorBufferInfo *buffer = &kernel->arguments[field->ordinal].buffer;
    if (field->source == SOURCE_BUFFER)
        return program_address(kernel->program, buffer->buffer) + buffer->offset;
    return program_address(kernel->program, program_buffer(kernel->program, field->source)->buffer);
}

/* Plain values are staged when they are set; this adds all else. */
static void stage_fields(KilnVulkanKernel *kernel, const KilnVulkanRange *range, const Region *region)
{
    for (const Field *field = kernel->fields; field < kernel->fields + kernel->field_count; field++) {
        if (field->place == PLACE_DESCRIPTOR || field->source == SOURCE_VALUE)
            continue;
        uint8_t *bytes = kernel->staging[field->place].bytes + field->offset;
        if (source_is_memory(field->source)) {
            VkDeviceAddress address = field_address(kernel, field);
            memcpy(bytes, &address, minimum(field->size, sizeof address));
            continue;
        }
        for (uint32_t i = 0; field->dimension + i < 3 && (i + 1) * sizeof(uint32_t) <= field->size; i++) {
            uint32_t word = field_word(kernel, field, range, region, (int)(field->dimension + i));
            memcpy(bytes + i * sizeof word, &word, sizeof word);
        }
    }
}

/* ---- Pipelines ---- */

static KilnStatus check_usage(const KilnVulkanKernel *kernel, const KernelUsage *usage, KilnError *error)
{
    const KilnVulkanProgram *program = kernel->program;
    if (usage->local_bytes > program->limits.maxComputeSharedMemorySize)
        return ERROR_SET(error, KILN_ERROR_ARGUMENT,
                         "the local variables and arguments of %s take %llu bytes, and the device has %u",
                         kernel->reflected->name, (unsigned long long)usage->local_bytes,
                         program->limits.maxComputeSharedMemorySize);
    if (usage->device_scope && program->forbids_device_scope)
        return ERROR_SET(error, KILN_ERROR_NO_MATCH,
                         "%s has device-wide atomics or fences: enable vulkanMemoryModelDeviceScope, or leave "
                         "vulkanMemoryModel off",
                         kernel->reflected->name);
    return KILN_OK;
}

static KilnStatus compile_pipeline(const KilnVulkanKernel *kernel, const Region *region,
                                   const VkSpecializationInfo *specialization, VkPipeline *pipeline, KilnError *error)
{
    const KilnVulkanProgram *program = kernel->program;
    KernelUsage usage;
    if (!usage_measure(kernel->code, kernel->word_count, specialization, &usage))
        return ERROR_NO_MEMORY(error);
    KilnStatus status = check_usage(kernel, &usage, error);
    if (status)
        return status;
    /* A kernel that cannot tell is left to run at the size that the driver finds fastest. */
    uint32_t required = required_subgroup_size(kernel);
    SubgroupChoice subgroups = usage.subgroups || required ? choose_subgroups(kernel, region) : (SubgroupChoice){ 0 };
    if (required && !subgroups.size)
        return ERROR_SET(error, KILN_ERROR_NO_MATCH,
                         "%s needs subgroups of %u, into which the device cannot divide a work-group of %u,%u,%u",
                         kernel->reflected->name, required, region->local_size[0], region->local_size[1],
                         region->local_size[2]);
    VkPipelineShaderStageRequiredSubgroupSizeCreateInfo request = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_REQUIRED_SUBGROUP_SIZE_CREATE_INFO,
        .requiredSubgroupSize = subgroups.size
    };
    VkComputePipelineCreateInfo info = { .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                         .stage = { .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                                    .pNext = subgroups.is_required ? &request : NULL,
                                                    .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                                                    .module = kernel->module,
                                                    .pName = kernel->reflected->name,
                                                    .pSpecializationInfo = specialization },
                                         .layout = kernel->layout };
    if (subgroups.is_full)
        info.stage.flags = VK_PIPELINE_SHADER_STAGE_CREATE_REQUIRE_FULL_SUBGROUPS_BIT;
    VkResult result =
        VULKAN_DO(&program->device, vkCreateComputePipelines, program->device.pipeline_cache, 1, &info, NULL, pipeline);
    if (result != VK_SUCCESS)
        return ERROR_SET(error, KILN_ERROR_BUILD, "the driver made no pipeline of %s: Vulkan error %d",
                         kernel->reflected->name, result);
    return KILN_OK;
}

static KilnStatus create_pipeline(const KilnVulkanKernel *kernel, const Region *region, VkPipeline *pipeline,
                                  KilnError *error)
{
    const Staging *staged = &kernel->staging[PLACE_SPECIALIZATION];
    VkSpecializationMapEntry *entries = calloc(kernel->field_count + 1, sizeof *entries);
    if (!entries)
        return ERROR_NO_MEMORY(error);
    VkSpecializationInfo specialization = { .pMapEntries = entries, .dataSize = staged->size, .pData = staged->bytes };
    for (const Field *field = kernel->fields; field < kernel->fields + kernel->field_count; field++)
        if (field->place == PLACE_SPECIALIZATION)
            entries[specialization.mapEntryCount++] =
                (VkSpecializationMapEntry){ field->constant_id, field->offset, field->size };
    KilnStatus status = compile_pipeline(kernel, region, &specialization, pipeline, error);
    free(entries);
    return status;
}

/* The pipeline for the staged specialization constants. */
static KilnStatus find_pipeline(KilnVulkanKernel *kernel, const Region *region, VkPipeline *handle, KilnError *error)
{
    const Staging *staged = &kernel->staging[PLACE_SPECIALIZATION];
    Pipeline *pipeline = kernel->pipelines;
    while (pipeline && memcmp(pipeline->specialization, staged->bytes, staged->size) != 0)
        pipeline = pipeline->next;
    if (!pipeline) {
        pipeline = calloc(1, sizeof *pipeline + staged->size);
        KilnStatus status =
            pipeline ? create_pipeline(kernel, region, &pipeline->handle, error) : ERROR_NO_MEMORY(error);
        if (status) {
            free(pipeline);
            return status;
        }
        memcpy(pipeline->specialization, staged->bytes, staged->size);
        pipeline->next = kernel->pipelines;
        kernel->pipelines = pipeline;
    }
    *handle = pipeline->handle;
    return KILN_OK;
}

KilnStatus kiln_vulkan_pipeline(KilnVulkanKernel *kernel, const KilnVulkanRange *range, VkPipeline *pipeline,
                                VkPipelineLayout *layout, KilnError *error)
{
    KilnVulkanRange complete;
    VkPipeline found = VK_NULL_HANDLE;
    KilnStatus status = complete_range(kernel, range, &complete, error);
    if (!status)
        status = check_arguments(kernel, true, error);
    if (!status) {
        Region region = region_first(&complete, &kernel->program->limits);
        stage_fields(kernel, &complete, &region);
        status = find_pipeline(kernel, &region, &found, error);
    }
    if (pipeline)
        *pipeline = found;
    if (layout)
        *layout = status ? VK_NULL_HANDLE : kernel->layout;
    return status;
}

/* ---- Recording ---- */

static KilnStatus record_region(KilnVulkanKernel *kernel, VkCommandBuffer commands, const KilnVulkanRange *range,
                                const Region *region, KilnError *error)
{
    const VulkanDevice *device = &kernel->program->device;
    const Staging *pushed = &kernel->staging[PLACE_PUSH_CONSTANT];
    VkPipeline pipeline;
    stage_fields(kernel, range, region);
    KilnStatus status = find_pipeline(kernel, region, &pipeline, error);
    if (status)
        return status;
    KilnVulkanProgram *program = kernel->program;
    bool is_bound = pipeline == program->bound_pipeline, fits = pushed->size <= sizeof program->pushed;
    if (!is_bound)
        device->vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
    program->bound_pipeline = pipeline;
    if (pushed->size && !(is_bound && fits && memcmp(program->pushed, pushed->bytes, pushed->size) == 0))
        device->vkCmdPushConstants(commands, kernel->layout, VK_SHADER_STAGE_COMPUTE_BIT, 0, pushed->size,
                                   pushed->bytes);
    if (fits)
        memcpy(program->pushed, pushed->bytes, pushed->size);
    device->vkCmdDispatch(commands, region->group_count[0], region->group_count[1], region->group_count[2]);
    return KILN_OK;
}

static void record_barrier(const VulkanDevice *device, VkCommandBuffer commands)
{
    VkMemoryBarrier barrier = { .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                .srcAccessMask = VK_ACCESS_SHADER_WRITE_BIT,
                                .dstAccessMask =
                                    VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT | VK_ACCESS_HOST_READ_BIT };
    device->vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                                 VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &barrier, 0,
                                 NULL, 0, NULL);
}

KilnStatus kiln_vulkan_dispatch(KilnVulkanKernel *kernel, VkCommandBuffer commands, const KilnVulkanRange *range,
                                KilnError *error)
{
    KilnVulkanProgram *program = kernel->program;
    const VkPhysicalDeviceLimits *limits = &program->limits;
    const KilnVulkanRecording *recording = (const void *)program_find_extension(range->next, KILN_VULKAN_RECORDING);
    uint32_t flags = recording ? recording->flags : 0;
    if (!(flags & KILN_VULKAN_STILL_BOUND)) {
        program->run++;
        program->bound_pipeline = VK_NULL_HANDLE;
    }
    KilnVulkanRange complete;
    KilnStatus status = complete_range(kernel, range, &complete, error);
    if (!status)
        status = check_arguments(kernel, false, error);
    if (!status)
        status = buffers_find_aliases(kernel, error);
    if (!status)
        status = program_create_buffers(kernel->program, error);
    if (status || !complete.global_size[0] || !complete.global_size[1] || !complete.global_size[2])
        return status;

    Region region = region_first(&complete, limits);
    stage_fields(kernel, &complete, &region);
    status = descriptors_bind(kernel, commands, error);
    for (bool more = true; more && !status;) {
        status = record_region(kernel, commands, &complete, &region, error);
        more = region_advance(&region, &complete, limits);
        if (more || !(flags & KILN_VULKAN_NO_BARRIER))
            record_barrier(&program->device, commands);
    }
    return status;
}
