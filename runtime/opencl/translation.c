/* Gives modules as OpenCL C to the devices that take no SPIR-V. */
#include "runtime/opencl/calls.h"

#include "runtime/opencl/translation.h"

#include <stdlib.h>
#include <string.h>

#include "runtime/opencl/vendor.h"
#include "translate/translate.h"
#include "util/error.h"
#include "util/macros.h"

/* PoCL 7.1's header declares the image functions only with this macro, which it defines only for OpenCL C 3.0. */
static const char *oldest_language(cl_device_id device)
{
    return vendor_is(device, VENDOR_POCL) ? "-cl-std=CL1.2 -D__opencl_c_images=1 " : "-cl-std=CL1.2 ";
}

KilnStatus translation_profile(cl_device_id device, KilnProfile **profile, KilnError *error)
{
    KilnProfile *own = NULL;
    *profile = NULL;
    KilnStatus status = kiln_opencl_profile(device, &own, error);
    if (!status)
        status = kiln_profile_with_translation(own, profile, error);
    kiln_profile_destroy(own);
    return status;
}

const char *translation_language(cl_device_id device)
{
    KilnProfile *profile;
    const char *language = NULL;
    if (!translation_profile(device, &profile, NULL) &&
        kiln_profile_has(profile, KILN_TRAIT_FEATURE, KILN_FEATURE_TRANSLATION, 0)) {
        language = oldest_language(device);
        if (kiln_profile_has(profile, KILN_TRAIT_FEATURE, "CL2.0", 0))
            language = "-cl-std=CL2.0 ";
        if (kiln_profile_has(profile, KILN_TRAIT_FEATURE, "CL3.0", 0))
            language = "-cl-std=CL3.0 ";
    }
    kiln_profile_destroy(profile);
    return language;
}

KilnStatus translation_create(const KilnVariant *variant, const void *code, size_t size, bool needs_every_kernel,
                              cl_context context, cl_device_id device, const char **language, cl_program *program,
                              KilnError *error)
{
    SourceText source;
    KilnStatus status = translate_module(code, size / sizeof(uint32_t), variant, &source, error);
    if (!status && source.omitted && needs_every_kernel)
        status = ERROR_SET(error, KILN_ERROR_UNSUPPORTED, "in OpenCL C, which this driver needs: %s", source.omitted);
    if (status) {
        translate_release(&source);
        return status;
    }
    if (!source.wants_opencl_c_2)
        *language = oldest_language(device);
    cl_int result;
    const char *text = source.text;
    *program = CL(clCreateProgramWithSource)(context, 1, &text, &source.size, &result);
    translate_release(&source);
    if (!*program)
        return ERROR_SET(error, KILN_ERROR_BUILD,
                         "the driver made no program of the OpenCL C of variant %zu (%s): OpenCL error %d",
                         variant->index, variant->target, result);
    return KILN_OK;
}

KilnStatus translation_check_kernel(const KilnVariant *variant, const char *name, KilnError *error)
{
    if (variant->format != KILN_FORMAT_SPIRV || variant->library)
        return KILN_OK;
    void *whole = NULL, *code = NULL;
    size_t size = 0;
    SourceText source = { 0 };
    KilnStatus status = kiln_variant_inflate(variant, &whole, error);
    if (!status)
        status = kiln_variant_cut(variant, whole, &name, 1, &code, &size, error);
    if (!status)
        status = translate_module(code, size / sizeof(uint32_t), variant, &source, error);
    translate_release(&source);
    kiln_code_free(code);
    kiln_code_free(whole);
    return status;
}

static bool is_any_macro(const void *context, const char *name)
{
    (void)context;
    (void)name;
    return true;
}

static bool is_for_source(const void *context, const char *word)
{
    (void)context;
    return strncmp(word, "-cl-std=", strlen("-cl-std=")) == 0 || strcmp(word, "-Werror") == 0 ||
           strcmp(word, "-cl-single-precision-constant") == 0;
}

bool translation_remove_source_options(char *options)
{
    return macros_blank(options, is_any_macro, NULL) && macros_blank_words(options, is_for_source, NULL);
}
