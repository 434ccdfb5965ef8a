/* libkiln-vulkan: from a bundle to dispatches in a command buffer. See libkiln-vulkan(3).
 *
 * It takes any module whose interface NonSemantic.ClspvReflection describes. A program and its kernels are for one
 * thread at a time. Vulkan 1.1 is the least that the instance and the device must have. */
#ifndef KILN_VULKAN_H
#define KILN_VULKAN_H

#include <vulkan/vulkan_core.h>

#include <kiln/kiln.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The three structures that callers fill in grow as Vulkan's do: `next` is NULL, or starts a chain of structures that
 * each begin with this one. Give all three an initialiser, so that what it leaves out is zero. A type that the library
 * does not know is KILN_ERROR_UNSUPPORTED. */
typedef struct KilnVulkanExtension {
    uint32_t type;
    const struct KilnVulkanExtension *next;
} KilnVulkanExtension;

typedef enum KilnVulkanExtensionType {
    KILN_VULKAN_FUNCTIONS = 1,
    KILN_VULKAN_RECORDING = 2,
    KILN_VULKAN_OPTIONS = 3
} KilnVulkanExtensionType;

/* ---- Before the device exists ----
 *
 * api_version is always the apiVersion that the instance was created with. */

/* Describes what a device that is created with `enabled` can run; if that is NULL, with all that it supports. */
KILN_API KilnStatus kiln_vulkan_profile(VkPhysicalDevice physical_device, uint32_t api_version,
                                        const VkDeviceCreateInfo *enabled, KilnProfile **profile, KilnError *error);

/* The features and extensions that the bundle's best variant for this device needs, whatever its parameters are. */
typedef struct KilnVulkanFeatures KilnVulkanFeatures;

KILN_API KilnStatus kiln_vulkan_features_create(const KilnBundle *bundle, VkPhysicalDevice physical_device,
                                                uint32_t api_version, KilnVulkanFeatures **features, KilnError *error);
/* Adds them to what info enables already, after which it points into `features`. A feature that belongs in one of the
 * structures of its pNext chain is switched on there. */
KILN_API void kiln_vulkan_features_enable(KilnVulkanFeatures *features, VkDeviceCreateInfo *info);
/* Accepts NULL. */
KILN_API void kiln_vulkan_features_destroy(KilnVulkanFeatures *features);

/* ---- Programs ---- */

typedef struct KilnVulkanDevice {
    VkPhysicalDevice physical_device;
    VkDevice device;
    uint32_t api_version;
    const VkDeviceCreateInfo *enabled; /* what the device was created with; read only while loading */
    VkPipelineCache pipeline_cache;    /* or VK_NULL_HANDLE */
    const KilnVulkanExtension *next;
} KilnVulkanDevice;

/* For KilnVulkanDevice.next: the loader finds all of Vulkan's functions through this one, not in libvulkan. */
typedef struct KilnVulkanFunctions {
    KilnVulkanExtension header; /* KILN_VULKAN_FUNCTIONS */
    VkInstance instance;
    PFN_vkGetInstanceProcAddr get_instance_proc_addr;
} KilnVulkanFunctions;

/* For KilnVulkanDevice.next: -DNAME=VALUE sets a parameter of the program that is loaded or built. Any other -D is
 * KILN_ERROR_ARGUMENT unless the module was compiled with the same. Other options are ignored. */
typedef struct KilnVulkanOptions {
    KilnVulkanExtension header; /* KILN_VULKAN_OPTIONS */
    const char *options;        /* read only while loading */
} KilnVulkanOptions;

/* kiln_vulkan_profile and kiln_vulkan_features_create with a `next` chain. device->device may be VK_NULL_HANDLE. */
KILN_API KilnStatus kiln_vulkan_device_profile(const KilnVulkanDevice *device, KilnProfile **profile, KilnError *error);
KILN_API KilnStatus kiln_vulkan_device_features(const KilnBundle *bundle, const KilnVulkanDevice *device,
                                                KilnVulkanFeatures **features, KilnError *error);

/* A variant's code, with its program-scope variables and its printf buffer. */
typedef struct KilnVulkanProgram KilnVulkanProgram;

/* Selects the variant in which the device, with what is enabled, can run the most kernels, and creates its program.
 * variant may be NULL. The bundle must outlive the program. */
KILN_API KilnStatus kiln_vulkan_load(const KilnBundle *bundle, const KilnVulkanDevice *device,
                                     KilnVulkanProgram **program, const KilnVariant **variant, KilnError *error);
/* The same for a variant of the caller's choice. */
KILN_API KilnStatus kiln_vulkan_build(const KilnVariant *variant, const KilnVulkanDevice *device,
                                      KilnVulkanProgram **program, KilnError *error);
/* Destroys its kernels too. Its dispatches must have completed. Accepts NULL. */
KILN_API void kiln_vulkan_program_destroy(KilnVulkanProgram *program);

/* Receives what one call of printf wrote. text is not terminated. */
typedef void KilnVulkanPrint(void *user, const char *text, size_t size);

/* Call it when all dispatches recorded so far have completed and will not be submitted again. It hands their printf
 * output to print, which may be NULL, and keeps their descriptor sets for later dispatches. KILN_ERROR_MEMORY means
 * that the end of the output was lost. */
KILN_API KilnStatus kiln_vulkan_finish(KilnVulkanProgram *program, KilnVulkanPrint *print, void *user,
                                       KilnError *error);

/* ---- Kernels and their arguments ---- */

/* An entry point, with its layout, its pipelines and the arguments that were set last. */
typedef struct KilnVulkanKernel KilnVulkanKernel;

/* The program owns the kernel, and gives the same one each time. The driver sees only the kernels that are asked for.
 * With KILN_ERROR_NO_MATCH, the message says what the device lacks for this one. */
KILN_API KilnStatus kiln_vulkan_kernel(KilnVulkanProgram *program, const char *name, KilnVulkanKernel **kernel,
                                       KilnError *error);

/* The index of the parameter with this name, or KILN_VULKAN_NO_ARGUMENT, which the setters refuse. */
KILN_API uint32_t kiln_vulkan_argument(const KilnVulkanKernel *kernel, const char *name);
#define KILN_VULKAN_NO_ARGUMENT UINT32_MAX

/* A global or constant pointer; VK_NULL_HANDLE is a null one. size, which may be VK_WHOLE_SIZE, must be a multiple
 * of 4. The buffer needs the usage that kiln_vulkan_buffer_usage gives. */
KILN_API KilnStatus kiln_vulkan_set_buffer(KilnVulkanKernel *kernel, uint32_t index, VkBuffer buffer,
                                           VkDeviceSize offset, VkDeviceSize size, KilnError *error);
/* If it has SHADER_DEVICE_ADDRESS, the buffer's memory needs VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT. */
KILN_API VkBufferUsageFlags kiln_vulkan_buffer_usage(const KilnVulkanProgram *program);

/* A scalar, vector or struct, laid out as in OpenCL C. It is copied. */
KILN_API KilnStatus kiln_vulkan_set_value(KilnVulkanKernel *kernel, uint32_t index, const void *value, size_t size,
                                          KilnError *error);
/* The size of a local pointer's memory, in bytes. */
KILN_API KilnStatus kiln_vulkan_set_local(KilnVulkanKernel *kernel, uint32_t index, size_t size, KilnError *error);

typedef struct KilnVulkanImage {
    VkImageView view;         /* one mip level and SAMPLED usage if read_only, otherwise STORAGE usage */
    VkImageLayout layout;     /* of the view when the dispatch runs */
    VkBufferView buffer_view; /* instead of those two, for an image1d_buffer_t */
    VkFormat format;          /* of the view: it decides the channel order and type that the kernel sees */
    const KilnVulkanExtension *next;
} KilnVulkanImage;

KILN_API KilnStatus kiln_vulkan_set_image(KilnVulkanKernel *kernel, uint32_t index, const KilnVulkanImage *image,
                                          KilnError *error);
/* The format for OpenCL's CL_RGBA and CL_UNORM_INT8, say, or VK_FORMAT_UNDEFINED if there is none. */
KILN_API VkFormat kiln_vulkan_image_format(uint32_t channel_order, uint32_t channel_type);

/* flags are of KilnSamplerFlag. */
KILN_API KilnStatus kiln_vulkan_set_sampler(KilnVulkanKernel *kernel, uint32_t index, uint32_t flags, KilnError *error);

/* ---- Dispatching ---- */

/* Sizes count work-items, as for clEnqueueNDRangeKernel. Entries past `dimensions` are ignored. */
typedef struct KilnVulkanRange {
    uint32_t dimensions;
    uint32_t global_size[3];
    uint32_t local_size[3]; /* zeros: the kernel's required size, or else the loader's choice */
    uint32_t offset[3];
    const KilnVulkanExtension *next;
} KilnVulkanRange;

typedef enum KilnVulkanRecordingFlag {
    KILN_VULKAN_NO_BARRIER = 0x1, /* the caller records the barrier after the dispatch, if it needs one */
    /* The program's previous dispatch is in this recording of this command buffer, and its pipeline,
     * descriptor sets and push constants are still bound. What has not changed is then neither written nor bound again.
     */
    KILN_VULKAN_STILL_BOUND = 0x2
} KilnVulkanRecordingFlag;

/* For KilnVulkanRange.next. */
typedef struct KilnVulkanRecording {
    KilnVulkanExtension header; /* KILN_VULKAN_RECORDING */
    uint32_t flags;
} KilnVulkanRecording;

/* Records the kernel with its present arguments, and then a barrier that makes its writes visible to later commands
 * and to the host. It replaces the bound compute pipeline, descriptor sets and push constants. */
KILN_API KilnStatus kiln_vulkan_dispatch(KilnVulkanKernel *kernel, VkCommandBuffer commands,
                                         const KilnVulkanRange *range, KilnError *error);

/* The pipeline for this range's work-group size and the present local, image and sampler arguments, and its layout.
 * The kernel owns both; either result may be NULL. A dispatch creates what it lacks, so call this only to pay for that
 * early, or to record the commands yourself. */
KILN_API KilnStatus kiln_vulkan_pipeline(KilnVulkanKernel *kernel, const KilnVulkanRange *range, VkPipeline *pipeline,
                                         VkPipelineLayout *layout, KilnError *error);

#ifdef __cplusplus
}
#endif

#endif
