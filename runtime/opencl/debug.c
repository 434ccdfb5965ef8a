#include "runtime/opencl/calls.h"

#include "runtime/opencl/debug.h"

#include "module/strip.h"
#include "runtime/opencl/translation.h"
#include "runtime/opencl/vendor.h"
#include "util/error.h"

static bool has_debug_information(const uint32_t *words, size_t count)
{
    EACH_INSTRUCTION(at, words, count)
        if (opcode_of(at) == SpvOpExtInstImport && strcmp(string_at(at, 2), OPENCL_DEBUG_SET) == 0)
            return true;
    return false;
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

KilnStatus debug_fit_to_devices(const cl_device_id *devices, size_t count, void *code, size_t *size, bool *is_kept,
                                KilnError *error)
{
    size_t word_count = *size / sizeof(uint32_t);
    *is_kept = instructions_are_whole(code, word_count) && has_debug_information(code, word_count);
    if (!*is_kept)
        return KILN_OK;
    for (size_t i = 0; i < count; i++)
        *is_kept &= takes_debug_information(devices[i]);
    if (!*is_kept && !strip_instruction_sets(code, &word_count, (const char *const[]){ OPENCL_DEBUG_SET, NULL }))
        return ERROR_NO_MEMORY(error);
    *size = word_count * sizeof(uint32_t);
    return KILN_OK;
}
