/* Reports what a CUDA kernel reaches and kiln cannot compile. It requires simplified IR, so that code which never runs
 * and calls that have become direct pass. */
#include <string.h>

#include "backend/cuda/cuda.h"

/* kiln's headers declare such functions under a symbol that ends in the message. */
#define REFUSED_PREFIX "__kiln_refused:"

static bool uses_heap(const char *symbol)
{
    /* The C++ ABI's operators new, new[], delete and delete[]. */
    static const char operators[][5] = { "_Znw", "_Zna", "_Zdl", "_Zda" };
    for (size_t i = 0; i < COUNT_OF(operators); i++)
        if (strncmp(symbol, operators[i], strlen(operators[i])) == 0)
            return true;
    return strcmp(symbol, "malloc") == 0 || strcmp(symbol, "free") == 0;
}

static void check_call(IrModule *module, const IrValue *call)
{
    const IrValue *callee = &ir_callee(call)->value;
    if (callee->linkage != IR_IMPORT)
        return;
    if (strncmp(callee->name, REFUSED_PREFIX, strlen(REFUSED_PREFIX)) == 0)
        ir_error(module, call, "%s", callee->name + strlen(REFUSED_PREFIX));
    if (call->block->function->is_cuda && uses_heap(callee->name))
        ir_error(module, call, "a kernel cannot allocate or free memory; pass it a buffer");
    if (!module->options->create_library && strncmp(callee->name, "_Z", 2) == 0)
        ir_error(module, call, "undefined function '%s'; define it, or add the input that does",
                 ir_source_name(module, callee->name));
}

void cuda_refusals(IrModule *module)
{
    if (!cuda_is_used(module))
        return;
    ir_remove_unused(module);
    IR_EACH_FUNCTION(function, module)
        IR_EACH_FUNCTION_INST(inst, function) {
            if (inst->op == SpvOpFunctionPointerCallINTEL && function->is_cuda)
                ir_error(module, inst,
                         "virtual calls and calls through function pointers are not supported; "
                         "pass the function as a template argument");
            if (inst->op == SpvOpFunctionCall)
                check_call(module, inst);
        }
}
