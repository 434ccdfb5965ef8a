/* Imports atomic instructions and fences. What SPIR-V has no instruction for becomes a compare-and-exchange loop, and
 * an operand of one or two bytes is reached through the word that holds it. */
#include <string.h>

#include "backend/llvm/importer.h"
#include "backend/lower/float_atomics.h"

enum { WORD_SIZE = 4 };

typedef struct Atomic {
    Importer *importer;
    IrBuilder *b;
    const IrType *type, *bits; /* the operand's type, and the integer of its size */
    const IrType *unit;        /* the integer that `pointer` leads to */
    IrValue *pointer, *scope;
    IrValue *shift; /* of the operand within a larger unit, or NULL */
} Atomic;

static const struct {
    IrOp atomic, plain;
} operations[] = {
    [LLVMAtomicRMWBinOpXchg] = { SpvOpAtomicExchange },
    [LLVMAtomicRMWBinOpAdd] = { SpvOpAtomicIAdd, SpvOpIAdd },
    [LLVMAtomicRMWBinOpSub] = { SpvOpAtomicISub, SpvOpISub },
    [LLVMAtomicRMWBinOpAnd] = { SpvOpAtomicAnd, SpvOpBitwiseAnd },
    [LLVMAtomicRMWBinOpOr] = { SpvOpAtomicOr, SpvOpBitwiseOr },
    [LLVMAtomicRMWBinOpXor] = { SpvOpAtomicXor, SpvOpBitwiseXor },
    [LLVMAtomicRMWBinOpMax] = { SpvOpAtomicSMax, IR_CL(SMax) },
    [LLVMAtomicRMWBinOpMin] = { SpvOpAtomicSMin, IR_CL(SMin) },
    [LLVMAtomicRMWBinOpUMax] = { SpvOpAtomicUMax, IR_CL(UMax) },
    [LLVMAtomicRMWBinOpUMin] = { SpvOpAtomicUMin, IR_CL(UMin) },
    [LLVMAtomicRMWBinOpFAdd] = { SpvOpAtomicFAddEXT },
    [LLVMAtomicRMWBinOpFSub] = { SpvOpAtomicFAddEXT },
    [LLVMAtomicRMWBinOpFMax] = { SpvOpAtomicFMaxEXT },
    [LLVMAtomicRMWBinOpFMin] = { SpvOpAtomicFMinEXT },
#if LLVM_VERSION_MAJOR >= 20
    [LLVMAtomicRMWBinOpUSubSat] = { .plain = IR_CL(USub_sat) },
#endif
};

static IrValue *scope_of(Importer *importer, LLVMValueRef source)
{
    static const struct {
        char name[16];
        SpvScope scope;
    } rows[] = {
        { "singlethread", SpvScopeInvocation },     { "work_item", SpvScopeInvocation },
        { "subgroup", SpvScopeSubgroup },           { "sub_group", SpvScopeSubgroup },
        { "workgroup", SpvScopeWorkgroup },         { "work_group", SpvScopeWorkgroup },
        { "all_svm_devices", SpvScopeCrossDevice },
    };
    unsigned id = LLVMGetAtomicSyncScopeID(source);
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (id == LLVMGetSyncScopeID(importer->context, rows[i].name, strlen(rows[i].name)))
            return ir_u32(importer->module, rows[i].scope);
    return ir_u32(importer->module, SpvScopeDevice);
}

static IrValue *semantics_of(IrModule *module, LLVMAtomicOrdering ordering)
{
    static const uint32_t masks[] = {
        [LLVMAtomicOrderingAcquire] = SpvMemorySemanticsAcquireMask,
        [LLVMAtomicOrderingRelease] = SpvMemorySemanticsReleaseMask,
        [LLVMAtomicOrderingAcquireRelease] = SpvMemorySemanticsAcquireReleaseMask,
        [LLVMAtomicOrderingSequentiallyConsistent] = SpvMemorySemanticsSequentiallyConsistentMask,
    };
    uint32_t storage = SpvMemorySemanticsWorkgroupMemoryMask | SpvMemorySemanticsCrossWorkgroupMemoryMask;
    return ir_u32(module, masks[ordering] ? masks[ordering] | storage : 0);
}

static Atomic atomic_on(Importer *importer, LLVMValueRef source, IrValue *pointer, const IrType *type)
{
    uint64_t size = ir_type_stored_size(type);
    if (size > sizeof(uint64_t) || size != type->size || ir_type_scalar(type)->kind == IR_TYPE_BOOL)
        import_error(importer, "there are no atomic operations on %s", ir_type_name(importer->module, type));
    IrBuilder *b = &importer->b;
    const IrType *bits = ir_type_int(b->module, 8 * (uint32_t)size);
    Atomic atomic = { importer, b, type, bits, bits, pointer, scope_of(importer, source), NULL };
    if (size >= WORD_SIZE)
        return atomic;
    atomic.unit = ir_type_int(b->module, 8 * WORD_SIZE);
    IrValue *address = ir_build_resize(b, ir_build_bitcast(b, pointer, ir_type_size(b->module)), atomic.unit, false);
    IrValue *within = ir_build_binary_int(b, SpvOpBitwiseAnd, address, WORD_SIZE - 1);
    atomic.shift = ir_build_binary_int(b, SpvOpShiftLeftLogical, within, 3);
    atomic.pointer = ir_build_offset(b, pointer, ir_type_int(b->module, 8), ir_build_unary(b, SpvOpSNegate, within));
    atomic.pointer->flags = 0;
    return atomic;
}

static IrValue *operand_in(const Atomic *atomic, IrValue *unit)
{
    IrBuilder *b = atomic->b;
    if (atomic->shift)
        unit = ir_build_resize(b, ir_build_binary(b, SpvOpShiftRightLogical, unit, atomic->shift), atomic->bits, false);
    return ir_build_bitcast(b, unit, atomic->type);
}

/* Ends the loop by putting `desired` in the place of `old`, which it returns. */
static IrValue *end_update(const Atomic *atomic, const IrRetry *retry, IrValue *old, IrValue *desired,
                           IrValue *semantics)
{
    IrBuilder *b = atomic->b;
    IrValue *unit = ir_build_bitcast(b, desired, atomic->bits);
    if (atomic->shift) {
        IrValue *change = ir_build_binary(b, SpvOpBitwiseXor, unit, ir_build_bitcast(b, old, atomic->bits));
        change = ir_build_resize(b, change, atomic->unit, false);
        unit = ir_build_binary(b, SpvOpBitwiseXor, retry->old,
                               ir_build_binary(b, SpvOpShiftLeftLogical, change, atomic->shift));
    }
    ir_end_retry(b, retry, unit, semantics);
    return old;
}

static IrValue *updated_value(const Atomic *atomic, LLVMAtomicRMWBinOp operation, IrValue *old, IrValue *value)
{
    IrBuilder *b = atomic->b;
    if ((size_t)operation < COUNT_OF(operations) && operations[operation].plain)
        return ir_build_binary(b, operations[operation].plain, old, value);
    if ((size_t)operation < COUNT_OF(operations) && ir_op_is_float_atomic(operations[operation].atomic))
        return float_atomic_result(b, operations[operation].atomic, old, value);
    switch (operation) {
    case LLVMAtomicRMWBinOpXchg:
        return value;
    case LLVMAtomicRMWBinOpNand:
        return ir_build_unary(b, SpvOpNot, ir_build_binary(b, SpvOpBitwiseAnd, old, value));
    case LLVMAtomicRMWBinOpUIncWrap: {
        IrValue *wraps = ir_build_compare(b, SpvOpUGreaterThanEqual, old, value);
        return ir_build_select(b, wraps, ir_zero(b->module, old->type), ir_build_binary_int(b, SpvOpIAdd, old, 1));
    }
    case LLVMAtomicRMWBinOpUDecWrap:
        return ir_build_binary(b, IR_CL(UMin), ir_build_binary_int(b, SpvOpISub, old, 1), value);
#if LLVM_VERSION_MAJOR >= 20
    case LLVMAtomicRMWBinOpUSubCond:
        return ir_build_binary(b, IR_CL(UMin), ir_build_binary(b, SpvOpISub, old, value), old);
#endif
    default:
        import_error(atomic->importer, "this atomicrmw operation has no form in SPIR-V");
    }
}

static IrValue *read_modify_write(Importer *importer, LLVMValueRef source, LLVMAtomicRMWBinOp operation,
                                  IrValue *pointer, IrValue *value)
{
    IrBuilder *b = &importer->b;
    IrOp op = (size_t)operation < COUNT_OF(operations) ? operations[operation].atomic : SpvOpNop;
    IrValue *semantics = semantics_of(b->module, LLVMGetOrdering(source));
    if (operation == LLVMAtomicRMWBinOpFSub)
        value = ir_build_unary(b, SpvOpFNegate, value);
    bool is_float = ir_op_is_float_atomic(op);
    if (is_float && value->type->kind == IR_TYPE_FLOAT && !value->type->brain)
        return IR_BUILD(b, op, value->type, pointer, scope_of(importer, source), semantics, value);

    Atomic atomic = atomic_on(importer, source, pointer, value->type);
    if (op && !is_float && !atomic.shift) {
        value = ir_build_bitcast(b, value, atomic.bits);
        return operand_in(&atomic, IR_BUILD(b, op, atomic.bits, pointer, atomic.scope, semantics, value));
    }
    IrRetry retry = ir_begin_retry(b, atomic.pointer, atomic.unit, atomic.scope);
    IrValue *old = operand_in(&atomic, retry.old);
    return end_update(&atomic, &retry, old, updated_value(&atomic, operation, old, value), semantics);
}

static IrValue *import_load(Importer *importer, LLVMValueRef source, const IrType *type)
{
    Atomic atomic = atomic_on(importer, source, import_operand(importer, source, 0), type);
    IrValue *semantics = semantics_of(importer->module, LLVMGetOrdering(source));
    return operand_in(&atomic,
                      IR_BUILD(atomic.b, SpvOpAtomicLoad, atomic.unit, atomic.pointer, atomic.scope, semantics));
}

static IrValue *import_store(Importer *importer, LLVMValueRef source, const IrType *none)
{
    IrValue *value = import_operand(importer, source, 0);
    IrValue *pointer = import_operand(importer, source, 1);
    if (value->type->size < WORD_SIZE)
        return read_modify_write(importer, source, LLVMAtomicRMWBinOpXchg, pointer, value);
    Atomic atomic = atomic_on(importer, source, pointer, value->type);
    IrValue *semantics = semantics_of(importer->module, LLVMGetOrdering(source));
    value = ir_build_bitcast(atomic.b, value, atomic.bits);
    return IR_BUILD(atomic.b, SpvOpAtomicStore, none, pointer, atomic.scope, semantics, value);
}

static IrValue *import_compare_exchange(Importer *importer, LLVMValueRef source, const IrType *type)
{
    IrBuilder *b = &importer->b;
    Atomic atomic = atomic_on(importer, source, import_operand(importer, source, 0), type->members[0]);
    IrValue *expected = ir_build_bitcast(b, import_operand(importer, source, 1), atomic.bits);
    IrValue *desired = ir_build_bitcast(b, import_operand(importer, source, 2), atomic.bits);
    IrValue *success = semantics_of(b->module, LLVMGetCmpXchgSuccessOrdering(source));
    IrValue *failure = semantics_of(b->module, LLVMGetCmpXchgFailureOrdering(source));
    IrValue *old = NULL;
    if (atomic.shift) {
        IrRetry retry = ir_begin_retry(b, atomic.pointer, atomic.unit, atomic.scope);
        old = operand_in(&atomic, retry.old);
        desired = ir_build_select(b, ir_build_compare(b, SpvOpIEqual, old, expected), desired, old);
        end_update(&atomic, &retry, old, desired, ir_is_zero(success) ? failure : success);
    } else {
        old = IR_BUILD(b, SpvOpAtomicCompareExchange, atomic.bits, atomic.pointer, atomic.scope, success, failure,
                       desired, expected);
    }
    IrValue *swapped = ir_build_compare(b, SpvOpIEqual, old, expected);
    return IR_BUILD(b, SpvOpCompositeConstruct, type, ir_build_bitcast(b, old, atomic.type), swapped);
}

IrValue *import_atomic(Importer *importer, LLVMValueRef source, LLVMOpcode opcode, const IrType *type)
{
    switch (opcode) {
    case LLVMLoad:
        return import_load(importer, source, type);
    case LLVMStore:
        return import_store(importer, source, type);
    case LLVMAtomicCmpXchg:
        return import_compare_exchange(importer, source, type);
    case LLVMAtomicRMW: {
        IrValue *pointer = import_operand(importer, source, 0);
        IrValue *value = import_operand(importer, source, 1);
        return read_modify_write(importer, source, LLVMGetAtomicRMWBinOp(source), pointer, value);
    }
    default:
        return IR_BUILD(&importer->b, SpvOpMemoryBarrier, type, scope_of(importer, source),
                        semantics_of(importer->module, LLVMGetOrdering(source)));
    }
}
