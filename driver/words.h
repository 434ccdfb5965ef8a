/* Splitting text into command-line words: response files, and the option strings of clBuildProgram and ocloc. */
#ifndef KILN_DRIVER_WORDS_H
#define KILN_DRIVER_WORDS_H

#include "driver/options.h"

/* Appends the words of text. White space separates them; quotation marks of either kind group; outside single
 * quotation marks, a backslash keeps the next character. Returns false if a quotation is left open. */
bool words_split(Arena *arena, const char *text, Words *words);

/* Appends the word, unless it is there. */
void words_add_once(Arena *arena, Words *words, const char *word);

/* The words with spaces between them, each quoted for a shell if it needs that. */
const char *words_join(Arena *arena, const Words *words);

/* A row for a table of options, and the build options that a line's uses of it stand for. */
#define WORDS_PARAMETER_OPTION(id) { id, "-D", "NAME=VALUE", "Set a parameter of the bundle", OPTION_JOINED_OR_NEXT }
const char *words_build_options(Arena *arena, const CommandLine *line, int id);

/* Appends the word, or if it is @FILE the words in that file, in turn expanded; and to *paths each such
 * file. Reports a failure. */
bool words_expand(Arena *arena, const char *word, Words *words, Words *paths);

#endif
