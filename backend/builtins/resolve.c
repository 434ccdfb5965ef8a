/* Turns calls to builtins into instructions, as for an OpenCL device, whatever the target is. A declaration that fits
 * no row of the tables stays a call.
 *
 * Arguments that SPIR-V takes as literals, and block literals, must have been promoted out of memory. */
#include <string.h>

#include "backend/builtins/builtin.h"
#include "backend/passes.h"

/* The first row that fits wins, so the catch-all for __spirv_ calls comes last. */
static const Builtin *const tables[] = {
    builtins_work_item, builtins_numeric, builtins_conversion, builtins_memory, builtins_image,
    builtins_atomic,    builtins_group,   builtins_enqueue,    builtins_spirv,
};

typedef struct Declaration {
    const MangledName *name;
    const Builtin *row; /* NULL if it is no builtin */
} Declaration;

typedef struct Resolver {
    Map declarations;
    Map spec_constants;
    IrValues arguments;
} Resolver;

/* The recursion is as deep as the pattern has choices. */
static bool name_fits(const char *pattern, const char *name);

static bool some_alternative_fits(const char *alternatives, const char *rest, const char *name)
{
    for (const char *at = alternatives;; at++) {
        size_t length = strcspn(at, ",}");
        if (strncmp(at, name, length) == 0 && name_fits(rest, name + length))
            return true;
        at += length;
        if (*at == '}')
            return false;
    }
}

static bool name_fits(const char *pattern, const char *name)
{
    for (;; pattern++, name++) {
        if (*pattern == '{')
            return some_alternative_fits(pattern + 1, strchr(pattern, '}') + 1, name);
        if (*pattern == '#')
            return some_alternative_fits(",2,3,4,8,16}", pattern + 1, name);
        if (*pattern != *name)
            return *pattern == '*';
        if (!*pattern)
            return true;
    }
}

/* The letters of a signature are described in builtin.h. */
static bool type_fits(char letter, const IrType *type, const IrType *generic)
{
    IrTypeKind scalar = ir_type_scalar(type)->kind;
    switch (letter) {
    case 'F':
        return type == generic && scalar == IR_TYPE_FLOAT;
    case 'I':
        return type == generic && scalar == IR_TYPE_INT;
    case 'T':
        return type == generic && (scalar == IR_TYPE_INT || scalar == IR_TYPE_FLOAT);
    case 's':
        return type == ir_type_scalar(generic);
    case 'g':
        return type == generic || type == ir_type_scalar(generic);
    case 'l':
        return scalar == IR_TYPE_INT && ir_type_lanes(type) == ir_type_lanes(generic);
    case 'k':
        return scalar == IR_TYPE_INT && (type->kind == scalar || type->count == ir_type_lanes(generic));
    case 'x':
        return scalar == IR_TYPE_INT || scalar == IR_TYPE_FLOAT;
    case 'n':
        return type->kind == IR_TYPE_INT || type->kind == IR_TYPE_BOOL;
    case 'u':
        return type->kind == IR_TYPE_INT && type->bits == 32;
    case 'p':
        return type->kind == IR_TYPE_POINTER;
    case 'm':
        return type->kind == IR_TYPE_OPAQUE && type->opcode == SpvOpTypeImage;
    case 'o':
        return type->kind == IR_TYPE_OPAQUE && type->opcode != SpvOpTypeImage;
    case 'v':
        return type->kind == IR_TYPE_VOID;
    default:
        return letter == '?';
    }
}

static const char *parameter_letters(const Builtin *row)
{
    return row->signature + strlen("v:");
}

/* No generic parameter is optional. */
static void bind_generic(BuiltinCall *call, const Builtin *row)
{
    const char *letters = parameter_letters(row);
    size_t index = strcspn(letters, "FIT");
    bool is_parameter = letters[index] && index < call->count;
    call->generic = is_parameter ? call->arguments[index]->type : call->result;
    call->is_unsigned = is_parameter && call->name->parameters[index].is_unsigned;
}

static bool signature_fits(BuiltinCall *call, const Builtin *row)
{
    bind_generic(call, row);
    if (!type_fits(row->signature[0], call->result, call->generic))
        return false;
    uint32_t index = 0;
    bool optional = false;
    for (const char *letter = parameter_letters(row); *letter; letter++) {
        if (*letter == '*')
            return true;
        if (*letter == '[')
            optional = true;
        else if (index == call->count)
            return optional;
        else if (!type_fits(*letter, call->arguments[index++]->type, call->generic))
            return false;
    }
    return index == call->count;
}

/* A program may have a C function named like a builtin; the builtins are overloaded, but for printf and those that
 * clang itself calls. */
static bool may_be_builtin(const MangledName *name)
{
    return name->is_complete || strncmp(name->identifier, "__", 2) == 0 || strcmp(name->identifier, "printf") == 0;
}

static const Builtin *find_row(BuiltinCall *call)
{
    if (!may_be_builtin(call->name))
        return NULL;
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        for (const Builtin *row = tables[i]; row->name; row++)
            if (name_fits(row->name, call->name->identifier) && signature_fits(call, row))
                return row;
    return NULL;
}

static void check_opaque_arguments(const BuiltinCall *call)
{
    for (uint32_t i = 0; i < call->count && i < MANGLING_MAX_PARAMETERS; i++) {
        const IrType *given = call->arguments[i]->type;
        SpvOp declared = call->name->parameters[i].opaque;
        if (declared && given->kind == IR_TYPE_OPAQUE && given->opcode != declared)
            ir_error(call->module, call->inst, "argument %u of %s: %s cannot be used as %s", i + 1,
                     call->name->identifier, ir_type_name(call->module, given), ir_op_name(declared) + strlen("Type"));
    }
}

static const Builtin *identify(Resolver *resolver, BuiltinCall *call, const IrFunction *callee)
{
    Declaration *declaration = map_get(&resolver->declarations, MAP_KEY(callee));
    if (!declaration) {
        declaration = ARENA_NEW(call->module->arena, Declaration);
        call->name = declaration->name = mangling_parse(call->module, callee->value.name);
        check_opaque_arguments(call);
        declaration->row = find_row(call);
        map_set(call->module->arena, &resolver->declarations, MAP_KEY(callee), declaration);
    }
    call->name = declaration->name;
    return declaration->row;
}

static IrOp choose_op(const BuiltinCall *call)
{
    if (call->row->float_op && ir_type_scalar(call->generic)->kind == IR_TYPE_FLOAT)
        return call->row->float_op;
    return call->row->unsigned_op && call->is_unsigned ? call->row->unsigned_op : call->row->op;
}

static void splat_scalars(BuiltinCall *call)
{
    const char *letters = parameter_letters(call->row);
    for (uint32_t i = 0; letters[i] && i < call->count; i++)
        if ((letters[i] == 'g' || letters[i] == 'k') && call->arguments[i]->type->kind != IR_TYPE_VECTOR)
            call->arguments[i] = ir_build_splat(call->b, call->arguments[i], ir_type_lanes(call->generic));
}

bool builtin_bind(BuiltinCall *call, const Builtin *row)
{
    call->row = row;
    if (!signature_fits(call, row))
        return false;
    call->op = choose_op(call);
    splat_scalars(call);
    return true;
}

static void resolve_call(Resolver *resolver, IrModule *module, IrValue *inst)
{
    const IrFunction *callee = ir_callee(inst);
    const IrValue *first = callee->parameters.count ? callee->parameters.items[0] : NULL;
    bool returns_struct = first && first->flags & IR_STRUCT_RETURN;

    resolver->arguments.count = 0;
    for (uint32_t i = returns_struct ? 2 : 1; i < inst->operand_count; i++)
        VEC_PUSH(module->arena, &resolver->arguments, ir_operand(inst, i));
    IrBuilder b = ir_builder_before(inst);
    BuiltinCall call = {
        .b = &b,
        .module = module,
        .inst = inst,
        .arguments = resolver->arguments.items,
        .count = resolver->arguments.count,
        .result = returns_struct ? first->element : inst->type,
        .spec_constants = &resolver->spec_constants,
    };
    const Builtin *row = identify(resolver, &call, callee);
    if (!row || !builtin_bind(&call, row))
        return;
    IrValue *value =
        row->expand ? row->expand(&call) : builtin_build(&call, call.op, call.result, call.arguments, call.count);
    if (!value)
        return;
    if (returns_struct)
        ir_build_store(&b, ir_operand(inst, 1), value, call.result->align);
    if (inst->type->kind == IR_TYPE_VOID)
        ir_remove(inst);
    else
        ir_replace(inst, value);
}

static void resolve_function(Resolver *resolver, IrFunction *function)
{
    IR_EACH_FUNCTION_INST(inst, function) {
        if (inst->op == SpvOpFunctionCall && !ir_callee(inst)->first && ir_callee(inst)->value.name)
            resolve_call(resolver, function->module, inst);
    }
}

void builtins_resolve_function(IrFunction *function)
{
    Resolver resolver = { 0 };
    resolve_function(&resolver, function);
}

void builtins_resolve(IrModule *module)
{
    Resolver resolver = { 0 };
    IR_EACH_FUNCTION(function, module)
        resolve_function(&resolver, function);
    builtins_resolve_variables(module);
}
