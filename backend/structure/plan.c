/* Decides where each block goes in the structured code.
 *
 * A block with one predecessor is an arm of that block's branch. Any other follows the construct of its immediate
 * dominator, or of the loop that hides that: the earliest place where all paths to it have met. The followers of a
 * block stand in reverse postorder. A jump to a follower just runs out of the constructs around it, and if it would
 * then run into another follower on the way, that one is guarded by a flag which only jumps to it set. Breaks,
 * continues and returns are real branches, and so cost no guard. */
#include "backend/structure/structure.h"

/* SPIR-V allows 1,023 levels, but validators and drivers slow down long before. */
enum { DEEPEST_NESTING = 48, PIECE_NESTING = 4 };

static bool is_latch(const StructureNode *node)
{
    return node->block == node->loop->latch;
}

static bool is_header(const StructureNode *node)
{
    return node->block == node->loop->header;
}

/* Orders the followers that can be reached from one place: later siblings are further, and ancestors' further still. */
static uint64_t distance(const StructureNode *follower)
{
    return (uint64_t)(UINT32_MAX - follower->parent->level) << 32 | follower->block->index;
}

static void extend(uint64_t *furthest, uint64_t other)
{
    if (other > *furthest)
        *furthest = other;
}

static void place(Structure *structure, StructureNode *node)
{
    StructureNode *parent = structure_node(node->block->dominator);
    node->is_arm = is_header(node) || (parent->loop == node->loop && node->block->predecessors.count == 1);
    while (!node->is_arm && parent->loop != node->loop)
        parent = structure_node(parent->loop->entry);
    node->parent = parent;
    node->level = parent->level + 1;
    if (!node->is_arm)
        VEC_PUSH(structure->scratch, &parent->followers, node);
}

static void absorb(StructureNode *node, const StructureNode *child)
{
    extend(&node->furthest, child->furthest);
    node->continues |= child->continues;
    node->weight += child->weight;
}

static void follow_edge(StructureNode *node, const StructureNode *to)
{
    if (to->loop != node->loop)
        extend(&node->loop->furthest_exit, distance(to));
    else if (is_latch(to))
        node->continues = true;
    else if (to->is_arm)
        absorb(node, to);
    else
        extend(&node->furthest, distance(to));
}

/* Whether the way from node to `to` ends in a break or a return on every path. */
static bool is_closed(const StructureNode *node, const StructureNode *to)
{
    if (to->loop != node->loop)
        return true;
    return to->is_arm && !to->continues && to->furthest >> 32 <= UINT32_MAX - to->level;
}

/* An arm needs no construct if it is the only way on: that keeps a chain of early exits flat. */
static void hoist_arm(StructureNode *node)
{
    const IrValue *jump = node->block->last;
    if (jump->op == SpvOpBranch) {
        structure_node(jump->blocks[0])->is_arm = false;
        return;
    }
    if (jump->op != SpvOpBranchConditional || node->followers.count)
        return;
    StructureNode *arms[] = { structure_node(jump->blocks[0]), structure_node(jump->blocks[1]) };
    bool may[] = { arms[0]->is_arm && is_closed(node, arms[1]), arms[1]->is_arm && is_closed(node, arms[0]) };
    if (may[0] || may[1])
        arms[may[1] && (!may[0] || arms[1]->weight >= arms[0]->weight)]->is_arm = false;
}

/* Its descendants are done. `furthest` becomes the greatest distance that a jump among them runs. */
static void find_guards(StructureNode *node)
{
    IrValue *jump = node->block->last;
    if (jump->op == SpvOpBranchConditional && jump->blocks[0] == jump->blocks[1]) {
        jump->op = SpvOpBranch;
        jump->operand_count = 0;
    }
    for (const IrValue *inst = node->block->first; inst; inst = inst->next)
        node->weight++;
    if (node->opens) {
        node->furthest = node->opens->furthest_exit;
        node->weight += structure_node(node->opens->header)->weight;
    } else {
        for (uint32_t i = 0, count = ir_successor_count(node->block); i < count; i++)
            follow_edge(node, structure_node(jump->blocks[i]));
        hoist_arm(node);
    }
    VEC_EACH(i, &node->followers) {
        StructureNode *follower = node->followers.items[i];
        follower->is_guarded = node->furthest > distance(follower);
        absorb(node, follower);
    }
    node->followers.count = 0;
}

static bool nests(const StructureNode *node)
{
    return node->is_arm || node->is_guarded;
}

/* A tree that would nest too deeply is cut into shallow pieces, which become guarded followers of its root, the anchor.
 * The followers of any block on a deep path move too, since the pieces may jump to them. */
static void limit_nesting(Structure *structure, StructureNode *node)
{
    StructureNode *anchor = is_header(node) ? NULL : node->parent->anchor;
    bool is_deep = node->height > (anchor ? PIECE_NESTING : DEEPEST_NESTING);
    if (anchor && (!node->is_arm || (is_deep && node->parent->nesting - anchor->nesting >= PIECE_NESTING))) {
        node->parent = anchor;
        node->is_arm = false;
        node->is_guarded = true;
    }
    node->nesting = node->parent->nesting + nests(node);
    if (is_deep)
        node->anchor = anchor ? anchor : node;
    if (!node->is_arm)
        VEC_PUSH(structure->scratch, &node->parent->followers, node);
    structure->has_guards |= node->is_guarded;
}

void structure_plan(Structure *structure)
{
    Vec(StructureNode *) nodes = { 0 };
    IR_EACH_BLOCK(block, structure->function)
        if (!is_latch(structure_node(block)))
            VEC_PUSH(structure->scratch, &nodes, structure_node(block));
    for (uint32_t i = 1; i < nodes.count; i++)
        place(structure, nodes.items[i]);
    for (uint32_t i = nodes.count; i--;)
        find_guards(nodes.items[i]);
    for (uint32_t i = nodes.count; --i;) {
        const StructureNode *node = nodes.items[i];
        if (node->parent->height < node->height + nests(node))
            node->parent->height = node->height + nests(node);
    }
    if (nodes.items[0]->height > DEEPEST_NESTING)
        nodes.items[0]->anchor = nodes.items[0];
    for (uint32_t i = 1; i < nodes.count; i++)
        limit_nesting(structure, nodes.items[i]);
}
