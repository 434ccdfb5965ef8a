/* Keeps PoCL from loading again, after a barrier, what was loaded before it.
 *
 * PoCL up to 7.1 does not save a small expression that lives across a barrier but computes it again, loads included,
 * although their memory may have changed. It also adds barriers of its own at branches and loops. It repeats no call of
 * an intrinsic, so the address of such a load gets an offset of popcount(get_work_dim() / 4). That is 0, which PoCL
 * learns only afterwards. A volatile load would serve too, but costs far more on other devices.
 *
 * In reverse postorder, whatever lies on a path from a value to its use lies between the two, or in a loop whose header
 * does. So two counters, kept along one walk, say whether a write and a barrier may lie between. */
#include "backend/passes.h"

/* PoCL's limit is 11 instructions, after its optimiser has run. */
enum { LARGEST_REPEATED = 32 };

typedef struct Moment {
    uint32_t writes; /* instructions that may change memory, and loop headers */
    uint32_t breaks; /* barriers, and starts of blocks */
    uint32_t barriers;
} Moment;

/* The note of an instruction that could be computed again. */
typedef struct Expression {
    uint32_t first_load; /* the writes before it, or UINT32_MAX if nothing is loaded */
    uint32_t breaks;     /* before the instruction itself */
    uint32_t size;
} Expression;

typedef struct Pinner {
    IrModule *module;
    Map synchronising; /* the functions that reach a barrier */
    IrValues exposed;  /* values whose loads must be pinned */
} Pinner;

static bool synchronises(const Pinner *pinner, const IrValue *inst)
{
    if (inst->op == SpvOpFunctionCall)
        return map_get(&pinner->synchronising, MAP_KEY(ir_callee(inst))) != NULL;
    return ir_op_is_collective(inst->op);
}

/* Which operand is the address, if the instruction is a plain read of memory that can change; else -1. */
static int address_operand(const IrValue *inst)
{
    int index = inst->op == SpvOpLoad ? 0 : 1;
    if (!ir_is_removable(inst) || ir_is_pure(inst) || (inst->op != SpvOpLoad && inst->op < IR_CL_BASE))
        return -1;
    return ir_operand(inst, (uint32_t)index)->type->space == SpvStorageClassUniformConstant ? -1 : index;
}

static bool is_header(const IrBlock *block)
{
    return block->predecessors.count && VEC_LAST(&block->predecessors)->index >= block->index;
}

/* A phi may become a select, and a call may be inlined. */
static bool is_repeatable(const IrValue *inst)
{
    if (inst->op == SpvOpPhi)
        return !is_header(inst->block);
    return (ir_is_removable(inst) && inst->op != SpvOpVariable) || inst->op == SpvOpFunctionCall;
}

static void check_use(Pinner *pinner, IrValue *value, Moment now)
{
    const Expression *used = ir_note(pinner->module, value);
    if (used && used->first_load < now.writes && used->breaks != now.breaks && used->size <= LARGEST_REPEATED)
        VEC_PUSH(pinner->module->arena, &pinner->exposed, value);
}

static void visit(Pinner *pinner, IrValue *inst, Moment *now)
{
    IrModule *module = pinner->module;
    bool loads = address_operand(inst) >= 0 || inst->op == SpvOpFunctionCall;
    Expression expression = { .first_load = loads ? now->writes : UINT32_MAX, .size = 1 };
    if (synchronises(pinner, inst))
        *now = (Moment){ now->writes + 1, now->breaks + 1, now->barriers + 1 };
    for (uint32_t i = 0; i < inst->operand_count; i++) {
        const Expression *operand = ir_note(module, ir_operand(inst, i));
        if (!operand)
            continue;
        if (inst->op != SpvOpPhi)
            check_use(pinner, ir_operand(inst, i), *now);
        if (operand->first_load < expression.first_load)
            expression.first_load = operand->first_load;
        if (expression.size <= LARGEST_REPEATED)
            expression.size += operand->size;
    }
    expression.breaks = now->breaks;
    if (is_repeatable(inst))
        ir_set_note(module, inst, arena_copy(module->arena, &expression, sizeof(expression)));
    now->writes += !ir_is_removable(inst) && !ir_op_is_terminator(inst->op);
}

static void find_exposed(Pinner *pinner, IrFunction *function)
{
    ir_analyse_flow(function);
    Moment *ends = ARENA_ARRAY(pinner->module->arena, Moment, function->block_count);
    Moment now = { 0 };
    IR_EACH_BLOCK(block, function) {
        now.writes += is_header(block);
        now.breaks++;
        IR_EACH_INST(inst, block)
            visit(pinner, inst, &now);
        ends[block->index] = now;
    }
    /* A phi uses its operand where that one's block ends. PoCL may unroll a loop, and so remove the phis of its header.
     */
    IR_EACH_BLOCK(block, function)
        IR_EACH_PHI(phi, block)
            for (uint32_t i = 0; i < phi->operand_count; i++) {
                Moment end = ends[phi->blocks[i]->index];
                uint32_t around = is_header(block) && ends[VEC_LAST(&block->predecessors)->index].barriers !=
                                                          ends[block->index - 1].barriers;
                check_use(pinner, ir_operand(phi, i), (Moment){ end.writes + around, end.breaks + around });
            }
}

static void pin(IrValue *load, uint32_t index)
{
    IrBuilder b = ir_builder_before(load);
    IrValue *dimensions = IR_BUILD(&b, IR_BUILTIN, ir_type_int(b.module, 32), ir_literal(b.module, SpvBuiltInWorkDim));
    IrValue *zero = ir_build_unary(&b, SpvOpBitCount, ir_build_binary_int(&b, SpvOpShiftRightLogical, dimensions, 2));
    IrValue *address = ir_operand(load, index);
    const IrType *element = address->op == IR_OFFSET ? address->element : ir_type_int(b.module, 8);
    load->operands[index] = ir_build_offset(&b, address, element, zero);
}

/* Follows each exposed value back to its loads. Notes mark what has been seen. */
static void pin_exposed(Pinner *pinner)
{
    IrModule *module = pinner->module;
    while (pinner->exposed.count) {
        IrValue *value = VEC_POP(&pinner->exposed);
        if (ir_note(module, value))
            continue;
        ir_set_note(module, value, value);
        if (value->op == SpvOpFunction) {
            IR_EACH_BLOCK(block, ir_as_function(value))
                if (block->last->op == SpvOpReturnValue)
                    VEC_PUSH(module->arena, &pinner->exposed, ir_operand(block->last, 0));
        } else if (value->block && address_operand(value) >= 0) {
            pin(value, (uint32_t)address_operand(value));
        } else if (value->block && is_repeatable(value)) {
            for (uint32_t i = 0; i < value->operand_count; i++)
                VEC_PUSH(module->arena, &pinner->exposed, ir_operand(value, i));
        }
    }
}

void opencl_pin_loads(IrModule *module)
{
    Pinner pinner = { .module = module };
    IrFunctions callees_first = ir_call_order(module, module->functions.items, module->functions.count);
    ir_clear_notes(module);
    VEC_EACH(i, &callees_first) {
        IrFunction *function = callees_first.items[i];
        const IrValue *inst = ir_first_inst(function);
        while (inst && !synchronises(&pinner, inst))
            inst = ir_next_inst(inst);
        if (!inst)
            continue;
        map_set(module->arena, &pinner.synchronising, MAP_KEY(function), function);
        find_exposed(&pinner, function);
    }
    if (pinner.exposed.count)
        VEC_EACH(i, &callees_first)
            ir_analyse_flow(callees_first.items[i]);
    ir_clear_notes(module);
    pin_exposed(&pinner);
    ir_clear_notes(module);
}
