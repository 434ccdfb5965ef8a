/* Spells out requirements, and finds the least that a bundle asks of a device. */
#include "driver/needs.h"

#include <string.h>

#include "driver/profile_json.h"
#include "target/trait.h"

const char *needs_list(Arena *arena, KilnApi api, KilnRequirements requirements, const KilnRequirements *known)
{
    Text text = { .arena = arena };
    for (size_t i = 0; i < requirements.count; i++) {
        const KilnTrait *trait = &requirements.traits[i];
        char description[TRAIT_TEXT_SIZE];
        if (known && (trait_is_universal(api, trait) || trait_is_included(known->traits, known->count, trait)))
            continue;
        text_printf(&text, "%s%s", text.length ? ", " : "",
                    trait->kind == KILN_TRAIT_CAPABILITY ? profile_json_capability(arena, trait->value)
                                                         : trait_describe(api, trait, description));
    }
    return text_string(&text);
}

/* Of the module that has the most kernels and, of those, demands the least. */
static void add_least_needs(Arena *arena, const KilnBundle *bundle, KilnApi api, Words *lines)
{
    const KilnVariant *least = NULL, *variant;
    const char *needs = "";
    for (size_t i = 0; (variant = kiln_bundle_variant(bundle, i)); i++) {
        if (variant->api != api || variant->format != KILN_FORMAT_SPIRV)
            continue;
        const char *own =
            needs_list(arena, api, kiln_variant_requirements(variant, SIZE_MAX), &(KilnRequirements){ 0 });
        if (!least || variant->omitted_count < least->omitted_count ||
            (variant->omitted_count == least->omitted_count && strlen(own) < strlen(needs))) {
            least = variant;
            needs = own;
        }
    }
    const char *oldest = api == KILN_VULKAN ? "Vulkan 1.1" : "SPIR-V 1.0";
    oldest = strstr(needs, api == KILN_VULKAN ? "Vulkan 1." : "SPIR-V 1.") ? "" : oldest;
    if (least)
        VEC_PUSH(arena, lines,
                 arena_printf(arena, "%s: a device needs at least %s%s%s (variant %zu%s)", trait_api_name(api), oldest,
                              *oldest && *needs ? ", " : "", needs, least->index,
                              least->omitted_count ? ", which omits kernels" : ""));
}

Words needs_at_least(Arena *arena, const KilnBundle *bundle)
{
    Words lines = { 0 };
    add_least_needs(arena, bundle, KILN_OPENCL, &lines);
    add_least_needs(arena, bundle, KILN_VULKAN, &lines);
    return lines;
}
