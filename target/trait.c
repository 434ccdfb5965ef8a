/* Ordering, finding and describing traits. */
#include "target/trait.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "target/features.h"

const LimitFacts trait_limits[LIMIT_COUNT] = {
    [LIMIT_LOCAL_MEMORY] = { "CL_DEVICE_LOCAL_MEM_SIZE", KILN_OPENCL, .guaranteed = 1024 },
    [LIMIT_WORK_GROUP_SIZE] = { "CL_DEVICE_MAX_WORK_GROUP_SIZE", KILN_OPENCL, .guaranteed = 1 },
    [LIMIT_PUSH_CONSTANTS] = { "maxPushConstantsSize", KILN_VULKAN, .guaranteed = 128 },
    [LIMIT_SHARED_MEMORY] = { "maxComputeSharedMemorySize", KILN_VULKAN, .guaranteed = 16384 },
    [LIMIT_DESCRIPTOR_SETS] = { "maxBoundDescriptorSets", KILN_VULKAN, .guaranteed = 4 },
    [LIMIT_STORAGE_BUFFERS] = { "maxPerStageDescriptorStorageBuffers", KILN_VULKAN, .guaranteed = 4 },
    [LIMIT_UNIFORM_BUFFERS] = { "maxPerStageDescriptorUniformBuffers", KILN_VULKAN, .guaranteed = 12 },
    [LIMIT_STORAGE_IMAGES] = { "maxPerStageDescriptorStorageImages", KILN_VULKAN, .guaranteed = 4 },
    [LIMIT_SAMPLED_IMAGES] = { "maxPerStageDescriptorSampledImages", KILN_VULKAN, .guaranteed = 16 },
    [LIMIT_SAMPLERS] = { "maxPerStageDescriptorSamplers", KILN_VULKAN, .guaranteed = 16 },
    [LIMIT_INVOCATIONS] = { "maxComputeWorkGroupInvocations", KILN_VULKAN, .guaranteed = 128 },
    [LIMIT_SIZE_X] = { "maxComputeWorkGroupSize[0]", KILN_VULKAN, .guaranteed = 128 },
    [LIMIT_SIZE_Y] = { "maxComputeWorkGroupSize[1]", KILN_VULKAN, .guaranteed = 128 },
    [LIMIT_SIZE_Z] = { "maxComputeWorkGroupSize[2]", KILN_VULKAN, .guaranteed = 64 },
};

static int compare_subjects(const KilnTrait *first, const KilnTrait *second)
{
    if (first->kind != second->kind)
        return first->kind < second->kind ? -1 : 1;
    return first->name == second->name ? 0 : strcmp(first->name, second->name);
}

int trait_compare(const void *first, const void *second)
{
    const KilnTrait *a = first, *b = second;
    int order = compare_subjects(a, b);
    return order ? order : (a->value > b->value) - (a->value < b->value);
}

bool trait_is_minimum(uint32_t kind)
{
    return kind == KILN_TRAIT_API_VERSION || kind == KILN_TRAIT_LIMIT;
}

size_t trait_normalise(KilnTrait *traits, size_t count)
{
    if (count == 0)
        return 0;
    qsort(traits, count, sizeof *traits, trait_compare);
    size_t last = 0;
    for (size_t i = 1; i < count; i++) {
        bool replaces = compare_subjects(&traits[last], &traits[i]) == 0 &&
                        (traits[last].value == traits[i].value || trait_is_minimum(traits[i].kind));
        last += !replaces;
        traits[last] = traits[i];
    }
    return last + 1;
}

const KilnTrait *trait_find_at_least(const KilnTrait *traits, size_t count, const KilnTrait *wanted)
{
    size_t low = 0, high = count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (trait_compare(&traits[middle], wanted) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low < count && compare_subjects(&traits[low], wanted) == 0 ? &traits[low] : NULL;
}

bool trait_is_included(const KilnTrait *traits, size_t count, const KilnTrait *wanted)
{
    const KilnTrait *found = trait_find_at_least(traits, count, wanted);
    return found && (found->value == wanted->value || trait_is_minimum(wanted->kind) ||
                     wanted->kind == KILN_TRAIT_SPIRV_VERSION);
}

bool trait_is_universal(KilnApi api, const KilnTrait *trait)
{
    if (trait->kind == KILN_TRAIT_API_VERSION)
        return api == KILN_VULKAN && trait->value <= KILN_MAKE_VERSION(1, 1);
    if (trait->kind == KILN_TRAIT_SPIRV_VERSION)
        return trait->value <= (api == KILN_VULKAN ? KILN_MAKE_VERSION(1, 3) : KILN_MAKE_VERSION(1, 0));
    if (trait->kind == KILN_TRAIT_LIMIT) {
        for (unsigned i = 0; i < LIMIT_COUNT; i++)
            if (trait_limits[i].api == api && strcmp(trait_limits[i].name, trait->name) == 0)
                return trait->value <= trait_limits[i].guaranteed;
        return false;
    }
    const Feature *feature =
        trait->kind == KILN_TRAIT_FEATURE ? feature_find(trait->name) : feature_granting(api, trait);
    return feature && feature->kind != FEATURE_SWITCH && feature_is_mandatory(feature, 11) && !feature->optional_again;
}

const char *trait_api_name(KilnApi api)
{
    if (api == KILN_OPENCL)
        return "OpenCL";
    return api == KILN_VULKAN ? "Vulkan" : "an unknown API";
}

const char *trait_describe(KilnApi api, const KilnTrait *trait, char text[TRAIT_TEXT_SIZE])
{
    unsigned major = trait->value >> 16 & 0xFF, minor = trait->value >> 8 & 0xFF;
    const char *capability = trait->value <= UINT32_MAX ? feature_capability_name((uint32_t)trait->value) : NULL;
    switch (trait->kind) {
    case KILN_TRAIT_API_VERSION:
        snprintf(text, TRAIT_TEXT_SIZE, "%s %u.%u", trait_api_name(api), major, minor);
        break;
    case KILN_TRAIT_SPIRV_VERSION:
        snprintf(text, TRAIT_TEXT_SIZE, "SPIR-V %u.%u", major, minor);
        break;
    case KILN_TRAIT_ADDRESS_BITS:
        snprintf(text, TRAIT_TEXT_SIZE, "%" PRIu64 "-bit addresses", trait->value);
        break;
    case KILN_TRAIT_CAPABILITY:
        if (capability)
            snprintf(text, TRAIT_TEXT_SIZE, "capability %s", capability);
        else
            snprintf(text, TRAIT_TEXT_SIZE, "capability %" PRIu64, trait->value);
        break;
    case KILN_TRAIT_EXTENSION:
    case KILN_TRAIT_INSTRUCTION_SET:
    case KILN_TRAIT_FEATURE:
        snprintf(text, TRAIT_TEXT_SIZE, "%s", trait->name);
        break;
    case KILN_TRAIT_LIMIT:
        snprintf(text, TRAIT_TEXT_SIZE, "%s >= %" PRIu64, trait->name, trait->value);
        break;
    default:
        snprintf(text, TRAIT_TEXT_SIZE, "something of kind %" PRIu32 " that only a newer libkiln knows", trait->kind);
    }
    return text;
}
