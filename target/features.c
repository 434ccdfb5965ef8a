/* Questions about the table of device features. */
#include "target/features.h"

#include <spirv/unified1/spirv.h>
#include <string.h>

const Feature *feature_find(const char *name)
{
    for (size_t i = 0; i < FEATURE_COUNT; i++)
        if (strcmp(feature_table[i].name, name) == 0)
            return &feature_table[i];
    return NULL;
}

const Feature *feature_for_use(KilnApi api, FeatureUse use)
{
    for (const Feature *feature = feature_table; feature < feature_table + FEATURE_COUNT; feature++)
        if (feature->use.opcode == use.opcode && feature->use.operand == use.operand && feature->use.bits == use.bits &&
            feature->api == api)
            return feature;
    return NULL;
}

FeatureUse feature_atomic_use(uint32_t opcode, bool is_float, uint32_t bits, bool is_local)
{
    FeatureUse use = { SpvOpAtomicLoad, is_local ? SpvStorageClassWorkgroup : SpvStorageClassCrossWorkgroup, bits };
    if (!is_float)
        use.opcode = SpvOpAtomicIAdd;
    else if (opcode == SpvOpAtomicFAddEXT)
        use.opcode = SpvOpAtomicFAddEXT;
    else if (opcode == SpvOpAtomicFMinEXT || opcode == SpvOpAtomicFMaxEXT)
        use.opcode = SpvOpAtomicFMinEXT;
    return use;
}

bool feature_is_mandatory(const Feature *feature, uint32_t api_version)
{
    return feature->mandatory && api_version >= feature->mandatory &&
           (!feature->optional_again || api_version < feature->optional_again);
}

bool feature_grants_capability(const Feature *feature, uint32_t capability)
{
    for (size_t i = 0; i < feature->capability_count; i++)
        if (feature->capabilities[i].number == capability)
            return true;
    return false;
}

bool feature_list_has(const Feature *const *list, const Feature *feature)
{
    for (; *list; list++)
        if (*list == feature)
            return true;
    return false;
}

bool feature_grants_extension(const Feature *feature, const char *extension)
{
    for (const char *const *granted = feature->extensions; *granted; granted++)
        if (strcmp(*granted, extension) == 0)
            return true;
    return false;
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
    for (size_t i = 0; i < FEATURE_COUNT; i++)
        if (feature_table[i].api == api && feature_grants(&feature_table[i], trait))
            return &feature_table[i];
    return NULL;
}

/* By name, or by number if that is NULL. */
static const FeatureCapability *find_capability(const char *name, uint32_t number)
{
    for (size_t row = 0; row < FEATURE_COUNT; row++) {
        for (size_t i = 0; i < feature_table[row].capability_count; i++) {
            const FeatureCapability *capability = &feature_table[row].capabilities[i];
            if (name ? strcmp(capability->name, name) == 0 : capability->number == number)
                return capability;
        }
    }
    return NULL;
}

const char *feature_capability_name(uint32_t capability)
{
    const FeatureCapability *found = find_capability(NULL, capability);
    return found ? found->name : NULL;
}

bool feature_capability_number(const char *name, uint32_t *capability)
{
    const FeatureCapability *found = find_capability(name, 0);
    if (found)
        *capability = found->number;
    return found;
}
