#include "util/map.h"

#include <stdbool.h>
#include <string.h>

/* Open addressing. With byte keys, `word` is their hash. */
typedef struct MapEntry {
    uint64_t word;
    void *value;
    const struct Bytes *bytes; /* NULL in a free entry */
} MapEntry;

typedef struct Bytes {
    size_t size;
    char data[];
} Bytes;

static const Bytes no_bytes;

uint64_t hash_mix(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * 0x9e3779b97f4a7c15U;
    return hash ^ hash >> 32;
}

static uint64_t hash_bytes(const char *bytes, size_t size)
{
    uint64_t hash = size;
    uint64_t word = 0;
    for (; size >= sizeof word; bytes += sizeof word, size -= sizeof word) {
        memcpy(&word, bytes, sizeof word);
        hash = hash_mix(hash, word);
    }
    for (word = 0; size--;)
        word = word << 8 | (unsigned char)bytes[size];
    return hash_mix(hash, word);
}

static inline MapEntry *probe(const Map *map, uint64_t word, const void *key, size_t size)
{
    uint32_t mask = map->capacity - 1;
    for (uint32_t i = (uint32_t)hash_mix(0, word) & mask;; i = (i + 1) & mask) {
        MapEntry *entry = &map->entries[i];
        if (!entry->bytes)
            return entry;
        if (entry->word == word && (!key || (entry->bytes->size == size && !memcmp(entry->bytes->data, key, size))))
            return entry;
    }
}

static void reserve(Arena *arena, Map *map)
{
    if (2 * map->count < map->capacity)
        return;
    Map old = *map;
    map->capacity = old.capacity ? 4 * old.capacity : 16;
    map->entries = ARENA_ARRAY(arena, MapEntry, map->capacity);
    for (uint32_t i = 0; i < old.capacity; i++) {
        const MapEntry *entry = &old.entries[i];
        if (entry->bytes)
            *probe(map, entry->word, entry->bytes->data, entry->bytes->size) = *entry;
    }
}

void *map_get(const Map *map, uint64_t key)
{
    return map->count ? probe(map, key, NULL, 0)->value : NULL;
}

void map_set(Arena *arena, Map *map, uint64_t key, void *value)
{
    reserve(arena, map);
    MapEntry *entry = probe(map, key, NULL, 0);
    map->count += !entry->bytes;
    *entry = (MapEntry){ .word = key, .value = value, .bytes = &no_bytes };
}

void *map_get_bytes(const Map *map, const void *key, size_t size)
{
    return map->count ? probe(map, hash_bytes(key, size), key, size)->value : NULL;
}

void **map_slot_bytes(Arena *arena, Map *map, const void *key, size_t size)
{
    reserve(arena, map);
    uint64_t hash = hash_bytes(key, size);
    MapEntry *entry = probe(map, hash, key, size);
    if (!entry->bytes) {
        Bytes *bytes = arena_alloc(arena, sizeof *bytes + size);
        bytes->size = size;
        memcpy(bytes->data, key, size);
        *entry = (MapEntry){ .word = hash, .bytes = bytes };
        map->count++;
    }
    return &entry->value;
}

Map map_copy(Arena *arena, const Map *map)
{
    Map copy = *map;
    copy.entries = arena_copy(arena, map->entries, map->capacity * sizeof(MapEntry));
    return copy;
}
