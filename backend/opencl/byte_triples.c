/* Computes vectors of three bytes lane by lane. Intel's CPU runtime crashes on their arithmetic with AVX-512, even from
 * source, and its optimiser would undo padding to four lanes. Requires legal vectors and integers. */
#include "backend/passes.h"

enum { LANES = 3 };

static bool is_arithmetic(IrOp op)
{
    return (op >= SpvOpSNegate && op <= SpvOpSMod) || (op >= SpvOpShiftRightLogical && op <= SpvOpNot);
}

static void split(IrValue *inst)
{
    IrBuilder b = ir_builder_before(inst);
    IrValue *lanes[LANES];
    for (uint32_t lane = 0; lane < LANES; lane++) {
        IrValue *operands[2] = { 0 };
        for (uint32_t i = 0; i < inst->operand_count; i++)
            operands[i] = ir_build_extract(&b, ir_operand(inst, i), lane);
        lanes[lane] = ir_build_like(&b, inst, inst->type->element, operands, inst->operand_count);
    }
    ir_replace(inst, ir_build_construct(&b, inst->type, lanes));
}

void opencl_byte_triples(IrModule *module)
{
    const IrType *triple = ir_type_vector(module, ir_type_int(module, 8), LANES);
    IR_EACH_FUNCTION(function, module) {
        IR_EACH_FUNCTION_INST(inst, function) {
            if (inst->type == triple && is_arithmetic(inst->op))
                split(inst);
        }
    }
}
