/* Follows the calls of one entry point, trusting no id in the module. */
#include "runtime/vulkan/usage.h"

#include <stdlib.h>

#include "runtime/vulkan/instruction.h"

enum {
    OP_ENTRY_POINT = 15,
    OP_TYPE_BOOL = 20,
    OP_TYPE_INT = 21,
    OP_TYPE_FLOAT = 22,
    OP_TYPE_VECTOR = 23,
    OP_TYPE_ARRAY = 28,
    OP_TYPE_STRUCT = 30,
    OP_TYPE_POINTER = 32,
    OP_CONSTANT = 43,
    OP_SPEC_CONSTANT = 50,
    OP_SPEC_CONSTANT_OP = 52,
    OP_FUNCTION = 54,
    OP_FUNCTION_CALL = 57,
    OP_VARIABLE = 59,
    OP_LOAD = 61,
    OP_STORE = 62,
    OP_ACCESS_CHAIN = 65,
    OP_PTR_ACCESS_CHAIN = 67,
    OP_DECORATE = 71,
    OP_I_ADD = 128,
    OP_I_MUL = 132,
    OP_U_DIV = 134,
    OP_CONTROL_BARRIER = 224,
    OP_MEMORY_BARRIER = 225,
    OP_ATOMIC_LOAD = 227,
    OP_ATOMIC_STORE = 228,
    OP_ATOMIC_XOR = 242,
    OP_GROUP_NON_UNIFORM_ELECT = 333,
    OP_GROUP_NON_UNIFORM_QUAD_SWAP = 366,
    OP_GROUP_NON_UNIFORM_ROTATE = 4431,
    OP_ATOMIC_F_MIN = 5614,
    OP_ATOMIC_F_MAX = 5615,
    OP_ATOMIC_F_ADD = 6035,
};
enum { DECORATION_SPEC_ID = 1, DECORATION_BUILT_IN = 11, STORAGE_WORKGROUP = 4, SCOPE_DEVICE = 1 };
enum {
    BUILT_IN_SUBGROUP_SIZE = 36,
    BUILT_IN_SUBGROUP_LOCAL_ID = 41,
    BUILT_IN_SUBGROUP_EQ_MASK = 4416,
    BUILT_IN_SUBGROUP_LT_MASK = 4420,
};

typedef struct Definition {
    uint32_t value;           /* of a constant; the bytes of a type, or of what a pointer type points to */
    uint32_t local_bytes;     /* of a variable */
    const uint32_t *function; /* its first instruction */
    struct Definition *next;  /* among the functions still to be read */
    bool is_specialized, is_subgroup_input, is_reached;
} Definition;

typedef struct Measurer {
    Definition *definitions; /* by id, and one more for every id that is out of range */
    uint32_t bound;
    Definition *unread;
    KernelUsage usage;
} Measurer;

static bool within(uint32_t number, uint32_t first, uint32_t last)
{
    return number >= first && number <= last;
}

static uint32_t saturate(uint64_t number)
{
    return number < UINT32_MAX ? (uint32_t)number : UINT32_MAX;
}

static Definition *operand(const Measurer *measurer, const uint32_t *instruction, uint32_t index)
{
    uint32_t id = word_at(instruction, index);
    return &measurer->definitions[id < measurer->bound ? id : measurer->bound];
}

static void read_decoration(Definition *target, uint32_t kind, uint32_t number, const VkSpecializationInfo *given)
{
    if (kind == DECORATION_BUILT_IN)
        target->is_subgroup_input = within(number, BUILT_IN_SUBGROUP_SIZE, BUILT_IN_SUBGROUP_LOCAL_ID) ||
                                    within(number, BUILT_IN_SUBGROUP_EQ_MASK, BUILT_IN_SUBGROUP_LT_MASK);
    for (uint32_t i = 0; kind == DECORATION_SPEC_ID && i < given->mapEntryCount; i++) {
        const VkSpecializationMapEntry *entry = &given->pMapEntries[i];
        if (entry->constantID == number && entry->size == sizeof target->value) {
            memcpy(&target->value, (const uint8_t *)given->pData + entry->offset, entry->size);
            target->is_specialized = true;
        }
    }
}

/* The operations that the length of a local argument is made of. */
static uint32_t evaluate(uint32_t opcode, uint64_t x, uint64_t y)
{
    if (opcode == OP_I_ADD || opcode == OP_I_MUL)
        return saturate(opcode == OP_I_ADD ? x + y : x * y);
    return opcode == OP_U_DIV && y ? (uint32_t)(x / y) : 0;
}

/* Without padding, which is the driver's to choose. 0 for any instruction but a type of data. */
static uint64_t type_bytes(const Measurer *measurer, const uint32_t *type)
{
    uint64_t sum = 0;
    switch (opcode_of(type)) {
    case OP_TYPE_BOOL:
        return sizeof(uint32_t);
    case OP_TYPE_INT:
    case OP_TYPE_FLOAT:
        return word_at(type, 2) / 8;
    case OP_TYPE_VECTOR:
        return (uint64_t)operand(measurer, type, 2)->value * word_at(type, 3);
    case OP_TYPE_ARRAY:
        return (uint64_t)operand(measurer, type, 2)->value * operand(measurer, type, 3)->value;
    case OP_TYPE_STRUCT:
        for (uint32_t i = 2; i < length_of(type); i++)
            sum += operand(measurer, type, i)->value;
        return sum;
    case OP_TYPE_POINTER:
        return operand(measurer, type, 3)->value;
    default:
        return 0;
    }
}

static void read_declaration(Measurer *measurer, const uint32_t *at, const VkSpecializationInfo *specialization)
{
    Definition *result = operand(measurer, at, 2);
    uint32_t opcode = opcode_of(at);
    if (opcode == OP_DECORATE)
        read_decoration(operand(measurer, at, 1), word_at(at, 2), word_at(at, 3), specialization);
    else if (within(opcode, OP_TYPE_BOOL, OP_TYPE_POINTER))
        operand(measurer, at, 1)->value = saturate(type_bytes(measurer, at));
    else if (opcode == OP_CONSTANT || (opcode == OP_SPEC_CONSTANT && !result->is_specialized))
        result->value = word_at(at, 3);
    else if (opcode == OP_SPEC_CONSTANT_OP)
        result->value = evaluate(word_at(at, 3), operand(measurer, at, 4)->value, operand(measurer, at, 5)->value);
    else if (opcode == OP_VARIABLE && word_at(at, 3) == STORAGE_WORKGROUP)
        result->local_bytes = operand(measurer, at, 1)->value;
    else if (opcode == OP_FUNCTION)
        result->function = at;
}

static void reach(Measurer *measurer, Definition *definition)
{
    if (definition->is_reached)
        return;
    definition->is_reached = true;
    measurer->usage.local_bytes += definition->local_bytes;
    measurer->usage.subgroups |= definition->is_subgroup_input;
    if (definition->function) {
        definition->next = measurer->unread;
        measurer->unread = definition;
    }
}

static void read_scope(Measurer *measurer, const uint32_t *at, uint32_t index)
{
    measurer->usage.device_scope |= operand(measurer, at, index)->value == SCOPE_DEVICE;
}

static void read_code(Measurer *measurer, const uint32_t *at)
{
    uint32_t opcode = opcode_of(at);
    if (opcode == OP_FUNCTION_CALL) {
        for (uint32_t i = 3; i < length_of(at); i++)
            reach(measurer, operand(measurer, at, i));
    } else if (opcode == OP_LOAD || opcode == OP_STORE || within(opcode, OP_ACCESS_CHAIN, OP_PTR_ACCESS_CHAIN)) {
        reach(measurer, operand(measurer, at, opcode == OP_STORE ? 1 : 3));
    } else if (within(opcode, OP_ATOMIC_LOAD, OP_ATOMIC_XOR) || within(opcode, OP_ATOMIC_F_MIN, OP_ATOMIC_F_MAX) ||
               opcode == OP_ATOMIC_F_ADD) {
        uint32_t pointer = opcode == OP_ATOMIC_STORE ? 1 : 3;
        reach(measurer, operand(measurer, at, pointer));
        read_scope(measurer, at, pointer + 1);
    } else if (opcode == OP_CONTROL_BARRIER || opcode == OP_MEMORY_BARRIER) {
        read_scope(measurer, at, opcode == OP_CONTROL_BARRIER ? 2 : 1);
    } else if (within(opcode, OP_GROUP_NON_UNIFORM_ELECT, OP_GROUP_NON_UNIFORM_QUAD_SWAP) ||
               opcode == OP_GROUP_NON_UNIFORM_ROTATE) {
        measurer->usage.subgroups = true;
    }
}

bool usage_measure(const uint32_t *words, size_t count, const char *kernel, const VkSpecializationInfo *specialization,
                   KernelUsage *usage)
{
    Measurer measurer = { .bound = words[HEADER_BOUND] };
    if (!(measurer.definitions = calloc(measurer.bound + 1, sizeof *measurer.definitions)))
        return false;
    Definition *entry_point = NULL;
    EACH_INSTRUCTION(at, words, count) {
        read_declaration(&measurer, at, specialization);
        if (opcode_of(at) == OP_ENTRY_POINT && strcmp(string_at(at, 3), kernel) == 0)
            entry_point = operand(&measurer, at, 2);
    }
    if (entry_point)
        reach(&measurer, entry_point);
    while (measurer.unread) {
        const uint32_t *at = measurer.unread->function;
        measurer.unread = measurer.unread->next;
        do {
            read_code(&measurer, at);
            at += length_of(at);
        } while (at < words + count && opcode_of(at) != OP_FUNCTION);
    }
    free(measurer.definitions);
    *usage = measurer.usage;
    return true;
}
