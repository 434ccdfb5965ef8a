/* Growable arrays in an arena. A zeroed Vec is empty. */
#ifndef KILN_UTIL_VEC_H
#define KILN_UTIL_VEC_H

#include <stdint.h>

#include "util/arena.h"

#define Vec(Type)                 \
    struct {                      \
        Type *items;              \
        uint32_t count, capacity; \
    }

void *vec_grow(Arena *arena, const void *items, uint32_t *capacity, size_t item_size);

/* The item must not itself push to the same Vec. */
#define VEC_PUSH(arena, vec, ...)                                                                                \
    do {                                                                                                         \
        if ((vec)->count == (vec)->capacity)                                                                     \
            (vec)->items = vec_grow(arena, (const void *)(vec)->items, &(vec)->capacity, sizeof(*(vec)->items)); \
        (vec)->items[(vec)->count] = (__VA_ARGS__);                                                              \
        (vec)->count++;                                                                                          \
    } while (0)
#define VEC_POP(vec) ((vec)->items[--(vec)->count])
#define VEC_LAST(vec) ((vec)->items[(vec)->count - 1])

/* Visits each index, those pushed meanwhile too, so it also serves as a work list. */
#define VEC_EACH(index, vec) for (uint32_t index = 0; index < (vec)->count; index++)

#endif
