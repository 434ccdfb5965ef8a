/* 64-bit arithmetic becomes 32-bit where the high half is unused, or is known to extend the low half.
 *
 * Requires nothing, and is optional. Three steps: find the range of each 64-bit scalar; find, backwards from the
 * instructions that read a high half, the values that must stay wide; rebuild all the others on words. */
#include "backend/lower/integers.h"
#include "backend/passes.h"

/* Signed and inclusive. */
typedef struct Range {
    int64_t low, high;
} Range;

typedef struct Facts {
    Range range;
    bool high_used; /* some instruction that stays wide reads this value */
    IrValue *word;  /* its low half, once rebuilt */
} Facts;

typedef struct Narrower {
    IrModule *module;
    const IrType *wide, *word;
    IrValues insts;   /* those that give or take a wide scalar, definitions first */
    IrValues pending; /* found to stay wide, with operands yet to mark */
} Narrower;

static const Range any_value = { INT64_MIN, INT64_MAX };

static Facts *facts_of(const Narrower *n, const IrValue *value)
{
    return ir_note(n->module, value);
}

/* ---- Ranges ---- */

static int64_t smaller(int64_t x, int64_t y)
{
    return x < y ? x : y;
}

static int64_t larger(int64_t x, int64_t y)
{
    return x > y ? x : y;
}

static Range range_union(Range x, Range y)
{
    return (Range){ smaller(x.low, y.low), larger(x.high, y.high) };
}

static bool fits_unsigned(Range range)
{
    return range.low >= 0 && range.high <= UINT32_MAX;
}

static bool fits_signed(Range range)
{
    return range.low >= INT32_MIN && range.high <= INT32_MAX;
}

static bool is_extension(const IrValue *value)
{
    return (value->op == SpvOpUConvert || value->op == SpvOpSConvert) && ir_operand(value, 0)->type->bits <= LIMB_BITS;
}

/* Constants and extensions have a range even before the walk reaches them. */
static Range range_of(const Narrower *n, const IrValue *value)
{
    if (value->op == SpvOpConstant)
        return (Range){ ir_signed_value(value), ir_signed_value(value) };
    if (is_extension(value)) {
        int64_t count = INT64_C(1) << ir_operand(value, 0)->type->bits;
        return value->op == SpvOpUConvert ? (Range){ 0, count - 1 } : (Range){ -count / 2, count / 2 - 1 };
    }
    const Facts *facts = facts_of(n, value);
    return facts ? facts->range : any_value;
}

static Range operand_range(const Narrower *n, const IrValue *inst, uint32_t index)
{
    return range_of(n, ir_operand(inst, index));
}

static Range range_of_product(Range x, Range y)
{
    Range result = { INT64_MAX, INT64_MIN };
    for (unsigned corner = 0; corner < 4; corner++) {
        int64_t product = 0;
        if (__builtin_mul_overflow(corner & 1 ? x.low : x.high, corner & 2 ? y.low : y.high, &product))
            return any_value;
        result = range_union(result, (Range){ product, product });
    }
    return result;
}

static Range range_of_shift(IrOp op, Range x, Range amount)
{
    bool known = amount.low == amount.high && amount.low >= 0 && amount.low < 63;
    if (op == SpvOpShiftLeftLogical)
        return known ? range_of_product(x, (Range){ INT64_C(1) << amount.low, INT64_C(1) << amount.low }) : any_value;
    if (op == SpvOpShiftRightLogical && x.low < 0)
        return known && amount.low > 0 ? (Range){ 0, (int64_t)(UINT64_MAX >> amount.low) } : any_value;
    return known ? (Range){ x.low >> amount.low, x.high >> amount.low } : range_union(x, (Range){ 0, 0 });
}

static Range range_of_logic(IrOp op, Range x, Range y)
{
    if (op == SpvOpBitwiseAnd && (x.low >= 0 || y.low >= 0))
        return (Range){ 0, smaller(x.low >= 0 ? x.high : INT64_MAX, y.low >= 0 ? y.high : INT64_MAX) };
    Range both = range_union(x, y);
    uint64_t magnitude = (uint64_t)larger(both.high, ~both.low);
    int64_t ones = magnitude ? (int64_t)(UINT64_MAX >> __builtin_clzll(magnitude)) : 0;
    return (Range){ both.low < 0 ? ~ones : 0, ones };
}

static Range range_of_binary(IrOp op, Range x, Range y)
{
    Range result = any_value;
    switch (op) {
    case SpvOpIAdd:
        if (__builtin_add_overflow(x.low, y.low, &result.low) || __builtin_add_overflow(x.high, y.high, &result.high))
            return any_value;
        return result;
    case SpvOpISub:
        if (__builtin_sub_overflow(x.low, y.high, &result.low) || __builtin_sub_overflow(x.high, y.low, &result.high))
            return any_value;
        return result;
    case SpvOpIMul:
        return range_of_product(x, y);
    case SpvOpUDiv:
        return x.low >= 0 ? (Range){ 0, x.high / larger(y.low, 1) } : any_value;
    case SpvOpUMod:
        if (y.low > 0)
            return (Range){ 0, x.low >= 0 ? smaller(x.high, y.high - 1) : y.high - 1 };
        return x.low >= 0 ? (Range){ 0, x.high } : any_value;
    case SpvOpSDiv:
        return y.low >= 0 ? range_union(x, (Range){ 0, 0 }) : any_value;
    case SpvOpSRem:
        return range_union(x, (Range){ 0, 0 });
    case SpvOpShiftLeftLogical:
    case SpvOpShiftRightLogical:
    case SpvOpShiftRightArithmetic:
        return range_of_shift(op, x, y);
    case SpvOpBitwiseAnd:
    case SpvOpBitwiseOr:
    case SpvOpBitwiseXor:
        return range_of_logic(op, x, y);
    default:
        return any_value;
    }
}

/* The most that `counter`, which is not negative, can be on the edge from a block to `to`; or INT64_MAX. */
static int64_t bound_on_edge(const Narrower *n, const IrValue *counter, const IrBlock *from, const IrBlock *to)
{
    const IrValue *branch = from->last;
    if (branch->op != SpvOpBranchConditional || branch->blocks[0] != to || branch->blocks[1] == to)
        return INT64_MAX;
    const IrValue *test = ir_operand(branch, 0);
    bool is_signed = test->op == SpvOpSLessThan || test->op == SpvOpSLessThanEqual;
    bool strict = test->op == SpvOpSLessThan || test->op == SpvOpULessThan;
    if ((!is_signed && !strict && test->op != SpvOpULessThanEqual) || ir_operand(test, 0) != counter)
        return INT64_MAX;
    Range limit = operand_range(n, test, 1);
    return is_signed || limit.low >= 0 ? larger(limit.high, 0) - strict : INT64_MAX;
}

/* The most that `next` can be when it comes back to `phi` from `latch`, if it keeps a counter from going negative;
 * otherwise INT64_MAX. A counter may shrink towards zero, or grow under a test at either end of the loop. */
static int64_t bound_of_step(const Narrower *n, const IrValue *phi, const IrValue *next, const IrBlock *latch)
{
    if (next->operand_count != 2 || ir_operand(next, 0) != phi)
        return INT64_MAX;
    if (next->op == SpvOpShiftRightLogical || next->op == SpvOpUDiv)
        return 0;
    if (next->op != SpvOpIAdd || !fits_unsigned(operand_range(n, next, 1)))
        return INT64_MAX;
    const IrBlock *header = phi->block;
    int64_t bound = bound_on_edge(n, next, latch, header);
    if (bound != INT64_MAX || header->last->op != SpvOpBranchConditional)
        return bound;
    const IrBlock *body = header->last->blocks[0];
    if (body->predecessors.count == 1 && ir_dominates(body, latch))
        bound = bound_on_edge(n, phi, header, body);
    return bound <= UINT32_MAX ? bound + operand_range(n, next, 1).high : INT64_MAX;
}

static Range range_of_phi(const Narrower *n, const IrValue *phi)
{
    Range range = { INT64_MAX, INT64_MIN };
    bool loops = false;
    for (uint32_t i = 0; i < phi->operand_count; i++) {
        if (phi->blocks[i]->index < phi->block->index) {
            range = range_union(range, operand_range(n, phi, i));
        } else {
            loops = true;
            range = range_union(range, (Range){ 0, bound_of_step(n, phi, ir_operand(phi, i), phi->blocks[i]) });
        }
    }
    /* The steps were judged on the assumption that the counter is small and not negative. */
    return !loops || fits_unsigned(range) ? range : any_value;
}

static Range find_range(const Narrower *n, const IrValue *inst)
{
    if (inst->op == SpvOpPhi)
        return range_of_phi(n, inst);
    if (inst->op == SpvOpSelect)
        return range_union(operand_range(n, inst, 1), operand_range(n, inst, 2));
    if (inst->operand_count == 2 && ir_operand(inst, 0)->type == n->wide && ir_operand(inst, 1)->type == n->wide)
        return range_of_binary(inst->op, operand_range(n, inst, 0), operand_range(n, inst, 1));
    return range_of(n, inst);
}

/* ---- What can work on words ---- */

static Range range_of_operands(const Narrower *n, const IrValue *inst)
{
    Range range = operand_range(n, inst, 0);
    for (uint32_t i = 1; i < inst->operand_count; i++)
        range = range_union(range, operand_range(n, inst, i));
    return range;
}

/* For an instruction that reads whole values: `if_unsigned` or `if_signed` as they all fit in a word, or SpvOpNop. */
static IrOp by_operands(const Narrower *n, const IrValue *inst, IrOp if_unsigned, IrOp if_signed)
{
    Range range = range_of_operands(n, inst);
    if (fits_unsigned(range))
        return if_unsigned;
    return fits_signed(range) ? if_signed : SpvOpNop;
}

static IrOp word_shift(const Narrower *n, const IrValue *inst)
{
    Range amount = operand_range(n, inst, 1);
    if (amount.low < 0 || amount.high >= LIMB_BITS)
        return SpvOpNop;
    if (inst->op == SpvOpShiftLeftLogical)
        return inst->op;
    return by_operands(n, inst, SpvOpShiftRightLogical, inst->op == SpvOpShiftRightLogical ? SpvOpNop : inst->op);
}

/* The opcode that gives the low half of inst's result from the low halves of its operands, or SpvOpNop. */
static IrOp word_op(const Narrower *n, const IrValue *inst)
{
    IrOp op = inst->op;
    switch (op) {
    case SpvOpPhi:
    case SpvOpSelect:
    case SpvOpSNegate:
    case SpvOpIAdd:
    case SpvOpISub:
    case SpvOpIMul:
    case SpvOpNot:
    case SpvOpBitwiseAnd:
    case SpvOpBitwiseOr:
    case SpvOpBitwiseXor:
        return op;
    case SpvOpUConvert:
    case SpvOpSConvert:
        return is_extension(inst) || inst->type->bits <= LIMB_BITS ? op : SpvOpNop;
    case SpvOpShiftLeftLogical:
    case SpvOpShiftRightLogical:
    case SpvOpShiftRightArithmetic:
        return word_shift(n, inst);
    case SpvOpUDiv:
    case SpvOpUMod:
    case SpvOpConvertUToF:
        return by_operands(n, inst, op, SpvOpNop);
    case SpvOpSDiv:
    case SpvOpSRem: {
        /* On words, the most negative value over -1 would overflow. */
        bool safe = operand_range(n, inst, 0).low > INT32_MIN || operand_range(n, inst, 1).low >= 0;
        return by_operands(n, inst, op == SpvOpSDiv ? SpvOpUDiv : SpvOpUMod, safe ? op : SpvOpNop);
    }
    case SpvOpConvertSToF:
        return by_operands(n, inst, SpvOpConvertUToF, op);
    /* Extending the sign keeps the unsigned order too. */
    case SpvOpSwitch:
    case SpvOpIEqual:
    case SpvOpINotEqual:
    case SpvOpULessThan:
    case SpvOpULessThanEqual:
    case SpvOpUGreaterThan:
    case SpvOpUGreaterThanEqual:
    case SpvOpSLessThan:
    case SpvOpSLessThanEqual:
    case SpvOpSGreaterThan:
    case SpvOpSGreaterThanEqual:
        return by_operands(n, inst, ir_op_unsigned_comparison(op), op);
    default:
        return SpvOpNop;
    }
}

/* ---- What must stay wide ---- */

static bool stays_wide(const Narrower *n, const IrValue *inst)
{
    if (word_op(n, inst) == SpvOpNop)
        return true;
    const Facts *facts = facts_of(n, inst);
    return facts && facts->high_used && !fits_unsigned(facts->range) && !fits_signed(facts->range);
}

static void mark_operands(Narrower *n, const IrValue *inst)
{
    for (uint32_t i = 0; i < inst->operand_count; i++) {
        IrValue *operand = ir_operand(inst, i);
        Facts *facts = facts_of(n, operand);
        if (facts && !facts->high_used) {
            facts->high_used = true;
            if (stays_wide(n, operand))
                VEC_PUSH(n->module->arena, &n->pending, operand);
        }
    }
}

static void mark_wide_values(Narrower *n)
{
    VEC_EACH(i, &n->insts)
        if (word_op(n, n->insts.items[i]) == SpvOpNop)
            mark_operands(n, n->insts.items[i]);
    while (n->pending.count)
        mark_operands(n, VEC_POP(&n->pending));
}

/* ---- Rebuilding. Wide values stay in place until the end, so that their ranges can still be asked for. ---- */

static IrValue *low_half(Narrower *n, IrBuilder *b, IrValue *value)
{
    if (value->type != n->wide)
        return value;
    if (value->op == SpvOpConstant)
        return ir_int(n->module, n->word, ir_signed_value(value));
    const Facts *facts = facts_of(n, value);
    return facts && facts->word ? facts->word : ir_build_resize(b, value, n->word, false);
}

/* The instruction on words. A phi gets its operands later, and a switch is mended in place. */
static IrValue *rebuild(Narrower *n, IrValue *inst)
{
    IrBuilder b = ir_builder_before(inst);
    IrOp op = word_op(n, inst);
    const IrType *type = inst->type == n->wide ? n->word : inst->type;
    if (op == SpvOpPhi)
        return ir_build_phi(&b, type);
    if (op == SpvOpUConvert || op == SpvOpSConvert)
        return ir_build_resize(&b, low_half(n, &b, ir_operand(inst, 0)), type, op == SpvOpSConvert);
    IrValue *narrow = op == SpvOpSwitch ? inst : ir_build_like(&b, inst, type, inst->operands, inst->operand_count);
    narrow->op = op;
    narrow->flags &= ~(uint32_t)(IR_NO_SIGNED_WRAP | IR_NO_UNSIGNED_WRAP);
    b = ir_builder_before(narrow);
    for (uint32_t i = 0; i < narrow->operand_count; i++)
        narrow->operands[i] = low_half(n, &b, ir_operand(narrow, i));
    return narrow;
}

static void complete_phi(Narrower *n, const IrValue *phi, IrValue *word)
{
    for (uint32_t i = 0; i < phi->operand_count; i++) {
        IrBuilder b = ir_builder_before(phi->blocks[i]->last);
        ir_phi_add(n->module, word, low_half(n, &b, ir_operand(phi, i)), phi->blocks[i]);
    }
}

static void retire(Narrower *n, IrValue *inst, IrValue *narrow)
{
    const Facts *facts = facts_of(n, inst);
    if (!facts) {
        if (narrow != inst)
            ir_replace(inst, narrow);
    } else if (!facts->high_used) {
        ir_remove(inst);
    } else {
        IrBuilder b = ir_builder_after(inst);
        ir_replace(inst, ir_build_resize(&b, narrow, n->wide, !fits_unsigned(facts->range)));
    }
}

static void rebuild_all(Narrower *n)
{
    IrValue **narrow = ARENA_ARRAY(n->module->arena, IrValue *, n->insts.count);
    VEC_EACH(i, &n->insts) {
        IrValue *inst = n->insts.items[i];
        narrow[i] = stays_wide(n, inst) ? NULL : rebuild(n, inst);
        if (inst->type == n->wide)
            facts_of(n, inst)->word = narrow[i];
    }
    VEC_EACH(i, &n->insts)
        if (narrow[i] && n->insts.items[i]->op == SpvOpPhi)
            complete_phi(n, n->insts.items[i], narrow[i]);
    VEC_EACH(i, &n->insts)
        if (narrow[i])
            retire(n, n->insts.items[i], narrow[i]);
}

static bool touches_wide(const Narrower *n, const IrValue *inst)
{
    for (uint32_t i = 0; i < inst->operand_count; i++)
        if (ir_operand(inst, i)->type == n->wide)
            return true;
    return inst->type == n->wide;
}

static void find_ranges(Narrower *n, IrFunction *function)
{
    n->insts.count = 0;
    ir_analyse_flow(function);
    IR_EACH_BLOCK(block, function)
        IR_EACH_INST(inst, block) {
            if (!touches_wide(n, inst))
                continue;
            VEC_PUSH(n->module->arena, &n->insts, inst);
            if (inst->type == n->wide) {
                Facts facts = { .range = find_range(n, inst) };
                ir_set_note(n->module, inst, arena_copy(n->module->arena, &facts, sizeof facts));
            }
        }
}

static uint64_t largest_magnitude(Range range, bool is_signed)
{
    if (range.low >= 0)
        return (uint64_t)range.high;
    uint64_t below = -(uint64_t)range.low, above = (uint64_t)larger(range.high, 0);
    if (!is_signed)
        return UINT64_MAX;
    return below > above ? below : above;
}

/* Of the divisions that words cannot do as they stand. Last to first, which keeps the ranges of their operands. */
static bool shorten_divisions(Narrower *n)
{
    bool found = false;
    for (uint32_t i = n->insts.count; i--;) {
        IrValue *inst = n->insts.items[i];
        bool is_signed = inst->op == SpvOpSDiv || inst->op == SpvOpSRem;
        if ((!is_signed && inst->op != SpvOpUDiv && inst->op != SpvOpUMod) || word_op(n, inst) != SpvOpNop)
            continue;
        integer_shorten_division(inst, largest_magnitude(operand_range(n, inst, 0), is_signed),
                                 largest_magnitude(operand_range(n, inst, 1), is_signed));
        found = true;
    }
    return found;
}

static void narrow_function(Narrower *n, IrFunction *function)
{
    find_ranges(n, function);
    if (shorten_divisions(n)) {
        ir_clear_notes(n->module);
        find_ranges(n, function);
    }
    mark_wide_values(n);
    rebuild_all(n);
}

void lower_narrow(IrModule *module)
{
    Narrower n = { .module = module, .wide = ir_type_int(module, 64), .word = ir_type_int(module, LIMB_BITS) };
    ir_clear_notes(module);
    IR_EACH_FUNCTION(function, module)
        narrow_function(&n, function);
}
