/* Keeps in private memory the values that a thread of the general form needs after a wait.
 *
 * The rendezvous leads from every site to every other, so to a driver all that is live at any site is live at all. In
 * registers that would take several times as many as the fast forms need, and a kernel gets the larger number. */
#include "backend/warps/warps.h"

/* Drivers make registers of an array if its indices are constant, and RADV also if it has at most 256 bytes. So the
 * values start at either of the first two cells. */
enum { CELL = 8, FEWEST_CELLS = 34 };

/* Of a block. The numbers are the id of the last variable for which that was so. */
typedef struct Marks {
    uint32_t is_written, is_live;
    bool is_general;
    const Site *resumes;
} Marks;

typedef struct Frame {
    Arena *scratch;
    Marks *marks; /* by index */
    IrBlocks pending;
    Vec(const Site *) live_sites;
    IrValue *cells; /* the variable */
    uint64_t size;
} Frame;

static void mark_general_blocks(Frame *frame, const Rendezvous *rendezvous)
{
    VEC_EACH(i, &rendezvous->sites) {
        const Site *site = &rendezvous->sites.items[i];
        if (!site->resume)
            continue;
        frame->marks[site->resume->index].resumes = site;
        VEC_PUSH(frame->scratch, &frame->pending, site->resume);
    }
    while (frame->pending.count) {
        const IrBlock *block = VEC_POP(&frame->pending);
        if (frame->marks[block->index].is_general)
            continue;
        frame->marks[block->index].is_general = true;
        for (uint32_t i = 0, count = ir_successor_count(block); i < count; i++)
            VEC_PUSH(frame->scratch, &frame->pending, block->last->blocks[i]);
    }
}

static void make_live(Frame *frame, IrBlock *block, const IrValue *variable)
{
    Marks *marks = &frame->marks[block->index];
    if (!marks->is_general || marks->is_written == variable->id || marks->is_live == variable->id)
        return;
    marks->is_live = variable->id;
    VEC_PUSH(frame->scratch, &frame->pending, block);
    if (marks->resumes)
        VEC_PUSH(frame->scratch, &frame->live_sites, marks->resumes);
}

static void find_live_sites(Frame *frame, const IrValue *variable, const IrValues *accesses)
{
    frame->live_sites.count = 0;
    VEC_EACH(i, accesses) {
        if (accesses->items[i]->op == SpvOpStore)
            frame->marks[accesses->items[i]->block->index].is_written = variable->id;
        else
            make_live(frame, accesses->items[i]->block, variable);
    }
    while (frame->pending.count) {
        const IrBlock *block = VEC_POP(&frame->pending);
        VEC_EACH(i, &block->predecessors)
            make_live(frame, block->predecessors.items[i], variable);
    }
}

static IrValue *build_address(const Frame *frame, IrBuilder *b, uint64_t offset)
{
    IrValue *group[3];
    warps_build_axes(b, SpvBuiltInWorkgroupId, group);
    IrValue *first = ir_build_binary_int(b, SpvOpBitwiseAnd, group[0], 1);
    return ir_build_offset_bytes(b, ir_build_offset(b, frame->cells, ir_type_int(b->module, 8 * CELL), first),
                                 (int64_t)offset);
}

/* A bool is kept as a word. */
static const IrType *kept_type(IrModule *module, const IrType *type)
{
    return type->kind == IR_TYPE_BOOL ? ir_type_int(module, 32) : type;
}

static uint32_t kept_align(const IrType *kept)
{
    return kept->size <= 4 ? 4 : CELL;
}

static void build_store(const Frame *frame, IrBuilder *b, uint64_t offset, IrValue *value)
{
    const IrType *kept = kept_type(b->module, value->type);
    value = kept == value->type ? value : ir_build_resize(b, value, kept, false);
    ir_build_store(b, build_address(frame, b, offset), value, kept_align(kept));
}

static IrValue *build_load(const Frame *frame, IrBuilder *b, uint64_t offset, const IrType *type)
{
    const IrType *kept = kept_type(b->module, type);
    IrValue *value = ir_build_load(b, kept, build_address(frame, b, offset), kept_align(kept));
    return kept == type ? value : ir_build_compare_int(b, SpvOpINotEqual, value, 0);
}

static void move_to_frame(Frame *frame, IrValue *variable, const IrValues *accesses)
{
    const IrType *type = variable->element, *kept = kept_type(variable->block->function->module, type);
    uint64_t offset = ir_round_up(frame->size, kept_align(kept));
    frame->size = offset + kept->size;
    VEC_EACH(i, accesses) {
        IrValue *access = accesses->items[i];
        if (!frame->marks[access->block->index].is_general)
            continue;
        IrBuilder b = ir_builder_before(access);
        if (access->op == SpvOpLoad) {
            ir_replace(access, build_load(frame, &b, offset, type));
        } else {
            build_store(frame, &b, offset, ir_operand(access, 1));
            ir_remove(access);
        }
    }
    VEC_EACH(i, &frame->live_sites) {
        if (!frame->live_sites.items[i]->enters)
            continue;
        IrBuilder b = ir_builder_before(frame->live_sites.items[i]->from->last);
        build_store(frame, &b, offset, ir_build_load(&b, type, variable, 0));
    }
}

static bool holds_numbers(const IrValue *variable)
{
    IrTypeKind kind = ir_type_scalar(variable->element)->kind;
    return kind == IR_TYPE_INT || kind == IR_TYPE_FLOAT || variable->element->kind == IR_TYPE_BOOL;
}

void warps_make_frame(const Rendezvous *rendezvous)
{
    Divergence *divergence = rendezvous->divergence;
    IrFunction *kernel = divergence->structure.function;
    Frame frame = { &divergence->scratch };
    ir_analyse_flow(kernel);
    frame.marks = ARENA_ARRAY(frame.scratch, Marks, kernel->block_count);
    mark_general_blocks(&frame, rendezvous);
    Map accesses = { 0 };
    IR_EACH_FUNCTION_INST(inst, kernel) {
        if (divergence_is_phi(divergence, inst) && inst != rendezvous->result && holds_numbers(inst))
            map_set(frame.scratch, &accesses, MAP_KEY(inst), ARENA_NEW(frame.scratch, IrValues));
        IrValues *list = ir_is_access(inst) ? map_get(&accesses, MAP_KEY(ir_operand(inst, 0))) : NULL;
        if (list)
            VEC_PUSH(frame.scratch, list, inst);
    }
    IrBuilder b = ir_builder_at_start(kernel->first);
    const IrType *cell = ir_type_int(b.module, 8 * CELL);
    frame.cells = ir_build_variable(&b, cell);
    IR_EACH_INST(variable, kernel->first) {
        const IrValues *list = map_get(&accesses, MAP_KEY(variable));
        if (!list)
            continue;
        find_live_sites(&frame, variable, list);
        if (frame.live_sites.count)
            move_to_frame(&frame, variable, list);
    }
    uint64_t count = frame.size / CELL + 2;
    frame.cells->element = ir_type_array(b.module, cell, count > FEWEST_CELLS ? count : FEWEST_CELLS);
}
