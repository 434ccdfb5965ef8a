/* Both rewrites keep the meaning of any module, whoever wrote it. They trust no id. */
#include "runtime/opencl/calls.h"

#include "runtime/opencl/pocl.h"

#include <stdlib.h>

#include "runtime/opencl/vendor.h"
#include "spirv/instruction.h"
#include "spirv/opcodes.h"
#include "util/error.h"

typedef enum Role { OTHER, WORK_DIM_VARIABLE, WORK_DIM, MASK, KERNEL, EARLIER_LABEL, DIVIDED_FUNCTION } Role;

typedef struct Module {
    uint32_t *words;
    size_t count;
    unsigned char *roles; /* of each id below the bound */
} Module;

/* That of the id which is this word of the instruction. */
static Role role_of(const Module *module, const uint32_t *at, uint32_t index)
{
    return word_at(at, index) < module->words[HEADER_BOUND] ? module->roles[word_at(at, index)] : OTHER;
}

static void set_role(Module *module, const uint32_t *at, uint32_t index, Role role)
{
    if (word_at(at, index) < module->words[HEADER_BOUND])
        module->roles[word_at(at, index)] = (unsigned char)role;
}

static bool declares_built_in(const uint32_t *at, SpvBuiltIn built_in)
{
    return opcode_of(at) == SpvOpDecorate && word_at(at, 2) == SpvDecorationBuiltIn && word_at(at, 3) == built_in;
}

/* ---- For other drivers: plain zeros in place of workaround_pocl_zero()'s, which are get_work_dim() & mask. Those cost
 * them time, and Intel's CPU runtime miscompiles some code that has them. ---- */

static void reveal_zeros(Module *module)
{
    for (uint32_t *at = module->words + HEADER_WORDS; at < module->words + module->count; at += length_of(at)) {
        if (declares_built_in(at, SpvBuiltInWorkDim)) {
            set_role(module, at, 1, WORK_DIM_VARIABLE);
        } else if (opcode_of(at) == SpvOpConstant && !(word_at(at, 3) & 3)) {
            set_role(module, at, 2, MASK);
        } else if (opcode_of(at) == SpvOpLoad && role_of(module, at, 3) == WORK_DIM_VARIABLE) {
            set_role(module, at, 2, WORK_DIM);
        } else if (opcode_of(at) == SpvOpBitwiseAnd && role_of(module, at, 3) == WORK_DIM &&
                   role_of(module, at, 4) == MASK && length_of(at) == 5) {
            at[0] = 5 << SpvWordCountShift | SpvOpBitwiseXor;
            at[3] = at[4];
        }
    }
}

/* ---- For PoCL: the global id computed from the group's and the local one.
 *
 * PoCL divides a kernel at barriers, and at most loops. Where one part may lead to several, 7.1 runs the first
 * work-item apart, with its local id but with the global id that follows the last work-item's. ---- */

enum { GROUP, SIZE, OFFSET, LOCAL, TERMS };
static const SpvBuiltIn terms[TERMS] = { SpvBuiltInWorkgroupId, SpvBuiltInEnqueuedWorkgroupSize, SpvBuiltInGlobalOffset,
                                         SpvBuiltInLocalInvocationId };

enum { MAX_LENGTH = 0xFFFF, IDS_PER_LOAD = TERMS + 2 };

typedef struct Rewriter {
    uint32_t global_id, terms[TERMS]; /* variables */
    uint32_t first_new, bound;
    uint32_t *words; /* NULL while they are only counted */
    size_t count;
    bool is_changed;
} Rewriter;

static bool branches_back(const Module *module, const uint32_t *at)
{
    if (opcode_of(at) == SpvOpBranchConditional)
        return role_of(module, at, 2) == EARLIER_LABEL || role_of(module, at, 3) == EARLIER_LABEL;
    return opcode_of(at) == SpvOpBranch && role_of(module, at, 1) == EARLIER_LABEL;
}

/* Finds the variables, and the functions that PoCL may divide or inline into one that it does. */
static void survey(Module *module, Rewriter *rewriter)
{
    const uint32_t *function = NULL;
    EACH_INSTRUCTION(at, module->words, module->count) {
        uint32_t opcode = opcode_of(at);
        if (declares_built_in(at, SpvBuiltInGlobalInvocationId))
            rewriter->global_id = at[1];
        for (int term = 0; term < TERMS; term++)
            if (declares_built_in(at, terms[term]))
                rewriter->terms[term] = at[1];
        if (opcode == SpvOpEntryPoint)
            set_role(module, at, 2, KERNEL);
        else if (opcode == SpvOpLabel)
            set_role(module, at, 1, EARLIER_LABEL);
        else if (opcode == SpvOpFunction)
            function = at;
        if (function && (role_of(module, function, 2) != KERNEL || opcode == SpvOpFunctionCall ||
                         opcode_row(opcode)->collective || branches_back(module, at)))
            set_role(module, function, 2, DIVIDED_FUNCTION);
    }
    rewriter->bound = rewriter->first_new = module->words[HEADER_BOUND];
    for (int term = 0; term < TERMS; term++)
        if (!rewriter->terms[term])
            rewriter->terms[term] = rewriter->bound++;
}

static void put_words(Rewriter *rewriter, const uint32_t *words, size_t count)
{
    if (rewriter->words)
        memcpy(rewriter->words + rewriter->count, words, count * sizeof *words);
    rewriter->count += count;
}

static void put(Rewriter *rewriter, SpvOp opcode, const uint32_t *operands, uint32_t count)
{
    put_words(rewriter, &(uint32_t){ (count + 1) << SpvWordCountShift | opcode }, 1);
    put_words(rewriter, operands, count);
}

#define PUT(rewriter, opcode, ...) \
    put(rewriter, opcode, (const uint32_t[]){ __VA_ARGS__ }, sizeof(const uint32_t[]){ __VA_ARGS__ } / sizeof(uint32_t))

static bool lists_variable(const uint32_t *entry_point, uint32_t variable)
{
    for (size_t i = 4 + strlen(string_at(entry_point, 3)) / sizeof(uint32_t); i < length_of(entry_point); i++)
        if (entry_point[i] == variable)
            return true;
    return false;
}

static void put_entry_point(Rewriter *rewriter, const uint32_t *at)
{
    uint32_t missing[TERMS], count = 0;
    for (int term = 0; term < TERMS && length_of(at) + count < MAX_LENGTH; term++)
        if (!lists_variable(at, rewriter->terms[term]))
            missing[count++] = rewriter->terms[term];
    put_words(rewriter, &(uint32_t){ at[0] + (count << SpvWordCountShift) }, 1);
    put_words(rewriter, at + 1, length_of(at) - 1);
    put_words(rewriter, missing, count);
}

static void put_global_id(Rewriter *rewriter, uint32_t type, uint32_t result)
{
    uint32_t loaded = rewriter->bound, product = loaded + TERMS, origin = product + 1;
    for (uint32_t term = 0; term < TERMS; term++)
        PUT(rewriter, SpvOpLoad, type, loaded + term, rewriter->terms[term]);
    PUT(rewriter, SpvOpIMul, type, product, loaded + GROUP, loaded + SIZE);
    PUT(rewriter, SpvOpIAdd, type, origin, product, loaded + OFFSET);
    PUT(rewriter, SpvOpIAdd, type, result, origin, loaded + LOCAL);
    rewriter->bound += IDS_PER_LOAD;
    rewriter->is_changed = true;
}

/* New variables are declared beside the global id's. */
static void put_declarations(Rewriter *rewriter, const uint32_t *at)
{
    bool is_variable = opcode_of(at) == SpvOpVariable && word_at(at, 2) == rewriter->global_id;
    for (int term = 0; term < TERMS; term++) {
        if (rewriter->terms[term] < rewriter->first_new)
            continue;
        if (is_variable)
            PUT(rewriter, SpvOpVariable, word_at(at, 1), rewriter->terms[term], SpvStorageClassInput);
        else if (declares_built_in(at, SpvBuiltInGlobalInvocationId))
            PUT(rewriter, SpvOpDecorate, rewriter->terms[term], SpvDecorationBuiltIn, terms[term]);
    }
}

static void put_module(Rewriter *rewriter, const Module *module)
{
    bool is_divided = false;
    put_words(rewriter, module->words, HEADER_WORDS);
    EACH_INSTRUCTION(at, module->words, module->count) {
        if (opcode_of(at) == SpvOpFunction)
            is_divided = role_of(module, at, 2) == DIVIDED_FUNCTION;
        if (opcode_of(at) == SpvOpEntryPoint && lists_variable(at, rewriter->global_id))
            put_entry_point(rewriter, at);
        else if (opcode_of(at) == SpvOpLoad && is_divided && word_at(at, 3) == rewriter->global_id)
            put_global_id(rewriter, at[1], at[2]);
        else
            put_words(rewriter, at, length_of(at));
        put_declarations(rewriter, at);
    }
}

/* False without memory. */
static bool compute_global_ids(Module *module)
{
    Rewriter rewriter = { 0 };
    survey(module, &rewriter);
    Rewriter counter = rewriter;
    if (rewriter.global_id)
        put_module(&counter, module);
    if (!counter.is_changed)
        return true;
    if (!(rewriter.words = malloc(counter.count * sizeof *rewriter.words)))
        return false;
    put_module(&rewriter, module);
    rewriter.words[HEADER_BOUND] = rewriter.bound;
    kiln_code_free(module->words);
    module->words = rewriter.words;
    module->count = rewriter.count;
    return true;
}

KilnStatus pocl_fit_module(cl_device_id device, void **code, size_t *size, KilnError *error)
{
    Module module = { *code, *size / sizeof(uint32_t) };
    if (!instructions_are_whole(module.words, module.count))
        return KILN_OK;
    bool had_memory = (module.roles = calloc(module.words[HEADER_BOUND] + 1, 1));
    if (had_memory && vendor_is(device, VENDOR_POCL))
        had_memory = compute_global_ids(&module);
    else if (had_memory)
        reveal_zeros(&module);
    free(module.roles);
    *code = module.words;
    *size = module.count * sizeof(uint32_t);
    return had_memory ? KILN_OK : ERROR_NO_MEMORY(error);
}
