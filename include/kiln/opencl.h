/* libkiln-opencl: from a bundle to a built cl_program. See libkiln-opencl(3).
 *
 * Define CL_TARGET_OPENCL_VERSION first, as for <CL/cl.h>. Any number of threads may call these functions at once. */
#ifndef KILN_OPENCL_H
#define KILN_OPENCL_H

#include <CL/cl.h>

#include <kiln/kiln.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Describes what the device can run. Release the result with kiln_profile_destroy. */
KILN_API KilnStatus kiln_opencl_profile(cl_device_id device, KilnProfile **profile, KilnError *error);

/* Selects a variant for each device of the context, and builds one program for them all as kiln_opencl_build does. It
 * has the kernels that the device can run. If device is NULL, those are the kernels that every device can run.
 * Otherwise another device is left out unless it can run the same ones, with the same signatures. variant may be NULL;
 * it gets that of the named or first device. */
KILN_API KilnStatus kiln_opencl_load(const KilnBundle *bundle, cl_context context, cl_device_id device,
                                     cl_program *program, const KilnVariant **variant, KilnError *error);

/* The same, but the driver gets only the named kernels, and those that may share program-scope variables with them. A
 * count of 0 names all that can run. options are as for kiln_opencl_build. */
KILN_API KilnStatus kiln_opencl_load_kernels(const KilnBundle *bundle, cl_context context, cl_device_id device,
                                             const char *const *names, size_t count, const char *options,
                                             cl_program *program, const KilnVariant **variant, KilnError *error);

/* clCreateKernel on a program that was made of the variant. If the kernel is not there, the message says why. */
KILN_API KilnStatus kiln_opencl_kernel(const KilnVariant *variant, cl_program program, const char *name,
                                       cl_kernel *kernel, KilnError *error);

/* Builds a variant for the device and for the context's others that can run it; if device is NULL, all must. The driver
 * gets the options that the variant carries and then options, which may be NULL. A -D there sets a parameter.
 * Any other takes effect in embedded source, and is KILN_ERROR_ARGUMENT unless a module was compiled with the same.
 * A library is only compiled, ready for clLinkProgram. With KILN_ERROR_BUILD the message has the build log.
 * Release the program with clReleaseProgram; it may outlive the bundle. */
KILN_API KilnStatus kiln_opencl_build(const KilnVariant *variant, cl_context context, cl_device_id device,
                                      const char *options, cl_program *program, KilnError *error);

#ifdef __cplusplus
}
#endif

#endif
