#include "backend/vulkan/literals.h"

#include "backend/opt/subvalues.h"
#include "backend/vulkan/interface.h"

enum { MOST_PLACES = 1024, LONGEST_STRING = 65000 };

/* Finds the byte at `offset` of a constant, if a char lies there. */
static bool constant_char(IrModule *module, IrValue *constant, uint64_t offset, char *result)
{
    while (ir_is_constant(constant) && ir_type_is_aggregate(constant->type) && offset < constant->type->size) {
        uint32_t member = subvalue_member_at(constant->type, offset);
        offset -= ir_type_member_offset(constant->type, member);
        constant = ir_constant_member(module, constant, member);
    }
    uint64_t value = 0;
    if (offset != 0 || constant->type != ir_type_int(module, 8) || !ir_match_int(constant, &value))
        return false;
    *result = (char)value;
    return true;
}

/* The text at `offset` of a constant global, or NULL. */
static const char *read_string(IrModule *module, const IrValue *global, uint64_t offset)
{
    Text text = { .arena = module->arena };
    char next = 0;
    while (text.length < LONGEST_STRING && constant_char(module, ir_operand(global, 0), offset++, &next)) {
        if (next == '\0')
            return text_string(&text);
        text_append(&text, &next, 1);
    }
    return NULL;
}

/* An address is `offset` bytes from its base, and any multiple of `stride` more. */
typedef struct Place {
    IrValue *base;
    int64_t offset;
    uint64_t stride;
} Place;

static Place place_of(IrValue *pointer)
{
    Place place = { pointer };
    for (; place.base->op == IR_OFFSET; place.base = ir_operand(place.base, 0)) {
        uint64_t size = place.base->element->size;
        if (ir_is_constant(ir_operand(place.base, 1))) {
            place.offset += (int64_t)((uint64_t)ir_signed_value(ir_operand(place.base, 1)) * size);
            continue;
        }
        while (size) {
            uint64_t remainder = place.stride % size;
            place.stride = size;
            size = remainder;
        }
    }
    return place;
}

/* Returns false if there is no string, or if there could be too many. */
static bool add_strings(IrModule *module, Place place, Literals *literals)
{
    IrValue *global = place.base;
    if (global->op != IR_GLOBAL || global->type->space != SpvStorageClassUniformConstant || !global->operand_count ||
        (place.stride && global->element->size / place.stride > MOST_PLACES))
        return false;
    uint32_t before = literals->list.count;
    int64_t stride = (int64_t)place.stride;
    uint64_t first = (uint64_t)(stride ? (place.offset % stride + stride) % stride : place.offset);
    for (uint64_t at = first; at < global->element->size; at += stride ? place.stride : global->element->size) {
        Literal literal = { global, at, read_string(module, global, at) };
        if (literal.text)
            VEC_PUSH(module->arena, &literals->list, literal);
    }
    return literals->list.count > before;
}

/* ---- Pointers that come from memory, a caller or a callee ---- */

static void add_taken(IrModule *module, IrValue *value, Literals *taken, Map *seen)
{
    if (!value->type || map_get(seen, MAP_KEY(value)))
        return;
    if (!value->block && value->op == SpvOpConstantComposite && value->type->kind != IR_TYPE_VECTOR) {
        map_set(module->arena, seen, MAP_KEY(value), value);
        for (uint32_t i = 0; i < value->operand_count; i++)
            add_taken(module, ir_operand(value, i), taken, seen);
    } else if (value->type->kind == IR_TYPE_POINTER && value->type->space == SpvStorageClassUniformConstant) {
        map_set(module->arena, seen, MAP_KEY(value), value);
        IrValues origins = vulkan_origins(module, value);
        VEC_EACH(i, &origins)
            add_strings(module, place_of(origins.items[i]), taken);
    }
}

/* The strings whose addresses the program stores, passes or returns. */
static void find_taken(IrModule *module, Literals *taken)
{
    Map seen = { 0 };
    VEC_EACH(i, &module->globals)
        if (module->globals.items[i]->operand_count)
            add_taken(module, ir_operand(module->globals.items[i], 0), taken, &seen);
    IR_EACH_FUNCTION(function, module)
        IR_EACH_FUNCTION_INST(inst, function) {
            bool all =
                inst->op == SpvOpReturnValue || inst->op == SpvOpCompositeConstruct || inst->op == SpvOpCompositeInsert;
            if (all || inst->op == SpvOpStore || inst->op == SpvOpFunctionCall)
                for (uint32_t i = !all; i < inst->operand_count; i++)
                    add_taken(module, ir_operand(inst, i), taken, &seen);
        }
    taken->is_complete = true;
}

static bool is_handed_over(const IrValue *call, Place place)
{
    if (place.offset || place.stride)
        return false;
    return place.base->op == SpvOpFunctionParameter ? !call->block->function->kernel : place.base->block != NULL;
}

Literals literals_find(const IrValue *call, IrValue *pointer, Literals *taken)
{
    IrModule *module = call->block->function->module;
    IrValues origins = vulkan_origins(module, pointer);
    Literals literals = { .is_complete = true };
    bool found = pointer->type->space == SpvStorageClassUniformConstant;
    VEC_EACH(i, &origins) {
        Place place = place_of(origins.items[i]);
        if (is_handed_over(call, place))
            literals.is_complete = false;
        else
            found &= add_strings(module, place, &literals);
    }
    if (!literals.is_complete && !taken->is_complete)
        find_taken(module, taken);
    for (uint32_t i = 0; !literals.is_complete && i < taken->list.count; i++)
        VEC_PUSH(module->arena, &literals.list, taken->list.items[i]);
    if (!found || !literals.list.count)
        ir_error(module, call, "the format of printf, and its arguments for %%s, must be string literals");
    return literals;
}
