/* From the command line to targets. Each change is made to the text of a spec, so that the spec which a bundle records
 * builds the same variant alone. */
#include "driver/compile/specs.h"

#include <string.h>

#include "driver/profile_json.h"
#include "module/validate.h"
#include "target/tables.h"

enum { OLDEST_OPENCL = 12 };

static const char *with_features(Arena *arena, const char *spec, const char *features)
{
    int head = (int)strcspn(spec, ",");
    return arena_printf(arena, "%.*s%s%s", head, spec, features, spec + head);
}

static const char *spirv_setting(Arena *arena, uint32_t version)
{
    return arena_printf(arena, ",spirv=%u.%u", version >> 16, version >> 8 & UINT8_MAX);
}

static const TargetEnvironment *newest_environment(TargetApi api, uint32_t at_most)
{
    const TargetEnvironment *newest = NULL;
    for (const TargetEnvironment *environment = target_environments; environment->name; environment++)
        if (environment->api == api && environment->version <= at_most &&
            (api == TARGET_OPENCL || validate_knows_environment(environment->name)))
            newest = environment;
    return newest;
}

static Status parse(Arena *arena, const char *spec, Target *target)
{
    const char *error = target_parse(arena, spec, target);
    return error ? report_error(STATUS_BAD_USAGE, "bad target '%.200s': %s", spec, error) : STATUS_DONE;
}

/* ---- Profiles ---- */

static uint64_t highest_trait(const KilnProfile *profile, KilnTraitKind kind, uint64_t at_most)
{
    size_t count = 0;
    const KilnTrait *traits = kiln_profile_traits(profile, &count);
    uint64_t highest = 0;
    for (size_t i = 0; i < count; i++)
        if (traits[i].kind == kind && traits[i].value <= at_most && traits[i].value > highest)
            highest = traits[i].value;
    return highest;
}

/* Names each feature of +all that the device has, so that the variant goes to no device that would see other macros. */
static const char *features_of_profile(Arena *arena, const TargetEnvironment *environment, const KilnProfile *profile)
{
    Target all;
    Text spec = { .arena = arena };
    (void)target_parse(arena, arena_printf(arena, "%s+all", environment->name), &all);
    text_printf(&spec, "%s", environment->name);
    for (size_t row = 0; row < FEATURE_COUNT; row++) {
        const Feature *feature = &feature_table[row];
        if (all.grants[row] == TARGET_ON_DEMAND && feature->api == kiln_profile_api(profile) &&
            kiln_profile_has(profile, KILN_TRAIT_FEATURE, feature->name, 0))
            text_printf(&spec, "+%s", feature->name);
    }
    return text_string(&spec);
}

static Status add_profile_spec(Arena *arena, const Request *request, const KilnProfile *profile, Words *specs)
{
    TargetApi api = kiln_profile_api(profile) == KILN_VULKAN ? TARGET_VULKAN : TARGET_OPENCL;
    uint64_t version = highest_trait(profile, KILN_TRAIT_API_VERSION, UINT32_MAX);
    const TargetEnvironment *environment = newest_environment(api, 10 * (version >> 16) + (version >> 8 & UINT8_MAX));
    /* A device that will get the source has a variant too: building that checks the source, and finds its kernels. */
    bool gets_source = request->embed_source && api == TARGET_OPENCL;
    if (!environment && gets_source)
        environment = newest_environment(api, OLDEST_OPENCL);
    uint64_t spirv = environment ? highest_trait(profile, KILN_TRAIT_SPIRV_VERSION, environment->highest_spirv) : 0;
    if (!environment || (!spirv && api == TARGET_OPENCL && !gets_source)) {
        if (!request->no_warnings)
            report_warning("no variant is built for '%s', which %s", kiln_profile_name(profile),
                           environment ? "takes no SPIR-V; --embed-source serves it"
                                       : "is older than every environment");
        return STATUS_DONE;
    }
    bool narrow = highest_trait(profile, KILN_TRAIT_ADDRESS_BITS, UINT32_MAX) == 32;
    VEC_PUSH(arena, specs,
             arena_printf(arena, "%s%s%s", features_of_profile(arena, environment, profile),
                          spirv && spirv != environment->default_spirv ? spirv_setting(arena, spirv) : "",
                          narrow ? ",bits=32" : ""));
    return STATUS_DONE;
}

static Status add_profile_specs(Arena *arena, const Request *request, Words *specs)
{
    ProfileList profiles = { 0 };
    Status status = STATUS_DONE;
    for (uint32_t i = 0; !status && i < request->profiles.count; i++)
        status = profile_json_load(arena, request->profiles.items[i], &profiles) ? STATUS_DONE : STATUS_BAD_INPUT;
    for (uint32_t i = 0; !status && i < profiles.count; i++)
        status = add_profile_spec(arena, request, profiles.items[i], specs);
    profile_list_release(&profiles);
    if (!status && !specs->count && request->profiles.count)
        return report_error(STATUS_BAD_INPUT, "the profiles describe no device that kiln can build for");
    return status;
}

/* ---- The targets as asked for ---- */

static Status limit_spirv(Arena *arena, const char *limit, Target *target)
{
    Target probe;
    if (target_parse(arena, arena_printf(arena, "opencl3.0,spirv=%s", limit), &probe) || strchr(limit, ','))
        return report_error(STATUS_BAD_USAGE, "--spirv-max-version takes 1.0 to 1.6, not '%s'", limit);
    /* It cannot take a Vulkan version, or a spec's own setting, past what that allows. */
    bool may_raise = target->api == TARGET_OPENCL && !strstr(target->spec, ",spirv=");
    if (probe.spirv_version >= target->spirv_version && !may_raise)
        return STATUS_DONE;
    return parse(arena, arena_printf(arena, "%s%s", target->spec, spirv_setting(arena, probe.spirv_version)), target);
}

static Status add_target(Arena *arena, const Request *request, const char *spec, Targets *targets)
{
    Target target;
    Status status = parse(arena, with_features(arena, spec, request->added_features), &target);
    if (!status && request->max_spirv)
        status = limit_spirv(arena, request->max_spirv, &target);
    if (!status && request->bits && !target.bits_given)
        status = parse(arena, arena_printf(arena, "%s,bits=%s", target.spec, request->bits), &target);
    if (status)
        return status;
    VEC_EACH(i, targets)
        if (strcmp(targets->items[i].spec, target.spec) == 0)
            return STATUS_DONE;
    VEC_PUSH(arena, targets, target);
    return STATUS_DONE;
}

static Status add_default_specs(Arena *arena, const Request *request, Words *specs)
{
    if (request->emit == EMIT_SPIRV || request->emit == EMIT_ASSEMBLY)
        return report_error(STATUS_BAD_USAGE, "a bare module is for one target: give --target opencl3.0+all or "
                                              "--target vulkan1.1+all, say");
    if (request->emit == EMIT_LLVM || request->emit == EMIT_PREPROCESSED) {
        VEC_PUSH(arena, specs, "opencl3.0+all");
        return STATUS_DONE;
    }
    VEC_PUSH(arena, specs, "opencl3.0+auto");
    /* Vulkan has no linking. */
    if (!request->backend.create_library)
        VEC_PUSH(arena, specs, "vulkan1.1+auto");
    return STATUS_DONE;
}

Status specs_collect(Arena *arena, const Request *request, Targets *targets)
{
    Words specs = { 0 };
    VEC_EACH(i, &request->specs)
        VEC_PUSH(arena, &specs, request->specs.items[i]);
    Status status = specs.count || request->profiles.count ? add_profile_specs(arena, request, &specs)
                                                           : add_default_specs(arena, request, &specs);
    if (specs.count > SPECS_MOST_VARIANTS)
        return report_error(STATUS_BAD_USAGE, "there are more than %d targets", SPECS_MOST_VARIANTS);
    for (uint32_t i = 0; !status && i < specs.count; i++)
        status = add_target(arena, request, specs.items[i], targets);
    return status;
}

/* ---- Derived targets ---- */

static const char *reparse(Arena *arena, const char *spec, Target *target)
{
    Target changed;
    const char *error = target_parse(arena, spec, &changed);
    if (!error)
        *target = changed;
    return error;
}

/* The spec with `new` in place of the last occurrence of a whole word, which starts with its sign or comma. */
static const char *with_word_replaced(Arena *arena, const char *spec, const char *word, const char *new)
{
    const char *last = NULL, *end = *word == ',' ? strchr(spec, '\0') : spec + strcspn(spec, ",");
    size_t length = strlen(word);
    for (const char *at = spec; length && (at = strstr(at, word)) && at < end; at++)
        last = strchr(*word == ',' ? "," : "+-,", at[length]) ? at : last;
    return last ? arena_printf(arena, "%.*s%s%s", (int)(last - spec), spec, new, last + length) : spec;
}

const char *specs_extend(Arena *arena, Target *target, const char *words)
{
    if (!*words)
        return NULL;
    return reparse(arena,
                   *words == ',' ? arena_printf(arena, "%s%s", target->spec, words)
                                 : with_features(arena, target->spec, words),
                   target);
}

void specs_retract(Arena *arena, Target *target, const char *word)
{
    (void)reparse(arena, with_word_replaced(arena, target->spec, word, ""), target);
}

bool specs_fall_to_opencl_1(Arena *arena, Target *target)
{
    const char *rest = target->spec + strcspn(target->spec, "+-,");
    return target->api == TARGET_OPENCL && !target->native_warps && target->api_version >= FIRST_OPENCL_2 &&
           !reparse(arena, arena_printf(arena, "opencl1.2%s,unless=" TARGET_OPENCL_2, rest), target);
}

Target specs_without_auto(Arena *arena, const Target *automatic)
{
    Target target = *automatic;
    for (const char *spec; (spec = with_word_replaced(arena, target.spec, "+auto", "+all")) != target.spec;)
        target.spec = spec;
    target.automatic = false;
    return target;
}
