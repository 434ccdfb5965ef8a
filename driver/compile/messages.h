/* Diagnostics gathered over all variants, so that each is shown once, with its targets unless all have it. */
#ifndef KILN_COMPILE_MESSAGES_H
#define KILN_COMPILE_MESSAGES_H

#include "driver/options.h"
#include "util/map.h"

typedef struct Message {
    const char *text;
    const void *first_origin;
    Words targets;
} Message;

/* Start from { .arena = ... }. */
typedef struct Messages {
    Arena *arena;
    Vec(Message *) list; /* in the order first met */
    Map by_text;
} Messages;

/* origin is the caller's own; that of the first target is kept. */
void messages_add(Messages *messages, const char *text, const char *target, const void *origin);
/* Adds each of clang's diagnostics, with its notes and its lines of source. */
void messages_add_clang(Messages *messages, const char *diagnostics, const char *target);
void messages_print_clang(const Messages *messages, size_t target_count);

/* "a", "a and b", "a, b and c". */
const char *messages_list(Arena *arena, const Words *items);
/* The first line of clang's that is an error, without colour. */
const char *messages_first_error(Arena *arena, const char *diagnostics);

#endif
