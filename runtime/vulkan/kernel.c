/* Kernels: their modules and layouts, and the setting of their arguments. */
#include <stdlib.h>
#include <string.h>

#include "runtime/vulkan/contraction.h"
#include "runtime/vulkan/denormals.h"
#include "runtime/vulkan/program.h"
#include "target/features.h"
#include "util/error.h"

static bool applies_to(const Field *field, const KilnVulkanKernel *kernel)
{
    if (field->source == SOURCE_PRINTF && !kernel->reflected->prints)
        return false;
    return field->kernel == REFLECTION_WHOLE_MODULE ||
           &kernel->program->reflection.kernels[field->kernel] == kernel->reflected;
}

static void add_descriptor(KilnVulkanKernel *kernel, const Field *field)
{
    for (uint32_t i = 0; i < kernel->descriptor_count; i++)
        if (kernel->descriptors[i]->set == field->set && kernel->descriptors[i]->binding == field->binding)
            return;
    kernel->descriptors[kernel->descriptor_count++] = field;
    if (kernel->set_count <= field->set)
        kernel->set_count = field->set + 1;
}

static void add_field(KilnVulkanKernel *kernel, const Field *reflected)
{
    Field *field = &kernel->fields[kernel->field_count++];
    Staging *staging = &kernel->staging[reflected->place];
    *field = *reflected;
    if (field->place == PLACE_SPECIALIZATION) {
        field->offset = staging->size;
        field->size = sizeof(uint32_t);
    }
    if (staging->size < field->offset + field->size)
        staging->size = (uint32_t)memory_round_up(field->offset + field->size, sizeof(uint32_t));
    if (field->place == PLACE_DESCRIPTOR || field->place == PLACE_BLOCK)
        add_descriptor(kernel, field);
    if (field->source == SOURCE_BUFFER_ALIAS)
        kernel->arguments[field->ordinal].may_alias = field->size >= INTERFACE_ALIAS_AND_OFFSET_SIZE;
    if (source_is_argument(field->source))
        kernel->arguments[field->ordinal].field = field;
}

static KilnStatus gather_fields(KilnVulkanKernel *kernel, KilnError *error)
{
    const Reflection *reflection = &kernel->program->reflection;
    size_t count = 1;
    for (uint32_t i = 0; i < reflection->field_count; i++)
        count += applies_to(&reflection->fields[i], kernel);
    kernel->fields = calloc(count, sizeof *kernel->fields);
    kernel->descriptors = (const Field **)calloc(count, sizeof *kernel->descriptors);
    kernel->arguments = calloc(kernel->reflected->argument_count + 1, sizeof *kernel->arguments);
    if (!kernel->fields || !kernel->descriptors || !kernel->arguments)
        return ERROR_NO_MEMORY(error);

    for (uint32_t i = 0; i < reflection->field_count; i++)
        if (applies_to(&reflection->fields[i], kernel))
            add_field(kernel, &reflection->fields[i]);
    for (uint32_t i = 0; i < kernel->reflected->argument_count; i++) {
        const Field *field = kernel->arguments[i].field;
        kernel->arguments[i].may_alias &= field && field->source == SOURCE_BUFFER && field->place == PLACE_DESCRIPTOR;
    }
    for (Place place = PLACE_PUSH_CONSTANT; place <= PLACE_SPECIALIZATION; place++)
        if (!(kernel->staging[place].bytes = calloc(kernel->staging[place].size + 1, 1)))
            return ERROR_NO_MEMORY(error);
    return KILN_OK;
}

static KilnStatus create_set_layout(KilnVulkanKernel *kernel, uint32_t set, KilnError *error)
{
    VkDescriptorSetLayoutBinding *bindings = calloc(kernel->descriptor_count, sizeof *bindings);
    if (!bindings)
        return ERROR_NO_MEMORY(error);
    VkDescriptorSetLayoutCreateInfo info = { .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                             .pBindings = bindings };
    for (uint32_t i = 0; i < kernel->descriptor_count; i++) {
        const Field *field = kernel->descriptors[i];
        if (field->set == set)
            bindings[info.bindingCount++] = (VkDescriptorSetLayoutBinding){ .binding = field->binding,
                                                                            .descriptorType = field->descriptor_type,
                                                                            .descriptorCount = 1,
                                                                            .stageFlags = VK_SHADER_STAGE_COMPUTE_BIT };
    }
    KilnStatus status = VULKAN_CALL(error, &kernel->program->device, vkCreateDescriptorSetLayout, &info, NULL,
                                    &kernel->set_layouts[set]);
    free(bindings);
    return status;
}

static KilnStatus create_layout(KilnVulkanKernel *kernel, KilnError *error)
{
    const VkPhysicalDeviceLimits *limits = &kernel->program->limits;
    VkPushConstantRange range = { VK_SHADER_STAGE_COMPUTE_BIT, 0, kernel->staging[PLACE_PUSH_CONSTANT].size };
    if (range.size > limits->maxPushConstantsSize || kernel->set_count > limits->maxBoundDescriptorSets)
        return ERROR_SET(error, KILN_ERROR_NO_MATCH, "%s needs %u bytes of push constants and %u descriptor sets",
                         kernel->reflected->name, range.size, kernel->set_count);
    for (uint32_t set = 0; set < kernel->set_count; set++) {
        KilnStatus status = create_set_layout(kernel, set, error);
        if (status)
            return status;
    }
    VkPipelineLayoutCreateInfo info = { .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                        .setLayoutCount = kernel->set_count,
                                        .pSetLayouts = kernel->set_layouts,
                                        .pushConstantRangeCount = range.size != 0,
                                        .pPushConstantRanges = &range };
    return VULKAN_CALL(error, &kernel->program->device, vkCreatePipelineLayout, &info, NULL, &kernel->layout);
}

static void replace_code(KilnVulkanKernel *kernel, uint32_t *code)
{
    free(kernel->code);
    kernel->code = code;
}

/* The driver gets this kernel alone, so it neither reads the others nor needs their features. */
static KilnStatus create_module(KilnVulkanKernel *kernel, KilnError *error)
{
    const KilnVulkanProgram *program = kernel->program;
    void *cut;
    KilnStatus status = kiln_variant_cut(program->variant, program->code, &kernel->reflected->name, 1, &cut,
                                         &kernel->word_count, error);
    if (status)
        return status;
    kernel->word_count /= sizeof(uint32_t);
    /* A driver has no use for reflection, and validation layers refuse versions of it that are newer than they are.
     * SwiftShader crashes on the debug information of a variable that functions share. */
    bool takes_non_semantic =
        program->driver != INTERFACE_DRIVER_SWIFTSHADER &&
        kiln_profile_has(program->profile, KILN_TRAIT_EXTENSION, EXTENSION_NAME(SPV_KHR_non_semantic_info), 0);
    kernel->code = reflection_strip(cut, &kernel->word_count, !takes_non_semantic);
    kiln_code_free(cut);
    if (kernel->code && program->denormal_widths && denormals_are_open(kernel->code, kernel->word_count))
        replace_code(kernel, denormals_preserve(kernel->code, &kernel->word_count, program->denormal_widths));
    if (kernel->code && program->is_safe_metal && contraction_can_go(kernel->code, kernel->word_count))
        replace_code(kernel, contraction_rewrite(kernel->code, &kernel->word_count));
    if (!kernel->code)
        return ERROR_NO_MEMORY(error);
    VkShaderModuleCreateInfo info = { .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                      .codeSize = kernel->word_count * sizeof(uint32_t),
                                      .pCode = kernel->code };
    return VULKAN_CALL(error, &program->device, vkCreateShaderModule, &info, NULL, &kernel->module);
}

static KilnStatus create_kernel(KilnVulkanProgram *program, uint32_t index, KilnError *error)
{
    KilnVulkanKernel *kernel = calloc(1, sizeof *kernel);
    if (!kernel)
        return ERROR_NO_MEMORY(error);
    kernel->program = program;
    kernel->reflected = &program->reflection.kernels[index];
    kernel->signature = kiln_variant_kernel(program->variant, kernel->reflected->name);
    KilnStatus status = kiln_variant_check_kernel(program->variant, kernel->reflected->name, program->profile, error);
    if (!status)
        status = create_module(kernel, error);
    if (!status)
        status = gather_fields(kernel, error);
    if (!status)
        status = create_layout(kernel, error);
    if (status)
        kernel_destroy(kernel);
    else
        program->kernels[index] = kernel;
    return status;
}

KilnStatus kiln_vulkan_kernel(KilnVulkanProgram *program, const char *name, KilnVulkanKernel **kernel, KilnError *error)
{
    *kernel = NULL;
    for (uint32_t i = 0; i < program->reflection.kernel_count; i++) {
        if (strcmp(program->reflection.kernels[i].name, name) != 0)
            continue;
        KilnStatus status = program->kernels[i] ? KILN_OK : create_kernel(program, i, error);
        *kernel = program->kernels[i];
        return status;
    }
    if (kiln_variant_check_kernel(program->variant, name, program->profile, error) == KILN_ERROR_NO_MATCH)
        return KILN_ERROR_NO_MATCH;
    return ERROR_SET(error, KILN_ERROR_NOT_FOUND, "the module's reflection describes no kernel named %s", name);
}

void kernel_destroy(KilnVulkanKernel *kernel)
{
    if (!kernel)
        return;
    const VulkanDevice *device = &kernel->program->device;
    descriptors_destroy(kernel);
    for (Pipeline *pipeline = kernel->pipelines, *next; pipeline; pipeline = next) {
        next = pipeline->next;
        VULKAN_DO(device, vkDestroyPipeline, pipeline->handle, NULL);
        free(pipeline);
    }
    VULKAN_DO(device, vkDestroyPipelineLayout, kernel->layout, NULL);
    VULKAN_DO(device, vkDestroyShaderModule, kernel->module, NULL);
    free(kernel->code);
    for (uint32_t set = 0; set < kernel->set_count; set++)
        VULKAN_DO(device, vkDestroyDescriptorSetLayout, kernel->set_layouts[set], NULL);
    for (Place place = PLACE_PUSH_CONSTANT; place <= PLACE_SPECIALIZATION; place++)
        free(kernel->staging[place].bytes);
    free(kernel->arguments);
    free((void *)kernel->descriptors);
    free(kernel->fields);
    free(kernel);
}

/* ---- Arguments ---- */

uint32_t kiln_vulkan_argument(const KilnVulkanKernel *kernel, const char *name)
{
    for (uint32_t i = 0; i < kernel->reflected->argument_count; i++) {
        const Field *field = kernel->arguments[i].field;
        if (field && field->name && strcmp(field->name, name) == 0)
            return i;
    }
    return KILN_VULKAN_NO_ARGUMENT;
}

KilnStatus kernel_check_argument(const KilnVulkanKernel *kernel, uint32_t index, Source source, KilnError *error)
{
    static const char *const kinds[] = { [SOURCE_BUFFER] = "a buffer",
                                         [SOURCE_VALUE] = "a value",
                                         [SOURCE_LOCAL] = "local memory",
                                         [SOURCE_IMAGE] = "an image",
                                         [SOURCE_SAMPLER] = "a sampler" };
    if (index == KILN_VULKAN_NO_ARGUMENT)
        return ERROR_SET(error, KILN_ERROR_NOT_FOUND, "%s has no argument of that name", kernel->reflected->name);
    if (index >= kernel->reflected->argument_count)
        return REFUSE_ARGUMENT(error, kernel, index, "does not exist: it has %u", kernel->reflected->argument_count);
    const Field *field = kernel->arguments[index].field;
    if (field && field->source != source)
        return REFUSE_ARGUMENT(error, kernel, index, "is %s, not %s", kinds[field->source], kinds[source]);
    return KILN_OK;
}

KilnStatus kiln_vulkan_set_value(KilnVulkanKernel *kernel, uint32_t index, const void *value, size_t size,
                                 KilnError *error)
{
    KilnStatus status = kernel_check_argument(kernel, index, SOURCE_VALUE, error);
    if (status || !kernel->arguments[index].field)
        return status;
    const Field *field = kernel->arguments[index].field;
    /* A vector of three has the size of four, but reflection may leave its padding out. */
    if (size != field->size && 3 * size != 4 * (size_t)field->size)
        return REFUSE_ARGUMENT(error, kernel, index, "has %u bytes, not %zu", field->size, size);
    if (size)
        memcpy(kernel->staging[field->place].bytes + field->offset, value, field->size);
    kernel->arguments[index].is_set = true;
    return KILN_OK;
}

KilnStatus kiln_vulkan_set_local(KilnVulkanKernel *kernel, uint32_t index, size_t size, KilnError *error)
{
    uint32_t limit = kernel->program->limits.maxComputeSharedMemorySize;
    KilnStatus status = kernel_check_argument(kernel, index, SOURCE_LOCAL, error);
    if (status)
        return status;
    if (size == 0 || size > limit)
        return REFUSE_ARGUMENT(error, kernel, index, "must have from 1 to %u bytes on this device", limit);
    kernel->arguments[index].local_size = (uint32_t)size;
    kernel->arguments[index].is_set = true;
    return KILN_OK;
}

KilnStatus kiln_vulkan_set_image(KilnVulkanKernel *kernel, uint32_t index, const KilnVulkanImage *image,
                                 KilnError *error)
{
    KilnStatus status = program_check_extensions(image->next, 0, error);
    if (!status)
        status = kernel_check_argument(kernel, index, SOURCE_IMAGE, error);
    if (status || !kernel->arguments[index].field)
        return status;
    KernelArgument *argument = &kernel->arguments[index];
    VkDescriptorType type = argument->field->descriptor_type;
    bool is_buffer = type == VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER || type == VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER;
    if (is_buffer ? !image->buffer_view : !image->view)
        return REFUSE_ARGUMENT(error, kernel, index, "needs %s view", is_buffer ? "a buffer" : "an image");
    const ImageFormat *format = formats_find(image->format);
    if (!format)
        return REFUSE_ARGUMENT(error, kernel, index, "has the format %d, which OpenCL C does not know", image->format);
    argument->image = *image;
    argument->format = format;
    argument->lacks_filter =
        type == VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE && formats_lacks_filter(format, &kernel->program->device);
    argument->is_set = true;
    return KILN_OK;
}

bool kernel_filters_in_shader(const KilnVulkanKernel *kernel)
{
    bool can = false, must = false;
    for (uint32_t i = 0; i < kernel->field_count; i++)
        can |= kernel->fields[i].source == SOURCE_SHADER_FILTER;
    for (uint32_t i = 0; i < kernel->reflected->argument_count; i++)
        must |= kernel->arguments[i].lacks_filter;
    return can && must;
}

KilnStatus kiln_vulkan_set_sampler(KilnVulkanKernel *kernel, uint32_t index, uint32_t flags, KilnError *error)
{
    const uint32_t filters = KILN_SAMPLER_FILTER_NEAREST | KILN_SAMPLER_FILTER_LINEAR;
    KilnStatus status = kernel_check_argument(kernel, index, SOURCE_SAMPLER, error);
    if (status)
        return status;
    if (flags >= filters || (flags & KILN_SAMPLER_ADDRESS_MASK) > KILN_SAMPLER_ADDRESS_MIRRORED_REPEAT)
        return REFUSE_ARGUMENT(error, kernel, index, "cannot have the flags %#x", flags);
    kernel->arguments[index].sampler_flags = flags & filters ? flags : flags | KILN_SAMPLER_FILTER_NEAREST;
    kernel->arguments[index].is_set = true;
    return KILN_OK;
}
