/* Nearest names by Levenshtein distance, ignoring case. */
#include "util/suggest.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>

enum { LONGEST_NAME = 127, SHORTEST_FRAGMENT = 4 };

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

static size_t edit_distance(const char *word, const char *name, size_t name_length)
{
    size_t row[LONGEST_NAME + 1];
    for (size_t j = 0; j <= name_length; j++)
        row[j] = j;
    for (; *word; word++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= name_length; j++) {
            size_t replaced = diagonal + (tolower((unsigned char)*word) != tolower((unsigned char)name[j - 1]));
            diagonal = row[j];
            row[j] = smaller(replaced, smaller(row[j], row[j - 1]) + 1);
        }
    }
    return row[name_length];
}

void suggest_consider(Suggestion *suggestion, const char *name)
{
    size_t word_length = strlen(suggestion->word), name_length = strlen(name);
    if (word_length > LONGEST_NAME || name_length > LONGEST_NAME)
        return;
    size_t distance = edit_distance(suggestion->word, name, name_length);
    /* "fp16" is far from "cl_khr_fp16" in edits, yet means it. */
    bool is_fragment = word_length >= SHORTEST_FRAGMENT && strcasestr(name, suggestion->word);
    if (!is_fragment && distance > (word_length + 2) / 3)
        return;
    if (!suggestion->nearest || distance < suggestion->distance) {
        suggestion->nearest = name;
        suggestion->distance = distance;
    }
}

const char *suggest_phrase(Arena *arena, const Suggestion *suggestion)
{
    return suggestion->nearest ? arena_printf(arena, "; did you mean '%s'?", suggestion->nearest) : "";
}
