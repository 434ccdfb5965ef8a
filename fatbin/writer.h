/* Writes bundles. This is part of the kiln command, not of the installed library. */
#ifndef KILN_FATBIN_WRITER_H
#define KILN_FATBIN_WRITER_H

#include <kiln/kiln.h>

#include "util/arena.h"

typedef struct WriterVariant {
    /* index is ignored, and a NULL string counts as empty. Requirements may repeat, and come in any order. */
    KilnVariant description;
    const void *code; /* description.code_size bytes; SPIR-V is aligned words in the host's byte order */
} WriterVariant;

typedef struct WriterMetadata {
    const char *key, *value;
} WriterMetadata;

typedef struct WriterInput {
    const WriterVariant *variants;
    size_t variant_count;
    const WriterMetadata *metadata; /* of entries with one key, the last counts */
    size_t metadata_count;
} WriterInput;

/* The bundle's bytes, in arena; they depend on the input alone. Identical code and signatures are stored once.
 * Fails only for input past the format's limits. */
KilnStatus writer_write(Arena *arena, const WriterInput *input, const void **data, size_t *size, KilnError *error);

#endif
