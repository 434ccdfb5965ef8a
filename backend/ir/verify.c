/* Checks the invariants that ir.h states. It works on a copy, so that checking never changes the output. */
#include "backend/ir/ir.h"

static void expect(IrModule *module, const IrValue *inst, bool holds, const char *rule)
{
    if (!holds)
        ir_fault(module, inst, "broken IR: %s", rule);
}

static bool operands_have_type(const IrValue *inst, uint32_t first, const IrType *type)
{
    for (uint32_t i = first; i < inst->operand_count; i++)
        if (ir_operand(inst, i)->type != type)
            return false;
    return true;
}

static bool is_kind(const IrType *type, IrTypeKind kind)
{
    return ir_type_scalar(type)->kind == kind;
}

static bool is_uniform(const IrValue *inst, IrTypeKind kind)
{
    return is_kind(inst->type, kind) && operands_have_type(inst, 0, inst->type);
}

static bool is_comparison(const IrValue *inst, IrTypeKind kind)
{
    const IrType *type = ir_operand(inst, 0)->type;
    return is_kind(type, kind) && operands_have_type(inst, 0, type) && is_kind(inst->type, IR_TYPE_BOOL) &&
           ir_type_lanes(type) == ir_type_lanes(inst->type);
}

static bool is_conversion(const IrValue *inst, IrTypeKind from, IrTypeKind to)
{
    const IrType *type = ir_operand(inst, 0)->type;
    return is_kind(type, from) && is_kind(inst->type, to) && ir_type_lanes(type) == ir_type_lanes(inst->type);
}

static bool call_matches(const IrValue *call)
{
    const IrFunction *callee = ir_callee(call);
    if (callee->value.op != SpvOpFunction || callee->kernel || call->type != callee->value.type)
        return false;
    uint32_t count = call->operand_count - 1;
    if (callee->first ? count != callee->parameters.count : count < callee->parameters.count)
        return false;
    VEC_EACH(i, &callee->parameters)
        if (ir_operand(call, i + 1)->type != callee->parameters.items[i]->type)
            return false;
    return true;
}

static bool bitcast_matches(const IrType *from, const IrType *to)
{
    /* Vulkan's signed texels are opaque types, since the IR's integers have no sign. */
    if (from->kind == IR_TYPE_OPAQUE || to->kind == IR_TYPE_OPAQUE)
        return true;
    return ir_type_scalar(from)->bits * ir_type_lanes(from) == ir_type_scalar(to)->bits * ir_type_lanes(to) &&
           !is_kind(from, IR_TYPE_BOOL) && !is_kind(to, IR_TYPE_BOOL);
}

static bool access_matches(const IrType *pointer, const IrType *value)
{
    return pointer->kind == IR_TYPE_POINTER &&
           (pointer->element ? pointer->element == value : !is_kind(value, IR_TYPE_BOOL));
}

bool ir_types_fit(const IrValue *inst)
{
    const IrType *first = inst->operand_count ? ir_operand(inst, 0)->type : inst->type;
    IrOp op = inst->op;
    switch (ir_op_kind(op)) {
    case OPCODE_INTEGER_COMPARISON:
        return is_comparison(inst, IR_TYPE_INT);
    case OPCODE_FLOAT_COMPARISON:
        return is_comparison(inst, IR_TYPE_FLOAT);
    case OPCODE_LOGICAL:
        return is_uniform(inst, IR_TYPE_BOOL);
    case OPCODE_INTEGER_ARITHMETIC:
    case OPCODE_SHIFT:
    case OPCODE_BITWISE:
        return is_uniform(inst, IR_TYPE_INT);
    case OPCODE_FLOAT_ARITHMETIC:
        return is_uniform(inst, IR_TYPE_FLOAT);
    default:
        break;
    }
    switch (op) {
    case SpvOpUConvert:
    case SpvOpSConvert:
        return is_conversion(inst, IR_TYPE_INT, IR_TYPE_INT) && first != inst->type;
    case SpvOpConvertFToU:
    case SpvOpConvertFToS:
        return is_conversion(inst, IR_TYPE_FLOAT, IR_TYPE_INT);
    case SpvOpConvertUToF:
    case SpvOpConvertSToF:
        return is_conversion(inst, IR_TYPE_INT, IR_TYPE_FLOAT);
    case SpvOpFConvert:
        return is_conversion(inst, IR_TYPE_FLOAT, IR_TYPE_FLOAT) && first != inst->type;
    case SpvOpBitcast:
        return bitcast_matches(first, inst->type);
    case SpvOpSelect:
        return is_kind(first, IR_TYPE_BOOL) && operands_have_type(inst, 1, inst->type) &&
               ir_type_lanes(first) == ir_type_lanes(inst->type);
    case SpvOpPhi:
        return operands_have_type(inst, 0, inst->type);
    case SpvOpLoad:
        return access_matches(first, inst->type);
    case SpvOpStore:
        return access_matches(first, ir_operand(inst, 1)->type);
    case IR_OFFSET:
        return is_kind(first, IR_TYPE_POINTER) && inst->element && is_kind(ir_operand(inst, 1)->type, IR_TYPE_INT);
    case SpvOpBranchConditional:
        return first->kind == IR_TYPE_BOOL;
    case SpvOpSwitch:
        return first->kind == IR_TYPE_INT && operands_have_type(inst, 0, first);
    case SpvOpReturn:
    case SpvOpReturnValue:
        return first == inst->block->function->value.type;
    case SpvOpFunctionCall:
        return call_matches(inst);
    default:
        return true;
    }
}

/* `mark` is 1 in the instructions passed so far. */
static void check_operands(IrModule *module, const IrValue *inst)
{
    for (uint32_t i = 0; i < inst->operand_count; i++) {
        const IrValue *operand = ir_operand(inst, i);
        if (!operand->block)
            continue;
        const IrBlock *at = inst->op == SpvOpPhi ? inst->blocks[i] : inst->block;
        expect(module, inst, operand->block->function == at->function, "an operand is from another function");
        expect(module, inst, ir_dominates(operand->block, at) && (inst->op == SpvOpPhi || operand->mark),
               "an operand does not dominate its use");
    }
}

static void check_phi(IrModule *module, IrValue *phi)
{
    IrBlock *block = phi->block;
    expect(module, phi, !phi->previous || phi->previous->op == SpvOpPhi, "a phi follows another instruction");
    expect(module, phi, phi->operand_count == block->predecessors.count, "a phi has not one operand per predecessor");
    for (uint32_t i = 0; i < phi->operand_count; i++)
        phi->blocks[i]->note = phi;
    VEC_EACH(i, &block->predecessors)
        expect(module, phi, block->predecessors.items[i]->note == phi, "a phi misses a predecessor");
}

static void check_function(IrModule *module, IrFunction *function)
{
    IR_EACH_BLOCK(block, function)
        expect(module, &function->value, block->last && ir_op_is_terminator(block->last->op),
               "a block has no terminator");
    ir_analyse_flow(function);
    expect(module, &function->value, !function->first->predecessors.count, "the entry block has a predecessor");
    IR_EACH_FUNCTION_INST(inst, function) {
        expect(module, inst, !inst->next || !ir_op_is_terminator(inst->op), "a terminator is inside a block");
        expect(module, inst, inst->op != SpvOpVariable || inst->block == function->first,
               "a variable is outside the entry block");
        if (inst->op == SpvOpPhi)
            check_phi(module, inst);
        check_operands(module, inst);
        expect(module, inst, ir_types_fit(inst), "the types do not fit the opcode");
        inst->mark = 1;
    }
}

IrModule *ir_verify(IrModule *module)
{
    IR_EACH_FUNCTION(function, module)
        IR_EACH_BLOCK(block, function)
            IR_EACH_INST(inst, block)
                expect(module, inst,
                       inst->block == block && block->function == function && !inst->replacement && inst->type,
                       "an instruction is replaced, misplaced or without a type");
    IrModule *copy = ir_module_clone(module, module->arena, module->sink, module->options);
    /* Faults should name the values as a dump does. */
    IR_EACH_FUNCTION(function, module)
        IR_EACH_FUNCTION_INST(inst, function)
            ((IrValue *)copy->copies[inst->id])->id = inst->id;
    IR_EACH_FUNCTION(function, copy)
        check_function(copy, function);
    return copy;
}
