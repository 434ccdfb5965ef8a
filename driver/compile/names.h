/* The files of a compilation: what each input is, and what the outputs are called. */
#ifndef KILN_COMPILE_NAMES_H
#define KILN_COMPILE_NAMES_H

#include "driver/compile/request.h"

/* Reads the inputs, fills in each name that the command line left out, and refuses what contradicts itself. */
Status names_settle(Arena *arena, Request *request);

/* What follows the last slash. */
const char *names_file_part(const char *path);
/* The path with another extension, such as ".d", in place of its own. */
const char *names_with_extension(Arena *arena, const char *path, const char *extension);

#endif
