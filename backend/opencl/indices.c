/* Adds the work-item's id to an index in 64 bits, where the source does so in 32 and that cannot wrap.
 *
 * A driver for a CPU vectorises across work-items. Where it must assume that an index wraps, it gathers lane by lane
 * what lies in a row, or tests for the wrap and keeps a scalar copy of the code. Two things rule a wrap out:
 * - The sum is signed, which SPIR-V cannot say before 1.4.
 * - The index is in bounds of local memory, and the id is local. Neither comes near 2^30, so the other terms add up to
 *   a small signed number, whatever their own values. */
#include "backend/passes.h"

enum { MOST_DEPTH = 4 };

static bool is_sum(const IrValue *value)
{
    return value->op == SpvOpIAdd || value->op == SpvOpISub;
}

/* Whether the value is the first lane of that built-in variable, truncated. */
static bool is_id(const IrValue *value, SpvBuiltIn variable)
{
    if (value->op != SpvOpUConvert || ir_operand(value, 0)->op != SpvOpCompositeExtract)
        return false;
    const IrValue *lane = ir_operand(value, 0);
    const IrValue *ids = ir_operand(lane, 0);
    return ids->op == IR_BUILTIN && ir_operand(ids, 0)->words[0] == variable && ir_operand(lane, 1)->words[0] == 0;
}

/* If the local id is a term of the sum, sets *id to it and builds the sum of the others. Else returns NULL. */
static IrValue *without_local_id(IrBuilder *b, const IrValue *sum, IrValue **id, int depth)
{
    if (is_id(sum, SpvBuiltInLocalInvocationId)) {
        *id = ir_operand(sum, 0);
        return ir_zero(b->module, sum->type);
    }
    if (depth == MOST_DEPTH || !is_sum(sum))
        return NULL;
    IrValue *rest = without_local_id(b, ir_operand(sum, 0), id, depth + 1);
    if (rest)
        return ir_build_binary(b, sum->op, rest, ir_operand(sum, 1));
    rest = sum->op == SpvOpIAdd ? without_local_id(b, ir_operand(sum, 1), id, depth + 1) : NULL;
    return rest ? ir_build_binary(b, SpvOpIAdd, ir_operand(sum, 0), rest) : NULL;
}

static bool has_operand_id(const IrValue *value, SpvBuiltIn variable)
{
    return is_id(ir_operand(value, 0), variable) || is_id(ir_operand(value, 1), variable);
}

/* CUDA's blockIdx.x * blockDim.x + threadIdx.x. */
static bool spells_global_id(const IrValue *value)
{
    for (uint32_t side = 0; value->op == SpvOpIAdd && side < 2; side++) {
        const IrValue *first = ir_operand(value, side);
        if (first->op == SpvOpIMul && has_operand_id(first, SpvBuiltInWorkgroupId) &&
            has_operand_id(first, SpvBuiltInWorkgroupSize))
            return has_operand_id(value, SpvBuiltInLocalInvocationId);
    }
    return false;
}

static bool is_any_id(const IrValue *value)
{
    return is_id(value, SpvBuiltInLocalInvocationId) || is_id(value, SpvBuiltInGlobalInvocationId) ||
           spells_global_id(value);
}

/* Builds the sum in the wider type, if an id is one of its terms and no addition on the way to it wraps. The id's own
 * addition stays narrow, since Intel's CPU runtime loses the stride of an id that is truncated and extended again. */
static IrValue *widen_signed(IrBuilder *b, IrValue *sum, const IrType *wide, int depth)
{
    if (is_sum(sum) && (is_any_id(ir_operand(sum, 0)) || is_any_id(ir_operand(sum, 1))))
        return ir_build_resize(b, sum, wide, true);
    if (depth == MOST_DEPTH || !is_sum(sum) || !(sum->flags & IR_NO_SIGNED_WRAP))
        return NULL;
    for (uint32_t side = 0; side < 2; side++) {
        IrValue *terms[2];
        terms[side] = widen_signed(b, ir_operand(sum, side), wide, depth + 1);
        if (terms[side]) {
            terms[1 - side] = ir_build_resize(b, ir_operand(sum, 1 - side), wide, true);
            return ir_build_binary(b, sum->op, terms[0], terms[1]);
        }
    }
    return NULL;
}

static void widen(IrValue *offset)
{
    const IrValue *index = ir_operand(offset, 1);
    if ((index->op != SpvOpUConvert && index->op != SpvOpSConvert) || index->type->kind != IR_TYPE_INT ||
        ir_operand(index, 0)->type->bits != 32 || !is_sum(ir_operand(index, 0)))
        return;
    IrBuilder b = ir_builder_before(offset);
    IrValue *sum = ir_operand(index, 0), *wide = NULL;
    if (offset->flags & IR_IN_BOUNDS && offset->type->space == SpvStorageClassWorkgroup) {
        IrValue *rest = without_local_id(&b, sum, &wide, 0);
        if (rest)
            wide = ir_build_binary(&b, SpvOpIAdd, wide, ir_build_resize(&b, rest, index->type, true));
    }
    if (!wide && index->op == SpvOpSConvert)
        wide = widen_signed(&b, sum, index->type, 0);
    if (wide)
        offset->operands[1] = wide;
}

void opencl_indices(IrModule *module)
{
    if (!module->options->optimise || module->pointer_bits != 64)
        return;
    IR_EACH_FUNCTION(function, module)
        IR_EACH_FUNCTION_INST(inst, function)
            if (inst->op == IR_OFFSET && inst->type->kind == IR_TYPE_POINTER)
                widen(inst);
}
