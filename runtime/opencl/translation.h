/* Gives modules as OpenCL C to the devices that take no SPIR-V. */
#ifndef KILN_RUNTIME_OPENCL_TRANSLATION_H
#define KILN_RUNTIME_OPENCL_TRANSLATION_H

#include <kiln/opencl.h>

#include "util/names.h"

/* The device's profile, with all that translation lets it run. */
KilnStatus translation_profile(cl_device_id device, KilnProfile **profile, KilnError *error);
/* The option for the newest OpenCL C of a device that gets translations. NULL for one that gets SPIR-V. */
const char *translation_language(cl_device_id device);
/* *language is that of translation_language, and becomes the one to build with. Unless every kernel is needed, those
 * that cannot be translated are left out. */
KilnStatus translation_create(const KilnVariant *variant, const void *code, size_t size, bool needs_every_kernel,
                              cl_context context, cl_device_id device, const char **language, cl_program *program,
                              KilnError *error);
/* Says why the kernel has no translation, if it has none. */
KilnStatus translation_check_kernel(const KilnVariant *variant, const char *name, KilnError *error);
/* Blanks the options that have had their effect on a module, and would change its translation. False without memory. */
bool translation_remove_source_options(char *options);

#endif
