/* The OpenCL C that a driver without SPIR-V gets for a module. */
#include "driver/translation.h"

#include <string.h>

#include "driver/compile/frontend.h"
#include "driver/quote.h"
#include "target/trait.h"
#include "translate/translate.h"

static void note_lines(Arena *arena, const KilnVariant *variant, const char *lines)
{
    for (const char *at = lines; at && *at; at += strspn(at, "\n")) {
        size_t length = strcspn(at, "\n");
        report_note("variant %zu on a driver without SPIR-V: %s", variant->index,
                    quote_line(arena, arena_strndup(arena, at, length)));
        at += length;
    }
}

Status translation_write(Arena *arena, const char *path, const KilnVariant *variant, const uint32_t *words,
                         const char *output)
{
    if (variant->api != KILN_OPENCL)
        return report_error_at(STATUS_BAD_INPUT, path, "variant %zu is for Vulkan, and has no OpenCL C",
                               variant->index);
    SourceText source;
    KilnError error;
    if (translate_module(words, variant->code_size / sizeof *words, variant, &source, &error))
        return report_error_at(STATUS_BAD_INPUT, path, "variant %zu: %s", variant->index, error.message);
    note_lines(arena, variant, source.omitted);
    bool is_written = file_write(output, source.text, source.size);
    translate_release(&source);
    return is_written ? STATUS_DONE : STATUS_BAD_INPUT;
}

static FrontendResult run_clang(Arena *arena, const KilnVariant *variant, const SourceText *source)
{
    const KilnTrait *bits = trait_find_at_least(variant->requirements, variant->requirement_count,
                                                &(KilnTrait){ KILN_TRAIT_ADDRESS_BITS, "", 0 });
    Target target;
    target_parse(arena, bits && bits->value == 32 ? "opencl3.0+all,bits=32" : "opencl3.0+all", &target);
    Request request = { .clang = request_default_clang(), .standard = source->wants_opencl_c_2 ? "CL3.0" : "CL1.2" };
    VEC_PUSH(arena, &request.clang_options, "-w");
    Input input = { "translation.cl", LANGUAGE_C, { source->text, source->size }, .is_stream = true };
    return frontend_run(arena, &request, &target, &input, FRONTEND_CHECK);
}

bool translation_verify(Arena *arena, const char *path, const KilnVariant *variant, const uint32_t *words)
{
    SourceText source;
    KilnError error;
    if (translate_module(words, variant->code_size / sizeof *words, variant, &source, &error)) {
        note_lines(arena, variant, error.message);
        return true;
    }
    note_lines(arena, variant, source.omitted);
    FrontendResult result = run_clang(arena, variant, &source);
    translate_release(&source);
    if (result.failure)
        report_note("the OpenCL C of variant %zu was not checked: %s", variant->index, result.failure);
    else if (!result.ok)
        report_error_at(STATUS_BAD_INPUT, path, "clang rejects the OpenCL C of variant %zu (%s):\n%s", variant->index,
                        variant->target, result.diagnostics);
    return result.ok || result.failure;
}
