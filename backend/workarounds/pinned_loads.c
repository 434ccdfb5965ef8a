/* Keeps PoCL from loading again, after a barrier, what was loaded before it.
 *
 * PoCL up to 7.1 does not save a small expression that lives across a barrier but computes it again, loads included,
 * although their memory may have changed. It also adds barriers of its own: at loops, and at any branch of a function
 * that has a barrier. It repeats no call of an intrinsic, and no value that such a call takes. So the value of such a
 * load passes through the unsigned maximum with an opaque zero, which holds on whichever side of the barrier LLVM puts
 * that. A volatile load would serve too, but costs far more on other devices.
 *
 * A copy, and a read whose value LLVM would not hand to that call directly, also gets the bit count of an opaque zero
 * as an offset. That alone is weaker: if the offset itself lives across a barrier, PoCL saves it and repeats the rest.
 *
 * In reverse postorder, whatever lies on a path from a value to its use lies between the two, or in a loop whose header
 * does. So counters, kept along one walk, say whether a write may lie between. The barrier may also come before the
 * load, since LLVM may move the load up, or use an earlier one in its place. */
#include "backend/workarounds/private_arrays.h"
#include "backend/workarounds/workarounds.h"

/* PoCL's limit is 11 instructions, after its optimiser has run. */
enum { LARGEST_REPEATED = 32 };

enum { SHARED, PRIVATE, MEMORIES };
#define NEVER UINT32_MAX

typedef struct Counters {
    uint32_t writes[MEMORIES];
    uint32_t barriers;
    uint32_t breaks; /* places where PoCL may have a barrier */
} Counters;

/* The note of an instruction that could be computed again, from loads. Its `mark` is the size of that expression. */
typedef struct Loaded {
    uint32_t writes[MEMORIES]; /* before its first load, or NEVER */
} Loaded;

/* The note of a function. */
typedef struct Summary {
    bool loads[MEMORIES], writes[MEMORIES], has_barrier, has_break;
} Summary;

typedef struct Pinner {
    IrModule *module;
    IrValues exposed; /* values whose loads must be pinned */
    uint32_t offsets; /* how many addresses have got one */
} Pinner;

/* Which operand is the address, if the instruction is a plain read or a copy into private memory; else -1. */
static int address_operand(const IrValue *inst)
{
    if (inst->op == SpvOpCopyMemorySized)
        return ir_may_point_to_private(ir_operand(inst, 0)) ? 1 : -1;
    if (inst->op == SpvOpLoad)
        return inst->flags & IR_VOLATILE || inst->type->kind == IR_TYPE_OPAQUE ? -1 : 0;
    return ir_op_is_extended(inst->op) && ir_is_removable(inst) && !ir_is_pure(inst) ? 1 : -1;
}

/* Which memory the instruction reads, or MEMORIES if none that matters. A private array that a driver keeps in
 * registers has no loads, and an offset would force it into memory. */
static int memory_read(const IrModule *module, const IrValue *inst)
{
    int index = address_operand(inst);
    if (index < 0)
        return MEMORIES;
    IrValue *address = ir_operand(inst, (uint32_t)index);
    if (address->type->space == SpvStorageClassFunction)
        return private_arrays_in_memory(module, address) ? PRIVATE : MEMORIES;
    return address->type->space == SpvStorageClassUniformConstant ? MEMORIES : SHARED;
}

static Summary summary_of(const IrModule *module, const IrValue *inst)
{
    if (inst->op == SpvOpFunctionCall) {
        const Summary *callee = ir_note(module, ir_operand(inst, 0));
        return callee ? *callee : (Summary){ { true, false }, { true, true }, true, true };
    }
    int read = memory_read(module, inst);
    Summary summary = { .loads = { read == SHARED, read == PRIVATE } };
    if (ir_is_removable(inst) || ir_op_is_terminator(inst->op))
        return summary;
    if (ir_convergence(inst) != IR_CONVERGENCE_NONE)
        return (Summary){ .writes[SHARED] = true, .has_barrier = true, .has_break = true };
    summary.has_break = workaround_becomes_loop(inst);
    bool writes_first = inst->op == SpvOpStore || inst->op == SpvOpCopyMemorySized;
    for (uint32_t i = 0; i < (writes_first ? 1 : inst->operand_count); i++) {
        const IrType *type = ir_operand(inst, i)->type;
        if (type && type->kind == IR_TYPE_POINTER) {
            summary.writes[SHARED] |= type->space != SpvStorageClassFunction;
            summary.writes[PRIVATE] |= ir_may_point_to_private(ir_operand(inst, i));
        }
    }
    return summary;
}

static void pass_over(Counters *now, const Summary *summary)
{
    for (int memory = 0; memory < MEMORIES; memory++)
        now->writes[memory] += summary->writes[memory];
    now->barriers += summary->has_barrier;
    now->breaks += summary->has_break;
}

static Summary summary_between(const Counters *from, const Counters *to)
{
    return (Summary){
        .writes = { from->writes[SHARED] != to->writes[SHARED], from->writes[PRIVATE] != to->writes[PRIVATE] },
        .has_barrier = from->barriers != to->barriers,
        .has_break = from->breaks != to->breaks,
    };
}

/* Returns the function's summary, and fills in that of each loop at the index of its header. */
static Summary summarise(IrFunction *function, Summary *loops)
{
    IrModule *module = function->module;
    Counters *starts = ARENA_ARRAY(module->arena, Counters, function->block_count + 1);
    Counters now = { 0 };
    bool loads[MEMORIES] = { false };
    IR_EACH_BLOCK(block, function) {
        now.breaks += ir_is_loop_header(block);
        IR_EACH_INST(inst, block) {
            Summary summary = summary_of(module, inst);
            pass_over(&now, &summary);
            for (int memory = 0; memory < MEMORIES; memory++)
                loads[memory] |= summary.loads[memory];
        }
        starts[block->index + 1] = now;
    }
    /* The blocks of an inner loop may follow the outer one's latch. */
    uint32_t *ends = ARENA_ARRAY(module->arena, uint32_t, function->block_count);
    for (const IrBlock *block = function->last; block; block = block->previous) {
        uint32_t end = block->index + 1;
        while (ir_is_loop_header(block) && end <= VEC_LAST(&block->predecessors)->index)
            end = ends[end];
        ends[block->index] = end;
        if (ir_is_loop_header(block))
            loops[block->index] = summary_between(&starts[block->index], &starts[end]);
    }
    Summary whole = summary_between(&starts[0], &now);
    whole.loads[SHARED] = loads[SHARED];
    whole.loads[PRIVATE] = loads[PRIVATE];
    return whole;
}

/* A phi may become a select, and a call may be inlined. */
static bool is_repeatable(const IrValue *inst)
{
    if (inst->op == SpvOpPhi)
        return !ir_is_loop_header(inst->block);
    return (ir_is_removable(inst) && inst->op != SpvOpVariable) || inst->op == SpvOpFunctionCall ||
           address_operand(inst) >= 0;
}

/* The sources of an instruction are its operands. A phi that becomes a select also has the conditions that choose. */
static uint32_t source_count(const IrValue *inst)
{
    return inst->op == SpvOpPhi ? 2 * inst->operand_count : inst->operand_count;
}

static IrValue *source_of(const IrValue *inst, uint32_t index)
{
    if (index < inst->operand_count)
        return ir_operand(inst, index);
    const IrBlock *from = inst->blocks[index - inst->operand_count];
    return workaround_condition_of(workaround_condition_of(from) ? from : from->dominator);
}

static const Loaded *loaded_of(const IrModule *module, const IrValue *value)
{
    return value && value->block && value->op != SpvOpVariable ? ir_note(module, value) : NULL;
}

static void check_use(Pinner *pinner, IrValue *value, const Counters *now)
{
    const Loaded *used = loaded_of(pinner->module, value);
    if (used && now->breaks &&
        (used->writes[SHARED] < now->writes[SHARED] || used->writes[PRIVATE] < now->writes[PRIVATE]))
        VEC_PUSH(pinner->module->arena, &pinner->exposed, value);
}

/* LLVM may move arithmetic on a loaded value past the barrier, so the other operands of that do not count. Nor does a
 * load's address, which PoCL may have saved. */
static uint32_t repeated_size(const IrModule *module, const IrValue *inst)
{
    uint32_t size = 1;
    for (uint32_t i = 0; address_operand(inst) < 0 && i < inst->operand_count && size <= LARGEST_REPEATED; i++)
        if (loaded_of(module, ir_operand(inst, i)))
            size += ir_operand(inst, i)->mark;
    return size;
}

static void visit(Pinner *pinner, IrValue *inst, Counters *now)
{
    IrModule *module = pinner->module;
    Summary summary = summary_of(module, inst);
    Loaded loaded = { { summary.loads[SHARED] ? now->writes[SHARED] : NEVER,
                        summary.loads[PRIVATE] ? now->writes[PRIVATE] : NEVER } };
    if (inst->op == SpvOpFunctionCall)
        pass_over(now, &summary);
    inst->mark = repeated_size(module, inst);
    for (uint32_t i = 0; i < source_count(inst); i++) {
        IrValue *operand = source_of(inst, i);
        const Loaded *from = loaded_of(module, operand);
        if (from && inst->op != SpvOpPhi)
            check_use(pinner, operand, now);
        for (int memory = 0; from && memory < MEMORIES; memory++)
            if (from->writes[memory] < loaded.writes[memory])
                loaded.writes[memory] = from->writes[memory];
    }
    if (inst->op != SpvOpFunctionCall)
        pass_over(now, &summary);
    if (is_repeatable(inst) && inst->mark <= LARGEST_REPEATED &&
        (loaded.writes[SHARED] != NEVER || loaded.writes[PRIVATE] != NEVER))
        ir_set_note(module, inst, arena_copy(module->arena, &loaded, sizeof loaded));
}

/* What the instruction may put into private memory: the value of a store, or else a copy or a call itself. Or NULL. */
static IrValue *kept_in_private(IrValue *inst)
{
    if ((inst->op == SpvOpStore || inst->op == SpvOpCopyMemorySized) && ir_may_point_to_private(ir_operand(inst, 0)))
        return inst->op == SpvOpStore ? ir_operand(inst, 1) : inst;
    for (uint32_t i = 1; inst->op == SpvOpFunctionCall && i < inst->operand_count; i++)
        if (ir_may_point_to_private(ir_operand(inst, i)))
            return inst;
    return NULL;
}

static bool may_read_private(const IrValue *inst)
{
    if (inst->op == SpvOpReturn || inst->op == SpvOpReturnValue)
        return !inst->block->function->kernel;
    if (inst->op == SpvOpStore || ir_is_pure(inst))
        return false;
    for (uint32_t i = 0; i < inst->operand_count; i++)
        if (ir_may_point_to_private(ir_operand(inst, i)))
            return true;
    return inst->op == SpvOpFunctionCall;
}

/* Values that were stored to local or global memory, with no barrier after them in their block. */
typedef struct Stored {
    IrValues values;
    uint32_t first_in_block; /* the index of the first that the current block stored */
    Counters last_read;      /* at the latest load from such memory */
} Stored;

/* LLVM may take such a value from its store straight to a later load, unless a barrier lies between. */
static void follow_shared_memory(Pinner *pinner, Stored *stored, IrValue *inst, const Counters *now)
{
    if (inst->op == SpvOpStore && !kept_in_private(inst)) {
        VEC_PUSH(pinner->module->arena, &stored->values, ir_operand(inst, 1));
    } else if (inst->op == SpvOpControlBarrier) {
        while (stored->values.count > stored->first_in_block)
            check_use(pinner, VEC_POP(&stored->values), &stored->last_read);
    } else if (summary_of(pinner->module, inst).loads[SHARED]) {
        stored->last_read = *now;
    }
}

static void find_exposed(Pinner *pinner, IrFunction *function, bool has_barrier, const Summary *loops)
{
    Counters *ends = ARENA_ARRAY(pinner->module->arena, Counters, function->block_count);
    Counters now = { 0 }, last_private_read = { 0 };
    IrValues kept = { 0 };
    Stored stored = { 0 };
    IR_EACH_BLOCK(block, function) {
        pass_over(&now, &loops[block->index]);
        now.breaks += has_barrier;
        stored.first_in_block = stored.values.count;
        IR_EACH_INST(inst, block) {
            visit(pinner, inst, &now);
            follow_shared_memory(pinner, &stored, inst, &now);
            IrValue *value = kept_in_private(inst);
            if (value)
                VEC_PUSH(pinner->module->arena, &kept, value);
            if (may_read_private(inst))
                last_private_read = now;
        }
        ends[block->index] = now;
    }
    /* PoCL may dissolve a private array, and so take a value from its store straight to a later read. */
    VEC_EACH(i, &kept)
        check_use(pinner, kept.items[i], &last_private_read);
    VEC_EACH(i, &stored.values)
        check_use(pinner, stored.values.items[i], &stored.last_read);
    /* A phi uses its operand where that one's block ends. But PoCL may unroll a loop with barriers, and so remove the
     * phis of its header. */
    IR_EACH_BLOCK(block, function)
        IR_EACH_PHI(phi, block)
            for (uint32_t i = 0; i < phi->operand_count; i++) {
                Counters end = ends[phi->blocks[i]->index];
                if (loops[block->index].has_barrier)
                    pass_over(&end, &loops[block->index]);
                check_use(pinner, ir_operand(phi, i), &end);
            }
}

/* Each offset is another expression, so that two loads do not come to share an address. */
static void pin_address(Pinner *pinner, IrValue *load)
{
    IrBuilder b = ir_builder_before(load);
    uint32_t index = (uint32_t)address_operand(load);
    const IrType *element = load->op == SpvOpLoad ? load->type : ir_type_int(b.module, 8);
    IrValue *zero = ir_build_unary(&b, SpvOpBitCount, workaround_pocl_zero(&b, ++pinner->offsets));
    load->operands[index] = ir_build_offset(&b, ir_operand(load, index), element, zero);
}

static void pin_value(IrValue *load)
{
    IrBuilder b = ir_builder_before(load);
    const IrType *lane = ir_type_int(b.module, ir_type_scalar(load->type)->bits);
    IrValue *zero = ir_build_resize(&b, workaround_pocl_zero(&b, 0), lane, false);
    zero = ir_build_splat(&b, zero, ir_type_lanes(load->type));
    IrValue *value = ir_build_like(&b, load, load->type, load->operands, load->operand_count);
    value = ir_build_binary(&b, IR_CL(UMax), ir_build_bitcast(&b, value, zero->type), zero);
    ir_replace(load, ir_build_bitcast(&b, value, load->type));
}

static void pin(Pinner *pinner, IrValue *load)
{
    const IrType *lane = ir_type_scalar(load->type);
    bool is_number = (lane->kind == IR_TYPE_INT || lane->kind == IR_TYPE_FLOAT) && lane->bits <= 64;
    if (!is_number || load->op != SpvOpLoad)
        pin_address(pinner, load);
    if (is_number || (lane->kind == IR_TYPE_POINTER && lane->space != SpvStorageClassCodeSectionINTEL))
        pin_value(load);
}

static void expose_results(Pinner *pinner, const IrFunction *function)
{
    IR_EACH_BLOCK(block, function)
        IR_EACH_INST(inst, block) {
            IrValue *result = inst->op == SpvOpReturnValue ? ir_operand(inst, 0) : kept_in_private(inst);
            if (result && loaded_of(pinner->module, result))
                VEC_PUSH(pinner->module->arena, &pinner->exposed, result);
        }
}

/* Follows each exposed value back to its loads. */
static void pin_exposed(Pinner *pinner)
{
    IrModule *module = pinner->module;
    Map seen = { 0 };
    while (pinner->exposed.count) {
        IrValue *value = VEC_POP(&pinner->exposed);
        if (map_get(&seen, MAP_KEY(value)))
            continue;
        map_set(module->arena, &seen, MAP_KEY(value), value);
        if (value->op == SpvOpFunction) {
            expose_results(pinner, ir_as_function(value));
        } else if (value->block && memory_read(module, value) != MEMORIES) {
            pin(pinner, value);
        } else if (loaded_of(module, value)) {
            for (uint32_t i = 0; i < source_count(value); i++)
                if (source_of(value, i))
                    VEC_PUSH(module->arena, &pinner->exposed, source_of(value, i));
        }
    }
}

void workaround_pin_loads(IrModule *module)
{
    if (!target_works_around(module->target, WORKAROUND_PINNED_LOADS))
        return;
    Pinner pinner = { .module = module };
    IrFunctions callees_first = ir_analyse_barriers(module);
    ir_clear_notes(module);
    private_arrays_find(&callees_first);
    VEC_EACH(i, &callees_first) {
        IrFunction *function = callees_first.items[i];
        Summary *loops = ARENA_ARRAY(module->arena, Summary, function->block_count);
        Summary summary = summarise(function, loops);
        ir_set_note(module, &function->value, arena_copy(module->arena, &summary, sizeof summary));
        if (summary.has_break || !function->kernel)
            find_exposed(&pinner, function, summary.has_barrier, loops);
    }
    pin_exposed(&pinner);
    ir_clear_notes(module);
}
