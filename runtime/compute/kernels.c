/* Loads kernels on first use, checks a launch against its kernel's signature, and queues it. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/compute/queue.h"
#include "util/macros.h"

/* ---- Programs ---- */

static void destroy_kernel(const KilnQueue *queue, Kernel *kernel)
{
    if (queue->api->destroy_kernel)
        queue->api->destroy_kernel(kernel);
    free(kernel);
}

static void destroy_configuration(KilnQueue *queue, Configuration *configuration)
{
    for (Program *program; (program = configuration->programs); free(program)) {
        configuration->programs = program->next;
        for (Kernel *kernel; (kernel = program->kernels); destroy_kernel(queue, kernel))
            program->kernels = kernel->next;
        queue->api->destroy_program(queue, program);
    }
    free(configuration);
}

void kernels_close(KilnQueue *queue)
{
    for (Configuration *first; (first = queue->configurations); destroy_configuration(queue, first))
        queue->configurations = first->next;
}

static bool has_parameter(const KilnQueue *queue, const char *name)
{
    for (size_t i = 0; i < queue->bundle_count; i++)
        if (kiln_bundle_parameter(queue->bundles[i], name))
            return true;
    return false;
}

typedef struct Member {
    const KilnQueue *queue;
    const KilnBundle *bundle;
} Member;

static bool is_for_other_bundles(const void *context, const char *name)
{
    const Member *member = context;
    return !kiln_bundle_parameter(member->bundle, name) && has_parameter(member->queue, name);
}

static KilnStatus create_programs(KilnQueue *queue, Configuration *configuration)
{
    Program **link = &configuration->programs;
    size_t size = strlen(configuration->options) + 1;
    for (size_t i = 0; i < queue->bundle_count; i++, link = &(*link)->next) {
        if (!(*link = calloc(1, queue->api->program_size + size)))
            return ERROR_NO_MEMORY(&queue->error);
        char *options = memcpy((char *)*link + queue->api->program_size, configuration->options, size);
        **link = (Program){ .bundle = queue->bundles[i], .options = options };
        if (!macros_blank(options, is_for_other_bundles, &(Member){ queue, queue->bundles[i] }))
            return ERROR_NO_MEMORY(&queue->error);
        if (queue->api->create_program(queue, *link))
            return queue->error.status;
    }
    return KILN_OK;
}

KilnStatus kiln_set_build_options(KilnQueue *queue, const char *options)
{
    if (queue->error.status)
        return queue->error.status;
    options = options ? options : "";
    Configuration *configuration = queue->configurations;
    while (configuration && strcmp(configuration->options, options) != 0)
        configuration = configuration->next;
    if (!configuration) {
        size_t size = strlen(options) + 1;
        if (!(configuration = calloc(1, sizeof *configuration + size)))
            return ERROR_NO_MEMORY(&queue->error);
        memcpy(configuration->options, options, size);
        if (create_programs(queue, configuration)) {
            destroy_configuration(queue, configuration);
            return queue->error.status;
        }
        configuration->next = queue->configurations;
        queue->configurations = configuration;
    }
    queue->configuration = configuration;
    return KILN_OK;
}

/* An earlier -D for the name is replaced where it stands, so that a return to earlier values finds their kernels. */
KilnStatus kiln_set_parameter(KilnQueue *queue, const char *name, const char *value)
{
    if (queue->error.status)
        return queue->error.status;
    if (!name || !value)
        return ERROR_NULL_ARGUMENT(&queue->error);
    if (!has_parameter(queue, name))
        return ERROR_SET(&queue->error, KILN_ERROR_NOT_FOUND, "there is no parameter '%s'", name);
    const char *present = queue->configuration->options;
    size_t length = strlen(present);
    char *options = malloc(length + strlen(name) + 2 * strlen(value) + sizeof " -D=");
    Macros macros;
    if (macros_read(present, NULL, &macros) && options) {
        const Macro *earlier = macros_find(&macros, name);
        char *at = options + sprintf(options, "%.*s%s-D%s=", (int)(earlier ? earlier->start : length), present,
                                     earlier || !length ? "" : " ", name);
        for (; *value; *at++ = *value++)
            if (strchr(MACROS_SPACE "\\\"'", *value))
                *at++ = '\\';
        const char *rest = present + (earlier ? earlier->end : length);
        memcpy(at, rest, strlen(rest) + 1);
        kiln_set_build_options(queue, options);
    } else {
        (void)ERROR_NO_MEMORY(&queue->error);
    }
    macros_close(&macros);
    free(options);
    return queue->error.status;
}

const KilnVariant *kiln_queue_variant(const KilnQueue *queue, size_t index)
{
    const Program *program = queue->configuration->programs;
    for (; program && index; index--)
        program = program->next;
    return program ? program->variant : NULL;
}

/* ---- Kernels ---- */

/* Whether the source has the kernel, be it only for other devices. */
static bool knows_kernel(const KilnQueue *queue, const Program *program, const char *name)
{
    const KilnVariant *variant;
    return kiln_variant_kernel(program->variant, name) ||
           (program->bundle && kiln_bundle_select_with_options(program->bundle, queue->device->reach, program->options,
                                                               &name, 1, &variant, NULL) != KILN_ERROR_NOT_FOUND);
}

static Kernel *load_kernel(KilnQueue *queue, Program *program, const char *name)
{
    Kernel *kernel = calloc(1, queue->api->kernel_size);
    if (!kernel) {
        (void)ERROR_NO_MEMORY(&queue->error);
        return NULL;
    }
    if (queue->api->create_kernel(queue, program, name, kernel)) {
        destroy_kernel(queue, kernel);
        return NULL;
    }
    kernel->next = program->kernels;
    return program->kernels = kernel;
}

static Kernel *find_kernel(KilnQueue *queue, const char *name)
{
    for (Program *program = queue->configuration->programs; program; program = program->next)
        for (Kernel *kernel = program->kernels; kernel; kernel = kernel->next)
            if (strcmp(kernel->signature->name, name) == 0)
                return kernel;
    Program *owner = NULL;
    size_t index = 0, owner_index = 0;
    for (Program *program = queue->configuration->programs; program; program = program->next, index++) {
        if (!knows_kernel(queue, program, name))
            continue;
        if (owner) {
            (void)QUEUE_REFUSE(queue,
                               "the queue's bundles %zu and %zu both have a kernel '%s': rename one, or give each "
                               "bundle its own queue",
                               owner_index, index, name);
            return NULL;
        }
        owner = program;
        owner_index = index;
    }
    if (owner)
        return load_kernel(queue, owner, name);
    error_write(&queue->error, KILN_ERROR_NOT_FOUND, "there is no kernel '%s'", name);
    return NULL;
}

KilnStatus kiln_prepare(KilnQueue *queue, const char *kernel)
{
    if (kernel && !queue->error.status)
        find_kernel(queue, kernel);
    for (Program *program = queue->configuration->programs; !kernel && program; program = program->next) {
        if (queue->api->build_all && !queue->error.status)
            queue->api->build_all(queue, program);
        for (size_t i = 0; i < program->variant->kernel_count && !queue->error.status; i++) {
            const char *name = program->variant->kernels[i]->name;
            if (!kiln_variant_check_kernel(program->variant, name, queue->device->reach, NULL))
                find_kernel(queue, name);
        }
    }
    return queue->error.status;
}

/* ---- Arguments ---- */

static const char *kind_name(KilnArgumentKind kind)
{
    static const char *const names[] = {
        [KILN_ARGUMENT_VALUE] = "a value",     [KILN_ARGUMENT_GLOBAL] = "a buffer",
        [KILN_ARGUMENT_CONSTANT] = "a buffer", [KILN_ARGUMENT_LOCAL] = "local memory",
        [KILN_ARGUMENT_IMAGE] = "an image",    [KILN_ARGUMENT_SAMPLER] = "a sampler",
    };
    return (size_t)kind < sizeof names / sizeof *names ? names[kind] : "a pipe or a queue";
}

static KilnStatus check_image(KilnQueue *queue, const KilnArgument *parameter, const KilnImage *image)
{
    const char *obstacle = image_obstacle(queue, image);
    if (obstacle)
        return QUEUE_REFUSE(queue, "the image %s", obstacle);
    const char *shape = image_shape_name(image->info.shape), *type = parameter->base_type_name;
    size_t length = strlen(shape);
    if (strncmp(type, "image", strlen("image")) == 0 &&
        (strncmp(type, shape, length) != 0 ||
         (strcmp(type + length, "_t") != 0 && strcmp(type + length, "_depth_t") != 0)))
        return QUEUE_REFUSE(queue, "it cannot be an %s", shape);
    if (image->info.read_only && strstr(parameter->access, "write"))
        return QUEUE_REFUSE(queue, "the kernel writes it, and the image is read-only");
    return KILN_OK;
}

static KilnStatus check_argument(KilnQueue *queue, const KilnArgument *parameter, const KilnArg *arg)
{
    const size_t filters = KILN_SAMPLER_FILTER_NEAREST | KILN_SAMPLER_FILTER_LINEAR;
    KilnArgumentKind kind = parameter->kind == KILN_ARGUMENT_CONSTANT ? KILN_ARGUMENT_GLOBAL : parameter->kind;
    if (kind > KILN_ARGUMENT_SAMPLER)
        return QUEUE_REFUSE(queue, "pipes and queues need OpenCL's own interface");
    if (arg->kind != kind)
        return QUEUE_REFUSE(queue, "it takes %s, not %s", kind_name(kind), kind_name(arg->kind));
    switch (kind) {
    case KILN_ARGUMENT_VALUE:
        if (arg->size != parameter->size)
            return QUEUE_REFUSE(queue, "it has %u bytes, and the value %zu", parameter->size, arg->size);
        return arg->data ? KILN_OK : QUEUE_REFUSE(queue, "the value's address is NULL");
    case KILN_ARGUMENT_GLOBAL: {
        const char *obstacle = arg->data ? buffer_obstacle(queue, arg->data) : NULL;
        return obstacle ? QUEUE_REFUSE(queue, "the buffer %s", obstacle) : KILN_OK;
    }
    case KILN_ARGUMENT_LOCAL:
        if (!arg->size || arg->size > queue->device->facts.local_memory_size)
            return QUEUE_REFUSE(queue, "it must have from 1 to %llu bytes on this device",
                                (unsigned long long)queue->device->facts.local_memory_size);
        return KILN_OK;
    case KILN_ARGUMENT_IMAGE:
        return check_image(queue, parameter, arg->data);
    default:
        if (arg->size >= filters || (arg->size & KILN_SAMPLER_ADDRESS_MASK) > KILN_SAMPLER_ADDRESS_MIRRORED_REPEAT)
            return QUEUE_REFUSE(queue, "no sampler has the flags %#zx", arg->size);
        return KILN_OK;
    }
}

static KilnStatus name_argument(KilnQueue *queue, const KilnKernel *signature, uint32_t index)
{
    KilnError cause = queue->error;
    const KilnArgument *parameter = signature->arguments[index];
    return ERROR_SET(&queue->error, cause.status, "argument %u of %s (%s %s): %s", index, signature->name,
                     parameter->type_name, parameter->name, cause.message);
}

static KilnStatus set_arguments(KilnQueue *queue, Kernel *kernel, const KilnArg *args, size_t count)
{
    const KilnKernel *signature = kernel->signature;
    if (count != signature->argument_count || (count && !args)) {
        error_write(&queue->error, KILN_ERROR_ARGUMENT, "%s(", signature->name);
        for (size_t i = 0; i < signature->argument_count; i++)
            error_append(&queue->error, "%s%s %s", i ? ", " : "", signature->arguments[i]->type_name,
                         signature->arguments[i]->name);
        error_append(&queue->error, ") takes %zu argument%s, not %zu", signature->argument_count,
                     signature->argument_count == 1 ? "" : "s", args ? count : 0);
        return KILN_ERROR_ARGUMENT;
    }
    for (uint32_t i = 0; i < count; i++)
        if (check_argument(queue, signature->arguments[i], &args[i]) ||
            queue->api->set_argument(queue, kernel, i, &args[i]))
            return name_argument(queue, signature, i);
    return KILN_OK;
}

/* ---- Launching ---- */

KilnStatus kiln_launch(KilnQueue *queue, const char *kernel, KilnRange range, const KilnArg *args, size_t count)
{
    if (queue->error.status)
        return queue->error.status;
    if (!kernel)
        return ERROR_NULL_ARGUMENT(&queue->error);
    if (range.dimensions < 1 || range.dimensions > 3)
        return QUEUE_REFUSE(queue, "a range has 1 to 3 dimensions, not %u", range.dimensions);
    Kernel *found = find_kernel(queue, kernel);
    if (!found || set_arguments(queue, found, args, count))
        return queue->error.status;
    queue->has_launched = false;
    bool takes_required_size = !range.local_size[0];
    for (uint32_t i = 0; i < range.dimensions; i++) {
        if (!range.global_size[i])
            return KILN_OK;
        if (takes_required_size)
            range.local_size[i] = found->signature->required_size[i];
    }
    if (queue->api->launch(queue, found, &range))
        return queue->error.status;
    queue->has_launched = true;
    return KILN_OK;
}

double kiln_launch_seconds(KilnQueue *queue)
{
    double seconds = 0;
    if (!queue->error.status && !(queue->flags & KILN_TIME_LAUNCHES))
        (void)QUEUE_REFUSE(queue, "kiln_launch_seconds needs a queue with KILN_TIME_LAUNCHES");
    if (queue->error.status || !queue->has_launched || queue->api->wait(queue) ||
        queue->api->time_launch(queue, &seconds))
        return 0;
    return seconds;
}
