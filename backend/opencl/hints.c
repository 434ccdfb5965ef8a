/* States, in SPIR-V's terms, what the source said of contraction and of unrolling. It must be the last pass to look at
 * control flow: on OpenCL a merge instruction is only the carrier of a hint. */
#include "backend/passes.h"
#include "spirv/numbers.h"

static bool has_strict_product(const IrModule *module)
{
    IR_EACH_FUNCTION(function, module)
        IR_EACH_FUNCTION_INST(inst, function)
            if (inst->op == SpvOpFMul && !(inst->flags & IR_CONTRACT))
                return true;
    return false;
}

/* Each hinted loop gets a merge block of its own, on an edge that leaves it from its header or its latch. */
static void mark_loop(IrBlock *header, IrBlock *latch)
{
    if (latch->last->op == SpvOpSwitch || header->last->op == SpvOpSwitch)
        return;
    IrBlock *from = ir_successor_count(latch) == 2 ? latch : header;
    for (uint32_t i = 0; i < ir_successor_count(from) && !header->merge; i++) {
        IrBlock *to = from->last->blocks[i];
        if (to != header && (from == latch || !ir_dominates(to, latch))) {
            header->merge = to;
            header->continue_target = latch;
            header->note = from;
        }
    }
}

static void mark_loops(IrFunction *function)
{
    ir_analyse_flow(function);
    IR_EACH_BLOCK(block, function)
        if (block->loop_control && block->predecessors.count && ir_dominates(block, VEC_LAST(&block->predecessors)))
            mark_loop(block, VEC_LAST(&block->predecessors));
    IR_EACH_BLOCK(block, function)
        if (block->merge)
            block->merge = ir_split_edge(block->note, block->merge);
}

void opencl_hints(IrModule *module)
{
    /* Where the source allows contraction, clang has already asked for it, and Mad does it. */
    bool strict = has_strict_product(module);
    IR_EACH_FUNCTION(function, module) {
        mark_loops(function);
        if (strict && function->kernel &&
            !ir_find_annotation(function->execution_modes, SPV_MODE_FP_FAST_MATH_DEFAULT) &&
            !ir_find_annotation(function->execution_modes, SpvExecutionModeContractionOff))
            function->execution_modes =
                ir_annotate(module, function->execution_modes, SpvExecutionModeContractionOff, NULL, 0);
    }
}
