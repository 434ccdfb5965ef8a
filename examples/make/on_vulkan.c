/* Runs the filter on Vulkan. kiln enables the features, and makes the pipeline and descriptors; the device, the buffers
 * and the command buffer are the application's. */
#include <kiln/vulkan.h>
#include <stdio.h>
#include <string.h>

#include "filter.h"

#define API_VERSION VK_API_VERSION_1_3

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
    Buffer out, in;
    VkCommandPool pool;
} Session;

static uint32_t compute_family(VkPhysicalDevice physical)
{
    VkQueueFamilyProperties families[MOST_DEVICES];
    uint32_t count = MOST_DEVICES, family = 0;
    vkGetPhysicalDeviceQueueFamilyProperties(physical, &count, families);
    while (family + 1 < count && !(families[family].queueFlags & VK_QUEUE_COMPUTE_BIT))
        family++;
    return family;
}

static KilnStatus load(const Job *job, Session *session, const KilnVariant **variant, KilnError *error)
{
    KilnVulkanFeatures *features = NULL;
    KilnStatus status = kiln_vulkan_features_create(job->bundle, session->physical, API_VERSION, &features, error);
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
                    : kiln_vulkan_load(job->bundle, &device, &session->program, variant, error);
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

static VkResult begin(const Job *job, Session *session, VkCommandBuffer *commands)
{
    VkCommandPoolCreateInfo pool = { VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, .queueFamilyIndex = session->family };
    VkResult result = create_buffer(session, job->size, &session->in);
    if (!result)
        result = create_buffer(session, job->size, &session->out);
    if (!result)
        result = vkCreateCommandPool(session->device, &pool, NULL, &session->pool);
    VkCommandBufferAllocateInfo allocation = { VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                               .commandPool = session->pool, .commandBufferCount = 1 };
    if (!result)
        result = vkAllocateCommandBuffers(session->device, &allocation, commands);
    VkCommandBufferBeginInfo info = { .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO };
    return result ? result : vkBeginCommandBuffer(*commands, &info);
}

static KilnStatus record(const Job *job, const Session *session, VkCommandBuffer commands, KilnError *error)
{
    KilnVulkanKernel *kernel = NULL;
    KilnVulkanRange range = { .dimensions = 2, .global_size = { (uint32_t)job->width, (uint32_t)job->height } };
    bool failed = kiln_vulkan_kernel(session->program, job->kernel, &kernel, error) ||
                  kiln_vulkan_set_buffer(kernel, 0, session->out.handle, 0, job->size, error) ||
                  kiln_vulkan_set_buffer(kernel, 1, session->in.handle, 0, job->size, error) ||
                  kiln_vulkan_set_value(kernel, 2, &job->width, sizeof job->width, error) ||
                  kiln_vulkan_set_value(kernel, 3, &job->height, sizeof job->height, error) ||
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

static KilnStatus launch(const Job *job, Session *session, KilnError *error)
{
    VkCommandBuffer commands = VK_NULL_HANDLE;
    VkResult result = begin(job, session, &commands);
    if (result)
        return call_failed(error, "creating the buffers", result);
    memcpy(session->in.mapped, job->input, job->size);
    KilnStatus status = record(job, session, commands, error);
    if (status != KILN_OK)
        return status;
    result = submit_and_wait(session, commands);
    if (result)
        return call_failed(error, "the submission", result);
    memcpy(job->output, session->out.mapped, job->size);
    return kiln_vulkan_finish(session->program, NULL, NULL, error);
}

static void destroy(const Session *session)
{
    if (!session->device)
        return;
    kiln_vulkan_program_destroy(session->program);
    vkDestroyCommandPool(session->device, session->pool, NULL);
    vkDestroyBuffer(session->device, session->in.handle, NULL);
    vkDestroyBuffer(session->device, session->out.handle, NULL);
    vkFreeMemory(session->device, session->in.memory, NULL);
    vkFreeMemory(session->device, session->out.memory, NULL);
    vkDestroyDevice(session->device, NULL);
}

static void run_on_device(Job *job, VkPhysicalDevice physical)
{
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(physical, &properties);
    char label[sizeof properties.deviceName + sizeof "Vulkan, "];
    snprintf(label, sizeof label, "Vulkan, %s", properties.deviceName);

    Session session = { .physical = physical, .family = compute_family(physical) };
    const KilnVariant *variant = NULL;
    KilnError error;
    KilnStatus status = load(job, &session, &variant, &error);
    if (status == KILN_OK)
        status = launch(job, &session, &error);
    job_report(job, label, status, variant, &error);
    destroy(&session);
}

void run_on_vulkan(Job *job)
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
        return; /* there is no driver */
    VkPhysicalDevice devices[MOST_DEVICES];
    uint32_t count = MOST_DEVICES;
    if (vkEnumeratePhysicalDevices(instance, &count, devices) < 0)
        count = 0;
    for (uint32_t i = 0; i < count; i++)
        run_on_device(job, devices[i]);
    vkDestroyInstance(instance, NULL);
}
