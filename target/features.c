/* Questions about the table of device features. */
#include "target/features.h"

#include <string.h>

const Feature *feature_find(const char *name)
{
    for (size_t i = 0; i < feature_count; i++)
        if (strcmp(feature_table[i].name, name) == 0)
            return &feature_table[i];
    return NULL;
}

bool feature_is_mandatory(const Feature *feature, uint32_t api_version)
{
    return feature->mandatory && api_version >= feature->mandatory &&
           (!feature->optional_again || api_version < feature->optional_again);
}

bool feature_grants_capability(const Feature *feature, uint32_t capability)
{
    uint32_t listed_as = capability == CAPABILITY_Matrix ? CAPABILITY_Shader : capability;
    for (const uint16_t *granted = feature->capabilities; *granted; granted++)
        if (*granted == listed_as)
            return true;
    return false;
}

bool feature_list_has(const char *const *names, const char *name)
{
    for (; *names; names++)
        if (strcmp(*names, name) == 0)
            return true;
    return false;
}

bool feature_grants_extension(const Feature *feature, const char *extension)
{
    return feature_list_has(feature->extensions, extension);
}

bool feature_grants(const Feature *feature, const KilnTrait *trait)
{
    switch (trait->kind) {
    case KILN_TRAIT_CAPABILITY:
        return trait->value <= UINT32_MAX && feature_grants_capability(feature, (uint32_t)trait->value);
    case KILN_TRAIT_EXTENSION:
        return feature_grants_extension(feature, trait->name);
    case KILN_TRAIT_INSTRUCTION_SET:
        return feature->instruction_set && strcmp(feature->instruction_set, trait->name) == 0;
    default:
        return false;
    }
}

const Feature *feature_granting(KilnApi api, const KilnTrait *trait)
{
    for (size_t i = 0; i < feature_count; i++)
        if (feature_table[i].api == api && feature_grants(&feature_table[i], trait))
            return &feature_table[i];
    return NULL;
}

#define CAPABILITY_ROW(name, number) { #name, number },
static const struct {
    const char *name;
    uint32_t number;
} capabilities[] = { CAPABILITY_LIST(CAPABILITY_ROW) };

const char *feature_capability_name(uint32_t capability)
{
    for (size_t i = 0; i < sizeof capabilities / sizeof capabilities[0]; i++)
        if (capabilities[i].number == capability)
            return capabilities[i].name;
    return NULL;
}

bool feature_capability_number(const char *name, uint32_t *capability)
{
    for (size_t i = 0; i < sizeof capabilities / sizeof capabilities[0]; i++) {
        if (strcmp(capabilities[i].name, name) == 0) {
            *capability = capabilities[i].number;
            return true;
        }
    }
    return false;
}
