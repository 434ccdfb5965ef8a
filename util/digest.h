/* What a bundle records in place of a macro's value. docs/format.md defines it. */
#ifndef KILN_UTIL_DIGEST_H
#define KILN_UTIL_DIGEST_H

#include <stddef.h>

#include "util/names.h"

#define DIGEST_PREFIX "sha256:"
/* The first line of embedded source whose macros a loader must check as it does those of a module. */
#define FIXED_MACROS_LINE "// kiln: fixed macros\n"

typedef struct Digest {
    char text[sizeof DIGEST_PREFIX + 16];
} Digest;

/* The prefix, and the first 64 bits of the text's SHA-256 in hexadecimal. */
Digest digest_of(const char *text);
Digest digest_of_bytes(const void *data, size_t size);

#endif
