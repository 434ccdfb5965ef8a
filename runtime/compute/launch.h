/* One launch of a kernel: its sizes, the data of its arguments, and its results. */
#ifndef KILN_RUNTIME_COMPUTE_LAUNCH_H
#define KILN_RUNTIME_COMPUTE_LAUNCH_H

#include <kiln/kiln.h>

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

typedef enum ImageShape { IMAGE_1D, IMAGE_1D_BUFFER, IMAGE_1D_ARRAY, IMAGE_2D, IMAGE_2D_ARRAY, IMAGE_3D } ImageShape;

typedef struct Image {
    ImageShape shape;
    uint32_t extent[3];                   /* an array's layers follow its last dimension; the unused are 1 */
    uint32_t channel_order, channel_type; /* CL_RGBA, CL_FLOAT and so on */
} Image;

typedef struct Argument {
    const KilnArgument *parameter;
    Values values;       /* of a value, a buffer or an image; empty for a null pointer. Local memory has only a size */
    uint8_t *result;     /* a buffer or image after the launch */
    uint32_t same_as;    /* the argument whose buffer it is: itself, unless it is an alias */
    uint32_t offset;     /* of an alias in that buffer, in bytes */
    void *buffer;        /* its API's own, from the launch until session_release_buffers. NULL for an alias */
    bool is_kept;        /* the buffer was an earlier launch's, and is used as it is. The values have no bytes */
    bool has_other_type; /* than the parameter */
    Image image;
    uint32_t sampler_flags; /* OpenCL C's CLK_ values */
} Argument;

typedef struct Launch {
    const KilnKernel *kernel;
    Argument *arguments;
    uint32_t dimensions;
    uint32_t global_size[3], local_size[3], offset[3]; /* local_size is zeros if it is left to the device */
    double seconds;                                    /* from submission to completion */
    bool counts_cpu;                                   /* the seconds are of this process's CPU time */
} Launch;

/* Whether the argument is a buffer or an image that no earlier one shares. */
bool launch_owns_memory(const Launch *launch, uint32_t index);

/* How many bytes a buffer has from the argument's offset on. */
size_t launch_buffer_size(const Launch *launch, uint32_t index);

/* Seconds on a steady clock. */
double launch_clock(const Launch *launch);

#endif
