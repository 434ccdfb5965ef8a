/* libkiln: open a bundle, choose the variant that a device can run, and inflate its code. See libkiln(3).
 *
 * <kiln/opencl.h> and <kiln/vulkan.h> build on this: they describe real devices, and create programs and pipelines.
 *
 * Bundles and profiles never change once made, so any number of threads may use one at once. The library has no global
 * state, and never prints or exits. A function that fails sets its results to NULL or 0. */
#ifndef KILN_KILN_H
#define KILN_KILN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Of these headers; kiln_version gives that of the library. */
#define KILN_VERSION_MAJOR 0
#define KILN_VERSION_MINOR 2
#define KILN_VERSION_PATCH 0
#define KILN_VERSION_AT_LEAST(major, minor) \
    (KILN_VERSION_MAJOR > (major) || (KILN_VERSION_MAJOR == (major) && KILN_VERSION_MINOR >= (minor)))

#if defined __GNUC__ && !defined _WIN32
#define KILN_API __attribute__((visibility("default")))
#else
#define KILN_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Errors ---- */

/* These numbers, like those of every enumeration here, never change. */
typedef enum KilnStatus {
    KILN_OK = 0,
    KILN_ERROR_ARGUMENT = 1,    /* the caller passed something invalid */
    KILN_ERROR_MEMORY = 2,      /* memory ran out */
    KILN_ERROR_IO = 3,          /* a file could not be read */
    KILN_ERROR_NOT_BUNDLE = 4,  /* the data is some other kind of file */
    KILN_ERROR_DAMAGED = 5,     /* truncated, failing a checksum, or contradicting itself */
    KILN_ERROR_UNSUPPORTED = 6, /* needs a newer libkiln, or is past one of its limits */
    KILN_ERROR_NO_MATCH = 7,    /* the device can run no variant */
    KILN_ERROR_NOT_FOUND = 8,   /* no kernel or argument has that name */
    KILN_ERROR_DEVICE = 9,      /* an OpenCL or Vulkan call failed */
    KILN_ERROR_BUILD = 10       /* the driver refused the code */
} KilnStatus;

/* The last parameter of whatever can fail. It may be NULL, is written only on failure, and needs no freeing. */
typedef struct KilnError {
    KilnStatus status;
    char message[4096]; /* for people; it may have several lines, and ends without a newline */
} KilnError;

/* "KILN_ERROR_DAMAGED", for example. */
KILN_API const char *kiln_status_name(KilnStatus status);
/* The library's version: "0.1.0", for example. */
KILN_API const char *kiln_version(void);

/* ---- Traits: what a device has, and what a variant requires ---- */

typedef enum KilnApi { KILN_OPENCL = 1, KILN_VULKAN = 2 } KilnApi;

/* A version of an API or of SPIR-V, laid out as in the header of a SPIR-V module. */
#define KILN_MAKE_VERSION(major, minor) ((uint32_t)(major) << 16 | (uint32_t)(minor) << 8)

typedef enum KilnTraitKind {
    KILN_TRAIT_API_VERSION = 1,     /* value; a later version will do */
    KILN_TRAIT_SPIRV_VERSION = 2,   /* value; a device has one for each version that it takes */
    KILN_TRAIT_ADDRESS_BITS = 3,    /* value */
    KILN_TRAIT_CAPABILITY = 4,      /* value: the number of a SPIR-V capability */
    KILN_TRAIT_EXTENSION = 5,       /* name: "SPV_KHR_bit_instructions" */
    KILN_TRAIT_INSTRUCTION_SET = 6, /* name: "OpenCL.std" */
    KILN_TRAIT_FEATURE = 7,         /* name: "cl_khr_fp16", "__opencl_c_images", "shaderInt8", "VK_KHR_spirv_1_4" */
    KILN_TRAIT_LIMIT = 8            /* name and value: "maxPushConstantsSize", 128; a greater value will do */
} KilnTraitKind;

typedef struct KilnTrait {
    uint32_t kind;    /* a KilnTraitKind; a newer bundle may hold others, which no device is taken to have */
    const char *name; /* empty if the kind has none */
    uint64_t value;   /* 0 if the kind has none */
} KilnTrait;

/* Sorted by kind, then name, then value. */
typedef struct KilnRequirements {
    const KilnTrait *traits;
    size_t count;
} KilnRequirements;

/* ---- What a bundle holds ----
 *
 * The bundle owns these descriptions, which last until it is closed. No string in them is NULL. Later releases may add
 * members at the end, so use them through the pointers that the library gives out. */

typedef enum KilnArgumentKind {
    KILN_ARGUMENT_VALUE = 0,
    KILN_ARGUMENT_GLOBAL = 1, /* this and the next two are pointers into that address space */
    KILN_ARGUMENT_CONSTANT = 2,
    KILN_ARGUMENT_LOCAL = 3,
    KILN_ARGUMENT_IMAGE = 4,
    KILN_ARGUMENT_SAMPLER = 5,
    KILN_ARGUMENT_PIPE = 6,
    KILN_ARGUMENT_QUEUE = 7
} KilnArgumentKind;

/* The values of OpenCL C's CLK_ constants. Combine at most one address mode and one filter. */
typedef enum KilnSamplerFlag {
    KILN_SAMPLER_NORMALIZED_COORDS = 0x1,
    KILN_SAMPLER_ADDRESS_NONE = 0x0,
    KILN_SAMPLER_ADDRESS_CLAMP_TO_EDGE = 0x2,
    KILN_SAMPLER_ADDRESS_CLAMP = 0x4,
    KILN_SAMPLER_ADDRESS_REPEAT = 0x6,
    KILN_SAMPLER_ADDRESS_MIRRORED_REPEAT = 0x8,
    KILN_SAMPLER_ADDRESS_MASK = 0xe,
    KILN_SAMPLER_FILTER_NEAREST = 0x10,
    KILN_SAMPLER_FILTER_LINEAR = 0x20
} KilnSamplerFlag;

/* Strings are as clGetKernelArgInfo gives them, and empty when the compiler's input did not say. */
typedef struct KilnArgument {
    const char *name;
    const char *type_name;      /* "float4*" */
    const char *base_type_name; /* the same with typedefs resolved */
    const char *access;         /* "none", "read_only", "write_only" or "read_write" */
    const char *qualifiers;     /* "const restrict" */
    KilnArgumentKind kind;
    uint32_t size; /* in bytes, of a value; otherwise 0 */
} KilnArgument;

typedef struct KilnKernel {
    const char *name;
    const KilnArgument *const *arguments;
    size_t argument_count;
    const char *attributes;          /* as CL_KERNEL_ATTRIBUTES spells them */
    uint32_t required_size[3];       /* reqd_work_group_size, or zeros */
    uint32_t size_hint[3];           /* work_group_size_hint, or zeros */
    uint32_t required_subgroup_size; /* or 0 */
    bool uniform_work_groups;        /* the global size must be a multiple of the work-group size */
    uint32_t layout_digest;          /* of the structs that the arguments are or point to; 0 if none or unknown */
} KilnKernel;

typedef enum KilnFormat {
    KILN_FORMAT_SPIRV = 1,
    KILN_FORMAT_SOURCE = 2 /* self-contained OpenCL C: selected only when no SPIR-V fits */
} KilnFormat;

/* A kernel of the source that a variant does not have. */
typedef struct KilnOmission {
    const char *name;
    const char *reason; /* for people: "Vulkan cannot express pipes" */
} KilnOmission;

/* A macro whose value is chosen when loading: kiln compile --parameter, or a module's own specialization constant. */
typedef struct KilnParameter {
    const char *name;
    const char *type_name;     /* of a specialization constant: "int", "float". Empty if the values are listed */
    const char *value;         /* a specialization constant's default, or the listed value that this variant is for */
    const char *const *values; /* the listed values, of which the first is the default */
    size_t value_count;        /* 0 for a specialization constant */
    uint32_t spec_id;          /* of a specialization constant */
} KilnParameter;

typedef struct KilnVariant {
    size_t index; /* in its bundle, from 0 */
    KilnApi api;
    KilnFormat format;
    size_t code_size;              /* in bytes, once inflated */
    const char *target;            /* "opencl3.0+cl_khr_fp16" */
    const char *producer;          /* "kiln 0.1.0" */
    const char *build_options;     /* what it was compiled with, for the record */
    const char *driver_options;    /* what to pass to clBuildProgram */
    const KilnTrait *requirements; /* of all its kernels together */
    size_t requirement_count;
    const KilnKernel *const *kernels;
    size_t kernel_count;
    bool library;     /* for clLinkProgram: it may export and import functions */
    bool unvalidated; /* written under --no-validate */
    bool big_endian;  /* it came from a big-endian SPIR-V file, which kiln extract gives back */
    const KilnRequirements *kernel_requirements; /* one for each kernel, or NULL; see kiln_variant_requirements */
    const KilnOmission *omitted;
    size_t omitted_count;
    const KilnParameter *const *parameters;
    size_t parameter_count;
} KilnVariant;

/* ---- Bundles ---- */

typedef struct KilnBundle KilnBundle;

/* Opening reads and checks the descriptions, and none of the code. The file stays open until the bundle is closed. */
KILN_API KilnStatus kiln_bundle_open_file(const char *path, KilnBundle **bundle, KilnError *error);
/* data is not copied: it must outlive the bundle. It needs no alignment. */
KILN_API KilnStatus kiln_bundle_open_memory(const void *data, size_t size, KilnBundle **bundle, KilnError *error);
/* Accepts NULL. */
KILN_API void kiln_bundle_close(KilnBundle *bundle);

KILN_API size_t kiln_bundle_variant_count(const KilnBundle *bundle);
/* NULL past the last. */
KILN_API const KilnVariant *kiln_bundle_variant(const KilnBundle *bundle, size_t index);

/* The value that was given as --meta KEY=VALUE, or NULL. */
KILN_API const char *kiln_bundle_metadata(const KilnBundle *bundle, const char *key);
/* The keys, in order; NULL past the last. */
KILN_API const char *kiln_bundle_metadata_key(const KilnBundle *bundle, size_t index);

/* The parameter as the first variant that has it describes it, or NULL. */
KILN_API const KilnParameter *kiln_bundle_parameter(const KilnBundle *bundle, const char *name);

/* Checks every checksum, those of sections that this release does not understand too, and inflates all the code. */
KILN_API KilnStatus kiln_bundle_verify(const KilnBundle *bundle, KilnError *error);

/* NULL if there is none of that name. */
KILN_API const KilnKernel *kiln_variant_kernel(const KilnVariant *variant, const char *name);
/* What variant->kernels[kernel] requires by itself; past the last kernel, what all require together. */
KILN_API KilnRequirements kiln_variant_requirements(const KilnVariant *variant, size_t kernel);

/* Inflates and checks the code: variant->code_size bytes, aligned for any type, and then a NUL that ends source text.
 * SPIR-V is in the host's byte order. Release it with kiln_code_free; it may outlive the bundle. */
KILN_API KilnStatus kiln_variant_inflate(const KilnVariant *variant, void **code, KilnError *error);
/* The same, with *size bytes, under build options, which may be NULL. -DNAME=VALUE sets a parameter; a listed value
 * must be the variant's own, or it is KILN_ERROR_NO_MATCH. Any other -D or -U is KILN_ERROR_ARGUMENT, unless a module
 * was compiled with the same. Source loses its own definition instead, so give the driver the options too. */
KILN_API KilnStatus kiln_variant_specialize(const KilnVariant *variant, const char *options, void **code, size_t *size,
                                            KilnError *error);
/* From the inflated SPIR-V of a variant, makes a module of *size bytes that has only the named kernels, and requires
 * only what they do. Release it with kiln_code_free. */
KILN_API KilnStatus kiln_variant_cut(const KilnVariant *variant, const void *code, const char *const *names,
                                     size_t count, void **cut, size_t *size, KilnError *error);
KILN_API void kiln_code_free(void *code);

/* ---- Profiles and selection ---- */

/* What a device can run. kiln_opencl_profile and kiln_vulkan_profile make one from a real device. */
typedef struct KilnProfile KilnProfile;

/* Copies the traits, and works out what follows from them: the capabilities, extensions and instruction sets that the
 * API's version and the features grant. If the traits list any capability, the device is taken to have answered
 * cl_khr_spirv_queries, and its own lists stand in place of those. */
KILN_API KilnStatus kiln_profile_create(KilnApi api, const char *device_name, const KilnTrait *traits, size_t count,
                                        KilnProfile **profile, KilnError *error);
/* A copy of the profile, for a program that builds through libkiln-opencl. If the device takes no SPIR-V, or
 * KILN_OPENCL_TRANSLATE=1 is in the environment, the copy has the feature KILN_FEATURE_TRANSLATION, and fits the
 * modules that this loader can hand the driver as OpenCL C. Their code must not go to clCreateProgramWithIL. */
#define KILN_FEATURE_TRANSLATION "translation_to_opencl_c"
KILN_API KilnStatus kiln_profile_with_translation(const KilnProfile *device, KilnProfile **profile, KilnError *error);
/* Accepts NULL. */
KILN_API void kiln_profile_destroy(KilnProfile *profile);

KILN_API KilnApi kiln_profile_api(const KilnProfile *profile);
KILN_API const char *kiln_profile_name(const KilnProfile *profile);
/* The traits that it was created from, sorted and without repeats. */
KILN_API const KilnTrait *kiln_profile_traits(const KilnProfile *profile, size_t *count);
/* Whether the device meets one requirement. name may be NULL if the kind has none. */
KILN_API bool kiln_profile_has(const KilnProfile *profile, KilnTraitKind kind, const char *name, uint64_t value);

/* Chooses among the variants whose kernels the device can all run: one whose requirements include another's wins, and
 * ties go to the earlier. It never falls back to one whose kernels take other arguments than in the device's own branch
 * of the source. With KILN_ERROR_NO_MATCH, the message has a line for each variant that says what the device lacks. */
KILN_API KilnStatus kiln_bundle_select(const KilnBundle *bundle, const KilnProfile *profile,
                                       const KilnVariant **variant, KilnError *error);
/* The same for a device that need not run every kernel: of the variants in which it can run the named ones, that in
 * which it can run the most. With a count of 0, any one kernel will do. */
KILN_API KilnStatus kiln_bundle_select_kernels(const KilnBundle *bundle, const KilnProfile *profile,
                                               const char *const *names, size_t count, const KilnVariant **variant,
                                               KilnError *error);
/* Those two take each parameter's default. This one takes the values of the -DNAME=VALUE in options, which may be NULL,
 * and one that a parameter cannot have is KILN_ERROR_ARGUMENT. A count of KILN_ALL_KERNELS is kiln_bundle_select. */
KILN_API KilnStatus kiln_bundle_select_with_options(const KilnBundle *bundle, const KilnProfile *profile,
                                                    const char *options, const char *const *names, size_t count,
                                                    const KilnVariant **variant, KilnError *error);
#define KILN_ALL_KERNELS SIZE_MAX
/* KILN_OK if the variant is among those that it chooses from; KILN_ERROR_NO_MATCH if it is for other values. */
KILN_API KilnStatus kiln_variant_check_options(const KilnVariant *variant, const char *options, KilnError *error);
/* KILN_OK if the device can run this variant; otherwise KILN_ERROR_NO_MATCH, and a sentence on what it lacks. */
KILN_API KilnStatus kiln_variant_check(const KilnVariant *variant, const KilnProfile *profile, KilnError *error);
/* The same for one kernel. KILN_ERROR_NOT_FOUND if the variant knows nothing of it. */
KILN_API KilnStatus kiln_variant_check_kernel(const KilnVariant *variant, const char *name, const KilnProfile *profile,
                                              KilnError *error);

#ifdef __cplusplus
}
#endif

#endif
