/* What both APIs ask of a launch. */
#include "runtime/compute/launch.h"

#include <time.h>

bool launch_owns_memory(const Launch *launch, uint32_t index)
{
    const Argument *argument = &launch->arguments[index];
    return argument->is_kept ||
           (argument->parameter->kind != KILN_ARGUMENT_VALUE && argument->values.bytes && argument->values.size);
}

size_t launch_buffer_size(const Launch *launch, uint32_t index)
{
    const Argument *argument = &launch->arguments[index];
    return launch->arguments[argument->same_as].values.size - argument->offset;
}

double launch_clock(const Launch *launch)
{
    struct timespec now;
    clock_gettime(launch->counts_cpu ? CLOCK_PROCESS_CPUTIME_ID : CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
