/* Reads the macros of build options, which are words as for a shell. */
#include "util/macros.h"

#include <stdlib.h>
#include <string.h>

/* Copies a word as a shell reads it, and returns its end. */
static const char *read_word(const char *at, char *word)
{
    for (char quote = 0; *at && (quote || !strchr(MACROS_SPACE, *at)); at++) {
        if (*at == '\\' && quote != '\'' && at[1])
            *word++ = *++at;
        else if (*at == quote)
            quote = 0;
        else if (!quote && (*at == '"' || *at == '\''))
            quote = *at;
        else
            *word++ = *at;
    }
    *word = '\0';
    return at;
}

/* Returns where the next text goes. */
static char *read_options(Macros *macros, const char *options, char *word)
{
    char pending = 0;
    size_t start = 0;
    for (const char *at = options; *(at += strspn(at, MACROS_SPACE));) {
        char *text = word;
        start = pending ? start : (size_t)(at - options);
        at = read_word(at, word);
        if (!pending && word[0] == '-' && (word[1] == 'D' || word[1] == 'U')) {
            pending = word[1];
            text += 2;
        }
        if (pending && *text) {
            macros->items[macros->count++] = (Macro){ pending == 'D', text, start, (size_t)(at - options) };
            word += strlen(word) + 1;
            pending = 0;
        }
    }
    return word;
}

static void read_target(Macros *macros, const char *at, char *text)
{
    static const char setting[] = ",define=";
    while ((at = strstr(at, setting))) {
        at += sizeof setting - 1;
        size_t length = strcspn(at, ",");
        memcpy(text, at, length);
        text[length] = '\0';
        macros->items[macros->count++] = (Macro){ true, text };
        text += length + 1;
    }
}

bool macros_read(const char *options, const char *target, Macros *macros)
{
    options = options ? options : "";
    target = target ? target : "";
    size_t size = strlen(options) + 1 + strlen(target) + 1;
    *macros = (Macros){ calloc(size / 2, sizeof *macros->items), 0, malloc(size) };
    if (!macros->items || !macros->texts)
        return false;
    read_target(macros, target, read_options(macros, options, macros->texts));
    return true;
}

void macros_close(Macros *macros)
{
    free(macros->items);
    free(macros->texts);
}

size_t macros_name_length(const char *text)
{
    return strcspn(text, "=( \n");
}

const Macro *macros_find(const Macros *macros, const char *text)
{
    size_t length = macros_name_length(text);
    for (size_t i = macros->count; i-- > 0;)
        if (macros_name_length(macros->items[i].text) == length && strncmp(macros->items[i].text, text, length) == 0)
            return &macros->items[i];
    return NULL;
}

const char *macros_value(const Macro *macro)
{
    const char *equals = strchr(macro->text, '=');
    return equals ? equals + 1 : "1";
}

bool macros_blank(char *options, bool (*test)(const void *context, const char *name), const void *context)
{
    Macros macros;
    bool has_memory = macros_read(options, NULL, &macros);
    for (size_t i = 0; i < macros.count; i++) {
        const Macro *macro = &macros.items[i];
        macros.texts[(size_t)(macro->text - macros.texts) + macros_name_length(macro->text)] = '\0';
        if (test(context, macro->text))
            memset(options + macro->start, ' ', macro->end - macro->start);
    }
    macros_close(&macros);
    return has_memory;
}

bool macros_blank_words(char *options, bool (*test)(const void *context, const char *word), const void *context)
{
    char *word = malloc(strlen(options) + 1);
    if (!word)
        return false;
    for (char *at = options, *end; *(at += strspn(at, MACROS_SPACE)); at = end) {
        end = at + (read_word(at, word) - at);
        if (test(context, word))
            memset(at, ' ', (size_t)(end - at));
    }
    free(word);
    return true;
}
