/* Gives each kernel Vulkan's interface to the host.
 *
 * Requires: vulkan_specialise(), so that a function that uses built-ins, images or printf belongs to one kernel.
 * Leaves: kernels without parameters; the memory objects of objects.h; no IR_BUILTIN or printf; images and samplers
 * as Vulkan has them; and module->vulkan, for vulkan_reflect().
 *
 * A kernel's push constants are the module's fields, then those of its images and samplers, then its arguments. */
#include "backend/vulkan/interface.h"

#include "backend/passes.h"
#include "backend/vulkan/objects.h"

const IrAnnotation *vulkan_descriptor(IrModule *module, uint32_t set, uint32_t binding)
{
    const IrAnnotation *decorations = ir_annotate(module, NULL, SpvDecorationBinding, &binding, 1);
    return ir_annotate(module, decorations, SpvDecorationDescriptorSet, &set, 1);
}

IrValue *vulkan_push_word(IrBuilder *b, VulkanKernel *kernel, uint32_t offset)
{
    const IrType *word = ir_type_int(b->module, 32);
    if (!kernel->push_constants) {
        kernel->push_constants = ir_global_new(b->module, SpvStorageClassPushConstant, word, NULL, NULL);
        kernel->push_constants->flags |= IR_NO_WRITE;
        kernel->push_constants->align = 4;
    }
    IrValue *pointer = ir_build_offset(b, kernel->push_constants, word, ir_u32(b->module, offset / 4));
    return ir_build_load(b, word, pointer, 4);
}

IrValues vulkan_origins(IrModule *module, IrValue *value)
{
    enum { MOST_STEPS = 256 };
    IrValues origins = { 0 };
    IrValues work = { 0 };
    ir_clear_notes(module);
    VEC_PUSH(module->arena, &work, value);
    VEC_EACH(i, &work) {
        IrValue *next = work.items[i];
        if (ir_note(module, next))
            continue;
        ir_set_note(module, next, next);
        if ((next->op == SpvOpPhi || next->op == SpvOpSelect) && work.count + next->operand_count <= MOST_STEPS)
            for (uint32_t j = next->op == SpvOpSelect; j < next->operand_count; j++)
                VEC_PUSH(module->arena, &work, ir_operand(next, j));
        else if (next->op != SpvOpUndef)
            VEC_PUSH(module->arena, &origins, next);
    }
    return origins;
}

/* Whether the semantics are unknown, or have one of the bits. */
static bool may_have(const IrValue *semantics, uint64_t bits)
{
    uint64_t value = 0;
    return !ir_match_int(semantics, &value) || (value & bits);
}

bool vulkan_orders_global_memory(const IrValue *inst)
{
    if (inst->op == SpvOpControlBarrier || inst->op == SpvOpMemoryBarrier)
        return may_have(ir_operand(inst, inst->operand_count - 1), SpvMemorySemanticsUniformMemoryMask);
    return ir_op_is_atomic(inst->op) && may_have(ir_operand(inst, 2), IR_MEMORY_ORDERS);
}

static void survey_instruction(IrModule *module, VulkanKernel *kernel, IrValue *inst)
{
    if (inst->op == IR_BUILTIN)
        VEC_PUSH(module->arena, &kernel->builtins, inst);
    else if (inst->op == IR_CL(Printf))
        VEC_PUSH(module->arena, &kernel->prints, inst);
    else if (vulkan_is_handle(inst->type) || (inst->op == SpvOpStore && vulkan_is_handle(ir_operand(inst, 1)->type)))
        VEC_PUSH(module->arena, &kernel->handles, inst);
    else if (ir_op_kind(inst->op) == OPCODE_IMAGE || ir_op_kind(inst->op) == OPCODE_IMAGE_QUERY)
        VEC_PUSH(module->arena, &kernel->image_uses, inst);
    else if (vulkan_orders_global_memory(inst))
        kernel->orders_global_memory = true;
}

static void add_kernel(IrModule *module, IrFunction *function)
{
    VulkanKernel kernel = { .function = function };
    IrFunctions functions = ir_call_order(module, &function, 1);
    VEC_EACH(i, &functions)
        IR_EACH_BLOCK(block, functions.items[i])
            IR_EACH_INST(inst, block)
                survey_instruction(module, &kernel, inst);
    vulkan_bind_arguments(module, &kernel);
    vulkan_find_observed(module, &kernel, &functions);
    VEC_PUSH(module->arena, &module->vulkan->kernels, kernel);
}

static void place_field(VulkanField *field, uint32_t size, uint32_t *end)
{
    if (field->used) {
        field->offset = *end;
        *end += size;
    }
}

/* Returns their size. */
static uint32_t place_module_fields(IrModule *module)
{
    VulkanInterface *interface = module->vulkan;
    VEC_EACH(i, &interface->kernels)
        if (interface->kernels.items[i].prints.count > 0)
            interface->printf_address.used = module->target->physical_addressing;
    uint32_t end = 0;
    place_field(&interface->printf_address, sizeof(uint64_t), &end);
    for (uint32_t i = 0; i < VULKAN_LAUNCH_FIELD_COUNT; i++)
        place_field(&interface->launch[i], VULKAN_LAUNCH_FIELD_SIZE, &end);
    return end;
}

/* clvk numbers the sets that are not empty in order: the literal samplers', the arguments', then printf's. */
static void place_module_buffers(VulkanInterface *interface)
{
    uint32_t binding_count = 0;
    bool prints = false;
    VEC_EACH(i, &interface->kernels) {
        const VulkanKernel *kernel = &interface->kernels.items[i];
        if (kernel->binding_count > binding_count)
            binding_count = kernel->binding_count;
        prints |= kernel->prints.count > 0;
    }
    interface->printf_set = interface->argument_set + (binding_count > 0);
    interface->variables_binding = prints && binding_count == 0 ? 1 : binding_count;
}

void vulkan_interface(IrModule *module)
{
    VulkanInterface *interface = module->vulkan = ARENA_NEW(module->arena, VulkanInterface);
    IR_EACH_FUNCTION(function, module)
        if (function->kernel)
            add_kernel(module, function);
    vulkan_plan_work_items(module);
    vulkan_choose_samplers(module);
    uint32_t fields_size = place_module_fields(module);
    VEC_EACH(i, &interface->kernels) {
        VulkanKernel *kernel = &interface->kernels.items[i];
        kernel->push_size = fields_size;
        vulkan_lower_images(module, kernel);
        vulkan_place_values(module, kernel);
    }
    place_module_buffers(interface);
    VEC_EACH(i, &interface->kernels) {
        VulkanKernel *kernel = &interface->kernels.items[i];
        vulkan_lower_work_items(module, kernel);
        vulkan_lower_printf(module, kernel);
        vulkan_lower_arguments(module, kernel);
        if (kernel->push_constants)
            kernel->push_constants->element = ir_type_array(module, ir_type_int(module, 32), kernel->push_size / 4);
    }
}

const IrAnnotation *vulkan_place_globals(IrModule *module, const uint8_t *bytes, uint64_t size)
{
    enum { GUARANTEED_BUFFER_RANGE = 1 << 27 };
    VulkanInterface *interface = module->vulkan;
    if (size > GUARANTEED_BUFFER_RANGE)
        ir_error(module, NULL,
                 "the program's global variables exceed the 128 MiB that a Vulkan buffer is sure to hold");
    interface->variables = bytes;
    interface->variables_size = (uint32_t)size;
    return vulkan_descriptor(module, interface->argument_set, interface->variables_binding);
}
