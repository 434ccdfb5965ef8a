/* Finds a specialization constant, and changes its default. */
#include "module/spec_constant.h"

#include "spirv/instruction.h"

enum { VALUE_WORD = 3 };

bool spec_constant_is_decoration(const uint32_t *instruction, uint32_t *spec_id)
{
    *spec_id = word_at(instruction, 3);
    return opcode_of(instruction) == SpvOpDecorate && word_at(instruction, 2) == SpvDecorationSpecId;
}

static const LiteralType *find_type(const uint32_t *words, size_t count, uint32_t id)
{
    static const struct {
        uint32_t opcode, width;
        const char *name;
    } rows[] = {
        { SpvOpTypeBool, 0, "bool" },     { SpvOpTypeInt, 8, "char" },  { SpvOpTypeInt, 16, "short" },
        { SpvOpTypeInt, 32, "int" },      { SpvOpTypeInt, 64, "long" }, { SpvOpTypeFloat, 32, "float" },
        { SpvOpTypeFloat, 64, "double" },
    };
    EACH_INSTRUCTION(at, words, count)
        for (size_t i = 0; word_at(at, 1) == id && i < sizeof rows / sizeof *rows; i++)
            if (opcode_of(at) == rows[i].opcode && word_at(at, 2) == rows[i].width)
                return literal_type(rows[i].name);
    return NULL;
}

bool spec_constant_read(const uint32_t *words, size_t count, const uint32_t *decoration, SpecConstant *constant)
{
    EACH_INSTRUCTION(at, words, count) {
        uint32_t opcode = opcode_of(at);
        bool is_bool = opcode == SpvOpSpecConstantTrue || opcode == SpvOpSpecConstantFalse;
        if (opcode == SpvOpFunction)
            break;
        if ((!is_bool && opcode != SpvOpSpecConstant) || word_at(at, 2) != word_at(decoration, 1))
            continue;
        size_t position = (size_t)(at - words);
        uint64_t bits = word_at(at, VALUE_WORD) | (uint64_t)word_at(at, VALUE_WORD + 1) << 32;
        *constant = (SpecConstant){ position, find_type(words, position, word_at(at, 1)),
                                    is_bool ? opcode == SpvOpSpecConstantTrue : bits };
        return constant->type && is_bool == (constant->type->bits == 1) &&
               length_of(at) == VALUE_WORD + (is_bool ? 0 : (constant->type->bits + 31) / 32);
    }
    return false;
}

void spec_constant_set_default(uint32_t *words, const SpecConstant *constant, uint64_t bits)
{
    uint32_t *at = words + constant->position;
    bits &= UINT64_MAX >> (64 - constant->type->bits);
    if (constant->type->bits == 1)
        *at = VALUE_WORD << SpvWordCountShift | (bits ? SpvOpSpecConstantTrue : SpvOpSpecConstantFalse);
    for (uint32_t i = VALUE_WORD; i < length_of(at); i++, bits >>= 32)
        at[i] = (uint32_t)bits;
}
