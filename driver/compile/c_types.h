/* Declares a kernel's types for a host in C or C++, with the kernel's layout. */
#ifndef KILN_COMPILE_C_TYPES_H
#define KILN_COMPILE_C_TYPES_H

#include "driver/compile/debug_types.h"
#include "util/text.h"

/* Start from { .text = { .arena = ... }, .prefix = ... }. */
typedef struct CTypes {
    Text text;          /* the declarations so far */
    const char *prefix; /* of the names of structs */
    Map declared;       /* DebugType -> CType */
    Map bodies;         /* name -> what it is declared as */
} CTypes;

/* The host's name for a type that is no array, which is declared if need be. */
const char *c_types_declare(CTypes *types, const DebugType *type);
/* For "float", "uint4" or clang's spelling of that; NULL for any name but those of OpenCL C's scalars and vectors. */
const DebugType *c_types_builtin(Arena *arena, const char *name);

bool c_types_is_identifier(const char *name);
/* The name, unless a host cannot use it; then one that is made of it or of the index. */
const char *c_types_identifier(Arena *arena, const char *name, size_t index);

#endif
