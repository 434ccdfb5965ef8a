/* OpenCL has no Private storage class. A global that each work-item has its own copy of becomes a variable of each
 * kernel that reaches it, and a parameter of the functions between the two. */
#include "backend/passes.h"

static bool is_private(const IrValue *value)
{
    return value->op == IR_GLOBAL && value->type->space == SpvStorageClassFunction;
}

/* A function's note. Each private global that it needs, and the value that stands for that inside it. */
typedef struct Needs {
    IrValues globals;
    Map addresses;
} Needs;

static IrValue *address_in(IrFunction *function, IrValue *global)
{
    IrModule *module = function->module;
    Needs *needs = ir_note(module, &function->value);
    IrValue *address = map_get(&needs->addresses, global->id);
    if (address)
        return address;
    if (function->value.linkage != IR_INTERNAL || global->linkage == IR_IMPORT)
        ir_error(module, &function->value, "the work-item's own global '%s' cannot be shared with another module",
                 global->name);
    if (function->address_taken && !function->kernel)
        ir_error(module, &function->value,
                 "the work-item's own global '%s' cannot be passed through a function pointer", global->name);
    if (function->kernel) {
        IrBuilder b = ir_builder_at_end(function->first);
        address = ir_build_variable(&b, global->element);
        address->align = global->align;
    } else {
        address = ir_parameter_new(function, global->type);
    }
    map_set(module->arena, &needs->addresses, global->id, address);
    VEC_PUSH(module->arena, &needs->globals, global);
    return address;
}

static void rewrite_operands(IrFunction *function, IrValue *inst)
{
    IrModule *module = function->module;
    for (uint32_t i = 0; i < inst->operand_count; i++)
        if (is_private(ir_operand(inst, i)))
            inst->operands[i] = address_in(function, ir_operand(inst, i));
    const Needs *callee = inst->op == SpvOpFunctionCall ? ir_note(module, ir_operand(inst, 0)) : NULL;
    if (!callee || !callee->globals.count)
        return;
    IrValues operands = { 0 };
    for (uint32_t i = 0; i < inst->operand_count; i++)
        VEC_PUSH(module->arena, &operands, ir_operand(inst, i));
    VEC_EACH(i, &callee->globals)
        VEC_PUSH(module->arena, &operands, address_in(function, callee->globals.items[i]));
    inst->operands = operands.items;
    inst->operand_count = operands.count;
}

static bool is_plain(const IrValue *constant)
{
    for (uint32_t i = 0; ir_is_constant(constant) && i < constant->operand_count; i++)
        if (!is_plain(ir_operand(constant, i)))
            return false;
    return ir_is_constant(constant);
}

/* A table is copied from constant memory, which the kernels share; it is the global's note. */
static void initialise_variable(IrBuilder *b, IrValue *address, IrValue *global)
{
    IrModule *module = b->module;
    IrValue *value = ir_operand(global, 0);
    IrValue *size = ir_int(module, ir_type_size(module), (int64_t)global->element->size);
    bool is_storable = !ir_type_is_aggregate(value->type) && ir_type_scalar(value->type)->kind != IR_TYPE_BOOL;
    if (ir_is_zero(value)) {
        IrValue *byte = ir_zero(module, ir_type_int(module, 8));
        IR_BUILD(b, IR_MEMSET, ir_type_void(module), address, byte, size)->align = global->align;
    } else if (is_storable || !is_plain(value)) {
        ir_build_store(b, address, ir_build_expression(b, value), global->align);
    } else {
        IrValue *table = ir_note(module, global);
        if (!table) {
            table = ir_global_new(module, SpvStorageClassUniformConstant, global->element, value, global->name);
            table->align = global->align;
            table->flags = IR_NO_WRITE;
            ir_set_note(module, global, table);
        }
        IR_BUILD(b, SpvOpCopyMemorySized, ir_type_void(module), address, table, size)->align = global->align;
    }
}

/* An initialiser may name further private globals, which join the list as it is walked. */
static void initialise(IrFunction *kernel)
{
    const Needs *needs = ir_note(kernel->module, &kernel->value);
    IrBuilder b = ir_builder_at_start(kernel->first);
    VEC_EACH(i, &needs->globals) {
        IrValue *global = needs->globals.items[i];
        if (!global->operand_count)
            continue;
        IrValue *address = address_in(kernel, global);
        IrValue *before = b.before->previous;
        initialise_variable(&b, address, global);
        for (IrValue *inst = before->next; inst != b.before; inst = inst->next)
            rewrite_operands(kernel, inst);
    }
}

void opencl_work_item_globals(IrModule *module)
{
    bool any = false;
    VEC_EACH(i, &module->globals)
        any |= is_private(module->globals.items[i]);
    if (!any)
        return;
    ir_clear_notes(module);
    IrFunctions callees_first = ir_call_order(module, module->functions.items, module->functions.count);
    VEC_EACH(i, &callees_first) {
        IrFunction *function = callees_first.items[i];
        ir_set_note(module, &function->value, ARENA_NEW(module->arena, Needs));
        IR_EACH_FUNCTION_INST(inst, function)
            rewrite_operands(function, inst);
        if (function->kernel)
            initialise(function);
    }
    ir_remove_unused(module);
    VEC_EACH(i, &module->globals)
        if (is_private(module->globals.items[i]))
            ir_error(module, NULL,
                     "a variable that work-items share holds the address of '%s', which is each one's own",
                     module->globals.items[i]->name);
}
