/* Builds vectors, structs and arrays, and takes them apart. */
#include "translate/translator.h"

Operand clc_lane(Translator *t, Operand vector, uint32_t index)
{
    const Type *type = clc_numeric(t, vector.type);
    if (index >= type->lanes)
        clc_invalid(t, "a vector has no such lane");
    if (type->lanes == 1)
        return vector;
    const char *text = NULL;
    if (vector.origin && vector.origin->decorations.is_builtin)
        text = clc_builtin(t, vector.origin, type, clc_format(t, "%u", index));
    if (!text)
        text = clc_format(t, type->scalar_op == SpvOpTypeBool ? "(%s.s%x != 0)" : "%s.s%x", vector.text, index);
    return (Operand){ text, type->element };
}

const char *clc_as_member(Translator *t, Operand operand)
{
    return operand.type->op == SpvOpTypePointer ? clc_format(t, "{ %s }", operand.text) : operand.text;
}

static const char *as_lane(Translator *t, const Type *vector, const char *scalar)
{
    return vector->scalar_op == SpvOpTypeBool ? clc_format(t, "-(int)%s", scalar) : scalar;
}

static void add_lane(Translator *t, Lines *lanes, const char *lane)
{
    clc_print(t, lanes, "%s%s", lanes->size ? ", " : "", lane);
}

static void finish_vector(Translator *t, Instruction inst, const Lines *lanes)
{
    clc_result(t, inst, clc_format(t, "(%s)(%s)", clc_result_type(t, inst)->name, clc_text(lanes)));
}

static void construct(Translator *t, Instruction inst)
{
    const Type *type = clc_result_type(t, inst);
    Lines parts = { 0 };
    for (uint32_t i = 3; i < inst.count; i++) {
        Operand part = clc_operand(t, inst, i);
        add_lane(t, &parts, part.type->lanes == 1 ? as_lane(t, type, part.text) : clc_as_member(t, part));
    }
    if (type->lanes)
        finish_vector(t, inst, &parts);
    else
        clc_result(
            t, inst,
            clc_format(t, type->op == SpvOpTypeArray ? "(%s){{ %s }}" : "(%s){ %s }", type->name, clc_text(&parts)));
}

static void shuffle(Translator *t, Instruction inst)
{
    const Type *type = clc_result_type(t, inst);
    Operand first = clc_operand(t, inst, 3), second = clc_operand(t, inst, 4);
    Lines lanes = { 0 };
    for (uint32_t i = 0; i < type->lanes; i++) {
        uint32_t index = clc_word(t, inst, 5 + i), count = first.type->lanes;
        const char *lane = clc_zero(t, clc_scalar(type));
        if (index != UINT32_MAX)
            lane = (index < count ? clc_lane(t, first, index) : clc_lane(t, second, index - count)).text;
        add_lane(t, &lanes, as_lane(t, type, lane));
    }
    finish_vector(t, inst, &lanes);
}

/* Follows the indexes from word `first` as far as a vector, and returns the next index's word. */
static uint32_t descend(Translator *t, Instruction inst, uint32_t first, Operand *part)
{
    Lines path = { 0 };
    clc_print(t, &path, "%s", part->text);
    for (; first < inst.count && !part->type->lanes; first++) {
        clc_print(t, &path, part->type->op == SpvOpTypeArray ? "._e[%u]" : "._%u", inst.words[first]);
        *part = (Operand){ .type = clc_member(t, part->type, inst.words[first]) };
        if (part->type->op == SpvOpTypePointer)
            clc_print(t, &path, "._p");
    }
    part->text = clc_text(&path);
    return first;
}

static void extract(Translator *t, Instruction inst)
{
    Operand part = clc_operand(t, inst, 3);
    uint32_t next = descend(t, inst, 4, &part);
    clc_result(t, inst, next < inst.count ? clc_lane(t, part, inst.words[next]).text : part.text);
}

static void insert(Translator *t, Instruction inst)
{
    const char *member = clc_operand(t, inst, 3).text, *whole = clc_operand(t, inst, 4).text;
    Operand part = { clc_declare(t, inst), clc_result_type(t, inst) };
    clc_line(t, "%s = %s;", part.text, whole);
    uint32_t next = descend(t, inst, 5, &part);
    if (next < inst.count)
        clc_line(t, "%s.s%x = %s;", part.text, inst.words[next], as_lane(t, part.type, member));
    else
        clc_line(t, "%s = %s;", part.text, member);
}

/* OpenCL C 1.2 cannot index a vector, and an array would put it in memory. */
static void extract_dynamic(Translator *t, Instruction inst)
{
    Operand vector = clc_operand(t, inst, 3);
    const char *index = clc_operand(t, inst, 4).text;
    Lines choice = { 0 };
    for (uint32_t i = 1; i < vector.type->lanes; i++)
        clc_print(t, &choice, "%s == %u ? %s : ", index, i, clc_lane(t, vector, i).text);
    clc_result(t, inst, clc_format(t, "%s%s", clc_text(&choice), clc_lane(t, vector, 0).text));
}

static void insert_dynamic(Translator *t, Instruction inst)
{
    Operand vector = clc_operand(t, inst, 3);
    const char *lane = clc_operand(t, inst, 4).text, *index = clc_operand(t, inst, 5).text;
    Lines lanes = { 0 };
    for (uint32_t i = 0; i < vector.type->lanes; i++)
        add_lane(t, &lanes,
                 as_lane(t, vector.type,
                         clc_format(t, "(%s)(%s == %u ? %s : %s)", clc_scalar(vector.type)->name, index, i, lane,
                                    clc_lane(t, vector, i).text)));
    finish_vector(t, inst, &lanes);
}

/* The types have the same shape, but may differ in layout. `path` leads from either value to the part. */
static void copy_parts(Translator *t, Operand to, Operand from, const char *path)
{
    clc_descend(t);
    if (to.type->op != from.type->op || to.type->member_count != from.type->member_count)
        clc_invalid(t, "a logical copy changes the shape of a value");
    if (to.type == from.type || (to.type->op != SpvOpTypeStruct && to.type->op != SpvOpTypeArray)) {
        clc_line(t, "%s%s = %s%s;", to.text, path, from.text, path);
    } else if (to.type->op == SpvOpTypeArray) {
        const char *index = clc_format(t, "_i%u", t->depth);
        clc_line(t, "for (size_t %s = 0; %s < %s; %s++) {", index, index, to.type->length, index);
        t->indent++;
        copy_parts(t, (Operand){ to.text, to.type->element }, (Operand){ from.text, from.type->element },
                   clc_format(t, "%s._e[%s]", path, index));
        t->indent--;
        clc_line(t, "}");
    } else {
        for (uint32_t i = 0; i < to.type->member_count; i++)
            copy_parts(t, (Operand){ to.text, to.type->members[i] }, (Operand){ from.text, from.type->members[i] },
                       clc_format(t, "%s._%u", path, i));
    }
    t->depth--;
}

static void copy_logical(Translator *t, Instruction inst)
{
    Operand from = clc_operand(t, inst, 3);
    copy_parts(t, (Operand){ clc_declare(t, inst), clc_result_type(t, inst) }, from, "");
}

bool clc_composite(Translator *t, Instruction inst)
{
    switch (inst.op) {
    case SpvOpCompositeConstruct:
        construct(t, inst);
        break;
    case SpvOpCompositeExtract:
        extract(t, inst);
        break;
    case SpvOpCompositeInsert:
        insert(t, inst);
        break;
    case SpvOpVectorShuffle:
        shuffle(t, inst);
        break;
    case SpvOpVectorExtractDynamic:
        extract_dynamic(t, inst);
        break;
    case SpvOpVectorInsertDynamic:
        insert_dynamic(t, inst);
        break;
    case SpvOpCopyObject:
        clc_alias(t, inst, clc_operand(t, inst, 3));
        break;
    case SpvOpCopyLogical:
        copy_logical(t, inst);
        break;
    default:
        return false;
    }
    return true;
}
