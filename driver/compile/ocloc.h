/* What ocloc's options mean for the target and for the names of the outputs. */
#ifndef KILN_COMPILE_OCLOC_H
#define KILN_COMPILE_OCLOC_H

#include "driver/compile/request.h"

/* extension is that of the kind of output. Failures are reported. */
Status ocloc_settle(Arena *arena, Request *request, const char *extension);

#endif
