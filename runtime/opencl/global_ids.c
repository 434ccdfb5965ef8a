/* PoCL divides a kernel at barriers, and at most loops. Where one part may lead to several, 7.1 runs the first
 * work-item apart, with its local id but with the global id that follows the last work-item's. So each load of the
 * global id becomes group id * enqueued size + offset + local id, which keeps the meaning of any module.
 *
 * A module stays as it is if one of those has another type than the global id, or if it would exceed SPIR-V's limits.
 */
#include "runtime/opencl/global_ids.h"

#include "runtime/opencl/roles.h"
#include "spirv/opcodes.h"

enum { DECORATED_GLOBAL_ID = 1, GLOBAL_ID, KERNEL, EARLIER_LABEL, DIVIDED_FUNCTION };

enum { GROUP, SIZE, OFFSET, LOCAL, TERMS };
static const SpvBuiltIn terms[TERMS] = { SpvBuiltInWorkgroupId, SpvBuiltInEnqueuedWorkgroupSize, SpvBuiltInGlobalOffset,
                                         SpvBuiltInLocalInvocationId };

enum { MAX_LENGTH = 0xFFFF, IDS_PER_LOAD = TERMS + 2 };

typedef struct Variable {
    uint32_t id, type; /* the type is 0 until the declaration is found */
    bool is_new;
} Variable;

typedef struct Rewriter {
    Roles roles;
    const uint32_t *decoration, *declaration; /* the first of a global id. A linked module may have several */
    Variable terms[TERMS];
    uint32_t bound;
    uint32_t *words; /* NULL while they are only counted */
    size_t count;
    bool is_changed, is_too_large;
} Rewriter;

/* ---- Surveying ---- */

static void note_decoration(Rewriter *rewriter, const uint32_t *at)
{
    if (declares_built_in(at, SpvBuiltInGlobalInvocationId)) {
        roles_set(rewriter->roles, at, 1, DECORATED_GLOBAL_ID);
        rewriter->decoration = rewriter->decoration ? rewriter->decoration : at;
    }
    for (int term = 0; term < TERMS; term++)
        if (declares_built_in(at, terms[term]))
            rewriter->terms[term].id = at[1];
}

static void note_variable(Rewriter *rewriter, const uint32_t *at)
{
    if (roles_get(rewriter->roles, at, 2) == DECORATED_GLOBAL_ID) {
        rewriter->declaration = rewriter->declaration ? rewriter->declaration : at;
        if (word_at(at, 1) == word_at(rewriter->declaration, 1))
            roles_set(rewriter->roles, at, 2, GLOBAL_ID);
    }
    for (int term = 0; term < TERMS; term++)
        if (word_at(at, 2) == rewriter->terms[term].id)
            rewriter->terms[term].type = word_at(at, 1);
}

/* A weight or the value of a case may pass for a label, which does no harm. */
static bool branches_back(Roles roles, const uint32_t *at)
{
    if (opcode_of(at) != SpvOpBranch && opcode_of(at) != SpvOpBranchConditional && opcode_of(at) != SpvOpSwitch)
        return false;
    for (uint32_t i = 1; i < length_of(at); i++)
        if (roles_get(roles, at, i) == EARLIER_LABEL)
            return true;
    return false;
}

/* Finds the variables, and the functions that PoCL may divide or inline into one that it does. */
static void survey(Rewriter *rewriter, const uint32_t *words, size_t count)
{
    Roles roles = rewriter->roles;
    const uint32_t *function = NULL;
    EACH_INSTRUCTION(at, words, count) {
        uint32_t opcode = opcode_of(at);
        if (opcode == SpvOpDecorate)
            note_decoration(rewriter, at);
        else if (opcode == SpvOpVariable)
            note_variable(rewriter, at);
        else if (opcode == SpvOpEntryPoint)
            roles_set(roles, at, 2, KERNEL);
        else if (opcode == SpvOpLabel)
            roles_set(roles, at, 1, EARLIER_LABEL);
        else if (opcode == SpvOpFunction)
            function = at;
        if (function && (roles_get(roles, function, 2) != KERNEL || opcode == SpvOpFunctionCall ||
                         opcode_row(opcode)->collective || branches_back(roles, at)))
            roles_set(roles, function, 2, DIVIDED_FUNCTION);
    }
}

/* Gives an id to each term that the module lacks. Returns whether all then have the global id's type. */
static bool complete_terms(Rewriter *rewriter)
{
    uint32_t type = word_at(rewriter->declaration, 1);
    for (Variable *term = rewriter->terms; term < rewriter->terms + TERMS; term++) {
        if (!term->id)
            *term = (Variable){ rewriter->bound++, type, .is_new = true };
        if (term->type != type)
            return false;
    }
    return true;
}

/* ---- Writing ---- */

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

/* One that lists the global id must list the terms too. */
static void put_entry_point(Rewriter *rewriter, const uint32_t *at)
{
    bool lists_global_id = false, is_listed[TERMS] = { false };
    for (uint32_t i = 4 + (uint32_t)(strlen(string_at(at, 3)) / sizeof *at); i < length_of(at); i++) {
        lists_global_id |= roles_get(rewriter->roles, at, i) == GLOBAL_ID;
        for (int term = 0; term < TERMS; term++)
            is_listed[term] |= at[i] == rewriter->terms[term].id;
    }
    uint32_t missing[TERMS], count = 0;
    for (int term = 0; term < TERMS; term++)
        if (lists_global_id && !is_listed[term])
            missing[count++] = rewriter->terms[term].id;
    rewriter->is_too_large |= length_of(at) + count > MAX_LENGTH;
    put_words(rewriter, &(uint32_t){ at[0] + (count << SpvWordCountShift) }, 1);
    put_words(rewriter, at + 1, length_of(at) - 1);
    put_words(rewriter, missing, count);
}

static void put_global_id(Rewriter *rewriter, uint32_t type, uint32_t result)
{
    uint32_t loaded = rewriter->bound, product = loaded + TERMS, origin = product + 1;
    for (uint32_t term = 0; term < TERMS; term++)
        PUT(rewriter, SpvOpLoad, type, loaded + term, rewriter->terms[term].id);
    PUT(rewriter, SpvOpIMul, type, product, loaded + GROUP, loaded + SIZE);
    PUT(rewriter, SpvOpIAdd, type, origin, product, loaded + OFFSET);
    PUT(rewriter, SpvOpIAdd, type, result, origin, loaded + LOCAL);
    rewriter->bound += IDS_PER_LOAD;
    rewriter->is_too_large |= rewriter->bound > MAX_BOUND;
    rewriter->is_changed = true;
}

/* New variables are decorated and declared after the global id's. */
static void put_new_terms(Rewriter *rewriter, const uint32_t *after)
{
    for (int term = 0; term < TERMS; term++) {
        const Variable *variable = &rewriter->terms[term];
        if (variable->is_new && after == rewriter->decoration)
            PUT(rewriter, SpvOpDecorate, variable->id, SpvDecorationBuiltIn, terms[term]);
        else if (variable->is_new && after == rewriter->declaration)
            PUT(rewriter, SpvOpVariable, variable->type, variable->id, SpvStorageClassInput);
    }
}

static void put_module(Rewriter *rewriter, const uint32_t *words, size_t count)
{
    bool is_divided = false;
    put_words(rewriter, words, HEADER_WORDS);
    EACH_INSTRUCTION(at, words, count) {
        if (opcode_of(at) == SpvOpFunction)
            is_divided = roles_get(rewriter->roles, at, 2) == DIVIDED_FUNCTION;
        if (opcode_of(at) == SpvOpEntryPoint)
            put_entry_point(rewriter, at);
        else if (opcode_of(at) == SpvOpLoad && is_divided && roles_get(rewriter->roles, at, 3) == GLOBAL_ID)
            put_global_id(rewriter, word_at(at, 1), word_at(at, 2));
        else
            put_words(rewriter, at, length_of(at));
        put_new_terms(rewriter, at);
    }
}

static bool rewrite(Rewriter *rewriter, uint32_t **words, size_t *count)
{
    survey(rewriter, *words, *count);
    if (!rewriter->declaration || !complete_terms(rewriter))
        return true;
    Rewriter counter = *rewriter;
    put_module(&counter, *words, *count);
    if (!counter.is_changed || counter.is_too_large)
        return true;
    if (!(rewriter->words = calloc(counter.count, sizeof *rewriter->words)))
        return false;
    put_module(rewriter, *words, *count);
    rewriter->words[HEADER_BOUND] = rewriter->bound;
    free(*words);
    *words = rewriter->words;
    *count = rewriter->count;
    return true;
}

bool global_ids_compute(uint32_t **words, size_t *count)
{
    Rewriter rewriter = { roles_create(*words), .bound = (*words)[HEADER_BOUND] };
    bool had_memory = rewriter.roles.of_ids && rewrite(&rewriter, words, count);
    free(rewriter.roles.of_ids);
    return had_memory;
}
