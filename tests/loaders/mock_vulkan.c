/* The calls that the Vulkan loader makes on devices that no installed driver resembles. This program is the driver: its
 * functions take the place of libvulkan's. It leaves the shader modules that it was given in the current folder.
 *
 * usage: mock_vulkan BUNDLE, made of demands.cl */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/vulkan/memory.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"

#define TYPE(name) VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_##name

/* NOLINTBEGIN(*-non-const-global-variables): the functions of a driver have nowhere else to look. */
/* What the device is, and what it was last asked. */
static struct {
    VkBool32 controls_subgroups, keeps_subnormals, has_device_scope;
    VkShaderFloatControlsIndependence independence;
    VkDriverId driver;
    uint32_t driver_version;
    const char *module_file;
    uint32_t required_size, stage_flags, memory_type;
    uint32_t constants[9]; /* the specialization, by id */
} mock;

static KilnError error;
/* NOLINTEND(*-non-const-global-variables) */

static void require(bool holds, const char *what, int line)
{
    if (holds)
        return;
    fprintf(stderr, "line %d: %s\nthe last error: %s\n", line, what, error.message);
    exit(EXIT_FAILURE);
}

#define REQUIRE(condition) require(condition, #condition, __LINE__)

/* ---- The driver ---- */

/* NOLINTBEGIN(*-declaration-parameter-name) */
void vkGetPhysicalDeviceProperties(VkPhysicalDevice device, VkPhysicalDeviceProperties *properties)
{
    *properties = (VkPhysicalDeviceProperties){ .apiVersion = VK_API_VERSION_1_3,
                                                .driverVersion = mock.driver_version,
                                                .limits = { .maxPushConstantsSize = 128,
                                                            .maxBoundDescriptorSets = 4,
                                                            .maxPerStageDescriptorStorageBuffers = 4,
                                                            .maxPerStageDescriptorSamplers = 16,
                                                            .maxPerStageDescriptorSampledImages = 16,
                                                            .maxComputeSharedMemorySize = 32768,
                                                            .maxComputeWorkGroupInvocations = 1024,
                                                            .maxComputeWorkGroupSize = { 1024, 1024, 64 },
                                                            .maxComputeWorkGroupCount = { 65535, 65535, 65535 } } };
}

void vkGetPhysicalDeviceProperties2(VkPhysicalDevice device, VkPhysicalDeviceProperties2 *properties)
{
    vkGetPhysicalDeviceProperties(device, &properties->properties);
    for (VkBaseOutStructure *link = properties->pNext; link; link = link->pNext) {
        if (link->sType == TYPE(SUBGROUP_PROPERTIES)) {
            VkPhysicalDeviceSubgroupProperties *subgroups = (void *)link;
            subgroups->subgroupSize = mock.controls_subgroups ? 16 : 8;
            subgroups->supportedStages = VK_SHADER_STAGE_COMPUTE_BIT;
            subgroups->supportedOperations = 0xff;
        } else if (link->sType == TYPE(SUBGROUP_SIZE_CONTROL_PROPERTIES)) {
            VkPhysicalDeviceSubgroupSizeControlProperties *sizes = (void *)link;
            sizes->minSubgroupSize = 8;
            sizes->maxSubgroupSize = 32;
            sizes->maxComputeWorkgroupSubgroups = 16;
            sizes->requiredSubgroupSizeStages = VK_SHADER_STAGE_COMPUTE_BIT;
        } else if (link->sType == TYPE(DRIVER_PROPERTIES)) {
            ((VkPhysicalDeviceDriverProperties *)link)->driverID = mock.driver;
        } else if (link->sType == TYPE(FLOAT_CONTROLS_PROPERTIES)) {
            VkPhysicalDeviceFloatControlsProperties *floats = (void *)link;
            floats->denormBehaviorIndependence = mock.independence;
            floats->shaderSignedZeroInfNanPreserveFloat32 = floats->shaderSignedZeroInfNanPreserveFloat64 = VK_TRUE;
            floats->shaderRoundingModeRTEFloat32 = floats->shaderRoundingModeRTEFloat64 = VK_TRUE;
            floats->shaderDenormPreserveFloat16 = floats->shaderDenormPreserveFloat32 = VK_TRUE;
            floats->shaderDenormPreserveFloat64 = mock.keeps_subnormals;
        }
    }
}

void vkGetPhysicalDeviceFeatures2(VkPhysicalDevice device, VkPhysicalDeviceFeatures2 *features)
{
    features->features.shaderFloat64 = features->features.shaderInt64 = VK_TRUE;
    for (VkBaseOutStructure *link = features->pNext; link; link = link->pNext) {
        if (link->sType == TYPE(SUBGROUP_SIZE_CONTROL_FEATURES)) {
            VkPhysicalDeviceSubgroupSizeControlFeatures *sizes = (void *)link;
            sizes->subgroupSizeControl = sizes->computeFullSubgroups = mock.controls_subgroups;
        } else if (link->sType == TYPE(VULKAN_MEMORY_MODEL_FEATURES)) {
            VkPhysicalDeviceVulkanMemoryModelFeatures *model = (void *)link;
            model->vulkanMemoryModel = VK_TRUE;
            model->vulkanMemoryModelDeviceScope = mock.has_device_scope;
        }
    }
}

void vkGetPhysicalDeviceMemoryProperties(VkPhysicalDevice device, VkPhysicalDeviceMemoryProperties *memory)
{
    *memory = (VkPhysicalDeviceMemoryProperties){
        .memoryTypeCount = 3,
        .memoryTypes = { { VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT | VK_MEMORY_PROPERTY_PROTECTED_BIT },
                         { VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT | VK_MEMORY_PROPERTY_DEVICE_COHERENT_BIT_AMD },
                         { VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT } }
    };
}

/* Of the formats that the tests ask about, only those that Vulkan demands can be filtered. */
void vkGetPhysicalDeviceFormatProperties(VkPhysicalDevice device, VkFormat format, VkFormatProperties *properties)
{
    *properties = (VkFormatProperties){ .optimalTilingFeatures = VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT };
    if (format == VK_FORMAT_R8_UNORM)
        properties->optimalTilingFeatures |= VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT;
}

VkResult vkEnumerateDeviceExtensionProperties(VkPhysicalDevice device, const char *layer, uint32_t *count,
                                              VkExtensionProperties *extensions)
{
    *count = 0;
    return VK_SUCCESS;
}

VkResult vkAllocateMemory(VkDevice device, const VkMemoryAllocateInfo *info, const VkAllocationCallbacks *callbacks,
                          VkDeviceMemory *memory)
{
    mock.memory_type = info->memoryTypeIndex;
    return VK_SUCCESS;
}

VkResult vkCreateShaderModule(VkDevice device, const VkShaderModuleCreateInfo *info,
                              const VkAllocationCallbacks *callbacks, VkShaderModule *module)
{
    if (mock.module_file) {
        FILE *file = fopen(mock.module_file, "wb");
        REQUIRE(file && fwrite(info->pCode, info->codeSize, 1, file) == 1 && fclose(file) == 0);
    }
    return VK_SUCCESS;
}

VkResult vkCreateComputePipelines(VkDevice device, VkPipelineCache cache, uint32_t count,
                                  const VkComputePipelineCreateInfo *info, const VkAllocationCallbacks *callbacks,
                                  VkPipeline *pipelines)
{
    const VkPipelineShaderStageRequiredSubgroupSizeCreateInfo *request = info->stage.pNext;
    mock.required_size = request ? request->requiredSubgroupSize : 0;
    mock.stage_flags = info->stage.flags;
    const VkSpecializationInfo *given = info->stage.pSpecializationInfo;
    for (const VkSpecializationMapEntry *at = given->pMapEntries; at < given->pMapEntries + given->mapEntryCount;
         at++) {
        REQUIRE(at->constantID < sizeof mock.constants / sizeof *mock.constants);
        memcpy(&mock.constants[at->constantID], (const char *)given->pData + at->offset, sizeof *mock.constants);
    }
    return VK_SUCCESS;
}

PFN_vkVoidFunction vkGetDeviceProcAddr(VkDevice device, const char *name)
{
    return NULL;
}

#define CREATES(Thing)                                                                 \
    VkResult vkCreate##Thing(VkDevice device, const Vk##Thing##CreateInfo *info,       \
                             const VkAllocationCallbacks *callbacks, Vk##Thing *thing) \
    {                                                                                  \
        return VK_SUCCESS;                                                             \
    }
#define DESTROYS(function, Thing)                                                       \
    void function(VkDevice device, Thing thing, const VkAllocationCallbacks *callbacks) \
    {                                                                                   \
    }

CREATES(DescriptorSetLayout)
CREATES(PipelineLayout)
DESTROYS(vkDestroyDescriptorSetLayout, VkDescriptorSetLayout)
DESTROYS(vkDestroyPipelineLayout, VkPipelineLayout)
DESTROYS(vkDestroyPipeline, VkPipeline)
DESTROYS(vkDestroyShaderModule, VkShaderModule)
DESTROYS(vkDestroySampler, VkSampler)
DESTROYS(vkDestroyBuffer, VkBuffer)
DESTROYS(vkFreeMemory, VkDeviceMemory)
/* NOLINTEND(*-declaration-parameter-name) */

/* ---- The application, which enables vulkanMemoryModel for shaders of its own ---- */

static KilnVulkanProgram *load(const KilnBundle *bundle)
{
    VkPhysicalDeviceVulkan12Features own = { TYPE(VULKAN_1_2_FEATURES), .vulkanMemoryModel = VK_TRUE };
    VkDeviceCreateInfo info = { VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, &own };
    KilnVulkanDevice device = { .physical_device = (VkPhysicalDevice)&mock,
                                .device = (VkDevice)&mock,
                                .api_version = VK_API_VERSION_1_3,
                                .enabled = &info };
    KilnVulkanFeatures *features;
    KilnVulkanProgram *program;
    REQUIRE(!kiln_vulkan_features_create(bundle, device.physical_device, device.api_version, &features, &error));
    kiln_vulkan_features_enable(features, &info);
    REQUIRE(own.vulkanMemoryModelDeviceScope == mock.has_device_scope);
    REQUIRE(!kiln_vulkan_load(bundle, &device, &program, NULL, &error));
    kiln_vulkan_features_destroy(features);
    return program;
}

static KilnVulkanKernel *kernel_of(KilnVulkanProgram *program, const char *name)
{
    KilnVulkanKernel *kernel;
    REQUIRE(!kiln_vulkan_kernel(program, name, &kernel, &error));
    return kernel;
}

static KilnStatus make_pipeline(KilnVulkanProgram *program, const char *name, uint32_t size)
{
    KilnVulkanRange range = { .dimensions = 1, .global_size = { size }, .local_size = { size } };
    return kiln_vulkan_pipeline(kernel_of(program, name), &range, NULL, NULL, &error);
}

static bool asks(KilnVulkanProgram *program, const char *name, uint32_t size, uint32_t subgroup_size, bool full)
{
    return !make_pipeline(program, name, size) && mock.required_size == subgroup_size &&
           mock.stage_flags == (full ? VK_PIPELINE_SHADER_STAGE_CREATE_REQUIRE_FULL_SUBGROUPS_BIT : 0);
}

static void test_device_with_every_feature(const KilnBundle *bundle)
{
    mock.controls_subgroups = mock.has_device_scope = VK_TRUE;
    KilnVulkanProgram *program = load(bundle);
    REQUIRE(asks(program, "plain", 64, 0, false));
    REQUIRE(asks(program, "summing", 64, 16, true));
    REQUIRE(asks(program, "summing", 21, 16, false));
    REQUIRE(asks(program, "summing", 512, 32, true));
    REQUIRE(asks(program, "summing", 1024, 0, true));
    REQUIRE(asks(program, "narrow", 128, 8, true));
    REQUIRE(make_pipeline(program, "narrow", 136) == KILN_ERROR_NO_MATCH && strstr(error.message, "subgroups of 8"));
    REQUIRE(!make_pipeline(program, "counting", 1));

    REQUIRE(!kiln_vulkan_set_local(kernel_of(program, "sharing"), 1, 16384, &error));
    REQUIRE(!make_pipeline(program, "sharing", 1));
    REQUIRE(!kiln_vulkan_set_local(kernel_of(program, "sharing"), 1, 16400, &error));
    REQUIRE(make_pipeline(program, "sharing", 1) == KILN_ERROR_ARGUMENT && strstr(error.message, "32784 bytes"));
    kiln_vulkan_program_destroy(program);
}

static void test_device_with_few_features(const KilnBundle *bundle)
{
    mock.controls_subgroups = mock.has_device_scope = VK_FALSE;
    KilnVulkanProgram *program = load(bundle);
    REQUIRE(asks(program, "summing", 64, 0, false));
    REQUIRE(asks(program, "narrow", 1024, 0, false));
    REQUIRE(make_pipeline(program, "counting", 1) == KILN_ERROR_NO_MATCH && strstr(error.message, "DeviceScope"));
    kiln_vulkan_program_destroy(program);
}

static void test_formats_without_a_filter(const KilnBundle *bundle)
{
    enum { SAMPLER_MASK_ID = 4, SHADER_FILTER_ID };
    static const struct {
        VkFormat format;
        bool in_shader;
    } cases[] = { { VK_FORMAT_R32_SFLOAT, true }, { VK_FORMAT_R8_UNORM, false }, { VK_FORMAT_R32_UINT, false } };
    const uint32_t flags = KILN_SAMPLER_ADDRESS_CLAMP | KILN_SAMPLER_FILTER_LINEAR;
    KilnVulkanProgram *program = load(bundle);
    KilnVulkanKernel *kernel = kernel_of(program, "filtering");
    REQUIRE(!kiln_vulkan_set_sampler(kernel, 2, flags, &error));
    for (uint32_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        KilnVulkanImage image = { .view = (VkImageView)&mock, .format = cases[i].format };
        REQUIRE(!kiln_vulkan_set_image(kernel, 1, &image, &error) && !make_pipeline(program, "filtering", 1 + i));
        REQUIRE(mock.constants[SAMPLER_MASK_ID] == flags && mock.constants[SHADER_FILTER_ID] == cases[i].in_shader);
    }
    kiln_vulkan_program_destroy(program);
}

static void test_memory_types(void)
{
    VulkanDevice device = { .vkGetPhysicalDeviceMemoryProperties = vkGetPhysicalDeviceMemoryProperties,
                            .vkAllocateMemory = vkAllocateMemory };
    VkDeviceMemory memory;
    REQUIRE(!memory_allocate(&device, &(VkMemoryRequirements){ 16, 16, 7 }, 0, false, &memory, &error));
    REQUIRE(mock.memory_type == 2);
}

static void write_module(const KilnBundle *bundle, const char *file, VkBool32 keeps_subnormals,
                         VkShaderFloatControlsIndependence independence)
{
    mock.module_file = file;
    mock.keeps_subnormals = keeps_subnormals;
    mock.independence = independence;
    KilnVulkanProgram *program = load(bundle);
    KilnVulkanKernel *kernel;
    REQUIRE(!kiln_vulkan_kernel(program, "plain", &kernel, &error));
    kiln_vulkan_program_destroy(program);
}

/* Returns the value of SpecConstantRunProbes. */
static uint32_t load_maths(const KilnBundle *bundle, const char *file, VkDriverId driver, uint32_t version)
{
    enum { RUN_PROBES_ID = 7, DRIVER_ID = 8 };
    mock.constants[RUN_PROBES_ID] = mock.constants[DRIVER_ID] = UINT32_MAX;
    mock.module_file = file;
    mock.driver = driver;
    mock.driver_version = version;
    KilnVulkanProgram *program = load(bundle);
    REQUIRE(!make_pipeline(program, "maths", 64));
    kiln_vulkan_program_destroy(program);
    REQUIRE(mock.constants[DRIVER_ID] == 0);
    return mock.constants[RUN_PROBES_ID];
}

int main(int argc, char **argv)
{
    KilnBundle *bundle;
    REQUIRE(argc == 2 && !kiln_bundle_open_file(argv[1], &bundle, &error));
    test_device_with_every_feature(bundle);
    test_device_with_few_features(bundle);
    test_formats_without_a_filter(bundle);
    test_memory_types();
    write_module(bundle, "unable.spv", VK_FALSE, VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_ALL);
    write_module(bundle, "all.spv", VK_TRUE, VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_ALL);
    write_module(bundle, "32-bit-only.spv", VK_TRUE, VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_32_BIT_ONLY);
    write_module(bundle, "none.spv", VK_TRUE, VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_NONE);
    REQUIRE(load_maths(bundle, NULL, VK_DRIVER_ID_MESA_RADV, 0) == 0);
    REQUIRE(load_maths(bundle, NULL, VK_DRIVER_ID_AMD_OPEN_SOURCE, 0) == 1);
    load_maths(bundle, "moltenvk-1.3.spv", VK_DRIVER_ID_MOLTENVK, 10300);
    load_maths(bundle, "moltenvk-1.4.spv", VK_DRIVER_ID_MOLTENVK, 10400);
    kiln_bundle_close(bundle);
    return EXIT_SUCCESS;
}
