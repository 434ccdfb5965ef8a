/* The builtins that compute on numbers: maths, integer, common, geometric and relational functions, and shuffles. */
#include "backend/builtins/builtin.h"

enum { MAX_SHUFFLE_LANES = 16 };

static IrValue *expand_with_second_result(BuiltinCall *call)
{
    call->arguments[call->count - 1] = builtin_named_pointer(call->arguments[call->count - 1]);
    return builtin_build(call, call->op, call->result, call->arguments, call->count);
}

static IrValue *expand_geometric(BuiltinCall *call)
{
    uint32_t lanes = ir_type_lanes(call->generic);
    if (lanes > 4 || (call->op == IR_CL(Cross) && lanes < 3))
        return NULL;
    return builtin_build(call, call->op, call->result, call->arguments, call->count);
}

static IrValue *expand_dot(BuiltinCall *call)
{
    if (ir_type_lanes(call->generic) > 4)
        return NULL;
    IrOp op = call->generic->kind == IR_TYPE_VECTOR ? SpvOpDot : SpvOpFMul;
    return builtin_build(call, op, call->result, call->arguments, 2);
}

static IrValue *expand_integer_dot(BuiltinCall *call)
{
    if (!builtin_is_named(call, "packed") &&
        call->generic != ir_type_vector(call->module, ir_type_int(call->module, 8), 4))
        return NULL;
    static const IrOp by_signed_operands[2][3] = {
        { SpvOpUDot, SpvOpSUDot, SpvOpSDot },
        { SpvOpUDotAccSat, SpvOpSUDotAccSat, SpvOpSDotAccSat },
    };
    bool is_packed = builtin_is_named(call, "packed");
    bool left_signed = is_packed ? builtin_is_named(call, "packed_s") : !call->name->parameters[0].is_unsigned;
    bool right_signed = is_packed ? builtin_is_named(call, "s_int") : !call->name->parameters[1].is_unsigned;
    /* Of mixed operands, the signed one comes first. */
    bool swap = right_signed && !left_signed;
    IrValue *operands[4] = { call->arguments[swap], call->arguments[!swap] };
    uint32_t count = 2;
    if (call->count == 3)
        operands[count++] = call->arguments[2];
    if (is_packed)
        operands[count++] = ir_literal(call->module, SpvPackedVectorFormatPackedVectorFormat4x8Bit);
    IrOp op = by_signed_operands[call->count == 3][left_signed + right_signed];
    return builtin_build(call, op, call->result, operands, count);
}

static IrValue *expand_test(BuiltinCall *call)
{
    const IrType *type = ir_type_like(call->module, call->generic, ir_type_bool(call->module));
    return builtin_from_bool(call, ir_build(call->b, call->op, type, call->arguments, call->count));
}

static IrValue *top_bits(BuiltinCall *call, IrValue *value)
{
    return ir_build_compare_int(call->b, SpvOpSLessThan, value, 0);
}

static IrValue *expand_any_or_all(BuiltinCall *call)
{
    IrValue *set = top_bits(call, call->arguments[0]);
    if (set->type->kind == IR_TYPE_VECTOR)
        set = IR_BUILD(call->b, call->op, ir_type_bool(call->module), set);
    return builtin_from_bool(call, set);
}

static IrValue *expand_select(BuiltinCall *call)
{
    IrValue *mask = call->arguments[2];
    IrValue *condition = mask->type->kind == IR_TYPE_VECTOR ? top_bits(call, mask) : builtin_to_bool(call, mask);
    return ir_build_select(call->b, condition, call->arguments[1], call->arguments[0]);
}

/* Only as many low bits of a mask's lane count as can number the inputs' lanes. */
static IrValue *shuffle_by_constant(BuiltinCall *call, IrValue *mask)
{
    uint32_t input_lanes = call->generic->count * (call->count - 1);
    IrValue *operands[2 + MAX_SHUFFLE_LANES] = { call->arguments[0], call->arguments[call->count - 2] };
    for (uint32_t i = 0; i < call->result->count; i++) {
        uint64_t lane = 0;
        ir_match_int(ir_constant_member(call->module, mask, i), &lane);
        operands[2 + i] = ir_literal(call->module, (uint32_t)lane & (input_lanes - 1));
    }
    return ir_build(call->b, SpvOpVectorShuffle, call->result, operands, 2 + call->result->count);
}

static IrValue *gather_lanes(BuiltinCall *call, IrValue *input, IrValue *indexes)
{
    IrValue *lanes[MAX_SHUFFLE_LANES];
    for (uint32_t i = 0; i < call->result->count; i++) {
        IrValue *index = ir_build_extract(call->b, indexes, i);
        lanes[i] = IR_BUILD(call->b, SpvOpVectorExtractDynamic, call->result->element, input, index);
    }
    return ir_build_construct(call->b, call->result, lanes);
}

static bool is_shuffle_vector(const IrType *type)
{
    return type->kind == IR_TYPE_VECTOR && type->count <= MAX_SHUFFLE_LANES && !(type->count & (type->count - 1));
}

static IrValue *expand_shuffle(BuiltinCall *call)
{
    IrValue *mask = call->arguments[call->count - 1];
    if (!is_shuffle_vector(call->generic) || !is_shuffle_vector(mask->type) ||
        mask->type->element->kind != IR_TYPE_INT ||
        call->result != ir_type_like(call->module, mask->type, call->generic->element))
        return NULL;
    if (ir_is_constant(mask))
        return shuffle_by_constant(call, mask);

    IrValue *indexes = ir_build_binary_int(call->b, SpvOpBitwiseAnd, mask, call->generic->count - 1);
    IrValue *first = gather_lanes(call, call->arguments[0], indexes);
    if (call->count == 2)
        return first;
    IrValue *second = gather_lanes(call, call->arguments[1], indexes);
    IrValue *side = ir_build_binary_int(call->b, SpvOpBitwiseAnd, mask, call->generic->count);
    return ir_build_select(call->b, builtin_to_bool(call, side), second, first);
}

const Builtin builtins_numeric[] = {
    /* Maths */
    { "acos", "F:F", .op = IR_CL(Acos) },
    { "acosh", "F:F", .op = IR_CL(Acosh) },
    { "acospi", "F:F", .op = IR_CL(Acospi) },
    { "asin", "F:F", .op = IR_CL(Asin) },
    { "asinh", "F:F", .op = IR_CL(Asinh) },
    { "asinpi", "F:F", .op = IR_CL(Asinpi) },
    { "atan", "F:F", .op = IR_CL(Atan) },
    { "atan2", "F:FF", .op = IR_CL(Atan2) },
    { "atan2pi", "F:FF", .op = IR_CL(Atan2pi) },
    { "atanh", "F:F", .op = IR_CL(Atanh) },
    { "atanpi", "F:F", .op = IR_CL(Atanpi) },
    { "cbrt", "F:F", .op = IR_CL(Cbrt) },
    { "ceil", "F:F", .op = IR_CL(Ceil) },
    { "copysign", "F:FF", .op = IR_CL(Copysign) },
    { "cos", "F:F", .op = IR_CL(Cos) },
    { "cosh", "F:F", .op = IR_CL(Cosh) },
    { "cospi", "F:F", .op = IR_CL(Cospi) },
    { "erf", "F:F", .op = IR_CL(Erf) },
    { "erfc", "F:F", .op = IR_CL(Erfc) },
    { "exp", "F:F", .op = IR_CL(Exp) },
    { "exp10", "F:F", .op = IR_CL(Exp10) },
    { "exp2", "F:F", .op = IR_CL(Exp2) },
    { "expm1", "F:F", .op = IR_CL(Expm1) },
    { "fabs", "F:F", .op = IR_CL(Fabs) },
    { "fdim", "F:FF", .op = IR_CL(Fdim) },
    { "floor", "F:F", .op = IR_CL(Floor) },
    { "fma", "F:FFF", .op = IR_CL(Fma) },
    { "fmax", "F:Fg", .op = IR_CL(Fmax) },
    { "fmin", "F:Fg", .op = IR_CL(Fmin) },
    { "fmod", "F:FF", .op = IR_CL(Fmod) },
    { "fract", "F:Fp", .expand = expand_with_second_result, .op = IR_CL(Fract) },
    { "frexp", "F:Fp", .expand = expand_with_second_result, .op = IR_CL(Frexp) },
    { "hypot", "F:FF", .op = IR_CL(Hypot) },
    { "ilogb", "l:F", .op = IR_CL(Ilogb) },
    { "ldexp", "F:Fk", .op = IR_CL(Ldexp) },
    { "lgamma", "F:F", .op = IR_CL(Lgamma) },
    { "lgamma_r", "F:Fp", .expand = expand_with_second_result, .op = IR_CL(Lgamma_r) },
    { "log", "F:F", .op = IR_CL(Log) },
    { "log10", "F:F", .op = IR_CL(Log10) },
    { "log1p", "F:F", .op = IR_CL(Log1p) },
    { "log2", "F:F", .op = IR_CL(Log2) },
    { "logb", "F:F", .op = IR_CL(Logb) },
    { "mad", "F:FFF", .op = IR_CL(Mad) },
    { "maxmag", "F:FF", .op = IR_CL(Maxmag) },
    { "minmag", "F:FF", .op = IR_CL(Minmag) },
    { "modf", "F:Fp", .expand = expand_with_second_result, .op = IR_CL(Modf) },
    { "nan", "F:l", .op = IR_CL(Nan) },
    { "nextafter", "F:FF", .op = IR_CL(Nextafter) },
    { "pow", "F:FF", .op = IR_CL(Pow) },
    { "pown", "F:Fk", .op = IR_CL(Pown) },
    { "powr", "F:FF", .op = IR_CL(Powr) },
    { "remainder", "F:FF", .op = IR_CL(Remainder) },
    { "remquo", "F:FFp", .expand = expand_with_second_result, .op = IR_CL(Remquo) },
    { "rint", "F:F", .op = IR_CL(Rint) },
    { "rootn", "F:Fk", .op = IR_CL(Rootn) },
    { "round", "F:F", .op = IR_CL(Round) },
    { "rsqrt", "F:F", .op = IR_CL(Rsqrt) },
    { "sin", "F:F", .op = IR_CL(Sin) },
    { "sincos", "F:Fp", .expand = expand_with_second_result, .op = IR_CL(Sincos) },
    { "sinh", "F:F", .op = IR_CL(Sinh) },
    { "sinpi", "F:F", .op = IR_CL(Sinpi) },
    { "sqrt", "F:F", .op = IR_CL(Sqrt) },
    { "tan", "F:F", .op = IR_CL(Tan) },
    { "tanh", "F:F", .op = IR_CL(Tanh) },
    { "tanpi", "F:F", .op = IR_CL(Tanpi) },
    { "tgamma", "F:F", .op = IR_CL(Tgamma) },
    { "trunc", "F:F", .op = IR_CL(Trunc) },
    { "half_cos", "F:F", .op = IR_CL(Half_cos) },
    { "half_divide", "F:FF", .op = IR_CL(Half_divide) },
    { "half_exp", "F:F", .op = IR_CL(Half_exp) },
    { "half_exp10", "F:F", .op = IR_CL(Half_exp10) },
    { "half_exp2", "F:F", .op = IR_CL(Half_exp2) },
    { "half_log", "F:F", .op = IR_CL(Half_log) },
    { "half_log10", "F:F", .op = IR_CL(Half_log10) },
    { "half_log2", "F:F", .op = IR_CL(Half_log2) },
    { "half_powr", "F:FF", .op = IR_CL(Half_powr) },
    { "half_recip", "F:F", .op = IR_CL(Half_recip) },
    { "half_rsqrt", "F:F", .op = IR_CL(Half_rsqrt) },
    { "half_sin", "F:F", .op = IR_CL(Half_sin) },
    { "half_sqrt", "F:F", .op = IR_CL(Half_sqrt) },
    { "half_tan", "F:F", .op = IR_CL(Half_tan) },
    { "native_cos", "F:F", .op = IR_CL(Native_cos) },
    { "native_divide", "F:FF", .op = IR_CL(Native_divide) },
    { "native_exp", "F:F", .op = IR_CL(Native_exp) },
    { "native_exp10", "F:F", .op = IR_CL(Native_exp10) },
    { "native_exp2", "F:F", .op = IR_CL(Native_exp2) },
    { "native_log", "F:F", .op = IR_CL(Native_log) },
    { "native_log10", "F:F", .op = IR_CL(Native_log10) },
    { "native_log2", "F:F", .op = IR_CL(Native_log2) },
    { "native_powr", "F:FF", .op = IR_CL(Native_powr) },
    { "native_recip", "F:F", .op = IR_CL(Native_recip) },
    { "native_rsqrt", "F:F", .op = IR_CL(Native_rsqrt) },
    { "native_sin", "F:F", .op = IR_CL(Native_sin) },
    { "native_sqrt", "F:F", .op = IR_CL(Native_sqrt) },
    { "native_tan", "F:F", .op = IR_CL(Native_tan) },

    /* Integers */
    { "abs", "I:I", .op = IR_CL(SAbs), .unsigned_op = IR_CL(UAbs) },
    { "abs_diff", "I:II", .op = IR_CL(SAbs_diff), .unsigned_op = IR_CL(UAbs_diff) },
    { "add_sat", "I:II", .op = IR_CL(SAdd_sat), .unsigned_op = IR_CL(UAdd_sat) },
    { "hadd", "I:II", .op = IR_CL(SHadd), .unsigned_op = IR_CL(UHadd) },
    { "mad24", "I:III", .op = IR_CL(SMad24), .unsigned_op = IR_CL(UMad24) },
    { "mad_hi", "I:III", .op = IR_CL(SMad_hi), .unsigned_op = IR_CL(UMad_hi) },
    { "mad_sat", "I:III", .op = IR_CL(SMad_sat), .unsigned_op = IR_CL(UMad_sat) },
    { "mul24", "I:II", .op = IR_CL(SMul24), .unsigned_op = IR_CL(UMul24) },
    { "mul_hi", "I:II", .op = IR_CL(SMul_hi), .unsigned_op = IR_CL(UMul_hi) },
    { "rhadd", "I:II", .op = IR_CL(SRhadd), .unsigned_op = IR_CL(URhadd) },
    { "sub_sat", "I:II", .op = IR_CL(SSub_sat), .unsigned_op = IR_CL(USub_sat) },
    { "upsample", "l:II", .op = IR_CL(S_Upsample), .unsigned_op = IR_CL(U_Upsample) },
    { "clz", "I:I", .op = IR_CL(Clz) },
    { "ctz", "I:I", .op = IR_CL(Ctz) },
    { "popcount", "I:I", .op = IR_CL(Popcount) },
    { "rotate", "I:II", .op = IR_CL(Rotate) },
    { "bit_reverse", "I:I", .op = SpvOpBitReverse },
    { "bitfield_extract_signed", "I:Iuu", .op = SpvOpBitFieldSExtract },
    { "bitfield_extract_unsigned", "I:Iuu", .op = SpvOpBitFieldUExtract },
    { "bitfield_insert", "I:IIuu", .op = SpvOpBitFieldInsert },
    { "dot", "n:II", .expand = expand_integer_dot },
    { "dot_acc_sat", "n:IIn", .expand = expand_integer_dot },
    { "dot_4x8packed_{uu_uint,ss_int,us_int,su_int}", "u:uu", .expand = expand_integer_dot },
    { "dot_acc_sat_4x8packed_{uu_uint,ss_int,us_int,su_int}", "u:uuu", .expand = expand_integer_dot },

    /* Common */
    { "clamp", "T:Tgg", .op = IR_CL(SClamp), .unsigned_op = IR_CL(UClamp), .float_op = IR_CL(FClamp) },
    { "max", "T:Tg", .op = IR_CL(SMax), .unsigned_op = IR_CL(UMax), .float_op = IR_CL(FMax_common) },
    { "min", "T:Tg", .op = IR_CL(SMin), .unsigned_op = IR_CL(UMin), .float_op = IR_CL(FMin_common) },
    { "degrees", "F:F", .op = IR_CL(Degrees) },
    { "mix", "F:FFg", .op = IR_CL(Mix) },
    { "radians", "F:F", .op = IR_CL(Radians) },
    { "sign", "F:F", .op = IR_CL(Sign) },
    { "smoothstep", "F:ggF", .op = IR_CL(Smoothstep) },
    { "step", "F:gF", .op = IR_CL(Step) },

    /* Geometric */
    { "cross", "F:FF", expand_geometric, .op = IR_CL(Cross) },
    { "distance", "s:FF", expand_geometric, .op = IR_CL(Distance) },
    { "fast_distance", "s:FF", expand_geometric, .op = IR_CL(Fast_distance) },
    { "fast_length", "s:F", expand_geometric, .op = IR_CL(Fast_length) },
    { "fast_normalize", "F:F", expand_geometric, .op = IR_CL(Fast_normalize) },
    { "length", "s:F", expand_geometric, .op = IR_CL(Length) },
    { "normalize", "F:F", expand_geometric, .op = IR_CL(Normalize) },
    { "dot", "s:FF", .expand = expand_dot },

    /* Relational */
    { "isequal", "l:FF", .expand = expand_test, .op = SpvOpFOrdEqual },
    { "isgreater", "l:FF", .expand = expand_test, .op = SpvOpFOrdGreaterThan },
    { "isgreaterequal", "l:FF", .expand = expand_test, .op = SpvOpFOrdGreaterThanEqual },
    { "isless", "l:FF", .expand = expand_test, .op = SpvOpFOrdLessThan },
    { "islessequal", "l:FF", .expand = expand_test, .op = SpvOpFOrdLessThanEqual },
    { "islessgreater", "l:FF", .expand = expand_test, .op = SpvOpFOrdNotEqual },
    { "isnotequal", "l:FF", .expand = expand_test, .op = SpvOpFUnordNotEqual },
    { "isordered", "l:FF", .expand = expand_test, .op = SpvOpOrdered },
    { "isunordered", "l:FF", .expand = expand_test, .op = SpvOpUnordered },
    { "isfinite", "l:F", .expand = expand_test, .op = SpvOpIsFinite },
    { "isinf", "l:F", .expand = expand_test, .op = SpvOpIsInf },
    { "isnan", "l:F", .expand = expand_test, .op = SpvOpIsNan },
    { "isnormal", "l:F", .expand = expand_test, .op = SpvOpIsNormal },
    { "signbit", "l:F", .expand = expand_test, .op = SpvOpSignBitSet },
    { "all", "n:I", .expand = expand_any_or_all, .op = SpvOpAll },
    { "any", "n:I", .expand = expand_any_or_all, .op = SpvOpAny },
    { "bitselect", "T:TTT", .op = IR_CL(Bitselect) },
    { "{,__spirv_ocl_}select", "T:TTl", .expand = expand_select },
    { "{,__spirv_ocl_}shuffle", "x:Tx", .expand = expand_shuffle },
    { "{,__spirv_ocl_}shuffle2", "x:TTx", .expand = expand_shuffle },
    { 0 },
};
