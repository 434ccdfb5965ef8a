/* Chooses the forms that OpenCL defines for vector accesses, selects of handles and subnormal constants. It follows the
 * legalisers, whose own instructions need this too. */
#include "backend/passes.h"

enum { FLOAT_EXPONENT = 0x7F800000, FLOAT_FRACTION = 0x007FFFFF };

/* The environment specification defines a vector that is aligned only as its lanes for vloadn and vstoren alone, and
 * Intel's CPU runtime loses lanes of a plain store to local memory. */
static void access_by_lanes(IrModule *module, IrValue *access)
{
    bool is_load = access->op == SpvOpLoad;
    const IrType *type = is_load ? access->type : ir_operand(access, 1)->type;
    if (type->kind != IR_TYPE_VECTOR || access->align >= type->align || access->align < type->element->align ||
        access->flags & (IR_VOLATILE | IR_NONTEMPORAL) || access->decorations)
        return;
    if (type->count > 4 && type->count != 8 && type->count != 16)
        return;
    IrBuilder b = ir_builder_before(access);
    IrValue *zero = ir_zero(module, ir_type_size(module));
    IrValue *pointer = ir_operand(access, 0);
    if (is_load) {
        ir_replace(access, IR_BUILD(&b, IR_CL(Vloadn), type, zero, pointer, ir_literal(module, type->count)));
    } else {
        IR_BUILD(&b, IR_CL(Vstoren), access->type, ir_operand(access, 1), zero, pointer);
        ir_remove(access);
    }
}

/* OpSelect takes no event, queue or the like, though OpPhi does. */
static void select_by_branch(IrValue *select)
{
    IrBuilder b = ir_builder_before(select);
    IrIf branch = ir_begin_if(&b, ir_operand(select, 0));
    ir_end_if(&b, &branch);
    ir_replace(select, ir_if_result(&b, &branch, ir_operand(select, 1), ir_operand(select, 2)));
}

/* No module can say -cl-denorms-are-zero. Its constants at least are flushed whether or not the host repeats it. */
static void flush_constants(IrModule *module, IrValue *inst)
{
    for (uint32_t i = 0; i < inst->operand_count; i++) {
        const IrValue *operand = ir_operand(inst, i);
        if (operand->op == SpvOpConstant && operand->type->bits == 32 && !(operand->words[0] & FLOAT_EXPONENT))
            inst->operands[i] = ir_constant(module, operand->type, &(uint64_t){ operand->words[0] & ~FLOAT_FRACTION });
    }
}

void opencl_forms(IrModule *module)
{
    IR_EACH_FUNCTION(function, module) {
        IR_EACH_FUNCTION_INST(inst, function) {
            IrOp op = inst->op;
            if (op == SpvOpLoad || op == SpvOpStore)
                access_by_lanes(module, inst);
            else if (op == SpvOpSelect && inst->type->kind == IR_TYPE_OPAQUE)
                select_by_branch(inst);
            else if (module->options->flush_denormals && (op == SpvOpFAdd || op == SpvOpFSub || op == SpvOpFMul))
                flush_constants(module, inst);
        }
    }
}
