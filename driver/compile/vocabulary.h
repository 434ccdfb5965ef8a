/* The words that a source and its includes contain, in every branch that some target might take. What is not among
 * them, and cannot be pasted together from them, the source cannot depend on. */
#ifndef KILN_COMPILE_VOCABULARY_H
#define KILN_COMPILE_VOCABULARY_H

#include <limits.h>

#include "driver/file.h"
#include "util/map.h"
#include "util/vec.h"

enum { VOCABULARY_LONGEST_PATTERN = 127 };

/* Start from { .arena = ... }. */
typedef struct Vocabulary {
    Arena *arena;
    Map words, files;
    Vec(struct VocabularyWord *) by_initial[UCHAR_MAX + 1];
    bool pastes;                               /* ## occurs */
    bool has_double_literal, has_half_literal; /* 1.0 and 1.0h */
    bool incomplete;                           /* some text could not be read with certainty */
} Vocabulary;

void vocabulary_add_text(Vocabulary *vocabulary, const char *name, Bytes text);
/* Reads each file once. */
void vocabulary_add_file(Vocabulary *vocabulary, const char *path);

/* Whether the source might use a word that matches: the pattern itself, or if that ends in "*", any that starts so. */
bool vocabulary_might_use(const Vocabulary *vocabulary, const char *pattern);
/* The name of a file that uses the macro other than in a pragma or a string, or NULL. */
const char *vocabulary_tester_of(const Vocabulary *vocabulary, const char *macro);

#endif
