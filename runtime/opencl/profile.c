/* Describes an OpenCL device by its queries alone. Nothing is ever built to find out: a driver may accept what it
 * cannot run, or end the process. */
#include "runtime/opencl/calls.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "target/features.h"
#include "target/trait.h"
#include "target/trait_list.h"
#include "util/error.h"

/* Queries that older headers lack. */
enum {
    QUERY_CXX_VERSION = 0x4230,
    QUERY_SUBGROUP_SIZES = 0x4108,
    QUERY_SPIRV_INSTRUCTION_SETS = 0x12B9,
    QUERY_SPIRV_EXTENSIONS = 0x12BA,
    QUERY_SPIRV_CAPABILITIES = 0x12BB,
};

/* A feature that the device has if a query's answer has one of these bits. */
typedef struct QueriedFeature {
    const char *name;
    cl_device_info query;
    uint64_t bits;
    uint8_t since;       /* the version of OpenCL that has the query */
    const Feature *with; /* or the extension */
} QueriedFeature;

#define ANY_BIT UINT64_MAX
#define QUERY(...) __VA_ARGS__
#define NO_QUERY 0

static const QueriedFeature queried_features[] = {
#define OPENCL_C_FEATURE(name, query, ...) { #name, query },
#include "target/features.def"
    { FEATURE_FENCE_SEQ_CST, CL_DEVICE_ATOMIC_FENCE_CAPABILITIES, CL_DEVICE_ATOMIC_ORDER_SEQ_CST, 30 },
    { FEATURE_FENCE_DEVICE, CL_DEVICE_ATOMIC_FENCE_CAPABILITIES, CL_DEVICE_ATOMIC_SCOPE_DEVICE, 30 },
    { FEATURE_FENCE_ALL_DEVICES, CL_DEVICE_ATOMIC_FENCE_CAPABILITIES, CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES, 30 },
};

typedef struct Survey {
    cl_device_id device;
    uint32_t version; /* 10 * major + minor */
    TraitList list;
    void *answer; /* to the last query */
} Survey;

/* The answer lasts until the next query, and has zeros after it. One that the device refuses is empty. */
static const void *ask(Survey *survey, cl_device_info query, size_t *size)
{
    static const uint64_t empty = 0;
    free(survey->answer);
    survey->answer = NULL;
    if (CL(clGetDeviceInfo)(survey->device, query, 0, NULL, size) == CL_SUCCESS) {
        survey->answer = calloc(1, *size + sizeof empty);
        survey->list.out_of_memory |= !survey->answer;
        if (survey->answer && CL(clGetDeviceInfo)(survey->device, query, *size, survey->answer, NULL) == CL_SUCCESS)
            return survey->answer;
    }
    *size = 0;
    return &empty;
}

static const char *ask_text(Survey *survey, cl_device_info query)
{
    size_t size;
    return ask(survey, query, &size);
}

static uint64_t ask_number(Survey *survey, cl_device_info query)
{
    size_t size;
    const void *answer = ask(survey, query, &size);
    return size == sizeof(uint64_t) ? *(const uint64_t *)answer : *(const uint32_t *)answer;
}

/* The version that follows prefix, as a KILN_MAKE_VERSION; or 0. */
static uint32_t parse_version(const char *text, const char *prefix)
{
    size_t length = strlen(prefix);
    if (strncmp(text, prefix, length) != 0)
        return 0;
    char *end;
    unsigned long major = strtoul(text + length, &end, 10), minor = *end == '.' ? strtoul(end + 1, NULL, 10) : 0;
    return major <= UINT8_MAX && minor <= UINT8_MAX ? KILN_MAKE_VERSION(major, minor) : 0;
}

/* Hands each word of the answer to take, so that cl_khr_fp16 is never found inside a longer name. */
static void ask_words(Survey *survey, cl_device_info query, void (*take)(TraitList *list, const char *word))
{
    char *rest;
    if (*ask_text(survey, query))
        for (const char *word = strtok_r(survey->answer, " \t\n", &rest); word; word = strtok_r(NULL, " \t\n", &rest))
            take(&survey->list, word);
}

static void take_spirv_version(TraitList *list, const char *word)
{
    uint32_t version = parse_version(word, "SPIR-V_");
    if (version)
        trait_list_add(list, KILN_TRAIT_SPIRV_VERSION, "", version);
}

static bool has(const Survey *survey, const char *feature)
{
    return trait_list_has_feature(&survey->list, feature);
}

static void add_language_features(Survey *survey)
{
    size_t size = 0;
    const cl_name_version *features = survey->version >= 30 ? ask(survey, CL_DEVICE_OPENCL_C_FEATURES, &size) : NULL;
    for (size_t i = 0; i < size / sizeof *features; i++)
        if (memchr(features[i].name, '\0', sizeof features[i].name))
            trait_list_add_feature(&survey->list, features[i].name);

    for (size_t i = 0; i < sizeof queried_features / sizeof queried_features[0]; i++) {
        const QueriedFeature *feature = &queried_features[i];
        bool can_ask = (feature->since && survey->version >= feature->since) ||
                       (feature->with && has(survey, feature->with->name));
        if (can_ask && ask_number(survey, feature->query) & feature->bits)
            trait_list_add_feature(&survey->list, feature->name);
    }
}

/* What the specification promises without a query of its own. */
static void add_promised_features(Survey *survey)
{
    TraitList *list = &survey->list;
    if (strcmp(ask_text(survey, CL_DEVICE_PROFILE), "FULL_PROFILE") == 0 || has(survey, "cles_khr_int64"))
        trait_list_add_feature(list, FEATURE(__opencl_c_int64)->name);
    if (has(survey, FEATURE(cl_khr_subgroups)->name))
        trait_list_add_feature(list, FEATURE(__opencl_c_subgroups)->name);
    if (survey->version < 20 || survey->version >= 30)
        return;
    trait_list_add_feature(list, FEATURE_FENCE_SEQ_CST);
    trait_list_add_feature(list, FEATURE_FENCE_DEVICE);
    trait_list_add_feature(list, FEATURE_FENCE_ALL_DEVICES);
    if (has(survey, FEATURE(__opencl_c_images)->name)) {
        trait_list_add_feature(list, FEATURE(cl_khr_3d_image_writes)->name);
        trait_list_add_feature(list, FEATURE(cl_khr_depth_images)->name);
    }
}

static void add_language(Survey *survey, unsigned major, unsigned minor)
{
    char name[sizeof "CL4294967295.4294967295"];
    snprintf(name, sizeof name, "CL%u.%u", major, minor);
    trait_list_add_feature(&survey->list, name);
}

/* The values of -cl-std that the device compiles, for embedded source. */
static void add_languages(Survey *survey)
{
    static const uint8_t older[] = { 10, 11, 12, 20 };
    if (!ask_number(survey, CL_DEVICE_COMPILER_AVAILABLE))
        return;
    uint32_t newest = trait_short_version(parse_version(ask_text(survey, CL_DEVICE_OPENCL_C_VERSION), "OpenCL C "));
    for (size_t i = 0; i < sizeof older && older[i] <= newest; i++)
        add_language(survey, older[i] / 10, older[i] % 10);

    size_t size = 0;
    const cl_name_version *all = survey->version >= 30 ? ask(survey, CL_DEVICE_OPENCL_C_ALL_VERSIONS, &size) : NULL;
    for (size_t i = 0; i < size / sizeof *all; i++)
        add_language(survey, CL_VERSION_MAJOR(all[i].version), CL_VERSION_MINOR(all[i].version));

    if (!has(survey, "cl_ext_cxx_for_opencl"))
        return;
    trait_list_add_feature(&survey->list, "CLC++1.0");
    if (CL_VERSION_MAJOR(ask_number(survey, QUERY_CXX_VERSION)) > 1)
        trait_list_add_feature(&survey->list, "CLC++2021");
}

static void add_names(Survey *survey, cl_device_info query, KilnTraitKind kind)
{
    size_t size;
    const char *const *names = ask(survey, query, &size);
    for (size_t i = 0; i < size / sizeof *names; i++)
        if (names[i])
            trait_list_add(&survey->list, kind, names[i], 0);
}

static void add_spirv(Survey *survey)
{
    if (survey->version >= 21 || has(survey, "cl_khr_il_program"))
        ask_words(survey, CL_DEVICE_IL_VERSION, take_spirv_version);
    if (survey->version < 31 && !has(survey, "cl_khr_spirv_queries"))
        return;
    add_names(survey, QUERY_SPIRV_INSTRUCTION_SETS, KILN_TRAIT_INSTRUCTION_SET);
    add_names(survey, QUERY_SPIRV_EXTENSIONS, KILN_TRAIT_EXTENSION);
    size_t size;
    const cl_uint *capabilities = ask(survey, QUERY_SPIRV_CAPABILITIES, &size);
    for (size_t i = 0; i < size / sizeof *capabilities; i++)
        trait_list_add(&survey->list, KILN_TRAIT_CAPABILITY, "", capabilities[i]);
}

static void add_subgroup_sizes(Survey *survey)
{
    size_t size = 0;
    const size_t *sizes =
        has(survey, FEATURE(cl_intel_required_subgroup_size)->name) ? ask(survey, QUERY_SUBGROUP_SIZES, &size) : NULL;
    for (size_t i = 0; i < size / sizeof *sizes; i++)
        trait_list_add_subgroup_size(&survey->list, (uint32_t)sizes[i]);
}

static void add_limit(Survey *survey, Limit limit, cl_device_info query)
{
    trait_list_add(&survey->list, KILN_TRAIT_LIMIT, trait_limits[limit].name, ask_number(survey, query));
}

KilnStatus kiln_opencl_profile(cl_device_id device, KilnProfile **profile, KilnError *error)
{
    if (profile)
        *profile = NULL;
    if (!device || !profile)
        return ERROR_NULL_ARGUMENT(error);
    Survey survey = { .device = device };
    uint32_t version = parse_version(ask_text(&survey, CL_DEVICE_VERSION), "OpenCL ");
    if (!version) {
        free(survey.answer);
        return ERROR_SET(error, KILN_ERROR_DEVICE, "clGetDeviceInfo does not give the device's version");
    }
    survey.version = trait_short_version(version);
    trait_list_add(&survey.list, KILN_TRAIT_API_VERSION, "", version);
    trait_list_add(&survey.list, KILN_TRAIT_ADDRESS_BITS, "", ask_number(&survey, CL_DEVICE_ADDRESS_BITS));
    ask_words(&survey, CL_DEVICE_EXTENSIONS, trait_list_add_feature);
    add_language_features(&survey);
    add_promised_features(&survey);
    add_languages(&survey);
    add_spirv(&survey);
    add_subgroup_sizes(&survey);
    add_limit(&survey, LIMIT_LOCAL_MEMORY, CL_DEVICE_LOCAL_MEM_SIZE);
    add_limit(&survey, LIMIT_WORK_GROUP_SIZE, CL_DEVICE_MAX_WORK_GROUP_SIZE);

    KilnStatus status = trait_list_finish(&survey.list, KILN_OPENCL, ask_text(&survey, CL_DEVICE_NAME), profile, error);
    free(survey.answer);
    return status;
}
