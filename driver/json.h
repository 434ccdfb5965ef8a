/* Reads JSON, strictly. Numbers must be whole and not negative, which is all that kiln's files hold. */
#ifndef KILN_DRIVER_JSON_H
#define KILN_DRIVER_JSON_H

#include <stdint.h>

#include "util/arena.h"

typedef enum JsonKind { JSON_NULL, JSON_BOOLEAN, JSON_NUMBER, JSON_STRING, JSON_ARRAY, JSON_OBJECT } JsonKind;

typedef struct Json {
    JsonKind kind;
    uint32_t line;
    const char *key; /* within an object */
    const char *string;
    uint64_t number;
    struct Json *first, *next; /* its first member, and the one after it */
} Json;

/* NULL after setting *problem to a sentence that starts with the line. */
const Json *json_parse(Arena *arena, const char *text, size_t size, const char **problem);
/* The object's member with that key, or NULL. */
const Json *json_member(const Json *object, const char *key);

#endif
