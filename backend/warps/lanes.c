/* Finds lanes that reach different blocks, by trying the branches on the first warp of the first block. A branch that
 * depends on more than constants and the thread's index counts as sending each lane both ways. */
#include "backend/opt/fold.h"
#include "backend/warps/warps.h"

enum { DEEPEST_CONDITION = 8 };

static IrValue *evaluate_axis(IrModule *module, const IrValue *extract, uint32_t lane)
{
    const IrValue *whole = ir_operand(extract, 0);
    uint64_t builtin = whole->op == IR_BUILTIN ? ir_operand(whole, 0)->words[0] : SpvBuiltInMax;
    if (builtin == SpvBuiltInLocalInvocationId || builtin == SpvBuiltInGlobalInvocationId)
        return ir_int(module, extract->type, ir_operand(extract, 1)->words[0] ? 0 : lane);
    return builtin == SpvBuiltInWorkgroupId ? ir_zero(module, extract->type) : NULL;
}

/* NULL if it is not known. */
static IrValue *evaluate(IrModule *module, IrValue *value, uint32_t lane, int depth)
{
    if (value->op == SpvOpConstant)
        return value;
    if (value->op == SpvOpCompositeExtract)
        return evaluate_axis(module, value, lane);
    uint32_t count = value->operand_count;
    if (depth == DEEPEST_CONDITION || !ir_is_pure(value) || !count || count > 2)
        return NULL;
    IrValue *known[2] = { 0 };
    for (uint32_t i = 0; i < count; i++) {
        known[i] = evaluate(module, ir_operand(value, i), lane, depth + 1);
        if (known[i] && value->op == SpvOpIMul && ir_is_zero(known[i]))
            return known[i];
    }
    return known[0] && known[count - 1] ? fold_evaluate(module, value, known[0], known[1]) : NULL;
}

uint32_t *warps_find_lanes(Divergence *divergence)
{
    uint32_t *lanes = ARENA_ARRAY(&divergence->scratch, uint32_t, divergence->count);
    lanes[0] = UINT32_MAX;
    for (const Place *place = divergence->places; place < divergence->places + divergence->count; place++) {
        const IrValue *branch = place->block->last;
        uint32_t avoid[2] = { 0 };
        for (uint32_t lane = 0; branch->op == SpvOpBranchConditional && lane < WARP_SIZE; lane++) {
            const IrValue *holds = evaluate(divergence->structure.module, ir_operand(branch, 0), lane, 0);
            if (!holds)
                break;
            avoid[!ir_is_zero(holds)] |= 1U << lane;
        }
        for (uint32_t i = 0, count = ir_successor_count(place->block); i < count; i++)
            lanes[place_of(branch->blocks[i])->position] |= lanes[place->position] & ~avoid[i > 0];
    }
    return lanes;
}
