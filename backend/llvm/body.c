/* Imports a function's blocks, phis and branches. */
#include <llvm-c/DebugInfo.h>

#include "backend/llvm/importer.h"

static IrBlock *block_of(Importer *importer, LLVMBasicBlockRef block)
{
    return map_get(&importer->locals, MAP_KEY(block));
}

static void define(Importer *importer, LLVMValueRef source, IrValue *value)
{
    IrValue *forward = map_get(&importer->locals, MAP_KEY(source));
    if (forward)
        ir_replace(forward, value);
    else
        map_set(importer->module->arena, &importer->locals, MAP_KEY(source), value);
}

static IrValue *import_switch(Importer *importer, LLVMValueRef source)
{
    Arena *arena = importer->module->arena;
    unsigned count = LLVMGetNumSuccessors(source) - 1;
    IrValue *selector = import_operand(importer, source, 0);
    IrValue **labels = ARENA_ARRAY(arena, IrValue *, count);
    IrBlock **targets = ARENA_ARRAY(arena, IrBlock *, count);
    if (selector->type->kind == IR_TYPE_BOOL)
        selector = ir_build_resize(&importer->b, selector, ir_type_int(importer->module, 32), false);
    for (unsigned i = 0; i < count; i++) {
        IrValue *label = import_value(importer, LLVMGetSwitchCaseValue(source, i + 1));
        labels[i] = ir_constant(importer->module, selector->type, label->words);
        targets[i] = block_of(importer, LLVMGetSuccessor(source, i + 1));
    }
    return ir_build_switch(&importer->b, selector, block_of(importer, LLVMGetSuccessor(source, 0)), labels, targets,
                           count);
}

static IrValue *import_branch(Importer *importer, LLVMValueRef source)
{
    IrBlock *first = block_of(importer, LLVMGetSuccessor(source, 0));
    IrBlock *second = LLVMIsConditional(source) ? block_of(importer, LLVMGetSuccessor(source, 1)) : first;
    if (first == second)
        return ir_build_branch(&importer->b, first);
    return ir_build_branch_if(&importer->b, import_value(importer, LLVMGetCondition(source)), first, second);
}

/* After a trap, or a call that ends in one, the function returns: a driver would take the check that led here for one
 * that cannot fail, and remove it. */
static IrValue *import_unreachable(IrBuilder *b, LLVMValueRef source)
{
    const IrType *result = b->block->function->value.type;
    LLVMValueRef previous = LLVMGetPreviousInstruction(source);
    if (!previous || !LLVMIsACallInst(previous))
        return ir_build(b, SpvOpUnreachable, ir_type_void(b->module), NULL, 0);
    return ir_build_return(b, result->kind == IR_TYPE_VOID ? NULL : ir_undef(b->module, result));
}

static IrValue *import_instruction(Importer *importer, LLVMValueRef source, LLVMOpcode opcode)
{
    IrBuilder *b = &importer->b;
    switch (opcode) {
    case LLVMPHI:
        return ir_build_phi(b, import_type(importer, LLVMTypeOf(source)));
    case LLVMBr:
        return import_branch(importer, source);
    case LLVMSwitch:
        return import_switch(importer, source);
    case LLVMRet:
        return ir_build_return(b, LLVMGetNumOperands(source) ? import_operand(importer, source, 0) : NULL);
    case LLVMUnreachable:
        return import_unreachable(b, source);
    default:
        return import_operation(importer, source, opcode);
    }
}

/* SPIR-V has no freeze. An undefined operand becomes zero, so that what LLVM froze is not undefined for the driver. */
static void fill_phi(Importer *importer, LLVMValueRef source)
{
    IrValue *phi = import_value(importer, source);
    for (unsigned i = 0, count = LLVMCountIncoming(source); i < count; i++) {
        LLVMValueRef branch = LLVMGetBasicBlockTerminator(LLVMGetIncomingBlock(source, i));
        IrBlock *predecessor = import_value(importer, branch)->block;
        if (predecessor->note == phi)
            continue;
        predecessor->note = phi;
        IrValue *value = import_value(importer, LLVMGetIncomingValue(source, i));
        bool undefined = value->op == SpvOpUndef && value->type->kind != IR_TYPE_OPAQUE;
        ir_phi_add(importer->module, phi, undefined ? ir_zero(importer->module, phi->type) : value, predecessor);
    }
}

static void import_loop_hints(Importer *importer, LLVMValueRef source)
{
    IrValue *branch = import_value(importer, source);
    for (uint32_t i = 0, count = ir_block_operand_count(branch); i < count; i++)
        if (ir_dominates(branch->blocks[i], branch->block))
            import_loop_hint(importer, source, branch->blocks[i]);
}

static void follow_location(Importer *importer, LLVMValueRef inst)
{
    LLVMMetadataRef location = LLVMInstructionGetDebugLoc(inst);
    bool is_full = importer->module->options->debug_info;
    if (is_full)
        import_debug_declarations(importer, inst);
    if (!location || location == importer->last_location)
        return;
    importer->last_location = location;
    if (!is_full)
        importer->b.location = import_location(importer, inst);
    else if (LLVMDILocationGetLine(location))
        importer->b.location = import_debug_location(importer, location);
    else if (!importer->b.location)
        importer->b.location = importer->current->location;
}

void import_body(Importer *importer, LLVMValueRef source, IrFunction *function)
{
    Arena *arena = importer->module->arena;
    Vec(LLVMValueRef) phis = { 0 };
    Vec(LLVMValueRef) annotated_branches = { 0 };
    VEC_EACH(i, &function->parameters)
        map_set(arena, &importer->locals, MAP_KEY(LLVMGetParam(source, i)), function->parameters.items[i]);
    importer->prologue = ir_block_new(function, NULL);
    importer->has_inner_alias_scope = false;
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(source); block; block = LLVMGetNextBasicBlock(block))
        map_set(arena, &importer->locals, MAP_KEY(block), ir_block_new(function, NULL));

    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(source); block; block = LLVMGetNextBasicBlock(block)) {
        importer->b.block = block_of(importer, block);
        for (LLVMValueRef inst = LLVMGetFirstInstruction(block); inst; inst = LLVMGetNextInstruction(inst)) {
            LLVMOpcode opcode = LLVMGetInstructionOpcode(inst);
            follow_location(importer, inst);
            uint32_t first_new = importer->module->value_count;
            IrValue *value = import_instruction(importer, inst, opcode);
            if (!value)
                continue;
            if (opcode == LLVMGetElementPtr && LLVMHasMetadata(inst))
                value = import_pointer_decorations(importer, inst, value);
            if (opcode != LLVMStore)
                define(importer, inst, value);
            if (opcode == LLVMPHI)
                VEC_PUSH(arena, &phis, inst);
            else if (opcode == LLVMBr && LLVMHasMetadata(inst))
                VEC_PUSH(arena, &annotated_branches, inst);
            else if (opcode != LLVMGetElementPtr && value->block && value->id >= first_new && LLVMHasMetadata(inst))
                import_instruction_metadata(importer, inst, value);
        }
    }
    VEC_EACH(i, &phis)
        fill_phi(importer, phis.items[i]);
    if (importer->has_inner_alias_scope)
        IR_EACH_FUNCTION_INST(inst, function)
            ir_drop_alias_scopes(inst);

    /* The prologue becomes the start of the entry block. */
    IrBlock *entry = importer->prologue->next;
    while (importer->prologue->last) {
        IrValue *inst = importer->prologue->last;
        ir_remove(inst);
        ir_insert(entry, entry->first, inst);
    }
    ir_block_remove(importer->prologue);
    ir_analyse_flow(function);
    VEC_EACH(i, &annotated_branches)
        import_loop_hints(importer, annotated_branches.items[i]);
}
