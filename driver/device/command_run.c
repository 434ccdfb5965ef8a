/* kiln run: launches one kernel of a bundle, and prints or saves what it wrote. */
#include <stdio.h>
#include <string.h>

#include "driver/commands.h"
#include "driver/device/launch_line.h"
#include "driver/file.h"
#include "driver/quote.h"
#include "util/error.h"

enum { OPTION_DEVICE = LAUNCH_OPTION_COUNT, OPTION_PRINT, OPTION_SAVE, OPTION_REPEAT, OPTION_VALIDATE, OPTION_QUIET };
enum { PREVIEW_VALUES = 64, MOST_REPEATS = 1000000 };

static const Option options[] = {
    { OPTION_DEVICE, "--device", "DEVICE", DEVICES_CHOICE_HELP },
    LAUNCH_OPTIONS,
    { OPTION_PRINT, "--print", "NAME", "Print all of this buffer or image, given by name or index" },
    { OPTION_SAVE, "--save", "NAME=FILE", "Write the bytes of this buffer or image to a file" },
    { OPTION_REPEAT, "--repeat", "N", "Launch N times on the same inputs, and report the fastest" },
    { OPTION_VALIDATE, "--validate", NULL, "Fail if Vulkan's validation layers complain" },
    { OPTION_QUIET, "-q", NULL, "Do not report the device and the time" },
    { 0 },
};

typedef struct Request {
    const Argument *argument;
    const char *path; /* NULL to print it */
} Request;

typedef Vec(Request) Requests;

static Status report_failure(const KilnError *error)
{
    return report_error(error->status == KILN_ERROR_ARGUMENT ? STATUS_BAD_USAGE : STATUS_BAD_INPUT, "%s",
                        error->message);
}

/* The first device that can run the kernel. */
static KilnStatus choose_device(Arena *arena, const CommandLine *line, const KilnBundle *bundle,
                                const KilnDevices *devices, KilnQueueOptions *wishes, const KilnVariant **variant,
                                KilnError *error)
{
    error_write(error, KILN_ERROR_NO_MATCH,
                kiln_device(devices, 0) ? "no device can run the kernel"
                                        : "this machine has no OpenCL or Vulkan device");
    for (size_t i = 0; (wishes->device = kiln_device(devices, i)); i++) {
        KilnError reasons;
        KilnProfile *profile;
        KilnStatus status = kiln_profile_with_translation(wishes->device->profile, &profile, error);
        if (status)
            return status;
        status = kiln_bundle_select_with_options(bundle, profile, wishes->build_options, &line->operands.items[1], 1,
                                                 variant, &reasons);
        kiln_profile_destroy(profile);
        if (status == KILN_ERROR_NOT_FOUND)
            return launch_refuse_kernel(arena, kiln_bundle_variant(bundle, 0), line->operands.items[1], error);
        if (status == KILN_ERROR_ARGUMENT)
            *error = reasons;
        if (status == KILN_OK || status == KILN_ERROR_ARGUMENT)
            return status;
        error_append(error, "\n%s: %s", wishes->device->id, reasons.message);
    }
    return KILN_ERROR_NO_MATCH;
}

static KilnStatus read_requests(Arena *arena, const CommandLine *line, const Launch *launch, Requests *requests,
                                KilnError *error)
{
    VEC_EACH(i, &line->uses) {
        const OptionUse *use = &line->uses.items[i];
        if (use->option->id != OPTION_PRINT && use->option->id != OPTION_SAVE)
            continue;
        const char *end = use->option->id == OPTION_SAVE ? strchr(use->value, '=') : strchr(use->value, '\0');
        if (!end)
            return ERROR_SET(error, KILN_ERROR_ARGUMENT, "--save needs NAME=FILE, not '%s'", use->value);
        Request request = { .path = *end ? end + 1 : NULL };
        KilnStatus status =
            launch_find_result(launch, arena_strndup(arena, use->value, end - use->value), &request.argument, error);
        if (status)
            return status;
        VEC_PUSH(arena, requests, request);
    }
    return KILN_OK;
}

/* Whether --save would replace neither the bundle, nor an argument's @FILE, nor what another --save writes. */
static bool can_save(Arena *arena, const CommandLine *line, const Requests *requests)
{
    Words inputs = { 0 };
    VEC_PUSH(arena, &inputs, line->operands.items[0]);
    for (uint32_t i = 2; i < line->operands.count; i++) {
        const char *at = strchr(line->operands.items[i], '@');
        if (at)
            VEC_PUSH(arena, &inputs, at + 1);
    }
    Vec(FileOutput) outputs = { 0 };
    VEC_EACH(i, requests) {
        const char *path = requests->items[i].path;
        if (!path || strcmp(path, "-") == 0)
            continue;
        if (!file_spares_inputs(path, inputs.items, inputs.count))
            return false;
        VEC_PUSH(arena, &outputs, (FileOutput){ path });
    }
    return file_outputs_differ(arena, outputs.items, outputs.count);
}

static void print_values(Arena *arena, const Launch *launch, const Argument *argument, size_t most)
{
    const Scalar *scalar = argument->values.scalar;
    size_t count = argument->values.size / scalar->size;
    if (*argument->parameter->name)
        printf("%s:", quote_line(arena, argument->parameter->name));
    else
        printf("%td:", argument - launch->arguments);
    for (size_t i = 0; i < count && i < most; i++)
        printf("%s %s", i ? "," : "",
               values_format(scalar, values_bits(scalar, argument->result + i * scalar->size)).text);
    if (count > most)
        printf(", ... (%zu in all; --print shows them)", count);
    putchar('\n');
}

static bool is_writable(const KilnArgument *parameter)
{
    return parameter->kind != KILN_ARGUMENT_CONSTANT && !strstr(parameter->qualifiers, "const") &&
           strcmp(parameter->access, "read_only") != 0;
}

static Status show_results(Arena *arena, const Launch *launch, const Requests *requests)
{
    Vec(FileOutput) outputs = { 0 };
    for (uint32_t i = 0; !requests->count && i < launch->kernel->argument_count; i++) {
        const Argument *owner = &launch->arguments[launch->arguments[i].same_as];
        if (owner->result && is_writable(launch->arguments[i].parameter))
            print_values(arena, launch, owner, PREVIEW_VALUES);
    }
    VEC_EACH(i, requests) {
        const Request *request = &requests->items[i];
        Bytes content = { (const char *)request->argument->result, request->argument->values.size };
        if (request->path)
            VEC_PUSH(arena, &outputs, (FileOutput){ request->path, content });
        else
            print_values(arena, launch, request->argument, SIZE_MAX);
    }
    return file_write_all(outputs.items, outputs.count) ? STATUS_DONE : STATUS_BAD_INPUT;
}

static void warn_of_other_types(const Launch *launch)
{
    for (uint32_t i = 0; i < launch->kernel->argument_count; i++) {
        const Argument *argument = &launch->arguments[i];
        if (argument->has_other_type)
            report_warning("argument %u (%s %s) is given as %s, and gets those bits", i, argument->parameter->type_name,
                           argument->parameter->name, argument->values.scalar->name);
    }
}

static Status run_in_queue(Arena *arena, const CommandLine *line, KilnQueue *queue, const KilnVariant *variant,
                           uint64_t repeats)
{
    KilnError error;
    Launch launch;
    Requests requests = { 0 };
    if (launch_parse(arena, variant, line, 1, NULL, &launch, &error) ||
        read_requests(arena, line, &launch, &requests, &error))
        return report_failure(&error);
    if (!can_save(arena, line, &requests))
        return STATUS_BAD_USAGE;
    warn_of_other_types(&launch);

    double fastest = 0;
    for (uint64_t i = 0; i < repeats; i++) {
        if (launch_run(arena, queue, &launch, &error))
            return report_failure(&error);
        double seconds = kiln_launch_seconds(queue);
        fastest = i == 0 || seconds < fastest ? seconds : fastest;
    }
    Status status = show_results(arena, &launch, &requests);
    fflush(stdout);
    const KilnDevice *device = kiln_queue_device(queue);
    if (!options_has(line, OPTION_QUIET))
        report_note("%s took %.3f ms on %s (%s), with variant %zu (%s)", launch.kernel->name, fastest * 1e3, device->id,
                    kiln_profile_name(device->profile), variant->index, variant->target);
    return status;
}

static Status run(Arena *arena, const CommandLine *line)
{
    uint64_t repeats = 1;
    const char *repeats_text = options_value(line, OPTION_REPEAT);
    if (repeats_text && !options_number("--repeat", repeats_text, MOST_REPEATS, &repeats))
        return STATUS_BAD_USAGE;
    if (repeats == 0)
        return report_error(STATUS_BAD_USAGE, "--repeat needs at least 1");

    KilnError error;
    KilnBundle *bundle;
    KilnDevices *devices = NULL;
    KilnQueue *queue = NULL;
    const KilnVariant *variant = NULL;
    KilnQueueOptions wishes = { .flags = KILN_TIME_LAUNCHES | (options_has(line, OPTION_VALIDATE) ? KILN_VALIDATE : 0),
                                .build_options = words_build_options(arena, line, LAUNCH_PARAMETER) };
    Status status;
    if (kiln_bundle_open_file(line->operands.items[0], &bundle, &error) ||
        kiln_devices_open(options_value(line, OPTION_DEVICE), wishes.flags, &devices, &error) ||
        choose_device(arena, line, bundle, devices, &wishes, &variant, &error) ||
        kiln_queue_open(&bundle, 1, &wishes, &queue, &error))
        status = report_failure(&error);
    else
        status = run_in_queue(arena, line, queue, variant, repeats);
    kiln_queue_close(queue);
    kiln_devices_close(devices);
    kiln_bundle_close(bundle);
    return status;
}

const Command command_run = {
    .name = "run",
    .usage = "BUNDLE KERNEL [OPTION]... [ARGUMENT]...",
    .summary = "Launch a kernel of a bundle and print its results",
    .details =
        "Without --device, the first device that can run the kernel is used. Without --print or --save, the start\n"
        "of each buffer and image that the kernel may write is printed.\n"
        "\n"
        "Arguments:\n"
        "  5  -1.5  1,2,3,4                 A scalar or vector, of the parameter's type\n"
        "  uchar:1,0,0,0,float:2.5          A struct, with its padding\n"
        "  float[64]  [64]                  A buffer of zeros; the type may be left to the parameter\n"
        "  int[]:VALUES  int[64]:VALUES     A buffer as long as its values, or filled by repeating them\n"
        "  @FILE  alias(0)  null            A file's bytes; the buffer of argument 0; a null pointer\n"
        "  alias(0,256)                     The buffer of argument 0, from byte 256 on\n"
        "  local:256                        Local memory, in bytes\n"
        "  image2d(4x2,rgba,float)[:VALUES] An image; also image1d[_buffer|_array], image2d_array, image3d\n"
        "  sampler(normalized,clamp,linear) A sampler\n"
        "\n"
        "Values: 1,-2,0xff,1.5e3  bytes:00ff10  step(FIRST,STEP)  random(SEED[,LOW,HIGH])  @FILE",
    .options = options,
    .min_operands = 2,
    .max_operands = UINT32_MAX,
    .run = run,
};
