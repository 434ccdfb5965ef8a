/* Rules for make: reading clang's, and writing ours. */
#include "driver/compile/depfile.h"

#include <string.h>

#include "driver/quote.h"
#include "util/map.h"

/* The reverse of clang's quoting: "$$" is a dollar, "\#" a hash, and 2n + 1 backslashes before a space are n and it. */
static const char *parse_name(const char *at, Text *name)
{
    while (*at && *at != ' ' && *at != '\n') {
        size_t backslashes = strspn(at, "\\");
        if (backslashes && at[backslashes] == ' ') {
            text_append(name, at, backslashes / 2);
            text_append(name, " ", backslashes % 2);
            at += backslashes + backslashes % 2;
        } else if (backslashes) {
            text_append(name, at, backslashes - (at[backslashes] == '#' || at[backslashes] == '\n'));
            at += backslashes;
        } else {
            at += at[0] == '$' && at[1] == '$';
            text_append(name, at++, 1);
        }
    }
    return at;
}

void depfile_parse(Arena *arena, const char *rule, Words *files)
{
    const char *colon = strchr(rule, ':');
    for (const char *at = colon ? colon + 1 : ""; *(at += strspn(at, " \n"));) {
        Text name = { .arena = arena };
        at = parse_name(at, &name);
        if (name.length)
            VEC_PUSH(arena, files, text_string(&name));
    }
}

typedef struct Rule {
    Text text, phony_rules;
    Map seen;
    const char *unfit_for_ninja; /* the first such name */
} Rule;

/* Ninja 1.11's reader of these rules ends a name at each of these, and keeps a backslash that stands before one. */
#define NINJA_SEPARATORS "\"&'*;<>?^`|\t"

static void add_prerequisite(Rule *rule, const char *path, bool may_vanish)
{
    Arena *arena = rule->text.arena;
    void **seen = map_slot_bytes(arena, &rule->seen, path, strlen(path));
    if (*seen)
        return;
    *seen = rule;
    if (!rule->unfit_for_ninja && strpbrk(path, NINJA_SEPARATORS))
        rule->unfit_for_ninja = path;
    const char *quoted = quote_make(arena, path);
    text_printf(&rule->text, " \\\n  %s", quoted);
    if (may_vanish)
        text_printf(&rule->phony_rules, "\n%s:\n", quoted);
}

Bytes depfile_write(Arena *arena, const Request *request, const Words *includes)
{
    const DependencyOptions *options = &request->dependencies;
    Rule rule = { .text.arena = arena, .phony_rules.arena = arena };
    VEC_EACH(i, &options->targets)
        text_printf(&rule.text, "%s%s", i ? " " : "", options->targets.items[i]);
    text_printf(&rule.text, "%s:", options->targets.count ? "" : quote_make(arena, request->output));
    VEC_EACH(i, &request->inputs)
        if (!request->inputs.items[i].is_stream)
            add_prerequisite(&rule, request->inputs.items[i].path, options->phony_targets && i > 0);
    VEC_EACH(i, &request->profiles)
        if (file_is_regular(request->profiles.items[i]))
            add_prerequisite(&rule, request->profiles.items[i], options->phony_targets);
    VEC_EACH(i, includes)
        add_prerequisite(&rule, includes->items[i], options->phony_targets);
    if (rule.unfit_for_ninja && !request->no_warnings)
        report_warning(
            "Ninja cannot read the '%c' of '%s' in a dependency file, and would rebuild every time; make can",
            *strpbrk(rule.unfit_for_ninja, NINJA_SEPARATORS), rule.unfit_for_ninja);
    text_printf(&rule.text, "\n%s", text_string(&rule.phony_rules));
    return (Bytes){ rule.text.data, rule.text.length };
}
