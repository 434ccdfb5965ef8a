/* Keeps values right while control flow is rebuilt, by passing them through variables that are promoted at the end. */
#include "backend/passes.h"
#include "backend/structure/structure.h"

enum { FEW = 64 };

/* The note of a variable made here. */
typedef struct Carrier {
    const IrBlock *phi_block; /* NULL if it carries a value to uses that it no longer dominates */
} Carrier;

static IrValue *new_carrier(const Structure *structure, IrBuilder *b, const IrValue *value, const IrBlock *phi_block)
{
    IrValue *variable = ir_build_variable(b, value->type);
    Carrier *carrier = ARENA_NEW(structure->scratch, Carrier);
    carrier->phi_block = phi_block;
    ir_set_note(structure->module, variable, carrier);
    return variable;
}

void structure_demote_phis(Structure *structure)
{
    ir_clear_notes(structure->module);
    IR_EACH_BLOCK(block, structure->function)
        IR_EACH_PHI(phi, block) {
            IrBuilder b = ir_builder_before(phi);
            IrValue *variable = new_carrier(structure, &b, phi, block);
            for (uint32_t i = 0; i < phi->operand_count; i++) {
                IrBuilder on_edge = ir_builder_before(phi->blocks[i]->last);
                ir_build_store(&on_edge, variable, ir_operand(phi, i), 0);
            }
            ir_replace(phi, ir_build_load(&b, phi->type, variable, 0));
        }
}

/* Vulkan has no phi of a logical pointer, an image or a sampler, and SwiftShader crashes on one of a device address.
 * OpenCL's drivers take none of a constant sampler. */
static bool must_be_recomputed(const Structure *structure, const IrValue *value)
{
    const IrType *type = value->type;
    if (!structure->is_final)
        return value->op == SpvOpConstantSampler;
    return type->kind == IR_TYPE_OPAQUE || (type->kind == IR_TYPE_POINTER &&
                                            (type->space != SpvStorageClassPhysicalStorageBuffer || ir_is_pure(value)));
}

/* Recurses only along an access chain or from a sampled image to its parts. */
static void reach_operands(const Structure *structure, IrValue *user)
{
    for (uint32_t i = 0; i < user->operand_count; i++) {
        IrValue *value = ir_operand(user, i);
        if (!value->block || ir_dominates(value->block, user->block))
            continue;
        IrBuilder b = ir_builder_before(user);
        if (must_be_recomputed(structure, value)) {
            user->operands[i] = ir_build_like(&b, value, value->type, value->operands, value->operand_count);
            reach_operands(structure, user->operands[i]);
            continue;
        }
        IrValue *variable = ir_note(structure->module, value);
        if (!variable) {
            IrBuilder after = ir_builder_after(value);
            variable = new_carrier(structure, &after, value, NULL);
            ir_build_store(&after, variable, value, 0);
            ir_set_note(structure->module, value, variable);
        }
        user->operands[i] = ir_build_load(&b, value->type, variable, 0);
    }
}

/* Guards add paths that are never taken, along which a carrier seems to live from one iteration to the next. Saying
 * that it is undefined at the top of each loop around the store saves the phis and registers for that. Only a header
 * that we added can really lie between a carrier's store and its load, or the header whose phi it is. */
static void end_carrier(const Structure *structure, const IrValue *store, Map *ended)
{
    IrValue *variable = ir_operand(store, 0);
    const Carrier *carrier = variable->op == SpvOpVariable ? ir_note(structure->module, variable) : NULL;
    for (const StructureLoop *loop = store->block->note; carrier && loop->parent; loop = loop->parent) {
        uint64_t key = (uint64_t)variable->id << 32 | loop->built->id;
        if (map_get(ended, key))
            return;
        map_set(structure->scratch, ended, key, variable);
        if (loop->header != carrier->phi_block && loop->header->id < structure->first_new_id) {
            IrBuilder b = ir_builder_before(loop->built->last);
            ir_build_store(&b, variable, ir_undef(structure->module, variable->element), 0);
        }
    }
}

/* A switch or loop with many ways through it may have as many variables, and each would get a phi with an operand for
 * each way. Past a bound they stay in memory, as a GLSL compiler leaves all of its own. A pointee makes them final. */
static bool keep_in_memory(const Structure *structure)
{
    uint64_t variables = 0;
    uint64_t widest = 0;
    IR_EACH_INST(inst, structure->function->first)
        variables += inst->op == SpvOpVariable && !inst->type->element;
    IR_EACH_BLOCK(block, structure->function)
        widest = block->predecessors.count > widest ? block->predecessors.count : widest;
    if (variables < FEW || widest < FEW)
        return false;
    IR_EACH_INST(inst, structure->function->first)
        if (inst->op == SpvOpVariable && !inst->type->element && inst->element->kind != IR_TYPE_POINTER)
            inst->type = ir_type_pointer(structure->module, SpvStorageClassFunction, inst->element);
    return true;
}

void structure_restore_values(Structure *structure)
{
    ir_analyse_flow(structure->function);
    IR_EACH_BLOCK(block, structure->function)
        IR_EACH_INST(inst, block)
            reach_operands(structure, inst);
    Map ended = { 0 };
    if (structure->is_final && !keep_in_memory(structure) && structure->has_guards)
        IR_EACH_BLOCK(block, structure->function)
            IR_EACH_INST(inst, block)
                if (inst->op == SpvOpStore)
                    end_carrier(structure, inst, &ended);
    opt_promote_function(structure->function);
}
