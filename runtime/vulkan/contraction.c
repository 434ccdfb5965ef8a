/* Rewrites the sums and products that have NoContraction, for Metal. */
#include "runtime/vulkan/contraction.h"

#include <spirv/unified1/GLSL.std.450.h>
#include <stdlib.h>

#include "spirv/instruction.h"
#include "util/arena.h"

#define GLSL_SET "GLSL.std.450"
enum { IMPORT_WORDS = 2 + (sizeof GLSL_SET + 3) / 4, MOST_LANES = 4, MOST_GROWTH = 3 };

typedef struct Id {
    bool no_contraction, is_sum;
    uint32_t component;  /* of a vector type */
    uint32_t minus_zero; /* the new constant of a type that needs one */
} Id;

typedef struct Rewriter {
    Id *ids;
    uint32_t bound, next_id, glsl_set;
    uint32_t *end;
} Rewriter;

bool contraction_can_go(const uint32_t *words, size_t count)
{
    EACH_INSTRUCTION(at, words, count)
        if (opcode_of(at) == SpvOpExecutionMode && word_at(at, 2) == SpvExecutionModeSignedZeroInfNanPreserve)
            return true;
    return false;
}

/* Ids past the bound share the entry of 0, which is no id. */
static Id *entry(const Rewriter *rewriter, uint32_t id)
{
    return &rewriter->ids[id < rewriter->bound ? id : 0];
}

static bool forbids_contraction(const uint32_t *at)
{
    return opcode_of(at) == SpvOpDecorate && word_at(at, 2) == SpvDecorationNoContraction;
}

static bool is_guarded_product(const Rewriter *rewriter, const uint32_t *at)
{
    return opcode_of(at) == SpvOpFMul && length_of(at) == 5 && entry(rewriter, at[2])->no_contraction;
}

static void need_minus_zero(Rewriter *rewriter, uint32_t type)
{
    if (type && !entry(rewriter, type)->minus_zero)
        entry(rewriter, type)->minus_zero = rewriter->next_id++;
}

static void survey(Rewriter *rewriter, const uint32_t *at)
{
    if (opcode_of(at) == SpvOpExtInstImport && strcmp(string_at(at, 2), GLSL_SET) == 0) {
        rewriter->glsl_set = at[1];
    } else if (forbids_contraction(at)) {
        entry(rewriter, at[1])->no_contraction = true;
    } else if (opcode_of(at) == SpvOpTypeVector) {
        entry(rewriter, word_at(at, 1))->component = word_at(at, 2);
    } else if (opcode_of(at) == SpvOpFAdd || opcode_of(at) == SpvOpFSub) {
        entry(rewriter, word_at(at, 2))->is_sum = true;
    } else if (is_guarded_product(rewriter, at)) {
        need_minus_zero(rewriter, at[1]);
        need_minus_zero(rewriter, entry(rewriter, at[1])->component);
    }
}

static void append(Rewriter *rewriter, uint32_t opcode, const uint32_t *operands, uint32_t count)
{
    *rewriter->end++ = (count + 1) << SpvWordCountShift | opcode;
    memcpy(rewriter->end, operands, count * sizeof *operands);
    rewriter->end += count;
}

static void import_glsl(Rewriter *rewriter)
{
    uint32_t operands[IMPORT_WORDS - 1] = { rewriter->glsl_set = rewriter->next_id++ };
    memcpy(operands + 1, GLSL_SET, sizeof GLSL_SET);
    append(rewriter, SpvOpExtInstImport, operands, COUNT_OF(operands));
}

static void declare_minus_zero(Rewriter *rewriter, const uint32_t *type)
{
    uint32_t operands[2 + MOST_LANES] = { type[1], entry(rewriter, type[1])->minus_zero };
    if (opcode_of(type) == SpvOpTypeFloat) {
        uint32_t count = type[2] > 32 ? 4 : 3;
        operands[count - 1] = 1U << (type[2] - 1) % 32;
        append(rewriter, SpvOpConstant, operands, count);
    } else if (word_at(type, 3) <= MOST_LANES) {
        for (uint32_t lane = 0; lane < MOST_LANES; lane++)
            operands[2 + lane] = entry(rewriter, type[2])->minus_zero;
        append(rewriter, SpvOpConstantComposite, operands, 2 + word_at(type, 3));
    }
}

static void rewrite(Rewriter *rewriter, const uint32_t *at)
{
    if (opcode_of(at) == SpvOpMemoryModel && !rewriter->glsl_set)
        import_glsl(rewriter);
    if (is_guarded_product(rewriter, at)) {
        const uint32_t operands[] = {
            at[1], at[2], rewriter->glsl_set, GLSLstd450Fma, at[3], at[4], entry(rewriter, at[1])->minus_zero
        };
        append(rewriter, SpvOpExtInst, operands, COUNT_OF(operands));
    } else if (!forbids_contraction(at) || !entry(rewriter, at[1])->is_sum) {
        append(rewriter, opcode_of(at), at + 1, length_of(at) - 1);
    }
    bool is_type = opcode_of(at) == SpvOpTypeFloat || opcode_of(at) == SpvOpTypeVector;
    if (is_type && length_of(at) >= 3 && entry(rewriter, at[1])->minus_zero)
        declare_minus_zero(rewriter, at);
}

uint32_t *contraction_rewrite(const uint32_t *words, size_t *count)
{
    Rewriter rewriter = { .bound = words[HEADER_BOUND], .next_id = words[HEADER_BOUND] };
    rewriter.ids = calloc((size_t)rewriter.bound + 1, sizeof *rewriter.ids);
    uint32_t *copy = rewriter.ids ? calloc(*count + IMPORT_WORDS, MOST_GROWTH * sizeof *copy) : NULL;
    if (copy) {
        EACH_INSTRUCTION(at, words, *count)
            survey(&rewriter, at);
        memcpy(copy, words, HEADER_WORDS * sizeof *copy);
        rewriter.end = copy + HEADER_WORDS;
        EACH_INSTRUCTION(at, words, *count)
            rewrite(&rewriter, at);
        copy[HEADER_BOUND] = rewriter.next_id;
        *count = (size_t)(rewriter.end - copy);
    }
    free(rewriter.ids);
    return copy;
}
