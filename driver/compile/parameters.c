/* A parameter with one value is a macro for a specialization constant. Listed values each get their own variants. */
#include "driver/compile/parameters.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "driver/compile/lexer.h"
#include "driver/words.h"
#include "module/spec_constant.h"
#include "util/macros.h"

#define FUNCTION "__spirv_SpecConstant_parameter"

/* The ids are far above a source's own, and below Metal's limit on function constants. */
enum { MOST_PARAMETERS = 256, FIRST_SPEC_ID = 32768 };

const KilnParameter *parameter_named(const Request *request, const char *definition)
{
    size_t length = macros_name_length(definition);
    VEC_EACH(i, &request->parameters) {
        const KilnParameter *parameter = request->parameters.items[i];
        if (strncmp(parameter->name, definition, length) == 0 && !parameter->name[length])
            return parameter;
    }
    return NULL;
}

/* ---- The option ---- */

static Status list_values(Arena *arena, KilnParameter *parameter)
{
    Words values = { 0 };
    for (char *rest = arena_strdup(arena, parameter->value); rest;) {
        const char *value = strsep(&rest, ",");
        uint32_t count = values.count;
        words_add_once(arena, &values, value);
        if (!*value || strpbrk(value, "\r\n") || values.count == count)
            return report_error(STATUS_BAD_USAGE,
                                "the values of the parameter %s must differ, and each be one line "
                                "that is not empty",
                                parameter->name);
        if (values.count > SPECS_MOST_VARIANTS)
            return report_error(STATUS_BAD_USAGE, "a parameter has at most %d values", SPECS_MOST_VARIANTS);
    }
    *parameter = (KilnParameter){ parameter->name, "", values.items[0], values.items, values.count };
    return STATUS_DONE;
}

static Status take_default(KilnParameter *parameter)
{
    Literal literal;
    if (!literal_parse(parameter->value, &literal) || !literal_bits(&literal, *literal.type, &(uint64_t){ 0 }))
        return report_error(STATUS_BAD_USAGE,
                            "the parameter %s needs a default such as 3, 3u, 3L, 0.5f, 0.5 or true, or two or more "
                            "values with commas between them; not '%s'",
                            parameter->name, parameter->value);
    parameter->type_name = literal.type->name;
    return STATUS_DONE;
}

Status parameter_option_add(Arena *arena, Request *request, const char *text)
{
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '_')
        length++;
    if (!length || isdigit((unsigned char)*text) || text[length] != '=')
        return report_error(STATUS_BAD_USAGE, "--parameter takes NAME=DEFAULT or NAME=VALUE,VALUE..., not '%s'", text);
    KilnParameter *parameter = ARENA_NEW(arena, KilnParameter);
    *parameter = (KilnParameter){ arena_strndup(arena, text, length), .value = text + length + 1,
                                  .spec_id = FIRST_SPEC_ID + request->parameters.count };
    if (parameter_named(request, text))
        return report_error(STATUS_BAD_USAGE, "the parameter %s is given twice", parameter->name);
    if (strncmp(text, SPEC_CONSTANT_PREFIX, strlen(SPEC_CONSTANT_PREFIX)) == 0)
        return report_error(STATUS_BAD_USAGE,
                            "%s names a source's own __spirv_SpecConstant, which needs no --parameter",
                            parameter->name);
    if (request->parameters.count == MOST_PARAMETERS)
        return report_error(STATUS_BAD_USAGE, "there are more than %d parameters", MOST_PARAMETERS);
    VEC_PUSH(arena, &request->parameters, parameter);
    return strchr(parameter->value, ',') ? list_values(arena, parameter) : take_default(parameter);
}

/* Unless `chosen` is NULL, the others are plain macros. __typeof__ gives 0.5 the type that the target has for it. */
static const char *make_prelude(Arena *arena, const Request *request, const KilnParameter *chosen)
{
    Text text = { .arena = arena };
    VEC_EACH(i, &request->parameters) {
        const KilnParameter *parameter = request->parameters.items[i];
        const char *name = parameter->name, *value = parameter->value;
        if (parameter->value_count)
            continue;
        text_printf(&text, "\n#line 1 \"<command line>\"\n");
        if (chosen && parameter != chosen) {
            text_printf(&text, "#define %s %s\n", name, value);
            continue;
        }
        text_printf(&text,
                    "#ifdef __CUDA__\n__host__ __device__\n#endif\n"
                    "__attribute__((__overloadable__, __const__)) __typeof__(%s) " FUNCTION "(int, __typeof__(%s));\n"
                    "#define %s (" FUNCTION "(%u, %s))\n",
                    value, value, name, parameter->spec_id, value);
    }
    return text.length ? text_string(&text) : NULL;
}

static Status check_not_defined(const Request *request, const char *definition)
{
    const KilnParameter *parameter = parameter_named(request, definition);
    if (parameter)
        return report_error(STATUS_BAD_USAGE, "%s is a parameter, so no -D, -U or define= may name it",
                            parameter->name);
    return STATUS_DONE;
}

Status parameter_options_settle(Arena *arena, Request *request)
{
    if (request->parameters.count && !request_has_source(request))
        return report_error(STATUS_BAD_USAGE, "--parameter defines a macro, so it needs an input that is source");
    VEC_EACH(i, &request->macros)
        if (check_not_defined(request, request->macros.items[i] + strlen("-D")))
            return STATUS_BAD_USAGE;
    /* For embedded source, and for what the plan knows of the source's text. */
    VEC_EACH(i, &request->parameters)
        VEC_PUSH(
            arena, &request->macros,
            arena_printf(arena, "-D%s=%s", request->parameters.items[i]->name, request->parameters.items[i]->value));
    request->parameter_prelude = make_prelude(arena, request, NULL);
    return STATUS_DONE;
}

/* ---- Listed values ---- */

static Status multiply(Plan *plan, const KilnParameter *parameter)
{
    const Request *request = plan->request;
    if (request->emit == EMIT_SPIRV || request->emit == EMIT_ASSEMBLY)
        return report_error(STATUS_BAD_USAGE, "only a bundle can hold the values of %s; for one module, give -D%s=%s",
                            parameter->name, parameter->name, parameter->value);
    size_t count = request_makes_bundle(request) ? parameter->value_count : 1;
    if (count * plan->asked.count > SPECS_MOST_VARIANTS)
        return report_error(STATUS_BAD_USAGE, "the targets and the parameters' values make more than %d variants",
                            SPECS_MOST_VARIANTS);
    Targets targets = { 0 };
    for (size_t i = 0; i < count; i++) {
        const char *setting = arena_printf(plan->arena, ",define=%s=%s", parameter->name, parameter->values[i]);
        VEC_EACH(j, &plan->asked) {
            VEC_PUSH(plan->arena, &targets, plan->asked.items[j]);
            const char *problem = specs_extend(plan->arena, &VEC_LAST(&targets), setting);
            if (problem)
                return report_error(STATUS_BAD_USAGE, "%s", problem);
        }
    }
    plan->asked = targets;
    return STATUS_DONE;
}

Status parameter_targets_multiply(Plan *plan)
{
    const Request *request = plan->request;
    VEC_EACH(i, &plan->asked)
        VEC_EACH(j, &plan->asked.items[i].defines)
            if (check_not_defined(request, plan->asked.items[i].defines.items[j]))
                return STATUS_BAD_USAGE;
    plan->targets_per_setting = plan->asked.count;
    VEC_EACH(i, &request->parameters)
        if (request->parameters.items[i]->value_count && multiply(plan, request->parameters.items[i]))
            return STATUS_BAD_USAGE;
    return STATUS_DONE;
}

void parameter_list_describe(Arena *arena, const Request *request, const Target *target, ParameterList *list)
{
    VEC_EACH(i, &request->parameters) {
        KilnParameter *parameter = arena_copy(arena, request->parameters.items[i], sizeof *parameter);
        for (uint32_t j = 0; parameter->value_count && j < target->defines.count; j++)
            if (parameter_named(request, target->defines.items[j]) == request->parameters.items[i])
                parameter->value = strchr(target->defines.items[j], '=') + 1;
        VEC_PUSH(arena, list, parameter);
    }
}

/* ---- Where a specialization constant will not do ---- */

#define NEEDS_CONSTANT                                                                                     \
    "%s needs a true constant, and the parameter %s is known only when loading. List its values instead: " \
    "--parameter %s=%s,OTHER..."

static bool is_accepted(const Plan *plan, const Translation *translation, const KilnParameter *chosen)
{
    Arena scratch = { 0 };
    Request request = *plan->request;
    request.parameter_prelude = make_prelude(&scratch, &request, chosen);
    bool ok = true;
    for (uint32_t i = 0; ok && i < request.inputs.count; i++)
        ok = translation->results[i].ok ||
             frontend_run_leniently(&scratch, &request, &translation->target, translation->leniency,
                                    &request.inputs.items[i], FRONTEND_BITCODE)
                 .ok;
    arena_release(&scratch);
    return ok;
}

void parameter_explain_rejection(const Plan *plan, const Translation *translation)
{
    const Request *request = plan->request;
    if (!request->parameter_prelude || !is_accepted(plan, translation, &(KilnParameter){ 0 }))
        return;
    VEC_EACH(i, &request->parameters) {
        const KilnParameter *parameter = request->parameters.items[i];
        if (!parameter->value_count && !is_accepted(plan, translation, parameter))
            report_error(STATUS_BAD_INPUT, NEEDS_CONSTANT, "the source", parameter->name, parameter->name,
                         parameter->value);
    }
}

static Status check_strings(const Plan *plan, const Translation *translation, const Input *input, Arena *scratch)
{
    const Request *request = plan->request;
    FrontendResult result = frontend_run_leniently(scratch, request, &translation->target, translation->leniency, input,
                                                   FRONTEND_PREPROCESSED);
    if (result.failure)
        return report_error(STATUS_BAD_INPUT, "%s", result.failure);
    Lexer lexer = lexer_open(scratch, result.output);
    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END;) {
        const char *call =
            token.kind == TOKEN_LITERAL ? memmem(token.start, token.length, FUNCTION "(", sizeof FUNCTION) : NULL;
        unsigned long index = call ? strtoul(call + sizeof FUNCTION, NULL, 10) - FIRST_SPEC_ID : MOST_PARAMETERS;
        if (index >= request->parameters.count)
            continue;
        const KilnParameter *parameter = request->parameters.items[index];
        return report_error_at(STATUS_BAD_INPUT, input->path, NEEDS_CONSTANT, "making a string with #", parameter->name,
                               parameter->name, parameter->value);
    }
    return STATUS_DONE;
}

Status parameter_check_strings(const Plan *plan)
{
    const Request *request = plan->request;
    Status status = STATUS_DONE;
    if (!request->parameter_prelude || !(plan->vocabulary.stringifies || plan->vocabulary.incomplete))
        return status;
    VEC_EACH(i, &plan->translations) {
        for (uint32_t j = 0; !status && plan->translations.items[i]->ok && j < request->inputs.count; j++) {
            Arena scratch = { 0 };
            if (input_is_source(&request->inputs.items[j]))
                status = check_strings(plan, plan->translations.items[i], &request->inputs.items[j], &scratch);
            arena_release(&scratch);
        }
    }
    return status;
}
