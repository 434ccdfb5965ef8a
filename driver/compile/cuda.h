/* What clang is told of a CUDA or HIP source. */
#ifndef KILN_COMPILE_CUDA_H
#define KILN_COMPILE_CUDA_H

#include "driver/compile/request.h"

/* Completes a command of clang and options for -cc1. With `complete`, the source is given all that nvcc includes
 * unasked; without, only what most kernels need. */
Words cuda_command(Arena *arena, const Request *request, const Input *input, const Words *cc1_command, const char *path,
                   bool complete);
/* Rewords those of clang's errors that come from a vendor's library or from PTX. */
const char *cuda_explain(Arena *arena, const char *diagnostics);

#endif
