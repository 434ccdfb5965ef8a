/* Finds the private arrays that only ever hold constants, and makes each a global with an initialiser.
 *
 * clang fills such a table, like `const float weights[] = { ... }` in a function, each time it comes into scope.
 * OpenCL's drivers see through that, and Vulkan's do not. A variable qualifies if one block writes it, with constants
 * alone and no read between the writes: any read then finds either the whole table or what the program never set. */
#include <string.h>

#include "backend/passes.h"

enum { LARGEST_ASSEMBLED = 1 << 16 }; /* bytes, of a table that is written piece by piece */

/* A variable, or what a parameter points to. */
typedef struct Table {
    IrValues writes;
    bool is_read, read_since_write, escapes;
} Table;

/* The note of a pointer into one. */
typedef struct Position {
    Table *table;
    uint64_t offset;
    bool is_known;
} Position;

static Position *position_of(const IrModule *module, const IrValue *user, uint32_t index)
{
    return ir_note(module, ir_operand(user, index));
}

static void set_position(IrModule *module, IrValue *pointer, Position position)
{
    ir_set_note(module, pointer, arena_copy(module->arena, &position, sizeof position));
}

static void add_table(IrModule *module, IrValue *pointer)
{
    set_position(module, pointer, (Position){ .table = ARENA_NEW(module->arena, Table), .is_known = true });
}

static void add_write(IrModule *module, const Position *position, IrValue *inst)
{
    Table *table = position->table;
    table->escapes |= !position->is_known || table->read_since_write ||
                      (table->writes.count && table->writes.items[0]->block != inst->block);
    VEC_PUSH(module->arena, &table->writes, inst);
}

static bool only_reads(const IrModule *module, const IrValue *call, uint32_t index)
{
    const Position *position = ir_note(module, ir_callee(call)->parameters.items[index - 1]);
    return position && !position->table->escapes && !position->table->writes.count;
}

/* Returns whether it understands what inst does with this operand. */
static bool follow(IrModule *module, IrValue *inst, uint32_t index, Position position)
{
    bool copies = inst->op == SpvOpCopyMemorySized || inst->op == IR_MEMMOVE;
    if (inst->flags & IR_VOLATILE)
        return false;
    if (inst->op == SpvOpLoad || (copies && index == 1) ||
        (inst->op == SpvOpFunctionCall && only_reads(module, inst, index))) {
        position.table->is_read = true;
        position.table->read_since_write = position.table->writes.count > 0;
    } else if (!index && (copies || inst->op == SpvOpStore || inst->op == IR_MEMSET)) {
        add_write(module, &position, inst);
    } else if (inst->op == IR_OFFSET && inst->type->kind == IR_TYPE_POINTER) {
        position.is_known &= ir_operand(inst, 1)->op == SpvOpConstant;
        if (position.is_known)
            position.offset += (uint64_t)ir_signed_value(ir_operand(inst, 1)) * inst->element->size;
        set_position(module, inst, position);
    } else if (inst->op == SpvOpPtrCastToGeneric || inst->op == SpvOpGenericCastToPtr) {
        set_position(module, inst, position);
    } else {
        return false;
    }
    return true;
}

static void follow_operands(IrModule *module, IrValue *inst)
{
    for (uint32_t i = 0; i < inst->operand_count; i++) {
        const Position *position = position_of(module, inst, i);
        if (position && !follow(module, inst, i, *position))
            position->table->escapes = true;
    }
}

/* The initialiser that a write copies whole, or NULL. */
static IrValue *copied_constant(const IrValue *write, const IrType *element)
{
    const IrValue *source = ir_operand(write, 1);
    uint64_t size = 0;
    if (write->op != SpvOpCopyMemorySized || source->op != IR_GLOBAL || !source->operand_count ||
        (source->flags & (IR_NO_WRITE | IR_EXTERNALLY_INITIALISED)) != IR_NO_WRITE ||
        !ir_match_int(ir_operand(write, 2), &size) || size != element->size || size != source->element->size)
        return NULL;
    return ir_operand(source, 0);
}

/* Does the write to `bytes`, if it is one of a constant within the table. */
static bool replay(IrModule *module, const IrValue *write, uint8_t *bytes, uint64_t table_size)
{
    IrValue *value = ir_operand(write, 1);
    IrTypeKind kind = ir_type_scalar(value->type)->kind;
    uint64_t offset = position_of(module, write, 0)->offset, size = 0, byte = 0;
    if (!ir_is_constant(value) || (kind != IR_TYPE_INT && kind != IR_TYPE_FLOAT))
        return false;
    if (write->op == SpvOpStore)
        size = ir_type_stored_size(value->type);
    else if (!ir_match_int(value, &byte) || !ir_match_int(ir_operand(write, 2), &size))
        return false;
    if (offset > table_size || size > table_size - offset)
        return false;
    memset(bytes + offset, (int)byte, size);
    if (write->op == SpvOpStore && (value->op == SpvOpConstant || value->op == SpvOpConstantComposite))
        ir_constant_store(module, value, bytes + offset);
    return true;
}

/* An array of bytes with what the writes leave, or NULL. */
static IrValue *assemble(IrModule *module, const Table *table, uint64_t size)
{
    if (!size || size > LARGEST_ASSEMBLED)
        return NULL;
    uint8_t *bytes = arena_alloc(module->arena, size);
    VEC_EACH(i, &table->writes)
        if (!replay(module, table->writes.items[i], bytes, size))
            return NULL;
    const IrType *byte = ir_type_int(module, 8);
    IrValue **members = ARENA_ARRAY(module->arena, IrValue *, size);
    for (uint64_t i = 0; i < size; i++)
        members[i] = ir_int(module, byte, bytes[i]);
    return ir_constant_composite(module, ir_type_array(module, byte, size), members);
}

/* `globals` holds those made so far, by initialiser. */
static void hoist(IrModule *module, Map *globals, IrValue *variable)
{
    const Table *table = ((Position *)ir_note(module, variable))->table;
    if (table->escapes || !table->is_read || !table->writes.count)
        return;
    IrValue *contents = table->writes.count == 1 ? copied_constant(table->writes.items[0], variable->element) : NULL;
    contents = contents ? contents : assemble(module, table, variable->element->size);
    if (!contents)
        return;
    IrValue *global = map_get(globals, contents->id);
    if (!global) {
        global = ir_global_new(module, SpvStorageClassFunction, contents->type, contents, "table");
        global->flags |= IR_NO_WRITE;
        map_set(module->arena, globals, contents->id, global);
    }
    if (variable->align > global->align)
        global->align = variable->align;
    VEC_EACH(i, &table->writes)
        ir_remove(table->writes.items[i]);
    ir_replace(variable, global);
}

static void visit_function(IrFunction *function, Map *globals)
{
    IrModule *module = function->module;
    IrValues variables = { 0 };
    bool has_pointers = false;
    VEC_EACH(i, &function->parameters)
        if (!function->kernel && ir_may_point_to_private(function->parameters.items[i])) {
            add_table(module, function->parameters.items[i]);
            has_pointers = true;
        }
    IR_EACH_INST(inst, function->first)
        if (inst->op == SpvOpVariable && !inst->type->element && !inst->operand_count) {
            add_table(module, inst);
            VEC_PUSH(module->arena, &variables, inst);
        }
    if (!has_pointers && !variables.count)
        return;
    ir_analyse_flow(function);
    IR_EACH_FUNCTION_INST(inst, function)
        if (inst->op != SpvOpPhi)
            follow_operands(module, inst);
    IR_EACH_BLOCK(block, function)
        IR_EACH_PHI(phi, block)
            follow_operands(module, phi);
    VEC_EACH(i, &variables)
        hoist(module, globals, variables.items[i]);
}

void opt_tables(IrModule *module)
{
    if (!module->options->optimise)
        return;
    IrFunctions callees_first = ir_call_order(module, module->functions.items, module->functions.count);
    Map globals = { 0 };
    ir_clear_notes(module);
    VEC_EACH(i, &callees_first)
        visit_function(callees_first.items[i], &globals);
    ir_clear_notes(module);
}
