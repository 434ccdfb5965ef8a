/* Variables outside functions: built-in ones, those in local memory and those of the program. */
#include "translate/translator.h"

typedef struct BuiltinRow {
    const char *call; /* a function of the dimension if the variable is a vector, and otherwise an expression */
    SpvBuiltIn builtin;
    bool has_dimensions, is_new;
} BuiltinRow;

static const BuiltinRow rows[] = {
    { "get_global_id", SpvBuiltInGlobalInvocationId, .has_dimensions = true },
    { "get_local_id", SpvBuiltInLocalInvocationId, .has_dimensions = true },
    { "get_group_id", SpvBuiltInWorkgroupId, .has_dimensions = true },
    { "get_global_size", SpvBuiltInGlobalSize, .has_dimensions = true },
    { "get_local_size", SpvBuiltInWorkgroupSize, .has_dimensions = true },
    { "get_num_groups", SpvBuiltInNumWorkgroups, .has_dimensions = true },
    { "get_global_offset", SpvBuiltInGlobalOffset, .has_dimensions = true },
    { "_enqueued_local_size", SpvBuiltInEnqueuedWorkgroupSize, .has_dimensions = true },
    { "get_work_dim()", SpvBuiltInWorkDim },
    { "((get_global_id(2) - get_global_offset(2)) * get_global_size(1) + get_global_id(1) - get_global_offset(1)) * "
      "get_global_size(0) + get_global_id(0) - get_global_offset(0)",
      SpvBuiltInGlobalLinearId },
    { "(get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) + get_local_id(0)",
      SpvBuiltInLocalInvocationIndex },
    { "get_sub_group_size()", SpvBuiltInSubgroupSize, .is_new = true },
    { "get_max_sub_group_size()", SpvBuiltInSubgroupMaxSize, .is_new = true },
    { "get_num_sub_groups()", SpvBuiltInNumSubgroups, .is_new = true },
    { "get_enqueued_num_sub_groups()", SpvBuiltInNumEnqueuedSubgroups, .is_new = true },
    { "get_sub_group_id()", SpvBuiltInSubgroupId, .is_new = true },
    { "get_sub_group_local_id()", SpvBuiltInSubgroupLocalInvocationId, .is_new = true },
    { "get_sub_group_eq_mask()", SpvBuiltInSubgroupEqMask, .is_new = true },
    { "get_sub_group_ge_mask()", SpvBuiltInSubgroupGeMask, .is_new = true },
    { "get_sub_group_gt_mask()", SpvBuiltInSubgroupGtMask, .is_new = true },
    { "get_sub_group_le_mask()", SpvBuiltInSubgroupLeMask, .is_new = true },
    { "get_sub_group_lt_mask()", SpvBuiltInSubgroupLtMask, .is_new = true },
};

const char *clc_builtin(Translator *t, const Value *variable, const Type *type, const char *lane)
{
    const BuiltinRow *row = rows;
    while (row->builtin != variable->decorations.builtin)
        if (++row == rows + CLC_COUNT(rows))
            clc_refuse(t, "uses built-in variable %u, which OpenCL C lacks", variable->decorations.builtin);
    t->wants_opencl_c_2 |= row->is_new;
    if (row->builtin == SpvBuiltInEnqueuedWorkgroupSize && clc_is_new(t, row->call))
        clc_print(t, &t->types,
                  "#if __OPENCL_C_VERSION__ >= 200\n#define %s get_enqueued_local_size\n"
                  "#else\n#define %s get_local_size\n#endif\n",
                  row->call, row->call);
    if (lane && !row->has_dimensions)
        return NULL;
    const char *scalar = clc_scalar(type)->name;
    if (lane)
        return clc_format(t, "((%s)%s(%s))", scalar, row->call, lane);
    if (!row->has_dimensions)
        return clc_format(t, "((%s)(%s))", type->name, row->call);
    return clc_format(t, "((%s)((%s)%s(0), (%s)%s(1), (%s)%s(2)))", type->name, scalar, row->call, scalar, row->call,
                      scalar, row->call);
}

void clc_use_local(Translator *t, Value *variable)
{
    if (t->in_initialiser || !t->function)
        clc_refuse(t, "has the address of local memory in an initialiser");
    if (variable->owner != t->function)
        clc_push(t, &t->function->locals, variable);
    variable->owner = t->function;
}

static bool is_imported(const Value *variable)
{
    return variable->decorations.link_name && variable->decorations.linkage == SpvLinkageTypeImport;
}

/* Declares it after what its initialiser uses. One that is part of a cycle is announced first, so cannot be static. */
static void declare(Translator *t, Value *variable, const Type *pointer, const char *name, bool is_linked)
{
    Instruction inst = variable->definition;
    const char *head = clc_format(t, "%s %s %s%s", clc_space_name(t, pointer->space), clc_member_name(pointer->element),
                                  name, clc_alignment(t, variable, pointer->element));
    t->wants_opencl_c_2 |= pointer->space == SpvStorageClassCrossWorkgroup;
    if (is_imported(variable) || (variable->declaring && variable->declaring == t->function)) {
        if (!variable->is_announced)
            clc_print(t, &t->variables, "extern %s;\n", head);
        variable->is_announced = true;
        return;
    }
    variable->declaring = t->function;
    clc_descend(t);
    const char *initialiser = pointer->element->lanes ? "0" : clc_zero_braces(pointer->element);
    if (inst.count > 4)
        initialiser = clc_initialiser(t, inst.words[4]);
    t->depth--;
    const char *linkage = is_linked || variable->is_announced ? "" : "static ";
    if (is_linked && variable->decorations.linkage == SpvLinkageTypeLinkOnceODR)
        linkage = "__attribute__((weak)) ";
    clc_print(t, &t->variables, "%s%s = %s;\n", linkage, head, initialiser);
    variable->is_declared = true;
}

Operand clc_variable(Translator *t, Value *variable)
{
    Instruction inst = variable->definition;
    const Type *pointer = clc_result_type(t, inst);
    if (pointer->op != SpvOpTypePointer || pointer->space != clc_word(t, inst, 3))
        clc_invalid(t, "a variable has the wrong type");
    if (pointer->space == SpvStorageClassInput && !variable->decorations.is_builtin)
        clc_refuse(t, "uses an input variable that is not built in");
    if (pointer->is_handle) {
        if (inst.count > 4 && clc_value(t, inst.words[4])->definition.op == SpvOpConstantSampler)
            variable->held = clc_operand(t, inst, 4);
        return (Operand){ "", pointer, variable };
    }
    if (pointer->space == SpvStorageClassWorkgroup) {
        if (inst.count > 4 && clc_value(t, inst.words[4])->definition.op != SpvOpUndef)
            clc_refuse(t, "initialises a variable in local memory");
        clc_use_local(t, variable);
        return variable->operand = (Operand){ clc_format(t, "_g%u", variable->id), pointer, variable };
    }
    if (pointer->space != SpvStorageClassUniformConstant && pointer->space != SpvStorageClassCrossWorkgroup)
        clc_refuse(t, "uses a private variable outside any function");
    bool is_linked = is_imported(variable) || (variable->decorations.link_name && clc_is_library(t));
    const char *name =
        is_linked ? clc_link_name(t, variable->decorations.link_name) : clc_format(t, "_g%u", variable->id);
    if (!variable->is_declared)
        declare(t, variable, pointer, name, is_linked);
    return (Operand){ clc_format(t, "((%s)&%s)", pointer->name, name), pointer, variable };
}
