/* Reads the Itanium-mangled names of builtins, for what LLVM's types leave out: signs and pointees. */
#ifndef KILN_BUILTINS_MANGLING_H
#define KILN_BUILTINS_MANGLING_H

#include "backend/ir/ir.h"

enum { MANGLING_MAX_PARAMETERS = 16 };

typedef struct MangledType {
    const IrType *number; /* the scalar or vector under any pointers and qualifiers; NULL for other types */
    SpvOp opaque;         /* the type instruction of an image, sampler or the like, or SpvOpNop */
    const char *spelling; /* of an opaque type, and not ended: "ocl_image2d_ro..." */
    bool is_unsigned;
    uint32_t indirections;
} MangledType;

typedef struct MangledName {
    const char *identifier;
    bool is_mangled;
    /* Whether every parameter was understood. Those that were not, and those past the last, read as zeros. */
    bool is_complete;
    MangledType parameters[MANGLING_MAX_PARAMETERS];
} MangledName;

/* Takes any text. What does not start as a mangled function at global scope is its own identifier. */
MangledName *mangling_parse(IrModule *module, const char *symbol);

#endif
