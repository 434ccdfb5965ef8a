/* Avoids the phis and the logic that crash Intel's compiler for GPUs, IGC, and PoCL. */
#include "backend/passes.h"

static bool only_chooses(const IrValue *value)
{
    return value->op == SpvOpPhi || value->op == SpvOpSelect;
}

static bool may_form_address(IrModule *module, const IrType *type)
{
    return type->kind == IR_TYPE_POINTER ? type->space != SpvStorageClassCodeSectionINTEL
                                         : type == ir_type_size(module);
}

/* IGC folds the usual opaque zero, since it knows that there are at most three dimensions, but not at least one. */
static IrValue *add_zero(IrBuilder *b, IrValue *value)
{
    IrValue *dimensions = IR_BUILD(b, IR_BUILTIN, ir_type_int(b->module, 32), ir_literal(b->module, SpvBuiltInWorkDim));
    IrValue *zero = ir_build_binary_int(b, SpvOpShiftRightLogical, ir_build_binary_int(b, SpvOpISub, dimensions, 1), 2);
    /* A pointer may be undefined here. That is null in the translation, and an offset from null crashes Intel's CPU
     * runtime. */
    IrValue *number = ir_build_bitcast(b, value, ir_type_size(b->module));
    number = ir_build_binary(b, SpvOpIAdd, number, ir_build_resize(b, zero, number->type, false));
    return ir_build_bitcast(b, number, value->type);
}

/* IGC follows an address and its index through phis and selects, and its limit on the depth can miss a cycle of them.
 * A rebuilt loop is full of such cycles. Each takes a back edge, so a sum there ends the search. */
void workaround_cut_pointer_cycles(IrFunction *function)
{
    IrModule *module = function->module;
    if (!target_works_around(module->target, WORKAROUND_POINTER_CYCLES))
        return;
    ir_analyse_flow(function);
    IR_EACH_BLOCK(header, function)
        IR_EACH_PHI(phi, header)
            for (uint32_t i = 0; may_form_address(module, phi->type) && i < phi->operand_count; i++) {
                IrBuilder b = ir_builder_before(phi->blocks[i]->last);
                if (phi->blocks[i]->index >= header->index && only_chooses(ir_operand(phi, i)))
                    phi->operands[i] = add_zero(&b, ir_operand(phi, i));
            }
}

/* IGC crashes where two cases of a switch lead straight to one phi. The note of a block is
 * the last branch that was seen to lead to it. */
static void split_repeated_edges(IrFunction *function)
{
    IR_EACH_BLOCK(block, function)
        block->note = NULL;
    IR_EACH_BLOCK(block, function)
        for (uint32_t i = 0, count = ir_successor_count(block); i < count; i++) {
            IrBlock *to = block->last->blocks[i];
            if (to->note == block->last && to->first->op == SpvOpPhi)
                ir_split_edge(block, to);
            to->note = block->last;
        }
}

/* A negation becomes a comparison with true. IGC crashes on a comparison of vectors of bools too, so that compares
 * integers. */
static void rewrite_logic(IrModule *module, IrValue *inst)
{
    IrBuilder b = ir_builder_before(inst);
    bool negates = inst->op == SpvOpLogicalNot;
    IrValue *x = ir_operand(inst, 0), *y = negates ? ir_int(module, inst->type, 1) : ir_operand(inst, 1);
    if (inst->type->kind == IR_TYPE_VECTOR) {
        const IrType *words = ir_type_like(module, inst->type, ir_type_int(module, 32));
        x = ir_build_resize(&b, x, words, false);
        y = ir_build_resize(&b, y, words, false);
        ir_replace(inst, ir_build_compare(&b, inst->op == SpvOpLogicalEqual ? SpvOpIEqual : SpvOpINotEqual, x, y));
    } else if (negates) {
        ir_replace(inst, ir_build_binary(&b, SpvOpLogicalNotEqual, x, y));
    }
}

static bool passes_values_on(const IrValue *inst)
{
    return inst->op == SpvOpPhi || inst->op == SpvOpStore || inst->op == SpvOpFunctionCall ||
           inst->op == SpvOpReturnValue;
}

/* PoCL turns a phi into a variable, and crashes on one that lives across a barrier if its own passes have left it only
 * undefined values. It inlines functions, promotes variables and adds barriers, so any value that is passed on may
 * reach such a phi. Undefined pointers become null when they get their pointees. */
static void define_operands(IrFunction *function)
{
    IR_EACH_FUNCTION_INST(inst, function)
        for (uint32_t i = 0; passes_values_on(inst) && i < inst->operand_count; i++) {
            const IrValue *value = ir_operand(inst, i);
            if (value->op == SpvOpUndef && value->type->kind != IR_TYPE_POINTER && value->type->kind != IR_TYPE_OPAQUE)
                inst->operands[i] = ir_zero(function->module, value->type);
        }
}

/* It follows the last simplification, which would undo it. */
void workaround_phis(IrModule *module)
{
    IR_EACH_FUNCTION(function, module) {
        if (target_works_around(module->target, WORKAROUND_UNDEFINED_PHIS))
            define_operands(function);
        if (target_works_around(module->target, WORKAROUND_REPEATED_EDGES))
            split_repeated_edges(function);
        if (target_works_around(module->target, WORKAROUND_LOGICAL_NOT))
            IR_EACH_FUNCTION_INST(inst, function)
                if (inst->op == SpvOpLogicalNot || inst->op == SpvOpLogicalEqual || inst->op == SpvOpLogicalNotEqual)
                    rewrite_logic(module, inst);
    }
}
