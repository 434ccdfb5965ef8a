/* --emit c: bytes as a source file and a header, for C and C++. */
#ifndef KILN_COMPILE_C_SOURCE_H
#define KILN_COMPILE_C_SOURCE_H

#include "driver/file.h"

/* They define and declare the array `symbol` and its length `symbol`_size. */
Bytes c_source_definition(Arena *arena, const char *symbol, Bytes content);
/* launches, unless NULL, is seen only by a source that has included <kiln/compute.h>. */
Bytes c_source_header(Arena *arena, const char *symbol, const char *launches);
/* Whether one of those two made it. */
bool c_source_is_ours(Bytes content);

#endif
