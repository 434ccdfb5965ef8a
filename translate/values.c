/* The operands and results of instructions. */
#include <string.h>

#include "translate/translator.h"

Operand clc_operand_of(Translator *t, uint32_t id)
{
    Value *value = clc_value(t, id);
    if (value->definition.op == SpvOpVariable)
        return clc_variable(t, value);
    if (value->definition.op)
        return clc_constant(t, value);
    /* Blocks are written after those that dominate them, so a valid module defines each value first. */
    if (!value->operand.text || value->owner != t->function || t->in_constant)
        clc_refuse(t, "uses %%%u, which no instruction that OpenCL C can express has defined", id);
    return value->operand;
}

Operand clc_operand(Translator *t, Instruction inst, uint32_t index)
{
    return clc_operand_of(t, clc_word(t, inst, index));
}

Operand clc_pointer(Translator *t, Instruction inst, uint32_t index)
{
    Operand pointer = clc_operand(t, inst, index);
    if (pointer.type->op != SpvOpTypePointer || !pointer.type->element)
        clc_invalid(t, "an operand is not a pointer");
    return pointer;
}

uint64_t clc_known(Translator *t, Instruction inst, uint32_t index)
{
    Operand operand = clc_operand(t, inst, index);
    if (!operand.is_known)
        clc_refuse(t, "computes an operand of opcode %u for which OpenCL C needs a constant", inst.op);
    return operand.number;
}

const char *clc_signed(Translator *t, Operand operand)
{
    const Type *type = operand.type;
    if (type->scalar_op != SpvOpTypeInt)
        return operand.text;
    const char *name = clc_integer_name(t, type->bits, type->lanes, true);
    return type->lanes > 1 ? clc_format(t, "as_%s(%s)", name, operand.text)
                           : clc_format(t, "(%s)%s", name, operand.text);
}

void clc_alias(Translator *t, Instruction inst, Operand operand)
{
    Value *value = clc_value(t, clc_word(t, inst, 2));
    if (value->definition.op && !t->in_constant)
        clc_invalid(t, "an id is defined twice");
    value->operand = operand;
    value->owner = t->function;
}

const char *clc_declare(Translator *t, Instruction inst)
{
    const Type *type = clc_result_type(t, inst);
    if (type->is_handle)
        clc_refuse(t, "changes an image, a sampler or a pipe in a loop, or computes the address of one or of a "
                      "built-in variable");
    if (type->has_events && type->op == SpvOpTypeArray)
        clc_refuse(t, "copies an array of events");
    const char *name = clc_format(t, "_%u", inst.words[2]);
    Value *value = clc_value(t, inst.words[2]);
    if (!value->is_declared)
        clc_print(t, &t->declarations, "\t%s %s;\n", type->name, name);
    value->is_declared = true;
    clc_alias(t, inst, (Operand){ name, type });
    return name;
}

/* Assignment converts a scalar, and a constant is cast by the caller. */
static const char *coerce(Translator *t, const Type *type, const char *expression)
{
    if (type->op == SpvOpTypePointer)
        return clc_format(t, "(%s)(%s)", type->name, expression);
    if (type->lanes < 2 || type->scalar_op == SpvOpTypeFloat || t->in_initialiser)
        return expression;
    return clc_format(t, "%s_%s(%s)", type->scalar_op == SpvOpTypeBool ? "convert" : "as", type->name, expression);
}

Operand *clc_result(Translator *t, Instruction inst, const char *expression)
{
    const Type *type = clc_result_type(t, inst);
    expression = coerce(t, type, expression);
    if (t->in_constant) {
        const char *text =
            type->lanes == 1 ? clc_format(t, "((%s)(%s))", type->name, expression) : clc_format(t, "(%s)", expression);
        clc_alias(t, inst, (Operand){ text, type });
    } else if (type->op == SpvOpTypeVoid) {
        clc_line(t, "%s;", expression);
    } else {
        clc_line(t, "%s = %s;", clc_declare(t, inst), expression);
    }
    return &clc_value(t, inst.words[2])->operand;
}

static const char *view(Translator *t, Instruction inst, Operand operand, char letter)
{
    const Type *type = operand.type;
    switch (letter) {
    case 's':
        return clc_signed(t, operand);
    case 'w': /* C would promote it to int, which can overflow. */
        return type->op == SpvOpTypeInt && type->bits < 32 ? clc_format(t, "(uint)%s", operand.text) : operand.text;
    case 'c': {
        const Type *result = clc_result_type(t, inst);
        return type->lanes > 1 && type != result ? clc_format(t, "convert_%s(%s)", result->name, operand.text)
                                                 : operand.text;
    }
    case 'p':
        if (type->op != SpvOpTypePointer)
            clc_invalid(t, "an operand is not a pointer");
        return clc_format(t, "(%s %s *)%s", clc_space_name(t, type->space),
                          clc_integer_name(t, type->element->bits, type->element->lanes, true), operand.text);
    case 't':
        return type->name;
    case 'n':
        return clc_integer_name(t, type->bits, type->lanes, true);
    case 'h':
        return clc_format(t, "%u", type->bits - 1);
    default:
        return operand.text;
    }
}

const char *clc_expand(Translator *t, Instruction inst, uint32_t first, const char *pattern)
{
    Lines text = { 0 };
    for (const char *mark; (mark = strchr(pattern, '$'));) {
        char letter = mark[1] > '9' ? mark[1] : '\0';
        const char *last = letter && letter != 'T' ? mark + 2 : mark + 1;
        const char *part = letter == 'T' ? clc_result_type(t, inst)->name
                                         : view(t, inst, clc_operand(t, inst, first + (uint32_t)(*last - '0')), letter);
        clc_print(t, &text, "%.*s%s", (int)(mark - pattern), pattern, part);
        pattern = last + 1;
    }
    if (*pattern)
        clc_print(t, &text, "%s", pattern);
    return clc_text(&text);
}
