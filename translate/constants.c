/* Constants, as expressions and as initialisers. What is undefined becomes zero. */
#include <inttypes.h>
#include <string.h>

#include "translate/translator.h"

enum { MEMBERS_IN_LINE = 16 };

static const char *integer_literal(Translator *t, const Type *type, uint64_t bits)
{
    if (type->bits < 32)
        return clc_format(t, "((%s)%" PRIu64 ")", type->name, bits);
    return clc_format(t, "%" PRIu64 "%s", bits, type->bits == 64 ? "UL" : "U");
}

/* as_float() is not a constant expression, and NAN has no payload. */
static const char *nan_literal(Translator *t, const Type *type, uint64_t bits, uint64_t fraction, uint32_t precision)
{
    if (!t->in_initialiser)
        return clc_format(t, "as_%s((%s)0x%" PRIx64 ")", type->name, clc_integer_name(t, type->bits, 1, false), bits);
    uint64_t quiet = UINT64_C(1) << (precision - 1), payload = fraction & ~quiet;
    return clc_format(t, "((%s)%s__builtin_nan%s%s(\"0x%" PRIx64 "\"))", type->name,
                      bits >> (type->bits - 1) ? "-" : "", fraction & quiet ? "" : "s", type->bits == 64 ? "" : "f",
                      type->bits == 16 ? payload << 13 : payload);
}

/* In hexadecimal with a whole significand, which is exact and does not depend on the locale. */
static const char *float_literal(Translator *t, const Type *type, uint64_t bits)
{
    static const uint8_t precisions[] = { [1] = 10, [2] = 23, [4] = 52 };
    if (type->bits == 16 && !t->has_half)
        return integer_literal(t, type, bits);
    uint32_t precision = precisions[type->bits / 16], top = (1U << (type->bits - 1 - precision)) - 1;
    uint32_t biased = (uint32_t)(bits >> precision) & top;
    uint64_t significand = bits & ((UINT64_C(1) << precision) - 1);
    const char *sign = bits >> (type->bits - 1) ? "-" : "";
    if (biased == top)
        return significand ? nan_literal(t, type, bits, significand, precision)
                           : clc_format(t, "((%s)%sINFINITY)", type->name, sign);
    int exponent = (int)(biased ? biased : 1) - (int)(top / 2 + precision);
    significand |= (uint64_t)(biased != 0) << precision;
    for (; significand && !(significand & 1); exponent++)
        significand >>= 1;
    return clc_format(t, "(%s%s0x%" PRIx64 "p%d%s)", type->bits == 16 ? "(half)" : "", sign, significand,
                      significand ? exponent : 0, type->bits == 64 ? "" : "f");
}

static Operand scalar(Translator *t, Instruction inst, const Type *type)
{
    if (inst.op != SpvOpConstant && inst.op != SpvOpSpecConstant) {
        bool truth = inst.op == SpvOpConstantTrue || inst.op == SpvOpSpecConstantTrue;
        return (Operand){ truth ? "true" : "false", type };
    }
    if (type->op != SpvOpTypeInt && type->op != SpvOpTypeFloat)
        clc_invalid(t, "a constant is not a number");
    uint64_t bits = clc_word(t, inst, 3) | (type->bits == 64 ? (uint64_t)clc_word(t, inst, 4) << 32 : 0);
    bits &= UINT64_MAX >> (64 - type->bits);
    if (type->op == SpvOpTypeFloat)
        return (Operand){ float_literal(t, type, bits), type };
    return (Operand){ integer_literal(t, type, bits), type, .number = bits, .is_known = true };
}

static Operand specialisable(Translator *t, const Value *value, const Type *type)
{
    Operand standard = scalar(t, value->definition, type);
    if (!value->decorations.has_spec_id)
        return standard;
    const char *name = clc_format(t, "KILN_SPEC_CONSTANT_%u", value->decorations.spec_id);
    if (clc_is_new(t, name))
        clc_print(t, &t->types, "#ifndef %s\n#define %s %s\n#endif\n", name, name, standard.text);
    return (Operand){ clc_format(t, "((%s)(%s))", type->name, name), type };
}

static bool is_aggregate(const Type *type)
{
    return type->op == SpvOpTypeArray || type->op == SpvOpTypeStruct;
}

const char *clc_zero(Translator *t, const Type *type)
{
    if (is_aggregate(type))
        return clc_format(t, "((%s)%s)", type->name, clc_zero_braces(type));
    if (type->op == SpvOpTypeEvent && t->function) {
        /* An event can be initialised with 0, but not assigned it. */
        if (clc_is_new(t, clc_format(t, "no event in %u", t->function->id)))
            clc_print(t, &t->declarations, "\tevent_t _no_event = 0;\n");
        return "_no_event";
    }
    if (type->is_handle || (!type->lanes && type->op != SpvOpTypePointer))
        clc_refuse(t, "uses a null or undefined image, sampler, pipe or reservation");
    return clc_format(t, "((%s)(0))", type->name);
}

static bool is_composite(Instruction inst)
{
    return inst.op == SpvOpConstantComposite || inst.op == SpvOpSpecConstantComposite;
}

static bool is_zero(Instruction inst)
{
    return inst.op == SpvOpConstantNull || inst.op == SpvOpUndef;
}

/* What stands for the constant between the braces of an aggregate, or after the = of a variable. */
static const char *member(Translator *t, uint32_t id)
{
    Instruction inst = clc_value(t, id)->definition;
    if (!is_composite(inst) && !is_zero(inst))
        return clc_as_member(t, clc_operand_of(t, id));
    const Type *type = clc_result_type(t, inst);
    if (!is_aggregate(type))
        return clc_as_member(t, clc_operand_of(t, id));
    if (is_zero(inst))
        return clc_zero_braces(type);
    clc_descend(t);
    Lines text = { 0 };
    for (uint32_t i = 0; i + 3 < inst.count; i++)
        clc_print(t, &text, "%s%s,", i && i % MEMBERS_IN_LINE == 0 ? "\n\t" : " ", member(t, inst.words[3 + i]));
    t->depth--;
    return clc_format(t, type->op == SpvOpTypeArray ? "{{%s }}" : "{%s }", clc_text(&text));
}

const char *clc_initialiser(Translator *t, uint32_t id)
{
    bool was_constant = t->in_constant, was_initialiser = t->in_initialiser;
    t->in_constant = t->in_initialiser = true;
    const char *text = member(t, id);
    t->in_constant = was_constant;
    t->in_initialiser = was_initialiser;
    return text;
}

static const char *composite(Translator *t, Instruction inst, const Type *type)
{
    if (is_aggregate(type))
        return clc_format(t, "((%s)%s)", type->name, member(t, inst.words[2]));
    Lines text = { 0 };
    for (uint32_t i = 3; i < inst.count; i++)
        clc_print(t, &text, "%s%s%s", i > 3 ? ", " : "", type->scalar_op == SpvOpTypeBool ? "-(int)" : "",
                  clc_operand(t, inst, i).text);
    return clc_format(t, "((%s)(%s))", type->name, clc_text(&text));
}

static const char *sampler(Translator *t, Instruction inst)
{
    static const char *const modes[] = { "NONE", "CLAMP_TO_EDGE", "CLAMP", "REPEAT", "MIRRORED_REPEAT" };
    const char *filter = clc_word(t, inst, 5) == SpvSamplerFilterModeLinear ? "LINEAR" : "NEAREST";
    if (inst.words[3] >= CLC_COUNT(modes))
        clc_invalid(t, "a sampler has no addressing mode");
    const char *name = clc_format(t, "_s%u", inst.words[2]);
    if (clc_is_new(t, name))
        clc_print(t, &t->variables,
                  "constant sampler_t %s = CLK_ADDRESS_%s | CLK_NORMALIZED_COORDS_%s | CLK_FILTER_%s;\n", name,
                  modes[inst.words[3]], inst.words[4] ? "TRUE" : "FALSE", filter);
    return name;
}

/* OpSpecConstantOp is another instruction, with its opcode as one more word. */
static Operand operation(Translator *t, Value *value)
{
    Instruction outer = value->definition;
    uint32_t op = clc_word(t, outer, 3), *words = CLC_NEW(t, uint32_t, outer.count);
    memcpy(words, outer.words, 3 * sizeof *words);
    memcpy(words + 3, outer.words + 4, (outer.count - 4) * sizeof *words);
    Instruction inst = { op, outer.count - 1, words };
    bool is_address = op == SpvOpAccessChain || op == SpvOpInBoundsAccessChain || op == SpvOpPtrAccessChain ||
                      op == SpvOpInBoundsPtrAccessChain;
    if (!clc_arithmetic(t, inst) && !clc_conversion(t, inst) && !clc_composite(t, inst) &&
        !(is_address && clc_memory(t, inst)))
        clc_refuse(t, "has a constant expression with opcode %u", op);
    if (!value->operand.text)
        clc_invalid(t, "a constant has no value");
    return value->operand;
}

static Operand evaluate(Translator *t, Value *value)
{
    Instruction inst = value->definition;
    switch (inst.op) {
    case SpvOpUndef:
    case SpvOpConstantNull: {
        const Type *type = clc_result_type(t, inst);
        return (Operand){ clc_zero(t, type), type, .is_known = type->lanes == 1 };
    }
    case SpvOpConstantComposite:
    case SpvOpSpecConstantComposite: {
        const Type *type = clc_result_type(t, inst);
        return (Operand){ composite(t, inst, type), type };
    }
    case SpvOpConstantSampler: {
        const Type *type = clc_result_type(t, inst);
        return (Operand){ sampler(t, inst), type };
    }
    case SpvOpSpecConstantOp:
        return operation(t, value);
    case SpvOpConstantTrue:
    case SpvOpConstantFalse:
    case SpvOpConstant:
    case SpvOpSpecConstantTrue:
    case SpvOpSpecConstantFalse:
    case SpvOpSpecConstant:
        return specialisable(t, value, clc_result_type(t, inst));
    case SpvOpFunction:
        clc_refuse(t, "uses a pointer to a function");
    default:
        clc_invalid(t, "an operand is not a value");
    }
}

/* Only integers are remembered: the others may be spelled for a function or an initialiser, or use local memory. */
Operand clc_constant(Translator *t, Value *value)
{
    if (value->definition.op == SpvOpConstant && value->operand.is_known)
        return value->operand;
    bool was_constant = t->in_constant;
    t->in_constant = true;
    clc_descend(t);
    value->operand = evaluate(t, value);
    t->depth--;
    t->in_constant = was_constant;
    return value->operand;
}

const char *clc_string_literal(Translator *t, Operand pointer)
{
    Instruction variable = pointer.origin ? pointer.origin->definition : (Instruction){ 0 };
    if (variable.op != SpvOpVariable || variable.count < 5 || variable.words[3] != SpvStorageClassUniformConstant)
        return NULL;
    Instruction array = clc_value(t, variable.words[4])->definition;
    if (is_zero(array))
        return "\"\"";
    Lines text = { 0 };
    for (uint64_t i = pointer.number; array.op == SpvOpConstantComposite && i < array.count - 3; i++) {
        Operand byte = clc_operand(t, array, 3 + (uint32_t)i);
        int c = (int)byte.number;
        if (!byte.is_known || byte.type->bits != 8)
            return NULL;
        if (!c)
            return clc_format(t, "\"%s\"", clc_text(&text));
        if (c == '\n')
            clc_print(t, &text, "\\n");
        else if (c < ' ' || c > '~' || strchr("\"\\?", c))
            clc_print(t, &text, "\\%03o", (unsigned)c);
        else
            clc_print(t, &text, "%c", c);
    }
    return NULL;
}
