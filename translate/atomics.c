/* Atomics, barriers and fences. OpenCL C 1.2's functions serve wherever they mean the same. An order or a scope that is
 * computed at run time becomes the strongest that the device has. */
#include "translate/translator.h"

enum {
    ORDERS = SpvMemorySemanticsAcquireMask | SpvMemorySemanticsReleaseMask | SpvMemorySemanticsAcquireReleaseMask |
             SpvMemorySemanticsSequentiallyConsistentMask,
};

typedef enum Shape { SHAPE_UPDATE, SHAPE_STEP, SHAPE_LOAD, SHAPE_STORE, SHAPE_COMPARE, SHAPE_SET, SHAPE_CLEAR } Shape;

typedef struct AtomicRow {
    const char *old_name, *name; /* in OpenCL C 1.2, if it has one, and in 2.0 */
    SpvOp op;
    Shape shape;
    bool is_signed;
} AtomicRow;

static const AtomicRow rows[] = {
    { "add", "load", SpvOpAtomicLoad, SHAPE_LOAD },
    { "xchg", "store", SpvOpAtomicStore, SHAPE_STORE },
    { "xchg", "exchange", SpvOpAtomicExchange },
    { "cmpxchg", "compare_exchange_strong", SpvOpAtomicCompareExchange, SHAPE_COMPARE },
    { "cmpxchg", "compare_exchange_strong", SpvOpAtomicCompareExchangeWeak, SHAPE_COMPARE },
    { "inc", "fetch_add", SpvOpAtomicIIncrement, SHAPE_STEP },
    { "dec", "fetch_sub", SpvOpAtomicIDecrement, SHAPE_STEP },
    { "add", "fetch_add", SpvOpAtomicIAdd },
    { "sub", "fetch_sub", SpvOpAtomicISub },
    { "min", "fetch_min", SpvOpAtomicSMin, .is_signed = true },
    { "min", "fetch_min", SpvOpAtomicUMin },
    { "max", "fetch_max", SpvOpAtomicSMax, .is_signed = true },
    { "max", "fetch_max", SpvOpAtomicUMax },
    { "and", "fetch_and", SpvOpAtomicAnd },
    { "or", "fetch_or", SpvOpAtomicOr },
    { "xor", "fetch_xor", SpvOpAtomicXor },
    { "xchg", "exchange", SpvOpAtomicFlagTestAndSet, SHAPE_SET },
    { "xchg", "store", SpvOpAtomicFlagClear, SHAPE_CLEAR },
    { NULL, "fetch_add", SpvOpAtomicFAddEXT },
    { NULL, "fetch_min", SpvOpAtomicFMinEXT },
    { NULL, "fetch_max", SpvOpAtomicFMaxEXT },
};

typedef struct Atomic {
    const AtomicRow *row;
    Operand pointer, scope, semantics;
    const char *type; /* that it is done in: floats that are only moved are integers */
    const char *value;
} Atomic;

static void define_strongest(Translator *t)
{
    if (clc_is_new(t, "_strongest"))
        clc_print(t, &t->types,
                  "#if __OPENCL_C_VERSION__ == 200 || defined __opencl_c_atomic_order_seq_cst\n"
                  "#define _strongest(order) memory_order_seq_cst\n"
                  "#elif defined __opencl_c_atomic_order_acq_rel\n#define _strongest(order) order\n"
                  "#else\n#define _strongest(order) memory_order_relaxed\n#endif\n"
                  "#if __OPENCL_C_VERSION__ == 200 || defined __opencl_c_atomic_scope_all_devices\n"
                  "#define _widest_scope memory_scope_all_svm_devices\n"
                  "#elif defined __opencl_c_atomic_scope_device\n#define _widest_scope memory_scope_device\n"
                  "#else\n#define _widest_scope memory_scope_work_group\n#endif\n");
}

static const char *scope_name(Translator *t, Operand scope)
{
    static const char *const names[] = { "memory_scope_all_svm_devices", "memory_scope_device",
                                         "memory_scope_work_group", "memory_scope_sub_group",
                                         "memory_scope_work_item" };
    t->wants_opencl_c_2 = true;
    if (scope.is_known && scope.number < CLC_COUNT(names))
        return names[scope.number];
    define_strongest(t);
    return "_widest_scope";
}

/* `widest` is the strongest order short of seq_cst that the operation may have. */
static const char *order_name(Translator *t, Operand semantics, const char *widest)
{
    if (!semantics.is_known) {
        define_strongest(t);
        return clc_format(t, "_strongest(%s)", widest);
    }
    uint64_t order = semantics.number & ORDERS;
    if (order & SpvMemorySemanticsSequentiallyConsistentMask)
        return "memory_order_seq_cst";
    if (order == SpvMemorySemanticsAcquireMask)
        return "memory_order_acquire";
    if (order == SpvMemorySemanticsReleaseMask)
        return "memory_order_release";
    return order ? widest : "memory_order_relaxed";
}

static bool has_result(const AtomicRow *row)
{
    return row->shape != SHAPE_STORE && row->shape != SHAPE_CLEAR;
}

static void finish(Translator *t, Instruction inst, const Atomic *atomic, const char *call)
{
    if (!has_result(atomic->row))
        clc_line(t, "%s;", call);
    else if (atomic->row->shape == SHAPE_SET)
        clc_result(t, inst, clc_format(t, "%s != 0", call));
    else
        clc_result(t, inst, clc_format(t, "as_%s(%s)", clc_result_type(t, inst)->name, call));
}

static void write_old(Translator *t, Instruction inst, const Atomic *atomic, uint32_t bits)
{
    const AtomicRow *row = atomic->row;
    const char *rest = row->shape == SHAPE_STEP ? "" : clc_format(t, ", %s", atomic->value);
    if (row->shape == SHAPE_COMPARE)
        rest = clc_format(t, ", as_%s(%s)%s", atomic->type, clc_operand(t, inst, 8).text, rest);
    finish(t, inst, atomic,
           clc_format(t, "%s_%s((volatile %s %s *)%s%s)", bits == 64 ? "atom" : "atomic", row->old_name,
                      clc_space_name(t, atomic->pointer.type->space), atomic->type, atomic->pointer.text, rest));
}

static void write_explicit(Translator *t, Instruction inst, const Atomic *atomic)
{
    const AtomicRow *row = atomic->row;
    const char *widest = has_result(row) ? "memory_order_acq_rel" : "memory_order_release";
    const char *order = order_name(t, atomic->semantics, row->shape == SHAPE_LOAD ? "memory_order_acquire" : widest);
    /* An atomic cannot have the scope of one work-item. */
    Operand scope = atomic->scope;
    if (scope.number == SpvScopeInvocation)
        scope.number = SpvScopeWorkgroup;
    const char *head = clc_format(t, "atomic_%s_explicit((volatile %s atomic_%s *)%s", row->name,
                                  clc_space_name(t, atomic->pointer.type->space), atomic->type, atomic->pointer.text);
    if (row->shape == SHAPE_COMPARE) {
        const char *expected = clc_operand(t, inst, 8).text, *found = clc_declare(t, inst);
        clc_line(t, "%s = %s;", found, expected);
        clc_line(t, "%s, &%s, %s, %s, %s, %s);", head, found, atomic->value, order,
                 order_name(t, clc_operand(t, inst, 6), "memory_order_acquire"), scope_name(t, scope));
        return;
    }
    const char *value = row->shape == SHAPE_LOAD ? "" : clc_format(t, "%s, ", atomic->value);
    finish(t, inst, atomic, clc_format(t, "%s, %s%s, %s)", head, value, order, scope_name(t, scope)));
}

static void write_atomic(Translator *t, Instruction inst, const AtomicRow *row)
{
    uint32_t first = has_result(row) ? 3 : 1;
    Atomic atomic = { row, clc_pointer(t, inst, first), clc_operand(t, inst, first + 1),
                      clc_operand(t, inst, first + 2) };
    const Type *type = clc_numeric(t, atomic.pointer.type->element);
    if (type->lanes > 1 || (type->bits < 32 && type->op != SpvOpTypeFloat))
        clc_refuse(t, "has an atomic on a vector or on an integer of less than 32 bits");
    bool is_float = !row->old_name || type->bits == 16;
    atomic.type = is_float ? type->name : clc_integer_name(t, type->bits, 1, row->is_signed);
    if (row->shape == SHAPE_UPDATE || row->shape == SHAPE_STORE || row->shape == SHAPE_COMPARE)
        atomic.value = clc_format(t, "as_%s(%s)", atomic.type,
                                  clc_operand(t, inst, first + 3 + (row->shape == SHAPE_COMPARE)).text);
    else
        atomic.value = clc_format(t, "(%s)%d", atomic.type, row->shape == SHAPE_STEP || row->shape == SHAPE_SET);

    uint32_t space = atomic.pointer.type->space;
    if (space == SpvStorageClassFunction)
        clc_refuse(t, "has an atomic on private memory");
    bool is_relaxed = atomic.semantics.is_known && !(atomic.semantics.number & ORDERS);
    if (!is_float && is_relaxed && atomic.scope.is_known && atomic.scope.number != SpvScopeCrossDevice &&
        space != SpvStorageClassGeneric)
        write_old(t, inst, &atomic, type->bits);
    else
        write_explicit(t, inst, &atomic);
}

static const char *fence_flags(Translator *t, Operand semantics)
{
    static const char *const spaces[] = { "0", "CLK_LOCAL_MEM_FENCE", "CLK_GLOBAL_MEM_FENCE",
                                          "CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE" };
    if (!semantics.is_known) {
        if (clc_is_new(t, "_every_fence"))
            clc_print(t, &t->types,
                      "#ifdef CLK_IMAGE_MEM_FENCE\n#define _every_fence (%s | CLK_IMAGE_MEM_FENCE)\n"
                      "#else\n#define _every_fence (%s)\n#endif\n",
                      spaces[3], spaces[3]);
        return "_every_fence";
    }
    const char *flags = spaces[semantics.number / SpvMemorySemanticsWorkgroupMemoryMask & 3];
    if (!(semantics.number & SpvMemorySemanticsImageMemoryMask))
        return flags;
    t->wants_opencl_c_2 = true;
    return clc_format(t, "%s | CLK_IMAGE_MEM_FENCE", flags);
}

static bool is_work_group(Operand scope)
{
    return scope.is_known && scope.number == SpvScopeWorkgroup;
}

static void write_barrier(Translator *t, Instruction inst)
{
    const char *flags = fence_flags(t, clc_operand(t, inst, 3));
    Operand scope = clc_operand(t, inst, 2);
    const char *name = clc_known(t, inst, 1) == SpvScopeSubgroup ? "sub_group_barrier" : "work_group_barrier";
    if (inst.op != SpvOpControlBarrier)
        name = inst.op == SpvOpControlBarrierArriveINTEL ? "intel_work_group_barrier_arrive"
                                                         : "intel_work_group_barrier_wait";
    if (*name == 'w' && is_work_group(scope))
        clc_line(t, "barrier(%s);", flags);
    else
        clc_line(t, "%s(%s, %s);", name, flags, scope_name(t, scope));
}

static void write_fence(Translator *t, Instruction inst)
{
    Operand scope = clc_operand(t, inst, 1), semantics = clc_operand(t, inst, 2);
    const char *flags = fence_flags(t, semantics);
    if (is_work_group(scope) && !(semantics.number & SpvMemorySemanticsImageMemoryMask))
        clc_line(t, "mem_fence(%s);", flags);
    else
        clc_line(t, "atomic_work_item_fence(%s, %s, %s);", flags, order_name(t, semantics, "memory_order_acq_rel"),
                 scope_name(t, scope));
}

bool clc_atomic(Translator *t, Instruction inst)
{
    switch (inst.op) {
    case SpvOpControlBarrier:
    case SpvOpControlBarrierArriveINTEL:
    case SpvOpControlBarrierWaitINTEL:
        write_barrier(t, inst);
        return true;
    case SpvOpMemoryBarrier:
        write_fence(t, inst);
        return true;
    }
    for (size_t i = 0; i < CLC_COUNT(rows); i++)
        if (rows[i].op == inst.op) {
            write_atomic(t, inst, &rows[i]);
            return true;
        }
    return false;
}
