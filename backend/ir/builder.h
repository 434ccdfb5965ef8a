/* Builds instructions at a cursor. Nothing is folded here, except that a cast to the same type is no instruction.
 *
 * C leaves the order of a call's arguments open, and the output must not depend on the compiler that built kiln: let
 * at most one argument of a call build instructions. Constants and types may be made anywhere. */
#ifndef KILN_IR_BUILDER_H
#define KILN_IR_BUILDER_H

#include <spirv/unified1/GLSL.std.450.h>
#include <spirv/unified1/OpenCL.std.h>

#include "backend/ir/ir.h"

typedef struct IrBuilder {
    IrModule *module;
    IrBlock *block;
    IrValue *before;                /* NULL appends to the block */
    const SourceLocation *location; /* given to each new instruction */
} IrBuilder;

/* These take the instruction's location. After a phi means after the block's phis. */
IrBuilder ir_builder_before(IrValue *inst);
IrBuilder ir_builder_after(IrValue *inst);
IrBuilder ir_builder_at_end(IrBlock *block);
/* After the block's phis and variables. */
IrBuilder ir_builder_at_start(IrBlock *block);

/* Any instruction; those without a result have the void type. */
IrValue *ir_build(IrBuilder *b, IrOp op, const IrType *type, IrValue *const *operands, uint32_t count);
#define IR_BUILD(b, op, type, ...) \
    ir_build(b, op, type, (IrValue *[]){ __VA_ARGS__ }, sizeof((IrValue *[]){ __VA_ARGS__ }) / sizeof(IrValue *))
/* An instruction like model (opcode, flags, rounding, alignment, element, decorations) with another type and operands.
 */
IrValue *ir_build_like(IrBuilder *b, const IrValue *model, const IrType *type, IrValue *const *operands,
                       uint32_t count);

/* A constant expression, or a constant that holds one, as instructions. Any other value is returned as it is. */
IrValue *ir_build_expression(IrBuilder *b, IrValue *value);

/* The result has x's type. In the _int forms the right operand is a constant of that type. */
IrValue *ir_build_unary(IrBuilder *b, IrOp op, IrValue *x);
IrValue *ir_build_binary(IrBuilder *b, IrOp op, IrValue *x, IrValue *y);
IrValue *ir_build_binary_int(IrBuilder *b, IrOp op, IrValue *x, int64_t y);
/* The result is bool, in x's lanes. */
IrValue *ir_build_compare(IrBuilder *b, IrOp op, IrValue *x, IrValue *y);
IrValue *ir_build_compare_int(IrBuilder *b, IrOp op, IrValue *x, int64_t y);
/* A scalar condition serves all lanes. */
IrValue *ir_build_select(IrBuilder *b, IrValue *condition, IrValue *if_true, IrValue *if_false);
/* Truncates or extends between integer types of equal lanes; either may be bool. */
IrValue *ir_build_resize(IrBuilder *b, IrValue *x, const IrType *type, bool is_signed);
/* Between types of equal total bits: integers, floats, bools, pointers, and vectors of those. Lane 0 is the low end. */
IrValue *ir_build_bitcast(IrBuilder *b, IrValue *x, const IrType *type);

/* A scalar counts as its own lane 0, and a "vector" of one lane is built as that scalar. */
IrValue *ir_build_extract(IrBuilder *b, IrValue *composite, uint32_t index);
IrValue *ir_build_insert(IrBuilder *b, IrValue *composite, uint32_t index, IrValue *member);
IrValue *ir_build_construct(IrBuilder *b, const IrType *type, IrValue *const *members);
IrValue *ir_build_splat(IrBuilder *b, IrValue *scalar, uint32_t lanes);
/* A vector of three size_t. */
IrValue *ir_build_local_id(IrBuilder *b);

/* Placed in the entry block, wherever the cursor is. */
IrValue *ir_build_variable(IrBuilder *b, const IrType *element);
IrValue *ir_build_load(IrBuilder *b, const IrType *type, IrValue *pointer, uint32_t align);
IrValue *ir_build_store(IrBuilder *b, IrValue *pointer, IrValue *value, uint32_t align);
/* In bounds. The index is sign-extended or truncated to size_t. */
IrValue *ir_build_offset(IrBuilder *b, IrValue *pointer, const IrType *element, IrValue *index);
IrValue *ir_build_offset_bytes(IrBuilder *b, IrValue *pointer, int64_t bytes);
/* The alignment of an address `offset` bytes past one with alignment `align`. */
uint32_t ir_align_at(uint32_t align, uint64_t offset);
/* One argument for each parameter. */
IrValue *ir_build_call(IrBuilder *b, IrFunction *callee, IrValue *const *arguments);

/* An empty phi, placed after the other phis of the cursor's block. */
IrValue *ir_build_phi(IrBuilder *b, const IrType *type);
IrValue *ir_build_branch(IrBuilder *b, IrBlock *to);
IrValue *ir_build_branch_if(IrBuilder *b, IrValue *condition, IrBlock *if_true, IrBlock *if_false);
IrValue *ir_build_switch(IrBuilder *b, IrValue *selector, IrBlock *otherwise, IrValue *const *labels,
                         IrBlock *const *targets, uint32_t count);
/* value is NULL in a void function. */
IrValue *ir_build_return(IrBuilder *b, IrValue *value);

/* Control flow at the cursor, which may be in the middle of a block. Both nest.
 *     IrIf branch = ir_begin_if(b, condition);  ...  ir_begin_else(b, &branch);  ...  ir_end_if(b, &branch);
 *     value = ir_if_result(b, &branch, from_then, from_else);
 * The else part may be left out. */
typedef struct IrIf {
    IrBlock *then_end, *else_end, *join;
    IrValue *resume;
    bool in_else;
} IrIf;

IrIf ir_begin_if(IrBuilder *b, IrValue *condition);
void ir_begin_else(IrBuilder *b, IrIf *branch);
void ir_end_if(IrBuilder *b, IrIf *branch);
IrValue *ir_if_result(IrBuilder *b, const IrIf *branch, IrValue *from_then, IrValue *from_else);

/* for (index = first; index < limit; index += step), unsigned. Further loop variables are phis that the caller adds to
 * `header`, with values from `entry` and, after ir_end_loop(), from `latch`. */
typedef struct IrLoop {
    IrValue *index, *step, *resume;
    IrBlock *entry, *header, *latch, *exit;
} IrLoop;

IrLoop ir_begin_loop(IrBuilder *b, IrValue *first, IrValue *limit, IrValue *step);
void ir_end_loop(IrBuilder *b, IrLoop *loop);

/* do ... while (!done). Loop variables are phis that the caller adds to `body`, with values from `entry` and from the
 * block in which it ends the loop. */
typedef struct IrRepeat {
    IrBlock *entry, *body, *exit;
    IrValue *resume;
} IrRepeat;

IrRepeat ir_begin_repeat(IrBuilder *b);
void ir_end_repeat(IrBuilder *b, const IrRepeat *repeat, IrValue *done);

/* An atomic update by compare-and-exchange on an integer: between the two calls, compute the new value from `old`.
 * ir_end_retry() returns the value that was replaced. */
typedef struct IrRetry {
    IrValue *old, *pointer, *scope;
    IrRepeat loop;
} IrRetry;

IrRetry ir_begin_retry(IrBuilder *b, IrValue *pointer, const IrType *type, IrValue *scope);
IrValue *ir_end_retry(IrBuilder *b, const IrRetry *retry, IrValue *desired, IrValue *semantics);

#endif
