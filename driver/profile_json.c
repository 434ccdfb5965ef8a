/* Device profiles as JSON. docs/selection.md describes the members. */
#include "driver/profile_json.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "driver/file.h"
#include "driver/json.h"
#include "driver/quote.h"
#include "driver/report.h"
#include "spirv/grammar.h"
#include "target/features.h"

enum { PROFILE_SIZE_LIMIT = 16 << 20 };

/* The member that holds the traits of one kind, and what it is enclosed in if it can hold several. */
typedef struct Member {
    const char *key;
    const char *open, *close;
} Member;

static const Member members[] = {
    [KILN_TRAIT_API_VERSION] = { "version", "", "" },
    [KILN_TRAIT_SPIRV_VERSION] = { "spirv", "[", "]" },
    [KILN_TRAIT_ADDRESS_BITS] = { "address_bits", "", "" },
    [KILN_TRAIT_CAPABILITY] = { "capabilities", "[", "]" },
    [KILN_TRAIT_EXTENSION] = { "extensions", "[", "]" },
    [KILN_TRAIT_INSTRUCTION_SET] = { "instruction_sets", "[", "]" },
    [KILN_TRAIT_FEATURE] = { "features", "[", "]" },
    [KILN_TRAIT_LIMIT] = { "limits", "{", "}" },
};

const char *profile_json_api(KilnApi api)
{
    if (api == KILN_OPENCL)
        return "opencl";
    return api == KILN_VULKAN ? "vulkan" : "unknown";
}

/* Our own names come first, so that what is written does not depend on the installed SPIRV-Headers. */
const char *profile_json_capability(Arena *arena, uint64_t capability)
{
    if (capability <= UINT32_MAX && feature_capability_name((uint32_t)capability))
        return feature_capability_name((uint32_t)capability);
    const GrammarEntry *entry = capability <= UINT32_MAX ? grammar_find(GRAMMAR_KIND_Capability, capability) : NULL;
    return entry ? grammar_name(entry) : arena_printf(arena, "%" PRIu64, capability);
}

/* ---- Writing ---- */

static void write_trait(Text *json, const KilnTrait *trait)
{
    switch (trait->kind) {
    case KILN_TRAIT_API_VERSION:
    case KILN_TRAIT_SPIRV_VERSION:
        text_printf(json, "\"%u.%u\"", (unsigned)(trait->value >> 16 & 0xFF), (unsigned)(trait->value >> 8 & 0xFF));
        break;
    case KILN_TRAIT_ADDRESS_BITS:
        text_printf(json, "%" PRIu64, trait->value);
        break;
    case KILN_TRAIT_CAPABILITY:
        text_printf(json, "\"%s\"", profile_json_capability(json->arena, trait->value));
        break;
    case KILN_TRAIT_LIMIT:
        text_printf(json, "%s: %" PRIu64, quote_json(json->arena, trait->name), trait->value);
        break;
    default:
        text_printf(json, "%s", quote_json(json->arena, trait->name));
    }
}

void profile_json_write_traits(Text *json, const KilnTrait *traits, size_t count, const char *indent)
{
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && traits[end].kind == traits[first].kind)
            end++;
        if (traits[first].kind == 0 || traits[first].kind >= COUNT_OF(members))
            continue;
        const Member *member = &members[traits[first].kind];
        text_printf(json, ",\n%s\"%s\": %s", indent, member->key, member->open);
        if (!*member->open) {
            write_trait(json, &traits[first]);
            continue;
        }
        /* A line each, so that a saved profile is easy to edit and to compare. */
        for (size_t i = first; i < end; i++) {
            text_printf(json, "%s\n%s  ", i > first ? "," : "", indent);
            write_trait(json, &traits[i]);
        }
        text_printf(json, "\n%s%s", indent, member->close);
    }
}

/* ---- Reading ---- */

typedef struct Reader {
    Arena *arena;
    Vec(KilnTrait) traits;
    const char *problem;
} Reader;

static void complain(Reader *reader, const Json *where, const char *subject, const char *problem)
{
    if (!reader->problem)
        reader->problem =
            arena_printf(reader->arena, "line %u: %s %s", where->line, quote_json(reader->arena, subject), problem);
}

static bool parse_version(const char *text, uint64_t *version)
{
    if (strlen(text) != 3 || strspn(text, "0123456789") != 1 || text[1] != '.' || !strspn(text + 2, "0123456789"))
        return false;
    *version = KILN_MAKE_VERSION(text[0] - '0', text[2] - '0');
    return true;
}

static bool parse_capability(const char *text, uint64_t *capability)
{
    uint32_t number;
    const GrammarEntry *entry = grammar_find_name(GRAMMAR_KIND_Capability, text);
    if (entry)
        *capability = entry->value;
    else if (feature_capability_number(text, &number))
        *capability = number;
    else if (*text && !text[strspn(text, "0123456789")])
        *capability = strtoull(text, NULL, 10);
    else
        return false;
    return true;
}

static void read_trait(Reader *reader, KilnTraitKind kind, const Json *value)
{
    KilnTrait trait = { kind, "", value->number };
    if (kind == KILN_TRAIT_ADDRESS_BITS || kind == KILN_TRAIT_LIMIT) {
        trait.name = kind == KILN_TRAIT_LIMIT ? value->key : "";
        if (value->kind != JSON_NUMBER)
            complain(reader, value, value->key, "must be a number");
    } else if (value->kind != JSON_STRING) {
        complain(reader, value, members[kind].key, *members[kind].open ? "must hold strings" : "must be a string");
    } else if (kind == KILN_TRAIT_API_VERSION || kind == KILN_TRAIT_SPIRV_VERSION) {
        if (!parse_version(value->string, &trait.value))
            complain(reader, value, value->string, "is not a version such as \"1.2\"");
    } else if (kind == KILN_TRAIT_CAPABILITY) {
        if (!parse_capability(value->string, &trait.value))
            complain(reader, value, value->string, "is not a SPIR-V capability");
    } else {
        trait.name = value->string;
    }
    VEC_PUSH(reader->arena, &reader->traits, trait);
}

static void read_member(Reader *reader, const Json *member)
{
    for (KilnTraitKind kind = KILN_TRAIT_API_VERSION; kind < COUNT_OF(members); kind++) {
        if (strcmp(member->key, members[kind].key) != 0)
            continue;
        bool is_object = *members[kind].open == '{';
        if (!*members[kind].open)
            read_trait(reader, kind, member);
        else if (member->kind != (is_object ? JSON_OBJECT : JSON_ARRAY))
            complain(reader, member, member->key, is_object ? "must be an object" : "must be an array");
        else
            for (const Json *item = member->first; item; item = item->next)
                read_trait(reader, kind, item);
        return;
    }
    if (strcmp(member->key, "api") != 0 && strcmp(member->key, "name") != 0 && strcmp(member->key, "id") != 0)
        complain(reader, member, member->key, "is not a member of a profile");
    else if (member->kind != JSON_STRING)
        complain(reader, member, member->key, "must be a string");
}

static const char *read_profile(Arena *arena, const Json *device, ProfileList *profiles)
{
    Reader reader = { arena };
    const Json *api = json_member(device, "api"), *name = json_member(device, "name");
    if (!api || !json_member(device, "version"))
        return arena_printf(arena, "line %u: a profile must be an object with an \"api\" and a \"version\"",
                            device->line);
    for (const Json *member = device->first; member; member = member->next)
        read_member(&reader, member);
    if (reader.problem)
        return reader.problem;

    KilnApi which = strcmp(api->string, profile_json_api(KILN_OPENCL)) == 0 ? KILN_OPENCL : KILN_VULKAN;
    if (strcmp(api->string, profile_json_api(which)) != 0)
        return arena_printf(arena, "line %u: \"api\" must be \"opencl\" or \"vulkan\"", api->line);
    KilnProfile *profile;
    KilnError error;
    if (kiln_profile_create(which, name ? name->string : "unnamed", reader.traits.items, reader.traits.count, &profile,
                            &error) != KILN_OK)
        return arena_printf(arena, "line %u: %s", device->line, error.message);
    VEC_PUSH(arena, profiles, profile);
    return NULL;
}

const char *profile_json_parse(Arena *arena, const char *json, size_t size, ProfileList *profiles)
{
    enum { MAX_DEVICES = 1024 };
    if (size > PROFILE_SIZE_LIMIT)
        return arena_printf(arena, "a file of profiles may have at most %d MiB", PROFILE_SIZE_LIMIT >> 20);
    const char *problem;
    const Json *root = json_parse(arena, json, size, &problem);
    if (!root)
        return problem;
    const Json *devices = json_member(root, "devices");
    if (devices && (devices->kind != JSON_ARRAY || !devices->first))
        return arena_printf(arena, "line %u: \"devices\" must be an array of one profile or more", devices->line);

    uint32_t before = profiles->count;
    for (const Json *device = devices ? devices->first : root; device && !problem; device = device->next)
        problem =
            profiles->count - before < MAX_DEVICES
                ? read_profile(arena, device, profiles)
                : arena_printf(arena, "line %u: a file may describe at most %d devices", device->line, MAX_DEVICES);
    while (problem && profiles->count > before)
        kiln_profile_destroy(VEC_POP(profiles));
    return problem;
}

bool profile_json_load(Arena *arena, const char *path, ProfileList *profiles)
{
    Bytes content;
    if (!file_read_text(arena, path, &content))
        return false;
    const char *problem = profile_json_parse(arena, content.data, content.size, profiles);
    if (problem)
        report_error_at(STATUS_BAD_INPUT, path, "%s", problem);
    return !problem;
}

void profile_list_release(ProfileList *profiles)
{
    while (profiles->count)
        kiln_profile_destroy(VEC_POP(profiles));
}
