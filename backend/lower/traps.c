/* A trap ends its work-item. In SPIR-V only a kernel's return can do that, so the functions on the way to a trap are
 * inlined. Where that is impossible, CUDA gets an error and other languages return from the function.
 *
 * It requires simplified IR, and leaves it so. */
#include <string.h>

#include "backend/passes.h"

static bool is_trap(const IrValue *inst)
{
    if (inst->op != SpvOpFunctionCall)
        return false;
    const IrValue *callee = &ir_callee(inst)->value;
    return callee->linkage == IR_IMPORT && strcmp(callee->name, "llvm.trap") == 0;
}

/* A function's note is a trap that it reaches. */
static bool calls_trapping_function(const IrModule *module, const IrValue *inst)
{
    return inst->op == SpvOpFunctionCall && ir_note(module, ir_operand(inst, 0));
}

/* Returns whether there is one. */
static bool mark_trapping_functions(IrModule *module)
{
    IrFunctions callees_first = ir_call_order(module, module->functions.items, module->functions.count);
    bool found = false;
    ir_clear_notes(module);
    VEC_EACH(i, &callees_first) {
        IrFunction *function = callees_first.items[i];
        IR_EACH_FUNCTION_INST(inst, function) {
            if (!is_trap(inst) && !calls_trapping_function(module, inst))
                continue;
            found = true;
            ir_set_note(module, &function->value, inst);
            if (!function->kernel)
                function->control =
                    (function->control & ~(uint32_t)SpvFunctionControlDontInlineMask) | SpvFunctionControlInlineMask;
        }
    }
    return found;
}

static void return_at_traps(IrFunction *function)
{
    IrModule *module = function->module;
    const IrType *result = function->value.type;
    IR_EACH_FUNCTION_INST(inst, function) {
        if (function->is_cuda && calls_trapping_function(module, inst))
            ir_error(module, inst, "this function has an assert or a trap, and is too large to inline; use -DNDEBUG");
        if (!is_trap(inst))
            continue;
        if (function->is_cuda && !function->kernel && function->value.linkage != IR_INTERNAL)
            ir_error(module, inst, "a function that a library exports cannot have an assert or a trap; use -DNDEBUG");
        IrBuilder b = ir_builder_at_end(ir_split_before(inst));
        b.location = inst->location;
        ir_build_return(&b, result->kind == IR_TYPE_VOID ? NULL : ir_undef(module, result));
    }
    ir_analyse_flow(function);
}

void lower_traps(IrModule *module)
{
    if (!ir_find_function(module, "llvm.trap") || !mark_trapping_functions(module))
        return;
    opt_inline(module);
    mark_trapping_functions(module);
    IR_EACH_FUNCTION(function, module)
        return_at_traps(function);
    ir_clear_notes(module);
    opt_promote(module);
    opt_simplify(module);
}
