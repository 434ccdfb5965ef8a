/* What the files of this folder share: the rows that describe builtins, and the call that is being expanded. */
#ifndef KILN_BUILTINS_BUILTIN_H
#define KILN_BUILTINS_BUILTIN_H

#include "backend/builtins/mangling.h"
#include "backend/ir/builder.h"

typedef struct BuiltinCall BuiltinCall;

/* Builds the instructions that replace the call. Returns its value, or any instruction if it has none.
 * NULL, with nothing built, says that the call is no builtin after all. */
typedef IrValue *BuiltinExpander(BuiltinCall *call);

/* A declaration is a builtin if both the name and the signature of a row fit it.
 *
 * In `name`, {a,b,} is any one of its alternatives, # is a vector length or nothing, and a final * is anything.
 *
 * `signature` is the result, a colon and the parameters. Those after [ are optional, and a final * takes any more.
 *   F I T   the generic type: a float, an integer or either, scalar or vector; one type throughout a signature
 *   s       the generic type's scalar
 *   g       the generic type, or its scalar, which is splatted
 *   l       integers in the generic type's lanes
 *   k       the same, or one integer, which is splatted
 *   x       any scalar or vector
 *   n       an integer or bool
 *   u       a 32-bit integer
 *   p m o   a pointer, an image, another opaque type
 *   v ?     void, anything */
typedef struct Builtin {
    const char *name, *signature;
    BuiltinExpander *expand; /* if NULL, the opcode is applied to the arguments */
    /* The opcode, and those that take its place when the generic type is unsigned or a float. */
    IrOp op, unsigned_op, float_op;
    uint32_t value; /* for the expander */
} Builtin;

/* Each table ends with a row that has no name. */
extern const Builtin builtins_atomic[], builtins_conversion[], builtins_enqueue[], builtins_group[], builtins_image[],
    builtins_memory[], builtins_numeric[], builtins_spirv[], builtins_work_item[];

struct BuiltinCall {
    IrBuilder *b; /* before the call */
    IrModule *module;
    IrValue *inst;
    const Builtin *row;
    const MangledName *name;
    IrValue **arguments; /* without the pointer through which a struct is returned */
    uint32_t count;
    const IrType *result;
    const IrType *generic; /* the result, if no parameter has that type */
    bool is_unsigned;      /* as the first parameter of the generic type is declared */
    IrOp op;               /* the row's choice for that type */
    Map *spec_constants;   /* by their ids */
};

/* An instruction that takes over the call's fast-math flags and decorations. */
IrValue *builtin_build(BuiltinCall *call, IrOp op, const IrType *type, IrValue *const *operands, uint32_t count);
#define BUILTIN_BUILD(call, op, type, ...)                      \
    builtin_build(call, op, type, (IrValue *[]){ __VA_ARGS__ }, \
                  sizeof((IrValue *[]){ __VA_ARGS__ }) / sizeof(IrValue *))
/* The call's opcode on `first`, then on the call's arguments. */
IrValue *builtin_build_after(BuiltinCall *call, const IrType *type, IrValue *const *first, uint32_t first_count);

bool builtin_is_named(const BuiltinCall *call, const char *part);
/* The value of an argument that must be an integer constant. */
uint32_t builtin_constant(BuiltinCall *call, uint32_t index);
/* The pointer that a generic one was cast from, so that a call with a named address space needs no generic one. */
IrValue *builtin_named_pointer(IrValue *pointer);
/* OpenCL C's truth values: 1 in a scalar, all ones in a vector's lane. */
IrValue *builtin_from_bool(BuiltinCall *call, IrValue *condition);
IrValue *builtin_to_bool(BuiltinCall *call, IrValue *value);

/* The function that a pointer is known to point to, or else the pointer. */
IrValue *builtin_function(IrValue *pointer);

/* resolve.c: if the call fits the row's signature, fills in what follows from the row, and splats scalars. */
bool builtin_bind(BuiltinCall *call, const Builtin *row);

/* conversion.c: the mode that a suffix such as _rtz asks for. */
IrRounding builtin_rounding(const BuiltinCall *call);
/* conversion.c: the first argument as the result's type, with the name's rounding. */
IrValue *builtin_convert(BuiltinCall *call, bool from_signed, bool to_signed, bool saturate);

/* work_item.c: the input's own __spirv_BuiltIn variables become IR_BUILTIN. */
void builtins_resolve_variables(IrModule *module);

#endif
