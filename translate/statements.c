/* Writes a function's blocks as loops, ifs and switches, with a goto only where C has no other way to the target. The
 * graph stays exactly the module's: no block is copied and no condition added, so barriers stay convergent.
 *
 * A phi is a variable that is assigned on each edge. In a block that a cycle returns to, one phi may feed another, so
 * the edges assign a second variable, which the block then reads. */
#include <inttypes.h>

#include "translate/flow.h"

/* C promises 127 levels of blocks, and a statement with its braces counts as two. Deeper code is written flat. */
enum { MAX_NESTING = 48 };

/* Where control goes from the statement that is being written, if it runs off its end, breaks or continues. */
typedef struct Exits {
    const Block *next, *breaks, *continues;
} Exits;

typedef struct Writer {
    Translator *t;
    Block **waiting; /* a stack of the blocks that come next */
    uint32_t count;
} Writer;

static void write_waiting(Writer *writer, uint32_t base, Exits exits);

static void write_sequence(Writer *writer, Block *first, Exits exits)
{
    writer->waiting[writer->count++] = first;
    write_waiting(writer, writer->count - 1, exits);
}

static void distribute_phi(Translator *t, const Block *block, Instruction phi)
{
    const Type *type = clc_result_type(t, phi);
    bool keeps_alternatives = !block->is_revisited && clc_keeps_alternatives(type);
    if (keeps_alternatives)
        clc_print(t, &t->declarations, "\tuint _%u_from;\n", phi.words[2]);
    if (!keeps_alternatives || !type->is_handle)
        clc_declare(t, phi);
    if (block->is_revisited)
        clc_print(t, &t->declarations, "\t%s _%u_next;\n", type->name, phi.words[2]);
    for (uint32_t i = 3; i < phi.count; i += 2) {
        const Block *from = clc_block(t, clc_word(t, phi, i + 1));
        if (!from->order || !from->edge || from->edge->to != block || from->edge->from != from)
            continue;
        Copy *copy = CLC_NEW(t, Copy, 1);
        *copy = (Copy){ phi.words[2], phi.words[i], keeps_alternatives ? type : NULL, from->edge->copies };
        from->edge->copies = copy;
    }
}

/* Last first: LLVM puts the phi of each variable before those that it has made, so it then arrives at the module's
 * order. */
static void distribute_phis(Translator *t, const Block *block)
{
    for (Edge *edge = block->in; edge; edge = edge->next_in)
        edge->from->edge = edge;
    ValueList *phis = NULL;
    for (const uint32_t *at = block->first; at < block->branch.words; at += clc_instruction_at(at).count)
        if (clc_instruction_at(at).op == SpvOpPhi) {
            clc_push(t, &phis, CLC_NEW(t, Value, 1));
            phis->value->definition = clc_instruction_at(at);
        }
    for (; phis; phis = phis->next)
        distribute_phi(t, block, phis->value->definition);
}

/* All edges are written before their target, so by then the phi has every alternative. */
static void add_alternative(Translator *t, const Copy *copy, Operand value)
{
    Value *phi = clc_value(t, copy->phi);
    const char *condition = clc_format(t, "_%u_from == %u", copy->phi, copy->value);
    clc_line(t, "_%u_from = %u;", copy->phi, copy->value);
    if (phi->definition.op)
        clc_invalid(t, "an id is defined twice");
    phi->held = phi->held.text ? clc_either(t, value, condition, value, phi->held) : value;
    const char *variable = copy->alternative->is_handle ? NULL : phi->operand.text;
    phi->operand = phi->held;
    if (variable)
        phi->operand.text = variable;
    phi->owner = t->function;
}

static void write_copies(Translator *t, const Edge *edge)
{
    for (const Copy *copy = edge->copies; copy; copy = copy->next) {
        Operand value = clc_operand_of(t, copy->value);
        if (copy->alternative)
            add_alternative(t, copy, value);
        if (!copy->alternative || !copy->alternative->is_handle)
            clc_line(t, "_%u%s = %s;", copy->phi, edge->to->is_revisited ? "_next" : "", value.text);
    }
}

static void write_jump(Translator *t, const Edge *edge, Exits exits)
{
    Block *to = edge->to;
    if (to == exits.next)
        return;
    if (to == exits.breaks) {
        clc_line(t, "break;");
    } else if (to == exits.continues) {
        clc_line(t, "continue;");
    } else if (to->is_open) {
        clc_line(t, "goto _continue%u;", to->id);
        to->is_continued = true;
    } else {
        clc_line(t, "goto _label%u;", to->id);
        to->needs_label = true;
    }
}

static bool leads_inline(const Edge *edge)
{
    return edge->to->is_inline && edge->to->dominator == edge->from;
}

/* The statements between a pair of braces. */
static void write_arm(Writer *writer, const Edge *edge, Exits exits)
{
    Translator *t = writer->t;
    t->indent++;
    write_copies(t, edge);
    if (leads_inline(edge))
        write_sequence(writer, edge->to, exits);
    else
        write_jump(t, edge, exits);
    t->indent--;
}

/* Takes the edge with no braces around it. */
static void write_onward(Writer *writer, const Edge *edge, Exits exits)
{
    write_copies(writer->t, edge);
    if (leads_inline(edge))
        writer->waiting[writer->count++] = edge->to;
    else
        write_jump(writer->t, edge, exits);
}

static bool is_empty(const Edge *edge, Exits exits)
{
    return edge->to == exits.next && !edge->copies;
}

/* Whether the edge leaves at once, so that the other need not be in an else. */
static bool is_guard(const Edge *edge, Exits exits)
{
    return leads_inline(edge) ? !edge->to->edge_count : edge->to != exits.next;
}

static void write_if(Writer *writer, const Block *block, Exits exits)
{
    Translator *t = writer->t;
    const Edge *yes = &block->edges[0], *no = &block->edges[1];
    bool swaps = is_guard(yes, exits) ? is_guard(no, exits) && leads_inline(yes) && !leads_inline(no)
                                      : is_guard(no, exits) || is_empty(yes, exits);
    const Edge *first = swaps ? no : yes, *second = swaps ? yes : no;
    clc_line(t, "if (%s%s) {", swaps ? "!" : "", clc_operand(t, block->branch, 1).text);
    if (is_guard(first, exits)) {
        write_arm(writer, first, (Exits){ NULL, exits.breaks, exits.continues });
        clc_line(t, "}");
        write_onward(writer, second, exits);
        return;
    }
    write_arm(writer, first, exits);
    if (!is_empty(second, exits)) {
        clc_line(t, "} else {");
        write_arm(writer, second, exits);
    }
    clc_line(t, "}");
}

static void write_switch(Writer *writer, const Block *block, Exits exits)
{
    Translator *t = writer->t;
    Instruction branch = block->branch;
    Operand selector = clc_operand(t, branch, 1);
    if (selector.type->op != SpvOpTypeInt)
        clc_invalid(t, "a switch is not on an integer");
    for (uint32_t i = 0; i < block->edge_count; i++)
        block->edges[i].to->edge = &block->edges[i];
    for (uint32_t i = 3; i < branch.count; i += block->case_words + 1) {
        uint64_t value = branch.words[i] | (block->case_words == 2 ? (uint64_t)branch.words[i + 1] << 32 : 0);
        clc_print(t, &clc_block(t, branch.words[i + block->case_words])->edge->cases,
                  "case %" PRIu64 "%s: ", value & UINT64_MAX >> (64 - selector.type->bits),
                  block->case_words == 2 ? "UL" : "U");
    }
    clc_print(t, &clc_block(t, branch.words[2])->edge->cases, "default: ");

    clc_line(t, "switch (%s) {", selector.text);
    for (const Edge *edge = block->edges; edge < block->edges + block->edge_count; edge++) {
        clc_line(t, "%.*s", (int)edge->cases.size - 1, edge->cases.data);
        write_arm(writer, edge, (Exits){ NULL, exits.next, exits.continues });
    }
    clc_line(t, "}");
}

static void write_return(Translator *t, Instruction branch)
{
    const Type *result = t->function->result;
    if (branch.op == SpvOpReturnValue) {
        clc_line(t, "return %s;", clc_operand(t, branch, 1).text);
        return;
    }
    if (branch.op == SpvOpUnreachable) {
        if (clc_is_new(t, "_unreachable"))
            clc_print(t, &t->types,
                      "#ifdef __clang__\n#define _unreachable() __builtin_unreachable()\n"
                      "#else\n#define _unreachable()\n#endif\n");
        clc_line(t, "_unreachable();");
    }
    if (result->op == SpvOpTypeVoid)
        clc_line(t, "return;");
    else
        clc_line(t, "return %s;", clc_zero(t, result));
}

static void push_all(Writer *writer, Block *last_first)
{
    for (Block *block = last_first; block; block = block->sibling)
        writer->waiting[writer->count++] = block;
}

/* Where the sequence that starts at `base` in the stack goes on. */
static Exits exits_of(const Writer *writer, uint32_t base, Exits exits)
{
    if (writer->count > base)
        exits.next = writer->waiting[writer->count - 1];
    return exits;
}

/* Turns the blocks that would be nested in this one's branch into its followers. */
static void flatten(Writer *writer, const Block *block)
{
    for (uint32_t i = block->edge_count; i-- > 0;)
        if (leads_inline(&block->edges[i])) {
            block->edges[i].to->is_inline = false;
            writer->waiting[writer->count++] = block->edges[i].to;
        }
}

static void write_block(Writer *writer, Block *block, uint32_t base, Exits exits)
{
    Translator *t = writer->t;
    for (const uint32_t *at = block->first; at < block->branch.words; at += clc_instruction_at(at).count) {
        Instruction inst = clc_instruction_at(at);
        if (inst.op != SpvOpPhi)
            clc_instruction(t, inst);
        else if (block->is_revisited)
            clc_line(t, "_%u = _%u_next;", inst.words[2], inst.words[2]);
    }
    push_all(writer, block->merges);
    if (t->indent >= MAX_NESTING)
        flatten(writer, block);
    exits = exits_of(writer, base, exits);
    if (!block->edge_count)
        write_return(t, block->branch);
    else if (block->edge_count == 1)
        write_onward(writer, block->edges, exits);
    else if (block->branch.op == SpvOpSwitch)
        write_switch(writer, block, exits);
    else
        write_if(writer, block, exits);
}

static void write_loop_hint(Translator *t, Instruction hint)
{
    const uint32_t earlier = SpvLoopControlDependencyLengthMask | SpvLoopControlMinIterationsMask |
                             SpvLoopControlMaxIterationsMask | SpvLoopControlIterationMultipleMask |
                             SpvLoopControlPeelCountMask;
    uint32_t control = hint.op ? clc_word(t, hint, 3) : 0, count = 0;
    if (control & SpvLoopControlPartialCountMask)
        count = clc_word(t, hint, 4 + (uint32_t)__builtin_popcount(control & earlier));
    if (control & SpvLoopControlDontUnrollMask)
        count = 1;
    if (count && count <= INT32_MAX)
        clc_line(t, "#pragma unroll %u", count);
    else if (control & SpvLoopControlUnrollMask)
        clc_line(t, "#pragma unroll");
}

static void write_loop(Writer *writer, Block *header, const Block *after)
{
    Translator *t = writer->t;
    Exits inside = { header, after, header };
    uint32_t base = writer->count;
    write_loop_hint(t, header->loop_hint);
    clc_line(t, "for (;;) {");
    t->indent++;
    header->is_open = true;
    write_block(writer, header, base, inside);
    write_waiting(writer, base, inside);
    header->is_open = false;
    if (header->is_continued)
        clc_line(t, "_continue%u:;", header->id);
    t->indent--;
    clc_line(t, "}");
}

static void write_waiting(Writer *writer, uint32_t base, Exits exits)
{
    Translator *t = writer->t;
    while (writer->count > base) {
        Block *block = writer->waiting[--writer->count];
        bool is_loop = block->is_header && t->indent < MAX_NESTING;
        if (block->needs_label || (block->is_header && !is_loop))
            clc_line(t, "_label%u:;", block->id);
        push_all(writer, block->exits);
        if (is_loop)
            write_loop(writer, block, exits_of(writer, base, exits).next);
        else
            write_block(writer, block, base, exits);
    }
}

void clc_statements(Translator *t, const uint32_t *first)
{
    Flow flow = clc_flow(t, first);
    for (uint32_t i = 0; i < flow.count; i++) {
        distribute_phis(t, flow.blocks[i]);
        /* A goto may then lead to a block that is already written. */
        flow.blocks[i]->needs_label = flow.is_irreducible && i;
    }
    Writer writer = { t, CLC_NEW(t, Block *, flow.count) };
    write_sequence(&writer, flow.blocks[0], (Exits){ 0 });
}
