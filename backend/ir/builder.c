#include "backend/ir/builder.h"

IrBuilder ir_builder_before(IrValue *inst)
{
    return (IrBuilder){ inst->block->function->module, inst->block, inst, inst->location };
}

IrBuilder ir_builder_after(IrValue *inst)
{
    IrBuilder b = ir_builder_before(inst);
    do
        b.before = b.before->next;
    while (b.before && b.before->op == SpvOpPhi);
    return b;
}

IrBuilder ir_builder_at_end(IrBlock *block)
{
    return (IrBuilder){ .module = block->function->module, .block = block };
}

IrBuilder ir_builder_at_start(IrBlock *block)
{
    IrBuilder b = ir_builder_at_end(block);
    b.before = block->first;
    while (b.before && (b.before->op == SpvOpPhi || b.before->op == SpvOpVariable))
        b.before = b.before->next;
    return b;
}

IrValue *ir_build(IrBuilder *b, IrOp op, const IrType *type, IrValue *const *operands, uint32_t count)
{
    IrValue *inst = ir_value_new(b->module, op, type, operands, count);
    inst->location = b->location;
    if (b->before)
        b->block = b->before->block; /* another builder may have split it */
    ir_insert(b->block, b->before, inst);
    return inst;
}

IrValue *ir_build_like(IrBuilder *b, const IrValue *model, const IrType *type, IrValue *const *operands, uint32_t count)
{
    IrValue *inst = ir_build(b, model->op, type, operands, count);
    inst->flags = model->flags;
    inst->rounding = model->rounding;
    inst->decorations = model->decorations;
    uint32_t blocks = ir_block_operand_count(model);
    if (blocks) {
        inst->blocks = arena_copy(b->module->arena, (const void *)model->blocks, blocks * sizeof(IrBlock *));
    } else {
        inst->align = model->align;
        inst->element = model->element;
    }
    return inst;
}

IrValue *ir_build_expression(IrBuilder *b, IrValue *value)
{
    if (value->block || !value->operand_count || value->op == IR_GLOBAL)
        return value;
    IrValue **operands = ARENA_ARRAY(b->module->arena, IrValue *, value->operand_count);
    bool plain = true;
    for (uint32_t i = 0; i < value->operand_count; i++) {
        operands[i] = ir_build_expression(b, ir_operand(value, i));
        plain &= ir_is_constant(operands[i]);
    }
    if (value->op != SpvOpConstantComposite && value->op != SpvOpSpecConstantComposite)
        return ir_build_like(b, value, value->type, operands, value->operand_count);
    return plain ? value : ir_build_construct(b, value->type, operands);
}

IrValue *ir_build_unary(IrBuilder *b, IrOp op, IrValue *x)
{
    return IR_BUILD(b, op, x->type, x);
}

IrValue *ir_build_binary(IrBuilder *b, IrOp op, IrValue *x, IrValue *y)
{
    return IR_BUILD(b, op, x->type, x, y);
}

IrValue *ir_build_binary_int(IrBuilder *b, IrOp op, IrValue *x, int64_t y)
{
    return ir_build_binary(b, op, x, ir_int(b->module, x->type, y));
}

IrValue *ir_build_compare(IrBuilder *b, IrOp op, IrValue *x, IrValue *y)
{
    return IR_BUILD(b, op, ir_type_like(b->module, x->type, ir_type_bool(b->module)), x, y);
}

IrValue *ir_build_compare_int(IrBuilder *b, IrOp op, IrValue *x, int64_t y)
{
    return ir_build_compare(b, op, x, ir_int(b->module, x->type, y));
}

IrValue *ir_build_select(IrBuilder *b, IrValue *condition, IrValue *if_true, IrValue *if_false)
{
    if (condition->type->kind == IR_TYPE_BOOL)
        condition = ir_build_splat(b, condition, ir_type_lanes(if_true->type));
    return IR_BUILD(b, SpvOpSelect, if_true->type, condition, if_true, if_false);
}

IrValue *ir_build_resize(IrBuilder *b, IrValue *x, const IrType *type, bool is_signed)
{
    uint32_t from = ir_type_scalar(x->type)->bits;
    uint32_t to = ir_type_scalar(type)->bits;
    if (from == to)
        return x;
    if (from == 1)
        return ir_build_select(b, x, ir_int(b->module, type, is_signed ? -1 : 1), ir_zero(b->module, type));
    if (to == 1)
        return ir_build_compare_int(b, SpvOpINotEqual, ir_build_binary_int(b, SpvOpBitwiseAnd, x, 1), 0);
    return IR_BUILD(b, is_signed && to > from ? SpvOpSConvert : SpvOpUConvert, type, x);
}

static IrValue *pack_bools(IrBuilder *b, IrValue *bools)
{
    const IrType *type = ir_type_int(b->module, bools->type->count);
    IrValue *bits = ir_zero(b->module, type);
    for (uint32_t i = 0; i < bools->type->count; i++) {
        IrValue *bit = ir_build_resize(b, ir_build_extract(b, bools, i), type, false);
        bits = ir_build_binary(b, SpvOpBitwiseOr, bits, ir_build_binary_int(b, SpvOpShiftLeftLogical, bit, i));
    }
    return bits;
}

static IrValue *unpack_bools(IrBuilder *b, IrValue *bits, const IrType *type)
{
    IrValue **lanes = ARENA_ARRAY(b->module->arena, IrValue *, type->count);
    for (uint32_t i = 0; i < type->count; i++)
        lanes[i] = ir_build_resize(b, ir_build_binary_int(b, SpvOpShiftRightLogical, bits, i), type->element, false);
    return ir_build_construct(b, type, lanes);
}

/* What OpBitcast can take in place of type. */
static const IrType *numeric_form(IrModule *module, const IrType *type)
{
    IrTypeKind kind = ir_type_scalar(type)->kind;
    if (kind == IR_TYPE_POINTER)
        return ir_type_like(module, type, ir_type_size(module));
    return kind == IR_TYPE_BOOL ? ir_type_int(module, ir_type_lanes(type)) : type;
}

IrValue *ir_build_bitcast(IrBuilder *b, IrValue *x, const IrType *type)
{
    if (x->type == type)
        return x;
    const IrType *from = numeric_form(b->module, x->type);
    const IrType *to = numeric_form(b->module, type);
    if (from != x->type)
        x = ir_type_scalar(x->type)->kind == IR_TYPE_BOOL ? pack_bools(b, x) : IR_BUILD(b, SpvOpConvertPtrToU, from, x);
    if (from != to)
        x = IR_BUILD(b, SpvOpBitcast, to, x);
    if (to == type)
        return x;
    return ir_type_scalar(type)->kind == IR_TYPE_BOOL ? unpack_bools(b, x, type)
                                                      : IR_BUILD(b, SpvOpConvertUToPtr, type, x);
}

static bool is_composite(const IrType *type)
{
    return type->kind == IR_TYPE_VECTOR || ir_type_is_aggregate(type);
}

IrValue *ir_build_extract(IrBuilder *b, IrValue *composite, uint32_t index)
{
    if (!is_composite(composite->type))
        return composite;
    const IrType *type = ir_type_member(composite->type, index);
    return IR_BUILD(b, SpvOpCompositeExtract, type, composite, ir_literal(b->module, index));
}

IrValue *ir_build_insert(IrBuilder *b, IrValue *composite, uint32_t index, IrValue *member)
{
    if (!is_composite(composite->type))
        return member;
    return IR_BUILD(b, SpvOpCompositeInsert, composite->type, member, composite, ir_literal(b->module, index));
}

IrValue *ir_build_construct(IrBuilder *b, const IrType *type, IrValue *const *members)
{
    return is_composite(type) ? ir_build(b, SpvOpCompositeConstruct, type, members, type->count) : members[0];
}

IrValue *ir_build_splat(IrBuilder *b, IrValue *scalar, uint32_t lanes)
{
    if (lanes == 1)
        return scalar;
    IrValue *vector = ir_build(b, SpvOpCompositeConstruct, ir_type_vector(b->module, scalar->type, lanes), NULL, lanes);
    for (uint32_t i = 0; i < lanes; i++)
        vector->operands[i] = scalar;
    return vector;
}

IrValue *ir_build_local_id(IrBuilder *b)
{
    return IR_BUILD(b, IR_BUILTIN, ir_type_vector(b->module, ir_type_size(b->module), 3),
                    ir_literal(b->module, SpvBuiltInLocalInvocationId));
}

IrValue *ir_build_variable(IrBuilder *b, const IrType *element)
{
    const IrType *type = ir_type_pointer(b->module, SpvStorageClassFunction, NULL);
    IrValue *variable = ir_value_new(b->module, SpvOpVariable, type, NULL, 0);
    variable->element = element;
    variable->align = element->align;
    variable->location = b->location;
    IrBlock *entry = b->block->function->first;
    ir_insert(entry, entry->first, variable);
    return variable;
}

IrValue *ir_build_load(IrBuilder *b, const IrType *type, IrValue *pointer, uint32_t align)
{
    IrValue *load = IR_BUILD(b, SpvOpLoad, type, pointer);
    load->align = align;
    return load;
}

IrValue *ir_build_store(IrBuilder *b, IrValue *pointer, IrValue *value, uint32_t align)
{
    IrValue *store = IR_BUILD(b, SpvOpStore, ir_type_void(b->module), pointer, value);
    store->align = align;
    return store;
}

IrValue *ir_build_offset(IrBuilder *b, IrValue *pointer, const IrType *element, IrValue *index)
{
    const IrType *size = ir_type_like(b->module, index->type, ir_type_size(b->module));
    if (index->type != size)
        index = index->op == SpvOpConstant ? ir_int(b->module, size, ir_signed_value(index))
                                           : ir_build_resize(b, index, size, true);
    IrValue *offset = IR_BUILD(b, IR_OFFSET, pointer->type, pointer, index);
    offset->element = element;
    offset->flags = IR_IN_BOUNDS;
    return offset;
}

IrValue *ir_build_offset_bytes(IrBuilder *b, IrValue *pointer, int64_t bytes)
{
    if (!bytes)
        return pointer;
    return ir_build_offset(b, pointer, ir_type_int(b->module, 8), ir_int(b->module, ir_type_size(b->module), bytes));
}

uint32_t ir_align_at(uint32_t align, uint64_t offset)
{
    uint64_t bits = (align ? align : 1) | offset;
    return (uint32_t)(bits & -bits);
}

IrValue *ir_build_call(IrBuilder *b, IrFunction *callee, IrValue *const *arguments)
{
    IrValue *call = ir_build(b, SpvOpFunctionCall, callee->value.type, NULL, callee->parameters.count + 1);
    call->operands[0] = &callee->value;
    VEC_EACH(i, &callee->parameters)
        call->operands[i + 1] = arguments[i];
    return call;
}

IrValue *ir_build_phi(IrBuilder *b, const IrType *type)
{
    IrValue *phi = ir_value_new(b->module, SpvOpPhi, type, NULL, 0);
    IrBlock *block = b->before ? b->before->block : b->block;
    IrValue *previous = b->before ? b->before->previous : block->last;
    IrValue *before = previous && previous->op == SpvOpPhi ? b->before : block->first;
    while (before && before->op == SpvOpPhi && before != b->before)
        before = before->next;
    phi->location = b->location;
    ir_insert(block, before, phi);
    return phi;
}

static IrValue *build_jump(IrBuilder *b, IrOp op, uint32_t operand_count)
{
    IrValue *jump = ir_build(b, op, ir_type_void(b->module), NULL, operand_count);
    jump->blocks = ARENA_ARRAY(b->module->arena, IrBlock *, ir_block_operand_count(jump));
    jump->block->function->flow_current = false;
    return jump;
}

IrValue *ir_build_branch(IrBuilder *b, IrBlock *to)
{
    IrValue *jump = build_jump(b, SpvOpBranch, 0);
    jump->blocks[0] = to;
    return jump;
}

IrValue *ir_build_branch_if(IrBuilder *b, IrValue *condition, IrBlock *if_true, IrBlock *if_false)
{
    IrValue *jump = build_jump(b, SpvOpBranchConditional, 1);
    jump->operands[0] = condition;
    jump->blocks[0] = if_true;
    jump->blocks[1] = if_false;
    return jump;
}

IrValue *ir_build_switch(IrBuilder *b, IrValue *selector, IrBlock *otherwise, IrValue *const *labels,
                         IrBlock *const *targets, uint32_t count)
{
    IrValue *jump = build_jump(b, SpvOpSwitch, count + 1);
    jump->operands[0] = selector;
    jump->blocks[0] = otherwise;
    for (uint32_t i = 0; i < count; i++) {
        jump->operands[i + 1] = labels[i];
        jump->blocks[i + 1] = targets[i];
    }
    return jump;
}

IrValue *ir_build_return(IrBuilder *b, IrValue *value)
{
    return ir_build(b, value ? SpvOpReturnValue : SpvOpReturn, ir_type_void(b->module), &value, value != NULL);
}

/* Leaves the cursor at the open end of its block, and returns the block in which the code after it goes on. */
static IrBlock *open_gap(IrBuilder *b)
{
    IrValue *resume = b->before;
    if (!resume)
        return ir_block_new(b->block->function, b->block);
    while (resume->op == SpvOpVariable)
        resume = resume->next;
    b->block = ir_split_before(resume);
    b->before = NULL;
    return resume->block;
}

static void move_to(IrBuilder *b, IrBlock *block, IrValue *before)
{
    b->block = block;
    b->before = before;
}

IrIf ir_begin_if(IrBuilder *b, IrValue *condition)
{
    IrIf branch = { .join = open_gap(b) };
    IrBlock *then = ir_block_new(b->block->function, b->block);
    branch.resume = branch.join->first;
    branch.else_end = b->block;
    ir_build_branch_if(b, condition, then, branch.join);
    move_to(b, then, NULL);
    return branch;
}

void ir_begin_else(IrBuilder *b, IrIf *branch)
{
    IrBlock *otherwise = ir_block_new(b->block->function, b->block);
    branch->then_end = ir_build_branch(b, branch->join)->block;
    branch->in_else = true;
    ir_redirect(branch->else_end, branch->join, otherwise);
    move_to(b, otherwise, NULL);
}

void ir_end_if(IrBuilder *b, IrIf *branch)
{
    *(branch->in_else ? &branch->else_end : &branch->then_end) = ir_build_branch(b, branch->join)->block;
    move_to(b, branch->join, branch->resume);
}

IrValue *ir_if_result(IrBuilder *b, const IrIf *branch, IrValue *from_then, IrValue *from_else)
{
    IrBuilder at_join = { b->module, branch->join, branch->join->first, b->location };
    IrValue *phi = ir_build_phi(&at_join, from_then->type);
    ir_phi_add(b->module, phi, from_then, branch->then_end);
    ir_phi_add(b->module, phi, from_else, branch->else_end);
    return phi;
}

IrLoop ir_begin_loop(IrBuilder *b, IrValue *first, IrValue *limit, IrValue *step)
{
    IrLoop loop = { .step = step, .exit = open_gap(b) };
    loop.resume = loop.exit->first;
    loop.entry = b->block;
    loop.header = ir_block_new(b->block->function, b->block);
    IrBlock *body = ir_block_new(b->block->function, loop.header);
    ir_build_branch(b, loop.header);
    move_to(b, loop.header, NULL);
    loop.index = ir_build_phi(b, first->type);
    ir_phi_add(b->module, loop.index, first, loop.entry);
    ir_build_branch_if(b, ir_build_compare(b, SpvOpULessThan, loop.index, limit), body, loop.exit);
    move_to(b, body, NULL);
    return loop;
}

void ir_end_loop(IrBuilder *b, IrLoop *loop)
{
    IrValue *next = ir_build_binary(b, SpvOpIAdd, loop->index, loop->step);
    loop->latch = ir_build_branch(b, loop->header)->block;
    ir_phi_add(b->module, loop->index, next, loop->latch);
    move_to(b, loop->exit, loop->resume);
}

IrRepeat ir_begin_repeat(IrBuilder *b)
{
    IrRepeat repeat = { .exit = open_gap(b) };
    repeat.resume = repeat.exit->first;
    repeat.body = ir_block_new(b->block->function, b->block);
    repeat.entry = ir_build_branch(b, repeat.body)->block;
    move_to(b, repeat.body, NULL);
    return repeat;
}

void ir_end_repeat(IrBuilder *b, const IrRepeat *repeat, IrValue *done)
{
    ir_build_branch_if(b, done, repeat->exit, repeat->body);
    move_to(b, repeat->exit, repeat->resume);
}

IrRetry ir_begin_retry(IrBuilder *b, IrValue *pointer, const IrType *type, IrValue *scope)
{
    IrValue *first = IR_BUILD(b, SpvOpAtomicLoad, type, pointer, scope, ir_u32(b->module, 0));
    IrRetry retry = { .pointer = pointer, .scope = scope, .loop = ir_begin_repeat(b) };
    retry.old = ir_build_phi(b, type);
    ir_phi_add(b->module, retry.old, first, retry.loop.entry);
    return retry;
}

IrValue *ir_end_retry(IrBuilder *b, const IrRetry *retry, IrValue *desired, IrValue *semantics)
{
    IrValue *found = IR_BUILD(b, SpvOpAtomicCompareExchange, desired->type, retry->pointer, retry->scope, semantics,
                              ir_u32(b->module, 0), desired, retry->old);
    ir_phi_add(b->module, retry->old, found, found->block);
    ir_end_repeat(b, &retry->loop, ir_build_compare(b, SpvOpIEqual, found, retry->old));
    return found;
}
