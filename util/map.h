/* Hash maps in an arena. They cannot be iterated, so no output can depend on their order. */
#ifndef KILN_UTIL_MAP_H
#define KILN_UTIL_MAP_H

#include <stdint.h>

#include "util/arena.h"

/* A zeroed Map is empty. One map uses either word keys or byte keys, never both. */
typedef struct Map {
    struct MapEntry *entries;
    uint32_t count, capacity;
} Map;

/* Word keys: a pointer or an integer. Absent keys read as NULL. */
void *map_get(const Map *map, uint64_t key);
void map_set(Arena *arena, Map *map, uint64_t key, void *value);
#define MAP_KEY(pointer) ((uint64_t)(uintptr_t)(pointer))

/* Byte keys, copied on insertion. The slot of a new key holds NULL, and is valid until the next insertion. */
void *map_get_bytes(const Map *map, const void *key, size_t size);
void **map_slot_bytes(Arena *arena, Map *map, const void *key, size_t size);

/* The copy shares the original's keys. */
Map map_copy(Arena *arena, const Map *map);

uint64_t hash_mix(uint64_t hash, uint64_t word);

#endif
