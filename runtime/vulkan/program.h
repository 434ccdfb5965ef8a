/* The inside of the Vulkan loader's programs and kernels. */
#ifndef KILN_RUNTIME_VULKAN_PROGRAM_H
#define KILN_RUNTIME_VULKAN_PROGRAM_H

#include "runtime/vulkan/formats.h"
#include "runtime/vulkan/memory.h"
#include "runtime/vulkan/reflection.h"
#include "runtime/vulkan/subgroups.h"
#include "spirv/interface.h"
#include "util/names.h"

enum { SAMPLER_FLAG_LIMIT = 2 * KILN_SAMPLER_FILTER_LINEAR, BATCH_DISPATCHES = 64 };

struct KilnVulkanProgram {
    VulkanDevice device;
    const KilnVariant *variant;
    KilnProfile *profile; /* of the device as it was created */
    VkPhysicalDeviceLimits limits;
    SubgroupLimits subgroups;
    uint32_t denormal_widths; /* see denormals_widths() */
    bool forbids_device_scope;
    InterfaceDriver driver;
    bool is_lavapipe;
    bool folds_as_it_runs; /* its compiler gives a constant Fma the precision that the device would */
    bool is_safe_metal;    /* see contraction.h */
    PFN_vkGetBufferDeviceAddress get_address;
    void *code; /* the reflection's strings are in here */
    Reflection reflection;
    MappedBuffer constants, variables, printed;
    bool has_buffers;
    MappedBuffer placeholder;               /* bound for a null pointer */
    VkSampler samplers[SAMPLER_FLAG_LIMIT]; /* by flags, made when first needed */
    KilnVulkanKernel **kernels;             /* beside reflection.kernels, made when first needed */
    /* A run is a series of dispatches with KILN_VULKAN_STILL_BOUND. These are bound in the present one. */
    uint64_t run;
    VkPipeline bound_pipeline;
    uint8_t pushed[256]; /* with that pipeline, if they fit */
    const KilnVulkanKernel *bound_sets;
};

typedef struct KernelArgument {
    const Field *field; /* NULL if the module leaves the argument out */
    bool is_set;
    bool may_alias; /* the kernel asks which other arguments are ranges of its buffer */
    VkDescriptorBufferInfo buffer, bound;
    VkDeviceSize end; /* of `buffer`, or a little more */
    uint32_t alias;
    KilnVulkanImage image;
    const ImageFormat *format;
    bool lacks_filter; /* a sampled image of floats that the device cannot filter */
    uint32_t sampler_flags;
    uint32_t local_size;
} KernelArgument;

typedef struct Pipeline {
    struct Pipeline *next;
    VkPipeline handle;
    uint8_t specialization[];
} Pipeline;

/* Room for the descriptor sets and argument blocks of BATCH_DISPATCHES dispatches. */
typedef struct Batch {
    struct Batch *next;
    VkDescriptorPool pool;
    MappedBuffer blocks;
    uint32_t used;
} Batch;

/* The contents of a Place other than descriptors. */
typedef struct Staging {
    uint8_t *bytes;
    uint32_t size;
} Staging;

struct KilnVulkanKernel {
    KilnVulkanProgram *program;
    const ReflectedKernel *reflected;
    const KilnKernel *signature; /* or NULL */
    uint32_t *code;              /* the module, cut down to this kernel */
    size_t word_count;
    VkShaderModule module;
    Field *fields;             /* the module's and its own */
    const Field **descriptors; /* one field for each binding */
    uint32_t field_count, descriptor_count, set_count;
    KernelArgument *arguments;
    Staging staging[PLACE_SPECIALIZATION + 1];
    VkDescriptorSetLayout set_layouts[REFLECTION_MAX_SETS];
    VkPipelineLayout layout;
    Pipeline *pipelines;
    Batch *batches; /* used since the last kiln_vulkan_finish; only the first has room */
    Batch *free_batches;
    VkDescriptorSet sets[REFLECTION_MAX_SETS]; /* of the last dispatch, which was in the run sets_run */
    uint64_t sets_run;
    uint8_t *in_sets; /* the arguments, and then the block, as they were then */
};

/* program.c */
/* Refuses a chain that has a structure of any type but the known ones, of which each has a bit. */
KilnStatus program_check_extensions(const KilnVulkanExtension *chain, uint32_t known, KilnError *error);
const KilnVulkanExtension *program_find_extension(const KilnVulkanExtension *chain, uint32_t type);
/* Whether the device can run at least one of the variant's kernels. */
KilnStatus program_check_some_kernel(const KilnVariant *variant, const KilnProfile *profile, KilnError *error);
VkDeviceAddress program_address(const KilnVulkanProgram *program, VkBuffer buffer);
/* The first dispatch calls it, so that loading and creating pipelines take no device memory. */
KilnStatus program_create_buffers(KilnVulkanProgram *program, KilnError *error);
/* The program's own buffer for SOURCE_CONSTANTS, SOURCE_VARIABLES or SOURCE_PRINTF. */
MappedBuffer *program_buffer(KilnVulkanProgram *program, Source source);
KilnStatus program_sampler(KilnVulkanProgram *program, uint32_t flags, VkSampler *sampler, KilnError *error);

/* kernel.c */
void kernel_destroy(KilnVulkanKernel *kernel);
KilnStatus kernel_check_argument(const KilnVulkanKernel *kernel, uint32_t index, Source source, KilnError *error);
/* Whether the module can filter images itself, and must for those that are set. */
bool kernel_filters_in_shader(const KilnVulkanKernel *kernel);
#define REFUSE_ARGUMENT(error, kernel, index, format, ...) \
    ERROR_SET(error, KILN_ERROR_ARGUMENT, "argument %u of %s " format, index, (kernel)->reflected->name, __VA_ARGS__)

/* buffers.c. Settles the bound range and the alias of each buffer argument that may have one. */
KilnStatus buffers_find_aliases(KilnVulkanKernel *kernel, KilnError *error);

/* descriptors.c. Binds descriptor sets that hold the present arguments, and a copy of the staged block. */
KilnStatus descriptors_bind(KilnVulkanKernel *kernel, VkCommandBuffer commands, KilnError *error);
void descriptors_recycle(KilnVulkanKernel *kernel);
void descriptors_destroy(KilnVulkanKernel *kernel);

#endif
