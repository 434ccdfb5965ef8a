/* Finds a function's edges, dominators and loops, and places its blocks. Nothing here recurses. */
#include "translate/flow.h"

#include "spirv/opcodes.h"

Block *clc_block(Translator *t, uint32_t id)
{
    Block *block = clc_value(t, id)->block;
    if (!block || block->function != t->function)
        clc_invalid(t, "a label is not of this function");
    return block;
}

/* A switch can only be read with the width of its selector, before that is translated. An instruction whose first
 * operand is an integer type has a result of that type, unless its operands start with a literal or it is a hint. */
static void note_width(Translator *t, Instruction inst)
{
    if (inst.count < 3 || inst.op == SpvOpLine || inst.op == SpvOpLoopControlINTEL || inst.words[1] >= t->bound)
        return;
    const Value *type = t->values[inst.words[1]];
    if (type && type->definition.op == SpvOpTypeInt && clc_word(t, type->definition, 2) == 64)
        clc_value(t, inst.words[2])->is_long = true;
}

/* Returns their number. */
static uint32_t find_blocks(Translator *t, const uint32_t *first)
{
    uint32_t count = 0;
    Block *open = NULL;
    for (const uint32_t *at = first; at < t->function->end; at += clc_instruction_at(at).count) {
        Instruction inst = clc_instruction_at(at);
        note_width(t, inst);
        if (inst.op == SpvOpLabel) {
            Value *label = clc_value(t, clc_word(t, inst, 1));
            if (open || label->block)
                clc_invalid(t, "a label is misplaced or defined twice");
            open = label->block = CLC_NEW(t, Block, 1);
            *open = (Block){ .id = label->id, .function = t->function, .first = at + inst.count };
            count++;
        } else if (open && inst.op == SpvOpLoopMerge) {
            open->loop_hint = inst;
        } else if (open && opcode_kind(inst.op) == OPCODE_TERMINATOR) {
            open->branch = inst;
            open = NULL;
        }
    }
    if (open)
        clc_invalid(t, "a block has no branch");
    return count;
}

static uint32_t case_words(Translator *t, Instruction branch)
{
    const Value *selector = clc_value(t, clc_word(t, branch, 1));
    if (selector->definition.op || selector->operand.text)
        return clc_operand(t, branch, 1).type->bits == 64 ? 2 : 1;
    return selector->is_long ? 2 : 1;
}

static void add_edge(Translator *t, Block *from, uint32_t id)
{
    Block *to = clc_block(t, id);
    if (to->edge && to->edge->from == from)
        return;
    to->edge = &from->edges[from->edge_count++];
    *to->edge = (Edge){ from, to };
}

static void find_edges(Translator *t, Block *block)
{
    Instruction branch = block->branch;
    block->edges = CLC_NEW(t, Edge, branch.count / 2 + 1);
    if (branch.op == SpvOpBranch) {
        add_edge(t, block, clc_word(t, branch, 1));
    } else if (branch.op == SpvOpBranchConditional) {
        add_edge(t, block, clc_word(t, branch, 2));
        add_edge(t, block, clc_word(t, branch, 3));
    } else if (branch.op == SpvOpSwitch) {
        uint32_t words = block->case_words = case_words(t, branch);
        for (uint32_t i = 3; i < branch.count; i += words + 1)
            add_edge(t, block, clc_word(t, branch, i + words));
        add_edge(t, block, clc_word(t, branch, 2));
    }
}

/* The last edge is taken first, so that the first one's target comes first in the order. */
static Flow order_blocks(Translator *t, Block *entry, uint32_t count)
{
    Block **stack = CLC_NEW(t, Block *, count), **blocks = CLC_NEW(t, Block *, count);
    uint32_t depth = 0, first = count;
    for (Block *next = entry; next || depth;) {
        if (next && !next->is_seen) {
            next->is_seen = true;
            find_edges(t, stack[depth++] = next);
        }
        Block *top = stack[depth - 1];
        next = top->visited_edges < top->edge_count ? top->edges[top->edge_count - ++top->visited_edges].to : NULL;
        if (!next)
            blocks[--first] = stack[--depth];
    }
    Flow flow = { blocks + first, count - first };
    for (uint32_t i = 0; i < flow.count; i++) {
        Block *block = flow.blocks[i];
        block->order = i + 1;
        for (Edge *edge = block->edges; edge < block->edges + block->edge_count; edge++) {
            edge->next_in = edge->to->in;
            edge->to->in = edge;
        }
    }
    if (entry->in)
        clc_invalid(t, "a branch leads to a function's first block");
    return flow;
}

static Block *common_dominator(Translator *t, Block *a, Block *b)
{
    enum { STEP_COST = 16 }; /* each is likely to miss the cache */
    while (a != b) {
        clc_spend(t, STEP_COST);
        if (a->order > b->order)
            a = a->dominator;
        else
            b = b->dominator;
    }
    return a;
}

/* Given the dominators that the forward edges alone give: whether each other edge returns to one of them. */
static bool is_reducible(const Flow *flow)
{
    for (uint32_t i = flow->count; i-- > 1;)
        flow->blocks[i]->dominator->dominated += ++flow->blocks[i]->dominated;
    for (uint32_t i = 1; i < flow->count; i++) {
        Block *block = flow->blocks[i];
        block->rank = block->dominator->rank + 1 + block->dominator->next_rank;
        block->dominator->next_rank += block->dominated;
    }
    for (uint32_t i = 1; i < flow->count; i++) {
        const Block *block = flow->blocks[i];
        for (const Edge *edge = block->in; edge && edge->from->order >= block->order; edge = edge->next_in)
            if (edge->from->rank - block->rank >= block->dominated)
                return false;
    }
    return true;
}

/* After Cooper, Harvey and Kennedy, "A Simple, Fast Dominance Algorithm". A reducible graph needs only its first
 * round, and a second would take quadratic time on a nest of loops. */
static void find_dominators(Translator *t, Flow *flow)
{
    flow->blocks[0]->dominator = flow->blocks[0];
    for (bool changed = true, is_first = true; changed; is_first = false) {
        changed = false;
        for (uint32_t i = 1; i < flow->count; i++) {
            Block *block = flow->blocks[i], *dominator = NULL;
            for (const Edge *edge = block->in; edge; edge = edge->next_in) {
                clc_spend(t, 1);
                if (edge->from->dominator)
                    dominator = dominator ? common_dominator(t, dominator, edge->from) : edge->from;
            }
            changed |= dominator != block->dominator;
            block->dominator = dominator;
        }
        if (is_first && is_reducible(flow))
            return;
        flow->is_irreducible = true;
    }
}

static Block *outermost(Block *block)
{
    Block *root = block;
    while (root->outer)
        root = root->outer;
    for (Block *next; block != root; block = next) {
        next = block->outer;
        block->outer = root;
    }
    return root;
}

/* Puts a block, or the inner loop that it is known to be in, into the header's loop. */
static void claim(Block *header, Block *block, Block **pending)
{
    block = outermost(block);
    if (block == header)
        return;
    block->loop = block->outer = header;
    block->sibling = *pending;
    *pending = block;
}

/* Inner loops come first. Each is what reaches a back edge without passing its header. */
static void find_loops(Translator *t, const Flow *flow)
{
    for (uint32_t i = flow->count; i-- > 0;) {
        Block *header = flow->blocks[i], *pending = NULL;
        for (const Edge *edge = header->in; edge && edge->from->order >= header->order; edge = edge->next_in) {
            header->is_revisited = true;
            if (!flow->is_irreducible || common_dominator(t, header, outermost(edge->from)) == header) {
                header->is_header = true;
                claim(header, edge->from, &pending);
            }
        }
        while (pending) {
            const Block *block = pending;
            pending = block->sibling;
            for (const Edge *edge = block->in; edge; edge = edge->next_in)
                claim(header, edge->from, &pending);
        }
    }
}

/* The outermost loop that holds the block's dominator and not the block, or NULL. Any loop that holds the block, but
 * for its own, holds its dominator too. */
static Block *left_loop(Translator *t, const Block *block)
{
    Block *left = NULL, *dominator = block->dominator;
    for (Block *loop = dominator->is_header ? dominator : dominator->loop; loop && loop != block->loop;
         loop = loop->loop) {
        clc_spend(t, 1);
        left = loop;
    }
    return left;
}

static void place_blocks(Translator *t, const Flow *flow)
{
    for (uint32_t i = 1; i < flow->count; i++) {
        Block *block = flow->blocks[i];
        const Edge *forward = block->in;
        while (forward->from->order >= block->order)
            forward = forward->next_in;
        block->is_inline = !forward->next_in && (block->is_header || !block->is_revisited);
        block->dominator->has_children = true;
    }
    /* Of several ways out of a loop, those that are a single block stay in their branch, which saves a goto. `outer`
     * now marks a loop that has a later one. */
    for (uint32_t i = 0; i < flow->count; i++)
        flow->blocks[i]->outer = NULL;
    for (uint32_t i = flow->count; i-- > 1;) {
        Block *block = flow->blocks[i], *left = left_loop(t, block);
        if (left && !(left->outer && block->is_inline && !block->has_children)) {
            block->is_inline = false;
            left->outer = block;
        }
    }
    for (uint32_t i = 1; i < flow->count; i++) {
        Block *block = flow->blocks[i], *left = left_loop(t, block);
        Block **list = left ? &left->exits : &block->dominator->merges;
        if (!block->is_inline) {
            block->sibling = *list;
            *list = block;
        }
    }
}

Flow clc_flow(Translator *t, const uint32_t *first)
{
    uint32_t count = find_blocks(t, first);
    Flow flow = order_blocks(t, clc_block(t, clc_word(t, clc_instruction_at(first), 1)), count);
    find_dominators(t, &flow);
    find_loops(t, &flow);
    place_blocks(t, &flow);
    return flow;
}
