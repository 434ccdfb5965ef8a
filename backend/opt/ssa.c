/* Cytron's SSA construction: phis on the iterated dominance frontier, then a walk of the dominator tree.
 *
 * Liveness is never computed, since that costs variables times blocks. Instead no phi is tried outside a variable's
 * scope, and a phi enters its block only once a load needs it. */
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
    IrValue *phi; /* its note is its block; it is in no block until it is needed */
} Candidate;

typedef struct BlockState {
    IrBlocks frontier;
    Candidate *candidates;
    const IrBlock *last_filled; /* the predecessor that last gave the phis an operand */
    uint32_t filled;
} BlockState;

typedef struct SsaBuilder {
    IrModule *module;
    Arena *scratch;
    BlockState *blocks; /* by index */
    Vec(SsaVariable *) crossing;
    IrValues needed;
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
    IrValue *phi = ir_value_new(ssa->module, SpvOpPhi, variable->type, NULL, join->predecessors.count);
    phi->blocks = ARENA_ARRAY(ssa->module->arena, IrBlock *, join->predecessors.count);
    ir_set_note(ssa->module, phi, join);
    *candidate = (Candidate){ state->candidates, variable, phi };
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

/* The walk never returns to a subtree that it has left, so definitions that do not dominate can go for good. */
static SsaDefinition *reaching_definition(SsaVariable *variable, const IrBlock *block)
{
    while (variable->definition && !ir_dominates(variable->definition->block, block))
        variable->definition = variable->definition->outer;
    return variable->definition;
}

static IrValue *read_variable(SsaBuilder *ssa, SsaVariable *variable, const IrBlock *block)
{
    const SsaDefinition *definition = reaching_definition(variable, block);
    if (definition)
        return definition->value;
    return variable->starts_zero ? ir_zero(ssa->module, variable->type) : ir_undef(ssa->module, variable->type);
}

static void write_variable(SsaBuilder *ssa, SsaVariable *variable, const IrBlock *block, IrValue *value)
{
    SsaDefinition *outer = reaching_definition(variable, block);
    if (!outer || outer->block != block) {
        variable->definition = ARENA_NEW(ssa->scratch, SsaDefinition);
        *variable->definition = (SsaDefinition){ .block = block, .outer = outer };
    }
    variable->definition->value = value;
}

static void need_value(SsaBuilder *ssa, IrValue *value)
{
    if (value->op != SpvOpPhi || value->block)
        return;
    IrBlock *block = ir_note(ssa->module, value);
    ir_insert(block, block->first, value);
    VEC_PUSH(ssa->scratch, &ssa->needed, value);
}

static void fill_phis(SsaBuilder *ssa, IrBlock *from, const IrBlock *to)
{
    BlockState *state = &ssa->blocks[to->index];
    if (state->last_filled == from)
        return;
    for (const Candidate *candidate = state->candidates; candidate; candidate = candidate->next) {
        candidate->phi->operands[state->filled] = read_variable(ssa, candidate->variable, from);
        candidate->phi->blocks[state->filled] = from;
    }
    state->last_filled = from;
    state->filled++;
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
            IrValue *value = read_variable(ssa, variable, block);
            need_value(ssa, value);
            ir_replace(inst, value);
        }
    }
    for (uint32_t i = 0, count = ir_successor_count(block); i < count; i++)
        fill_phis(ssa, block, block->last->blocks[i]);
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
        for (uint32_t j = 0; j < ssa.needed.items[i]->operand_count; j++)
            need_value(&ssa, ssa.needed.items[i]->operands[j]);
}
