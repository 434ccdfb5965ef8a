/* Before clang 17, images, samplers and events were pointers to structs without a body, and LLVM now reads those as
 * plain pointers. This gives them their types back, from the mangled names of the builtins that they reach. In SPIR 1.2
 * a sampler is an int, and those names do not say whether an image is read or written.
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
    const char *access; /* of a SPIR 1.2 image, as its kernel declares it */
    bool is_read, is_written;
} Class;

static bool is_pointer(const IrValue *value)
{
    return value->type && value->type->kind == IR_TYPE_POINTER;
}

static bool may_be_handle(const IrValue *value)
{
    return is_pointer(value) || (value->type && value->type->kind == IR_TYPE_INT && value->type->bits == 32);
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

static bool accept_word(const char **text, const char *word)
{
    return accept(text, word) || accept(text, word + strlen("_"));
}

/* As in ocl_image2d_array_msaa_depth_ro, or SPIR 1.2's ocl_image2darraymsaadepth. That has no access qualifier, and
 * gives NULL unless `otherwise` is one. */
static const IrType *image_type(IrModule *module, const char *spelling, const char *otherwise)
{
    static const char qualifiers[][4] = {
        [SpvAccessQualifierReadOnly] = "_ro",
        [SpvAccessQualifierWriteOnly] = "_wo",
        [SpvAccessQualifierReadWrite] = "_rw",
    };
    uint32_t literals[IMAGE_ACCESS + 1] = { 0 };
    if (accept(&spelling, "ocl_image1d"))
        literals[IMAGE_DIM] = accept_word(&spelling, "_buffer") ? SpvDimBuffer : SpvDim1D;
    else if (accept(&spelling, "ocl_image2d"))
        literals[IMAGE_DIM] = SpvDim2D;
    else if (accept(&spelling, "ocl_image3d"))
        literals[IMAGE_DIM] = SpvDim3D;
    literals[IMAGE_ARRAYED] = accept_word(&spelling, "_array");
    literals[IMAGE_MULTISAMPLED] = accept_word(&spelling, "_msaa");
    literals[IMAGE_DEPTH] = accept_word(&spelling, "_depth");
    spelling = *spelling == '_' ? spelling : otherwise;
    for (; literals[IMAGE_ACCESS] < COUNT_OF(qualifiers); literals[IMAGE_ACCESS]++)
        if (accept(&spelling, qualifiers[literals[IMAGE_ACCESS]]))
            return ir_type_opaque(module, SpvOpTypeImage, ir_type_void(module), literals, COUNT_OF(literals));
    return NULL;
}

/* ---- Images whose builtins do not name their access ---- */

/* The image's spelling if the function is such a builtin, whose first parameter that always is. */
static const char *unqualified_image(IrModule *module, const IrFunction *function)
{
    if (function->first || !strstr(function->value.name, "ocl_image") || !function->parameters.count ||
        !is_pointer(function->parameters.items[0]))
        return NULL;
    const MangledType *first = mangling_parse(module, function->value.name)->parameters;
    bool is_image = first->opaque == SpvOpTypeImage && !first->indirections;
    return is_image && !image_type(module, first->spelling, "") ? first->spelling : NULL;
}

/* One declaration serves images of every access, so each call gets its own. Returns the calls. */
static IrValues separate_image_calls(IrModule *module)
{
    IrValues calls = { 0 };
    bool any = false;
    VEC_EACH(i, &module->functions)
        any |= unqualified_image(module, module->functions.items[i]) != NULL;
    if (!any)
        return calls;
    IR_EACH_FUNCTION(function, module)
        IR_EACH_FUNCTION_INST(inst, function) {
            if (inst->op != SpvOpFunctionCall || !unqualified_image(module, ir_callee(inst)))
                continue;
            IrBuilder b = ir_builder_before(inst);
            IrValue *call = import_build_builtin_call(&b, ir_callee(inst)->value.name, inst->type, inst->operands + 1,
                                                      inst->operand_count - 1);
            ir_replace(inst, call);
            VEC_PUSH(module->arena, &calls, call);
        }
    return calls;
}

static const char *access_of(const Class *class)
{
    const char *declared = class->access ? class->access : "";
    bool is_read = class->is_read || !strcmp(declared, "read_only");
    bool is_written = class->is_written || !strcmp(declared, "write_only");
    if ((is_read && is_written) || !strcmp(declared, "read_write"))
        return "_rw";
    return is_written ? "_wo" : "_ro";
}

static void type_images(IrModule *module, const IrValues *calls)
{
    IR_EACH_FUNCTION(function, module)
        for (uint32_t i = 0; function->kernel && i < function->parameters.count; i++)
            class_of(module, function->parameters.items[i])->access = function->kernel->arguments[i].access;
    VEC_EACH(i, calls) {
        const IrFunction *callee = ir_callee(calls->items[i]);
        Class *class = class_of(module, callee->parameters.items[0]);
        class->is_read |= strstr(callee->value.name, "read") != NULL;
        class->is_written |= strstr(callee->value.name, "write") != NULL;
    }
    VEC_EACH(i, calls) {
        const IrFunction *callee = ir_callee(calls->items[i]);
        Class *class = class_of(module, callee->parameters.items[0]);
        const IrType *type = image_type(module, unqualified_image(module, callee), access_of(class));
        if (class->type && class->type != type)
            refuse(module, calls->items[i], class->type, type);
        class->type = type;
    }
}

/* ---- All handles ---- */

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
        if (mangled->indirections || !(mangled->opaque == SpvOpTypeSampler ? may_be_handle : is_pointer)(parameter))
            continue;
        last = mangled->opaque == SpvOpTypeImage ? image_type(module, mangled->spelling, "")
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
        if (!may_be_handle(operand) || ir_is_constant(operand) || !destination(inst, i))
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

static IrValue *literal_sampler(const IrValue *user, IrValue *bits, const IrType *type)
{
    IrBuilder b = ir_builder_at_start(user->block->function->first);
    b.location = user->location;
    return import_build_builtin_call(&b, "__translate_sampler_initializer", type, &bits, 1);
}

/* The int in the constant variable that inst loads, or NULL. */
static IrValue *loaded_constant(const IrValue *inst)
{
    const IrValue *from = inst->op == SpvOpLoad ? ir_operand(inst, 0) : inst;
    IrValue *value =
        from->op == IR_GLOBAL && from->flags & IR_NO_WRITE && from->operand_count ? ir_operand(from, 0) : NULL;
    return value && value->op == SpvOpConstant && value->type == inst->type ? value : NULL;
}

/* A handle may also be kept in memory, and be compared as the pointer that it was. */
static void retype_instruction(IrModule *module, IrValue *inst)
{
    for (uint32_t i = 0; i < inst->operand_count; i++) {
        IrValue *operand = ir_operand(inst, i);
        IrValue *to = destination(inst, i);
        const IrType *type = handle_type(module, to ? to : operand);
        if (type && operand->op == SpvOpConstant)
            inst->operands[i] = literal_sampler(inst, operand, type);
        else if (type && ir_is_constant(operand))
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
    if (type && loaded_constant(inst)) {
        IrValue *sampler = literal_sampler(inst, loaded_constant(inst), type);
        ir_set_note(module, sampler, class_of(module, inst));
        ir_replace(inst, sampler);
    } else if (type) {
        inst->type = type;
    }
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
    IrValues image_calls = separate_image_calls(module);
    bool found = image_calls.count;
    ir_clear_notes(module);
    VEC_EACH(i, &module->functions)
        if (!module->functions.items[i]->first)
            found |= read_declaration(module, module->functions.items[i]);
    if (!found)
        return;
    IR_EACH_FUNCTION(function, module)
        IR_EACH_FUNCTION_INST(inst, function)
            join_operands(module, inst);
    type_images(module, &image_calls);
    VEC_EACH(i, &module->functions)
        retype_function(module, module->functions.items[i]);
}
