/* Reads NonSemantic.ClspvReflection, trusting no id, count or offset in the module. */
#include "runtime/vulkan/reflection.h"

#include <stdlib.h>
#include <string.h>

#include "module/strip.h"
#include "spirv/instruction.h"
#include "target/features.h"
#include "util/error.h"

enum { EXT_INST_OPERANDS = 5 };

#define CLSPV_PREFIX "NonSemantic.ClspvReflection."

/* The instructions that give no Field. */
enum { KERNEL = 1, ARGUMENT_INFO = 2, REQUIRED_SIZE = 24, RELOCATION = 29, PRINTF_INFO = 38, VARIABLE_SIZE = 42 };
enum { KERNEL_MAY_USE_PRINTF = 1 };

typedef enum Operand {
    END,
    OWNER,
    ORDINAL,
    SET,
    BINDING,
    OFFSET,
    SIZE,
    CONSTANT_ID,
    ELEMENT_SIZE,
    FLAGS,
    DATA,
    BUFFER_SIZE,
} Operand;

typedef struct FieldForm {
    Source source;
    Place place;
    Operand operands[7]; /* an argument may have an ArgumentInfo after these */
    VkDescriptorType descriptor_type;
} FieldForm;

#define ARGUMENT OWNER, ORDINAL
#define IN_DESCRIPTOR(type, ...) PLACE_DESCRIPTOR, { __VA_ARGS__ }, VK_DESCRIPTOR_TYPE_##type
#define IN_BLOCK(type) PLACE_BLOCK, { ARGUMENT, SET, BINDING, OFFSET, SIZE }, VK_DESCRIPTOR_TYPE_##type
#define IN_PUSH_CONSTANT(...) \
    PLACE_PUSH_CONSTANT,      \
    {                         \
        __VA_ARGS__           \
    }
#define IN_SPECIALIZATION(...) \
    PLACE_SPECIALIZATION,      \
    {                          \
        __VA_ARGS__            \
    }

/* Indexed by the instruction's number. */
static const FieldForm field_forms[] = {
    [3] = { SOURCE_BUFFER, IN_DESCRIPTOR(STORAGE_BUFFER, ARGUMENT, SET, BINDING) },
    [4] = { SOURCE_BUFFER, IN_DESCRIPTOR(UNIFORM_BUFFER, ARGUMENT, SET, BINDING) },
    [5] = { SOURCE_VALUE, IN_BLOCK(STORAGE_BUFFER) },
    [6] = { SOURCE_VALUE, IN_BLOCK(UNIFORM_BUFFER) },
    [7] = { SOURCE_VALUE, IN_PUSH_CONSTANT(ARGUMENT, OFFSET, SIZE) },
    [8] = { SOURCE_IMAGE, IN_DESCRIPTOR(SAMPLED_IMAGE, ARGUMENT, SET, BINDING) },
    [9] = { SOURCE_IMAGE, IN_DESCRIPTOR(STORAGE_IMAGE, ARGUMENT, SET, BINDING) },
    [10] = { SOURCE_SAMPLER, IN_DESCRIPTOR(SAMPLER, ARGUMENT, SET, BINDING) },
    [11] = { SOURCE_LOCAL, IN_SPECIALIZATION(ARGUMENT, CONSTANT_ID, ELEMENT_SIZE) },
    [12] = { SOURCE_REGION_LOCAL_SIZE, IN_SPECIALIZATION(CONSTANT_ID, CONSTANT_ID, CONSTANT_ID) },
    [13] = { SOURCE_GLOBAL_OFFSET, IN_SPECIALIZATION(CONSTANT_ID, CONSTANT_ID, CONSTANT_ID) },
    [14] = { SOURCE_WORK_DIMENSIONS, IN_SPECIALIZATION(CONSTANT_ID) },
    [15] = { SOURCE_GLOBAL_OFFSET, IN_PUSH_CONSTANT(OFFSET, SIZE) },
    [16] = { SOURCE_ENQUEUED_LOCAL_SIZE, IN_PUSH_CONSTANT(OFFSET, SIZE) },
    [17] = { SOURCE_GLOBAL_SIZE, IN_PUSH_CONSTANT(OFFSET, SIZE) },
    [18] = { SOURCE_REGION_OFFSET, IN_PUSH_CONSTANT(OFFSET, SIZE) },
    [19] = { SOURCE_GROUP_COUNT, IN_PUSH_CONSTANT(OFFSET, SIZE) },
    [20] = { SOURCE_REGION_GROUP_OFFSET, IN_PUSH_CONSTANT(OFFSET, SIZE) },
    [21] = { SOURCE_CONSTANTS, IN_DESCRIPTOR(STORAGE_BUFFER, SET, BINDING, DATA) },
    [22] = { SOURCE_CONSTANTS, IN_DESCRIPTOR(UNIFORM_BUFFER, SET, BINDING, DATA) },
    [23] = { SOURCE_LITERAL_SAMPLER, IN_DESCRIPTOR(SAMPLER, SET, BINDING, FLAGS) },
    [25] = { SOURCE_SUBGROUP_SIZE, IN_SPECIALIZATION(CONSTANT_ID) },
    [26] = { SOURCE_BUFFER, IN_PUSH_CONSTANT(ARGUMENT, OFFSET, SIZE) },
    [27] = { SOURCE_BUFFER, IN_BLOCK(UNIFORM_BUFFER) },
    [28] = { SOURCE_VARIABLES, IN_DESCRIPTOR(STORAGE_BUFFER, SET, BINDING, DATA) },
    [30] = { SOURCE_CHANNEL_ORDER, IN_PUSH_CONSTANT(ARGUMENT, OFFSET, SIZE) },
    [31] = { SOURCE_CHANNEL_TYPE, IN_PUSH_CONSTANT(ARGUMENT, OFFSET, SIZE) },
    [32] = { SOURCE_CHANNEL_ORDER, IN_BLOCK(UNIFORM_BUFFER) },
    [33] = { SOURCE_CHANNEL_TYPE, IN_BLOCK(UNIFORM_BUFFER) },
    [34] = { SOURCE_IMAGE, IN_DESCRIPTOR(STORAGE_TEXEL_BUFFER, ARGUMENT, SET, BINDING) },
    [35] = { SOURCE_IMAGE, IN_DESCRIPTOR(UNIFORM_TEXEL_BUFFER, ARGUMENT, SET, BINDING) },
    [36] = { SOURCE_CONSTANTS, IN_PUSH_CONSTANT(OFFSET, SIZE, DATA) },
    [37] = { SOURCE_VARIABLES, IN_PUSH_CONSTANT(OFFSET, SIZE, DATA) },
    [39] = { SOURCE_PRINTF, IN_DESCRIPTOR(STORAGE_BUFFER, SET, BINDING, BUFFER_SIZE) },
    [40] = { SOURCE_PRINTF, IN_PUSH_CONSTANT(OFFSET, SIZE, BUFFER_SIZE) },
    [41] = { SOURCE_SAMPLER_FLAGS, IN_PUSH_CONSTANT(ARGUMENT, OFFSET, SIZE) },
};

static const FieldForm own_field_forms[] = {
    [INTERFACE_BUFFER_ALIAS_PUSH_CONSTANT] = { SOURCE_BUFFER_ALIAS, IN_PUSH_CONSTANT(ARGUMENT, OFFSET, SIZE) },
    [INTERFACE_BUFFER_ALIAS_UNIFORM] = { SOURCE_BUFFER_ALIAS, IN_BLOCK(UNIFORM_BUFFER) },
    [INTERFACE_SPEC_CONSTANT_MASKED_LOADS] = { SOURCE_IS_LAVAPIPE, IN_SPECIALIZATION(CONSTANT_ID) },
    [INTERFACE_SPEC_CONSTANT_SHADER_FILTER] = { SOURCE_SHADER_FILTER, IN_SPECIALIZATION(CONSTANT_ID) },
    [INTERFACE_SPEC_CONSTANT_SAMPLER_MASK] = { SOURCE_SAMPLER_FLAGS, IN_SPECIALIZATION(ARGUMENT, CONSTANT_ID) },
    [INTERFACE_SPEC_CONSTANT_LIMITED_COORDINATES] = { SOURCE_IS_LAVAPIPE, IN_SPECIALIZATION(CONSTANT_ID) },
    [INTERFACE_SPEC_CONSTANT_RUN_PROBES] = { SOURCE_RUN_PROBES, IN_SPECIALIZATION(CONSTANT_ID) },
    [INTERFACE_SPEC_CONSTANT_DRIVER] = { SOURCE_DRIVER, IN_SPECIALIZATION(CONSTANT_ID) },
};

/* What an id stands for, as far as reflection cares. */
typedef enum Meaning {
    UNKNOWN,
    A_NUMBER,
    A_STRING,
    A_KERNEL,
    AN_ARGUMENT_NAME,
    THE_REFLECTION_SET,
    OUR_OWN_SET
} Meaning;

typedef struct Definition {
    Meaning meaning;
    uint32_t value; /* the number, the kernel's index, or the position of the string's first word */
} Definition;

typedef struct Reader {
    const uint32_t *words;
    Reflection *reflection;
    Definition *definitions;
    uint32_t bound;
    uint32_t format_size_count;
    const uint32_t *operand, *operands_end;
    bool uses_ids, has_regions, uses_group_count, has_launch_size, uses_global_id, has_offset;
    bool malformed, out_of_memory;
} Reader;

static bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static void define(Reader *reader, uint32_t id, Meaning meaning, uint32_t value)
{
    if (id < reader->bound)
        reader->definitions[id] = (Definition){ meaning, value };
    else
        reader->malformed = true;
}

static bool has_operand(const Reader *reader)
{
    return reader->operand < reader->operands_end;
}

/* Once the module is known to be malformed this gives 0, which is safe as any of the meanings but a string. */
static uint32_t take(Reader *reader, Meaning meaning)
{
    uint32_t id = has_operand(reader) ? *reader->operand++ : reader->bound;
    reader->malformed |= id >= reader->bound || reader->definitions[id].meaning != meaning;
    return reader->malformed ? 0 : reader->definitions[id].value;
}

static uint32_t take_below(Reader *reader, uint32_t limit)
{
    uint32_t number = take(reader, A_NUMBER);
    reader->malformed |= number >= limit;
    return reader->malformed ? 0 : number;
}

static const char *take_string(Reader *reader, Meaning meaning)
{
    uint32_t position = take(reader, meaning);
    return position ? (const char *)(reader->words + position) : "";
}

static int hex_digit(char character)
{
    const char *digits = "0123456789abcdef", *found = strchr(digits, character | ' ');
    return found ? (int)(found - digits) : -1;
}

/* Data too long for one OpString comes in several instructions. */
static void append_data(Reader *reader, InitialData *data)
{
    const char *text = take_string(reader, A_STRING);
    size_t size = strlen(text) / 2;
    uint8_t *bytes = realloc(data->bytes, data->size + size + 1);
    if (!bytes) {
        reader->out_of_memory = true;
        return;
    }
    data->bytes = bytes;
    for (size_t i = 0; i < size; i++) {
        int high = hex_digit(text[2 * i]), low = hex_digit(text[2 * i + 1]);
        reader->malformed |= high < 0 || low < 0;
        bytes[data->size++] = (uint8_t)(high * 16 + low);
    }
}

static void read_operand(Reader *reader, Operand operand, Field *field)
{
    Reflection *reflection = reader->reflection;
    switch (operand) {
    case OWNER:
        field->kernel = take(reader, A_KERNEL);
        break;
    case ORDINAL:
        field->ordinal = take_below(reader, REFLECTION_MAX_ARGUMENTS);
        if (reflection->kernels[field->kernel].argument_count <= field->ordinal)
            reflection->kernels[field->kernel].argument_count = field->ordinal + 1;
        break;
    case SET:
        field->set = take_below(reader, REFLECTION_MAX_SETS);
        break;
    case BINDING:
        field->binding = take_below(reader, REFLECTION_MAX_ARGUMENTS);
        break;
    case OFFSET:
        field->offset = take_below(reader, REFLECTION_MAX_OFFSET);
        break;
    case SIZE:
        field->size = take_below(reader, REFLECTION_MAX_OFFSET);
        break;
    case CONSTANT_ID:
        field->constant_id = take(reader, A_NUMBER);
        break;
    case ELEMENT_SIZE:
        field->element_size = take(reader, A_NUMBER);
        reader->malformed |= field->element_size == 0;
        break;
    case FLAGS:
        field->sampler_flags = take(reader, A_NUMBER);
        break;
    case DATA:
        append_data(reader, field->source == SOURCE_CONSTANTS ? &reflection->constants : &reflection->variables);
        break;
    case BUFFER_SIZE:
        reflection->printf_buffer_size = take_below(reader, INT32_MAX);
        reader->malformed |= reflection->printf_buffer_size < sizeof(uint32_t);
        break;
    case END:
        break;
    }
}

static void read_field(Reader *reader, const FieldForm *form)
{
    Reflection *reflection = reader->reflection;
    Field field = { .source = form->source,
                    .place = form->place,
                    .descriptor_type = form->descriptor_type,
                    .kernel = REFLECTION_WHOLE_MODULE };
    for (const Operand *operand = form->operands; *operand; operand++) {
        read_operand(reader, *operand, &field);
        if (operand[0] == CONSTANT_ID && operand[1] == CONSTANT_ID) {
            reflection->fields[reflection->field_count++] = field;
            field.dimension++;
        }
    }
    if (source_is_argument(field.source) && has_operand(reader))
        field.name = take_string(reader, AN_ARGUMENT_NAME);
    reflection->fields[reflection->field_count++] = field;
    reflection->uses_addresses |= source_is_memory(field.source) && field.place != PLACE_DESCRIPTOR;
    reader->has_regions |= field.source == SOURCE_REGION_OFFSET || field.source == SOURCE_REGION_GROUP_OFFSET;
    reader->has_offset |= field.source == SOURCE_REGION_OFFSET || field.source == SOURCE_GLOBAL_OFFSET;
    reader->has_launch_size |= field.source == SOURCE_GLOBAL_SIZE || field.source == SOURCE_GROUP_COUNT;
}

static void read_kernel(Reader *reader, uint32_t id)
{
    Reflection *reflection = reader->reflection;
    ReflectedKernel *kernel = &reflection->kernels[reflection->kernel_count];
    reader->operand += has_operand(reader); /* the function */
    kernel->name = take_string(reader, A_STRING);
    if (has_operand(reader))
        kernel->argument_count = take_below(reader, REFLECTION_MAX_ARGUMENTS);
    if (has_operand(reader))
        kernel->prints = take(reader, A_NUMBER) & KERNEL_MAY_USE_PRINTF;
    define(reader, id, A_KERNEL, reflection->kernel_count++);
}

static void read_required_size(Reader *reader)
{
    ReflectedKernel *kernel = &reader->reflection->kernels[take(reader, A_KERNEL)];
    for (int i = 0; i < 3; i++)
        kernel->required_size[i] = take(reader, A_NUMBER);
}

static void read_relocation(Reader *reader)
{
    Relocation *relocation = &reader->reflection->relocations[reader->reflection->relocation_count++];
    relocation->target = take(reader, A_NUMBER);
    relocation->at = take(reader, A_NUMBER);
    relocation->size = take_below(reader, sizeof(uint64_t) + 1);
    reader->reflection->uses_addresses = true;
}

static void read_format(Reader *reader)
{
    Reflection *reflection = reader->reflection;
    PrintfFormat *format = &reflection->formats[reflection->format_count++];
    format->id = take(reader, A_NUMBER);
    format->text = take_string(reader, A_STRING);
    format->argument_sizes = reflection->format_sizes + reader->format_size_count;
    for (; has_operand(reader); format->argument_count++)
        reflection->format_sizes[reader->format_size_count++] = take_below(reader, REFLECTION_MAX_OFFSET);
}

static KilnStatus read_extended(Reader *reader, const uint32_t *instruction, KilnError *error)
{
    uint32_t id = instruction[2], set = instruction[3], number = instruction[4];
    Meaning meaning = set < reader->bound ? reader->definitions[set].meaning : UNKNOWN;
    if (meaning != THE_REFLECTION_SET && meaning != OUR_OWN_SET)
        return KILN_OK;
    reader->operand = instruction + EXT_INST_OPERANDS;
    reader->operands_end = instruction + length_of(instruction);
    if (meaning == OUR_OWN_SET) {
        if (number >= sizeof own_field_forms / sizeof *own_field_forms || !own_field_forms[number].source)
            return ERROR_SET(error, KILN_ERROR_UNSUPPORTED, "the module's interface needs a newer libkiln-vulkan");
        read_field(reader, &own_field_forms[number]);
    } else if (number < sizeof field_forms / sizeof *field_forms && field_forms[number].source)
        read_field(reader, &field_forms[number]);
    else if (number == KERNEL)
        read_kernel(reader, id);
    else if (number == ARGUMENT_INFO)
        define(reader, id, AN_ARGUMENT_NAME, take(reader, A_STRING));
    else if (number == REQUIRED_SIZE)
        read_required_size(reader);
    else if (number == RELOCATION)
        read_relocation(reader);
    else if (number == PRINTF_INFO)
        read_format(reader);
    else if (number != VARIABLE_SIZE)
        return ERROR_SET(error, KILN_ERROR_UNSUPPORTED, "the module has the unknown reflection instruction %u", number);
    return KILN_OK;
}

static KilnStatus read_instruction(Reader *reader, const uint32_t *instruction, KilnError *error)
{
    uint32_t length = length_of(instruction), opcode = opcode_of(instruction);
    if (opcode == SpvOpExtInst && length >= EXT_INST_OPERANDS)
        return read_extended(reader, instruction, error);
    if (opcode == SpvOpString && length > 2)
        define(reader, instruction[1], A_STRING, *string_at(instruction, 2) ? instruction + 2 - reader->words : 0);
    if (opcode == SpvOpExtInstImport && starts_with(string_at(instruction, 2), CLSPV_PREFIX))
        define(reader, instruction[1], THE_REFLECTION_SET, 0);
    if (opcode == SpvOpExtInstImport && starts_with(string_at(instruction, 2), INTERFACE_PREFIX))
        define(reader, instruction[1], OUR_OWN_SET, 0);
    if (opcode == SpvOpConstant && length == 4)
        define(reader, instruction[2], A_NUMBER, instruction[3]);
    if (opcode == SpvOpConstantNull && length == 3)
        define(reader, instruction[2], A_NUMBER, 0);
    if (opcode == SpvOpDecorate && length == 4 && instruction[2] == SpvDecorationBuiltIn) {
        reader->uses_ids |= instruction[3] == SpvBuiltInGlobalInvocationId || instruction[3] == SpvBuiltInWorkgroupId;
        reader->uses_global_id |= instruction[3] == SpvBuiltInGlobalInvocationId;
        reader->uses_group_count |= instruction[3] == SpvBuiltInNumWorkgroups;
    }
    return KILN_OK;
}

/* Checks the instructions' lengths, and makes room for the most that the non-semantic ones could hold. */
static void allocate(Reader *reader, size_t count)
{
    size_t instructions = 1, operands = 1;
    for (size_t at = HEADER_WORDS; at < count; at += length_of(reader->words + at)) {
        uint32_t length = length_of(reader->words + at);
        if (length == 0 || length > count - at) {
            reader->malformed = true;
            return;
        }
        if (opcode_of(reader->words + at) == SpvOpExtInst) {
            instructions++;
            operands += length;
        }
    }
    Reflection *reflection = reader->reflection;
    reader->definitions = calloc(reader->bound + 1, sizeof *reader->definitions);
    reflection->kernels = calloc(instructions, sizeof *reflection->kernels);
    reflection->fields = calloc(instructions, 3 * sizeof *reflection->fields);
    reflection->formats = calloc(instructions, sizeof *reflection->formats);
    reflection->relocations = calloc(instructions, sizeof *reflection->relocations);
    reflection->format_sizes = calloc(operands, sizeof *reflection->format_sizes);
    reader->out_of_memory = !reader->definitions || !reflection->kernels || !reflection->fields ||
                            !reflection->formats || !reflection->relocations || !reflection->format_sizes;
}

static int compare_formats(const void *left, const void *right)
{
    uint32_t a = ((const PrintfFormat *)left)->id, b = ((const PrintfFormat *)right)->id;
    return (a > b) - (a < b);
}

KilnStatus reflection_read(const uint32_t *words, size_t count, Reflection *reflection, KilnError *error)
{
    *reflection = (Reflection){ 0 };
    if (count < HEADER_WORDS || count > UINT32_MAX || words[HEADER_BOUND] > MAX_BOUND)
        return ERROR_SET(error, KILN_ERROR_DAMAGED, "the module's header is malformed");
    Reader reader = { .words = words, .reflection = reflection, .bound = words[HEADER_BOUND] };
    allocate(&reader, count);

    KilnStatus status = KILN_OK;
    for (size_t at = HEADER_WORDS; at < count && !status && !reader.malformed && !reader.out_of_memory;
         at += length_of(words + at))
        status = read_instruction(&reader, words + at, error);
    free(reader.definitions);
    for (uint32_t i = 0; i < reflection->relocation_count; i++) {
        const Relocation *relocation = &reflection->relocations[i];
        reader.malformed |= (uint64_t)relocation->at + relocation->size > reflection->variables.size;
    }
    if (status)
        return status;
    if (reader.out_of_memory)
        return ERROR_NO_MEMORY(error);
    if (reader.malformed)
        return ERROR_SET(error, KILN_ERROR_DAMAGED, "the module's reflection is malformed");
    reflection->needs_single_dispatch =
        (reader.uses_ids && !reader.has_regions) || (reader.uses_group_count && !reader.has_launch_size);
    reflection->ignores_offset = reader.uses_global_id && !reader.has_offset;
    qsort(reflection->formats, reflection->format_count, sizeof *reflection->formats, compare_formats);
    return KILN_OK;
}

void reflection_release(Reflection *reflection)
{
    free(reflection->kernels);
    free(reflection->fields);
    free(reflection->formats);
    free(reflection->relocations);
    free(reflection->format_sizes);
    free(reflection->constants.bytes);
    free(reflection->variables.bytes);
}

const PrintfFormat *reflection_format(const Reflection *reflection, uint32_t id)
{
    return bsearch(&(PrintfFormat){ .id = id }, reflection->formats, reflection->format_count,
                   sizeof *reflection->formats, compare_formats);
}

uint32_t *reflection_strip(const uint32_t *words, size_t *count, bool all)
{
    const char *const prefixes[] = { all ? "NonSemantic." : CLSPV_PREFIX, INTERFACE_PREFIX, NULL };
    uint32_t *copy = malloc(*count * sizeof *words);
    if (copy && strip_instruction_sets(memcpy(copy, words, *count * sizeof *words), count, prefixes))
        return copy;
    free(copy);
    return NULL;
}
