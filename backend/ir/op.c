/* Facts about the opcodes that spirv/opcodes.c lacks: our own, and those of extended instruction sets. */
#include "backend/ir/builder.h"
#include "spirv/grammar.h"

static const Opcode own_rows[] = {
    [IR_OFFSET - IR_LITERAL] = { .kind = OPCODE_OTHER, .pure = true, .lanewise = true },
    [IR_BUILTIN - IR_LITERAL] = { .kind = OPCODE_OTHER, .pure = true },
    [IR_BOUND_RANGE - IR_LITERAL] = { .kind = OPCODE_OTHER, .pure = true },
    [IR_WARP_SHUFFLE - IR_LITERAL] = { .kind = OPCODE_OTHER, .collective = true },
    [IR_WARP_BALLOT - IR_LITERAL] = { .kind = OPCODE_OTHER, .collective = true },
    [IR_WARP_ACTIVE - IR_LITERAL] = { .kind = OPCODE_OTHER, .collective = true, .removable = true },
    [IR_WARP_SYNC - IR_LITERAL] = { .kind = OPCODE_OTHER, .collective = true },
};

/* The instructions of these two sets are pure and lanewise, but for those listed. */
static const Opcode opencl_rows[] = {
    [OpenCLstd_Fract] = { .kind = OPCODE_OTHER },
    [OpenCLstd_Frexp] = { .kind = OPCODE_OTHER },
    [OpenCLstd_Lgamma_r] = { .kind = OPCODE_OTHER },
    [OpenCLstd_Modf] = { .kind = OPCODE_OTHER },
    [OpenCLstd_Remquo] = { .kind = OPCODE_OTHER },
    [OpenCLstd_Sincos] = { .kind = OPCODE_OTHER },
    [OpenCLstd_Vstoren] = { .kind = OPCODE_OTHER },
    [OpenCLstd_Printf] = { .kind = OPCODE_OTHER },
    [OpenCLstd_Prefetch] = { .kind = OPCODE_OTHER },
    [OpenCLstd_Cross] = { .kind = OPCODE_OTHER, .pure = true },
    [OpenCLstd_Distance] = { .kind = OPCODE_OTHER, .pure = true },
    [OpenCLstd_Length] = { .kind = OPCODE_OTHER, .pure = true },
    [OpenCLstd_Normalize] = { .kind = OPCODE_OTHER, .pure = true },
    [OpenCLstd_Fast_distance] = { .kind = OPCODE_OTHER, .pure = true },
    [OpenCLstd_Fast_length] = { .kind = OPCODE_OTHER, .pure = true },
    [OpenCLstd_Fast_normalize] = { .kind = OPCODE_OTHER, .pure = true },
    [OpenCLstd_Shuffle] = { .kind = OPCODE_OTHER, .pure = true },
    [OpenCLstd_Shuffle2] = { .kind = OPCODE_OTHER, .pure = true },
    [OpenCLstd_Vloadn] = { .kind = OPCODE_OTHER, .removable = true },
    [OpenCLstd_Vload_half] = { .kind = OPCODE_HALF_ACCESS, .removable = true },
    [OpenCLstd_Vload_halfn] = { .kind = OPCODE_HALF_ACCESS, .removable = true },
    [OpenCLstd_Vloada_halfn] = { .kind = OPCODE_HALF_ACCESS, .removable = true },
    [OpenCLstd_Vstore_half] = { .kind = OPCODE_HALF_ACCESS },
    [OpenCLstd_Vstore_half_r] = { .kind = OPCODE_HALF_ACCESS },
    [OpenCLstd_Vstore_halfn] = { .kind = OPCODE_HALF_ACCESS },
    [OpenCLstd_Vstore_halfn_r] = { .kind = OPCODE_HALF_ACCESS },
    [OpenCLstd_Vstorea_halfn] = { .kind = OPCODE_HALF_ACCESS },
    [OpenCLstd_Vstorea_halfn_r] = { .kind = OPCODE_HALF_ACCESS },
};

static const Opcode glsl_rows[] = {
    [GLSLstd450Modf] = { .kind = OPCODE_OTHER },
    [GLSLstd450Frexp] = { .kind = OPCODE_OTHER },
    [GLSLstd450InterpolateAtCentroid] = { .kind = OPCODE_OTHER },
    [GLSLstd450InterpolateAtSample] = { .kind = OPCODE_OTHER },
    [GLSLstd450InterpolateAtOffset] = { .kind = OPCODE_OTHER },
    [GLSLstd450Determinant] = { .kind = OPCODE_OTHER, .pure = true },
    [GLSLstd450MatrixInverse] = { .kind = OPCODE_OTHER, .pure = true },
    [GLSLstd450ModfStruct] = { .kind = OPCODE_OTHER, .pure = true },
    [GLSLstd450FrexpStruct] = { .kind = OPCODE_OTHER, .pure = true },
    [GLSLstd450PackSnorm4x8] = { .kind = OPCODE_OTHER, .pure = true },
    [GLSLstd450PackUnorm4x8] = { .kind = OPCODE_OTHER, .pure = true },
    [GLSLstd450PackSnorm2x16] = { .kind = OPCODE_OTHER, .pure = true },
    [GLSLstd450PackUnorm2x16] = { .kind = OPCODE_OTHER, .pure = true },
    [GLSLstd450PackHalf2x16] = { .kind = OPCODE_OTHER, .pure = true },
    [GLSLstd450PackDouble2x32] = { .kind = OPCODE_OTHER, .pure = true },
    [GLSLstd450UnpackSnorm2x16] = { .kind = OPCODE_OTHER, .pure = true },
    [GLSLstd450UnpackUnorm2x16] = { .kind = OPCODE_OTHER, .pure = true },
    [GLSLstd450UnpackHalf2x16] = { .kind = OPCODE_OTHER, .pure = true },
    [GLSLstd450UnpackSnorm4x8] = { .kind = OPCODE_OTHER, .pure = true },
    [GLSLstd450UnpackUnorm4x8] = { .kind = OPCODE_OTHER, .pure = true },
    [GLSLstd450UnpackDouble2x32] = { .kind = OPCODE_OTHER, .pure = true },
    [GLSLstd450Length] = { .kind = OPCODE_OTHER, .pure = true },
    [GLSLstd450Distance] = { .kind = OPCODE_OTHER, .pure = true },
    [GLSLstd450Cross] = { .kind = OPCODE_OTHER, .pure = true },
    [GLSLstd450Normalize] = { .kind = OPCODE_OTHER, .pure = true },
    [GLSLstd450FaceForward] = { .kind = OPCODE_OTHER, .pure = true },
    [GLSLstd450Reflect] = { .kind = OPCODE_OTHER, .pure = true },
    [GLSLstd450Refract] = { .kind = OPCODE_OTHER, .pure = true },
};

const Opcode *ir_op_sparse_row(IrOp op)
{
    static const Opcode unlisted = { .kind = OPCODE_UNLISTED };
    static const Opcode lanewise = { .kind = OPCODE_OTHER, .pure = true, .lanewise = true };
    uint32_t number = ir_op_number(op);
    switch (ir_op_set(op)) {
    case IR_SET_CORE:
        return opcode_row(op);
    case IR_SET_OWN:
        return number < COUNT_OF(own_rows) ? &own_rows[number] : &unlisted;
    case IR_SET_OPENCL:
        return number < COUNT_OF(opencl_rows) && opencl_rows[number].kind ? &opencl_rows[number] : &lanewise;
    case IR_SET_GLSL:
        return number < COUNT_OF(glsl_rows) && glsl_rows[number].kind ? &glsl_rows[number] : &lanewise;
    default:
        return &unlisted;
    }
}

IrOp ir_op_unsigned_comparison(IrOp op)
{
    switch (op) {
    case SpvOpSLessThan:
        return SpvOpULessThan;
    case SpvOpSLessThanEqual:
        return SpvOpULessThanEqual;
    case SpvOpSGreaterThan:
        return SpvOpUGreaterThan;
    case SpvOpSGreaterThanEqual:
        return SpvOpUGreaterThanEqual;
    default:
        return op;
    }
}

uint32_t ir_float_atomic_capability(const IrValue *inst)
{
    static const uint32_t add[] = { SpvCapabilityAtomicFloat16AddEXT, SpvCapabilityAtomicFloat32AddEXT,
                                    SpvCapabilityAtomicFloat64AddEXT };
    static const uint32_t extreme[] = { SpvCapabilityAtomicFloat16MinMaxEXT, SpvCapabilityAtomicFloat32MinMaxEXT,
                                        SpvCapabilityAtomicFloat64MinMaxEXT };
    return (inst->op == SpvOpAtomicFAddEXT ? add : extreme)[ir_type_scalar(inst->type)->bits / 32];
}

bool ir_is_access(const IrValue *inst)
{
    return inst->op == SpvOpLoad || inst->op == SpvOpStore || ir_op_is_atomic(inst->op);
}

bool ir_may_point_to_private(const IrValue *value)
{
    const IrType *type = value->type;
    return type && type->kind == IR_TYPE_POINTER &&
           (type->space == SpvStorageClassFunction || type->space == SpvStorageClassGeneric);
}

bool ir_is_removable(const IrValue *inst)
{
    const Opcode *row = ir_op_row(inst->op);
    return row->pure || row->removable || (inst->op == SpvOpLoad && !(inst->flags & IR_VOLATILE));
}

const GrammarEntry *ir_op_grammar(IrOp op)
{
    switch (ir_op_set(op)) {
    case IR_SET_CORE:
        return grammar_find(GRAMMAR_CORE, op);
    case IR_SET_OPENCL:
        return grammar_find(GRAMMAR_OPENCL_STD, ir_op_number(op));
    case IR_SET_GLSL:
        return grammar_find(GRAMMAR_GLSL_STD, ir_op_number(op));
    default:
        return NULL;
    }
}

const char *ir_op_name(IrOp op)
{
    static const char own[][12] = { "Literal", "String",     "Global",      "Offset",     "BuiltIn",    "Memmove",
                                    "Memset",  "BoundRange", "WarpShuffle", "WarpBallot", "WarpActive", "WarpSync" };
    if (ir_op_set(op) == IR_SET_OWN)
        return own[ir_op_number(op)];
    const GrammarEntry *entry = ir_op_grammar(op);
    if (entry)
        return grammar_name(entry);
    return ir_op_is_reflection(op) ? "Reflection" : "Unknown";
}
