/* CUDA's vectors are aligned structs, which the optimiser takes apart. This loads their members from global memory in
 * one piece again, as nvcc does; a driver may not see that they lie together. It requires simplified IR. */
#include "backend/cuda/cuda.h"

enum { LANE_BYTES = 4, MOST_LANES = 4, WINDOW = 32 /* instructions */ };

static bool is_plain_load(const IrValue *inst)
{
    return inst->op == SpvOpLoad && !inst->flags && !inst->decorations;
}

typedef struct Address {
    const IrValue *base;
    uint64_t offset;
} Address;

static Address address_of(const IrValue *load)
{
    Address address = { ir_operand(load, 0) };
    for (uint64_t index; address.base->op == IR_OFFSET && ir_match_int(ir_operand(address.base, 1), &index);) {
        address.offset += index * address.base->element->size;
        address.base = ir_operand(address.base, 0);
    }
    return address;
}

/* Returns how many lanes, from the first on, are loaded before anything can write. */
static uint32_t find_lanes(IrValue *first, IrValue *lanes[MOST_LANES])
{
    Address start = address_of(first);
    IrValue *inst = first;
    for (int seen = 0; seen < WINDOW && (is_plain_load(inst) || ir_is_pure(inst)); seen++, inst = inst->next) {
        if (inst->op != SpvOpLoad || inst->type != first->type)
            continue;
        Address address = address_of(inst);
        uint64_t distance = address.offset - start.offset;
        if (address.base == start.base && distance % LANE_BYTES == 0 && distance / LANE_BYTES < MOST_LANES &&
            !lanes[distance / LANE_BYTES])
            lanes[distance / LANE_BYTES] = inst;
    }
    uint32_t count = 0;
    while (count < MOST_LANES && lanes[count])
        count++;
    return count;
}

static void join_loads(IrValue *first)
{
    IrValue *lanes[MOST_LANES] = { 0 };
    uint32_t found = find_lanes(first, lanes), count = MOST_LANES;
    while (count > found || count * LANE_BYTES > first->align)
        count /= 2;
    if (count < 2)
        return;
    IrBuilder b = ir_builder_before(first);
    IrValue *whole =
        ir_build_load(&b, ir_type_vector(b.module, first->type, count), ir_operand(first, 0), first->align);
    for (uint32_t i = count; i-- > 0;)
        ir_replace(lanes[i], ir_build_extract(&b, whole, i));
}

static bool may_start_vector(const IrValue *inst)
{
    return is_plain_load(inst) && inst->align > LANE_BYTES && inst->type->size == LANE_BYTES &&
           (inst->type->kind == IR_TYPE_INT || inst->type->kind == IR_TYPE_FLOAT) &&
           ir_operand(inst, 0)->type->space == SpvStorageClassCrossWorkgroup;
}

void cuda_vector_loads(IrModule *module)
{
    IR_EACH_FUNCTION(function, module)
        if (function->is_cuda && module->options->optimise)
            IR_EACH_FUNCTION_INST(inst, function)
                if (!inst->replacement && may_start_vector(inst))
                    join_loads(inst);
}
