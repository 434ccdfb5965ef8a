/* Vectors that the target lacks become shorter ones. Those of pointers, or of integers that it lacks, become scalars.
 *
 * Requires lower_aggregates() and lower_integer_builtins(). Leaves only legal vectors, and no bitcast between a vector
 * and an illegal integer. May add scalar integers of any width. */
#include "backend/lower/parts.h"
#include "backend/passes.h"
#include "spirv/numbers.h"

/* Where a lane's value is: in a legal vector, or in a scalar with index 0. Naming a lane builds nothing. */
typedef struct Lane {
    IrValue *holder;
    uint32_t index;
} Lane;

typedef Vec(Lane) Lanes;

/* ---- Dividing ---- */

static bool is_scalarised(const Splitter *s, const IrType *type)
{
    return type->kind == IR_TYPE_VECTOR &&
           (type->element->kind == IR_TYPE_POINTER || legality_lacks_integer(&s->legality, type));
}

static bool has_standard_length(const Splitter *s, uint32_t lanes)
{
    return legality_standard_lanes(&s->legality, lanes) == lanes;
}

static void divide_type(Splitter *s, const IrType *type, Shape *shape)
{
    bool scalarised = is_scalarised(s, type);
    if (!scalarised && !legality_lacks_length(&s->legality, type))
        return;
    for (uint32_t left = type->count; left > 0;) {
        uint32_t lanes = scalarised ? 1 : legality_standard_lanes(&s->legality, left);
        VEC_PUSH(s->module->arena, &shape->parts, ir_type_vector(s->module, type->element, lanes));
        left -= lanes;
    }
}

static void divide_constant(Splitter *s, IrValue *constant, const Shape *shape, IrValue **parts)
{
    IrValues members = parts_new(s, constant->type->count);
    VEC_EACH(i, &members)
        members.items[i] = ir_constant_member(s->module, constant, i);
    IrValue **next = members.items;
    VEC_EACH(i, &shape->parts) {
        const IrType *type = shape->parts.items[i];
        parts[i] = type->kind == IR_TYPE_VECTOR ? ir_constant_composite(s->module, type, next) : *next;
        next += ir_type_lanes(type);
    }
}

/* ---- Lanes ---- */

static void append_holder(Splitter *s, Lanes *lanes, IrValue *holder)
{
    for (uint32_t i = 0; i < ir_type_lanes(holder->type); i++)
        VEC_PUSH(s->module->arena, lanes, (Lane){ holder, i });
}

static void append_lanes(Splitter *s, Lanes *lanes, IrValue *value)
{
    IrValues parts = parts_of(s, value);
    VEC_EACH(i, &parts)
        append_holder(s, lanes, parts.items[i]);
}

static Lanes lanes_of(Splitter *s, IrValue *value)
{
    Lanes lanes = { 0 };
    append_lanes(s, &lanes, value);
    return lanes;
}

static IrValue *read_lane(Splitter *s, Lane lane)
{
    if (lane.holder->type->kind == IR_TYPE_VECTOR && ir_is_constant(lane.holder))
        return ir_constant_member(s->module, lane.holder, lane.index);
    return ir_build_extract(&s->b, lane.holder, lane.index);
}

/* NULL unless the lanes lie in at most two vectors. */
static IrValue *gather_by_shuffle(Splitter *s, const IrType *type, const Lane *lanes)
{
    IrValue *first = lanes[0].holder;
    IrValue *second = first;
    bool identity = first->type == type;
    for (uint32_t i = 0; i < type->count; i++) {
        IrValue *holder = lanes[i].holder;
        if (holder != first && second == first)
            second = holder;
        if (holder->type->kind != IR_TYPE_VECTOR || (holder != first && holder != second))
            return NULL;
        identity = identity && holder == first && lanes[i].index == i;
    }
    if (identity)
        return first;
    IrValues operands = parts_new(s, 2 + type->count);
    operands.items[0] = first;
    operands.items[1] = second;
    for (uint32_t i = 0; i < type->count; i++) {
        uint32_t base = lanes[i].holder == first ? 0 : first->type->count;
        operands.items[2 + i] = ir_literal(s->module, base + lanes[i].index);
    }
    return ir_build(&s->b, SpvOpVectorShuffle, type, operands.items, operands.count);
}

/* One legal vector, or a scalar, from `count` lanes. */
static IrValue *gather(Splitter *s, const Lane *lanes, uint32_t count)
{
    if (count == 1)
        return read_lane(s, lanes[0]);
    const IrType *type = ir_type_vector(s->module, ir_type_scalar(lanes[0].holder->type), count);
    IrValue *shuffled = gather_by_shuffle(s, type, lanes);
    if (shuffled)
        return shuffled;
    IrValues members = parts_new(s, count);
    VEC_EACH(i, &members)
        members.items[i] = read_lane(s, lanes[i]);
    return ir_build_construct(&s->b, type, members.items);
}

/* `lanes` holds all the lanes of inst's result; for a struct, those of one member after the other. */
static void define_lanes(Splitter *s, IrValue *inst, Lanes lanes)
{
    const Shape *shape = parts_shape(s, inst->type);
    IrValues parts = parts_new(s, shape->parts.count);
    uint32_t first = 0;
    VEC_EACH(i, &parts) {
        uint32_t count = ir_type_lanes(shape->parts.items[i]);
        parts.items[i] = gather(s, &lanes.items[first], count);
        first += count;
    }
    parts_define(s, inst, parts);
}

/* ---- Moving lanes ---- */

static uint32_t literal_at(const IrValue *inst, uint32_t index)
{
    return (uint32_t)ir_operand(inst, index)->words[0];
}

static void lower_extract(Splitter *s, IrValue *inst)
{
    Lanes lanes = lanes_of(s, ir_operand(inst, 0));
    parts_define_one(s, inst, read_lane(s, lanes.items[literal_at(inst, 1)]));
}

static void lower_insert(Splitter *s, IrValue *inst)
{
    IrValues old = parts_of(s, ir_operand(inst, 1));
    IrValues parts = parts_new(s, old.count);
    uint32_t index = literal_at(inst, 2);
    uint32_t first = 0;
    VEC_EACH(i, &parts) {
        uint32_t count = ir_type_lanes(old.items[i]->type);
        parts.items[i] = old.items[i];
        if (index >= first && index < first + count)
            parts.items[i] = count == 1 ? ir_operand(inst, 0)
                                        : ir_build_insert(&s->b, old.items[i], index - first, ir_operand(inst, 0));
        first += count;
    }
    parts_define(s, inst, parts);
}

static void lower_construct(Splitter *s, IrValue *inst)
{
    Lanes lanes = { 0 };
    for (uint32_t i = 0; i < inst->operand_count; i++)
        append_lanes(s, &lanes, ir_operand(inst, i));
    define_lanes(s, inst, lanes);
}

static void lower_shuffle(Splitter *s, IrValue *inst)
{
    Lanes sources = lanes_of(s, ir_operand(inst, 0));
    append_lanes(s, &sources, ir_operand(inst, 1));
    Lanes lanes = { 0 };
    for (uint32_t i = 2; i < inst->operand_count; i++) {
        /* An undefined lane, 0xffffffff, may be any. */
        uint32_t index = literal_at(inst, i);
        VEC_PUSH(s->module->arena, &lanes, sources.items[index < sources.count ? index : 0]);
    }
    define_lanes(s, inst, lanes);
}

static IrValue *lane_number(Splitter *s, IrValue *index)
{
    return ir_build_resize(&s->b, index, ir_type_int(s->module, 32), false);
}

static void lower_dynamic_extract(Splitter *s, IrValue *inst)
{
    Lanes lanes = lanes_of(s, ir_operand(inst, 0));
    IrValue *index = lane_number(s, ir_operand(inst, 1));
    IrValue *result = read_lane(s, lanes.items[0]);
    for (uint32_t i = 1; i < lanes.count; i++) {
        IrValue *chosen = ir_build_compare_int(&s->b, SpvOpIEqual, index, i);
        result = ir_build_select(&s->b, chosen, read_lane(s, lanes.items[i]), result);
    }
    parts_define_one(s, inst, result);
}

static void lower_dynamic_insert(Splitter *s, IrValue *inst)
{
    Lanes lanes = lanes_of(s, ir_operand(inst, 0));
    IrValue *index = lane_number(s, ir_operand(inst, 2));
    VEC_EACH(i, &lanes) {
        IrValue *chosen = ir_build_compare_int(&s->b, SpvOpIEqual, index, i);
        IrValue *lane = ir_build_select(&s->b, chosen, ir_operand(inst, 1), read_lane(s, lanes.items[i]));
        lanes.items[i] = (Lane){ lane, 0 };
    }
    define_lanes(s, inst, lanes);
}

/* ---- Bitcasts ---- */

/* The scalar of `type` whose bits start at bit `first` of the lanes, which are scalar integers. */
static IrValue *assemble_bits(Splitter *s, const Lanes *integers, uint32_t first, const IrType *type)
{
    const IrType *integer = ir_type_int(s->module, type->bits);
    uint32_t width = integers->items[0].holder->type->bits;
    IrValue *result = NULL;
    for (uint32_t start = first - first % width; start < first + type->bits; start += width) {
        IrValue *piece = integers->items[start / width].holder;
        if (start < first)
            piece = ir_build_binary_int(&s->b, SpvOpShiftRightLogical, piece, first - start);
        piece = ir_build_resize(&s->b, piece, integer, false);
        if (start > first)
            piece = ir_build_binary_int(&s->b, SpvOpShiftLeftLogical, piece, start - first);
        result = result ? ir_build_binary(&s->b, SpvOpBitwiseOr, result, piece) : piece;
    }
    return ir_build_bitcast(&s->b, result, type);
}

static Lanes bitcast_by_shifts(Splitter *s, Lanes sources, const IrType *to)
{
    const IrType *integer = ir_type_int(s->module, ir_type_scalar(sources.items[0].holder->type)->bits);
    VEC_EACH(i, &sources)
        sources.items[i] = (Lane){ ir_build_bitcast(&s->b, read_lane(s, sources.items[i]), integer), 0 };
    const IrType *element = ir_type_scalar(to);
    Lanes lanes = { 0 };
    for (uint32_t i = 0; i < ir_type_lanes(to); i++)
        append_holder(s, &lanes, assemble_bits(s, &sources, i * element->bits, element));
    return lanes;
}

/* Whether each side's widest lane is a legal vector of the other's, so that SPIR-V's own bitcast serves. */
static bool casts_natively(const Splitter *s, const IrType *from, const IrType *to)
{
    const IrType *x = ir_type_scalar(from);
    const IrType *y = ir_type_scalar(to);
    Legality in_vectors = s->legality;
    in_vectors.any_width = false;
    return x->kind != IR_TYPE_POINTER && y->kind != IR_TYPE_POINTER && !legality_lacks_integer(&in_vectors, x) &&
           !legality_lacks_integer(&in_vectors, y) &&
           has_standard_length(s, x->bits > y->bits ? x->bits / y->bits : y->bits / x->bits);
}

static Lanes bitcast_in_pieces(Splitter *s, Lanes sources, const IrType *to)
{
    const IrType *element = ir_type_scalar(to);
    uint32_t source_bits = ir_type_scalar(sources.items[0].holder->type)->bits;
    uint32_t narrower = source_bits < element->bits ? source_bits : element->bits;
    Lanes lanes = { 0 };
    for (uint32_t first = 0; first < sources.count;) {
        uint32_t bits_left = (sources.count - first) * source_bits;
        uint32_t bits = narrower * legality_standard_lanes(&s->legality, bits_left / narrower);
        IrValue *piece = gather(s, &sources.items[first], bits / source_bits);
        append_holder(s, &lanes,
                      ir_build_bitcast(&s->b, piece, ir_type_vector(s->module, element, bits / element->bits)));
        first += bits / source_bits;
    }
    return lanes;
}

static Lanes bitcast_lanes(Splitter *s, IrValue *value, const IrType *to)
{
    Lanes sources = lanes_of(s, value);
    return casts_natively(s, value->type, to) ? bitcast_in_pieces(s, sources, to) : bitcast_by_shifts(s, sources, to);
}

/* ---- Memory. Lanes are packed, so those that are not whole bytes travel in one integer. ---- */

static const IrType *packing_integer(Splitter *s, const IrType *vector)
{
    uint32_t bits = vector->element->bits;
    return bits % 8 ? ir_type_int(s->module, bits * vector->count) : NULL;
}

static uint64_t part_bytes(const IrType *type)
{
    return (uint64_t)ir_type_lanes(type) * ir_type_scalar(type)->bits / 8;
}

static void lower_load(Splitter *s, IrValue *load)
{
    const IrType *integer = packing_integer(s, load->type);
    if (integer) {
        define_lanes(s, load, bitcast_lanes(s, parts_load(s, load, integer, 0), load->type));
        return;
    }
    const Shape *shape = parts_shape(s, load->type);
    IrValues parts = parts_new(s, shape->parts.count);
    uint64_t offset = 0;
    VEC_EACH(i, &parts) {
        parts.items[i] = parts_load(s, load, shape->parts.items[i], offset);
        offset += part_bytes(shape->parts.items[i]);
    }
    parts_define(s, load, parts);
}

static void lower_store(Splitter *s, IrValue *store)
{
    IrValue *value = ir_operand(store, 1);
    const IrType *integer = packing_integer(s, value->type);
    IrValues parts = parts_of(s, integer ? bitcast_lanes(s, value, integer).items[0].holder : value);
    uint64_t offset = 0;
    VEC_EACH(i, &parts) {
        parts_store(s, store, parts.items[i], offset);
        offset += part_bytes(parts.items[i]->type);
    }
    ir_remove(store);
}

/* ---- Computing ---- */

static bool is_vector(const IrValue *value)
{
    return value->type && value->type->kind == IR_TYPE_VECTOR;
}

/* Copies of one instruction for successive runs of its lanes. */
typedef struct Slicer {
    const IrValue *inst;
    Lanes *operands; /* empty for those that serve all lanes */
    bool scalarised;
    uint32_t first, count, total;
} Slicer;

static Slicer begin_slices(Splitter *s, const IrValue *inst, const IrType *result)
{
    Slicer slicer = {
        .inst = inst,
        .operands = ARENA_ARRAY(s->module->arena, Lanes, inst->operand_count),
        .scalarised = is_scalarised(s, result),
        .total = ir_type_lanes(result),
    };
    for (uint32_t i = 0; i < inst->operand_count; i++) {
        IrValue *operand = ir_operand(inst, i);
        if (is_vector(operand)) {
            slicer.operands[i] = lanes_of(s, operand);
            slicer.scalarised = slicer.scalarised || is_scalarised(s, operand->type);
            slicer.total = operand->type->count;
        }
    }
    return slicer;
}

static bool next_slice(Splitter *s, Slicer *slicer)
{
    slicer->first += slicer->count;
    slicer->count = slicer->scalarised ? 1 : legality_standard_lanes(&s->legality, slicer->total - slicer->first);
    return slicer->first < slicer->total;
}

static IrValue *build_slice(Splitter *s, const Slicer *slicer, const IrType *type)
{
    const IrValue *inst = slicer->inst;
    IrValues operands = parts_new(s, inst->operand_count);
    VEC_EACH(i, &operands) {
        const Lanes *lanes = &slicer->operands[i];
        operands.items[i] = lanes->count ? gather(s, &lanes->items[slicer->first], slicer->count) : ir_operand(inst, i);
    }
    if (slicer->count == 1 && (inst->op == SpvOpAny || inst->op == SpvOpAll))
        return operands.items[0];
    IrValue *slice = ir_build_like(&s->b, inst, type, operands.items, operands.count);
    if (slicer->count == 1 && (inst->op == SpvOpDot || inst->op == SpvOpVectorTimesScalar))
        slice->op = SpvOpFMul;
    return slice;
}

static const IrType *slice_type(Splitter *s, const Slicer *slicer, const IrType *whole)
{
    return ir_type_vector(s->module, ir_type_scalar(whole), slicer->count);
}

static void lower_lanewise(Splitter *s, IrValue *inst)
{
    Lanes lanes = { 0 };
    for (Slicer slicer = begin_slices(s, inst, inst->type); next_slice(s, &slicer);)
        append_holder(s, &lanes, build_slice(s, &slicer, slice_type(s, &slicer, inst->type)));
    define_lanes(s, inst, lanes);
}

/* Instructions such as UMulExtended and FrexpStruct give a struct of two vectors. */
static void lower_lanewise_pair(Splitter *s, IrValue *inst)
{
    const IrType *const *members = inst->type->members;
    Lanes firsts = { 0 };
    Lanes seconds = { 0 };
    for (Slicer slicer = begin_slices(s, inst, members[0]); next_slice(s, &slicer);) {
        const IrType *types[] = { slice_type(s, &slicer, members[0]), slice_type(s, &slicer, members[1]) };
        IrValue *pair = build_slice(s, &slicer, ir_type_struct(s->module, types, 2, false));
        append_holder(s, &firsts, ir_build_extract(&s->b, pair, 0));
        append_holder(s, &seconds, ir_build_extract(&s->b, pair, 1));
    }
    VEC_EACH(i, &seconds)
        VEC_PUSH(s->module->arena, &firsts, seconds.items[i]);
    define_lanes(s, inst, firsts);
}

static void lower_reduction(Splitter *s, IrValue *inst, IrOp combine)
{
    IrValue *result = NULL;
    for (Slicer slicer = begin_slices(s, inst, inst->type); next_slice(s, &slicer);) {
        IrValue *slice = build_slice(s, &slicer, inst->type);
        if (result) {
            result = ir_build_binary(&s->b, combine, result, slice);
            result->flags = inst->flags;
        } else {
            result = slice;
        }
    }
    parts_define_one(s, inst, result);
}

/* Group operations that move or combine a value treat each of its lanes alone. */
static bool is_lanewise(const IrValue *inst)
{
    IrOp op = inst->op;
    return ir_op_is_lanewise(op) || ir_op_row(op)->splits ||
           (op == SpvOpGroupBroadcast && !is_vector(ir_operand(inst, 2)));
}

static void lower_computation(Splitter *s, IrValue *inst)
{
    if (inst->type->kind == IR_TYPE_STRUCT && inst->type->count == 2)
        lower_lanewise_pair(s, inst);
    else if (is_lanewise(inst))
        lower_lanewise(s, inst);
    else
        ir_error(s->module, inst, "%s cannot take a vector of this length or type on this target",
                 ir_op_name(inst->op));
}

static void lower(Splitter *s, IrValue *inst)
{
    switch (inst->op) {
    case SpvOpCompositeExtract:
        lower_extract(s, inst);
        break;
    case SpvOpCompositeInsert:
        lower_insert(s, inst);
        break;
    case SpvOpCompositeConstruct:
        lower_construct(s, inst);
        break;
    case SpvOpVectorShuffle:
        lower_shuffle(s, inst);
        break;
    case SpvOpVectorExtractDynamic:
        lower_dynamic_extract(s, inst);
        break;
    case SpvOpVectorInsertDynamic:
        lower_dynamic_insert(s, inst);
        break;
    case SpvOpBitcast:
        define_lanes(s, inst, bitcast_lanes(s, ir_operand(inst, 0), inst->type));
        break;
    case SpvOpLoad:
        lower_load(s, inst);
        break;
    case SpvOpStore:
        lower_store(s, inst);
        break;
    case SpvOpAny:
        lower_reduction(s, inst, SpvOpLogicalOr);
        break;
    case SpvOpAll:
    case SpvOpGroupNonUniformAllEqual:
        lower_reduction(s, inst, SpvOpLogicalAnd);
        break;
    case SpvOpDot:
        lower_reduction(s, inst, SpvOpFAdd);
        break;
    default:
        lower_computation(s, inst);
    }
}

static bool also_lowers(Splitter *s, const IrValue *inst)
{
    if (inst->op == SpvOpVectorExtractDynamic || inst->op == SpvOpVectorInsertDynamic)
        return s->legality.no_run_time_lanes;
    if (inst->op != SpvOpBitcast)
        return false;
    const IrValue *source = ir_operand(inst, 0);
    return (is_vector(inst) && legality_lacks_integer(&s->legality, source->type)) ||
           (is_vector(source) && legality_lacks_integer(&s->legality, inst->type));
}

void lower_vectors(IrModule *module)
{
    static const SplitRules rules = {
        .divide_type = divide_type,
        .divide_constant = divide_constant,
        .also_lowers = also_lowers,
        .lower = lower,
    };
    Legality legality = legality_of(module);
    legality.no_run_time_lanes = workaround_forbids_run_time_lanes(module);
    parts_split_module(module, &rules, legality);
}
