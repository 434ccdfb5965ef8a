/* Gives branches the forms that compilers for GPUs do best with.
 *
 * Mesa tests the cases of a switch one after another, and goes on testing after the one that matched. So a switch
 * becomes a balanced tree of ifs. The tree divides the targets rather than the labels: each target keeps one edge, so
 * its work-items arrive together and it needs no guard. */
#include <stdlib.h>

#include "backend/ir/builder.h"
#include "backend/passes.h"

/* A tree has more blocks than a switch, and the validator's time grows with their square. */
enum { FEWEST_LABELS = 3, MOST_LABELS = 256 };

typedef struct Label {
    uint64_t value;
    uint32_t target; /* targets are numbered in the order of their least labels */
    IrBlock *block;
} Label;

typedef struct Tree {
    IrBlock *origin;
    IrValue *selector;
    const SourceLocation *location;
    Label *labels; /* by value, without those that lead to the default */
    IrBlock **targets;
    uint32_t label_count, target_count;
} Tree;

static int compare_labels(const void *left, const void *right)
{
    return ((const Label *)left)->value < ((const Label *)right)->value ? -1 : 1;
}

static Tree read_switch(IrModule *module, const IrValue *jump)
{
    Tree tree = { jump->block, ir_operand(jump, 0), jump->location };
    tree.labels = ARENA_ARRAY(module->arena, Label, jump->operand_count);
    tree.targets = ARENA_ARRAY(module->arena, IrBlock *, jump->operand_count);
    for (uint32_t i = 1; i < jump->operand_count; i++)
        if (jump->blocks[i] != jump->blocks[0])
            tree.labels[tree.label_count++] = (Label){ ir_operand(jump, i)->words[0], .block = jump->blocks[i] };
    qsort(tree.labels, tree.label_count, sizeof *tree.labels, compare_labels);
    for (Label *label = tree.labels; label < tree.labels + tree.label_count; label++) {
        while (label->target < tree.target_count && tree.targets[label->target] != label->block)
            label->target++;
        if (label->target == tree.target_count)
            tree.targets[tree.target_count++] = label->block;
    }
    return tree;
}

/* Adds "the selector is from least to greatest" to a condition, which may be NULL. */
static IrValue *or_in_range(IrBuilder *b, IrValue *condition, IrValue *selector, uint64_t least, uint64_t greatest)
{
    IrValue *test = NULL;
    if (least == greatest) {
        test = ir_build_compare_int(b, SpvOpIEqual, selector, (int64_t)least);
    } else {
        IrValue *distance = ir_build_binary_int(b, SpvOpISub, selector, (int64_t)least);
        test = ir_build_compare_int(b, SpvOpULessThanEqual, distance, (int64_t)(greatest - least));
    }
    return condition ? ir_build_binary(b, SpvOpLogicalOr, condition, test) : test;
}

static IrValue *matches_a_label(IrBuilder *b, const Tree *tree)
{
    IrValue *condition = NULL;
    for (uint32_t first = 0, last = 0; first < tree->label_count; first = ++last) {
        while (last + 1 < tree->label_count && tree->labels[last + 1].value == tree->labels[last].value + 1)
            last++;
        condition = or_in_range(b, condition, tree->selector, tree->labels[first].value, tree->labels[last].value);
    }
    return condition;
}

/* Whether the selector leads to a target before `middle`, given that it leads to one from `first` to before `end`. */
static IrValue *leads_left(IrBuilder *b, const Tree *tree, uint32_t first, uint32_t middle, uint32_t end)
{
    IrValue *condition = NULL;
    const Label *start = NULL, *last = NULL; /* of a run of labels that lead left */
    for (const Label *label = tree->labels; label < tree->labels + tree->label_count; label++) {
        if (label->target < first || label->target >= end)
            continue;
        if (label->target < middle) {
            start = start ? start : label;
            last = label;
        } else if (start) {
            condition = or_in_range(b, condition, tree->selector, condition ? start->value : 0, last->value);
            start = NULL;
        }
    }
    return start ? or_in_range(b, condition, tree->selector, start->value, last->value) : condition;
}

static IrBuilder new_node(const Tree *tree)
{
    IrBuilder b = ir_builder_at_end(ir_block_new(tree->origin->function, tree->origin));
    b.location = tree->location;
    return b;
}

/* Returns the block to which `from` must branch to reach the right one of these targets. */
static IrBlock *build_node(const Tree *tree, IrBlock *from, uint32_t first, uint32_t end)
{
    if (end - first == 1) {
        ir_phis_rename_predecessor(tree->targets[first], tree->origin, from);
        return tree->targets[first];
    }
    uint32_t middle = first + (end - first) / 2;
    IrBuilder b = new_node(tree);
    IrValue *condition = leads_left(&b, tree, first, middle, end);
    IrBlock *left = build_node(tree, b.block, first, middle);
    ir_build_branch_if(&b, condition, left, build_node(tree, b.block, middle, end));
    return b.block;
}

/* Each place where cases meet, as when they fall through, needs a flag that every node of a tree would have to carry.
 */
static bool has_many_joins(const IrBlock *block)
{
    enum { MOST_JOINS = 4 };
    uint32_t joins = 0;
    VEC_EACH(i, &block->dominated)
        joins += block->dominated.items[i]->predecessors.count > 1;
    return joins > MOST_JOINS;
}

static void switch_to_tree(IrModule *module, IrValue *jump)
{
    if (jump->operand_count - 1 > MOST_LABELS || has_many_joins(jump->block))
        return;
    Tree tree = read_switch(module, jump);
    if (tree.label_count < FEWEST_LABELS)
        return;
    IrBuilder b = ir_builder_before(jump);
    IrValue *condition = matches_a_label(&b, &tree);
    ir_build_branch_if(&b, condition, build_node(&tree, b.block, 0, tree.target_count), jump->blocks[0]);
    ir_remove(jump);
}

/* ---- Early returns ---- */

/* fold_blocks() writes a || b as Select(a, true, b). */
static bool is_either(const IrValue *condition)
{
    return condition->op == SpvOpSelect && ir_operand(condition, 1)->op == SpvOpConstant &&
           !ir_is_zero(ir_operand(condition, 1));
}

/* Integer comparisons joined by ||, whose opposite costs no more. */
static bool is_easy_to_negate(const IrValue *condition, int depth)
{
    if (!is_either(condition))
        return ir_op_compares_integers(condition->op);
    return depth > 0 && is_easy_to_negate(ir_operand(condition, 0), depth - 1) &&
           is_easy_to_negate(ir_operand(condition, 2), depth - 1);
}

static IrValue *negate(IrBuilder *b, IrValue *condition)
{
    if (!is_either(condition))
        return ir_build_unary(b, SpvOpLogicalNot, condition);
    IrValue *left = negate(b, ir_operand(condition, 0));
    return ir_build_select(b, left, negate(b, ir_operand(condition, 2)), ir_bool(b->module, false));
}

/* After `if (x >= width || y >= height) return`, a driver runs an empty arm and then inverts the mask of lanes. */
static void invert_early_return(IrValue *jump)
{
    enum { DEEPEST = 4 };
    IrValue *condition = ir_operand(jump, 0);
    IrBlock *exit = jump->blocks[0];
    if (exit->first->op != SpvOpReturn || !is_either(condition) || !is_easy_to_negate(condition, DEEPEST))
        return;
    IrBuilder b = ir_builder_before(jump);
    jump->operands[0] = negate(&b, condition);
    jump->blocks[0] = jump->blocks[1];
    jump->blocks[1] = exit;
    jump->block->function->flow_current = false;
}

/* ---- Shared arms ---- */

/* In `a && b ? x : y`, both tests lead to the arm for y, which would then need a guard. If that arm is empty, each gets
 * its own. */
static void unshare_empty_arm(IrBlock *arm)
{
    enum { MOST_PREDECESSORS = 4 };
    if (arm->first->op != SpvOpBranch || arm->predecessors.count > MOST_PREDECESSORS || ir_is_loop_header(arm))
        return;
    IrBlock *join = arm->first->blocks[0];
    if (join->first->op != SpvOpPhi || join->predecessors.count > MOST_PREDECESSORS || ir_is_loop_header(join))
        return;
    for (uint32_t i = 1; i < arm->predecessors.count; i++) {
        IrBuilder b = ir_builder_at_end(ir_block_new(arm->function, arm));
        ir_build_branch(&b, join);
        ir_redirect(arm->predecessors.items[i], arm, b.block);
        IR_EACH_PHI(phi, join)
            ir_phi_add(b.module, phi, ir_phi_incoming(phi, arm), b.block);
    }
}

void opt_branches(IrModule *module)
{
    if (!module->options->optimise)
        return;
    IR_EACH_FUNCTION(function, module) {
        ir_analyse_flow(function);
        IR_EACH_BLOCK(block, function)
            unshare_empty_arm(block);
        IR_EACH_BLOCK(block, function) {
            if (block->last->op == SpvOpSwitch)
                switch_to_tree(module, block->last);
            else if (block->last->op == SpvOpBranchConditional)
                invert_early_return(block->last);
        }
    }
}
