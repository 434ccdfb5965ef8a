/* Measures each kernel twice: by the variables that its code reaches, and by its reflection, since an argument that the
 * code never uses is still in the pipeline's layout. */
#include "module/limits.h"

#include <spirv/unified1/spirv.h>

#include "spirv/grammar.h"
#include "util/map.h"
#include "util/vec.h"

/* A function, or a variable that counts against a limit. */
typedef struct Node {
    Vec(struct Node *) uses;
    Limit limit;
    uint64_t amount;
    uint32_t visitor; /* the last entry point to reach it, from 1 */
} Node;

typedef struct Measurer {
    Arena *arena;
    const ParsedModule *module;
    LimitNeeds most;
    Node **nodes;      /* by id */
    Map buffer_blocks; /* struct types with that decoration */
} Measurer;

static void need(Measurer *measurer, Limit limit, uint64_t amount)
{
    if (amount > measurer->most.of[limit])
        measurer->most.of[limit] = amount;
}

static void need_all(Measurer *measurer, const LimitNeeds *needs)
{
    for (Limit limit = 0; limit < LIMIT_COUNT; limit++)
        need(measurer, limit, needs->of[limit]);
}

/* The three sizes start at that word, as literals or as ids. */
static void need_work_group(Measurer *measurer, ParsedInstruction instruction, uint32_t first, bool are_ids)
{
    uint64_t product = 1;
    for (uint32_t axis = 0; axis < 3; axis++) {
        uint32_t size = are_ids ? parsed_operand_value(measurer->module, instruction, first + axis, 1)
                                : parsed_word(instruction, first + axis);
        need(measurer, LIMIT_SIZE_X + axis, size);
        product = product * size < UINT32_MAX ? product * size : UINT32_MAX;
    }
    need(measurer, LIMIT_INVOCATIONS, product);
    need(measurer, LIMIT_WORK_GROUP_SIZE, product);
}

/* ---- By the code ---- */

static Node *add_node(Measurer *measurer, uint32_t id, Limit limit, uint64_t amount)
{
    Node *node = ARENA_NEW(measurer->arena, Node);
    *node = (Node){ .limit = limit, .amount = amount };
    if (id < measurer->module->bound)
        measurer->nodes[id] = node;
    return node;
}

static Node *node_of(const Measurer *measurer, uint32_t id)
{
    return id < measurer->module->bound ? measurer->nodes[id] : NULL;
}

static Limit descriptor_limit(const Measurer *measurer, uint32_t storage, ParsedInstruction type)
{
    enum { IMAGE_SAMPLED_WORD = 7, USED_WITHOUT_SAMPLER = 2 };
    switch (parsed_opcode(type)) {
    case SpvOpTypeSampler:
        return LIMIT_SAMPLERS;
    case SpvOpTypeImage:
        return parsed_word(type, IMAGE_SAMPLED_WORD) == USED_WITHOUT_SAMPLER ? LIMIT_STORAGE_IMAGES
                                                                             : LIMIT_SAMPLED_IMAGES;
    case SpvOpTypeSampledImage:
        return LIMIT_SAMPLED_IMAGES;
    default:
        return storage == SpvStorageClassStorageBuffer || map_get(&measurer->buffer_blocks, parsed_word(type, 1))
                   ? LIMIT_STORAGE_BUFFERS
                   : LIMIT_UNIFORM_BUFFERS;
    }
}

static void add_variable(Measurer *measurer, ParsedInstruction variable, Map *push_blocks)
{
    const ParsedModule *module = measurer->module;
    ParsedInstruction type = parsed_operand(module, parsed_operand(module, variable, 1), 3);
    uint32_t id = parsed_word(variable, 2), storage = parsed_word(variable, 3);
    if (storage == SpvStorageClassWorkgroup) {
        add_node(measurer, id, module->is_kernel ? LIMIT_LOCAL_MEMORY : LIMIT_SHARED_MEMORY,
                 parsed_layout(module, type).size);
    } else if (storage == SpvStorageClassPushConstant) {
        map_set(measurer->arena, push_blocks, parsed_word(type, 1), measurer);
    } else if (!module->is_kernel && (storage == SpvStorageClassUniformConstant || storage == SpvStorageClassUniform ||
                                      storage == SpvStorageClassStorageBuffer)) {
        bool is_array = parsed_opcode(type) == SpvOpTypeArray || parsed_opcode(type) == SpvOpTypeRuntimeArray;
        add_node(measurer, id, descriptor_limit(measurer, storage, is_array ? parsed_operand(module, type, 2) : type),
                 is_array ? parsed_operand_value(module, type, 3, 1) : 1);
    }
}

static void read_decoration(Measurer *measurer, ParsedInstruction decoration)
{
    uint32_t kind = parsed_word(decoration, 2), value = parsed_word(decoration, 3);
    if (kind == SpvDecorationBufferBlock)
        map_set(measurer->arena, &measurer->buffer_blocks, decoration[1], measurer);
    else if (kind == SpvDecorationDescriptorSet)
        need(measurer, LIMIT_DESCRIPTOR_SETS, (uint64_t)value + 1);
    else if (kind == SpvDecorationBuiltIn && value == SpvBuiltInWorkgroupSize && !measurer->module->is_kernel)
        need_work_group(measurer, parsed_operand(measurer->module, decoration, 1), 3, true);
}

static void read_declarations(Measurer *measurer)
{
    const ParsedModule *module = measurer->module;
    Map push_blocks = { 0 };
    PARSED_EACH(instruction, module->first, module->functions) {
        uint32_t opcode = parsed_opcode(instruction), mode = parsed_word(instruction, 2);
        if (opcode == SpvOpDecorate)
            read_decoration(measurer, instruction);
        else if (opcode == SpvOpVariable)
            add_variable(measurer, instruction, &push_blocks);
        else if (opcode == SpvOpSpecConstantOp && mode < module->bound)
            measurer->nodes[mode] = node_of(measurer, parsed_word(instruction, 4)); /* an address within a variable */
        else if (opcode == SpvOpExecutionMode && mode == SpvExecutionModeLocalSize)
            need_work_group(measurer, instruction, 3, false);
        else if (opcode == SpvOpExecutionModeId && mode == SpvExecutionModeLocalSizeId)
            need_work_group(measurer, instruction, 3, true);
    }
    PARSED_EACH(instruction, module->first, push_blocks.count ? module->functions : module->first) {
        if (parsed_opcode(instruction) != SpvOpMemberDecorate || parsed_word(instruction, 3) != SpvDecorationOffset ||
            !map_get(&push_blocks, instruction[1]))
            continue;
        ParsedInstruction member = parsed_operand(module, parsed_operand(module, instruction, 1), 2 + instruction[2]);
        need(measurer, LIMIT_PUSH_CONSTANTS,
             (uint64_t)parsed_word(instruction, 4) + parsed_layout(module, member).size);
    }
}

/* Good enough to tell a variable from a literal with the same number: no instruction has a pointer after a literal of
 * several words. */
static bool is_id_operand(ParsedInstruction instruction, uint32_t index)
{
    const GrammarEntry *entry = grammar_find(GRAMMAR_CORE, parsed_opcode(instruction));
    if (!entry || !entry->operand_count || index <= (uint32_t)entry->has_type + entry->has_result)
        return false;
    uint32_t operand = index - 1 - entry->has_type - entry->has_result;
    GrammarKind kind =
        grammar_operands(entry)[operand < entry->operand_count ? operand : entry->operand_count - 1U].kind;
    return grammar_category(kind) == GRAMMAR_ID || kind == GRAMMAR_KIND_PairIdRefIdRef;
}

static void link_functions(Measurer *measurer)
{
    const ParsedModule *module = measurer->module;
    PARSED_EACH(instruction, module->functions, module->end)
        if (parsed_opcode(instruction) == SpvOpFunction)
            add_node(measurer, parsed_word(instruction, 2), 0, 0);

    Node *function = NULL;
    PARSED_EACH(instruction, module->functions, module->end) {
        if (parsed_opcode(instruction) == SpvOpFunction)
            function = node_of(measurer, parsed_word(instruction, 2));
        else if (parsed_opcode(instruction) == SpvOpFunctionEnd)
            function = NULL;
        for (uint32_t i = 1; function && i < parsed_length(instruction); i++)
            if (node_of(measurer, instruction[i]) && is_id_operand(instruction, i))
                VEC_PUSH(measurer->arena, &function->uses, node_of(measurer, instruction[i]));
    }
}

static void measure_entry_points(Measurer *measurer)
{
    Vec(Node *) reached = { 0 };
    uint32_t visitor = 0;
    PARSED_EACH(instruction, measurer->module->first, measurer->module->functions) {
        if (parsed_opcode(instruction) != SpvOpEntryPoint || !node_of(measurer, parsed_word(instruction, 2)))
            continue;
        LimitNeeds needs = { 0 };
        visitor++;
        reached.count = 0;
        VEC_PUSH(measurer->arena, &reached, node_of(measurer, parsed_word(instruction, 2)));
        VEC_EACH(i, &reached) {
            const Node *node = reached.items[i];
            needs.of[node->limit] += node->amount;
            VEC_EACH(j, &node->uses) {
                if (node->uses.items[j]->visitor != visitor)
                    VEC_PUSH(measurer->arena, &reached, node->uses.items[j]);
                node->uses.items[j]->visitor = visitor;
            }
        }
        need_all(measurer, &needs);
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

typedef struct Descriptors {
    Map by_kernel; /* to LimitNeeds */
    Map seen;      /* by kernel, set and binding: plain arguments share one */
    LimitNeeds of_module, most_of_kernel;
} Descriptors;

static void count_resource(Measurer *measurer, Descriptors *descriptors, ParsedInstruction instruction,
                           const Resource *resource)
{
    uint32_t place = FIRST_OPERAND + (resource->of_argument ? 2 : 0);
    uint32_t key[] = { resource->of_argument ? parsed_word(instruction, FIRST_OPERAND) : 0,
                       parsed_operand_value(measurer->module, instruction, place, 0),
                       parsed_operand_value(measurer->module, instruction, place + 1, 0) };
    if (resource->limit == LIMIT_PUSH_CONSTANTS) {
        need(measurer, LIMIT_PUSH_CONSTANTS, (uint64_t)key[1] + key[2]);
        return;
    }
    need(measurer, LIMIT_DESCRIPTOR_SETS, (uint64_t)key[1] + 1);
    void **seen = map_slot_bytes(measurer->arena, &descriptors->seen, key, sizeof key);
    if (*seen)
        return;
    *seen = descriptors;
    if (!resource->of_argument) {
        descriptors->of_module.of[resource->limit]++;
        return;
    }
    void **slot = map_slot_bytes(measurer->arena, &descriptors->by_kernel, key, sizeof key[0]);
    if (!*slot)
        *slot = ARENA_NEW(measurer->arena, LimitNeeds);
    uint64_t count = ++((LimitNeeds *)*slot)->of[resource->limit];
    if (count > descriptors->most_of_kernel.of[resource->limit])
        descriptors->most_of_kernel.of[resource->limit] = count;
}

static void measure_reflection(Measurer *measurer)
{
    Descriptors descriptors = { 0 };
    PARSED_EACH(instruction, measurer->module->first, measurer->module->end) {
        if (!parsed_is_reflection(measurer->module, instruction))
            continue;
        uint32_t number = parsed_word(instruction, 4);
        if (number == REQUIRED_WORK_GROUP_SIZE)
            need_work_group(measurer, instruction, FIRST_OPERAND + 1, true);
        else if (number < COUNT_OF(resources) && resources[number].exists)
            count_resource(measurer, &descriptors, instruction, &resources[number]);
    }
    for (Limit limit = 0; limit < LIMIT_COUNT; limit++)
        need(measurer, limit, descriptors.of_module.of[limit] + descriptors.most_of_kernel.of[limit]);
}

LimitNeeds limits_measure(Arena *arena, const ParsedModule *module)
{
    Measurer measurer = { .arena = arena, .module = module, .nodes = ARENA_ARRAY(arena, Node *, module->bound) };
    read_declarations(&measurer);
    link_functions(&measurer);
    measure_entry_points(&measurer);
    if (!module->is_kernel)
        measure_reflection(&measurer);
    return measurer.most;
}
