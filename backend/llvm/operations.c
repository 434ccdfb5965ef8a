/* Imports arithmetic, comparisons, casts, vector and aggregate operations, and calls. */
#include <string.h>

#include "backend/llvm/importer.h"

uint32_t import_fast_math(LLVMValueRef inst)
{
    static const struct {
        LLVMFastMathFlags theirs;
        uint32_t ours;
    } rows[] = {
        { LLVMFastMathNoNaNs, IR_NOT_NAN },
        { LLVMFastMathNoInfs, IR_NOT_INF },
        { LLVMFastMathNoSignedZeros, IR_NO_SIGNED_ZERO },
        { LLVMFastMathAllowReciprocal, IR_RECIPROCAL },
        { LLVMFastMathAllowReassoc, IR_REASSOCIATE },
        { LLVMFastMathAllowContract, IR_CONTRACT },
        { LLVMFastMathApproxFunc, IR_APPROXIMATE },
    };
    LLVMFastMathFlags given = LLVMCanValueUseFastMathFlags(inst) ? LLVMGetFastMathFlags(inst) : 0;
    uint32_t flags = 0;
    for (size_t i = 0; given && i < COUNT_OF(rows); i++)
        flags |= given & rows[i].theirs ? rows[i].ours : 0;
    return flags;
}

static bool is_bool(const IrType *type)
{
    return ir_type_scalar(type)->kind == IR_TYPE_BOOL;
}

static const IrType *words_like(IrModule *module, const IrType *type)
{
    return ir_type_like(module, type, ir_type_int(module, 32));
}

/* A bool as the top bit of a word, where signed and unsigned order and saturation are all as for one bit. */
static IrValue *as_top_bit(IrBuilder *b, IrValue *x)
{
    const IrType *type = words_like(b->module, x->type);
    return ir_build_select(b, x, ir_int(b->module, type, INT32_MIN), ir_zero(b->module, type));
}

static IrValue *bool_operation(IrBuilder *b, IrOp op, IrValue *x, IrValue *y)
{
    switch (op) {
    case SpvOpIAdd:
    case SpvOpISub:
    case SpvOpBitwiseXor:
    case SpvOpINotEqual:
        return ir_build_binary(b, SpvOpLogicalNotEqual, x, y);
    case SpvOpIEqual:
        return ir_build_binary(b, SpvOpLogicalEqual, x, y);
    case SpvOpIMul:
    case SpvOpBitwiseAnd:
        return ir_build_binary(b, SpvOpLogicalAnd, x, y);
    case SpvOpBitwiseOr:
        return ir_build_binary(b, SpvOpLogicalOr, x, y);
    case SpvOpUMod:
    case SpvOpSRem:
        return ir_zero(b->module, x->type);
    /* The only divisor is 1 and the only shift is by 0. */
    case SpvOpUDiv:
    case SpvOpSDiv:
    case SpvOpShiftLeftLogical:
    case SpvOpShiftRightLogical:
    case SpvOpShiftRightArithmetic:
        return x;
    default:
        x = as_top_bit(b, x);
        IrValue *result = import_integer_operation(b, op, x, as_top_bit(b, y));
        return is_bool(result->type) ? result : ir_build_compare_int(b, SpvOpSLessThan, result, 0);
    }
}

IrValue *import_integer_operation(IrBuilder *b, IrOp op, IrValue *x, IrValue *y)
{
    if (is_bool(x->type))
        return bool_operation(b, op, x, y);
    return ir_op_compares_integers(op) ? ir_build_compare(b, op, x, y) : ir_build_binary(b, op, x, y);
}

static IrValue *import_binary(Importer *importer, LLVMValueRef source, IrOp op)
{
    IrValue *x = import_operand(importer, source, 0);
    IrValue *y = import_operand(importer, source, 1);
    IrValue *result = import_integer_operation(&importer->b, op, x, y);
    bool wraps = op == SpvOpIAdd || op == SpvOpISub || op == SpvOpIMul || op == SpvOpShiftLeftLogical;
    if (ir_type_scalar(x->type)->kind == IR_TYPE_FLOAT)
        result->flags = import_fast_math(source);
    else if (wraps && !is_bool(x->type) && LLVMIsAInstruction(source))
        result->flags = (LLVMGetNSW(source) ? IR_NO_SIGNED_WRAP : 0) | (LLVMGetNUW(source) ? IR_NO_UNSIGNED_WRAP : 0);
    return result;
}

static IrValue *import_integer_comparison(Importer *importer, LLVMValueRef source)
{
    static const IrOp ops[] = {
        [LLVMIntEQ] = SpvOpIEqual,        [LLVMIntNE] = SpvOpINotEqual,
        [LLVMIntUGT] = SpvOpUGreaterThan, [LLVMIntUGE] = SpvOpUGreaterThanEqual,
        [LLVMIntULT] = SpvOpULessThan,    [LLVMIntULE] = SpvOpULessThanEqual,
        [LLVMIntSGT] = SpvOpSGreaterThan, [LLVMIntSGE] = SpvOpSGreaterThanEqual,
        [LLVMIntSLT] = SpvOpSLessThan,    [LLVMIntSLE] = SpvOpSLessThanEqual,
    };
    IrBuilder *b = &importer->b;
    IrValue *x = import_operand(importer, source, 0);
    IrValue *y = import_operand(importer, source, 1);
    if (ir_type_scalar(x->type)->kind == IR_TYPE_POINTER) {
        const IrType *size = ir_type_like(b->module, x->type, ir_type_size(b->module));
        x = ir_build_bitcast(b, x, size);
        y = ir_build_bitcast(b, y, size);
    } else if (x->type->kind == IR_TYPE_OPAQUE) {
        /* clang compares queues and events as it did when they were pointers. */
        x = IR_BUILD(b, SpvOpConvertPtrToU, ir_type_size(b->module), x);
        y = IR_BUILD(b, SpvOpConvertPtrToU, x->type, y);
    }
    return import_integer_operation(b, ops[LLVMGetICmpPredicate(source)], x, y);
}

IrValue *import_float_comparison(Importer *importer, LLVMValueRef source, LLVMRealPredicate predicate,
                                 const IrType *type)
{
    static const IrOp ops[] = {
        [LLVMRealOEQ] = SpvOpFOrdEqual,
        [LLVMRealOGT] = SpvOpFOrdGreaterThan,
        [LLVMRealOGE] = SpvOpFOrdGreaterThanEqual,
        [LLVMRealOLT] = SpvOpFOrdLessThan,
        [LLVMRealOLE] = SpvOpFOrdLessThanEqual,
        [LLVMRealONE] = SpvOpFOrdNotEqual,
        [LLVMRealORD] = SpvOpOrdered,
        [LLVMRealUNO] = SpvOpUnordered,
        [LLVMRealUEQ] = SpvOpFUnordEqual,
        [LLVMRealUGT] = SpvOpFUnordGreaterThan,
        [LLVMRealUGE] = SpvOpFUnordGreaterThanEqual,
        [LLVMRealULT] = SpvOpFUnordLessThan,
        [LLVMRealULE] = SpvOpFUnordLessThanEqual,
        [LLVMRealUNE] = SpvOpFUnordNotEqual,
    };
    if (predicate == LLVMRealPredicateFalse || predicate == LLVMRealPredicateTrue)
        return ir_int(importer->module, type, predicate == LLVMRealPredicateTrue);
    IrValue *x = import_operand(importer, source, 0);
    return ir_build_compare(&importer->b, ops[predicate], x, import_operand(importer, source, 1));
}

static IrValue *convert_to_float(IrBuilder *b, IrValue *x, const IrType *type, bool is_signed)
{
    if (is_bool(x->type))
        return ir_build_select(b, x, ir_float(b->module, type, is_signed ? -1 : 1), ir_zero(b->module, type));
    return IR_BUILD(b, is_signed ? SpvOpConvertSToF : SpvOpConvertUToF, type, x);
}

IrValue *import_cast(Importer *importer, LLVMValueRef source, LLVMOpcode opcode, const IrType *type)
{
    IrBuilder *b = &importer->b;
    IrValue *x = import_operand(importer, source, 0);
    const IrType *size = ir_type_like(b->module, type, ir_type_size(b->module));
    switch (opcode) {
    case LLVMFPToUI:
    case LLVMFPToSI:
        x = IR_BUILD(b, opcode == LLVMFPToSI ? SpvOpConvertFToS : SpvOpConvertFToU,
                     is_bool(type) ? words_like(b->module, type) : type, x);
        return ir_build_resize(b, x, type, false);
    case LLVMUIToFP:
    case LLVMSIToFP:
        return convert_to_float(b, x, type, opcode == LLVMSIToFP);
    case LLVMFPTrunc:
    case LLVMFPExt:
        return IR_BUILD(b, SpvOpFConvert, type, x);
    case LLVMPtrToInt:
#if LLVM_VERSION_MAJOR >= 22
    case LLVMPtrToAddr:
#endif
        return ir_build_resize(b, ir_build_bitcast(b, x, size), type, false);
    case LLVMIntToPtr:
        return ir_build_bitcast(b, ir_build_resize(b, x, size, false), type);
    case LLVMBitCast:
        if (x->type != type && (type->kind == IR_TYPE_OPAQUE || x->type->kind == IR_TYPE_OPAQUE))
            import_error(importer, "a value of type %s cannot be used as %s", ir_type_name(b->module, x->type),
                         ir_type_name(b->module, type));
        return ir_build_bitcast(b, x, type);
    default:
        return ir_build_resize(b, x, type, opcode == LLVMSExt);
    }
}

static IrValue *import_select(Importer *importer, LLVMValueRef source)
{
    IrValue *condition = import_operand(importer, source, 0);
    IrValue *if_true = import_operand(importer, source, 1);
    return ir_build_select(&importer->b, condition, if_true, import_operand(importer, source, 2));
}

/* extractelement, or insertelement if `member` is given. */
static IrValue *import_lane_access(Importer *importer, LLVMValueRef source, IrValue *member, const IrType *type)
{
    IrBuilder *b = &importer->b;
    IrValue *vector = import_operand(importer, source, 0);
    IrValue *index = import_operand(importer, source, member ? 2 : 1);
    uint64_t lane = 0;
    if (vector->type->kind != IR_TYPE_VECTOR || ir_match_int(index, &lane)) {
        if (lane >= ir_type_lanes(vector->type))
            return ir_undef(b->module, type);
        return member ? ir_build_insert(b, vector, (uint32_t)lane, member)
                      : ir_build_extract(b, vector, (uint32_t)lane);
    }
    index = ir_build_resize(b, index, ir_type_int(b->module, 32), false);
    return member ? IR_BUILD(b, SpvOpVectorInsertDynamic, type, vector, member, index)
                  : IR_BUILD(b, SpvOpVectorExtractDynamic, type, vector, index);
}

static IrValue *import_shuffle(Importer *importer, LLVMValueRef source, const IrType *type)
{
    IrBuilder *b = &importer->b;
    uint32_t lanes = ir_type_lanes(type);
    IrValue **operands = ARENA_ARRAY(b->module->arena, IrValue *, lanes + 2);
    operands[0] = import_operand(importer, source, 0);
    operands[1] = import_operand(importer, source, 1);
    uint32_t given = ir_type_lanes(operands[0]->type);
    bool scalars = lanes == 1 || given == 1;
    for (uint32_t i = 0; i < lanes; i++) {
        int mask = LLVMGetMaskValue(source, i);
        uint32_t lane = mask != LLVMGetUndefMaskElem() ? (uint32_t)mask : i % given;
        operands[i + 2] =
            scalars ? ir_build_extract(b, operands[lane / given], lane % given) : ir_literal(b->module, lane);
    }
    return scalars ? ir_build_construct(b, type, operands + 2)
                   : ir_build(b, SpvOpVectorShuffle, type, operands, lanes + 2);
}

/* extractvalue, or insertvalue if `member` is given; one index to an instruction. */
static IrValue *import_member_access(Importer *importer, LLVMValueRef source, IrValue *member)
{
    const unsigned *indices = LLVMGetIndices(source);
    unsigned count = LLVMGetNumIndices(source);
    IrValue **path = ARENA_ARRAY(importer->module->arena, IrValue *, count + 1);
    path[0] = import_operand(importer, source, 0);
    for (unsigned i = 0; i < (member ? count - 1 : count); i++)
        path[i + 1] = ir_build_extract(&importer->b, path[i], indices[i]);
    for (unsigned i = count; member && i--;)
        member = ir_build_insert(&importer->b, path[i], indices[i], member);
    return member ? member : path[count];
}

IrValue *import_build_builtin_call(IrBuilder *b, const char *name, const IrType *type, IrValue *const *arguments,
                                   uint32_t count)
{
    IrFunction *declaration = ir_function_new(b->module, name, type);
    declaration->value.linkage = IR_IMPORT;
    for (uint32_t i = 0; i < count; i++)
        ir_parameter_new(declaration, arguments[i]->type);
    return ir_build_call(b, declaration, arguments);
}

/* A builtin has no body for such a call to disagree with, so the call's own types count. */
static IrValue *import_mismatched_call(Importer *importer, LLVMValueRef source, LLVMValueRef callee)
{
    const char *name = import_name(importer, callee);
    if (!LLVMIsDeclaration(callee) || (strncmp(name, "_Z", 2) != 0 && !strstr(name, "__spirv_")))
        import_error(importer, "the call does not match the declared type of '%s'", name);
    unsigned count = LLVMGetNumArgOperands(source);
    IrValue **arguments = ARENA_ARRAY(importer->module->arena, IrValue *, count);
    for (unsigned i = 0; i < count; i++)
        arguments[i] = import_operand(importer, source, i);
    return import_build_builtin_call(&importer->b, name, import_type(importer, LLVMTypeOf(source)), arguments, count);
}

static IrValue *import_call(Importer *importer, LLVMValueRef source)
{
    LLVMValueRef callee = LLVMGetCalledValue(source);
    while (LLVMIsAGlobalAlias(callee))
        callee = LLVMAliasGetAliasee(callee);
    if (LLVMIsAInlineAsm(callee))
        import_error(importer, "inline assembly%s has no form in SPIR-V",
                     importer->b.block->function->is_cuda ? ", such as PTX," : "");
    bool direct = LLVMIsAFunction(callee);
    if (direct && LLVMGetCalledFunctionType(source) != LLVMGlobalGetValueType(callee))
        return import_mismatched_call(importer, source, callee);
    if (direct && import_is_intrinsic(callee))
        return import_intrinsic(importer, source, callee);

    const IrType *type = import_type(importer, LLVMTypeOf(source));
    unsigned count = LLVMGetNumArgOperands(source);
    IrValue *call =
        ir_build(&importer->b, direct ? SpvOpFunctionCall : SpvOpFunctionPointerCallINTEL, type, NULL, count + 1);
    call->flags = import_fast_math(source);
    call->operands[0] = direct ? &import_callee(importer, callee)->value : import_value(importer, callee);
    for (unsigned i = 0; i < count; i++)
        call->operands[i + 1] = import_operand(importer, source, i);
    return call;
}

static IrOp binary_op(LLVMOpcode opcode)
{
    static const IrOp ops[] = {
        [LLVMAdd] = SpvOpIAdd,
        [LLVMFAdd] = SpvOpFAdd,
        [LLVMSub] = SpvOpISub,
        [LLVMFSub] = SpvOpFSub,
        [LLVMMul] = SpvOpIMul,
        [LLVMFMul] = SpvOpFMul,
        [LLVMUDiv] = SpvOpUDiv,
        [LLVMSDiv] = SpvOpSDiv,
        [LLVMFDiv] = SpvOpFDiv,
        [LLVMURem] = SpvOpUMod,
        [LLVMSRem] = SpvOpSRem,
        [LLVMFRem] = IR_CL(Fmod),
        [LLVMShl] = SpvOpShiftLeftLogical,
        [LLVMLShr] = SpvOpShiftRightLogical,
        [LLVMAShr] = SpvOpShiftRightArithmetic,
        [LLVMAnd] = SpvOpBitwiseAnd,
        [LLVMOr] = SpvOpBitwiseOr,
        [LLVMXor] = SpvOpBitwiseXor,
    };
    return (size_t)opcode < COUNT_OF(ops) ? ops[opcode] : SpvOpNop;
}

IrValue *import_operation(Importer *importer, LLVMValueRef source, LLVMOpcode opcode)
{
    if (opcode == LLVMCall)
        return import_call(importer, source);
    if (binary_op(opcode) != SpvOpNop)
        return import_binary(importer, source, binary_op(opcode));
    const IrType *type = import_type(importer, LLVMTypeOf(source));
    switch (opcode) {
    case LLVMTrunc:
    case LLVMZExt:
    case LLVMSExt:
    case LLVMFPToUI:
    case LLVMFPToSI:
    case LLVMUIToFP:
    case LLVMSIToFP:
    case LLVMFPTrunc:
    case LLVMFPExt:
    case LLVMPtrToInt:
#if LLVM_VERSION_MAJOR >= 22
    case LLVMPtrToAddr:
#endif
    case LLVMIntToPtr:
    case LLVMBitCast:
        return import_cast(importer, source, opcode, type);
    case LLVMFNeg:
        return ir_build_unary(&importer->b, SpvOpFNegate, import_operand(importer, source, 0));
    case LLVMICmp:
        return import_integer_comparison(importer, source);
    case LLVMFCmp:
        return import_float_comparison(importer, source, LLVMGetFCmpPredicate(source), type);
    case LLVMSelect:
        return import_select(importer, source);
    case LLVMFreeze: {
        IrValue *x = import_operand(importer, source, 0);
        return x->op == SpvOpUndef ? ir_zero(importer->module, type) : x;
    }
    case LLVMExtractElement:
        return import_lane_access(importer, source, NULL, type);
    case LLVMInsertElement:
        return import_lane_access(importer, source, import_operand(importer, source, 1), type);
    case LLVMShuffleVector:
        return import_shuffle(importer, source, type);
    case LLVMExtractValue:
        return import_member_access(importer, source, NULL);
    case LLVMInsertValue:
        return import_member_access(importer, source, import_operand(importer, source, 1));
    default:
        return import_memory_operation(importer, source, opcode, type);
    }
}
