/* Makes instructions fit an OpenCL environment and its drivers.
 *
 * Leaves no IR_BUILTIN, and only the scopes, semantics and image operands that the target has. */
#include <string.h>

#include "backend/passes.h"
#include "spirv/grammar.h"

enum {
    EXTEND_BITS = SpvImageOperandsSignExtendMask | SpvImageOperandsZeroExtendMask,
};

typedef struct Lowering {
    IrModule *module;
    Map variables; /* by SpvBuiltIn */
} Lowering;

static uint32_t literal_at(const IrValue *inst, uint32_t index)
{
    return (uint32_t)ir_operand(inst, index)->words[0];
}

/* Khronos's reader finds built-in variables by their linkage names. */
static IrValue *builtin_variable(Lowering *lowering, uint32_t which, const IrType *type)
{
    IrModule *module = lowering->module;
    IrValue *variable = map_get(&lowering->variables, which);
    if (variable)
        return variable;
    const char *name = grammar_name(grammar_find(GRAMMAR_KIND_BuiltIn, which));
    variable =
        ir_global_new(module, SpvStorageClassInput, type, NULL, arena_printf(module->arena, "__spirv_BuiltIn%s", name));
    variable->type = ir_type_pointer(module, SpvStorageClassInput, type);
    variable->flags |= IR_NO_WRITE;
    variable->linkage = IR_IMPORT;
    ir_decorate(module, variable, SpvDecorationBuiltIn, &which, 1);
    map_set(module->arena, &lowering->variables, which, variable);
    return variable;
}

static void load_builtin(Lowering *lowering, IrValue *inst)
{
    IrBuilder b = ir_builder_before(inst);
    IrValue *variable = builtin_variable(lowering, literal_at(inst, 0), inst->type);
    ir_replace(inst, ir_build_load(&b, inst->type, variable, inst->type->align));
}

static bool is_opencl_1(const IrModule *module)
{
    return module->target->api_version < 20;
}

/* OpenCL 1.2 spells every barrier and fence as sequentially consistent. */
static void fit_barrier(IrModule *module, IrValue *inst)
{
    if (!is_opencl_1(module))
        return;
    IrBuilder b = ir_builder_before(inst);
    uint32_t last = inst->operand_count - 1;
    IrValue *memory = ir_build_binary_int(&b, SpvOpBitwiseAnd, ir_operand(inst, last), ~IR_MEMORY_ORDERS);
    inst->operands[last] =
        ir_build_binary_int(&b, SpvOpBitwiseOr, memory, SpvMemorySemanticsSequentiallyConsistentMask);
}

/* Of an operation that only reads or only writes, drops the half of the order that is not `half`. */
static uint64_t keep_half(uint64_t semantics, uint32_t half)
{
    if (semantics & SpvMemorySemanticsAcquireReleaseMask)
        semantics |= half;
    return semantics & ~(uint64_t)(IR_MEMORY_ORDERS & ~SpvMemorySemanticsSequentiallyConsistentMask & ~half);
}

/* LLVM lets a failed exchange have a stronger order than a successful one, and SPIR-V does not. */
static void fit_exchange_orders(IrModule *module, IrValue *inst, uint64_t success, uint64_t failure)
{
    failure = keep_half(failure, SpvMemorySemanticsAcquireMask);
    uint64_t order = success & IR_MEMORY_ORDERS;
    if (failure & SpvMemorySemanticsSequentiallyConsistentMask)
        order = SpvMemorySemanticsSequentiallyConsistentMask;
    else if (failure & SpvMemorySemanticsAcquireMask && order == SpvMemorySemanticsReleaseMask)
        order = SpvMemorySemanticsAcquireReleaseMask;
    else if (!order)
        order = failure & IR_MEMORY_ORDERS;
    inst->operands[2] = ir_u32(module, (uint32_t)(((success | failure) & ~(uint64_t)IR_MEMORY_ORDERS) | order));
    inst->operands[3] = ir_u32(module, (uint32_t)failure);
}

/* OpenCL 1.2 spells every atomic with the scope of the device. */
static void fit_atomic(IrModule *module, IrValue *inst)
{
    if (is_opencl_1(module))
        inst->operands[1] = ir_u32(module, SpvScopeDevice);
    uint64_t semantics = 0, failure = 0;
    if (!ir_match_int(ir_operand(inst, 2), &semantics))
        return;
    if (inst->op == SpvOpAtomicLoad)
        inst->operands[2] = ir_u32(module, (uint32_t)keep_half(semantics, SpvMemorySemanticsAcquireMask));
    else if (inst->op == SpvOpAtomicStore || inst->op == SpvOpAtomicFlagClear)
        inst->operands[2] = ir_u32(module, (uint32_t)keep_half(semantics, SpvMemorySemanticsReleaseMask));
    else if (inst->op == SpvOpAtomicCompareExchange && ir_match_int(ir_operand(inst, 3), &failure))
        fit_exchange_orders(module, inst, semantics, failure);
}

/* An image's format says how its texels are extended. The operands that say it again would ask for SPIR-V 1.4. */
static void fit_image_operands(IrModule *module, IrValue *inst, uint32_t index)
{
    if (index >= inst->operand_count)
        return;
    uint32_t mask = literal_at(inst, index) & ~(uint32_t)EXTEND_BITS;
    inst->operands[index] = ir_literal(module, mask);
    if (!mask)
        inst->operand_count = index;
}

/* clang's queues, events and reservations are words that can be compared. SPIR-V converts them only through memory. */
static void convert_handle(IrValue *inst)
{
    IrValue *from = ir_operand(inst, 0);
    const IrType *handle = inst->op == SpvOpConvertPtrToU ? from->type : inst->type;
    if (handle->kind != IR_TYPE_OPAQUE)
        return;
    IrBuilder b = ir_builder_before(inst);
    IrValue *variable = ir_build_variable(&b, handle);
    ir_build_store(&b, variable, from, handle->align);
    ir_replace(inst, ir_build_load(&b, inst->type, variable, handle->align));
}

/* Reads one lane of another work-item through ballots alone, a bit at a time. */
static IrValue *broadcast_by_ballots(IrBuilder *b, IrValue *scope, IrValue *scalar, IrValue *id)
{
    IrModule *module = b->module;
    const IrType *bits = ir_type_int(module, scalar->type->bits);
    const IrType *ballot_type = ir_type_vector(module, ir_type_int(module, 32), 4);
    IrValue *own = ir_build_bitcast(b, scalar, bits);
    IrValue *zero = ir_zero(module, bits);
    IrValue *one = ir_int(module, bits, 1);
    id = ir_build_resize(b, id, ballot_type->element, false);
    IrValue *word_index = ir_build_binary_int(b, SpvOpUDiv, id, 32);
    IrValue *id_bit =
        ir_build_binary(b, SpvOpShiftLeftLogical, ir_u32(module, 1), ir_build_binary_int(b, SpvOpUMod, id, 32));

    IrLoop loop = ir_begin_loop(b, zero, ir_int(module, bits, bits->bits), one);
    IrBuilder header = ir_builder_at_start(loop.header);
    IrValue *gathered = ir_build_phi(&header, bits);
    IrValue *bit = ir_build_binary(b, SpvOpShiftLeftLogical, one, loop.index);
    IrValue *has_bit = ir_build_compare_int(b, SpvOpINotEqual, ir_build_binary(b, SpvOpBitwiseAnd, own, bit), 0);
    IrValue *ballot = IR_BUILD(b, SpvOpGroupNonUniformBallot, ballot_type, scope, has_bit);
    IrValue *word = IR_BUILD(b, SpvOpVectorExtractDynamic, ballot_type->element, ballot, word_index);
    IrValue *is_set = ir_build_compare_int(b, SpvOpINotEqual, ir_build_binary(b, SpvOpBitwiseAnd, word, id_bit), 0);
    IrValue *next = ir_build_binary(b, SpvOpBitwiseOr, gathered, ir_build_select(b, is_set, bit, zero));
    ir_end_loop(b, &loop);
    ir_phi_add(module, gathered, zero, loop.entry);
    ir_phi_add(module, gathered, next, loop.latch);
    return ir_build_bitcast(b, gathered, scalar->type);
}

/* OpenCL C broadcasts from any lane, but SPIR-V before 1.5 only from a constant one. */
static void fit_broadcast(IrModule *module, IrValue *inst)
{
    IrValue *id = ir_operand(inst, 2);
    if (ir_is_constant(id) || ir_type_scalar(inst->type)->kind == IR_TYPE_BOOL)
        return;
    bool can_shuffle = target_allows_capability(module->target, SpvCapabilityGroupNonUniformShuffle);
    IrBuilder b = ir_builder_before(inst);
    IrValue *scope = ir_operand(inst, 0);
    IrValue **lanes = ARENA_ARRAY(module->arena, IrValue *, ir_type_lanes(inst->type));
    for (uint32_t i = 0; i < ir_type_lanes(inst->type); i++) {
        IrValue *lane = ir_build_extract(&b, ir_operand(inst, 1), i);
        lanes[i] = can_shuffle ? IR_BUILD(&b, SpvOpGroupNonUniformShuffle, lane->type, scope, lane, id)
                               : broadcast_by_ballots(&b, scope, lane, id);
    }
    ir_replace(inst, ir_build_construct(&b, inst->type, lanes));
}

/* C widens printf's floats wherever it has doubles. SPIR-V takes them as they are, and then asks for no doubles. */
static void narrow_printed_floats(IrModule *module, IrValue *inst)
{
    const IrType *narrow = ir_type_float(module, 32);
    for (uint32_t i = 1; i < inst->operand_count; i++) {
        IrValue *argument = ir_operand(inst, i);
        if (argument->type != ir_type_float(module, 64))
            continue;
        if (argument->op == SpvOpFConvert && ir_operand(argument, 0)->type == narrow) {
            inst->operands[i] = ir_operand(argument, 0);
        } else if (argument->op == SpvOpConstant) {
            double value = 0;
            memcpy(&value, argument->words, sizeof value);
            if ((double)(float)value == value)
                inst->operands[i] = ir_float(module, narrow, value);
        }
    }
}

static bool has_cluster_size(const IrValue *inst)
{
    bool reduces = ir_op_kind(inst->op) == OPCODE_NON_UNIFORM_ARITHMETIC;
    return inst->operand_count == 4 && (inst->op == SpvOpGroupNonUniformRotateKHR ||
                                        (reduces && literal_at(inst, 1) == SpvGroupOperationClusteredReduce));
}

static void fit(Lowering *lowering, IrValue *inst)
{
    IrModule *module = lowering->module;
    switch (inst->op) {
    case IR_BUILTIN:
        load_builtin(lowering, inst);
        break;
    case SpvOpConvertPtrToU:
    case SpvOpConvertUToPtr:
        convert_handle(inst);
        break;
    case SpvOpGroupNonUniformBroadcast:
        fit_broadcast(module, inst);
        break;
    case IR_CL(Printf):
        narrow_printed_floats(module, inst);
        break;
    case SpvOpControlBarrier:
    case SpvOpMemoryBarrier:
        fit_barrier(module, inst);
        break;
    case SpvOpImageRead:
    case SpvOpImageSampleExplicitLod:
        fit_image_operands(module, inst, 2);
        break;
    case SpvOpImageWrite:
        fit_image_operands(module, inst, 3);
        break;
    default:
        if (ir_op_is_atomic(inst->op))
            fit_atomic(module, inst);
        else if (has_cluster_size(inst) && ir_operand(inst, 3)->op != SpvOpConstant)
            ir_error(module, inst, "the size of a cluster must be a constant");
    }
}

void opencl_operations(IrModule *module)
{
    Lowering lowering = { .module = module };
    IR_EACH_FUNCTION(function, module)
        IR_EACH_FUNCTION_INST(inst, function)
            fit(&lowering, inst);
}
