/* Atomics. One on a whole integer element is Vulkan's own instruction, as is one on a float if the device has it. Any
 * other is a compare-and-exchange loop on the element that holds its operand. In private memory none needs to be
 * atomic. */
#include "backend/lower/float_atomics.h"
#include "backend/vulkan/memory.h"

enum {
    STORAGE = SpvMemorySemanticsUniformMemoryMask | SpvMemorySemanticsWorkgroupMemoryMask,
};

/* An instruction in one of the fewer forms that are lowered: flags, increments and weak exchanges are rewritten. */
typedef struct Atomic {
    IrOp op;
    const IrType *type;
    IrValue *value, *expected;
    IrValue *scope;
    bool ordered, sequential;
} Atomic;

static const IrType *operand_type(const Memory *memory, const IrValue *inst)
{
    if (inst->op == SpvOpAtomicFlagTestAndSet || inst->op == SpvOpAtomicFlagClear)
        return memory->word;
    return inst->op == SpvOpAtomicStore ? ir_operand(inst, 3)->type : inst->type;
}

const IrType *atomic_unit(const Memory *memory, const Region *region, const IrValue *inst)
{
    IrModule *module = memory->module;
    const IrType *type = operand_type(memory, inst);
    if (ir_op_is_float_atomic(inst->op) && type->bits >= 32 && region_is_shared(region) &&
        target_allows_use(module->target, feature_atomic_use(inst->op, true, type->bits, region_is_local(region))))
        return type;
    if (!region_is_shared(region))
        return region_piece(memory, region, type, memory_alignment(inst, type));
    return ir_type_int(module, type->bits == 64 ? 64 : 32);
}

static Atomic read_atomic(const Memory *memory, const Region *region, const IrValue *inst)
{
    IrModule *module = memory->module;
    Atomic atomic = { .op = inst->op, .type = operand_type(memory, inst) };
    /* What is known only at run time gets the strongest choice. */
    uint64_t scope = SpvScopeDevice;
    uint64_t semantics = SpvMemorySemanticsSequentiallyConsistentMask;
    (void)ir_match_int(ir_operand(inst, 1), &scope);
    (void)ir_match_int(ir_operand(inst, 2), &semantics);
    bool is_wide = scope == SpvScopeCrossDevice || scope == SpvScopeDevice;
    atomic.scope = ir_u32(module, is_wide && !region_is_local(region) ? SpvScopeDevice : SpvScopeWorkgroup);
    atomic.ordered = semantics & IR_MEMORY_ORDERS;
    atomic.sequential = semantics & SpvMemorySemanticsSequentiallyConsistentMask;
    switch (inst->op) {
    case SpvOpAtomicFlagTestAndSet:
    case SpvOpAtomicFlagClear:
        atomic.op = inst->op == SpvOpAtomicFlagClear ? SpvOpAtomicStore : SpvOpAtomicExchange;
        atomic.value = ir_u32(module, inst->op != SpvOpAtomicFlagClear);
        break;
    case SpvOpAtomicIIncrement:
    case SpvOpAtomicIDecrement:
        atomic.op = SpvOpAtomicIAdd;
        atomic.value = ir_int(module, atomic.type, inst->op == SpvOpAtomicIIncrement ? 1 : -1);
        break;
    case SpvOpAtomicCompareExchange:
    case SpvOpAtomicCompareExchangeWeak:
        atomic.op = SpvOpAtomicCompareExchange;
        atomic.value = ir_operand(inst, 4);
        atomic.expected = ir_operand(inst, 5);
        break;
    default:
        atomic.value = inst->op == SpvOpAtomicLoad ? NULL : ir_operand(inst, 3);
    }
    return atomic;
}

static IrValue *semantics_of(IrModule *module, const Atomic *atomic, uint32_t order)
{
    return ir_u32(module, atomic->ordered ? order | STORAGE : 0);
}

static IrValue *updated_value(IrBuilder *b, const Atomic *atomic, IrValue *old)
{
    static const struct {
        IrOp atomic, plain;
    } rows[] = {
        { SpvOpAtomicIAdd, SpvOpIAdd },      { SpvOpAtomicISub, SpvOpISub },    { SpvOpAtomicSMin, IR_CL(SMin) },
        { SpvOpAtomicUMin, IR_CL(UMin) },    { SpvOpAtomicSMax, IR_CL(SMax) },  { SpvOpAtomicUMax, IR_CL(UMax) },
        { SpvOpAtomicAnd, SpvOpBitwiseAnd }, { SpvOpAtomicOr, SpvOpBitwiseOr }, { SpvOpAtomicXor, SpvOpBitwiseXor },
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (rows[i].atomic == atomic->op)
            return ir_build_binary(b, rows[i].plain, old, atomic->value);
    if (ir_op_is_float_atomic(atomic->op))
        return float_atomic_result(b, atomic->op, old, atomic->value);
    if (atomic->expected)
        return ir_build_select(b, ir_build_compare(b, SpvOpIEqual, old, atomic->expected), atomic->value, old);
    return atomic->value;
}

static IrValue *value_in(IrBuilder *b, const Atomic *atomic, const Place *place, IrValue *unit)
{
    return ir_build_bitcast(b, place_extract(b, place, unit, ir_type_int(b->module, atomic->type->bits)), atomic->type);
}

static IrValue *build_native(IrBuilder *b, const Atomic *atomic, const Place *place)
{
    IrModule *module = b->module;
    const IrType *unit = place->pointer->type->element;
    IrValue *acquire = semantics_of(module, atomic, SpvMemorySemanticsAcquireMask);
    IrValue *both = semantics_of(module, atomic, SpvMemorySemanticsAcquireReleaseMask);
    if (atomic->op == SpvOpAtomicLoad)
        return value_in(b, atomic, place, IR_BUILD(b, atomic->op, unit, place->pointer, atomic->scope, acquire));
    IrValue *value = ir_build_bitcast(b, atomic->value, unit);
    if (atomic->expected)
        return IR_BUILD(b, atomic->op, unit, place->pointer, atomic->scope, both, acquire, value, atomic->expected);
    if (atomic->op != SpvOpAtomicStore)
        return ir_build_bitcast(b, IR_BUILD(b, atomic->op, unit, place->pointer, atomic->scope, both, value),
                                atomic->type);
    IR_BUILD(b, atomic->op, ir_type_void(module), place->pointer, atomic->scope,
             semantics_of(module, atomic, SpvMemorySemanticsReleaseMask), value);
    return NULL;
}

static IrValue *build_retry(IrBuilder *b, const Atomic *atomic, const Place *place)
{
    IrRetry retry = ir_begin_retry(b, place->pointer, place->pointer->type->element, atomic->scope);
    IrValue *old = value_in(b, atomic, place, retry.old);
    IrValue *bits = ir_build_bitcast(b, updated_value(b, atomic, old), ir_type_int(b->module, atomic->type->bits));
    ir_end_retry(b, &retry, place_insert(b, place, retry.old, bits),
                 semantics_of(b->module, atomic, SpvMemorySemanticsAcquireReleaseMask));
    return old;
}

static IrValue *build_private(Memory *memory, IrBuilder *b, Region *region, const Address *address,
                              const Atomic *atomic, const IrValue *inst)
{
    IrValue *old = memory_load(memory, b, region, address, atomic->type, inst);
    if (atomic->value)
        memory_store(memory, b, region, address, updated_value(b, atomic, old), inst);
    return old;
}

/* Vulkan's strongest order is acquire and release, which lets a load overtake an earlier store, and lets two work-items
 * see independent stores in different orders. So a sequentially consistent atomic stands between two fences. */
static void fence_if_sequential(IrBuilder *b, const Atomic *atomic)
{
    if (atomic->sequential)
        IR_BUILD(b, SpvOpMemoryBarrier, ir_type_void(b->module), atomic->scope,
                 semantics_of(b->module, atomic, SpvMemorySemanticsAcquireReleaseMask));
}

IrValue *atomic_lower(Memory *memory, IrBuilder *b, Region *region, const Address *address, const IrValue *inst)
{
    Atomic atomic = read_atomic(memory, region, inst);
    IrValue *old = NULL;
    if (region_is_shared(region)) {
        const IrType *unit = region_has_views(region) ? atomic_unit(memory, region, inst) : region->unit;
        Place place = memory_place(memory, b, region, *address, unit, atomic.type->size);
        bool fits = ir_op_is_float_atomic(atomic.op) ? unit == atomic.type : unit->size == atomic.type->size;
        fence_if_sequential(b, &atomic);
        old = fits || atomic.op == SpvOpAtomicLoad ? build_native(b, &atomic, &place) : build_retry(b, &atomic, &place);
        fence_if_sequential(b, &atomic);
    } else {
        old = build_private(memory, b, region, address, &atomic, inst);
    }
    return inst->op == SpvOpAtomicFlagTestAndSet ? ir_build_compare_int(b, SpvOpINotEqual, old, 0) : old;
}
