/* Creating modules and what they hold, and ending a compilation. */
#include <string.h>

#include "backend/ir/ir.h"

IrModule *ir_module_new(Arena *arena, DiagnosticSink *sink, const BackendOptions *options, uint32_t pointer_bits)
{
    IrModule *module = ARENA_NEW(arena, IrModule);
    *module =
        (IrModule){ .arena = arena, .sink = sink, .options = options, .pointer_bits = pointer_bits, .note_epoch = 1 };
    return module;
}

IrValue *ir_value_new(IrModule *module, IrOp op, const IrType *type, IrValue *const *operands, uint32_t count)
{
    IrValue *value = arena_alloc(module->arena, sizeof(IrValue) + count * sizeof(IrValue *));
    value->op = op;
    value->type = type;
    value->id = module->value_count++;
    value->operands = (IrValue **)(value + 1);
    value->operand_count = count;
    for (uint32_t i = 0; operands && i < count; i++)
        value->operands[i] = operands[i];
    return value;
}

IrValue *ir_global_new(IrModule *module, SpvStorageClass space, const IrType *element, IrValue *initialiser,
                       const char *name)
{
    IrValue *global = ir_value_new(module, IR_GLOBAL, ir_type_pointer(module, space, NULL), &initialiser, 1);
    global->operand_count = initialiser != NULL;
    global->element = element;
    global->name = name;
    VEC_PUSH(module->arena, &module->globals, global);
    return global;
}

IrFunction *ir_function_new(IrModule *module, const char *name, const IrType *result)
{
    IrFunction *function = ARENA_NEW(module->arena, IrFunction);
    function->value = (IrValue){ .op = SpvOpFunction, .type = result, .name = name, .id = module->value_count++ };
    function->module = module;
    VEC_PUSH(module->arena, &module->functions, function);
    if (name)
        *map_slot_bytes(module->arena, &module->function_table, name, strlen(name)) = function;
    return function;
}

IrValue *ir_parameter_new(IrFunction *function, const IrType *type)
{
    IrValue *parameter = ir_value_new(function->module, SpvOpFunctionParameter, type, NULL, 0);
    VEC_PUSH(function->module->arena, &function->parameters, parameter);
    return parameter;
}

IrFunction *ir_find_function(const IrModule *module, const char *name)
{
    return map_get_bytes(&module->function_table, name, strlen(name));
}

const IrAnnotation *ir_annotate(IrModule *module, const IrAnnotation *list, uint32_t kind, const uint32_t *words,
                                uint32_t count)
{
    IrAnnotation annotation = { list, kind, count, arena_copy(module->arena, words, count * sizeof *words) };
    return arena_copy(module->arena, &annotation, sizeof annotation);
}

void ir_decorate(IrModule *module, IrValue *value, uint32_t decoration, const uint32_t *words, uint32_t count)
{
    value->decorations = ir_annotate(module, value->decorations, decoration, words, count);
}

const IrAnnotation *ir_find_annotation(const IrAnnotation *list, uint32_t kind)
{
    while (list && list->kind != kind)
        list = list->next;
    return list;
}

void ir_declare_extension(IrModule *module, const char *name)
{
    VEC_EACH(i, &module->extensions)
        if (!strcmp(module->extensions.items[i], name))
            return;
    VEC_PUSH(module->arena, &module->extensions, name);
}

void ir_declare_capability(IrModule *module, uint32_t capability)
{
    VEC_EACH(i, &module->capabilities)
        if (module->capabilities.items[i] == capability)
            return;
    VEC_PUSH(module->arena, &module->capabilities, capability);
}

static _Noreturn void raise_at(IrModule *module, bool internal, const IrValue *at, const char *message)
{
    const IrValue *function = at && at->op == SpvOpFunction ? at : NULL;
    const SourceLocation *location = at ? at->location : NULL;
    if (at && at->block) {
        function = &at->block->function->value;
        /* What a lowering made may have no line; the code that follows it is the best guide. */
        for (const IrValue *near = at; near && !location; near = ir_next_inst(near))
            location = near->location;
        if (!location)
            location = function->location;
    }
    const char *name = function ? function->name : NULL;
    diagnostic_raise(module->sink, internal, location, internal ? name : ir_source_name(module, name), message);
}

void ir_error(IrModule *module, const IrValue *at, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vprintf(module->arena, format, arguments);
    va_end(arguments);
    raise_at(module, false, at, message);
}

void ir_fault(IrModule *module, const IrValue *at, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vprintf(module->arena, format, arguments);
    va_end(arguments);
    raise_at(module, true, at,
             at ? arena_printf(module->arena, "%s (at %s %%%u)", message, ir_op_name(at->op), at->id) : message);
}
