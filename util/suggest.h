/* Finds the known name that a mistyped one most likely meant. */
#ifndef KILN_UTIL_SUGGEST_H
#define KILN_UTIL_SUGGEST_H

#include "util/arena.h"

/* Start from { .word = ... }, then offer each known name. */
typedef struct Suggestion {
    const char *word;
    const char *nearest; /* NULL while nothing comes close */
    size_t distance;
} Suggestion;

void suggest_consider(Suggestion *suggestion, const char *name);
/* "; did you mean 'NAME'?", or "". */
const char *suggest_phrase(Arena *arena, const Suggestion *suggestion);

#endif
