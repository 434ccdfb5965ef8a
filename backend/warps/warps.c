/* Lowers the functions of CUDA's warps, which have 32 lanes on every device.
 *
 * 1. A kernel that reaches one takes in every function with a collective, and unrolls its short loops. Volatile
 *    accesses to shared memory count as warp functions (volatile.c).
 * 2. Unless guards.c proves that threads only ever meet at the same call, the kernel checks that as it runs, and gets a
 *    general form to go on in (general.c). In what results, threads that reach a call together are all that it needs.
 * 3. All the work-items of a group are led through every warp function (lockstep.c), which then exchanges values
 *    through local memory between barriers (emulate.c).
 * 4. With warps=native, a copy of the kernel uses subgroups instead, in the launches where they are warps (native.c).
 *
 * A CUDA kernel without warp functions needs steps 2 and 3 too, if only some of its threads may reach a barrier. */
#include "backend/warps/warps.h"
#include "backend/cuda/cuda.h"
#include "backend/passes.h"

enum { LARGEST_KERNEL = 1 << 20 }; /* instructions, after inlining */

/* The note of a function with a body. Each field counts what its calls reach too. */
typedef struct Reach {
    const IrValue *warp_function;
    bool reads_id, has_volatile;
    uint64_t size;
} Reach;

static const IrValue *find_warp_function(const IrFunction *function)
{
    IR_EACH_FUNCTION_INST(inst, function)
        if (ir_op_is_warp_function(inst->op))
            return inst;
    return NULL;
}

bool warps_are_used(const IrModule *module)
{
    IR_EACH_FUNCTION(function, module)
        IR_EACH_FUNCTION_INST(inst, function)
            if (ir_op_is_warp_function(inst->op) || warps_is_volatile_in(inst, SpvStorageClassWorkgroup))
                return true;
    return false;
}

static const Reach *reach_of_call(const IrModule *module, const IrValue *inst)
{
    return inst->op == SpvOpFunctionCall ? ir_note(module, ir_operand(inst, 0)) : NULL;
}

static bool must_be_inlined(const IrModule *module, const IrValue *inst)
{
    const Reach *callee = reach_of_call(module, inst);
    return callee && (ir_convergence(inst) != IR_CONVERGENCE_NONE || callee->has_volatile ||
                      (callee->reads_id && module->target->native_warps));
}

static const Reach *find_reach(IrFunction *function)
{
    IrModule *module = function->module;
    Reach *reach = ARENA_NEW(module->arena, Reach);
    IR_EACH_FUNCTION_INST(inst, function) {
        const Reach *callee = reach_of_call(module, inst);
        if (ir_op_is_warp_function(inst->op))
            reach->warp_function = inst;
        else if (callee && callee->warp_function)
            reach->warp_function = callee->warp_function;
        reach->reads_id |= callee ? callee->reads_id : warps_is_work_item_id(inst);
        reach->has_volatile |= callee ? callee->has_volatile
                                      : warps_is_volatile_in(inst, SpvStorageClassWorkgroup) ||
                                            warps_is_volatile_in(inst, SpvStorageClassGeneric);
        if (reach->size <= LARGEST_KERNEL)
            reach->size += must_be_inlined(module, inst) ? callee->size : 1;
    }
    ir_set_note(module, &function->value, reach);
    return reach;
}

/* Inlining puts a body before what followed the call, so a walk from last to first comes to it next. */
static void inline_collectives(IrFunction *kernel)
{
    for (IrValue *inst = kernel->last->last; inst;) {
        IrValue *call = inst->previous;
        if (!call && inst->block->previous)
            call = inst->block->previous->last;
        if (call && must_be_inlined(kernel->module, call))
            opt_inline_call(call);
        else
            inst = call;
    }
}

static IrFunction *copy_kernel(const IrFunction *kernel)
{
    IrFunction *copy = ir_function_clone(kernel);
    copy->value.linkage = IR_INTERNAL;
    VEC_EACH(i, &copy->parameters)
        copy->parameters.items[i]->flags &= ~(uint32_t)IR_BY_VALUE;
    return copy;
}

typedef struct Candidate {
    IrFunction *kernel;
    IrFunction *trial; /* if it has no warp function: a copy, so that it stays as it is unless its barriers diverge */
} Candidate;

typedef Vec(Candidate) Candidates;

static Candidates find_candidates(IrModule *module)
{
    IrFunctions callees_first = ir_analyse_barriers(module);
    Candidates candidates = { 0 };
    ir_clear_notes(module);
    VEC_EACH(i, &callees_first) {
        IrFunction *function = callees_first.items[i];
        const Reach *reach = find_reach(function);
        bool has_barrier = function->is_cuda && function->convergence == IR_CONVERGENCE_WORK_GROUP;
        bool uses_warps = reach->warp_function || reach->has_volatile;
        if (!function->kernel || (!uses_warps && !has_barrier))
            continue;
        if (reach->size > LARGEST_KERNEL)
            ir_error(module, reach->warp_function ? reach->warp_function : &function->value,
                     "inlining the functions with barriers or warp functions takes the kernel '%s' past the limit of "
                     "%d instructions",
                     function->kernel->name, LARGEST_KERNEL);
        warps_copy_written_arguments(function);
        Candidate candidate = { function, uses_warps ? NULL : copy_kernel(function) };
        inline_collectives(candidate.trial ? candidate.trial : function);
        VEC_PUSH(module->arena, &candidates, candidate);
    }
    return candidates;
}

static void tidy(IrFunction *function)
{
    opt_promote_function(function);
    opt_simplify_function(function);
}

static IrFunction *copy_for_subgroups(const IrFunction *kernel, bool is_general)
{
    uint32_t required = kernel->kernel->required_subgroup_size;
    if (!kernel->module->target->native_warps || (required && required != WARP_SIZE) || !find_warp_function(kernel))
        return NULL;
    IrFunction *native = copy_kernel(kernel);
    warps_use_subgroups(native);
    if (warps_lockstep(native) || is_general)
        warps_emulate(native, kernel->kernel);
    return native;
}

/* From here on a call takes the lanes that are there. So an __activemask() that only gave a mask is left unused. */
static void drop_masks(IrFunction *kernel)
{
    IR_EACH_FUNCTION_INST(inst, kernel)
        if (warps_call_waits(inst))
            inst->operands[inst->operand_count - 1] = ir_u32(kernel->module, UINT32_MAX);
    opt_simplify_function(kernel);
}

static void finish(IrFunction *kernel, bool is_general)
{
    workaround_merge_barriers(kernel);
    if (is_general)
        workaround_avoid_regions(kernel);
    IR_EACH_BLOCK(block, kernel)
        block->loop_control &= ~(uint32_t)WARPS_RARE_LOOP;
    tidy(kernel);
}

static void lower_warp_functions(IrFunction *kernel)
{
    tidy(kernel);
    opt_unroll_function(kernel);
    warps_order_volatile(kernel);
    bool is_general = warps_add_general_form(kernel);
    drop_masks(kernel);
    IrFunction *native = copy_for_subgroups(kernel, is_general);
    warps_lockstep(kernel);
    warps_emulate(kernel, kernel->kernel);
    if (native)
        opt_inline_call(warps_choose_form(kernel, native));
    finish(kernel, is_general);
}

static void lower_barriers(IrFunction *kernel, IrFunction *trial)
{
    opt_promote_function(trial);
    bool is_general = warps_add_general_form(trial);
    if (!warps_lockstep(trial) && !is_general)
        return;
    warps_emulate(trial, kernel->kernel);
    kernel->first = kernel->last = NULL;
    IrBuilder b = ir_builder_at_end(ir_block_new(kernel, NULL));
    IrValue *call = ir_build_call(&b, trial, kernel->parameters.items);
    ir_build_return(&b, NULL);
    opt_inline_call(call);
    finish(kernel, is_general);
}

void warps_lower(IrModule *module)
{
    if (!cuda_is_used(module) && !warps_are_used(module))
        return;
    Candidates candidates = find_candidates(module);
    VEC_EACH(i, &candidates) {
        if (candidates.items[i].trial)
            lower_barriers(candidates.items[i].kernel, candidates.items[i].trial);
        else
            lower_warp_functions(candidates.items[i].kernel);
    }
    ir_clear_notes(module);
    ir_remove_unused(module);
    IR_EACH_FUNCTION(function, module) {
        const IrValue *left = find_warp_function(function);
        if (left)
            ir_error(module, left,
                     "a function that uses warps must be called directly from a kernel of the same program, not "
                     "through a pointer or from a library's user");
    }
}
