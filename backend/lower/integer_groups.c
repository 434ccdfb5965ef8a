/* A subgroup's sums, products, minima and maxima of integers that have several limbs. They are made of subgroup
 * arithmetic on words, so they ask nothing more of the device than the same operation on an int does. */
#include "backend/lower/integers.h"

/* The operands of subgroup arithmetic. A cluster's size may follow. */
enum { SCOPE, OPERATION, VALUE };

enum { DIGIT_BITS = 16 };

static SpvGroupOperation operation_of(const IrValue *inst)
{
    return (SpvGroupOperation)ir_operand(inst, OPERATION)->words[0];
}

/* Subgroup arithmetic with inst's scope, and its clusters if the operation takes them. */
static IrValue *combine(IrBuilder *b, const IrValue *inst, IrOp op, SpvGroupOperation operation, IrValue *value)
{
    bool clustered = operation == SpvGroupOperationClusteredReduce;
    IrValue *operands[] = { ir_operand(inst, SCOPE), ir_literal(b->module, operation), value,
                            clustered ? ir_operand(inst, VALUE + 1) : NULL };
    return ir_build(b, op, value->type, operands, clustered ? 4 : 3);
}

/* Half a word leaves room for the carries of 65,536 work-items, and a subgroup has at most 128. */
static IrValue *add_by_digits(IrBuilder *b, const IrValue *inst)
{
    const IrType *word = ir_type_int(b->module, LIMB_BITS);
    IrValue *total = ir_zero(b->module, inst->type);
    for (uint32_t first = 0; first < inst->type->bits; first += DIGIT_BITS) {
        IrValue *digit = ir_build_binary_int(b, SpvOpShiftRightLogical, ir_operand(inst, VALUE), first);
        digit = ir_build_binary_int(b, SpvOpBitwiseAnd, ir_build_resize(b, digit, word, false), (1 << DIGIT_BITS) - 1);
        IrValue *sum = ir_build_resize(b, combine(b, inst, inst->op, operation_of(inst), digit), inst->type, false);
        total = ir_build_binary(b, SpvOpIAdd, total, ir_build_binary_int(b, SpvOpShiftLeftLogical, sum, first));
    }
    return total;
}

static bool is_signed_extremum(IrOp op)
{
    return op == SpvOpGroupNonUniformSMin || op == SpvOpGroupNonUniformSMax;
}

static bool is_minimum(IrOp op)
{
    return op == SpvOpGroupNonUniformSMin || op == SpvOpGroupNonUniformUMin;
}

static IrValue *identity(IrModule *module, const IrValue *inst)
{
    if (inst->op == SpvOpGroupNonUniformIMul)
        return ir_int(module, inst->type, 1);
    return (is_minimum(inst->op) ? integer_maximum : integer_minimum)(module, inst->type, is_signed_extremum(inst->op));
}

static IrValue *accumulate(IrBuilder *b, IrOp op, IrValue *x, IrValue *y)
{
    if (op == SpvOpGroupNonUniformIMul)
        return ir_build_binary(b, SpvOpIMul, x, y);
    return (is_minimum(op) ? integer_min : integer_max)(b, x, y, is_signed_extremum(op));
}

/* The active work-items take turns to show their value to the others, in a loop that they all run equally often. */
static IrValue *combine_in_turn(IrBuilder *b, const IrValue *inst)
{
    IrModule *module = b->module;
    SpvGroupOperation operation = operation_of(inst);
    bool clustered = operation == SpvGroupOperationClusteredReduce;
    SpvGroupOperation audience = clustered ? operation : SpvGroupOperationReduce;
    IrValue *one = ir_u32(module, 1);
    IrValue *turns = combine(b, inst, SpvOpGroupNonUniformIAdd, SpvGroupOperationReduce, one);
    IrValue *wanted = combine(b, inst, SpvOpGroupNonUniformIAdd, operation, one);
    IrValue *own_turn = combine(b, inst, SpvOpGroupNonUniformIAdd, SpvGroupOperationExclusiveScan, one);
    if (clustered)
        own_turn =
            ir_build_binary(b, SpvOpISub, own_turn, combine(b, inst, SpvOpGroupNonUniformUMin, audience, own_turn));

    IrLoop loop = ir_begin_loop(b, ir_u32(module, 0), turns, one);
    IrBuilder header = ir_builder_at_start(loop.header);
    IrValue *result = ir_build_phi(&header, inst->type);
    IrValue *shows = ir_build_compare(b, SpvOpIEqual, loop.index, own_turn);
    IrValue *shown = ir_build_select(b, shows, ir_operand(inst, VALUE), ir_zero(module, inst->type));
    IrValue *next = accumulate(b, inst->op, result, combine(b, inst, SpvOpGroupNonUniformBitwiseOr, audience, shown));
    next = ir_build_select(b, ir_build_compare(b, SpvOpULessThan, loop.index, wanted), next, result);
    ir_end_loop(b, &loop);
    ir_phi_add(module, result, identity(module, inst), loop.entry);
    ir_phi_add(module, result, next, loop.latch);
    return result;
}

IrValue *integer_expand_group(IrBuilder *b, const IrValue *inst)
{
    return inst->op == SpvOpGroupNonUniformIAdd ? add_by_digits(b, inst) : combine_in_turn(b, inst);
}
