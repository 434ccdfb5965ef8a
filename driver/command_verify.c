/* kiln verify: every checksum, and the validity of every module. */
#include <stdio.h>

#include "driver/bundle_file.h"
#include "driver/commands.h"
#include "driver/quote.h"
#include "driver/translation.h"
#include "fatbin/bundle.h"
#include "module/requirements.h"
#include "module/validate.h"
#include "target/trait.h"

/* That of the variant's target, or 0 if the module came ready made. */
static uint32_t api_version_of(Arena *arena, const KilnVariant *variant)
{
    Target target;
    return target_parse(arena, variant->target, &target) ? 0 : target.api_version;
}

/* Selection trusts the directory, so it must not understate what the module declares. Returns NULL or a sentence. */
static const char *check_requirements(Arena *arena, const KilnVariant *variant, const uint32_t *words, size_t count)
{
    Requirements requirements;
    const char *problem = requirements_read(arena, words, count, &requirements);
    if (problem)
        return problem;
    if (requirements.api != variant->api)
        return arena_printf(arena, "its module is for %s", trait_api_name(requirements.api));
    VEC_EACH(i, &requirements.traits) {
        const KilnTrait *trait = &requirements.traits.items[i];
        /* A later release may derive more features and limits than the bundle's writer knew of. */
        if (trait->kind == KILN_TRAIT_FEATURE || trait->kind == KILN_TRAIT_LIMIT)
            continue;
        const KilnTrait *found = trait_find_at_least(variant->requirements, variant->requirement_count, trait);
        char text[TRAIT_TEXT_SIZE];
        if (!found || found->value != trait->value)
            return arena_printf(arena, "its requirements omit %s", trait_describe(variant->api, trait, text));
    }
    return NULL;
}

static Validation validate_code(Arena *arena, const KilnVariant *variant, const uint32_t *words, size_t count)
{
    TargetApi api = variant->api == KILN_VULKAN ? TARGET_VULKAN : TARGET_OPENCL;
    return validate_module(arena, api, api_version_of(arena, variant), words, count);
}

/* The loaders hand a driver kernels one at a time. Returns NULL or a sentence. */
static const char *check_kernels_alone(Arena *arena, const KilnVariant *variant, const uint32_t *words)
{
    const char *problem = NULL;
    for (size_t i = 0; !problem && !variant->library && i < variant->kernel_count; i++) {
        const char *name = variant->kernels[i]->name;
        Arena scratch = { 0 };
        KilnError error;
        void *cut;
        size_t size;
        if (kiln_variant_cut(variant, words, &name, 1, &cut, &size, &error))
            return arena_strdup(arena, error.message);
        Validation validation = size == variant->code_size
                                    ? (Validation){ VALIDATION_PASSED }
                                    : validate_code(&scratch, variant, cut, size / sizeof *words);
        if (validation.verdict != VALIDATION_PASSED)
            problem = arena_printf(arena, "when it is cut down to the kernel %s, %s", name, validation.message);
        kiln_code_free(cut);
        arena_release(&scratch);
    }
    return problem;
}

static bool verify_module(Arena *arena, const char *path, const KilnVariant *variant)
{
    const uint32_t *words = bundle_file_inflate(arena, path, variant);
    if (!words)
        return false;
    size_t count = variant->code_size / sizeof *words;
    const char *problem = check_requirements(arena, variant, words, count);
    const char *verdict = "is wrongly described";
    if (!problem) {
        Validation validation = validate_code(arena, variant, words, count);
        problem =
            validation.verdict == VALIDATION_PASSED ? check_kernels_alone(arena, variant, words) : validation.message;
        verdict = validation.verdict == VALIDATION_IMPOSSIBLE ? "cannot be validated" : "is invalid";
    }
    if (problem)
        report_error_at(STATUS_BAD_INPUT, path, "variant %zu (%s)%s %s: %s", variant->index, variant->target,
                        variant->unvalidated ? ", which was written under --no-validate," : "", verdict, problem);
    return !problem && (variant->api != KILN_OPENCL || translation_verify(arena, path, variant, words));
}

static bool verify_bundle(Arena *arena, const char *path, const KilnBundle *bundle)
{
    KilnError error;
    if (kiln_bundle_verify(bundle, &error) != KILN_OK) {
        report_error_at(STATUS_BAD_INPUT, path, "%s", error.message);
        return false;
    }
    bool is_sound = true;
    size_t count = kiln_bundle_variant_count(bundle);
    for (size_t i = 0; i < count; i++) {
        const KilnVariant *variant = kiln_bundle_variant(bundle, i);
        Arena scratch = { 0 };
        if (!code_is_understood(variant))
            report_note("variant %zu of %s needs a newer kiln, so only its bytes were checked", i, path);
        else if (variant->format == KILN_FORMAT_SPIRV)
            is_sound &= verify_module(&scratch, path, variant);
        arena_release(&scratch);
    }
    if (is_sound)
        printf("%s: %zu variant%s, intact and valid\n", quote_line(arena, path), count, count == 1 ? "" : "s");
    return is_sound;
}

static Status run_verify(Arena *arena, const CommandLine *line)
{
    bool all_sound = true;
    VEC_EACH(i, &line->operands) {
        KilnBundle *bundle = bundle_file_open(arena, line->operands.items[i]);
        all_sound &= bundle && verify_bundle(arena, line->operands.items[i], bundle);
        kiln_bundle_close(bundle);
    }
    return all_sound ? STATUS_DONE : STATUS_BAD_INPUT;
}

const Command command_verify = {
    .name = "verify",
    .usage = "BUNDLE...",
    .summary = "Check a bundle's checksums, and validate every variant",
    .min_operands = 1,
    .max_operands = UINT32_MAX,
    .run = run_verify,
};
