/* clang puts CUDA's strings and constant tables in global memory. Reads of them go to a copy in constant memory, which
 * every device has, and where OpenCL wants printf's strings. The original goes unless something else needs it.
 *
 * It requires simplified IR, in which pointers are no longer passed through variables. */
#include <string.h>

#include "backend/cuda/cuda.h"

static bool is_constant_data(const IrValue *value)
{
    return value->op == IR_GLOBAL && value->flags & IR_NO_WRITE && value->operand_count &&
           value->linkage == IR_INTERNAL && value->type->space == SpvStorageClassCrossWorkgroup;
}

static IrValue *constant_global(IrModule *module, IrValue *contents, uint32_t align)
{
    IrValue *global = ir_global_new(module, SpvStorageClassUniformConstant, contents->type, contents, NULL);
    global->align = align;
    global->flags = IR_NO_WRITE;
    return global;
}

/* A pointer's note is its twin in constant memory. Blocks are in order, so the operands have had their turn. */
static IrValue *make_twin(IrModule *module, IrValue *inst)
{
    if (inst->type->kind != IR_TYPE_POINTER || !inst->operand_count)
        return NULL;
    uint32_t first = inst->op == SpvOpSelect;
    IrValue *twin = ir_note(module, ir_operand(inst, first));
    if (!twin || inst->op == SpvOpPtrCastToGeneric)
        return twin;
    IrBuilder b = ir_builder_before(inst);
    if (inst->op == IR_OFFSET)
        return ir_build_like(&b, inst, twin->type, (IrValue *[]){ twin, ir_operand(inst, 1) }, 2);
    if (inst->op != SpvOpSelect && inst->op != SpvOpPhi)
        return NULL;
    for (uint32_t i = first; i < inst->operand_count; i++)
        if (!ir_note(module, ir_operand(inst, i)))
            return NULL;
    if (inst->op == SpvOpSelect)
        return ir_build_select(&b, ir_operand(inst, 0), twin, ir_note(module, ir_operand(inst, 2)));
    IrValue *phi = ir_build_phi(&b, twin->type);
    for (uint32_t i = 0; i < inst->operand_count; i++)
        ir_phi_add(module, phi, ir_note(module, ir_operand(inst, i)), inst->blocks[i]);
    return phi;
}

static void read_twin(IrModule *module, IrValue *inst, uint32_t index)
{
    IrValue *twin = ir_note(module, ir_operand(inst, index));
    if (twin)
        inst->operands[index] = twin;
}

/* OpenCL's printf has no * for a width or precision, so the number leaves the call and goes into the format. */
static void spell_out_star(IrModule *module, IrValue *call, uint32_t operand, IrValues *letters)
{
    const IrType *byte = ir_type_int(module, 8);
    uint64_t bits;
    if (operand >= call->operand_count || !ir_match_int(ir_operand(call, operand), &bits))
        ir_error(module, call, "a width or precision that printf takes through * must be a constant integer");
    call->operand_count--;
    for (uint32_t i = operand; i < call->operand_count; i++)
        call->operands[i] = call->operands[i + 1];
    /* A negative precision counts as absent. A negative width reads as the flag - and a width. */
    if ((int32_t)bits < 0 && ir_signed_value(VEC_LAST(letters)) == '.')
        letters->count--;
    else
        for (const char *digit = arena_printf(module->arena, "%d", (int32_t)bits); *digit; digit++)
            VEC_PUSH(module->arena, letters, ir_int(module, byte, *digit));
}

/* OpenCL's printf has one length for integers of 64 bits, l, and none for doubles. */
static IrValue *opencl_format(IrModule *module, IrValue *call, IrValue *format)
{
    const IrType *byte = ir_type_int(module, 8);
    if (format->op != IR_GLOBAL || format->element->kind != IR_TYPE_ARRAY || format->element->element != byte)
        return format;
    IrValues letters = { 0 };
    bool in_conversion = false, is_long = false, changed = false;
    for (uint32_t i = 0, operand = 1; i < format->element->count; i++) {
        uint64_t letter = 0;
        ir_match_int(ir_constant_member(module, ir_operand(format, 0), i), &letter);
        if (in_conversion && letter && strchr("ljzt", (int)letter)) {
            is_long = changed = true;
            continue;
        }
        if (in_conversion && letter == '*') {
            if (format != ir_operand(call, 0))
                ir_error(module, call, "a printf format with * cannot be chosen at run time");
            spell_out_star(module, call, operand, &letters);
            changed = true;
            continue;
        }
        if (is_long && strchr("diouxX", (int)letter))
            VEC_PUSH(module->arena, &letters, ir_int(module, byte, 'l'));
        VEC_PUSH(module->arena, &letters, ir_int(module, byte, (int64_t)letter));
        if (!letter)
            break;
        bool goes_on = in_conversion && strchr("-+ #.0123456789h", (int)letter);
        operand += in_conversion && !goes_on && letter != '%';
        in_conversion = in_conversion ? goes_on : letter == '%';
        is_long = false;
    }
    if (!changed)
        return format;
    return constant_global(module,
                           ir_constant_composite(module, ir_type_array(module, byte, letters.count), letters.items), 1);
}

/* `done` maps a format, or a choice of formats, to its new form. */
static IrValue *opencl_formats(IrModule *module, IrValue *call, IrValue *format, Map *done)
{
    IrValue *result = map_get(done, MAP_KEY(format));
    if (result)
        return result;
    if (format->op != SpvOpSelect && format->op != SpvOpPhi)
        return opencl_format(module, call, format);
    IrBuilder b = ir_builder_before(format);
    if (format->op == SpvOpSelect) {
        IrValue *if_true = opencl_formats(module, call, ir_operand(format, 1), done);
        result = ir_build_select(&b, ir_operand(format, 0), if_true,
                                 opencl_formats(module, call, ir_operand(format, 2), done));
    } else {
        result = ir_build_phi(&b, format->type);
    }
    map_set(module->arena, done, MAP_KEY(format), result);
    for (uint32_t i = 0; format->op == SpvOpPhi && i < format->operand_count; i++)
        ir_phi_add(module, result, opencl_formats(module, call, ir_operand(format, i), done), format->blocks[i]);
    return result;
}

static void redirect_reads(IrModule *module, IrValue *inst)
{
    if (inst->op == SpvOpLoad) {
        read_twin(module, inst, 0);
    } else if (inst->op == SpvOpCopyMemorySized) {
        read_twin(module, inst, 1);
    } else if (inst->op == IR_CL(Printf)) {
        for (uint32_t i = 0; i < inst->operand_count; i++)
            read_twin(module, inst, i);
        if (ir_operand(inst, 0)->type->space == SpvStorageClassUniformConstant)
            inst->operands[0] = opencl_formats(module, inst, ir_operand(inst, 0), &(Map){ 0 });
    }
}

void cuda_constants(IrModule *module)
{
    if (!cuda_is_used(module))
        return;
    ir_clear_notes(module);
    VEC_EACH(i, &module->globals) {
        IrValue *global = module->globals.items[i];
        if (is_constant_data(global))
            ir_set_note(module, global, constant_global(module, ir_operand(global, 0), global->align));
    }
    IR_EACH_FUNCTION(function, module) {
        ir_analyse_flow(function);
        IR_EACH_FUNCTION_INST(inst, function) {
            redirect_reads(module, inst);
            ir_set_note(module, inst, make_twin(module, inst));
        }
        ir_remove_dead_code(function);
    }
    ir_clear_notes(module);
}
