/* Turns into code the initialisers that a module cannot state: those of local memory, and on OpenCL the addresses that
 * close a cycle of variables, since a declaration can name only earlier ones. Addresses within an aggregate go the
 * same way under WORKAROUND_INITIALISER_ADDRESSES. */
#include "backend/passes.h"

static bool is_initialised_local(const IrValue *value)
{
    return value->op == IR_GLOBAL && value->type->space == SpvStorageClassWorkgroup && value->operand_count;
}

static IrValues initialised_locals_of(IrFunction *kernel)
{
    IrModule *module = kernel->module;
    IrFunctions functions = ir_call_order(module, &kernel, 1);
    IrValues locals = { 0 };
    ir_clear_notes(module);
    VEC_EACH(i, &functions)
        IR_EACH_FUNCTION_INST(inst, functions.items[i])
            for (uint32_t j = 0; j < inst->operand_count; j++) {
                IrValue *operand = ir_operand(inst, j);
                if (is_initialised_local(operand) && !ir_note(module, operand)) {
                    ir_set_note(module, operand, operand);
                    VEC_PUSH(module->arena, &locals, operand);
                }
            }
    return locals;
}

/* The first work-item of each group does it, and the others wait. */
static void clear_locals(IrFunction *kernel)
{
    IrModule *module = kernel->module;
    IrValues locals = initialised_locals_of(kernel);
    if (!locals.count)
        return;
    IrBuilder b = ir_builder_at_start(kernel->first);
    IrValue *id = ir_build_local_id(&b);
    IrValue *any = ir_build_extract(&b, id, 0);
    for (uint32_t i = 1; i < 3; i++)
        any = ir_build_binary(&b, SpvOpBitwiseOr, any, ir_build_extract(&b, id, i));
    IrIf branch = ir_begin_if(&b, ir_build_compare_int(&b, SpvOpIEqual, any, 0));
    VEC_EACH(i, &locals) {
        IrValue *local = locals.items[i];
        IrValue *length = ir_int(module, ir_type_size(module), (int64_t)local->element->size);
        IR_BUILD(&b, IR_MEMSET, ir_type_void(module), local, ir_zero(module, ir_type_int(module, 8)), length)->align =
            local->align;
    }
    ir_end_if(&b, &branch);
    IrValue *scope = ir_u32(module, SpvScopeWorkgroup);
    IR_BUILD(&b, SpvOpControlBarrier, ir_type_void(module), scope, scope,
             ir_u32(module, SpvMemorySemanticsSequentiallyConsistentMask | SpvMemorySemanticsWorkgroupMemoryMask));
}

static void lower_locals(IrModule *module)
{
    IrValues locals = { 0 };
    VEC_EACH(i, &module->globals) {
        IrValue *global = module->globals.items[i];
        if (!is_initialised_local(global))
            continue;
        if (!ir_is_zero(ir_operand(global, 0)))
            ir_error(module, NULL, "the local variable '%s' can start only as zero or undefined", global->name);
        VEC_PUSH(module->arena, &locals, global);
    }
    IR_EACH_FUNCTION(function, module)
        if (function->kernel && locals.count)
            clear_locals(function);
    VEC_EACH(i, &locals)
        locals.items[i]->operand_count = 0;
}

/* In a depth-first walk of the initialisers, a value's note is the value until it is done, and then the module. */
typedef struct Cycles {
    IrModule *module;
    IrValues stack;
    IrBuilder stores;    /* its block is NULL until there is one */
    bool defers_members; /* the variable at hand is an aggregate, and the target has the atomics for running once */
} Cycles;

static bool names_open_variable(const Cycles *cycles, const IrValue *expression)
{
    if (expression->op == IR_GLOBAL)
        return (expression->operand_count && ir_note(cycles->module, expression) != cycles->module) ||
               (cycles->defers_members && expression->type->space == SpvStorageClassCrossWorkgroup);
    for (uint32_t i = 0; i < expression->operand_count; i++)
        if (names_open_variable(cycles, ir_operand(expression, i)))
            return true;
    return false;
}

static void defer(Cycles *cycles, IrValue *variable, IrValue *expression, uint64_t offset)
{
    IrModule *module = cycles->module;
    IrBuilder *b = &cycles->stores;
    if (!b->block)
        *b =
            ir_builder_at_end(ir_block_new(ir_function_new(module, "__kiln_close_cycles", ir_type_void(module)), NULL));
    IrValue *pointer = ir_build_offset_bytes(b, variable, (int64_t)offset);
    ir_build_store(b, pointer, ir_build_expression(b, expression), ir_align_at(variable->align, offset));
    variable->flags &= ~(uint32_t)IR_NO_WRITE;
}

/* The part of a variable's initialiser at `offset`, with zeros where it names a variable that is not yet declared. */
static IrValue *without_cycles(Cycles *cycles, IrValue *variable, IrValue *part, uint64_t offset)
{
    IrModule *module = cycles->module;
    if (!names_open_variable(cycles, part))
        return part;
    if (!ir_type_is_aggregate(part->type)) {
        defer(cycles, variable, part, offset);
        return ir_zero(module, part->type);
    }
    IrValue **members = ARENA_ARRAY(module->arena, IrValue *, part->operand_count);
    for (uint32_t i = 0; i < part->operand_count; i++)
        members[i] =
            without_cycles(cycles, variable, ir_operand(part, i), offset + ir_type_member_offset(part->type, i));
    return ir_constant_composite(module, part->type, members);
}

/* `mark` counts the operands that have been entered. */
static void enter(Cycles *cycles, IrValue *value)
{
    if (!value->operand_count || ir_note(cycles->module, value))
        return;
    ir_set_note(cycles->module, value, value);
    value->mark = 0;
    VEC_PUSH(cycles->module->arena, &cycles->stack, value);
}

/* Constant memory cannot be written, so a cycle there is left for the emitter to report. */
static void lower_cycles(IrModule *module)
{
    Cycles cycles = { .module = module };
    bool can_defer = module->globals.count && target_works_around(module->target, WORKAROUND_INITIALISER_ADDRESSES) &&
                     target_has_feature(module->target, FEATURE(__opencl_c_atomic_order_acq_rel)) &&
                     target_has_feature(module->target, FEATURE(__opencl_c_atomic_scope_device));
    ir_clear_notes(module);
    VEC_EACH(i, &module->globals) {
        if (module->globals.items[i]->type->space == SpvStorageClassCrossWorkgroup)
            enter(&cycles, module->globals.items[i]);
        while (cycles.stack.count) {
            IrValue *top = VEC_LAST(&cycles.stack);
            if (top->mark < top->operand_count) {
                enter(&cycles, ir_operand(top, top->mark++));
                continue;
            }
            if (top->op == IR_GLOBAL && top->type->space == SpvStorageClassCrossWorkgroup) {
                cycles.defers_members = can_defer && ir_type_is_aggregate(top->element);
                top->operands[0] = without_cycles(&cycles, top, ir_operand(top, 0), 0);
            }
            ir_set_note(module, VEC_POP(&cycles.stack), module);
        }
    }
    if (!cycles.stores.block)
        return;
    IrFunctions constructors = { 0 };
    VEC_PUSH(module->arena, &constructors, ir_build_return(&cycles.stores, NULL)->block->function);
    builtins_run_once(module, &constructors);
}

void lower_initialisers(IrModule *module)
{
    /* The kernels that a library will serve are not here. */
    if (module->options->create_library)
        return;
    lower_locals(module);
    if (module->target->api == TARGET_OPENCL)
        lower_cycles(module);
}
