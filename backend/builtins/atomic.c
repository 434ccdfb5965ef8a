/* Atomics, barriers and fences. Orders, scopes and flags need not be constants: they are translated by arithmetic,
 * which the optimiser folds if inlining makes them known. */
#include "backend/builtins/builtin.h"

/* As clang numbers them. */
enum { ORDER_RELAXED, ORDER_ACQUIRE = 2, ORDER_RELEASE, ORDER_ACQUIRE_RELEASE, ORDER_SEQUENTIAL };
enum { SCOPE_WORK_ITEM, SCOPE_WORK_GROUP, SCOPE_DEVICE, SCOPE_ALL_DEVICES, SCOPE_SUB_GROUP };
enum { FENCE_LOCAL = 1, FENCE_GLOBAL = 2, FENCE_IMAGE = 4 };

/* A table of small numbers, packed into a word. */
enum { ENTRY_BITS = 5 };
#define ENTRY(index, value) ((uint32_t)(value) << (ENTRY_BITS * (index)))

static IrValue *look_up(BuiltinCall *call, uint32_t table, IrValue *index)
{
    const uint32_t mask = (1 << ENTRY_BITS) - 1;
    uint64_t known = 0;
    if (ir_match_int(index, &known))
        return ir_u32(call->module, known < 32 / ENTRY_BITS ? (table >> (ENTRY_BITS * known)) & mask : 0);
    IrValue *shift = ir_build_binary_int(call->b, SpvOpIMul, index, ENTRY_BITS);
    IrValue *entry = ir_build_binary(call->b, SpvOpShiftRightLogical, ir_u32(call->module, table), shift);
    return ir_build_binary_int(call->b, SpvOpBitwiseAnd, entry, mask);
}

static IrValue *argument_or(const BuiltinCall *call, uint32_t index, uint32_t otherwise)
{
    return index < call->count ? call->arguments[index] : ir_u32(call->module, otherwise);
}

static IrValue *translate_scope(BuiltinCall *call, IrValue *scope)
{
    return look_up(call,
                   ENTRY(SCOPE_WORK_ITEM, SpvScopeInvocation) | ENTRY(SCOPE_WORK_GROUP, SpvScopeWorkgroup) |
                       ENTRY(SCOPE_DEVICE, SpvScopeDevice) | ENTRY(SCOPE_ALL_DEVICES, SpvScopeCrossDevice) |
                       ENTRY(SCOPE_SUB_GROUP, SpvScopeSubgroup),
                   scope);
}

static IrValue *translate_flags(BuiltinCall *call, IrValue *flags)
{
    enum { SPACES = FENCE_LOCAL | FENCE_GLOBAL };
    enum { SPACE_SCALE = SpvMemorySemanticsWorkgroupMemoryMask / FENCE_LOCAL };
    enum { IMAGE_SCALE = SpvMemorySemanticsImageMemoryMask / FENCE_IMAGE };
    uint64_t known = 0;
    if (ir_match_int(flags, &known))
        return ir_u32(call->module,
                      (uint32_t)(((known & SPACES) * SPACE_SCALE) | ((known & FENCE_IMAGE) * IMAGE_SCALE)));
    IrValue *spaces = ir_build_binary_int(call->b, SpvOpBitwiseAnd, flags, SPACES);
    IrValue *images = ir_build_binary_int(call->b, SpvOpBitwiseAnd, flags, FENCE_IMAGE);
    spaces = ir_build_binary_int(call->b, SpvOpIMul, spaces, SPACE_SCALE);
    images = ir_build_binary_int(call->b, SpvOpIMul, images, IMAGE_SCALE);
    return ir_build_binary(call->b, SpvOpBitwiseOr, spaces, images);
}

/* An order of no memory, like memory in no order, is no constraint. */
static IrValue *translate_semantics(BuiltinCall *call, IrValue *order, IrValue *flags)
{
    IrValue *ordering = look_up(call,
                                ENTRY(ORDER_ACQUIRE, SpvMemorySemanticsAcquireMask) |
                                    ENTRY(ORDER_RELEASE, SpvMemorySemanticsReleaseMask) |
                                    ENTRY(ORDER_ACQUIRE_RELEASE, SpvMemorySemanticsAcquireReleaseMask) |
                                    ENTRY(ORDER_SEQUENTIAL, SpvMemorySemanticsSequentiallyConsistentMask),
                                order);
    IrValue *memory = translate_flags(call, flags);
    uint64_t known_ordering = 0;
    uint64_t known_memory = 0;
    if (ir_match_int(ordering, &known_ordering) && ir_match_int(memory, &known_memory))
        return ir_u32(call->module, known_ordering && known_memory ? (uint32_t)(known_ordering | known_memory) : 0);
    return ir_build_binary(call->b, SpvOpBitwiseOr, ordering, memory);
}

/* ---- Barriers and fences ---- */

static IrValue *build_barrier(BuiltinCall *call, uint32_t group, uint32_t order)
{
    IrValue *execution = translate_scope(call, ir_u32(call->module, group));
    IrValue *scope = translate_scope(call, argument_or(call, 1, group));
    IrValue *semantics = translate_semantics(call, ir_u32(call->module, order), call->arguments[0]);
    return BUILTIN_BUILD(call, call->op, call->result, execution, scope, semantics);
}

static IrValue *expand_barrier(BuiltinCall *call)
{
    return build_barrier(call, call->row->value, ORDER_ACQUIRE_RELEASE);
}

static IrValue *expand_tile_barrier(BuiltinCall *call)
{
    IrValue *barrier = build_barrier(call, SCOPE_WORK_GROUP, ORDER_ACQUIRE_RELEASE);
    barrier->tile_size = call->row->value;
    return barrier;
}

static IrValue *expand_split_barrier(BuiltinCall *call)
{
    return build_barrier(call, SCOPE_WORK_GROUP, call->row->value);
}

static IrValue *expand_fence(BuiltinCall *call)
{
    IrValue *scope = translate_scope(call, argument_or(call, 2, SCOPE_WORK_GROUP));
    IrValue *semantics = translate_semantics(call, argument_or(call, 1, call->row->value), call->arguments[0]);
    return BUILTIN_BUILD(call, SpvOpMemoryBarrier, call->result, scope, semantics);
}

/* ---- Atomics ---- */

/* Only a generic pointer may take an atomic to private memory. */
static IrValue *atomic_object(const BuiltinCall *call)
{
    IrValue *named = builtin_named_pointer(call->arguments[0]);
    return named->type->space == SpvStorageClassFunction ? call->arguments[0] : named;
}

/* Argument `index` is a memory_order, which orders the address space of the object. */
static IrValue *atomic_semantics(BuiltinCall *call, uint32_t index)
{
    SpvStorageClass space = atomic_object(call)->type->space;
    uint32_t flags = space == SpvStorageClassWorkgroup ? FENCE_LOCAL : FENCE_GLOBAL;
    if (space == SpvStorageClassGeneric)
        flags |= FENCE_LOCAL;
    return translate_semantics(call, argument_or(call, index, ORDER_SEQUENTIAL), ir_u32(call->module, flags));
}

/* The arguments are the object, value_count values, and optionally the order and the scope. */
static IrValue *build_atomic(BuiltinCall *call, const IrType *type, uint32_t value_count)
{
    IrValue *operands[4] = { atomic_object(call) };
    operands[1] = translate_scope(call, argument_or(call, 2 + value_count, SCOPE_DEVICE));
    operands[2] = atomic_semantics(call, 1 + value_count);
    operands[3] = value_count ? call->arguments[1] : NULL;
    return builtin_build(call, call->op, type, operands, 3 + value_count);
}

static IrValue *expand_without_value(BuiltinCall *call)
{
    return build_atomic(call, call->result, 0);
}

static IrValue *expand_with_value(BuiltinCall *call)
{
    return build_atomic(call, call->result, 1);
}

static IrValue *expand_subtract(BuiltinCall *call)
{
    if (call->op == SpvOpAtomicFAddEXT)
        call->arguments[1] = ir_build_unary(call->b, SpvOpFNegate, call->arguments[1]);
    return expand_with_value(call);
}

/* opencl-c.h has overloads whose operand differs in sign from the object, and the object decides. */
static IrValue *expand_extreme(BuiltinCall *call)
{
    if (call->generic->kind == IR_TYPE_INT && call->name->parameters[0].number)
        call->op = call->name->parameters[0].is_unsigned ? call->row->unsigned_op : call->row->op;
    return expand_with_value(call);
}

static IrValue *expand_test_and_set(BuiltinCall *call)
{
    return builtin_from_bool(call, build_atomic(call, ir_type_bool(call->module), 0));
}

static IrValue *expand_init(BuiltinCall *call)
{
    return ir_build_store(call->b, builtin_named_pointer(call->arguments[0]), call->arguments[1], call->generic->align);
}

/* After a success, *expected is not written: the exchange may have handed it to another work-item. */
static void report_failure(BuiltinCall *call, IrValue *expected, IrValue *found, IrValue *succeeded)
{
    if (expected->type->space == SpvStorageClassFunction) {
        ir_build_store(call->b, expected, found, found->type->align);
        return;
    }
    IrIf failure = ir_begin_if(call->b, ir_build_unary(call->b, SpvOpLogicalNot, succeeded));
    ir_build_store(call->b, expected, found, found->type->align);
    ir_end_if(call->b, &failure);
}

/* Floats are compared by their bits. */
static IrValue *expand_compare_exchange(BuiltinCall *call)
{
    const IrType *bits = ir_type_int(call->module, (uint32_t)call->generic->size * 8);
    IrValue *expected = builtin_named_pointer(call->arguments[1]);
    IrValue *scope = translate_scope(call, argument_or(call, 5, SCOPE_DEVICE));
    IrValue *if_equal = atomic_semantics(call, 3);
    IrValue *if_unequal = atomic_semantics(call, 4);
    IrValue *desired = ir_build_bitcast(call->b, call->arguments[2], bits);
    IrValue *comparator = ir_build_bitcast(call->b, ir_build_load(call->b, call->generic, expected, bits->align), bits);
    IrValue *found = BUILTIN_BUILD(call, SpvOpAtomicCompareExchange, bits, atomic_object(call), scope, if_equal,
                                   if_unequal, desired, comparator);
    IrValue *succeeded = ir_build_compare(call->b, SpvOpIEqual, found, comparator);
    report_failure(call, expected, ir_build_bitcast(call->b, found, call->generic), succeeded);
    return builtin_from_bool(call, succeeded);
}

/* OpenCL C 1.x's atomics are relaxed, and reach all who can see the object. */
static IrValue *expand_legacy(BuiltinCall *call)
{
    IrValue *object = atomic_object(call);
    IrValue *scope =
        ir_u32(call->module, object->type->space == SpvStorageClassWorkgroup ? SpvScopeWorkgroup : SpvScopeDevice);
    IrValue *relaxed = ir_u32(call->module, SpvMemorySemanticsMaskNone);
    if (call->count == 1)
        return BUILTIN_BUILD(call, call->op, call->result, object, scope, relaxed);
    if (call->count == 2)
        return BUILTIN_BUILD(call, call->op, call->result, object, scope, relaxed, call->arguments[1]);
    return BUILTIN_BUILD(call, call->op, call->result, object, scope, relaxed, relaxed, call->arguments[2],
                         call->arguments[1]);
}

const Builtin builtins_atomic[] = {
    { "{,work_group_}barrier", "v:u[u", expand_barrier, .op = SpvOpControlBarrier, .value = SCOPE_WORK_GROUP },
    { "__kiln_barrier_of_64", "v:u", expand_tile_barrier, .op = SpvOpControlBarrier, .value = 64 },
    { "__kiln_barrier_of_128", "v:u", expand_tile_barrier, .op = SpvOpControlBarrier, .value = 128 },
    { "__kiln_barrier_of_256", "v:u", expand_tile_barrier, .op = SpvOpControlBarrier, .value = 256 },
    { "__kiln_barrier_of_512", "v:u", expand_tile_barrier, .op = SpvOpControlBarrier, .value = 512 },
    { "sub_group_barrier", "v:u[u", expand_barrier, .op = SpvOpControlBarrier, .value = SCOPE_SUB_GROUP },
    { "intel_work_group_barrier_arrive", "v:u[u", expand_split_barrier, .op = SpvOpControlBarrierArriveINTEL,
      .value = ORDER_RELEASE },
    { "intel_work_group_barrier_wait", "v:u[u", expand_split_barrier, .op = SpvOpControlBarrierWaitINTEL,
      .value = ORDER_ACQUIRE },
    { "mem_fence", "v:u", expand_fence, .value = ORDER_ACQUIRE_RELEASE },
    { "read_mem_fence", "v:u", expand_fence, .value = ORDER_ACQUIRE },
    { "write_mem_fence", "v:u", expand_fence, .value = ORDER_RELEASE },
    { "atomic_work_item_fence", "v:uuu", .expand = expand_fence },

    { "atom{,ic}_add", "I:pI", expand_legacy, .op = SpvOpAtomicIAdd },
    { "atom{,ic}_sub", "I:pI", expand_legacy, .op = SpvOpAtomicISub },
    { "atom{,ic}_inc", "I:p", expand_legacy, .op = SpvOpAtomicIIncrement },
    { "atom{,ic}_dec", "I:p", expand_legacy, .op = SpvOpAtomicIDecrement },
    { "atom{,ic}_min", "I:pI", expand_legacy, .op = SpvOpAtomicSMin, .unsigned_op = SpvOpAtomicUMin },
    { "atom{,ic}_max", "I:pI", expand_legacy, .op = SpvOpAtomicSMax, .unsigned_op = SpvOpAtomicUMax },
    { "atom{,ic}_and", "I:pI", expand_legacy, .op = SpvOpAtomicAnd },
    { "atom{,ic}_or", "I:pI", expand_legacy, .op = SpvOpAtomicOr },
    { "atom{,ic}_xor", "I:pI", expand_legacy, .op = SpvOpAtomicXor },
    { "atom{,ic}_xchg", "T:pT", expand_legacy, .op = SpvOpAtomicExchange },
    { "atom{,ic}_cmpxchg", "I:pII", expand_legacy, .op = SpvOpAtomicCompareExchange },

    { "atomic_init", "v:pT", .expand = expand_init },
    { "atomic_load{,_explicit}", "T:p[uu", expand_without_value, .op = SpvOpAtomicLoad },
    { "atomic_store{,_explicit}", "v:pT[uu", expand_with_value, .op = SpvOpAtomicStore },
    { "atomic_exchange{,_explicit}", "T:pT[uu", expand_with_value, .op = SpvOpAtomicExchange },
    { "atomic_compare_exchange_{strong,weak}{,_explicit}", "n:ppT[uuu", .expand = expand_compare_exchange },
    { "atomic_fetch_add{,_explicit}", "T:pT[uu", expand_with_value, .op = SpvOpAtomicIAdd,
      .float_op = SpvOpAtomicFAddEXT },
    { "atomic_fetch_sub{,_explicit}", "T:pT[uu", expand_subtract, .op = SpvOpAtomicISub,
      .float_op = SpvOpAtomicFAddEXT },
    { "atomic_fetch_min{,_explicit}", "T:pT[uu", expand_extreme, .op = SpvOpAtomicSMin, .unsigned_op = SpvOpAtomicUMin,
      .float_op = SpvOpAtomicFMinEXT },
    { "atomic_fetch_max{,_explicit}", "T:pT[uu", expand_extreme, .op = SpvOpAtomicSMax, .unsigned_op = SpvOpAtomicUMax,
      .float_op = SpvOpAtomicFMaxEXT },
    { "atomic_fetch_and{,_explicit}", "I:pI[uu", expand_with_value, .op = SpvOpAtomicAnd },
    { "atomic_fetch_or{,_explicit}", "I:pI[uu", expand_with_value, .op = SpvOpAtomicOr },
    { "atomic_fetch_xor{,_explicit}", "I:pI[uu", expand_with_value, .op = SpvOpAtomicXor },
    { "atomic_flag_test_and_set{,_explicit}", "n:p[uu", expand_test_and_set, .op = SpvOpAtomicFlagTestAndSet },
    { "atomic_flag_clear{,_explicit}", "v:p[uu", expand_without_value, .op = SpvOpAtomicFlagClear },
    { 0 },
};
