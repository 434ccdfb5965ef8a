/* What the filter's three parts share. */
#ifndef FILTER_H
#define FILTER_H

#include <kiln/kiln.h>

enum { CHANNELS = 4, MOST_DEVICES = 16 };

typedef struct Job {
    const KilnBundle *bundle;
    const char *kernel;
    int32_t width, height;
    size_t size; /* of each picture, in bytes */
    const unsigned char *input, *expected;
    unsigned char *output;
    int right, wrong; /* devices */
} Job;

/* Each runs the job on every device of its API, and then calls job_report. */
void run_on_opencl(Job *job);
void run_on_vulkan(Job *job);

/* Checks job->output, if status is KILN_OK, and says how the device did. */
void job_report(Job *job, const char *device, KilnStatus status, const KilnVariant *variant, const KilnError *error);
/* Fills in *error for a call of the API that failed. */
KilnStatus call_failed(KilnError *error, const char *what, int code);

#endif
