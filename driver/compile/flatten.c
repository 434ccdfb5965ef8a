/* Self-contained source for --embed-source. clang's -frewrite-includes would settle each #if for one target, so this
 * replaces #include in every branch, taken or not, and leaves include guards to do their work on the device. */
#include "driver/compile/flatten.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "driver/compile/embedded.h"
#include "driver/compile/lexer.h"
#include "driver/compile/names.h"
#include "util/digest.h"

enum { SIZE_LIMIT = 64 << 20, DEPTH_LIMIT = 200 };

/* Stands before each of clang's own headers. A driver's compiler does not know it for a system header, and before
 * clang 20 lacks the macros that <stdint.h> makes literals with. */
static const char clang_header_prologue[] =
    "\n#pragma clang diagnostic push\n#pragma clang diagnostic ignored \"-Weverything\"\n"
    "#define __kiln_absent(name) 0\n#ifndef __INT8_C\n"
    "#define __INT8_C(c) c\n#define __INT16_C(c) c\n#define __INT32_C(c) c\n#define __INT64_C(c) c##L\n"
    "#define __UINT8_C(c) c\n#define __UINT16_C(c) c\n#define __UINT32_C(c) c##U\n#define __UINT64_C(c) c##UL\n"
    "#define __INTMAX_C(c) c##L\n#define __UINTMAX_C(c) c##UL\n#endif";

typedef struct SourceFile {
    const char *path; /* as clang would spell it */
    Lexer start;      /* before its first token */
    unsigned number;  /* names the guard that stands for #pragma once */
    bool once, guarded;
    Token guard;
    bool guard_undefined; /* somewhere so far */
    bool is_clangs;       /* one of clang's own headers */
    unsigned open_count;
    bool settled; /* it is guarded and was included outside all conditionals, so including it again does nothing */
} SourceFile;

/* How many times clang had a file open at once. */
typedef struct Nesting {
    unsigned now, most;
} Nesting;

typedef struct Frame {
    SourceFile *file;
    Lexer lexer;
    const char *copied; /* the text before this is in the output */
    unsigned line;      /* the number of the line at `copied` */
    unsigned depth;     /* of its own conditionals */
    bool conditional;   /* whether it was included under some condition */
} Frame;

typedef struct Flattener {
    const Plan *plan;
    Arena *arena;
    Text output;
    Map files;  /* by real path */
    Map guards; /* the first file that each macro guards; no other can be settled */
    Map macros; /* the one file that has defined each so far, or `elsewhere` */
    SourceFile elsewhere;
    Vec(Frame) stack;
    Words *includes;
    Map computed; /* "path:line" of an #include, to the name that clang made of it */
    Map nestings; /* a Nesting by real path */
    bool has_traced;
    bool names_include_by_macro;
    unsigned first_level; /* __INCLUDE_LEVEL__ at the bottom of the stack */
    Status status;
} Flattener;

/* ---- Files ---- */

static Token next_in_text(Lexer *lexer)
{
    Token token = lexer_next(lexer);
    while (token.kind == TOKEN_NEWLINE)
        token = lexer_next(lexer);
    return token;
}

/* Whether the file opens with #ifndef NAME and #define NAME. */
static bool opens_guard(Lexer *lexer, Token *name)
{
    Token tokens[6];
    for (size_t i = 0; i < COUNT_OF(tokens); i++)
        tokens[i] = next_in_text(lexer);
    *name = tokens[2];
    return tokens[0].kind == TOKEN_DIRECTIVE && token_is(tokens[1], "ifndef") && tokens[3].kind == TOKEN_DIRECTIVE &&
           token_is(tokens[4], "define") && tokens[2].length == tokens[5].length &&
           memcmp(tokens[2].start, tokens[5].start, tokens[2].length) == 0;
}

static void find_guards(SourceFile *file)
{
    Lexer lexer = file->start;
    file->guarded = opens_guard(&lexer, &file->guard);
    lexer = file->start;
    int depth = 0;
    bool closed = false;
    for (Token token; (token = next_in_text(&lexer)).kind != TOKEN_END;) {
        file->guarded &= !closed;
        if (token.kind != TOKEN_DIRECTIVE)
            continue;
        Token directive = lexer_next(&lexer);
        depth += token_depth_change(directive);
        closed |= depth == 0;
        file->guarded &= !(depth == 1 && token_starts_branch(directive));
        file->once |= token_is(directive, "pragma") && token_is(lexer_next(&lexer), "once");
    }
}

static SourceFile *add_file(Flattener *flattener, const char *path, Bytes content)
{
    SourceFile *file = ARENA_NEW(flattener->arena, SourceFile);
    *file =
        (SourceFile){ .path = path, .start = lexer_open(flattener->arena, content), .number = flattener->files.count };
    find_guards(file);
    return file;
}

static SourceFile *open_file(Flattener *flattener, const char *path)
{
    char real[PATH_MAX];
    if (!file_is_regular(path) || !realpath(path, real))
        return NULL;
    void **slot = map_slot_bytes(flattener->arena, &flattener->files, real, strlen(real));
    Bytes content;
    if (*slot)
        return *slot;
    if (!file_read(flattener->arena, path, &content)) {
        flattener->status = STATUS_BAD_INPUT;
        return NULL;
    }
    VEC_PUSH(flattener->arena, flattener->includes, path);
    return *slot = add_file(flattener, path, content);
}

/* A header such as <stdint.h>, if some variant read it. A branch for the host may name many others, and large ones. */
static SourceFile *find_clang_header(Flattener *flattener, const char *name)
{
    VEC_EACH(i, &flattener->plan->translations) {
        const FrontendResult *result = &flattener->plan->translations.items[i]->results[0];
        if (!result->own_headers.count)
            continue;
        const char *base = result->own_headers.items[0];
        const char *path = arena_printf(flattener->arena, "%.*s%s", (int)(names_file_part(base) - base), base, name);
        VEC_EACH(j, &result->includes) {
            SourceFile *file = strcmp(result->includes.items[j], path) == 0 ? open_file(flattener, path) : NULL;
            if (file) {
                file->is_clangs = true;
                return file;
            }
        }
    }
    return NULL;
}

static SourceFile *open_in_folders(Flattener *flattener, const Words *folders, const char *name)
{
    SourceFile *file = NULL;
    for (uint32_t i = 0; !file && i < folders->count; i++)
        file = open_file(flattener, arena_printf(flattener->arena, "%s/%s", folders->items[i], name));
    return file;
}

/* spelling is "name" or <name>. */
static SourceFile *find_include(Flattener *flattener, const char *includer, const char *spelling)
{
    Arena *arena = flattener->arena;
    const Request *request = flattener->plan->request;
    const char *name = arena_strndup(arena, spelling + 1, strcspn(spelling + 1, *spelling == '"' ? "\"" : ">"));
    if (*name == '/')
        return open_file(flattener, name);
    int folder_length = (int)(names_file_part(includer) - includer);
    SourceFile *file = NULL;
    if (*spelling == '"')
        file = open_file(flattener,
                         arena_printf(arena, "%.*s%s%s", folder_length, includer, folder_length ? "" : "./", name));
    if (!file && *spelling == '"')
        file = open_in_folders(flattener, &request->quote_folders, name);
    if (!file)
        file = open_in_folders(flattener, &request->include_folders, name);
    if (file)
        return file;
    /* The device's compiler declares the language itself. */
    if (strcmp(name, "opencl-c.h") == 0 || strcmp(name, "opencl-c-base.h") == 0)
        return add_file(flattener, name, (Bytes){ "", 0 });
    return find_clang_header(flattener, name);
}

/* ---- What only clang can tell: names that come from macros, and how deep a file includes itself ---- */

static const char *place_key(Arena *arena, const char *path, unsigned long line)
{
    char real[PATH_MAX];
    return arena_printf(arena, "%s:%lu", realpath(path, real) ? real : "<stdin>", line);
}

/* The file of a line marker, in which clang escapes quotation marks, backslashes and, in octal, other bytes. */
static const char *marker_path(Arena *arena, const char *at)
{
    Text path = { .arena = arena };
    for (at += strspn(at, " \""); *at && *at != '"' && *at != '\n'; at++) {
        char byte = *at;
        if (byte == '\\' && strspn(at + 1, "01234567") >= 3) {
            byte = (char)((at[1] - '0') << 6 | (at[2] - '0') << 3 | (at[3] - '0'));
            at += 3;
        } else if (byte == '\\' && at[1]) {
            byte = *++at;
        }
        text_append(&path, &byte, 1);
    }
    return text_string(&path);
}

static Nesting *nesting_of(Flattener *flattener, const char *path)
{
    const char *key = place_key(flattener->arena, path, 0);
    void **slot = map_slot_bytes(flattener->arena, &flattener->nestings, key, strlen(key));
    if (!*slot)
        *slot = ARENA_NEW(flattener->arena, Nesting);
    return *slot;
}

/* After its file, a line marker has 1 if that is entered and 2 if the previous one is left. */
static void follow_marker(Flattener *flattener, const char *previous, const char *path, const char *end)
{
    while (end[-1] != '"' && end[-1] != '#')
        end--;
    if (strncmp(end, " 1", 2) == 0) {
        Nesting *nesting = nesting_of(flattener, path);
        if (++nesting->now > nesting->most)
            nesting->most = nesting->now;
    } else if (strncmp(end, " 2", 2) == 0) {
        nesting_of(flattener, previous)->now--;
    }
}

static void read_directives(Flattener *flattener, const char *preprocessed)
{
    static const char include[] = "#include ";
    const char *path = "";
    unsigned long line = 0;
    for (const char *at = preprocessed, *end; *at; at = end + (*end == '\n'), line++) {
        end = strchrnul(at, '\n');
        if (at[0] == '#' && at[1] == ' ') {
            char *rest = NULL;
            line = strtoul(at + 2, &rest, 10) - 1;
            const char *previous = path;
            path = marker_path(flattener->arena, rest);
            follow_marker(flattener, previous, path, end);
        } else if (strncmp(at, include, sizeof include - 1) == 0) {
            const char *key = place_key(flattener->arena, path, line), *name = at + sizeof include - 1;
            char *spelling = arena_strndup(flattener->arena, name, (size_t)(end - name));
            void **slot = map_slot_bytes(flattener->arena, &flattener->computed, key, strlen(key));
            /* One that names different files at different times has no answer. */
            *slot = *slot && strcmp(*slot, spelling) != 0 ? arena_strdup(flattener->arena, "") : spelling;
        }
    }
}

static void trace_includes(Flattener *flattener)
{
    const Plan *plan = flattener->plan;
    for (uint32_t i = 0; !flattener->has_traced && i < plan->translations.count; i++) {
        FrontendResult result = frontend_run(flattener->arena, plan->request, &plan->translations.items[i]->target,
                                             &plan->request->inputs.items[0], FRONTEND_INCLUDE_DIRECTIVES);
        read_directives(flattener, result.output.data);
    }
    flattener->has_traced = true;
}

/* What clang made of it for every variant that reached it. */
static const char *computed_include(Flattener *flattener, const char *path, unsigned line)
{
    trace_includes(flattener);
    const char *key = place_key(flattener->arena, path, line);
    return map_get_bytes(&flattener->computed, key, strlen(key));
}

/* ---- Copying ---- */

static void advance(Flattener *flattener, Frame *frame, const char *to, bool copy)
{
    if (copy)
        text_append(&flattener->output, frame->copied, (size_t)(to - frame->copied));
    for (; frame->copied < to; frame->copied++)
        frame->line += *frame->copied == '\n';
}

/* Only the file's own name is given: the bundle holds no paths of the build. */
static void mark_line(Flattener *flattener, const Frame *frame)
{
    text_printf(&flattener->output, "\n#line %u \"", frame->line);
    for (const char *at = names_file_part(frame->file->path); *at; at++)
        text_append(&flattener->output, strchr("\"\\\n\r?", *at) ? "_" : at, 1);
    text_printf(&flattener->output, "\"\n");
}

static void note_definition(Flattener *flattener, const char *name, size_t length, SourceFile *file)
{
    void **slot = map_slot_bytes(flattener->arena, &flattener->macros, name, length);
    *slot = *slot && *slot != file ? &flattener->elsewhere : file;
}

/* Whether its guard may be defined although its text has never been read: by another file, or by the device. */
static bool may_be_skipped(const Flattener *flattener, const SourceFile *file)
{
    const SourceFile *definer = map_get_bytes(&flattener->macros, file->guard.start, file->guard.length);
    return (definer && definer != file) || strncmp(file->guard.start, "cl_", strlen("cl_")) == 0 ||
           strncmp(file->guard.start, "__opencl_", strlen("__opencl_")) == 0;
}

/* A file that includes itself gets as many copies as clang needed, and one for a branch that no variant took. */
static bool is_nested_too_deep(Flattener *flattener, const SourceFile *file)
{
    if (file->open_count < 2)
        return false;
    trace_includes(flattener);
    /* No marker enters the input itself. */
    return file->open_count >= nesting_of(flattener, file->path)->most + (flattener->stack.items[0].file == file);
}

static void enter(Flattener *flattener, SourceFile *file, bool conditional)
{
    if (file->settled || (file->open_count && (file->once || (file->guarded && !file->guard_undefined))))
        return;
    if (is_nested_too_deep(flattener, file)) {
        if (!file->guarded)
            text_printf(&flattener->output, "#error \"includes nest deeper than when kiln embedded the source\"");
        return;
    }
    file->settled = file->once && !conditional;
    if (file->guarded && may_be_skipped(flattener, file))
        conditional = true;
    else if (file->guarded)
        *map_slot_bytes(flattener->arena, &flattener->guards, file->guard.start, file->guard.length) = file;
    file->open_count++;
    if (file->is_clangs)
        text_printf(&flattener->output, "%s", clang_header_prologue);
    if (file->once)
        text_printf(&flattener->output, "\n#ifndef __kiln_once_%u\n#define __kiln_once_%u", file->number, file->number);
    VEC_PUSH(flattener->arena, &flattener->stack,
             (Frame){ file, file->start, .copied = file->start.at, .line = 1, .conditional = conditional });
    mark_line(flattener, &VEC_LAST(&flattener->stack));
}

static void leave(Flattener *flattener)
{
    Frame frame = VEC_POP(&flattener->stack);
    advance(flattener, &frame, frame.lexer.end, true);
    /* A backslash at the end of the file must not join the next directive to its line. */
    text_printf(&flattener->output, "\n");
    frame.file->open_count--;
    frame.file->settled |= frame.file->guarded && !frame.file->guard_undefined && !frame.conditional;
    if (frame.file->once)
        text_printf(&flattener->output, "\n#endif");
    if (frame.file->is_clangs)
        text_printf(&flattener->output, "\n#pragma clang diagnostic pop");
    if (flattener->stack.count)
        mark_line(flattener, &VEC_LAST(&flattener->stack));
}

static const char *end_of_line(Lexer *lexer)
{
    while (!lexer->at_line_start && lexer_next(lexer).kind != TOKEN_END)
        continue;
    return lexer->at;
}

static void refuse(Flattener *flattener, const Frame *frame, const char *what)
{
    flattener->status =
        report_error_at(STATUS_BAD_INPUT, arena_printf(flattener->arena, "%s:%u", frame->file->path, frame->line),
                        "--embed-source cannot keep %s", what);
}

static void replace_include(Flattener *flattener, Frame *frame)
{
    Token name = lexer_next(&frame->lexer);
    const char *spelling = *name.start == '"' || *name.start == '<'
                               ? arena_strndup(flattener->arena, name.start, strcspn(name.start, "\n"))
                               : computed_include(flattener, frame->file->path, frame->line);
    if (spelling && !*spelling) {
        refuse(flattener, frame, "an #include that names different files for different devices");
        return;
    }
    flattener->names_include_by_macro |= spelling && name.kind == TOKEN_WORD && !token_is(name, "__FILE__");
    SourceFile *file = spelling ? find_include(flattener, frame->file->path, spelling) : NULL;
    advance(flattener, frame, end_of_line(&frame->lexer), false);
    uint32_t depth = flattener->stack.count;
    Frame includer = *frame;
    if (file)
        enter(flattener, file, frame->conditional || frame->depth > (frame->file->guarded ? 1U : 0U));
    else
        text_printf(&flattener->output, "#error \"this include was not found when kiln embedded the source\"");
    if (flattener->stack.count == depth)
        mark_line(flattener, &includer);
}

static void replace_token(Flattener *flattener, Frame *frame, Token token, const char *text)
{
    advance(flattener, frame, token.start, true);
    advance(flattener, frame, token.start + token.length, false);
    text_printf(&flattener->output, "%s", text);
}

static void check_token(Flattener *flattener, Frame *frame, Token token, bool in_definition)
{
    bool is_search = token_is(token, "__has_include") || token_is(token, "__has_include_next");
    bool is_level = token_is(token, "__INCLUDE_LEVEL__");
    if (is_search && frame->file->is_clangs) {
        /* They look for the C library, which kiln never offers. */
        replace_token(flattener, frame, token, "__kiln_absent");
    } else if (is_level && !in_definition) {
        replace_token(flattener, frame, token,
                      arena_printf(flattener->arena, "%u", flattener->first_level + flattener->stack.count - 1));
    } else if (is_search || is_level) {
        advance(flattener, frame, token.start, true);
        refuse(flattener, frame, is_search ? "__has_include" : "__INCLUDE_LEVEL__ in a macro");
    }
}

static void check_line(Flattener *flattener, Frame *frame, bool in_definition)
{
    while (!frame->lexer.at_line_start && !flattener->status && frame->lexer.at < frame->lexer.end)
        check_token(flattener, frame, lexer_next(&frame->lexer), in_definition);
}

static void undefine(Flattener *flattener, Token name)
{
    SourceFile *file = map_get_bytes(&flattener->guards, name.start, name.length);
    if (file) {
        file->guard_undefined = true;
        file->settled &= file->once;
    }
}

static void handle_directive(Flattener *flattener, Frame *frame, Token hash)
{
    Token directive = lexer_next(&frame->lexer);
    Lexer ahead = frame->lexer;
    frame->depth += (unsigned)token_depth_change(directive);
    advance(flattener, frame, hash.start, true);
    if (token_is(directive, "include")) {
        replace_include(flattener, frame);
    } else if (token_is(directive, "include_next") && frame->file->is_clangs) {
        replace_token(flattener, frame, directive, "error");
    } else if (token_is(directive, "include_next") || token_is(directive, "embed")) {
        refuse(flattener, frame, "#include_next or #embed");
    } else if (token_is(directive, "pragma") && token_is(lexer_next(&ahead), "once")) {
        advance(flattener, frame, end_of_line(&frame->lexer), false);
        mark_line(flattener, frame);
    } else if (token_is(directive, "define")) {
        Token name = lexer_next(&ahead);
        note_definition(flattener, name.start, name.length, frame->file);
        check_line(flattener, frame, true);
    } else if (token_is(directive, "undef")) {
        undefine(flattener, lexer_next(&ahead));
    } else if (token_starts_branch(directive) || token_is(directive, "endif")) {
        check_line(flattener, frame, false);
        /* The branch that ends here may have been skipped, and its #line with it. */
        advance(flattener, frame, end_of_line(&frame->lexer), true);
        mark_line(flattener, frame);
    }
}

static void copy_file(Flattener *flattener, SourceFile *file)
{
    enter(flattener, file, false);
    while (flattener->stack.count && !flattener->status) {
        Frame *frame = &VEC_LAST(&flattener->stack);
        Token token = lexer_next(&frame->lexer);
        if (flattener->output.length > SIZE_LIMIT || flattener->stack.count > DEPTH_LIMIT) {
            refuse(flattener, frame, "includes that nest more than 200 deep or come to more than 64 MiB");
        } else if (token.kind == TOKEN_END) {
            leave(flattener);
        } else if (token.kind == TOKEN_DIRECTIVE) {
            handle_directive(flattener, frame, token);
        } else {
            check_token(flattener, frame, token, false);
        }
    }
    text_printf(&flattener->output, "\n");
}

static void define_macros(Flattener *flattener, const Words *macros)
{
    VEC_EACH(i, macros) {
        const char *name = macros->items[i] + strlen("-D"), *equals = strchrnul(name, '=');
        text_printf(&flattener->output, "#undef %.*s\n", (int)strcspn(name, "=(\n"), name);
        note_definition(flattener, name, strcspn(name, "=("), &flattener->elsewhere);
        const char *body = *equals ? equals + 1 : "1";
        /* The empty line ends a definition whose last character is a backslash. */
        if (macros->items[i][1] == 'D')
            text_printf(&flattener->output, "#define %.*s %.*s\n\n", (int)(equals - name), name,
                        (int)strcspn(body, "\r\n"), body);
    }
}

Status flatten_source(const Plan *plan, Bytes *source, Words *includes)
{
    const Request *request = plan->request;
    const Input *input = &request->inputs.items[0];
    Flattener flattener = { .plan = plan, .arena = plan->arena, .output.arena = plan->arena, .includes = includes };
    if (request->no_contraction)
        text_printf(&flattener.output, "#pragma OPENCL FP_CONTRACT OFF\n");
    define_macros(&flattener, &request->macros);
    flattener.first_level = 1;
    for (uint32_t i = 0; !flattener.status && i < request->forced_includes.count; i++) {
        const char *name = request->forced_includes.items[i];
        SourceFile *file = find_include(&flattener, "", arena_printf(plan->arena, "\"%s\"", name));
        if (!file)
            return report_error(STATUS_BAD_INPUT, "--embed-source cannot find '%s'", name);
        copy_file(&flattener, file);
    }
    flattener.first_level = 0;
    SourceFile *file =
        input->is_stream ? add_file(&flattener, "<stdin>", input->content) : open_file(&flattener, input->path);
    if (file && !flattener.status)
        copy_file(&flattener, file);
    if (!file || flattener.status)
        return STATUS_BAD_INPUT;
    /* Other values at load could not change which file was put in. */
    Text text = { .arena = plan->arena };
    text_printf(&text, "%s", flattener.names_include_by_macro ? FIXED_MACROS_LINE : "");
    text_append(&text, flattener.output.data, flattener.output.length);
    *source = (Bytes){ text_string(&text), text.length };
    return embedded_check(plan, *source);
}
