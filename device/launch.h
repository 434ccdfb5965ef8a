/* One launch of a kernel, read from a command line and checked against the kernel's signature. */
#ifndef KILN_DEVICE_LAUNCH_H
#define KILN_DEVICE_LAUNCH_H

#include "device/values.h"
#include "driver/options.h"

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

enum { LAUNCH_GLOBAL, LAUNCH_LOCAL, LAUNCH_OFFSET, LAUNCH_OPTION_COUNT };

/* Rows for a table of options. */
#define LAUNCH_OPTIONS                                                                                            \
    { LAUNCH_GLOBAL, "--global", "X[,Y[,Z]]", "Work-items in each dimension (default: 1)" },                      \
        { LAUNCH_LOCAL, "--local", "X[,Y[,Z]]", "Size of a work-group (default: the kernel's or the device's)" }, \
        { LAUNCH_OFFSET, "--offset", "X[,Y[,Z]]", "The first global id (default: 0)" }

/* Operand `first` of the line names the kernel, and the rest are its arguments. */
KilnStatus launch_parse(Arena *arena, const KilnVariant *variant, const CommandLine *line, uint32_t first,
                        Launch *launch, KilnError *error);

/* The buffer or image that a parameter's name or index stands for. */
KilnStatus launch_find_result(const Launch *launch, const char *name, const Argument **argument, KilnError *error);

/* Whether the argument is a buffer or an image that no earlier one shares. */
bool launch_owns_memory(const Launch *launch, uint32_t index);

/* Seconds on a steady clock. */
double launch_clock(const Launch *launch);

#endif
