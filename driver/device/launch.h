/* One launch of a kernel: its sizes, the data of its arguments, and its results. */
#ifndef KILN_DRIVER_DEVICE_LAUNCH_H
#define KILN_DRIVER_DEVICE_LAUNCH_H

#include <kiln/compute.h>

#include "util/arena.h"

#define DEVICES_CHOICE_HELP "opencl or vulkan, an id such as vulkan:0, or part of a device's name"

typedef enum ScalarKind { SCALAR_SIGNED, SCALAR_UNSIGNED, SCALAR_REAL } ScalarKind;

typedef struct Scalar {
    const char *name;
    ScalarKind kind;
    uint32_t size;
} Scalar;

typedef struct Values {
    const Scalar *scalar; /* the type of the first */
    uint8_t *bytes;
    size_t size;
    const char *ignored; /* NULL, or for each byte whether it stands for a "_" */
} Values;

typedef struct Argument {
    const KilnArgument *parameter;
    Values values;       /* of a value, a buffer or an image; empty for a null pointer. Local memory has only a size */
    uint8_t *result;     /* a buffer or image after the launch */
    uint32_t same_as;    /* the argument whose buffer it is: itself, unless it is an alias */
    uint32_t offset;     /* of an alias in that buffer, in bytes */
    KilnBuffer *buffer;  /* from the launch until launch_release. NULL for an alias */
    bool is_kept;        /* the buffer was an earlier launch's, and is used as it is. The values have no bytes */
    bool has_other_type; /* than the parameter */
    KilnImageInfo image;
    uint32_t sampler_flags; /* OpenCL C's CLK_ values */
} Argument;

typedef struct Launch {
    const KilnKernel *kernel;
    Argument *arguments;
    uint32_t dimensions;
    uint32_t global_size[3], local_size[3], offset[3]; /* local_size is zeros if it is left to the device */
    double cpu_seconds;                                /* that this process spent from the launch to its completion */
} Launch;

/* Whether the argument is a buffer or an image that no earlier one shares. */
bool launch_owns_memory(const Launch *launch, uint32_t index);

/* Runs to completion on fresh copies of the data, but for buffers that are kept, and fills in the results. The buffers
 * outlive the call, so that a later launch can take them over. Closing the queue releases them too. */
KilnStatus launch_run(Arena *arena, KilnQueue *queue, Launch *launch, KilnError *error);
void launch_release(Launch *launch);

#endif
