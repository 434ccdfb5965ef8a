/* Counts variables, descriptors and work-group sizes against a device's limits. */
#include "module/limits.h"

typedef struct Decorations {
    uint32_t set, binding;
    uint64_t block_size; /* of a struct whose members have offsets */
    bool is_buffer_block;
} Decorations;

static Decorations *decorations_of(const Measurer *measurer, uint32_t id)
{
    return &measurer->decorations[id < measurer->module->bound ? id : 0];
}

Measurer limits_open(Arena *arena, const ParsedModule *module)
{
    Measurer measurer = { arena, module, ARENA_ARRAY(arena, Decorations, module->is_kernel ? 1 : module->bound + 1) };
    PARSED_EACH(instruction, module->first, module->is_kernel ? module->first : module->functions) {
        Decorations *target = decorations_of(&measurer, word_at(instruction, 1));
        uint32_t kind = word_at(instruction, 2);
        measurer.has_reflection |=
            opcode_of(instruction) == SpvOpExtInstImport && parsed_imports_reflection(instruction);
        if (opcode_of(instruction) == SpvOpDecorate) {
            target->is_buffer_block |= kind == SpvDecorationBufferBlock;
            target->set = kind == SpvDecorationDescriptorSet ? word_at(instruction, 3) : target->set;
            target->binding = kind == SpvDecorationBinding ? word_at(instruction, 3) : target->binding;
        } else if (opcode_of(instruction) == SpvOpMemberDecorate && word_at(instruction, 3) == SpvDecorationOffset) {
            ParsedInstruction member = parsed_operand(module, parsed_operand(module, instruction, 1), 2 + kind);
            uint64_t end = (uint64_t)word_at(instruction, 4) + parsed_layout(module, member).size;
            target->block_size = end > target->block_size ? end : target->block_size;
        }
    }
    return measurer;
}

static void need(uint64_t *amounts, Limit limit, uint64_t amount)
{
    if (amount > amounts[limit])
        amounts[limit] = amount;
}

/* The three sizes start at that word, as literals or as ids. */
static void need_work_group(const Measurer *measurer, LimitNeeds *needs, ParsedInstruction instruction, uint32_t first,
                            bool are_ids)
{
    uint64_t product = 1;
    for (uint32_t axis = 0; axis < 3; axis++) {
        uint32_t size = are_ids ? parsed_operand_value(measurer->module, instruction, first + axis, 1)
                                : word_at(instruction, first + axis);
        need(needs->by_variables, LIMIT_SIZE_X + axis, size);
        product = product * size < UINT32_MAX ? product * size : UINT32_MAX;
    }
    need(needs->by_variables, LIMIT_INVOCATIONS, product);
    need(needs->by_variables, LIMIT_WORK_GROUP_SIZE, product);
}

static void need_descriptors(Measurer *measurer, LimitNeeds *needs, bool by_reflection, Limit limit, uint32_t set,
                             uint32_t binding, uint32_t count)
{
    uint64_t *amounts = by_reflection ? needs->by_reflection : needs->by_variables;
    const uint32_t key[] = { needs->kernel, by_reflection, set, binding };
    void **counted = map_slot_bytes(measurer->arena, &measurer->counted, key, sizeof key);
    need(amounts, LIMIT_DESCRIPTOR_SETS, (uint64_t)set + 1);
    amounts[limit] += *counted ? 0 : count;
    *counted = measurer;
}

/* ---- By the variables ---- */

static Limit descriptor_limit(const Measurer *measurer, uint32_t storage, ParsedInstruction type)
{
    enum { IMAGE_SAMPLED_WORD = 7, USED_WITHOUT_SAMPLER = 2 };
    switch (opcode_of(type)) {
    case SpvOpTypeSampler:
        return LIMIT_SAMPLERS;
    case SpvOpTypeImage:
        return word_at(type, IMAGE_SAMPLED_WORD) == USED_WITHOUT_SAMPLER ? LIMIT_STORAGE_IMAGES : LIMIT_SAMPLED_IMAGES;
    case SpvOpTypeSampledImage:
        return LIMIT_SAMPLED_IMAGES;
    default:
        return storage == SpvStorageClassStorageBuffer || decorations_of(measurer, word_at(type, 1))->is_buffer_block
                   ? LIMIT_STORAGE_BUFFERS
                   : LIMIT_UNIFORM_BUFFERS;
    }
}

static void count_variable(Measurer *measurer, ParsedInstruction variable, LimitNeeds *needs)
{
    const ParsedModule *module = measurer->module;
    ParsedInstruction type = parsed_operand(module, parsed_operand(module, variable, 1), 3);
    uint32_t storage = word_at(variable, 3);
    if (storage == SpvStorageClassWorkgroup) {
        needs->by_variables[module->is_kernel ? LIMIT_LOCAL_MEMORY : LIMIT_SHARED_MEMORY] +=
            parsed_layout(module, type).size;
    } else if (module->is_kernel) {
        return;
    } else if (storage == SpvStorageClassPushConstant) {
        need(needs->by_variables, LIMIT_PUSH_CONSTANTS, decorations_of(measurer, word_at(type, 1))->block_size);
    } else if (storage == SpvStorageClassUniformConstant || storage == SpvStorageClassUniform ||
               storage == SpvStorageClassStorageBuffer) {
        const Decorations *place = decorations_of(measurer, word_at(variable, 2));
        bool is_array = opcode_of(type) == SpvOpTypeArray || opcode_of(type) == SpvOpTypeRuntimeArray;
        Limit limit = descriptor_limit(measurer, storage, is_array ? parsed_operand(module, type, 2) : type);
        need_descriptors(measurer, needs, false, limit, place->set, place->binding,
                         is_array ? parsed_operand_value(module, type, 3, 1) : 1);
    }
}

/* ---- By the reflection ---- */

enum { FIRST_OPERAND = 5, REQUIRED_WORK_GROUP_SIZE = 24 };

/* A set and a binding, or an offset and a size, are the first operands, after the kernel and ordinal of an argument. */
typedef struct Resource {
    bool exists, of_argument;
    Limit limit;
} Resource;

#define OF_ARGUMENT(name) { .exists = true, .of_argument = true, .limit = LIMIT_##name }
#define OF_MODULE(name) { .exists = true, .limit = LIMIT_##name }

/* By the number of the instruction in NonSemantic.ClspvReflection. */
static const Resource resources[] = {
    [3] = OF_ARGUMENT(STORAGE_BUFFERS),  /* ArgumentStorageBuffer */
    [4] = OF_ARGUMENT(UNIFORM_BUFFERS),  /* ArgumentUniform */
    [5] = OF_ARGUMENT(STORAGE_BUFFERS),  /* ArgumentPodStorageBuffer */
    [6] = OF_ARGUMENT(UNIFORM_BUFFERS),  /* ArgumentPodUniform */
    [7] = OF_ARGUMENT(PUSH_CONSTANTS),   /* ArgumentPodPushConstant */
    [8] = OF_ARGUMENT(SAMPLED_IMAGES),   /* ArgumentSampledImage */
    [9] = OF_ARGUMENT(STORAGE_IMAGES),   /* ArgumentStorageImage */
    [10] = OF_ARGUMENT(SAMPLERS),        /* ArgumentSampler */
    [15] = OF_MODULE(PUSH_CONSTANTS),    /* PushConstantGlobalOffset */
    [16] = OF_MODULE(PUSH_CONSTANTS),    /* PushConstantEnqueuedLocalSize */
    [17] = OF_MODULE(PUSH_CONSTANTS),    /* PushConstantGlobalSize */
    [18] = OF_MODULE(PUSH_CONSTANTS),    /* PushConstantRegionOffset */
    [19] = OF_MODULE(PUSH_CONSTANTS),    /* PushConstantNumWorkgroups */
    [20] = OF_MODULE(PUSH_CONSTANTS),    /* PushConstantRegionGroupOffset */
    [21] = OF_MODULE(STORAGE_BUFFERS),   /* ConstantDataStorageBuffer */
    [22] = OF_MODULE(UNIFORM_BUFFERS),   /* ConstantDataUniform */
    [23] = OF_MODULE(SAMPLERS),          /* LiteralSampler */
    [26] = OF_ARGUMENT(PUSH_CONSTANTS),  /* ArgumentPointerPushConstant */
    [27] = OF_ARGUMENT(UNIFORM_BUFFERS), /* ArgumentPointerUniform */
    [28] = OF_MODULE(STORAGE_BUFFERS),   /* ProgramScopeVariablesStorageBuffer */
    [30] = OF_ARGUMENT(PUSH_CONSTANTS),  /* ImageArgumentInfoChannelOrderPushConstant */
    [31] = OF_ARGUMENT(PUSH_CONSTANTS),  /* ImageArgumentInfoChannelDataTypePushConstant */
    [32] = OF_ARGUMENT(UNIFORM_BUFFERS), /* ImageArgumentInfoChannelOrderUniform */
    [33] = OF_ARGUMENT(UNIFORM_BUFFERS), /* ImageArgumentInfoChannelDataTypeUniform */
    [34] = OF_ARGUMENT(STORAGE_IMAGES),  /* ArgumentStorageTexelBuffer */
    [35] = OF_ARGUMENT(SAMPLED_IMAGES),  /* ArgumentUniformTexelBuffer */
    [36] = OF_MODULE(PUSH_CONSTANTS),    /* ConstantDataPointerPushConstant */
    [37] = OF_MODULE(PUSH_CONSTANTS),    /* ProgramScopeVariablePointerPushConstant */
    [39] = OF_MODULE(STORAGE_BUFFERS),   /* PrintfBufferStorageBuffer */
    [40] = OF_MODULE(PUSH_CONSTANTS),    /* PrintfBufferPointerPushConstant */
    [41] = OF_ARGUMENT(PUSH_CONSTANTS),  /* NormalizedSamplerMaskPushConstant */
};

static void count_reflection(Measurer *measurer, ParsedInstruction instruction, LimitNeeds *needs)
{
    uint32_t number = word_at(instruction, 4);
    if (number == REQUIRED_WORK_GROUP_SIZE)
        need_work_group(measurer, needs, instruction, FIRST_OPERAND + 1, true);
    if (number >= COUNT_OF(resources) || !resources[number].exists)
        return;
    uint32_t place = FIRST_OPERAND + (resources[number].of_argument ? 2 : 0);
    uint32_t first = parsed_operand_value(measurer->module, instruction, place, 0);
    uint32_t second = parsed_operand_value(measurer->module, instruction, place + 1, 0);
    if (resources[number].limit == LIMIT_PUSH_CONSTANTS)
        need(needs->by_reflection, LIMIT_PUSH_CONSTANTS, (uint64_t)first + second);
    else
        need_descriptors(measurer, needs, true, resources[number].limit, first, second, 1);
}

void limits_count(Measurer *measurer, ParsedInstruction instruction, LimitNeeds *needs)
{
    const ParsedModule *module = measurer->module;
    uint32_t opcode = opcode_of(instruction), kind = word_at(instruction, 2);
    if (opcode == SpvOpVariable) {
        count_variable(measurer, instruction, needs);
    } else if (opcode == SpvOpExecutionMode && kind == SpvExecutionModeLocalSize) {
        need_work_group(measurer, needs, instruction, 3, false);
    } else if (opcode == SpvOpExecutionModeId && kind == SpvExecutionModeLocalSizeId) {
        need_work_group(measurer, needs, instruction, 3, true);
    } else if (opcode == SpvOpDecorate && kind == SpvDecorationBuiltIn && !module->is_kernel &&
               word_at(instruction, 3) == SpvBuiltInWorkgroupSize) {
        /* A host that reads reflection never leaves the size at its default. */
        ParsedInstruction size = parsed_operand(module, instruction, 1);
        if (!measurer->has_reflection || opcode_of(size) != SpvOpSpecConstantComposite)
            need_work_group(measurer, needs, size, 3, true);
    } else if (parsed_is_reflection(module, instruction)) {
        count_reflection(measurer, instruction, needs);
    }
}
