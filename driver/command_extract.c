/* kiln extract: one variant's code, byte for byte as it went in, or as OpenCL C. */
#include "driver/bundle_file.h"
#include "driver/commands.h"
#include "driver/translation.h"
#include "driver/words.h"
#include "fatbin/format.h"

enum { OPTION_VARIANT, OPTION_SOURCE, OPTION_PARAMETER, OPTION_OUTPUT };

static const Option options[] = {
    { OPTION_VARIANT, "--variant", "N", "The variant's number in kiln list (default: 0)" },
    { OPTION_SOURCE, "--source", NULL, "Write the OpenCL C that a driver without SPIR-V gets" },
    WORDS_PARAMETER_OPTION(OPTION_PARAMETER),
    { OPTION_OUTPUT, "-o", "FILE", "Write the code here; - is standard output", OPTION_JOINED_OR_NEXT },
    { 0 },
};

static Status extract(Arena *arena, const char *path, const KilnVariant *variant, const char *build_options,
                      bool as_source, const char *output)
{
    void *inflated;
    size_t size;
    KilnError error;
    if (kiln_variant_specialize(variant, build_options, &inflated, &size, &error))
        return report_error_at(STATUS_BAD_INPUT, path, "%s", error.message);
    void *code = arena_copy(arena, inflated, size + 1);
    kiln_code_free(inflated);
    if (variant->format == KILN_FORMAT_SPIRV && as_source)
        return translation_write(arena, path, variant, code, output);
    if (variant->format == KILN_FORMAT_SPIRV) {
        size_t word_count = size / sizeof(uint32_t);
        format_order_words(code, word_count);
        if (variant->big_endian)
            format_swap_words(code, word_count);
    }
    return file_write(output, code, size) ? STATUS_DONE : STATUS_BAD_INPUT;
}

/* The first for the parameters' values. As source, that is the embedded one, or else the first module for OpenCL. */
static size_t default_variant(const KilnBundle *bundle, const char *build_options, bool as_source)
{
    size_t found = 0;
    for (size_t i = kiln_bundle_variant_count(bundle); i-- > 0;) {
        const KilnVariant *variant = kiln_bundle_variant(bundle, i);
        if (kiln_variant_check_options(variant, build_options, NULL))
            continue;
        if (as_source && variant->format == KILN_FORMAT_SOURCE)
            return i;
        if (!as_source || variant->api == KILN_OPENCL)
            found = i;
    }
    return found;
}

static Status run_extract(Arena *arena, const CommandLine *line)
{
    const char *path = line->operands.items[0], *output = options_value(line, OPTION_OUTPUT);
    const char *number = options_value(line, OPTION_VARIANT);
    uint64_t index = 0;
    if (number && !options_number("--variant", number, UINT32_MAX, &index))
        return STATUS_BAD_USAGE;
    if (!output)
        return report_error(STATUS_BAD_USAGE, "extract needs -o FILE");
    if (!file_spares_inputs(output, &path, 1))
        return STATUS_BAD_USAGE;

    KilnBundle *bundle = bundle_file_open(arena, path);
    if (!bundle)
        return STATUS_BAD_INPUT;
    size_t count = kiln_bundle_variant_count(bundle);
    bool as_source = options_has(line, OPTION_SOURCE);
    const char *build_options = words_build_options(arena, line, OPTION_PARAMETER);
    if (!number)
        index = default_variant(bundle, build_options, as_source);
    if (!number && count > 1)
        report_note("extracting variant %zu of %zu; --variant chooses another", (size_t)index, count);
    Status status =
        index < count
            ? extract(arena, path, kiln_bundle_variant(bundle, index), build_options, as_source, output)
            : report_error_at(STATUS_BAD_INPUT, path, "there is no variant %zu: the bundle has %zu, counted from 0",
                              (size_t)index, count);
    kiln_bundle_close(bundle);
    return status;
}

const Command command_extract = {
    .name = "extract",
    .usage = "BUNDLE [--variant N] [--source] [-DNAME=VALUE]... -o FILE",
    .summary = "Write one variant's SPIR-V or source to a file",
    .options = options,
    .min_operands = 1,
    .max_operands = 1,
    .run = run_extract,
};
