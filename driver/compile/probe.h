/* What the preprocessor makes of the sources for one target: which macros it tests, and the code that it leaves. */
#ifndef KILN_COMPILE_PROBE_H
#define KILN_COMPILE_PROBE_H

#include "driver/compile/request.h"
#include "util/map.h"

typedef struct Probe {
    Arena arena;
    Target target;
    const char *failure; /* why clang gave no verdict, or NULL */
    Words includes;
    Words texts;        /* of each source, with line markers and #define lines */
    const char *code;   /* equal for two targets whose branches hold the same code, errors and warnings */
    Words tested;       /* those of the watched macros that were tested or expanded, in the order first met */
    bool reaches_error; /* an #error */
} Probe;

/* Fills in the rest of a probe that has its target. Only a macro that the target defines can be watched. */
void probe_run(Probe *probe, const Request *request, const Words *watched);

/* Adds the lines of the sources that the probe's branches hold to a set; whether the set has them all. */
void probe_add_lines(const Probe *probe, Arena *arena, Map *lines);
bool probe_has_only_lines(const Probe *probe, const Map *lines);

#endif
