/* Work-item functions, and SPIR-V's built-in variables as calls and as variables. All become IR_BUILTIN. */
#include <string.h>

#include "backend/builtins/builtin.h"
#include "spirv/grammar.h"

#define VARIABLE_PREFIX "__spirv_BuiltIn"

enum { DIMENSIONS = 3, OPENCL_C_2 = 200000 /* as OpSource has it */ };

/* The type that OpenCL gives a variable, or `otherwise` for one that it does not know. */
static const IrType *variable_type(IrModule *module, SpvBuiltIn variable, const IrType *otherwise)
{
    switch (variable) {
    case SpvBuiltInEnqueuedWorkgroupSize:
    case SpvBuiltInGlobalInvocationId:
    case SpvBuiltInGlobalOffset:
    case SpvBuiltInGlobalSize:
    case SpvBuiltInLocalInvocationId:
    case SpvBuiltInNumWorkgroups:
    case SpvBuiltInWorkgroupId:
    case SpvBuiltInWorkgroupSize:
        return ir_type_vector(module, ir_type_size(module), DIMENSIONS);
    case SpvBuiltInGlobalLinearId:
    case SpvBuiltInLocalInvocationIndex:
        return ir_type_size(module);
    case SpvBuiltInNumEnqueuedSubgroups:
    case SpvBuiltInNumSubgroups:
    case SpvBuiltInSubgroupId:
    case SpvBuiltInSubgroupLocalInvocationId:
    case SpvBuiltInSubgroupMaxSize:
    case SpvBuiltInSubgroupSize:
    case SpvBuiltInWorkDim:
        return ir_type_int(module, 32);
    case SpvBuiltInSubgroupEqMask:
    case SpvBuiltInSubgroupGeMask:
    case SpvBuiltInSubgroupGtMask:
    case SpvBuiltInSubgroupLeMask:
    case SpvBuiltInSubgroupLtMask:
        return ir_type_vector(module, ir_type_int(module, 32), 4);
    default:
        return otherwise;
    }
}

/* Other front ends may declare a variable with integers of another width. */
static IrValue *read_variable(IrBuilder *b, const IrValue *at, SpvBuiltIn variable, const IrType *wanted)
{
    const IrType *type = variable_type(b->module, variable, wanted);
    if (ir_type_scalar(wanted)->kind != IR_TYPE_INT || ir_type_lanes(wanted) != ir_type_lanes(type))
        ir_error(b->module, at, "the built-in variable %s cannot have the type %s",
                 grammar_name(grammar_find(GRAMMAR_KIND_BuiltIn, variable)), ir_type_name(b->module, wanted));
    /* IR that names no language passes for OpenCL C 1.2, which lacks these. Drivers go by what the module says. */
    if (b->module->source_version < OPENCL_C_2 &&
        (variable == SpvBuiltInGlobalLinearId || variable == SpvBuiltInLocalInvocationIndex ||
         variable == SpvBuiltInEnqueuedWorkgroupSize))
        b->module->source_version = OPENCL_C_2;
    return ir_build_resize(b, IR_BUILD(b, IR_BUILTIN, type, ir_literal(b->module, variable)), wanted, false);
}

/* In a dimension past the last, sizes are 1, and ids and offsets are 0. */
static IrValue *read_dimension(BuiltinCall *call, SpvBuiltIn variable)
{
    IrModule *module = call->module;
    bool is_size = variable == SpvBuiltInGlobalSize || variable == SpvBuiltInWorkgroupSize ||
                   variable == SpvBuiltInEnqueuedWorkgroupSize || variable == SpvBuiltInNumWorkgroups;
    uint32_t lanes = ir_type_lanes(variable_type(module, variable, ir_type_vector(module, call->result, DIMENSIONS)));
    IrValue *value = ir_int(module, call->result, is_size);
    IrValue *dimension = call->arguments[0];
    uint64_t known = 0;
    bool is_known = ir_match_int(dimension, &known);
    if (is_known && known >= lanes)
        return value;

    IrValue *whole = read_variable(call->b, call->inst, variable, ir_type_vector(module, call->result, lanes));
    if (is_known)
        return ir_build_extract(call->b, whole, (uint32_t)known);
    for (uint32_t i = 0; i < lanes; i++) {
        IrValue *is_chosen = ir_build_compare_int(call->b, SpvOpIEqual, dimension, i);
        value = ir_build_select(call->b, is_chosen, ir_build_extract(call->b, whole, i), value);
    }
    return value;
}

static IrValue *read_for_call(BuiltinCall *call, SpvBuiltIn variable)
{
    return call->count ? read_dimension(call, variable) : read_variable(call->b, call->inst, variable, call->result);
}

static IrValue *expand_function(BuiltinCall *call)
{
    return read_for_call(call, call->row->value);
}

static const GrammarEntry *find_variable(const char *name)
{
    if (!name || strncmp(name, VARIABLE_PREFIX, strlen(VARIABLE_PREFIX)) != 0)
        return NULL;
    return grammar_find_name(GRAMMAR_KIND_BuiltIn, name + strlen(VARIABLE_PREFIX));
}

static IrValue *expand_variable_call(BuiltinCall *call)
{
    const GrammarEntry *variable = find_variable(call->name->identifier);
    return variable ? read_for_call(call, variable->value) : NULL;
}

/* ---- Variables: each function reads its own private copy, which promotion then dissolves. ---- */

static IrValue *private_copy(IrFunction *function, IrValue *global)
{
    IrBuilder b = ir_builder_at_start(function->first);
    IrValue *copy = ir_build_variable(&b, global->element);
    IrValue *value = read_variable(&b, global, find_variable(global->name)->value, global->element);
    ir_build_store(&b, copy, value, global->element->align);
    return copy;
}

/* An address within a built-in variable has the same address within the copy as its note. */
static IrValue *address_in_copy(IrModule *module, const IrValue *user, IrValue *address)
{
    IrValue *copy = ir_note(module, address);
    if (!copy && address->op == IR_GLOBAL && find_variable(address->name)) {
        copy = private_copy(user->block->function, address);
        ir_set_note(module, address, copy);
    }
    return copy;
}

static void redirect_to_copy(IrModule *module, IrValue *inst)
{
    for (uint32_t i = 0; i < inst->operand_count; i++) {
        IrValue *copy = address_in_copy(module, inst, ir_operand(inst, i));
        if (!copy)
            continue;
        if (inst->op != SpvOpLoad && inst->op != IR_OFFSET && inst->op != SpvOpPtrCastToGeneric)
            ir_error(module, inst, "a built-in variable can only be read");
        inst->operands[i] = copy;
        if (inst->op == IR_OFFSET) {
            inst->type = copy->type;
            ir_set_note(module, inst, inst);
        }
    }
}

void builtins_resolve_variables(IrModule *module)
{
    bool has_variables = false;
    VEC_EACH(i, &module->globals)
        has_variables |= find_variable(module->globals.items[i]->name) != NULL;
    if (!has_variables)
        return;
    IR_EACH_FUNCTION(function, module) {
        ir_analyse_flow(function);
        ir_clear_notes(module);
        IR_EACH_FUNCTION_INST(inst, function)
            redirect_to_copy(module, inst);
    }
}

const Builtin builtins_work_item[] = {
    { "get_enqueued_local_size", "n:u", expand_function, .value = SpvBuiltInEnqueuedWorkgroupSize },
    { "get_global_id", "n:u", expand_function, .value = SpvBuiltInGlobalInvocationId },
    { "get_global_linear_id", "n:", expand_function, .value = SpvBuiltInGlobalLinearId },
    { "get_global_offset", "n:u", expand_function, .value = SpvBuiltInGlobalOffset },
    { "get_global_size", "n:u", expand_function, .value = SpvBuiltInGlobalSize },
    { "get_group_id", "n:u", expand_function, .value = SpvBuiltInWorkgroupId },
    { "get_local_id", "n:u", expand_function, .value = SpvBuiltInLocalInvocationId },
    { "get_local_linear_id", "n:", expand_function, .value = SpvBuiltInLocalInvocationIndex },
    { "get_local_size", "n:u", expand_function, .value = SpvBuiltInWorkgroupSize },
    { "get_num_groups", "n:u", expand_function, .value = SpvBuiltInNumWorkgroups },
    { "get_work_dim", "u:", expand_function, .value = SpvBuiltInWorkDim },

    { "get_enqueued_num_sub_groups", "u:", expand_function, .value = SpvBuiltInNumEnqueuedSubgroups },
    { "get_max_sub_group_size", "u:", expand_function, .value = SpvBuiltInSubgroupMaxSize },
    { "get_num_sub_groups", "u:", expand_function, .value = SpvBuiltInNumSubgroups },
    { "get_sub_group_id", "u:", expand_function, .value = SpvBuiltInSubgroupId },
    { "get_sub_group_local_id", "u:", expand_function, .value = SpvBuiltInSubgroupLocalInvocationId },
    { "get_sub_group_size", "u:", expand_function, .value = SpvBuiltInSubgroupSize },
    { "get_sub_group_eq_mask", "I:", expand_function, .value = SpvBuiltInSubgroupEqMask },
    { "get_sub_group_ge_mask", "I:", expand_function, .value = SpvBuiltInSubgroupGeMask },
    { "get_sub_group_gt_mask", "I:", expand_function, .value = SpvBuiltInSubgroupGtMask },
    { "get_sub_group_le_mask", "I:", expand_function, .value = SpvBuiltInSubgroupLeMask },
    { "get_sub_group_lt_mask", "I:", expand_function, .value = SpvBuiltInSubgroupLtMask },

    { VARIABLE_PREFIX "*", "I:", .expand = expand_variable_call },
    { VARIABLE_PREFIX "*", "n:n", .expand = expand_variable_call },
    { 0 },
};
