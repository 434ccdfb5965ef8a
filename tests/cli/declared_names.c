/* Checks `declares` in the table of features against clang's own headers: a source that mentions what a declaration
 * does must not be served by a run of clang that differs in having that declaration. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "driver/compile/frontend.h"
#include "driver/compile/sharing.h"
#include "target/tables.h"

typedef struct Headers {
    Target target;
    Words lines;
    Map present;
} Headers;

static Headers preprocess(Arena *arena, const Request *request, const char *spec)
{
    Headers headers = { 0 };
    FrontendResult result = { .diagnostics = target_parse(arena, spec, &headers.target) };
    if (!result.diagnostics)
        result = frontend_run(arena, request, &headers.target, request->inputs.items, FRONTEND_PREPROCESSED);
    if (!result.ok) {
        printf("%s: %s\n", spec, result.failure ? result.failure : result.diagnostics);
        exit(EXIT_FAILURE);
    }
    for (char *rest = arena_strdup(arena, result.output.data); rest;) {
        char *line = strsep(&rest, "\n");
        while (rest && *line && *line != '#' && !strpbrk(line, ";{}")) /* the declaration goes on */
            line = arena_printf(arena, "%s %s", line, strsep(&rest, "\n"));
        VEC_PUSH(arena, &headers.lines, line);
        *map_slot_bytes(arena, &headers.present, line, strlen(line)) = line;
    }
    return headers;
}

/* Counts the lines that only `with` has, and reports those whose words would not keep the two apart. */
static unsigned check_lines(const Request *request, const Headers *with, const Headers *without, unsigned *checked)
{
    unsigned missed = 0;
    VEC_EACH(i, &with->lines) {
        const char *line = with->lines.items[i];
        bool declares = strchr(line, ';') || strncmp(line, "#define ", strlen("#define ")) == 0;
        if (!declares || map_get_bytes(&without->present, line, strlen(line)))
            continue;
        Arena arena = { 0 };
        Vocabulary vocabulary = { .arena = &arena };
        vocabulary_add_text(&vocabulary, "the line", (Bytes){ line, strlen(line) });
        Sharing sharing = sharing_open(&arena, request, &vocabulary);
        if (sharing_serves(&sharing, &with->target, &without->target) && missed++ < 3)
            printf("%s lacks, unnoticed: %s\n", without->target.spec, line);
        ++*checked;
        arena_release(&arena);
    }
    return missed;
}

int main(void)
{
    Arena arena = { 0 };
    const char *words[] = { "-cl-std=CL3.0", "-include", "opencl-c.h", "-Xclang",  "-dD",
                            "-Xclang",       "-P",       "-E",         "/dev/null" };
    CommandLine line = { 0 };
    Request request;
    if (!options_parse(&arena, request_options, &(Words){ words, COUNT_OF(words) }, &line))
        return EXIT_FAILURE;
    if (request_parse(&arena, &line, &request))
        return EXIT_FAILURE;

    Headers all = preprocess(&arena, &request, "opencl3.0+all");
    unsigned checked = 0, missed = 0;
    for (size_t row = 0; row < FEATURE_COUNT; row++) {
        if (!target_all_includes(TARGET_OPENCL, &feature_table[row]))
            continue;
        Arena scratch = { 0 };
        Headers less =
            preprocess(&scratch, &request, arena_printf(&scratch, "opencl3.0+all-%s", feature_table[row].name));
        missed += check_lines(&request, &all, &less, &checked);
        arena_release(&scratch);
    }
    printf("%u declarations depend on a feature, and %u of them go unnoticed\n", checked, missed);
    arena_release(&arena);
    return missed || !checked ? EXIT_FAILURE : EXIT_SUCCESS;
}
