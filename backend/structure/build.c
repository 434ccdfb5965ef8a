/* Moves the instructions into new blocks, as the plan's tree has them. Each new block's note is its loop.
 *
 * `last` says that nothing more of the loop's body follows, so that running out of the constructs is a `continue`. The
 * recursion is as deep as the nesting, which the plan limits. */
#include "backend/structure/structure.h"

typedef struct Builder {
    Structure *structure;
    IrBuilder b; /* its block is NULL where control cannot arrive */
} Builder;

typedef enum Way { WAY_ARM, WAY_BREAK, WAY_CONTINUE, WAY_RUN_ON } Way;

static void build_tree(Builder *builder, StructureNode *node, bool last);

static IrBlock *new_block(const Builder *builder, StructureLoop *loop)
{
    IrBlock *block = ir_block_new(builder->structure->function, NULL);
    block->note = loop;
    return block;
}

/* Returns whether control arrived here. */
static bool leave_for(Builder *builder, IrBlock *to)
{
    if (!builder->b.block)
        return false;
    ir_build_branch(&builder->b, to);
    builder->b.block = NULL;
    return true;
}

static void end_unreachable(Builder *builder)
{
    ir_build(&builder->b, SpvOpUnreachable, ir_type_void(builder->b.module), NULL, 0);
    builder->b.block = NULL;
}

static void resume_at(Builder *builder, IrBlock *merge, bool reached)
{
    builder->b.block = merge;
    if (!reached)
        end_unreachable(builder);
}

static Way way_to(const StructureNode *from, const StructureNode *to, bool last)
{
    if (to->loop != from->loop)
        return WAY_BREAK;
    if (to->block == to->loop->latch)
        return last ? WAY_RUN_ON : WAY_CONTINUE;
    return to->is_arm ? WAY_ARM : WAY_RUN_ON;
}

static void build_jump(Builder *builder, const StructureNode *from, StructureNode *to, bool last)
{
    if (to->is_guarded)
        ir_build_store(&builder->b, to->flag, ir_bool(builder->b.module, true), 0);
    Way way = way_to(from, to, last);
    if (way == WAY_ARM)
        build_tree(builder, to, last);
    else if (way != WAY_RUN_ON)
        leave_for(builder, way == WAY_BREAK ? from->loop->built->merge : from->loop->built->continue_target);
}

static void build_if(Builder *builder, const StructureNode *node, const IrValue *jump, bool last)
{
    IrBuilder *b = &builder->b;
    IrValue *condition = ir_operand(jump, 0);
    StructureNode *to[] = { structure_node(jump->blocks[0]), structure_node(jump->blocks[1]) };
    bool runs_on[] = { way_to(node, to[0], last) == WAY_RUN_ON, way_to(node, to[1], last) == WAY_RUN_ON };
    for (int i = 0; i < 2; i++)
        if (runs_on[i] && to[i]->is_guarded)
            ir_build_store(b, to[i]->flag, i ? ir_build_unary(b, SpvOpLogicalNot, condition) : condition, 0);
    if (runs_on[0] && runs_on[1])
        return;

    IrBlock *merge = new_block(builder, node->loop);
    IrBlock *targets[] = { merge, merge };
    int other = runs_on[0];
    if (runs_on[!other] && way_to(node, to[other], last) == WAY_BREAK && !to[other]->is_guarded) {
        targets[other] = node->loop->built->merge; /* a conditional break needs no construct */
        ir_build_branch_if(b, condition, targets[0], targets[1]);
        b->block = merge;
        return;
    }
    for (int i = 0; i < 2; i++)
        if (!runs_on[i])
            targets[i] = new_block(builder, node->loop);
    ir_build_branch_if(b, condition, targets[0], targets[1])->block->merge = merge;
    bool reached = runs_on[0] || runs_on[1];
    for (int i = 0; i < 2; i++)
        if (!runs_on[i]) {
            b->block = targets[i];
            build_jump(builder, node, to[i], last);
            reached |= leave_for(builder, merge);
        }
    resume_at(builder, merge, reached);
}

/* A case that another falls into has two predecessors, so it is a follower, and no case construct falls through. */
static void build_switch(Builder *builder, const StructureNode *node, IrValue *jump, bool last)
{
    IrBlock *merge = builder->b.block->merge = new_block(builder, node->loop);
    ir_insert(builder->b.block, NULL, jump);
    Vec(struct Case {
        StructureNode *to;
        IrBlock *block;
    }) cases = { 0 };
    bool reached = false;
    for (uint32_t i = 0; i < jump->operand_count; i++) {
        StructureNode *to = structure_node(jump->blocks[i]);
        if (way_to(node, to, last) == WAY_RUN_ON && !to->is_guarded) {
            jump->blocks[i] = merge;
            reached = true;
            continue;
        }
        if (to->case_of != node) {
            to->case_of = node;
            to->case_block = new_block(builder, node->loop);
            VEC_PUSH(builder->structure->scratch, &cases, (struct Case){ to, to->case_block });
        }
        jump->blocks[i] = to->case_block;
    }
    VEC_EACH(i, &cases) {
        builder->b.block = cases.items[i].block;
        build_jump(builder, node, cases.items[i].to, last);
        reached |= leave_for(builder, merge);
    }
    resume_at(builder, merge, reached);
}

/* Returns the terminator, which is in no block now. */
static IrValue *move_instructions(Builder *builder, IrBlock *from)
{
    IrValue *jump = from->last;
    ir_remove(jump);
    if (from != builder->b.block)
        IR_EACH_INST(inst, from) {
            ir_remove(inst);
            ir_insert(builder->b.block, NULL, inst);
        }
    if (jump->location)
        builder->b.location = jump->location;
    return jump;
}

static void build_loop(Builder *builder, StructureLoop *loop)
{
    IrBlock *header = loop->built = new_block(builder, loop);
    IrBlock *body = new_block(builder, loop);
    header->continue_target = new_block(builder, loop);
    header->merge = new_block(builder, loop->parent);
    header->loop_control = loop->header->loop_control;
    header->unroll_count = loop->header->unroll_count;
    leave_for(builder, header);
    builder->b.block = header;
    leave_for(builder, body);
    builder->b.block = body;
    build_tree(builder, structure_node(loop->header), true);
    leave_for(builder, header->continue_target);
    builder->b.block = header->continue_target;
    move_instructions(builder, loop->latch);
    leave_for(builder, header);
    resume_at(builder, header->merge, loop->furthest_exit != 0);
}

static void build_node(Builder *builder, const StructureNode *node, bool last)
{
    IrBuilder *b = &builder->b;
    IrValue *jump = move_instructions(builder, node->block);
    VEC_EACH(i, &node->followers) {
        StructureNode *follower = node->followers.items[i];
        if (follower->is_guarded) {
            follower->flag = ir_build_variable(b, ir_type_bool(b->module));
            ir_build_store(b, follower->flag, ir_bool(b->module, false), 0);
        }
    }
    if (node->opens) {
        build_loop(builder, node->opens);
    } else if (jump->op == SpvOpBranch) {
        build_jump(builder, node, structure_node(jump->blocks[0]), last);
    } else if (jump->op == SpvOpBranchConditional) {
        build_if(builder, node, jump, last);
    } else if (jump->op == SpvOpSwitch) {
        build_switch(builder, node, jump, last);
    } else {
        ir_insert(b->block, NULL, jump);
        b->block = NULL;
    }
}

static void build_guarded(Builder *builder, StructureNode *node, bool last)
{
    IrBuilder *b = &builder->b;
    IrBlock *then = new_block(builder, node->loop);
    IrBlock *merge = b->block->merge = new_block(builder, node->loop);
    ir_build_branch_if(b, ir_build_load(b, ir_type_bool(b->module), node->flag, 0), then, merge);
    b->block = then;
    build_tree(builder, node, last);
    leave_for(builder, merge);
    b->block = merge;
}

/* Only the last follower can be unguarded: some jump to any later one would have to pass it. */
static void build_tree(Builder *builder, StructureNode *node, bool last)
{
    while (node) {
        build_node(builder, node, last && !node->followers.count);
        StructureNode *next = NULL;
        VEC_EACH(i, &node->followers) {
            if (node->followers.items[i]->is_guarded)
                build_guarded(builder, node->followers.items[i], last && i + 1 == node->followers.count);
            else
                next = node->followers.items[i];
        }
        node = next;
    }
}

void structure_build(Structure *structure)
{
    IrBlock *entry = structure->function->first;
    StructureNode *root = structure_node(entry);
    entry->note = &structure->root;
    entry->next = NULL;
    structure->function->last = entry;
    Builder builder = { structure, ir_builder_at_end(entry) };
    build_tree(&builder, root, false);
    if (builder.b.block)
        end_unreachable(&builder);
}
