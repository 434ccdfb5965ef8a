/* The words of the target language, and what +all means. */
#include "target/tables.h"

#include "spirv/grammar.h"

#define ENVIRONMENT(text, which, number) .name = (text), .api = TARGET_##which, .version = (number)

const TargetEnvironment target_environments[] = {
    { ENVIRONMENT("opencl1.2", OPENCL, 12), .default_spirv = SPIRV_VERSION(1, 0),
      .highest_spirv = SPIRV_VERSION(1, 6) },
    { ENVIRONMENT("opencl2.0", OPENCL, 20), .default_spirv = SPIRV_VERSION(1, 0),
      .highest_spirv = SPIRV_VERSION(1, 6) },
    { ENVIRONMENT("opencl2.1", OPENCL, 21), .default_spirv = SPIRV_VERSION(1, 0),
      .highest_spirv = SPIRV_VERSION(1, 6) },
    { ENVIRONMENT("opencl2.2", OPENCL, 22), .default_spirv = SPIRV_VERSION(1, 2),
      .highest_spirv = SPIRV_VERSION(1, 6) },
    { ENVIRONMENT("opencl3.0", OPENCL, 30), .default_spirv = SPIRV_VERSION(1, 4),
      .highest_spirv = SPIRV_VERSION(1, 6) },
    { ENVIRONMENT("vulkan1.1", VULKAN, 11), .default_spirv = SPIRV_VERSION(1, 3),
      .highest_spirv = SPIRV_VERSION(1, 4) },
    { ENVIRONMENT("vulkan1.2", VULKAN, 12), .default_spirv = SPIRV_VERSION(1, 5),
      .highest_spirv = SPIRV_VERSION(1, 5) },
    { ENVIRONMENT("vulkan1.3", VULKAN, 13), .default_spirv = SPIRV_VERSION(1, 6),
      .highest_spirv = SPIRV_VERSION(1, 6) },
    { ENVIRONMENT("vulkan1.4", VULKAN, 14), .default_spirv = SPIRV_VERSION(1, 6),
      .highest_spirv = SPIRV_VERSION(1, 6) },
    { 0 },
};

const TargetExtension target_extensions[] = {
    { "SPV_EXT_arithmetic_fence", TARGET_LOWERED },
    { "SPV_EXT_image_raw10_raw12", TARGET_REFUSED },
    { "SPV_EXT_optnone", TARGET_DROPPED },
    { "SPV_EXT_relaxed_printf_string_address_space", TARGET_REFUSED },
    { "SPV_EXT_shader_atomic_float16_add", TARGET_REFUSED },
    { "SPV_EXT_shader_atomic_float_add", TARGET_LOWERED },
    { "SPV_EXT_shader_atomic_float_min_max", TARGET_LOWERED },
    { "SPV_INTEL_arbitrary_precision_integers", TARGET_LOWERED },
    { "SPV_INTEL_bfloat16_conversion", TARGET_REFUSED },
    { "SPV_INTEL_cache_controls", TARGET_DROPPED },
    { "SPV_INTEL_fp_max_error", TARGET_DROPPED },
    { "SPV_INTEL_function_pointers", TARGET_REFUSED },
    { "SPV_INTEL_long_composites", TARGET_LOWERED },
    { "SPV_INTEL_memory_access_aliasing", TARGET_DROPPED },
    { "SPV_INTEL_optnone", TARGET_DROPPED },
    { "SPV_INTEL_runtime_aligned", TARGET_DROPPED },
    { "SPV_INTEL_split_barrier", TARGET_REFUSED },
    { "SPV_INTEL_subgroups", TARGET_REFUSED },
    { "SPV_INTEL_usm_storage_classes", TARGET_LOWERED },
    { "SPV_INTEL_variable_length_array", TARGET_REFUSED },
    { "SPV_INTEL_vector_compute", TARGET_LOWERED, .by_name_only = true },
    { "SPV_KHR_bfloat16", TARGET_REFUSED },
    { "SPV_KHR_bit_instructions", TARGET_LOWERED },
    { "SPV_KHR_cooperative_matrix", TARGET_REFUSED },
    { "SPV_KHR_expect_assume", TARGET_DROPPED },
    { "SPV_KHR_float_controls", TARGET_REFUSED },
    { "SPV_KHR_float_controls2", TARGET_DROPPED },
    { "SPV_KHR_integer_dot_product", TARGET_LOWERED },
    { "SPV_KHR_linkonce_odr", TARGET_LOWERED },
    { "SPV_KHR_maximal_reconvergence", TARGET_REFUSED },
    { "SPV_KHR_no_integer_wrap_decoration", TARGET_DROPPED },
    { "SPV_KHR_non_semantic_info", TARGET_DROPPED },
    { "SPV_KHR_shader_clock", TARGET_REFUSED },
    { "SPV_KHR_subgroup_rotate", TARGET_REFUSED },
    { "SPV_KHR_uniform_group_instructions", TARGET_REFUSED },
    { 0 },
};

bool target_can_name(TargetApi api, const Feature *feature)
{
    if (feature->kind == FEATURE_CORE)
        return false;
    if (feature->api == target_kiln_api(api))
        return true;
    return api == TARGET_VULKAN && (feature->emulated || feature->counterparts[0]);
}

bool target_all_includes(TargetApi api, const Feature *feature)
{
    if (!target_can_name(api, feature) || (api == TARGET_VULKAN && feature->only_if_named))
        return false;
    return feature->api == KILN_OPENCL ? !feature->is_hint : feature->serves_opencl_c;
}

const char *target_known_extension(size_t index)
{
    size_t listed = COUNT_OF(target_extensions) - 1;
    if (index < listed)
        return target_extensions[index].name;
    return grammar_known_extension(index - listed);
}
