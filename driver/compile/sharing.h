/* When one run of clang serves several targets. */
#ifndef KILN_COMPILE_SHARING_H
#define KILN_COMPILE_SHARING_H

#include "driver/compile/request.h"
#include "driver/compile/vocabulary.h"

typedef struct Sharing {
    const Request *request;
    const Vocabulary *vocabulary;
    uint8_t *tolerances; /* for each feature, worked out on first use */
} Sharing;

/* It holds until the vocabulary grows. */
Sharing sharing_open(Arena *arena, const Request *request, const Vocabulary *vocabulary);

/* Whether they agree in the settings that clang is told. */
bool sharing_have_same_settings(const Target *first, const Target *second);
/* Whether clang is told the same for both. */
bool sharing_is_identical(Sharing *sharing, const Target *first, const Target *second);
/* Whether, if clang accepts the sources for `built` and the vocabulary has all that it then reads, it is certain to
 * make the same IR of them for `other`. */
bool sharing_serves(Sharing *sharing, const Target *built, const Target *other);

#endif
