/* Makes direct those calls through pointers that inlining has shown to have one target, as when a function is passed to
 * a reduction. It requires simplified IR, and leaves it so. */
#include "backend/builtins/builtin.h"
#include "backend/cuda/cuda.h"

static bool fits(const IrValue *call, const IrFunction *callee)
{
    bool fit =
        !callee->kernel && call->type == callee->value.type && call->operand_count == callee->parameters.count + 1;
    for (uint32_t i = 1; fit && i < call->operand_count; i++)
        fit = ir_operand(call, i)->type == callee->parameters.items[i - 1]->type;
    return fit;
}

static bool make_calls_direct(IrModule *module)
{
    bool changed = false;
    IR_EACH_FUNCTION(function, module)
        IR_EACH_FUNCTION_INST(inst, function) {
            if (inst->op != SpvOpFunctionPointerCallINTEL)
                continue;
            IrValue *callee = builtin_function(ir_operand(inst, 0));
            if (callee->op != SpvOpFunction || !fits(inst, ir_as_function(callee)))
                continue;
            inst->op = SpvOpFunctionCall;
            inst->operands[0] = callee;
            changed = true;
        }
    return changed;
}

void cuda_direct_calls(IrModule *module)
{
    enum { MOST_ROUNDS = 8 };
    for (int round = 0; round < MOST_ROUNDS && cuda_is_used(module) && make_calls_direct(module); round++) {
        IR_EACH_FUNCTION(function, module)
            ir_remove_dead_code(function);
        builtins_resolve(module);
        opt_inline(module);
        opt_promote(module);
        opt_simplify(module);
    }
}
