/* Indexes a module: checks that its instructions lie within it, and notes what defines and decorates each id outside
 * functions. Whatever is not understood is passed over here, and refused by the kernel that uses it. */
#include <stdlib.h>

#include "spirv/opcodes.h"
#include "translate/translator.h"

enum { HEADER_WORDS = 5, BOUND_WORD = 3, MAX_BOUND = 4194304 };

uint32_t clc_word(Translator *t, Instruction inst, uint32_t index)
{
    if (index >= inst.count)
        clc_invalid(t, "an instruction lacks an operand");
    return inst.words[index];
}

Value *clc_value(Translator *t, uint32_t id)
{
    if (!id || id >= t->bound)
        clc_invalid(t, "an id is out of bounds");
    if (!t->values[id]) {
        t->values[id] = CLC_NEW(t, Value, 1);
        t->values[id]->id = id;
    }
    return t->values[id];
}

const char *clc_string(Translator *t, Instruction inst, uint32_t index)
{
    clc_word(t, inst, index);
    char *text = clc_allocate(t, (uint64_t)(inst.count - index) * 4);
    for (uint32_t i = 0; (text[i] = (char)(clc_word(t, inst, index + i / 4) >> i % 4 * 8));)
        i++;
    return text;
}

static void read_decoration(Translator *t, Instruction inst)
{
    Value *value = clc_value(t, clc_word(t, inst, 1));
    Decorations *decorations = &value->decorations;
    switch (clc_word(t, inst, 2)) {
    case SpvDecorationAlignment:
        /* LLVM's backend writes some that are no power of two. */
        decorations->alignment = clc_word(t, inst, 3);
        decorations->alignment &= -decorations->alignment;
        break;
    case SpvDecorationBuiltIn:
        decorations->is_builtin = true;
        decorations->builtin = clc_word(t, inst, 3);
        break;
    case SpvDecorationSpecId:
        decorations->has_spec_id = true;
        decorations->spec_id = clc_word(t, inst, 3);
        break;
    case SpvDecorationFPRoundingMode:
        decorations->has_rounding = true;
        decorations->rounding = clc_word(t, inst, 3);
        break;
    case SpvDecorationLinkageAttributes:
        decorations->link_name = clc_string(t, inst, 3);
        decorations->linkage = inst.words[inst.count - 1];
        if (decorations->linkage != SpvLinkageTypeImport)
            clc_push(t, &t->exports, value);
        break;
    case SpvDecorationFuncParamAttr:
        if (clc_word(t, inst, 3) < 32)
            decorations->attributes |= 1U << inst.words[3];
        break;
    case SpvDecorationRestrict:
        decorations->attributes |= 1U << SpvFunctionParameterAttributeNoAlias;
        break;
    case SpvDecorationSaturatedConversion:
        decorations->is_saturated = true;
        break;
    case SpvDecorationCPacked:
        decorations->is_packed = true;
        break;
    case SpvDecorationVolatile:
        decorations->is_volatile = true;
        break;
    case SpvDecorationNoSignedWrap:
        decorations->no_signed_wrap = true;
        break;
    }
}

/* A group's decorations come before it, and may be read again for each member. */
static void read_group_decoration(Translator *t, Instruction inst)
{
    const Value *group = clc_value(t, clc_word(t, inst, 1));
    for (const ValueList *item = group->modes; item; item = item->next) {
        Instruction decoration = item->value->definition;
        uint32_t *words = CLC_NEW(t, uint32_t, decoration.count);
        for (uint32_t i = 0; i < decoration.count; i++)
            words[i] = decoration.words[i];
        for (uint32_t i = 2; i < inst.count; i++) {
            clc_spend(t, 1);
            words[1] = inst.words[i];
            read_decoration(t, (Instruction){ decoration.op, decoration.count, words });
        }
    }
}

static void note(Translator *t, ValueList **list, Instruction inst)
{
    Value *holder = CLC_NEW(t, Value, 1);
    holder->definition = inst;
    clc_push(t, list, holder);
}

static Value *define(Translator *t, Instruction inst, uint32_t result_word)
{
    Value *value = clc_value(t, clc_word(t, inst, result_word));
    if (value->definition.op)
        clc_invalid(t, "an id is defined twice");
    value->definition = inst;
    return value;
}

static void read_memory_model(Translator *t, Instruction inst)
{
    uint32_t addressing = clc_word(t, inst, 1);
    if (addressing != SpvAddressingModelPhysical32 && addressing != SpvAddressingModelPhysical64)
        clc_refuse(t, "is not for OpenCL");
    t->has_long_addresses = addressing == SpvAddressingModelPhysical64;
}

static void read_declaration(Translator *t, Instruction inst, bool has_groups)
{
    switch (inst.op) {
    case SpvOpCapability:
        t->has_half |= clc_word(t, inst, 1) == SpvCapabilityFloat16;
        t->has_double |= clc_word(t, inst, 1) == SpvCapabilityFloat64;
        break;
    case SpvOpMemoryModel:
        read_memory_model(t, inst);
        break;
    case SpvOpEntryPoint:
        note(t, &t->entry_points, inst);
        break;
    case SpvOpExecutionMode:
    case SpvOpExecutionModeId:
        t->forbids_contraction |= clc_word(t, inst, 2) == SpvExecutionModeContractionOff;
        note(t, &clc_value(t, inst.words[1])->modes, inst);
        break;
    case SpvOpName:
        clc_value(t, clc_word(t, inst, 1))->decorations.name = clc_string(t, inst, 2);
        break;
    case SpvOpDecorate:
        read_decoration(t, inst);
        if (has_groups && clc_value(t, inst.words[1])->definition.op == SpvOpDecorationGroup)
            note(t, &clc_value(t, inst.words[1])->modes, inst);
        break;
    case SpvOpGroupDecorate:
        read_group_decoration(t, inst);
        break;
    case SpvOpExtInstImport:
        define(t, inst, 1)->decorations.name = clc_string(t, inst, 2);
        break;
    case SpvOpVariable:
    case SpvOpUndef:
    case SpvOpConstantTrue:
    case SpvOpConstantFalse:
    case SpvOpConstant:
    case SpvOpConstantComposite:
    case SpvOpConstantSampler:
    case SpvOpConstantNull:
    case SpvOpSpecConstantTrue:
    case SpvOpSpecConstantFalse:
    case SpvOpSpecConstant:
    case SpvOpSpecConstantComposite:
    case SpvOpSpecConstantOp:
        define(t, inst, 2);
        break;
    case SpvOpTypeEvent:
    case SpvOpTypeDeviceEvent:
    case SpvOpTypeReserveId:
    case SpvOpTypeQueue:
    case SpvOpTypePipe:
        define(t, inst, 1);
        break;
    case SpvOpTypeStructContinuedINTEL:
    case SpvOpConstantCompositeContinuedINTEL:
    case SpvOpSpecConstantCompositeContinuedINTEL:
        clc_refuse(t, "uses SPV_INTEL_long_composites");
    default:
        if (opcode_kind(inst.op) == OPCODE_TYPE || opcode_kind(inst.op) == OPCODE_HANDLE_TYPE)
            define(t, inst, 1);
    }
}

/* Returns whether there are decoration groups. */
static bool check_lengths(Translator *t)
{
    bool has_groups = false;
    for (const uint32_t *at = t->first; at < t->end; at += clc_instruction_at(at).count) {
        Instruction inst = clc_instruction_at(at);
        if (!inst.count || inst.count > (size_t)(t->end - at))
            clc_invalid(t, "an instruction has a wrong length");
        if (inst.op == SpvOpDecorationGroup) {
            define(t, inst, 1);
            has_groups = true;
        }
    }
    return has_groups;
}

void clc_read(Translator *t, const uint32_t *words, size_t count)
{
    if (count < HEADER_WORDS || words[0] != SpvMagicNumber || !words[BOUND_WORD] || words[BOUND_WORD] > MAX_BOUND)
        clc_invalid(t, "its header is wrong");
    t->first = words + HEADER_WORDS;
    t->end = words + count;
    t->bound = words[BOUND_WORD];
    t->values = (Value **)calloc(t->bound, sizeof(Value *));
    if (!t->values)
        clc_out_of_memory(t);

    bool has_groups = check_lengths(t);
    Function *open = NULL;
    for (const uint32_t *at = t->first; at < t->end; at += clc_instruction_at(at).count) {
        Instruction inst = clc_instruction_at(at);
        if (open && inst.op == SpvOpFunctionEnd) {
            open->end = at;
            open = NULL;
        } else if (!open && inst.op == SpvOpFunction) {
            open = define(t, inst, 2)->function = CLC_NEW(t, Function, 1);
            *open = (Function){ .id = inst.words[2], .definition = inst };
        } else if (!open) {
            read_declaration(t, inst, has_groups);
        }
    }
    if (open)
        clc_invalid(t, "a function has no end");
}
