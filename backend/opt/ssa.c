/* Cytron's SSA construction: phis on the iterated dominance frontier, then a walk of the dominator tree.
 *
 * Liveness is never computed, since that costs variables times blocks. Instead no phi is tried outside a variable's
 * scope, and a phi gets its place and its operands only once a load needs it. */
#include "backend/opt/ssa.h"

/* What a variable holds in the blocks that `block` dominates. */
typedef struct SsaDefinition {
    IrValue *value;
    const IrBlock *block;
    struct SsaDefinition *outer;
} SsaDefinition;

typedef struct Candidate {
    struct Candidate *next;
    SsaVariable *variable;
    IrBlock *block;
    IrValue *phi; /* whose note this is; it is in no block until it is needed */
} Candidate;

typedef struct BlockState {
    IrBlocks frontier;
    Candidate *candidates;
    IrValue *last_phi; /* of those that were needed */
} BlockState;

typedef struct SsaBuilder {
    IrModule *module;
    Arena *scratch;
    BlockState *blocks; /* by index */
    Vec(SsaVariable *) crossing;
    Vec(const Candidate *) needed;
} SsaBuilder;

static SsaVariable *accessed_variable(const SsaBuilder *ssa, const IrValue *inst)
{
    return inst->op == SpvOpLoad || inst->op == SpvOpStore ? ir_note(ssa->module, inst) : NULL;
}

static void survey_access(SsaBuilder *ssa, SsaVariable *variable, IrBlock *block, bool writes)
{
    if (!variable->seen)
        variable->scope = writes ? block : NULL;
    else if (variable->scope && !ir_dominates(variable->scope, block))
        variable->scope = NULL;
    variable->seen = true;
    if (variable->writers.count && VEC_LAST(&variable->writers) == block)
        return;
    if (writes) {
        VEC_PUSH(ssa->scratch, &variable->writers, block);
    } else if (!variable->crosses_blocks) {
        variable->crosses_blocks = true;
        VEC_PUSH(ssa->scratch, &ssa->crossing, variable);
    }
}

static void find_frontiers(SsaBuilder *ssa, IrFunction *function)
{
    IR_EACH_BLOCK(join, function)
        VEC_EACH(i, &join->predecessors)
            for (IrBlock *block = join->predecessors.items[i]; block != join->dominator; block = block->dominator) {
                IrBlocks *frontier = &ssa->blocks[block->index].frontier;
                if (frontier->count && VEC_LAST(frontier) == join)
                    break;
                VEC_PUSH(ssa->scratch, frontier, join);
            }
}

static void add_candidate(SsaBuilder *ssa, SsaVariable *variable, IrBlock *join)
{
    BlockState *state = &ssa->blocks[join->index];
    Candidate *candidate = ARENA_NEW(ssa->scratch, Candidate);
    IrValue *phi = ir_value_new(ssa->module, SpvOpPhi, variable->type, NULL, 0);
    ir_set_note(ssa->module, phi, candidate);
    *candidate = (Candidate){ state->candidates, variable, join, phi };
    variable->has_phis = true;
    state->candidates = candidate;
}

static void place_candidates(SsaBuilder *ssa, SsaVariable *variable)
{
    const IrBlock *scope = variable->scope;
    if (scope && variable->writers.count == 1)
        return;
    VEC_EACH(i, &variable->writers) {
        const IrBlocks *frontier = &ssa->blocks[variable->writers.items[i]->index].frontier;
        VEC_EACH(j, frontier) {
            IrBlock *join = frontier->items[j];
            const Candidate *latest = ssa->blocks[join->index].candidates;
            if ((latest && latest->variable == variable) || (scope && (join == scope || !ir_dominates(scope, join))))
                continue;
            add_candidate(ssa, variable, join);
            VEC_PUSH(ssa->scratch, &variable->writers, join);
        }
    }
}

static void set_definition(SsaBuilder *ssa, SsaVariable *variable, SsaDefinition *definition, uint32_t time)
{
    variable->definition = definition;
    if (variable->has_phis)
        VEC_PUSH(ssa->scratch, &variable->history, (SsaChange){ time, definition });
}

/* The walk never returns to a subtree that it has left, so the definitions made there go for good. */
static void advance(SsaBuilder *ssa, SsaVariable *variable, uint32_t time)
{
    while (variable->definition && variable->definition->block->leave < time)
        set_definition(ssa, variable, variable->definition->outer, variable->definition->block->leave);
}

static void write_variable(SsaBuilder *ssa, SsaVariable *variable, const IrBlock *block, IrValue *value)
{
    advance(ssa, variable, block->enter);
    if (!variable->definition || variable->definition->block != block) {
        SsaDefinition definition = { .block = block, .outer = variable->definition };
        set_definition(ssa, variable, arena_copy(ssa->scratch, &definition, sizeof definition), block->enter);
    }
    variable->definition->value = value;
}

/* Its value, for a use: a phi enters its block now. Drivers schedule in the order of the phis, so it follows those that
 * were needed sooner. */
static IrValue *use_definition(SsaBuilder *ssa, const SsaVariable *variable, const SsaDefinition *definition)
{
    if (!definition)
        return variable->starts_zero ? ir_zero(ssa->module, variable->type) : ir_undef(ssa->module, variable->type);
    IrValue *value = definition->value;
    if (value->op == SpvOpPhi && !value->block) {
        const Candidate *candidate = ir_note(ssa->module, value);
        BlockState *state = &ssa->blocks[candidate->block->index];
        ir_insert(candidate->block, state->last_phi ? state->last_phi->next : candidate->block->first, value);
        state->last_phi = value;
        VEC_PUSH(ssa->scratch, &ssa->needed, candidate);
    }
    return value;
}

static const SsaDefinition *definition_at_end(const SsaVariable *variable, const IrBlock *block)
{
    uint32_t low = 0;
    for (uint32_t high = variable->history.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (variable->history.items[middle].time <= block->enter)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? variable->history.items[low - 1].definition : NULL;
}

static void fill_phi(SsaBuilder *ssa, const Candidate *candidate)
{
    advance(ssa, candidate->variable, UINT32_MAX);
    VEC_EACH(i, &candidate->block->predecessors) {
        IrBlock *from = candidate->block->predecessors.items[i];
        IrValue *value = use_definition(ssa, candidate->variable, definition_at_end(candidate->variable, from));
        ir_phi_add(ssa->module, candidate->phi, value, from);
    }
}

static void rename_block(SsaBuilder *ssa, IrBlock *block)
{
    for (const Candidate *candidate = ssa->blocks[block->index].candidates; candidate; candidate = candidate->next)
        write_variable(ssa, candidate->variable, block, candidate->phi);
    IR_EACH_INST(inst, block) {
        SsaVariable *variable = accessed_variable(ssa, inst);
        if (!variable)
            continue;
        if (inst->op == SpvOpStore) {
            write_variable(ssa, variable, block, ir_operand(inst, 1));
            ir_remove(inst);
        } else {
            advance(ssa, variable, block->enter);
            ir_replace(inst, use_definition(ssa, variable, variable->definition));
        }
    }
}

void ssa_build(IrFunction *function, Arena *scratch)
{
    SsaBuilder ssa = { .module = function->module, .scratch = scratch };
    ssa.blocks = ARENA_ARRAY(scratch, BlockState, function->block_count);
    if (function->block_count > 1)
        IR_EACH_BLOCK(block, function)
            IR_EACH_INST(inst, block) {
                SsaVariable *variable = accessed_variable(&ssa, inst);
                if (variable)
                    survey_access(&ssa, variable, block, inst->op == SpvOpStore);
            }
    if (ssa.crossing.count)
        find_frontiers(&ssa, function);
    VEC_EACH(i, &ssa.crossing)
        place_candidates(&ssa, ssa.crossing.items[i]);

    IrBlocks stack = { 0 };
    VEC_PUSH(scratch, &stack, function->first);
    while (stack.count) {
        IrBlock *block = VEC_POP(&stack);
        rename_block(&ssa, block);
        for (uint32_t i = block->dominated.count; i--;)
            VEC_PUSH(scratch, &stack, block->dominated.items[i]);
    }
    VEC_EACH(i, &ssa.needed)
        fill_phi(&ssa, ssa.needed.items[i]);
}
