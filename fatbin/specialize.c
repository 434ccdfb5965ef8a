/* Makes the -D and -U among a host's build options take effect, or refuses them. docs/format.md says how a variant
 * records its own. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "fatbin/parameters.h"
#include "module/spec_constant.h"
#include "spirv/instruction.h"
#include "util/digest.h"

static bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* ---- Macros that are no parameters, where they cannot change ---- */

/* Whether the code is what it would have been with `wanted`. built may be NULL. */
static bool agrees(const Macro *wanted, const Macro *built)
{
    if (!built) /* The compiler itself may have defined a reserved name. */
        return !wanted->defined && !starts_with(wanted->text, "__") && !starts_with(wanted->text, "cl_");
    if (!wanted->defined || !built->defined)
        return wanted->defined == built->defined;
    size_t head = strcspn(wanted->text, "=");
    return head == strcspn(built->text, "=") && strncmp(wanted->text, built->text, head) == 0 &&
           (strcmp(macros_value(built), macros_value(wanted)) == 0 ||
            strcmp(macros_value(built), digest_of(macros_value(wanted)).text) == 0);
}

/* A module lists only those constants of its own that its branch of the source uses. */
static bool is_parameter(const KilnVariant *variant, const char *text)
{
    return parameters_find(variant, text) || (starts_with(text, SPEC_CONSTANT_PREFIX) &&
                                              parameters_find_in_bundle(bundle_variant(variant)->bundle, text));
}

static KilnStatus refuse(const KilnVariant *variant, const Macro *macro, const Macro *own, KilnError *error)
{
    error_write(error, KILN_ERROR_ARGUMENT,
                "the options have -%c%s, but variant %zu (%s) was compiled with %s -D%.*s: give kiln compile the same "
                "option, or leave it out here",
                macro->defined ? 'D' : 'U', macro->text, variant->index, variant->target,
                own && own->defined ? "another" : "no", (int)macros_name_length(macro->text), macro->text);
    error_append(error, ". Only a --parameter is set when loading");
    for (size_t i = 0; i < variant->parameter_count; i++)
        error_append(error, "%s %s", i ? "," : ", and those are", variant->parameters[i]->name);
    return KILN_ERROR_ARGUMENT;
}

static KilnStatus compare(const KilnVariant *variant, const Macros *wanted, KilnError *error)
{
    Macros built;
    KilnStatus status = macros_read(variant->build_options, variant->target, &built) ? KILN_OK : ERROR_NO_MEMORY(error);
    for (size_t i = 0; !status && i < wanted->count; i++) {
        const Macro *macro = &wanted->items[i], *own = macros_find(&built, macro->text);
        if (macros_find(wanted, macro->text) == macro && !is_parameter(variant, macro->text) && !agrees(macro, own))
            status = refuse(variant, macro, own, error);
    }
    macros_close(&built);
    return status;
}

/* ---- A module ---- */

static KilnStatus set_constant(const KilnVariant *variant, const KilnParameter *parameter, const Macro *macro,
                               uint32_t *words, KilnError *error)
{
    size_t count = variant->code_size / sizeof *words;
    if (!instructions_are_whole(words, count))
        return ERROR_DAMAGED(error, "the code of variant %zu is no SPIR-V module", variant->index);
    EACH_INSTRUCTION(at, words, count) {
        uint32_t spec_id;
        SpecConstant constant;
        if (!spec_constant_is_decoration(at, &spec_id) || spec_id != parameter->spec_id ||
            !spec_constant_read(words, count, at, &constant))
            continue;
        /* Where the target has no doubles, a literal without a suffix is a float. */
        KilnParameter actual = *parameter;
        actual.type_name = constant.type->is_float ? constant.type->name : actual.type_name;
        uint64_t bits;
        KilnStatus status = parameters_read_number(&actual, macro, &(Literal){ 0 }, &bits, error);
        if (!status)
            spec_constant_set_default(words, &constant, bits);
        return status;
    }
    return KILN_OK;
}

static KilnStatus specialize_module(const KilnVariant *variant, const Macros *wanted, uint32_t *words, KilnError *error)
{
    KilnStatus status = compare(variant, wanted, error);
    for (size_t i = 0; !status && i < variant->parameter_count; i++) {
        const KilnParameter *parameter = variant->parameters[i];
        const Macro *macro = macros_find(wanted, parameter->name);
        if (macro && !parameter->value_count)
            status = set_constant(variant, parameter, macro, words, error);
    }
    return status;
}

/* ---- Source ---- */

/* The definitions from kiln's command line stand before the source's first #line, which is returned. */
static char *blank_definitions(char *line, const Macros *wanted)
{
    for (char *end; !starts_with(line, "#line ") && (end = strchr(line, '\n')); line = end + 1)
        if ((starts_with(line, "#undef ") || starts_with(line, "#define ")) &&
            macros_find(wanted, strchr(line, ' ') + 1))
            memset(line, ' ', (size_t)(end - line));
    return line;
}

/* As snprintf. A number keeps the parameter's type, as it does in a module. It has been checked. */
static size_t write_definition(char *text, size_t room, const KilnParameter *parameter, const Macros *wanted)
{
    Literal literal;
    uint64_t bits;
    char number[sizeof literal.real + 8];
    const char *value = parameter->value, *name = parameter->name;
    const Macro *macro = parameter->value_count ? NULL : macros_find(wanted, name);
    if (macro && !parameters_read_number(parameter, macro, &literal, &bits, NULL)) {
        const LiteralType *type = literal_type(parameter->type_name);
        if (type->is_float)
            snprintf(number, sizeof number, "(%s%s)", literal.real, type->bits == 32 ? "f" : "");
        else
            snprintf(number, sizeof number, "((%s)%" PRIu64 "u)", type->name, bits);
        value = number;
    }
    return (size_t)snprintf(text, room, "#undef %s\n#define %s %s\n\n", name, name, value);
}

static KilnStatus specialize_source(const KilnVariant *variant, const Macros *wanted, void **code, size_t *size,
                                    KilnError *error)
{
    char *source = *code;
    bool is_fixed = starts_with(source, FIXED_MACROS_LINE);
    KilnStatus status = is_fixed ? compare(variant, wanted, error) : KILN_OK;
    size_t head = (size_t)(blank_definitions(source, is_fixed ? &(Macros){ 0 } : wanted) - source), added = 0;
    for (size_t i = 0; i < variant->parameter_count; i++)
        added += write_definition(NULL, 0, variant->parameters[i], wanted);
    if (status || !added)
        return status;
    char *text = malloc(*size + added + 1);
    if (!text)
        return ERROR_NO_MEMORY(error);
    memcpy(text, source, head);
    for (size_t i = 0, written = 0; i < variant->parameter_count; i++)
        written += write_definition(text + head + written, added - written + 1, variant->parameters[i], wanted);
    memcpy(text + head + added, source + head, *size - head + 1);
    kiln_code_free(source);
    *code = text;
    *size += added;
    return KILN_OK;
}

/* ---- The whole ---- */

KilnStatus kiln_variant_specialize(const KilnVariant *variant, const char *options, void **code, size_t *size,
                                   KilnError *error)
{
    if (code)
        *code = NULL;
    if (size)
        *size = 0;
    if (!variant || !code || !size)
        return ERROR_NULL_ARGUMENT(error);
    Macros wanted;
    KilnStatus status = macros_read(options, NULL, &wanted) ? parameters_check(variant, &wanted, UNSET_IS_ANY, error)
                                                            : ERROR_NO_MEMORY(error);
    if (!status)
        status = kiln_variant_inflate(variant, code, error);
    *size = variant->code_size;
    if (!status)
        status = variant->format == KILN_FORMAT_SOURCE ? specialize_source(variant, &wanted, code, size, error)
                                                       : specialize_module(variant, &wanted, *code, error);
    macros_close(&wanted);
    if (status) {
        kiln_code_free(*code);
        *code = NULL;
        *size = 0;
    }
    return status;
}
