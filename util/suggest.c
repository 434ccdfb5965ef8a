/* Nearest names by edit distance, ignoring case. */
#include "util/suggest.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>

enum { LONGEST_NAME = 127, SHORTEST_FRAGMENT = 4, MOST_EDITS = 2 };

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

static bool same(char a, char b)
{
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* Swapping two neighbours is one edit. Only the last three rows of the table are kept. */
static size_t edit_distance(const char *word, size_t word_length, const char *name, size_t name_length)
{
    size_t rows[3][LONGEST_NAME + 1];
    for (size_t j = 0; j <= name_length; j++)
        rows[0][j] = j;
    for (size_t i = 1; i <= word_length; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i - 1) % 3];
        row[0] = i;
        for (size_t j = 1; j <= name_length; j++) {
            row[j] = smaller(above[j - 1] + !same(word[i - 1], name[j - 1]), smaller(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && same(word[i - 1], name[j - 2]) && same(word[i - 2], name[j - 1]))
                row[j] = smaller(row[j], rows[(i - 2) % 3][j - 2] + 1);
        }
    }
    return rows[word_length % 3][name_length];
}

void suggest_consider(Suggestion *suggestion, const char *name)
{
    size_t word_length = strlen(suggestion->word), name_length = strlen(name);
    if (word_length > LONGEST_NAME || name_length > LONGEST_NAME)
        return;
    size_t distance = edit_distance(suggestion->word, word_length, name, name_length);
    size_t letters = word_length - strspn(suggestion->word, "-");
    /* "fp16" is far from "cl_khr_fp16" in edits, yet means it. */
    bool is_fragment = letters >= SHORTEST_FRAGMENT && strcasestr(name, suggestion->word);
    if (!is_fragment && distance > smaller((letters + 1) / 4, MOST_EDITS))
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
