/* Helpers for the expanders. */
#include "backend/builtins/builtin.h"

#include <string.h>

IrValue *builtin_build(BuiltinCall *call, IrOp op, const IrType *type, IrValue *const *operands, uint32_t count)
{
    IrValue *inst = ir_build(call->b, op, type, operands, count);
    inst->flags |= call->inst->flags & IR_FAST_MATH;
    inst->decorations = call->inst->decorations;
    return inst;
}

IrValue *builtin_build_after(BuiltinCall *call, const IrType *type, IrValue *const *first, uint32_t first_count)
{
    IrValue **operands = ARENA_ARRAY(call->module->arena, IrValue *, first_count + call->count);
    for (uint32_t i = 0; i < first_count + call->count; i++)
        operands[i] = i < first_count ? first[i] : call->arguments[i - first_count];
    return builtin_build(call, call->op, type, operands, first_count + call->count);
}

bool builtin_is_named(const BuiltinCall *call, const char *part)
{
    return strstr(call->name->identifier, part) != NULL;
}

uint32_t builtin_constant(BuiltinCall *call, uint32_t index)
{
    uint64_t value = 0;
    if (!ir_match_int(call->arguments[index], &value))
        ir_error(call->module, call->inst, "argument %u of %s must be an integer constant", index + 1,
                 call->name->identifier);
    return (uint32_t)value;
}

IrValue *builtin_named_pointer(IrValue *pointer)
{
    return pointer->op == SpvOpPtrCastToGeneric ? ir_operand(pointer, 0) : pointer;
}

IrValue *builtin_function(IrValue *pointer)
{
    IrValue *named = builtin_named_pointer(pointer);
    return named->op == SpvOpConstantFunctionPointerINTEL ? ir_operand(named, 0) : pointer;
}

IrValue *builtin_from_bool(BuiltinCall *call, IrValue *condition)
{
    return ir_build_resize(call->b, condition, call->result, call->result->kind == IR_TYPE_VECTOR);
}

IrValue *builtin_to_bool(BuiltinCall *call, IrValue *value)
{
    if (ir_type_scalar(value->type)->kind == IR_TYPE_BOOL)
        return value;
    return ir_build_compare_int(call->b, SpvOpINotEqual, value, 0);
}
