/* Facts about opcodes. Ranges follow the numbering of the SPIR-V specification, which never changes. */
#include "backend/ir/builder.h"
#include "spirv/grammar.h"
#include "spirv/numbers.h"

static bool within(IrOp op, IrOp first, IrOp last)
{
    return op >= first && op <= last;
}

static bool is_extended(IrOp op)
{
    return within(op, IR_CL_BASE, IR_REFLECTION_BASE - 1);
}

bool ir_op_is_terminator(IrOp op)
{
    return within(op, SpvOpBranch, SpvOpUnreachable);
}

bool ir_op_is_float_atomic(IrOp op)
{
    return op == SpvOpAtomicFAddEXT || op == SpvOpAtomicFMinEXT || op == SpvOpAtomicFMaxEXT;
}

uint32_t ir_float_atomic_capability(const IrValue *inst)
{
    static const uint32_t add[] = { SpvCapabilityAtomicFloat16AddEXT, SpvCapabilityAtomicFloat32AddEXT,
                                    SpvCapabilityAtomicFloat64AddEXT };
    static const uint32_t extreme[] = { SpvCapabilityAtomicFloat16MinMaxEXT, SpvCapabilityAtomicFloat32MinMaxEXT,
                                        SpvCapabilityAtomicFloat64MinMaxEXT };
    return (inst->op == SpvOpAtomicFAddEXT ? add : extreme)[ir_type_scalar(inst->type)->bits / 32];
}

bool ir_op_is_atomic(IrOp op)
{
    return within(op, SpvOpAtomicLoad, SpvOpAtomicXor) || op == SpvOpAtomicFlagTestAndSet ||
           op == SpvOpAtomicFlagClear || ir_op_is_float_atomic(op);
}

bool ir_op_compares_integers(IrOp op)
{
    return within(op, SpvOpIEqual, SpvOpSLessThanEqual);
}

bool ir_is_access(const IrValue *inst)
{
    return inst->op == SpvOpLoad || inst->op == SpvOpStore || ir_op_is_atomic(inst->op);
}

bool ir_op_is_collective(IrOp op)
{
    return op == SpvOpControlBarrier || within(op, SpvOpGroupAsyncCopy, SpvOpGroupSMax) ||
           within(op, SpvOpGroupNonUniformElect, SpvOpGroupNonUniformQuadSwap) ||
           within(op, SpvOpSubgroupBallotKHR, SpvOpSubgroupReadInvocationKHR) ||
           within(op, SpvOpSubgroupShuffleINTEL, SpvOpSubgroupShuffleXorINTEL);
}

static bool has_pointer_operand(const IrValue *inst)
{
    for (uint32_t i = 0; i < inst->operand_count; i++) {
        const IrType *type = ir_operand(inst, i)->type;
        if (type && type->kind == IR_TYPE_POINTER)
            return true;
    }
    return false;
}

bool ir_may_point_to_private(const IrValue *value)
{
    const IrType *type = value->type;
    return type && type->kind == IR_TYPE_POINTER &&
           (type->space == SpvStorageClassFunction || type->space == SpvStorageClassGeneric);
}

/* What extensions of SPIR-V add to its arithmetic. */
static bool is_added_arithmetic(IrOp op)
{
    return op == SPV_OP_FMA || op == SPV_OP_BITWISE_FUNCTION || op == SPV_OP_ROUND_F_TO_TF32 ||
           within(op, SPV_OP_CONVERT_F_TO_BF16, SPV_OP_CONVERT_BF16_TO_F) ||
           within(op, SpvOpUCountLeadingZerosINTEL, SpvOpUMul32x16INTEL);
}

bool ir_is_pure(const IrValue *inst)
{
    IrOp op = inst->op;
    if (within(op, SpvOpConvertFToU, SpvOpBitCount) || within(op, SpvOpVectorExtractDynamic, SpvOpTranspose))
        return true;
    if (is_extended(op))
        return !has_pointer_operand(inst);
    return op == IR_OFFSET || op == IR_BUILTIN || op == IR_BOUND_RANGE || op == SpvOpConstantSampler ||
           op == SpvOpArrayLength || within(op, SpvOpSDot, SpvOpSUDotAccSat) || op == SpvOpGenericPtrMemSemantics ||
           is_added_arithmetic(op) ||
           (within(op, SpvOpImageQueryFormat, SpvOpImageQuerySamples) && op != SpvOpImageQueryLod);
}

bool ir_is_removable(const IrValue *inst)
{
    switch (inst->op) {
    case SpvOpPhi:
    case SpvOpVariable:
    case SpvOpConstantFunctionPointerINTEL:
    /* These three are not pure, so that they stay beside their users: Vulkan has no phi of their results. */
    case SpvOpAccessChain:
    case SpvOpSampledImage:
    case SpvOpImage:
    case SpvOpImageSampleExplicitLod:
    case SpvOpImageFetch:
    case SpvOpImageRead:
    case IR_CL(Vloadn):
    case IR_CL(Vload_half):
    case IR_CL(Vload_halfn):
    case IR_CL(Vloada_halfn):
        return true;
    case SpvOpLoad:
        return !(inst->flags & IR_VOLATILE);
    default:
        return ir_is_pure(inst);
    }
}

static bool opencl_is_lanewise(IrOp op)
{
    switch (op) {
    case IR_CL(Fract):
    case IR_CL(Frexp):
    case IR_CL(Lgamma_r):
    case IR_CL(Modf):
    case IR_CL(Remquo):
    case IR_CL(Sincos):
        return false;
    default:
        return !within(op, IR_CL(Cross), IR_CL(Fast_normalize)) && !within(op, IR_CL(Vloadn), IR_CL(Prefetch));
    }
}

static bool glsl_is_lanewise(IrOp op)
{
    return !within(op, IR_GLSL(Determinant), IR_GLSL(ModfStruct)) && op != IR_GLSL(Frexp) &&
           op != IR_GLSL(FrexpStruct) && !within(op, IR_GLSL(PackSnorm4x8), IR_GLSL(Refract));
}

bool ir_op_is_lanewise(IrOp op)
{
    if (is_extended(op))
        return op < IR_GLSL_BASE ? opencl_is_lanewise(op) : glsl_is_lanewise(op);
    return within(op, SpvOpConvertFToU, SpvOpGenericCastToPtrExplicit) ||
           within(op, SpvOpSNegate, SpvOpVectorTimesScalar) || within(op, SpvOpIsNan, SpvOpBitCount) ||
           op == SpvOpCopyObject || op == IR_OFFSET || is_added_arithmetic(op);
}

bool ir_op_is_commutative(IrOp op)
{
    switch (op) {
    case SpvOpIAdd:
    case SpvOpIMul:
    case SpvOpFAdd:
    case SpvOpFMul:
    case SpvOpIEqual:
    case SpvOpINotEqual:
        return true;
    default:
        return within(op, SpvOpBitwiseOr, SpvOpBitwiseAnd) || within(op, SpvOpLogicalEqual, SpvOpLogicalAnd) ||
               within(op, SpvOpFOrdEqual, SpvOpFUnordNotEqual);
    }
}

const GrammarEntry *ir_op_grammar(IrOp op)
{
    if (op < IR_LITERAL)
        return grammar_find(GRAMMAR_CORE, op);
    if (!is_extended(op))
        return NULL;
    return op < IR_GLSL_BASE ? grammar_find(GRAMMAR_OPENCL_STD, op - IR_CL_BASE)
                             : grammar_find(GRAMMAR_GLSL_STD, op - IR_GLSL_BASE);
}

const char *ir_op_name(IrOp op)
{
    static const char own[][12] = { "Literal", "String",  "Global", "Offset",
                                    "BuiltIn", "Memmove", "Memset", "BoundRange" };
    if (within(op, IR_LITERAL, IR_BOUND_RANGE))
        return own[op - IR_LITERAL];
    const GrammarEntry *entry = ir_op_grammar(op);
    if (entry)
        return grammar_name(entry);
    return op >= IR_REFLECTION_BASE ? "Reflection" : "Unknown";
}
