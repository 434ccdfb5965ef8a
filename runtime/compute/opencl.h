/* What libkiln-compute's files for OpenCL share. They keep to OpenCL 1.2, unless a kernel needs more. */
#ifndef KILN_RUNTIME_COMPUTE_OPENCL_H
#define KILN_RUNTIME_COMPUTE_OPENCL_H

#include "runtime/compute/queue.h"
#include "runtime/opencl/calls.h"

enum { OPENCL_SAMPLER_LIMIT = 2 * KILN_SAMPLER_FILTER_LINEAR };

typedef struct OpenclQueue {
    KilnQueue base;
    cl_device_id device;
    cl_context context;
    cl_command_queue commands, device_queue;
    cl_event last_launch;                      /* with KILN_TIME_LAUNCHES */
    cl_sampler samplers[OPENCL_SAMPLER_LIMIT]; /* by flags, made when first needed */
} OpenclQueue;

/* A program that the driver has built, with some of a bundle's kernels. */
typedef struct Built {
    struct Built *next;
    cl_program handle;
    const KilnVariant *variant;
} Built;

typedef struct OpenclProgram {
    Program base;
    Built *built; /* in the order of building */
} OpenclProgram;

/* What the driver holds for an argument, so that it need not be set again. */
typedef struct HeldArgument {
    bool is_known;
    uint64_t words[2];
} HeldArgument;

typedef struct OpenclKernel {
    Kernel base;
    const Built *built;
    cl_kernel handle;
    HeldArgument *held;
} OpenclKernel;

/* opencl.c */
KilnStatus opencl_check(KilnQueue *queue, cl_int result, const char *call);
#define OPENCL_CALL(queue, function, ...) opencl_check(queue, CL(function)(__VA_ARGS__), #function)

/* opencl_programs.c */
KilnStatus opencl_create_program(KilnQueue *queue, Program *program);
void opencl_destroy_program(KilnQueue *queue, Program *program);
KilnStatus opencl_build_all(KilnQueue *queue, Program *program);
KilnStatus opencl_create_kernel(KilnQueue *queue, Program *program, const char *name, Kernel *kernel);
/* For the tests, which compare with a program that is built from source. The queue has no bundle, and takes over the
 * program, whose kernels are those of `signatures`. */
KilnStatus opencl_adopt_program(KilnQueue *queue, cl_program handle, const KilnVariant *signatures);

#endif
