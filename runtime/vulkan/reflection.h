/* A module's interface, as NonSemantic.ClspvReflection and kiln's own instructions describe it.
 *
 * Nearly every instruction of those sets says that the host must put some value in some place. Each becomes a Field. */
#ifndef KILN_RUNTIME_VULKAN_REFLECTION_H
#define KILN_RUNTIME_VULKAN_REFLECTION_H

#include <kiln/vulkan.h>

#include "spirv/interface.h"
#include "util/names.h"

enum { REFLECTION_MAX_SETS = 8, REFLECTION_MAX_ARGUMENTS = 1 << 16, REFLECTION_MAX_OFFSET = 1 << 24 };
#define REFLECTION_WHOLE_MODULE UINT32_MAX

typedef enum Source {
    SOURCE_NONE,
    /* The argument itself. */
    SOURCE_BUFFER,
    SOURCE_VALUE,
    SOURCE_LOCAL,
    SOURCE_IMAGE,
    SOURCE_SAMPLER,
    /* A fact about an argument. */
    SOURCE_BUFFER_ALIAS,
    SOURCE_CHANNEL_ORDER,
    SOURCE_CHANNEL_TYPE,
    SOURCE_SAMPLER_FLAGS,
    SOURCE_SHADER_FILTER, /* about all its images */
    /* A fact about the dispatch. */
    SOURCE_WORK_DIMENSIONS,
    SOURCE_GLOBAL_SIZE,
    SOURCE_GLOBAL_OFFSET,
    SOURCE_GROUP_COUNT,
    SOURCE_ENQUEUED_LOCAL_SIZE,
    SOURCE_REGION_LOCAL_SIZE,
    SOURCE_REGION_OFFSET,
    SOURCE_REGION_GROUP_OFFSET,
    SOURCE_SUBGROUP_SIZE,
    /* A fact about the driver. */
    SOURCE_IS_LAVAPIPE,
    SOURCE_DRIVER,
    SOURCE_RUN_PROBES,
    /* Something that the program owns. */
    SOURCE_CONSTANTS,
    SOURCE_VARIABLES,
    SOURCE_PRINTF,
    SOURCE_LITERAL_SAMPLER,
} Source;

/* A buffer in any place but a descriptor of its own stands for its address. */
typedef enum Place {
    PLACE_DESCRIPTOR,
    PLACE_PUSH_CONSTANT,
    PLACE_BLOCK, /* the one buffer that holds a kernel's plain arguments */
    PLACE_SPECIALIZATION,
} Place;

typedef struct Field {
    Source source;
    Place place;
    uint32_t kernel;  /* an index into Reflection.kernels, or REFLECTION_WHOLE_MODULE */
    uint32_t ordinal; /* of the argument */
    const char *name; /* of the argument, or NULL */
    VkDescriptorType descriptor_type;
    uint32_t set, binding;
    uint32_t offset, size;
    uint32_t constant_id;  /* of a specialization constant */
    uint32_t dimension;    /* which of the source's three a specialization constant takes */
    uint32_t element_size; /* of a local argument */
    uint32_t sampler_flags;
} Field;

typedef struct ReflectedKernel {
    const char *name;
    uint32_t argument_count;
    uint32_t required_size[3];
    bool prints;
} ReflectedKernel;

typedef struct PrintfFormat {
    uint32_t id;
    const char *text;
    const uint32_t *argument_sizes;
    uint32_t argument_count;
} PrintfFormat;

typedef struct Relocation {
    uint32_t target, at, size;
} Relocation;

typedef struct InitialData {
    uint8_t *bytes;
    size_t size;
} InitialData;

typedef struct Reflection {
    ReflectedKernel *kernels;
    Field *fields;
    PrintfFormat *formats; /* sorted by id */
    Relocation *relocations;
    uint32_t kernel_count, field_count, format_count, relocation_count;
    uint32_t *format_sizes; /* the storage of all argument_sizes */
    InitialData constants, variables;
    uint32_t printf_buffer_size;
    bool uses_addresses;
    bool ignores_offset;        /* its global ids would be wrong in a launch with one */
    bool needs_single_dispatch; /* its work-item functions would be wrong in a launch that is split into regions */
} Reflection;

/* Strings in the result point into words. Release it whether or not this succeeds. */
KilnStatus reflection_read(const uint32_t *words, size_t count, Reflection *reflection, KilnError *error);
void reflection_release(Reflection *reflection);

/* NULL if there is none. */
const PrintfFormat *reflection_format(const Reflection *reflection, uint32_t id);

/* A copy of a module that reflection_read accepted, without its reflection, or without all non-semantic instructions.
 * NULL if memory runs out. */
uint32_t *reflection_strip(const uint32_t *words, size_t *count, bool all);

static inline bool source_is_argument(Source source)
{
    return source >= SOURCE_BUFFER && source <= SOURCE_SAMPLER;
}

static inline bool source_is_memory(Source source)
{
    return source == SOURCE_BUFFER || source == SOURCE_CONSTANTS || source == SOURCE_VARIABLES ||
           source == SOURCE_PRINTF;
}

#endif
