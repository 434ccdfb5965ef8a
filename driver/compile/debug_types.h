/* The types of kernels' parameters, with their names and layouts, from the debug information in LLVM IR as text. */
#ifndef KILN_COMPILE_DEBUG_TYPES_H
#define KILN_COMPILE_DEBUG_TYPES_H

#include <stdbool.h>

#include "util/map.h"
#include "util/vec.h"

typedef enum DebugKind {
    DEBUG_OPAQUE, /* only its size is known */
    DEBUG_SIGNED,
    DEBUG_UNSIGNED,
    DEBUG_REAL,
    DEBUG_BOOLEAN,
    DEBUG_POINTER,
    DEBUG_TYPEDEF,
    DEBUG_ARRAY,
    DEBUG_VECTOR,
    DEBUG_STRUCT,
    DEBUG_UNION,
} DebugKind;

typedef struct DebugMember {
    const char *name; /* may be empty */
    uint64_t offset;
    const struct DebugType *type;
} DebugMember;

/* Qualifiers are left out, and an enumeration is its integer. Sizes and offsets count bytes. */
typedef struct DebugType {
    DebugKind kind;
    const char *name; /* may be empty */
    uint64_t size;
    const struct DebugType *base; /* of a typedef, an array or a vector */
    uint64_t count;               /* of an array or a vector */
    Vec(DebugMember) members;
} DebugType;

/* Start from { .arena = ... }. */
typedef struct DebugTypes {
    Arena *arena;
    Map nodes;     /* number -> text */
    Map functions; /* name -> text */
    Map types;     /* number -> DebugType */
} DebugTypes;

void debug_types_read(DebugTypes *types, const char *ir);
/* The type of a kernel's parameter, or of what that points to. NULL if the IR does not describe it. */
const DebugType *debug_types_parameter(DebugTypes *types, const char *kernel, uint32_t index);

#endif
