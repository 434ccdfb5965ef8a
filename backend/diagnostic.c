#include "backend/diagnostic.h"

void diagnostic_raise(DiagnosticSink *sink, bool internal, const SourceLocation *location, const char *function,
                      const char *message)
{
    Diagnostic *diagnostic = &sink->diagnostic;
    diagnostic->internal = internal;
    diagnostic->message = arena_strdup(sink->arena, message);
    diagnostic->function = function ? arena_strdup(sink->arena, function) : NULL;
    if (location) {
        diagnostic->location = *location;
        diagnostic->location.file = arena_strdup(sink->arena, location->file);
    }
    longjmp(sink->unwind, 1);
}
