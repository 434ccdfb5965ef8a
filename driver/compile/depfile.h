/* Rules for make: reading clang's, and writing ours. */
#ifndef KILN_COMPILE_DEPFILE_H
#define KILN_COMPILE_DEPFILE_H

#include "driver/compile/request.h"

/* Appends the prerequisites of the rule, which may be any text. */
void depfile_parse(Arena *arena, const char *rule, Words *files);

/* The rule that makes the request's output depend on its inputs, its profiles and the includes, which may repeat. */
Bytes depfile_write(Arena *arena, const Request *request, const Words *includes);

#endif
