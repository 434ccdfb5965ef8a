/* The convert_ functions. Saturation between integers is spelled out, so only floats convert with IR_SATURATE. */
#include <string.h>

#include "backend/builtins/builtin.h"

/* SPV_INTEL_bfloat16_conversion, which older headers lack. */
enum { OP_CONVERT_F_TO_BF16 = 6116, OP_CONVERT_BF16_TO_F = 6117 };

IrRounding builtin_rounding(const BuiltinCall *call)
{
    const char *suffix = strstr(call->name->identifier, "_rt");
    switch (suffix ? suffix[strlen("_rt")] : 0) {
    case 'e':
        return IR_ROUND_EVEN;
    case 'z':
        return IR_ROUND_ZERO;
    case 'p':
        return IR_ROUND_UP;
    case 'n':
        return IR_ROUND_DOWN;
    default:
        return IR_ROUND_DEFAULT;
    }
}

static IrValue *bound(BuiltinCall *call, IrOp op, IrValue *x, uint64_t limit)
{
    return ir_build_binary_int(call->b, op, x, (int64_t)limit);
}

static IrValue *clamp_to_result(BuiltinCall *call, IrValue *x, bool from_signed, bool to_signed)
{
    uint32_t from_magnitude = ir_type_scalar(x->type)->bits - from_signed;
    uint32_t to_magnitude = ir_type_scalar(call->result)->bits - to_signed;
    bool narrows = to_magnitude < from_magnitude;
    if (narrows && to_magnitude >= 64)
        ir_error(call->module, call->inst, "%s cannot saturate at more than 64 bits", call->name->identifier);
    uint64_t highest = narrows ? (UINT64_C(1) << to_magnitude) - 1 : 0;

    if (from_signed && !to_signed)
        x = bound(call, IR_CL(SMax), x, 0);
    else if (from_signed && narrows)
        x = bound(call, IR_CL(SMax), x, ~highest);
    return narrows ? bound(call, from_signed ? IR_CL(SMin) : IR_CL(UMin), x, highest) : x;
}

static IrValue *convert_rounding(BuiltinCall *call, IrOp op, IrRounding implied)
{
    IrValue *converted = builtin_build(call, op, call->result, call->arguments, 1);
    IrRounding rounding = builtin_rounding(call);
    converted->rounding = rounding == implied ? IR_ROUND_DEFAULT : rounding;
    return converted;
}

IrValue *builtin_convert(BuiltinCall *call, bool from_signed, bool to_signed, bool saturate)
{
    IrValue *x = call->arguments[0];
    const IrType *from = ir_type_scalar(x->type);
    const IrType *to = ir_type_scalar(call->result);
    if (from->kind == IR_TYPE_INT && to->kind == IR_TYPE_INT) {
        IrValue *in_range = saturate ? clamp_to_result(call, x, from_signed, to_signed) : x;
        return ir_build_resize(call->b, in_range, call->result, from_signed);
    }
    if (from->kind == IR_TYPE_INT)
        return convert_rounding(call, from_signed ? SpvOpConvertSToF : SpvOpConvertUToF, IR_ROUND_EVEN);
    if (to->kind == IR_TYPE_INT) {
        IrValue *converted = convert_rounding(call, to_signed ? SpvOpConvertFToS : SpvOpConvertFToU, IR_ROUND_ZERO);
        converted->flags |= saturate ? IR_SATURATE : 0;
        return converted;
    }
    if (from == to)
        return x;
    /* Widening is exact in every mode. */
    return convert_rounding(call, SpvOpFConvert, to->bits > from->bits ? builtin_rounding(call) : IR_ROUND_EVEN);
}

static IrValue *expand_convert(BuiltinCall *call)
{
    if (ir_type_lanes(call->result) != ir_type_lanes(call->generic))
        return NULL;
    return builtin_convert(call, !call->is_unsigned, !builtin_is_named(call, "convert_u"),
                           builtin_is_named(call, "_sat"));
}

const Builtin builtins_conversion[] = {
    { "convert_{,u}{char,short,int,long}#{,_sat}{,_rte,_rtz,_rtp,_rtn}", "l:T", .expand = expand_convert },
    { "convert_{half,float,double}#{,_rte,_rtz,_rtp,_rtn}", "x:T", .expand = expand_convert },
    { "intel_convert_bfloat16#_as_ushort#", "l:F", .op = OP_CONVERT_F_TO_BF16 },
    { "intel_convert_as_bfloat16#_float#", "F:l", .op = OP_CONVERT_BF16_TO_F },
    { 0 },
};
