/* The host interface of a module: what vulkan_interface() decides and vulkan_reflect() describes. It is clspv's; see
 * docs/vulkan-interface.md. */
#ifndef KILN_VULKAN_INTERFACE_H
#define KILN_VULKAN_INTERFACE_H

#include <spirv/unified1/NonSemanticClspvReflection.h>

#include "backend/ir/builder.h"
#include "spirv/interface.h"

enum {
    VULKAN_LITERAL_SAMPLER_SET = 0,
    VULKAN_FIRST_LOCAL_SPEC_ID = 3, /* after those of the work-group size */
    VULKAN_PRINTF_BUFFER_SIZE = 1 << 20,
};

/* A push constant that the host fills in unasked by any argument. */
typedef struct VulkanField {
    bool used;
    uint32_t offset;
} VulkanField;

/* The fields that describe a launch, three words each. They have the same offset in every kernel. */
typedef enum VulkanLaunchField {
    VULKAN_REGION_OFFSET,
    VULKAN_GLOBAL_OFFSET,
    VULKAN_REGION_GROUP_OFFSET,
    VULKAN_GLOBAL_SIZE,
    VULKAN_GROUP_COUNT,
    VULKAN_ENQUEUED_LOCAL_SIZE,
    VULKAN_LAUNCH_FIELD_COUNT,
} VulkanLaunchField;
enum { VULKAN_LAUNCH_FIELD_SIZE = 12 };

/* The fields that describe an image or sampler argument, a word each. */
typedef enum VulkanHandleField {
    VULKAN_CHANNEL_ORDER,
    VULKAN_CHANNEL_DATA_TYPE,
    VULKAN_SAMPLER_MASK,
    VULKAN_HANDLE_FIELD_COUNT,
} VulkanHandleField;

typedef enum VulkanTexel {
    VULKAN_TEXEL_FLOAT,
    VULKAN_TEXEL_UNSIGNED,
    VULKAN_TEXEL_SIGNED,
    VULKAN_TEXEL_COUNT
} VulkanTexel;

/* One of the device's samplers. */
typedef struct VulkanSampler {
    IrValue *variable;
    IrValue *modes; /* its SAMPLER_ bits: a constant, or for an argument a specialization constant */
} VulkanSampler;

typedef struct VulkanArgument {
    IrValue *parameter;
    IrOp kind;        /* the IR_REFLECTION(Argument...) that describes it */
    uint32_t binding; /* of its descriptor */
    /* Of a value, an address, or what the host says about a storage buffer. For local memory, size is an element's. */
    uint32_t offset, size;
    IrValue *length; /* of local memory: a specialization constant */
    VulkanField fields[VULKAN_HANDLE_FIELD_COUNT];
    IrValue *images[VULKAN_TEXEL_COUNT]; /* the variables at an image's binding */
    VulkanSampler sampler;               /* empty unless reads go through the argument's descriptor */
} VulkanArgument;

typedef struct VulkanKernel {
    IrFunction *function;
    VulkanArgument *arguments;
    uint32_t argument_count;
    uint32_t binding_count;
    bool has_uniform_buffer; /* for its values, at its last binding */
    IrValue *push_constants; /* the object, once something reads it */
    uint32_t push_size;
    IrValue *subgroup_size; /* a private variable, once something reads it */
    /* The instructions that concern the interface, from all the kernel's functions, those of one function together. */
    IrValues builtins, prints, image_uses, handles;
    bool orders_global_memory;
} VulkanKernel;

/* A format with the sizes of its arguments, or a string for %s. Its id is its index. */
typedef struct VulkanPrintfInfo {
    const char *text;
    const uint32_t *sizes;
    uint32_t size_count;
} VulkanPrintfInfo;

typedef struct VulkanInterface {
    Vec(VulkanKernel) kernels;
    VulkanField launch[VULKAN_LAUNCH_FIELD_COUNT];
    IrValue *group_size[3]; /* specialization constants, or NULL if each kernel's LocalSize is final */
    IrValues local_lengths; /* specialization constants, which all kernels share */
    IrValue *work_dim;      /* the specialization constant after those, or NULL */
    IrValue *masked_loads;  /* the specialization constant that asks for those, or NULL */
    IrValue *run_probes;    /* the specialization constant of vulkan_probes(), or NULL */
    IrValue *driver;        /* see vulkan_driver(), or NULL */
    uint32_t loop_exits;    /* how many workaround_add_loop_exits() has added */
    Map inputs;             /* SpvBuiltIn to its variable */
    uint32_t argument_set;

    Vec(VulkanSampler *) literal_samplers; /* by binding */
    Map device_reads;                      /* the id of a read to the VulkanSampler that does it */
    IrValues sampler_masks;                /* specialization constants, which all kernels share */
    IrValue *shader_filter;                /* the specialization constant that asks for that, or NULL */
    IrValue *limited_coordinates;          /* likewise */

    Vec(VulkanPrintfInfo) printf_infos;
    Map printf_ids;             /* a text and its sizes to their id, as a constant */
    VulkanField printf_address; /* with addressing=physical; otherwise the buffer is binding 0 of printf_set */
    uint32_t printf_set;

    const uint8_t *variables; /* the program's global variables, or NULL */
    uint32_t variables_size, variables_binding;
} VulkanInterface;

/* interface.c */
const IrAnnotation *vulkan_descriptor(IrModule *module, uint32_t set, uint32_t binding);
/* The push constant at a byte offset, which is a multiple of 4. */
IrValue *vulkan_push_word(IrBuilder *b, VulkanKernel *kernel, uint32_t offset);
/* The values that `value` may be a copy of, each once. Phis and selects are among them only where the search, which is
 * bounded, gave up. Leaves a note on exactly the values that it met. */
IrValues vulkan_origins(IrModule *module, IrValue *value);
/* Whether the instruction is a barrier, a fence or an atomic that may order accesses to buffers. */
bool vulkan_orders_global_memory(const IrValue *inst);

/* arguments.c, in the order of their use. A kernel may add push constants until its values are placed. */
void vulkan_bind_arguments(IrModule *module, VulkanKernel *kernel);
void vulkan_place_values(IrModule *module, VulkanKernel *kernel);
void vulkan_lower_arguments(IrModule *module, VulkanKernel *kernel);

/* observed.c. Marks offsets, and sets the size of each storage buffer that the host must describe. Takes the functions
 * that the kernel reaches. */
void vulkan_find_observed(IrModule *module, VulkanKernel *kernel, const IrFunctions *functions);

/* work_items.c. The first marks the launch fields that the kernels read, and settles the work-group size. */
void vulkan_plan_work_items(IrModule *module);
void vulkan_lower_work_items(IrModule *module, VulkanKernel *kernel);
/* The specialization constant that holds an InterfaceDriver. */
IrValue *vulkan_driver(IrModule *module);
/* One of Vulkan's own built-in variables, of words. */
IrValue *vulkan_load_input(IrBuilder *b, SpvBuiltIn builtin, uint32_t lanes);

/* samplers.c. The first also settles argument_set. */
void vulkan_choose_samplers(IrModule *module);
/* The SAMPLER_ bits of a ConstantSampler. */
uint32_t vulkan_sampler_bits(const IrValue *literal);

/* images.c */
bool vulkan_is_handle(const IrType *type);
IrOp vulkan_image_argument_kind(const IrType *image);
void vulkan_lower_images(IrModule *module, VulkanKernel *kernel);

/* printf.c */
void vulkan_lower_printf(IrModule *module, VulkanKernel *kernel);

#endif
