/* kiln targets: the words of the target language, from the tables that the compiler uses; or what one target has. */
#include <stdio.h>
#include <string.h>

#include "driver/commands.h"
#include "driver/quote.h"
#include "target/tables.h"
#include "util/text.h"

enum { NAME_WIDTH = 52 };

static unsigned minor_of(uint32_t spirv_version)
{
    return spirv_version >> 8 & UINT8_MAX;
}

static void print_environments(void)
{
    puts("Environments:");
    for (const TargetEnvironment *environment = target_environments; environment->name; environment++)
        printf("  %-*sSPIR-V up to 1.%u\n", NAME_WIDTH, environment->name, minor_of(environment->default_spirv));
    printf("\nShorthands:\n  %-*s%s\n  %-*s%s\n", NAME_WIDTH, "+all",
           "the features marked below; demands those that are used", NAME_WIDTH, "+auto",
           "+all for each branch of the source, with fallbacks");
}

static void print_feature(Arena *arena, const Feature *feature)
{
    TargetApi api = feature->api == KILN_VULKAN ? TARGET_VULKAN : TARGET_OPENCL;
    Text facts = { .arena = arena };
    if (target_all_includes(api, feature))
        text_printf(&facts, "; in +all");
    if (feature->mandatory)
        text_printf(&facts, "; always from %u.%u", feature->mandatory / 10, feature->mandatory % 10);
    if (feature->optional_again)
        text_printf(&facts, " until %u.%u", feature->optional_again / 10, feature->optional_again % 10);
    if (feature->emulated)
        text_printf(&facts, "; emulated on Vulkan%s", feature->only_if_named ? " if named" : "");
    for (size_t i = 0; api == TARGET_OPENCL && !feature->emulated && feature->counterparts[i]; i++)
        text_printf(&facts, "%s%s", i ? ", " : "; on Vulkan ", feature->counterparts[i]->name);
    printf("  %-*s%s\n", facts.length ? NAME_WIDTH : 0, feature->name, facts.length ? facts.data + strlen("; ") : "");
}

static void print_features(Arena *arena, KilnApi api, const char *heading)
{
    printf("\n%s:\n", heading);
    for (size_t row = 0; row < FEATURE_COUNT; row++)
        if (feature_table[row].api == api && feature_table[row].kind != FEATURE_CORE)
            print_feature(arena, &feature_table[row]);
}

static void print_extensions(void)
{
    static const char *const fallbacks[] = {
        [TARGET_DROPPED] = "a hint, dropped without it",
        [TARGET_LOWERED] = "lowered to core SPIR-V without it",
        [TARGET_REFUSED] = "an error without it",
    };
    puts("\nSPIR-V extensions (any other in the installed grammar may be named too):");
    for (const TargetExtension *extension = target_extensions; extension->name; extension++)
        printf("  %-*s%s\n", NAME_WIDTH, extension->name, fallbacks[extension->fallback]);
}

static void print_settings(void)
{
    static const struct {
        const char *name, *meaning;
    } settings[] = {
        { "spirv=1.N", "the highest SPIR-V version" },
        { "bits=32|64", "the width of pointers and size_t" },
        { "addressing=descriptor|physical", "how Vulkan kernels reach buffers" },
        { "samplers=device|shader", "what addresses and filters images on Vulkan" },
        { "warps=emulated|native", "whether CUDA's warps are subgroups of 32" },
        { "define=NAME[=VALUE]", "a macro for this target alone" },
        { "extension=NAME", "define and demand an OpenCL extension that is not listed above" },
        { "unless=FEATURE|opencl2.0", "not for devices that have it" },
        { "no-workaround=NAME|all", "the plain code, without a workaround below" },
    };
    puts("\nSettings:");
    for (size_t i = 0; i < COUNT_OF(settings); i++)
        printf("  %-*s%s\n", NAME_WIDTH, settings[i].name, settings[i].meaning);
}

static void print_workarounds(void)
{
    enum { WORKAROUND_WIDTH = 24 };
    puts("\nWorkarounds for faults of drivers, all on by default:");
    for (size_t i = 0; i < WORKAROUND_COUNT; i++) {
        const Workaround *row = &workaround_table[i];
        printf("  %-*s%s %s: %s\n", WORKAROUND_WIDTH, row->name, row->driver, row->versions, row->fault);
        printf("  %-*skiln emits %s\n", WORKAROUND_WIDTH, "", row->remedy);
    }
}

static Status print_target(Arena *arena, const char *spec)
{
    Target target;
    const char *error = target_parse(arena, spec, &target);
    if (error)
        return report_error(STATUS_BAD_USAGE, "bad target '%.200s': %s", spec, error);
    printf("%s: %u-bit pointers, SPIR-V up to 1.%u\n", quote_line(arena, spec), target.pointer_bits,
           minor_of(target.spirv_version));
    for (size_t row = 0; row < FEATURE_COUNT; row++)
        if (target.grants[row] && target_can_name(target.api, &feature_table[row]))
            printf("  %-*s%s\n", NAME_WIDTH, feature_table[row].name,
                   target.grants[row] == TARGET_CERTAIN ? "on" : "on, demanded if used");
    VEC_EACH(i, &target.permitted)
        printf("  %-*s%s\n", NAME_WIDTH, target.permitted.items[i], "on, demanded if used");
    return STATUS_DONE;
}

static Status run_targets(Arena *arena, const CommandLine *line)
{
    if (line->operands.count)
        return print_target(arena, line->operands.items[0]);
    puts("A target is ENVIRONMENT[+FEATURE|-FEATURE]...[,SETTING=VALUE]...\n");
    print_environments();
    print_features(arena, KILN_OPENCL, "OpenCL's features");
    print_features(arena, KILN_VULKAN, "Vulkan's features (+all also has those named above)");
    print_extensions();
    print_settings();
    print_workarounds();
    return STATUS_DONE;
}

const Command command_targets = {
    .name = "targets",
    .usage = "[SPEC]",
    .summary = "List the environments, features, extensions and workarounds, or the features of one target",
    .max_operands = 1,
    .run = run_targets,
};
