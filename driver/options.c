/* Command lines, parsed against a table that also gives the text of --help. */
#include "driver/options.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "driver/report.h"
#include "util/suggest.h"

enum { HELP_COLUMN = 30 };

static bool matches(const Option *option, const char *word)
{
    size_t length = strlen(option->name);
    if (strncmp(word, option->name, length) != 0)
        return false;
    return !word[length] || option->style != OPTION_PLAIN || (option->value && word[length] == '=');
}

/* The longest name wins, so that -output is not -o with the value "utput". */
static const Option *find_option(const Option *options, const char *word)
{
    const Option *best = NULL;
    for (const Option *option = options; option && option->name; option++)
        if (matches(option, word) && (!best || strlen(option->name) > strlen(best->name)))
            best = option;
    return best;
}

static void report_unknown(Arena *arena, const Option *options, const char *word)
{
    Suggestion suggestion = { .word = arena_strndup(arena, word, strcspn(word, "=")) };
    for (const Option *option = options; option && option->name; option++)
        suggest_consider(&suggestion, option->name);
    report_error(STATUS_BAD_USAGE, "unknown option '%s'%s", word, suggest_phrase(arena, &suggestion));
}

static bool is_operand(const char *word)
{
    return word[0] != '-' || !word[1] || isdigit((unsigned char)word[1]) || word[1] == '.' ||
           strncmp(word, "-inf", strlen("-inf")) == 0;
}

/* Takes the value from words->items[*index] or the word after it. NULL if there is none. */
static const char *take_value(const Option *option, const Words *words, uint32_t *index)
{
    const char *rest = words->items[*index] + strlen(option->name);
    if (option->style == OPTION_JOINED)
        return rest;
    if (*rest)
        return option->style == OPTION_PLAIN ? rest + 1 : rest;
    return *index + 1 < words->count ? words->items[++*index] : NULL;
}

bool options_parse(Arena *arena, const Option *options, const Words *words, CommandLine *line)
{
    bool options_ended = false;
    VEC_EACH(i, words) {
        const char *word = words->items[i];
        const Option *option = options_ended ? NULL : find_option(options, word);
        if (option) {
            const char *value = option->value ? take_value(option, words, &i) : NULL;
            if (option->value && !value) {
                report_error(STATUS_BAD_USAGE, "'%s' needs a value: %s", option->name, option->value);
                return false;
            }
            VEC_PUSH(arena, &line->uses, (OptionUse){ option, value });
        } else if (options_ended || is_operand(word)) {
            VEC_PUSH(arena, &line->operands, word);
        } else if (strcmp(word, "--") == 0) {
            options_ended = true;
        } else if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0) {
            line->wants_help = true;
        } else {
            report_unknown(arena, options, word);
            return false;
        }
    }
    return true;
}

void options_print_help(const Option *options)
{
    for (const Option *option = options; option && option->name; option++) {
        if (option->heading || option == options)
            printf("\n%s:\n", option->heading ? option->heading : "Options");
        int width = printf("  %s", option->name);
        if (option->value)
            width += printf(option->style == OPTION_JOINED ? "%s" : " %s", option->value);
        if (width + 2 > HELP_COLUMN) {
            putchar('\n');
            width = 0;
        }
        printf("%*s%s\n", HELP_COLUMN - width, "", option->help);
    }
}

static const OptionUse *last_use(const CommandLine *line, int id)
{
    for (uint32_t i = line->uses.count; i-- > 0;)
        if (line->uses.items[i].option->id == id)
            return &line->uses.items[i];
    return NULL;
}

bool options_has(const CommandLine *line, int id)
{
    return last_use(line, id) != NULL;
}

const char *options_value(const CommandLine *line, int id)
{
    const OptionUse *use = last_use(line, id);
    return use ? use->value : NULL;
}

bool options_number(const char *option, const char *text, uint64_t limit, uint64_t *number)
{
    char *end = NULL;
    errno = 0;
    *number = strtoull(text, &end, 10);
    if (isdigit((unsigned char)*text) && !*end && !errno && *number <= limit)
        return true;
    report_error(STATUS_BAD_USAGE, "'%s' takes a number from 0 to %" PRIu64 ", not '%s'", option, limit, text);
    return false;
}
