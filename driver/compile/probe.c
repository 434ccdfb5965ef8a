/* Runs the preprocessor to learn which branches a target takes. A watched macro is marked as deprecated, with a message
 * of ours, which clang then repeats wherever a conditional that it reaches asks for the macro, pasted or not. */
#include "driver/compile/probe.h"

#include <stdlib.h>
#include <string.h>

#include "driver/compile/frontend.h"
#include "driver/words.h"

#define MARK "kiln-watches:"
/* The category of #error, and with its option before it, that of #warning. */
#define USER_CATEGORY "User-Defined Issue]"

typedef struct Line {
    const char *text;
    size_t length;
} Line;

static bool next_line(const char **rest, Line *line)
{
    *line = (Line){ *rest, strcspn(*rest, "\n") };
    *rest += line->length + (line->text[line->length] == '\n');
    return *line->text;
}

static bool starts_with(Line line, const char *prefix)
{
    return strncmp(line.text, prefix, strlen(prefix)) == 0;
}

static const char *find_in(Line line, const char *part)
{
    return memmem(line.text, line.length, part, strlen(part));
}

static bool is_blank(Line line)
{
    return strspn(line.text, " \t") >= line.length;
}

/* It only permits what the target's features have brought anyway. */
static bool is_extension_pragma(Line line)
{
    return starts_with(line, "#pragma OPENCL EXTENSION");
}

/* ---- Running ---- */

static void read_diagnostics(Probe *probe, const char *diagnostics, Text *code)
{
    for (Line line; next_line(&diagnostics, &line);) {
        const char *mark = find_in(line, MARK);
        if (mark) {
            mark += strlen(MARK);
            words_add_once(&probe->arena, &probe->tested, arena_strndup(&probe->arena, mark, strcspn(mark, " \n")));
        } else if (find_in(line, USER_CATEGORY)) {
            probe->reaches_error |= find_in(line, " [" USER_CATEGORY) != NULL;
            text_printf(code, "#%.*s\n", (int)line.length, line.text);
        }
    }
}

static void read_code(const char *text, Text *code)
{
    for (Line line; next_line(&text, &line);) {
        bool is_code = *line.text == '#' ? starts_with(line, "#pragma") && !is_extension_pragma(line) : !is_blank(line);
        if (is_code)
            text_printf(code, "%.*s\n", (int)line.length, line.text);
    }
}

void probe_run(Probe *probe, const Request *request, const Words *watched)
{
    Arena *arena = &probe->arena;
    Text prelude = { .arena = arena }, code = { .arena = arena };
    VEC_EACH(i, watched) {
        const char *name = watched->items[i];
        text_printf(&prelude, "#ifdef %s\n#pragma clang deprecated(%s, \"" MARK "%s\")\n#endif\n", name, name, name);
    }
    VEC_EACH(i, &request->inputs) {
        const Input *input = &request->inputs.items[i];
        if (!input_is_opencl(input))
            continue;
        FrontendResult result = frontend_probe(arena, request, &probe->target, input, text_string(&prelude));
        probe->failure = probe->failure ? probe->failure : result.failure;
        VEC_EACH(j, &result.includes)
            VEC_PUSH(arena, &probe->includes, result.includes.items[j]);
        VEC_PUSH(arena, &probe->texts, result.output.data);
        text_printf(&code, "#%s\n", result.ok ? "accepted" : "rejected");
        read_diagnostics(probe, result.diagnostics, &code);
        read_code(result.output.data, &code);
    }
    probe->code = text_string(&code);
}

/* ---- Lines ---- */

/* The place of each line of the user's files that holds code or a #define, as "FILE" and a number. */
static Words list_lines(Arena *arena, const Probe *probe)
{
    Words places = { 0 };
    VEC_EACH(i, &probe->texts) {
        const char *rest = probe->texts.items[i], *file = NULL;
        unsigned long number = 0;
        for (Line line; next_line(&rest, &line); number++) {
            if (starts_with(line, "# ")) {
                char *name;
                number = strtoul(line.text + 1, &name, 10) - 1;
                const char *end = memrchr(line.text, '"', line.length);
                file = end && end > name + 1 ? arena_strndup(arena, name + 2, (size_t)(end - name - 2)) : NULL;
                file = file && frontend_is_users_file(file) ? file : NULL;
            } else if (file && !is_blank(line) && !is_extension_pragma(line)) {
                VEC_PUSH(arena, &places, arena_printf(arena, "%s:%lu", file, number));
            }
        }
    }
    return places;
}

void probe_add_lines(const Probe *probe, Arena *arena, Map *lines)
{
    Arena scratch = { 0 };
    Words places = list_lines(&scratch, probe);
    VEC_EACH(i, &places)
        *map_slot_bytes(arena, lines, places.items[i], strlen(places.items[i])) = lines;
    arena_release(&scratch);
}

bool probe_has_only_lines(const Probe *probe, const Map *lines)
{
    Arena scratch = { 0 };
    Words places = list_lines(&scratch, probe);
    bool has_only = true;
    VEC_EACH(i, &places)
        has_only &= map_get_bytes(lines, places.items[i], strlen(places.items[i])) != NULL;
    arena_release(&scratch);
    return has_only;
}
