/* Turns each load and store into accesses of whole array elements, in each region that its pointer may lead to.
 *
 * A value is cut into pieces that are aligned to their size. A piece that is a whole element is moved as it is. A
 * smaller one is shifted out of or into its element; where other work-items may be writing the rest of that element,
 * a compare-and-exchange replaces it, so that their bytes stay and one of two competing stores wins. */
#include "backend/vulkan/interface.h"
#include "backend/vulkan/memory.h"

static Place physical_place(Memory *memory, IrBuilder *b, const Address *address, const IrType *unit, uint64_t size)
{
    IrValue *bits = ir_build_bitcast(b, address->packed, ir_type_size(b->module));
    Place place = { 0 };
    bits = ir_build_binary_int(b, SpvOpIAdd, bits, (int64_t)address->constant);
    if (size < unit->size) {
        IrValue *within = ir_build_binary_int(b, SpvOpBitwiseAnd, ir_build_resize(b, bits, memory->word, false),
                                              (int64_t)unit->size - 1);
        place.shift = ir_build_binary_int(b, SpvOpShiftLeftLogical, within, 3);
        bits = ir_build_binary_int(b, SpvOpBitwiseAnd, bits, -(int64_t)unit->size);
    }
    const IrType *type = ir_type_pointer(b->module, SpvStorageClassPhysicalStorageBuffer, unit);
    place.pointer = IR_BUILD(b, SpvOpBitcast, type, ir_build_bitcast(b, bits, memory->pair));
    return place;
}

Place memory_place(Memory *memory, IrBuilder *b, Region *region, Address address, const IrType *unit, uint64_t size)
{
    uint32_t shift = trailing_zeros(unit->size);
    uint32_t mask = (uint32_t)unit->size - 1;
    if (region_has_views(region) && ir_type_scalar(unit)->bits < 32)
        ir_declare_capability(b->module, ir_type_scalar(unit)->bits == 8 ? SpvCapabilityStorageBuffer8BitAccess
                                                                         : SpvCapabilityStorageBuffer16BitAccess);
    if (region->kind == REGION_PHYSICAL)
        return physical_place(memory, b, &address, unit, size);

    Place place = { 0 };
    IrValue *index = NULL;
    if (!address.packed && (!address.scaled || address.shift >= shift)) {
        if (address.constant & mask)
            place.shift = ir_u32(b->module, 8 * ((uint32_t)address.constant & mask));
        address.constant >>= shift;
        address.shift -= address.scaled ? shift : 0;
        index = address_offset(b, &address);
    } else {
        IrValue *offset = address_offset(b, &address);
        index = shift ? ir_build_binary_int(b, SpvOpShiftRightLogical, offset, shift) : offset;
        if (size < unit->size)
            place.shift =
                ir_build_binary_int(b, SpvOpShiftLeftLogical, ir_build_binary_int(b, SpvOpBitwiseAnd, offset, mask), 3);
    }
    if (place.shift)
        place.shift = ir_build_resize(b, place.shift, ir_type_int(b->module, 8 * (uint32_t)unit->size), false);
    place.pointer = region_element(memory, b, region, unit, index);
    return place;
}

IrValue *place_extract(IrBuilder *b, const Place *place, IrValue *unit, const IrType *piece)
{
    if (unit->type == piece)
        return unit;
    return ir_build_resize(b, place->shift ? ir_build_binary(b, SpvOpShiftRightLogical, unit, place->shift) : unit,
                           piece, false);
}

IrValue *place_widen(IrBuilder *b, const Place *place, IrValue *piece)
{
    IrValue *unit = ir_build_resize(b, piece, place->pointer->type->element, false);
    return place->shift ? ir_build_binary(b, SpvOpShiftLeftLogical, unit, place->shift) : unit;
}

static IrValue *other_bits(IrBuilder *b, const Place *place, const IrType *piece)
{
    IrValue *ones = ir_int(b->module, place->pointer->type->element, (int64_t)(UINT64_MAX >> (64 - piece->bits)));
    return ir_build_unary(b, SpvOpNot, place_widen(b, place, ones));
}

IrValue *place_insert(IrBuilder *b, const Place *place, IrValue *unit, IrValue *piece)
{
    if (unit->type == piece->type)
        return piece;
    IrValue *rest = ir_build_binary(b, SpvOpBitwiseAnd, unit, other_bits(b, place, piece->type));
    return ir_build_binary(b, SpvOpBitwiseOr, rest, place_widen(b, place, piece));
}

/* How one load or store is cut up in one region. */
typedef struct Plan {
    Memory *memory;
    IrBuilder *b;
    Region *region;
    Address address;
    const IrType *unit, *piece;
    const IrType *lanes; /* all the pieces, as one vector */
    uint32_t count, flags;
    uint32_t align; /* of each unit */
} Plan;

static Plan make_plan(Memory *memory, IrBuilder *b, Region *region, const Address *address, const IrType *type,
                      const IrValue *inst)
{
    uint32_t align = memory_alignment(inst, type);
    uint64_t size = ir_type_stored_size(type);
    Plan plan = { memory,
                  b,
                  region,
                  *address,
                  .piece = region_piece(memory, region, type, align),
                  .flags = inst->flags & IR_VOLATILE };
    plan.unit = region_has_views(region) ? plan.piece : region->unit;
    plan.align = (uint32_t)plan.unit->size;
    uint64_t least_align = (region->kind == REGION_PHYSICAL ? ir_type_scalar(plan.piece) : plan.piece)->size;
    if (plan.unit != plan.piece || size % plan.piece->size || align < least_align)
        plan.piece = ir_type_int(b->module, 8 * ir_align_at(align, size | plan.unit->size));
    else
        plan.align = ir_align_at(align, plan.align);
    plan.count = (uint32_t)(size / plan.piece->size);
    plan.lanes = ir_type_vector(b->module, ir_type_scalar(plan.piece), plan.count * ir_type_lanes(plan.piece));
    /* An address has no variable to be marked Coherent. */
    if (region->kind == REGION_PHYSICAL && memory->orders_global_memory)
        plan.flags = IR_VOLATILE;
    return plan;
}

static Place next_place(Plan *plan)
{
    Place place = memory_place(plan->memory, plan->b, plan->region, plan->address, plan->unit, plan->piece->size);
    plan->address.constant += plan->piece->size;
    return place;
}

static uint32_t bits_of(const IrType *type)
{
    return ir_type_scalar(type)->bits * ir_type_lanes(type);
}

/* Between a value and its bytes, which may hold a few bits more. */
static IrValue *reshape(IrBuilder *b, IrValue *value, const IrType *type)
{
    if (bits_of(value->type) != bits_of(type)) {
        value = ir_build_bitcast(b, value, ir_type_int(b->module, bits_of(value->type)));
        value = ir_build_resize(b, value, ir_type_int(b->module, bits_of(type)), false);
    }
    return ir_build_bitcast(b, value, type);
}

static IrValue *load_unit(const Plan *plan, const Place *place)
{
    IrValue *load = ir_build_load(plan->b, plan->unit, place->pointer, plan->align);
    load->flags = plan->flags;
    return load;
}

IrValue *memory_load(Memory *memory, IrBuilder *b, Region *region, const Address *address, const IrType *type,
                     const IrValue *inst)
{
    Plan plan = make_plan(memory, b, region, address, type, inst);
    uint32_t width = ir_type_lanes(plan.piece);
    IrValue **lanes = ARENA_ARRAY(b->module->arena, IrValue *, plan.count * width);
    for (uint32_t i = 0; i < plan.count; i++) {
        Place place = next_place(&plan);
        IrValue *piece = place_extract(b, &place, load_unit(&plan, &place), plan.piece);
        if (plan.count == 1)
            return reshape(b, piece, type);
        for (uint32_t j = 0; j < width; j++)
            lanes[i * width + j] = ir_build_extract(b, piece, j);
    }
    return reshape(b, ir_build_construct(b, plan.lanes, lanes), type);
}

static void store_piece(Plan *plan, IrValue *piece)
{
    IrBuilder *b = plan->b;
    Place place = next_place(plan);
    if (plan->piece == plan->unit || !region_is_shared(plan->region)) {
        IrValue *unit = plan->piece == plan->unit ? piece : place_insert(b, &place, load_unit(plan, &place), piece);
        ir_build_store(b, place.pointer, unit, plan->align)->flags = plan->flags;
        return;
    }
    IrValue *scope = ir_u32(b->module, region_is_local(plan->region) ? SpvScopeWorkgroup : SpvScopeDevice);
    IrRetry retry = ir_begin_retry(b, place.pointer, plan->unit, scope);
    IrValue *desired = place_insert(b, &place, retry.old, piece);
    ir_end_retry(b, &retry, desired, ir_u32(b->module, 0));
}

void memory_store(Memory *memory, IrBuilder *b, Region *region, const Address *address, IrValue *value,
                  const IrValue *inst)
{
    Plan plan = make_plan(memory, b, region, address, value->type, inst);
    uint32_t width = ir_type_lanes(plan.piece);
    value = reshape(b, value, plan.lanes);
    for (uint32_t i = 0; i < plan.count; i++) {
        IrValue *lanes[4];
        for (uint32_t j = 0; plan.count > 1 && j < width; j++)
            lanes[j] = ir_build_extract(b, value, i * width + j);
        store_piece(&plan, plan.count > 1 ? ir_build_construct(b, plan.piece, lanes) : value);
    }
}

/* Returns the result, if the instruction has one. */
static IrValue *access_region(Memory *memory, IrBuilder *b, Region *region, const Access *access)
{
    const IrValue *inst = access->inst;
    if (ir_op_is_atomic(inst->op))
        return atomic_lower(memory, b, region, &access->pointer->address, inst);
    if (inst->op == SpvOpLoad)
        return memory_load(memory, b, region, &access->pointer->address, inst->type, inst);
    memory_store(memory, b, region, &access->pointer->address, ir_operand(inst, 1), inst);
    return NULL;
}

/* Accesses that one choice of a region serves. All stand at the place of the first. */
typedef struct Run {
    const Access *accesses;
    uint32_t count;
} Run;

static IrValue **access_run(Memory *memory, IrBuilder *b, Region *region, Run run)
{
    IrValue **results = ARENA_ARRAY(b->module->arena, IrValue *, run.count);
    for (uint32_t i = 0; i < run.count; i++) {
        const Access *access = &run.accesses[i];
        b->location = access->inst->location;
        results[i] = region ? access_region(memory, b, region, access) : ir_zero(b->module, access->inst->type);
    }
    return results;
}

/* Tests the tag against each region but the last. With no region, the pointer is null and the code never runs. */
static void lower_run(Memory *memory, Run run)
{
    const Access *first = run.accesses;
    IrBuilder b = ir_builder_before(first->inst);
    bool has_results = first->inst->type->kind != IR_TYPE_VOID;
    uint32_t tests = first->regions.count ? first->regions.count - 1 : 0;
    IrIf *branches = ARENA_ARRAY(b.module->arena, IrIf, tests);
    IrValue ***chosen = ARENA_ARRAY(b.module->arena, IrValue **, tests);
    for (uint32_t i = 0; i < tests; i++) {
        branches[i] = ir_begin_if(&b, address_has_tag(&b, &first->pointer->address, first->regions.items[i]));
        chosen[i] = access_run(memory, &b, first->regions.items[i], run);
        ir_begin_else(&b, &branches[i]);
    }
    IrValue **results = access_run(memory, &b, first->regions.count ? VEC_LAST(&first->regions) : NULL, run);
    for (uint32_t i = tests; i--;) {
        ir_end_if(&b, &branches[i]);
        for (uint32_t j = 0; has_results && j < run.count; j++)
            results[j] = ir_if_result(&b, &branches[i], chosen[i][j], results[j]);
    }
    for (uint32_t i = 0; i < run.count; i++)
        if (has_results)
            ir_replace(run.accesses[i].inst, results[i]);
        else
            ir_remove(run.accesses[i].inst);
}

/* Whether both are loads at a constant distance, with a choice of regions and nothing that has an effect between. */
static bool continues_run(const Access *before, const Access *after)
{
    const Address *x = &before->pointer->address, *y = &after->pointer->address;
    if (before->regions.count < 2 || before->regions.count != after->regions.count ||
        before->pointer->space != after->pointer->space || x->packed != y->packed || x->scaled != y->scaled ||
        x->chosen_tag != y->chosen_tag || x->tag != y->tag || x->shift != y->shift || before->inst->op != SpvOpLoad ||
        after->inst->op != SpvOpLoad)
        return false;
    const IrValue *inst = before->inst;
    while (inst != after->inst && ir_is_removable(inst))
        inst = inst->next;
    return inst == after->inst && ir_is_removable(inst);
}

/* The functions of the kernels that order global memory, by id. */
static Map find_ordered_functions(IrModule *module)
{
    Map ordered = { 0 };
    VEC_EACH(i, &module->vulkan->kernels) {
        VulkanKernel *kernel = &module->vulkan->kernels.items[i];
        IrFunctions functions = ir_call_order(module, &kernel->function, kernel->orders_global_memory);
        VEC_EACH(j, &functions)
            map_set(module->arena, &ordered, functions.items[j]->value.id, kernel);
    }
    return ordered;
}

void memory_lower_accesses(Memory *memory)
{
    Map ordered = memory->physical ? find_ordered_functions(memory->module) : (Map){ 0 };
    const Access *accesses = memory->accesses.items;
    /* Last to first, since each may split its block. */
    for (uint32_t end = memory->accesses.count; end;) {
        uint32_t first = end - 1;
        while (first && continues_run(&accesses[first - 1], &accesses[first]))
            first--;
        memory->orders_global_memory = map_get(&ordered, accesses[first].inst->block->function->value.id) != NULL;
        lower_run(memory, (Run){ accesses + first, end - first });
        end = first;
    }
}
