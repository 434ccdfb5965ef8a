/* What an application can do with the Vulkan loader and a kernel test cannot: many dispatches in one command buffer,
 * mistakes, and a Vulkan 1.1 instance, on which reflection must be stripped. The validation layers print to standard
 * output, which must stay empty.
 *
 * usage: vulkan BUNDLE, made of kernels.cl */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/vulkan/denormals.h"
#include "runtime/vulkan/program.h"
#include "runtime/vulkan/reflection.h"
#include "runtime/vulkan/usage.h"

enum { SLOTS = 150, LARGE_WORDS = 40 };

typedef struct Fixture {
    VkInstance instance;
    KilnVulkanDevice device;
    VkCommandPool pool;
    VkCommandBuffer commands;
    KilnVulkanProgram *program;
    const KilnVariant *variant;
    MappedBuffer buffer;
    KilnError error;
} Fixture;

static void require(bool holds, const char *what, int line, const Fixture *fixture)
{
    if (holds)
        return;
    fprintf(stderr, "line %d: %s\nthe last error: %s\n", line, what, fixture->error.message);
    exit(EXIT_FAILURE);
}

/* These use a variable named fixture. */
#define REQUIRE(condition) require(condition, #condition, __LINE__, fixture)
#define VULKAN(function, ...) REQUIRE(function(__VA_ARGS__) >= VK_SUCCESS)
#define SUCCEEDS(function, ...) REQUIRE(function(__VA_ARGS__, &fixture->error) == KILN_OK)
#define FAILS(status, text, function, ...) \
    REQUIRE(function(__VA_ARGS__, &fixture->error) == (status) && strstr(fixture->error.message, text))

static void create_instance(Fixture *fixture)
{
    const char *layer = "VK_LAYER_KHRONOS_validation";
    VkApplicationInfo application = { .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_1 };
    VkInstanceCreateInfo info = { .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                  .pApplicationInfo = &application,
                                  .enabledLayerCount = 1,
                                  .ppEnabledLayerNames = &layer };
    VULKAN(vkCreateInstance, &info, NULL, &fixture->instance);
    VULKAN(vkEnumeratePhysicalDevices, fixture->instance, &(uint32_t){ 1 }, &fixture->device.physical_device);
    fixture->device.api_version = application.apiVersion;
}

static void load(Fixture *fixture, const KilnBundle *bundle)
{
    KilnVulkanDevice *device = &fixture->device;
    VkDeviceCreateInfo info = { .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, .queueCreateInfoCount = 1 };
    info.pQueueCreateInfos = &(VkDeviceQueueCreateInfo){ VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, .queueCount = 1,
                                                         .pQueuePriorities = &(const float){ 1 } };
    KilnVulkanFeatures *features;
    SUCCEEDS(kiln_vulkan_features_create, bundle, device->physical_device, device->api_version, &features);
    kiln_vulkan_features_enable(features, &info);
    VULKAN(vkCreateDevice, device->physical_device, &info, NULL, &device->device);
    FAILS(KILN_ERROR_ARGUMENT, "enabled", kiln_vulkan_load, bundle, device, &fixture->program, NULL);
    device->enabled = &info;
    KilnVulkanOptions options = { { KILN_VULKAN_OPTIONS }, "-DSKEW=0" };
    KilnVulkanFunctions functions = { { KILN_VULKAN_FUNCTIONS, &options.header },
                                      fixture->instance,
                                      vkGetInstanceProcAddr };
    device->next = &functions.header;
    SUCCEEDS(kiln_vulkan_load, bundle, device, &fixture->program, &fixture->variant);
    device->enabled = NULL;
    device->next = NULL;
    /* Not the function that libvulkan exports, but the layers' own. */
    REQUIRE(fixture->program->device.vkCmdDispatch != vkCmdDispatch);
    kiln_vulkan_features_destroy(features);

    VULKAN(vkCreateCommandPool, device->device,
           &(VkCommandPoolCreateInfo){ VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO }, NULL, &fixture->pool);
    VULKAN(vkAllocateCommandBuffers, device->device,
           &(VkCommandBufferAllocateInfo){ VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = fixture->pool,
                                           .commandBufferCount = 1 },
           &fixture->commands);
    SUCCEEDS(memory_create_buffer, &fixture->program->device, SLOTS * sizeof(uint32_t),
             kiln_vulkan_buffer_usage(fixture->program), &fixture->buffer);
}

static KilnVulkanKernel *begin(Fixture *fixture, const char *name)
{
    KilnVulkanKernel *kernel;
    VULKAN(vkResetCommandPool, fixture->device.device, fixture->pool, 0);
    VULKAN(vkBeginCommandBuffer, fixture->commands,
           &(VkCommandBufferBeginInfo){ VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO });
    SUCCEEDS(kiln_vulkan_kernel, fixture->program, name, &kernel);
    memset(fixture->buffer.bytes, 0, SLOTS * sizeof(uint32_t));
    return kernel;
}

static void submit(Fixture *fixture, int times)
{
    VkQueue queue;
    vkGetDeviceQueue(fixture->device.device, 0, 0, &queue);
    VULKAN(vkEndCommandBuffer, fixture->commands);
    VkSubmitInfo info = { VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1,
                          .pCommandBuffers = &fixture->commands };
    for (int i = 0; i < times; i++) {
        VULKAN(vkQueueSubmit, queue, 1, &info, VK_NULL_HANDLE);
        VULKAN(vkQueueWaitIdle, queue);
    }
}

#define RANGE(...) (&(KilnVulkanRange){ .dimensions = 1, __VA_ARGS__ })

/* Each recorded dispatch keeps the arguments that it was recorded with. */
static void test_many_dispatches(Fixture *fixture, uint32_t base)
{
    KilnVulkanKernel *kernel = begin(fixture, "record");
    SUCCEEDS(kiln_vulkan_set_buffer, kernel, kiln_vulkan_argument(kernel, "out"), fixture->buffer.buffer, 0,
             VK_WHOLE_SIZE);
    for (uint32_t slot = 0; slot < SLOTS; slot++) {
        const uint32_t large[LARGE_WORDS] = { [LARGE_WORDS - 1] = base + slot };
        SUCCEEDS(kiln_vulkan_set_value, kernel, kiln_vulkan_argument(kernel, "slot"), &slot, sizeof slot);
        SUCCEEDS(kiln_vulkan_set_value, kernel, kiln_vulkan_argument(kernel, "large"), large, sizeof large);
        SUCCEEDS(kiln_vulkan_dispatch, kernel, fixture->commands, RANGE(.global_size = { 1 }));
    }
    SUCCEEDS(kiln_vulkan_dispatch, kernel, fixture->commands, RANGE(.global_size = { 0 }));
    submit(fixture, 2);
    SUCCEEDS(kiln_vulkan_finish, fixture->program, NULL, NULL);
    for (uint32_t slot = 0; slot < SLOTS; slot++)
        REQUIRE(((const uint32_t *)fixture->buffer.bytes)[slot] == 2 * (base + slot));
}

static void test_buffer_offset(Fixture *fixture)
{
    enum { OFFSET = 256 };
    const uint32_t *words = (const uint32_t *)fixture->buffer.bytes + OFFSET / sizeof *words;
    KilnVulkanKernel *kernel = begin(fixture, "pairs");
    SUCCEEDS(kiln_vulkan_set_buffer, kernel, 0, fixture->buffer.buffer, OFFSET, 4 * sizeof *words);
    FAILS(KILN_ERROR_ARGUMENT, "requires work-groups of 2,1,1", kiln_vulkan_dispatch, kernel, fixture->commands,
          RANGE(.global_size = { 4 }, .local_size = { 4 }));
    SUCCEEDS(kiln_vulkan_dispatch, kernel, fixture->commands, RANGE(.global_size = { 4 }));
    submit(fixture, 1);
    REQUIRE(words[-1] == 0 && words[0] == 2 && words[3] == 2 && words[4] == 0);
}

/* Only a descriptor has a longest range. */
static void test_long_buffer(Fixture *fixture)
{
    if (kiln_vulkan_buffer_usage(fixture->program) & VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT)
        return;
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(fixture->device.physical_device, &properties);
    VkDeviceSize longest = properties.limits.maxStorageBufferRange;
    MappedBuffer buffer;
    SUCCEEDS(memory_create_buffer, &fixture->program->device, longest + 1024, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT,
             &buffer);
    KilnVulkanKernel *kernel = begin(fixture, "apart");
    FAILS(KILN_ERROR_ARGUMENT, "must have from 4", kiln_vulkan_set_buffer, kernel, 1, buffer.buffer, 0, VK_WHOLE_SIZE);
    SUCCEEDS(kiln_vulkan_set_buffer, kernel, 0, fixture->buffer.buffer, 0, VK_WHOLE_SIZE);
    SUCCEEDS(kiln_vulkan_set_buffer, kernel, 1, buffer.buffer, 0, 2048);
    SUCCEEDS(kiln_vulkan_set_buffer, kernel, 2, buffer.buffer, 1024, VK_WHOLE_SIZE);
    FAILS(KILN_ERROR_ARGUMENT, "overlap", kiln_vulkan_dispatch, kernel, fixture->commands, RANGE(.global_size = { 1 }));
    SUCCEEDS(kiln_vulkan_set_buffer, kernel, 1, buffer.buffer, 2048, 256);
    SUCCEEDS(kiln_vulkan_dispatch, kernel, fixture->commands, RANGE(.global_size = { 1 }));
    submit(fixture, 1);
    REQUIRE(*(const int32_t *)fixture->buffer.bytes == -1024);
    SUCCEEDS(kiln_vulkan_finish, fixture->program, NULL, NULL);
    memory_destroy_buffer(&fixture->program->device, &buffer);
}

static void test_mistakes(Fixture *fixture)
{
    KilnVulkanKernel *kernel = begin(fixture, "scale"), *other;
    VkCommandBuffer commands = fixture->commands;
    const double wide = 1;
    const float factor = 1;
    FAILS(KILN_ERROR_NOT_FOUND, "no kernel named shift", kiln_vulkan_kernel, fixture->program, "shift", &other);
    FAILS(KILN_ERROR_NOT_FOUND, "no argument", kiln_vulkan_set_local, kernel, kiln_vulkan_argument(kernel, "x"), 4);
    FAILS(KILN_ERROR_ARGUMENT, "does not exist", kiln_vulkan_set_local, kernel, 4, 4);
    FAILS(KILN_ERROR_ARGUMENT, "is a buffer, not a sampler", kiln_vulkan_set_sampler, kernel, 0, 0);
    FAILS(KILN_ERROR_ARGUMENT, "is a value, not an image", kiln_vulkan_set_image, kernel, 2, &(KilnVulkanImage){ 0 });
    FAILS(KILN_ERROR_ARGUMENT, "has 4 bytes, not 8", kiln_vulkan_set_value, kernel, 2, &wide, sizeof wide);
    FAILS(KILN_ERROR_ARGUMENT, "must have from 1 to", kiln_vulkan_set_local, kernel, 3, 1 << 30);
    FAILS(KILN_ERROR_ARGUMENT, "argument 0 of scale is not set", kiln_vulkan_dispatch, kernel, commands,
          RANGE(.global_size = { 1 }));

    VkPipeline first, again, larger;
    FAILS(KILN_ERROR_ARGUMENT, "argument 3", kiln_vulkan_pipeline, kernel, RANGE(.global_size = { 4 }), &first, NULL);
    SUCCEEDS(kiln_vulkan_set_local, kernel, 3, 64);
    SUCCEEDS(kiln_vulkan_pipeline, kernel, RANGE(.global_size = { 4 }, .local_size = { 2 }), &first, NULL);
    SUCCEEDS(kiln_vulkan_pipeline, kernel, RANGE(.global_size = { 4 }, .local_size = { 4 }), &larger, NULL);
    SUCCEEDS(kiln_vulkan_pipeline, kernel, RANGE(.global_size = { 8 }, .local_size = { 2 }), &again, NULL);
    REQUIRE(first == again && first != larger);

    SUCCEEDS(kiln_vulkan_set_buffer, kernel, 0, fixture->buffer.buffer, 0, VK_WHOLE_SIZE);
    SUCCEEDS(kiln_vulkan_set_buffer, kernel, 1, fixture->buffer.buffer, 0, VK_WHOLE_SIZE);
    SUCCEEDS(kiln_vulkan_set_value, kernel, 2, &factor, sizeof factor);
    FAILS(KILN_ERROR_ARGUMENT, "1 to 3 dimensions", kiln_vulkan_dispatch, kernel, commands, &(KilnVulkanRange){ 4 });
    FAILS(KILN_ERROR_UNSUPPORTED, "type 999 needs a newer", kiln_vulkan_dispatch, kernel, commands,
          RANGE(.global_size = { 1 }, .next = &(KilnVulkanExtension){ 999 }));
    FAILS(KILN_ERROR_ARGUMENT, "uniform work-groups", kiln_vulkan_dispatch, kernel, commands,
          RANGE(.global_size = { 5 }, .local_size = { 2 }));
    FAILS(KILN_ERROR_ARGUMENT, "has no work-groups", kiln_vulkan_dispatch, kernel, commands,
          RANGE(.global_size = { 1 << 20 }, .local_size = { 1 << 20 }));
    FAILS(KILN_ERROR_ARGUMENT, "32 bits", kiln_vulkan_dispatch, kernel, commands,
          RANGE(.global_size = { 2 }, .offset = { UINT32_MAX }));
    submit(fixture, 0);
}

typedef struct Printed {
    uint32_t lines;
    bool wrong;
} Printed;

static void count_line(void *user, const char *text, size_t size)
{
    Printed *printed = user;
    printed->wrong |= text[size - 1] != '\n' || strtoul(text, NULL, 10) != printed->lines++;
}

static KilnStatus chatter(Fixture *fixture, uint32_t lines, Printed *printed, KilnError *error)
{
    KilnVulkanKernel *kernel = begin(fixture, "chatter");
    SUCCEEDS(kiln_vulkan_set_value, kernel, 0, &lines, sizeof lines);
    SUCCEEDS(kiln_vulkan_dispatch, kernel, fixture->commands, RANGE(.global_size = { 1 }));
    submit(fixture, 1);
    *printed = (Printed){ 0 };
    return kiln_vulkan_finish(fixture->program, count_line, printed, error);
}

static void test_printf_overflow(Fixture *fixture)
{
    enum { RECORD_BYTES = 72, LINES_THAT_FIT = ((1 << 20) - 4) / RECORD_BYTES };
    Printed printed;
    FAILS(KILN_ERROR_MEMORY, "printf needed", chatter, fixture, LINES_THAT_FIT + 10, &printed);
    REQUIRE(printed.lines == LINES_THAT_FIT && !printed.wrong);
    SUCCEEDS(chatter, fixture, 3, &printed);
    REQUIRE(printed.lines == 3 && !printed.wrong);
}

/* Whatever one word is changed to, reading ends with a status. A sanitizer shows the rest. */
static void test_damaged_reflection(Fixture *fixture)
{
    void *code;
    SUCCEEDS(kiln_variant_inflate, fixture->variant, &code);
    uint32_t *words = code, refused = 0;
    size_t count = fixture->variant->code_size / sizeof *words;
    for (size_t i = 0; i < count; i++) {
        const uint32_t original = words[i], changes[] = { 0, original + 1, original - (1 << 16), UINT32_MAX };
        for (size_t change = 0; change < sizeof changes / sizeof *changes; change++) {
            Reflection reflection;
            size_t kept = count;
            words[i] = changes[change];
            if (reflection_read(words, count, &reflection, NULL) == KILN_OK) {
                free(reflection_strip(words, &kept, change % 2));
                free(denormals_preserve(words, &(size_t){ count }, 64));
                REQUIRE(usage_measure(words, count, &(VkSpecializationInfo){ 0 }, &(KernelUsage){ 0 }));
            } else {
                refused++;
            }
            reflection_release(&reflection);
        }
        words[i] = original;
    }
    REQUIRE(refused > 0 && refused < 4 * count);
    kiln_code_free(code);
}

int main(int argc, char **argv)
{
    Fixture *fixture = &(Fixture){ 0 };
    KilnBundle *bundle;
    REQUIRE(argc == 2);
    SUCCEEDS(kiln_bundle_open_file, argv[1], &bundle);
    create_instance(fixture);
    load(fixture, bundle);

    test_many_dispatches(fixture, 1000);
    test_many_dispatches(fixture, 2000);
    test_buffer_offset(fixture);
    test_long_buffer(fixture);
    test_mistakes(fixture);
    test_printf_overflow(fixture);
    test_damaged_reflection(fixture);

    memory_destroy_buffer(&fixture->program->device, &fixture->buffer);
    kiln_vulkan_program_destroy(fixture->program);
    vkDestroyCommandPool(fixture->device.device, fixture->pool, NULL);
    vkDestroyDevice(fixture->device.device, NULL);
    vkDestroyInstance(fixture->instance, NULL);
    kiln_bundle_close(bundle);
    return EXIT_SUCCESS;
}
