/* Describes the host interface in NonSemantic.ClspvReflection instructions.
 *
 * Requires: vulkan_interface() and vulkan_memory(). Leaves: module->trailers. */
#include <string.h>

#include "backend/passes.h"
#include "backend/vulkan/interface.h"
#include "spirv/numbers.h"

/* clGetKernelArgInfo's answers. */
enum {
    ADDRESS_GLOBAL = 0x119B,
    ADDRESS_LOCAL,
    ADDRESS_CONSTANT,
    ADDRESS_PRIVATE,
    ACCESS_READ_ONLY = 0x11A0,
    ACCESS_WRITE_ONLY,
    ACCESS_READ_WRITE,
    ACCESS_NONE,
    TYPE_CONST = 1,
    TYPE_RESTRICT = 2,
    TYPE_VOLATILE = 4,
};

/* An instruction under construction. */
typedef struct Record {
    IrModule *module;
    IrValues operands;
} Record;

static void add(Record *record, IrValue *value)
{
    VEC_PUSH(record->module->arena, &record->operands, value);
}

static void add_number(Record *record, uint32_t number)
{
    add(record, ir_u32(record->module, number));
}

static void add_pair(Record *record, uint32_t first, uint32_t second)
{
    add_number(record, first);
    add_number(record, second);
}

static void add_string(Record *record, const char *text)
{
    add(record, ir_string(record->module, text));
}

/* Appends the instruction to the module, and starts the next. */
static IrValue *finish(Record *record, IrOp op)
{
    IrModule *module = record->module;
    IrValue *inst = ir_value_new(module, op, ir_type_void(module), record->operands.items, record->operands.count);
    VEC_PUSH(module->arena, &module->trailers, inst);
    record->operands.count = 0;
    return inst;
}

static uint32_t address_qualifier(const BackendArgument *argument)
{
    switch (argument->kind) {
    case BACKEND_ARGUMENT_GLOBAL:
    case BACKEND_ARGUMENT_IMAGE:
        return ADDRESS_GLOBAL;
    case BACKEND_ARGUMENT_LOCAL:
        return ADDRESS_LOCAL;
    case BACKEND_ARGUMENT_CONSTANT:
        return ADDRESS_CONSTANT;
    default:
        return ADDRESS_PRIVATE;
    }
}

static uint32_t access_qualifier(const char *access)
{
    if (strcmp(access, "read_only") == 0)
        return ACCESS_READ_ONLY;
    if (strcmp(access, "write_only") == 0)
        return ACCESS_WRITE_ONLY;
    return strcmp(access, "read_write") == 0 ? ACCESS_READ_WRITE : ACCESS_NONE;
}

static uint32_t type_qualifier(const char *qualifiers)
{
    return (strstr(qualifiers, "const") ? TYPE_CONST : 0) | (strstr(qualifiers, "restrict") ? TYPE_RESTRICT : 0) |
           (strstr(qualifiers, "volatile") ? TYPE_VOLATILE : 0);
}

static IrValue *reflect_argument_info(Record *record, const BackendArgument *argument)
{
    add_string(record, argument->name);
    if (record->module->options->kernel_arg_info && argument->type_name[0]) {
        add_string(record, argument->type_name);
        add_pair(record, address_qualifier(argument), access_qualifier(argument->access));
        add_number(record, type_qualifier(argument->qualifiers));
    }
    return finish(record, IR_REFLECTION(ArgumentInfo));
}

static void add_value_placement(Record *record, const VulkanKernel *kernel, const VulkanArgument *argument)
{
    if (kernel->has_uniform_buffer)
        add_pair(record, record->module->vulkan->argument_set, kernel->binding_count - 1);
    add_pair(record, argument->offset, argument->size);
}

static void add_placement(Record *record, const VulkanKernel *kernel, const VulkanArgument *argument)
{
    switch (argument->kind) {
    case IR_REFLECTION(ArgumentWorkgroup):
        add_pair(record, ir_spec_id(argument->length), argument->size);
        break;
    case IR_REFLECTION(ArgumentPodPushConstant):
    case IR_REFLECTION(ArgumentPointerPushConstant):
    case IR_REFLECTION(ArgumentPodUniform):
    case IR_REFLECTION(ArgumentPointerUniform):
        add_value_placement(record, kernel, argument);
        break;
    default:
        add_pair(record, record->module->vulkan->argument_set, argument->binding);
        break;
    }
}

static void reflect_argument(Record *record, IrValue *declaration, const VulkanKernel *kernel, uint32_t ordinal)
{
    static const IrOp field_instructions[VULKAN_HANDLE_FIELD_COUNT] = {
        [VULKAN_CHANNEL_ORDER] = IR_REFLECTION(ImageArgumentInfoChannelOrderPushConstant),
        [VULKAN_CHANNEL_DATA_TYPE] = IR_REFLECTION(ImageArgumentInfoChannelDataTypePushConstant),
        [VULKAN_SAMPLER_MASK] = IR_REFLECTION_BASE + SPV_REFLECTION_NORMALIZED_SAMPLER_MASK,
    };
    const VulkanArgument *argument = &kernel->arguments[ordinal];
    IrValue *info = reflect_argument_info(record, &kernel->function->kernel->arguments[ordinal]);
    add(record, declaration);
    add_number(record, ordinal);
    add_placement(record, kernel, argument);
    add(record, info);
    finish(record, argument->kind);
    if (argument->kind == IR_REFLECTION(ArgumentStorageBuffer) && argument->size) {
        add(record, declaration);
        add_number(record, ordinal);
        add_value_placement(record, kernel, argument);
        finish(record, IR_OWN_REFLECTION_BASE + (kernel->has_uniform_buffer ? INTERFACE_BUFFER_ALIAS_UNIFORM
                                                                            : INTERFACE_BUFFER_ALIAS_PUSH_CONSTANT));
    }
    if (argument->sampler.modes) {
        add(record, declaration);
        add_pair(record, ordinal, ir_spec_id(argument->sampler.modes));
        finish(record, IR_OWN_REFLECTION_BASE + INTERFACE_SPEC_CONSTANT_SAMPLER_MASK);
    }
    for (uint32_t i = 0; i < VULKAN_HANDLE_FIELD_COUNT; i++) {
        if (!argument->fields[i].used)
            continue;
        add(record, declaration);
        add_number(record, ordinal);
        add_pair(record, argument->fields[i].offset, sizeof(uint32_t));
        finish(record, field_instructions[i]);
    }
}

static void reflect_kernel(Record *record, const VulkanKernel *kernel)
{
    const BackendKernel *source = kernel->function->kernel;
    add(record, &kernel->function->value);
    add_string(record, source->name);
    add_pair(record, kernel->argument_count, kernel->prints.count > 0 ? NonSemanticClspvReflectionMayUsePrintf : 0);
    add_string(record, source->attributes);
    IrValue *declaration = finish(record, IR_REFLECTION(Kernel));
    for (uint32_t i = 0; i < kernel->argument_count; i++)
        reflect_argument(record, declaration, kernel, i);
    if (source->required_size[0] != 0) {
        add(record, declaration);
        for (uint32_t axis = 0; axis < 3; axis++)
            add_number(record, source->required_size[axis]);
        finish(record, IR_REFLECTION(PropertyRequiredWorkgroupSize));
    }
}

static void reflect_launch(Record *record, const VulkanInterface *interface)
{
    static const IrOp field_instructions[VULKAN_LAUNCH_FIELD_COUNT] = {
        [VULKAN_REGION_OFFSET] = IR_REFLECTION(PushConstantRegionOffset),
        [VULKAN_GLOBAL_OFFSET] = IR_REFLECTION(PushConstantGlobalOffset),
        [VULKAN_REGION_GROUP_OFFSET] = IR_REFLECTION(PushConstantRegionGroupOffset),
        [VULKAN_GLOBAL_SIZE] = IR_REFLECTION(PushConstantGlobalSize),
        [VULKAN_GROUP_COUNT] = IR_REFLECTION(PushConstantNumWorkgroups),
        [VULKAN_ENQUEUED_LOCAL_SIZE] = IR_REFLECTION(PushConstantEnqueuedLocalSize),
    };
    for (uint32_t i = 0; i < VULKAN_LAUNCH_FIELD_COUNT; i++) {
        if (interface->launch[i].used) {
            add_pair(record, interface->launch[i].offset, VULKAN_LAUNCH_FIELD_SIZE);
            finish(record, field_instructions[i]);
        }
    }
    if (interface->work_dim) {
        add_number(record, ir_spec_id(interface->work_dim));
        finish(record, IR_REFLECTION(SpecConstantWorkDim));
    }
}

static void reflect_switch(Record *record, const IrValue *spec_constant, InterfaceInstruction instruction)
{
    if (spec_constant) {
        add_number(record, ir_spec_id(spec_constant));
        finish(record, IR_OWN_REFLECTION_BASE + instruction);
    }
}

static void reflect_samplers(Record *record, const VulkanInterface *interface)
{
    VEC_EACH(binding, &interface->literal_samplers) {
        add_pair(record, VULKAN_LITERAL_SAMPLER_SET, binding);
        add(record, interface->literal_samplers.items[binding]->modes);
        finish(record, IR_REFLECTION(LiteralSampler));
    }
    reflect_switch(record, interface->shader_filter, INTERFACE_SPEC_CONSTANT_SHADER_FILTER);
    reflect_switch(record, interface->limited_coordinates, INTERFACE_SPEC_CONSTANT_LIMITED_COORDINATES);
}

static void declare_group_size(IrModule *module, const VulkanInterface *interface)
{
    const IrType *type = ir_type_vector(module, ir_type_int(module, 32), 3);
    IrValue *size = ir_value_new(module, SpvOpSpecConstantComposite, type, interface->group_size, 3);
    ir_decorate(module, size, SpvDecorationBuiltIn, &(uint32_t){ SpvBuiltInWorkgroupSize }, 1);
    VEC_PUSH(module->arena, &module->trailers, size);
}

static void reflect_group_size(Record *record, const VulkanInterface *interface)
{
    for (uint32_t axis = 0; axis < 3; axis++)
        add_number(record, ir_spec_id(interface->group_size[axis]));
    finish(record, IR_REFLECTION(SpecConstantWorkgroupSize));
}

static void reflect_printf(Record *record, const VulkanInterface *interface)
{
    VEC_EACH(id, &interface->printf_infos) {
        const VulkanPrintfInfo *info = &interface->printf_infos.items[id];
        add_number(record, id);
        add_string(record, info->text);
        for (uint32_t i = 0; i < info->size_count; i++)
            add_number(record, info->sizes[i]);
        finish(record, IR_REFLECTION(PrintfInfo));
    }
    bool by_address = interface->printf_address.used;
    if (by_address)
        add_pair(record, interface->printf_address.offset, sizeof(uint64_t));
    else
        add_pair(record, interface->printf_set, 0);
    add_number(record, VULKAN_PRINTF_BUFFER_SIZE);
    finish(record,
           by_address ? IR_REFLECTION(PrintfBufferPointerPushConstant) : IR_REFLECTION(PrintfBufferStorageBuffer));
}

static const char *hexadecimal(Arena *arena, const uint8_t *bytes, size_t size)
{
    static const char digits[] = "0123456789abcdef";
    char *text = arena_alloc(arena, 2 * size + 1);
    for (size_t i = 0; i < size; i++) {
        text[2 * i] = digits[bytes[i] >> 4];
        text[2 * i + 1] = digits[bytes[i] & 15];
    }
    return text;
}

/* An instruction has at most 65,535 words, so longer data goes on in further ones. */
static void reflect_variables(Record *record, const VulkanInterface *interface)
{
    enum { PIECE = 131056 };
    for (uint32_t at = 0; at < interface->variables_size; at += PIECE) {
        uint32_t left = interface->variables_size - at;
        add_pair(record, interface->argument_set, interface->variables_binding);
        add_string(record, hexadecimal(record->module->arena, interface->variables + at, left < PIECE ? left : PIECE));
        finish(record, IR_REFLECTION(ProgramScopeVariablesStorageBuffer));
    }
}

void vulkan_reflect(IrModule *module)
{
    const VulkanInterface *interface = module->vulkan;
    if (interface->group_size[0])
        declare_group_size(module, interface);
    if (!target_allows_extension(module->target, EXTENSION_NAME(SPV_KHR_non_semantic_info)))
        return;
    Record record = { .module = module };
    VEC_EACH(i, &interface->kernels)
        reflect_kernel(&record, &interface->kernels.items[i]);
    reflect_launch(&record, interface);
    reflect_samplers(&record, interface);
    if (interface->group_size[0])
        reflect_group_size(&record, interface);
    reflect_switch(&record, interface->masked_loads, INTERFACE_SPEC_CONSTANT_MASKED_LOADS);
    reflect_switch(&record, interface->run_probes, INTERFACE_SPEC_CONSTANT_RUN_PROBES);
    reflect_switch(&record, interface->driver, INTERFACE_SPEC_CONSTANT_DRIVER);
    if (interface->printf_infos.count > 0)
        reflect_printf(&record, interface);
    reflect_variables(&record, interface);
}
