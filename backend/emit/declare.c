/* Writes types, constants and global variables, each when first needed. */
#include "backend/emit/emitter.h"
#include "spirv/interface.h"
#include "spirv/numbers.h"

enum { MAX_STRUCT_MEMBERS = 16383, BFLOAT16_ENCODING = 0 };

/* Ends the gathered instruction, whose result id at `id_index` is still 0, unless an equal one was written before. */
static uint32_t end_shared(Emitter *emitter, Section section, uint32_t opcode, uint32_t id_index)
{
    Words *words = &emitter->pending;
    words->items[id_index] = opcode;
    void **slot =
        map_slot_bytes(emitter->module->arena, &emitter->shared_ids, words->items, words->count * sizeof(uint32_t));
    if (!*slot) {
        words->items[id_index] = emitter_new_id(emitter);
        *slot = arena_copy(emitter->module->arena, &words->items[id_index], sizeof(uint32_t));
        write_end(emitter, section, opcode);
    }
    words->count = 0;
    return *(uint32_t *)*slot;
}

/* What does not fit one instruction goes into further ones, if the target has them. */
static void end_long(Emitter *emitter, uint32_t opcode, uint32_t continued)
{
    Words words = emitter->pending;
    emitter->pending.count = 0;
    if (words.count >= MAX_INSTRUCTION_WORDS)
        require_entry(emitter, GRAMMAR_CORE, continued);
    for (uint32_t at = 0; at < words.count; at += MAX_INSTRUCTION_WORDS - 1) {
        uint32_t count = words.count - at < MAX_INSTRUCTION_WORDS ? words.count - at : MAX_INSTRUCTION_WORDS - 1;
        write_instruction(emitter, SECTION_DECLARATIONS, at ? continued : opcode, words.items + at, count);
    }
}

static uint32_t declare_array(Emitter *emitter, const IrType *type)
{
    uint32_t element = declare_type(emitter, type->element);
    IrValue *length = type->length || !type->count ? type->length : ir_u32(emitter->module, type->count);
    uint32_t length_id = length ? declare_value(emitter, length) : 0;
    uint32_t id = emitter_new_id(emitter);
    if (length)
        WRITE(emitter, SECTION_DECLARATIONS, SpvOpTypeArray, id, element, length_id);
    else if (!type->laid_out) /* a value of no elements, which no array can be */
        WRITE(emitter, SECTION_DECLARATIONS, SpvOpTypeStruct, id);
    else
        WRITE(emitter, SECTION_DECLARATIONS, SpvOpTypeRuntimeArray, id, element);
    if (type->laid_out)
        decorate_word(emitter, id, SpvDecorationArrayStride, (uint32_t)type->element->size);
    return id;
}

static uint32_t declare_struct(Emitter *emitter, const IrType *type)
{
    if (type->count > MAX_STRUCT_MEMBERS)
        ir_error(emitter->module, emitter->at, "a struct is past SPIR-V's limit of %d members", MAX_STRUCT_MEMBERS);
    for (uint32_t i = 0; i < type->count; i++)
        declare_type(emitter, type->members[i]);
    uint32_t id = emitter_new_id(emitter);
    write_word(emitter, id);
    for (uint32_t i = 0; i < type->count; i++)
        write_word(emitter, emitter->type_ids.items[type->members[i]->index]);
    write_end(emitter, SECTION_DECLARATIONS, SpvOpTypeStruct);
    if (type->laid_out) {
        decorate_flag(emitter, id, SpvDecorationBlock);
        for (uint32_t i = 0; i < type->count; i++)
            WRITE(emitter, SECTION_DECORATIONS, SpvOpMemberDecorate, id, i, SpvDecorationOffset,
                  (uint32_t)type->offsets[i]);
    } else if (type->packed && !emitter->vulkan) {
        decorate_flag(emitter, id, SpvDecorationCPacked);
    }
    return id;
}

/* The result's type comes first. */
static uint32_t declare_signature(Emitter *emitter, const IrType *const *types, uint32_t count)
{
    if (count - 1 > SPV_MAX_PARAMETERS)
        ir_error(emitter->module, emitter->at, "a function is past SPIR-V's limit of %d parameters",
                 SPV_MAX_PARAMETERS);
    for (uint32_t i = 0; i < count; i++)
        declare_type(emitter, types[i]);
    write_word(emitter, 0);
    for (uint32_t i = 0; i < count; i++)
        write_word(emitter, declare_type(emitter, types[i]));
    return end_shared(emitter, SECTION_DECLARATIONS, SpvOpTypeFunction, 0);
}

/* Some types, such as a cooperative matrix, take their numbers as constants. */
static uint32_t declare_opaque(Emitter *emitter, const IrType *type)
{
    if (type->opcode == SpvOpTypeFunction)
        return declare_signature(emitter, type->element->members, type->element->count);
    const GrammarEntry *entry = grammar_find(GRAMMAR_CORE, type->opcode);
    uint32_t *words = ARENA_ARRAY(emitter->module->arena, uint32_t, type->count + 2);
    uint32_t count = 1;
    if (type->element)
        words[count++] = declare_type(emitter, type->element);
    for (uint32_t i = 0; i < type->count; i++, count++) {
        bool is_id =
            count <= entry->operand_count && grammar_category(grammar_operands(entry)[count - 1].kind) == GRAMMAR_ID;
        words[count] = is_id ? declare_value(emitter, ir_u32(emitter->module, type->literals[i])) : type->literals[i];
    }
    words[0] = emitter_new_id(emitter);
    write_instruction(emitter, SECTION_DECLARATIONS, type->opcode, words, count);
    return words[0];
}

static uint32_t declare_simple(Emitter *emitter, const IrType *type)
{
    if (type->kind == IR_TYPE_POINTER && !type->element)
        ir_fault(emitter->module, emitter->at, "a pointer has no pointee");
    uint32_t element = type->element ? declare_type(emitter, type->element) : 0;
    uint32_t id = emitter_new_id(emitter);
    if (type->kind == IR_TYPE_INT)
        WRITE(emitter, SECTION_DECLARATIONS, SpvOpTypeInt, id, type->bits, 0);
    else if (type->kind == IR_TYPE_FLOAT && type->brain)
        WRITE(emitter, SECTION_DECLARATIONS, SpvOpTypeFloat, id, type->bits, BFLOAT16_ENCODING);
    else if (type->kind == IR_TYPE_FLOAT)
        WRITE(emitter, SECTION_DECLARATIONS, SpvOpTypeFloat, id, type->bits);
    else if (type->kind == IR_TYPE_VECTOR)
        WRITE(emitter, SECTION_DECLARATIONS, SpvOpTypeVector, id, element, type->count);
    else if (type->kind == IR_TYPE_POINTER)
        WRITE(emitter, SECTION_DECLARATIONS, SpvOpTypePointer, id, type->space, element);
    else
        WRITE(emitter, SECTION_DECLARATIONS, type->kind == IR_TYPE_BOOL ? SpvOpTypeBool : SpvOpTypeVoid, id);
    return id;
}

uint32_t declare_type(Emitter *emitter, const IrType *type)
{
    while (emitter->type_ids.count <= type->index)
        VEC_PUSH(emitter->module->arena, &emitter->type_ids, 0);
    uint32_t id = emitter->type_ids.items[type->index];
    if (id)
        return id;
    require_type(emitter, type);
    if (type->kind == IR_TYPE_ARRAY)
        id = declare_array(emitter, type);
    else if (type->kind == IR_TYPE_STRUCT)
        id = declare_struct(emitter, type);
    else
        id = type->kind == IR_TYPE_OPAQUE ? declare_opaque(emitter, type) : declare_simple(emitter, type);
    return emitter->type_ids.items[type->index] = id;
}

uint32_t declare_function_type(Emitter *emitter, const IrFunction *function)
{
    const IrType **types = ARENA_ARRAY(emitter->module->arena, const IrType *, function->parameters.count + 1);
    types[0] = function->value.type;
    VEC_EACH(i, &function->parameters)
        types[i + 1] = function->parameters.items[i]->type;
    return declare_signature(emitter, types, function->parameters.count + 1);
}

/* The words are a domain's number and a scope's, for each scope in the list. The numbers only tell them apart. */
uint32_t declare_alias_scopes(Emitter *emitter, const IrAnnotation *list)
{
    Arena *arena = emitter->module->arena;
    uint32_t *scopes = ARENA_ARRAY(arena, uint32_t, list->count / 2);
    require_entry(emitter, GRAMMAR_CORE, SpvOpAliasScopeListDeclINTEL);
    for (uint32_t i = 0, parent = 0; i < list->count; i++) {
        uint32_t *id = map_get(&emitter->alias_ids, list->words[i]);
        if (!id) {
            id = arena_copy(arena, &(uint32_t){ emitter_new_id(emitter) }, sizeof *id);
            map_set(arena, &emitter->alias_ids, list->words[i], id);
            write_instruction(emitter, SECTION_ALIAS_SCOPES,
                              i % 2 ? SpvOpAliasScopeDeclINTEL : SpvOpAliasDomainDeclINTEL, (uint32_t[]){ *id, parent },
                              1 + i % 2);
        }
        scopes[i / 2] = parent = *id;
    }
    write_word(emitter, 0);
    for (uint32_t i = 0; i < list->count / 2; i++)
        write_word(emitter, scopes[i]);
    return end_shared(emitter, SECTION_ALIAS_SCOPES, SpvOpAliasScopeListDeclINTEL, 0);
}

/* Each version of the set only adds instructions, so a module names the earliest that it can. */
static bool needs_reflection_6(const IrModule *module, IrOp op)
{
    if (ir_op_set(op) != IR_SET_REFLECTION)
        return false;
    VEC_EACH(i, &module->trailers)
        if (module->trailers.items[i]->op == IR_REFLECTION_BASE + SPV_REFLECTION_NORMALIZED_SAMPLER_MASK)
            return true;
    return false;
}

uint32_t declare_instruction_set(Emitter *emitter, IrOp op)
{
    static const char names[INSTRUCTION_SETS][32] = { "OpenCL.std", "GLSL.std.450", "NonSemantic.ClspvReflection.5",
                                                      INTERFACE_INSTRUCTION_SET };
    uint32_t set = ir_op_set(op) - IR_SET_OPENCL;
    if (!emitter->instruction_sets[set]) {
        if (emitter->vulkan == (ir_op_set(op) == IR_SET_OPENCL))
            ir_fault(emitter->module, emitter->at, "no pass lowered this %s instruction", names[set]);
        if (ir_op_is_reflection(op))
            require_extension(emitter, EXTENSION_NAME(SPV_KHR_non_semantic_info), "reflection");
        write_word(emitter, emitter->instruction_sets[set] = emitter_new_id(emitter));
        write_string(emitter, needs_reflection_6(emitter->module, op) ? "NonSemantic.ClspvReflection.6" : names[set]);
        write_end(emitter, SECTION_IMPORTS, SpvOpExtInstImport);
    }
    return emitter->instruction_sets[set];
}

bool declare_is_hoisted(const IrValue *inst)
{
    return inst->op == SpvOpConstantSampler || inst->op == SpvOpConstantFunctionPointerINTEL;
}

static bool is_specialised(const IrValue *value)
{
    if (value->op != SpvOpConstantComposite)
        return !ir_is_constant(value);
    for (uint32_t i = 0; i < value->operand_count; i++)
        if (is_specialised(ir_operand(value, i)))
            return true;
    return false;
}

static void end_scalar(Emitter *emitter, const IrValue *value)
{
    if (value->type->kind != IR_TYPE_BOOL) {
        write_scalar(emitter, value);
        write_end(emitter, SECTION_DECLARATIONS, value->op);
        return;
    }
    uint32_t when_true = value->op == SpvOpConstant ? SpvOpConstantTrue : SpvOpSpecConstantTrue;
    write_end(emitter, SECTION_DECLARATIONS, value->words[0] ? when_true : when_true + 1);
}

/* Its operands are declared. */
static void write_value(Emitter *emitter, IrValue *value)
{
    if (value->op == IR_STRING) {
        emitter_set_id(emitter, value, emitter_new_id(emitter));
        write_word(emitter, emitter_id(emitter, value));
        write_string(emitter, value->name);
        write_end(emitter, SECTION_STRINGS, SpvOpString);
        return;
    }
    require_instruction(emitter, value);
    write_word(emitter, declare_type(emitter, value->type));
    if (declare_is_hoisted(value)) {
        write_word(emitter, 0);
        write_operands(emitter, value, 0);
        emitter_set_id(emitter, value, end_shared(emitter, SECTION_DECLARATIONS, value->op, 1));
        return;
    }
    emitter_set_id(emitter, value, emitter_new_id(emitter));
    write_word(emitter, emitter_id(emitter, value));
    switch (value->op) {
    case SpvOpConstant:
    case SpvOpSpecConstant:
        end_scalar(emitter, value);
        break;
    case SpvOpConstantComposite:
        write_operands(emitter, value, 0);
        end_long(emitter, is_specialised(value) ? SpvOpSpecConstantComposite : value->op,
                 is_specialised(value) ? SpvOpSpecConstantCompositeContinuedINTEL
                                       : SpvOpConstantCompositeContinuedINTEL);
        break;
    case SpvOpConstantNull:
        /* There is no null image or sampler, and nothing can be done with one. */
        write_end(emitter, SECTION_DECLARATIONS,
                  opcode_kind(value->type->opcode) == OPCODE_HANDLE_TYPE ? SpvOpUndef : value->op);
        break;
    case SpvOpUndef:
    case SpvOpSpecConstantComposite:
        write_operands(emitter, value, 0);
        write_end(emitter, SECTION_DECLARATIONS, value->op);
        break;
    default:
        write_word(emitter, value->op == IR_GLOBAL ? value->type->space : value->op);
        write_operands(emitter, value, 0);
        write_end(emitter, SECTION_DECLARATIONS, value->op == IR_GLOBAL ? SpvOpVariable : SpvOpSpecConstantOp);
    }
    decorate_value(emitter, value);
}

/* The id of what is on the stack of declare_value(), where `mark` counts the operands that are done. */
static const uint32_t in_progress = UINT32_MAX;

static void push_undeclared(Emitter *emitter, IrValues *stack, IrValue *value)
{
    if (emitter_id(emitter, value) == in_progress)
        ir_error(emitter->module, emitter->at,
                 "an initialiser leads back to its own variable, which SPIR-V cannot express");
    if (value->op == IR_LITERAL || emitter_id(emitter, value))
        return;
    if (!value->operand_count) {
        write_value(emitter, value);
        return;
    }
    emitter_set_id(emitter, value, in_progress);
    value->mark = 0;
    VEC_PUSH(emitter->module->arena, stack, value);
}

/* Globals may point to each other in a chain of any length, hence the stack. */
uint32_t declare_value(Emitter *emitter, IrValue *value)
{
    IrValues stack = { 0 };
    push_undeclared(emitter, &stack, value);
    while (stack.count) {
        IrValue *top = VEC_LAST(&stack);
        if (top->mark < top->operand_count)
            push_undeclared(emitter, &stack, ir_operand(top, top->mark++));
        else
            write_value(emitter, VEC_POP(&stack));
    }
    return emitter_id(emitter, value);
}
