/* Command lines, parsed against a table that also gives the text of --help. */
#ifndef KILN_DRIVER_OPTIONS_H
#define KILN_DRIVER_OPTIONS_H

#include <stdbool.h>

#include "util/vec.h"

/* A value follows as the next word or after "=", unless the style says otherwise. */
typedef enum OptionStyle {
    OPTION_PLAIN,
    OPTION_JOINED_OR_NEXT, /* -DNAME or -D NAME */
    OPTION_JOINED,         /* -Wall; the value may be empty */
} OptionStyle;

typedef struct Option {
    int id; /* the command's own number for it; rows may share one */
    const char *name;
    const char *value; /* what --help calls its value, or NULL if it takes none */
    const char *help;
    OptionStyle style;
    const char *heading; /* starts a new group in --help */
} Option;

typedef struct OptionUse {
    const Option *option;
    const char *value; /* NULL if it takes none */
} OptionUse;

typedef Vec(const char *) Words;

typedef struct CommandLine {
    Vec(OptionUse) uses;  /* in the order given */
    Words operands;       /* includes "-", negative numbers, and all after "--" */
    Words response_files; /* those that the words came from */
    bool wants_help;
} CommandLine;

/* Appends to *line. Returns false after reporting an error. */
bool options_parse(Arena *arena, const Option *options, const Words *words, CommandLine *line);
void options_print_help(const Option *options);

bool options_has(const CommandLine *line, int id);
/* The last value given, or NULL. */
const char *options_value(const CommandLine *line, int id);
/* Reads a decimal number no greater than limit. Returns false after reporting an error that names the option. */
bool options_number(const char *option, const char *text, uint64_t limit, uint64_t *number);

#endif
