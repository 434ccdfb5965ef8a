/* kiln devices: this machine's devices, for people or as profiles. */
#include <stdio.h>

#include "driver/commands.h"
#include "driver/device/launch.h"
#include "driver/profile_json.h"
#include "driver/quote.h"
#include "target/trait.h"

enum { OPTION_JSON, OPTION_DEVICE };

static const Option options[] = {
    { OPTION_JSON, "--json", NULL, "Write their profiles, which --profile reads" },
    { OPTION_DEVICE, "--device", "DEVICE", DEVICES_CHOICE_HELP },
    { 0 },
};

static void print_summary(Arena *arena, const KilnDevice *device)
{
    KilnApi api = kiln_profile_api(device->profile);
    size_t count;
    const KilnTrait *traits = kiln_profile_traits(device->profile, &count);
    char text[TRAIT_TEXT_SIZE];
    printf("%-10s%s", device->id, quote_line(arena, kiln_profile_name(device->profile)));
    for (size_t i = 0; i < count; i++)
        if (traits[i].kind == KILN_TRAIT_API_VERSION)
            printf(": %s", trait_describe(api, &traits[i], text));

    int minor = 9;
    while (minor >= 0 &&
           !kiln_profile_has(device->profile, KILN_TRAIT_SPIRV_VERSION, NULL, KILN_MAKE_VERSION(1, minor)))
        minor--;
    if (minor >= 0)
        printf(", SPIR-V up to 1.%d\n", minor);
    else
        printf(", no SPIR-V (it needs --embed-source)\n");
}

static void print_profiles(Arena *arena, const KilnDevices *devices)
{
    Text json = { .arena = arena };
    const KilnDevice *device;
    for (size_t i = 0; (device = kiln_device(devices, i)); i++) {
        const KilnProfile *profile = device->profile;
        text_printf(&json, "%s\n    {\n      \"id\": \"%s\",\n      \"name\": %s,\n      \"api\": \"%s\"", i ? "," : "",
                    device->id, quote_json(arena, kiln_profile_name(profile)),
                    profile_json_api(kiln_profile_api(profile)));
        size_t count;
        const KilnTrait *traits = kiln_profile_traits(profile, &count);
        profile_json_write_traits(&json, traits, count, "      ");
        text_printf(&json, "\n    }");
    }
    printf("{\n  \"devices\": [%s\n  ]\n}\n", text_string(&json));
}

static Status run_devices(Arena *arena, const CommandLine *line)
{
    KilnDevices *devices;
    KilnError error;
    if (kiln_devices_open(options_value(line, OPTION_DEVICE), 0, &devices, &error) != KILN_OK)
        return report_error(STATUS_BAD_INPUT, "%s", error.message);
    if (!kiln_device(devices, 0))
        report_note("this machine has no OpenCL or Vulkan device");
    if (options_has(line, OPTION_JSON))
        print_profiles(arena, devices);
    else
        for (size_t i = 0; kiln_device(devices, i); i++)
            print_summary(arena, kiln_device(devices, i));
    kiln_devices_close(devices);
    return STATUS_DONE;
}

const Command command_devices = {
    .name = "devices",
    .usage = "[--json] [--device DEVICE]",
    .summary = "List this machine's OpenCL and Vulkan devices, or write their profiles",
    .options = options,
    .run = run_devices,
};
