/* Types. They are interned in their module, so equal types are the same pointer. Integers have no sign. */
#ifndef KILN_IR_TYPE_H
#define KILN_IR_TYPE_H

#include <spirv/unified1/spirv.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct IrModule IrModule;

typedef enum IrTypeKind {
    IR_TYPE_VOID,
    IR_TYPE_BOOL,
    IR_TYPE_INT,
    IR_TYPE_FLOAT,
    IR_TYPE_VECTOR,
    IR_TYPE_ARRAY,
    IR_TYPE_STRUCT,
    IR_TYPE_POINTER,
    IR_TYPE_OPAQUE,
} IrTypeKind;

typedef struct IrType {
    IrTypeKind kind;
    uint32_t bits;  /* bool (1), int, float, pointer */
    uint32_t count; /* vector lanes, array length (0: set at run time), struct members, opaque literals */
    /* Of a vector or array. Of a pointer: its pointee, NULL until an environment's late pass gives it one. Of an opaque
     * type: its type operand, such as an image's sampled type or a sampled image's image, or NULL. */
    const struct IrType *element;
    const struct IrType *const *members;
    const uint64_t *offsets;  /* of the members */
    SpvStorageClass space;    /* pointer; OpenCL C's private is Function and its global is CrossWorkgroup */
    SpvOp opcode;             /* opaque: SpvOpTypeImage, SpvOpTypeEvent, ... */
    const uint32_t *literals; /* opaque: the operands of that instruction after the type operand */
    struct IrValue *length;   /* array: a specialization constant in place of count, or NULL */
    bool packed;              /* struct */
    bool brain;               /* float: bfloat16 */
    bool laid_out;            /* array or struct: emitted with ArrayStride, or with Offset and Block (Vulkan) */
    uint64_t size;            /* with tail padding: the stride in an array */
    uint32_t align;
    uint32_t index; /* dense within the module; the types that it refers to have lower ones */
} IrType;

/* The type that model describes; offsets, size, align and index are computed. */
const IrType *ir_type_intern(IrModule *module, const IrType *model);

const IrType *ir_type_void(IrModule *module);
const IrType *ir_type_bool(IrModule *module);
/* One bit gives bool. */
const IrType *ir_type_int(IrModule *module, uint32_t bits);
const IrType *ir_type_float(IrModule *module, uint32_t bits);
/* size_t */
const IrType *ir_type_size(IrModule *module);
/* One lane gives the element itself. */
const IrType *ir_type_vector(IrModule *module, const IrType *element, uint32_t lanes);
const IrType *ir_type_array(IrModule *module, const IrType *element, uint32_t length);
const IrType *ir_type_struct(IrModule *module, const IrType *const *members, uint32_t count, bool packed);
/* pointee may be NULL. */
const IrType *ir_type_pointer(IrModule *module, SpvStorageClass space, const IrType *pointee);
const IrType *ir_type_opaque(IrModule *module, SpvOp opcode, const IrType *element, const uint32_t *literals,
                             uint32_t count);
/* scalar, in as many lanes as shape has. */
const IrType *ir_type_like(IrModule *module, const IrType *shape, const IrType *scalar);

static inline const IrType *ir_type_scalar(const IrType *type)
{
    return type->kind == IR_TYPE_VECTOR ? type->element : type;
}

static inline uint32_t ir_type_lanes(const IrType *type)
{
    return type->kind == IR_TYPE_VECTOR ? type->count : 1;
}

static inline bool ir_type_is_aggregate(const IrType *type)
{
    return type->kind == IR_TYPE_ARRAY || type->kind == IR_TYPE_STRUCT;
}

static inline uint64_t ir_round_up(uint64_t size, uint64_t multiple)
{
    return (size + multiple - 1) / multiple * multiple;
}

/* Member, element or lane `index` of a struct, array or vector, and its byte offset. */
const IrType *ir_type_member(const IrType *type, uint32_t index);
uint64_t ir_type_member_offset(const IrType *type, uint32_t index);
/* The bytes that a load or store touches: 12 for three floats, 3 for i24. */
uint64_t ir_type_stored_size(const IrType *type);

#endif
