/* kiln select: the variant that each device gets, and why it gets no other. */
#include <stdio.h>
#include <string.h>

#include "driver/bundle_file.h"
#include "driver/commands.h"
#include "driver/device/launch.h"
#include "driver/profile_json.h"
#include "driver/quote.h"
#include "driver/words.h"

enum { OPTION_DEVICE, OPTION_PROFILE, OPTION_KERNEL, OPTION_PARAMETER, OPTION_JSON };

static const Option options[] = {
    { OPTION_DEVICE, "--device", "DEVICE", DEVICES_CHOICE_HELP },
    { OPTION_PROFILE, "--profile", "FILE", "The devices that kiln devices --json saved there; may be repeated" },
    { OPTION_KERNEL, "--kernel", "NAME", "Ask only for this kernel; may be repeated" },
    WORDS_PARAMETER_OPTION(OPTION_PARAMETER),
    { OPTION_JSON, "--json", NULL, "Print an object with an array of devices" },
    { 0 },
};

typedef Vec(KilnDevice) Devices;

typedef struct Choice {
    const KilnDevice *device;
    const Words *kernels; /* that are asked for; none stands for all */
    const char *options;
    KilnProfile *profile;       /* the device's, as the loaders see it */
    const KilnVariant *variant; /* NULL if none fits, and then error says why */
    KilnError error;
} Choice;

static bool is_translated(const Choice *choice, const KilnVariant *variant)
{
    return variant && variant->format == KILN_FORMAT_SPIRV &&
           kiln_profile_has(choice->profile, KILN_TRAIT_FEATURE, KILN_FEATURE_TRANSLATION, 0);
}

/* Why the device did not get this variant. */
static const char *reason_against(Arena *arena, const Choice *choice, const KilnVariant *variant)
{
    KilnError error;
    const KilnProfile *profile = choice->profile;
    if (kiln_variant_check_options(variant, choice->options, &error))
        return arena_strdup(arena, error.message);
    if (!choice->kernels->count &&
        (kiln_variant_check(variant, profile, &error) ||
         (variant->omitted_count && kiln_variant_check_kernel(variant, variant->omitted[0].name, profile, &error))))
        return arena_strdup(arena, error.message);
    VEC_EACH(i, choice->kernels)
        if (kiln_variant_check_kernel(variant, choice->kernels->items[i], profile, &error))
            return arena_strdup(arena, error.message);
    const char *reason = "ranks lower";
    if (!choice->variant || choice->variant->format != variant->format)
        reason = variant->format == KILN_FORMAT_SOURCE ? "source is the last resort"
                                                       : "its arguments are not those of the device's own branch";
    if (is_translated(choice, variant) && choice->variant && !is_translated(choice, choice->variant))
        reason = "embedded source comes before a translation";
    return arena_printf(arena, "variant %zu (%s) fits%s, but %s", variant->index, variant->target,
                        choice->variant ? " too" : "", reason);
}

static void print_choice(Arena *arena, const KilnBundle *bundle, const Choice *choice)
{
    const KilnDevice *device = choice->device;
    const KilnVariant *chosen = choice->variant, *variant;
    Text reasons = { .arena = arena };
    for (size_t i = 0; (variant = kiln_bundle_variant(bundle, i)); i++)
        if ((!chosen && choice->error.status != KILN_ERROR_ARGUMENT) ||
            (chosen && variant != chosen && variant->api == chosen->api))
            text_printf(&reasons, "\n  %s", quote_line(arena, reason_against(arena, choice, variant)));
    if (chosen) {
        printf("%s (%s) gets variant %zu (%s)%s%s\n", quote_line(arena, device->id),
               quote_line(arena, kiln_profile_name(device->profile)), chosen->index, quote_line(arena, chosen->target),
               is_translated(choice, chosen) ? ", translated to OpenCL C" : "", text_string(&reasons));
        return;
    }
    /* The library's own list of reasons has a limited length, so only its first line is used. */
    const char *message = choice->error.message, *heading = arena_strndup(arena, message, strcspn(message, "\n"));
    fflush(stdout);
    report_error(STATUS_BAD_INPUT, "%s: %s%s", device->id, heading, text_string(&reasons));
}

static void print_choice_json(Arena *arena, const KilnBundle *bundle, const Choice *choice)
{
    printf("    {\"id\": %s, \"name\": %s, ", quote_json(arena, choice->device->id),
           quote_json(arena, kiln_profile_name(choice->device->profile)));
    if (choice->variant)
        printf("\"variant\": %zu, \"target\": %s", choice->variant->index, quote_json(arena, choice->variant->target));
    else
        printf("\"variant\": null, \"target\": null");
    printf(", \"translated\": %s, \"reasons\": [", is_translated(choice, choice->variant) ? "true" : "false");
    const KilnVariant *variant;
    for (size_t i = 0; (variant = kiln_bundle_variant(bundle, i)); i++)
        printf("%s\n      %s", i ? "," : "",
               variant == choice->variant ? "null" : quote_json(arena, reason_against(arena, choice, variant)));
    printf("\n    ]}");
}

/* Only loading finds a -D that names no parameter. */
static bool choose(const KilnBundle *bundle, Choice *choice)
{
    const Words *kernels = choice->kernels;
    void *code = NULL;
    if (kiln_bundle_select_with_options(bundle, choice->profile, choice->options, kernels->items,
                                        kernels->count ? kernels->count : KILN_ALL_KERNELS, &choice->variant,
                                        &choice->error) ||
        (*choice->options &&
         kiln_variant_specialize(choice->variant, choice->options, &code, &(size_t){ 0 }, &choice->error)))
        choice->variant = NULL;
    kiln_code_free(code);
    return choice->variant != NULL;
}

static Status select_for_all(Arena *arena, const KilnBundle *bundle, const Devices *devices, const CommandLine *line)
{
    bool as_json = options_has(line, OPTION_JSON);
    const char *build_options = words_build_options(arena, line, OPTION_PARAMETER);
    Words kernels = { 0 };
    VEC_EACH(i, &line->uses)
        if (line->uses.items[i].option->id == OPTION_KERNEL)
            VEC_PUSH(arena, &kernels, line->uses.items[i].value);
    Status status = STATUS_DONE;
    if (as_json)
        printf("{\n  \"devices\": [\n");
    VEC_EACH(i, devices) {
        Choice choice = { .device = &devices->items[i], .kernels = &kernels, .options = build_options };
        if (kiln_profile_with_translation(choice.device->profile, &choice.profile, &choice.error))
            return report_error(STATUS_BAD_INPUT, "%s", choice.error.message);
        if (!choose(bundle, &choice))
            status = STATUS_BAD_INPUT;
        if (as_json) {
            print_choice_json(arena, bundle, &choice);
            printf("%s", i + 1 < devices->count ? ",\n" : "\n  ]\n}\n");
        } else {
            print_choice(arena, bundle, &choice);
        }
        kiln_profile_destroy(choice.profile);
    }
    return status;
}

/* A saved profile's id is its file. This machine's drivers are loaded only if they are asked about. */
static bool gather_devices(Arena *arena, const CommandLine *line, KilnDevices **found, ProfileList *saved,
                           Devices *devices)
{
    const char *choice = line->operands.count > 1 ? line->operands.items[1] : options_value(line, OPTION_DEVICE);
    KilnError error;
    if ((choice || !options_has(line, OPTION_PROFILE)) && kiln_devices_open(choice, 0, found, &error) != KILN_OK) {
        report_error(STATUS_BAD_INPUT, "%s", error.message);
        return false;
    }
    for (size_t i = 0; kiln_device(*found, i); i++)
        VEC_PUSH(arena, devices, *kiln_device(*found, i));
    VEC_EACH(i, &line->uses) {
        const OptionUse *use = &line->uses.items[i];
        uint32_t first = saved->count;
        if (use->option->id == OPTION_PROFILE && !profile_json_load(arena, use->value, saved))
            return false;
        for (uint32_t j = first; j < saved->count; j++)
            VEC_PUSH(arena, devices, (KilnDevice){ .id = use->value, .profile = saved->items[j] });
    }
    if (devices->count == 0)
        report_error(STATUS_BAD_INPUT, "this machine has no OpenCL or Vulkan device; --profile takes a saved one");
    return devices->count > 0;
}

static Status run_select(Arena *arena, const CommandLine *line)
{
    KilnBundle *bundle = bundle_file_open(arena, line->operands.items[0]);
    KilnDevices *found = NULL;
    ProfileList saved = { 0 };
    Devices devices = { 0 };
    Status status = STATUS_BAD_INPUT;
    if (bundle && gather_devices(arena, line, &found, &saved, &devices))
        status = select_for_all(arena, bundle, &devices, line);
    kiln_devices_close(found);
    profile_list_release(&saved);
    kiln_bundle_close(bundle);
    return status;
}

const Command command_select = {
    .name = "select",
    .usage = "BUNDLE [DEVICE] [--profile FILE]... [--kernel NAME]... [-DNAME=VALUE]... [--json]",
    .summary = "Show which variant of a bundle a device gets, and why",
    .details =
        "Without a device or a profile, each of this machine's devices is tried. The exit status is 1 if one of\n"
        "them cannot run all the kernels, or those that --kernel names.",
    .options = options,
    .min_operands = 1,
    .max_operands = 2,
    .run = run_select,
};
