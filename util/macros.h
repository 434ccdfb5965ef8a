/* The -D and -U among build options. */
#ifndef KILN_UTIL_MACROS_H
#define KILN_UTIL_MACROS_H

#include <stdbool.h>
#include <stddef.h>

#include "util/names.h"

#define MACROS_SPACE " \t\n\v\f\r"

typedef struct Macro {
    bool defined;
    const char *text;  /* NAME, NAME=VALUE or NAME(PARAMETERS)=VALUE */
    size_t start, end; /* of its words in the options */
} Macro;

typedef struct Macros {
    Macro *items;
    size_t count;
    char *texts; /* what the items point to */
} Macros;

/* Those of the options, and then the define= settings of a target. Either may be NULL. False without memory. Close the
 * result in any case. */
bool macros_read(const char *options, const char *target, Macros *macros);
void macros_close(Macros *macros);

/* The last for the name that text starts with, which is the one that counts; or NULL. */
const Macro *macros_find(const Macros *macros, const char *text);
const char *macros_value(const Macro *macro);
size_t macros_name_length(const char *text);

/* Overwrites with spaces each -D and -U whose name passes the test. False without memory. */
bool macros_blank(char *options, bool (*test)(const void *context, const char *name), const void *context);
/* The same for any word that passes the test. */
bool macros_blank_words(char *options, bool (*test)(const void *context, const char *word), const void *context);

#endif
