/* The writer's handling of code: each distinct piece becomes a blob, coded against the most similar earlier one. */
#ifndef KILN_FATBIN_PACK_H
#define KILN_FATBIN_PACK_H

#include <kiln/kiln.h>

#include "fatbin/encode.h"

typedef struct PackedBlob {
    Span code; /* as the caller gave it */
    KilnFormat format;
    uint32_t code_checksum;
    uint32_t encoding;
    uint32_t base_distance; /* 0 if it has no base */
    uint32_t depth;
    Buffer packed;  /* in its encoding */
    Buffer payload; /* what is deflated: that, or the patch that makes it */
    Sketch sketch;
    SlotNumbers slots;
} PackedBlob;

typedef Vec(PackedBlob *) PackedBlobs;

/* The index of the blob that holds this code, which is added unless it is there already. */
uint32_t pack_add(Arena *arena, PackedBlobs *blobs, KilnFormat format, Span code);

/* Appends input as a raw deflate stream. False if memory runs out. */
bool pack_deflate(const Buffer *input, Span dictionary, Buffer *output);

#endif
