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
#define SPIRV_EXTENSION(name, ...) { #name, __VA_ARGS__ },
#include "target/features.def"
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
