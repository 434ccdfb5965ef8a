/* Kernel arguments: where the host puts each, and the code that fetches it. Images and samplers get their bindings
 * here and their code in images.c. */
#include <stdlib.h>
#include <string.h>

#include "backend/ir/debug.h"
#include "backend/passes.h"
#include "backend/vulkan/interface.h"

enum {
    /* What every device has. */
    GUARANTEED_PUSH_SIZE = 128,
    GUARANTEED_UNIFORM_RANGE = 16384,
    /* An array in a uniform buffer has at least this stride. */
    ROW_SIZE = 16,
    /* Longer structs are copied by a loop. */
    MOST_UNROLLED_WORDS = 256,
};

/* The size of what a type name such as "uint __attribute__((ext_vector_type(4)))*" points to, or 1 if unknown. */
static uint32_t pointee_size(const char *name)
{
    static const struct {
        char name[8];
        uint32_t size;
    } scalars[] = { { "char", 1 }, { "short", 2 }, { "int", 4 },   { "long", 8 },
                    { "half", 2 }, { "float", 4 }, { "double", 8 } };
    static const char vector[] = " __attribute__((ext_vector_type(";
    name += name[0] == 'u';
    for (size_t i = 0; i < COUNT_OF(scalars); i++) {
        size_t length = strlen(scalars[i].name);
        if (strncmp(name, scalars[i].name, length) != 0)
            continue;
        if (strcmp(name + length, "*") == 0)
            return scalars[i].size;
        if (strncmp(name + length, vector, strlen(vector)) != 0)
            break;
        char *end = NULL;
        unsigned long lanes = strtoul(name + length + strlen(vector), &end, 10);
        lanes += lanes == 3;
        if (strcmp(end, ")))*") == 0 && lanes > 0 && lanes <= 16 && (lanes & (lanes - 1)) == 0)
            return scalars[i].size * (uint32_t)lanes;
    }
    return 1;
}

static IrOp argument_kind(IrModule *module, const IrFunction *function, const IrValue *parameter)
{
    const IrType *type = parameter->type;
    if (type->kind == IR_TYPE_OPAQUE) {
        if (type->opcode == SpvOpTypeImage)
            return vulkan_image_argument_kind(type);
        if (type->opcode == SpvOpTypeSampler)
            return IR_REFLECTION(ArgumentSampler);
        if (type->opcode == SpvOpTypePipe)
            ir_error(module, &function->value, "Vulkan cannot express pipes");
        if (type->opcode == SpvOpTypeQueue)
            ir_error(module, &function->value, "Vulkan cannot express device-side enqueue");
        ir_error(module, &function->value, "a Vulkan kernel cannot take an argument of type %s",
                 ir_type_name(module, type));
    }
    if (type->kind != IR_TYPE_POINTER || (parameter->flags & IR_BY_VALUE))
        return IR_REFLECTION(ArgumentPodPushConstant);
    if (type->space == SpvStorageClassWorkgroup)
        return IR_REFLECTION(ArgumentWorkgroup);
    if (type->space != SpvStorageClassCrossWorkgroup && type->space != SpvStorageClassUniformConstant)
        ir_error(module, &function->value, "a kernel's pointer arguments must be global, constant or local");
    return module->target->physical_addressing ? IR_REFLECTION(ArgumentPointerPushConstant)
                                               : IR_REFLECTION(ArgumentStorageBuffer);
}

static bool is_value(const VulkanArgument *argument)
{
    return argument->kind == IR_REFLECTION(ArgumentPodPushConstant) ||
           argument->kind == IR_REFLECTION(ArgumentPointerPushConstant);
}

static bool is_described_buffer(const VulkanArgument *argument)
{
    return argument->kind == IR_REFLECTION(ArgumentStorageBuffer) && argument->size;
}

/* The type of the bytes that the host writes for a value or an address. */
static const IrType *passed_type(IrModule *module, const IrValue *parameter)
{
    if (parameter->flags & IR_BY_VALUE)
        return parameter->element;
    return parameter->type->kind == IR_TYPE_POINTER ? ir_type_int(module, 64) : parameter->type;
}

static void bind_local(IrModule *module, VulkanArgument *argument, uint32_t index, const char *type_name)
{
    IrValues *lengths = &module->vulkan->local_lengths;
    if (index == lengths->count)
        VEC_PUSH(module->arena, lengths, ir_spare_spec_constant(module, VULKAN_FIRST_LOCAL_SPEC_ID + index, 1));
    argument->length = lengths->items[index];
    argument->size = pointee_size(type_name);
}

void vulkan_bind_arguments(IrModule *module, VulkanKernel *kernel)
{
    const IrFunction *function = kernel->function;
    kernel->argument_count = function->parameters.count;
    kernel->arguments = ARENA_ARRAY(module->arena, VulkanArgument, kernel->argument_count);
    uint32_t local_count = 0;
    for (uint32_t i = 0; i < kernel->argument_count; i++) {
        VulkanArgument *argument = &kernel->arguments[i];
        argument->parameter = function->parameters.items[i];
        argument->kind = argument_kind(module, function, argument->parameter);
        if (argument->kind == IR_REFLECTION(ArgumentWorkgroup))
            bind_local(module, argument, local_count++, function->kernel->arguments[i].base_type_name);
        else if (!is_value(argument))
            argument->binding = kernel->binding_count++;
    }
}

/* Each value starts a word, so that reading it takes no narrow access. Returns the end of the last. */
static uint32_t lay_out_values(IrModule *module, VulkanKernel *kernel)
{
    uint32_t end = kernel->push_size;
    for (uint32_t i = 0; i < kernel->argument_count; i++) {
        VulkanArgument *argument = &kernel->arguments[i];
        if (!is_value(argument) && !is_described_buffer(argument))
            continue;
        uint64_t size = is_value(argument) ? passed_type(module, argument->parameter)->size : argument->size;
        if (end + size > GUARANTEED_UNIFORM_RANGE)
            ir_error(module, &kernel->function->value,
                     "the kernel's arguments exceed the %d bytes that Vulkan is sure to hold",
                     GUARANTEED_UNIFORM_RANGE);
        argument->offset = end;
        argument->size = (uint32_t)size;
        end += ir_round_up(argument->size, 4);
    }
    return end;
}

/* clvk takes all values from one place, and keeps one image of push constants and buffer, so their offsets differ. */
void vulkan_place_values(IrModule *module, VulkanKernel *kernel)
{
    uint32_t end = lay_out_values(module, kernel);
    if (end <= GUARANTEED_PUSH_SIZE || end == kernel->push_size) {
        kernel->push_size = end;
        return;
    }
    for (uint32_t i = 0; i < kernel->argument_count; i++) {
        VulkanArgument *argument = &kernel->arguments[i];
        if (!is_value(argument))
            continue;
        argument->kind = argument->kind == IR_REFLECTION(ArgumentPodPushConstant)
                             ? IR_REFLECTION(ArgumentPodUniform)
                             : IR_REFLECTION(ArgumentPointerUniform);
    }
    kernel->has_uniform_buffer = true;
    kernel->binding_count++;
}

typedef struct Reader {
    IrBuilder b;
    VulkanKernel *kernel;
    IrValue *uniform_buffer; /* once something reads it */
} Reader;

static IrValue *new_uniform_buffer(IrModule *module, const VulkanKernel *kernel)
{
    uint32_t size = 0;
    for (uint32_t i = 0; i < kernel->argument_count; i++)
        if (kernel->arguments[i].offset + kernel->arguments[i].size > size)
            size = kernel->arguments[i].offset + kernel->arguments[i].size;
    const IrType *row = ir_type_vector(module, ir_type_int(module, 32), ROW_SIZE / 4);
    IrType rows = {
        .kind = IR_TYPE_ARRAY, .element = row, .count = ir_round_up(size, ROW_SIZE) / ROW_SIZE, .laid_out = true
    };
    const IrType *member = ir_type_intern(module, &rows);
    const IrType *block =
        ir_type_intern(module, &(IrType){ .kind = IR_TYPE_STRUCT, .members = &member, .count = 1, .laid_out = true });
    IrValue *global = ir_global_new(module, SpvStorageClassUniform, block, NULL, NULL);
    global->type = ir_type_pointer(module, SpvStorageClassUniform, block);
    global->decorations = vulkan_descriptor(module, module->vulkan->argument_set, kernel->binding_count - 1);
    return global;
}

static IrValue *uniform_word(Reader *reader, IrValue *row, IrValue *column)
{
    IrBuilder *b = &reader->b;
    if (!reader->uniform_buffer)
        reader->uniform_buffer = new_uniform_buffer(b->module, reader->kernel);
    const IrType *pointer = ir_type_pointer(b->module, SpvStorageClassUniform, row->type);
    IrValue *address =
        IR_BUILD(b, SpvOpAccessChain, pointer, reader->uniform_buffer, ir_u32(b->module, 0), row, column);
    return ir_build_load(b, row->type, address, 0);
}

/* The word that holds byte `at` of an argument. */
static IrValue *read_word(Reader *reader, const VulkanArgument *argument, uint32_t at)
{
    uint32_t offset = argument->offset + at;
    if (!reader->kernel->has_uniform_buffer)
        return vulkan_push_word(&reader->b, reader->kernel, offset / 4 * 4);
    IrValue *row = ir_u32(reader->b.module, offset / ROW_SIZE);
    return uniform_word(reader, row, ir_u32(reader->b.module, offset % ROW_SIZE / 4));
}

static IrValue *read_scalar(Reader *reader, const VulkanArgument *argument, const IrType *type, uint32_t at)
{
    IrBuilder *b = &reader->b;
    IrValue *bits = read_word(reader, argument, at);
    if (type->bits == 64)
        bits = IR_BUILD(b, SpvOpCompositeConstruct, ir_type_vector(b->module, bits->type, 2), bits,
                        read_word(reader, argument, at + 4));
    else if (at % 4 != 0)
        bits = ir_build_binary_int(b, SpvOpShiftRightLogical, bits, 8 * (int64_t)(at % 4));
    if (type->bits < 32)
        bits = ir_build_resize(b, bits, ir_type_int(b->module, type->bits), false);
    return ir_build_bitcast(b, bits, type);
}

static void store_word(IrBuilder *b, IrValue *variable, IrValue *index, IrValue *word)
{
    ir_build_store(b, ir_build_offset(b, variable, word->type, index), word, 4)->flags |= IR_COPIED;
}

/* A private copy of a value, which the kernel may change. */
static IrValue *read_copy(Reader *reader, const VulkanArgument *argument, const IrType *type)
{
    IrBuilder *b = &reader->b;
    IrModule *module = b->module;
    uint32_t count = ir_round_up(argument->size, 4) / 4;
    IrValue *variable =
        ir_build_variable(b, argument->size % 4 == 0 ? type : ir_type_array(module, ir_type_int(module, 32), count));
    variable->align = type->align > 4 ? type->align : 4;
    ir_inherit_declaration(variable, argument->parameter);
    if (count <= MOST_UNROLLED_WORDS) {
        for (uint32_t i = 0; i < count; i++) {
            IrValue *word = read_word(reader, argument, 4 * i);
            store_word(b, variable, ir_u32(module, i), word);
        }
        return variable;
    }
    IrValue *first = ir_u32(module, 0);
    IrValue *limit = ir_u32(module, count);
    IrLoop loop = ir_begin_loop(b, first, limit, ir_u32(module, 1));
    IrValue *index = ir_build_binary_int(b, SpvOpIAdd, loop.index, argument->offset / 4);
    IrValue *row = ir_build_binary_int(b, SpvOpShiftRightLogical, index, 2);
    IrValue *column = ir_build_binary_int(b, SpvOpBitwiseAnd, index, 3);
    store_word(b, variable, loop.index, uniform_word(reader, row, column));
    ir_end_loop(b, &loop);
    return variable;
}

static bool has_plain_lanes(const IrType *type)
{
    uint32_t bits = ir_type_scalar(type)->bits;
    return type->kind == IR_TYPE_BOOL || bits == 8 || bits == 16 || bits == 32 || bits == 64;
}

static IrValue *read_value(Reader *reader, const VulkanArgument *argument)
{
    IrBuilder *b = &reader->b;
    const IrValue *parameter = argument->parameter;
    const IrType *type = passed_type(b->module, parameter);
    if (parameter->flags & IR_BY_VALUE)
        return read_copy(reader, argument, type);
    if (!has_plain_lanes(type))
        return ir_build_load(b, type, read_copy(reader, argument, type), 4);
    const IrType *scalar = ir_type_scalar(type);
    IrValue **lanes = ARENA_ARRAY(b->module->arena, IrValue *, ir_type_lanes(type));
    for (uint32_t i = 0; i < ir_type_lanes(type); i++)
        lanes[i] = read_scalar(reader, argument, scalar, i * (uint32_t)scalar->size);
    IrValue *value = ir_build_construct(b, type, lanes);
    return parameter->type->kind == IR_TYPE_POINTER ? IR_BUILD(b, SpvOpConvertUToPtr, parameter->type, value) : value;
}

static IrValue *new_buffer(Reader *reader, const VulkanArgument *argument)
{
    IrModule *module = reader->b.module;
    const IrValue *parameter = argument->parameter;
    SpvStorageClass space = parameter->type->space;
    bool may_alias = argument->size == INTERFACE_ALIAS_AND_OFFSET_SIZE;
    IrValue *buffer =
        ir_global_new(module, space, ir_type_array(module, ir_type_int(module, 8), 0), NULL, parameter->name);
    buffer->flags |= parameter->flags & IR_NO_ALIAS;
    buffer->align = parameter->align;
    buffer->decorations = vulkan_descriptor(module, module->vulkan->argument_set, argument->binding);
    if (reader->kernel->orders_global_memory && (space == SpvStorageClassCrossWorkgroup || may_alias))
        buffer->flags |= IR_ORDERED;
    if (!argument->size)
        return buffer;
    IrValue *operands[3] = { buffer, read_word(reader, argument, 0) };
    if (may_alias)
        operands[2] = read_word(reader, argument, INTERFACE_ALIAS_SIZE);
    return ir_build(&reader->b, IR_BOUND_RANGE, buffer->type, operands, 2 + may_alias);
}

static IrValue *new_local(IrModule *module, const VulkanArgument *argument)
{
    IrType array = {
        .kind = IR_TYPE_ARRAY,
        .element = ir_type_array(module, ir_type_int(module, 8), argument->size),
        .length = argument->length,
    };
    IrValue *local = ir_global_new(module, SpvStorageClassWorkgroup, ir_type_intern(module, &array), NULL,
                                   argument->parameter->name);
    local->align = argument->parameter->align;
    return local;
}

void vulkan_lower_arguments(IrModule *module, VulkanKernel *kernel)
{
    IrFunction *function = kernel->function;
    Reader reader = { .b = ir_builder_at_start(function->first), .kernel = kernel };
    bool copies = false;
    for (uint32_t i = 0; i < kernel->argument_count; i++) {
        const VulkanArgument *argument = &kernel->arguments[i];
        IrValue *parameter = argument->parameter;
        copies |= (parameter->flags & IR_BY_VALUE) != 0;
        if (argument->kind == IR_REFLECTION(ArgumentStorageBuffer))
            ir_replace(parameter, new_buffer(&reader, argument));
        else if (argument->kind == IR_REFLECTION(ArgumentWorkgroup))
            ir_replace(parameter, new_local(module, argument));
        else if (!vulkan_is_handle(parameter->type))
            ir_replace(parameter, read_value(&reader, argument));
    }
    function->parameters.count = 0;
    if (copies && module->options->optimise)
        opt_promote_function(function);
    /* An unused argument or lane must not demand a feature of the device. */
    ir_remove_dead_code(function);
}
