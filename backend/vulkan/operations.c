/* Replaces the instructions that only OpenCL has, other than maths, images and printf.
 *
 * Requires: builtins resolved. Pointers are still ordinary, so the replacements are plain loads, stores and loops.
 * Leaves: barriers and fences with Vulkan's operands, GroupNonUniform as the only group instructions, and no event
 * that anything reads. What Vulkan cannot express is reported. */
#include "backend/vulkan/operations.h"

#include "backend/passes.h"
#include "spirv/grammar.h"

typedef struct Inexpressible {
    SpvCapability capability;
    char what[44];
} Inexpressible;

static const Inexpressible inexpressible[] = {
    { .capability = SpvCapabilityPipes, .what = "pipes" },
    { .capability = SpvCapabilityPipeStorage, .what = "pipes" },
    { .capability = SpvCapabilityBlockingPipesINTEL, .what = "pipes" },
    { .capability = SpvCapabilityDeviceEnqueue, .what = "device-side enqueue" },
    { .capability = SpvCapabilitySubgroupDispatch, .what = "device-side enqueue" },
    { .capability = SpvCapabilityNamedBarrier, .what = "named barriers" },
    { .capability = SpvCapabilitySubgroupImageBlockIOINTEL, .what = "block reads and writes of images" },
    { .capability = SpvCapabilitySubgroupImageMediaBlockIOINTEL, .what = "block reads and writes of images" },
};

typedef struct Operations {
    IrValues deferred;  /* those that may split their block, which is cheapest from last to first */
    uint32_t copied_to; /* the memory that the program's asynchronous copies write, as SpvMemorySemantics */
    Map scratch;
} Operations;

static void check_expressible(IrModule *module, const IrValue *inst)
{
    const GrammarEntry *entry = ir_op_grammar(inst->op);
    for (unsigned i = 0; i < entry->capability_count; i++)
        for (size_t j = 0; j < COUNT_OF(inexpressible); j++)
            if (grammar_capability(entry, i) == inexpressible[j].capability)
                ir_error(module, inst, "Vulkan cannot express %s", inexpressible[j].what);
}

/* A copy of three-component vectors also copies the fourth. Halves move as integers, which need no feature. */
static const IrType *copied_type(IrModule *module, const IrType *element)
{
    const IrType *scalar = ir_type_scalar(element);
    if (scalar->kind == IR_TYPE_FLOAT && scalar->bits == 16)
        scalar = ir_type_int(module, 16);
    uint32_t lanes = ir_type_lanes(element);
    return ir_type_vector(module, scalar, lanes == 3 ? 4 : lanes);
}

/* Whether a copy goes to local memory. Its stride is that of the global side. */
static bool is_gather(const IrValue *copy)
{
    return ir_operand(copy, 1)->type->space == SpvStorageClassWorkgroup;
}

/* The work-items share the copy out and do it at once; waiting for its event is then a barrier. */
static void lower_async_copy(IrValue *inst)
{
    IrBuilder b = ir_builder_before(inst);
    const IrType *size = ir_type_size(b.module);
    const IrType *type = copied_type(b.module, inst->element);
    IrValue *to = ir_operand(inst, 1);
    bool gathers = is_gather(inst);

    IrValue *first = vulkan_build_builtin(&b, SpvBuiltInLocalInvocationIndex, 1);
    IrValue *step = vulkan_build_group_volume(&b);
    /* One side is local memory, so the count fits a word. */
    IrValue *count = ir_build_resize(&b, ir_operand(inst, 3), first->type, false);
    IrValue *stride = ir_build_resize(&b, ir_operand(inst, 4), size, false);
    IrLoop loop = ir_begin_loop(&b, first, count, step);
    IrValue *dense = ir_build_resize(&b, loop.index, size, false);
    IrValue *strided = ir_build_binary(&b, SpvOpIMul, dense, stride);
    IrValue *from = ir_build_offset(&b, ir_operand(inst, 2), type, gathers ? strided : dense);
    IrValue *value = ir_build_load(&b, type, from, type->align);
    ir_build_store(&b, ir_build_offset(&b, to, type, gathers ? dense : strided), value, type->align);
    ir_end_loop(&b, &loop);
    ir_replace(inst, ir_zero(b.module, inst->type));
}

static bool is_event(const IrType *type)
{
    return type->kind == IR_TYPE_OPAQUE && type->opcode == SpvOpTypeEvent;
}

static bool has_work_group_scope(const IrValue *inst, const GrammarEntry *entry)
{
    uint64_t scope = 0;
    return entry->operand_count > 0 && grammar_operands(entry)[0].kind == GRAMMAR_KIND_IdScope &&
           ir_match_int(ir_operand(inst, 0), &scope) && scope == SpvScopeWorkgroup;
}

/* The instructions of groups, pipes and queues, among others. */
static void lower_optional(Operations *operations, IrValue *inst)
{
    const GrammarEntry *entry = ir_op_grammar(inst->op);
    IrBuilder b = ir_builder_before(inst);
    IrValue *result = has_work_group_scope(inst, entry) ? vulkan_lower_work_group(&b, &operations->scratch, inst)
                                                        : vulkan_lower_subgroup(&b, inst);
    if (result)
        ir_replace(inst, result);
}

static void lower_wait(IrValue *inst, uint32_t memory)
{
    IrBuilder b = ir_builder_before(inst);
    vulkan_build_barrier(&b, memory);
    ir_remove(inst);
}

static void visit(IrModule *module, Operations *operations, IrValue *inst)
{
    switch (inst->op) {
    case SpvOpControlBarrier:
    case SpvOpMemoryBarrier:
    case SpvOpControlBarrierArriveINTEL:
    case SpvOpControlBarrierWaitINTEL:
        vulkan_lower_barrier(inst);
        return;
    case IR_CL(Prefetch):
        ir_remove(inst);
        return;
    case SpvOpLoad:
    case SpvOpPhi:
    case SpvOpSelect:
        if (is_event(inst->type))
            ir_replace(inst, ir_zero(module, inst->type));
        return;
    case SpvOpStore:
        if (is_event(ir_operand(inst, 1)->type))
            ir_remove(inst);
        return;
    case SpvOpGroupAsyncCopy:
        operations->copied_to |=
            is_gather(inst) ? SpvMemorySemanticsWorkgroupMemoryMask : SpvMemorySemanticsUniformMemoryMask;
        break;
    default:
        if (ir_op_set(inst->op) != IR_SET_CORE || ir_is_pure(inst) || ir_op_is_terminator(inst->op) ||
            !ir_op_grammar(inst->op))
            return;
        check_expressible(module, inst);
        break;
    }
    VEC_PUSH(module->arena, &operations->deferred, inst);
}

void vulkan_operations(IrModule *module)
{
    Operations operations = { 0 };
    IR_EACH_FUNCTION(function, module)
        IR_EACH_BLOCK(block, function)
            IR_EACH_INST(inst, block)
                visit(module, &operations, inst);
    while (operations.deferred.count > 0) {
        IrValue *inst = VEC_POP(&operations.deferred);
        if (inst->op == SpvOpGroupAsyncCopy)
            lower_async_copy(inst);
        else if (inst->op == SpvOpGroupWaitEvents)
            lower_wait(inst, operations.copied_to);
        else
            lower_optional(&operations, inst);
    }
}
