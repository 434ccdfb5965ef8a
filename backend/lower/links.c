/* Drops what nothing needs, and reports what is needed but was never defined, unless a library is being made. */
#include "backend/passes.h"

static void check_use(IrModule *module, const IrValue *user, const IrValue *value)
{
    bool is_function = value->op == SpvOpFunction;
    if ((!is_function && value->op != IR_GLOBAL) || value->linkage != IR_IMPORT)
        return;
    module->sink->diagnostic.is_undefined = is_function;
    ir_error(module, user, "undefined %s '%s'; define it, add the input that does, or pass -create-library",
             is_function ? "function" : "variable", ir_source_name(module, value->name));
}

static void check_imports(IrModule *module)
{
    IR_EACH_FUNCTION(function, module)
        IR_EACH_FUNCTION_INST(inst, function)
            if (inst->op == SpvOpFunctionCall && inst->operand_count - 1 > ir_callee(inst)->parameters.count)
                ir_error(module, inst, "'%s' takes a variable number of arguments, which SPIR-V cannot express",
                         ir_source_name(module, ir_callee(inst)->value.name));
}

void lower_check_links(IrModule *module)
{
    ir_remove_unused(module);
    if (module->options->create_library) {
        check_imports(module);
        return;
    }
    IR_EACH_FUNCTION(function, module)
        IR_EACH_FUNCTION_INST(inst, function)
            for (uint32_t i = 0; i < inst->operand_count; i++)
                check_use(module, inst, ir_operand(inst, i));
    VEC_EACH(i, &module->globals)
        check_use(module, NULL, module->globals.items[i]);
    VEC_EACH(i, &module->functions)
        check_use(module, NULL, &module->functions.items[i]->value);
}
