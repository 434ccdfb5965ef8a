/* What the source says of its functions, variables and types, for -g. Import makes all of it, and nothing changes it.
 *
 * It adds no instruction and no operand, so it cannot change what an optimisation does. It hangs from locations: each
 * has its scope and the call that it was inlined at, and that of a value with IR_DECLARED has the variable. */
#ifndef KILN_IR_DEBUG_H
#define KILN_IR_DEBUG_H

#include <spirv/unified1/OpenCLDebugInfo100.h>

#include "backend/ir/ir.h"

/* A type or a scope that nests deeper is described in less detail. */
enum { DEBUG_MAX_NESTING = 255 };

/* Numbers are the same in both of SPIR-V's sets for debug information. */
#define DEBUG_INFO(name) OpenCLDebugInfo100##name

typedef struct DebugFile {
    const char *name;
    const char *text; /* or NULL */
} DebugFile;

typedef enum DebugTypeKind {
    DEBUG_BASIC,
    DEBUG_TYPEDEF, /* of a basic type: SPIRV-Tools allows no other */
    DEBUG_POINTER,
    DEBUG_VECTOR,
    DEBUG_ARRAY,
    DEBUG_ENUM,
    DEBUG_STRUCT,
    DEBUG_UNION,
} DebugTypeKind;

/* Of a struct or a union, or an enumerator. */
typedef struct DebugMember {
    const char *name;
    const struct DebugType *type;
    uint32_t number; /* the offset in bits, or the value */
} DebugMember;

/* NULL is void, or a type that cannot be described. Qualifiers are left out. */
typedef struct DebugType {
    DebugTypeKind kind;
    const char *name;
    uint64_t bits;
    const struct DebugType *base;
    uint32_t encoding;     /* of a basic type */
    uint32_t count;        /* of a vector or an array */
    SpvStorageClass space; /* that a pointer leads to */
    bool leads_to_code;    /* it is a function or a block, or holds or points to one */
    Vec(DebugMember) members;
} DebugType;

typedef struct DebugVariable {
    const char *name;
    const DebugType *type;
    const struct DebugScope *scope; /* NULL at program scope */
    const DebugFile *file;
    uint32_t line;
    uint32_t argument; /* its place among the parameters, from 1; or 0 */
    bool is_static;    /* it outlives a call, as those in local and constant memory do */
} DebugVariable;

/* A function, or a block in one. */
typedef struct DebugScope {
    const struct DebugScope *parent, *function; /* a function has no parent, and is its own `function` */
    const DebugFile *file;
    uint32_t line, column, depth;
    /* Of a function: */
    const char *name;
    uint32_t body_line;
    Vec(const DebugType *) signature; /* the result, then the parameters */
    Vec(const DebugVariable *) variables;
} DebugScope;

/* One call that is being inlined. */
typedef struct InlinedCall {
    IrModule *module;
    const SourceLocation *call;
    bool keeps_locations;
    Map moved;
} InlinedCall;

InlinedCall ir_inlined_call(const IrValue *call);
/* What a location in the callee becomes in the caller. */
const SourceLocation *ir_inlined_location(InlinedCall *inlined, const SourceLocation *location);

/* Makes `storage` the place of the variable that `original` holds, if it holds one. */
static inline void ir_inherit_declaration(IrValue *storage, const IrValue *original)
{
    if (!(original->flags & IR_DECLARED))
        return;
    storage->flags |= IR_DECLARED;
    storage->location = original->location;
}

#endif
