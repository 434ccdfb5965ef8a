/* Splitting text into command-line words. */
#include "driver/words.h"

#include <ctype.h>
#include <string.h>

#include "driver/file.h"
#include "driver/quote.h"
#include "driver/report.h"
#include "util/text.h"

enum { RESPONSE_FILE_LIMIT = 1000 };

/* Returns the end of the word, or NULL inside an open quotation. */
static const char *scan_word(const char *at, Text *word)
{
    char quote = 0;
    for (; *at && (quote || !isspace((unsigned char)*at)); at++) {
        if (*at == '\\' && quote != '\'' && at[1])
            text_append(word, ++at, 1);
        else if (*at == quote)
            quote = 0;
        else if (!quote && (*at == '"' || *at == '\''))
            quote = *at;
        else
            text_append(word, at, 1);
    }
    return quote ? NULL : at;
}

bool words_split(Arena *arena, const char *text, Words *words)
{
    for (;;) {
        while (isspace((unsigned char)*text))
            text++;
        if (!*text)
            return true;
        Text word = { .arena = arena };
        text = scan_word(text, &word);
        if (!text)
            return false;
        VEC_PUSH(arena, words, text_string(&word));
    }
}

void words_add_once(Arena *arena, Words *words, const char *word)
{
    VEC_EACH(i, words)
        if (strcmp(words->items[i], word) == 0)
            return;
    VEC_PUSH(arena, words, word);
}

const char *words_join(Arena *arena, const Words *words)
{
    Text text = { .arena = arena };
    VEC_EACH(i, words)
        text_printf(&text, "%s%s", i ? " " : "", quote_shell(arena, words->items[i]));
    return text_string(&text);
}

static bool read_response_file(Arena *arena, const char *path, Words *words)
{
    Bytes content;
    if (!file_read_text(arena, path, &content))
        return false;
    if (words_split(arena, content.data, words))
        return true;
    report_error(STATUS_BAD_USAGE, "a quotation is left open in '%s'", path);
    return false;
}

bool words_expand(Arena *arena, const char *word, Words *words, Words *paths)
{
    Words pending = { 0 }; /* the next word is last */
    VEC_PUSH(arena, &pending, word);
    for (unsigned files = 0; pending.count;) {
        word = VEC_POP(&pending);
        if (word[0] != '@' || !word[1]) {
            VEC_PUSH(arena, words, word);
            continue;
        }
        if (++files > RESPONSE_FILE_LIMIT) {
            report_error(STATUS_BAD_USAGE, "more than %d response files; does '%s' include itself?",
                         RESPONSE_FILE_LIMIT, word + 1);
            return false;
        }
        VEC_PUSH(arena, paths, word + 1);
        Words inner = { 0 };
        if (!read_response_file(arena, word + 1, &inner))
            return false;
        while (inner.count)
            VEC_PUSH(arena, &pending, VEC_POP(&inner));
    }
    return true;
}

const char *words_build_options(Arena *arena, const CommandLine *line, int id)
{
    Words words = { 0 };
    VEC_EACH(i, &line->uses)
        if (line->uses.items[i].option->id == id)
            VEC_PUSH(arena, &words, arena_printf(arena, "-D%s", line->uses.items[i].value));
    return words_join(arena, &words);
}
