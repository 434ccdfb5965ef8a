/* Conversions between numbers and pointers. */
#include "spirv/numbers.h"
#include "translate/translator.h"

const char *clc_rounding_suffix(Translator *t, uint32_t mode)
{
    static const char *const roundings[] = { "_rte", "_rtz", "_rtp", "_rtn" };
    if (mode >= CLC_COUNT(roundings))
        clc_invalid(t, "a rounding mode is unknown");
    return roundings[mode];
}

static void convert(Translator *t, Instruction inst, bool from_signed, bool to_signed)
{
    const Type *type = clc_numeric(t, clc_result_type(t, inst));
    const Decorations *decorations = &clc_value(t, inst.words[2])->decorations;
    Operand operand = clc_operand(t, inst, 3);
    bool to_float = type->scalar_op == SpvOpTypeFloat, from_float = operand.type->scalar_op == SpvOpTypeFloat;
    if (!t->has_half && ((to_float && type->bits == 16) || (from_float && operand.type->bits == 16)))
        clc_invalid(t, "it converts a half without the capability Float16");

    bool saturates =
        !to_float && (decorations->is_saturated || inst.op == SpvOpSatConvertSToU || inst.op == SpvOpSatConvertUToS);
    const char *rounding =
        decorations->has_rounding && (to_float || from_float) ? clc_rounding_suffix(t, decorations->rounding) : "";
    const char *name = to_signed ? clc_integer_name(t, type->bits, type->lanes, true) : type->name;
    const char *from = from_signed ? clc_signed(t, operand) : operand.text;
    if (type->lanes > 1 || saturates || *rounding)
        clc_result(t, inst, clc_format(t, "convert_%s%s%s(%s)", name, saturates ? "_sat" : "", rounding, from));
    else
        clc_result(t, inst, clc_format(t, "(%s)%s", name, from));
}

static void cast_pointer(Translator *t, Instruction inst)
{
    Operand pointer = clc_pointer(t, inst, 3);
    const Type *type = clc_result_type(t, inst);
    if (type->op != SpvOpTypePointer)
        clc_invalid(t, "a cast does not give a pointer");
    if (pointer.type->is_handle || type->is_handle) {
        if (!pointer.type->is_handle)
            clc_refuse(t, "keeps an image, a sampler or a pipe in memory");
        /* Such a cast is only of use for marking the variable's lifetime. */
        clc_alias(t, inst, pointer);
        return;
    }
    bool is_generic = type->space == SpvStorageClassGeneric || pointer.type->space == SpvStorageClassGeneric;
    bool is_constant =
        type->space == SpvStorageClassUniformConstant || pointer.type->space == SpvStorageClassUniformConstant;
    if (type->space != pointer.type->space && (!is_generic || is_constant))
        clc_refuse(t, "casts a pointer between address spaces that do not overlap");
    Operand *result = clc_result(t, inst, pointer.text);
    result->origin = pointer.origin;
    result->number = pointer.number;
    result->choice = pointer.choice;
}

static void bitcast(Translator *t, Instruction inst)
{
    const Type *type = clc_result_type(t, inst);
    Operand operand = clc_operand(t, inst, 3);
    const char *address = t->has_long_addresses ? "ulong" : "uint";
    bool from_pointer = operand.type->op == SpvOpTypePointer, to_pointer = type->op == SpvOpTypePointer;
    if ((!from_pointer && !operand.type->lanes) || (!to_pointer && !type->lanes))
        clc_refuse(t, "takes an image, a sampler, an event or a reservation for a number or a pointer");
    if (from_pointer && to_pointer) {
        cast_pointer(t, inst);
        return;
    }
    const char *bits = from_pointer ? clc_format(t, "(%s)(size_t)%s", address, operand.text) : operand.text;
    const char *name = to_pointer ? address : type->name;
    if (operand.type->op == SpvOpTypeFloat || operand.type->lanes > 1 || type->op == SpvOpTypeFloat || type->lanes > 1)
        bits = clc_format(t, "as_%s(%s)", name, bits);
    clc_result(t, inst, to_pointer ? clc_format(t, "(size_t)%s", bits) : bits);
}

static void convert_address(Translator *t, Instruction inst)
{
    Operand operand = clc_operand(t, inst, 3);
    if (operand.type->is_handle || (!operand.type->lanes && operand.type->op != SpvOpTypePointer))
        clc_refuse(t, "takes the address of a built-in variable, an image, a sampler or an event");
    clc_result(t, inst, clc_format(t, "(size_t)%s", operand.text));
}

static const char *pattern_of(Translator *t, Instruction inst)
{
    switch (inst.op) {
    case SpvOpGenericCastToPtrExplicit:
        return clc_format(t, "to_%s($0)", clc_space_name(t, clc_word(t, inst, 4)));
    case SpvOpGenericPtrMemSemantics:
        return "(get_fence($0) & CLK_LOCAL_MEM_FENCE ? 0x100 : 0) | (get_fence($0) & CLK_GLOBAL_MEM_FENCE ? 0x200 : 0)";
    case SPV_OP_CONVERT_F_TO_BF16:
    case SPV_OP_CONVERT_BF16_TO_F: {
        uint32_t lanes = clc_result_type(t, inst)->lanes;
        const char *count = lanes > 1 ? clc_format(t, "%u", lanes) : "";
        return inst.op == SPV_OP_CONVERT_F_TO_BF16
                   ? clc_format(t, "intel_convert_bfloat16%s_as_ushort%s($0)", count, count)
                   : clc_format(t, "intel_convert_as_bfloat16%s_float%s($0)", count, count);
    }
    default:
        return NULL;
    }
}

bool clc_conversion(Translator *t, Instruction inst)
{
    switch (inst.op) {
    case SpvOpConvertFToU:
    case SpvOpConvertUToF:
    case SpvOpUConvert:
    case SpvOpFConvert:
        convert(t, inst, false, false);
        return true;
    case SpvOpConvertFToS:
    case SpvOpSatConvertUToS:
        convert(t, inst, false, true);
        return true;
    case SpvOpConvertSToF:
    case SpvOpSatConvertSToU:
        convert(t, inst, true, false);
        return true;
    case SpvOpSConvert:
        convert(t, inst, true, true);
        return true;
    case SpvOpConvertPtrToU:
    case SpvOpConvertUToPtr:
        convert_address(t, inst);
        return true;
    case SpvOpPtrCastToGeneric:
    case SpvOpGenericCastToPtr:
        cast_pointer(t, inst);
        return true;
    case SpvOpBitcast:
        bitcast(t, inst);
        return true;
    }
    const char *pattern = pattern_of(t, inst);
    if (pattern)
        clc_result(t, inst, clc_expand(t, inst, 3, pattern));
    return pattern;
}
