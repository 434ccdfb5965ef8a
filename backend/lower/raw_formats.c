/* Finds code that tests an image's channel type for CLK_UNSIGNED_INT_RAW10_EXT or RAW12_EXT.
 *
 * No opcode or capability marks the use of SPV_EXT_image_raw10_raw12, and an optimiser may have rewritten the test as a
 * range check or a mask. So each comparison that depends on nothing but the query and constants is evaluated for the
 * two formats and their neighbours: it counts if its answer changes at one of them. */
#include "backend/passes.h"

enum { FAR_BELOW, BELOW, RAW10, RAW12, ABOVE, FAR_ABOVE, SAMPLES };

/* A value's note: what it would be for each of the sample formats. */
typedef struct Samples {
    uint64_t of[SAMPLES];
} Samples;

static uint64_t truncated(uint64_t value, uint32_t bits)
{
    return bits < 64 ? value & (((uint64_t)1 << bits) - 1) : value;
}

/* False if the opcode is none that such tests are made of. */
static bool evaluate(IrOp op, uint32_t bits, uint64_t x, uint64_t y, uint64_t *result)
{
    uint64_t sign = (uint64_t)1 << (bits - 1);
    switch (op) {
    case SpvOpUConvert:
    case SpvOpSConvert:
        *result = op == SpvOpSConvert ? (x ^ sign) - sign : x;
        return true;
    case SpvOpIAdd:
    case SpvOpISub:
        *result = op == SpvOpIAdd ? x + y : x - y;
        return true;
    case SpvOpBitwiseAnd:
    case SpvOpBitwiseOr:
        *result = op == SpvOpBitwiseAnd ? x & y : x | y;
        return true;
    /* A comparison and its negation change at the same places. */
    case SpvOpIEqual:
    case SpvOpINotEqual:
        *result = x == y;
        return true;
    case SpvOpULessThan:
    case SpvOpUGreaterThanEqual:
    case SpvOpUGreaterThan:
    case SpvOpULessThanEqual:
        *result = op == SpvOpULessThan || op == SpvOpUGreaterThanEqual ? x < y : x > y;
        return true;
    case SpvOpSLessThan:
    case SpvOpSGreaterThanEqual:
    case SpvOpSGreaterThan:
    case SpvOpSLessThanEqual:
        *result = op == SpvOpSLessThan || op == SpvOpSGreaterThanEqual ? (x ^ sign)<(y ^ sign) : (x ^ sign)>(y ^ sign);
        return true;
    default:
        return false;
    }
}

static bool sample(const IrModule *module, const IrValue *value, int which, uint64_t *result)
{
    const Samples *samples = ir_note(module, value);
    if (samples)
        *result = samples->of[which];
    return samples || ir_match_int(value, result);
}

static Samples *derive(IrModule *module, const IrValue *inst)
{
    static const Samples formats = { { (uint32_t)-100, 18, 19, 20, 21, 100 } };
    if (inst->op == SpvOpImageQueryFormat)
        return arena_copy(module->arena, &formats, sizeof formats);
    Samples *inherited = NULL;
    for (uint32_t i = 0; i < inst->operand_count && !inherited; i++)
        inherited = ir_note(module, ir_operand(inst, i));
    if (!inherited || inst->op == SpvOpPhi || inst->op == SpvOpSelect || inst->op == SpvOpReturnValue)
        return inherited;
    if (inst->op == SpvOpFunctionCall)
        return NULL;
    const IrType *type = ir_operand(inst, 0)->type;
    if (!type || type->kind != IR_TYPE_INT || type->bits > 64)
        return NULL;
    Samples samples;
    for (int i = 0; i < SAMPLES; i++) {
        uint64_t x = 0;
        uint64_t y = 0;
        if (!sample(module, ir_operand(inst, 0), i, &x) ||
            !sample(module, ir_operand(inst, inst->operand_count - 1), i, &y) ||
            !evaluate(inst->op, type->bits, x, y, &x))
            return NULL;
        samples.of[i] = truncated(x, inst->type->bits);
    }
    return arena_copy(module->arena, &samples, sizeof samples);
}

static bool changes_at_raw(const Samples *test)
{
    const uint64_t *is = test->of;
    return is[RAW10] != is[RAW12] || (is[RAW10] != is[BELOW] && is[RAW10] != is[FAR_BELOW]) ||
           (is[RAW12] != is[ABOVE] && is[RAW12] != is[FAR_ABOVE]);
}

static bool has_raw_label(const IrValue *branch, const Samples *selector)
{
    uint64_t label = 0;
    for (uint32_t i = 1; i < branch->operand_count; i++)
        if (ir_match_int(ir_operand(branch, i), &label) &&
            (label == selector->of[RAW10] || label == selector->of[RAW12]))
            return true;
    return false;
}

/* Returns whether a function's note or a parameter's is new, so that its callers or it must be looked at again. */
static bool pass_on(IrModule *module, IrValue *to, void *samples)
{
    if (!samples || ir_note(module, to))
        return false;
    ir_set_note(module, to, samples);
    return true;
}

static bool follow(IrModule *module, IrValue *inst)
{
    if (inst->op == SpvOpReturnValue)
        return pass_on(module, &inst->block->function->value, derive(module, inst));
    if (inst->op != SpvOpFunctionCall)
        return !ir_note(module, inst) && pass_on(module, inst, derive(module, inst));
    IrFunction *callee = ir_callee(inst);
    bool changed = pass_on(module, inst, ir_note(module, &callee->value));
    VEC_EACH(i, &callee->parameters)
        changed |= pass_on(module, callee->parameters.items[i], ir_note(module, ir_operand(inst, i + 1)));
    return changed;
}

const IrValue *lower_find_raw_format_test(IrModule *module)
{
    ir_clear_notes(module);
    for (bool changed = true; changed;) {
        changed = false;
        IR_EACH_FUNCTION(function, module)
            IR_EACH_FUNCTION_INST(inst, function) {
                changed |= follow(module, inst);
                bool is_test = ir_op_compares_integers(inst->op);
                const Samples *samples = ir_note(module, inst->op == SpvOpSwitch ? ir_operand(inst, 0) : inst);
                if (samples &&
                    (inst->op == SpvOpSwitch ? has_raw_label(inst, samples) : is_test && changes_at_raw(samples)))
                    return inst;
            }
    }
    return NULL;
}
