/* Writes decorations and execution modes: those that a value lists, and those that its fields stand for. */
#include "backend/emit/emitter.h"

void decorate_annotation(Emitter *emitter, uint32_t id, GrammarKind kind, const IrAnnotation *annotation)
{
    bool is_mode = kind == GRAMMAR_KIND_ExecutionMode;
    const GrammarEntry *entry = require_entry(emitter, kind, annotation->kind);
    const GrammarOperand *operands = grammar_operands(entry);
    const uint32_t *words = annotation->words;
    uint32_t opcode = is_mode ? SpvOpExecutionMode : SpvOpDecorate;
    if (entry->operand_count && grammar_category(operands->kind) == GRAMMAR_VALUE_ENUM)
        require_entry(emitter, operands->kind, words[0]);
    if (!is_mode && annotation->kind == SpvDecorationFPFastMathMode &&
        (emitter->vulkan || words[0] >= SPV_FAST_MATH_ALLOW_CONTRACT))
        require_capability(emitter, SPV_CAPABILITY_FLOAT_CONTROLS2);
    if (entry->operand_count && grammar_category(operands->kind) == GRAMMAR_ID) {
        /* The words stand for constants, or for a float type by its width. */
        uint32_t *ids = ARENA_ARRAY(emitter->module->arena, uint32_t, annotation->count);
        for (uint32_t i = 0; i < annotation->count; i++)
            ids[i] = is_mode && annotation->kind == SPV_MODE_FP_FAST_MATH_DEFAULT && !i
                         ? declare_type(emitter, ir_type_float(emitter->module, words[i]))
                         : declare_value(emitter, ir_u32(emitter->module, words[i]));
        words = ids;
        opcode = require_entry(emitter, GRAMMAR_CORE, is_mode ? SpvOpExecutionModeId : SpvOpDecorateId)->value;
    }
    write_word(emitter, id);
    write_word(emitter, annotation->kind);
    for (uint32_t i = 0; i < annotation->count; i++)
        write_word(emitter, words[i]);
    write_end(emitter, is_mode ? SECTION_MODES : SECTION_DECORATIONS, opcode);
}

void decorate_word(Emitter *emitter, uint32_t id, uint32_t decoration, uint32_t word)
{
    decorate_annotation(emitter, id, GRAMMAR_KIND_Decoration,
                        &(IrAnnotation){ .kind = decoration, .count = 1, .words = &word });
}

void decorate_flag(Emitter *emitter, uint32_t id, uint32_t decoration)
{
    decorate_annotation(emitter, id, GRAMMAR_KIND_Decoration, &(IrAnnotation){ .kind = decoration });
}

static void decorate_linkage(Emitter *emitter, uint32_t id, const IrValue *value)
{
    static const SpvLinkageType types[] = { [IR_EXPORT] = SpvLinkageTypeExport,
                                            [IR_IMPORT] = SpvLinkageTypeImport,
                                            [IR_LINK_ONCE] = SpvLinkageTypeLinkOnceODR };
    require_entry(emitter, GRAMMAR_KIND_LinkageType, types[value->linkage]);
    write_word(emitter, id);
    write_word(emitter, SpvDecorationLinkageAttributes);
    write_string(emitter, value->name);
    write_word(emitter, types[value->linkage]);
    write_end(emitter, SECTION_DECORATIONS, SpvOpDecorate);
}

static void decorate_parameter(Emitter *emitter, uint32_t id, uint32_t flags)
{
    static const struct {
        IrFlag flag;
        SpvFunctionParameterAttribute attribute;
    } rows[] = {
        { IR_ZERO_EXTEND, SpvFunctionParameterAttributeZext },
        { IR_SIGN_EXTEND, SpvFunctionParameterAttributeSext },
        { IR_BY_VALUE, SpvFunctionParameterAttributeByVal },
        { IR_STRUCT_RETURN, SpvFunctionParameterAttributeSret },
        { IR_NO_ALIAS, SpvFunctionParameterAttributeNoAlias },
        { IR_NO_WRITE, SpvFunctionParameterAttributeNoWrite },
        { IR_RUNTIME_ALIGNED, SpvFunctionParameterAttributeRuntimeAlignedINTEL },
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (flags & rows[i].flag)
            decorate_word(emitter, id, SpvDecorationFuncParamAttr, rows[i].attribute);
}

static bool is_float_arithmetic(IrOp op)
{
    return op == SpvOpFAdd || op == SpvOpFSub || op == SpvOpFMul || op == SpvOpFDiv || op == SpvOpFRem ||
           op == SpvOpFMod;
}

static bool states_fast_math(const IrValue *value)
{
    return ir_find_annotation(value->decorations, SpvDecorationFPFastMathMode);
}

static void decorate_fast_math(Emitter *emitter, uint32_t id, uint32_t flags)
{
    uint32_t mode = flags & (IR_NOT_NAN | IR_NOT_INF | IR_NO_SIGNED_ZERO | IR_RECIPROCAL);
    if (emitter->float_controls2) {
        mode |= flags & IR_CONTRACT ? SPV_FAST_MATH_ALLOW_CONTRACT : 0;
        mode |= flags & IR_REASSOCIATE ? SPV_FAST_MATH_ALLOW_REASSOC : 0;
    } else if ((flags & IR_FAST_MATH) == IR_FAST_MATH) {
        mode |= SpvFPFastMathModeFastMask;
    }
    if (mode || emitter->vulkan)
        decorate_word(emitter, id, SpvDecorationFPFastMathMode, mode);
}

/* These are hints: they never raise the version. */
static void decorate_wrapping(Emitter *emitter, uint32_t id, const IrValue *inst)
{
    bool takes_them =
        inst->op == SpvOpIAdd || inst->op == SpvOpISub || inst->op == SpvOpIMul || inst->op == SpvOpShiftLeftLogical;
    if (!takes_them || !emitter->wrap_hints)
        return;
    if (inst->flags & IR_NO_SIGNED_WRAP)
        decorate_flag(emitter, id, SpvDecorationNoSignedWrap);
    if (inst->flags & IR_NO_UNSIGNED_WRAP)
        decorate_flag(emitter, id, SpvDecorationNoUnsignedWrap);
}

static void decorate_for_opencl(Emitter *emitter, uint32_t id, const IrValue *value)
{
    bool is_variable = value->op == SpvOpVariable || value->op == IR_GLOBAL;
    if (value->linkage != IR_INTERNAL)
        decorate_linkage(emitter, id, value);
    if (value->op == IR_GLOBAL && value->flags & IR_NO_WRITE)
        decorate_flag(emitter, id, SpvDecorationConstant);
    if (value->op == SpvOpFunctionParameter)
        decorate_parameter(emitter, id, value->flags);
    if ((is_variable || value->op == SpvOpFunctionParameter) && value->align && value->type->kind == IR_TYPE_POINTER)
        decorate_word(emitter, id, SpvDecorationAlignment, value->align);
    if (value->flags & IR_FAST_MATH && is_float_arithmetic(value->op) && !states_fast_math(value))
        decorate_fast_math(emitter, id, value->flags);
    if (value->flags & IR_SATURATE)
        decorate_flag(emitter, id, SpvDecorationSaturatedConversion);
    if (value->rounding)
        decorate_word(emitter, id, SpvDecorationFPRoundingMode, value->rounding - IR_ROUND_EVEN);
}

/* Conversions count: Mesa takes (int)(float)n for n, and (double)(float)x for x, unless told not to. */
static bool rounds_floats(IrOp op)
{
    return is_float_arithmetic(op) || op == SpvOpDot || op == SpvOpVectorTimesScalar || op == IR_GLSL(Fma) ||
           op == SpvOpFConvert || op == SpvOpConvertFToS || op == SpvOpConvertFToU;
}

/* Leave to contract alone is not leave to reorder, so it is used only on a product and on a sum that takes one. */
static bool may_rearrange(const IrValue *arithmetic)
{
    if (!(arithmetic->flags & IR_CONTRACT))
        return false;
    if (arithmetic->flags & IR_REASSOCIATE || arithmetic->op == IR_GLSL(Fma))
        return true;
    bool takes_product = false;
    for (uint32_t i = 0; i < arithmetic->operand_count; i++)
        takes_product |= ir_operand(arithmetic, i)->op == SpvOpFMul;
    return takes_product ? arithmetic->op == SpvOpFAdd || arithmetic->op == SpvOpFSub : arithmetic->op == SpvOpFMul;
}

/* Left undecorated, float arithmetic may be fused and reordered. */
static void decorate_for_vulkan(Emitter *emitter, uint32_t id, const IrValue *arithmetic)
{
    if (states_fast_math(arithmetic))
        return;
    if (emitter->float_controls2)
        decorate_fast_math(emitter, id, arithmetic->flags);
    else if (!may_rearrange(arithmetic))
        WRITE(emitter, SECTION_DECORATIONS, SpvOpDecorate, id, SpvDecorationNoContraction);
}

void decorate_value(Emitter *emitter, const IrValue *value)
{
    uint32_t id = emitter_id(emitter, value);
    for (const IrAnnotation *decoration = value->decorations; decoration; decoration = decoration->next)
        if (!ir_is_alias_annotation(decoration))
            decorate_annotation(emitter, id, GRAMMAR_KIND_Decoration, decoration);
    if (value->flags & (IR_NO_SIGNED_WRAP | IR_NO_UNSIGNED_WRAP))
        decorate_wrapping(emitter, id, value);
    if (!emitter->vulkan)
        decorate_for_opencl(emitter, id, value);
    else if (rounds_floats(value->op))
        decorate_for_vulkan(emitter, id, value);

    bool is_named = value->op == SpvOpFunctionParameter ? emitter->module->options->kernel_arg_info
                                                        : emitter->module->options->debug_lines;
    if (value->name && *value->name && is_named) {
        write_word(emitter, id);
        write_string(emitter, value->name);
        write_end(emitter, SECTION_NAMES, SpvOpName);
    }
}
