/* Reads a module of one kernel, trusting no id in it. */
#include "runtime/vulkan/usage.h"

#include <stdlib.h>

#include "spirv/enumerants.h"
#include "spirv/instruction.h"
#include "spirv/opcodes.h"

typedef struct Definition {
    uint32_t value; /* of a constant; the bytes of a type, or of what a pointer type points to */
    bool is_specialized;
} Definition;

typedef struct Measurer {
    Definition *definitions; /* by id, and one more for every id that is out of range */
    uint32_t bound;
    KernelUsage usage;
} Measurer;

static uint32_t saturate(uint64_t number)
{
    return number < UINT32_MAX ? (uint32_t)number : UINT32_MAX;
}

static Definition *operand(const Measurer *measurer, const uint32_t *instruction, uint32_t index)
{
    uint32_t id = word_at(instruction, index);
    return &measurer->definitions[id < measurer->bound ? id : measurer->bound];
}

static void read_decoration(Measurer *measurer, const uint32_t *at, const VkSpecializationInfo *given)
{
    Definition *target = operand(measurer, at, 1);
    uint32_t kind = word_at(at, 2), number = word_at(at, 3);
    /* A lane's own number says nothing about the others, so it alone does not count. */
    if (kind == SpvDecorationBuiltIn)
        measurer->usage.subgroups |= built_in_describes_subgroups(number) || built_in_is_subgroup_mask(number);
    for (uint32_t i = 0; kind == SpvDecorationSpecId && i < given->mapEntryCount; i++) {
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
    if (opcode == SpvOpIAdd || opcode == SpvOpIMul)
        return saturate(opcode == SpvOpIAdd ? x + y : x * y);
    return opcode == SpvOpUDiv && y ? (uint32_t)(x / y) : 0;
}

/* Without padding, which is the driver's to choose. 0 for any instruction but a type of data. */
static uint64_t type_bytes(const Measurer *measurer, const uint32_t *type)
{
    uint64_t sum = 0;
    switch (opcode_of(type)) {
    case SpvOpTypeBool:
        return sizeof(uint32_t);
    case SpvOpTypeInt:
    case SpvOpTypeFloat:
        return word_at(type, 2) / 8;
    case SpvOpTypeVector:
        return (uint64_t)operand(measurer, type, 2)->value * word_at(type, 3);
    case SpvOpTypeArray:
        return (uint64_t)operand(measurer, type, 2)->value * operand(measurer, type, 3)->value;
    case SpvOpTypeStruct:
        for (uint32_t i = 2; i < length_of(type); i++)
            sum += operand(measurer, type, i)->value;
        return sum;
    case SpvOpTypePointer:
        return operand(measurer, type, 3)->value;
    default:
        return 0;
    }
}

static void read_declaration(Measurer *measurer, const uint32_t *at, const VkSpecializationInfo *specialization)
{
    Definition *result = operand(measurer, at, 2);
    uint32_t opcode = opcode_of(at);
    if (opcode == SpvOpDecorate)
        read_decoration(measurer, at, specialization);
    else if (opcode_kind(opcode) == OPCODE_TYPE)
        operand(measurer, at, 1)->value = saturate(type_bytes(measurer, at));
    else if (opcode == SpvOpConstant || (opcode == SpvOpSpecConstant && !result->is_specialized))
        result->value = word_at(at, 3);
    else if (opcode == SpvOpSpecConstantOp)
        result->value = evaluate(word_at(at, 3), operand(measurer, at, 4)->value, operand(measurer, at, 5)->value);
    else if (opcode == SpvOpVariable && word_at(at, 3) == SpvStorageClassWorkgroup)
        measurer->usage.local_bytes += operand(measurer, at, 1)->value;
}

static void read_scope(Measurer *measurer, const uint32_t *at, uint32_t index)
{
    measurer->usage.device_scope |= operand(measurer, at, index)->value == SpvScopeDevice;
}

static void read_code(Measurer *measurer, const uint32_t *at)
{
    uint32_t opcode = opcode_of(at);
    if (opcode_is_atomic(opcode)) {
        read_scope(measurer, at, opcode_atomic_pointer_word(opcode) + 1);
    } else if (opcode == SpvOpControlBarrier || opcode == SpvOpMemoryBarrier) {
        read_scope(measurer, at, opcode == SpvOpControlBarrier ? 2 : 1);
    } else if (opcode_is_non_uniform(opcode)) {
        measurer->usage.subgroups = true;
    }
}

bool usage_measure(const uint32_t *words, size_t count, const VkSpecializationInfo *specialization, KernelUsage *usage)
{
    Measurer measurer = { .bound = words[HEADER_BOUND] };
    if (!(measurer.definitions = calloc(measurer.bound + 1, sizeof *measurer.definitions)))
        return false;
    EACH_INSTRUCTION(at, words, count) {
        read_declaration(&measurer, at, specialization);
        read_code(&measurer, at);
    }
    free(measurer.definitions);
    *usage = measurer.usage;
    return true;
}
