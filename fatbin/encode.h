/* Rewrites a SPIR-V module in the stream encoding of streams.h. */
#ifndef KILN_FATBIN_ENCODE_H
#define KILN_FATBIN_ENCODE_H

#include "fatbin/buffer.h"
#include "util/map.h"

/* The slots that a module gave to its forms and its global definitions, by a hash of what they mean. */
typedef struct SlotNumbers {
    Map forms, globals; /* to the slot + 1 */
} SlotNumbers;

enum { SKETCH_SIZE = 256 };

/* The least hashes of a module's runs of instructions. The more alike two modules are, the more of them agree. */
typedef struct Sketch {
    uint32_t least[SKETCH_SIZE];
} Sketch;

typedef struct Encoder Encoder;

/* Studies the module. NULL if the encoding cannot express the words, as it can those of any valid module. */
Encoder *encode_begin(Arena *scratch, const uint32_t *words, size_t word_count, Sketch *sketch);
/* Appends the streams to packed, keeping the slots of base (which may be NULL) where it can. *numbers is filled in
 * packed's arena. */
void encode_finish(Encoder *encoder, const SlotNumbers *base, SlotNumbers *numbers, Buffer *packed);

#endif
