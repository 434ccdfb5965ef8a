/* Before clang 17, images, samplers and events were pointers to structs without a body, and LLVM now reads those as
 * plain pointers. This gives them their types back, from the mangled names of the builtins that they reach.
 *
 * Values that flow into each other form a class, which has one type. Requires promoted variables, and builtins that are
 * still calls. */
#include <string.h>

#include "backend/builtins/mangling.h"
#include "backend/ir/image.h"
#include "backend/llvm/importer.h"
#include "backend/llvm/llvm.h"

/* The note of a pointer. A function stands for its result. */
typedef struct Class {
    struct Class *parent;
    const IrType *type;
} Class;

static bool is_pointer(const IrValue *value)
{
    return value->type && value->type->kind == IR_TYPE_POINTER;
}

static Class *class_of(IrModule *module, IrValue *value)
{
    if (!ir_note(module, value))
        ir_set_note(module, value, ARENA_NEW(module->arena, Class));
    Class *class = ir_note(module, value);
    for (; class->parent; class = class->parent)
        if (class->parent->parent)
            class->parent = class->parent->parent;
    return class;
}

static const IrType *handle_type(IrModule *module, IrValue *value)
{
    return ir_note(module, value) ? class_of(module, value)->type : NULL;
}

static _Noreturn void refuse(IrModule *module, const IrValue *at, const IrType *given, const IrType *wanted)
{
    ir_error(module, at, "a value of type %s cannot be used as %s", ir_type_name(module, given),
             ir_type_name(module, wanted));
}

static bool accept(const char **text, const char *word)
{
    bool found = !strncmp(*text, word, strlen(word));
    *text += found ? strlen(word) : 0;
    return found;
}

/* As in ocl_image2d_array_msaa_depth_ro. NULL without an access qualifier, which SPIR 1.2 does not mangle. */
static const IrType *image_type(IrModule *module, const char *spelling)
{
    static const char qualifiers[][4] = {
        [SpvAccessQualifierReadOnly] = "_ro",
        [SpvAccessQualifierWriteOnly] = "_wo",
        [SpvAccessQualifierReadWrite] = "_rw",
    };
    uint32_t literals[IMAGE_ACCESS + 1] = { 0 };
    if (accept(&spelling, "ocl_image1d"))
        literals[IMAGE_DIM] = accept(&spelling, "_buffer") ? SpvDimBuffer : SpvDim1D;
    else if (accept(&spelling, "ocl_image2d"))
        literals[IMAGE_DIM] = SpvDim2D;
    else if (accept(&spelling, "ocl_image3d"))
        literals[IMAGE_DIM] = SpvDim3D;
    literals[IMAGE_ARRAYED] = accept(&spelling, "_array");
    literals[IMAGE_MULTISAMPLED] = accept(&spelling, "_msaa");
    literals[IMAGE_DEPTH] = accept(&spelling, "_depth");
    for (; literals[IMAGE_ACCESS] < COUNT_OF(qualifiers); literals[IMAGE_ACCESS]++)
        if (accept(&spelling, qualifiers[literals[IMAGE_ACCESS]]))
            return ir_type_opaque(module, SpvOpTypeImage, ir_type_void(module), literals, COUNT_OF(literals));
    return NULL;
}

/* Returns whether the declaration takes or gives a handle. */
static bool read_declaration(IrModule *module, IrFunction *function)
{
    if (!strcmp(function->value.name, "__translate_sampler_initializer") && is_pointer(&function->value)) {
        class_of(module, &function->value)->type = ir_type_opaque(module, SpvOpTypeSampler, NULL, NULL, 0);
        return true;
    }
    if (!strstr(function->value.name, "ocl_"))
        return false;
    const MangledName *name = mangling_parse(module, function->value.name);
    const IrType *last = NULL;
    const char *latest = NULL;
    uint32_t named = 0;
    for (uint32_t i = 0; i < function->parameters.count && named < MANGLING_MAX_PARAMETERS; i++) {
        IrValue *parameter = function->parameters.items[i];
        const MangledType *mangled = parameter->flags & IR_STRUCT_RETURN ? NULL : &name->parameters[named++];
        /* A substitution may be misread after a private pointer, so only a type that is spelled out counts. */
        if (!mangled || !mangled->opaque || (latest && mangled->spelling <= latest))
            continue;
        latest = mangled->spelling;
        if (mangled->indirections || !is_pointer(parameter))
            continue;
        last = mangled->opaque == SpvOpTypeImage ? image_type(module, mangled->spelling)
                                                 : ir_type_opaque(module, mangled->opaque, NULL, NULL, 0);
        class_of(module, parameter)->type = last;
    }
    /* An asynchronous copy gives an event, as it takes one. */
    if (last && last->opcode == SpvOpTypeEvent && is_pointer(&function->value))
        class_of(module, &function->value)->type = last;
    return last != NULL;
}

/* Where operand `index` of inst flows to, or NULL. */
static IrValue *destination(IrValue *inst, uint32_t index)
{
    switch (inst->op) {
    case SpvOpPhi:
        return inst;
    case SpvOpSelect:
        return index ? inst : NULL;
    case SpvOpReturnValue:
        return &inst->block->function->value;
    case SpvOpFunctionCall:
        if (!index)
            return inst;
        return index <= ir_callee(inst)->parameters.count ? ir_callee(inst)->parameters.items[index - 1] : NULL;
    default:
        return NULL;
    }
}

static void join_operands(IrModule *module, IrValue *inst)
{
    for (uint32_t i = 0; i < inst->operand_count; i++) {
        IrValue *operand = ir_operand(inst, i);
        if (!is_pointer(operand) || ir_is_constant(operand) || !destination(inst, i))
            continue;
        Class *kept = class_of(module, operand);
        Class *joined = class_of(module, destination(inst, i));
        if (kept == joined)
            continue;
        if (kept->type && joined->type && kept->type != joined->type)
            refuse(module, inst, kept->type, joined->type);
        kept->type = kept->type ? kept->type : joined->type;
        joined->parent = kept;
    }
}

/* A handle may also be kept in memory, and be compared as the pointer that it was. */
static void retype_instruction(IrModule *module, IrValue *inst)
{
    for (uint32_t i = 0; i < inst->operand_count; i++) {
        IrValue *operand = ir_operand(inst, i);
        IrValue *to = destination(inst, i);
        const IrType *type = handle_type(module, to ? to : operand);
        if (type && ir_is_constant(operand))
            inst->operands[i] = operand->op == SpvOpUndef ? ir_undef(module, type) : ir_zero(module, type);
        else if (type && operand->op == IR_GLOBAL)
            refuse(module, inst, operand->type, type);
        else if (type && !to && inst->op != SpvOpConvertPtrToU && (inst->op != SpvOpStore || !i))
            ir_error(module, inst, "a value of type %s cannot be used as a pointer", ir_type_name(module, type));
    }
    const IrType *type = handle_type(module, inst);
    if (type && inst->op != SpvOpPhi && inst->op != SpvOpSelect && inst->op != SpvOpFunctionCall &&
        inst->op != SpvOpLoad)
        refuse(module, inst, inst->type, type);
    if (type)
        inst->type = type;
}

static void retype_function(IrModule *module, IrFunction *function)
{
    if (handle_type(module, &function->value))
        function->value.type = handle_type(module, &function->value);
    VEC_EACH(i, &function->parameters) {
        IrValue *parameter = function->parameters.items[i];
        if (!handle_type(module, parameter))
            continue;
        parameter->type = handle_type(module, parameter);
        parameter->flags = parameter->align = 0;
        if (function->kernel)
            import_classify_argument(&function->kernel->arguments[i], parameter);
    }
    IR_EACH_FUNCTION_INST(inst, function)
        retype_instruction(module, inst);
}

void llvm_type_handles(IrModule *module)
{
    bool found = false;
    ir_clear_notes(module);
    VEC_EACH(i, &module->functions)
        if (!module->functions.items[i]->first)
            found |= read_declaration(module, module->functions.items[i]);
    if (!found)
        return;
    IR_EACH_FUNCTION(function, module)
        IR_EACH_FUNCTION_INST(inst, function)
            join_operands(module, inst);
    VEC_EACH(i, &module->functions)
        retype_function(module, module->functions.items[i]);
}
