/* Copying blocks, functions and modules. The destination's `copies` maps the id of an original to its copy. */
#include "backend/ir/ir.h"

static void reserve_copies(IrModule *into, const IrModule *from)
{
    if (into->copies_capacity >= from->value_count)
        return;
    into->copies_capacity = into == from ? 2 * from->value_count : from->value_count;
    into->copies = ARENA_ARRAY(into->arena, void *, into->copies_capacity);
}

/* Unlike ir_operand(), this writes nothing. */
static IrValue *read_operand(const IrValue *user, uint32_t index)
{
    IrValue *operand = user->operands[index];
    while (operand->replacement)
        operand = operand->replacement;
    return operand;
}

static void copy_attributes(IrValue *copy, const IrValue *original)
{
    copy->flags = original->flags;
    copy->element = original->element;
    copy->location = original->location;
    copy->decorations = original->decorations;
    copy->name = original->name;
    copy->align = original->align;
    copy->rounding = original->rounding;
    copy->linkage = original->linkage;
}

/* Its operands are left to fill in. */
static IrValue *copy_shell(IrModule *into, const IrValue *original)
{
    IrValue *copy = ir_value_new(into, original->op, original->type, NULL, original->operand_count);
    copy_attributes(copy, original);
    return into->copies[original->id] = copy;
}

/* Recurses only as deep as a constant nests, which import limits. */
static IrValue *copy_of(IrModule *into, const IrValue *original)
{
    if (into->copies[original->id])
        return into->copies[original->id];
    IrValue *copy = NULL;
    switch (original->op) {
    case SpvOpConstant:
        copy = ir_constant(into, original->type, original->words);
        break;
    case SpvOpConstantNull:
        copy = ir_zero(into, original->type);
        break;
    case SpvOpUndef:
        copy = ir_undef(into, original->type);
        break;
    case IR_LITERAL:
        copy = ir_literal(into, (uint32_t)original->words[0]);
        break;
    case IR_STRING:
        copy = ir_string(into, original->name);
        break;
    default:
        copy = copy_shell(into, original);
        for (uint32_t i = 0; i < original->operand_count; i++)
            copy->operands[i] = copy_of(into, read_operand(original, i));
        if (original->op == SpvOpConstantComposite)
            copy = ir_constant_composite(into, original->type, copy->operands);
    }
    return into->copies[original->id] = copy;
}

static void fill_instruction(IrModule *into, const IrModule *from, const IrValue *original)
{
    IrValue *copy = into->copies[original->id];
    for (uint32_t i = 0; i < original->operand_count; i++) {
        IrValue *operand = read_operand(original, i);
        if (operand->block || operand->op == SpvOpFunctionParameter)
            copy->operands[i] = into->copies[operand->id];
        else
            copy->operands[i] = into == from ? operand : copy_of(into, operand);
        if (!copy->operands[i])
            ir_fault(into, original, "operand %u is not in the function", i);
    }
    uint32_t count = ir_block_operand_count(original);
    if (count)
        copy->blocks = ARENA_ARRAY(into->arena, IrBlock *, count);
    for (uint32_t i = 0; i < count; i++) {
        copy->blocks[i] = into->copies[original->blocks[i]->id];
        if (!copy->blocks[i])
            ir_fault(into, original, "block %u is not in the function", i);
    }
}

IrBlock *ir_blocks_clone(const IrFunction *from, IrFunction *into, IrBlock *after, IrValue *const *arguments,
                         IrBlock **last)
{
    IrModule *module = into->module;
    reserve_copies(module, from->module);
    VEC_EACH(i, &from->parameters)
        module->copies[from->parameters.items[i]->id] = arguments[i];
    IR_EACH_BLOCK(block, from) {
        after = module->copies[block->id] = ir_block_new(into, after);
        after->loop_control = block->loop_control;
        after->unroll_count = block->unroll_count;
        IR_EACH_INST(inst, block)
            ir_insert(after, NULL, copy_shell(module, inst));
    }
    IR_EACH_BLOCK(block, from) {
        IrBlock *copy = module->copies[block->id];
        copy->merge = block->merge ? module->copies[block->merge->id] : NULL;
        copy->continue_target = block->continue_target ? module->copies[block->continue_target->id] : NULL;
        IR_EACH_INST(inst, block)
            fill_instruction(module, from->module, inst);
    }
    if (last)
        *last = after;
    return module->copies[from->first->id];
}

static IrFunction *copy_declaration(IrModule *into, const IrFunction *original)
{
    IrFunction *copy = ir_function_new(into, original->value.name, original->value.type);
    copy_attributes(&copy->value, &original->value);
    copy->control = original->control;
    copy->address_taken = original->address_taken;
    copy->is_cuda = original->is_cuda;
    copy->execution_modes = original->execution_modes;
    VEC_EACH(i, &original->parameters)
        copy_attributes(ir_parameter_new(copy, original->parameters.items[i]->type), original->parameters.items[i]);
    return copy;
}

IrFunction *ir_function_clone(const IrFunction *original)
{
    IrFunction *copy = copy_declaration(original->module, original);
    if (original->first)
        ir_blocks_clone(original, copy, NULL, copy->parameters.items, NULL);
    return copy;
}

IrModule *ir_module_clone(const IrModule *original, Arena *arena, DiagnosticSink *sink, const BackendOptions *options)
{
    IrModule *module = ir_module_new(arena, sink, options, original->pointer_bits);
    module->target = original->target;
    module->removed = original->removed;
    module->source_language = original->source_language;
    module->source_version = original->source_version;
    module->type_table = map_copy(arena, &original->type_table);
    module->spec_ids = map_copy(arena, &original->spec_ids);
    VEC_EACH(i, &original->types)
        VEC_PUSH(arena, &module->types, original->types.items[i]);
    VEC_EACH(i, &original->extensions)
        ir_declare_extension(module, original->extensions.items[i]);
    VEC_EACH(i, &original->capabilities)
        ir_declare_capability(module, original->capabilities.items[i]);

    reserve_copies(module, original);
    VEC_EACH(i, &original->globals)
        VEC_PUSH(arena, &module->globals, copy_shell(module, original->globals.items[i]));
    VEC_EACH(i, &original->functions) {
        const IrFunction *function = original->functions.items[i];
        IrFunction *copy = module->copies[function->value.id] = copy_declaration(module, function);
        if (function->kernel)
            copy->kernel = arena_copy(arena, function->kernel, sizeof *function->kernel);
    }
    VEC_EACH(i, &original->globals)
        if (original->globals.items[i]->operand_count)
            module->globals.items[i]->operands[0] = copy_of(module, read_operand(original->globals.items[i], 0));
    VEC_EACH(i, &original->functions) {
        IrFunction *copy = module->functions.items[i];
        if (original->functions.items[i]->first)
            ir_blocks_clone(original->functions.items[i], copy, NULL, copy->parameters.items, NULL);
    }
    VEC_EACH(i, &original->trailers)
        VEC_PUSH(arena, &module->trailers, copy_of(module, original->trailers.items[i]));
    return module;
}
