/* The machinery of the three legalisers; see parts.h. */
#include "backend/lower/parts.h"
#include "spirv/numbers.h"

enum {
    MAX_PARTS = 1 << 20,
};

/* How a function takes its illegal parameters. Several parts of a result always come back in one flat struct. */
typedef enum Passing {
    PASS_SPREAD, /* a parameter for each part */
    PASS_PACKED, /* in flat structs, since there would be too many */
    PASS_WHOLE,  /* unchanged, and the result too: another module, or a call through a pointer, relies on it */
} Passing;

/* ---- Types ---- */

static void append_member_parts(Splitter *s, Shape *shape, const IrType *member)
{
    const Shape *inner = parts_shape(s, member);
    if (shape->parts.count + inner->parts.count > MAX_PARTS)
        ir_error(s->module, s->b.before, "a value has more than %d members", MAX_PARTS);
    VEC_EACH(i, &inner->parts)
        VEC_PUSH(s->module->arena, &shape->parts, inner->parts.items[i]);
}

static bool aggregate_is_legal(Splitter *s, const IrType *type)
{
    if (s->rules->splits_aggregates)
        return false;
    if (type->kind == IR_TYPE_ARRAY)
        return parts_shape(s, type->element)->legal;
    for (uint32_t i = 0; i < type->count; i++)
        if (!parts_shape(s, type->members[i])->legal)
            return false;
    return true;
}

static Shape *make_shape(Splitter *s, const IrType *type)
{
    Arena *arena = s->module->arena;
    Shape *shape = ARENA_NEW(arena, Shape);
    if (!ir_type_is_aggregate(type)) {
        if (s->rules->divide_type)
            s->rules->divide_type(s, type, shape);
        shape->legal = shape->parts.count == 0;
    } else {
        shape->legal = aggregate_is_legal(s, type);
        if (!shape->legal && type->kind == IR_TYPE_STRUCT)
            shape->first_parts = ARENA_ARRAY(arena, uint32_t, type->count);
        for (uint32_t i = 0; !shape->legal && i < type->count; i++) {
            if (shape->first_parts)
                shape->first_parts[i] = shape->parts.count;
            append_member_parts(s, shape, ir_type_member(type, i));
        }
    }
    if (shape->legal)
        VEC_PUSH(arena, &shape->parts, type);
    return shape;
}

const Shape *parts_shape(Splitter *s, const IrType *type)
{
    while (s->shapes.count <= type->index)
        VEC_PUSH(s->module->arena, &s->shapes, NULL);
    if (!s->shapes.items[type->index]) {
        const Shape *shape = make_shape(s, type);
        s->shapes.items[type->index] = shape;
    }
    return s->shapes.items[type->index];
}

static inline bool is_legal(Splitter *s, const IrType *type)
{
    const Shape *shape = type->index < s->shapes.count ? s->shapes.items[type->index] : NULL;
    return (shape ? shape : parts_shape(s, type))->legal;
}

/* Literals have no type, and a function's is that of its result. */
static inline bool is_split(Splitter *s, const IrValue *value)
{
    return value->type && value->op != SpvOpFunction && !is_legal(s, value->type);
}

/* ---- Values ---- */

IrValues parts_new(Splitter *s, uint32_t count)
{
    return (IrValues){ ARENA_ARRAY(s->module->arena, IrValue *, count), count, count };
}

static void append_parts(Splitter *s, IrValues *list, IrValues parts)
{
    VEC_EACH(i, &parts)
        VEC_PUSH(s->module->arena, list, parts.items[i]);
}

static void remember(Splitter *s, IrValue *value, IrValues parts)
{
    ir_set_note(s->module, value, arena_copy(s->module->arena, &parts, sizeof parts));
}

static IrValues split_constant(Splitter *s, IrValue *constant)
{
    const Shape *shape = parts_shape(s, constant->type);
    bool undefined = constant->op == SpvOpUndef;
    if (undefined || ir_is_zero(constant)) {
        IrValues parts = parts_new(s, shape->parts.count);
        VEC_EACH(i, &parts)
            parts.items[i] = (undefined ? ir_undef : ir_zero)(s->module, shape->parts.items[i]);
        return parts;
    }
    if (ir_type_is_aggregate(constant->type)) {
        IrValues parts = { 0 };
        for (uint32_t i = 0; i < constant->type->count; i++)
            append_parts(s, &parts, parts_of(s, ir_constant_member(s->module, constant, i)));
        return parts;
    }
    IrValues parts = parts_new(s, shape->parts.count);
    s->rules->divide_constant(s, constant, shape, parts.items);
    return parts;
}

IrValues parts_of(Splitter *s, IrValue *value)
{
    if (!is_split(s, value)) {
        IrValues itself = parts_new(s, 1);
        itself.items[0] = value;
        return itself;
    }
    const IrValues *known = ir_note(s->module, value);
    if (known)
        return *known;
    if (!ir_is_constant(value))
        ir_error(s->module, s->b.before, "%s of type %s is not available on this target", ir_op_name(value->op),
                 ir_type_name(s->module, value->type));
    IrValues parts = split_constant(s, value);
    remember(s, value, parts);
    return parts;
}

void parts_define(Splitter *s, IrValue *inst, IrValues parts)
{
    if (inst->type->kind != IR_TYPE_VOID && is_legal(s, inst->type)) {
        ir_replace(inst, parts.items[0]);
        return;
    }
    remember(s, inst, parts);
    ir_remove(inst);
}

void parts_define_one(Splitter *s, IrValue *inst, IrValue *part)
{
    IrValues parts = parts_new(s, 1);
    parts.items[0] = part;
    parts_define(s, inst, parts);
}

/* ---- Memory ---- */

static IrValue *access_part(Splitter *s, const IrValue *access, const IrType *type, IrValue *stored, uint64_t offset)
{
    IrValue *operands[] = { ir_operand(access, 0), stored };
    if (offset)
        operands[0] = ir_build_offset_bytes(&s->b, operands[0], (int64_t)offset);
    const IrType *whole = stored ? ir_operand(access, 1)->type : access->type;
    IrValue *part = ir_build_like(&s->b, access, type, operands, stored ? 2 : 1);
    part->align = ir_align_at(access->align ? access->align : whole->align, offset);
    return part;
}

IrValue *parts_load(Splitter *s, const IrValue *access, const IrType *type, uint64_t offset)
{
    return access_part(s, access, type, NULL, offset);
}

void parts_store(Splitter *s, const IrValue *access, IrValue *part, uint64_t offset)
{
    access_part(s, access, access->type, part, offset);
}

/* ---- Aggregates ---- */

/* Consumes parts from *next. */
static IrValue *join(Splitter *s, const IrType *type, IrValue ***next)
{
    if (!ir_type_is_aggregate(type))
        return *(*next)++;
    IrValues members = parts_new(s, type->count);
    VEC_EACH(i, &members)
        members.items[i] = join(s, ir_type_member(type, i), next);
    return ir_build_construct(&s->b, type, members.items);
}

static void take_apart(Splitter *s, IrValue *whole, IrValues *parts)
{
    if (!ir_type_is_aggregate(whole->type)) {
        VEC_PUSH(s->module->arena, parts, whole);
        return;
    }
    for (uint32_t i = 0; i < whole->type->count; i++)
        take_apart(s, ir_build_extract(&s->b, whole, i), parts);
}

static void remember_leaves(Splitter *s, IrValue *whole)
{
    IrValues parts = { 0 };
    take_apart(s, whole, &parts);
    remember(s, whole, parts);
}

void parts_keep_whole(Splitter *s, IrValue *inst)
{
    for (uint32_t i = 0; i < inst->operand_count; i++) {
        IrValue *operand = ir_operand(inst, i);
        if (is_split(s, operand) && !ir_is_constant(operand)) {
            IrValue **next = parts_of(s, operand).items;
            inst->operands[i] = join(s, operand->type, &next);
        }
    }
    if (is_split(s, inst)) {
        s->b = ir_builder_after(inst);
        remember_leaves(s, inst);
    }
}

/* Where the parts start of the member that inst's literals name, from operand `first` on. */
static uint32_t locate_member(Splitter *s, const IrValue *inst, const IrType *type, uint32_t first)
{
    uint32_t start = 0;
    for (uint32_t i = first; i < inst->operand_count; i++) {
        const Shape *shape = parts_shape(s, type);
        if (shape->legal || !ir_type_is_aggregate(type))
            ir_fault(s->module, inst, "an index leads into a part");
        uint32_t index = (uint32_t)ir_operand(inst, i)->words[0];
        type = ir_type_member(type, index);
        start += shape->first_parts ? shape->first_parts[index] : index * parts_shape(s, type)->parts.count;
    }
    return start;
}

static void lower_member_extract(Splitter *s, IrValue *inst)
{
    IrValue *whole = ir_operand(inst, 0);
    uint32_t count = parts_shape(s, inst->type)->parts.count;
    IrValues parts = { 0 };
    if (count)
        parts = (IrValues){ parts_of(s, whole).items + locate_member(s, inst, whole->type, 1), count, count };
    parts_define(s, inst, parts);
}

static void lower_member_insert(Splitter *s, IrValue *inst)
{
    IrValues member = parts_of(s, ir_operand(inst, 0));
    IrValues parts = { 0 };
    append_parts(s, &parts, parts_of(s, ir_operand(inst, 1)));
    uint32_t start = locate_member(s, inst, inst->type, 2);
    VEC_EACH(i, &member)
        parts.items[start + i] = member.items[i];
    parts_define(s, inst, parts);
}

static void lower_concatenation(Splitter *s, IrValue *inst)
{
    IrValues parts = { 0 };
    for (uint32_t i = 0; i < inst->operand_count; i++)
        append_parts(s, &parts, parts_of(s, ir_operand(inst, i)));
    parts_define(s, inst, parts);
}

/* ---- Functions ---- */

/* The one type that carries all the parts of `type`. */
static const IrType *packed_type(Splitter *s, const IrType *type)
{
    const Shape *shape = parts_shape(s, type);
    if (shape->parts.count <= 1)
        return shape->parts.count ? shape->parts.items[0] : ir_type_void(s->module);
    return ir_type_struct(s->module, shape->parts.items, shape->parts.count, false);
}

/* NULL if the value has no parts. */
static IrValue *pack(Splitter *s, IrValue *value)
{
    IrValues parts = parts_of(s, value);
    if (parts.count <= 1)
        return parts.count ? parts.items[0] : NULL;
    return ir_build_construct(&s->b, packed_type(s, value->type), parts.items);
}

static IrValues unpack(Splitter *s, IrValue *packed, const IrType *type)
{
    IrValues parts = parts_new(s, parts_shape(s, type)->parts.count);
    VEC_EACH(i, &parts)
        parts.items[i] = parts.count == 1 ? packed : ir_build_extract(&s->b, packed, i);
    return parts;
}

static Passing passing_of(const Splitter *s, const IrFunction *function)
{
    const Passing *passing = ir_note(s->module, &function->value);
    return passing ? *passing : PASS_SPREAD;
}

static Passing choose_passing(Splitter *s, const IrFunction *function)
{
    bool seen_elsewhere = function->value.linkage != IR_INTERNAL || !function->first ||
                          target_allows_capability(s->module->target, SpvCapabilityFunctionPointersINTEL);
    if (s->rules->splits_aggregates && seen_elsewhere)
        return PASS_WHOLE;
    uint64_t count = 0;
    VEC_EACH(i, &function->parameters)
        count += parts_shape(s, function->parameters.items[i]->type)->parts.count;
    return count > SPV_MAX_PARAMETERS ? PASS_PACKED : PASS_SPREAD;
}

/* The host passes one argument as bytes, whatever its type. So take it in a struct by value, as drivers expect. */
static void load_kernel_parameters(Splitter *s, IrFunction *kernel)
{
    VEC_EACH(i, &kernel->parameters) {
        IrValue *old = kernel->parameters.items[i];
        if (!is_split(s, old))
            continue;
        IrValue *pointer = ir_parameter_new(kernel, ir_type_pointer(s->module, SpvStorageClassFunction, NULL));
        kernel->parameters.items[i] = VEC_POP(&kernel->parameters);
        pointer->flags = IR_BY_VALUE;
        pointer->element = ir_type_struct(s->module, &old->type, 1, false);
        pointer->align = old->type->align;
        pointer->name = old->name;
        s->b = ir_builder_at_start(kernel->first);
        ir_replace(old, ir_build_load(&s->b, old->type, pointer, pointer->align));
    }
}

static void split_parameter(Splitter *s, IrFunction *function, IrValue *old, Passing passing)
{
    const Shape *shape = parts_shape(s, old->type);
    if (shape->legal || passing == PASS_WHOLE) {
        VEC_PUSH(s->module->arena, &function->parameters, old);
        if (!shape->legal && function->first)
            remember_leaves(s, old);
    } else if (passing == PASS_PACKED && shape->parts.count) {
        IrValue *packed = ir_parameter_new(function, packed_type(s, old->type));
        if (function->first)
            remember(s, old, unpack(s, packed, old->type));
    } else {
        IrValues parts = parts_new(s, shape->parts.count);
        VEC_EACH(i, &parts)
            parts.items[i] = ir_parameter_new(function, shape->parts.items[i]);
        remember(s, old, parts);
    }
}

static void split_signature(Splitter *s, IrFunction *function)
{
    bool legal = is_legal(s, function->value.type);
    VEC_EACH(i, &function->parameters)
        legal = legal && !is_split(s, function->parameters.items[i]);
    if (legal)
        return;

    Passing passing = choose_passing(s, function);
    ir_set_note(s->module, &function->value, arena_copy(s->module->arena, &passing, sizeof passing));
    if (function->first)
        s->b = ir_builder_at_start(function->first);
    IrValues old = function->parameters;
    function->parameters = (IrValues){ 0 };
    VEC_EACH(i, &old)
        split_parameter(s, function, old.items[i], passing);
    if (passing != PASS_WHOLE && !is_legal(s, function->value.type)) {
        function->value.type = packed_type(s, function->value.type);
        function->value.flags &= ~(uint32_t)(IR_ZERO_EXTEND | IR_SIGN_EXTEND);
    }
}

static void lower_call(Splitter *s, IrValue *call)
{
    IrFunction *callee = ir_callee(call);
    Passing passing = passing_of(s, callee);
    if (passing == PASS_WHOLE) {
        parts_keep_whole(s, call);
        return;
    }
    IrValues operands = { 0 };
    for (uint32_t i = 0; i < call->operand_count; i++) {
        IrValue *operand = ir_operand(call, i);
        if (passing == PASS_SPREAD) {
            append_parts(s, &operands, parts_of(s, operand));
        } else {
            IrValue *packed = pack(s, operand);
            if (packed)
                VEC_PUSH(s->module->arena, &operands, packed);
        }
    }
    IrValue *result = ir_build_like(&s->b, call, callee->value.type, operands.items, operands.count);
    parts_define(s, call, unpack(s, result, call->type));
}

static void lower_return(Splitter *s, IrValue *inst)
{
    if (passing_of(s, inst->block->function) == PASS_WHOLE) {
        parts_keep_whole(s, inst);
        return;
    }
    IrValue *packed = pack(s, ir_operand(inst, 0));
    if (packed) {
        inst->operands[0] = packed;
    } else {
        inst->op = SpvOpReturn;
        inst->operand_count = 0;
    }
}

/* ---- Choices ---- */

static void lower_select(Splitter *s, IrValue *inst)
{
    IrValues if_true = parts_of(s, ir_operand(inst, 1));
    IrValues if_false = parts_of(s, ir_operand(inst, 2));
    IrValues parts = parts_new(s, if_true.count);
    VEC_EACH(i, &parts)
        parts.items[i] = ir_build_select(&s->b, ir_operand(inst, 0), if_true.items[i], if_false.items[i]);
    parts_define(s, inst, parts);
}

static void lower_phi(Splitter *s, IrValue *phi)
{
    const Shape *shape = parts_shape(s, phi->type);
    IrValues parts = parts_new(s, shape->parts.count);
    VEC_EACH(i, &parts) {
        IrValue *part = ir_value_new(s->module, SpvOpPhi, shape->parts.items[i], NULL, 0);
        part->location = phi->location;
        ir_insert(phi->block, phi, part);
        parts.items[i] = part;
    }
    VEC_PUSH(s->module->arena, &s->phis, phi);
    parts_define(s, phi, parts);
}

/* Values that come along a back edge have parts only once the whole function is lowered. */
static void complete_phis(Splitter *s)
{
    VEC_EACH(index, &s->phis) {
        IrValue *phi = s->phis.items[index];
        IrValues parts = parts_of(s, phi);
        for (uint32_t edge = 0; edge < phi->operand_count; edge++) {
            IrValues incoming = parts_of(s, ir_operand(phi, edge));
            VEC_EACH(i, &parts)
                ir_phi_add(s->module, parts.items[i], incoming.items[i], phi->blocks[edge]);
        }
    }
    s->phis.count = 0;
}

/* ---- The walk ---- */

static void lower_instruction(Splitter *s, IrValue *inst)
{
    s->b = ir_builder_before(inst);
    IrOp op = inst->op;
    bool makes_aggregate = ir_type_is_aggregate(inst->type);
    if (op == SpvOpPhi)
        lower_phi(s, inst);
    else if (op == SpvOpFunctionCall)
        lower_call(s, inst);
    else if (op == SpvOpReturnValue)
        lower_return(s, inst);
    else if (op == SpvOpSelect && ir_operand(inst, 0)->type->kind == IR_TYPE_BOOL)
        lower_select(s, inst);
    else if (op == SpvOpCopyObject || (op == SpvOpCompositeConstruct && makes_aggregate))
        lower_concatenation(s, inst);
    else if (op == SpvOpCompositeInsert && makes_aggregate)
        lower_member_insert(s, inst);
    else if (op == SpvOpCompositeExtract && ir_type_is_aggregate(ir_operand(inst, 0)->type))
        lower_member_extract(s, inst);
    else
        s->rules->lower(s, inst);
}

static bool needs_lowering(Splitter *s, const IrValue *inst)
{
    if (inst->id >= s->first_new_value)
        return false;
    if (!is_legal(s, inst->type))
        return true;
    for (uint32_t i = 0; i < inst->operand_count; i++)
        if (is_split(s, ir_operand(inst, i)))
            return true;
    return s->rules->also_lowers && s->rules->also_lowers(s, inst);
}

static bool function_needs_lowering(Splitter *s, const IrFunction *function)
{
    IR_EACH_BLOCK(block, function)
        IR_EACH_INST(inst, block)
            if (needs_lowering(s, inst))
                return true;
    return false;
}

static void split_function(Splitter *s, IrFunction *function)
{
    if (!function_needs_lowering(s, function))
        return;
    ir_analyse_flow(function);
    IR_EACH_BLOCK(block, function)
        IR_EACH_INST(inst, block)
            if (needs_lowering(s, inst))
                lower_instruction(s, inst);
    complete_phis(s);
}

void parts_split_module(IrModule *module, const SplitRules *rules, Legality legality)
{
    Splitter s = { .module = module, .rules = rules, .legality = legality };
    ir_clear_notes(module);
    IR_EACH_FUNCTION(function, module)
        if (function->kernel)
            load_kernel_parameters(&s, function);
    s.first_new_value = module->value_count;
    VEC_EACH(i, &module->functions)
        split_signature(&s, module->functions.items[i]);
    IR_EACH_FUNCTION(function, module)
        split_function(&s, function);
}
