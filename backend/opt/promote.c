/* Turns private variables into SSA values.
 *
 * A variable qualifies if its address goes only through constant offsets and casts to loads, stores and copies. Loads
 * and stores that overlap share a slot, which takes the type of the one that covers the others, and each slot becomes
 * an SSA variable. Copies are first cut into loads and stores along those slots. Variables whose pointer has a pointee
 * are final, and stay. */
#include <stdlib.h>

#include "backend/opt/shadows.h"
#include "backend/opt/ssa.h"
#include "backend/opt/subvalues.h"
#include "backend/passes.h"

enum {
    MOST_PIECES = 128,        /* of one copy; a loop serves better beyond that */
    LARGEST_AGGREGATE = 1024, /* in bytes, that is loaded or stored member by member */
    MOST_ROUNDS = 8,          /* each frees the variables whose address only a promoted one held */
};

typedef struct Variable Variable;

/* The note of a pointer into a variable. */
typedef struct Address {
    Variable *variable;
    uint64_t offset;
} Address;

typedef struct Access {
    IrValue *inst;
    const IrType *type;
    uint64_t offset, end;
} Access;

/* A copy, move or memset. A side that is in no variable has no address. */
typedef struct Copy {
    IrValue *inst; /* NULL once it is cut */
    const Address *to, *from;
    uint64_t size;
} Copy;

typedef struct Slot {
    const IrType *type;
    uint64_t offset, end;
    uint32_t first, count; /* its accesses */
} Slot;

struct Variable {
    IrValue *inst;
    IrValues pointers; /* that are derived from it */
    Vec(Access) accesses;
    Vec(Copy *) copies;
    bool escapes, copied_out, holds_address;
};

typedef struct Piece {
    const IrType *type;
    uint64_t offset; /* from the start of the copy */
    IrValue *value;
} Piece;

typedef struct Promoter {
    IrModule *module;
    Arena *scratch;
    Vec(Variable *) variables;
    Vec(Slot) slots;   /* of the variable in hand */
    Vec(Piece) pieces; /* of the copy in hand */
} Promoter;

/* ---- Finding the accesses ---- */

static const Address *address_of(const Promoter *promoter, const IrValue *user, uint32_t index)
{
    return ir_note(promoter->module, ir_operand(user, index));
}

static void set_address(Promoter *promoter, IrValue *pointer, Variable *variable, uint64_t offset)
{
    Address *address = ARENA_NEW(promoter->scratch, Address);
    *address = (Address){ variable, offset };
    ir_set_note(promoter->module, pointer, address);
    if (pointer != variable->inst)
        VEC_PUSH(promoter->scratch, &variable->pointers, pointer);
}

static void add_variable(Promoter *promoter, IrValue *inst)
{
    if (inst->type->element || inst->operand_count)
        return;
    Variable *variable = ARENA_NEW(promoter->scratch, Variable);
    variable->inst = inst;
    variable->copied_out = shadow_is_wanted(promoter->module, inst);
    VEC_PUSH(promoter->scratch, &promoter->variables, variable);
    set_address(promoter, inst, variable, 0);
}

static void check_access(const IrValue *inst, const Address *address, uint64_t size)
{
    uint64_t limit = address->variable->inst->element->size;
    if ((inst->flags & IR_VOLATILE) || address->offset > limit || size > limit - address->offset)
        address->variable->escapes = true;
}

static void add_access(Promoter *promoter, IrValue *inst, Address address)
{
    const IrType *type = inst->op == SpvOpLoad ? inst->type : ir_operand(inst, 1)->type;
    uint64_t size = ir_type_stored_size(type);
    check_access(inst, &address, size);
    VEC_PUSH(promoter->scratch, &address.variable->accesses,
             (Access){ inst, type, address.offset, address.offset + size });
}

static bool add_copy(Promoter *promoter, IrValue *inst)
{
    Copy copy = { inst, address_of(promoter, inst, 0), address_of(promoter, inst, 1), 0 };
    uint64_t byte = 0;
    if (!ir_match_int(ir_operand(inst, 2), &copy.size) ||
        (inst->op == IR_MEMSET && !ir_match_int(ir_operand(inst, 1), &byte)))
        return false;
    Copy *shared = arena_copy(promoter->scratch, &copy, sizeof copy);
    const Address *sides[] = { copy.to, copy.from };
    for (size_t i = 0; i < COUNT_OF(sides); i++)
        if (sides[i]) {
            check_access(inst, sides[i], copy.size);
            VEC_PUSH(promoter->scratch, &sides[i]->variable->copies, shared);
        }
    if (copy.from)
        copy.from->variable->copied_out = true;
    return true;
}

/* Records what inst does with the addresses that it takes. Returns how many leading operands that accounts for. */
static uint32_t follow_addresses(Promoter *promoter, IrValue *inst)
{
    if (inst->op == SpvOpCopyMemorySized || inst->op == IR_MEMMOVE || inst->op == IR_MEMSET)
        return add_copy(promoter, inst) ? 2 : 0;
    const Address *address = address_of(promoter, inst, 0);
    if (!address)
        return 1;
    uint64_t index = 0;
    switch (inst->op) {
    case SpvOpStore:
        address->variable->holds_address |= address_of(promoter, inst, 1) != NULL;
        add_access(promoter, inst, *address);
        return 1;
    case SpvOpLoad:
        add_access(promoter, inst, *address);
        return 1;
    case IR_OFFSET:
        if (inst->type->kind != IR_TYPE_POINTER || !ir_match_int(ir_operand(inst, 1), &index))
            return 0;
        index = (uint64_t)ir_signed_value(ir_operand(inst, 1));
        set_address(promoter, inst, address->variable, address->offset + index * inst->element->size);
        return 2;
    case SpvOpPtrCastToGeneric:
    case SpvOpGenericCastToPtr:
        set_address(promoter, inst, address->variable, address->offset);
        return 1;
    default:
        return 0;
    }
}

static void escape_operands(const Promoter *promoter, const IrValue *inst, uint32_t first)
{
    for (uint32_t i = first; i < inst->operand_count; i++) {
        const Address *address = address_of(promoter, inst, i);
        if (address)
            address->variable->escapes = true;
    }
}

static void find_accesses(Promoter *promoter, IrFunction *function)
{
    IR_EACH_BLOCK(block, function)
        IR_EACH_INST(inst, block) {
            if (inst->op == SpvOpVariable)
                add_variable(promoter, inst);
            else if (inst->operand_count && inst->op != SpvOpPhi)
                escape_operands(promoter, inst, follow_addresses(promoter, inst));
        }
    IR_EACH_BLOCK(block, function)
        IR_EACH_PHI(phi, block)
            escape_operands(promoter, phi, 0);
}

/* ---- Cutting aggregates and copies into loads and stores ---- */

/* Loads a `type`, or stores `value`, `offset` bytes past operand `side` of the model, which points at `address`. */
static IrValue *access_part(Promoter *promoter, IrValue *model, uint32_t side, const Address *address, Piece piece)
{
    IrBuilder b = ir_builder_before(model);
    IrValue *pointer = ir_build_offset_bytes(&b, ir_operand(model, side), (int64_t)piece.offset);
    uint32_t align = ir_align_at(model->align, piece.offset);
    IrValue *inst =
        piece.value ? ir_build_store(&b, pointer, piece.value, align) : ir_build_load(&b, piece.type, pointer, align);
    if (address) {
        if (piece.offset)
            VEC_PUSH(promoter->scratch, &address->variable->pointers, pointer);
        add_access(promoter, inst, (Address){ address->variable, address->offset + piece.offset });
    }
    return inst;
}

static void cut_aggregate(Promoter *promoter, Variable *variable, Access access)
{
    IrBuilder b = ir_builder_before(access.inst);
    Address address = { variable, access.offset };
    IrValue **members = ARENA_ARRAY(promoter->scratch, IrValue *, access.type->count);
    for (uint32_t i = 0; i < access.type->count; i++) {
        Piece piece = { ir_type_member(access.type, i), ir_type_member_offset(access.type, i), NULL };
        if (access.inst->op == SpvOpStore)
            piece.value = ir_build_extract(&b, ir_operand(access.inst, 1), i);
        members[i] = access_part(promoter, access.inst, 0, &address, piece);
    }
    if (access.inst->op == SpvOpStore)
        ir_remove(access.inst);
    else if (access.type->size)
        ir_replace(access.inst, ir_build_construct(&b, access.type, members));
    else
        ir_replace(access.inst, ir_zero(promoter->module, access.type));
}

/* A bool is never loaded or stored by itself. */
static bool holds_bool(const IrType *type)
{
    for (uint32_t i = 0; type->kind == IR_TYPE_STRUCT && i < type->count; i++)
        if (holds_bool(type->members[i]))
            return true;
    return type->kind == IR_TYPE_ARRAY ? holds_bool(type->element) : ir_type_scalar(type)->kind == IR_TYPE_BOOL;
}

static bool cut_aggregates(Promoter *promoter, Variable *variable)
{
    VEC_EACH(i, &variable->accesses) {
        const IrType *type = variable->accesses.items[i].type;
        if (ir_type_is_aggregate(type) &&
            (type->size > LARGEST_AGGREGATE || type->count > LARGEST_AGGREGATE || holds_bool(type)))
            return false;
    }
    uint32_t kept = 0;
    VEC_EACH(i, &variable->accesses) {
        Access access = variable->accesses.items[i];
        if (ir_type_is_aggregate(access.type))
            cut_aggregate(promoter, variable, access);
        else
            variable->accesses.items[kept++] = access;
    }
    variable->accesses.count = kept;
    return true;
}

/* The type in which to copy the bytes from `offset`, at most to `end`, that no slot describes. Even padding is copied:
 * in a union it may belong to another member. */
static const IrType *filler_type(IrModule *module, const IrType *type, uint64_t offset, uint64_t end)
{
    uint64_t within = offset;
    while (ir_type_is_aggregate(type) && within < type->size) {
        uint32_t member = subvalue_member_at(type, within);
        within -= ir_type_member_offset(type, member);
        type = ir_type_member(type, member);
    }
    if (!within && (subvalue_is_plain(type) || type->kind == IR_TYPE_OPAQUE) &&
        ir_type_stored_size(type) <= end - offset)
        return type;
    uint32_t size = ir_align_at(4, offset);
    while (size > end - offset)
        size /= 2;
    return ir_type_int(module, 8 * size);
}

static const Slot *first_slot_past(const Promoter *promoter, uint64_t offset)
{
    uint32_t low = 0;
    for (uint32_t high = promoter->slots.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (promoter->slots.items[middle].end <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low < promoter->slots.count ? &promoter->slots.items[low] : NULL;
}

static bool plan_pieces(Promoter *promoter, const Variable *variable, const Copy *copy)
{
    uint64_t start = copy->to && copy->to->variable == variable ? copy->to->offset : copy->from->offset;
    uint64_t end = start + copy->size;
    promoter->pieces.count = 0;
    for (uint64_t at = start; at < end;) {
        const Slot *slot = first_slot_past(promoter, at);
        bool inside = slot && slot->offset <= at;
        uint64_t limit = end;
        if (slot && (inside ? slot->end : slot->offset) < end)
            limit = inside ? slot->end : slot->offset;
        if (!inside && !variable->copied_out) {
            at = limit; /* nothing reads these bytes */
            continue;
        }
        if (promoter->pieces.count == MOST_PIECES)
            return false;
        bool whole = inside && slot->offset == at && slot->end == limit;
        const IrType *type = whole ? slot->type : filler_type(promoter->module, variable->inst->element, at, limit);
        VEC_PUSH(promoter->scratch, &promoter->pieces, (Piece){ type, at - start, NULL });
        at += ir_type_stored_size(type);
    }
    return true;
}

static IrValue *repeat_byte(IrValue *memset, const IrType *type)
{
    IrBuilder b = ir_builder_before(memset);
    uint64_t byte = 0;
    if (!ir_match_int(ir_operand(memset, 1), &byte) || !byte || type->kind == IR_TYPE_OPAQUE)
        return ir_zero(b.module, type);
    const IrType *scalar = ir_type_int(b.module, ir_type_scalar(type)->bits);
    uint32_t count = (scalar->bits + 63) / 64;
    uint64_t *words = ARENA_ARRAY(b.module->arena, uint64_t, count);
    for (uint32_t i = 0; i < count; i++)
        words[i] = byte * (UINT64_MAX / UINT8_MAX);
    return ir_build_bitcast(&b, ir_build_splat(&b, ir_constant(b.module, scalar, words), ir_type_lanes(type)), type);
}

/* All loads come before all stores, so the sides may overlap. */
static void cut_copy(Promoter *promoter, Copy *copy)
{
    VEC_EACH(i, &promoter->pieces) {
        Piece *piece = &promoter->pieces.items[i];
        piece->value = copy->inst->op == IR_MEMSET ? repeat_byte(copy->inst, piece->type)
                                                   : access_part(promoter, copy->inst, 1, copy->from, *piece);
    }
    VEC_EACH(i, &promoter->pieces)
        access_part(promoter, copy->inst, 0, copy->to, promoter->pieces.items[i]);
    ir_remove(copy->inst);
    copy->inst = NULL;
}

static bool cut_copies(Promoter *promoter, Variable *variable)
{
    VEC_EACH(i, &variable->copies)
        if (variable->copies.items[i]->inst && !plan_pieces(promoter, variable, variable->copies.items[i]))
            return false;
    VEC_EACH(i, &variable->copies)
        if (variable->copies.items[i]->inst && plan_pieces(promoter, variable, variable->copies.items[i]))
            cut_copy(promoter, variable->copies.items[i]);
    return true;
}

/* ---- Slots ---- */

/* By offset; at one offset the longest first, and of those a vector, whose parts are the cheapest to reach. */
static int compare_accesses(const void *left, const void *right)
{
    const Access *a = left;
    const Access *b = right;
    if (a->offset != b->offset)
        return a->offset < b->offset ? -1 : 1;
    if (a->end != b->end)
        return a->end > b->end ? -1 : 1;
    if ((a->type->kind == IR_TYPE_VECTOR) != (b->type->kind == IR_TYPE_VECTOR))
        return a->type->kind == IR_TYPE_VECTOR ? -1 : 1;
    return a->inst->id < b->inst->id ? -1 : 1;
}

static bool is_uniform(const Variable *variable)
{
    const Access *first = variable->accesses.items;
    VEC_EACH(i, &variable->accesses)
        if (first[i].type != first->type || first[i].offset != first->offset)
            return false;
    return true;
}

static bool find_slots(Promoter *promoter, Variable *variable)
{
    if (!is_uniform(variable))
        qsort(variable->accesses.items, variable->accesses.count, sizeof(Access), compare_accesses);
    promoter->slots.count = 0;
    Slot *slot = NULL;
    VEC_EACH(i, &variable->accesses) {
        const Access *access = &variable->accesses.items[i];
        if (!slot || (access->offset >= slot->end && access->offset != slot->offset)) {
            VEC_PUSH(promoter->scratch, &promoter->slots, (Slot){ access->type, access->offset, access->end, i, 0 });
            slot = &VEC_LAST(&promoter->slots);
        }
        if (access->end > slot->end || (access->type != slot->type &&
                                        !subvalue_can_reach(slot->type, access->type, access->offset - slot->offset)))
            return false;
        slot->count++;
    }
    return true;
}

static bool plan_variable(Promoter *promoter, Variable *variable)
{
    if (variable->escapes)
        return false;
    if (!variable->copies.count && is_uniform(variable))
        return find_slots(promoter, variable);
    if (!cut_aggregates(promoter, variable) || !find_slots(promoter, variable))
        return false;
    return !variable->copies.count || (cut_copies(promoter, variable) && find_slots(promoter, variable));
}

/* ---- Rewriting ---- */

static bool leaves_fourth_lane(const IrValue *value)
{
    if (value->op != SpvOpVectorShuffle)
        return value->op == SpvOpConstantComposite && ir_operand(value, 3)->op == SpvOpUndef;
    uint64_t lane = ir_operand(value, 5)->words[0];
    return lane == UNDEFINED_LANE || ir_operand(value, lane >= ir_operand(value, 0)->type->count)->op == SpvOpUndef;
}

/* clang loads and stores three lanes as four. */
static bool holds_three_lanes(const Slot *slot, const Access *accesses)
{
    if (ir_type_lanes(slot->type) != 4)
        return false;
    for (const Access *access = accesses; access < accesses + slot->count; access++)
        if (access->type != slot->type ||
            (access->inst->op == SpvOpStore && !leaves_fourth_lane(ir_operand(access->inst, 1))))
            return false;
    return true;
}

static IrValue *load_slot(IrBuilder *b, const IrValue *model, SsaVariable *slot)
{
    IrValue *load = ir_build_load(b, slot->type, ir_operand(model, 0), 0);
    ir_set_note(b->module, load, slot);
    return load;
}

static void rewrite_padded(IrValue *inst, SsaVariable *slot)
{
    static const uint32_t lanes[] = { 0, 1, 2, UNDEFINED_LANE };
    IrBuilder b = ir_builder_before(inst);
    if (inst->op == SpvOpStore) {
        inst->operands[1] = subvalue_shuffle(&b, ir_operand(inst, 1), ir_operand(inst, 1), lanes, 3);
    } else {
        IrValue *value = load_slot(&b, inst, slot);
        ir_replace(inst, subvalue_shuffle(&b, value, value, lanes, 4));
    }
}

static void rewrite_part(const Access *access, SsaVariable *slot, uint64_t offset)
{
    IrValue *inst = access->inst;
    IrBuilder b = ir_builder_before(inst);
    /* Drivers would let the undefined bits spoil the defined ones that share a number with them. */
    slot->starts_zero = true;
    if (inst->op == SpvOpLoad)
        ir_replace(inst, subvalue_read(&b, load_slot(&b, inst, slot), access->type, offset));
    else if (access->end - access->offset == ir_type_stored_size(slot->type))
        inst->operands[1] = ir_build_bitcast(&b, ir_operand(inst, 1), slot->type);
    else
        inst->operands[1] = subvalue_write(&b, load_slot(&b, inst, slot), ir_operand(inst, 1), offset);
}

static void rewrite_slot(Promoter *promoter, const Slot *slot, const Access *accesses)
{
    bool padded = holds_three_lanes(slot, accesses);
    SsaVariable *value = ARENA_NEW(promoter->scratch, SsaVariable);
    value->type = padded ? ir_type_vector(promoter->module, slot->type->element, 3) : slot->type;
    for (const Access *access = accesses; access < accesses + slot->count; access++) {
        ir_set_note(promoter->module, access->inst, value);
        if (padded)
            rewrite_padded(access->inst, value);
        else if (access->type != slot->type)
            rewrite_part(access, value, access->offset - slot->offset);
    }
}

static void leave_shadow(const Variable *variable)
{
    IrValue *shadow = shadow_new(variable->inst);
    VEC_EACH(i, &variable->accesses)
        if (variable->accesses.items[i].inst->op == SpvOpStore)
            shadow_store(shadow, variable->accesses.items[i].inst, variable->accesses.items[i].offset);
}

/* Returns whether it promoted any variable, and in *again whether another round may find more. */
static bool promote_once(IrFunction *function, Arena *scratch, bool *again)
{
    Promoter promoter = { .module = function->module, .scratch = scratch };
    ir_clear_notes(promoter.module);
    find_accesses(&promoter, function);
    ir_clear_notes(promoter.module);
    bool promoted = false;
    *again = false;
    VEC_EACH(i, &promoter.variables) {
        Variable *variable = promoter.variables.items[i];
        if (!plan_variable(&promoter, variable))
            continue;
        if (shadow_is_wanted(promoter.module, variable->inst))
            leave_shadow(variable);
        VEC_EACH(j, &promoter.slots)
            rewrite_slot(&promoter, &promoter.slots.items[j], &variable->accesses.items[promoter.slots.items[j].first]);
        VEC_EACH(j, &variable->pointers)
            ir_remove(variable->pointers.items[j]);
        ir_remove(variable->inst);
        promoted = true;
        *again |= variable->holds_address;
    }
    if (promoted)
        ssa_build(function, scratch);
    ir_clear_notes(promoter.module);
    return promoted;
}

static bool has_variables(const IrFunction *function)
{
    IR_EACH_INST(inst, function->first)
        if (inst->op == SpvOpVariable)
            return true;
    return false;
}

bool opt_promote_function(IrFunction *function)
{
    bool promoted = false;
    bool again = true;
    for (int round = 0; again && round < MOST_ROUNDS && has_variables(function); round++) {
        Arena scratch = { 0 };
        ir_analyse_flow(function);
        promoted |= promote_once(function, &scratch, &again);
        arena_release(&scratch);
    }
    return promoted;
}

void opt_promote(IrModule *module)
{
    IR_EACH_FUNCTION(function, module)
        opt_promote_function(function);
}
