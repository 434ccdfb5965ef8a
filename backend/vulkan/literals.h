/* Which of the program's strings a pointer may lead to. */
#ifndef KILN_VULKAN_LITERALS_H
#define KILN_VULKAN_LITERALS_H

#include "backend/ir/ir.h"

typedef struct Literal {
    IrValue *global;
    uint64_t offset;
    const char *text;
} Literal;

typedef struct Literals {
    Vec(Literal) list;
    bool is_complete; /* the pointer can be nothing else */
} Literals;

/* Never empty: otherwise it reports an error at `call`. `taken` starts zeroed, and saves work between calls. */
Literals literals_find(const IrValue *call, IrValue *pointer, Literals *taken);

#endif
