/* kiln bundle: packs SPIR-V modules from any producer, and the variants of other bundles, into one bundle. */
#include <spirv/unified1/spirv.h>
#include <string.h>

#include "driver/bundle_file.h"
#include "driver/commands.h"
#include "driver/profile_json.h"
#include "driver/variants.h"
#include "fatbin/bundle.h"
#include "fatbin/writer.h"
#include "module/requirements.h"
#include "module/signatures.h"
#include "module/validate.h"
#include "target/trait.h"
#include "util/map.h"

enum { OPTION_OUTPUT, OPTION_META, OPTION_NO_VALIDATE, OPTION_MIXED };

static const Option options[] = {
    { OPTION_OUTPUT, "-o", "FILE", "Write the bundle here; - is standard output", OPTION_JOINED_OR_NEXT },
    { OPTION_META, "--meta", "KEY=VALUE", "Record this in the bundle, in place of what the inputs say" },
    { OPTION_NO_VALIDATE, "--no-validate", NULL, "Take SPIR-V without validating it, and record that" },
    { OPTION_MIXED, "--mixed-kernels", NULL, "Take inputs that have different kernels" },
    { 0 },
};

typedef struct Contents {
    Arena *arena;
    bool validates, may_mix;
    Vec(WriterVariant) variants;
    Words origins; /* for each variant, its file */
    Vec(WriterMetadata) metadata;
    Map given;                /* the keys of --meta */
    Map merged;               /* the inputs' values, by key */
    Vec(KilnBundle *) inputs; /* open until the descriptions that they own are written */
} Contents;

static Status add_given_metadata(Contents *contents, const CommandLine *line)
{
    VEC_EACH(i, &line->uses) {
        if (line->uses.items[i].option->id != OPTION_META)
            continue;
        const char *entry = line->uses.items[i].value, *equals = strchr(entry, '=');
        if (!equals || equals == entry)
            return report_error(STATUS_BAD_USAGE, "--meta needs KEY=VALUE, not '%s'", entry);
        *map_slot_bytes(contents->arena, &contents->given, entry, equals - entry) = contents;
        VEC_PUSH(contents->arena, &contents->metadata,
                 (WriterMetadata){ arena_strndup(contents->arena, entry, equals - entry), equals + 1 });
    }
    return STATUS_DONE;
}

static bool merge_metadata(Contents *contents, const char *path, const KilnBundle *bundle)
{
    const char *key;
    for (size_t i = 0; (key = kiln_bundle_metadata_key(bundle, i)); i++) {
        if (map_get_bytes(&contents->given, key, strlen(key)))
            continue;
        const char *value = kiln_bundle_metadata(bundle, key);
        void **earlier = map_slot_bytes(contents->arena, &contents->merged, key, strlen(key));
        if (*earlier && strcmp(*earlier, value) != 0) {
            report_error_at(STATUS_BAD_INPUT, path,
                            "its metadata '%s' differs from an earlier input's; choose a value with --meta", key);
            return false;
        }
        *earlier = (void *)value;
        VEC_PUSH(contents->arena, &contents->metadata, (WriterMetadata){ key, value });
    }
    return true;
}

static bool add_bundle(Contents *contents, const char *path, Bytes content)
{
    KilnBundle *bundle = bundle_file_parse(path, content);
    if (!bundle)
        return false;
    VEC_PUSH(contents->arena, &contents->inputs, bundle);
    const KilnVariant *variant;
    for (size_t i = 0; (variant = kiln_bundle_variant(bundle, i)); i++) {
        const void *code = bundle_file_inflate(contents->arena, path, variant);
        if (!code)
            return false;
        VEC_PUSH(contents->arena, &contents->variants, (WriterVariant){ *variant, code });
        VEC_PUSH(contents->arena, &contents->origins, path);
    }
    return merge_metadata(contents, path, bundle);
}

static bool is_valid(Arena *arena, const char *path, KilnApi api, const uint32_t *words, size_t count)
{
    Validation validation = validate_module(arena, api == KILN_VULKAN ? TARGET_VULKAN : TARGET_OPENCL, 0, words, count);
    if (validation.verdict == VALIDATION_PASSED)
        return true;
    report_error_at(STATUS_BAD_INPUT, path, "%s", validation.message);
    report_note("--no-validate would bundle it regardless");
    return false;
}

static bool add_module(Contents *contents, const char *path, Bytes content)
{
    enum { GENERATOR_WORD = 2 };
    Arena *arena = contents->arena;
    uint32_t *words = arena_copy(arena, content.data, content.size);
    size_t count = content.size / sizeof *words;
    KilnVariant variant = { .format = KILN_FORMAT_SPIRV,
                            .code_size = content.size,
                            .unvalidated = !contents->validates };
    variant.big_endian = (unsigned char)content.data[0] == SpvMagicNumber >> 24;
    if (words[0] != SpvMagicNumber)
        format_swap_words(words, count);

    Requirements requirements;
    const char *problem = content.size % sizeof *words ? "its size is not a whole number of words"
                                                       : requirements_read(arena, words, count, &requirements);
    if (problem) {
        report_error_at(STATUS_BAD_INPUT, path, "%s", problem);
        return false;
    }
    if (contents->validates && !is_valid(arena, path, requirements.api, words, count))
        return false;
    variant.api = requirements.api;
    variant.target = profile_json_api(requirements.api);
    variant.producer = arena_printf(arena, "SPIR-V generator %u, version %u", words[GENERATOR_WORD] >> 16,
                                    words[GENERATOR_WORD] & UINT16_MAX);
    signatures_read(arena, words, count, &variant);
    requirements_describe(arena, &requirements, &variant);
    /* On Vulkan, they may be the loader's to set. */
    ParameterList constants =
        variant.api == KILN_OPENCL ? variants_list_constants(arena, words, count) : (ParameterList){ 0 };
    variant.parameters = constants.items;
    variant.parameter_count = constants.count;
    VEC_PUSH(arena, &contents->variants, (WriterVariant){ variant, words });
    VEC_PUSH(arena, &contents->origins, path);
    return true;
}

static bool add_file(Contents *contents, const char *path)
{
    Bytes content;
    if (!file_read(contents->arena, path, &content))
        return false;
    uint32_t magic = 0;
    if (content.size >= sizeof magic)
        memcpy(&magic, content.data, sizeof magic);
    if (magic == SpvMagicNumber || magic == __builtin_bswap32(SpvMagicNumber))
        return add_module(contents, path, content);
    if (memcmp(&magic, FORMAT_MAGIC, sizeof magic) == 0)
        return add_bundle(contents, path, content);
    report_error_at(STATUS_BAD_INPUT, path, "this is neither a SPIR-V module nor a bundle");
    return false;
}

/* Whether some variant of the same file and API as `within` has the kernel. */
static bool file_has_kernel(const Contents *contents, uint32_t within, const char *name)
{
    KilnApi api = contents->variants.items[within].description.api;
    for (uint32_t i = within;
         i < contents->origins.count && contents->origins.items[i] == contents->origins.items[within]; i++) {
        const KilnVariant *variant = &contents->variants.items[i].description;
        if (variant->api == api && kiln_variant_kernel(variant, name))
            return true;
    }
    return false;
}

static bool check_none_hidden(const Contents *contents, uint32_t having, uint32_t other)
{
    const KilnVariant *variant = &contents->variants.items[having].description;
    for (size_t i = 0; i < variant->kernel_count; i++) {
        if (file_has_kernel(contents, other, variant->kernels[i]->name))
            continue;
        report_error(STATUS_BAD_INPUT,
                     "'%s' has the kernel '%s' for %s and '%s' does not, but a device gets only one variant",
                     contents->origins.items[having], variant->kernels[i]->name, trait_api_name(variant->api),
                     contents->origins.items[other]);
        report_note("compile the sources together to link them; --mixed-kernels would bundle these regardless");
        return false;
    }
    return true;
}

static const KilnKernel *differing_kernel(const KilnVariant *first, const KilnVariant *second)
{
    for (size_t i = 0, index = 0; i < first->kernel_count; i++) {
        index = kernels_find(second, first->kernels[i]->name, index);
        if (index < second->kernel_count && !branch_has_same_arguments(first->kernels[i], second->kernels[index]))
            return first->kernels[i];
    }
    return NULL;
}

/* The variants of one file were compared when it was made, so each file's first for the API stands for it. */
static bool compare_kernels(const Contents *contents, KilnApi api)
{
    uint32_t first = 0;
    const char *previous = NULL;
    VEC_EACH(i, &contents->variants) {
        const KilnVariant *variant = &contents->variants.items[i].description;
        if (variant->api != api || contents->origins.items[i] == previous)
            continue;
        first = previous ? first : i;
        previous = contents->origins.items[i];
        if (!check_none_hidden(contents, first, i) || !check_none_hidden(contents, i, first))
            return false;
        const KilnKernel *kernel = differing_kernel(&contents->variants.items[first].description, variant);
        if (kernel)
            report_warning(
                "the kernel '%s' has different signatures in '%s' and '%s', so the host must ask which variant it got",
                kernel->name, contents->origins.items[first], previous);
    }
    return true;
}

static Status write_bundle(Contents *contents, const Words *paths, const char *output)
{
    VEC_EACH(i, paths) {
        uint32_t bundle_count = contents->inputs.count;
        if (!add_file(contents, paths->items[i]))
            return STATUS_BAD_INPUT;
        /* A bundle may be added to in place. */
        if (contents->inputs.count == bundle_count && !file_spares_inputs(output, &paths->items[i], 1))
            return STATUS_BAD_USAGE;
    }
    if (!contents->may_mix && !(compare_kernels(contents, KILN_OPENCL) && compare_kernels(contents, KILN_VULKAN)))
        return STATUS_BAD_INPUT;
    WriterInput input = { contents->variants.items, contents->variants.count, contents->metadata.items,
                          contents->metadata.count };
    const void *data;
    size_t size;
    KilnError error;
    if (writer_write(contents->arena, &input, &data, &size, &error) != KILN_OK)
        return report_error(STATUS_BAD_INPUT, "%s", error.message);
    variants_warn_of_hidden(data, size, (const void *const *)contents->origins.items);
    return file_write(output, data, size) ? STATUS_DONE : STATUS_BAD_INPUT;
}

static Status run_bundle(Arena *arena, const CommandLine *line)
{
    const char *output = options_value(line, OPTION_OUTPUT);
    if (!output)
        return report_error(STATUS_BAD_USAGE, "bundle needs -o FILE");
    if (!file_spares_inputs(output, line->response_files.items, line->response_files.count))
        return STATUS_BAD_USAGE;
    Contents contents = { .arena = arena,
                          .validates = !options_has(line, OPTION_NO_VALIDATE),
                          .may_mix = options_has(line, OPTION_MIXED) };
    Status status = add_given_metadata(&contents, line);
    if (status == STATUS_DONE)
        status = write_bundle(&contents, &line->operands, output);
    VEC_EACH(i, &contents.inputs)
        kiln_bundle_close(contents.inputs.items[i]);
    return status;
}

const Command command_bundle = {
    .name = "bundle",
    .usage = "FILE... -o FILE",
    .summary = "Pack SPIR-V modules and the variants of other bundles into one bundle",
    .details = "Variants keep the order of the files. A module's requirements and kernels are read from the module.",
    .options = options,
    .min_operands = 1,
    .max_operands = UINT32_MAX,
    .takes_response_files = true,
    .run = run_bundle,
};
