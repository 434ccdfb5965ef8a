/* usage: scale scale.kfb
 *
 * Doubles some numbers on each Vulkan device, as an application that has its own Vulkan code would. kiln enables the
 * features, and makes the pipeline and descriptors; the device, the buffer and the command buffer are the
 * application's. */
#include <kiln/vulkan.h>
#include <stdio.h>
#include <string.h>

#define API_VERSION VK_API_VERSION_1_3

enum { MOST_DEVICES = 16, COUNT = 4, SIZE = COUNT * sizeof(float) };

typedef struct Buffer {
    VkBuffer handle;
    VkDeviceMemory memory;
    void *mapped;
} Buffer;

/* Whatever has been created so far. */
typedef struct Session {
    VkPhysicalDevice physical;
    VkDevice device;
    uint32_t family;
    KilnVulkanProgram *program;
    Buffer data;
    VkCommandPool pool;
} Session;

static KilnStatus call_failed(KilnError *error, const char *what, VkResult result)
{
    snprintf(error->message, sizeof error->message, "%s failed with error %d", what, result);
    return error->status = KILN_ERROR_DEVICE;
}

static uint32_t compute_family(VkPhysicalDevice physical)
{
    VkQueueFamilyProperties families[MOST_DEVICES];
    uint32_t count = MOST_DEVICES, family = 0;
    vkGetPhysicalDeviceQueueFamilyProperties(physical, &count, families);
    while (family + 1 < count && !(families[family].queueFlags & VK_QUEUE_COMPUTE_BIT))
        family++;
    return family;
}

static KilnStatus load(const KilnBundle *bundle, Session *session, KilnError *error)
{
    KilnVulkanFeatures *features = NULL;
    KilnStatus status = kiln_vulkan_features_create(bundle, session->physical, API_VERSION, &features, error);
    if (status != KILN_OK)
        return status;
    const float priority = 1;
    VkDeviceQueueCreateInfo queue = { VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, .queueFamilyIndex = session->family,
                                      .queueCount = 1, .pQueuePriorities = &priority };
    VkDeviceCreateInfo info = { VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, .queueCreateInfoCount = 1,
                                .pQueueCreateInfos = &queue };
    kiln_vulkan_features_enable(features, &info);
    VkResult result = vkCreateDevice(session->physical, &info, NULL, &session->device);
    KilnVulkanDevice device = {
        .physical_device = session->physical, .device = session->device, .api_version = API_VERSION, .enabled = &info
    };
    status = result ? call_failed(error, "vkCreateDevice", result)
                    : kiln_vulkan_load(bundle, &device, &session->program, NULL, error);
    kiln_vulkan_features_destroy(features);
    return status;
}

/* Every buffer can have memory that the host sees coherently. */
static uint32_t mappable_type(VkPhysicalDevice physical, uint32_t allowed)
{
    const VkMemoryPropertyFlags wanted = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    VkPhysicalDeviceMemoryProperties memory;
    vkGetPhysicalDeviceMemoryProperties(physical, &memory);
    uint32_t type = 0;
    while (!(allowed >> type & 1) || (memory.memoryTypes[type].propertyFlags & wanted) != wanted)
        type++;
    return type;
}

static VkResult create_buffer(const Session *session, size_t size, Buffer *buffer)
{
    VkBufferCreateInfo info = { VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size,
                                .usage = kiln_vulkan_buffer_usage(session->program) };
    VkResult result = vkCreateBuffer(session->device, &info, NULL, &buffer->handle);
    if (result)
        return result;
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(session->device, buffer->handle, &needs);
    VkMemoryAllocateInfo allocation = { VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, .allocationSize = needs.size,
                                        .memoryTypeIndex = mappable_type(session->physical, needs.memoryTypeBits) };
    result = vkAllocateMemory(session->device, &allocation, NULL, &buffer->memory);
    if (!result)
        result = vkBindBufferMemory(session->device, buffer->handle, buffer->memory, 0);
    return result ? result : vkMapMemory(session->device, buffer->memory, 0, size, 0, &buffer->mapped);
}

static VkResult begin(Session *session, VkCommandBuffer *commands)
{
    VkCommandPoolCreateInfo pool = { VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, .queueFamilyIndex = session->family };
    VkResult result = create_buffer(session, SIZE, &session->data);
    if (!result)
        result = vkCreateCommandPool(session->device, &pool, NULL, &session->pool);
    VkCommandBufferAllocateInfo allocation = { VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                               .commandPool = session->pool, .commandBufferCount = 1 };
    if (!result)
        result = vkAllocateCommandBuffers(session->device, &allocation, commands);
    VkCommandBufferBeginInfo info = { .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO };
    return result ? result : vkBeginCommandBuffer(*commands, &info);
}

static KilnStatus record(const Session *session, VkCommandBuffer commands, KilnError *error)
{
    KilnVulkanKernel *kernel = NULL;
    KilnVulkanRange range = { .dimensions = 1, .global_size = { COUNT } };
    const float factor = 2;
    bool failed = kiln_vulkan_kernel(session->program, "scale", &kernel, error) ||
                  kiln_vulkan_set_buffer(kernel, 0, session->data.handle, 0, SIZE, error) ||
                  kiln_vulkan_set_value(kernel, 1, &factor, sizeof factor, error) ||
                  kiln_vulkan_dispatch(kernel, commands, &range, error);
    return failed ? error->status : KILN_OK;
}

static VkResult submit_and_wait(const Session *session, VkCommandBuffer commands)
{
    VkQueue queue;
    vkGetDeviceQueue(session->device, session->family, 0, &queue);
    VkSubmitInfo submission = { VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands };
    VkResult result = vkEndCommandBuffer(commands);
    if (!result)
        result = vkQueueSubmit(queue, 1, &submission, VK_NULL_HANDLE);
    return result ? result : vkQueueWaitIdle(queue);
}

static KilnStatus launch(Session *session, KilnError *error)
{
    VkCommandBuffer commands = VK_NULL_HANDLE;
    VkResult result = begin(session, &commands);
    if (result)
        return call_failed(error, "creating the buffer", result);
    memcpy(session->data.mapped, (const float[COUNT]){ 1, 2, 3, 4 }, SIZE);
    KilnStatus status = record(session, commands, error);
    if (status != KILN_OK)
        return status;
    result = submit_and_wait(session, commands);
    if (result)
        return call_failed(error, "the submission", result);
    const float *data = session->data.mapped;
    printf("%g %g %g %g\n", data[0], data[1], data[2], data[3]);
    return kiln_vulkan_finish(session->program, NULL, NULL, error);
}

static void destroy(const Session *session)
{
    if (!session->device)
        return;
    kiln_vulkan_program_destroy(session->program);
    vkDestroyCommandPool(session->device, session->pool, NULL);
    vkDestroyBuffer(session->device, session->data.handle, NULL);
    vkFreeMemory(session->device, session->data.memory, NULL);
    vkDestroyDevice(session->device, NULL);
}

static bool run_on_device(const KilnBundle *bundle, VkPhysicalDevice physical)
{
    Session session = { .physical = physical, .family = compute_family(physical) };
    KilnError error;
    bool failed = load(bundle, &session, &error) || launch(&session, &error);
    if (failed)
        fprintf(stderr, "scale: %s\n", error.message);
    destroy(&session);
    return !failed;
}

/* Gives the number of devices that ran it. */
static int run_on_all(const KilnBundle *bundle)
{
    VkApplicationInfo application = { VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = API_VERSION };
    /* Without this, drivers such as MoltenVK stay hidden. A loader that is too old to know it hides none. */
    const char *portability = VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME;
    VkInstanceCreateInfo plain = { VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application },
                         info = plain;
    info.flags = VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR;
    info.enabledExtensionCount = 1;
    info.ppEnabledExtensionNames = &portability;
    VkInstance instance;
    if (vkCreateInstance(&info, NULL, &instance) != VK_SUCCESS &&
        vkCreateInstance(&plain, NULL, &instance) != VK_SUCCESS)
        return 0; /* there is no driver */
    VkPhysicalDevice devices[MOST_DEVICES];
    uint32_t count = MOST_DEVICES;
    if (vkEnumeratePhysicalDevices(instance, &count, devices) < 0)
        count = 0;
    int done = 0;
    for (uint32_t i = 0; i < count; i++)
        done += run_on_device(bundle, devices[i]);
    vkDestroyInstance(instance, NULL);
    return done;
}

int main(int argc, char **argv)
{
    KilnBundle *bundle;
    KilnError error = { .message = "usage: scale scale.kfb" };
    if (argc != 2 || kiln_bundle_open_file(argv[1], &bundle, &error)) {
        fprintf(stderr, "%s\n", error.message);
        return 2;
    }
    int done = run_on_all(bundle);
    kiln_bundle_close(bundle);
    if (!done)
        fputs("scale: no Vulkan device ran the kernel\n", stderr);
    return !done;
}
