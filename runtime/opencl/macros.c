/* Makes the -D and -U among a host's build options take effect, or refuses them. docs/format.md says how a variant
 * records its own. */
#include "runtime/opencl/macros.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "util/digest.h"
#include "util/error.h"

typedef struct Macro {
    bool defined;
    const char *text; /* NAME, NAME=VALUE or NAME(PARAMETERS)=VALUE */
} Macro;

typedef struct Macros {
    Macro *items;
    size_t count;
    char *texts, *end; /* of what the items point to */
} Macros;

static bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static size_t name_length(const char *text)
{
    return strcspn(text, "=( \n");
}

/* Makes room for all that a text of this length can hold. */
static bool macros_open(Macros *macros, size_t length)
{
    macros->items = calloc(length / 2 + 1, sizeof *macros->items);
    macros->end = macros->texts = malloc(length + 1);
    return macros->items && macros->texts;
}

static void macros_close(Macros *macros)
{
    free(macros->items);
    free(macros->texts);
}

/* Copies a word as a shell reads it, and returns its end. */
static const char *read_word(const char *at, char *word)
{
    for (char quote = 0; *at && (quote || !isspace((unsigned char)*at)); at++) {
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

static void add_macro(Macros *macros, bool defined, const char *text)
{
    macros->items[macros->count++] = (Macro){ defined, text };
    macros->end += strlen(macros->end) + 1;
}

static void read_options(Macros *macros, const char *at)
{
    for (char pending = 0; *(at += strspn(at, " \t\n\v\f\r"));) {
        const char *word = macros->end;
        at = read_word(at, macros->end);
        if (!pending && (starts_with(word, "-D") || starts_with(word, "-U"))) {
            pending = word[1];
            word += 2;
        }
        if (pending && *word) {
            add_macro(macros, pending == 'D', word);
            pending = 0;
        }
    }
}

static void read_target(Macros *macros, const char *at)
{
    static const char setting[] = ",define=";
    while ((at = strstr(at, setting))) {
        at += sizeof setting - 1;
        size_t length = strcspn(at, ",");
        memcpy(macros->end, at, length);
        macros->end[length] = '\0';
        add_macro(macros, true, macros->end);
    }
}

/* The last for the name that text starts with, which is the one that counts; or NULL. */
static const Macro *find(const Macros *macros, const char *text)
{
    size_t length = name_length(text);
    for (size_t i = macros->count; i-- > 0;)
        if (name_length(macros->items[i].text) == length && strncmp(macros->items[i].text, text, length) == 0)
            return &macros->items[i];
    return NULL;
}

static const char *value_of(const Macro *macro)
{
    const char *equals = strchr(macro->text, '=');
    return equals ? equals + 1 : "1";
}

/* Whether the code is what it would have been with `wanted`. built may be NULL. */
static bool agrees(const Macro *wanted, const Macro *built)
{
    if (!built) /* The compiler itself may have defined a reserved name. */
        return !wanted->defined && !starts_with(wanted->text, "__") && !starts_with(wanted->text, "cl_");
    if (!wanted->defined || !built->defined)
        return wanted->defined == built->defined;
    size_t head = strcspn(wanted->text, "=");
    return head == strcspn(built->text, "=") && strncmp(wanted->text, built->text, head) == 0 &&
           (strcmp(value_of(built), value_of(wanted)) == 0 ||
            strcmp(value_of(built), digest_of(value_of(wanted)).text) == 0);
}

static KilnStatus compare(const KilnVariant *variant, const Macros *wanted, const Macros *built, KilnError *error)
{
    for (size_t i = 0; i < wanted->count; i++) {
        const Macro *macro = &wanted->items[i], *own = find(built, macro->text);
        if (find(wanted, macro->text) == macro && !agrees(macro, own))
            return ERROR_SET(error, KILN_ERROR_ARGUMENT,
                             "the options have -%c%s, but variant %zu (%s) was compiled with %s -D%.*s: give kiln "
                             "compile the same option, or leave it out here",
                             macro->defined ? 'D' : 'U', macro->text, variant->index, variant->target,
                             own && own->defined ? "another" : "no", (int)name_length(macro->text), macro->text);
    }
    return KILN_OK;
}

/* The definitions from kiln's command line stand before the source's first #line. */
static void blank_definitions(char *line, const Macros *wanted)
{
    for (char *end; !starts_with(line, "#line ") && (end = strchr(line, '\n')); line = end + 1)
        if ((starts_with(line, "#undef ") || starts_with(line, "#define ")) && find(wanted, strchr(line, ' ') + 1))
            memset(line, ' ', (size_t)(end - line));
}

KilnStatus macros_apply(const KilnVariant *variant, char *code, const char *options, KilnError *error)
{
    Macros wanted = { 0 }, built = { 0 };
    KilnStatus status = KILN_OK;
    if (macros_open(&wanted, strlen(options)) &&
        macros_open(&built, strlen(variant->build_options) + 1 + strlen(variant->target))) {
        read_options(&wanted, options);
        read_options(&built, variant->build_options);
        read_target(&built, variant->target);
        if (variant->format == KILN_FORMAT_SOURCE && !starts_with(code, FIXED_MACROS_LINE))
            blank_definitions(code, &wanted);
        else
            status = compare(variant, &wanted, &built, error);
    } else {
        status = ERROR_NO_MEMORY(error);
    }
    macros_close(&wanted);
    macros_close(&built);
    return status;
}

bool macros_remove_source_options(char *options)
{
    char *word = malloc(strlen(options) + 1);
    bool is_value = false;
    for (char *at = options, *end; word && *(at += strspn(at, " \t\n\v\f\r")); at = end) {
        end = at + (read_word(at, word) - at);
        bool is_macro = !is_value && (starts_with(word, "-D") || starts_with(word, "-U"));
        if (is_value || is_macro || starts_with(word, "-cl-std=") || strcmp(word, "-Werror") == 0 ||
            strcmp(word, "-cl-single-precision-constant") == 0)
            memset(at, ' ', (size_t)(end - at));
        is_value = is_macro && !word[2];
    }
    bool had_memory = word;
    free(word);
    return had_memory;
}
