/* Selection follows what an application enables, and kiln adds its features to the application's own.
 *
 * usage: vulkan_features BUNDLE, whose variant 0 is bare and whose variant 1 needs shaderInt8 and shaderInt64 */
#include <kiln/vulkan.h>

#include "runtime/vulkan/switches.h"
#include "target/features.h"
#include "tests/bundle/support.h"

typedef struct Setting {
    const KilnBundle *bundle;
    uint32_t version;
    VkPhysicalDevice device;
} Setting;

static size_t selected(const Setting *setting, const VkDeviceCreateInfo *info)
{
    KilnProfile *profile;
    const KilnVariant *variant;
    REQUIRE(kiln_vulkan_profile(setting->device, setting->version, info, &profile, NULL) == KILN_OK);
    REQUIRE(kiln_bundle_select(setting->bundle, profile, &variant, NULL) == KILN_OK);
    kiln_profile_destroy(profile);
    return variant->index;
}

/* The validation layers, which the caller switches on, judge the result. */
static void enable_and_create(const Setting *setting, VkDeviceCreateInfo info)
{
    const char *own_extension = VK_KHR_PUSH_DESCRIPTOR_EXTENSION_NAME;
    const float priority = 1;
    VkDeviceQueueCreateInfo queue = { VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, .queueCount = 1,
                                      .pQueuePriorities = &priority };
    info.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO;
    info.queueCreateInfoCount = info.enabledExtensionCount = 1;
    info.pQueueCreateInfos = &queue;
    info.ppEnabledExtensionNames = &own_extension;
    bool has_own_features = info.pEnabledFeatures;
    REQUIRE(selected(setting, &info) == 0);

    KilnVulkanFeatures *features;
    REQUIRE(kiln_vulkan_features_create(setting->bundle, setting->device, setting->version, &features, NULL) ==
            KILN_OK);
    kiln_vulkan_features_enable(features, &info);
    kiln_vulkan_features_enable(features, &info);
    REQUIRE(selected(setting, &info) == 1);
    REQUIRE(switch_has_extension(&info, own_extension));
    REQUIRE(switch_has_extension(&info, "VK_KHR_shader_float16_int8") == (setting->version == VK_API_VERSION_1_1));
    REQUIRE(!has_own_features || info.pEnabledFeatures->robustBufferAccess);

    VkDevice device;
    REQUIRE(vkCreateDevice(setting->device, &info, NULL, &device) == VK_SUCCESS);
    vkDestroyDevice(device, NULL);
    kiln_vulkan_features_destroy(features);
}

static void test_version(const KilnBundle *bundle, uint32_t version)
{
    VkApplicationInfo application = { VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = version };
    VkInstanceCreateInfo info = { VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application };
    VkInstance instance;
    Setting setting = { bundle, version };
    uint32_t count = 1;
    REQUIRE(vkCreateInstance(&info, NULL, &instance) == VK_SUCCESS);
    REQUIRE(vkEnumeratePhysicalDevices(instance, &count, &setting.device) >= VK_SUCCESS && count == 1);
    REQUIRE(selected(&setting, NULL) == 1);

    enable_and_create(&setting, (VkDeviceCreateInfo){ 0 });
    const VkPhysicalDeviceFeatures robust = { .robustBufferAccess = VK_TRUE };
    enable_and_create(&setting, (VkDeviceCreateInfo){ .pEnabledFeatures = &robust });
    REQUIRE(!robust.shaderInt64);
    if (version >= VK_API_VERSION_1_2) {
        VkPhysicalDeviceVulkan12Features gathered = { VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES };
        VkPhysicalDeviceFeatures2 basic = { VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &gathered };
        enable_and_create(&setting, (VkDeviceCreateInfo){ .pNext = &basic });
        REQUIRE(gathered.shaderInt8 && basic.features.shaderInt64 && !gathered.shaderFloat16);
    }
    vkDestroyInstance(instance, NULL);
}

int main(int argc, char **argv)
{
    KilnBundle *bundle;
    REQUIRE(argc == 2 && kiln_bundle_open_file(argv[1], &bundle, NULL) == KILN_OK);
    test_version(bundle, VK_API_VERSION_1_1);
    test_version(bundle, VK_API_VERSION_1_3);
    kiln_bundle_close(bundle);
    return 0;
}
