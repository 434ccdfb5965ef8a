/* LLVM's intrinsics. Each is a row: an instruction of its own where SPIR-V has one, else an expansion that holds at any
 * width and for vectors. */
#include <math.h>
#include <string.h>

#include "backend/llvm/importer.h"
#include "backend/out_of_scope.h"
#include "spirv/numbers.h"

#define CONSTRAINED "llvm.experimental.constrained."

typedef enum Form {
    IGNORED,
    ALIAS_SCOPE,
    FIRST_OPERAND,
    FLOAT,  /* op of all the operands */
    UNARY,  /* op of the first, an integer */
    BINARY, /* op of the first two, integers */
    HINT,
    COPY,
    BYTE_SWAP,
    FUNNEL_SHIFT,
    WITH_OVERFLOW,
    SATURATING_SHIFT,
    THREE_WAY,
    REDUCTION,
    FIRST_SET_LANE,
    FLOAT_EXTREME,
    FLOAT_CLASS,
    TWO_RESULTS,
    SATURATING_CONVERSION,
    ROUND_TO_INTEGER,
    CANONICALISE,
    CONSTANT,
    POINTER_MASK,
    ANNOTATION,
    MASKED_LOAD,
    MASKED_STORE,
    INTEGER_DOT,
} Form;

typedef struct Intrinsic {
    char name[32]; /* between "llvm." or "llvm.experimental.constrained." and the types */
    Form form;
    IrOp op;
    IrOp native; /* for float with the afn flag */
    bool is_signed;
    bool propagates_nan;
} Intrinsic;

static const Intrinsic intrinsics[] = {
    { "abs", UNARY, IR_CL(SAbs) },
    { "acos", FLOAT, IR_CL(Acos) },
    { "annotation", FIRST_OPERAND },
    { "arithmetic.fence", FLOAT, SPV_OP_ARITHMETIC_FENCE },
    { "asin", FLOAT, IR_CL(Asin) },
    { "assume", HINT, SpvOpAssumeTrueKHR },
    { "atan", FLOAT, IR_CL(Atan) },
    { "atan2", FLOAT, IR_CL(Atan2) },
    { "bitreverse", UNARY, SpvOpBitReverse },
    { "bswap", BYTE_SWAP },
    { "canonicalize", CANONICALISE },
    { "ceil", FLOAT, IR_CL(Ceil) },
    { "copysign", FLOAT, IR_CL(Copysign) },
    { "cos", FLOAT, IR_CL(Cos), IR_CL(Native_cos) },
    { "cosh", FLOAT, IR_CL(Cosh) },
    { "ctlz", UNARY, IR_CL(Clz) },
    { "ctpop", UNARY, IR_CL(Popcount) },
    { "cttz", UNARY, IR_CL(Ctz) },
    { "dbg", IGNORED },
    { "debugtrap", IGNORED },
    { "donothing", IGNORED },
    { "exp", FLOAT, IR_CL(Exp), IR_CL(Native_exp) },
    { "exp10", FLOAT, IR_CL(Exp10) },
    { "exp2", FLOAT, IR_CL(Exp2), IR_CL(Native_exp2) },
    { "expect", HINT, SpvOpExpectKHR },
    { "experimental.convergence", IGNORED },
    { "experimental.cttz.elts", FIRST_SET_LANE },
    { "experimental.noalias.scope.decl", ALIAS_SCOPE },
    { "fabs", FLOAT, IR_CL(Fabs) },
    { "fadd", FLOAT, SpvOpFAdd },
    { "fake.use", IGNORED },
    { "fdiv", FLOAT, SpvOpFDiv },
    { "floor", FLOAT, IR_CL(Floor) },
    { "fma", FLOAT, IR_CL(Fma) },
    { "fmul", FLOAT, SpvOpFMul },
    { "fmuladd", FLOAT, IR_CL(Mad) },
    { "fptosi.sat", SATURATING_CONVERSION, SpvOpConvertFToS, .is_signed = true },
    { "fptoui.sat", SATURATING_CONVERSION, SpvOpConvertFToU },
    { "frem", FLOAT, IR_CL(Fmod) },
    { "frexp", TWO_RESULTS, IR_CL(Frexp) },
    { "fshl", FUNNEL_SHIFT, SpvOpShiftLeftLogical },
    { "fshr", FUNNEL_SHIFT, SpvOpShiftRightLogical },
    { "fsub", FLOAT, SpvOpFSub },
    { "instrprof", IGNORED },
    { "invariant.end", IGNORED },
    { "invariant.start", CONSTANT },
    { "is.constant", CONSTANT },
    { "is.fpclass", FLOAT_CLASS },
    { "launder.invariant.group", FIRST_OPERAND },
    { "ldexp", FLOAT, IR_CL(Ldexp) },
    { "lifetime", IGNORED },
    { "llrint", ROUND_TO_INTEGER, IR_CL(Rint) },
    { "llround", ROUND_TO_INTEGER, IR_CL(Round) },
    { "log", FLOAT, IR_CL(Log), IR_CL(Native_log) },
    { "log10", FLOAT, IR_CL(Log10), IR_CL(Native_log10) },
    { "log2", FLOAT, IR_CL(Log2), IR_CL(Native_log2) },
    { "lrint", ROUND_TO_INTEGER, IR_CL(Rint) },
    { "lround", ROUND_TO_INTEGER, IR_CL(Round) },
    { "masked.gather", MASKED_LOAD },
    { "masked.load", MASKED_LOAD },
    { "masked.scatter", MASKED_STORE },
    { "masked.store", MASKED_STORE },
    { "maximum", FLOAT_EXTREME, IR_CL(Fmax), .propagates_nan = true },
    { "maximumnum", FLOAT_EXTREME, IR_CL(Fmax) },
    { "maxnum", FLOAT, IR_CL(Fmax) },
    { "memcpy", COPY, SpvOpCopyMemorySized },
    { "memmove", COPY, IR_MEMMOVE },
    { "memset", COPY, IR_MEMSET },
    { "minimum", FLOAT_EXTREME, IR_CL(Fmin), .propagates_nan = true },
    { "minimumnum", FLOAT_EXTREME, IR_CL(Fmin) },
    { "minnum", FLOAT, IR_CL(Fmin) },
    { "modf", TWO_RESULTS, IR_CL(Modf) },
    { "nearbyint", FLOAT, IR_CL(Rint) },
    { "objectsize", CONSTANT, .is_signed = true },
    { "pow", FLOAT, IR_CL(Pow) },
    { "powi", FLOAT, IR_CL(Pown) },
    { "prefetch", IGNORED },
    { "pseudoprobe", IGNORED },
    { "ptr.annotation", FIRST_OPERAND },
    { "ptrmask", POINTER_MASK },
    { "rint", FLOAT, IR_CL(Rint) },
    { "round", FLOAT, IR_CL(Round) },
    { "roundeven", FLOAT, IR_CL(Rint) },
    { "sadd.sat", BINARY, IR_CL(SAdd_sat) },
    { "sadd.with.overflow", WITH_OVERFLOW, SpvOpIAdd, .is_signed = true },
    { "scmp", THREE_WAY, SpvOpSLessThan },
    { "sideeffect", IGNORED },
    { "sin", FLOAT, IR_CL(Sin), IR_CL(Native_sin) },
    { "sincos", TWO_RESULTS, IR_CL(Sincos) },
    { "sinh", FLOAT, IR_CL(Sinh) },
    { "smax", BINARY, IR_CL(SMax) },
    { "smin", BINARY, IR_CL(SMin) },
    { "smul.with.overflow", WITH_OVERFLOW, SpvOpIMul, .is_signed = true },
    { "spv.sdot", INTEGER_DOT, SpvOpIAdd },
    { "spv.udot", INTEGER_DOT, SpvOpIAdd },
    { "sqrt", FLOAT, IR_CL(Sqrt), IR_CL(Native_sqrt) },
    { "ssa.copy", FIRST_OPERAND },
    { "sshl.sat", SATURATING_SHIFT, SpvOpShiftRightArithmetic, .is_signed = true },
    { "ssub.sat", BINARY, IR_CL(SSub_sat) },
    { "ssub.with.overflow", WITH_OVERFLOW, SpvOpISub, .is_signed = true },
    { "stackrestore", HINT, SpvOpRestoreMemoryINTEL },
    { "stacksave", HINT, SpvOpSaveMemoryINTEL },
    { "strip.invariant.group", FIRST_OPERAND },
    { "tan", FLOAT, IR_CL(Tan) },
    { "tanh", FLOAT, IR_CL(Tanh) },
    { "trunc", FLOAT, IR_CL(Trunc) },
    { "uadd.sat", BINARY, IR_CL(UAdd_sat) },
    { "uadd.with.overflow", WITH_OVERFLOW, SpvOpIAdd },
    { "ubsantrap", IGNORED },
    { "ucmp", THREE_WAY, SpvOpULessThan },
    { "umax", BINARY, IR_CL(UMax) },
    { "umin", BINARY, IR_CL(UMin) },
    { "umul.with.overflow", WITH_OVERFLOW, SpvOpIMul },
    { "ushl.sat", SATURATING_SHIFT, SpvOpShiftRightLogical },
    { "usub.sat", BINARY, IR_CL(USub_sat) },
    { "usub.with.overflow", WITH_OVERFLOW, SpvOpISub },
    { "var.annotation", ANNOTATION },
    { "vector.reduce.add", REDUCTION, SpvOpIAdd },
    { "vector.reduce.and", REDUCTION, SpvOpBitwiseAnd },
    { "vector.reduce.fadd", REDUCTION, SpvOpFAdd },
    { "vector.reduce.fmax", REDUCTION, IR_CL(Fmax) },
    { "vector.reduce.fmaximum", REDUCTION, IR_CL(Fmax), .propagates_nan = true },
    { "vector.reduce.fmin", REDUCTION, IR_CL(Fmin) },
    { "vector.reduce.fminimum", REDUCTION, IR_CL(Fmin), .propagates_nan = true },
    { "vector.reduce.fmul", REDUCTION, SpvOpFMul },
    { "vector.reduce.mul", REDUCTION, SpvOpIMul },
    { "vector.reduce.or", REDUCTION, SpvOpBitwiseOr },
    { "vector.reduce.smax", REDUCTION, IR_CL(SMax) },
    { "vector.reduce.smin", REDUCTION, IR_CL(SMin) },
    { "vector.reduce.umax", REDUCTION, IR_CL(UMax) },
    { "vector.reduce.umin", REDUCTION, IR_CL(UMin) },
    { "vector.reduce.xor", REDUCTION, SpvOpBitwiseXor },
};

enum { MAX_OPERANDS = 4 };

typedef struct Call {
    IrBuilder *b;
    const Intrinsic *row;
    const IrType *type;
    IrValue *x[MAX_OPERANDS];
    uint32_t count;
} Call;

bool import_is_intrinsic(LLVMValueRef function)
{
    size_t length = 0;
    const char *name = LLVMGetValueName2(function, &length);
    return length > strlen("llvm.") && !memcmp(name, "llvm.", strlen("llvm."));
}

static bool is_constrained(LLVMValueRef callee)
{
    return !strncmp(LLVMGetValueName2(callee, &(size_t){ 0 }), CONSTRAINED, strlen(CONSTRAINED));
}

bool import_intrinsic_is(LLVMValueRef callee, const char *name)
{
    const char *stem =
        LLVMGetValueName2(callee, &(size_t){ 0 }) + strlen(is_constrained(callee) ? CONSTRAINED : "llvm.");
    size_t length = strlen(name);
    return !strncmp(stem, name, length) && (!stem[length] || stem[length] == '.') && LLVMGetIntrinsicID(callee);
}

/* The row with the longest name that fits. */
static const Intrinsic *find_intrinsic(Importer *importer, LLVMValueRef callee)
{
    const Intrinsic *found = map_get(&importer->intrinsics, MAP_KEY(callee));
    if (found)
        return found;
    const char *name = import_name(importer, callee);
    for (size_t i = 0; i < COUNT_OF(intrinsics); i++)
        if (import_intrinsic_is(callee, intrinsics[i].name))
            found = &intrinsics[i];
    if (!found)
        import_error(importer, "the intrinsic '%s' is not supported%s", name, out_of_scope_phrase(name));
    map_set(importer->module->arena, &importer->intrinsics, MAP_KEY(callee), (void *)found);
    return found;
}

static uint32_t bits_of(const IrValue *value)
{
    return ir_type_scalar(value->type)->bits;
}

static const IrType *integers_like(IrModule *module, const IrType *type, uint32_t bits)
{
    return ir_type_like(module, type, ir_type_int(module, bits));
}

static IrValue *as_integer(IrBuilder *b, IrValue *x)
{
    return ir_build_bitcast(b, x, integers_like(b->module, x->type, bits_of(x)));
}

static IrValue *expand_float(Call *call, uint32_t flags)
{
    IrBuilder *b = call->b;
    IrOp op = call->row->op;
    if (call->row->native && flags & IR_APPROXIMATE && ir_type_scalar(call->type)->bits == 32)
        op = call->row->native;
    if (op == IR_CL(Pown) || op == IR_CL(Ldexp)) {
        IrValue *n = call->x[1];
        if (bits_of(n) > 32) {
            n = ir_build_binary_int(b, IR_CL(SMax), n, INT32_MIN);
            n = ir_build_binary_int(b, IR_CL(SMin), n, INT32_MAX);
        }
        n = ir_build_resize(b, n, integers_like(b->module, n->type, 32), true);
        call->x[1] = n->type->kind == IR_TYPE_VECTOR ? n : ir_build_splat(b, n, ir_type_lanes(call->type));
    }
    IrValue *result = ir_build(b, op, call->type, call->x, call->count);
    result->flags = flags;
    return result;
}

static IrValue *expand_unary(const Call *call)
{
    IrOp op = call->row->op;
    if (bits_of(call->x[0]) > 1)
        return ir_build_unary(call->b, op, call->x[0]);
    return op == IR_CL(Clz) || op == IR_CL(Ctz) ? ir_build_unary(call->b, SpvOpLogicalNot, call->x[0]) : call->x[0];
}

static uint32_t pointer_alignment(LLVMValueRef call, unsigned index)
{
    LLVMAttributeRef align = import_attribute(call, index + 1, "align");
    return align ? (uint32_t)LLVMGetEnumAttributeValue(align) : 1;
}

static IrValue *expand_copy(const Call *call, LLVMValueRef source)
{
    IrBuilder *b = call->b;
    const IrType *size_type = ir_type_size(b->module);
    uint64_t known = 0;
    IrValue *size = ir_match_int(call->x[2], &known) ? ir_int(b->module, size_type, (int64_t)known)
                                                     : ir_build_resize(b, call->x[2], size_type, false);
    if (ir_is_zero(size))
        return NULL;
    IrValue *copy = IR_BUILD(b, call->row->op, call->type, call->x[0], call->x[1], size);
    copy->align = pointer_alignment(source, 0);
    if (copy->op != IR_MEMSET)
        copy->align = ir_align_at(copy->align, pointer_alignment(source, 1));
    copy->flags = ir_is_zero(call->x[3]) ? 0 : IR_VOLATILE;
    return copy;
}

static IrValue *expand_byte_swap(IrBuilder *b, IrValue *x)
{
    IrValue *result = NULL;
    for (uint32_t from = 0, bits = bits_of(x); from < bits; from += 8) {
        IrValue *byte = ir_build_binary_int(b, SpvOpShiftRightLogical, x, from);
        byte = ir_build_binary_int(b, SpvOpBitwiseAnd, byte, UINT8_MAX);
        byte = ir_build_binary_int(b, SpvOpShiftLeftLogical, byte, bits - 8 - from);
        result = result ? ir_build_binary(b, SpvOpBitwiseOr, result, byte) : byte;
    }
    return result;
}

/* The far half moves by one and then by the rest, so that no shift is by the whole width. */
static IrValue *expand_funnel_shift(const Call *call)
{
    IrBuilder *b = call->b;
    bool left = call->row->op == SpvOpShiftLeftLogical;
    IrOp back = left ? SpvOpShiftRightLogical : SpvOpShiftLeftLogical;
    uint32_t bits = bits_of(call->x[0]);
    bool power_of_two = !(bits & (bits - 1));
    if (bits == 1)
        return call->x[!left];
    if (call->x[0] == call->x[1] && power_of_two && bits >= 8 && bits <= 64)
        return ir_build_binary(b, IR_CL(Rotate), call->x[0],
                               left ? call->x[2] : ir_build_unary(b, SpvOpSNegate, call->x[2]));
    IrValue *amount = power_of_two ? ir_build_binary_int(b, SpvOpBitwiseAnd, call->x[2], bits - 1)
                                   : ir_build_binary_int(b, SpvOpUMod, call->x[2], bits);
    IrValue *near = ir_build_binary(b, call->row->op, call->x[!left], amount);
    IrValue *rest = ir_build_binary(b, SpvOpISub, ir_int(b->module, call->type, bits - 1), amount);
    IrValue *far = ir_build_binary(b, back, ir_build_binary_int(b, back, call->x[left], 1), rest);
    return ir_build_binary(b, SpvOpBitwiseOr, near, far);
}

static IrValue *overflows(const Call *call, IrValue *result)
{
    IrBuilder *b = call->b;
    IrOp op = call->row->op;
    IrValue *x = call->x[0];
    IrValue *y = call->x[1];
    bool is_signed = call->row->is_signed;
    if (bits_of(x) == 1) {
        /* As signed numbers the two values are 0 and -1. */
        IrValue *first = op == SpvOpISub ? ir_build_unary(b, SpvOpLogicalNot, x) : x;
        return op == SpvOpIMul && !is_signed ? ir_zero(b->module, x->type)
                                             : ir_build_binary(b, SpvOpLogicalAnd, first, y);
    }
    if (op == SpvOpIMul) {
        IrValue *high = ir_build_binary(b, is_signed ? IR_CL(SMul_hi) : IR_CL(UMul_hi), x, y);
        IrValue *expected = is_signed ? ir_build_binary_int(b, SpvOpShiftRightArithmetic, result, bits_of(x) - 1)
                                      : ir_zero(b->module, x->type);
        return ir_build_compare(b, SpvOpINotEqual, high, expected);
    }
    if (!is_signed)
        return op == SpvOpIAdd ? ir_build_compare(b, SpvOpULessThan, result, x)
                               : ir_build_compare(b, SpvOpULessThan, x, y);
    IrValue *fell = ir_build_compare(b, SpvOpSLessThan, result, x);
    IrValue *should_fall = ir_build_compare_int(b, op == SpvOpIAdd ? SpvOpSLessThan : SpvOpSGreaterThan, y, 0);
    return ir_build_binary(b, SpvOpLogicalNotEqual, fell, should_fall);
}

/* The greatest value of an integer type. */
static IrValue *greatest(IrBuilder *b, const IrType *type, bool is_signed)
{
    IrValue *ones = ir_int(b->module, type, -1);
    return is_signed ? ir_build_binary_int(b, SpvOpShiftRightLogical, ones, 1) : ones;
}

static IrValue *expand_saturating_shift(const Call *call)
{
    IrBuilder *b = call->b;
    IrValue *x = call->x[0];
    if (bits_of(x) == 1)
        return x;
    IrValue *shifted = ir_build_binary(b, SpvOpShiftLeftLogical, x, call->x[1]);
    IrValue *fits = ir_build_compare(b, SpvOpIEqual, ir_build_binary(b, call->row->op, shifted, call->x[1]), x);
    IrValue *limit = greatest(b, x->type, call->row->is_signed);
    if (call->row->is_signed)
        limit = ir_build_binary(b, SpvOpBitwiseXor, limit, ir_build_binary_int(b, call->row->op, x, bits_of(x) - 1));
    return ir_build_select(b, fits, shifted, limit);
}

static IrValue *expand_three_way(const Call *call)
{
    IrBuilder *b = call->b;
    IrValue *less = import_integer_operation(b, call->row->op, call->x[0], call->x[1]);
    IrValue *greater = import_integer_operation(b, call->row->op, call->x[1], call->x[0]);
    return ir_build_select(b, less, ir_int(b->module, call->type, -1), ir_build_resize(b, greater, call->type, false));
}

/* Unlike fmin and fmax, these order -0 before +0. */
static IrValue *float_extreme(IrBuilder *b, const Intrinsic *row, IrValue *x, IrValue *y)
{
    IrValue *result = ir_build_binary(b, row->op, x, y);
    IrValue *x_bits = as_integer(b, x);
    IrValue *tie =
        ir_build_binary(b, row->op == IR_CL(Fmin) ? SpvOpBitwiseOr : SpvOpBitwiseAnd, x_bits, as_integer(b, y));
    tie = ir_build_bitcast(b, tie, x->type);
    result = ir_build_select(b, ir_build_compare(b, SpvOpFOrdEqual, x, y), tie, result);
    if (!row->propagates_nan)
        return result;
    return ir_build_select(b, ir_build_compare(b, SpvOpUnordered, x, y), ir_float(b->module, x->type, NAN), result);
}

/* The number of lanes if all are zero. */
static IrValue *expand_first_set_lane(const Call *call)
{
    IrBuilder *b = call->b;
    uint32_t lanes = ir_type_lanes(call->x[0]->type);
    IrValue *result = ir_int(b->module, call->type, lanes);
    for (uint32_t i = lanes; i--;) {
        IrValue *lane = ir_build_extract(b, call->x[0], i);
        IrValue *set = lane->type->kind == IR_TYPE_BOOL ? lane : ir_build_compare_int(b, SpvOpINotEqual, lane, 0);
        result = ir_build_select(b, set, ir_int(b->module, call->type, i), result);
    }
    return result;
}

/* In lane order, after the start value if there is one. */
static IrValue *expand_reduction(const Call *call)
{
    IrBuilder *b = call->b;
    IrValue *vector = call->x[call->count - 1];
    IrValue *result = call->count > 1 ? call->x[0] : NULL;
    for (uint32_t i = 0; i < ir_type_lanes(vector->type); i++) {
        IrValue *lane = ir_build_extract(b, vector, i);
        if (!result)
            result = lane;
        else if (call->row->propagates_nan)
            result = float_extreme(b, call->row, result, lane);
        else
            result = import_integer_operation(b, call->row->op, result, lane);
    }
    return result;
}

/* Each of LLVM's ten classes is a range of bit patterns; those of NaNs hold for either sign. */
static IrValue *expand_float_class(const Call *call)
{
    IrBuilder *b = call->b;
    const IrType *scalar = ir_type_scalar(call->x[0]->type);
    uint64_t sign = (uint64_t)1 << (scalar->bits - 1);
    uint64_t infinity = ir_float(b->module, scalar, INFINITY)->words[0];
    uint64_t normal = infinity & -infinity;
    uint64_t quiet = infinity + normal / 2;
    const uint64_t ranges[][2] = {
        { infinity + 1, quiet },
        { quiet, sign },
        { sign + infinity, sign + infinity + 1 },
        { sign + normal, sign + infinity },
        { sign + 1, sign + normal },
        { sign, sign + 1 },
        { 0, 1 },
        { 1, normal },
        { normal, infinity },
        { infinity, infinity + 1 },
    };
    IrValue *bits = as_integer(b, call->x[0]);
    IrValue *magnitude = ir_build_binary_int(b, SpvOpBitwiseAnd, bits, (int64_t)(sign - 1));
    IrValue *result = ir_zero(b->module, call->type);
    for (unsigned i = 0; i < COUNT_OF(ranges); i++)
        if (call->x[1]->words[0] >> i & 1) {
            IrValue *distance = ir_build_binary_int(b, SpvOpISub, i < 2 ? magnitude : bits, (int64_t)ranges[i][0]);
            IrValue *inside = ir_build_compare_int(b, SpvOpULessThan, distance, (int64_t)(ranges[i][1] - ranges[i][0]));
            result = ir_build_binary(b, SpvOpLogicalOr, result, inside);
        }
    return result;
}

static IrValue *expand_two_results(const Call *call)
{
    IrBuilder *b = call->b;
    bool exponent = call->row->op == IR_CL(Frexp);
    const IrType *type = exponent ? integers_like(b->module, call->x[0]->type, 32) : call->x[0]->type;
    IrValue *variable = ir_build_variable(b, type);
    IrValue *first = ir_build_binary(b, call->row->op, call->x[0], variable);
    IrValue *second = ir_build_load(b, type, variable, type->align);
    if (exponent)
        second = ir_build_resize(b, second, call->type->members[1], true);
    return IR_BUILD(b, SpvOpCompositeConstruct, call->type, first, second);
}

/* The bounds are powers of two, which a float holds exactly or, when they are too large, as infinity. */
static IrValue *expand_saturating_conversion(const Call *call)
{
    IrBuilder *b = call->b;
    IrModule *module = b->module;
    bool is_signed = call->row->is_signed;
    uint32_t bits = ir_type_scalar(call->type)->bits;
    const IrType *type = integers_like(module, call->type, bits == 1 ? 32 : bits);
    IrValue *x = call->x[0];
    if (bits_of(x) == 16)
        x = IR_BUILD(b, SpvOpFConvert, ir_type_like(module, x->type, ir_type_float(module, 32)), x);
    double bound = ldexp(1, (int)bits - is_signed);
    IrValue *most = bits == 1 ? ir_int(module, type, !is_signed) : greatest(b, type, is_signed);
    IrValue *least = is_signed ? ir_build_unary(b, SpvOpNot, most) : ir_zero(module, type);
    IrValue *result = IR_BUILD(b, call->row->op, type, x);
    result = ir_build_select(b, ir_build_compare(b, SpvOpFOrdGreaterThanEqual, x, ir_float(module, x->type, bound)),
                             most, result);
    IrValue *low = ir_build_compare(b, SpvOpFOrdLessThanEqual, x, ir_float(module, x->type, is_signed ? -bound : 0));
    result = ir_build_select(b, low, least, result);
    result = ir_build_select(b, ir_build_compare(b, SpvOpUnordered, x, x), ir_zero(module, type), result);
    return ir_build_resize(b, result, call->type, false);
}

static IrValue *expand_pointer_mask(const Call *call)
{
    IrBuilder *b = call->b;
    IrValue *address = ir_build_bitcast(b, call->x[0], ir_type_like(b->module, call->type, ir_type_size(b->module)));
    IrValue *masked = ir_build_binary(b, SpvOpBitwiseAnd, address, ir_build_resize(b, call->x[1], address->type, true));
    return ir_build_offset(b, call->x[0], ir_type_int(b->module, 8), ir_build_binary(b, SpvOpISub, masked, address));
}

/* masked.load(pointer, mask, otherwise) and masked.store(value, pointer, mask); gather and scatter have a pointer for
 * each lane. Before LLVM 22 the alignment is an operand that follows the pointer. */
static IrValue *expand_masked(const Call *call, LLVMValueRef source, bool stores)
{
    IrBuilder *b = call->b;
    bool has_alignment = LLVM_VERSION_MAJOR < 22;
    IrValue *mask = call->x[1 + stores + has_alignment], *vector = call->x[stores ? 0 : 2 + has_alignment];
    uint32_t alignment = has_alignment ? (uint32_t)call->x[1 + stores]->words[0] : pointer_alignment(source, stores);
    const IrType *scalar = ir_type_scalar(vector->type);
    uint64_t stride = call->x[stores]->type->kind == IR_TYPE_VECTOR ? 0 : scalar->size;
    if (scalar->bits != 8 * scalar->size)
        ir_error(b->module, &b->block->function->value, "the lanes of a masked access must fill their bytes");
    for (uint32_t i = 0; i < ir_type_lanes(vector->type); i++) {
        uint32_t align = ir_align_at(alignment ? alignment : (uint32_t)scalar->size, i * stride);
        IrValue *lane = ir_build_extract(b, vector, i);
        IrIf branch = ir_begin_if(b, ir_build_extract(b, mask, i));
        IrValue *pointer = ir_build_offset_bytes(b, ir_build_extract(b, call->x[stores], i), (int64_t)(i * stride));
        IrValue *access = stores ? ir_build_store(b, pointer, lane, align) : ir_build_load(b, scalar, pointer, align);
        ir_end_if(b, &branch);
        if (!stores)
            vector = ir_build_insert(b, vector, i, ir_if_result(b, &branch, access, lane));
    }
    return stores ? NULL : vector;
}

/* clang annotates the variable that a parameter is stored in. */
static void import_annotation(Importer *importer, LLVMValueRef call)
{
    LLVMValueRef text = LLVMGetOperand(call, 1);
    text = LLVMIsAGlobalVariable(text) ? LLVMGetInitializer(text) : NULL;
    size_t length = 0;
    const char *name =
        text && LLVMIsAConstantDataArray(text) && LLVMIsConstantString(text) ? LLVMGetAsString(text, &length) : "";
    if (length != sizeof "runtime_aligned" || memcmp(name, "runtime_aligned", length) != 0)
        return;
    for (LLVMUseRef use = LLVMGetFirstUse(LLVMGetOperand(call, 0)); use; use = LLVMGetNextUse(use))
        if (LLVMIsAStoreInst(LLVMGetUser(use)) && LLVMIsAArgument(LLVMGetOperand(LLVMGetUser(use), 0)))
            import_operand(importer, LLVMGetUser(use), 0)->flags |= IR_RUNTIME_ALIGNED;
}

static IrValue *expand(Call *call, LLVMValueRef source)
{
    IrBuilder *b = call->b;
    IrOp op = call->row->op;
    switch (call->row->form) {
    case FLOAT:
        return expand_float(call, import_fast_math(source));
    case UNARY:
        return expand_unary(call);
    case BINARY:
        return import_integer_operation(b, op, call->x[0], call->x[1]);
    case HINT:
        return ir_build(b, op, call->type, call->x, call->count < 2 ? call->count : 2);
    case COPY:
        return expand_copy(call, source);
    case BYTE_SWAP:
        return expand_byte_swap(b, call->x[0]);
    case FUNNEL_SHIFT:
        return expand_funnel_shift(call);
    case WITH_OVERFLOW: {
        IrValue *result = import_integer_operation(b, op, call->x[0], call->x[1]);
        return IR_BUILD(b, SpvOpCompositeConstruct, call->type, result, overflows(call, result));
    }
    case SATURATING_SHIFT:
        return expand_saturating_shift(call);
    case THREE_WAY:
        return expand_three_way(call);
    case FIRST_SET_LANE:
        return expand_first_set_lane(call);
    case REDUCTION:
        return expand_reduction(call);
    case FLOAT_EXTREME:
        return float_extreme(b, call->row, call->x[0], call->x[1]);
    case FLOAT_CLASS:
        return expand_float_class(call);
    case TWO_RESULTS:
        return expand_two_results(call);
    case SATURATING_CONVERSION:
        return expand_saturating_conversion(call);
    case ROUND_TO_INTEGER:
        return IR_BUILD(b, SpvOpConvertFToS, call->type, ir_build_unary(b, op, call->x[0]));
    case CANONICALISE:
        return ir_build_binary(b, SpvOpFMul, call->x[0], ir_float(b->module, call->type, 1));
    case POINTER_MASK:
        return expand_pointer_mask(call);
    case MASKED_LOAD:
    case MASKED_STORE:
        return expand_masked(call, source, call->row->form == MASKED_STORE);
    case INTEGER_DOT:
        call->x[0] = import_integer_operation(b, SpvOpIMul, call->x[0], call->x[1]);
        call->count = 1;
        return expand_reduction(call);
    default:
        /* "Not known": false, null, or all ones for the greatest size of an object. */
        return call->row->is_signed && ir_is_zero(call->x[1]) ? ir_int(b->module, call->type, -1)
                                                              : ir_zero(b->module, call->type);
    }
}

IrValue *import_intrinsic(Importer *importer, LLVMValueRef source, LLVMValueRef callee)
{
    IrValue *special = NULL;
    if (is_constrained(callee))
        special = import_constrained(importer, source, callee);
    else if (import_intrinsic_is(callee, "spv"))
        special = import_spv_intrinsic(importer, source, callee);
    else if (import_intrinsic_is(callee, "trap")) /* for lower_traps() */
        special = import_build_builtin_call(&importer->b, "llvm.trap", ir_type_void(importer->module), NULL, 0);
    if (special)
        return special;
    Call call = { .b = &importer->b, .row = find_intrinsic(importer, callee) };
    if (call.row->form == FIRST_OPERAND)
        return import_operand(importer, source, 0);
    if (call.row->form == ANNOTATION)
        import_annotation(importer, source);
    if (call.row->form == ALIAS_SCOPE && importer->b.block != importer->prologue->next)
        importer->has_inner_alias_scope = true;
    if (call.row->form == IGNORED || call.row->form == ANNOTATION || call.row->form == ALIAS_SCOPE)
        return NULL;
    call.type = import_type(importer, LLVMTypeOf(source));
    for (unsigned i = 0, count = LLVMGetNumArgOperands(source); i < count && call.count < MAX_OPERANDS; i++)
        if (LLVMGetValueKind(LLVMGetOperand(source, i)) != LLVMMetadataAsValueValueKind)
            call.x[call.count++] = import_operand(importer, source, i);
    return expand(&call, source);
}
