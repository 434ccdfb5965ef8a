/* Folds instructions, shares equal ones, and removes dead code and needless blocks.
 *
 * One sweep in reverse postorder does nearly all of it, since it meets operands before their users and passes over the
 * blocks that a folded branch has cut off. It takes IR at any stage before structured control flow, and leaves it as
 * legal as it was. */
#include "backend/opt/fold.h"
#include "backend/passes.h"

enum { MOST_ROUNDS = 4, FIRST_TABLE = 256 };

typedef struct Simplifier {
    IrModule *module;
    Arena *scratch;
    bool *cut_off; /* by block index */
    bool folded_branch;
    /* The latest pure instruction of each kind, in open addressing. */
    IrValue **table;
    uint32_t table_count, table_capacity;
} Simplifier;

/* ---- Equal instructions ---- */

static bool commutes(const IrValue *inst)
{
    return inst->operand_count == 2 && ir_op_is_commutative(inst->op);
}

/* The order of two operands does not count. */
static uint32_t hash_instruction(const IrValue *inst)
{
    const uint64_t multiplier = 0x9e3779b97f4a7c15;
    uint64_t hash = (uint64_t)inst->op << 32 | inst->type->index;
    for (uint32_t i = 0; i < inst->operand_count; i++) {
        uint64_t id = ir_operand(inst, i)->id;
        hash = (i == 1 ? hash : hash * multiplier) + id * id + id;
    }
    return (uint32_t)(hash * multiplier >> 32);
}

static bool are_equal(const IrValue *a, const IrValue *b)
{
    if (a->op != b->op || a->type != b->type || a->operand_count != b->operand_count || a->element != b->element ||
        a->rounding != b->rounding || a->decorations != b->decorations || ((a->flags ^ b->flags) & IR_SATURATE))
        return false;
    for (uint32_t i = 0; i < a->operand_count; i++)
        if (ir_operand(a, i) != ir_operand(b, i))
            return commutes(a) && ir_operand(a, 0) == ir_operand(b, 1) && ir_operand(a, 1) == ir_operand(b, 0);
    return true;
}

static IrValue **table_slot(const Simplifier *simplifier, const IrValue *inst)
{
    uint32_t mask = simplifier->table_capacity - 1;
    uint32_t at = hash_instruction(inst) & mask;
    while (simplifier->table[at] && !are_equal(simplifier->table[at], inst))
        at = (at + 1) & mask;
    return &simplifier->table[at];
}

static void grow_table(Simplifier *simplifier)
{
    IrValue **old = simplifier->table;
    uint32_t capacity = simplifier->table_capacity;
    simplifier->table_capacity = capacity ? 4 * capacity : FIRST_TABLE;
    simplifier->table = ARENA_ARRAY(simplifier->scratch, IrValue *, simplifier->table_capacity);
    for (uint32_t i = 0; i < capacity; i++)
        if (old[i])
            *table_slot(simplifier, old[i]) = old[i];
}

static void share(Simplifier *simplifier, IrValue *inst)
{
    if (2 * simplifier->table_count >= simplifier->table_capacity)
        grow_table(simplifier);
    IrValue **slot = table_slot(simplifier, inst);
    if (*slot && ir_dominates((*slot)->block, inst->block)) {
        (*slot)->flags &= inst->flags;
        ir_replace(inst, *slot);
        return;
    }
    simplifier->table_count += !*slot;
    *slot = inst;
}

/* ---- Instructions ---- */

/* An operation on constants, or on a Select of constants, as which a bool is widened. */
static IrValue *fold_constants(IrBuilder *b, IrValue *inst)
{
    IrValue *x = ir_operand(inst, 0);
    IrValue *y = inst->operand_count == 2 ? ir_operand(inst, 1) : NULL;
    if (y && !x->block && ir_is_constant(x) && !ir_is_constant(y) && commutes(inst)) {
        inst->operands[0] = y;
        inst->operands[1] = x;
        return inst;
    }
    if (y && (y->block || !ir_is_constant(y)))
        return NULL;
    if (!x->block)
        return ir_is_constant(x) ? fold_evaluate(b->module, inst, x, y) : NULL;
    if (x->op != SpvOpSelect || ir_type_lanes(x->type) != ir_type_lanes(inst->type) ||
        !ir_is_constant(ir_operand(x, 1)) || !ir_is_constant(ir_operand(x, 2)))
        return NULL;
    IrValue *if_true = fold_evaluate(b->module, inst, ir_operand(x, 1), y);
    IrValue *if_false = fold_evaluate(b->module, inst, ir_operand(x, 2), y);
    return if_true && if_false ? ir_build_select(b, ir_operand(x, 0), if_true, if_false) : NULL;
}

static IrValue *apply_rule(IrBuilder *b, IrValue *inst)
{
    switch (inst->op) {
    case SpvOpIAdd:
    case SpvOpISub:
    case SpvOpIMul:
    case SpvOpUDiv:
    case SpvOpSDiv:
    case SpvOpUMod:
    case SpvOpSRem:
    case SpvOpShiftRightLogical:
    case SpvOpShiftRightArithmetic:
    case SpvOpShiftLeftLogical:
    case SpvOpBitwiseOr:
    case SpvOpBitwiseXor:
    case SpvOpBitwiseAnd:
        return fold_arithmetic(b, inst);
    case SpvOpUConvert:
    case SpvOpSConvert:
        return fold_resize(b, inst);
    case SpvOpLogicalEqual:
    case SpvOpLogicalNotEqual:
    case SpvOpLogicalOr:
    case SpvOpLogicalAnd:
    case SpvOpLogicalNot:
        return fold_logic(b, inst);
    case SpvOpSelect:
        return fold_select(b, inst);
    case SpvOpCompositeExtract:
        return fold_extract(b, inst);
    case SpvOpVectorExtractDynamic:
    case SpvOpVectorInsertDynamic:
        return fold_dynamic_lane(b, inst);
    case SpvOpCompositeConstruct:
    case SpvOpCompositeInsert:
    case SpvOpVectorShuffle:
        return fold_assembly(b, inst);
    case SpvOpBitcast:
        return fold_bitcast(b, inst);
    case IR_OFFSET:
        return fold_offset(b, inst);
    case SpvOpGenericCastToPtr:
    case SpvOpGenericCastToPtrExplicit:
    case SpvOpConvertPtrToU:
    case SpvOpConvertUToPtr:
        return fold_pointer_cast(b, inst);
    case SpvOpLoad:
    case SpvOpStore:
    case SpvOpCopyMemorySized:
    case IR_MEMMOVE:
    case IR_MEMSET:
        return fold_access(b, inst);
    default:
        if (ir_op_compares_integers(inst->op))
            return fold_comparison(b, inst);
        return ir_op_is_atomic(inst->op) ? fold_access(b, inst) : NULL;
    }
}

/* Returns the instruction to look at next, which after a fold is the first that the rule built. */
static IrValue *visit(Simplifier *simplifier, IrValue *inst)
{
    IrBuilder b = { simplifier->module, inst->block, inst, inst->location };
    IrValue *previous = inst->previous;
    bool pure = ir_is_pure(inst);
    IrValue *result = NULL;
    if (pure && (inst->operand_count == 1 || inst->operand_count == 2) && ir_operand(inst, 0)->type)
        result = fold_constants(&b, inst);
    if (!result)
        result = apply_rule(&b, inst);
    if (result)
        ir_replace(inst, result);
    else if (pure || (inst->op == SpvOpLoad && ir_operand(inst, 0)->type->space == SpvStorageClassInput))
        share(simplifier, inst);
    if (!result)
        return inst->next;
    return previous ? previous->next : b.block->first;
}

/* ---- Branches and phis ---- */

static void fold_branch(Simplifier *simplifier, IrValue *jump)
{
    if (jump->op != SpvOpBranchConditional && jump->op != SpvOpSwitch)
        return;
    IrValue *selector = ir_operand(jump, 0);
    if (jump->op == SpvOpBranchConditional && selector->op == SpvOpLogicalNot) {
        IrBlock *if_true = jump->blocks[0];
        jump->operands[0] = ir_operand(selector, 0);
        jump->blocks[0] = jump->blocks[1];
        jump->blocks[1] = if_true;
    }
    if (selector->op != SpvOpConstant)
        return;
    uint32_t taken = jump->op == SpvOpBranchConditional && ir_is_zero(selector);
    for (uint32_t i = 1; i < jump->operand_count; i++)
        if (ir_operand(jump, i) == selector)
            taken = i;
    jump->op = SpvOpBranch;
    jump->operand_count = 0;
    jump->blocks[0] = jump->blocks[taken];
    jump->block->function->flow_current = false;
    simplifier->folded_branch = true;
}

/* Of an edge that existed when the sweep began. */
static bool edge_survives(const Simplifier *simplifier, const IrBlock *from, const IrBlock *to)
{
    return !simplifier->cut_off[from->index] && (from->last->op != SpvOpBranch || from->last->blocks[0] == to);
}

static bool is_cut_off(const Simplifier *simplifier, const IrBlock *block)
{
    VEC_EACH(i, &block->predecessors) {
        const IrBlock *from = block->predecessors.items[i];
        if (edge_survives(simplifier, from, block) && !ir_dominates(block, from))
            return false;
    }
    return block->predecessors.count;
}

static void drop_lost_edges(const Simplifier *simplifier, IrValue *phi)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < phi->operand_count; i++)
        if (edge_survives(simplifier, phi->blocks[i], phi->block)) {
            phi->operands[kept] = phi->operands[i];
            phi->blocks[kept++] = phi->blocks[i];
        }
    phi->operand_count = kept;
}

/* The one value that the phi can have, or NULL. */
static IrValue *only_value(IrModule *module, const IrValue *phi)
{
    IrValue *only = NULL;
    bool undefined = false;
    for (uint32_t i = 0; i < phi->operand_count; i++) {
        IrValue *value = ir_operand(phi, i);
        if (value->op == SpvOpUndef)
            undefined = true;
        else if (value != phi && only && value != only)
            return NULL;
        else if (value != phi)
            only = value;
    }
    if (!only || !only->block)
        return only ? only : ir_undef(module, phi->type);
    return only->block->index < phi->block->index && (!undefined || ir_dominates(only->block, phi->block)) ? only
                                                                                                           : NULL;
}

/* The block whose branch an edge comes from, directly or through an empty block. */
static const IrBlock *deciding_block(const IrBlock *from)
{
    return from->first->op == SpvOpBranch && from->predecessors.count == 1 ? from->predecessors.items[0] : from;
}

static bool can_select(const IrType *type)
{
    IrTypeKind kind = ir_type_scalar(type)->kind;
    return kind == IR_TYPE_BOOL || kind == IR_TYPE_INT || kind == IR_TYPE_FLOAT;
}

static IrValue *phi_to_select(IrBuilder *b, const IrValue *phi)
{
    if (phi->operand_count != 2 || !can_select(phi->type))
        return NULL;
    const IrBlock *head = deciding_block(phi->blocks[0]);
    if (head != deciding_block(phi->blocks[1]) || head->last->op != SpvOpBranchConditional ||
        head->index >= phi->block->index)
        return NULL;
    const IrBlock *when_true = head->last->blocks[0] == phi->block ? head : head->last->blocks[0];
    uint32_t first = phi->blocks[0] != when_true;
    return ir_build_select(b, ir_operand(head->last, 0), ir_operand(phi, first), ir_operand(phi, 1 - first));
}

static IrValue *after_phis(const IrBlock *block)
{
    IrValue *inst = block->first;
    while (inst->op == SpvOpPhi)
        inst = inst->next;
    return inst;
}

static void simplify_block(Simplifier *simplifier, IrBlock *block)
{
    IrBuilder b = { simplifier->module, block, after_phis(block), NULL };
    IR_EACH_PHI(phi, block) {
        if (simplifier->folded_branch)
            drop_lost_edges(simplifier, phi);
        b.location = b.before->location;
        IrValue *value = only_value(simplifier->module, phi);
        if (!value)
            value = phi->type->kind == IR_TYPE_POINTER ? fold_generic_choice(&b, phi) : phi_to_select(&b, phi);
        if (value)
            ir_replace(phi, value);
    }
    for (IrValue *inst = after_phis(block); inst != block->last;)
        inst = visit(simplifier, inst);
    fold_branch(simplifier, block->last);
}

/* The phis of loops were judged before their back edges were. Returns whether any has turned out to be constant. */
static bool revisit_phis(Simplifier *simplifier, IrFunction *function)
{
    bool changed = false;
    IR_EACH_BLOCK(block, function) {
        if (simplifier->cut_off[block->index])
            continue;
        IR_EACH_PHI(phi, block) {
            if (simplifier->folded_branch)
                drop_lost_edges(simplifier, phi);
            IrValue *value = only_value(simplifier->module, phi);
            if (!value && phi->type->kind == IR_TYPE_POINTER)
                value = fold_pointer_cycle(phi);
            if (value)
                ir_replace(phi, value);
            changed |= value != NULL;
        }
    }
    return changed;
}

/* Returns whether another round is worth its time. */
static bool simplify_once(IrFunction *function, Arena *scratch)
{
    ir_analyse_flow(function);
    Simplifier simplifier = { .module = function->module, .scratch = scratch };
    simplifier.cut_off = ARENA_ARRAY(scratch, bool, function->block_count);
    IR_EACH_BLOCK(block, function) {
        if (simplifier.folded_branch && is_cut_off(&simplifier, block))
            simplifier.cut_off[block->index] = true;
        else
            simplify_block(&simplifier, block);
    }
    bool again = revisit_phis(&simplifier, function);
    ir_analyse_flow(function);
    ir_remove_dead_code(function);
    if (function->first != function->last && fold_blocks(function, scratch))
        ir_remove_dead_code(function);
    return again;
}

void opt_simplify_function(IrFunction *function)
{
    bool again = true;
    for (int round = 0; again && round < MOST_ROUNDS; round++) {
        Arena scratch = { 0 };
        again = simplify_once(function, &scratch);
        arena_release(&scratch);
    }
}

void opt_simplify(IrModule *module)
{
    IR_EACH_FUNCTION(function, module)
        opt_simplify_function(function);
}
