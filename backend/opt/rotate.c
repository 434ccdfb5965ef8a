/* Moves the test of a loop from its top to its bottom, behind a copy that guards the first turn.
 *
 * That saves a branch in each turn, and on lavapipe a whole turn, which it would run with no lane active. Only tests
 * that all work-items pass alike are moved, since SwiftShader and lavapipe 22.3 lose values that leave a `do` loop in
 * different turns. Loops with a constant count stay as they are, for the driver to unroll. */
#include "backend/passes.h"
#include "spirv/enumerants.h"

enum { LONGEST_TEST = 4, MOST_STEPS = 64 };

/* A search for anything that differs between work-items. */
typedef struct Search {
    const IrBlock *header;
    const IrValue *counter; /* the phi of the header that is taken to be uniform */
    uint32_t steps;
    bool varies; /* between launches */
} Search;

/* The condition that chooses between the two operands of a phi, or NULL. */
static const IrValue *deciding_condition(const IrValue *phi)
{
    const IrBlock *head = phi->block->dominator;
    if (phi->operand_count != 2 || head->last->op != SpvOpBranchConditional)
        return NULL;
    for (uint32_t i = 0; i < 2; i++) {
        const IrBlock *from = phi->blocks[i];
        if (from != head && (from->predecessors.count != 1 || from->predecessors.items[0] != head))
            return NULL;
    }
    return ir_operand(head->last, 0);
}

static bool is_uniform(Search *search, const IrValue *value)
{
    if (ir_is_constant(value) || value->op == IR_LITERAL || value == search->counter)
        return true;
    if (++search->steps > MOST_STEPS)
        return false;
    if (value->op == SpvOpFunctionParameter || value->op == IR_BUILTIN) {
        search->varies = true;
        return value->op == IR_BUILTIN ? built_in_is_uniform((uint32_t)ir_operand(value, 0)->words[0])
                                       : search->header->function->kernel != NULL;
    }
    if (value->op == SpvOpPhi && value->block == search->header && !search->counter) {
        search->counter = value;
    } else if (value->op == SpvOpPhi) {
        const IrValue *condition = deciding_condition(value);
        if (!condition || !is_uniform(search, condition))
            return false;
    } else if (!value->block || !ir_is_pure(value)) {
        return false;
    }
    for (uint32_t i = 0; i < value->operand_count; i++)
        if (!is_uniform(search, ir_operand(value, i)))
            return false;
    return true;
}

/* The first block of the body, if the header only tests whether to enter it. Otherwise NULL. */
static IrBlock *find_body(const IrBlock *header)
{
    if (header->predecessors.count != 2 || header->last->op != SpvOpBranchConditional || header->loop_control)
        return NULL;
    const IrBlock *entry = header->predecessors.items[0], *latch = header->predecessors.items[1];
    IrBlock *body = header->last->blocks[0];
    if (entry->index >= header->index || body == header || body->predecessors.count != 1 ||
        !ir_dominates(body, latch) || latch->last->op != SpvOpBranch)
        return NULL;
    uint32_t length = 0;
    for (const IrValue *inst = header->first; inst != header->last; inst = inst->next) {
        IrTypeKind kind = inst->type->kind;
        if (kind == IR_TYPE_OPAQUE || ir_type_is_aggregate(inst->type) ||
            (inst->op != SpvOpPhi && (!ir_is_pure(inst) || ++length > LONGEST_TEST)))
            return NULL;
    }
    Search search = { .header = header };
    return is_uniform(&search, ir_operand(header->last, 0)) && search.counter && search.varies ? body : NULL;
}

/* The guard will define the header's values too, so their other users get them through variables: their notes. */
static void pass_through_variables(IrValue *user)
{
    IrModule *module = user->block->function->module;
    for (uint32_t i = 0; i < user->operand_count; i++) {
        IrValue *value = ir_operand(user, i);
        if (!value->block || !value->block->note || (value->block == user->block && user->op != SpvOpPhi))
            continue;
        IrBuilder b = ir_builder_before(value->block->last);
        IrValue *variable = ir_note(module, value);
        if (!variable) {
            variable = ir_build_variable(&b, value->type);
            ir_build_store(&b, variable, value, 0);
            ir_set_note(module, value, variable);
        }
        b = ir_builder_before(user->op == SpvOpPhi ? user->blocks[i]->last : user);
        user->operands[i] = ir_build_load(&b, value->type, variable, 0);
    }
}

/* Copies the header onto the edge that enters the loop. The note of each of its values becomes the copy. */
static void add_guard(IrBlock *header, IrBlock *entry)
{
    IrModule *module = header->function->module;
    IrBuilder b = ir_builder_at_end(ir_block_new(header->function, entry));
    ir_clear_notes(module);
    IR_EACH_INST(inst, header) {
        b.location = inst->location;
        IrValue *copy = inst->op == SpvOpPhi ? ir_phi_incoming(inst, entry)
                                             : ir_build_like(&b, inst, inst->type, inst->operands, inst->operand_count);
        for (uint32_t i = 0; inst->op != SpvOpPhi && i < inst->operand_count; i++)
            if (ir_operand(inst, i)->block == header)
                copy->operands[i] = ir_note(module, ir_operand(inst, i));
        ir_set_note(module, inst, copy);
    }
    ir_phis_remove_predecessor(header, entry);
    ir_redirect(entry, header, b.block);
    ir_split_edge(b.block, header->last->blocks[0]); /* for opt_hoist() to fill */
}

/* The note of a header that is to be rotated is the block from which its loop is entered. */
static void rotate_loops(IrFunction *function)
{
    IrModule *module = function->module;
    IrBlocks headers = { 0 };
    ir_analyse_flow(function);
    IR_EACH_BLOCK(block, function) {
        block->note = NULL;
        if (find_body(block))
            VEC_PUSH(module->arena, &headers, block);
    }
    if (!headers.count)
        return;
    VEC_EACH(i, &headers)
        headers.items[i]->note = ir_split_edge(headers.items[i]->predecessors.items[0], headers.items[i]);
    /* The guard joins the header's edges on blocks without phis. */
    VEC_EACH(i, &headers)
        for (uint32_t side = 0; side < 2; side++)
            ir_split_edge(headers.items[i], headers.items[i]->last->blocks[side]);
    ir_clear_notes(module);
    IR_EACH_FUNCTION_INST(inst, function)
        pass_through_variables(inst);
    VEC_EACH(i, &headers)
        add_guard(headers.items[i], headers.items[i]->note);
    opt_promote_function(function);
    opt_simplify_function(function);
}

void opt_rotate(IrModule *module)
{
    if (!module->options->optimise)
        return;
    IR_EACH_FUNCTION(function, module)
        rotate_loops(function);
}
