/* The table of Vulkan's feature structures. */
#include "runtime/vulkan/switches.h"

#include <string.h>

/* Structures newer than the oldest supported headers are described by their numbers: the type, and each member's place.
 */
enum {
    TYPE_VULKAN_1_4 = 55,
    TYPE_BFLOAT16 = 1000141000,
    TYPE_UNTYPED_POINTERS = 1000387000,
    TYPE_SUBGROUP_ROTATE = 1000416000,
    TYPE_MAXIMAL_RECONVERGENCE = 1000434000,
    TYPE_COOPERATIVE_MATRIX = 1000506000,
    TYPE_FLOAT_CONTROLS2 = 1000528000,
    TYPE_EXPECT_ASSUME = 1000544000,
    TYPE_FMA = 1000579000,
};
#define PLACE(index) (offsetof(VkPhysicalDeviceFeatures2, features) + (index) * sizeof(VkBool32))

#define TYPE(name) VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_##name
#define SWITCHES(...) .switches = ((const Switch[]){ __VA_ARGS__, { 0 } })
#define BASIC(member) { #member, offsetof(VkPhysicalDeviceFeatures2, features.member) }
#define EXTRA(Structure, member) { #member, offsetof(VkPhysicalDevice##Structure, member) }
#define CORE(version, Structure, member)                      \
    { #member, offsetof(VkPhysicalDevice##Structure, member), \
      offsetof(VkPhysicalDeviceVulkan##version##Features, member) }

const SwitchStructure switch_structures[] = {
    { TYPE(FEATURES_2), 10,
      SWITCHES(BASIC(imageCubeArray), BASIC(shaderImageGatherExtended), BASIC(shaderStorageImageMultisample),
               BASIC(shaderStorageImageReadWithoutFormat), BASIC(shaderStorageImageWriteWithoutFormat),
               BASIC(shaderUniformBufferArrayDynamicIndexing), BASIC(shaderSampledImageArrayDynamicIndexing),
               BASIC(shaderStorageBufferArrayDynamicIndexing), BASIC(shaderStorageImageArrayDynamicIndexing),
               BASIC(shaderFloat64), BASIC(shaderInt64), BASIC(shaderInt16)) },
    { TYPE(16BIT_STORAGE_FEATURES), 11, "VK_KHR_16bit_storage",
      SWITCHES(CORE(11, 16BitStorageFeatures, storageBuffer16BitAccess),
               CORE(11, 16BitStorageFeatures, uniformAndStorageBuffer16BitAccess),
               CORE(11, 16BitStorageFeatures, storagePushConstant16)) },
    { TYPE(VARIABLE_POINTERS_FEATURES), 11, "VK_KHR_variable_pointers",
      SWITCHES(CORE(11, VariablePointersFeatures, variablePointersStorageBuffer),
               CORE(11, VariablePointersFeatures, variablePointers)) },
    { TYPE(8BIT_STORAGE_FEATURES), 12, "VK_KHR_8bit_storage",
      SWITCHES(CORE(12, 8BitStorageFeatures, storageBuffer8BitAccess),
               CORE(12, 8BitStorageFeatures, uniformAndStorageBuffer8BitAccess),
               CORE(12, 8BitStorageFeatures, storagePushConstant8)) },
    { TYPE(SHADER_FLOAT16_INT8_FEATURES), 12, "VK_KHR_shader_float16_int8",
      SWITCHES(CORE(12, ShaderFloat16Int8Features, shaderFloat16), CORE(12, ShaderFloat16Int8Features, shaderInt8)) },
    { TYPE(SHADER_ATOMIC_INT64_FEATURES), 12, "VK_KHR_shader_atomic_int64",
      SWITCHES(CORE(12, ShaderAtomicInt64Features, shaderBufferInt64Atomics),
               CORE(12, ShaderAtomicInt64Features, shaderSharedInt64Atomics)) },
    { TYPE(BUFFER_DEVICE_ADDRESS_FEATURES), 12, "VK_KHR_buffer_device_address",
      SWITCHES(CORE(12, BufferDeviceAddressFeatures, bufferDeviceAddress)) },
    { TYPE(VULKAN_MEMORY_MODEL_FEATURES), 12, "VK_KHR_vulkan_memory_model",
      SWITCHES(CORE(12, VulkanMemoryModelFeatures, vulkanMemoryModel),
               CORE(12, VulkanMemoryModelFeatures, vulkanMemoryModelDeviceScope)) },
    { TYPE(SHADER_SUBGROUP_EXTENDED_TYPES_FEATURES), 12, "VK_KHR_shader_subgroup_extended_types",
      SWITCHES(CORE(12, ShaderSubgroupExtendedTypesFeatures, shaderSubgroupExtendedTypes)) },
    { TYPE(DESCRIPTOR_INDEXING_FEATURES), 12, "VK_EXT_descriptor_indexing",
      SWITCHES(CORE(12, DescriptorIndexingFeatures, runtimeDescriptorArray)) },
    { TYPE(MAINTENANCE_4_FEATURES), 13, "VK_KHR_maintenance4", SWITCHES(CORE(13, Maintenance4Features, maintenance4)) },
    { TYPE(SHADER_INTEGER_DOT_PRODUCT_FEATURES), 13, "VK_KHR_shader_integer_dot_product",
      SWITCHES(CORE(13, ShaderIntegerDotProductFeatures, shaderIntegerDotProduct)) },
    { TYPE(SUBGROUP_SIZE_CONTROL_FEATURES), 13, "VK_EXT_subgroup_size_control",
      SWITCHES(CORE(13, SubgroupSizeControlFeatures, subgroupSizeControl),
               CORE(13, SubgroupSizeControlFeatures, computeFullSubgroups)) },
    { TYPE(ZERO_INITIALIZE_WORKGROUP_MEMORY_FEATURES), 13, "VK_KHR_zero_initialize_workgroup_memory",
      SWITCHES(CORE(13, ZeroInitializeWorkgroupMemoryFeatures, shaderZeroInitializeWorkgroupMemory)) },
    { TYPE(SHADER_ATOMIC_FLOAT_FEATURES_EXT), 0, "VK_EXT_shader_atomic_float",
      SWITCHES(EXTRA(ShaderAtomicFloatFeaturesEXT, shaderBufferFloat32Atomics),
               EXTRA(ShaderAtomicFloatFeaturesEXT, shaderBufferFloat32AtomicAdd),
               EXTRA(ShaderAtomicFloatFeaturesEXT, shaderBufferFloat64Atomics),
               EXTRA(ShaderAtomicFloatFeaturesEXT, shaderBufferFloat64AtomicAdd),
               EXTRA(ShaderAtomicFloatFeaturesEXT, shaderSharedFloat32Atomics),
               EXTRA(ShaderAtomicFloatFeaturesEXT, shaderSharedFloat32AtomicAdd),
               EXTRA(ShaderAtomicFloatFeaturesEXT, shaderSharedFloat64Atomics),
               EXTRA(ShaderAtomicFloatFeaturesEXT, shaderSharedFloat64AtomicAdd)) },
    { TYPE(SHADER_ATOMIC_FLOAT_2_FEATURES_EXT), 0, "VK_EXT_shader_atomic_float2",
      .prerequisite = "VK_EXT_shader_atomic_float",
      SWITCHES(EXTRA(ShaderAtomicFloat2FeaturesEXT, shaderBufferFloat16Atomics),
               EXTRA(ShaderAtomicFloat2FeaturesEXT, shaderBufferFloat16AtomicAdd),
               EXTRA(ShaderAtomicFloat2FeaturesEXT, shaderBufferFloat16AtomicMinMax),
               EXTRA(ShaderAtomicFloat2FeaturesEXT, shaderBufferFloat32AtomicMinMax),
               EXTRA(ShaderAtomicFloat2FeaturesEXT, shaderBufferFloat64AtomicMinMax),
               EXTRA(ShaderAtomicFloat2FeaturesEXT, shaderSharedFloat16Atomics),
               EXTRA(ShaderAtomicFloat2FeaturesEXT, shaderSharedFloat16AtomicAdd),
               EXTRA(ShaderAtomicFloat2FeaturesEXT, shaderSharedFloat16AtomicMinMax),
               EXTRA(ShaderAtomicFloat2FeaturesEXT, shaderSharedFloat32AtomicMinMax),
               EXTRA(ShaderAtomicFloat2FeaturesEXT, shaderSharedFloat64AtomicMinMax)) },
    { TYPE(WORKGROUP_MEMORY_EXPLICIT_LAYOUT_FEATURES_KHR), 0, "VK_KHR_workgroup_memory_explicit_layout",
      SWITCHES(EXTRA(WorkgroupMemoryExplicitLayoutFeaturesKHR, workgroupMemoryExplicitLayout),
               EXTRA(WorkgroupMemoryExplicitLayoutFeaturesKHR, workgroupMemoryExplicitLayout8BitAccess),
               EXTRA(WorkgroupMemoryExplicitLayoutFeaturesKHR, workgroupMemoryExplicitLayout16BitAccess)) },
    { TYPE(SHADER_CLOCK_FEATURES_KHR), 0, "VK_KHR_shader_clock",
      SWITCHES(EXTRA(ShaderClockFeaturesKHR, shaderSubgroupClock), EXTRA(ShaderClockFeaturesKHR, shaderDeviceClock)) },
    { TYPE(SHADER_SUBGROUP_UNIFORM_CONTROL_FLOW_FEATURES_KHR), 0, "VK_KHR_shader_subgroup_uniform_control_flow",
      SWITCHES(EXTRA(ShaderSubgroupUniformControlFlowFeaturesKHR, shaderSubgroupUniformControlFlow)) },
    { (VkStructureType)TYPE_SUBGROUP_ROTATE, 14, "VK_KHR_shader_subgroup_rotate",
      SWITCHES({ "shaderSubgroupRotate", PLACE(0), PLACE(1) },
               { "shaderSubgroupRotateClustered", PLACE(1), PLACE(2) }) },
    { (VkStructureType)TYPE_FLOAT_CONTROLS2, 14, "VK_KHR_shader_float_controls2",
      .prerequisite = "VK_KHR_shader_float_controls", SWITCHES({ "shaderFloatControls2", PLACE(0), PLACE(3) }) },
    { (VkStructureType)TYPE_EXPECT_ASSUME, 14, "VK_KHR_shader_expect_assume",
      SWITCHES({ "shaderExpectAssume", PLACE(0), PLACE(4) }) },
    { (VkStructureType)TYPE_FMA, 0, "VK_KHR_shader_fma",
      SWITCHES({ "shaderFmaFloat16", PLACE(0) }, { "shaderFmaFloat32", PLACE(1) }, { "shaderFmaFloat64", PLACE(2) }) },
    { (VkStructureType)TYPE_UNTYPED_POINTERS, 0, "VK_KHR_shader_untyped_pointers",
      SWITCHES({ "shaderUntypedPointers", PLACE(0) }) },
    { (VkStructureType)TYPE_BFLOAT16, 0, "VK_KHR_shader_bfloat16",
      SWITCHES({ "shaderBFloat16Type", PLACE(0) }, { "shaderBFloat16DotProduct", PLACE(1) },
               { "shaderBFloat16CooperativeMatrix", PLACE(2) }) },
    { (VkStructureType)TYPE_COOPERATIVE_MATRIX, 0, "VK_KHR_cooperative_matrix",
      SWITCHES({ "cooperativeMatrix", PLACE(0) }) },
    { (VkStructureType)TYPE_MAXIMAL_RECONVERGENCE, 0, "VK_KHR_shader_maximal_reconvergence",
      SWITCHES({ "shaderMaximalReconvergence", PLACE(0) }) },
};

const size_t switch_structure_count = sizeof switch_structures / sizeof switch_structures[0];
_Static_assert(sizeof switch_structures / sizeof switch_structures[0] <= SWITCH_MAX_STRUCTURES, "too many structures");

/* The structure that gathers all the features of a core version. */
static bool gathers(VkStructureType type, uint32_t core_version)
{
    return (core_version == 11 && type == TYPE(VULKAN_1_1_FEATURES)) ||
           (core_version == 12 && type == TYPE(VULKAN_1_2_FEATURES)) ||
           (core_version == 13 && type == TYPE(VULKAN_1_3_FEATURES)) ||
           (core_version == 14 && type == (VkStructureType)TYPE_VULKAN_1_4);
}

VkBool32 *switch_find(const VkDeviceCreateInfo *info, const SwitchStructure *structure, const Switch *which)
{
    if (structure == switch_structures && info->pEnabledFeatures)
        return switch_at(info->pEnabledFeatures, which->offset - PLACE(0));
    for (const VkBaseInStructure *link = info->pNext; link; link = link->pNext) {
        if (link->sType == structure->type)
            return switch_at(link, which->offset);
        if (gathers(link->sType, structure->core_version))
            return switch_at(link, which->core_offset);
    }
    return NULL;
}

bool switch_has_extension(const VkDeviceCreateInfo *info, const char *extension)
{
    for (uint32_t i = 0; i < info->enabledExtensionCount; i++)
        if (strcmp(info->ppEnabledExtensionNames[i], extension) == 0)
            return true;
    return false;
}
