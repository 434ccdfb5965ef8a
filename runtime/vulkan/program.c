/* Programs: a variant's code, and the buffers and samplers that all its kernels share. */
#include "runtime/vulkan/program.h"

#include <stdlib.h>
#include <string.h>

#include "runtime/vulkan/denormals.h"
#include "runtime/vulkan/printf.h"
#include "target/features.h"
#include "util/error.h"

KilnStatus program_check_extensions(const KilnVulkanExtension *chain, uint32_t known, KilnError *error)
{
    for (; chain; chain = chain->next)
        if (chain->type >= 32 || !(known >> chain->type & 1))
            return ERROR_SET(error, KILN_ERROR_UNSUPPORTED,
                             "the structure of type %u needs a newer libkiln-vulkan, or another place", chain->type);
    return KILN_OK;
}

const KilnVulkanExtension *program_find_extension(const KilnVulkanExtension *chain, uint32_t type)
{
    while (chain && chain->type != type)
        chain = chain->next;
    return chain;
}

VkDeviceAddress program_address(const KilnVulkanProgram *program, VkBuffer buffer)
{
    VkBufferDeviceAddressInfo info = { .sType = VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO, .buffer = buffer };
    return buffer ? program->get_address(program->device.device, &info) : 0;
}

MappedBuffer *program_buffer(KilnVulkanProgram *program, Source source)
{
    if (source == SOURCE_PRINTF)
        return &program->printed;
    return source == SOURCE_CONSTANTS ? &program->constants : &program->variables;
}

/* Both APIs define wrapping only for normalised coordinates. */
static VkSamplerAddressMode address_mode(uint32_t flags)
{
    bool wraps = flags & KILN_SAMPLER_NORMALIZED_COORDS;
    switch (flags & KILN_SAMPLER_ADDRESS_MASK) {
    case KILN_SAMPLER_ADDRESS_CLAMP:
        return VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER;
    case KILN_SAMPLER_ADDRESS_REPEAT:
        return wraps ? VK_SAMPLER_ADDRESS_MODE_REPEAT : VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
    case KILN_SAMPLER_ADDRESS_MIRRORED_REPEAT:
        return wraps ? VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT : VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
    default:
        return VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
    }
}

KilnStatus program_sampler(KilnVulkanProgram *program, uint32_t flags, VkSampler *sampler, KilnError *error)
{
    VkSampler *kept = &program->samplers[flags % SAMPLER_FLAG_LIMIT];
    VkFilter filter = flags & KILN_SAMPLER_FILTER_LINEAR ? VK_FILTER_LINEAR : VK_FILTER_NEAREST;
    VkSamplerAddressMode mode = address_mode(flags);
    VkSamplerCreateInfo info = { .sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                 .magFilter = filter,
                                 .minFilter = filter,
                                 .addressModeU = mode,
                                 .addressModeV = mode,
                                 .addressModeW = mode,
                                 .unnormalizedCoordinates = !(flags & KILN_SAMPLER_NORMALIZED_COORDS) };
    KilnStatus status = KILN_OK;
    if (!*kept)
        status = VULKAN_CALL(error, &program->device, vkCreateSampler, &info, NULL, kept);
    *sampler = *kept;
    return status;
}

VkBufferUsageFlags kiln_vulkan_buffer_usage(const KilnVulkanProgram *program)
{
    VkBufferUsageFlags usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;
    for (uint32_t i = 0; i < program->reflection.field_count; i++) {
        const Field *field = &program->reflection.fields[i];
        if (field->place == PLACE_DESCRIPTOR && field->descriptor_type == VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER)
            usage |= VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT;
    }
    return program->reflection.uses_addresses ? usage | VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT : usage;
}

static bool has_feature(const KilnProfile *profile, const Feature *feature)
{
    return kiln_profile_has(profile, KILN_TRAIT_FEATURE, feature->name, 0);
}

/* Lavapipe and RADV split the probe's Fma before they fold it, if they do not fuse, and the four vendors' devices fuse.
 * Another compiler may fold as fused what its device rounds twice, as LLVM does with llvm.fmuladd. */
static bool folds_as_it_runs(uint32_t vendor, VkDriverId driver)
{
    enum { APPLE = 0x106b, ARM = 0x13b5, INTEL = 0x8086, NVIDIA = 0x10de };
    return vendor == VK_VENDOR_ID_MESA || driver == VK_DRIVER_ID_MESA_RADV || vendor == APPLE || vendor == ARM ||
           vendor == INTEL || vendor == NVIDIA;
}

/* Old lavapipe's driverVersion is always 1, but its apiVersion is that of the headers that Mesa had then. */
static InterfaceDriver interface_driver(const VkPhysicalDeviceProperties *properties)
{
    enum { GOOGLE = 0x1ae0, SWIFTSHADER = 0xc0de, MESA_24 = VK_MAKE_API_VERSION(0, 1, 3, 274) };
    if (properties->vendorID == VK_VENDOR_ID_MESA && properties->apiVersion < MESA_24)
        return INTERFACE_DRIVER_OLD_LAVAPIPE;
    if (properties->vendorID == GOOGLE && properties->deviceID == SWIFTSHADER)
        return INTERFACE_DRIVER_SWIFTSHADER;
    return INTERFACE_DRIVER_OTHER;
}

static void identify_driver(KilnVulkanProgram *program, const KilnProfile *profile)
{
    enum { MOLTENVK_1_4 = 10400 };
    VkPhysicalDeviceDriverProperties driver = { .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES };
    VkPhysicalDeviceProperties2 properties = { .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2 };
    if (kiln_profile_has(profile, KILN_TRAIT_API_VERSION, NULL, KILN_MAKE_VERSION(1, 2)))
        properties.pNext = &driver;
    program->device.vkGetPhysicalDeviceProperties2(program->device.physical_device, &properties);
    program->is_lavapipe = properties.properties.vendorID == VK_VENDOR_ID_MESA;
    program->driver = interface_driver(&properties.properties);
    program->folds_as_it_runs = folds_as_it_runs(properties.properties.vendorID, driver.driverID);
    program->is_safe_metal =
        driver.driverID == VK_DRIVER_ID_MOLTENVK && properties.properties.driverVersion >= MOLTENVK_1_4;
}

static void read_properties(KilnVulkanProgram *program, const KilnProfile *profile)
{
    VkPhysicalDeviceSubgroupSizeControlProperties sizes = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_SIZE_CONTROL_PROPERTIES
    };
    VkPhysicalDeviceSubgroupProperties subgroups = { .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES };
    VkPhysicalDeviceFloatControlsProperties floats = { .sType =
                                                           VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FLOAT_CONTROLS_PROPERTIES,
                                                       .pNext = &subgroups };
    VkPhysicalDeviceProperties2 properties = { .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                               .pNext = &subgroups };
    bool can_require = has_feature(profile, FEATURE(subgroupSizeControl));
    bool can_fill = has_feature(profile, FEATURE(computeFullSubgroups));
    if (can_require || can_fill)
        subgroups.pNext = &sizes;
    if (has_feature(profile, FEATURE(shaderDenormPreserveFloat64)))
        properties.pNext = &floats;
    program->device.vkGetPhysicalDeviceProperties2(program->device.physical_device, &properties);

    can_require = can_require && sizes.requiredSubgroupSizeStages & VK_SHADER_STAGE_COMPUTE_BIT;
    program->limits = properties.properties.limits;
    program->subgroups = (SubgroupLimits){ .usual = subgroups.subgroupSize,
                                           .least = subgroups.pNext ? sizes.minSubgroupSize : subgroups.subgroupSize,
                                           .greatest = subgroups.pNext ? sizes.maxSubgroupSize : subgroups.subgroupSize,
                                           .most_in_group = can_require ? sizes.maxComputeWorkgroupSubgroups : 0,
                                           .can_fill = can_fill };
    program->denormal_widths = denormals_widths(&floats);
    program->forbids_device_scope = has_feature(profile, FEATURE(vulkanMemoryModel)) &&
                                    !has_feature(profile, FEATURE(vulkanMemoryModelDeviceScope));
}

static KilnStatus find_address_function(KilnVulkanProgram *program, const KilnProfile *profile, KilnError *error)
{
    bool is_core = kiln_profile_has(profile, KILN_TRAIT_API_VERSION, NULL, KILN_MAKE_VERSION(1, 2));
    const char *name = is_core ? "vkGetBufferDeviceAddress" : "vkGetBufferDeviceAddressKHR";
    program->get_address = (PFN_vkGetBufferDeviceAddress)VULKAN_DO(&program->device, vkGetDeviceProcAddr, name);
    if (program->reflection.uses_addresses && !program->get_address)
        return ERROR_SET(error, KILN_ERROR_DEVICE, "the device has no %s", name);
    return KILN_OK;
}

static KilnStatus create_buffer(KilnVulkanProgram *program, Source source, InitialData data, KilnError *error)
{
    MappedBuffer *buffer = program_buffer(program, source);
    if (!data.bytes && !data.size)
        return KILN_OK;
    memory_destroy_buffer(&program->device, buffer); /* what a failed attempt left */
    KilnStatus status =
        memory_create_buffer(&program->device, data.size, kiln_vulkan_buffer_usage(program), buffer, error);
    if (!status && data.bytes)
        memcpy(buffer->bytes, data.bytes, data.size);
    return status;
}

KilnStatus program_create_buffers(KilnVulkanProgram *program, KilnError *error)
{
    if (program->has_buffers)
        return KILN_OK;
    const Reflection *reflection = &program->reflection;
    KilnStatus status = create_buffer(program, SOURCE_CONSTANTS, reflection->constants, error);
    if (!status)
        status = create_buffer(program, SOURCE_VARIABLES, reflection->variables, error);
    if (!status)
        status = create_buffer(program, SOURCE_PRINTF, (InitialData){ .size = reflection->printf_buffer_size }, error);
    for (uint32_t i = 0; i < reflection->relocation_count && !status; i++) {
        const Relocation *relocation = &reflection->relocations[i];
        VkDeviceAddress address = program_address(program, program->variables.buffer) + relocation->target;
        if (relocation->size)
            memcpy(program->variables.bytes + relocation->at, &address, relocation->size);
    }
    program->has_buffers = !status;
    return status;
}

static KilnStatus fill_program(KilnVulkanProgram *program, const char *options, KilnError *error)
{
    const KilnProfile *profile = program->profile;
    identify_driver(program, profile);
    read_properties(program, profile);
    size_t size;
    KilnStatus status = kiln_variant_specialize(program->variant, options, &program->code, &size, error);
    if (!status)
        status = reflection_read(program->code, size / sizeof(uint32_t), &program->reflection, error);
    if (!status && !(program->kernels = calloc(program->reflection.kernel_count + 1, sizeof *program->kernels)))
        status = ERROR_NO_MEMORY(error);
    return status ? status : find_address_function(program, profile, error);
}

KilnStatus program_check_some_kernel(const KilnVariant *variant, const KilnProfile *profile, KilnError *error)
{
    for (size_t i = 0; i < variant->kernel_count; i++)
        if (!kiln_variant_check_kernel(variant, variant->kernels[i]->name, profile, NULL))
            return KILN_OK;
    return kiln_variant_check(variant, profile, error);
}

KilnStatus vulkan_program_create(const KilnBundle *bundle, const KilnVariant *variant, const VulkanDevice *device,
                                 const VkDeviceCreateInfo *enabled, const char *options, KilnVulkanProgram **result,
                                 KilnError *error)
{
    *result = NULL;
    KilnVulkanProgram *program = calloc(1, sizeof *program);
    if (!program)
        return ERROR_NO_MEMORY(error);
    program->device = *device;
    program->variant = variant;
    KilnStatus status = vulkan_profile(device, enabled, &program->profile, error);
    if (!status)
        status = variant ? program_check_some_kernel(variant, program->profile, error)
                         : kiln_bundle_select_with_options(bundle, program->profile, options, NULL, 0,
                                                           &program->variant, error);
    if (!status)
        status = fill_program(program, options, error);
    if (status)
        kiln_vulkan_program_destroy(program);
    else
        *result = program;
    return status;
}

KilnStatus kiln_vulkan_finish(KilnVulkanProgram *program, KilnVulkanPrint *print, void *user, KilnError *error)
{
    program->run++;
    for (uint32_t i = 0; i < program->reflection.kernel_count; i++)
        if (program->kernels[i])
            descriptors_recycle(program->kernels[i]);
    if (!program->printed.bytes)
        return KILN_OK;
    KilnStatus status =
        print ? printf_decode(&program->reflection, program->printed.bytes, print, user, error) : KILN_OK;
    memset(program->printed.bytes, 0, sizeof(uint32_t));
    return status;
}

void kiln_vulkan_program_destroy(KilnVulkanProgram *program)
{
    if (!program)
        return;
    const VulkanDevice *device = &program->device;
    for (uint32_t i = 0; program->kernels && i < program->reflection.kernel_count; i++)
        kernel_destroy(program->kernels[i]);
    for (uint32_t flags = 0; flags < SAMPLER_FLAG_LIMIT; flags++)
        VULKAN_DO(device, vkDestroySampler, program->samplers[flags], NULL);
    memory_destroy_buffer(device, &program->constants);
    memory_destroy_buffer(device, &program->variables);
    memory_destroy_buffer(device, &program->printed);
    memory_destroy_buffer(device, &program->placeholder);
    kiln_profile_destroy(program->profile);
    reflection_release(&program->reflection);
    kiln_code_free(program->code);
    free((void *)program->kernels);
    free(program);
}
