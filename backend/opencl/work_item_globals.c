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
    if (function->kernel) {
        IrBuilder b = ir_builder_at_start(function->first);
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

/* An initialiser may name further private globals, which join the list as it is walked. */
static void initialise(IrFunction *kernel)
{
    const Needs *needs = ir_note(kernel->module, &kernel->value);
    IrBuilder b = ir_builder_at_start(kernel->first);
    VEC_EACH(i, &needs->globals) {
        IrValue *global = needs->globals.items[i];
        if (!global->operand_count)
            continue;
        IrValue *value = ir_operand(global, 0);
        IrValue *address = address_in(kernel, global);
        IrValue *before = b.before->previous;
        if (ir_is_zero(value))
            IR_BUILD(&b, IR_MEMSET, ir_type_void(b.module), address, ir_int(b.module, ir_type_int(b.module, 8), 0),
                     ir_int(b.module, ir_type_size(b.module), (int64_t)global->element->size))
                ->align = global->align;
        else
            ir_build_store(&b, address, ir_build_expression(&b, value), global->align);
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
