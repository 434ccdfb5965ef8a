/* Diagnostics gathered over all variants. */
#include "driver/compile/messages.h"

#include <stdio.h>
#include <string.h>

#include "driver/quote.h"
#include "driver/report.h"
#include "util/text.h"

typedef enum LineKind {
    LINE_OTHER,
    LINE_INCLUDED_FROM, /* leads up to a warning, an error or a note */
    LINE_WARNING,
    LINE_ERROR,
    LINE_SUMMARY, /* "2 warnings generated." would be wrong for the merged list */
} LineKind;

void messages_add(Messages *messages, const char *text, const char *target, const void *origin)
{
    void **slot = map_slot_bytes(messages->arena, &messages->by_text, text, strlen(text));
    Message *message = *slot;
    if (!message) {
        *slot = message = ARENA_NEW(messages->arena, Message);
        *message = (Message){ .text = text, .first_origin = origin };
        VEC_PUSH(messages->arena, &messages->list, message);
    }
    if (!message->targets.count || VEC_LAST(&message->targets) != target)
        VEC_PUSH(messages->arena, &message->targets, target);
}

static const char *without_colour(Arena *arena, const char *line, size_t length)
{
    char *plain = arena_alloc(arena, length + 1), *out = plain;
    for (const char *end = line + length; line < end; line++) {
        if (line[0] == '\033' && line[1] == '[')
            line += 2 + strspn(line + 2, "0123456789;");
        else
            *out++ = *line;
    }
    return plain;
}

static const char *find_label(const char *line, const char *label)
{
    const char *found = strstr(line, label);
    return found || strncmp(line, label + 2, strlen(label + 2)) != 0 ? found : line;
}

static LineKind kind_of(const char *line)
{
    static const struct {
        const char *label;
        LineKind kind;
    } labels[] = {
        { ": note: ", LINE_OTHER },  { ": warning: ", LINE_WARNING },   { ": remark: ", LINE_WARNING },
        { ": error: ", LINE_ERROR }, { ": fatal error: ", LINE_ERROR },
    };
    if (line[strspn(line, " 0123456789")] == '|')
        return LINE_OTHER; /* the user's own text */
    if (strncmp(line, "In file included from ", strlen("In file included from ")) == 0)
        return LINE_INCLUDED_FROM;
    const char *first = NULL;
    LineKind kind = strspn(line, "0123456789") && strstr(line, " generated.") ? LINE_SUMMARY : LINE_OTHER;
    for (size_t i = 0; i < COUNT_OF(labels); i++) {
        const char *found = find_label(line, labels[i].label);
        if (found && (!first || found < first)) {
            first = found;
            kind = labels[i].kind;
        }
    }
    return kind;
}

/* clang leaves the escape that ends a colour at the start of the next line. */
static const char *line_end(const char *line)
{
    static const char reset[] = "\033[0m";
    const char *end = line + strcspn(line, "\n");
    end += *end == '\n';
    return strncmp(end, reset, sizeof reset - 1) == 0 ? end + sizeof reset - 1 : end;
}

static void add_range(Messages *messages, const char *start, const char *end, const char *target)
{
    if (end > start)
        messages_add(messages, arena_strndup(messages->arena, start, (size_t)(end - start)), target, NULL);
}

void messages_add_clang(Messages *messages, const char *diagnostics, const char *target)
{
    const char *start = diagnostics, *line = diagnostics;
    const char *lead = NULL; /* where the present run of "In file included from" began */
    for (const char *end; *line; line = end) {
        end = line_end(line);
        LineKind kind = kind_of(without_colour(messages->arena, line, (size_t)(end - line)));
        if (kind == LINE_INCLUDED_FROM) {
            lead = lead ? lead : line;
            continue;
        }
        if (kind != LINE_OTHER) {
            const char *next = lead ? lead : line;
            add_range(messages, start, next, target);
            start = kind == LINE_SUMMARY ? end : next;
        }
        lead = NULL;
    }
    add_range(messages, start, line, target);
}

/* The length of the escape sequence here, if it is one of those with which clang colours its text; else 0. */
static size_t colour_length(const char *text)
{
    if (strncmp(text, "\033[", 2) != 0)
        return 0;
    const char *at = text + 2;
    while ((*at == '0' || *at == '1') && at[1] == ';')
        at += 2;
    if (*at == '3' && at[1] >= '0' && at[1] <= '7')
        at++;
    else if (*at != '0' && *at != '1' && *at != '7')
        return 0;
    return at[1] == 'm' ? (size_t)(at + 2 - text) : 0;
}

/* clang prints the names of files as they are, and the text of #error. */
static void print_clang_text(Arena *arena, const char *text)
{
    bool in_colour = report_in_colour();
    Text safe = { .arena = arena };
    while (*text) {
        size_t colour = in_colour ? colour_length(text) : 0;
        size_t length = colour ? colour : 1 + strcspn(text + 1, "\033");
        const char *piece = arena_strndup(arena, text, length);
        text_printf(&safe, "%s", colour ? piece : quote_lines(arena, piece));
        text += length;
    }
    (void)fputs(text_string(&safe), stderr);
}

void messages_print_clang(const Messages *messages, size_t target_count)
{
    VEC_EACH(i, &messages->list) {
        const Message *message = messages->list.items[i];
        print_clang_text(messages->arena, message->text);
        if (message->targets.count < target_count)
            report_note("the above is only for %s", messages_list(messages->arena, &message->targets));
    }
}

const char *messages_list(Arena *arena, const Words *items)
{
    Text text = { .arena = arena };
    VEC_EACH(i, items) {
        const char *separator = i + 1 == items->count ? " and " : ", ";
        text_printf(&text, "%s%s", i ? separator : "", items->items[i]);
    }
    return text_string(&text);
}

const char *messages_first_error(Arena *arena, const char *diagnostics)
{
    for (const char *line = diagnostics; *line; line = line_end(line)) {
        const char *plain = without_colour(arena, line, strcspn(line, "\n"));
        if (kind_of(plain) == LINE_ERROR)
            return plain;
    }
    return "";
}
