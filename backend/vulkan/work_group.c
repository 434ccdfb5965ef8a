/* Work-group collectives, which Vulkan lacks: each becomes a call to a function that works through local memory.
 *
 * The size of the work-group is not known yet, so a scan takes it in chunks that fit a scratch array. A chunk is a
 * square: one work-item scans each row, and a prefix of the chunk is then the ends of a few rows. A reduction uses
 * subgroups if the target has their arithmetic. A scan cannot, since Vulkan does not say which work-items they hold. */
#include "backend/vulkan/operations.h"

enum { ROW = 16, CHUNK = ROW * ROW };

typedef struct Scan {
    IrBuilder b;
    const VulkanReduction *reduction;
    const IrType *type;
    IrValue *scratch;
} Scan;

static void synchronise(IrBuilder *b)
{
    vulkan_build_barrier(b, SpvMemorySemanticsWorkgroupMemoryMask);
}

/* Every collective ends with a barrier, so all those of one type can share an array. */
static IrValue *scratch_array(IrModule *module, Map *scratch, const IrType *type, uint32_t length)
{
    const IrType *array = ir_type_array(module, type, length);
    IrValue *global = map_get(scratch, MAP_KEY(array));
    if (!global) {
        global = ir_global_new(module, SpvStorageClassWorkgroup, array, NULL, "scratch");
        global->align = type->align;
        map_set(module->arena, scratch, MAP_KEY(array), global);
    }
    return global;
}

static IrValue *load_slot(Scan *scan, IrValue *slot)
{
    IrValue *pointer = ir_build_offset(&scan->b, scan->scratch, scan->type, slot);
    return ir_build_load(&scan->b, scan->type, pointer, scan->type->align);
}

static void store_slot(Scan *scan, IrValue *slot, IrValue *value)
{
    IrValue *pointer = ir_build_offset(&scan->b, scan->scratch, scan->type, slot);
    ir_build_store(&scan->b, pointer, value, scan->type->align);
}

/* A turn of the loop over the chunks of `count` values, of which this work-item has number `id`. */
typedef struct Chunk {
    IrLoop loop;
    IrValue *count;
} Chunk;

/* Ends when all the chunk's values are in the scratch array. `stores` is NULL if each work-item has one. */
static Chunk begin_chunk(Scan *scan, IrValue *count, IrValue *id, IrValue *value, IrValue *stores)
{
    IrBuilder *b = &scan->b;
    IrValue *size = ir_u32(b->module, CHUNK);
    /* A driver knows the volume, and so can drop the loop. */
    IrValue *one_turn = ir_build_compare(b, SpvOpULessThanEqual, vulkan_build_group_volume(b), size);
    IrValue *limit = ir_build_select(b, one_turn, size, count);
    Chunk chunk = { .loop = ir_begin_loop(b, ir_u32(b->module, 0), limit, size) };
    chunk.count = ir_build_binary(b, IR_CL(UMin), ir_build_binary(b, SpvOpISub, count, chunk.loop.index), size);
    IrValue *slot = ir_build_binary(b, SpvOpISub, id, chunk.loop.index);
    IrValue *inside = ir_build_compare(b, SpvOpULessThan, slot, chunk.count);
    IrIf branch = ir_begin_if(b, stores ? ir_build_binary(b, SpvOpLogicalAnd, inside, stores) : inside);
    store_slot(scan, slot, value);
    ir_end_if(b, &branch);
    synchronise(b);
    return chunk;
}

static void end_chunk(Scan *scan, Chunk *chunk)
{
    synchronise(&scan->b);
    ir_end_loop(&scan->b, &chunk->loop);
}

static IrValue *row_end(IrBuilder *b, IrValue *start, IrValue *count)
{
    return ir_build_binary(b, IR_CL(UMin), ir_build_binary_int(b, SpvOpIAdd, start, ROW), count);
}

static void scan_row(Scan *scan, IrValue *row, IrValue *count)
{
    IrBuilder *b = &scan->b;
    IrValue *start = ir_build_binary_int(b, SpvOpIMul, row, ROW);
    IrValue *end = row_end(b, start, count);
    IrValue *second = ir_build_binary_int(b, SpvOpIAdd, start, 1);
    IrLoop loop = ir_begin_loop(b, second, end, ir_u32(b->module, 1));
    IrValue *before = load_slot(scan, ir_build_binary_int(b, SpvOpISub, loop.index, 1));
    IrValue *own = load_slot(scan, loop.index);
    store_slot(scan, loop.index, ir_build_binary(b, scan->reduction->combine, before, own));
    ir_end_loop(b, &loop);
}

/* Combines the variable `total` with the chunk's first `count` values. */
static void add_prefix(Scan *scan, IrValue *total, IrValue *count)
{
    IrBuilder *b = &scan->b;
    IrLoop loop = ir_begin_loop(b, ir_u32(b->module, 0), count, ir_u32(b->module, ROW));
    IrValue *last = ir_build_binary_int(b, SpvOpISub, row_end(b, loop.index, count), 1);
    vulkan_reduction_combine(b, scan->reduction, total, load_slot(scan, last));
    ir_end_loop(b, &loop);
}

/* The values of work-items 0 to `wanted` - 1, combined. Each work-item may want another number of them. */
static IrValue *build_scan(Scan *scan, IrValue *value, IrValue *wanted)
{
    IrBuilder *b = &scan->b;
    IrValue *id = vulkan_build_builtin(b, SpvBuiltInLocalInvocationIndex, 1);
    IrValue *volume = vulkan_build_group_volume(b);
    IrValue *total = vulkan_reduction_total(b, scan->reduction, scan->type);
    Chunk chunk = begin_chunk(scan, volume, id, value, NULL);
    scan_row(scan, id, chunk.count);
    synchronise(b);
    IrValue *remaining = ir_build_binary(b, SpvOpISub, wanted, chunk.loop.index);
    remaining = ir_build_binary_int(b, IR_CL(SMax), remaining, 0);
    add_prefix(scan, total, ir_build_binary(b, IR_CL(UMin), remaining, chunk.count));
    end_chunk(scan, &chunk);
    return ir_build_load(b, scan->type, total, scan->type->align);
}

/* Each subgroup gives one value to the scratch array. */
static IrValue *build_subgroup_reduction(Scan *scan, IrValue *value)
{
    IrBuilder *b = &scan->b;
    IrValue *scope = ir_u32(b->module, SpvScopeSubgroup);
    IrValue *id = vulkan_build_builtin(b, SpvBuiltInSubgroupId, 1);
    IrValue *count = vulkan_build_builtin(b, SpvBuiltInNumSubgroups, 1);
    IrValue *total = vulkan_reduction_total(b, scan->reduction, scan->type);
    if (scan->reduction->is_logical)
        value = ir_build_compare_int(b, SpvOpINotEqual, value, 0);
    value = IR_BUILD(b, scan->reduction->non_uniform, value->type, scope,
                     ir_literal(b->module, SpvGroupOperationReduce), value);
    value = ir_build_resize(b, value, scan->type, false);
    IrValue *elected = IR_BUILD(b, SpvOpGroupNonUniformElect, ir_type_bool(b->module), scope);
    Chunk chunk = begin_chunk(scan, count, id, value, elected);
    IrLoop loop = ir_begin_loop(b, ir_u32(b->module, 0), chunk.count, ir_u32(b->module, 1));
    vulkan_reduction_combine(b, scan->reduction, total, load_slot(scan, loop.index));
    ir_end_loop(b, &loop);
    end_chunk(scan, &chunk);
    return ir_build_load(b, scan->type, total, scan->type->align);
}

/* Lavapipe 22.3, whose subgroups are narrow, miscounts them if it has to pad the rows of a work-group. */
static IrValue *subgroups_are_counted(IrBuilder *b)
{
    enum { MOST_LAVAPIPE_LANES = 16 };
    if (!target_works_around(b->module->target, WORKAROUND_SUBGROUP_COUNT))
        return ir_bool(b->module, true);
    IrValue *row = ir_build_extract(b, vulkan_build_builtin(b, SpvBuiltInWorkgroupSize, 3), 0);
    IrValue *one_row = ir_build_compare(b, SpvOpIEqual, row, vulkan_build_group_volume(b));
    IrValue *lanes = vulkan_build_builtin(b, SpvBuiltInSubgroupMaxSize, 1);
    IrValue *wide = ir_build_compare_int(b, SpvOpUGreaterThan, lanes, MOST_LAVAPIPE_LANES);
    IrValue *left_over = ir_build_binary_int(b, SpvOpUMod, row, MOST_LAVAPIPE_LANES);
    IrValue *unpadded = ir_build_binary(b, SpvOpLogicalOr, one_row, ir_build_compare_int(b, SpvOpIEqual, left_over, 0));
    return ir_build_binary(b, SpvOpLogicalOr, unpadded, wide);
}

static IrValue *build_reduction(Scan *scan, IrValue *value, IrValue *volume)
{
    IrIf counted = ir_begin_if(&scan->b, subgroups_are_counted(&scan->b));
    IrValue *quick = build_subgroup_reduction(scan, value);
    ir_begin_else(&scan->b, &counted);
    IrValue *slow = build_scan(scan, value, volume);
    ir_end_if(&scan->b, &counted);
    return ir_if_result(&scan->b, &counted, quick, slow);
}

static IrFunction *scan_function(IrModule *module, Map *scratch, const VulkanReduction *reduction, const IrType *type,
                                 bool by_subgroups)
{
    const char *name = arena_printf(module->arena, "kiln.%s.%s",
                                    ir_op_name(by_subgroups ? reduction->non_uniform : reduction->uniform),
                                    ir_type_name(module, type));
    IrFunction *function = ir_find_function(module, name);
    if (function)
        return function;
    function = ir_function_new(module, name, type);
    IrValue *value = ir_parameter_new(function, type);
    IrValue *wanted = ir_parameter_new(function, ir_type_int(module, 32));
    Scan scan = { .b = ir_builder_at_end(ir_block_new(function, NULL)), .reduction = reduction, .type = type };
    scan.scratch = scratch_array(module, scratch, type, CHUNK);
    IrValue *result = (by_subgroups ? build_reduction : build_scan)(&scan, value, wanted);
    ir_build_return(&scan.b, result);
    return function;
}

/* Other types would demand shaderSubgroupExtendedTypes. */
static bool subgroups_can_reduce(const IrModule *module, const IrType *type)
{
    return (type->bits == 32 || (type->kind == IR_TYPE_FLOAT && type->bits == 64)) &&
           target_allows_capability(module->target, SpvCapabilityGroupNonUniformArithmetic);
}

static IrValue *reduce(IrBuilder *b, Map *scratch, const VulkanReduction *reduction, SpvGroupOperation operation,
                       IrValue *value)
{
    IrValue *wanted = NULL;
    if (operation == SpvGroupOperationReduce) {
        wanted = vulkan_build_group_volume(b);
    } else {
        wanted = vulkan_build_builtin(b, SpvBuiltInLocalInvocationIndex, 1);
        wanted = ir_build_binary_int(b, SpvOpIAdd, wanted, operation == SpvGroupOperationInclusiveScan);
    }
    const IrType *scalar = ir_type_scalar(value->type);
    const IrType *stored = scalar->kind == IR_TYPE_BOOL ? ir_type_int(b->module, 32) : scalar;
    bool by_subgroups = operation == SpvGroupOperationReduce && subgroups_can_reduce(b->module, stored);
    IrFunction *function = scan_function(b->module, scratch, reduction, stored, by_subgroups);
    IrValue **lanes = ARENA_ARRAY(b->module->arena, IrValue *, ir_type_lanes(value->type));
    for (uint32_t i = 0; i < ir_type_lanes(value->type); i++) {
        IrValue *lane = ir_build_extract(b, value, i);
        if (stored != scalar)
            lane = ir_build_resize(b, lane, stored, false);
        lane = ir_build_call(b, function, (IrValue *[]){ lane, wanted });
        lanes[i] = stored != scalar ? ir_build_resize(b, lane, scalar, false) : lane;
    }
    return ir_build_construct(b, value->type, lanes);
}

/* Coordinates that `source` lacks are 0. */
static IrValue *is_work_item(IrBuilder *b, IrValue *source)
{
    IrValue *id = vulkan_build_builtin(b, SpvBuiltInLocalInvocationId, 3);
    IrValue *difference = ir_u32(b->module, 0);
    for (uint32_t i = 0; i < 3; i++) {
        IrValue *lane = ir_build_extract(b, id, i);
        if (i < ir_type_lanes(source->type)) {
            IrValue *wanted = ir_build_resize(b, ir_build_extract(b, source, i), lane->type, false);
            lane = ir_build_binary(b, SpvOpBitwiseXor, lane, wanted);
        }
        difference = ir_build_binary(b, SpvOpBitwiseOr, difference, lane);
    }
    return ir_build_compare_int(b, SpvOpIEqual, difference, 0);
}

static IrValue *broadcast(IrBuilder *b, Map *scratch, IrValue *value, IrValue *source)
{
    const IrType *type = value->type;
    if (ir_type_scalar(type)->kind == IR_TYPE_BOOL)
        value = ir_build_resize(b, value, ir_type_like(b->module, type, ir_type_int(b->module, 32)), false);
    IrValue *slot = scratch_array(b->module, scratch, value->type, 1);
    IrIf branch = ir_begin_if(b, is_work_item(b, source));
    ir_build_store(b, slot, value, value->type->align);
    ir_end_if(b, &branch);
    synchronise(b);
    IrValue *result = ir_build_load(b, value->type, slot, value->type->align);
    synchronise(b);
    return result->type == type ? result : ir_build_resize(b, result, type, false);
}

IrValue *vulkan_lower_work_group(IrBuilder *b, Map *scratch, IrValue *inst)
{
    if (inst->op == SpvOpGroupBroadcast)
        return broadcast(b, scratch, ir_operand(inst, 1), ir_operand(inst, 2));
    if (inst->op == SpvOpGroupAll || inst->op == SpvOpGroupAny) {
        IrOp op = inst->op == SpvOpGroupAll ? SpvOpGroupLogicalAndKHR : SpvOpGroupLogicalOrKHR;
        return reduce(b, scratch, vulkan_find_reduction(op), SpvGroupOperationReduce, ir_operand(inst, 1));
    }
    const VulkanReduction *reduction = vulkan_find_reduction(inst->op);
    if (!reduction || inst->op != reduction->uniform)
        ir_error(b->module, inst, "Vulkan has %s only for subgroups", ir_op_name(inst->op));
    return reduce(b, scratch, reduction, (SpvGroupOperation)ir_operand(inst, 1)->words[0], ir_operand(inst, 2));
}
