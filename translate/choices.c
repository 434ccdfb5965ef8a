/* Images, samplers, pipes and formats that are chosen at run time. OpenCL C wants each to be named where it is used, so
 * the instruction that uses one is written once for each alternative, under that alternative's condition. */
#include <spirv/unified1/OpenCL.std.h>

#include "spirv/opcodes.h"
#include "translate/translator.h"

bool clc_keeps_alternatives(const Type *type)
{
    return type->op == SpvOpTypePointer ? !type->is_handle && type->space == SpvStorageClassUniformConstant
                                        : type->is_handle;
}

Operand clc_either(Translator *t, Operand whole, const char *condition, Operand yes, Operand no)
{
    Choice *choice = CLC_NEW(t, Choice, 1);
    *choice = (Choice){ condition, yes, no };
    return (Operand){ whole.text, whole.type, .choice = choice };
}

Operand clc_with_sampler(Translator *t, Operand image, Operand sampler)
{
    const Choice *choice = image.choice ? image.choice : sampler.choice;
    if (!choice) {
        image.sampler = sampler.text;
        return image;
    }
    clc_descend(t);
    Operand yes = image.choice ? clc_with_sampler(t, choice->yes, sampler) : clc_with_sampler(t, image, choice->yes);
    Operand no = image.choice ? clc_with_sampler(t, choice->no, sampler) : clc_with_sampler(t, image, choice->no);
    t->depth--;
    return clc_either(t, image, choice->condition, yes, no);
}

static bool uses_handles(uint32_t op)
{
    switch (op) {
    case SpvOpFunctionCall:
    case SpvOpReadPipe:
    case SpvOpWritePipe:
    case SpvOpReservedReadPipe:
    case SpvOpReservedWritePipe:
    case SpvOpReserveReadPipePackets:
    case SpvOpReserveWritePipePackets:
    case SpvOpCommitReadPipe:
    case SpvOpCommitWritePipe:
    case SpvOpGetNumPipePackets:
    case SpvOpGetMaxPipePackets:
    case SpvOpGroupReserveReadPipePackets:
    case SpvOpGroupReserveWritePipePackets:
    case SpvOpGroupCommitReadPipe:
    case SpvOpGroupCommitWritePipe:
    case SpvOpSubgroupImageBlockReadINTEL:
    case SpvOpSubgroupImageBlockWriteINTEL:
    case SpvOpSubgroupImageMediaBlockReadINTEL:
    case SpvOpSubgroupImageMediaBlockWriteINTEL:
        return true;
    case SpvOpImage: /* only hands the choice on */
        return false;
    default:
        return opcode_kind(op) == OPCODE_IMAGE || opcode_kind(op) == OPCODE_IMAGE_QUERY;
    }
}

/* A literal may be taken for such an id, which only repeats the instruction. */
static Value *chosen_operand(const Translator *t, Instruction inst)
{
    enum { FORMAT_WORD = 5 };
    bool is_printf = inst.op == SpvOpExtInst && inst.count > FORMAT_WORD && inst.words[4] == OpenCLstd_Printf;
    if (!is_printf && !uses_handles(inst.op))
        return NULL;
    for (uint32_t i = 1; i < inst.count; i++) {
        Value *value = inst.words[i] < t->bound ? t->values[inst.words[i]] : NULL;
        if (value && value->owner == t->function && value->operand.choice && !value->definition.op &&
            (is_printf ? i == FORMAT_WORD : value->operand.type->is_handle))
            return value;
    }
    return NULL;
}

static void write_with(Translator *t, Instruction inst, Value *chosen, Operand alternative)
{
    chosen->operand = alternative;
    t->indent++;
    clc_instruction(t, inst);
    t->indent--;
}

bool clc_alternatives(Translator *t, Instruction inst)
{
    Value *chosen = chosen_operand(t, inst);
    if (!chosen)
        return false;
    Operand whole = chosen->operand;
    clc_descend(t);
    clc_line(t, "if (%s) {", whole.choice->condition);
    write_with(t, inst, chosen, whole.choice->yes);
    clc_line(t, "} else {");
    write_with(t, inst, chosen, whole.choice->no);
    clc_line(t, "}");
    t->depth--;
    chosen->operand = whole;
    return true;
}
