/* Gives some addresses an offset of zero that a driver cannot see through, where those for CPUs would otherwise keep
 * them across a barrier wrongly or slowly. pinned_loads.c does the same for loads. */
#include "backend/workarounds/workarounds.h"

enum { MOST_STEPS = 8 };

static IrValue *work_dimensions(IrBuilder *b)
{
    return IR_BUILD(b, IR_BUILTIN, ir_type_int(b->module, 32), ir_literal(b->module, SpvBuiltInWorkDim));
}

IrValue *workaround_opaque_zero(IrBuilder *b)
{
    return ir_build_binary_int(b, SpvOpShiftRightLogical, work_dimensions(b), 2);
}

/* The mask keeps several bits, since LLVM turns the bit count of a single one into a shift. */
IrValue *workaround_pocl_zero(IrBuilder *b, uint32_t variant)
{
    return ir_build_binary_int(b, SpvOpBitwiseAnd, work_dimensions(b), UINT32_MAX << (2 + variant % 28));
}

IrValue *workaround_pocl_true(IrBuilder *b, uint32_t variant)
{
    /* LLVM would turn a comparison with 0, 1 or 2 into arithmetic. */
    IrValue *count = ir_build_unary(b, SpvOpBitCount, workaround_pocl_zero(b, variant));
    return ir_build_compare_int(b, SpvOpULessThan, count, 4);
}

/* PoCL saves, for each work-item, an address that two stores share across a barrier, and no longer sees its stride. So
 * each later store gets an address of its own. The note of an address is the barrier before its first store. */
static void renew_address(IrValue *store, IrValue *barrier, uint32_t barriers)
{
    IrValue *address = ir_operand(store, 0);
    if (address->op != IR_OFFSET || !ir_operand(address, 1)->block || address->type->space != SpvStorageClassWorkgroup)
        return;
    IrBuilder b = ir_builder_before(store);
    if (!ir_note(b.module, address))
        ir_set_note(b.module, address, barrier);
    if (ir_note(b.module, address) != barrier)
        store->operands[0] = ir_build_offset(&b, address, address->element, workaround_pocl_zero(&b, barriers));
}

/* PoCL and Intel's runtime keep one value for the whole group across a barrier, if the address is the same for all. */
static void vary_address(IrValue *load)
{
    IrBuilder b = ir_builder_before(load);
    IrValue *address = ir_operand(load, 0);
    if (!load->block->function->is_cuda || address->type->space != SpvStorageClassCrossWorkgroup)
        return;
    IrValue *ids = ir_build_local_id(&b);
    IrValue *zero = workaround_opaque_zero(&b), *id = ir_build_extract(&b, ids, 0);
    for (uint32_t axis = 1; axis < 3; axis++)
        id = ir_build_binary(&b, SpvOpBitwiseOr, id, ir_build_extract(&b, ids, axis));
    zero = ir_build_binary(&b, SpvOpBitwiseAnd, ir_build_resize(&b, id, zero->type, false), zero);
    load->operands[0] = ir_build_offset(&b, address, load->type, zero);
}

static bool is_fixed_place_in_variable(const IrValue *address)
{
    for (int step = 0; step < MOST_STEPS && address->op == IR_OFFSET && !ir_operand(address, 1)->block; step++)
        address = ir_operand(address, 0);
    return address->op == SpvOpVariable && address->type->kind == IR_TYPE_POINTER;
}

/* Intel's runtime gives one work-item another's variable, if its optimiser brings the address of that, or of a part
 * that it has split off, into a phi where a path through a barrier meets one without. The offset counts bytes, since
 * one in whole variables can crash the same runtime's vectoriser. The note of such an address is the one that stands in
 * for it. */
static void hide_variable(IrValue *user, uint32_t index, bool is_at_risk)
{
    IrValue *address = ir_operand(user, index);
    IrModule *module = user->block->function->module;
    if (address->block && (address->op == SpvOpPtrCastToGeneric || address->op == SpvOpConvertPtrToU)) {
        hide_variable(address, 0, is_at_risk);
    } else if (address->op == SpvOpFunctionParameter) {
        ir_set_note(module, address, address); /* for the callers */
    } else if (is_at_risk && address->block && is_fixed_place_in_variable(address)) {
        IrBuilder b = address->op == SpvOpVariable ? ir_builder_at_start(address->block) : ir_builder_after(address);
        const IrType *byte = ir_type_int(module, 8);
        if (!ir_note(module, address))
            ir_set_note(module, address, ir_build_offset(&b, address, byte, workaround_opaque_zero(&b)));
        user->operands[index] = ir_note(module, address);
    }
}

/* Whether the instruction stores the operand or chooses among it and others, or calls a function that does. */
static bool passes_on(const IrModule *module, const IrValue *inst, uint32_t index)
{
    if (inst->op == SpvOpFunctionCall)
        return index && ir_note(module, ir_callee(inst)->parameters.items[index - 1]);
    return inst->op == SpvOpPhi || (index && (inst->op == SpvOpStore || inst->op == SpvOpSelect));
}

/* Returns whether a path through a barrier meets a path without it. A function where one does has a note. */
static bool renew_addresses(IrFunction *function)
{
    IrModule *module = function->module;
    IrValue *barrier = &function->value;
    bool renews = module->options->optimise && target_works_around(module->target, WORKAROUND_LOCAL_STORES);
    bool varies = function->convergence == IR_CONVERGENCE_WORK_GROUP &&
                  target_works_around(module->target, WORKAROUND_VOLATILE_LOADS);
    bool rejoined = false;
    uint32_t barriers = 0;
    uint32_t furthest = 0; /* the last block that an edge so far leads to or comes back from */
    ir_analyse_flow(function);
    IR_EACH_BLOCK(block, function) {
        if (ir_is_loop_header(block) && VEC_LAST(&block->predecessors)->index >= furthest)
            furthest = VEC_LAST(&block->predecessors)->index + 1;
        IR_EACH_INST(inst, block) {
            if (ir_convergence(inst) != IR_CONVERGENCE_NONE) {
                barrier = inst;
                barriers++;
                rejoined |=
                    furthest > block->index || (inst->op == SpvOpFunctionCall && ir_note(module, ir_operand(inst, 0)));
            } else if (inst->op == SpvOpStore && renews) {
                renew_address(inst, barrier, barriers);
            } else if (inst->op == SpvOpLoad && inst->flags & IR_VOLATILE && varies) {
                vary_address(inst);
            }
        }
        for (uint32_t i = 0, count = ir_successor_count(block); i < count; i++)
            if (block->last->blocks[i]->index > furthest)
                furthest = block->last->blocks[i]->index;
    }
    return rejoined;
}

void workaround_opaque_offsets(IrModule *module)
{
    IrFunctions callees_first = ir_analyse_barriers(module);
    ir_clear_notes(module);
    VEC_EACH(at, &callees_first) {
        IrFunction *function = callees_first.items[at];
        bool rejoined = renew_addresses(function);
        if (rejoined)
            ir_set_note(module, &function->value, function);
        if ((rejoined || !function->kernel) && target_works_around(module->target, WORKAROUND_PRIVATE_ADDRESSES))
            IR_EACH_FUNCTION_INST(inst, function)
                for (uint32_t i = 0; i < inst->operand_count; i++)
                    if (passes_on(module, inst, i))
                        hide_variable(inst, i, rejoined);
    }
    ir_clear_notes(module);
}
