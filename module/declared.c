/* Ties a module's declared capabilities and extensions to its instructions, so that a kernel need not have those of
 * the others. */
#include "module/declared.h"

#include "spirv/grammar.h"
#include "spirv/opcodes.h"

/* What the specification says only in prose. A rule holds for an instruction whose word has that value; word 0 stands
 * for any. */
static const struct {
    uint32_t opcode, word, value;
    uint32_t capabilities[5];
} rules[] = {
    { SpvOpTypeInt,
      2,
      8,
      { SpvCapabilityInt8, SpvCapabilityStorageBuffer8BitAccess, SpvCapabilityUniformAndStorageBuffer8BitAccess,
        SpvCapabilityStoragePushConstant8 } },
    { SpvOpTypeInt,
      2,
      16,
      { SpvCapabilityInt16, SpvCapabilityStorageBuffer16BitAccess, SpvCapabilityUniformAndStorageBuffer16BitAccess,
        SpvCapabilityStoragePushConstant16 } },
    { SpvOpTypeInt, 2, 64, { SpvCapabilityInt64 } },
    { SpvOpTypeFloat,
      2,
      16,
      { SpvCapabilityFloat16Buffer, SpvCapabilityStorageBuffer16BitAccess,
        SpvCapabilityUniformAndStorageBuffer16BitAccess, SpvCapabilityStoragePushConstant16 } },
    { SpvOpTypeFloat, 2, 64, { SpvCapabilityFloat64 } },
    { SpvOpTypeVector, 3, 8, { SpvCapabilityVector16 } },
    { SpvOpTypeVector, 3, 16, { SpvCapabilityVector16 } },
    { SpvOpTypeImage, 0, 0, { SpvCapabilityImageBasic } },
    { SpvOpTypeImage, 3, SpvDim1D, { SpvCapabilityImage1D } },
    { SpvOpTypeImage, 3, SpvDimBuffer, { SpvCapabilityImageBuffer } },
    { SpvOpTypeImage, 9, SpvAccessQualifierReadWrite, { SpvCapabilityImageReadWrite } },
    { SpvOpTypeSampler, 0, 0, { SpvCapabilityImageBasic } },
    { SpvOpImageRead, 0, 0, { SpvCapabilityStorageImageReadWithoutFormat, SpvCapabilityImageMipmap } },
    { SpvOpImageWrite, 0, 0, { SpvCapabilityStorageImageWriteWithoutFormat, SpvCapabilityImageMipmap } },
    { SpvOpImageSampleExplicitLod, 0, 0, { SpvCapabilityImageMipmap } },
    { SpvOpImageQueryLevels, 0, 0, { SpvCapabilityImageMipmap } },
    { SpvOpSDot,
      0,
      0,
      { SpvCapabilityDotProductInputAll, SpvCapabilityDotProductInput4x8Bit,
        SpvCapabilityDotProductInput4x8BitPacked } },
};

/* Of the capabilities that the grammar lists for a float atomic, the width of its result chooses one. */
static const struct {
    uint32_t capability, width;
} float_atomics[] = {
    { SpvCapabilityAtomicFloat16AddEXT, 16 },    { SpvCapabilityAtomicFloat32AddEXT, 32 },
    { SpvCapabilityAtomicFloat64AddEXT, 64 },    { SpvCapabilityAtomicFloat16MinMaxEXT, 16 },
    { SpvCapabilityAtomicFloat32MinMaxEXT, 32 }, { SpvCapabilityAtomicFloat64MinMaxEXT, 64 },
};

static uint64_t bit_of(const Declared *declared, KilnTraitKind kind, const char *name, uint32_t value)
{
    for (uint32_t i = 0; i < declared->trait_count && i < DECLARED_MOST_TRAITS; i++)
        if (declared->traits[i].kind == kind && declared->traits[i].value == value &&
            strcmp(declared->traits[i].name, name) == 0)
            return UINT64_C(1) << i;
    return 0;
}

static Needs needs_of_entry(const Declared *declared, const GrammarEntry *entry, uint32_t width)
{
    Needs needs = { 0 };
    for (unsigned i = 0; entry && i < entry->extension_count; i++)
        needs.traits |= bit_of(declared, KILN_TRAIT_EXTENSION, grammar_extension(entry, i), 0);
    if (entry && !needs.traits && entry->version != GRAMMAR_NO_VERSION)
        needs.version = entry->version;
    for (unsigned i = 0; entry && i < entry->capability_count; i++) {
        bool fits = true;
        for (size_t j = 0; width && j < COUNT_OF(float_atomics); j++)
            fits &= float_atomics[j].capability != grammar_capability(entry, i) || float_atomics[j].width == width;
        if (fits)
            needs_add(&needs, declared_capability(declared, grammar_capability(entry, i)));
    }
    return needs;
}

Needs declared_capability(const Declared *declared, uint32_t capability)
{
    uint64_t bit = bit_of(declared, KILN_TRAIT_CAPABILITY, "", capability);
    /* These two let ordinary instructions do more, so the few that the grammar names are not all that need them. */
    if (!bit || capability == SpvCapabilityVariablePointers || capability == SpvCapabilityVariablePointersStorageBuffer)
        return (Needs){ 0 };
    Needs needs = needs_of_entry(declared, grammar_find(GRAMMAR_KIND_Capability, capability), 0);
    needs.traits |= bit;
    return needs;
}

static bool is_enumeration(GrammarKind kind)
{
    return grammar_category(kind) == GRAMMAR_VALUE_ENUM || grammar_category(kind) == GRAMMAR_BIT_ENUM;
}

/* Reads the operands of an instruction or an enumerant from word `at` on, and returns the word after them. No enumerant
 * follows an operand of several words, but in the few instructions that all kernels share. */
static uint32_t read_operands(const Declared *declared, const GrammarEntry *entry, ParsedInstruction instruction,
                              uint32_t at, Needs *needs)
{
    for (unsigned i = 0; entry && i < entry->operand_count && at < length_of(instruction); i++) {
        GrammarKind kind = grammar_operands(entry)[i].kind;
        uint32_t word = instruction[at++];
        bool is_mask = grammar_category(kind) == GRAMMAR_BIT_ENUM;
        for (bool more = is_enumeration(kind) && (word || !is_mask); more; more = is_mask && (word &= word - 1)) {
            const GrammarEntry *enumerant = grammar_find(kind, is_mask ? word & -word : word);
            needs_add(needs, needs_of_entry(declared, enumerant, 0));
            at = read_operands(declared, enumerant, instruction, at, needs);
        }
    }
    return at;
}

static void apply_rules(const Declared *declared, ParsedInstruction instruction, Needs *needs)
{
    uint32_t opcode = opcode_of(instruction);
    if (opcode_kind(opcode) == OPCODE_INTEGER_DOT)
        opcode = SpvOpSDot;
    for (size_t i = 0; i < COUNT_OF(rules); i++)
        if (rules[i].opcode == opcode && (!rules[i].word || word_at(instruction, rules[i].word) == rules[i].value))
            for (const uint32_t *capability = rules[i].capabilities; *capability; capability++)
                needs_add(needs, declared_capability(declared, *capability));
}

/* Float16Buffer allows the type, but no value of it. */
static bool needs_float16(const Declared *declared, ParsedInstruction instruction, ParsedInstruction scalar)
{
    if (opcode_of(instruction) == SpvOpTypeFloat)
        return word_at(instruction, 2) == 16 &&
               !bit_of(declared, KILN_TRAIT_CAPABILITY, "", SpvCapabilityFloat16Buffer);
    return opcode_of(scalar) == SpvOpTypeFloat && word_at(scalar, 2) == 16;
}

Needs declared_needed_by(Declared *declared, ParsedInstruction instruction)
{
    const ParsedModule *module = declared->module;
    uint32_t opcode = opcode_of(instruction);
    bool is_common = opcode < DECLARED_COMMON_OPCODES;
    const GrammarEntry *entry = is_common ? declared->opcodes[opcode].entry : NULL;
    if (!entry && (entry = grammar_find(GRAMMAR_CORE, opcode)) && is_common) {
        declared->opcodes[opcode].entry = entry;
        declared->opcodes[opcode].needs = needs_of_entry(declared, entry, 0);
        for (unsigned i = 0; i < entry->operand_count; i++)
            declared->opcodes[opcode].has_enumerants |= is_enumeration(grammar_operands(entry)[i].kind);
        for (size_t i = 0; i < COUNT_OF(rules); i++)
            declared->opcodes[opcode].has_rules |= rules[i].opcode == opcode;
    }
    if (!entry)
        return (Needs){ .traits = UINT64_MAX, .version = module->version };

    ParsedInstruction scalar =
        parsed_scalar(module, parsed_operand(module, instruction, entry->has_type ? 1 : UINT16_MAX));
    Needs needs = is_common ? declared->opcodes[opcode].needs : needs_of_entry(declared, entry, word_at(scalar, 2));
    if (!is_common || declared->opcodes[opcode].has_enumerants)
        read_operands(declared, entry, instruction, 1 + entry->has_type + entry->has_result, &needs);
    if (opcode == SpvOpSpecConstantOp)
        needs_add(&needs, needs_of_entry(declared, grammar_find(GRAMMAR_CORE, word_at(instruction, 3)), 0));
    if (!is_common || declared->opcodes[opcode].has_rules)
        apply_rules(declared, instruction, &needs);
    if (opcode_kind(opcode) == OPCODE_ATOMIC &&
        word_at(opcode == SpvOpAtomicStore ? parsed_operand_type(module, instruction, 4) : scalar, 2) == 64)
        needs_add(&needs, declared_capability(declared, SpvCapabilityInt64Atomics));
    if (needs_float16(declared, instruction, scalar))
        needs_add(&needs, declared_capability(declared, SpvCapabilityFloat16));
    return needs;
}
