/* Writes entry points, with their interfaces and execution modes. */
#include "backend/emit/emitter.h"
#include "spirv/interface.h"

static uint32_t width_if_float(const IrType *type)
{
    return type && ir_type_scalar(type)->kind == IR_TYPE_FLOAT && !ir_type_scalar(type)->brain
               ? ir_type_scalar(type)->bits
               : 0;
}

/* The sum of the widths of the floats that a kernel handles. A mode for any other would demand it of the device. */
static uint32_t float_widths(IrFunction *kernel)
{
    IrFunctions functions = ir_call_order(kernel->module, &kernel, 1);
    uint32_t widths = 0;
    VEC_EACH(i, &functions)
        IR_EACH_FUNCTION_INST(inst, functions.items[i])
            widths |=
                width_if_float(inst->type) | (inst->operand_count ? width_if_float(ir_operand(inst, 0)->type) : 0);
    return widths;
}

/* Without these modes Vulkan may round either way and assume that there is no infinity, NaN or negative zero. */
static void write_float_controls(Emitter *emitter, IrFunction *kernel)
{
    static const SpvExecutionMode modes[] = { SpvExecutionModeSignedZeroInfNanPreserve,
                                              SpvExecutionModeRoundingModeRTE };
    if (!emitter->vulkan || emitter->module->options->relaxed_math ||
        ir_find_annotation(kernel->execution_modes, SPV_MODE_FP_FAST_MATH_DEFAULT))
        return;
    uint32_t widths = float_widths(kernel);
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        if (ir_find_annotation(kernel->execution_modes, modes[i]) ||
            (modes[i] == SpvExecutionModeRoundingModeRTE &&
             ir_find_annotation(kernel->execution_modes, SpvExecutionModeRoundingModeRTZ)))
            continue;
        for (uint32_t bits = 16; bits <= 64; bits *= 2)
            if (widths & bits && target_allows_use(emitter->target, (FeatureUse){ SpvOpExecutionMode, modes[i], bits }))
                decorate_annotation(emitter, emitter_id(emitter, &kernel->value), GRAMMAR_KIND_ExecutionMode,
                                    &(IrAnnotation){ .kind = modes[i], .count = 1, .words = &bits });
    }
}

/* Drivers answer clGetKernelArgInfo from strings of the form "kernel_arg_type.KERNEL.int*,float,". */
static void declare_argument_strings(Emitter *emitter, const BackendKernel *kernel)
{
    Text types = { .arena = emitter->module->arena };
    Text qualifiers = { .arena = emitter->module->arena };
    text_printf(&types, "kernel_arg_type.%s.", kernel->name);
    text_printf(&qualifiers, "kernel_arg_type_qual.%s.", kernel->name);
    for (uint32_t i = 0; i < kernel->argument_count; i++) {
        text_printf(&types, "%s,", kernel->arguments[i].type_name);
        text_printf(&qualifiers, "%s,", kernel->arguments[i].qualifiers);
    }
    declare_value(emitter, ir_string(emitter->module, text_string(&types)));
    declare_value(emitter, ir_string(emitter->module, text_string(&qualifiers)));
}

void entry_points_ensure_one(IrModule *module)
{
    IR_EACH_FUNCTION(function, module)
        if (function->kernel)
            return;
    IrFunction *empty = ir_function_new(module, INTERFACE_EMPTY_ENTRY_POINT, ir_type_void(module));
    empty->kernel = ARENA_NEW(module->arena, BackendKernel);
    empty->kernel->name = empty->value.name;
    empty->execution_modes = ir_annotate(module, NULL, SpvExecutionModeLocalSize, (const uint32_t[]){ 1, 1, 1 }, 3);
    IrBuilder b = ir_builder_at_end(ir_block_new(empty, NULL));
    ir_build_return(&b, NULL);
}

void entry_points_require(Emitter *emitter)
{
    IR_EACH_FUNCTION(function, emitter->module) {
        if (!function->kernel)
            continue;
        emitter->at = &function->value;
        for (const IrAnnotation *mode = function->execution_modes; mode; mode = mode->next)
            decorate_annotation(emitter, emitter_id(emitter, &function->value), GRAMMAR_KIND_ExecutionMode, mode);
        write_float_controls(emitter, function);
        if (emitter->module->options->kernel_arg_info && !emitter->vulkan && function->kernel->argument_count)
            declare_argument_strings(emitter, function->kernel);
    }
}

/* The functions and module-level values that one kernel reaches. */
typedef struct Reach {
    Emitter *emitter;
    Map seen;
    IrValues found;
} Reach;

static void reach_operands(Reach *reach, const IrValue *user)
{
    for (uint32_t i = 0; i < user->operand_count; i++) {
        IrValue *operand = ir_operand(user, i);
        bool leads_on = operand->op == IR_GLOBAL || operand->op == SpvOpFunction || operand->operand_count;
        if (!operand->block && leads_on && map_get(&reach->seen, operand->id) == NULL) {
            map_set(reach->emitter->module->arena, &reach->seen, operand->id, operand);
            VEC_PUSH(reach->emitter->module->arena, &reach->found, operand);
        }
    }
}

/* Before SPIR-V 1.4 the interface is only the inputs and outputs; from then on, every global that is used. */
static void write_interface(Emitter *emitter, IrFunction *kernel)
{
    Reach reach = { .emitter = emitter };
    bool lists_all = emitter->version >= SPIRV_VERSION(1, 4);
    VEC_PUSH(emitter->module->arena, &reach.found, &kernel->value);
    VEC_EACH(i, &reach.found) {
        IrValue *value = reach.found.items[i];
        if (value->op == SpvOpFunction)
            IR_EACH_FUNCTION_INST(inst, ir_as_function(value))
                reach_operands(&reach, inst);
        else if (lists_all)
            reach_operands(&reach, value);
        if (value->op == IR_GLOBAL &&
            (lists_all || value->type->space == SpvStorageClassInput || value->type->space == SpvStorageClassOutput))
            write_word(emitter, emitter_id(emitter, value));
    }
}

void entry_points_write(Emitter *emitter)
{
    IR_EACH_FUNCTION(function, emitter->module) {
        if (!function->kernel)
            continue;
        emitter->at = &function->value;
        write_word(emitter, emitter->vulkan ? SpvExecutionModelGLCompute : SpvExecutionModelKernel);
        write_word(emitter, emitter_id(emitter, &function->value));
        write_string(emitter, function->kernel->name);
        write_interface(emitter, function);
        write_end(emitter, SECTION_ENTRY_POINTS, SpvOpEntryPoint);
    }
}
