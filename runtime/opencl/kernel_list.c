/* Which of a variant's kernels go into a program, and why another is not there. */
#include "runtime/opencl/calls.h"

#include "runtime/opencl/kernel_list.h"

#include <stdlib.h>
#include <string.h>

#include "runtime/opencl/kernel_names.h"
#include "runtime/opencl/translation.h"
#include "target/features.h"
#include "target/trait.h"
#include "util/error.h"

static bool is_among(const char *name, const char *const *names, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (strcmp(names[i], name) == 0)
            return true;
    return false;
}

bool kernel_list_uses_variables(const KilnVariant *variant, size_t kernel)
{
    KilnRequirements requirements = kiln_variant_requirements(variant, kernel);
    return trait_find_at_least(
        requirements.traits, requirements.count,
        &(KilnTrait){ KILN_TRAIT_FEATURE, FEATURE(__opencl_c_program_scope_global_variables)->name, 0 });
}

KilnStatus kernel_list_narrow(KernelList *list, const KilnVariant *variant, const KilnProfile *profile,
                              const char *const *asked, size_t asked_count, KilnError *error)
{
    KernelList kept = { .names = (const char **)calloc(variant->kernel_count + 1, sizeof *kept.names) };
    if (!kept.names)
        return ERROR_NO_MEMORY(error);
    bool runs_all = !kiln_variant_check(variant, profile, NULL), shares = false;
    for (size_t i = 0; i < variant->kernel_count; i++)
        shares |= is_among(variant->kernels[i]->name, asked, asked_count) && kernel_list_uses_variables(variant, i);
    for (size_t i = 0; i < variant->kernel_count; i++) {
        const char *name = variant->kernels[i]->name;
        if ((!asked_count || is_among(name, asked, asked_count) ||
             (shares && kernel_list_uses_variables(variant, i))) &&
            (!list->names || is_among(name, list->names, list->count)) &&
            (runs_all || !kiln_variant_check_kernel(variant, name, profile, NULL)))
            kept.names[kept.count++] = name;
    }
    free((void *)list->names);
    *list = kept;
    if (!kept.count && variant->kernel_count)
        return ERROR_SET(error, KILN_ERROR_NO_MATCH, "there is no kernel that all the context's devices can run");
    return KILN_OK;
}

KilnStatus kernel_list_cut(const KernelList *list, const KilnVariant *variant, void **code, size_t *size,
                           KilnError *error)
{
    if (!list->names || list->count == variant->kernel_count || variant->format != KILN_FORMAT_SPIRV ||
        variant->library)
        return KILN_OK;
    void *whole = *code;
    KilnStatus status = kiln_variant_cut(variant, whole, list->names, list->count, code, size, error);
    kiln_code_free(whole);
    return status;
}

static KilnStatus check_devices(const KilnVariant *variant, cl_program program, const char *name, KilnError *error)
{
    size_t size = 0;
    CL(clGetProgramInfo)(program, CL_PROGRAM_DEVICES, 0, NULL, &size);
    cl_device_id *devices = (cl_device_id *)calloc(size / sizeof *devices + 1, sizeof *devices);
    if (!devices)
        return ERROR_NO_MEMORY(error);
    CL(clGetProgramInfo)(program, CL_PROGRAM_DEVICES, size, (void *)devices, NULL);
    KilnStatus status = KILN_OK;
    for (size_t i = 0; !status && devices[i]; i++) {
        KilnProfile *profile;
        status = translation_profile(devices[i], &profile, error);
        if (!status)
            status = kiln_variant_check_kernel(variant, name, profile, error);
        if (!status && kiln_profile_has(profile, KILN_TRAIT_FEATURE, KILN_FEATURE_TRANSLATION, 0))
            status = translation_check_kernel(variant, name, error);
        kiln_profile_destroy(profile);
    }
    free((void *)devices);
    return status;
}

KilnStatus kiln_opencl_kernel(const KilnVariant *variant, cl_program program, const char *name, cl_kernel *kernel,
                              KilnError *error)
{
    cl_int result;
    if ((*kernel = kernel_names_create_kernel(program, name, &result)))
        return KILN_OK;
    if (result != CL_INVALID_KERNEL_NAME)
        return ERROR_SET(error, KILN_ERROR_DEVICE, "clCreateKernel failed for %s: OpenCL error %d", name, result);
    KilnStatus status = check_devices(variant, program, name, error);
    return status ? status
                  : ERROR_SET(error, KILN_ERROR_NOT_FOUND, "the program was loaded without the kernel %s", name);
}
