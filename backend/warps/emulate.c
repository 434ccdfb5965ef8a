/* Warp functions through local memory. Requires that all the work-items of a group reach each one together. */
#include "backend/passes.h"
#include "backend/warps/warps.h"
#include "target/group_limit.h"

enum { MOST_QUESTIONS = 2 }; /* in one vote */

typedef struct Emulation {
    IrBuilder start; /* of the kernel */
    IrBuilder b;
    const IrType *word;
    IrValue *thread, *threads; /* the linear local id, and the size of the group */
    uint32_t capacity;         /* the most threads, in whole warps */
    /* Each is made on first use. */
    IrValue *values;                /* a word for each thread */
    IrValue *ballots;               /* a word for each warp */
    IrValue *voted[MOST_QUESTIONS]; /* the number of the last vote in which some thread agreed */
    IrValue *votes;                 /* a private count of them */
} Emulation;

static IrValue *new_words(const Emulation *emulation, uint32_t count, const char *name)
{
    IrModule *module = emulation->b.module;
    IrValue *global =
        ir_global_new(module, SpvStorageClassWorkgroup, ir_type_array(module, emulation->word, count), NULL, name);
    global->align = emulation->word->align;
    return global;
}

static void build_atomic(IrBuilder *b, IrOp op, IrValue *pointer, IrValue *value)
{
    IR_BUILD(b, op, value->type, pointer, ir_u32(b->module, SpvScopeWorkgroup), ir_u32(b->module, 0), value);
}

static IrValue *build_barrier(IrBuilder *b)
{
    return warps_build_barrier(b, SpvScopeWorkgroup, SpvMemorySemanticsWorkgroupMemoryMask);
}

/* Reads what was written just before, and lets it be written again. */
static IrValue *read_between_barriers(Emulation *emulation, IrValue *pointer)
{
    IrBuilder *b = &emulation->b;
    build_barrier(b);
    IrValue *value = ir_build_load(b, emulation->word, pointer, emulation->word->align);
    build_barrier(b);
    return value;
}

static IrValue *first_of_warp(Emulation *emulation)
{
    return ir_build_binary_int(&emulation->b, SpvOpBitwiseAnd, emulation->thread, -WARP_SIZE);
}

/* A lane past the end of the group gives 0, like one that does not take part. */
static IrValue *shuffle(Emulation *emulation, IrValue *value, IrValue *lane)
{
    IrBuilder *b = &emulation->b;
    const IrType *word = emulation->word;
    if (!emulation->values)
        emulation->values = new_words(emulation, emulation->capacity, "warp_values");
    ir_build_store(b, ir_build_offset(b, emulation->values, word, emulation->thread), value, word->align);
    /* The lane is undefined in a work-item that passes over the call. */
    lane = ir_build_binary_int(b, SpvOpBitwiseAnd, lane, WARP_SIZE - 1);
    IrValue *source = ir_build_binary(b, SpvOpBitwiseOr, first_of_warp(emulation), lane);
    IrValue *exists = ir_build_compare(b, SpvOpULessThan, source, emulation->threads);
    value = read_between_barriers(emulation, ir_build_offset(b, emulation->values, word, source));
    return ir_build_select(b, exists, value, ir_u32(b->module, 0));
}

/* Each lane clears or sets its own bit, and the bits of lanes past the end of the group are dropped. */
static IrValue *ballot(Emulation *emulation, IrValue *predicate)
{
    IrBuilder *b = &emulation->b;
    IrModule *module = b->module;
    if (!emulation->ballots)
        emulation->ballots = new_words(emulation, emulation->capacity / WARP_SIZE, "warp_ballots");
    IrValue *warp = ir_build_binary_int(b, SpvOpUDiv, emulation->thread, WARP_SIZE);
    IrValue *pointer = ir_build_offset(b, emulation->ballots, emulation->word, warp);
    IrValue *lane = ir_build_binary_int(b, SpvOpBitwiseAnd, emulation->thread, WARP_SIZE - 1);
    IrValue *bit = ir_build_binary(b, SpvOpShiftLeftLogical, ir_u32(module, 1), lane);
    build_atomic(b, SpvOpAtomicAnd, pointer, ir_build_binary_int(b, SpvOpBitwiseXor, bit, -1));
    build_atomic(b, SpvOpAtomicOr, pointer, ir_build_select(b, predicate, bit, ir_u32(module, 0)));
    IrValue *bits = read_between_barriers(emulation, pointer);

    IrValue *lanes = ir_build_binary(b, SpvOpISub, emulation->threads, first_of_warp(emulation));
    lanes = ir_build_binary_int(b, IR_CL(UMin), lanes, WARP_SIZE);
    IrValue *missing = ir_build_binary(b, SpvOpISub, ir_u32(module, WARP_SIZE), lanes);
    return ir_build_binary(b, SpvOpBitwiseAnd, bits,
                           ir_build_binary(b, SpvOpShiftRightLogical, ir_u32(module, UINT32_MAX), missing));
}

static void prepare_votes(Emulation *emulation, uint32_t question)
{
    IrBuilder *start = &emulation->start;
    IrValue *zero = ir_u32(start->module, 0);
    if (!question) {
        emulation->votes = ir_build_variable(start, emulation->word);
        ir_build_store(start, emulation->votes, zero, 0);
        *start = ir_builder_before(build_barrier(start));
    }
    emulation->voted[question] = new_words(emulation, 1, "warp_vote");
    build_atomic(start, SpvOpAtomicAnd, emulation->voted[question], zero);
}

/* Whether any thread of the group agrees. Numbering the votes saves clearing the words for each. */
static IrValue *vote(Emulation *emulation, IrValue *predicates)
{
    IrBuilder *b = &emulation->b;
    uint32_t count = ir_type_lanes(predicates->type);
    for (uint32_t i = 0; i < count; i++)
        if (!emulation->voted[i])
            prepare_votes(emulation, i);
    IrValue *number = ir_build_binary_int(b, SpvOpIAdd, ir_build_load(b, emulation->word, emulation->votes, 0), 1);
    ir_build_store(b, emulation->votes, number, 0);
    IrValue *answers[MOST_QUESTIONS];
    for (uint32_t i = 0; i < count; i++) {
        IrValue *own = ir_build_select(b, ir_build_extract(b, predicates, i), number, ir_u32(b->module, 0));
        build_atomic(b, SpvOpAtomicUMax, emulation->voted[i], own);
    }
    build_barrier(b);
    for (uint32_t i = 0; i < count; i++) {
        IrValue *last = ir_build_load(b, emulation->word, emulation->voted[i], emulation->word->align);
        answers[i] = ir_build_compare(b, SpvOpIEqual, last, number);
    }
    build_barrier(b);
    return ir_build_construct(b, predicates->type, answers);
}

/* Returns NULL for an instruction that stays. */
static IrValue *emulate(Emulation *emulation, IrValue *inst)
{
    switch (inst->op) {
    case IR_WARP_SHUFFLE:
        return shuffle(emulation, ir_operand(inst, 0), ir_operand(inst, 1));
    case IR_WARP_BALLOT:
    case IR_WARP_ACTIVE:
        return ballot(emulation, ir_operand(inst, 0));
    case IR_WARP_SYNC:
        return warps_build_barrier(&emulation->b, SpvScopeWorkgroup, WARPS_ALL_MEMORY);
    case SpvOpGroupAny:
        return warps_needs_whole_group(inst) ? vote(emulation, ir_operand(inst, 1)) : NULL;
    default:
        return NULL;
    }
}

/* The libraries refuse a larger block. For any other host it does nothing, as a launch that CUDA refuses. */
static void limit_threads(const Emulation *emulation, BackendKernel *signature)
{
    IrBuilder b = ir_builder_after(emulation->threads);
    IrValue *fits = ir_build_compare_int(&b, SpvOpULessThanEqual, emulation->threads, GROUP_LIMIT);
    IrValue *rest = b.before;
    b = ir_builder_at_end(ir_split_before(rest));
    IrBlock *end = ir_block_new(b.block->function, NULL);
    ir_build_branch_if(&b, fits, rest->block, end);
    b.block = end;
    ir_build_return(&b, NULL);
    signature->attributes = arena_printf(b.module->sink->arena, "%s%s" GROUP_LIMIT_ATTRIBUTE, signature->attributes,
                                         *signature->attributes ? " " : "");
}

void warps_emulate(IrFunction *kernel, BackendKernel *signature)
{
    const uint32_t *required = signature->required_size;
    Emulation emulation = {
        .start = ir_builder_at_start(kernel->first),
        .word = ir_type_int(kernel->module, 32),
        .capacity = required[0] ? (uint32_t)ir_round_up((uint64_t)required[0] * required[1] * required[2], WARP_SIZE)
                                : GROUP_LIMIT,
    };
    IrBuilder *b = &emulation.start;
    IrValue *size[3];
    emulation.thread = warps_build_linear_id(b);
    warps_build_axes(b, SpvBuiltInWorkgroupSize, size);
    emulation.threads = warps_build_volume(b, size);
    emulation.start = ir_builder_before(emulation.threads);
    IR_EACH_FUNCTION_INST(inst, kernel) {
        emulation.b = ir_builder_before(inst);
        IrValue *result = emulate(&emulation, inst);
        if (result)
            ir_replace(inst, result);
    }
    if (!required[0] && (emulation.values || emulation.ballots))
        limit_threads(&emulation, signature);
}
