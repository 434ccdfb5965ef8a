/* Indexes a finished SPIR-V module. */
#include "module/parsed.h"

#include <spirv/unified1/spirv.h>

#include "spirv/grammar.h"
#include "util/map.h"

enum { COMMON_OPCODES = 512 };

static const uint32_t nothing = 0;

static char character_at(ParsedInstruction instruction, uint32_t index, size_t offset)
{
    return (char)(word_at(instruction, index + offset / 4) >> 8 * (offset % 4));
}

const char *parsed_string(Arena *arena, ParsedInstruction instruction, uint32_t index)
{
    size_t length = 0;
    while (character_at(instruction, index, length))
        length++;
    char *text = arena_alloc(arena, length + 1);
    for (size_t i = 0; i < length; i++)
        text[i] = character_at(instruction, index, i);
    return text;
}

ParsedInstruction parsed_definition(const ParsedModule *module, uint32_t id)
{
    return id < module->bound && module->ids[id].position ? module->words + module->ids[id].position : &nothing;
}

ParsedInstruction parsed_operand(const ParsedModule *module, ParsedInstruction instruction, uint32_t index)
{
    return parsed_definition(module, word_at(instruction, index));
}

ParsedInstruction parsed_operand_type(const ParsedModule *module, ParsedInstruction instruction, uint32_t index)
{
    uint32_t id = word_at(instruction, index);
    return id < module->bound ? parsed_definition(module, module->ids[id].type) : &nothing;
}

uint32_t parsed_operand_value(const ParsedModule *module, ParsedInstruction instruction, uint32_t index,
                              uint32_t otherwise)
{
    ParsedInstruction constant = parsed_operand(module, instruction, index);
    uint32_t opcode = opcode_of(constant);
    bool is_known = opcode == SpvOpConstant || opcode == SpvOpSpecConstant || opcode == SpvOpConstantNull;
    return is_known ? word_at(constant, 3) : otherwise;
}

ParsedInstruction parsed_scalar(const ParsedModule *module, ParsedInstruction type)
{
    return opcode_of(type) == SpvOpTypeVector ? parsed_operand(module, type, 2) : type;
}

ParsedLayout parsed_layout(const ParsedModule *module, ParsedInstruction type)
{
    uint32_t id = word_at(type, 1);
    return id < module->bound && module->ids[id].layout.align ? module->ids[id].layout : (ParsedLayout){ 0, 1 };
}

static uint32_t saturate(uint64_t size)
{
    return size < UINT32_MAX ? (uint32_t)size : UINT32_MAX;
}

uint32_t parsed_stride(ParsedLayout layout)
{
    return saturate(((uint64_t)layout.size + layout.align - 1) / layout.align * layout.align);
}

bool parsed_imports_reflection(ParsedInstruction import)
{
    static const char prefix[] = "NonSemantic.ClspvReflection.";
    for (size_t i = 0; prefix[i]; i++)
        if (character_at(import, 2, i) != prefix[i])
            return false;
    return true;
}

bool parsed_is_reflection(const ParsedModule *module, ParsedInstruction instruction)
{
    return opcode_of(instruction) == SpvOpExtInst && parsed_imports_reflection(parsed_operand(module, instruction, 3));
}

static ParsedLayout lay_out_struct(const ParsedModule *module, ParsedInstruction type, bool is_packed)
{
    ParsedLayout layout = { 0, 1 };
    for (uint32_t i = 2; i < length_of(type); i++) {
        ParsedLayout member = parsed_layout(module, parsed_operand(module, type, i));
        uint32_t align = is_packed ? 1 : member.align;
        layout.size = saturate((uint64_t)parsed_stride((ParsedLayout){ layout.size, align }) + parsed_stride(member));
        if (align > layout.align)
            layout.align = align;
    }
    return (ParsedLayout){ parsed_stride(layout), layout.align };
}

/* Types come after their parts, so each is laid out as it is met. */
static ParsedLayout lay_out(const ParsedModule *module, ParsedInstruction type, const Map *packed)
{
    ParsedLayout element = parsed_layout(module, parsed_operand(module, type, 2));
    uint64_t count = word_at(type, 3);
    uint32_t pointer_size = module->address_bits == 32 ? 4 : 8;
    switch (opcode_of(type)) {
    case SpvOpTypeBool:
        return module->is_kernel ? (ParsedLayout){ 1, 1 } : (ParsedLayout){ 4, 4 };
    case SpvOpTypeInt:
    case SpvOpTypeFloat:
        return (ParsedLayout){ word_at(type, 2) / 8, word_at(type, 2) / 8 };
    case SpvOpTypeVector:
        return (ParsedLayout){ saturate(element.size * count), saturate(element.size * (count == 3 ? 4 : count)) };
    case SpvOpTypeMatrix:
        return (ParsedLayout){ saturate(parsed_stride(element) * count), element.align };
    case SpvOpTypeArray:
        count = parsed_operand_value(module, type, 3, 1);
        return (ParsedLayout){ saturate(parsed_stride(element) * count), element.align };
    case SpvOpTypeStruct:
        return lay_out_struct(module, type, map_get(packed, word_at(type, 1)));
    case SpvOpTypePointer:
        return (ParsedLayout){ pointer_size, pointer_size };
    default:
        return (ParsedLayout){ 0, 1 };
    }
}

static void read_memory_model(ParsedModule *module, ParsedInstruction instruction)
{
    module->is_kernel = word_at(instruction, 2) == SpvMemoryModelOpenCL;
    if (word_at(instruction, 1) == SpvAddressingModelPhysical32)
        module->address_bits = 32;
    else if (word_at(instruction, 1) == SpvAddressingModelPhysical64)
        module->address_bits = 64;
}

/* cache remembers the grammar of the common opcodes, since searching it would be most of the work. */
static void define(ParsedModule *module, ParsedInstruction instruction, const GrammarEntry **cache, const Map *packed)
{
    uint32_t opcode = opcode_of(instruction);
    if (opcode < COMMON_OPCODES && !cache[opcode])
        cache[opcode] = grammar_find(GRAMMAR_CORE, opcode);
    const GrammarEntry *entry = opcode < COMMON_OPCODES ? cache[opcode] : grammar_find(GRAMMAR_CORE, opcode);
    uint32_t id = entry && entry->has_result ? word_at(instruction, 1 + entry->has_type) : 0;
    if (id == 0 || id >= module->bound)
        return;
    module->ids[id].position = (uint32_t)(instruction - module->words);
    if (entry->has_type)
        module->ids[id].type = instruction[1];
    else if (opcode != SpvOpLabel)
        module->ids[id].layout = lay_out(module, instruction, packed);
}

const char *parsed_open(Arena *arena, const uint32_t *words, size_t word_count, ParsedModule *module)
{
    if (word_count < HEADER_WORDS || word_count > UINT32_MAX || words[0] != SpvMagicNumber)
        return "it is not a SPIR-V module";
    if (words[HEADER_BOUND] > MAX_BOUND)
        return "its ids go past SPIR-V's limit of 4,194,303";
    *module = (ParsedModule){ .words = words,
                              .first = words + HEADER_WORDS,
                              .functions = words + word_count,
                              .end = words + word_count,
                              .ids = ARENA_ARRAY(arena, ParsedId, words[HEADER_BOUND]),
                              .bound = words[HEADER_BOUND],
                              .version = words[HEADER_VERSION] };
    const GrammarEntry *cache[COMMON_OPCODES] = { 0 };
    Map packed = { 0 };
    bool has_memory_model = false;
    PARSED_EACH(instruction, module->first, module->end) {
        uint32_t opcode = opcode_of(instruction);
        if (length_of(instruction) == 0 || length_of(instruction) > (size_t)(module->end - instruction))
            return arena_printf(arena, "the instruction at word %td has an impossible length", instruction - words);
        if (opcode == SpvOpMemoryModel) {
            read_memory_model(module, instruction);
            has_memory_model = true;
        } else if (opcode == SpvOpDecorate && word_at(instruction, 2) == SpvDecorationCPacked) {
            map_set(arena, &packed, instruction[1], module);
        } else if (opcode == SpvOpFunction && module->functions == module->end) {
            module->functions = instruction;
        }
        define(module, instruction, cache, &packed);
    }
    return has_memory_model ? NULL : "it has no OpMemoryModel";
}
