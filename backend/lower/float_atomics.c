#include "backend/lower/float_atomics.h"

/* Of a NaN and a number, the minimum and the maximum are both the number. */
IrValue *float_atomic_result(IrBuilder *b, IrOp op, IrValue *old, IrValue *value)
{
    if (op == SpvOpAtomicFAddEXT)
        return ir_build_binary(b, SpvOpFAdd, old, value);
    IrValue *better =
        ir_build_compare(b, op == SpvOpAtomicFMinEXT ? SpvOpFOrdLessThan : SpvOpFOrdGreaterThan, value, old);
    IrValue *takes = ir_build_binary(b, SpvOpLogicalOr, better, ir_build_compare(b, SpvOpFUnordNotEqual, old, old));
    return ir_build_select(b, takes, value, old);
}

IrValue *float_atomic_expand(IrValue *inst)
{
    IrBuilder b = ir_builder_before(inst);
    const IrType *bits = ir_type_int(b.module, 8 * (uint32_t)inst->type->size);
    IrRetry retry = ir_begin_retry(&b, ir_operand(inst, 0), bits, ir_operand(inst, 1));
    IrValue *old = ir_build_bitcast(&b, retry.old, inst->type);
    IrValue *result = float_atomic_result(&b, inst->op, old, ir_operand(inst, 3));
    ir_end_retry(&b, &retry, ir_build_bitcast(&b, result, bits), ir_operand(inst, 2));
    return old;
}
