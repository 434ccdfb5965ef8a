#include "backend/opt/shadows.h"

#include "backend/ir/builder.h"
#include "backend/ir/debug.h"
#include "backend/passes.h"

static bool has_shadows(const IrModule *module)
{
    return module->options->debug_info && !module->options->optimise;
}

/* A call through a pointer can only be compiled if it becomes a direct one, and no address of a function is left. */
bool shadow_is_wanted(const IrModule *module, const IrValue *variable)
{
    return variable->flags & IR_DECLARED && has_shadows(module) && !variable->location->variable->type->leads_to_code;
}

/* It is bytes, since the variable's own type may take a capability that the code does not. */
IrValue *shadow_new(IrValue *variable)
{
    IrBuilder b = ir_builder_before(variable);
    const IrType *bytes = ir_type_array(b.module, ir_type_int(b.module, 8), (uint32_t)variable->element->size);
    IrValue *shadow = ir_build_variable(&b, bytes);
    shadow->align = variable->align ? variable->align : variable->element->align;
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

static bool stores_address(const IrValue *inst)
{
    return inst->flags & IR_SHADOW && ir_type_scalar(ir_operand(inst, 1)->type)->kind == IR_TYPE_POINTER;
}

static bool drop_addresses(IrFunction *function)
{
    bool dropped = false;
    IR_EACH_FUNCTION_INST(inst, function)
        if (stores_address(inst)) {
            ir_remove(inst);
            dropped = true;
        }
    return dropped;
}

/* On Vulkan, a kernel that stores an address asks more of its host, and the address would tell a reader nothing. The
 * variables whose address only a shadow held are then promoted, as they are without -g. */
void opt_drop_shadow_addresses(IrModule *module)
{
    if (!has_shadows(module))
        return;
    IR_EACH_FUNCTION(function, module)
        while (drop_addresses(function)) {
            ir_remove_dead_code(function);
            opt_promote_function(function);
            opt_simplify_function(function);
        }
}

/* On OpenCL, a generic pointer that only a shadow holds would ask for the generic address space. The shadow gets the
 * pointer that it was cast from, or a null of its size. */
void opt_name_shadow_addresses(IrModule *module)
{
    if (!has_shadows(module))
        return;
    IR_EACH_FUNCTION(function, module) {
        IR_EACH_FUNCTION_INST(inst, function) {
            if (!stores_address(inst))
                continue;
            const IrValue *address = ir_operand(inst, 1);
            if (address->op == SpvOpPtrCastToGeneric)
                inst->operands[1] = ir_operand(address, 0);
            else if (address->op == SpvOpConstantNull || address->op == SpvOpUndef)
                inst->operands[1] = ir_zero(module, ir_type_like(module, address->type, ir_type_size(module)));
        }
        ir_remove_dead_code(function);
    }
}
