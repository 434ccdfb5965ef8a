/* Evaluates operations on constants of up to 64 bits a lane. An undefined lane counts as zero. Floats are folded only
 * where every device gives the same bits: exact results that are normal or zero. */
#include <float.h>
#include <string.h>

#include "backend/opt/fold.h"

typedef struct Lane {
    uint64_t bits;
    const IrType *type;
} Lane;

static int64_t signed_lane(Lane lane)
{
    uint64_t sign = (uint64_t)1 << (lane.type->bits - 1);
    return (int64_t)((lane.bits ^ sign) - sign);
}

static bool evaluate_division(IrOp op, Lane x, Lane y, uint64_t *result)
{
    if (!y.bits || (signed_lane(x) == INT64_MIN && signed_lane(y) == -1))
        return false;
    if (op == SpvOpUDiv || op == SpvOpUMod)
        *result = op == SpvOpUDiv ? x.bits / y.bits : x.bits % y.bits;
    else
        *result = (uint64_t)(op == SpvOpSDiv ? signed_lane(x) / signed_lane(y) : signed_lane(x) % signed_lane(y));
    return true;
}

static uint64_t evaluate_shift(IrOp op, Lane x, uint64_t count)
{
    if (count >= x.type->bits)
        return 0;
    if (op == SpvOpShiftLeftLogical)
        return x.bits << count;
    return op == SpvOpShiftRightArithmetic && signed_lane(x) < 0 ? ~(~(uint64_t)signed_lane(x) >> count)
                                                                 : x.bits >> count;
}

static bool evaluate_comparison(IrOp op, Lane x, Lane y)
{
    switch (op) {
    case SpvOpIEqual:
    case SpvOpLogicalEqual:
        return x.bits == y.bits;
    case SpvOpUGreaterThan:
    case IR_CL(UMax):
        return x.bits > y.bits;
    case SpvOpUGreaterThanEqual:
        return x.bits >= y.bits;
    case SpvOpULessThan:
    case IR_CL(UMin):
        return x.bits < y.bits;
    case SpvOpULessThanEqual:
        return x.bits <= y.bits;
    case SpvOpSGreaterThan:
    case IR_CL(SMax):
        return signed_lane(x) > signed_lane(y);
    case SpvOpSGreaterThanEqual:
        return signed_lane(x) >= signed_lane(y);
    case SpvOpSLessThan:
    case IR_CL(SMin):
        return signed_lane(x) < signed_lane(y);
    case SpvOpSLessThanEqual:
        return signed_lane(x) <= signed_lane(y);
    default:
        return x.bits != y.bits;
    }
}

static bool evaluate_integer(IrOp op, Lane x, Lane y, uint64_t *result)
{
    switch (op) {
    case SpvOpIAdd:
        *result = x.bits + y.bits;
        return true;
    case SpvOpISub:
        *result = x.bits - y.bits;
        return true;
    case SpvOpIMul:
        *result = x.bits * y.bits;
        return true;
    case SpvOpSNegate:
        *result = -x.bits;
        return true;
    case IR_CL(SAbs):
        *result = signed_lane(x) < 0 ? -x.bits : x.bits;
        return true;
    case SpvOpUDiv:
    case SpvOpSDiv:
    case SpvOpUMod:
    case SpvOpSRem:
        return evaluate_division(op, x, y, result);
    case SpvOpShiftLeftLogical:
    case SpvOpShiftRightLogical:
    case SpvOpShiftRightArithmetic:
        *result = evaluate_shift(op, x, y.bits);
        return true;
    case SpvOpBitwiseAnd:
    case SpvOpLogicalAnd:
        *result = x.bits & y.bits;
        return true;
    case SpvOpBitwiseOr:
    case SpvOpLogicalOr:
        *result = x.bits | y.bits;
        return true;
    case SpvOpBitwiseXor:
        *result = x.bits ^ y.bits;
        return true;
    case SpvOpNot:
    case SpvOpLogicalNot:
        *result = ~x.bits;
        return true;
    case SpvOpUConvert:
        *result = x.bits;
        return true;
    case SpvOpSConvert:
        *result = (uint64_t)signed_lane(x);
        return true;
    case IR_CL(UMin):
    case IR_CL(UMax):
    case IR_CL(SMin):
    case IR_CL(SMax):
        *result = evaluate_comparison(op, x, y) ? x.bits : y.bits;
        return true;
    default:
        *result = evaluate_comparison(op, x, y);
        return op == SpvOpLogicalEqual || op == SpvOpLogicalNotEqual || ir_op_compares_integers(op);
    }
}

static bool is_ordinary(double value, uint32_t bits)
{
    double magnitude = value < 0 ? -value : value;
    return value == 0 ||
           (bits == 32 ? magnitude >= FLT_MIN && magnitude <= FLT_MAX : magnitude >= DBL_MIN && magnitude <= DBL_MAX);
}

static bool decode_float(Lane lane, double *value)
{
    if (lane.type->bits == 32) {
        float single = 0;
        memcpy(&single, &(uint32_t){ (uint32_t)lane.bits }, sizeof single);
        *value = single;
    } else {
        memcpy(value, &lane.bits, sizeof *value);
    }
    return lane.type->bits >= 32 && is_ordinary(*value, lane.type->bits);
}

static bool encode_float(double value, const IrType *type, uint64_t *result)
{
    if (type->bits < 32 || !is_ordinary(value, type->bits))
        return false;
    memcpy(result, &value, sizeof value);
    if (type->bits == 64)
        return true;
    uint32_t single = 0;
    memcpy(&single, &(float){ (float)value }, sizeof single);
    *result = single;
    return (float)value == value;
}

static bool compare_floats(IrOp op, double x, double y)
{
    /* There are no NaNs here. */
    switch (op) {
    case SpvOpFOrdEqual:
    case SpvOpFUnordEqual:
        return x == y;
    case SpvOpFOrdNotEqual:
    case SpvOpFUnordNotEqual:
        return x != y;
    case SpvOpFOrdLessThan:
    case SpvOpFUnordLessThan:
        return x < y;
    case SpvOpFOrdGreaterThan:
    case SpvOpFUnordGreaterThan:
        return x > y;
    case SpvOpFOrdLessThanEqual:
    case SpvOpFUnordLessThanEqual:
        return x <= y;
    default:
        return x >= y;
    }
}

static bool evaluate_float(const IrValue *inst, Lane left, Lane right, uint64_t *result)
{
    const IrType *type = ir_type_scalar(inst->type);
    if (inst->op == SpvOpFNegate) {
        *result = left.bits ^ (uint64_t)1 << (type->bits - 1);
        return true;
    }
    double x = 0;
    double y = 0;
    if (!decode_float(left, &x) || right.type != left.type || !decode_float(right, &y))
        return false;
    /* A double holds the product of two floats exactly, and their sum too unless that rounds to one of them. */
    switch (inst->op) {
    case SpvOpFAdd:
        return type->bits == 32 && encode_float(x + y, type, result);
    case SpvOpFSub:
        return type->bits == 32 && encode_float(x - y, type, result);
    case SpvOpFMul:
        return type->bits == 32 && encode_float(x * y, type, result);
    case SpvOpFConvert:
        return encode_float(x, type, result);
    case SpvOpConvertFToS:
    case SpvOpConvertFToU:
        if (x < 0 || x >= (double)(fold_mask(type->bits) >> 1) || x != (double)(uint64_t)x)
            return false;
        *result = (uint64_t)x;
        return true;
    default:
        *result = compare_floats(inst->op, x, y);
        return ir_op_kind(inst->op) == OPCODE_FLOAT_COMPARISON;
    }
}

static bool evaluate_lane(const IrValue *inst, Lane x, Lane y, uint64_t *result)
{
    const int64_t exact = (int64_t)1 << DBL_MANT_DIG;
    if (x.type->kind == IR_TYPE_FLOAT)
        return evaluate_float(inst, x, y, result);
    if (inst->op != SpvOpConvertSToF && inst->op != SpvOpConvertUToF)
        return !(inst->flags & IR_SATURATE) && evaluate_integer(inst->op, x, y, result);
    int64_t value = inst->op == SpvOpConvertSToF ? signed_lane(x) : (int64_t)x.bits;
    return value < exact && value >= (inst->op == SpvOpConvertSToF ? -exact : 0) &&
           encode_float((double)value, ir_type_scalar(inst->type), result);
}

static bool is_small_number(const IrType *type)
{
    const IrType *scalar = ir_type_scalar(type);
    return (scalar->kind == IR_TYPE_BOOL || scalar->kind == IR_TYPE_INT || scalar->kind == IR_TYPE_FLOAT) &&
           scalar->bits <= 64 && ir_type_lanes(type) <= FOLD_MOST_LANES;
}

static bool read_lane(const IrValue *constant, uint32_t index, Lane *lane)
{
    if (constant->op == SpvOpConstantComposite)
        constant = ir_operand(constant, index);
    *lane = (Lane){ constant->op == SpvOpConstant ? constant->words[0] : 0, ir_type_scalar(constant->type) };
    return ir_is_constant(constant);
}

static bool evaluate_bitcast(const IrValue *x, const IrType *type, uint64_t *results)
{
    uint32_t from = ir_type_scalar(x->type)->bits;
    uint32_t to = ir_type_scalar(type)->bits;
    uint32_t step = from < to ? from : to;
    if (from % step || to % step)
        return false;
    for (uint32_t at = 0; at < to * ir_type_lanes(type); at += step) {
        Lane lane;
        if (!read_lane(x, at / from, &lane))
            return false;
        results[at / to] |= (lane.bits >> at % from & fold_mask(step)) << at % to;
    }
    return true;
}

/* Vulkan may store and convert a narrow type on a device that allows no constant of it. */
static bool may_be_constant(const IrModule *module, const IrType *scalar)
{
    if (!module->target || module->target->api != TARGET_VULKAN || (scalar->bits != 8 && scalar->bits != 16))
        return true;
    if (scalar->kind == IR_TYPE_FLOAT)
        return target_allows_capability(module->target, SpvCapabilityFloat16);
    return target_allows_capability(module->target, scalar->bits == 8 ? SpvCapabilityInt8 : SpvCapabilityInt16);
}

IrValue *fold_evaluate(IrModule *module, const IrValue *inst, IrValue *x, IrValue *y)
{
    if (!is_small_number(inst->type) || !is_small_number(x->type) || (y && y->type != x->type))
        return NULL;
    const IrType *scalar = ir_type_scalar(inst->type);
    uint32_t count = ir_type_lanes(inst->type);
    if (scalar != ir_type_scalar(x->type) && !may_be_constant(module, scalar))
        return NULL;
    uint64_t results[FOLD_MOST_LANES] = { 0 };
    if (inst->op == SpvOpBitcast) {
        if (!evaluate_bitcast(x, inst->type, results))
            return NULL;
    } else {
        for (uint32_t i = 0; i < count; i++) {
            Lane left;
            Lane right;
            if (count != ir_type_lanes(x->type) || !read_lane(x, i, &left) || !read_lane(y ? y : x, i, &right) ||
                !evaluate_lane(inst, left, right, &results[i]))
                return NULL;
        }
    }
    IrValue *lanes[FOLD_MOST_LANES];
    for (uint32_t i = 0; i < count; i++)
        lanes[i] = ir_constant(module, scalar, &results[i]);
    return count == 1 ? lanes[0] : ir_constant_composite(module, inst->type, lanes);
}
