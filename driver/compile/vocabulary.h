/* The words that a source and its includes contain, in every branch that some target might take. What is not among
 * them, and cannot be pasted together from them, the source cannot depend on. */
#ifndef KILN_COMPILE_VOCABULARY_H
#define KILN_COMPILE_VOCABULARY_H

#include <limits.h>

#include "driver/file.h"
#include "driver/options.h"
#include "util/map.h"
#include "util/vec.h"

enum { VOCABULARY_LONGEST_PATTERN = 127 };

/* Start from { .arena = ... }. */
typedef struct Vocabulary {
    Arena *arena;
    Map words, files;
    Vec(struct VocabularyWord *) by_initial[UCHAR_MAX + 1];
    bool pastes, stringifies;                  /* ## occurs; # does, other than to start a directive */
    bool has_double_literal, has_half_literal; /* 1.0 and 1.0h */
    bool incomplete;                           /* some text could not be read with certainty */
} Vocabulary;

void vocabulary_add_text(Vocabulary *vocabulary, const char *name, Bytes text);
/* Reads each file once. */
void vocabulary_add_file(Vocabulary *vocabulary, const char *path);

/* Whether the source might use a word that matches: the pattern itself, or if that ends in "*", any that starts so. */
bool vocabulary_might_use(const Vocabulary *vocabulary, const char *pattern);
/* Whether it has such a word without pasting, for any of the patterns, which spaces separate. */
bool vocabulary_has(const Vocabulary *vocabulary, const char *patterns);
/* The name of a file that might use the macro, other than in a string, a pragma or a guard of pragmas; or NULL. */
const char *vocabulary_tester_of(const Vocabulary *vocabulary, const char *macro);
/* The words of the form cl_VENDOR_NAME that conditionals test and that no file defines. */
Words vocabulary_tested_extensions(const Vocabulary *vocabulary);

/* Whether the test holds for any pattern of the list. */
bool vocabulary_any_pattern(const char *list, bool (*test)(const void *context, const char *pattern),
                            const void *context);

#endif
