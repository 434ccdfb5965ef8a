/* kiln devices: this machine's devices, for people or as profiles. */
#include <stdio.h>

#include "driver/commands.h"
#include "driver/profile_json.h"
#include "driver/quote.h"
#include "runtime/compute/devices.h"
#include "target/trait.h"

enum { OPTION_JSON, OPTION_DEVICE };

static const Option options[] = {
    { OPTION_JSON, "--json", NULL, "Write their profiles, which --profile reads" },
    { OPTION_DEVICE, "--device", "DEVICE", DEVICES_CHOICE_HELP },
    { 0 },
};

static void print_summary(Arena *arena, const Device *device)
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

static void print_profiles(Arena *arena, const Devices *devices)
{
    Text json = { .arena = arena };
    VEC_EACH(i, devices) {
        const KilnProfile *profile = devices->items[i].profile;
        text_printf(&json, "%s\n    {\n      \"id\": \"%s\",\n      \"name\": %s,\n      \"api\": \"%s\"", i ? "," : "",
                    devices->items[i].id, quote_json(arena, kiln_profile_name(profile)),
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
    Devices devices = { 0 };
    KilnError error;
    if (devices_find(arena, options_value(line, OPTION_DEVICE), false, &devices, &error) != KILN_OK)
        return report_error(STATUS_BAD_INPUT, "%s", error.message);
    if (devices.count == 0)
        report_note("this machine has no OpenCL or Vulkan device");
    if (options_has(line, OPTION_JSON))
        print_profiles(arena, &devices);
    else
        VEC_EACH(i, &devices)
            print_summary(arena, &devices.items[i]);
    return STATUS_DONE;
}

const Command command_devices = {
    .name = "devices",
    .usage = "[--json] [--device DEVICE]",
    .summary = "List this machine's OpenCL and Vulkan devices, or write their profiles",
    .options = options,
    .run = run_devices,
};
