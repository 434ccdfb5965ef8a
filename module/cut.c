/* Indexes a module's declarations and functions by id, and follows ids from entry points. */
#include "module/cut.h"

#include <spirv/unified1/NonSemanticShaderDebugInfo100.h>
#include <stdlib.h>

#include "target/features.h"
#include "target/trait.h"

enum { EXT_INST_OPERANDS = 5, DEBUG_VARIABLE_SCOPE = 10, DEBUG_GLOBAL_STORAGE = 12 };

typedef struct CutId {
    uint32_t item;     /* the last that defines it or is attached to it, or 0 */
    uint32_t function; /* that it is, or that it describes as an extended instruction, or its debug_owner(); or 0 */
    bool is_defined, is_described;
} CutId;

/* Every id that is out of range shares the place of 0, which is none. */
static CutId *facts_of(const Cutter *cutter, uint32_t id)
{
    return &cutter->ids[id < cutter->words[HEADER_BOUND] ? id : 0];
}

static void attach(Cutter *cutter, uint32_t item, uint32_t id)
{
    cutter->items[item].next = facts_of(cutter, id)->item;
    facts_of(cutter, id)->item = item;
}

static void reach_item(Cutter *cutter, uint32_t item)
{
    if (!cutter->items[item].is_reached)
        cutter->reached[cutter->reached_count++] = item;
    cutter->items[item].is_reached = true;
}

/* All the items of one id are reached together, so the first tells. */
static void reach_id(Cutter *cutter, uint32_t id)
{
    const CutId *facts = facts_of(cutter, id);
    uint32_t item = facts_of(cutter, facts->function ? facts->function : id)->item;
    for (; item && !cutter->items[item].is_reached; item = cutter->items[item].next)
        reach_item(cutter, item);
}

static void follow(Cutter *cutter, uint32_t from)
{
    for (; from < cutter->reached_count; from++) {
        const CutItem *item = &cutter->items[cutter->reached[from]];
        for (const uint32_t *at = item->first; at < item->end; at += length_of(at)) {
            IdReader reader = instruction_ids(at, cutter->sets);
            for (uint32_t id; instruction_next_id(&reader, &id);)
                reach_id(cutter, id);
        }
    }
}

/* The id that a name, a decoration or the like is attached to, or 0. */
static uint32_t annotated_id(const uint32_t *at)
{
    switch (opcode_of(at)) {
    case SpvOpEntryPoint:
        return word_at(at, 2);
    case SpvOpName:
    case SpvOpMemberName:
    case SpvOpDecorate:
    case SpvOpMemberDecorate:
    case SpvOpDecorateId:
    case SpvOpDecorateString:
    case SpvOpMemberDecorateString:
    case SpvOpExecutionMode:
    case SpvOpExecutionModeId:
    case SpvOpTypeForwardPointer:
        return word_at(at, 1);
    default:
        return 0;
    }
}

static bool is_common(const uint32_t *at)
{
    switch (opcode_of(at)) {
    case SpvOpCapability:
    case SpvOpExtension:
    case SpvOpMemoryModel:
    case SpvOpSource:
    case SpvOpSourceContinued:
    case SpvOpSourceExtension:
    case SpvOpModuleProcessed:
    case SpvOpLine:
    case SpvOpNoLine:
    case SpvOpGroupDecorate:
    case SpvOpGroupMemberDecorate:
    case SpvOpString: /* drivers look for those that describe arguments */
        return true;
    case SpvOpDecorate: /* this constant governs every kernel, though none need use it */
        return word_at(at, 2) == SpvDecorationBuiltIn && word_at(at, 3) == SpvBuiltInWorkgroupSize;
    default:
        return false;
    }
}

/* A type comes before its users, so a first operand that is not yet defined is the result. */
static uint32_t define(Cutter *cutter, const uint32_t *at)
{
    uint32_t id = word_at(at, facts_of(cutter, word_at(at, 1))->is_defined ? 2 : 1);
    facts_of(cutter, id)->is_defined = true;
    return id;
}

/* An extended instruction that describes a function, or that describes such a description, goes with the function. */
static uint32_t described_function(Cutter *cutter, const uint32_t *at)
{
    uint32_t function = 0;
    for (uint32_t i = EXT_INST_OPERANDS; i < length_of(at) && opcode_of(at) == SpvOpExtInst; i++) {
        CutId *facts = facts_of(cutter, at[i]);
        facts->is_described = true;
        function = function ? function : facts->function;
    }
    return function;
}

static bool is_debug(const Cutter *cutter, const uint32_t *at)
{
    return opcode_of(at) == SpvOpExtInst &&
           (word_at(at, 3) == cutter->sets.opencl_debug || word_at(at, 3) == cutter->vulkan_debug);
}

/* The id that a debug instruction goes with although that does not refer to it, or 0. The two sets agree on these. */
static uint32_t debug_owner(const Cutter *cutter, const uint32_t *at, const uint32_t *previous)
{
    uint32_t owner = 0;
    if (word_at(at, 4) == NonSemanticShaderDebugInfo100DebugGlobalVariable)
        owner = word_at(at, DEBUG_GLOBAL_STORAGE);
    else if (word_at(at, 4) == NonSemanticShaderDebugInfo100DebugLocalVariable)
        owner = word_at(at, DEBUG_VARIABLE_SCOPE);
    else if (word_at(at, 4) == NonSemanticShaderDebugInfo100DebugSourceContinued)
        owner = word_at(previous, 2);
    return facts_of(cutter, owner)->function ? facts_of(cutter, owner)->function : owner;
}

static void note_import(Cutter *cutter, const char *name, uint32_t id)
{
    if (strcmp(name, "OpenCL.std") == 0)
        cutter->sets.opencl_std = id;
    else if (strcmp(name, OPENCL_DEBUG_SET) == 0)
        cutter->sets.opencl_debug = id;
    else if (strcmp(name, VULKAN_DEBUG_SET) == 0)
        cutter->vulkan_debug = id;
}

static void list_items(Cutter *cutter)
{
    bool in_function = false;
    EACH_INSTRUCTION(at, cutter->words, cutter->word_count) {
        if (!in_function)
            cutter->items[++cutter->item_count].first = at;
        cutter->items[cutter->item_count].end = at + length_of(at);
        if (opcode_of(at) == SpvOpFunction)
            facts_of(cutter, word_at(at, 2))->function = word_at(at, 2);
        if (opcode_of(at) == SpvOpFunction || opcode_of(at) == SpvOpFunctionEnd)
            in_function = opcode_of(at) == SpvOpFunction;
        if (opcode_of(at) == SpvOpExtInstImport)
            note_import(cutter, string_at(at, 2), word_at(at, 1));
    }
}

static void link_items(Cutter *cutter)
{
    /* Declarations first, so that an annotation of an extended instruction finds the function that it goes with. */
    for (uint32_t item = 1; item <= cutter->item_count; item++) {
        const uint32_t *at = cutter->items[item].first;
        if (is_common(at) || annotated_id(at))
            continue;
        uint32_t id = define(cutter, at);
        uint32_t function = is_debug(cutter, at) ? debug_owner(cutter, at, cutter->items[item - (item > 1)].first)
                                                 : described_function(cutter, at);
        if (function)
            facts_of(cutter, id)->function = function;
        attach(cutter, item, function ? function : id);
    }
    for (uint32_t item = 1; item <= cutter->item_count; item++) {
        const uint32_t *at = cutter->items[item].first;
        uint32_t id = annotated_id(at);
        if (is_common(at))
            reach_item(cutter, item);
        else if (id)
            attach(cutter, item, facts_of(cutter, id)->function ? facts_of(cutter, id)->function : id);
    }
    for (uint32_t item = 1; item <= cutter->item_count; item++) {
        const uint32_t *at = cutter->items[item].first;
        const CutId *result = facts_of(cutter, word_at(at, 2));
        if (opcode_of(at) == SpvOpExtInst && !result->function && !result->is_described && !is_debug(cutter, at))
            reach_id(cutter, word_at(at, 2));
    }
}

KilnStatus cutter_open(Cutter *cutter, const uint32_t *words, size_t word_count)
{
    *cutter = (Cutter){ .words = words, .word_count = word_count };
    if (!instructions_are_whole(words, word_count))
        return KILN_ERROR_DAMAGED;
    size_t most_items = 1;
    EACH_INSTRUCTION(at, words, word_count)
        most_items++;
    cutter->items = calloc(most_items, sizeof *cutter->items);
    cutter->reached = calloc(most_items, sizeof *cutter->reached);
    cutter->ids = calloc(words[HEADER_BOUND] + 1, sizeof *cutter->ids);
    if (!cutter->items || !cutter->reached || !cutter->ids)
        return KILN_ERROR_MEMORY;
    list_items(cutter);
    link_items(cutter);
    follow(cutter, 0);
    cutter->common_count = cutter->reached_count;
    return KILN_OK;
}

void cutter_close(Cutter *cutter)
{
    free(cutter->items);
    free(cutter->reached);
    free(cutter->ids);
}

void cutter_choose(Cutter *cutter, const uint32_t *entry_point)
{
    uint32_t from = cutter->reached_count;
    reach_id(cutter, word_at(entry_point, 2));
    follow(cutter, from);
}

void cutter_forget(Cutter *cutter)
{
    while (cutter->reached_count > cutter->common_count)
        cutter->items[cutter->reached[--cutter->reached_count]].is_reached = false;
}

static bool is_wanted(const uint32_t *at, const KilnTrait *traits, size_t count)
{
    KilnTrait trait = { KILN_TRAIT_CAPABILITY, "", word_at(at, 1) };
    if (opcode_of(at) == SpvOpExtension)
        trait = (KilnTrait){ KILN_TRAIT_EXTENSION, string_at(at, 1), 0 };
    else if (opcode_of(at) != SpvOpCapability)
        return true;
    const KilnTrait *found = trait_find_at_least(traits, count, &trait);
    /* That extension is no requirement on Vulkan, whose loader can do without it. */
    return (found && found->value == trait.value) || strcmp(trait.name, EXTENSION_NAME(SPV_KHR_non_semantic_info)) == 0;
}

uint32_t *cutter_write(const Cutter *cutter, const KilnTrait *traits, size_t trait_count, size_t *word_count)
{
    size_t room = HEADER_WORDS;
    for (uint32_t i = 0; i < cutter->reached_count; i++)
        room += (size_t)(cutter->items[cutter->reached[i]].end - cutter->items[cutter->reached[i]].first);
    uint32_t *words = malloc(room * sizeof *words);
    if (!words)
        return NULL;
    memcpy(words, cutter->words, HEADER_WORDS * sizeof *words);
    const KilnTrait *version =
        trait_find_at_least(traits, trait_count, &(KilnTrait){ KILN_TRAIT_SPIRV_VERSION, "", 0 });
    if (version)
        words[HEADER_VERSION] = (uint32_t)version->value;
    *word_count = HEADER_WORDS;
    for (const CutItem *item = cutter->items + 1; item <= cutter->items + cutter->item_count; item++) {
        if (!item->is_reached || !is_wanted(item->first, traits, trait_count))
            continue;
        memcpy(words + *word_count, item->first, (size_t)(item->end - item->first) * sizeof *words);
        *word_count += (size_t)(item->end - item->first);
    }
    return words;
}
