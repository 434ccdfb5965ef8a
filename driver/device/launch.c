/* Runs a launch: makes its buffers and images, and reads them back. */
#include "driver/device/launch.h"

#include <time.h>

bool launch_owns_memory(const Launch *launch, uint32_t index)
{
    const Argument *argument = &launch->arguments[index];
    return argument->is_kept ||
           (argument->parameter->kind != KILN_ARGUMENT_VALUE && argument->values.bytes && argument->values.size);
}

/* An alias with an offset leaves a view for the caller to free. */
static KilnArg provide_buffer(KilnQueue *queue, const Launch *launch, uint32_t index, KilnBuffer **view)
{
    Argument *argument = &launch->arguments[index];
    const Argument *owner = &launch->arguments[argument->same_as];
    if (!argument->is_kept && launch_owns_memory(launch, index)) {
        kiln_buffer_free(argument->buffer);
        argument->buffer = kiln_buffer_create(queue, argument->values.size, argument->values.bytes);
    }
    if (argument->offset)
        *view = kiln_buffer_view(queue, owner->buffer, argument->offset, owner->values.size - argument->offset);
    return kiln_arg_buffer(argument->offset ? *view : owner->buffer);
}

/* What one argument needs for the launch alone. */
typedef struct Temporary {
    KilnBuffer *view;
    KilnImage *image;
} Temporary;

static KilnArg provide_argument(KilnQueue *queue, const Launch *launch, uint32_t index, Temporary *temporary)
{
    const Argument *argument = &launch->arguments[index];
    switch (argument->parameter->kind) {
    case KILN_ARGUMENT_VALUE:
        return kiln_arg_value(argument->values.bytes, argument->values.size);
    case KILN_ARGUMENT_LOCAL:
        return kiln_arg_local(argument->values.size);
    case KILN_ARGUMENT_SAMPLER:
        return kiln_arg_sampler(argument->sampler_flags);
    case KILN_ARGUMENT_IMAGE:
        return kiln_arg_image(temporary->image = kiln_image_create(queue, &argument->image, argument->values.bytes));
    default:
        return provide_buffer(queue, launch, index, &temporary->view);
    }
}

static double cpu_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

KilnStatus launch_run(Arena *arena, KilnQueue *queue, Launch *launch, KilnError *error)
{
    uint32_t count = (uint32_t)launch->kernel->argument_count;
    KilnArg *args = ARENA_ARRAY(arena, KilnArg, count);
    Temporary *temporaries = ARENA_ARRAY(arena, Temporary, count);
    for (uint32_t i = 0; i < count; i++)
        args[i] = provide_argument(queue, launch, i, &temporaries[i]);
    KilnRange range = { .dimensions = launch->dimensions };
    for (int i = 0; i < 3; i++) {
        range.global_size[i] = launch->global_size[i];
        range.local_size[i] = launch->local_size[i];
        range.offset[i] = launch->offset[i];
    }

    KilnStatus status = kiln_wait(queue, error);
    if (!status) {
        double start = cpu_seconds();
        kiln_launch(queue, launch->kernel->name, range, args, count);
        status = kiln_wait(queue, error);
        launch->cpu_seconds = cpu_seconds() - start;
    }
    for (uint32_t i = 0; i < count; i++) {
        const Argument *argument = &launch->arguments[i];
        if (!status && temporaries[i].image)
            kiln_image_read(queue, temporaries[i].image, NULL, argument->result);
        else if (!status && argument->buffer)
            kiln_read(queue, argument->buffer, 0, argument->values.size, argument->result);
        kiln_image_free(temporaries[i].image);
        kiln_buffer_free(temporaries[i].view);
    }
    return status ? status : kiln_wait(queue, error);
}

void launch_release(Launch *launch)
{
    for (size_t i = 0; launch->arguments && i < launch->kernel->argument_count; i++) {
        kiln_buffer_free(launch->arguments[i].buffer);
        launch->arguments[i].buffer = NULL;
    }
}
