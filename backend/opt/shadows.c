#include "backend/opt/shadows.h"

#include "backend/ir/builder.h"
#include "backend/ir/debug.h"
#include "backend/passes.h"

/* A call through a pointer can only be compiled if it becomes a direct one, and no address of a function is left. */
bool shadow_is_wanted(const IrModule *module, const IrValue *variable)
{
    return variable->flags & IR_DECLARED && !module->options->optimise &&
           !variable->location->variable->type->leads_to_code;
}

IrValue *shadow_new(IrValue *variable)
{
    IrBuilder b = ir_builder_before(variable);
    IrValue *shadow = ir_build_variable(&b, variable->element);
    shadow->align = variable->align;
    ir_inherit_declaration(shadow, variable);
    return shadow;
}

/* Being volatile, it keeps the shadow from being promoted in its turn, here or by the driver. */
void shadow_store(IrValue *shadow, IrValue *store, uint64_t offset)
{
    IrValue *value = ir_operand(store, 1);
    if (value->type->kind == IR_TYPE_OPAQUE || value->op == SpvOpFunction)
        return;
    IrBuilder b = ir_builder_before(store);
    IrValue *pointer = ir_build_offset_bytes(&b, shadow, (int64_t)offset);
    ir_build_store(&b, pointer, value, ir_align_at(shadow->align, offset))->flags |= IR_VOLATILE | IR_SHADOW;
}

static bool drop_addresses(IrFunction *function)
{
    bool dropped = false;
    IR_EACH_FUNCTION_INST(inst, function)
        if (inst->flags & IR_SHADOW && ir_type_scalar(ir_operand(inst, 1)->type)->kind == IR_TYPE_POINTER) {
            ir_remove(inst);
            dropped = true;
        }
    return dropped;
}

/* On Vulkan, a kernel that stores an address asks more of its host, and the address would tell a reader nothing. The
 * variables whose address only a shadow held are then promoted, as they are without -g. */
void opt_drop_shadow_addresses(IrModule *module)
{
    if (!module->options->debug_info || module->options->optimise)
        return;
    IR_EACH_FUNCTION(function, module)
        while (drop_addresses(function)) {
            ir_remove_dead_code(function);
            opt_promote_function(function);
            opt_simplify_function(function);
        }
}
