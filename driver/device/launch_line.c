/* Reads a launch's sizes and arguments. The kernel's signature says what each argument must be. */
#include "driver/device/launch_line.h"

#include <string.h>

#include "driver/device/images.h"
#include "util/error.h"
#include "util/suggest.h"

/* Reads PREFIX, a number and SUFFIX, which must be all of the text. */
static bool parse_wrapped_number(const char *text, const char *prefix, const char *suffix, uint32_t *number)
{
    if (strncmp(text, prefix, strlen(prefix)) != 0)
        return false;
    text += strlen(prefix);
    return values_parse_sizes(&text, 0, 1, number) && strcmp(text, suffix) == 0;
}

static KilnStatus parse_value(Arena *arena, const char *text, Argument *argument, KilnError *error)
{
    const KilnArgument *parameter = argument->parameter;
    uint32_t lanes = 0;
    const Scalar *declared = values_type(parameter->base_type_name, &lanes);
    Values *values = &argument->values;
    KilnStatus status = values_parse(arena, text, declared, strchr(text, '(') ? parameter->size : 0, values, error);
    if (status)
        return status;
    bool has_three_lanes = strchr(parameter->base_type_name, '3') && lanes == 4;
    if (values->size != parameter->size && !(has_three_lanes && 4 * values->size == 3 * (size_t)parameter->size))
        return ERROR_SET(error, KILN_ERROR_ARGUMENT, "it has %u bytes, and the value %zu", parameter->size,
                         values->size);
    values->bytes = memcpy(arena_alloc(arena, parameter->size), values->bytes, values->size);
    values->size = parameter->size;
    return KILN_OK;
}

/* [TYPE][LENGTH][:VALUES], or just @FILE. */
static KilnStatus parse_buffer(Arena *arena, const char *text, Argument *argument, KilnError *error)
{
    uint32_t lanes = 1, length = 0;
    const char *rest = *text == '@' ? text : strchr(text, '[');
    const Scalar *scalar = values_type(rest == text ? argument->parameter->base_type_name : text, &lanes);
    if (*text == '@')
        return values_parse(arena, text, scalar, 0, &argument->values, error);
    if (rest) {
        rest++;
        values_parse_sizes(&rest, 0, 1, &length);
    }
    if (!scalar || !rest || *rest++ != ']' || (*rest ? *rest != ':' : !length))
        return ERROR_SET(error, KILN_ERROR_ARGUMENT, "a buffer is like float[64], int[]:1,2,3, @FILE or null");
    uint64_t size = (uint64_t)length * lanes * scalar->size;
    if (size > VALUES_SIZE_LIMIT)
        return ERROR_SET(error, KILN_ERROR_ARGUMENT, "a buffer has at most %zu bytes", VALUES_SIZE_LIMIT);
    if (!*rest) {
        argument->values = (Values){ .scalar = scalar, .bytes = arena_alloc(arena, size), .size = size };
        return KILN_OK;
    }
    KilnStatus status = values_parse(arena, rest + 1, scalar, size, &argument->values, error);
    argument->values.scalar = scalar;
    return status;
}

/* What follows "alias(": N or N,OFFSET, and the bracket. */
static KilnStatus parse_alias(const char *text, Launch *launch, uint32_t index, KilnError *error)
{
    uint32_t numbers[2] = { 0 };
    if (!values_parse_sizes(&text, ',', 2, numbers) || strcmp(text, ")") != 0)
        return ERROR_SET(error, KILN_ERROR_ARGUMENT, "an alias is like alias(0), or alias(0,256) with an offset");
    uint32_t other = numbers[0], offset = numbers[1];
    if (other >= index || !launch_owns_memory(launch, other) ||
        launch->arguments[other].parameter->kind == KILN_ARGUMENT_IMAGE)
        return ERROR_SET(error, KILN_ERROR_ARGUMENT, "an alias must name an earlier buffer");
    if (offset >= launch->arguments[other].values.size)
        return ERROR_SET(error, KILN_ERROR_ARGUMENT, "the offset must be below the buffer's %zu bytes",
                         launch->arguments[other].values.size);
    launch->arguments[index].same_as = other;
    launch->arguments[index].offset = offset;
    return KILN_OK;
}

static KilnStatus take_buffer(Launch *previous, uint32_t index, Argument *argument, KilnError *error)
{
    if (!previous)
        return ERROR_SET(error, KILN_ERROR_ARGUMENT, "there is no earlier launch to keep a buffer from");
    if (index >= previous->kernel->argument_count || !previous->arguments[index].buffer)
        return ERROR_SET(error, KILN_ERROR_ARGUMENT,
                         "argument %u of the previous launch has no buffer of its own, or it is kept already", index);
    Argument *earlier = &previous->arguments[index];
    argument->values = (Values){ .scalar = earlier->values.scalar, .size = earlier->values.size };
    argument->is_kept = true;
    argument->buffer = earlier->buffer;
    earlier->buffer = NULL;
    return KILN_OK;
}

static KilnStatus parse_pointer(Arena *arena, const char *text, Launch *previous, Launch *launch, uint32_t index,
                                KilnError *error)
{
    static const char alias[] = "alias(";
    uint32_t kept;
    if (strcmp(text, "null") == 0)
        return KILN_OK;
    if (strncmp(text, alias, strlen(alias)) == 0)
        return parse_alias(text + strlen(alias), launch, index, error);
    if (parse_wrapped_number(text, "kept(", ")", &kept))
        return take_buffer(previous, kept, &launch->arguments[index], error);
    return parse_buffer(arena, text, &launch->arguments[index], error);
}

static KilnStatus parse_local(const char *text, Argument *argument, KilnError *error)
{
    uint32_t size;
    if (!parse_wrapped_number(text, "local:", "", &size) || !size)
        return ERROR_SET(error, KILN_ERROR_ARGUMENT, "local memory is given by its size in bytes, like local:256");
    argument->values.size = size;
    return KILN_OK;
}

static KilnStatus parse_argument(Arena *arena, const char *text, Launch *previous, Launch *launch, uint32_t index,
                                 KilnError *error)
{
    Argument *argument = &launch->arguments[index];
    *argument = (Argument){ .parameter = launch->kernel->arguments[index], .same_as = index };
    switch (argument->parameter->kind) {
    case KILN_ARGUMENT_VALUE:
        return parse_value(arena, text, argument, error);
    case KILN_ARGUMENT_GLOBAL:
    case KILN_ARGUMENT_CONSTANT:
        return parse_pointer(arena, text, previous, launch, index, error);
    case KILN_ARGUMENT_LOCAL:
        return parse_local(text, argument, error);
    case KILN_ARGUMENT_IMAGE:
        return images_parse(arena, text, argument, error);
    case KILN_ARGUMENT_SAMPLER:
        return images_parse_sampler(text, argument, error);
    default:
        return ERROR_SET(error, KILN_ERROR_ARGUMENT, "pipes and queues need a host program");
    }
}

static KilnStatus parse_arguments(Arena *arena, const char *const *texts, Launch *previous, Launch *launch,
                                  KilnError *error)
{
    launch->arguments = ARENA_ARRAY(arena, Argument, launch->kernel->argument_count);
    for (uint32_t i = 0; i < launch->kernel->argument_count; i++) {
        Argument *argument = &launch->arguments[i];
        KilnError cause;
        KilnStatus status = parse_argument(arena, texts[i], previous, launch, i, &cause);
        if (!status && argument->values.ignored)
            status = ERROR_SET(&cause, KILN_ERROR_ARGUMENT, "'_' is no value");
        if (status)
            return ERROR_SET(error, status, "argument %u (%s %s): %s", i, argument->parameter->type_name,
                             argument->parameter->name, cause.message);
        const Scalar *declared = values_type(argument->parameter->base_type_name, NULL);
        argument->has_other_type = declared && argument->values.scalar && argument->values.scalar != declared;
        if (launch_owns_memory(launch, i))
            argument->result = arena_alloc(arena, argument->values.size);
    }
    return KILN_OK;
}

static KilnStatus parse_sizes(const CommandLine *line, Launch *launch, KilnError *error)
{
    uint32_t *const sizes[] = { [LAUNCH_GLOBAL] = launch->global_size,
                                [LAUNCH_LOCAL] = launch->local_size,
                                [LAUNCH_OFFSET] = launch->offset };
    for (int id = LAUNCH_GLOBAL; id <= LAUNCH_OFFSET; id++) {
        const char *text = options_value(line, id), *rest = text;
        if (!text)
            continue;
        uint32_t count = values_parse_sizes(&rest, ',', 3, sizes[id]);
        bool has_zero = false;
        for (uint32_t i = 0; i < count; i++)
            has_zero |= sizes[id][i] == 0;
        if (!count || *rest || (has_zero && id != LAUNCH_OFFSET))
            return ERROR_SET(error, KILN_ERROR_ARGUMENT, "'%s' is not one to three sizes with commas between", text);
        if (id == LAUNCH_GLOBAL)
            launch->dimensions = count;
        if (count != launch->dimensions)
            return ERROR_SET(error, KILN_ERROR_ARGUMENT, "'%s' must have as many dimensions as --global", text);
    }
    return KILN_OK;
}

KilnStatus launch_refuse_kernel(Arena *arena, const KilnVariant *variant, const char *name, KilnError *error)
{
    Suggestion suggestion = { .word = name };
    for (size_t i = 0; variant && i < variant->kernel_count; i++)
        suggest_consider(&suggestion, variant->kernels[i]->name);
    return ERROR_SET(error, KILN_ERROR_NOT_FOUND, "there is no kernel '%s'%s", name,
                     suggest_phrase(arena, &suggestion));
}

static KilnStatus refuse_count(const KilnKernel *kernel, uint32_t count, KilnError *error)
{
    error_write(error, KILN_ERROR_ARGUMENT, "%s(", kernel->name);
    for (size_t i = 0; i < kernel->argument_count; i++)
        error_append(error, "%s%s %s", i ? ", " : "", kernel->arguments[i]->type_name, kernel->arguments[i]->name);
    error_append(error, ") takes %zu argument%s, not %u", kernel->argument_count,
                 kernel->argument_count == 1 ? "" : "s", count);
    return KILN_ERROR_ARGUMENT;
}

KilnStatus launch_parse(Arena *arena, const KilnVariant *variant, const CommandLine *line, uint32_t first,
                        Launch *previous, Launch *launch, KilnError *error)
{
    const char *name = first < line->operands.count ? line->operands.items[first] : "";
    *launch = (Launch){ .kernel = kiln_variant_kernel(variant, name), .dimensions = 1, .global_size = { 1, 1, 1 } };
    if (!launch->kernel)
        return launch_refuse_kernel(arena, variant, name, error);
    if (line->operands.count - first - 1 != launch->kernel->argument_count)
        return refuse_count(launch->kernel, line->operands.count - first - 1, error);
    KilnStatus status = parse_sizes(line, launch, error);
    return status ? status : parse_arguments(arena, line->operands.items + first + 1, previous, launch, error);
}

KilnStatus launch_find_result(const Launch *launch, const char *name, const Argument **argument, KilnError *error)
{
    uint32_t index = UINT32_MAX;
    bool by_index = parse_wrapped_number(name, "", "", &index);
    for (uint32_t i = 0; i < launch->kernel->argument_count; i++) {
        *argument = &launch->arguments[launch->arguments[i].same_as];
        if ((by_index ? i == index : strcmp(name, launch->arguments[i].parameter->name) == 0) && (*argument)->result)
            return KILN_OK;
    }
    return ERROR_SET(error, KILN_ERROR_ARGUMENT, "%s has no buffer or image '%s'", launch->kernel->name, name);
}
