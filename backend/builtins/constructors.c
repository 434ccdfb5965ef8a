/* Makes kernels run the constructors of C++ for OpenCL's program-scope objects, which clang leaves in kernels of their
 * own. SPIR-V's Initializer mode asks the driver to, but Vulkan has no such mode and PoCL fails on it.
 *
 * The first work-item to start any kernel constructs the objects. The others wait for it, which cannot hang: it is
 * already running, and no work-item beside it waits before it is done. A library keeps the mode, since the kernels
 * that it will serve are not here. */
#include <string.h>

#include "backend/passes.h"

enum { UNCONSTRUCTED, CONSTRUCTING, CONSTRUCTED };

static bool is_constructor(const IrFunction *function)
{
    static const char prefix[] = "_GLOBAL__";
    return function->kernel && ir_find_annotation(function->execution_modes, SpvExecutionModeInitializer) &&
           strncmp(function->value.name, prefix, strlen(prefix)) == 0;
}

/* The kernel stays, for hosts that launch it as clang's manual tells them to. */
static IrFunction *take_body(IrFunction *kernel)
{
    kernel->execution_modes = NULL;
    IrFunction *body = ir_function_clone(kernel);
    body->value.linkage = IR_INTERNAL;
    kernel->first = kernel->last = NULL;
    IrBuilder b = ir_builder_at_end(ir_block_new(kernel, NULL));
    ir_build_return(&b, NULL);
    return body;
}

static IrValue *semantics(IrModule *module, SpvMemorySemanticsMask order)
{
    return ir_u32(module, order | SpvMemorySemanticsCrossWorkgroupMemoryMask);
}

static IrFunction *build_construct_once(IrModule *module, const IrFunctions *constructors)
{
    const IrType *word = ir_type_int(module, 32);
    IrValue *scope = ir_u32(module, SpvScopeDevice);
    IrValue *acquire = semantics(module, SpvMemorySemanticsAcquireMask);
    IrValue *state = ir_global_new(module, SpvStorageClassCrossWorkgroup, word, ir_u32(module, UNCONSTRUCTED), NULL);
    state->align = word->align;
    IrFunction *function = ir_function_new(module, "__kiln_construct_once", ir_type_void(module));
    IrBlock *entry = ir_block_new(function, NULL);
    IrBlock *claim = ir_block_new(function, NULL);
    IrBlock *construct = ir_block_new(function, NULL);
    IrBlock *join = ir_block_new(function, NULL);
    IrBlock *wait = ir_block_new(function, NULL);
    IrBlock *done = ir_block_new(function, NULL);

    IrBuilder b = ir_builder_at_end(entry);
    IrValue *seen = IR_BUILD(&b, SpvOpAtomicLoad, word, state, scope, acquire);
    ir_build_branch_if(&b, ir_build_compare_int(&b, SpvOpIEqual, seen, CONSTRUCTED), done, claim);

    b = ir_builder_at_end(claim);
    seen = IR_BUILD(&b, SpvOpAtomicUMax, word, state, scope, ir_u32(module, 0), ir_u32(module, CONSTRUCTING));
    ir_build_branch_if(&b, ir_build_compare_int(&b, SpvOpIEqual, seen, UNCONSTRUCTED), construct, join);

    b = ir_builder_at_end(construct);
    VEC_EACH(i, constructors)
        ir_build_call(&b, constructors->items[i], NULL);
    IR_BUILD(&b, SpvOpAtomicStore, ir_type_void(module), state, scope, semantics(module, SpvMemorySemanticsReleaseMask),
             ir_u32(module, CONSTRUCTED));
    ir_build_branch(&b, join);

    b = ir_builder_at_end(join);
    ir_build_branch(&b, wait);

    b = ir_builder_at_end(wait);
    seen = IR_BUILD(&b, SpvOpAtomicLoad, word, state, scope, acquire);
    ir_build_branch_if(&b, ir_build_compare_int(&b, SpvOpIEqual, seen, CONSTRUCTED), done, wait);

    b = ir_builder_at_end(done);
    ir_build_return(&b, NULL);
    return function;
}

void builtins_run_once(IrModule *module, const IrFunctions *constructors)
{
    IrFunction *construct_once = build_construct_once(module, constructors);
    IR_EACH_FUNCTION(function, module) {
        if (function->kernel) {
            IrBuilder b = ir_builder_at_start(function->first);
            ir_build_call(&b, construct_once, NULL);
        }
    }
}

void builtins_constructors(IrModule *module)
{
    IrFunctions constructors = { 0 };
    IR_EACH_FUNCTION(function, module) {
        if (is_constructor(function) && !module->options->create_library)
            VEC_PUSH(module->arena, &constructors, take_body(function));
        else if (!function->kernel && ir_find_annotation(function->execution_modes, SpvExecutionModeInitializer))
            VEC_PUSH(module->arena, &constructors, function);
    }
    if (constructors.count)
        builtins_run_once(module, &constructors);
}
