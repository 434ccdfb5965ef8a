/* Replaces pointers with arrays and indexes; memory.h describes how.
 *
 * Requires: the objects of objects.h, no aggregate in a load or store, no copy, and each function that an address
 * enters or leaves belonging to one kernel. Leaves: only loads, stores and atomics of whole elements, each straight
 * after its AccessChain. */
#include "backend/vulkan/memory.h"

#include "backend/passes.h"

static bool has_pointer_vectors(const IrModule *module)
{
    VEC_EACH(i, &module->types)
        if (module->types.items[i]->kind == IR_TYPE_VECTOR && module->types.items[i]->element->kind == IR_TYPE_POINTER)
            return true;
    return false;
}

void vulkan_memory(IrModule *module)
{
    const Target *target = module->target;
    Memory memory = {
        .module = module,
        .word = ir_type_int(module, 32),
        .int8 = target_allows_capability(target, SpvCapabilityInt8),
        .int16 = target_allows_capability(target, SpvCapabilityInt16),
        .buffer8 = target_allows_capability(target, SpvCapabilityStorageBuffer8BitAccess),
        .buffer16 = target_allows_capability(target, SpvCapabilityStorageBuffer16BitAccess),
    };
    memory.pair = ir_type_vector(module, memory.word, 2);
    if (target->physical_addressing && module->pointer_bits != 64)
        ir_error(module, NULL, "addressing=physical needs 64-bit pointers");
    if (has_pointer_vectors(module))
        lower_vectors(module);
    ir_remove_unused(module);
    memory_analyse(&memory);
    memory_check_foreign(&memory);
    memory_lay_out(&memory);
    memory_lower_pointers(&memory);
    memory_lower_accesses(&memory);
    memory_decorate_buffers(&memory);
    ir_remove_unused(module);
}
