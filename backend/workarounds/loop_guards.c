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
#include "backend/workarounds/workarounds.h"
#include "spirv/enumerants.h"

/* If the values that vary are not settled after this many walks, every loop counts as divergent. */
enum { MOST_WALKS = 8 };

/* The note of each block whose innermost loop it is. */
typedef struct Loop {
    struct Loop *parent;
    struct Loop *guarded; /* the loop with a guard that it is or lies in, or NULL */
    IrBlock *header;
    IrBlock **exit; /* some successor that leaves it, in its terminator; or NULL */
    IrBlocks guards;
    bool has_loop, has_barrier, diverges, has_side_entry;
} Loop;

typedef Vec(Loop *) Loops;

static Loop *outermost(Loop *loop)
{
    while (loop->parent)
        loop = loop->parent;
    return loop;
}

/* Inner loops come before those around them. */
static Loops find_loops(IrFunction *function)
{
    Arena *arena = function->module->arena;
    Loops loops = { 0 };
    IrBlocks pending = { 0 };
    IR_EACH_BLOCK(block, function)
        block->note = NULL;
    for (IrBlock *header = function->last; header; header = header->previous) {
        if (!ir_is_loop_header(header))
            continue;
        Loop *loop = header->note = ARENA_NEW(arena, Loop);
        loop->header = header;
        VEC_PUSH(arena, &loops, loop);
        VEC_PUSH(arena, &pending, header);
        while (pending.count) {
            const IrBlock *block = VEC_POP(&pending);
            VEC_EACH(i, &block->predecessors) {
                IrBlock *from = block->predecessors.items[i];
                Loop *inner = from->note ? outermost(from->note) : NULL;
                if (from->index < header->index || inner == loop)
                    continue;
                if (inner)
                    inner->parent = loop;
                else
                    from->note = loop;
                VEC_PUSH(arena, &pending, inner ? inner->header : from);
            }
        }
    }
    return loops;
}

static bool contains(const Loop *loop, const IrBlock *block)
{
    const Loop *around = block->note;
    while (around && around != loop)
        around = around->parent;
    return around;
}

/* Fills in what each loop holds. Returns the last block that has a barrier or starts a loop, which the functions in
 * `looping` have; or NULL. */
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
        if (loop) {
            loop->has_loop |= is_loop;
            loop->has_barrier |= is_barrier;
        }
    }
    VEC_EACH(i, loops) {
        Loop *parent = loops->items[i]->parent;
        if (parent) {
            parent->has_loop = true;
            parent->has_barrier |= loops->items[i]->has_barrier;
        }
    }
    return last;
}

/* ---- Which loops diverge. A value has a note if it may vary between the work-items of a group. ---- */

static bool varies(const IrModule *module, const IrValue *inst)
{
    if (inst->op == IR_BUILTIN)
        return !built_in_is_uniform((uint32_t)ir_operand(inst, 0)->words[0]);
    if (inst->op == SpvOpPhi) {
        const Loop *loop = inst->block->note;
        if (!loop || loop->header != inst->block || loop->diverges || inst->operand_count > 2)
            return true;
    } else if (inst->op == SpvOpVariable || (!ir_is_removable(inst) && !ir_op_is_terminator(inst->op))) {
        return true;
    }
    for (uint32_t i = 0; i < inst->operand_count; i++) {
        const IrValue *operand = ir_operand(inst, i);
        if (operand->op == SpvOpFunctionParameter ? !inst->block->function->kernel
                                                  : operand->block && ir_note(module, operand))
            return true;
    }
    return false;
}

/* An exit is uniform only if its condition is, and each iteration reaches it. Returns whether anything is new. */
static bool note_exits(const IrModule *module, const IrBlock *block)
{
    bool changed = false;
    for (uint32_t i = 0, count = ir_successor_count(block); i < count; i++) {
        IrBlock *to = block->last->blocks[i];
        for (Loop *loop = block->note; loop && !contains(loop, to); loop = loop->parent) {
            bool diverges = ir_note(module, block->last) || loop != block->note;
            VEC_EACH(j, &loop->header->predecessors) {
                const IrBlock *latch = loop->header->predecessors.items[j];
                diverges |= latch->index >= loop->header->index && !ir_dominates(block, latch);
            }
            changed |= diverges && !loop->diverges;
            loop->diverges |= diverges;
            loop->exit = loop->exit ? loop->exit : &block->last->blocks[i];
        }
    }
    return changed;
}

/* Returns whether it came to an end. */
static bool find_divergence(IrFunction *function)
{
    IrModule *module = function->module;
    bool changed = true;
    ir_clear_notes(module);
    for (int walk = 0; changed && walk < MOST_WALKS; walk++) {
        changed = false;
        IR_EACH_BLOCK(block, function) {
            IR_EACH_INST(inst, block)
                if (!ir_note(module, inst) && varies(module, inst)) {
                    ir_set_note(module, inst, inst);
                    changed = true;
                }
            changed |= note_exits(module, block);
        }
    }
    return !changed;
}

/* Whether the block has predecessors both before the branch and from it on. */
static bool joins_from_before(const IrBlock *block, const IrBlock *branch)
{
    bool before = false, after = false;
    VEC_EACH(i, &block->predecessors) {
        uint32_t from = block->predecessors.items[i]->index;
        before |= from < branch->index;
        after |= from >= branch->index && from < block->index;
    }
    return before && after;
}

/* Finds the loops between a varying branch and the place where its paths meet, if another path enters there too. */
static void find_side_entries(IrFunction *function)
{
    const IrBlock *branch = NULL;
    uint32_t end = 0; /* the furthest block that the paths from the branch have reached */
    bool is_entered = false;
    IR_EACH_BLOCK(block, function) {
        if (block->index >= end)
            branch = NULL;
        is_entered = branch && (is_entered || joins_from_before(block, branch));
        if (is_entered && ir_is_loop_header(block))
            ((Loop *)block->note)->has_side_entry = true;
        uint32_t count = ir_successor_count(block);
        if (!branch && count > 1 && ir_note(function->module, block->last))
            branch = block;
        if (branch && !count)
            end = UINT32_MAX;
        for (uint32_t i = 0; branch && i < count; i++)
            if (block->last->blocks[i]->index > end)
                end = block->last->blocks[i]->index;
    }
}

/* ---- Guarding ---- */

static void add_guard(Loop *loop, IrBlock *from)
{
    IrBlock *guard = ir_split_edge(from, loop->header);
    ir_remove(guard->last);
    IrBuilder b = ir_builder_at_end(guard);
    IrValue *count = ir_build_unary(&b, SpvOpBitCount, workaround_pocl_zero(&b, 0));
    /* LLVM would turn a comparison with 0, 1 or 2 into arithmetic. */
    ir_build_branch_if(&b, ir_build_compare_int(&b, SpvOpULessThan, count, 4), loop->header, *loop->exit);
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
    bool settled = find_divergence(function);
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
        Loops loops = find_loops(function);
        const IrBlock *last = summarise(function, &loops, &looping);
        if (last)
            map_set(module->arena, &looping, MAP_KEY(function), function);
        guard_loops(function, &loops, last);
    }
}
