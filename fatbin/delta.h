/* Describes bytes as pieces of similar ones. Unlike deflate's, its copies reach any distance and have any length. */
#ifndef KILN_FATBIN_DELTA_H
#define KILN_FATBIN_DELTA_H

#include "fatbin/buffer.h"

/* Appends the patch that makes target from base, with cuts where target has them. Its time is linear. */
void delta_encode(Arena *scratch, Span base, const Buffer *target, Buffer *patch);

#endif
