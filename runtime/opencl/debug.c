#include "runtime/opencl/calls.h"

#include "runtime/opencl/debug.h"

#include <spirv/unified1/OpenCLDebugInfo100.h>

#include "module/strip.h"
#include "runtime/opencl/translation.h"
#include "runtime/opencl/vendor.h"
#include "util/error.h"

enum { FUNCTION_FLAGS = 12 }; /* the word of a DebugFunction */

/* The id of the set, or 0. */
static uint32_t find_debug_set(const uint32_t *words, size_t count)
{
    EACH_INSTRUCTION(at, words, count)
        if (opcode_of(at) == SpvOpExtInstImport && strcmp(string_at(at, 2), OPENCL_DEBUG_SET) == 0)
            return word_at(at, 1);
    return 0;
}

static bool is_optimised(const uint32_t *words, size_t count, uint32_t set)
{
    EACH_INSTRUCTION(at, words, count)
        if (opcode_of(at) == SpvOpExtInst && word_at(at, 3) == set && word_at(at, 4) == OpenCLDebugInfo100DebugFunction)
            return word_at(at, FUNCTION_FLAGS) & OpenCLDebugInfo100FlagIsOptimized;
    return true;
}

/* Intel's runtimes take the set without saying so. */
static bool takes_debug_information(cl_device_id device)
{
    KilnProfile *profile = NULL;
    bool takes =
        !translation_profile(device, &profile, NULL) &&
        !kiln_profile_has(profile, KILN_TRAIT_FEATURE, KILN_FEATURE_TRANSLATION, 0) &&
        (kiln_profile_has(profile, KILN_TRAIT_INSTRUCTION_SET, OPENCL_DEBUG_SET, 0) || vendor_is(device, VENDOR_INTEL));
    kiln_profile_destroy(profile);
    return takes;
}

KilnStatus debug_fit_to_devices(const cl_device_id *devices, size_t count, void *code, size_t *size,
                                const char **options, KilnError *error)
{
    size_t word_count = *size / sizeof(uint32_t);
    uint32_t set = instructions_are_whole(code, word_count) ? find_debug_set(code, word_count) : 0;
    if (!set)
        return KILN_OK;
    bool is_kept = true;
    for (size_t i = 0; i < count; i++)
        is_kept &= takes_debug_information(devices[i]);
    /* A driver that optimises leaves a debugger little to see. */
    if (is_kept)
        *options = is_optimised(code, word_count, set) ? " -g" : " -g -cl-opt-disable";
    else if (!strip_instruction_sets(code, &word_count, (const char *const[]){ OPENCL_DEBUG_SET, NULL }))
        return ERROR_NO_MEMORY(error);
    *size = word_count * sizeof(uint32_t);
    return KILN_OK;
}
