/* Writes where the source's variables are.
 *
 * For OpenCL a variable in memory has the layout of its type, so one DebugDeclare says all. For Vulkan it has become an
 * array of some unit. If each store to it is to one whole part of its type, a DebugValue after the store names that
 * part. Otherwise it is declared as the array that it is. */
#include "backend/emit/debug.h"

uint32_t debug_local_variable(DebugWriter *writer, const DebugVariable *variable, const DebugType *type,
                              bool is_inlined)
{
    uint32_t scope = debug_scope(writer, variable->scope, is_inlined);
    Map *ids = is_inlined ? &writer->shared : &writer->own;
    /* Each copy of a function may lay the variable out in its own way. */
    bool is_usual = type == variable->type;
    uint32_t id = is_usual ? debug_recall(ids, variable) : 0;
    if (id)
        return id;
    uint32_t type_id = debug_type(writer, type);
    uint32_t source = debug_source(writer, variable->file);
    id = DEBUG_DECLARE(writer, DebugLocalVariable, TEXT(variable->name), ID(type_id), ID(source),
                       NUMBER(variable->line), NUMBER(0), ID(scope), NUMBER(DEBUG_INFO(FlagIsLocal)),
                       ONLY_IF(variable->argument, NUMBER(variable->argument)));
    return is_usual ? debug_remember(writer, ids, variable, id) : id;
}

/* ---- Vulkan's arrays ---- */

static const DebugType *new_type(DebugWriter *writer, DebugType type)
{
    return arena_copy(writer->arena, &type, sizeof type);
}

/* The innermost element of the source's type, if the units are those; otherwise plain numbers. */
static const DebugType *describe_unit(DebugWriter *writer, const DebugType *type, const IrType *unit)
{
    while (type->kind == DEBUG_ARRAY)
        type = type->base;
    if (type->bits == 8 * unit->size && type->kind != DEBUG_STRUCT && type->kind != DEBUG_UNION &&
        (type->kind == DEBUG_VECTOR) == (unit->kind == IR_TYPE_VECTOR))
        return type;
    const IrType *scalar = ir_type_scalar(unit);
    bool is_float = scalar->kind == IR_TYPE_FLOAT;
    type = new_type(writer, (DebugType){ DEBUG_BASIC, is_float ? "float" : "unsigned", scalar->bits,
                                         .encoding = is_float ? DEBUG_INFO(Float) : DEBUG_INFO(Unsigned) });
    return unit == scalar
               ? type
               : new_type(writer, (DebugType){ DEBUG_VECTOR, "", 8 * unit->size, type, .count = unit->count });
}

static const DebugType *describe_array(DebugWriter *writer, const DebugType *type, const IrType *array)
{
    if (array->kind != IR_TYPE_ARRAY)
        return describe_unit(writer, type, array);
    const DebugType *element = describe_array(writer, type, array->element);
    return new_type(writer, (DebugType){ DEBUG_ARRAY, "", 8 * array->size, element, .count = array->count });
}

static const DebugType *stored_type(DebugWriter *writer, const IrValue *storage)
{
    const DebugType *type = storage->location->variable->type;
    return writer->emitter->vulkan ? describe_array(writer, type, storage->element) : type;
}

typedef enum Fit { FITS_PART, FITS_PADDING, FITS_NOT } Fit;

/* Bits of a variable, from the start of one of its parts. */
typedef struct Span {
    const DebugType *type;
    uint64_t offset, bits;
} Span;

/* Narrows the span to the one member that it overlaps. */
static Fit enter_member(Span *span, uint32_t *index)
{
    const DebugMember *found = NULL;
    VEC_EACH(i, &span->type->members) {
        const DebugMember *member = &span->type->members.items[i];
        if (member->number >= span->offset + span->bits || member->number + member->type->bits <= span->offset)
            continue;
        if (found || member->number > span->offset)
            return FITS_NOT;
        found = member;
        *index = i;
    }
    if (!found)
        return FITS_PADDING;
    *span = (Span){ found->type, span->offset - found->number, span->bits };
    return FITS_PART;
}

static Fit enter_element(Span *span, uint32_t *index)
{
    const DebugType *element = span->type->base;
    if (element->bits < span->bits)
        return FITS_NOT;
    if (span->offset / element->bits >= span->type->count)
        return FITS_PADDING;
    *index = (uint32_t)(span->offset / element->bits);
    *span = (Span){ element, span->offset % element->bits, span->bits };
    return FITS_PART;
}

/* Appends the indexes of the part that a store through this access chain writes. A part may be narrower than the unit
 * if the rest is padding. */
static Fit find_part(DebugWriter *writer, const IrValue *chain, DebugOperands *indexes)
{
    uint64_t element = 0;
    if (chain->operand_count != 2 || !ir_match_int(ir_operand(chain, 1), &element))
        return FITS_NOT;
    uint64_t bits = 8 * chain->type->element->size;
    Span span = { ir_operand(chain, 0)->location->variable->type, element * bits, bits };
    for (int depth = 0; depth < DEBUG_MAX_NESTING; depth++) {
        DebugTypeKind kind = span.type->kind;
        bool is_record = kind == DEBUG_STRUCT || kind == DEBUG_UNION;
        if (!is_record && kind != DEBUG_ARRAY && (kind != DEBUG_VECTOR || span.type->bits == bits))
            return !span.offset && span.type->bits <= bits ? FITS_PART : FITS_NOT;
        uint32_t index = 0;
        Fit fit = is_record ? enter_member(&span, &index) : enter_element(&span, &index);
        if (fit != FITS_PART)
            return fit;
        VEC_PUSH(writer->arena, indexes, CONSTANT(index));
    }
    return FITS_NOT;
}

/* The variable that an instruction stores to, if DebugValues follow its stores. */
static IrValue *tracked_by(const DebugWriter *writer, const IrValue *inst)
{
    if (inst->op != SpvOpStore || ir_operand(inst, 0)->op != SpvOpAccessChain)
        return NULL;
    return map_get(&writer->tracked, MAP_KEY(ir_operand(ir_operand(inst, 0), 0)));
}

void debug_after_store(Emitter *emitter, const IrValue *store)
{
    DebugWriter *writer = emitter->debug;
    const IrValue *storage = tracked_by(writer, store);
    if (!storage)
        return;
    const SourceLocation *location = storage->location;
    uint32_t variable =
        debug_local_variable(writer, location->variable, location->variable->type, location->inlined_at);
    uint32_t expression = debug_empty(writer, DEBUG_INFO(DebugExpression));
    DebugOperands operands = { 0 };
    debug_append(writer, &operands,
                 DEBUG_OPERANDS(ID(variable), ID(emitter_id(emitter, ir_operand(store, 1))), ID(expression)));
    if (find_part(writer, ir_operand(store, 0), &operands) != FITS_PART)
        return;
    /* The parameters of an inlined function are stored at the call. */
    if (writer->inlined_at != location->inlined_at) {
        debug_enter_scope(writer, location);
        emitter->shown = NULL;
    }
    debug_write(writer, SECTION_FUNCTIONS, 0, DEBUG_INFO(DebugValue), operands.items, operands.count);
}

/* ---- Declarations ---- */

/* Vulkan keeps a variable that a callee uses outside any function. */
static void add_declared(DebugWriter *writer, Map *seen, IrValue *value)
{
    bool is_storage = value->op == SpvOpVariable || value->op == IR_GLOBAL ||
                      (value->op == SpvOpFunctionParameter && value->type->kind == IR_TYPE_POINTER);
    if (!(value->flags & IR_DECLARED) || !is_storage || map_get(seen, MAP_KEY(value)) ||
        !debug_belongs(writer, value->location))
        return;
    map_set(writer->arena, seen, MAP_KEY(value), value);
    VEC_PUSH(writer->arena, &writer->declared, value);
    if (writer->emitter->vulkan && value->op == SpvOpVariable)
        map_set(writer->arena, &writer->tracked, MAP_KEY(value), value);
}

void debug_find_variables(DebugWriter *writer, const IrFunction *function)
{
    Map seen = { 0 };
    writer->declared.count = 0;
    if (!writer->function)
        return;
    VEC_EACH(i, &function->parameters)
        add_declared(writer, &seen, function->parameters.items[i]);
    IR_EACH_FUNCTION_INST(inst, function) {
        for (uint32_t i = 0; i < inst->operand_count; i++)
            add_declared(writer, &seen, ir_operand(inst, i));
        IrValue *storage = tracked_by(writer, inst);
        if (storage && find_part(writer, ir_operand(inst, 0), &(DebugOperands){ 0 }) == FITS_NOT)
            map_set(writer->arena, &writer->tracked, MAP_KEY(storage), NULL);
    }
}

/* Intel's compiler for GPUs crashes on a declaration without a line. The stores of the parameters, which follow, must
 * have none, or a debugger would stop before them. */
void debug_declare_variables(DebugWriter *writer)
{
    VEC_EACH(i, &writer->declared) {
        const IrValue *storage = writer->declared.items[i];
        const SourceLocation *location = storage->location;
        if (map_get(&writer->tracked, MAP_KEY(storage)))
            continue;
        uint32_t variable =
            debug_local_variable(writer, location->variable, stored_type(writer, storage), location->inlined_at);
        uint32_t expression = debug_empty(writer, DEBUG_INFO(DebugExpression));
        debug_enter_scope(writer, location);
        debug_write_line(writer->emitter, location);
        DEBUG_EXECUTE(writer, DEBUG_INFO(DebugDeclare), ID(variable), ID(emitter_id(writer->emitter, storage)),
                      ID(expression));
    }
    if (writer->declared.count)
        write_end(writer->emitter, SECTION_FUNCTIONS, SpvOpNoLine);
}

void debug_declare_globals(Emitter *emitter)
{
    DebugWriter *writer = emitter->debug;
    VEC_EACH(i, &emitter->module->globals) {
        const IrValue *global = emitter->module->globals.items[i];
        if (!(global->flags & IR_DECLARED) || !global->location->variable->is_static || !emitter_id(emitter, global))
            continue;
        const DebugVariable *variable = global->location->variable;
        uint32_t scope = debug_recall(&writer->shared, variable->scope);
        scope = scope ? scope : debug_recall(&writer->first_bodies, variable->scope);
        uint32_t type = debug_type(writer, stored_type(writer, global));
        uint32_t source = debug_source(writer, variable->file);
        DEBUG_DECLARE(writer, DebugGlobalVariable, TEXT(variable->name), ID(type), ID(source), NUMBER(variable->line),
                      NUMBER(0), ID(scope ? scope : writer->unit), TEXT(""), ID(emitter_id(emitter, global)),
                      NUMBER(DEBUG_INFO(FlagIsDefinition) | (variable->scope ? DEBUG_INFO(FlagIsLocal) : 0)));
    }
}
