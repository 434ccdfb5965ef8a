/* Runs a program without a shell, and collects what it writes. */
#ifndef KILN_COMPILE_PROCESS_H
#define KILN_COMPILE_PROCESS_H

#include "driver/file.h"
#include "driver/options.h"

/* The child's descriptors 1, 2 and 3. */
typedef enum ProcessStream { PROCESS_OUTPUT, PROCESS_ERRORS, PROCESS_EXTRA, PROCESS_STREAM_COUNT } ProcessStream;
#define PROCESS_EXTRA_OUTPUT_PATH "/dev/fd/3"

typedef struct ProcessResult {
    Bytes streams[PROCESS_STREAM_COUNT]; /* each is followed by a NUL */
    int wait_status;
} ProcessResult;

/* What the child finds on its descriptors 0 and 4, unless NULL. */
typedef struct ProcessInput {
    const Bytes *standard, *extra;
} ProcessInput;
#define PROCESS_EXTRA_INPUT_PATH "/dev/fd/4"

/* The child never outlives kiln, however that ends.
 * Returns 0, or an errno: EFBIG if a stream grew past the limit for inputs. */
int process_run(Arena *arena, const Words *command, ProcessInput input, ProcessResult *result);

#endif
