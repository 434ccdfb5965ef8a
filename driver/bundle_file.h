/* Bundles that are named on the command line. Each failure is reported, with the path, before returning. */
#ifndef KILN_DRIVER_BUNDLE_FILE_H
#define KILN_DRIVER_BUNDLE_FILE_H

#include <kiln/kiln.h>

#include "driver/file.h"

/* NULL on failure. The path may be "-" or a pipe. Close the bundle before releasing the arena. */
KilnBundle *bundle_file_open(Arena *arena, const char *path);
/* The same for a file that has been read. */
KilnBundle *bundle_file_parse(const char *path, Bytes content);
/* A copy in the arena, or NULL on failure. */
void *bundle_file_inflate(Arena *arena, const char *path, const KilnVariant *variant);

#endif
