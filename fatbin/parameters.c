/* A variant's parameters: the section that describes them, and the values that they may be given. */
#include "fatbin/parameters.h"

#include <string.h>

#include "fatbin/section.h"
#include "module/spec_constant.h"

/* ---- The section ---- */

static void read_parameter(SectionReader *reader, KilnParameter *parameter)
{
    parameter->name = section_text(reader);
    parameter->type_name = section_text(reader);
    parameter->value = section_text(reader);
    parameter->spec_id = cursor_varint(&reader->cursor);
    parameter->value_count = cursor_count(&reader->cursor, 1);
    const char **values = section_allocate(reader, &parameter->value_count, sizeof *values);
    for (size_t i = 0; i < parameter->value_count; i++)
        values[i] = section_text(reader);
    parameter->values = values;
}

KilnStatus parameters_read(KilnBundle *bundle, Span section, KilnError *error)
{
    SectionReader reader = { .bundle = bundle, .cursor = cursor_over(section) };
    for (uint32_t i = 0; i < bundle->variant_count; i++) {
        size_t count = cursor_bounded(&reader.cursor, FORMAT_MAX_PARAMETERS);
        KilnParameter *parameters = section_allocate(&reader, &count, sizeof *parameters);
        const KilnParameter **pointers = section_allocate(&reader, &count, sizeof *pointers);
        for (size_t j = 0; j < count && !reader.cursor.failed; j++) {
            read_parameter(&reader, &parameters[j]);
            pointers[j] = &parameters[j];
        }
        bundle->variants[i].public.parameters = pointers;
        bundle->variants[i].public.parameter_count = count;
    }
    return section_finish(&reader, "parameters", error);
}

/* ---- Finding one ---- */

const KilnParameter *parameters_find(const KilnVariant *variant, const char *text)
{
    size_t length = macros_name_length(text);
    for (size_t i = 0; i < variant->parameter_count; i++)
        if (strncmp(variant->parameters[i]->name, text, length) == 0 && !variant->parameters[i]->name[length])
            return variant->parameters[i];
    return NULL;
}

const KilnParameter *parameters_find_in_bundle(const KilnBundle *bundle, const char *text)
{
    const KilnParameter *parameter = NULL;
    for (uint32_t i = 0; !parameter && i < bundle->variant_count; i++)
        parameter = parameters_find(&bundle->variants[i].public, text);
    return parameter;
}

const KilnParameter *kiln_bundle_parameter(const KilnBundle *bundle, const char *name)
{
    return name[macros_name_length(name)] ? NULL : parameters_find_in_bundle(bundle, name);
}

/* ---- Values ---- */

KilnStatus parameters_read_number(const KilnParameter *parameter, const Macro *macro, Literal *literal, uint64_t *bits,
                                  KilnError *error)
{
    const LiteralType *known = literal_type(parameter->type_name);
    if (!known)
        return ERROR_SET(error, KILN_ERROR_UNSUPPORTED, "the parameter %s needs a newer libkiln", parameter->name);
    if (!literal_parse(macros_value(macro), literal))
        return ERROR_SET(error, KILN_ERROR_ARGUMENT, "the parameter %s takes a number, not '%s'", parameter->name,
                         macros_value(macro));
    /* A module does not say whether its own constant has a sign. */
    LiteralType type = *known;
    if (strncmp(parameter->name, SPEC_CONSTANT_PREFIX, strlen(SPEC_CONSTANT_PREFIX)) == 0)
        type.is_signed &= literal->is_negative;
    if (!literal_bits(literal, type, bits))
        return ERROR_SET(error, KILN_ERROR_ARGUMENT, "the parameter %s has the type %s, which cannot hold %s",
                         parameter->name, type.name, macros_value(macro));
    return KILN_OK;
}

static KilnStatus check_value(const KilnParameter *parameter, const Macro *macro, KilnError *error)
{
    if (!macro->defined || macro->text[macros_name_length(macro->text)] == '(')
        return ERROR_SET(error, KILN_ERROR_ARGUMENT, "%s is a parameter, so it takes -D%s=VALUE and not -%c%s",
                         parameter->name, parameter->name, macro->defined ? 'D' : 'U', macro->text);
    if (!parameter->value_count)
        return parameters_read_number(parameter, macro, &(Literal){ 0 }, &(uint64_t){ 0 }, error);
    for (size_t i = 0; i < parameter->value_count; i++)
        if (strcmp(parameter->values[i], macros_value(macro)) == 0)
            return KILN_OK;
    error_write(error, KILN_ERROR_ARGUMENT, "the parameter %s cannot be '%s': its values are", parameter->name,
                macros_value(macro));
    for (size_t i = 0; i < parameter->value_count; i++)
        error_append(error, "%s %s", i ? "," : "", parameter->values[i]);
    return KILN_ERROR_ARGUMENT;
}

KilnStatus parameters_check(const KilnVariant *variant, const Macros *wanted, Unset unset, KilnError *error)
{
    const KilnParameter *differing = NULL;
    for (size_t i = 0; i < variant->parameter_count; i++) {
        const KilnParameter *parameter = variant->parameters[i];
        const Macro *macro = macros_find(wanted, parameter->name);
        KilnStatus status = macro ? check_value(parameter, macro, error) : KILN_OK;
        if (status)
            return status;
        if (!differing && parameter->value_count && (macro || unset == UNSET_IS_DEFAULT) &&
            strcmp(parameter->value, macro ? macros_value(macro) : parameter->values[0]) != 0)
            differing = parameter;
    }
    if (differing)
        return ERROR_SET(error, KILN_ERROR_NO_MATCH, "variant %zu (%s) is for %s=%s", variant->index, variant->target,
                         differing->name, differing->value);
    return KILN_OK;
}

KilnStatus kiln_variant_check_options(const KilnVariant *variant, const char *options, KilnError *error)
{
    if (!variant)
        return ERROR_NULL_ARGUMENT(error);
    Macros wanted;
    KilnStatus status = macros_read(options, NULL, &wanted)
                            ? parameters_check(variant, &wanted, UNSET_IS_DEFAULT, error)
                            : ERROR_NO_MEMORY(error);
    macros_close(&wanted);
    return status;
}
