#include "util/arena.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "util/vec.h"

enum { FIRST_CHUNK = 1 << 15, ALIGNMENT = 8 };
#ifdef __SANITIZE_ADDRESS__
/* A chunk for each allocation, so that the sanitizer sees where it ends. */
enum { LARGEST_CHUNK = 0 };
#else
enum { LARGEST_CHUNK = 1 << 22 };
#endif

typedef struct ArenaChunk {
    struct ArenaChunk *next;
    size_t size;
} ArenaChunk;

static void add_chunk(Arena *arena, size_t needed)
{
    size_t size = arena->chunks ? 2 * arena->chunks->size : FIRST_CHUNK;
    if (size > LARGEST_CHUNK)
        size = LARGEST_CHUNK;
    if (size < needed)
        size = needed;
    ArenaChunk *chunk = calloc(1, sizeof *chunk + size);
    if (!chunk) {
        (void)fputs("kiln: error: out of memory\n", stderr);
        _Exit(1);
    }
    *chunk = (ArenaChunk){ .next = arena->chunks, .size = size };
    arena->chunks = chunk;
    arena->next = (char *)(chunk + 1);
    arena->end = arena->next + size;
}

void *arena_alloc(Arena *arena, size_t size)
{
    size = (size + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1);
    if (!arena->next || size > (size_t)(arena->end - arena->next))
        add_chunk(arena, size);
    void *result = arena->next;
    arena->next += size;
    return result;
}

void *arena_copy(Arena *arena, const void *data, size_t size)
{
    void *copy = arena_alloc(arena, size);
    return size ? memcpy(copy, data, size) : copy;
}

char *arena_strndup(Arena *arena, const char *text, size_t length)
{
    char *copy = arena_alloc(arena, length + 1);
    return length ? memcpy(copy, text, length) : copy;
}

char *arena_strdup(Arena *arena, const char *text)
{
    return arena_strndup(arena, text, strlen(text));
}

char *arena_vprintf(Arena *arena, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    char *text = arena_alloc(arena, size);
    (void)vsnprintf(text, size, format, again);
    va_end(again);
    return text;
}

char *arena_printf(Arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_vprintf(arena, format, arguments);
    va_end(arguments);
    return text;
}

void arena_release(Arena *arena)
{
    for (ArenaChunk *chunk = arena->chunks, *next; chunk; chunk = next) {
        next = chunk->next;
        free(chunk);
    }
    *arena = (Arena){ 0 };
}

void *vec_grow(Arena *arena, const void *items, uint32_t *capacity, size_t item_size)
{
    uint32_t old = *capacity;
    *capacity = old ? 2 * old : 4;
    void *grown = arena_alloc(arena, *capacity * item_size);
    return old ? memcpy(grown, items, old * item_size) : grown;
}
