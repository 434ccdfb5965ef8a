/* Makes instructions fit an OpenCL environment and its drivers.
 *
 * Leaves no IR_BUILTIN, and only the scopes, semantics and image operands that the target has. */
#include "backend/passes.h"
#include "backend/spirv/grammar.h"

enum {
    ORDER_BITS = SpvMemorySemanticsAcquireMask | SpvMemorySemanticsReleaseMask | SpvMemorySemanticsAcquireReleaseMask |
                 SpvMemorySemanticsSequentiallyConsistentMask,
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
    variable = ir_global_new(module, SpvStorageClassInput, type, NULL,
                             arena_printf(module->arena, "__spirv_BuiltIn%s", name));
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
    IrValue *memory = ir_build_binary_int(&b, SpvOpBitwiseAnd, ir_operand(inst, last), ~ORDER_BITS);
    inst->operands[last] = ir_build_binary_int(&b, SpvOpBitwiseOr, memory, SpvMemorySemanticsSequentiallyConsistentMask);
}

/* OpenCL 1.2 spells every atomic with the scope of the device. */
static void fit_atomic(IrModule *module, IrValue *inst)
{
    if (is_opencl_1(module))
        inst->operands[1] = ir_u32(module, SpvScopeDevice);
}

/* An image's format says how its texels are extended, so the operands that say it again may go. Readers take integer
 * texels for signed without them. */
static void fit_image_operands(IrModule *module, IrValue *inst, uint32_t index)
{
    if (index >= inst->operand_count)
        return;
    bool can_say = module->target->spirv_version >= SPIRV_VERSION(1, 4);
    uint32_t mask = literal_at(inst, index) & ~(uint32_t)(can_say ? SpvImageOperandsSignExtendMask : EXTEND_BITS);
    inst->operands[index] = ir_literal(module, mask);
    if (!mask)
        inst->operand_count = index;
}

/* SPIR-V cannot compare queues or events, but memory gives a handle's bits. */
static void read_handle(IrValue *inst)
{
    IrValue *handle = ir_operand(inst, 0);
    if (handle->type->kind != IR_TYPE_OPAQUE)
        return;
    IrBuilder b = ir_builder_before(inst);
    IrValue *variable = ir_build_variable(&b, handle->type);
    ir_build_store(&b, variable, handle, inst->type->align);
    ir_replace(inst, ir_build_load(&b, inst->type, variable, inst->type->align));
}

static void fit(Lowering *lowering, IrValue *inst)
{
    IrModule *module = lowering->module;
    switch (inst->op) {
    case IR_BUILTIN:
        load_builtin(lowering, inst);
        break;
    case SpvOpConvertPtrToU:
        read_handle(inst);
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
    }
}

void opencl_operations(IrModule *module)
{
    Lowering lowering = { .module = module };
    IR_EACH_FUNCTION(function, module)
        IR_EACH_FUNCTION_INST(inst, function)
            fit(&lowering, inst);
}
