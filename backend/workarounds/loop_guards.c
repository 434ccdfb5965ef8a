/* Keeps PoCL from putting barriers into a loop that work-items do not run alike.
 *
 * PoCL up to 7.1 adds barriers to an innermost loop if it believes that all work-items reach it and have the same
 * count. It wrongly believes that:
 * - all reach each iteration of a loop if they all reach the first, so that a value that leaves it is uniform too;
 * - all reach a block that a uniform branch leads to, although some may get there by another way.
 *
 * So a loop that misleads it gets a guard: a branch around it that is never taken, on the result of an intrinsic, which
 * PoCL does not take to be uniform. Other loops get none, since those barriers let PoCL vectorise them.
 *
 * Requires that IR_BUILTIN is not yet lowered. Leaves a function whose flow is irreducible as it is. */
#include "backend/workarounds/divergent_loops.h"
#include "backend/workarounds/workarounds.h"

/* Sets `has_loop`. Returns the last block that has a barrier or starts a loop, which the functions in `looping` have;
 * or NULL. */
static const IrBlock *summarise(IrFunction *function, const Loops *loops, const Map *looping)
{
    const IrBlock *last = NULL;
    IR_EACH_FUNCTION_INST(inst, function) {
        Loop *loop = inst->block->note;
        bool is_loop = workaround_becomes_loop(inst) ||
                       (inst->op == SpvOpFunctionCall && map_get(looping, MAP_KEY(ir_callee(inst))));
        bool is_barrier = ir_convergence(inst) != IR_CONVERGENCE_NONE;
        if (is_loop || is_barrier || (loop && loop->header == inst->block))
            last = inst->block;
        if (loop)
            loop->has_loop |= is_loop;
    }
    VEC_EACH(i, loops)
        if (loops->items[i]->parent)
            loops->items[i]->parent->has_loop = true;
    return last;
}

/* A varying branch whose paths have not yet met. The numbers are indices of blocks. */
typedef struct Fork {
    uint32_t start;
    uint32_t end;   /* the furthest block that its paths have reached */
    uint32_t entry; /* the earliest block with an edge to a join among them */
    bool is_within_entered;
} Fork;

typedef Vec(Fork) Forks;

static bool is_entered(const Fork *fork)
{
    return fork->is_within_entered || fork->entry < fork->start;
}

/* Returns the innermost fork that is still open at the block, or NULL. */
static Fork *close_forks(Forks *forks, const IrBlock *block)
{
    while (forks->count && VEC_LAST(forks).end <= block->index) {
        Fork inner = VEC_POP(forks);
        Fork *outer = forks->count ? &VEC_LAST(forks) : &inner;
        outer->end = inner.end > outer->end ? inner.end : outer->end;
        outer->entry = inner.entry < outer->entry ? inner.entry : outer->entry;
    }
    return forks->count ? &VEC_LAST(forks) : NULL;
}

/* Finds the loops between a varying branch and the place where its paths meet, if another path enters there too. Nested
 * branches count as well, since PoCL may know that the outer one is uniform. */
static void find_side_entries(IrFunction *function)
{
    Forks forks = { 0 };
    IR_EACH_BLOCK(block, function) {
        Fork *fork = close_forks(&forks, block);
        IrBlock *const *from = block->predecessors.items;
        if (fork && block->predecessors.count > 1 && from[1]->index < block->index && from[0]->index < fork->entry)
            fork->entry = from[0]->index;
        bool entered = fork && is_entered(fork);
        if (entered && ir_is_loop_header(block))
            ((Loop *)block->note)->has_side_entry = true;
        uint32_t count = ir_successor_count(block);
        if (count > 1 && ir_note(function->module, block->last)) {
            Fork inner = { .start = block->index, .entry = block->index, .is_within_entered = entered };
            VEC_PUSH(function->module->arena, &forks, inner);
            fork = &VEC_LAST(&forks);
        }
        if (fork && !count)
            fork->end = UINT32_MAX;
        for (uint32_t i = 0; fork && i < count; i++)
            if (block->last->blocks[i]->index > fork->end)
                fork->end = block->last->blocks[i]->index;
    }
}

/* ---- Guarding ---- */

static void add_guard(Loop *loop, IrBlock *from)
{
    IrBlock *guard = ir_split_edge(from, loop->header);
    ir_remove(guard->last);
    IrBuilder b = ir_builder_at_end(guard);
    ir_build_branch_if(&b, workaround_pocl_true(&b, 0), loop->header, *loop->exit);
    IR_EACH_PHI(phi, *loop->exit)
        ir_phi_add(b.module, phi, ir_undef(b.module, phi->type), guard);
    guard->note = NULL;
    VEC_PUSH(b.module->arena, &loop->guards, guard);
}

static Loop *guarded_loop_of(const IrBlock *block)
{
    return block && block->note ? ((const Loop *)block->note)->guarded : NULL;
}

/* A value that leaves a guarded loop no longer dominates its use, so it passes through a variable, its note. */
static void carry_operand(IrValue *user, uint32_t index)
{
    IrValue *value = ir_operand(user, index);
    IrValue *place = user->op == SpvOpPhi ? user->blocks[index]->last : user;
    const Loop *loop = guarded_loop_of(value->block);
    if (!loop || loop == guarded_loop_of(place->block))
        return;
    IrBuilder b = ir_builder_before(place);
    if (value->op == SpvOpConstantSampler) { /* drivers take no phi of one */
        user->operands[index] = ir_build_like(&b, value, value->type, value->operands, value->operand_count);
        return;
    }
    IrValue *variable = ir_note(b.module, value);
    if (!variable) {
        IrBuilder after = ir_builder_after(value);
        variable = ir_build_variable(&after, value->type);
        ir_set_note(b.module, value, variable);
        ir_build_store(&after, variable, value, 0);
        VEC_EACH(i, &loop->guards) {
            IrBuilder in_guard = ir_builder_before(loop->guards.items[i]->last);
            ir_build_store(&in_guard, variable, ir_undef(b.module, value->type), 0);
        }
    }
    user->operands[index] = ir_build_load(&b, value->type, variable, 0);
}

static void guard_loops(IrFunction *function, const Loops *loops, const IrBlock *last_loop_or_barrier)
{
    bool any_free = false, any_guard = false;
    VEC_EACH(i, loops)
        any_free |= !loops->items[i]->has_barrier;
    if (!any_free)
        return;
    bool settled = divergent_loops_mark(function);
    find_side_entries(function);
    for (uint32_t i = loops->count; i-- > 0;) {
        Loop *loop = loops->items[i];
        bool is_followed =
            loop->has_loop || loop->header != last_loop_or_barrier || (loop->parent && loop->parent->has_barrier);
        bool misleads = loop->has_side_entry || (is_followed && (loop->diverges || !settled));
        loop->guarded = loop->parent ? loop->parent->guarded : NULL;
        if (!loop->guarded && misleads && !loop->has_barrier && loop->exit)
            loop->guarded = loop;
    }
    /* Later loops come first, so an exit straight to one already leads to its guard. */
    VEC_EACH(i, loops) {
        Loop *loop = loops->items[i];
        if (loop->guarded != loop)
            continue;
        VEC_EACH(j, &loop->header->predecessors)
            if (loop->header->predecessors.items[j]->index < loop->header->index)
                add_guard(loop, loop->header->predecessors.items[j]);
        any_guard = true;
    }
    if (!any_guard)
        return;
    ir_clear_notes(function->module);
    IR_EACH_FUNCTION_INST(inst, function)
        for (uint32_t i = 0; i < inst->operand_count; i++)
            carry_operand(inst, i);
    opt_promote_function(function);
}

void workaround_guard_loops(IrModule *module)
{
    if (!target_works_around(module->target, WORKAROUND_LOOP_GUARDS))
        return;
    Map looping = { 0 };
    IrFunctions callees_first = ir_analyse_barriers(module);
    VEC_EACH(i, &callees_first) {
        IrFunction *function = callees_first.items[i];
        ir_analyse_flow(function);
        if (!ir_is_reducible(function))
            continue;
        Loops loops = divergent_loops_find(function);
        const IrBlock *last = summarise(function, &loops, &looping);
        if (last)
            map_set(module->arena, &looping, MAP_KEY(function), function);
        guard_loops(function, &loops, last);
    }
}
