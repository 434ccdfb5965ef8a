/* Finds the functions that reach a barrier or a group function, themselves or through calls. */
#include "backend/ir/ir.h"

IrConvergence ir_convergence(const IrValue *inst)
{
    if (inst->op == SpvOpFunctionCall)
        return ir_callee(inst)->convergence;
    if (inst->op == SpvOpControlBarrier) {
        uint64_t scope = 0;
        bool subgroup = ir_match_int(ir_operand(inst, 0), &scope) && scope == SpvScopeSubgroup;
        return subgroup ? IR_CONVERGENCE_SUBGROUP : IR_CONVERGENCE_WORK_GROUP;
    }
    return ir_op_is_collective(inst->op) ? IR_CONVERGENCE_SUBGROUP : IR_CONVERGENCE_NONE;
}

IrConvergence ir_block_convergence(const IrBlock *block)
{
    IrConvergence widest = IR_CONVERGENCE_NONE;
    IR_EACH_INST(inst, block) {
        IrConvergence convergence = ir_convergence(inst);
        widest = convergence > widest ? convergence : widest;
    }
    return widest;
}

IrFunctions ir_analyse_barriers(IrModule *module)
{
    IrFunctions callees_first = ir_call_order(module, module->functions.items, module->functions.count);
    VEC_EACH(i, &callees_first) {
        IrFunction *function = callees_first.items[i];
        function->convergence = IR_CONVERGENCE_NONE;
        IR_EACH_BLOCK(block, function) {
            IrConvergence convergence = ir_block_convergence(block);
            if (convergence > function->convergence)
                function->convergence = convergence;
        }
    }
    return callees_first;
}
