/* kiln list: all that a bundle says about itself, without inflating any code. */
#include <stdio.h>
#include <string.h>

#include "driver/bundle_file.h"
#include "driver/commands.h"
#include "driver/needs.h"
#include "driver/profile_json.h"
#include "driver/quote.h"
#include "target/trait.h"

enum { OPTION_JSON };

static const Option options[] = {
    { OPTION_JSON, "--json", NULL, "Print an object with the metadata and an array of variants" },
    { 0 },
};

static const struct {
    const char *name, *address_space;
} argument_kinds[] = {
    [KILN_ARGUMENT_VALUE] = { "value", "private" },
    [KILN_ARGUMENT_GLOBAL] = { "pointer", "global" },
    [KILN_ARGUMENT_CONSTANT] = { "pointer", "constant" },
    [KILN_ARGUMENT_LOCAL] = { "pointer", "local" },
    [KILN_ARGUMENT_IMAGE] = { "image", "global" },
    [KILN_ARGUMENT_SAMPLER] = { "sampler", "private" },
    [KILN_ARGUMENT_PIPE] = { "pipe", "global" },
    [KILN_ARGUMENT_QUEUE] = { "queue", "private" },
    { "unknown", "unknown" },
};

static size_t row_of(const KilnArgument *argument)
{
    return argument->kind <= KILN_ARGUMENT_QUEUE ? argument->kind : KILN_ARGUMENT_QUEUE + 1;
}

static const char *format_name(KilnFormat format)
{
    if (format == KILN_FORMAT_SPIRV)
        return "spirv";
    return format == KILN_FORMAT_SOURCE ? "source" : "unknown";
}

/* ---- For people ---- */

static void add_word(Text *text, const char *word)
{
    if (*word)
        text_printf(text, "%s%s", text->length ? " " : "", word);
}

/* As it was declared, as nearly as the bundle knows. */
static const char *declaration_of(Arena *arena, const KilnArgument *argument)
{
    Text text = { .arena = arena };
    const char *kind = argument_kinds[row_of(argument)].name;
    if (strcmp(kind, "pointer") == 0)
        add_word(&text, argument_kinds[row_of(argument)].address_space);
    if (strcmp(argument->access, "none") != 0)
        add_word(&text, argument->access);
    add_word(&text, argument->qualifiers);
    add_word(&text, *argument->type_name ? argument->type_name : kind);
    add_word(&text, argument->name);
    return text_string(&text);
}

static void print_line(Arena *arena, const char *label, const char *text)
{
    if (*text)
        printf("  %-10s%s\n", label, quote_line(arena, text));
}

static void print_kernel(Arena *arena, const KilnKernel *kernel)
{
    Text text = { .arena = arena };
    text_printf(&text, "%s(", kernel->name);
    for (size_t i = 0; i < kernel->argument_count; i++)
        text_printf(&text, "%s%s", i ? ", " : "", declaration_of(arena, kernel->arguments[i]));
    text_printf(&text, ")");
    add_word(&text, kernel->attributes);
    const uint32_t *size = kernel->required_size;
    if (size[0] && !*kernel->attributes)
        text_printf(&text, " reqd_work_group_size(%u,%u,%u)", size[0], size[1], size[2]);
    print_line(arena, "kernel", text_string(&text));
}

/* What each kernel of the variant requires. */
static KilnRequirements shared_requirements(Arena *arena, const KilnVariant *variant)
{
    KilnRequirements first = kiln_variant_requirements(variant, 0);
    KilnTrait *traits = ARENA_ARRAY(arena, KilnTrait, first.count);
    size_t count = 0;
    for (size_t i = 0; i < first.count; i++) {
        bool is_shared = true;
        for (size_t j = 1; is_shared && j < variant->kernel_count; j++) {
            KilnRequirements other = kiln_variant_requirements(variant, j);
            is_shared = trait_is_included(other.traits, other.count, &first.traits[i]);
        }
        if (is_shared)
            traits[count++] = first.traits[i];
    }
    return (KilnRequirements){ traits, count };
}

static void print_kernels(Arena *arena, const KilnVariant *variant)
{
    KilnRequirements shared = shared_requirements(arena, variant);
    for (size_t i = 0; i < variant->kernel_count; i++) {
        print_kernel(arena, variant->kernels[i]);
        print_line(arena, "  needs", needs_list(arena, variant->api, kiln_variant_requirements(variant, i), &shared));
    }
    for (size_t i = 0; i < variant->omitted_count; i++)
        print_line(arena, "omits", arena_printf(arena, "%s: %s", variant->omitted[i].name, variant->omitted[i].reason));
}

static const char *declaration_of_parameter(Arena *arena, const KilnParameter *parameter)
{
    Text text = { .arena = arena };
    add_word(&text, parameter->type_name);
    add_word(&text, parameter->name);
    text_printf(&text, " = %s", parameter->value);
    for (size_t i = 0; i < parameter->value_count; i++)
        text_printf(&text, "%s%s%s", i ? ", " : ", of ", parameter->values[i], i ? "" : " (the default)");
    return text_string(&text);
}

static void print_bundle(Arena *arena, const KilnBundle *bundle)
{
    const char *key;
    for (size_t i = 0; (key = kiln_bundle_metadata_key(bundle, i)); i++)
        printf("meta %s=%s\n", quote_line(arena, key), quote_line(arena, kiln_bundle_metadata(bundle, key)));
    const KilnVariant *variant;
    for (size_t i = 0; (variant = kiln_bundle_variant(bundle, i)); i++) {
        printf("variant %zu: %s (%s, %zu bytes%s%s)\n", i, quote_line(arena, variant->target),
               format_name(variant->format), variant->code_size, variant->library ? ", a library" : "",
               variant->unvalidated ? ", not validated" : "");
        print_line(arena, "producer", variant->producer);
        print_line(arena, "options", variant->build_options);
        print_line(arena, "driver", variant->driver_options);
        for (size_t j = 0; j < variant->parameter_count; j++)
            print_line(arena, "parameter", declaration_of_parameter(arena, variant->parameters[j]));
        print_line(arena, "requires",
                   needs_list(arena, variant->api, kiln_variant_requirements(variant, SIZE_MAX), NULL));
        print_kernels(arena, variant);
    }
    Words lines = needs_at_least(arena, bundle);
    VEC_EACH(i, &lines)
        puts(quote_line(arena, lines.items[i]));
}

/* ---- For programs ---- */

static const char *boolean(bool value)
{
    return value ? "true" : "false";
}

static void write_argument(Text *json, const KilnArgument *argument)
{
    Arena *arena = json->arena;
    text_printf(json, "{\"name\": %s, \"kind\": \"%s\", \"type\": %s, \"base_type\": %s, ",
                quote_json(arena, argument->name), argument_kinds[row_of(argument)].name,
                quote_json(arena, argument->type_name), quote_json(arena, argument->base_type_name));
    text_printf(json, "\"address_space\": \"%s\", \"size\": %u, \"access\": %s, \"qualifiers\": %s}",
                argument_kinds[row_of(argument)].address_space, argument->size, quote_json(arena, argument->access),
                quote_json(arena, argument->qualifiers));
}

static void write_sizes(Text *json, const char *key, const uint32_t *sizes)
{
    if (sizes[0])
        text_printf(json, "          \"%s\": [%u, %u, %u],\n", key, sizes[0], sizes[1], sizes[2]);
    else
        text_printf(json, "          \"%s\": null,\n", key);
}

static void write_requirements(Text *json, const KilnVariant *variant, size_t kernel, const char *indent)
{
    KilnRequirements requirements = kiln_variant_requirements(variant, kernel);
    text_printf(json, "%s\"requirements\": {\n%s  \"api\": \"%s\"", indent, indent, profile_json_api(variant->api));
    profile_json_write_traits(json, requirements.traits, requirements.count, arena_printf(json->arena, "%s  ", indent));
    text_printf(json, "\n%s},\n", indent);
}

static void write_kernel(Text *json, const KilnVariant *variant, size_t index)
{
    const KilnKernel *kernel = variant->kernels[index];
    text_printf(json, "        {\n          \"name\": %s,\n          \"attributes\": %s,\n",
                quote_json(json->arena, kernel->name), quote_json(json->arena, kernel->attributes));
    write_sizes(json, "required_size", kernel->required_size);
    write_sizes(json, "size_hint", kernel->size_hint);
    text_printf(json, "          \"required_subgroup_size\": %u,\n", kernel->required_subgroup_size);
    text_printf(json, "          \"uniform_work_groups\": %s,\n", boolean(kernel->uniform_work_groups));
    write_requirements(json, variant, index, "          ");
    text_printf(json, "          \"arguments\": [");
    for (size_t i = 0; i < kernel->argument_count; i++) {
        text_printf(json, "%s\n            ", i ? "," : "");
        write_argument(json, kernel->arguments[i]);
    }
    text_printf(json, "\n          ]\n        }");
}

static void write_parameter(Text *json, const KilnParameter *parameter)
{
    Arena *arena = json->arena;
    text_printf(json, "{\"name\": %s, \"value\": %s, ", quote_json(arena, parameter->name),
                quote_json(arena, parameter->value));
    if (!parameter->value_count)
        text_printf(json, "\"type\": %s, \"spec_id\": %u}", quote_json(arena, parameter->type_name),
                    parameter->spec_id);
    for (size_t i = 0; i < parameter->value_count; i++)
        text_printf(json, "%s%s%s", i ? ", " : "\"values\": [", quote_json(arena, parameter->values[i]),
                    i + 1 < parameter->value_count ? "" : "]}");
}

static void write_variant(Text *json, const KilnVariant *variant)
{
    const struct {
        const char *key, *value;
    } strings[] = {
        { "target", variant->target },
        { "api", profile_json_api(variant->api) },
        { "format", format_name(variant->format) },
        { "producer", variant->producer },
        { "build_options", variant->build_options },
        { "driver_options", variant->driver_options },
    };
    text_printf(json, "    {\n      \"index\": %zu,\n", variant->index);
    for (size_t i = 0; i < COUNT_OF(strings); i++)
        text_printf(json, "      \"%s\": %s,\n", strings[i].key, quote_json(json->arena, strings[i].value));
    text_printf(json, "      \"size\": %zu,\n      \"library\": %s,\n      \"validated\": %s,\n", variant->code_size,
                boolean(variant->library), boolean(variant->format == KILN_FORMAT_SPIRV && !variant->unvalidated));
    write_requirements(json, variant, SIZE_MAX, "      ");
    text_printf(json, "      \"parameters\": [");
    for (size_t i = 0; i < variant->parameter_count; i++) {
        text_printf(json, "%s", i ? ", " : "");
        write_parameter(json, variant->parameters[i]);
    }
    text_printf(json, "],\n      \"omitted\": {");
    for (size_t i = 0; i < variant->omitted_count; i++)
        text_printf(json, "%s%s: %s", i ? ", " : "", quote_json(json->arena, variant->omitted[i].name),
                    quote_json(json->arena, variant->omitted[i].reason));
    text_printf(json, "},\n      \"kernels\": [");
    for (size_t i = 0; i < variant->kernel_count; i++) {
        text_printf(json, "%s\n", i ? "," : "");
        write_kernel(json, variant, i);
    }
    text_printf(json, "\n      ]\n    }");
}

static void print_json(Arena *arena, const KilnBundle *bundle)
{
    printf("{\n  \"metadata\": {");
    const char *key;
    for (size_t i = 0; (key = kiln_bundle_metadata_key(bundle, i)); i++)
        printf("%s%s: %s", i ? ", " : "", quote_json(arena, key), quote_json(arena, kiln_bundle_metadata(bundle, key)));
    printf("},\n  \"variants\": [");
    for (size_t i = 0; i < kiln_bundle_variant_count(bundle); i++) {
        Arena scratch = { 0 };
        Text json = { .arena = &scratch };
        write_variant(&json, kiln_bundle_variant(bundle, i));
        printf("%s\n%s", i ? "," : "", text_string(&json));
        arena_release(&scratch);
    }
    printf("\n  ]\n}\n");
}

static Status run_list(Arena *arena, const CommandLine *line)
{
    KilnBundle *bundle = bundle_file_open(arena, line->operands.items[0]);
    if (!bundle)
        return STATUS_BAD_INPUT;
    if (options_has(line, OPTION_JSON))
        print_json(arena, bundle);
    else
        print_bundle(arena, bundle);
    kiln_bundle_close(bundle);
    return STATUS_DONE;
}

const Command command_list = {
    .name = "list",
    .usage = "BUNDLE [--json]",
    .summary = "Show a bundle's variants, their requirements and their kernels",
    .options = options,
    .min_operands = 1,
    .max_operands = 1,
    .run = run_list,
};
