/* Recovers kernels' signatures from entry points, their functions' parameters, and reflection. */
#include "module/signatures.h"

#include <spirv/unified1/spirv.h>
#include <string.h>

#include "module/parsed.h"
#include "spirv/interface.h"
#include "util/map.h"
#include "util/vec.h"

typedef struct Kernel {
    KilnKernel public;
    Vec(const KilnArgument *) arguments;
} Kernel;

typedef struct Reader {
    Arena *arena;
    ParsedModule module;
    Vec(Kernel *) kernels;
    Map kernels_by_id; /* that of its function, and that of its reflection */
    Map names, by_value, no_write;
} Reader;

static const char *const access_names[] = { "read_only", "write_only", "read_write" };

static const KilnArgument blank_argument = { "", "", "", "none", "" };

static KilnArgument *new_argument(Reader *reader)
{
    return arena_copy(reader->arena, &blank_argument, sizeof blank_argument);
}

/* ---- OpenCL ---- */

/* Empty for a type that is no scalar or vector of OpenCL C's. */
static const char *type_name(const Reader *reader, ParsedInstruction type)
{
    static const char *const integers[] = { [1] = "char", [2] = "short", [4] = "int", [8] = "long" };
    static const char *const floats[] = { [2] = "half", [4] = "float", [8] = "double" };
    ParsedInstruction scalar = parsed_scalar(&reader->module, type);
    uint32_t size = word_at(scalar, 2) / 8;
    const char *name = NULL;
    if (opcode_of(scalar) == SpvOpTypeInt && size < COUNT_OF(integers))
        name = integers[size];
    else if (opcode_of(scalar) == SpvOpTypeFloat && size < COUNT_OF(floats))
        name = floats[size];
    if (!name)
        return "";
    return scalar == type ? name : arena_printf(reader->arena, "%s%u", name, word_at(type, 3));
}

static void describe_pointer(Reader *reader, uint32_t id, ParsedInstruction type, KilnArgument *argument)
{
    ParsedInstruction pointee = parsed_operand(&reader->module, type, 3);
    const char *name = type_name(reader, pointee);
    if (map_get(&reader->by_value, id)) {
        argument->type_name = name;
        argument->size = parsed_stride(parsed_layout(&reader->module, pointee));
        return;
    }
    argument->kind = KILN_ARGUMENT_GLOBAL;
    if (word_at(type, 2) == SpvStorageClassWorkgroup)
        argument->kind = KILN_ARGUMENT_LOCAL;
    else if (word_at(type, 2) == SpvStorageClassUniformConstant)
        argument->kind = KILN_ARGUMENT_CONSTANT;
    argument->type_name = *name ? arena_printf(reader->arena, "%s*", name) : "";
    argument->qualifiers = map_get(&reader->no_write, id) ? "const" : "";
}

static void describe_image(Reader *reader, ParsedInstruction type, KilnArgument *argument)
{
    enum { DIM = 3, DEPTH, ARRAYED, MULTISAMPLED, ACCESS = 9 };
    static const char *const shapes[] = {
        [SpvDim1D] = "1d", [SpvDim2D] = "2d", [SpvDim3D] = "3d", [SpvDimBuffer] = "1d_buffer"
    };
    uint32_t dim = word_at(type, DIM);
    argument->kind = KILN_ARGUMENT_IMAGE;
    argument->access = access_names[word_at(type, ACCESS) % COUNT_OF(access_names)];
    if (dim < COUNT_OF(shapes) && shapes[dim])
        argument->type_name =
            arena_printf(reader->arena, "image%s%s%s%s_t", shapes[dim], word_at(type, ARRAYED) ? "_array" : "",
                         word_at(type, MULTISAMPLED) ? "_msaa" : "", word_at(type, DEPTH) == 1 ? "_depth" : "");
}

static const KilnArgument *describe_parameter(Reader *reader, ParsedInstruction parameter)
{
    KilnArgument *argument = new_argument(reader);
    uint32_t id = word_at(parameter, 2);
    ParsedInstruction type = parsed_operand(&reader->module, parameter, 1), name = map_get(&reader->names, id);
    if (name)
        argument->name = parsed_string(reader->arena, name, 2);
    switch (opcode_of(type)) {
    case SpvOpTypePointer:
        describe_pointer(reader, id, type, argument);
        break;
    case SpvOpTypeImage:
        describe_image(reader, type, argument);
        break;
    case SpvOpTypeSampler:
        argument->kind = KILN_ARGUMENT_SAMPLER;
        argument->type_name = "sampler_t";
        break;
    case SpvOpTypePipe:
        argument->kind = KILN_ARGUMENT_PIPE;
        argument->access = access_names[word_at(type, 2) % COUNT_OF(access_names)];
        break;
    case SpvOpTypeQueue:
        argument->kind = KILN_ARGUMENT_QUEUE;
        argument->type_name = "queue_t";
        break;
    default:
        argument->type_name = type_name(reader, type);
        argument->size = parsed_stride(parsed_layout(&reader->module, type));
    }
    argument->base_type_name = argument->type_name;
    return argument;
}

/* ---- Vulkan ---- */

enum { REFLECTION_KERNEL = 1, REFLECTION_REQUIRED_SIZE = 24, FIRST_OPERAND = 5, MAX_ARGUMENTS = 1024 };

/* An argument's operands are its kernel, its ordinal, `fields` more, and perhaps an ArgumentInfo. */
typedef struct ReflectedArgument {
    KilnArgumentKind kind;
    uint8_t fields;
    bool writes;
} ReflectedArgument;

/* By the number of the instruction in NonSemantic.ClspvReflection. A value's last field is its size. */
static const ReflectedArgument reflected_arguments[] = {
    [3] = { KILN_ARGUMENT_GLOBAL, .fields = 2 },
    [4] = { KILN_ARGUMENT_CONSTANT, .fields = 2 },
    [5] = { KILN_ARGUMENT_VALUE, .fields = 4 },
    [6] = { KILN_ARGUMENT_VALUE, .fields = 4 },
    [7] = { KILN_ARGUMENT_VALUE, .fields = 2 },
    [8] = { KILN_ARGUMENT_IMAGE, .fields = 2 },
    [9] = { KILN_ARGUMENT_IMAGE, .fields = 2, .writes = true },
    [10] = { KILN_ARGUMENT_SAMPLER, .fields = 2 },
    [11] = { KILN_ARGUMENT_LOCAL, .fields = 2 },
    [26] = { KILN_ARGUMENT_GLOBAL, .fields = 2 },
    [27] = { KILN_ARGUMENT_GLOBAL, .fields = 4 },
    [34] = { KILN_ARGUMENT_IMAGE, .fields = 2, .writes = true },
    [35] = { KILN_ARGUMENT_IMAGE, .fields = 2 },
};

static const char *string_operand(const Reader *reader, ParsedInstruction instruction, uint32_t index)
{
    return parsed_string(reader->arena, parsed_operand(&reader->module, instruction, index), 2);
}

static void read_reflected_argument(Reader *reader, Kernel *kernel, ParsedInstruction instruction,
                                    const ReflectedArgument *form)
{
    const ParsedModule *module = &reader->module;
    uint32_t ordinal = parsed_operand_value(module, instruction, FIRST_OPERAND + 1, MAX_ARGUMENTS);
    if (ordinal >= MAX_ARGUMENTS)
        return;
    uint32_t last_field = FIRST_OPERAND + 1 + form->fields;
    ParsedInstruction info = parsed_operand(module, instruction, last_field + 1);
    KilnArgument *argument = new_argument(reader);
    argument->kind = form->kind;
    argument->name = string_operand(reader, info, FIRST_OPERAND);
    argument->type_name = argument->base_type_name = string_operand(reader, info, FIRST_OPERAND + 1);
    if (form->kind == KILN_ARGUMENT_VALUE)
        argument->size = parsed_operand_value(module, instruction, last_field, 0);
    if (form->kind == KILN_ARGUMENT_IMAGE)
        argument->access = access_names[form->writes];
    while (kernel->arguments.count <= ordinal)
        VEC_PUSH(reader->arena, &kernel->arguments, &blank_argument);
    kernel->arguments.items[ordinal] = argument;
}

static void read_sizes(const Reader *reader, ParsedInstruction instruction, uint32_t first, bool are_ids,
                       uint32_t *sizes)
{
    for (uint32_t axis = 0; axis < 3; axis++)
        sizes[axis] = are_ids ? parsed_operand_value(&reader->module, instruction, first + axis, 0)
                              : word_at(instruction, first + axis);
}

static void read_reflection(Reader *reader, ParsedInstruction instruction)
{
    enum { ATTRIBUTES = FIRST_OPERAND + 4 };
    uint32_t number = word_at(instruction, 4);
    Kernel *kernel = map_get(&reader->kernels_by_id, word_at(instruction, FIRST_OPERAND));
    if (!kernel)
        return;
    if (number == REFLECTION_KERNEL) {
        map_set(reader->arena, &reader->kernels_by_id, instruction[2], kernel);
        kernel->public.attributes = string_operand(reader, instruction, ATTRIBUTES);
    } else if (number == REFLECTION_REQUIRED_SIZE) {
        read_sizes(reader, instruction, FIRST_OPERAND + 1, true, kernel->public.required_size);
    } else if (number < COUNT_OF(reflected_arguments) && reflected_arguments[number].fields) {
        read_reflected_argument(reader, kernel, instruction, &reflected_arguments[number]);
    }
}

/* ---- The module ---- */

static void read_entry_point(Reader *reader, ParsedInstruction entry)
{
    Kernel *kernel = ARENA_NEW(reader->arena, Kernel);
    kernel->public.name = parsed_string(reader->arena, entry, 3);
    if (word_at(entry, 1) == SpvExecutionModelGLCompute &&
        strcmp(kernel->public.name, INTERFACE_EMPTY_ENTRY_POINT) == 0)
        return;
    VEC_PUSH(reader->arena, &reader->kernels, kernel);
    map_set(reader->arena, &reader->kernels_by_id, word_at(entry, 2), kernel);
}

static void read_execution_mode(Reader *reader, ParsedInstruction instruction)
{
    Kernel *kernel = map_get(&reader->kernels_by_id, word_at(instruction, 1));
    uint32_t mode = word_at(instruction, 2);
    if (kernel && mode == SpvExecutionModeLocalSize)
        read_sizes(reader, instruction, 3, false, kernel->public.required_size);
    else if (kernel && mode == SpvExecutionModeLocalSizeHint)
        read_sizes(reader, instruction, 3, false, kernel->public.size_hint);
    else if (kernel && mode == SpvExecutionModeSubgroupSize)
        kernel->public.required_subgroup_size = word_at(instruction, 3);
}

static void read_decoration(Reader *reader, ParsedInstruction instruction)
{
    uint32_t target = word_at(instruction, 1), decoration = word_at(instruction, 2);
    uint32_t value = word_at(instruction, 3);
    if (decoration == SpvDecorationFuncParamAttr && value == SpvFunctionParameterAttributeByVal)
        map_set(reader->arena, &reader->by_value, target, reader);
    else if (decoration == SpvDecorationFuncParamAttr && value == SpvFunctionParameterAttributeNoWrite)
        map_set(reader->arena, &reader->no_write, target, reader);
}

/* A decoration group passes on what it has. */
static void read_group_decoration(Reader *reader, ParsedInstruction instruction)
{
    Map *const maps[] = { &reader->by_value, &reader->no_write };
    for (size_t i = 0; i < COUNT_OF(maps); i++)
        for (uint32_t j = 2; j < length_of(instruction) && map_get(maps[i], instruction[1]); j++)
            map_set(reader->arena, maps[i], instruction[j], reader);
}

static void read_instructions(Reader *reader)
{
    Kernel *current = NULL;
    PARSED_EACH(instruction, reader->module.first, reader->module.end) {
        uint32_t opcode = opcode_of(instruction);
        if (opcode == SpvOpEntryPoint)
            read_entry_point(reader, instruction);
        else if (opcode == SpvOpExecutionMode)
            read_execution_mode(reader, instruction);
        else if (opcode == SpvOpName)
            map_set(reader->arena, &reader->names, word_at(instruction, 1), (void *)instruction);
        else if (opcode == SpvOpDecorate)
            read_decoration(reader, instruction);
        else if (opcode == SpvOpGroupDecorate)
            read_group_decoration(reader, instruction);
        else if (opcode == SpvOpFunction)
            current = map_get(&reader->kernels_by_id, word_at(instruction, 2));
        else if (opcode == SpvOpFunctionParameter && current)
            VEC_PUSH(reader->arena, &current->arguments, describe_parameter(reader, instruction));
        else if (parsed_is_reflection(&reader->module, instruction))
            read_reflection(reader, instruction);
    }
}

void signatures_read(Arena *arena, const uint32_t *words, size_t word_count, KilnVariant *variant)
{
    Reader reader = { .arena = arena };
    if (parsed_open(arena, words, word_count, &reader.module))
        return;
    read_instructions(&reader);
    const KilnKernel **kernels = ARENA_ARRAY(arena, const KilnKernel *, reader.kernels.count);
    VEC_EACH(i, &reader.kernels) {
        Kernel *kernel = reader.kernels.items[i];
        kernel->public.arguments = kernel->arguments.items;
        kernel->public.argument_count = kernel->arguments.count;
        kernels[i] = &kernel->public;
    }
    variant->kernels = kernels;
    variant->kernel_count = reader.kernels.count;
    variant->library = variant->api == KILN_OPENCL && !reader.kernels.count;
}
