/* IR that LLVM cannot read. clang writes some, such as a comparison of two types, for builtins that it has not adapted
 * to OpenCL C. */
#include <llvm-c/ErrorHandling.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "backend/llvm/importer.h"
#include "backend/llvm/llvm.h"

/* LLVM's handler is given no context. NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables) */
static _Thread_local Importer *materialising;

/* If this returns, LLVM ends the process. */
static void on_fatal_error(const char *reason)
{
    Importer *importer = materialising;
    materialising = NULL;
    if (!importer) {
        (void)fprintf(stderr, "LLVM ERROR: %s\n", reason);
        abort();
    }
    importer->module->sink->diagnostic.is_unreadable = true;
    import_error(importer, "clang wrote invalid IR: %s", reason);
}

static void install_handler(void)
{
    LLVMInstallFatalErrorHandler(on_fatal_error);
}

void import_materialise(Importer *importer, LLVMValueRef function)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, install_handler);
    materialising = importer;
    LLVMRunFunctionPassManager(importer->materialiser, function);
    materialising = NULL;
}

/* What follows `label` in the first line of text. Empty if it is not there, and so is all that is read from that. */
static const char *field(const char *text, const char *label)
{
    const char *found = strstr(text, label);
    return found && found < text + strcspn(text, "\n") ? found + strlen(label) : "";
}

/* The definition of the metadata node whose number starts `reference`. */
static const char *node(Arena *arena, const char *ir, const char *reference)
{
    const char *found = *reference ? strstr(ir, arena_printf(arena, "\n!%lu = ", strtoul(reference, NULL, 10))) : NULL;
    return found ? found + 1 : "";
}

/* LLVM writes a byte that is not printable ASCII as a backslash and two hexadecimal digits. */
static const char *unescape(Arena *arena, const char *text)
{
    char *plain = arena_strndup(arena, text, strcspn(text, "\"")), *out = plain;
    for (const char *at = plain; *at; at++) {
        if (at[0] == '\\' && at[1] != '\\' && at[1] && at[2]) {
            *out++ = (char)strtoul((const char[]){ at[1], at[2], 0 }, NULL, 16);
            at += 2;
        } else {
            at += at[0] == '\\' && at[1];
            *out++ = *at;
        }
    }
    *out = '\0';
    return plain;
}

void llvm_refuse_clang_text(LlvmReader *reader, const BackendInput *input, const char *report)
{
    Arena *arena = reader->arena;
    const char *reason = field(report, "error: "), *instruction = strchr(reason, '\n');
    const char *place = node(arena, input->data, field(instruction ? instruction + 1 : "", "!dbg !"));
    const char *scope = node(arena, input->data, field(place, "scope: !"));
    const char *file = field(node(arena, input->data, field(scope, "file: !")), "filename: \"");
    SourceLocation location = { .file = *file ? unescape(arena, file) : input->name,
                                .line = (uint32_t)strtoul(field(place, "line: "), NULL, 10),
                                .column = (uint32_t)strtoul(field(place, "column: "), NULL, 10) };
    diagnostic_raise(reader->sink, false, &location, NULL,
                     arena_printf(arena, "clang wrote invalid IR for this: %.*s", (int)strcspn(reason, "\n"), reason));
}
