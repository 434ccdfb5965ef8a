/* How the backend stops: it records one diagnostic and unwinds to its entry point. Arenas make that leak-free. */
#ifndef KILN_BACKEND_DIAGNOSTIC_H
#define KILN_BACKEND_DIAGNOSTIC_H

#include <setjmp.h>
#include <stdbool.h>
#include <stdint.h>

#include "util/arena.h"

typedef struct SourceLocation {
    const char *file;
    uint32_t line, column;
    /* Under -g; see ir/debug.h. */
    const struct DebugScope *scope;
    const struct SourceLocation *inlined_at;
    const struct DebugVariable *variable;
} SourceLocation;

typedef struct Diagnostic {
    const char *message;     /* NULL when nothing failed */
    SourceLocation location; /* file is NULL when the input has no line tables */
    const char *function;    /* the function concerned, or NULL */
    const char *pass;        /* the pass that was running */
    /* Even if nothing failed: the program passes addresses from one launch to another, which descriptors cannot. */
    bool wants_physical_addressing;
    bool is_undefined;  /* a function is called but has no body */
    bool is_unreadable; /* LLVM gave up on the input */
    bool internal;      /* kiln's fault rather than the input's */
} Diagnostic;

typedef struct DiagnosticSink {
    Arena *arena; /* the strings of the diagnostic are copied here */
    Diagnostic diagnostic;
    jmp_buf unwind;
} DiagnosticSink;

/* location and function may be NULL. */
_Noreturn void diagnostic_raise(DiagnosticSink *sink, bool internal, const SourceLocation *location,
                                const char *function, const char *message);

#endif
