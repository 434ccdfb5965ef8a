/* The target language: ENVIRONMENT[+FEATURE|-FEATURE]...[,SETTING=VALUE]..., and what a parsed target allows. */
#include "target/target.h"

#include <ctype.h>
#include <string.h>

#include "spirv/grammar.h"
#include "target/tables.h"
#include "util/suggest.h"

enum { LONGEST_SPEC = 1 << 14 };

typedef struct Parser {
    Arena *arena;
    Target *target;
    const TargetEnvironment *environment;
    bool *removed; /* for each feature, whether a "-" took it away */
    bool spirv_given;
} Parser;

typedef Vec(const Feature *) FeatureList;

static bool is_native(const Target *target, const Feature *feature)
{
    return feature->api == target_kiln_api(target->api);
}

static bool names_contain(const TargetNames *names, const char *name)
{
    VEC_EACH(i, names)
        if (strcmp(names->items[i], name) == 0)
            return true;
    return false;
}

static void names_remove(TargetNames *names, const char *name)
{
    uint32_t kept = 0;
    VEC_EACH(i, names)
        if (strcmp(names->items[i], name) != 0)
            names->items[kept++] = names->items[i];
    names->count = kept;
}

/* ---- Switching features on and off ---- */

static void push_features(Parser *parser, FeatureList *list, const Feature *const *features)
{
    for (; *features; features++)
        VEC_PUSH(parser->arena, list, *features);
}

/* With all that it implies, and for an OpenCL feature on Vulkan, all that it amounts to there. */
static void switch_on(Parser *parser, const Feature *first, TargetGrant grant)
{
    Target *target = parser->target;
    FeatureList pending = { 0 };
    VEC_PUSH(parser->arena, &pending, first);
    VEC_EACH(i, &pending) {
        const Feature *feature = pending.items[i];
        if (target->grants[feature_row(feature)] >= grant)
            continue;
        target->grants[feature_row(feature)] = grant;
        parser->removed[feature_row(feature)] = false;
        push_features(parser, &pending, feature->implies);
        if (!is_native(target, feature))
            push_features(parser, &pending, feature->counterparts);
    }
}

/* A Vulkan feature goes when the OpenCL feature that it stands for does, and the reverse unless that is emulated. */
static bool depends_on(const Target *target, const Feature *feature, const Feature *other)
{
    return feature_list_has(feature->implies, other) ||
           (target->api == TARGET_VULKAN && !feature->emulated && feature_list_has(feature->counterparts, other));
}

static void switch_off(Parser *parser, const Feature *first)
{
    Target *target = parser->target;
    FeatureList pending = { 0 };
    VEC_PUSH(parser->arena, &pending, first);
    VEC_EACH(i, &pending) {
        const Feature *feature = pending.items[i];
        if (parser->removed[feature_row(feature)])
            continue;
        parser->removed[feature_row(feature)] = true;
        target->grants[feature_row(feature)] = TARGET_OFF;
        names_remove(&target->demanded, feature->name);
        for (size_t row = 0; row < FEATURE_COUNT; row++)
            if (depends_on(target, &feature_table[row], feature))
                VEC_PUSH(parser->arena, &pending, &feature_table[row]);
    }
}

static void switch_on_baseline(Parser *parser, bool all)
{
    const Target *target = parser->target;
    for (size_t row = 0; row < FEATURE_COUNT; row++) {
        const Feature *feature = &feature_table[row];
        bool native = is_native(target, feature);
        if (native ? feature_is_mandatory(feature, target->api_version) : feature->emulated && !feature->only_if_named)
            switch_on(parser, feature, TARGET_CERTAIN);
        else if (all && target_all_includes(target->api, feature))
            switch_on(parser, feature, TARGET_ON_DEMAND);
    }
}

static TargetGrant weakest_grant(const Target *target, const Feature *const *features, TargetGrant grant)
{
    for (; *features && grant != TARGET_OFF; features++) {
        TargetGrant other = target->grants[feature_row(*features)];
        grant = other < grant ? other : grant;
    }
    return grant;
}

/* The other API's name for a feature is on when all that it amounts to here is. */
static void grant_counterparts(Parser *parser)
{
    Target *target = parser->target;
    for (size_t row = 0; row < FEATURE_COUNT; row++) {
        const Feature *feature = &feature_table[row];
        if (is_native(target, feature) || parser->removed[row] || !feature->counterparts[0] || feature->emulated)
            continue;
        target->grants[row] = weakest_grant(target, feature->counterparts, TARGET_CERTAIN);
    }
    /* shaderSubgroupExtendedTypes, for one, gives OpenCL C nothing while subgroups are off. Synonyms may imply each
     * other, so this can only be settled by taking away. */
    for (bool changed = target->api == TARGET_VULKAN; changed;) {
        changed = false;
        for (size_t row = 0; row < FEATURE_COUNT; row++) {
            if (is_native(target, &feature_table[row]))
                continue;
            TargetGrant grant = weakest_grant(target, feature_table[row].implies, target->grants[row]);
            changed |= grant != target->grants[row];
            target->grants[row] = grant;
        }
    }
}

static void grant_companions(Parser *parser)
{
    for (size_t row = 0; row < FEATURE_COUNT; row++) {
        const Feature *feature = &feature_table[row];
        if (!is_native(parser->target, feature) || parser->removed[row] || parser->target->grants[row])
            continue;
        if (feature->comes_with && target_has_feature(parser->target, feature->comes_with))
            switch_on(parser, feature, TARGET_ON_DEMAND);
    }
}

/* ---- Parsing ---- */

static bool is_known_extension(const char *name)
{
    for (size_t i = 0; target_known_extension(i); i++)
        if (strcmp(target_known_extension(i), name) == 0)
            return true;
    return false;
}

static const char *unknown_feature(Parser *parser, const char *name)
{
    Suggestion suggestion = { .word = name };
    suggest_consider(&suggestion, "all");
    suggest_consider(&suggestion, "auto");
    for (size_t row = 0; row < FEATURE_COUNT; row++)
        if (target_can_name(parser->target->api, &feature_table[row]))
            suggest_consider(&suggestion, feature_table[row].name);
    for (size_t i = 0; target_known_extension(i); i++)
        suggest_consider(&suggestion, target_known_extension(i));
    return arena_printf(parser->arena, "unknown feature '%s'%s", name,
                        suggestion.nearest ? suggest_phrase(parser->arena, &suggestion) : "; see 'kiln targets'");
}

static const char *apply_feature(Parser *parser, char sign, const char *name)
{
    Target *target = parser->target;
    if (strcmp(name, "all") == 0 || strcmp(name, "auto") == 0)
        return sign == '+' ? NULL : arena_printf(parser->arena, "'%s' can only be added", name);
    if (is_known_extension(name)) {
        names_remove(&target->permitted, name);
        names_remove(&target->forbidden, name);
        VEC_PUSH(parser->arena, sign == '+' ? &target->permitted : &target->forbidden, name);
        return NULL;
    }
    const Feature *feature = feature_find(name);
    if (!feature || feature->kind == FEATURE_CORE)
        return unknown_feature(parser, name);
    if (sign == '-') {
        switch_off(parser, feature);
    } else if (target_can_name(target->api, feature)) {
        switch_on(parser, feature, TARGET_CERTAIN);
        if (!target_demands(target, feature))
            VEC_PUSH(parser->arena, &target->demanded, feature->name);
    } else if (feature->counterparts[0]) {
        return arena_printf(parser->arena, "'%s' is Vulkan's name; OpenCL's is '%s'", name,
                            feature->counterparts[0]->name);
    } else {
        return arena_printf(parser->arena, "%s has nothing like '%s'", parser->environment->name, name);
    }
    return NULL;
}

static bool has_shorthand(const char *features, const char *shorthand)
{
    size_t length = strlen(shorthand);
    for (const char *at = features; (at = strstr(at, shorthand)); at += length)
        if (!at[length] || at[length] == '+' || at[length] == '-')
            return true;
    return false;
}

/* +all and +auto act first wherever they stand; the rest acts from left to right. */
static const char *parse_features(Parser *parser, const char *features)
{
    parser->target->automatic = has_shorthand(features, "+auto");
    parser->target->has_all = parser->target->automatic || has_shorthand(features, "+all");
    switch_on_baseline(parser, parser->target->has_all);
    for (const char *at = features; *at;) {
        char sign = *at++;
        size_t length = strcspn(at, "+-");
        if (!length)
            return arena_printf(parser->arena, "a feature must follow '%c'", sign);
        const char *error = apply_feature(parser, sign, arena_strndup(parser->arena, at, length));
        if (error)
            return error;
        at += length;
    }
    return NULL;
}

static const char *set_spirv(Parser *parser, const char *value)
{
    uint32_t highest_minor = parser->environment->highest_spirv >> 8 & UINT8_MAX;
    if (strlen(value) != 3 || strncmp(value, "1.", 2) != 0 || value[2] < '0' || value[2] > '0' + (int)highest_minor)
        return arena_printf(parser->arena, "%s takes SPIR-V 1.0 to 1.%u, not '%s'", parser->environment->name,
                            highest_minor, value);
    parser->target->spirv_version = SPIRV_VERSION(1, value[2] - '0');
    parser->spirv_given = true;
    return NULL;
}

static const char *set_bits(Parser *parser, const char *value)
{
    if (strcmp(value, "32") != 0 && strcmp(value, "64") != 0)
        return arena_printf(parser->arena, "bits= takes 32 or 64, not '%s'", value);
    parser->target->pointer_bits = value[0] == '3' ? 32 : 64;
    parser->target->bits_given = true;
    return NULL;
}

static const char *set_addressing(Parser *parser, const char *value)
{
    if (parser->target->api != TARGET_VULKAN)
        return "addressing= is a setting of Vulkan targets";
    if (strcmp(value, "descriptor") != 0 && strcmp(value, "physical") != 0)
        return arena_printf(parser->arena, "addressing= takes descriptor or physical, not '%s'", value);
    parser->target->addressing_given = true;
    parser->target->physical_addressing = value[0] == 'p';
    return NULL;
}

static const char *set_samplers(Parser *parser, const char *value)
{
    if (parser->target->api != TARGET_VULKAN)
        return "samplers= is a setting of Vulkan targets";
    if (strcmp(value, "device") != 0 && strcmp(value, "shader") != 0)
        return arena_printf(parser->arena, "samplers= takes device or shader, not '%s'", value);
    parser->target->shader_samplers = value[0] == 's';
    return NULL;
}

static const char *set_warps(Parser *parser, const char *value)
{
    if (strcmp(value, "emulated") != 0 && strcmp(value, "native") != 0)
        return arena_printf(parser->arena, "warps= takes emulated or native, not '%s'", value);
    parser->target->warps_given = true;
    parser->target->native_warps = value[0] == 'n';
    return NULL;
}

static const char *skip_name(const char *text)
{
    while (isalnum((unsigned char)*text) || *text == '_')
        text++;
    return text;
}

static const char *set_extension(Parser *parser, const char *value)
{
    Target *target = parser->target;
    if (target->api != TARGET_OPENCL)
        return "extension= is a setting of OpenCL targets";
    if (strncmp(value, "cl_", strlen("cl_")) != 0 || *skip_name(value))
        return arena_printf(parser->arena, "extension= takes a name that starts with cl_, not '%s'", value);
    if (feature_find(value))
        return arena_printf(parser->arena, "kiln knows '%s': write +%s", value, value);
    target->extension_given = true;
    VEC_PUSH(parser->arena, &target->defines, value);
    VEC_PUSH(parser->arena, &target->demanded, value);
    return NULL;
}

/* Only selection reads it, from the spec that the bundle records. */
static const char *check_unless(Parser *parser, const char *value)
{
    const Feature *feature = feature_find(value);
    bool is_opencl = parser->target->api == TARGET_OPENCL;
    bool is_extension = strncmp(value, "cl_", strlen("cl_")) == 0 && !*skip_name(value);
    if (feature ? target_can_name(parser->target->api, feature)
                : is_opencl && (is_extension || !strcmp(value, TARGET_OPENCL_2)))
        return NULL;
    return arena_printf(parser->arena, "unless= takes a feature%s, not '%s'", is_opencl ? ", or " TARGET_OPENCL_2 : "",
                        value);
}

static const char *set_define(Parser *parser, const char *value)
{
    const char *end = skip_name(value);
    if (end == value || isdigit((unsigned char)*value) || (*end && *end != '='))
        return arena_printf(parser->arena, "define= takes NAME or NAME=VALUE, not '%s'", value);
    VEC_PUSH(parser->arena, &parser->target->defines, value);
    return NULL;
}

static const char *set_no_workaround(Parser *parser, const char *value)
{
    Suggestion suggestion = { .word = value };
    bool found = false;
    for (size_t i = 0; i < WORKAROUND_COUNT; i++) {
        suggest_consider(&suggestion, workaround_table[i].name);
        if (strcmp(value, "all") == 0 || strcmp(value, workaround_table[i].name) == 0)
            found = parser->target->workarounds_off[i] = true;
    }
    if (found)
        return NULL;
    return arena_printf(parser->arena, "unknown workaround '%s'%s", value,
                        suggestion.nearest ? suggest_phrase(parser->arena, &suggestion) : "; see 'kiln targets'");
}

static const char *parse_setting(Parser *parser, char *setting)
{
    static const struct {
        const char *name;
        const char *(*set)(Parser *parser, const char *value);
    } settings[] = {
        { "spirv", set_spirv },         { "bits", set_bits },       { "addressing", set_addressing },
        { "samplers", set_samplers },   { "warps", set_warps },     { "define", set_define },
        { "extension", set_extension }, { "unless", check_unless }, { "no-workaround", set_no_workaround },
    };
    const char *name = strsep(&setting, "=");
    if (!setting)
        return arena_printf(parser->arena, "'%s' is not SETTING=VALUE; each target needs a --target of its own", name);
    Suggestion suggestion = { .word = name };
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        if (strcmp(settings[i].name, name) == 0)
            return settings[i].set(parser, setting);
        suggest_consider(&suggestion, settings[i].name);
    }
    return arena_printf(parser->arena, "unknown setting '%s'%s", name, suggest_phrase(parser->arena, &suggestion));
}

static const char *parse_environment(Parser *parser, const char *name)
{
    Suggestion suggestion = { .word = name };
    for (const TargetEnvironment *environment = target_environments; environment->name; environment++) {
        suggest_consider(&suggestion, environment->name);
        if (strcmp(environment->name, name) != 0)
            continue;
        parser->environment = environment;
        parser->target->api = environment->api;
        parser->target->api_version = environment->version;
        parser->target->spirv_version = environment->default_spirv;
        return NULL;
    }
    return arena_printf(parser->arena, "unknown environment '%s'%s", name,
                        suggestion.nearest ? suggest_phrase(parser->arena, &suggestion) : "; see 'kiln targets'");
}

/* Asking for a feature also asks for the SPIR-V version that first has its capabilities. */
static void raise_spirv_version(Target *target)
{
    if (target->api == TARGET_VULKAN && target_demands(target, FEATURE(VK_KHR_spirv_1_4)) &&
        target->spirv_version < SPIRV_VERSION(1, 4))
        target->spirv_version = SPIRV_VERSION(1, 4);
    for (size_t row = 0; row < FEATURE_COUNT && target->api == TARGET_OPENCL; row++) {
        if (!target->grants[row] || !is_native(target, &feature_table[row]))
            continue;
        for (size_t i = 0; i < feature_table[row].capability_count; i++) {
            const GrammarEntry *entry =
                grammar_find(GRAMMAR_KIND_Capability, feature_table[row].capabilities[i].number);
            if (entry && !entry->extension_count && entry->version != GRAMMAR_NO_VERSION &&
                entry->version > target->spirv_version)
                target->spirv_version = entry->version;
        }
    }
}

static const char *finish(Parser *parser)
{
    Target *target = parser->target;
    if (target->physical_addressing) {
        if (target->pointer_bits != 64)
            return "addressing=physical needs 64-bit pointers";
        switch_on(parser, FEATURE(bufferDeviceAddress), TARGET_CERTAIN);
    }
    if (target->native_warps) {
        switch_on(parser, FEATURE(cl_khr_subgroup_ballot), TARGET_ON_DEMAND);
        switch_on(parser, FEATURE(cl_khr_subgroup_shuffle), TARGET_ON_DEMAND);
    }
    grant_counterparts(parser);
    grant_companions(parser);
    if (!parser->spirv_given)
        raise_spirv_version(target);
    return NULL;
}

const char *target_parse(Arena *arena, const char *spec, Target *target)
{
    if (strlen(spec) > LONGEST_SPEC)
        return arena_printf(arena, "it is past the limit of %d characters", LONGEST_SPEC);
    *target = (Target){
        .spec = arena_strdup(arena, spec),
        .pointer_bits = 64,
        .grants = ARENA_ARRAY(arena, uint8_t, FEATURE_COUNT),
    };
    Parser parser = { .arena = arena, .target = target, .removed = ARENA_ARRAY(arena, bool, FEATURE_COUNT) };
    char *settings = arena_strdup(arena, spec);
    const char *head = strsep(&settings, ",");
    size_t name_length = strcspn(head, "+-");
    const char *error = parse_environment(&parser, arena_strndup(arena, head, name_length));
    if (!error)
        error = parse_features(&parser, head + name_length);
    while (!error && settings)
        error = parse_setting(&parser, strsep(&settings, ","));
    return error ? error : finish(&parser);
}

/* ---- Questions ---- */

bool target_demands(const Target *target, const Feature *feature)
{
    return names_contain(&target->demanded, feature->name);
}

bool target_allows_use(const Target *target, FeatureUse use)
{
    const Feature *feature = feature_for_use(target_kiln_api(target->api), use);
    return feature && target_has_feature(target, feature);
}

static bool names_provide(const TargetNames *extensions, const GrammarEntry *capability)
{
    for (unsigned i = 0; capability && i < capability->extension_count; i++)
        if (names_contain(extensions, grammar_extension(capability, i)))
            return true;
    return false;
}

/* Whether a named extension brings the feature's capabilities, which the installed grammar may not know. */
static bool is_permitted_by_extension(const Target *target, const Feature *feature)
{
    for (const char *const *extension = feature->extensions; *extension; extension++)
        if (!names_contain(&target->permitted, *extension))
            return false;
    return feature->extensions[0] && feature->kind != FEATURE_CORE;
}

bool target_allows_use_or_its_extension(const Target *target, FeatureUse use)
{
    const Feature *feature = feature_for_use(target_kiln_api(target->api), use);
    return feature && (target_has_feature(target, feature) || is_permitted_by_extension(target, feature));
}

static bool grants_capability(const Target *target, uint32_t capability, TargetGrant needed)
{
    const GrammarEntry *entry = grammar_find(GRAMMAR_KIND_Capability, capability);
    if (names_provide(&target->permitted, entry))
        return true;
    if (names_provide(&target->forbidden, entry) && entry->version > target->spirv_version)
        return false;
    for (size_t row = 0; row < FEATURE_COUNT; row++) {
        const Feature *feature = &feature_table[row];
        if (is_native(target, feature) && feature_grants_capability(feature, capability) &&
            (target->grants[row] >= needed || is_permitted_by_extension(target, feature)))
            return true;
    }
    return false;
}

bool target_allows_capability(const Target *target, uint32_t capability)
{
    return grants_capability(target, capability, TARGET_ON_DEMAND);
}

bool target_prefers_capability(const Target *target, uint32_t capability)
{
    return grants_capability(target, capability, TARGET_CERTAIN);
}

bool target_allows_extension(const Target *target, const char *name)
{
    if (names_contain(&target->forbidden, name))
        return false;
    for (size_t row = 0; row < FEATURE_COUNT; row++)
        if (target->grants[row] && is_native(target, &feature_table[row]) &&
            feature_grants_extension(&feature_table[row], name))
            return true;
    return names_contain(&target->permitted, name);
}

const char *target_feature_for_capability(const Target *target, uint32_t capability)
{
    KilnTrait trait = { .kind = KILN_TRAIT_CAPABILITY, .name = "", .value = capability };
    const Feature *feature = feature_granting(target_kiln_api(target->api), &trait);
    if (feature && feature->kind != FEATURE_CORE && !target->grants[feature_row(feature)])
        return feature->name;
    const GrammarEntry *entry = grammar_find(GRAMMAR_KIND_Capability, capability);
    if (!entry || !entry->extension_count)
        return NULL;
    /* Of an extension that was renamed, drivers know the older name, which is the one that kiln lists. */
    for (const TargetExtension *extension = target_extensions; extension->name; extension++)
        for (unsigned i = 0; i < entry->extension_count; i++)
            if (strcmp(extension->name, grammar_extension(entry, i)) == 0)
                return extension->name;
    return grammar_extension(entry, 0);
}
