/* The program through which Khronos's OpenCL conformance suite drives an offline compiler, as its
 * cl_offline_compiler-interface.txt describes. It turns the device's description into a target, and becomes kiln. */
#include <stdio.h>
#include <string.h>

#include "driver/commands.h"
#include "driver/file.h"
#include "target/tables.h"
#include "util/text.h"

enum { SOURCE = 1, OUTPUT, DEVICE_INFO, MODE, HIGHEST_MINOR = 6 };

static const Option options[] = {
    { SOURCE, "--source", "FILE", "The OpenCL C to compile" },
    { OUTPUT, "--output", "FILE", "The SPIR-V module to write" },
    { DEVICE_INFO, "--cl-device-info", "FILE", "Lines of KEY=VALUE that describe the device" },
    { MODE, "--mode", "MODE", "spir-v; kiln makes no native binaries" },
    { 0 },
};

/* The value, with a space before and after each of its words; or NULL. */
static const char *info_value(Arena *arena, const char *info, const char *key)
{
    const char *line = strstr(arena_printf(arena, "\n%s", info), arena_printf(arena, "\n%s=", key));
    if (!line)
        return NULL;
    const char *value = strchr(line, '=') + 1;
    value += *value == '"';
    return arena_printf(arena, " %.*s ", (int)strcspn(value, "\"\r\n"), value);
}

static bool info_has(Arena *arena, const char *info, const char *key, const char *word)
{
    const char *value = info_value(arena, info, key);
    return value && strstr(value, arena_printf(arena, " %s ", word));
}

/* The file lists extensions but not the features of OpenCL C 3.0, which the suite asks the device about itself. */
static const char *spec_for(Arena *arena, const char *info)
{
    const char *environment = "opencl3.0";
    for (const TargetEnvironment *known = target_environments; known->name; known++)
        if (known->api == TARGET_OPENCL && info_has(arena, info, "CL_DEVICE_VERSION",
                                                    arena_printf(arena, "OpenCL %s", known->name + strlen("opencl"))))
            environment = known->name;
    Text spec = { .arena = arena };
    text_printf(&spec, "%s+all", environment);
    for (size_t row = 0; row < FEATURE_COUNT; row++) {
        const Feature *feature = &feature_table[row];
        if (feature->kind == FEATURE_EXTENSION && target_all_includes(TARGET_OPENCL, feature) && !feature->comes_with &&
            !info_has(arena, info, "CL_DEVICE_EXTENSIONS", feature->name))
            text_printf(&spec, "-%s", feature->name);
    }
    if (info_has(arena, info, "CL_DEVICE_IMAGE_SUPPORT", "0"))
        text_printf(&spec, "-__opencl_c_images");
    if (info_has(arena, info, "CL_DEVICE_ADDRESS_BITS", "32"))
        text_printf(&spec, ",bits=32");
    for (int minor = HIGHEST_MINOR; minor >= 0; minor--)
        if (info_has(arena, info, "CL_DEVICE_IL_VERSION", arena_printf(arena, "SPIR-V_1.%d", minor)))
            return arena_printf(arena, "%s,spirv=1.%d", text_string(&spec), minor);
    return text_string(&spec);
}

static Status run(Arena *arena, const CommandLine *line)
{
    for (const Option *option = options; option->name; option++)
        if (!options_has(line, option->id))
            return report_error(STATUS_BAD_USAGE, "cl_offline_compiler needs %s %s", option->name, option->value);
    if (strcmp(options_value(line, MODE), "spir-v") != 0)
        return report_error(STATUS_BAD_USAGE, "kiln makes SPIR-V, not native code: use --mode spir-v");
    const char *info_path = options_value(line, DEVICE_INFO);
    if (!file_spares_inputs(options_value(line, OUTPUT), &info_path, 1))
        return STATUS_BAD_USAGE;
    Bytes info;
    if (!file_read_text(arena, info_path, &info))
        return STATUS_BAD_INPUT;
    const char *fixed[] = {
        "compile",
        "--emit",
        "spirv",
        "--target",
        spec_for(arena, info.data),
        "-o",
        options_value(line, OUTPUT),
        "-file",
        options_value(line, SOURCE),
    };
    Words arguments = { 0 };
    for (size_t i = 0; i < COUNT_OF(fixed); i++)
        VEC_PUSH(arena, &arguments, fixed[i]);
    VEC_EACH(i, &line->operands)
        VEC_PUSH(arena, &arguments, line->operands.items[i]);
    return commands_hand_over(arena, "kiln", &arguments);
}

int main(int argc, char **argv)
{
    Arena arena = { 0 };
    CommandLine line = { 0 };
    Status status = STATUS_BAD_USAGE;
    if (options_parse(&arena, options, &(Words){ (const char **)argv + 1, (uint32_t)argc - 1 }, &line))
        status = line.wants_help ? STATUS_DONE : run(&arena, &line);
    if (line.wants_help) {
        puts("Usage: cl_offline_compiler OPTION... -- [BUILD_OPTION]...");
        options_print_help(options);
    }
    arena_release(&arena);
    return status;
}
