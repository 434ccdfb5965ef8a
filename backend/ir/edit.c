/* Walking and editing the lists of instructions and blocks. */
#include "backend/ir/builder.h"

static IrValue *first_from(const IrBlock *block)
{
    while (block && !block->first)
        block = block->next;
    return block ? block->first : NULL;
}

IrValue *ir_first_inst(const IrFunction *function)
{
    return first_from(function->first);
}

IrValue *ir_next_inst(const IrValue *inst)
{
    return inst->next ? inst->next : first_from(inst->block->next);
}

uint32_t ir_block_operand_count(const IrValue *inst)
{
    switch (inst->op) {
    case SpvOpBranch:
        return 1;
    case SpvOpBranchConditional:
        return 2;
    case SpvOpSwitch:
    case SpvOpPhi:
        return inst->operand_count;
    default:
        return 0;
    }
}

uint32_t ir_successor_count(const IrBlock *block)
{
    return block->last && block->last->op != SpvOpPhi ? ir_block_operand_count(block->last) : 0;
}

void ir_insert(IrBlock *block, IrValue *before, IrValue *inst)
{
    inst->block = block;
    inst->next = before;
    inst->previous = before ? before->previous : block->last;
    *(inst->previous ? &inst->previous->next : &block->first) = inst;
    *(before ? &before->previous : &block->last) = inst;
    if (!before && ir_op_is_terminator(inst->op))
        block->function->flow_current = false;
}

/* The instruction keeps its block and neighbours, so that a walk that stands on it can go on. */
void ir_remove(IrValue *inst)
{
    IrBlock *block = inst->block;
    IrValue **from_previous = inst->previous ? &inst->previous->next : &block->first;
    if (*from_previous != inst)
        return;
    *from_previous = inst->next;
    *(inst->next ? &inst->next->previous : &block->last) = inst->previous;
    if (!inst->next && ir_op_is_terminator(inst->op))
        block->function->flow_current = false;
    inst->previous = NULL;
}

void ir_replace(IrValue *old, IrValue *new)
{
    new = ir_resolve(new);
    if (old == new)
        return;
    old->replacement = new;
    if (old->block)
        ir_remove(old);
}

void ir_phi_add(IrModule *module, IrValue *phi, IrValue *value, IrBlock *predecessor)
{
    uint32_t count = phi->operand_count;
    if (!phi->capacity_log2 || count >> phi->capacity_log2) {
        do
            phi->capacity_log2++;
        while (count >> phi->capacity_log2);
        size_t capacity = (size_t)1 << phi->capacity_log2;
        IrValue **operands = ARENA_ARRAY(module->arena, IrValue *, capacity);
        IrBlock **blocks = ARENA_ARRAY(module->arena, IrBlock *, capacity);
        for (uint32_t i = 0; i < count; i++) {
            operands[i] = phi->operands[i];
            blocks[i] = phi->blocks[i];
        }
        phi->operands = operands;
        phi->blocks = blocks;
    }
    phi->operands[count] = value;
    phi->blocks[count] = predecessor;
    phi->operand_count++;
}

IrValue *ir_phi_incoming(const IrValue *phi, const IrBlock *predecessor)
{
    for (uint32_t i = 0; i < phi->operand_count; i++)
        if (phi->blocks[i] == predecessor)
            return ir_operand(phi, i);
    return NULL;
}

void ir_phis_rename_predecessor(IrBlock *block, const IrBlock *old, IrBlock *new)
{
    IR_EACH_PHI(phi, block)
        for (uint32_t i = 0; i < phi->operand_count; i++)
            if (phi->blocks[i] == old) {
                phi->blocks[i] = new;
                break;
            }
}

void ir_phis_remove_predecessor(IrBlock *block, const IrBlock *predecessor)
{
    IR_EACH_PHI(phi, block)
        for (uint32_t i = 0; i < phi->operand_count; i++)
            if (phi->blocks[i] == predecessor) {
                phi->operand_count--;
                phi->operands[i] = phi->operands[phi->operand_count];
                phi->blocks[i] = phi->blocks[phi->operand_count];
                break;
            }
}

void ir_redirect(IrBlock *from, const IrBlock *old, IrBlock *new)
{
    for (uint32_t i = 0, count = ir_successor_count(from); i < count; i++)
        if (from->last->blocks[i] == old)
            from->last->blocks[i] = new;
    from->function->flow_current = false;
}

static void link_block(IrBlock *block, IrBlock *after)
{
    IrFunction *function = block->function;
    block->previous = after;
    block->next = after ? after->next : NULL;
    *(after ? &after->next : &function->first) = block;
    *(block->next ? &block->next->previous : &function->last) = block;
    function->flow_current = false;
}

IrBlock *ir_block_new(IrFunction *function, IrBlock *after)
{
    IrBlock *block = ARENA_NEW(function->module->arena, IrBlock);
    block->function = function;
    block->id = function->module->value_count++;
    link_block(block, after ? after : function->last);
    return block;
}

void ir_block_remove(IrBlock *block)
{
    IrFunction *function = block->function;
    *(block->previous ? &block->previous->next : &function->first) = block->next;
    *(block->next ? &block->next->previous : &function->last) = block->previous;
    function->flow_current = false;
}

void ir_block_move(IrBlock *block, IrBlock *after)
{
    ir_block_remove(block);
    block->function = after->function;
    link_block(block, after);
}

IrBlock *ir_split_before(IrValue *inst)
{
    IrBlock *head = inst->block;
    IrBlock *tail = ir_block_new(head->function, head);
    tail->first = inst;
    tail->last = head->last;
    head->last = inst->previous;
    *(inst->previous ? &inst->previous->next : &head->first) = NULL;
    inst->previous = NULL;
    bool entry = head == head->function->first;
    IR_EACH_INST(moved, tail) {
        moved->block = tail;
        if (entry && moved->op == SpvOpVariable && moved != inst) {
            ir_remove(moved);
            ir_insert(head, head->first, moved);
        }
    }
    for (uint32_t i = 0, count = ir_successor_count(tail); i < count; i++)
        ir_phis_rename_predecessor(tail->last->blocks[i], head, tail);
    return head;
}

IrBlock *ir_split_edge(IrBlock *from, IrBlock *to)
{
    IrBlock *middle = ir_block_new(from->function, from);
    IrBuilder b = ir_builder_at_end(middle);
    ir_build_branch(&b, to);
    ir_redirect(from, to, middle);
    ir_phis_rename_predecessor(to, from, middle);
    return middle;
}
