/* Replaces the instructions that only OpenCL has, other than maths, images and printf.
 *
 * Requires: builtins resolved. Pointers are still ordinary, so the replacements are plain loads, stores and loops.
 * Leaves: barriers and fences with Vulkan's operands, GroupNonUniform as the only group instructions, and no event
 * that anything reads. What Vulkan cannot express is reported. */
#include "backend/vulkan/operations.h"

#include "backend/passes.h"
#include "backend/spirv/grammar.h"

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
    IrValues waits;
    uint32_t copied_to; /* the memory that the program's asynchronous copies write, as SpvMemorySemantics */
} Operations;

static void check_expressible(IrModule *module, const IrValue *inst, const GrammarEntry *entry)
{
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

/* The work-items share the copy out and do it at once; waiting for its event is then a barrier. */
static void lower_async_copy(Operations *operations, IrValue *inst)
{
    IrBuilder b = ir_builder_before(inst);
    const IrType *size = ir_type_size(b.module);
    const IrType *type = copied_type(b.module, inst->element);
    IrValue *to = ir_operand(inst, 1);
    bool gathers = to->type->space == SpvStorageClassWorkgroup;
    operations->copied_to |= gathers ? SpvMemorySemanticsWorkgroupMemoryMask : SpvMemorySemanticsUniformMemoryMask;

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

/* An instruction that needs a capability: this is where all those of groups, pipes and queues are. */
static void lower_optional(IrModule *module, IrValue *inst)
{
    const GrammarEntry *entry = grammar_find(GRAMMAR_CORE, inst->op);
    if (!entry || entry->capability_count == 0)
        return;
    check_expressible(module, inst, entry);
    IrBuilder b = ir_builder_before(inst);
    IrValue *result =
        has_work_group_scope(inst, entry) ? vulkan_lower_work_group(&b, inst) : vulkan_lower_subgroup(&b, inst);
    if (result)
        ir_replace(inst, result);
}

static void lower_instruction(IrModule *module, Operations *operations, IrValue *inst)
{
    switch (inst->op) {
    case SpvOpControlBarrier:
    case SpvOpMemoryBarrier:
    case SpvOpControlBarrierArriveINTEL:
    case SpvOpControlBarrierWaitINTEL:
        vulkan_lower_barrier(inst);
        break;
    case SpvOpGroupAsyncCopy:
        lower_async_copy(operations, inst);
        break;
    case SpvOpGroupWaitEvents:
        VEC_PUSH(module->arena, &operations->waits, inst);
        break;
    case IR_CL(Prefetch):
        ir_remove(inst);
        break;
    case SpvOpLoad:
        if (is_event(inst->type))
            ir_replace(inst, ir_zero(module, inst->type));
        break;
    case SpvOpStore:
        if (is_event(ir_operand(inst, 1)->type))
            ir_remove(inst);
        break;
    case SpvOpPhi:
    case SpvOpSelect:
        if (is_event(inst->type))
            ir_replace(inst, ir_zero(module, inst->type));
        break;
    default:
        if (inst->op >= SpvOpGroupAll && inst->op < IR_LITERAL)
            lower_optional(module, inst);
        break;
    }
}

void vulkan_operations(IrModule *module)
{
    Operations operations = { 0 };
    /* The functions that the lowerings add need no lowering. */
    uint32_t function_count = module->functions.count;
    for (uint32_t i = 0; i < function_count; i++)
        if (module->functions.items[i]->first)
            IR_EACH_FUNCTION_INST(inst, module->functions.items[i])
                lower_instruction(module, &operations, inst);
    VEC_EACH(i, &operations.waits) {
        IrBuilder b = ir_builder_before(operations.waits.items[i]);
        vulkan_build_barrier(&b, operations.copied_to);
        ir_remove(operations.waits.items[i]);
    }
}
