/* Computes get_sub_group_eq_mask() and its relatives from the work-item's id in its subgroup. Intel's CPU runtime does
 * not count them as a use of subgroups, and so aborts on a partial one. PoCL's library lacks them. */
#include "backend/passes.h"

enum { WORDS = 4, WORD_BITS = 32 };

static IrValue *build_word(IrBuilder *b, SpvBuiltIn builtin)
{
    return IR_BUILD(b, IR_BUILTIN, ir_type_int(b->module, WORD_BITS), ir_literal(b->module, builtin));
}

/* One word of the mask that has the first `count` bits. */
static IrValue *bits_below(IrBuilder *b, IrValue *count, int word)
{
    IrValue *zero = ir_u32(b->module, 0), *ones = ir_u32(b->module, UINT32_MAX);
    IrValue *rest = ir_build_binary_int(b, SpvOpISub, count, (int64_t)word * WORD_BITS);
    IrValue *shift = ir_build_binary_int(b, SpvOpBitwiseAnd, rest, WORD_BITS - 1);
    IrValue *some = ir_build_unary(b, SpvOpNot, ir_build_binary(b, SpvOpShiftLeftLogical, ones, shift));
    some = ir_build_select(b, ir_build_compare_int(b, SpvOpSLessThan, rest, WORD_BITS), some, ones);
    return ir_build_select(b, ir_build_compare_int(b, SpvOpSLessThan, rest, 0), zero, some);
}

/* Each mask is a run of bits. */
static void compute_mask(IrValue *inst, SpvBuiltIn mask)
{
    IrBuilder b = ir_builder_before(inst);
    IrValue *id = build_word(&b, SpvBuiltInSubgroupLocalInvocationId),
            *next = ir_build_binary_int(&b, SpvOpIAdd, id, 1);
    IrValue *first = ir_u32(b.module, 0), *end = mask == SpvBuiltInSubgroupLtMask ? id : next;
    if (mask != SpvBuiltInSubgroupLtMask && mask != SpvBuiltInSubgroupLeMask)
        first = mask == SpvBuiltInSubgroupGtMask ? next : id;
    if (mask == SpvBuiltInSubgroupGeMask || mask == SpvBuiltInSubgroupGtMask)
        end = build_word(&b, SpvBuiltInSubgroupMaxSize);
    IrValue *words[WORDS];
    for (int i = 0; i < WORDS; i++) {
        IrValue *before = bits_below(&b, first, i);
        words[i] = ir_build_binary(&b, SpvOpBitwiseXor, before, bits_below(&b, end, i));
    }
    ir_replace(inst, ir_build_construct(&b, inst->type, words));
}

void workaround_subgroup_masks(IrModule *module)
{
    if (!target_works_around(module->target, WORKAROUND_SUBGROUP_MASKS))
        return;
    IR_EACH_FUNCTION(function, module)
        IR_EACH_FUNCTION_INST(inst, function) {
            SpvBuiltIn builtin = inst->op == IR_BUILTIN ? ir_operand(inst, 0)->words[0] : SpvBuiltInMax;
            if (builtin == SpvBuiltInSubgroupEqMask || builtin == SpvBuiltInSubgroupGeMask ||
                builtin == SpvBuiltInSubgroupGtMask || builtin == SpvBuiltInSubgroupLeMask ||
                builtin == SpvBuiltInSubgroupLtMask)
                compute_mask(inst, builtin);
        }
}
